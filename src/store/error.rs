//! Why the results file cannot be opened or written, and the way out.

use std::path::PathBuf;
use std::{fmt, io};

use rusqlite::ErrorCode;

use crate::bilingual::{Bilingual, bilingual};

#[derive(Clone, Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum FileError {
    InUse,
    NoFolder(PathBuf),
    Foreign,
    NewerFormat(u32),
    Damaged(String),
    BadCell {
        table: String,
        row: String,
        cell: String,
    },
    /// Rows of `table` have a `reference`, such as `player 7`, to a row that `parent` lacks.
    MissingRow {
        table: String,
        reference: String,
        parent: String,
    },
    DiskFull,
    Locked,
    ReadOnly,
    Moved,
    Overwritten,
    Other(String),
}

impl FileError {
    /// In these words, "it" is the results file.
    pub fn words(&self) -> Bilingual {
        match self {
            Self::InUse => bilingual!(
                "다른 playline 서버가 쓰고 있습니다. 그 서버를 쓰거나 먼저 끄세요",
                "it is in use by another playline server; use that one, or stop it first",
            ),
            Self::NoFolder(folder) => {
                let folder = folder.display();
                bilingual!(
                    "폴더가 없습니다({folder}). 먼저 만드세요",
                    "there is no folder {folder}; make it first"
                )
            }
            Self::Foreign => bilingual!(
                "playline의 결과 파일이 아닙니다. 다른 곳으로 옮기세요",
                "it is not a playline results file; move it away",
            ),
            Self::NewerFormat(format) => bilingual!(
                "더 새로운 playline이 만든 파일(형식 {format})입니다. 그 버전으로 여세요",
                "it has format {format}, from a newer playline; open it with that one",
            ),
            Self::Damaged(detail) => bilingual!(
                "파일이 손상되었습니다({detail}). 백업으로 바꾸거나, 다른 곳으로 옮기고 새로 시작하세요",
                "it is damaged ({detail}); put a backup in its place, or move it away to start anew",
            ),
            Self::BadCell { table, row, cell } => bilingual!(
                "{table} 표에서 {row}인 행의 값이 잘못되었습니다: {cell}. 고치거나 그 행을 지우세요",
                "in the table {table}, the row with {row} has the bad {cell}; correct it or delete the row",
            ),
            Self::MissingRow { table, reference, parent } => bilingual!(
                "{table} 표에 {reference}인 행이 있는데, 그 행이 가리키는 행이 {parent} 표에 없습니다. 지운 행을 되살리거나 {table} 표의 그 행들도 지우세요",
                "the table {table} has rows with {reference}, but the table {parent} has no such row; put that row back, or delete those rows too",
            ),
            Self::DiskFull => {
                bilingual!(
                    "디스크가 가득 찼습니다. 공간을 비우세요",
                    "the disk is full; free some space"
                )
            }
            Self::Locked => bilingual!(
                "다른 프로그램이 잠가 두었습니다. 그 프로그램을 닫으세요",
                "it is locked by another program; close that program",
            ),
            Self::ReadOnly => bilingual!(
                "파일이나 그 폴더가 읽기 전용입니다. 쓰기를 허용하세요",
                "it or its folder is read-only; allow writing to both",
            ),
            Self::Moved => bilingual!(
                "파일이 옮겨졌거나 지워졌습니다. 제자리에 돌려놓으세요",
                "it was moved or deleted; put it back",
            ),
            Self::Overwritten => bilingual!(
                "다른 파일로 바뀌었습니다. 원래 파일을 돌려놓거나 서버를 다시 시작하세요",
                "it was replaced by another; put it back, or restart the server",
            ),
            Self::Other(cause) => bilingual!("{cause}", "{cause}"),
        }
    }
}

impl fmt::Display for FileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.words().fmt(formatter)
    }
}

impl std::error::Error for FileError {}

impl From<rusqlite::Error> for FileError {
    fn from(error: rusqlite::Error) -> Self {
        match error.sqlite_error_code() {
            Some(ErrorCode::DiskFull) => Self::DiskFull,
            Some(ErrorCode::DatabaseBusy) => Self::Locked,
            Some(ErrorCode::ReadOnly) => Self::ReadOnly,
            Some(ErrorCode::NotADatabase | ErrorCode::DatabaseCorrupt) => {
                Self::Damaged(error.to_string())
            }
            _ => Self::Other(error.to_string()),
        }
    }
}

impl From<io::Error> for FileError {
    fn from(error: io::Error) -> Self {
        use io::ErrorKind::*;
        match error.kind() {
            StorageFull | QuotaExceeded | FileTooLarge => Self::DiskFull,
            PermissionDenied | ReadOnlyFilesystem => Self::ReadOnly,
            _ => Self::Other(error.to_string()),
        }
    }
}
