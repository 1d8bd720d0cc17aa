//! The SQL.

use std::collections::HashMap;
use std::fs::File;
use std::str::FromStr;
use std::time::Duration;

use rusqlite::types::Type;
use rusqlite::{Connection, Error, Params, Result, Row, params};

use super::journal::Journal;
use super::{
    AttendanceRow, ClassRow, EntrantRow, ExamRow, GameRow, PlayerId, PlayerRow, RaceRow, Saved,
};
use crate::session::{ExamScore, RaceScore, Report};

/// Marks a database as playline's.
pub const APPLICATION_ID: u32 = u32::from_be_bytes(*b"PLYL");
/// Each takes a file from the format before it to its own. A released one never changes.
const MIGRATIONS: [&str; 2] = [include_str!("migrations/1.sql"), include_str!("migrations/2.sql")];
pub const FORMAT_VERSION: u32 = MIGRATIONS.len() as u32;

pub struct Database {
    pub(super) connection: Connection,
    /// Keeps other servers out for as long as it is open.
    _lock: Option<File>,
}

impl Database {
    pub fn in_memory() -> Result<(Self, Saved)> {
        Self::load(Connection::open_in_memory()?, None)
    }

    /// Reads a database that is playline's, after bringing it up to the newest format.
    pub fn load(connection: Connection, lock: Option<File>) -> Result<(Self, Saved)> {
        // The default rollback journal leaves one whole file that a teacher can copy. A log
        // (WAL) would keep the latest games in a second one.
        connection.busy_timeout(Duration::from_millis(500))?;
        connection.pragma_update(None, "cache_size", -256)?;
        let format: usize =
            connection.pragma_query_value(None, "user_version", |row| row.get(0))?;
        if let missing @ [_, ..] = &MIGRATIONS[format..] {
            connection.execute_batch(&format!(
                "BEGIN; PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {FORMAT_VERSION}; {} COMMIT;",
                missing.concat(),
            ))?;
        }
        let database = Self { connection, _lock: lock };
        let saved = database.saved()?;
        Ok((database, saved))
    }

    fn saved(&self) -> Result<Saved> {
        let class = self.class()?;
        let mut games = Vec::new();
        self.each_game(0, i64::MAX, |game| games.extend((game.class == class).then_some(game)))?;
        let last_player = "SELECT coalesce(max(id), 0) FROM (SELECT max(id) AS id FROM players
            UNION SELECT max(player) FROM attendance UNION SELECT max(player) FROM games)";
        let mut races: Vec<_> =
            self.rows("SELECT * FROM races WHERE class = ? ORDER BY race", [class], race_row)?;
        let latest_race = races.pop();
        let race = latest_race.as_ref().map_or(0, |it| it.race);
        Ok(Saved {
            classes: self.rows(
                "SELECT id, label, started_at FROM classes ORDER BY id",
                [],
                |row| {
                    Ok(ClassRow { class: row.get(0)?, label: row.get(1)?, started_at: row.get(2)? })
                },
            )?,
            last_player: self.connection.query_one(last_player, [], |row| row.get(0))?,
            players: self.players()?,
            attendance: self.rows(
                "SELECT player, name, name_locked, removed FROM attendance WHERE class = ?",
                [class],
                |row| {
                    Ok((
                        row.get(0)?,
                        AttendanceRow {
                            name: row.get(1)?,
                            name_locked: row.get(2)?,
                            removed: row.get(3)?,
                        },
                    ))
                },
            )?,
            games,
            exams: self.rows(
                "SELECT * FROM exams WHERE class = ? ORDER BY id",
                [class],
                exam_row,
            )?,
            entrants: self.rows(
                "SELECT * FROM entrants WHERE class = ? AND race = ?",
                [class, race],
                entrant_row,
            )?,
            latest_race,
        })
    }

    fn rows<T, All: FromIterator<T>>(
        &self,
        sql: &str,
        values: impl Params,
        read: impl Fn(&Row) -> Result<T>,
    ) -> Result<All> {
        self.connection.prepare(sql)?.query_map(values, read)?.collect()
    }

    pub fn write(&mut self, batch: &Journal) -> Result<()> {
        let transaction = self.connection.transaction()?;
        for ClassRow { class, label, started_at } in batch.classes.values() {
            transaction.execute(
                "REPLACE INTO classes VALUES (?, ?, ?)",
                params![class, label, started_at],
            )?;
        }
        let mut put = transaction.prepare("REPLACE INTO players VALUES (?, ?, ?, ?)")?;
        for (id, player) in &batch.players {
            if let Some(PlayerRow { name, code, playing }) = player {
                put.execute(params![id, name, code, playing])?;
            } else {
                transaction.execute("DELETE FROM players WHERE id = ?", [id])?;
                transaction.execute("DELETE FROM attendance WHERE player = ?", [id])?;
            }
        }
        let mut attend = transaction.prepare("REPLACE INTO attendance VALUES (?, ?, ?, ?, ?)")?;
        for ((id, class), AttendanceRow { name, name_locked, removed }) in &batch.attendance {
            attend.execute(params![id, class, name, name_locked, removed])?;
        }
        let mut add =
            transaction.prepare("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
        for GameRow { class, player, finished_at, duration, report } in &batch.games {
            add.execute(params![
                class,
                player,
                finished_at,
                duration.as_millis() as u64,
                <&str>::from(report.game),
                <&str>::from(report.outcome),
                report.moves,
                report.moves_before_hint,
                report.moves_before_script,
                report.ranked,
            ])?;
        }
        for RaceRow { class, race, started_at, seconds, secrets } in &batch.races {
            let secrets = secrets.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
            transaction.execute(
                "INSERT INTO races VALUES (?, ?, ?, ?, ?)",
                params![class, race, started_at, seconds, secrets],
            )?;
        }
        for EntrantRow { class, race, player, ranked, score, time } in batch.entrants.values() {
            let RaceScore { scripted, solved, guesses } = score;
            transaction.execute(
                "REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                params![
                    class,
                    race,
                    player,
                    ranked,
                    scripted,
                    solved,
                    guesses,
                    time.as_millis() as u64
                ],
            )?;
        }
        for ExamRow { class, player, finished_at, score } in &batch.exams {
            let ExamScore { games, solved, total, worst, repeatable } = score;
            transaction.execute(
                "INSERT INTO exams VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
                params![class, player, finished_at, games, solved, total, worst, repeatable],
            )?;
        }
        drop((put, attend, add));
        transaction.commit()
    }

    pub fn class(&self) -> Result<u32> {
        self.connection.query_one("SELECT max(id) FROM classes", [], |row| row.get(0))
    }

    pub fn players(&self) -> Result<HashMap<PlayerId, PlayerRow>> {
        self.rows("SELECT id, name, code, playing FROM players", [], |row| {
            Ok((
                row.get(0)?,
                PlayerRow { name: row.get(1)?, code: row.get(2)?, playing: row.get(3)? },
            ))
        })
    }

    pub fn last_game_id(&self) -> Result<i64> {
        self.connection.query_one("SELECT coalesce(max(id), 0) FROM games", [], |row| row.get(0))
    }

    /// Visits the games whose ids are above `after` and at most `until`, oldest first.
    pub fn each_game(&self, after: i64, until: i64, mut visit: impl FnMut(GameRow)) -> Result<()> {
        let mut query = self.connection.prepare(
            "SELECT class, player, finished_at, milliseconds, game, outcome, moves, moves_before_hint,
                    moves_before_script, ranked
             FROM games WHERE id > ? AND id <= ? ORDER BY id",
        )?;
        query.query_map([after, until], game_row)?.try_for_each(|game| game.map(&mut visit))
    }
}

