//! Why the results file takes no writes, in words that say what to do.

use std::fmt;

use rusqlite::ErrorCode;
use strum::IntoStaticStr;

#[derive(Clone, Debug, PartialEq, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum WriteError {
    DiskFull,
    Locked,
    ReadOnly,
    /// Its name no longer leads to the file that is open.
    Moved,
    /// It is the same file, with other content.
    Overwritten,
    Other(String),
}

impl From<rusqlite::Error> for WriteError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}

impl fmt::Display for WriteError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(match self {
            Self::DiskFull => "the disk is full",
            Self::Locked => "the results file is locked by another program",
            Self::ReadOnly => "the results file or its folder is read-only",
            Self::Moved => "the results file was moved, deleted or replaced",
            Self::Overwritten => "the results file was replaced: another was copied over it",
            Self::Other(cause) => cause,
        })
    }
}

impl std::error::Error for WriteError {}
