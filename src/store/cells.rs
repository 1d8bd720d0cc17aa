//! From a query's cells to the row types.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::types::{Type, Value};
use rusqlite::{Error, Result, Row};

use super::code::Code;
use super::error::FileError;
use super::rows::*;
use crate::session::{ExamScore, RaceScore, Report};

/// The columns that [`report`] reads.
pub const REPORT: &str = "game, outcome, moves, moves_before_hint, moves_before_script, ranked";

pub fn report(row: &Row, first: usize) -> Result<Report> {
    let ranked: bool = row.get(first + 5)?;
    Ok(Report {
        game: parse(row, first, |text| text.parse().ok())?,
        outcome: parse(row, first + 1, |text| text.parse().ok())?,
        moves: row.get(first + 2)?,
        moves_before_hint: row.get(first + 3)?,
        moves_before_script: row.get(first + 4)?,
        secret_fixed: !ranked,
    })
}

pub fn game(row: &Row) -> Result<GameRow> {
    Ok(GameRow {
        class: row.get(1)?,
        player: row.get(2)?,
        finished_at: time(row, 3)?,
        duration: Duration::from_millis(row.get(4)?),
        report: report(row, 5)?,
    })
}

/// The columns of `exams`, and then `given_to` and `void`.
pub fn exam(row: &Row) -> Result<StoredExam> {
    let score = ExamScore {
        games: row.get(4)?,
        solved: row.get(5)?,
        total: row.get(6)?,
        worst: row.get(7)?,
        repeatable: row.get(8)?,
    };
    Ok(StoredExam {
        row: ExamRow { class: row.get(1)?, player: row.get(2)?, finished_at: time(row, 3)?, score },
        decision: ExamDecision { exam: row.get(0)?, given_to: row.get(9)?, void: row.get(10)? },
    })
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

/// A section without its students.
pub fn section(row: &Row) -> Result<SectionRow> {
    Ok(SectionRow {
        section: row.get(0)?,
        label: row.get(1)?,
        listed: Vec::new(),
        former: Vec::new(),
        since: row.get(2)?,
        until: row.get(3)?,
        undo: parse_if_any(row, 4, |json| serde_json::from_str(json).ok().map(Arc::new))?,
    })
}

pub fn roster_entry(row: &Row) -> Result<RosterEntry> {
    Ok(RosterEntry {
        player: row.get(0)?,
        number: row.get(1)?,
        name: row.get(2)?,
        listed_at: time_if_any(row, 3)?,
        left_at: time_if_any(row, 4)?,
    })
}

pub fn member(row: &Row) -> Result<MemberRow> {
    let arrived_in_time: bool = row.get(6)?;
    let arrival = match time_if_any(row, 5)? {
        Some(time) => Arrival::At(time),
        None if arrived_in_time => Arrival::InTime,
        None => Arrival::Never,
    };
    Ok(MemberRow {
        player: row.get(0)?,
        class: row.get(1)?,
        name: row.get(2)?,
        name_locked: row.get(3)?,
        removed: row.get(4)?,
        arrival,
    })
}

pub fn visit(row: &Row) -> Result<VisitRow> {
    Ok(VisitRow { time: time(row, 0)?, player: row.get(1)?, class: row.get(2)? })
}

pub fn day(row: &Row) -> Result<DayRow> {
    let first = time_if_any(row, 3)?;
    let last = time_if_any(row, 4)?;
    Ok(DayRow {
        section: row.get(1)?,
        day: row.get(2)?,
        hours: first.zip(last).map(|(first, last)| Hours { first, last }),
        last_class: row.get(5)?,
        last_class_ends_at: time_if_any(row, 6)?,
    })
}

pub fn mark(row: &Row) -> Result<MarkRow> {
    Ok(MarkRow {
        section: row.get(1)?,
        day: row.get(2)?,
        player: row.get(3)?,
        present: row.get(4)?,
    })
}

pub fn race(row: &Row) -> Result<RaceRow> {
    let secrets = |text: &str| text.split_whitespace().map(|word| word.parse().ok()).collect();
    Ok(RaceRow {
        class: row.get(1)?,
        race: row.get(2)?,
        started_at: time(row, 3)?,
        seconds: row.get(4)?,
        secrets: parse(row, 5, secrets)?,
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

pub fn code_if_any(row: &Row, column: usize) -> Result<Option<Code>> {
    parse_if_any(row, column, Code::parse)
}

/// A time that no calendar could show is refused here, so that no sheet fails on it later.
fn time(row: &Row, column: usize) -> Result<i64> {
    let second = row.get(column)?;
    match Timestamp::from_second(second) {
        Ok(_) => Ok(second),
        Err(_) => Err(Error::IntegralValueOutOfRange(column, second)),
    }
}

fn time_if_any(row: &Row, column: usize) -> Result<Option<i64>> {
    if is_null(row, column)? { Ok(None) } else { time(row, column).map(Some) }
}

fn parse<T>(row: &Row, column: usize, read: impl Fn(&str) -> Option<T>) -> Result<T> {
    let parsed = row.get_ref(column)?.as_str().ok().and_then(read);
    parsed.ok_or_else(|| Error::FromSqlConversionFailure(column, Type::Text, "unknown".into()))
}

fn parse_if_any<T>(
    row: &Row,
    column: usize,
    read: impl Fn(&str) -> Option<T>,
) -> Result<Option<T>> {
    if is_null(row, column)? { Ok(None) } else { parse(row, column, read).map(Some) }
}

fn is_null(row: &Row, column: usize) -> Result<bool> {
    Ok(row.get_ref(column)?.data_type() == Type::Null)
}

/// The error for a cell that could not be read. It names the row by the row's first column.
pub fn bad_cell(table: &'static str, row: &Row, cause: Error) -> FileError {
    match cause {
        Error::FromSqlConversionFailure(column, ..)
        | Error::IntegralValueOutOfRange(column, _)
        | Error::InvalidColumnType(column, ..)
        | Error::Utf8Error(column, _) => FileError::BadCell {
            table: table.into(),
            row: describe(row, 0),
            cell: describe(row, column),
        },
        other => other.into(),
    }
}

/// A cell's column and its value, as in `moves -1`.
fn describe(row: &Row, column: usize) -> String {
    let name = row.as_ref().column_name(column).unwrap_or("?");
    match row.get(column) {
        Ok(Value::Null) => format!("{name} NULL"),
        Ok(Value::Integer(number)) => format!("{name} {number}"),
        Ok(Value::Text(text)) => format!("{name} {text:?}"),
        _ => format!("{name} cell"),
    }
}
