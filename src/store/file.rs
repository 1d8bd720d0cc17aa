//! The results file as a file: claimed for this server, or refused without being touched.

use std::fs::{self, File, TryLockError};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use tempfile::{Builder, NamedTempFile, TempPath};
use tracing::warn;

use super::error::FileError;
use super::format::{APPLICATION_ID, NEWEST};
use crate::os;

/// Enough for the games of a lesson on a full disk, about 15,000.
const RESERVE_BYTES: u64 = 1024 * 1024;
/// The ending of a file that is still being written. A kill can leave one behind.
const PARTIAL: &str = ".partial";
/// How the name of each rescue begins.
pub const RESCUE_PREFIX: &str = "playline-rescue-";

pub struct ResultsFile {
    pub path: PathBuf,
    /// `FILE.lock` keeps other servers out for as long as it is open. A lock on the results
    /// themselves would keep readers out too. The lock file also holds the zeros that
    /// [`Self::reserve_space`] writes.
    lock: File,
}

impl ResultsFile {
    pub fn claim(path: &Path) -> Result<Self, FileError> {
        if !folder(path).is_dir() {
            return Err(FileError::NoFolder(folder(path).into()));
        }
        if !path.exists() {
            // It will hold everyone's codes.
            os::create_private_file(path)?;
        }
        // Links are followed, so that every name of one file finds the same lock. Some Windows
        // drives, such as RAM disks and encrypted folders, cannot tell a canonical name.
        let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
        check_header(&path)?;
        let lock = path.with_added_extension("lock");
        let lock = File::options().create(true).truncate(false).write(true).open(lock)?;
        match lock.try_lock() {
            Ok(()) => Ok(Self { path, lock }),
            Err(TryLockError::WouldBlock) => Err(FileError::InUse),
            Err(TryLockError::Error(cause)) => Err(cause.into()),
        }
    }

    pub fn folder(&self) -> &Path {
        folder(&self.path)
    }

    /// Sets disk space aside, if there is any, so that the last write fits on a disk that has
    /// filled up since.
    pub fn reserve_space(&self) {
        if io::copy(&mut io::repeat(0).take(RESERVE_BYTES), &mut &self.lock).is_err() {
            self.release_space();
        }
    }

    pub fn release_space(&self) {
        // If this fails, the last write goes without.
        let _ = self.lock.set_len(0);
    }

    /// Copies `results.db` to `results.db.format-1`, or `.format-1-2` and so on if that is taken.
    /// The copy gets that name only once it is whole, and is deleted unless it is kept.
    pub fn set_aside(&self, format: u32) -> io::Result<TempPath> {
        let mut path = self.path.with_added_extension(format!("format-{format}"));
        let mut number = 1;
        while path.exists() {
            number += 1;
            path = self.path.with_added_extension(format!("format-{format}-{number}"));
        }
        let mut copy = partial_file_for(&path)?;
        io::copy(&mut File::open(&self.path)?, &mut copy)?;
        copy.as_file().sync_all()?;
        copy.persist(&path)?;
        TempPath::try_from_path(path)
    }

    /// Deletes what a kill has left of a copy that [`Self::set_aside`] was making.
    pub fn delete_partial_copies(&self) {
        self.delete_files(|name| self.copy_suffix(name).is_some() && name.ends_with(PARTIAL));
    }

    /// Deletes every copy that [`Self::set_aside`] has made, in this release or an earlier one, and
    /// what a kill has left of a rescue. They may hold names that have been erased.
    pub fn delete_copies(&self) {
        let is_a_number = |text: &str| text.parse::<u32>().is_ok();
        self.delete_files(|name| match self.copy_suffix(name) {
            Some(suffix) => suffix.split('-').all(is_a_number),
            None => name.starts_with(RESCUE_PREFIX) && name.ends_with(PARTIAL),
        });
        self.delete_partial_copies();
        self.delete_files(|name| self.is_a_hidden_copy(name));
    }

    /// Version 2.0 made its copy under a name such as `.tmpAb12Cd`, and a kill left that behind.
    /// Other programs use such names too, so the file must begin as results do.
    fn is_a_hidden_copy(&self, name: &str) -> bool {
        let path = self.folder().join(name);
        name.strip_prefix(".tmp").is_some_and(|random| random.len() == 6)
            && path != self.path
            && path.metadata().is_ok_and(|metadata| metadata.len() > 0)
            && check_header(&path).is_ok()
    }

    /// For `results.db.format-1-2`, this is `1-2`.
    fn copy_suffix<'a>(&self, name: &'a str) -> Option<&'a str> {
        let own_name = self.path.file_name()?.to_string_lossy();
        name.strip_prefix(&*own_name)?.strip_prefix(".format-")
    }

    /// Deletes the files beside the results whose names `is_unwanted` picks.
    fn delete_files(&self, is_unwanted: impl Fn(&str) -> bool) {
        let Ok(entries) = fs::read_dir(self.folder()) else { return };
        for entry in entries.flatten() {
            if is_unwanted(&entry.file_name().to_string_lossy())
                && let Err(cause) = fs::remove_file(entry.path())
            {
                let copy = entry.path();
                warn!(copy = %copy.display(), %cause, "cannot delete a copy that holds names");
            }
        }
    }
}

/// A private file that is to be renamed to `path` once it is whole. Until then its name begins as
/// that of `path` does, so that it can be found after a kill.
pub fn partial_file_for(path: &Path) -> io::Result<NamedTempFile> {
    let mut prefix = path.file_name().unwrap_or_default().to_owned();
    prefix.push(".");
    Builder::new().prefix(&prefix).suffix(PARTIAL).tempfile_in(folder(path))
}

fn folder(path: &Path) -> &Path {
    path.parent().unwrap_or(path)
}

/// Reads the header as plain bytes, since SQLite may write to a database just by opening it.
fn check_header(path: &Path) -> Result<(), FileError> {
    if !path.is_file() {
        return Err(FileError::Foreign);
    }
    let mut header = Vec::new();
    File::open(path)?.take(100).read_to_end(&mut header)?;
    if header.is_empty() {
        return Ok(());
    }
    // SQLite keeps `user_version`, which is our format, at byte 60, and `application_id` at byte
    // 68.
    let number_at = |offset: usize| Some(u32::from_be_bytes(*header.get(offset..)?.first_chunk()?));
    if !header.starts_with(b"SQLite format 3\0") || number_at(68) != Some(APPLICATION_ID) {
        return Err(FileError::Foreign);
    }
    match number_at(60) {
        Some(1..=NEWEST) => Ok(()),
        Some(format) if format > NEWEST => Err(FileError::NewerFormat(format)),
        _ => Err(FileError::Foreign),
    }
}