fn game_row(row: &Row) -> Result<GameRow> {
    Ok(GameRow {
        class: row.get(0)?,
        player: row.get(1)?,
        finished_at: row.get(2)?,
        duration: Duration::from_millis(row.get(3)?),
        report: Report {
            game: variant(row, 4)?,
            outcome: variant(row, 5)?,
            moves: row.get(6)?,
            moves_before_hint: row.get(7)?,
            moves_before_script: row.get(8)?,
            ranked: row.get(9)?,
        },
    })
}

fn race_row(row: &Row) -> Result<RaceRow> {
    let secrets = row.get_ref(4)?.as_str()?.split(' ').map(str::parse).collect::<Result<_, _>>();
    Ok(RaceRow {
        class: row.get(0)?,
        race: row.get(1)?,
        started_at: row.get(2)?,
        seconds: row.get(3)?,
        secrets: secrets
            .map_err(|cause| Error::FromSqlConversionFailure(4, Type::Text, Box::new(cause)))?,
    })
}

fn entrant_row(row: &Row) -> Result<EntrantRow> {
    Ok(EntrantRow {
        class: row.get(0)?,
        race: row.get(1)?,
        player: row.get(2)?,
        ranked: row.get(3)?,
        score: RaceScore { scripted: row.get(4)?, solved: row.get(5)?, guesses: row.get(6)? },
        time: Duration::from_millis(row.get(7)?),
    })
}

fn exam_row(row: &Row) -> Result<ExamRow> {
    let score = ExamScore {
        games: row.get(4)?,
        solved: row.get(5)?,
        total: row.get(6)?,
        worst: row.get(7)?,
        repeatable: row.get(8)?,
    };
    Ok(ExamRow { class: row.get(1)?, player: row.get(2)?, finished_at: row.get(3)?, score })
}

fn variant<T: FromStr>(row: &Row, column: usize) -> Result<T> {
    let text = row.get_ref(column)?.as_str()?;
    text.parse().map_err(|_| {
        Error::FromSqlConversionFailure(
            column,
            Type::Text,
            format!("unknown value {text:?}").into(),
        )
    })
}
