//! How the lesson starts a race, lets players into it, and ends it.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rand::seq::IndexedRandom;
use rand::{rand_core::UnwrapErr, rngs::SysRng};
use rustc_hash::FxHashSet;
use strum::VariantArray;
use tokio::time::Instant;

use super::Lesson;
use super::lists::List;
use super::race::{self, Race, RaceState};
use crate::game::baseball::Inning;
use crate::session::{League, RacePlace, RaceScore, Refusal};
use crate::store::{EntrantRow, PlayerId, RaceRow};

impl Lesson {
    pub fn race(&self) -> Option<&Race> {
        self.race.as_ref()
    }

    pub fn running_race(&self) -> Option<&Race> {
        self.race().filter(|race| matches!(race.state, RaceState::Running { .. }))
    }

    /// Gives the race's number. Its secrets come from the system, so that no seed gives them away.
    pub fn start_race(&mut self, games: u8, seconds: u32, named: FxHashSet<PlayerId>) -> u32 {
        // From the last, which is the cheapest to take out of a list.
        for row in self.entrants().collect::<Vec<_>>().iter().rev() {
            self.change_member(row.player, |member| member.race_entry = None);
        }
        let secrets: Arc<[_]> =
            Inning::all().sample(&mut UnwrapErr(SysRng), games.into()).copied().collect();
        let number = self.race().map_or(1, |race| race.row.race + 1);
        let (class, started_at) = (self.number(), Timestamp::now().as_second());
        let row = RaceRow { class, race: number, started_at, seconds, secrets };
        self.store.pending().races.push(row.clone());
        self.change_class(|row| row.race_running = true);
        let (started, connections) = (Instant::now(), FxHashSet::default());
        let state = RaceState::Running { started, named_at_start: named, connections };
        (self.race, self.active_at) = (Some(Race { row, state }), started_at);
        number
    }

    pub fn end_race(&mut self) {
        if let Some(race) = &mut self.race {
            race.state = RaceState::Ended { at: Some(Instant::now()) };
            self.change_class(|row| row.race_running = false);
        }
    }

    /// The row with which a player on `connection` would enter the race, or why they cannot.
    pub fn new_entry(&self, player: PlayerId, connection: u64) -> Result<EntrantRow, Refusal> {
        let Some(Race { row, state: RaceState::Running { named_at_start, connections, .. } }) =
            &self.race
        else {
            return Err(Refusal::NoRace);
        };
        let ranked = named_at_start.contains(&player);
        if self.race_entry(player).is_some() || connections.contains(&connection) {
            return Err(Refusal::AlreadyRaced);
        }
        // An unranked attempt would be a way to learn the secrets.
        if !ranked && !self.row.open {
            return Err(Refusal::NamedTooLate);
        }
        let (score, time) = Default::default();
        Ok(EntrantRow { class: row.class, race: row.race, player, ranked, score, time })
    }

    pub fn use_up_attempt(&mut self, connection: u64) {
        if let Some(Race { state: RaceState::Running { connections, .. }, .. }) = &mut self.race {
            connections.insert(connection);
        }
    }

    /// An entrant's row, once they have reached `score`.
    pub fn advanced_entry(&self, id: PlayerId, score: RaceScore) -> Option<EntrantRow> {
        let RaceState::Running { started, .. } = self.race()?.state else { return None };
        // Whole milliseconds, as they are stored, so that a restart shows the same order.
        let time = Duration::from_millis(started.elapsed().as_millis() as u64);
        Some(EntrantRow { score, time, ..self.race_entry(id)? })
    }

    pub fn race_entry(&self, id: PlayerId) -> Option<EntrantRow> {
        self.member(id)?.race_entry.as_deref().copied()
    }

    pub fn race_place(&self, row: &EntrantRow) -> RacePlace {
        race::place(row, &self.lists)
    }

    /// Those who have not been removed, in order.
    pub fn entrants(&self) -> impl Iterator<Item = EntrantRow> {
        let lists = League::VARIANTS.iter().map(|&league| self.lists.get(List::Race(league)));
        lists.flatten().filter_map(|&(_, id)| self.race_entry(id))
    }
}
