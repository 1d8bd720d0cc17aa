//! What a start costs that takes in a rescue.

use std::fs;

use rusqlite::Connection;

use crate::teacher::open;
use crate::{ROUNDS, Sheet, median, process};

const GAME: &str = "INSERT OR IGNORE INTO players (id) VALUES (1);
INSERT INTO games VALUES (NULL, 1, 1, 1798206290, 8000, 'baseball', 'won', 5, NULL, NULL, 1);\n";

/// Ten times the games may take ten times the processor time, and a half more for noise.
pub fn measure(sheet: &mut Sheet) {
    let typical = |games| median((0..ROUNDS).map(|_| cpu_milliseconds(games)).collect());
    let tenth = typical(20_000);
    let full_queue = typical(200_000);
    sheet.row("a start with a rescue of 200,000 games: CPU, ms", full_queue, None);
    sheet.row(
        "a start with a rescue of 200,000 games / one of 20,000",
        full_queue / tenth,
        Some(15.0),
    );
}

fn cpu_milliseconds(games: usize) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    drop(open(&file));
    let connection = Connection::open(&file).unwrap();
    let stamp: i64 =
        connection.query_row("SELECT stamp FROM last_write", [], |it| it.get(0)).unwrap();
    let rescue = folder.path().join(format!("playline-rescue-{stamp:016x}.sql"));
    fs::write(rescue, GAME.repeat(games)).unwrap();

    let server = open(&file);
    let cpu = process::cpu_nanoseconds(server.process.id()) / 1e6;
    assert_eq!(server.json("/api/board")["games_finished"], games);
    cpu
}
