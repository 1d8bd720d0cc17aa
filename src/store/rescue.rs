//! What a stopping server does with results that the file will not take, and how the next start
//! takes them in.
//!
//! A rescue is the unwritten batches as SQL, named by the file's stamp. Taking it in changes the stamp, so
//! it goes only into the file that it was meant for, and only once.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use jiff::{Timestamp, tz::TimeZone};
use rusqlite::Connection;
use tempfile::NamedTempFile;
use tracing::warn;

use super::Store;
use super::batch::Batch;
use super::database::Database;
use super::write::{each_statement, write_batch};
use crate::os;

const PREFIX: &str = "playline-rescue-";

impl Store {
    /// Saves all that is unwritten, if there is any, and ends writing.
    pub fn rescue_unwritten(&self) -> Result<Option<PathBuf>> {
        let mut writer = self.writer.lock();
        writer.rescued = true;
        let batches = self.unwritten(&writer);
        if batches.iter().all(Batch::is_empty) {
            return Ok(None);
        }
        let sql = as_sql(&batches)?;
        let write = |file: &mut NamedTempFile| Ok(file.write_all(sql.as_bytes())?);
        save(&folders(&writer.database), &sql_name(&writer.database), write).map(Some)
    }

    /// Makes a whole results file anew, if the open one has lost its name and may end with the
    /// process.
    pub fn rescue_moved_file(&self) -> Result<Option<PathBuf>> {
        let writer = self.writer.lock();
        let database = &writer.database;
        let Some(moved) = database.file.as_ref().filter(|file| file.has_moved()) else {
            return Ok(None);
        };
        let batches = self.unwritten(&writer);
        let write = |file: &mut NamedTempFile| {
            moved.copy_to(file.as_file_mut())?;
            let mut copy = Database::new(Connection::open(file.path())?, database.stamp);
            Ok(copy.write(|copy| batches.iter().try_for_each(|batch| write_batch(copy, batch)))?)
        };
        save(&folders(database), &dated_name("db"), write).map(Some)
    }

    /// Saves a sheet where the other rescued files go.
    pub fn rescue_sheet(&self, write: impl Fn(&mut File) -> Result<()>) -> Result<PathBuf> {
        let folders = folders(&self.writer.lock().database);
        save(&folders, &dated_name("csv"), |file| write(file.as_file_mut()))
    }
}

/// Writes the rescue that belongs to this file into it, if there is one.
pub fn take_in(database: &mut Database) -> Result<()> {
    let Some(beside) = database.file.as_ref().map(|file| file.folder().to_owned()) else {
        return Ok(());
    };
    let name = sql_name(database);
    // Anyone may plant a file in the temporary folder, but not a private one that we can read.
    let is_private = |path: &PathBuf| path.metadata().is_ok_and(|it| os::is_private(&it));
    let found = Some(beside.join(&name)).filter(|path| path.is_file());
    if let Some(path) = found.or(Some(std::env::temp_dir().join(&name)).filter(is_private)) {
        let mut take = || -> Result<()> {
            let sql = fs::read_to_string(&path)?;
            Ok(database.write(|connection| connection.execute_batch(&sql))?)
        };
        take().with_context(|| format!("cannot take in the rescued {}", path.display()))?;
        warn!(rescue = %path.display(), "took in the results that the last stop could not write");
        // If it stays, it does no harm.
        let _ = fs::remove_file(path);
    }
    for entry in fs::read_dir(beside).into_iter().flatten().flatten() {
        let name = entry.file_name().display().to_string();
        if name.starts_with(PREFIX) && name.ends_with(".sql") {
            warn!(rescue = %entry.path().display(), "this rescue belongs to another results file");
        }
    }
    Ok(())
}

/// SQLite itself quotes the values, on an empty database in memory.
fn as_sql(batches: &[Batch]) -> Result<String> {
    let (empty, mut sql) = (Database::open(None)?, String::new());
    for batch in batches {
        each_statement(&empty.connection, batch, |statement, values| {
            for (index, value) in values.iter().enumerate() {
                statement.raw_bind_parameter(index + 1, value)?;
            }
            sql += &statement.expanded_sql().ok_or(rusqlite::Error::InvalidQuery)?;
            sql += ";\n";
            Ok(())
        })?;
    }
    Ok(sql)
}

fn sql_name(database: &Database) -> String {
    format!("{PREFIX}{:016x}.sql", database.stamp)
}

fn dated_name(extension: &str) -> String {
    let now = TimeZone::system().to_datetime(Timestamp::now());
    format!("{PREFIX}{}-{}.{extension}", now.strftime("%F-%H%M%S"), std::process::id())
}

/// Beside the file is best. The temporary folder may be on another disk, when that one is full.
fn folders(database: &Database) -> Vec<PathBuf> {
    let beside = database.file.iter().map(|file| file.folder().to_owned());
    beside.chain([std::env::temp_dir()]).collect()
}

/// Writes a private file into the first folder that takes all of it.
fn save(
    folders: &[PathBuf],
    name: &str,
    write: impl Fn(&mut NamedTempFile) -> Result<()>,
) -> Result<PathBuf> {
    let save_in = |folder: &Path| -> Result<PathBuf> {
        let (mut file, path) = (NamedTempFile::new_in(folder)?, folder.join(name));
        write(&mut file)?;
        file.as_file().sync_all()?;
        file.persist_noclobber(&path)?;
        Ok(path)
    };
    let mut causes = Vec::new();
    for folder in folders {
        match save_in(folder) {
            Ok(path) => return Ok(path),
            Err(cause) => causes.push(format!("{}: {}", folder.display(), cause.root_cause())),
        }
    }
    anyhow::bail!("cannot write {name} ({})", causes.join("; "))
}
