//! The room behind its one lock, which is never held while waiting for a socket or the disk. The
//! runtime has one thread, so a lock for each player would buy nothing.

use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use strum::VariantArray;
use tokio::sync::Semaphore;

use super::{Room, Settings};
use crate::classroom::class::board::Board;
use crate::metrics::Metrics;
use crate::session::{CloseReason, Game, Outcome, Refusal};
use crate::store::{Change, FileError, MemberRow, Store};

pub struct Classroom {
    pub(super) room: Mutex<Room>,
    coach_queue: Semaphore,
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
    ) -> Result<Arc<Self>, FileError> {
        metrics.refused_lines.start(Refusal::all());
        metrics.disconnects.start(CloseReason::VARIANTS);
        for game in Game::VARIANTS {
            for outcome in Outcome::VARIANTS {
                metrics.games(game.into(), outcome.into());
            }
        }
        let mut room = Room::open(settings, results, metrics.clone())?;
        room.go_on_after_a_stop();
        let store = room.store.clone();
        let room = Mutex::new(room);
        Ok(Arc::new(Self { room, coach_queue: Semaphore::new(1), settings, store, metrics }))
    }

    pub fn board(&self) -> Board {
        let room = self.room.lock();
        let mut online = room.seats.online();
        if let Some(meeting) = room.class.row().section {
            let is_of_another = |id| room.sections.section_of(id).is_some_and(|it| it != meeting);
            online -= room.seats.online_players().filter(|&id| is_of_another(id)).count();
        }
        room.class.board(online, room.now())
    }

    /// Waits for a turn with the coach. The task holds the only permit while it yields to all the
    /// other tasks, so at most one hint is worked out in each round of the scheduler. Thousands of
    /// hints at once then delay only each other, and no guess.
    pub async fn queue_for_coach(&self) {
        let _turn = self.coach_queue.acquire().await;
        tokio::task::yield_now().await;
    }

    /// Has every connection say goodbye, and admits nobody else. A game that is not over is not
    /// counted, since its player did not give up.
    pub fn stop(&self, reason: CloseReason) {
        let mut room = self.room.lock();
        room.stopping = true;
        for id in room.seats.ids(|_| true) {
            room.end_connection(id, reason);
        }
    }

    /// The last write. If the file will not take it, the error tells where the results are instead.
    pub fn save_results(&self) -> anyhow::Result<()> {
        self.store.close(|| self.room.lock().as_changes())
    }
}

impl Room {
    /// The names, codes, lists and classes, which is all that is left if the file is lost.
    fn as_changes(&self) -> Vec<Change> {
        let mut changes = self.people.as_changes();
        changes.extend(self.sections.iter().cloned().map(Change::Section));
        changes.extend(self.class.all().cloned().map(Change::Class));
        for person in self.people.iter() {
            if let Some(class) = person.last_class
                && let Some(name) = self.participant(person.id).name()
            {
                let row = MemberRow { class, name: Some(name), ..self.class.member_row(person.id) };
                changes.push(Change::Member(row));
            }
        }
        changes
    }
}
