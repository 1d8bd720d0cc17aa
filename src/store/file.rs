//! Opens the results file, or refuses it without touching it.

use std::fs::{self, File, TryLockError};
use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use rusqlite::{Connection, MAIN_DB};

use super::Saved;
use super::database::{APPLICATION_ID, Database, FORMAT_VERSION};
use crate::os;

pub fn open(path: &Path) -> Result<(Database, Saved)> {
    try_open(path).with_context(|| format!("cannot use the results file {}", path.display()))
}

fn try_open(path: &Path) -> Result<(Database, Saved)> {
    if !path.exists() {
        // It will hold everyone's codes.
        os::create_private_file(path)?;
    }
    let path = fs::canonicalize(path)?;
    check_header(&path)?;
    let lock = lock(&path)?;
    let connection = Connection::open(&path)?;
    ensure!(!connection.is_readonly(MAIN_DB)?, "it is read-only");
    Ok(Database::load(connection, Some(lock))?)
}

/// Reads the header as plain bytes, since SQLite may write to a database just by opening it.
fn check_header(path: &Path) -> Result<()> {
    ensure!(path.is_file(), "it is not a file");
    let mut header = Vec::new();
    File::open(path)?.take(100).read_to_end(&mut header)?;
    if header.is_empty() {
        return Ok(());
    }
    let number_at = |offset: usize| Some(u32::from_be_bytes(*header.get(offset..)?.first_chunk()?));
    let ours = header.starts_with(b"SQLite format 3\0") && number_at(68) == Some(APPLICATION_ID);
    match number_at(60) {
        Some(1..=FORMAT_VERSION) if ours => Ok(()),
        Some(version) if ours && version > FORMAT_VERSION => {
            bail!(
                "it has format {version}, from a newer playline; this one reads format {FORMAT_VERSION}"
            )
        }
        _ => bail!("it is not a playline results file; choose another name"),
    }
}

/// Locks a file beside the results. A lock on the results themselves would keep readers out too.
fn lock(path: &Path) -> Result<File> {
    let path = path.with_added_extension("lock");
    let file = File::options()
        .create(true)
        .truncate(false)
        .write(true)
        .open(&path)
        .with_context(|| format!("cannot create {}", path.display()))?;
    match file.try_lock() {
        Ok(()) => Ok(file),
        Err(TryLockError::WouldBlock) => bail!("it is in use by another playline server"),
        Err(TryLockError::Error(cause)) => Err(cause.into()),
    }
}
