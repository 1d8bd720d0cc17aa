//! A connection to SQLite: opening it, writing changes, and copying it.

use std::path::Path;
use std::time::Duration;

use rusqlite::backup::{Backup, StepResult};
use rusqlite::{Connection, ErrorCode, OpenFlags, TransactionBehavior};
use tracing::warn;

use super::change::Change;
use super::error::FileError;
use super::file::ResultsFile;
use super::keys::check_foreign_keys;
use super::rescue::Rescue;
use super::snapshot::{Contents, Snapshot};
use super::{format, statements};
use crate::os;

/// How long to wait for another program's lock.
const BUSY_TIME: Duration = Duration::from_millis(300);
/// With no name, SQLite keeps a database in its cache, and what outgrows that in a temporary file.
const TEMPORARY: &str = "";
const ADD_MISSING_RACES: &str = "INSERT INTO races SELECT DISTINCT class, race, 0, 0, '', 0
    FROM entrants WHERE (class, race) NOT IN (SELECT class, race FROM races)";

pub struct Database {
    /// An open connection still reaches a file that has been moved or deleted.
    pub connection: Connection,
    /// `None` under `--results off`.
    pub file: Option<ResultsFile>,
    /// A random number in the file, which each write checks and replaces (optimistic locking). If
    /// the file has another stamp, it has been replaced. A rescue is named after the stamp of its
    /// file.
    pub stamp: i64,
}

impl Database {
    /// Brings the file up to date, and gives `restore` all that it holds. That is one transaction,
    /// so a file that is refused stays as it was, and its own release still opens it.
    pub fn open(
        path: Option<&Path>,
        restore: impl FnMut(Change),
    ) -> Result<(Self, Contents), FileError> {
        let file = path.map(ResultsFile::claim).transpose()?;
        let connection = connect(file.as_ref().map_or(TEMPORARY.as_ref(), |file| &file.path))?;
        let format: u32 = connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        check_integrity(&connection)?;

        let mut rescue = Rescue::default();
        let mut old_copy = None;
        if let Some(file) = &file {
            file.delete_partial_copies();
            if format >= format::FIRST_WITH_A_STAMP {
                rescue = Rescue::find(file, read_stamp(&connection)?)?;
            }
            if (1..format::NEWEST).contains(&format) {
                old_copy = Some(file.set_aside(format)?);
            }
        }

        // A migration fills its tables in any order, so the foreign keys are checked at the end.
        connection.execute_batch("PRAGMA foreign_keys = OFF; BEGIN EXCLUSIVE")?;
        format::upgrade(&connection, format, || rescue.take_in(&connection))?;
        let stamp = restamp(&connection)?;
        let saved = Snapshot { connection };
        let in_the_files_own_terms = |error| format::with_table_of(format, error);
        saved.replay(None, restore).map_err(in_the_files_own_terms)?;
        check_foreign_keys(&saved.connection).map_err(in_the_files_own_terms)?;
        let contents = saved.contents(format == 0)?;
        let connection = saved.connection;
        connection.execute_batch("COMMIT; PRAGMA foreign_keys = ON")?;

        rescue.delete();
        if let Some(copy) = old_copy.and_then(|copy| copy.keep().ok()) {
            warn!(copy = %copy.display(), "migrated the results; an older playline opens only the copy");
        }
        if let Some(file) = &file {
            file.reserve_space();
        }
        Ok((Self { connection, file, stamp }, contents))
    }

