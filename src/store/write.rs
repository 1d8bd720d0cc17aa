//! The statements that store a batch.

use rusqlite::{Connection, Result, Statement, ToSql, params};

use super::batch::Batch;
use super::{AttendanceRow, ClassRow, EntrantRow, ExamRow, GameRow, PlayerRow, RaceRow};
use crate::session::{ExamScore, RaceScore};

/// Has `run` execute each statement with its values, or write them down.
pub fn each_statement(
    connection: &Connection,
    batch: &Batch,
    mut run: impl FnMut(&mut Statement, &[&dyn ToSql]) -> Result<()>,
) -> Result<()> {
    let put = &mut connection.prepare("REPLACE INTO classes VALUES (?, ?, ?, ?, ?)")?;
    for ClassRow { class, label, started_at, open, names_shown } in batch.classes.values() {
        run(put, params![class, label, started_at, open, names_shown])?;
    }

    let put = &mut connection.prepare("REPLACE INTO players VALUES (?, ?, ?, ?)")?;
    for (id, player) in &batch.players {
        if let Some(PlayerRow { name, code, playing }) = player {
            run(put, params![id, name, code, playing])?;
        } else {
            run(&mut connection.prepare("DELETE FROM players WHERE id = ?")?, params![id])?;
            run(&mut connection.prepare("DELETE FROM attendance WHERE player = ?")?, params![id])?;
        }
    }

    let put = &mut connection.prepare("REPLACE INTO attendance VALUES (?, ?, ?, ?, ?)")?;
    for ((id, class), AttendanceRow { name, name_locked, removed }) in &batch.attendance {
        run(put, params![id, class, name, name_locked, removed])?;
    }

    let put =
        &mut connection.prepare("INSERT INTO games VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for GameRow { class, player, finished_at, duration, report } in &batch.games {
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
            report.ranked,
        ];
        run(put, values)?;
    }

    let put = &mut connection.prepare("REPLACE INTO races VALUES (?, ?, ?, ?, ?)")?;
    for RaceRow { class, race, started_at, seconds, secrets } in &batch.races {
        let secrets = secrets.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ");
        run(put, params![class, race, started_at, seconds, secrets])?;
    }

    let put = &mut connection.prepare("REPLACE INTO entrants VALUES (?, ?, ?, ?, ?, ?, ?, ?)")?;
    for EntrantRow { class, race, player, ranked, score, time } in batch.entrants.values() {
        let (RaceScore { scripted, solved, guesses }, time) = (score, time.as_millis() as u64);
        run(put, params![class, race, player, ranked, scripted, solved, guesses, time])?;
    }

    let put = &mut connection.prepare("INSERT INTO exams VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?)")?;
    for ExamRow { class, player, finished_at, score } in &batch.exams {
        let ExamScore { games, solved, total, worst, repeatable } = score;
        run(put, params![class, player, finished_at, games, solved, total, worst, repeatable])?;
    }
    Ok(())
}

pub fn write_batch(connection: &Connection, batch: &Batch) -> Result<()> {
    each_statement(connection, batch, |statement, values| statement.execute(values).map(drop))
}
