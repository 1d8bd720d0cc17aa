//! The SQL for each change.

use rusqlite::{Connection, Error, Result, ToSql, params};

use super::rows::*;
use crate::session::{ExamScore, RaceScore};

/// A guest has no row until something is theirs.
const ADD_GUEST: &str = "INSERT OR IGNORE INTO players (id) VALUES (?)";
const UNNAME: &str = "UPDATE players SET name = NULL, code = NULL, playing = 0 WHERE id = ?1";

/// That they were removed stays, or they would get their places in races back.
const ERASE: [&str; 4] = [
    "DELETE FROM merged_codes WHERE player = ?1",
    "DELETE FROM attendance WHERE player = ?1 AND NOT removed",
    "UPDATE attendance SET name = NULL WHERE player = ?1",
    UNNAME,
];

/// From the player ?1 into ?2. Where both were in one race, the attempt of ?2 is the one that counts.
const MERGE: [&str; 7] = [
    // Only their games tell when a guest was there.
    "INSERT INTO attendance
        SELECT ?2, class, name, 0, 0, coalesce(min(finished_at - milliseconds / 1000) < ends_at, 1)
        FROM games JOIN classes ON classes.id = class JOIN players ON players.id = ?2
        WHERE player = ?1 AND class NOT IN (SELECT class FROM attendance WHERE player = ?1) GROUP BY class
        ON CONFLICT DO UPDATE SET attended = attended OR excluded.attended",
    "UPDATE games SET player = ?2 WHERE player = ?1",
    "UPDATE exams SET player = ?2 WHERE player = ?1",
    "UPDATE OR IGNORE entrants SET player = ?2 WHERE player = ?1",
    "UPDATE merged_codes SET player = ?2 WHERE player = ?1",
    "INSERT INTO merged_codes SELECT code, ?2 FROM players WHERE id = ?1 AND code NOTNULL
        ON CONFLICT DO NOTHING",
    "INSERT INTO attendance SELECT ?2, class, players.name, 0, 0, attended
        FROM attendance, players WHERE player = ?1 AND id = ?2
        ON CONFLICT DO UPDATE SET attended = attended OR excluded.attended",
];
const AFTER_MERGE: [&str; 3] = [
    "UPDATE entrants SET ranked = 0 WHERE player = ?1",
    "DELETE FROM attendance WHERE player = ?1",
    UNNAME,
];

pub fn execute<'a>(
    connection: &Connection,
    mut changes: impl Iterator<Item = &'a Change>,
) -> Result<()> {
    let mut run = |sql: &str, values: &[&dyn ToSql]| {
        connection.prepare_cached(sql)?.execute(values).map(drop)
    };
    changes.try_for_each(|change| each_statement(change, &mut run))
}

/// What `execute` would run, as text. SQLite itself quotes the values.
pub fn as_sql(connection: &Connection, changes: &[Change]) -> Result<String> {
    let mut text = String::new();
    let mut quote = |sql: &str, values: &[&dyn ToSql]| {
        let mut statement = connection.prepare_cached(sql)?;
        (1..).zip(values).try_for_each(|(at, value)| statement.raw_bind_parameter(at, value))?;
        text += &(statement.expanded_sql().ok_or(Error::InvalidQuery)? + ";\n");
        Ok(())
    };
    changes.iter().try_for_each(|change| each_statement(change, &mut quote))?;
    Ok(text)
}