    /// Writes `changes` in one transaction. If that fails, the file is as it was.
    ///
    /// With no changes, this only checks that the file can be opened and locked. But if the last
    /// write failed, it writes a new stamp, since only a real write shows that writing works again.
    pub fn write<'a>(
        &mut self,
        changes: impl Iterator<Item = &'a Change>,
        last_write_failed: bool,
    ) -> Result<(), FileError> {
        self.reconnect()?;
        let transaction =
            self.connection.transaction_with_behavior(TransactionBehavior::Immediate)?;
        let mut changes = changes.peekable();
        if changes.peek().is_some() || last_write_failed {
            statements::execute(&transaction, changes)?;
            let stamp = restamp(&transaction)?;
            transaction.commit()?;
            self.stamp = stamp;
        }
        Ok(())
    }

    /// Opens the file by its name again, since a sync client may have replaced it by an equal copy.
    fn reconnect(&mut self) -> Result<(), FileError> {
        let Some(ResultsFile { path, .. }) = &self.file else { return Ok(()) };
        if !path.exists() {
            return Err(FileError::Moved);
        }
        self.connection = match connect(path).and_then(|connection| self.recognise(connection)) {
            Ok(connection) => connection,
            Err(FileError::Damaged(_)) => return Err(FileError::Overwritten),
            Err(other) => return Err(other),
        };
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
                let unlocked = Connection::open_with_flags_and_vfs(
                    &file.path,
                    OpenFlags::SQLITE_OPEN_READ_ONLY,
                    os::SQLITE_WITHOUT_LOCKS,
                )?;
                copy_from(&unlocked).map_err(|_| FileError::Locked)?;
            }
            (result, _) => result?,
        }
        let mut copy = self.recognise(empty)?;
        // Foreign keys are off: a rescue built from memory has entrants without their races, until
        // the statement below makes up a race for them.
        copy.pragma_update(None, "foreign_keys", false)?;
        let transaction = copy.transaction()?;
        statements::execute(&transaction, unwritten.iter())?;
        transaction.execute(ADD_MISSING_RACES, [])?;
        restamp(&transaction)?;
        transaction.commit()?;
        Ok(copy)
    }

    /// A copy to read from. It goes to memory if the disk will not take it.
    pub fn snapshot(&self, unwritten: &[Change]) -> Result<Snapshot, FileError> {
        if let Ok(connection) = self.copy(connect(TEMPORARY.as_ref())?, unwritten) {
            return Ok(Snapshot { connection });
        }
        let memory = Connection::open_in_memory()?;
        memory.pragma_update(None, "temp_store", "MEMORY")?;
        Ok(Snapshot { connection: self.copy(memory, unwritten)? })
    }

    /// Gives `connection` back if its database is as this server left it.
    fn recognise(&self, connection: Connection) -> Result<Connection, FileError> {
        if read_stamp(&connection)? != self.stamp {
            return Err(FileError::Overwritten);
        }
        Ok(connection)
    }
}

/// The default rollback journal leaves one whole file that a teacher can copy. A write-ahead log
/// would keep the latest games in a second one.
fn connect(path: &Path) -> Result<Connection, FileError> {
    let flags = OpenFlags::default() - OpenFlags::SQLITE_OPEN_CREATE - OpenFlags::SQLITE_OPEN_URI;
    let connection = Connection::open_with_flags(path, flags)?;
    connection.busy_timeout(BUSY_TIME)?;
    connection.execute_batch(
        "PRAGMA cache_size = -256; PRAGMA secure_delete = ON; PRAGMA foreign_keys = ON",
    )?;
    // A transaction is committed by deleting its journal. Only EXTRA syncs that deletion, so that a
    // power cut cannot bring the journal back and undo a confirmed save. On macOS, only fullfsync
    // reaches the disk itself.
    connection.execute_batch("PRAGMA synchronous = EXTRA; PRAGMA fullfsync = ON")?;
    Ok(connection)
}

fn check_integrity(connection: &Connection) -> Result<(), FileError> {
    let verdict: String = connection.query_row("PRAGMA quick_check", [], |row| row.get(0))?;
    if verdict != "ok" {
        return Err(FileError::Damaged(verdict.lines().last().unwrap_or_default().into()));
    }
    Ok(())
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
    connection.execute("UPDATE last_write SET stamp = ?", [stamp])?;
    Ok(stamp)
}

#[test]
fn a_commit_outlasts_a_power_cut() {
    let file = tempfile::NamedTempFile::new().unwrap();
    let connection = connect(file.path()).unwrap();
    let setting = |name| connection.pragma_query_value(None, name, |row| row.get::<_, u8>(0));
    const EXTRA: u8 = 3;
    assert_eq!([setting("synchronous"), setting("fullfsync")], [Ok(EXTRA), Ok(1)]);
}
