//! Where a stopping server puts the changes that its file will not take.
//!
//! A rescue is those changes as SQL, named by the file's stamp. Taking it in changes the stamp, so
//! it goes only into the file that it was meant for, and only once.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail};
use rusqlite::Connection;
use tracing::warn;

use super::error::FileError;
use super::file::{RESCUE_PREFIX, ResultsFile, partial_file_for};
use crate::os;

/// What the last stop has left for a file. It is usually empty.
#[derive(Default)]
pub struct Rescue {
    paths: Vec<PathBuf>,
    sql: String,
}

impl Rescue {
    pub fn find(file: &ResultsFile, stamp: i64) -> Result<Self, FileError> {
        let name = name(stamp, "sql");
        warn_of_other_rescues(file.folder(), &name);
        // Another user could plant a false rescue in the temporary folder. So a rescue is trusted
        // only if it is beside the results, or is private. We could not read another user's private
        // file.
        let is_ours = |path: &PathBuf| match path.metadata() {
            Ok(metadata) => os::is_private(&metadata) || path.parent() == Some(file.folder()),
            Err(_) => false,
        };
        let mut paths: Vec<_> = folders(file).map(|it| it.join(&name)).filter(is_ours).collect();
        // Format 3 could leave several, of which the longest includes the others.
        paths.sort_by_key(|path| path.metadata().map_or(0, |metadata| metadata.len()));
        let mut rescue = Self { paths, sql: String::new() };
        if let Some(path) = rescue.paths.last() {
            rescue.sql = fs::read_to_string(path).map_err(|cause| rescue.explain(cause.into()))?;
        }
        Ok(rescue)
    }

    /// Runs the statements one at a time. Given all at once, SQLite would copy the rest of the text
    /// for each, which takes quadratic time.
    pub fn take_in(&self, connection: &Connection) -> Result<(), FileError> {
        let run = |sql: &str| connection.execute_batch(sql).map_err(|it| self.explain(it.into()));
        let mut statement = String::new();
        let mut is_inside_quotes = false;
        for piece in self.sql.split_inclusive(';') {
            statement += piece;
            // A semicolon inside a quoted name ends no statement.
            if piece.matches('\'').count() % 2 == 1 {
                is_inside_quotes = !is_inside_quotes;
            }
            if !is_inside_quotes {
                run(&statement)?;
                statement.clear();
            }
        }
        run(&statement)
    }

    /// Adds the rescue's path to an error that does not explain itself.
    fn explain(&self, cause: FileError) -> FileError {
        match (self.paths.last(), cause) {
            (Some(path), FileError::Other(cause)) => {
                FileError::Other(format!("{}: {cause}", path.display()))
            }
            (_, cause) => cause,
        }
    }

    /// A rescue that cannot be deleted does no harm, since the file's stamp has changed.
    pub fn delete(self) {
        for path in self.paths {
            if fs::remove_file(&path).is_ok() {
                warn!(rescue = %path.display(), "took in the results that the last stop could not write");
            }
        }
    }
}

fn warn_of_other_rescues(folder: &Path, own_name: &str) {
    let Ok(entries) = fs::read_dir(folder) else { return };
    for entry in entries.flatten() {
        let name = entry.file_name().display().to_string();
        if name.starts_with(RESCUE_PREFIX) && name.ends_with(".sql") && name != own_name {
            warn!(rescue = %entry.path().display(), "this rescue belongs to another results file");
        }
    }
}

/// Calls `write` to fill a private file called `name`. It tries each of the [`folders`] in turn,
/// and gives the path in the first where that works.
pub fn save(
    file: &ResultsFile,
    name: &str,
    write: impl Fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let save_in = |folder: &Path| -> Result<PathBuf> {
        let path = folder.join(name);
        let partial = partial_file_for(&path)?;
        write(partial.path())?;
        partial.as_file().sync_all()?;
        partial.persist(&path)?;
        Ok(path)
    };
    let mut causes = Vec::new();
    for folder in folders(file) {
        match save_in(&folder) {
            Ok(path) => return Ok(path),
            Err(cause) => causes.push(format!("{}: {}", folder.display(), cause.root_cause())),
        }
    }
    bail!("cannot write {name} ({})", causes.join("; "))
}

pub fn name(stamp: i64, extension: &str) -> String {
    format!("{RESCUE_PREFIX}{stamp:016x}.{extension}")
}

/// The home folder and the temporary one may be on another disk than the results. The temporary one
/// comes last, since a reboot often empties it.
fn folders(file: &ResultsFile) -> impl Iterator<Item = PathBuf> {
    [Some(file.folder().into()), env::home_dir(), Some(env::temp_dir())].into_iter().flatten()
}
