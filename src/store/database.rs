//! The SQL.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::str::FromStr;
use std::time::Duration;

use rusqlite::types::Type;
use rusqlite::{Connection, Error, Result, Row, params};

use super::journal::Journal;
use super::{GameRow, PlayerId, PlayerRow};
use crate::session::Report;

/// Marks a database as playline's.
pub const APPLICATION_ID: u32 = u32::from_be_bytes(*b"PLYL");
/// Each takes a file from the format before it to its own. A released one never changes.
const MIGRATIONS: [&str; 1] = [include_str!("migrations/1.sql")];
pub const FORMAT_VERSION: u32 = MIGRATIONS.len() as u32;

/// What a server needs to go on where the last one stopped.
#[derive(Debug, Default)]
pub struct Saved {
    pub class: u32,
    pub last_player: PlayerId,
    pub players: HashMap<PlayerId, PlayerRow>,
    /// Who has a game in any class.
    pub players_with_games: HashSet<PlayerId>,
    /// The current class's games, oldest first.
    pub games: Vec<GameRow>,
}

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
        let mut saved =
            Saved { class: database.class()?, players: database.players()?, ..Saved::default() };
        database.each_game(0, i64::MAX, |game| {
            saved.players_with_games.insert(game.player);
            saved.games.extend((game.class == saved.class).then_some(game));
        })?;
        saved.last_player =
            saved.players.keys().chain(&saved.players_with_games).copied().max().unwrap_or(0);
        Ok((database, saved))
    }

    pub fn write(&mut self, batch: &Journal) -> Result<()> {
        let transaction = self.connection.transaction()?;
        if let Some(class) = batch.class {
            transaction.execute("INSERT OR IGNORE INTO classes VALUES (?)", [class])?;
        }
        let mut put = transaction.prepare("REPLACE INTO players VALUES (?, ?, ?)")?;
        let mut delete = transaction.prepare("DELETE FROM players WHERE id = ?")?;
        for (id, player) in &batch.players {
            match player {
                Some(player) => put.execute(params![id, player.name, player.code])?,
                None => delete.execute([id])?,
            };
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
        drop((put, delete, add));
        transaction.commit()
    }

    pub fn class(&self) -> Result<u32> {
        self.connection.query_one("SELECT max(id) FROM classes", [], |row| row.get(0))
    }

    pub fn players(&self) -> Result<HashMap<PlayerId, PlayerRow>> {
        self.connection
            .prepare("SELECT id, name, code FROM players")?
            .query_map([], |row| {
                Ok((row.get(0)?, PlayerRow { name: row.get(1)?, code: row.get(2)? }))
            })?
            .collect()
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
