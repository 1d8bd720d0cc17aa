//! Where a stopping server puts the changes that its file will not take.
//!
//! A rescue is those changes as SQL, named by the file's stamp. Taking it in changes the stamp, so
//! it goes only into the file that it was meant for, and only once.

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Result, bail};
use tempfile::NamedTempFile;
use tracing::warn;

use super::error::FileError;
use super::file::ResultsFile;
use crate::os;

const PREFIX: &str = "playline-rescue-";

/// What the last stop has left for a file. Mostly it is empty.
#[derive(Default)]
pub struct Rescue {
    paths: Vec<PathBuf>,
    pub sql: String,
}

impl Rescue {
    pub fn find(file: &ResultsFile, stamp: i64) -> Result<Self, FileError> {
        let name = name(stamp, "sql");
        for entry in fs::read_dir(file.folder()).into_iter().flatten().flatten() {
            let other = entry.file_name().display().to_string();
            if other.starts_with(PREFIX) && other.ends_with(".sql") && other != name {
                warn!(rescue = %entry.path().display(), "this rescue belongs to another results file");
            }
        }
        // Anyone may plant a file in the temporary folder, but not a private one that we can read.
        let is_ours = |path: &PathBuf| {
            path.metadata()
                .is_ok_and(|it| os::is_private(&it) || path.parent() == Some(file.folder()))
        };
        let mut paths: Vec<_> = folders(file).map(|it| it.join(&name)).filter(is_ours).collect();
        // Format 3 could leave several, of which the longest includes the others.
        paths.sort_by_key(|path| path.metadata().map_or(0, |it| it.len()));
        let mut rescue = Self { paths, sql: String::new() };
        if let Some(path) = rescue.paths.last() {
            rescue.sql = fs::read_to_string(path).map_err(|cause| rescue.explain(cause.into()))?;
        }
        Ok(rescue)
    }

    /// Names the rescue, if it may be the `cause`.
    pub fn explain(&self, cause: FileError) -> FileError {
        match (self.paths.last(), cause) {
            (Some(path), FileError::Other(cause)) => {
                FileError::Other(format!("{}: {cause}", path.display()))
            }
            (_, cause) => cause,
        }
    }

    pub fn delete(self) {
        // One that stays does no harm.
        for path in self.paths.iter().filter(|path| fs::remove_file(path).is_ok()) {
            warn!(rescue = %path.display(), "took in the results that the last stop could not write");
        }
    }
}

/// Has `write` fill a private file, in the first folder that takes it.
pub fn save(
    file: &ResultsFile,
    name: &str,
    write: impl Fn(&Path) -> Result<()>,
) -> Result<PathBuf> {
    let save_in = |folder: &Path| -> Result<PathBuf> {
        let (temporary, path) = (NamedTempFile::new_in(folder)?, folder.join(name));
        write(temporary.path())?;
        temporary.as_file().sync_all()?;
        temporary.persist(&path)?;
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
    format!("{PREFIX}{stamp:016x}.{extension}")
}

/// The later ones may be on another disk. The last is often emptied by a reboot.
fn folders(file: &ResultsFile) -> impl Iterator<Item = PathBuf> {
    [Some(file.folder().into()), env::home_dir(), Some(env::temp_dir())].into_iter().flatten()
}
