//! The SQL for each change.
//!
//! A row that others refer to is updated in place (an upsert), since `REPLACE` would delete it first.

use rusqlite::{Connection, Error, Result, ToSql, params};
use serde_json::json;

use super::change::Change;
use super::ids::{PlayerId, SectionId};
use super::rows::*;
use crate::session::{ExamScore, RaceScore};

/// Takes one statement and its values.
type Run<'a> = &'a mut dyn FnMut(&str, &[&dyn ToSql]) -> Result<()>;

pub fn execute<'a>(
    connection: &Connection,
    changes: impl Iterator<Item = &'a Change>,
) -> Result<()> {
    let mut run = |sql: &str, values: &[&dyn ToSql]| {
        connection.prepare_cached(sql)?.execute(values)?;
        Ok(())
    };
    for change in changes {
        each_statement(change, &mut run)?;
    }
    Ok(())
}

/// What `execute` would run, as text. SQLite itself quotes the values.
pub fn as_sql(connection: &Connection, changes: &[Change]) -> Result<String> {
    let mut text = String::new();
    let mut quote = |sql: &str, values: &[&dyn ToSql]| {
        let mut statement = connection.prepare_cached(sql)?;
        for (index, value) in values.iter().enumerate() {
            statement.raw_bind_parameter(index + 1, value)?;
        }
        text += &statement.expanded_sql().ok_or(Error::InvalidQuery)?;
        text += ";\n";
        Ok(())
    };
    for change in changes {
        each_statement(change, &mut quote)?;
    }
    Ok(text)
}

fn each_statement(change: &Change, run: Run) -> Result<()> {
    match change {
        Change::Named(id, name, code) => run(
            "INSERT INTO players (id, name, code) VALUES (?1, ?2, ?3)
                ON CONFLICT (id) DO UPDATE SET name = ?2, code = ?3",
            params![id, name, code.to_string()],
        ),
        Change::Renamed(id, name) => {
            run("UPDATE players SET name = ?2 WHERE id = ?1 AND name NOTNULL", params![id, name])
        }
        Change::NewCode(id, code) => {
            run("UPDATE players SET code = ?2 WHERE id = ?1", params![id, code.to_string()])
        }
        Change::Playing(id, playing) => {
            run("UPDATE players SET playing = ?2 WHERE id = ?1", params![id, playing])
        }
        Change::Merged { from, into, guest_code } => {
            add_guest(*from, run)?;
            run(
                "UPDATE players SET merged_into = ?2, code = coalesce(code, ?3) WHERE id = ?1",
                params![from, into, guest_code.map(|code| code.to_string())],
            )
        }
        Change::Unmerged(id) => unmerge(*id, run),
        Change::Erased(players) => erase_players(players, run),
        Change::Section(row) => put_section(row, run),
        Change::SectionErased(id) => erase_section(*id, run),
        Change::Class(row) => put_class(row, run),
        Change::ClassAssigned(class, section) => {
            run("UPDATE classes SET section = ?2 WHERE id = ?1", params![class, section])
        }
        Change::Member(row) => put_member(row, run),
        Change::Race(row) => put_race(row, run),
        Change::Entrant(row) => put_entrant(row, run),
        Change::Game(row) => add_game(row, run),
        Change::Exam(row) => add_exam(row, run),
        Change::Visit(VisitRow { time, player, class }) => {
            add_guest(*player, run)?;
            run("INSERT OR IGNORE INTO visits VALUES (?, ?, ?)", params![time, player, class])
        }
        Change::Day(row) => put_day(row, run),
        Change::DayRestored(section, day) => {
            run("DELETE FROM days WHERE section = ? AND day = ?", params![section, day])
        }
        Change::Mark(MarkRow { section, day, player, present }) => {
            run("REPLACE INTO marks VALUES (?, ?, ?, ?)", params![section, day, player, present])
        }
        Change::MarksCleared(section, day, players) => run(
            "DELETE FROM marks WHERE section = ? AND day = ?
                AND player IN (SELECT value FROM json_each(?))",
            params![section, day, json!(players).to_string()],
        ),
        Change::ExamDecided(ExamDecision { exam, given_to, void }) => run(
            "REPLACE INTO exam_decisions SELECT id, ?2, ?3 FROM exams WHERE id = ?1",
            params![exam, given_to, void],
        ),
    }
}

/// A guest has no row in `players` until some other row refers to them.
fn add_guest(player: PlayerId, run: Run) -> Result<()> {
    run("INSERT OR IGNORE INTO players (id) VALUES (?)", params![player])
}

/// While a player was merged, it was their owner who joined classes. So they become a member of
/// each class in which they played meanwhile.
fn unmerge(player: PlayerId, run: Run) -> Result<()> {
    run(
        "INSERT OR IGNORE INTO members
         SELECT player, class, name, 0, 0, min(time), 0 FROM visits JOIN players ON id = player
         WHERE player = ?1 AND name NOTNULL AND class IN (
             SELECT class FROM games WHERE player = ?1
             UNION SELECT class FROM exams WHERE player = ?1
             UNION SELECT class FROM entrants WHERE player = ?1
         )
         GROUP BY class",
        params![player],
    )?;
    run(
        "UPDATE players SET merged_into = NULL, code = iif(name ISNULL, NULL, code) WHERE id = ?",
        params![player],
    )
}

