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

use super::database::Database;
use super::error::FileError;
use super::rows::Change;
use super::snapshot::{Contents, Snapshot};
use super::{rescue, statements};

/// Short enough that a finished game is on disk within a second.
const WRITE_INTERVAL: Duration = Duration::from_millis(250);
/// How many changes may wait for a file that takes no writes: 16 MB, and many lessons' worth.
const MAX_QUEUE: usize = 200_000;

#[derive(Default)]
struct Queue {
    changes: Vec<Change>,
    /// Each is dropped once the next write has been tried.
    waiting: Vec<oneshot::Sender<()>>,
    /// Why the last write failed.
    error: Option<FileError>,
}

pub struct Store {
    pub path: Option<PathBuf>,
    /// As they were at the start.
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
        let (sender, receiver) = oneshot::channel();
        let writing = thread::Builder::new().name("results".into());
        let writing = writing.spawn(|| receiver.blocking_recv().map(keep_writing))?;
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

    /// Whether there is room for what a new game or a new name will add.
    pub fn has_room(&self) -> bool {
        self.queue.lock().changes.len() < MAX_QUEUE
    }

    /// Why writing fails, while it does.
    pub fn error(&self) -> Option<FileError> {
        self.queue.lock().error.clone()
    }

    /// Has the queue written at once, and waits for that, unless the file takes no writes. All who
    /// ask during one write share the next (group commit).
    pub async fn written(&self) {
        if self.path.is_some() && self.error().is_none() {
            let (sender, receiver) = oneshot::channel();
            self.queue.lock().waiting.push(sender);
            self.thread.unpark();
            let _ = receiver.await;
        }
    }

    /// This waits for the disk, as all that follows does.
    pub fn writer(&self) -> Writer<'_> {
        Writer { store: self, database: self.database.lock() }
    }

    /// All results as they stand, written or not.
    pub fn snapshot(&self) -> Result<Snapshot, FileError> {
        let mut writer = self.writer();
        let unwritten = self.queue.lock().changes.clone();
        writer.database()?.snapshot(&unwritten)
    }

    /// The last write. If the file will not take it, the error tells where the results are instead.
    /// If the file's content is lost, they are what the room `remembers`, and the queue.
    pub fn close(&self, remembers: impl Fn() -> Vec<Change>) -> Result<()> {
        let mut writer = self.writer();
        writer.database()?.file.iter().for_each(|file| file.release_space());
        let (written, database) = (writer.write(&[]), writer.database.take());
        let (Err(cause), Some(database @ Database { file: Some(file), .. })) = (written, &database)
        else {
            return Ok(());
        };
        let (unwritten, (empty, _)) =
            (self.queue.lock().changes.clone(), Database::open(None, drop)?);
        let mut lines = Vec::new();
        let mut tell = |what: &str, saved: Result<PathBuf>| match saved {
            Ok(path) => lines.push(format!("{what} {}", path.display())),
            Err(cause) => lines.push(format!("{cause:#}")),
        };
        if !unwritten.is_empty() {
            let sql = statements::as_sql(&empty.connection, &unwritten)?;
            let name = rescue::name(database.stamp, "sql");
            let saved = rescue::save(file, &name, |path| Ok(fs::write(path, &sql)?));
            tell("the next start with that file takes them in from", saved);
        }
        // A rescue is of no use without its file, which may end with this process.
        if matches!(cause, FileError::Moved | FileError::Overwritten) {
            let name = rescue::name(database.stamp, &format!("{}.db", process::id()));
            let copy = |path: &Path| {
                database.copy(Connection::open(path)?, &unwritten).or_else(|_| {
                    fs::write(path, "")?;
                    empty.copy(Connection::open(path)?, &[remembers(), unwritten.clone()].concat())
                })?;
                Ok(())
            };
            tell(
                "or go on from what is left of it, with --results",
                rescue::save(file, &name, copy),
            );
        }
        if lines.is_empty() {
            return Ok(());
        }
        let path = file.path.display();
        bail!("cannot save the last results in {path}: {cause}\n  {}", lines.join("\n  "))
    }
}

impl Writer<'_> {
    /// Writes the queue, and then `more`, in one transaction. If that fails, the queue is kept for
    /// the next try, and `more` is not.
    pub fn write(&mut self, more: &[Change]) -> Result<(), FileError> {
        let mut queue = self.store.queue.lock();
        let (mut changes, _waiting) =
            (mem::take(&mut queue.changes), mem::take(&mut queue.waiting));
        let in_doubt = queue.error.is_some();
        drop(queue);
        let result = self.database()?.write(changes.iter().chain(more), in_doubt);

        let mut queue = self.store.queue.lock();
        if result.is_err() {
            changes.append(&mut queue.changes);
            queue.changes = changes;
        }
        let cause = result.clone().err();
        if mem::replace(&mut queue.error, cause.clone()) != cause {
            match cause {
                Some(cause) => error!(%cause, "cannot write results; games go on"),
                None => warn!("results are being written again"),
            }
        }
        result
    }

    /// Leaves nothing of what was erased: not in a page's unused bytes, nor in a migration's copy.
    pub fn scrub(&mut self) -> Result<(), FileError> {
        let database = self.database()?;
        database.file.iter().for_each(|file| file.delete_copies());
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
