//! The [`Store`]: changes go in without waiting, and a thread writes them.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Weak};
use std::thread::{self, Thread};
use std::time::Duration;
use std::{fs, mem, process};

use anyhow::{Result, bail};
use parking_lot::{Mutex, MutexGuard};
use rusqlite::Connection;
use tokio::sync::oneshot;
use tracing::{error, warn};

use super::change::Change;
use super::database::Database;
use super::error::FileError;
use super::file::ResultsFile;
use super::rows::DayRow;
use super::snapshot::{self, Contents, Snapshot};
use super::{cells, rescue, statements};

/// Short enough that a finished game is on disk within a second.
const WRITE_INTERVAL: Duration = Duration::from_millis(250);
/// How many changes may wait for a file that takes no writes: 16 MB, and many lessons' worth.
const MAX_QUEUE: usize = 200_000;

#[derive(Default)]
struct Queue {
    changes: Vec<Change>,
    /// Each sender is dropped once the next write has been tried, which wakes its task.
    waiting: Vec<oneshot::Sender<()>>,
    /// Why the last write failed.
    error: Option<FileError>,
}

pub struct Store {
    pub path: Option<PathBuf>,
    /// What the results held at the start.
    pub contents: Contents,
    queue: Mutex<Queue>,
    /// Whoever locks this may have to wait for the disk. It is `None` after the last write.
    database: Mutex<Option<Database>>,
    thread: Thread,
}

/// The sole right to write, for as long as it is kept.
pub struct Writer<'a> {
    store: &'a Store,
    database: MutexGuard<'a, Option<Database>>,
}

impl Store {
    /// Opens or creates the results, and gives `restore` all that they hold.
    pub fn open(path: Option<&Path>, restore: impl FnMut(Change)) -> Result<Arc<Self>, FileError> {
        let (database, contents) = Database::open(path, restore)?;
        // The store needs its thread, and the thread needs the store, which it gets by this channel.
        let (sender, receiver) = oneshot::channel();
        let writing = thread::Builder::new()
            .name("results".into())
            .spawn(|| receiver.blocking_recv().map(keep_writing))?;
        let store = Arc::new(Self {
            path: path.map(Path::to_owned),
            contents,
            queue: Mutex::default(),
            database: Mutex::new(Some(database)),
            thread: writing.thread().clone(),
        });
        let _ = sender.send(Arc::downgrade(&store));
        Ok(store)
    }

    pub fn enqueue(&self, change: Change) {
        self.queue.lock().changes.push(change);
    }

    /// The changes that have not been written yet.
    pub fn unwritten(&self) -> Vec<Change> {
        self.queue.lock().changes.clone()
    }

    /// Whether there is room for what a new game or a new name will add.
    pub fn has_room(&self) -> bool {
        self.queue.lock().changes.len() < MAX_QUEUE
    }

    /// Why writing fails, while it does.
    pub fn error(&self) -> Option<FileError> {
        self.queue.lock().error.clone()
    }

    /// Wakes the writing thread, and waits until it has tried to write the queue. This returns at
    /// once if there is no file, or if writing is failing. All the tasks that call this during one
    /// write are served by the next one (group commit).
    pub async fn written(&self) {
        if self.path.is_some() && self.error().is_none() {
            let (sender, receiver) = oneshot::channel();
            self.queue.lock().waiting.push(sender);
            self.thread.unpark();
            let _ = receiver.await;
        }
    }

    /// Waits for the write in progress, and so for the disk.
    pub fn writer(&self) -> Writer<'_> {
        Writer { store: self, database: self.database.lock() }
    }

    /// All results as they stand, written or not. This waits for the disk.
    pub fn snapshot(&self) -> Result<Snapshot, FileError> {
        self.writer().snapshot()
    }

    /// The last write. If the file will not take it, the error tells where the results are instead.
    /// If the file has been overwritten, a new one is built from the queue and from the changes
    /// that `remembers` gives, which are what the room still has in memory.
    pub fn close(&self, remembers: impl Fn() -> Vec<Change>) -> Result<()> {
        let mut writer = self.writer();
        if let Some(file) = &writer.database()?.file {
            file.release_space();
        }
        let written = writer.write(&[]);
        let database = writer.database.take();
        if let Err(cause) = written
            && let Some(database) = &database
            && let Some(file) = &database.file
        {
            let advice = leave_rescues(database, file, &cause, &self.unwritten(), remembers)?;
            if !advice.is_empty() {
                let path = file.path.display();
                bail!("cannot save the last results in {path}: {cause}\n  {}", advice.join("\n  "));
            }
        }
        Ok(())
    }
}

