//! Results, names and codes, in SQLite: in a file, or else in memory.
//!
//! Players only ever add to the [`Journal`]. A thread of its own moves that to the database.

mod database;
mod export;
mod file;
mod journal;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::thread;
use std::time::Duration;

use anyhow::{Context, bail};
use parking_lot::{Mutex, MutexGuard};
use serde::Serialize;
use tracing::{error, warn};

use crate::metrics::Metrics;
use crate::session::{League, Outcome, Report};
use database::Database;
pub use database::Saved;
use journal::Batch;
pub use journal::{Journal, MEMORY_ROWS};

/// Short enough that a finished game is on disk within a second.
const WRITE_INTERVAL: Duration = Duration::from_millis(200);

/// Higher for whoever came later, across restarts too.
pub type PlayerId = u64;

/// One game that has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameRow {
    pub class: u32,
    pub player: PlayerId,
    /// Seconds since 1970, in UTC.
    pub finished_at: i64,
    pub duration: Duration,
    pub report: Report,
}

/// Who seems to have played a game. Each kind has limits of its own, so none crowds out another.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    Person,
    Script,
    /// Abandoned at once, as by a client that reconnects in a loop.
    Churn,
}

impl GameRow {
    pub fn source(&self) -> Source {
        let hasty = self.duration < Duration::from_secs(2);
        match (hasty, self.report.league(), self.report.outcome) {
            (true, _, Outcome::Abandoned) => Source::Churn,
            (false, League::People, _) => Source::Person,
            _ => Source::Script,
        }
    }
}

/// A player who has a name.
#[derive(Clone, Debug, PartialEq)]
pub struct PlayerRow {
    pub name: Arc<str>,
    /// `None` once the player is off the roster. The name then only labels their results.
    pub code: Option<String>,
}

/// What the teacher's page says about the results.
#[derive(Debug, Serialize)]
pub struct Status {
    /// `None` when the results live in memory.
    pub file: Option<String>,
    /// Why writing fails, while it does.
    pub error: Option<String>,
    /// The games of one kind that are kept for a class.
    pub limit: usize,
    pub left_out: u64,
}

/// The side that may wait for the disk.
struct Writer {
    database: Database,
    /// A batch that could not be written. It goes first at the next try.
    stuck: Batch,
}

pub struct Store {
    path: Option<PathBuf>,
    journal: Mutex<Journal>,
    writer: Mutex<Writer>,
    error: Mutex<Option<String>>,
    metrics: Arc<Metrics>,
}

impl Store {
    /// Opens or creates the results, and reads back what the current class needs.
    pub fn open(path: Option<&Path>, metrics: Arc<Metrics>) -> anyhow::Result<(Arc<Self>, Saved)> {
        let (database, saved) = match path {
            Some(path) => file::open(path)?,
            None => Database::in_memory()?,
        };
        let store = Arc::new(Self {
            path: path.map(Path::to_owned),
            journal: Mutex::new(Journal::new(path.is_some(), metrics.results_left_out.clone())),
            writer: Mutex::new(Writer { database, stuck: Batch::default() }),
            error: Mutex::new(None),
            metrics,
        });
        let weak = Arc::downgrade(&store);
        thread::Builder::new().name("results".into()).spawn(move || keep_writing(&weak))?;
        Ok((store, saved))
    }

    pub fn journal(&self) -> MutexGuard<'_, Journal> {
        self.journal.lock()
    }

    pub fn status(&self) -> Status {
        Status {
            file: self.path.as_ref().map(|path| path.display().to_string()),
            error: self.error.lock().clone(),
            limit: self.journal().rows_per_source,
            left_out: self.metrics.results_left_out.get(),
        }
    }

    /// Writes the journal out for the last time. If the file will not take it, the results go to
    /// a CSV in the temporary folder, which may be on another disk.
    pub fn finish(&self) -> anyhow::Result<()> {
        let Err(cause) = self.flush() else { return Ok(()) };
        let rescue = || -> anyhow::Result<PathBuf> {
            let mut file =
                tempfile::Builder::new().prefix("playline-results-").suffix(".csv").tempfile()?;
            file.write_all(&self.results_csv()?)?;
            Ok(file.keep()?.1)
        };
        let path = rescue().with_context(|| {
            format!("the last results could not be saved ({cause}), nor copied")
        })?;
        bail!("the last results could not be saved ({cause}); every game is in {}", path.display())
    }

    /// Writes the journal out. This waits for the disk.
    fn flush(&self) -> rusqlite::Result<()> {
        let mut writer = self.writer.lock();
        let result = writer.write_stuck().and_then(|()| {
            writer.stuck = self.journal().take();
            writer.write_stuck()
        });
        let cause = result.as_ref().err().map(ToString::to_string);
        let before = std::mem::replace(&mut *self.error.lock(), cause);
        match (before, &result) {
            (None, Err(cause)) => {
                error!(%cause, "cannot write results; games go on, and writing is tried again");
            }
            (Some(_), Ok(())) => warn!("results are being written again"),
            _ => {}
        }
        result
    }
}

impl Writer {
    fn write_stuck(&mut self) -> rusqlite::Result<()> {
        if !self.stuck.is_empty() {
            self.database.write(&self.stuck)?;
            self.stuck = Batch::default();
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
mod tests;
