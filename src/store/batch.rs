//! Changes that wait to be written.

use std::collections::{BTreeMap, HashMap};

use super::{Attendees, ClassRow, Entrants, ExamRow, GameRow, PlayerId, PlayerRow, RaceRow};

/// What one transaction writes.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub classes: BTreeMap<u32, ClassRow>,
    /// Only the latest row of each player, so that renames cannot pile up. `None` deletes.
    pub players: HashMap<PlayerId, Option<PlayerRow>>,
    pub attendance: Attendees,
    pub games: Vec<GameRow>,
    pub races: Vec<RaceRow>,
    pub entrants: Entrants,
    pub exams: Vec<ExamRow>,
    /// The database has never heard of a player with a higher number.
    pub last_written_player: PlayerId,
}

impl Batch {
    /// Takes out all that waits, to be written.
    pub fn take(&mut self) -> Self {
        let last_written_player =
            self.players.keys().copied().fold(self.last_written_player, u64::max);
        std::mem::replace(self, Self { last_written_player, ..Self::default() })
    }

    /// A player who has not been written yet leaves no trace, so that a flood of names cannot
    /// pile up in front of a full disk.
    pub fn delete_player(&mut self, id: PlayerId) {
        self.players.remove(&id);
        self.attendance.extract_if((id, 0)..=(id, u32::MAX), |_, _| true).for_each(drop);
        if id <= self.last_written_player {
            self.players.insert(id, None);
        }
    }

    pub fn is_empty(&self) -> bool {
        self.classes.is_empty()
            && self.attendance.is_empty()
            && self.players.is_empty()
            && self.games.is_empty()
            && self.races.is_empty()
            && self.entrants.is_empty()
            && self.exams.is_empty()
    }
}

#[test]
fn names_that_come_and_go_do_not_pile_up() {
    let mut batch = Batch::default();
    let row = || Some(PlayerRow { name: "a".into(), code: None, playing: false });
    batch.players.insert(1, row());
    batch.take();
    batch.players.insert(2, row());
    batch.delete_player(1);
    batch.delete_player(2);
    assert_eq!(batch.players, HashMap::from([(1, None)]));
}
