//! Reads all the results, for a download. These functions wait for the disk.

use std::collections::HashMap;

use anyhow::Result;

use super::{GameRow, PlayerId, PlayerRow, Store};

/// Games read at a time, so that a long export does not hold up writing.
const PAGE: i64 = 10_000;

/// The results at one moment, with what a full disk has kept from being written.
pub struct Snapshot {
    pub class: u32,
    pub players: HashMap<PlayerId, PlayerRow>,
    last_written: i64,
    unwritten: Vec<GameRow>,
}

impl Store {
    pub fn snapshot(&self) -> Result<Snapshot> {
        let writer = self.writer.lock();
        let mut snapshot = Snapshot {
            class: writer.database.class()?,
            players: writer.database.players()?,
            last_written: writer.database.last_game_id()?,
            unwritten: Vec::new(),
        };
        let waiting = self.journal.lock().clone();
        for batch in [writer.stuck.clone(), waiting] {
            snapshot.class = batch.classes.keys().copied().fold(snapshot.class, u32::max);
            snapshot.unwritten.extend(batch.games);
            for (id, player) in batch.players {
                match player {
                    Some(player) => snapshot.players.insert(id, player),
                    None => snapshot.players.remove(&id),
                };
            }
        }
        Ok(snapshot)
    }

    pub fn each_game(
        &self,
        snapshot: &Snapshot,
        mut visit: impl FnMut(GameRow) -> Result<()>,
    ) -> Result<()> {
        for after in (0..snapshot.last_written).step_by(PAGE as usize) {
            let (mut page, until) = (Vec::new(), snapshot.last_written.min(after + PAGE));
            self.writer.lock().database.each_game(after, until, |game| page.push(game))?;
            page.into_iter().try_for_each(&mut visit)?;
        }
        snapshot.unwritten.iter().copied().try_for_each(visit)
    }
}