/// Saves elsewhere what the `file` would not take. Gives a line for each file that this has made, or
/// could not make.
fn leave_rescues(
    database: &Database,
    file: &ResultsFile,
    cause: &FileError,
    unwritten: &[Change],
    remembers: impl Fn() -> Vec<Change>,
) -> Result<Vec<String>> {
    // An empty database with the newest tables. It quotes the SQL, and is the start of a new file.
    let (empty, _) = Database::open(None, |_change| {})?;
    let mut advice = Vec::new();
    let mut advise = |what: &str, saved: Result<PathBuf>| match saved {
        Ok(path) => advice.push(format!("{what} {}", path.display())),
        Err(cause) => advice.push(format!("{cause:#}")),
    };
    if !unwritten.is_empty() {
        let sql = statements::as_sql(&empty.connection, unwritten)?;
        let name = rescue::name(database.stamp, "sql");
        let saved = rescue::save(file, &name, |path| Ok(fs::write(path, &sql)?));
        advise("the next start with that file takes them in from", saved);
    }
    // That rescue is of no use without its file. A deleted file is gone once this process closes
    // it, so it is copied now. If it has been overwritten, only the room's memory is left.
    if matches!(cause, FileError::Moved | FileError::Overwritten) {
        let name = rescue::name(database.stamp, &format!("{}.db", process::id()));
        let saved = rescue::save(file, &name, |path| {
            if database.copy(Connection::open(path)?, unwritten).is_err() {
                fs::write(path, "")?;
                empty.copy(Connection::open(path)?, &[&remembers(), unwritten].concat())?;
            }
            Ok(())
        });
        advise("or go on from what is left of it, with --results", saved);
    }
    Ok(advice)
}

impl Writer<'_> {
    /// Writes the queue, and then `more`, in one transaction. If that fails, the queue is kept for
    /// the next try, and `more` is not.
    pub fn write(&mut self, more: &[Change]) -> Result<(), FileError> {
        let mut queue = self.store.queue.lock();
        let mut changes = mem::take(&mut queue.changes);
        let _woken_when_dropped = mem::take(&mut queue.waiting);
        let last_write_failed = queue.error.is_some();
        drop(queue);
        let result = self.database()?.write(changes.iter().chain(more), last_write_failed);

        let mut queue = self.store.queue.lock();
        if result.is_err() {
            // The failed changes go back in front of those that were queued meanwhile.
            changes.append(&mut queue.changes);
            queue.changes = changes;
        }
        let error = result.clone().err();
        if error != queue.error {
            match &error {
                Some(cause) => error!(%cause, "cannot write results; games go on"),
                None => warn!("results are being written again"),
            }
            queue.error = error;
        }
        result
    }

    /// All results as they stand, written or not.
    pub fn snapshot(&mut self) -> Result<Snapshot, FileError> {
        let unwritten = self.store.unwritten();
        self.database()?.snapshot(&unwritten)
    }

    /// The results without the queue. While this writer is kept, the queue only grows.
    pub fn snapshot_of_the_file(&mut self) -> Result<Snapshot, FileError> {
        self.database()?.snapshot(&[])
    }

    /// Reads the file itself, so that a click in the register need not wait for a whole copy.
    pub fn days(&mut self) -> Result<Vec<DayRow>, FileError> {
        let mut statement = self.database()?.connection.prepare(snapshot::DAYS)?;
        let rows = statement.query_map([], cells::day)?;
        Ok(rows.collect::<Result<_, _>>()?)
    }

    /// Removes the last traces of erased rows. It deletes the copies that migrations have made, and
    /// rewrites the file, since SQLite can leave old data in the unused bytes of a page.
    pub fn scrub(&mut self) -> Result<(), FileError> {
        let database = self.database()?;
        if let Some(file) = &database.file {
            file.delete_copies();
        }
        Ok(database.connection.execute_batch("VACUUM")?)
    }

    fn database(&mut self) -> Result<&mut Database, FileError> {
        self.database.as_mut().ok_or_else(|| FileError::Other("the server has stopped".into()))
    }
}

fn keep_writing(store: Weak<Store>) {
    loop {
        thread::park_timeout(WRITE_INTERVAL);
        let Some(store) = store.upgrade() else { return };
        // `write` has reported any failure, and keeps the queue for the next round.
        let _ = store.writer().write(&[]);
    }
}
