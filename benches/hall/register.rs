//! What the largest register costs, beside one with a tenth of its students.

use std::path::Path;
use std::time::Instant;

use serde_json::json;

use crate::teacher::{open, slowest_reply_during};
use crate::{ROUNDS, Sheet, median, process};

/// The section meets on 100 days. Nine students in ten come to each class, and visit for 10 minutes.
const FILL: &str = "
    CREATE TEMP TABLE counting AS
        WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 100)
        SELECT n FROM up;
    INSERT INTO classes (label, started_at, ends_at, section, open, names_shown)
        SELECT '', 1770000000 + n * 86400, 1770007200 + n * 86400, 1, 1, 1 FROM counting;
    INSERT INTO members
        SELECT players.id, classes.id, name, 0, 0, started_at, 0 FROM classes, players
        WHERE section NOTNULL AND (players.id + classes.id) % 10 != 0;
    INSERT INTO visits
        SELECT arrived_at + n * 60, player, class FROM members, counting WHERE n <= 10 ORDER BY 1, 2;";

struct Cost {
    milliseconds: f64,
    megabytes: f64,
    game_waits_milliseconds: f64,
    mark_milliseconds: f64,
}

/// Ten times the students may cost ten times as much, and a half more for noise.
pub fn measure(sheet: &mut Sheet) {
    let folder = tempfile::tempdir().unwrap();
    let [small, large] = [200, 2_000].map(|students| {
        let file = folder.path().join(format!("{students}.db"));
        fill(&file, students);
        (0..ROUNDS).map(|_| cost(&file, students)).collect::<Vec<_>>()
    });
    let typical =
        |costs: &[Cost], figure: fn(&Cost) -> f64| median(costs.iter().map(figure).collect());
    let ratio = |figure| typical(&large, figure) / typical(&small, figure);
    let mut row = |what: &str, figure, limit| {
        sheet.row(&format!("a register of 2,000 by 100 days: {what}"), figure, limit)
    };
    row("ms", typical(&large, |it| it.milliseconds), None);
    row("time / that of 200", ratio(|it| it.milliseconds), Some(15.0));
    row("growth, MB", typical(&large, |it| it.megabytes), None);
    row("growth / that of 200", ratio(|it| it.megabytes), Some(15.0));
    row("a game waits, ms", typical(&large, |it| it.game_waits_milliseconds), Some(50.0));
    row("setting a mark, ms", typical(&large, |it| it.mark_milliseconds), None);
}

fn fill(file: &Path, students: usize) {
    let server = open(file);
    let list: String = (0..students).map(|it| format!("{}\t홍길동\n", 20_000 + it)).collect();
    server.post("/api/sections", json!({"label": "대형 강의", "list": list}));
    drop(server);
    rusqlite::Connection::open(file).unwrap().execute_batch(FILL).unwrap();
}

fn cost(file: &Path, students: usize) -> Cost {
    let server = open(file);
    let mut player = server.script();
    let resident = process::resident_bytes(server.process.id());
    let since = Instant::now();
    let mut text = String::new();
    let read = || text = server.get("/api/sections/1/register");
    let game_waits_milliseconds = slowest_reply_during(read, &mut player);
    let milliseconds = since.elapsed().as_secs_f64() * 1e3;
    let megabytes = (process::peak_resident_bytes(server.process.id()) - resident) / 1e6;
    assert_eq!(text.matches("\"present\"").count(), students * 90);

    let register: serde_json::Value = serde_json::from_str(&text).unwrap();
    let cell = format!("/api/sections/1/register/{}/1", register["days"][0].as_str().unwrap());
    let since = Instant::now();
    server.post(&cell, json!({"present": true}));
    let mark_milliseconds = since.elapsed().as_secs_f64() * 1e3;
    Cost { milliseconds, megabytes, game_waits_milliseconds, mark_milliseconds }
}
