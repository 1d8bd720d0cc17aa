//! A connection to SQLite: opening it, writing changes, and copying it.

use std::path::Path;
use std::time::Duration;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use tracing::warn;

use super::error::FileError;
use super::file::ResultsFile;
use super::rescue::Rescue;
use super::rows::Change;
use super::snapshot::{Contents, Snapshot};
use super::{format, statements};
use crate::os;

/// How long to wait for another program's lock.
const BUSY_TIME: Duration = Duration::from_millis(300);
/// With no name, SQLite keeps a database in its cache, and what outgrows that in a temporary file.
const TEMPORARY: &str = "";

pub struct Database {
    /// It still reaches a file that has been moved or deleted.
    pub connection: Connection,
    /// `None` under `--results off`.
    pub file: Option<ResultsFile>,
    /// A random number that each write checks and replaces (optimistic locking). By it the server
    /// knows its file, wherever that has been, and a rescue finds it.
    pub stamp: i64,
}

impl Database {
    /// Brings the file up to date, and gives `restore` all that it holds. That is one transaction,
    /// so a file that is refused is as it was, and its own release still opens it.
    pub fn open(
        path: Option<&Path>,
        restore: impl FnMut(Change),
    ) -> Result<(Self, Contents), FileError> {
        let file = path.map(ResultsFile::claim).transpose()?;
        let connection = connect(file.as_ref().map_or(TEMPORARY.as_ref(), |file| &file.path))?;
        let format: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        let verdict: String = connection.query_row("PRAGMA quick_check", [], |row| row.get(0))?;
        if verdict != "ok" {
            return Err(FileError::Damaged(verdict.lines().last().unwrap_or_default().into()));
        }
        let stamped = file.as_ref().filter(|_| format >= format::FIRST_WITH_A_STAMP);
        let rescue = match stamped {
            Some(file) => Rescue::find(file, read_stamp(&connection)?)?,
            None => Rescue::default(),
        };
        let outdated = file.as_ref().filter(|_| (1..format::NEWEST).contains(&format));
        let old_copy = outdated.map(|file| file.set_aside(format)).transpose()?;

        // A migration fills its tables in any order, so it runs without the foreign keys.
        connection.execute_batch("PRAGMA foreign_keys = OFF; BEGIN EXCLUSIVE")?;
        let upgraded = connection.execute_batch(&format::upgrade(format, &rescue.sql));
        upgraded.map_err(|cause| rescue.explain(cause.into()))?;
        let stamp = restamp(&connection)?;
        let saved = Snapshot::new(connection);
        saved.replay(restore)?;
        let (contents, connection) = (saved.contents(format == 0)?, saved.into_connection());
        connection.execute_batch("COMMIT; PRAGMA foreign_keys = ON")?;

        rescue.delete();
        if let Some(copy) = old_copy.and_then(|copy| copy.keep().ok()) {
            warn!(copy = %copy.display(), "migrated the results; an older playline opens only the copy");
        }
        file.iter().for_each(ResultsFile::reserve_space);
        Ok((Self { connection, file, stamp }, contents))
    }

    /// Writes `changes` in one transaction. If that fails, the file is as it was. With none, this
    /// only checks that the file is ready for some, or if that is `in_doubt`, tries a new stamp.
    pub fn write<'a>(
        &mut self,
        changes: impl Iterator<Item = &'a Change>,
        in_doubt: bool,
    ) -> Result<(), FileError> {
        // Opened by its name each time: a sync client may have put an equal copy in its place.
        if let Some(ResultsFile { path, .. }) = &self.file {
            let found = if path.exists() { connect(path) } else { Err(FileError::Moved) };
            self.connection =
                found.and_then(|it| self.recognise(it)).map_err(|cause| match cause {
                    FileError::Damaged(_) => FileError::Overwritten,
                    other => other,
                })?;
        }
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut changes = changes.peekable();
        if changes.peek().is_some() || in_doubt {
            statements::execute(&transaction, changes)?;
            let stamp = restamp(&transaction)?;
            transaction.commit()?;
            self.stamp = stamp;
        }
        Ok(())
    }

    /// Copies everything into `empty` (SQLite's online backup), and adds what is `unwritten`.
    pub fn copy(
        &self,
        mut empty: Connection,
        unwritten: &[Change],
    ) -> Result<Connection, FileError> {
        let mut copy_from = |source: &Connection| match Backup::new(source, &mut empty)?.step(-1)? {
            StepResult::Done => Ok(()),
            _ => Err(FileError::Locked),
        };
        match (copy_from(&self.connection), &self.file) {
            // Another program's exclusive lock must not keep the teacher from the results. Once
            // that program changes the file, SQLite sees its journal and refuses this too.
            (Err(FileError::Locked), Some(file)) => {
                let (flags, vfs) = (OpenFlags::SQLITE_OPEN_READ_ONLY, os::SQLITE_WITHOUT_LOCKS);
                let unlocked = Connection::open_with_flags_and_vfs(&file.path, flags, vfs)?;
                copy_from(&unlocked).map_err(|_| FileError::Locked)?;
            }
            (result, _) => result?,
        }
        let mut copy = self.recognise(empty)?;
        // What is made of the room's memory lacks earlier races.
        copy.pragma_update(None, "foreign_keys", false)?;
        let transaction = copy.transaction()?;
        statements::execute(&transaction, unwritten.iter())?;
        restamp(&transaction)?;
        transaction.commit()?;
        Ok(copy)
    }

    /// A copy to read from. It goes to memory if the disk will not take it.
    pub fn snapshot(&self, unwritten: &[Change]) -> Result<Snapshot, FileError> {
        let copy = self.copy(connect(TEMPORARY.as_ref())?, unwritten).or_else(|_| {
            let memory = Connection::open_in_memory()?;
            memory.pragma_update(None, "temp_store", "MEMORY")?;
            self.copy(memory, unwritten)
        });
        copy.map(Snapshot::new)
    }

    /// Gives `connection` back if its database is as this server left it.
    fn recognise(&self, connection: Connection) -> Result<Connection, FileError> {
        let is_ours = read_stamp(&connection)? == self.stamp;
        is_ours.then_some(connection).ok_or(FileError::Overwritten)
    }
}

/// The default rollback journal leaves one whole file that a teacher can copy. A log (WAL) would
/// keep the latest games in a second one.
fn connect(path: &Path) -> Result<Connection, FileError> {
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE - OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(BUSY_TIME)?;
    connection.execute_batch(
        "PRAGMA cache_size = -256; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON",
    )?;
    Ok(connection)
}

fn read_stamp(connection: &Connection) -> Result<i64, FileError> {
    let stamp = connection.query_row("SELECT stamp FROM last_write", [], |row| row.get(0));
    stamp.map_err(|cause| match cause.sqlite_error_code() {
        None | Some(ErrorCode::Unknown) => FileError::Damaged("last_write".into()),
        Some(_) => cause.into(),
    })
}

fn restamp(connection: &Connection) -> rusqlite::Result<i64> {
    let stamp = rand::random();
    connection.execute("UPDATE last_write SET stamp = ?", [stamp]).map(|_| stamp)
}