/// Each statement takes all the players at once, so that a large table is searched only once.
fn erase_players(players: &[PlayerId], run: Run) -> Result<()> {
    let players = json!(players).to_string();
    for start in [
        "DELETE FROM visits WHERE player",
        "DELETE FROM marks WHERE player",
        // The sheets go on saying who was removed from a class.
        "DELETE FROM members WHERE NOT removed AND player",
        "UPDATE members SET name = NULL WHERE player",
        "UPDATE entrants SET ranked = 0 WHERE player",
        "UPDATE players SET name = NULL, code = NULL, playing = 0 WHERE id",
    ] {
        run(&format!("{start} IN (SELECT value FROM json_each(?))"), params![players])?;
    }
    Ok(())
}

fn put_section(row: &SectionRow, run: Run) -> Result<()> {
    let SectionRow { section, label, since, until, .. } = row;
    let undo = row.undo.as_ref().map(|undo| json!(undo).to_string());
    run(
        "INSERT INTO sections VALUES (?1, ?2, ?3, ?4, ?5) ON CONFLICT DO UPDATE SET
            label = ?2, since = ?3, until = ?4, undo = excluded.undo",
        params![section, label, since, until, undo],
    )?;
    run("DELETE FROM roster_entries WHERE section = ?", params![section])?;
    for (index, entry) in row.entries().enumerate() {
        let RosterEntry { player, number, name, listed_at, left_at } = entry;
        let position = if index < row.listed.len() { Some(index) } else { None };
        let values = params![section, player, position, number, name, listed_at, left_at];
        run("INSERT INTO roster_entries VALUES (?, ?, ?, ?, ?, ?, ?)", values)?;
    }
    Ok(())
}

fn erase_section(id: SectionId, run: Run) -> Result<()> {
    for sql in [
        "DELETE FROM roster_entries WHERE section = ?",
        "DELETE FROM days WHERE section = ?",
        "DELETE FROM marks WHERE section = ?",
        "UPDATE classes SET section = NULL WHERE section = ?",
        "UPDATE sections SET label = NULL, since = NULL, until = NULL, undo = NULL WHERE id = ?",
    ] {
        run(sql, params![id])?;
    }
    Ok(())
}

fn put_class(row: &ClassRow, run: Run) -> Result<()> {
    let ClassRow { class, label, started_at, ends_at, section, open, names_shown, coach } = row;
    run(
        "INSERT INTO classes VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET
            (label, started_at, ends_at, section, open, names_shown, coach) = (?2, ?3, ?4, ?5, ?6, ?7, ?8)",
        params![class, label, started_at, ends_at, section, open, names_shown, coach],
    )
}

fn put_member(row: &MemberRow, run: Run) -> Result<()> {
    let MemberRow { player, class, name, name_locked, removed, arrival } = row;
    let arrived_at = if let Arrival::At(time) = arrival { Some(time) } else { None };
    let arrived_in_time = *arrival == Arrival::InTime;
    add_guest(*player, run)?;
    run(
        "REPLACE INTO members VALUES (?, ?, ?, ?, ?, ?, ?)",
        params![player, class, name, name_locked, removed, arrived_at, arrived_in_time],
    )
}

fn put_day(row: &DayRow, run: Run) -> Result<()> {
    let DayRow { section, day, hours, last_class, last_class_ends_at } = row;
    let first = hours.map(|hours| hours.first);
    let last = hours.map(|hours| hours.last);
    let values = params![section, day, first, last, last_class, last_class_ends_at];
    run("REPLACE INTO days VALUES (?, ?, ?, ?, ?, ?)", values)
}

fn put_race(row: &RaceRow, run: Run) -> Result<()> {
    let RaceRow { class, race, started_at, seconds, secrets, ended_at } = row;
    let secrets: Vec<_> = secrets.iter().map(ToString::to_string).collect();
    run(
        "INSERT INTO races VALUES (?, ?, ?, ?, ?, ?6) ON CONFLICT DO UPDATE SET ended_at = ?6",
        params![class, race, started_at, seconds, secrets.join(" "), ended_at],
    )
}

fn put_entrant(row: &EntrantRow, run: Run) -> Result<()> {
    let EntrantRow { class, race, player, ranked, score, time } = row;
    let RaceScore { scripted, solved, guesses } = score;
    let milliseconds = time.as_millis() as u64;
    add_guest(*player, run)?;
    run(
        "REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        params![class, race, player, ranked, scripted, solved, guesses, milliseconds],
    )
}

fn add_game(row: &GameRow, run: Run) -> Result<()> {
    let GameRow { class, player, finished_at, duration, report } = row;
    add_guest(*player, run)?;
    let values = params![
        class,
        player,
        finished_at,
        duration.as_millis() as u64,
        <&str>::from(report.game),
        <&str>::from(report.outcome),
        report.moves,
        report.moves_before_hint,
        report.moves_before_script,
        !report.secret_fixed,
    ];
    run("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", values)
}

fn add_exam(row: &ExamRow, run: Run) -> Result<()> {
    let ExamRow { class, player, finished_at, score } = row;
    let ExamScore { games, solved, total, worst, repeatable } = score;
    add_guest(*player, run)?;
    run(
        "INSERT INTO exams VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)",
        params![class, player, finished_at, games, solved, total, worst, repeatable],
    )
}
