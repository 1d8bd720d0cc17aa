//! The room behind its one lock, which is never held while waiting for a socket or the disk. The
//! runtime has one thread, so a lock for each player would buy nothing.

use std::path::Path;
use std::sync::Arc;

use anyhow::{Context, Result};
use parking_lot::Mutex;
use strum::VariantArray;
use tokio::sync::Semaphore;

use super::lesson::board::Board;
use super::room::{Room, Settings};
use crate::metrics::Metrics;
use crate::session::{CloseReason, Game, Outcome, Refusal};
use crate::store::{Store, WriteError};

pub struct Classroom {
    pub(super) room: Mutex<Room>,
    coach_queue: Semaphore,
    /// As the server started with them. The room has the teacher's changes.
    pub settings: Settings,
    pub store: Arc<Store>,
    pub metrics: Arc<Metrics>,
}

impl Classroom {
    /// Opens the room, going on from the `results` file if there is one.
    pub fn open(
        settings: Settings,
        results: Option<&Path>,
        metrics: Arc<Metrics>,
    ) -> Result<Arc<Self>> {
        metrics.refused_lines.start(Refusal::all());
        metrics.disconnects.start(CloseReason::VARIANTS);
        for game in Game::VARIANTS {
            for outcome in Outcome::VARIANTS {
                metrics.games(game.into(), outcome.into());
            }
        }
        let room = Store::open(results)
            .and_then(|(store, saved)| Room::new(settings, &saved, store, metrics.clone()))
            .with_context(|| match results {
                Some(path) => format!("cannot use the results file {}", path.display()),
                None => "cannot keep results in memory".into(),
            })?;
        let (store, room) = (room.store.clone(), Mutex::new(room));
        Ok(Arc::new(Self { room, coach_queue: Semaphore::new(1), settings, store, metrics }))
    }

    pub fn board(&self) -> Board {
        let room = self.room.lock();
        room.lesson.board(room.online)
    }

    /// The name of a code's owner, and whether they are connected.
    pub fn holder_of(&self, code: &str) -> Option<(Option<Arc<str>>, bool)> {
        let room = self.room.lock();
        let id = room.people.find(code)?;
        Some((room.name(id), room.seats.connected(id).is_some()))
    }

    /// Waits for a turn with the coach. There is one in each round of the scheduler, so that
    /// thousands of hints at once hold up only each other, and nobody's guess.
    pub async fn queue_for_coach(&self) {
        let _turn = self.coach_queue.acquire().await;
        tokio::task::yield_now().await;
    }

    /// Has every connection say goodbye, and admits nobody else. A game that is not over is as a
    /// rule not counted, since its player did not give up.
    pub fn stop(&self, reason: CloseReason) {
        let mut room = self.room.lock();
        room.stopping = true;
        if room.end_race() {
            room.lesson.change_class(|row| row.race_running = true);
        }
        for id in room.seats.ids(|_| true) {
            room.end_connection(id, reason);
            if room.seats[id].game_must_count() {
                room.abandon_game(id);
                // They are still to be told where their game went.
                room.people.change(id, |person| person.playing = true);
            }
        }
    }

    /// The last write. If the file will not take it, the error tells where the results are instead.
    pub fn save_results(&self) -> Result<()> {
        if self.store.flush() == Err(WriteError::Overwritten) {
            self.room.lock().store_everyone_again();
        }
        self.store.flush_or_rescue()
    }
}
