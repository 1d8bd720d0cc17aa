//! The connection to SQLite: opening, migrating and transactions.

use std::cell::Cell;
use std::path::Path;
use std::time::Duration;

use anyhow::Result;
use rusqlite::{Connection, ErrorCode, TransactionBehavior};

use super::file::ResultsFile;
use super::{GameRow, WriteError};

/// Marks a database as playline's.
pub const APPLICATION_ID: u32 = u32::from_be_bytes(*b"PLYL");
/// Each takes a file from the format before it to its own. A released one never changes.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];
pub const FORMAT_VERSION: u32 = MIGRATIONS.len() as u32;

/// How long to wait for another program's lock.
pub const BUSY_TIME: Duration = Duration::from_millis(300);

pub struct Database {
    pub connection: Connection,
    /// `None` in memory.
    pub file: Option<ResultsFile>,
    /// A random number that each write checks and replaces (optimistic locking). It tells whether
    /// the file is still as this server left it, and which file a rescue belongs to.
    pub stamp: i64,
    /// Whether the last read met another program's lock. The next then does not wait for it.
    pub was_locked: Cell<bool>,
}

impl Database {
    pub fn new(connection: Connection, stamp: i64) -> Self {
        Self { connection, file: None, stamp, was_locked: Cell::new(false) }
    }

    /// Opens a database, and brings it up to the newest format.
    pub fn open(path: Option<&Path>) -> Result<Self> {
        let file = path.map(ResultsFile::open).transpose()?;
        let connection = match &file {
            Some(file) => Connection::open(&file.path)?,
            None => Connection::open_in_memory()?,
        };
        // The default rollback journal leaves one whole file that a teacher can copy. A log
        // (WAL) would keep the latest games in a second one.
        connection.busy_timeout(BUSY_TIME)?;
        connection.pragma_update(None, "cache_size", -256).map_err(WriteError::from)?;
        let mut database = Self { file, ..Self::new(connection, 0) };
        database.migrate()?;
        database.stamp = database.stored_stamp()?;
        Ok(database)
    }

    /// If this fails, the file is as it was, and no copy is left.
    fn migrate(&self) -> Result<()> {
        let format: usize =
            self.connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        let missing @ [_, ..] = &MIGRATIONS[format..] else { return Ok(()) };
        let transaction =
            rusqlite::Transaction::new_unchecked(&self.connection, TransactionBehavior::Immediate)?;
        let file = self.file.as_ref().filter(|_| format > 0);
        let copy = file.map(|file| file.set_aside(format)).transpose()?;
        transaction.execute_batch(&format!(
            "PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION}; {}",
            missing.concat(),
        ))?;
        // A file with a bad cell has to stay in the format that the last release can open.
        // The games come first, since other tables have just been filled from them.
        for page in self.pages::<GameRow>()? {
            self.page::<GameRow>(&page, None)?;
        }
        self.saved()?;
        transaction.commit()?;
        if let Some(copy) = copy {
            let copy = copy.keep()?;
            tracing::warn!(
                copy = %copy.display(),
                "the results file now has format {FORMAT_VERSION}; an older playline opens only the copy"
            );
        }
        Ok(())
    }

    /// Runs `write` in one transaction.
    pub fn write(
        &mut self,
        write: impl FnOnce(&Connection) -> rusqlite::Result<()>,
    ) -> Result<(), WriteError> {
        self.connection.busy_timeout(BUSY_TIME)?;
        let (transaction, next) = (self.connection.transaction()?, rand::random());
        let restamp = "UPDATE last_write SET stamp = ? WHERE stamp = ?";
        match transaction.execute(restamp, [next, self.stamp]) {
            Ok(1) => {}
            Err(cause) if !has_other_content(&cause) => return Err(cause.into()),
            _ => return Err(WriteError::Overwritten),
        }
        write(&transaction)?;
        transaction.commit()?;
        self.stamp = next;
        Ok(())
    }

    pub fn has_moved(&self) -> bool {
        self.file.as_ref().is_some_and(ResultsFile::has_moved)
    }
}

/// Whether a sound statement failed because the file is no database, or lacks its table.
fn has_other_content(error: &rusqlite::Error) -> bool {
    matches!(error.sqlite_error_code(), None | Some(ErrorCode::NotADatabase | ErrorCode::Unknown))
}
