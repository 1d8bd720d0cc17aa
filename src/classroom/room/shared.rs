//! The room behind its one lock, which is never held while waiting for a socket or the disk. The
//! runtime has one thread, so a lock for each player would buy nothing.

use std::path::Path;
use std::sync::Arc;

use parking_lot::Mutex;
use strum::VariantArray;
use tokio::sync::Semaphore;

use super::{Room, Settings};
use crate::classroom::class::board::Board;
use crate::classroom::error::TeacherError;
use crate::classroom::people::Person;
use crate::metrics::Metrics;
use crate::session::{CloseReason, Game, Outcome, Refusal};
use crate::store::{AttendanceRow, Change, FileError, Store};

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
        let (store, room) = (room.store.clone(), Mutex::new(room));
        Ok(Arc::new(Self { room, coach_queue: Semaphore::new(1), settings, store, metrics }))
    }

    pub fn board(&self) -> Board {
        let room = self.room.lock();
        let mut online = room.seats.online();
        if let Some(meeting) = room.class.row().section {
            let is_of_another = |id| room.sections.section_of(id).is_some_and(|it| it != meeting);
            online -= room.seats.online_players().filter(|&id| is_of_another(id)).count();
        }
        room.class.board(online, |id| room.is_a_student(id), room.now())
    }

    /// Waits for a turn with the coach. There is one in each round of the scheduler, so that
    /// thousands of hints at once hold up only each other, and nobody's guess.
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
        self.store.close(|| {
            let room = self.room.lock();
            let mut changes: Vec<_> = room.people.iter().flat_map(Person::as_changes).collect();
            changes.extend(room.sections.iter().cloned().map(Change::Section));
            changes.extend(room.class.all().cloned().map(Change::Class));
            changes.extend(room.people.iter().filter_map(|person| {
                let (class, name) = (person.last_class?, Some(room.name(person.id)?));
                Some(Change::Attendance(AttendanceRow {
                    class,
                    name,
                    ..room.class.attendance(person.id)
                }))
            }));
            changes
        })
    }

    /// Changes lists or codes as `plan` says: first on disk, in one transaction, and only then in
    /// the room. This waits for the disk while games go on. One such change is made at a time, so
    /// no other can outdate its plan.
    pub(super) fn commit<T>(
        &self,
        plan: impl FnOnce() -> Result<(Vec<Change>, T), TeacherError>,
    ) -> Result<T, TeacherError> {
        let mut writer = self.store.writer();
        let (changes, answer) = plan()?;
        writer.write(&changes).map_err(TeacherError::NotSaved)?;
        let mut room = self.room.lock();
        // So they are written once more, after what players have done meanwhile, as in the room.
        changes.into_iter().for_each(|change| room.enact(change));
        Ok(answer)
    }
}
