//! Results, names and codes, in SQLite: in a file, or else in memory.
//!
//! Players only ever add to the [`Journal`]. A thread of its own moves that to the database.

mod cells;
mod database;
mod error;
mod file;
mod journal;
mod read;
mod register;
mod rescue;
mod rows;
mod snapshot;
mod write;

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use parking_lot::Mutex;
use tracing::{error, warn};

use database::Database;
pub use error::WriteError;
use journal::Journal;
pub use register::Register;
pub use rows::*;
pub use snapshot::Snapshot;

/// Short enough that a finished game is on disk within a second.
const WRITE_INTERVAL: Duration = Duration::from_millis(200);

/// The side that may wait for the disk.
struct Writer {
    database: Database,
    /// A batch that could not be written. It goes first at the next try.
    stuck: Journal,
    /// As the database has it.
    register: Arc<Register>,
    /// What is unwritten has gone into a rescue, which one more write would cut off from its file.
    rescued: bool,
}

pub struct Store {
    pub path: Option<PathBuf>,
    journal: Mutex<Journal>,
    writer: Mutex<Writer>,
    error: Mutex<Option<WriteError>>,
}

impl Store {
    /// Opens or creates the results, and reads back what the current class needs.
    pub fn open(path: Option<&Path>) -> anyhow::Result<(Arc<Self>, Saved)> {
        let mut database = Database::open(path)?;
        rescue::take_in(&mut database)?;
        let (register, saved) = database.saved()?;
        let store = Arc::new(Self {
            path: path.map(Path::to_owned),
            journal: Mutex::new(Journal {
                last_written_player: saved.last_player,
                ..Journal::default()
            }),
            writer: Mutex::new(Writer {
                database,
                stuck: Journal::default(),
                register: register.into(),
                rescued: false,
            }),
            error: Mutex::new(None),
        });
        let weak = Arc::downgrade(&store);
        thread::Builder::new().name("results".into()).spawn(move || keep_writing(&weak))?;
        Ok((store, saved))
    }

    pub fn put_class(&self, row: ClassRow) {
        self.journal.lock().classes.insert(row.class, row);
    }

    pub fn put_attendance(&self, id: PlayerId, class: u32, row: AttendanceRow) {
        self.journal.lock().attendance.insert((id, class), row);
    }

    pub fn put_player(&self, id: PlayerId, row: PlayerRow) {
        self.journal.lock().players.insert(id, Some(row));
    }

    /// Takes a player who has no results out of every class.
    pub fn delete_player(&self, id: PlayerId) {
        self.journal.lock().delete_player(id);
    }

    pub fn add_game(&self, row: GameRow) {
        self.journal.lock().games.push(row);
    }

    pub fn add_race(&self, row: RaceRow) {
        self.journal.lock().races.push(row);
    }

    pub fn put_entrant(&self, row: EntrantRow) {
        self.journal.lock().entrants.insert((row.class, row.race, row.player), row);
    }

    pub fn add_exam(&self, row: ExamRow) {
        self.journal.lock().exams.push(row);
    }

    /// The results that wait to be written.
    pub fn backlog(&self) -> usize {
        let journal = self.journal.lock();
        journal.games.len() + journal.entrants.len() + journal.exams.len()
    }

    /// Why writing fails, while it does.
    pub fn error(&self) -> Option<WriteError> {
        self.error.lock().clone()
    }

    /// Writes the journal out. This waits for the disk.
    pub fn flush(&self) -> Result<(), WriteError> {
        let mut writer = self.writer.lock();
        if writer.rescued {
            return self.error().map_or(Ok(()), Err);
        }
        let result = writer.write_stuck().and_then(|()| {
            writer.stuck = self.journal.lock().take();
            writer.write_stuck()
        });
        let cause = result.clone().err();
        let before = std::mem::replace(&mut *self.error.lock(), cause);
        match (before, &result) {
            (before, Err(cause)) if before.as_ref() != Some(cause) => {
                error!(%cause, "cannot write results; games go on, and writing is tried again");
            }
            (Some(_), Ok(())) => warn!("results are being written again"),
            _ => {}
        }
        result
    }

    fn unwritten(&self, writer: &Writer) -> [Journal; 2] {
        [writer.stuck.clone(), self.journal.lock().clone()]
    }
}

impl Writer {
    fn write_stuck(&mut self) -> Result<(), WriteError> {
        // Even with nothing to write, since a deleted file ends with the process.
        if self.database.has_moved() {
            return Err(WriteError::Moved);
        }
        if !self.stuck.is_empty() {
            self.database.write(|connection| write::write_batch(connection, &self.stuck))?;
            self.register.apply(&self.stuck);
            self.stuck = Journal::default();
        }
        Ok(())
    }
}

fn keep_writing(store: &Weak<Store>) {
    loop {
        thread::sleep(WRITE_INTERVAL);
        let Some(store) = store.upgrade() else { return };
        // `flush` has reported any failure, and keeps the batch for the next round.
        let _ = store.flush();
    }
}

#[cfg(test)]
impl Store {
    /// Makes the disk seem full, or free again.
    pub fn limit_pages(&self, pages: u32) {
        self.writer
            .lock()
            .database
            .connection
            .pragma_update(None, "max_page_count", pages)
            .unwrap();
    }
}
