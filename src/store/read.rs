//! The queries. A cell that cannot be read is reported with its table, row and column.

use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use rusqlite::types::Value;
use rusqlite::{Connection, Error, ErrorCode, OpenFlags, Params, Row, params};

use super::cells::{LogRow, attendance_row, class_row, entrant_row, player_row, race_row};
use super::database::{BUSY_TIME, Database};
use super::{Attendees, Entrants, Saved, WriteError};
use crate::os;

/// The ids in one page of a log. The file is locked only while one page is read.
const PAGE_SIZE: i64 = if cfg!(test) { 7 } else { 5_000 };
/// The first parameter is a class, or NULL for all.
const IN_CLASS: &str = "WHERE (?1 IS NULL OR class = ?1)";

/// A range of a log's ids.
pub type Page = RangeInclusive<i64>;

impl Database {
    pub fn saved(&self) -> Result<Saved> {
        let classes = "id, label, started_at, open, names_shown";
        let races = "rowid, class, race, started_at, seconds, secrets";
        let saved = Saved {
            classes: self.rows("classes", classes, "ORDER BY id", [], class_row)?,
            players: self.rows("players", "id, name, code, playing", "", [], player_row)?,
            races: self.rows("races", races, "ORDER BY class, race", [], race_row)?,
        };
        ensure!(!saved.classes.is_empty(), "the table classes has no row");
        Ok(saved)
    }

    pub fn stored_stamp(&self) -> Result<i64> {
        let stamps: Vec<i64> = self.rows("last_write", "stamp", "", [], |row| row.get(0))?;
        stamps.first().copied().ok_or_else(|| anyhow!("the table last_write has no row"))
    }

    pub fn attendees(&self, class: Option<u32>) -> Result<Attendees> {
        let columns = "player, class, name, name_locked, removed";
        self.rows("attendance", columns, IN_CLASS, [class], attendance_row)
    }

    pub fn entrants(&self, class: Option<u32>) -> Result<Entrants> {
        let columns = "rowid, class, race, player, ranked, scripted, solved, guesses, milliseconds";
        self.rows("entrants", columns, IN_CLASS, [class], |row| {
            entrant_row(row).map(|it| ((it.class, it.race, it.player), it))
        })
    }

    /// Divides the rows that a log has now into pages, oldest first.
    pub fn pages<T: LogRow>(&self) -> Result<Vec<Page>> {
        let last_id_below = |limit: i64| -> Result<Vec<i64>> {
            let rest = "WHERE id < ? ORDER BY id DESC LIMIT 1";
            self.rows(T::TABLE, "id", rest, [limit], |row| row.get(0))
        };
        let (mut pages, mut first) = (Vec::new(), i64::MAX);
        while let [last] = last_id_below(first)?[..] {
            first = last.saturating_sub(PAGE_SIZE - 1);
            pages.push(first..=last);
        }
        pages.reverse();
        Ok(pages)
    }

    pub fn page<T: LogRow>(&self, page: &Page, class: Option<u32>) -> Result<Vec<T>> {
        let rest = format!("{IN_CLASS} AND id BETWEEN ?2 AND ?3 ORDER BY id");
        self.rows(T::TABLE, T::COLUMNS, &rest, params![class, page.start(), page.end()], T::read)
    }

    /// An error names its row by the first of `columns`.
    fn rows<T, All: FromIterator<T>>(
        &self,
        table: &str,
        columns: &str,
        rest: &str,
        values: impl Params + Copy,
        read: impl Fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<All> {
        let query = |connection: &Connection| -> Result<All> {
            let mut statement =
                connection.prepare(&format!("SELECT {columns} FROM {table} {rest}"))?;
            let read = |row: &Row| read(row).map_err(|cause| bad_cell(table, row, cause));
            statement.query_and_then(values, read)?.collect()
        };
        let wait = if self.was_locked.get() { Duration::ZERO } else { BUSY_TIME };
        self.connection.busy_timeout(wait)?;
        let result = query(&self.connection);
        let code =
            result.as_ref().err().and_then(|it| it.downcast_ref::<Error>()?.sqlite_error_code());
        self.was_locked.set(code == Some(ErrorCode::DatabaseBusy));
        let Some(file) = self.file.as_ref().filter(|_| self.was_locked.get()) else {
            return result;
        };
        // Another program's exclusive lock must not keep the teacher from the results. Once that
        // program changes the file, SQLite sees its journal and refuses this too.
        let (flags, vfs) = (OpenFlags::SQLITE_OPEN_READ_ONLY, os::SQLITE_WITHOUT_LOCKS);
        let unlocked = Connection::open_with_flags_and_vfs(&file.path, flags, vfs)?;
        query(&unlocked).map_err(|_| WriteError::Locked.into())
    }
}

fn bad_cell(table: &str, row: &Row, cause: Error) -> anyhow::Error {
    let (Error::FromSqlConversionFailure(column, ..)
    | Error::IntegralValueOutOfRange(column, _)
    | Error::InvalidColumnType(column, ..)
    | Error::Utf8Error(column, _)) = cause
    else {
        return cause.into();
    };
    let [key, cell] = [0, column].map(|column| {
        let name = row.as_ref().column_name(column).unwrap_or("?");
        match row.get(column) {
            Ok(Value::Null) => format!("{name} NULL"),
            Ok(Value::Integer(number)) => format!("{name} {number}"),
            Ok(Value::Text(text)) => format!("{name} {text:?}"),
            _ => format!("{name} cell"),
        }
    });
    anyhow!(
        "in the table {table}, the row with {key} has the bad {cell}; correct it or delete the row"
    )
}
