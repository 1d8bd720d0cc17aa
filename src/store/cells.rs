//! From a query's cells to the row types.

use std::str::FromStr;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::types::{Type, Value};
use rusqlite::{Error, Result, Row};

use super::code::Code;
use super::error::FileError;
use super::rows::*;
use crate::session::{ExamScore, RaceScore, Report};

/// The columns that [`report`] reads.
pub const GAME: &str = "game, outcome, moves, moves_before_hint, moves_before_script, ranked";

pub fn report(row: &Row, first: usize) -> Result<Report> {
    Ok(Report {
        game: parse(row, first, |text| FromStr::from_str(text).ok())?,
        outcome: parse(row, first + 1, |text| FromStr::from_str(text).ok())?,
        moves: row.get(first + 2)?,
        moves_before_hint: row.get(first + 3)?,
        moves_before_script: row.get(first + 4)?,
        secret_fixed: !row.get::<_, bool>(first + 5)?,
    })
}

pub fn game(row: &Row) -> Result<GameRow> {
    let (class, player, finished_at) = (row.get(1)?, row.get(2)?, time(row, 3)?);
    let duration = Duration::from_millis(row.get(4)?);
    Ok(GameRow { class, player, finished_at, duration, report: report(row, 5)? })
}

pub fn exam(row: &Row) -> Result<ExamRow> {
    let (games, solved, total, worst) = (row.get(4)?, row.get(5)?, row.get(6)?, row.get(7)?);
    let score = ExamScore { games, solved, total, worst, repeatable: row.get(8)? };
    Ok(ExamRow { class: row.get(1)?, player: row.get(2)?, finished_at: time(row, 3)?, score })
}

pub fn class(row: &Row) -> Result<ClassRow> {
    Ok(ClassRow {
        class: row.get(0)?,
        label: row.get(1)?,
        started_at: time_if_any(row, 2)?,
        ends_at: time_if_any(row, 3)?,
        section: row.get(4)?,
        open: row.get(5)?,
        names_shown: row.get(6)?,
        coach: row.get(7)?,
    })
}

pub fn attendance(row: &Row) -> Result<AttendanceRow> {
    let (player, class, name) = (row.get(0)?, row.get(1)?, row.get(2)?);
    let (name_locked, removed, attended) = (row.get(3)?, row.get(4)?, row.get(5)?);
    Ok(AttendanceRow { player, class, name, name_locked, removed, attended })
}

pub fn race(row: &Row) -> Result<RaceRow> {
    Ok(RaceRow {
        class: row.get(1)?,
        race: row.get(2)?,
        started_at: time(row, 3)?,
        seconds: row.get(4)?,
        secrets: parse(row, 5, |text| text.split(' ').map(|it| it.parse().ok()).collect())?,
        ended_at: time_if_any(row, 6)?,
    })
}

pub fn entrant(row: &Row) -> Result<EntrantRow> {
    Ok(EntrantRow {
        class: row.get(1)?,
        race: row.get(2)?,
        player: row.get(3)?,
        ranked: row.get(4)?,
        score: RaceScore { scripted: row.get(5)?, solved: row.get(6)?, guesses: row.get(7)? },
        time: Duration::from_millis(row.get(8)?),
    })
}

pub fn code(row: &Row, column: usize) -> Result<Code> {
    parse(row, column, Code::parse)
}

fn time(row: &Row, column: usize) -> Result<i64> {
    let second = row.get(column)?;
    Timestamp::from_second(second).map_err(|_| Error::IntegralValueOutOfRange(column, second))?;
    Ok(second)
}

fn time_if_any(row: &Row, column: usize) -> Result<Option<i64>> {
    row.get::<_, Option<i64>>(column)?.map(|_| time(row, column)).transpose()
}

fn parse<T>(row: &Row, column: usize, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
    let parsed = row.get_ref(column)?.as_str().ok().and_then(parse);
    parsed.ok_or_else(|| Error::FromSqlConversionFailure(column, Type::Text, "unknown".into()))
}

/// Names the row by its first column.
pub fn bad_cell(table: &'static str, row: &Row, cause: Error) -> FileError {
    let (Error::FromSqlConversionFailure(column, ..)
    | Error::IntegralValueOutOfRange(column, _)
    | Error::InvalidColumnType(column, ..)
    | Error::Utf8Error(column, _)) = cause
    else {
        return cause.into();
    };
    let [row, cell] = [0, column].map(|column| {
        let name = row.as_ref().column_name(column).unwrap_or("?");
        match row.get(column) {
            Ok(Value::Null) => format!("{name} NULL"),
            Ok(Value::Integer(number)) => format!("{name} {number}"),
            Ok(Value::Text(text)) => format!("{name} {text:?}"),
            _ => format!("{name} cell"),
        }
    });
    FileError::BadCell { table, row, cell }
}
