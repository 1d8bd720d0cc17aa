//! The queries. A cell that cannot be read is reported with its table, row and column.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::time::Duration;

use anyhow::{Result, anyhow, ensure};
use rusqlite::types::Value;
use rusqlite::{Connection, Error, ErrorCode, OpenFlags, Params, Row, params};

use super::cells::{LogRow, attendance_row, class_row, entrant_row, player_row, race_row};
use super::database::{BUSY_TIME, Database};
use super::journal::Entrants;
use super::{Register, Saved, WriteError};
use crate::os;

/// A log is read so many ids at a time, so that the file is never held for long.
const PAGE: i64 = if cfg!(test) { 7 } else { 5_000 };

impl Database {
    /// Reads every table but the logs.
    pub fn saved(&self) -> Result<(Register, Saved)> {
        let classes: Vec<_> =
            self.rows("classes", "id, label, started_at", "ORDER BY id", [], class_row)?;
        ensure!(!classes.is_empty(), "the table classes has no row");
        let columns = "player, class, name, name_locked, removed";
        let register = Register {
            classes: classes.iter().map(|row| (row.class, row.clone())).collect(),
            attendance: self.rows("attendance", columns, "", [], attendance_row)?,
        };
        let class = register.current_class();
        let attendance = register.attendance.iter().filter(|(key, _)| key.1 == class);
        let players: HashMap<_, _> =
            self.rows("players", "id, name, code, playing", "", [], player_row)?;
        let columns = "rowid, class, race, started_at, seconds, secrets";
        let races: Vec<_> = self.rows("races", columns, "ORDER BY race", [], race_row)?;
        let latest_race = races.into_iter().rfind(|race| race.class == class);
        let (race, entrants) = (latest_race.as_ref().map(|it| it.race), self.entrants(None)?);
        let known = players.keys().chain(register.attendance.keys().map(|(player, _)| player));
        let saved = Saved {
            classes,
            last_player: known
                .chain(entrants.values().map(|it| &it.player))
                .copied()
                .fold(0, u64::max),
            players,
            attendance: attendance.map(|(&(player, _), row)| (player, row.clone())).collect(),
            latest_race,
            entrants: entrants
                .into_values()
                .filter(|it| (it.class, Some(it.race)) == (class, race))
                .collect(),
        };
        Ok((register, saved))
    }

    pub fn stored_stamp(&self) -> Result<i64> {
        let stamps: Vec<i64> = self.rows("last_write", "stamp", "", [], |row| row.get(0))?;
        stamps.first().copied().ok_or_else(|| anyhow!("the table last_write has no row"))
    }

    /// The entrants of `class`, or all, by class, race and player.
    pub fn entrants(&self, class: Option<u32>) -> Result<Entrants> {
        let columns = "rowid, class, race, player, ranked, scripted, solved, guesses, milliseconds";
        self.rows("entrants", columns, "WHERE ?1 IS NULL OR class = ?1", [class], |row| {
            entrant_row(row).map(|it| ((it.class, it.race, it.player), it))
        })
    }

    /// The ids that a log's rows have now.
    pub fn ids<T: LogRow>(&self) -> Result<RangeInclusive<i64>> {
        let last: Vec<i64> =
            self.rows(T::TABLE, "id", "ORDER BY id DESC LIMIT 1", [], |row| row.get(0))?;
        Ok(i64::MIN..=last.first().copied().unwrap_or(0))
    }

    /// Takes a page off the front of `ids`, and gives those of its rows that are in `class`, or all.
    pub fn next_page<T: LogRow>(
        &self,
        ids: &mut RangeInclusive<i64>,
        class: Option<u32>,
    ) -> Result<Option<Vec<T>>> {
        let (rest, values) =
            ("WHERE id BETWEEN ? AND ? ORDER BY id LIMIT 1", [ids.start(), ids.end()]);
        let found: Vec<i64> = self.rows(T::TABLE, "id", rest, values, |row| row.get(0))?;
        let Some(&first) = found.first().filter(|_| !ids.is_empty()) else { return Ok(None) };
        let last = first.saturating_add(PAGE - 1).min(*ids.end());
        *ids = last..=*ids.end();
        ids.next();
        let rest = "WHERE id BETWEEN ?1 AND ?2 AND (?3 IS NULL OR class = ?3) ORDER BY id";
        self.rows(T::TABLE, T::COLUMNS, rest, params![first, last, class], T::read).map(Some)
    }

    /// Reads a whole log, only to find a bad cell.
    pub fn check<T: LogRow>(&self) -> Result<()> {
        let mut ids = self.ids::<T>()?;
        while self.next_page::<T>(&mut ids, None)?.is_some() {}
        Ok(())
    }

    /// The first of `columns` is the one that a row is known by.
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