/// A row that others refer to is updated in place (an upsert), since `REPLACE` would delete it first.
fn each_statement(
    change: &Change,
    run: &mut impl FnMut(&str, &[&dyn ToSql]) -> Result<()>,
) -> Result<()> {
    match change {
        Change::Named(id, name, code) => run(
            "INSERT INTO players VALUES (?1, ?2, ?3, 0)
                ON CONFLICT (id) DO UPDATE SET name = ?2, code = ?3",
            params![id, name, code.to_string()],
        ),
        Change::Renamed(id, name) => {
            run("UPDATE players SET name = ?2 WHERE id = ?1 AND name NOTNULL", params![id, name])
        }
        Change::NewCode(id, code) => {
            run("DELETE FROM merged_codes WHERE player = ?", params![id])?;
            run("UPDATE players SET code = ?2 WHERE id = ?1", params![id, code.to_string()])
        }
        Change::MergedCode(id, code) => {
            run("REPLACE INTO merged_codes VALUES (?, ?)", params![code.to_string(), id])
        }
        Change::Playing(id, playing) => {
            run("UPDATE players SET playing = ?2 WHERE id = ?1", params![id, playing])
        }
        Change::Merged { from, into } => {
            MERGE.iter().try_for_each(|sql| run(sql, params![from, into]))?;
            AFTER_MERGE.iter().try_for_each(|sql| run(sql, params![from]))
        }
        Change::Erased(id) => ERASE.iter().try_for_each(|sql| run(sql, params![id])),
        Change::Section(row) => {
            let SectionRow { section, label, listed, .. } = &**row;
            let put = "INSERT INTO sections VALUES (?1, ?2) ON CONFLICT DO UPDATE SET label = ?2";
            run(put, params![section, label])?;
            run("DELETE FROM places WHERE section = ?", params![section])?;
            row.places().enumerate().try_for_each(|(index, Place { player, number, name })| {
                let position = (index < listed.len()).then_some(index);
                let values = params![section, player, position, number, name];
                run("INSERT INTO places VALUES (?, ?, ?, ?, ?)", values)
            })
        }
        Change::SectionErased(id) => {
            run("DELETE FROM places WHERE section = ?", params![id])?;
            run("UPDATE classes SET section = NULL WHERE section = ?", params![id])?;
            run("UPDATE sections SET label = NULL WHERE id = ?", params![id])
        }
        Change::Class(row) => {
            let ClassRow { class, label, started_at, ends_at, section, open, names_shown, coach } =
                row;
            run(
                "INSERT INTO classes VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8) ON CONFLICT DO UPDATE SET
                    (label, started_at, ends_at, section, open, names_shown, coach) = (?2, ?3, ?4, ?5, ?6, ?7, ?8)",
                params![class, label, started_at, ends_at, section, open, names_shown, coach],
            )
        }
        Change::ClassAssigned(class, section) => {
            run("UPDATE classes SET section = ?2 WHERE id = ?1", params![class, section])
        }
        Change::Attendance(row) => {
            let AttendanceRow { player, class, name, name_locked, removed, attended } = row;
            run(ADD_GUEST, params![player])?;
            let values = params![player, class, name, name_locked, removed, attended];
            run("REPLACE INTO attendance VALUES (?, ?, ?, ?, ?, ?)", values)
        }
        Change::Race(RaceRow { class, race, started_at, seconds, secrets, ended_at }) => {
            let secrets = secrets.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
            run(
                "INSERT INTO races VALUES (?, ?, ?, ?, ?, ?6) ON CONFLICT DO UPDATE SET ended_at = ?6",
                params![class, race, started_at, seconds, secrets, ended_at],
            )
        }
        Change::Entrant(EntrantRow { class, race, player, ranked, score, time }) => {
            let (RaceScore { scripted, solved, guesses }, time) = (score, time.as_millis() as u64);
            let values = params![class, race, player, ranked, scripted, solved, guesses, time];
            run("REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?)", values)
        }
        Change::Game(GameRow { class, player, finished_at, duration, report }) => {
            run(ADD_GUEST, params![player])?;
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
        Change::Exam(ExamRow { class, player, finished_at, score }) => {
            let ExamScore { games, solved, total, worst, repeatable } = score;
            let values =
                params![class, player, finished_at, games, solved, total, worst, repeatable];
            run("INSERT INTO exams VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)", values)
        }
    }
}
