//! From a query's cells to the row types.

use std::str::FromStr;
use std::time::Duration;

use jiff::Timestamp;
use rusqlite::types::Type;
use rusqlite::{Error, Result, Row};

use super::batch::Batch;
use super::{AttendanceRow, ClassRow, EntrantRow, ExamRow, GameRow, PlayerId, PlayerRow, RaceRow};
use crate::session::{ExamScore, RaceScore, Report};

/// A row of a log: a table that only grows, and may be too long to read at once.
pub trait LogRow: Copy {
    const TABLE: &str;
    const COLUMNS: &str;
    fn read(row: &Row) -> Result<Self>;
    fn unwritten(batch: &Batch) -> &[Self];
    fn class(&self) -> u32;
}

impl LogRow for GameRow {
    const TABLE: &str = "games";
    const COLUMNS: &str = "id, class, player, finished_at, milliseconds, game, outcome, moves,
        moves_before_hint, moves_before_script, ranked";

    fn read(row: &Row) -> Result<Self> {
        Ok(Self {
            class: row.get(1)?,
            player: row.get(2)?,
            finished_at: time(row, 3)?,
            duration: Duration::from_millis(row.get(4)?),
            report: Report {
                game: parse(row, 5, FromStr::from_str)?,
                outcome: parse(row, 6, FromStr::from_str)?,
                moves: row.get(7)?,
                moves_before_hint: row.get(8)?,
                moves_before_script: row.get(9)?,
                ranked: row.get(10)?,
            },
        })
    }

    fn unwritten(batch: &Batch) -> &[Self] {
        &batch.games
    }

    fn class(&self) -> u32 {
        self.class
    }
}

impl LogRow for ExamRow {
    const TABLE: &str = "exams";
    const COLUMNS: &str = "id, class, player, finished_at, games, solved, total, worst, repeatable";

    fn read(row: &Row) -> Result<Self> {
        let score = ExamScore {
            games: row.get(4)?,
            solved: row.get(5)?,
            total: row.get(6)?,
            worst: row.get(7)?,
            repeatable: row.get(8)?,
        };
        Ok(Self { class: row.get(1)?, player: row.get(2)?, finished_at: time(row, 3)?, score })
    }

    fn unwritten(batch: &Batch) -> &[Self] {
        &batch.exams
    }

    fn class(&self) -> u32 {
        self.class
    }
}

pub fn class_row(row: &Row) -> Result<ClassRow> {
    let started_at = row.get::<_, Option<i64>>(2)?.map(|_| time(row, 2)).transpose()?;
    let (open, names_shown) = (row.get(3)?, row.get(4)?);
    Ok(ClassRow { class: row.get(0)?, label: row.get(1)?, started_at, open, names_shown })
}

pub fn player_row(row: &Row) -> Result<(PlayerId, PlayerRow)> {
    Ok((row.get(0)?, PlayerRow { name: row.get(1)?, code: row.get(2)?, playing: row.get(3)? }))
}

pub fn attendance_row(row: &Row) -> Result<((PlayerId, u32), AttendanceRow)> {
    let (name, name_locked, removed) = (row.get(2)?, row.get(3)?, row.get(4)?);
    Ok(((row.get(0)?, row.get(1)?), AttendanceRow { name, name_locked, removed }))
}

pub fn race_row(row: &Row) -> Result<RaceRow> {
    Ok(RaceRow {
        class: row.get(1)?,
        race: row.get(2)?,
        started_at: time(row, 3)?,
        seconds: row.get(4)?,
        secrets: parse(row, 5, |text| text.split(' ').map(str::parse).collect())?,
    })
}

pub fn entrant_row(row: &Row) -> Result<EntrantRow> {
    Ok(EntrantRow {
        class: row.get(1)?,
        race: row.get(2)?,
        player: row.get(3)?,
        ranked: row.get(4)?,
        score: RaceScore { scripted: row.get(5)?, solved: row.get(6)?, guesses: row.get(7)? },
        time: Duration::from_millis(row.get(8)?),
    })
}

fn time(row: &Row, column: usize) -> Result<i64> {
    let second = row.get(column)?;
    Timestamp::from_second(second).map_err(|_| Error::IntegralValueOutOfRange(column, second))?;
    Ok(second)
}

fn parse<T, E>(row: &Row, column: usize, parse: impl Fn(&str) -> Result<T, E>) -> Result<T> {
    let parsed = row.get_ref(column)?.as_str().ok().and_then(|text| parse(text).ok());
    parsed.ok_or_else(|| Error::FromSqlConversionFailure(column, Type::Text, "unknown".into()))
}
