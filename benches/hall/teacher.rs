//! What the teacher's page costs: the list of a full hall, and a results file of many terms.

use std::path::Path;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use serde_json::json;

use crate::support::{Client, Server};
use crate::{ROUNDS, Sheet, median, process, serve};

const NAMED_PLAYERS: usize = 9_000;
const REQUESTS: usize = 20;

/// The processor time of a request, and the slowest reply to a player who types all through it.
pub fn player_list(sheet: &mut Sheet) {
    let server = serve(&["--max-lines-per-sec", "0"]);
    let named = |number| {
        let mut client = server.script();
        client.send(format!("name 학생 {number}\n"));
        client
    };
    let mut players: Vec<Client> = (0..NAMED_PLAYERS).map(named).collect();
    // A name waits for the disk, so all are asked for before any answer is read.
    players.iter_mut().for_each(|client| assert!(client.until("\r\n").contains("code")));
    for (what, path) in [("no search", "/api/players"), ("a search", "/api/players?search=123")] {
        let cpu = |_| {
            let before = process::cpu_nanoseconds(server.process.id());
            (0..REQUESTS).for_each(|_| drop(server.get(path)));
            (process::cpu_nanoseconds(server.process.id()) - before) / 1e6 / REQUESTS as f64
        };
        let cpu = median((0..ROUNDS).map(cpu).collect());
        sheet.row(&format!("/api/players at 9,000 names, {what}: CPU, ms"), cpu, None);
        let wait = |_| slowest_reply_during(|| drop(server.get(path)), &mut players[0]);
        let wait = median((0..ROUNDS * REQUESTS).map(wait).collect());
        sheet.row(&format!("/api/players at 9,000 names, {what}: a game waits, ms"), wait, None);
    }
}

pub fn slowest_reply_during(request: impl FnOnce(), player: &mut Client) -> f64 {
    let answered = AtomicBool::new(false);
    thread::scope(|scope| {
        let typing = scope.spawn(|| {
            let mut slowest = Duration::ZERO;
            while slowest.is_zero() || !answered.load(Relaxed) {
                let asked = Instant::now();
                player.json("");
                slowest = slowest.max(asked.elapsed());
            }
            slowest
        });
        request();
        answered.store(true, Relaxed);
        typing.join().unwrap().as_secs_f64() * 1e3
    })
}

const SECTIONS: usize = 10;
const STUDENTS: usize = 35;
/// A section meets 15 times. In each class every student visits for 15 minutes, plays 10 games
/// and sits an exam.
const FILL: &str = "
    CREATE TEMP TABLE counting AS
        WITH RECURSIVE up(n) AS (SELECT 1 UNION ALL SELECT n + 1 FROM up WHERE n < 15)
        SELECT n FROM up;
    INSERT INTO classes (label, started_at, ends_at, section, open, names_shown)
        SELECT '', 1770000000 + n * 86400, 1770007200 + n * 86400, id, 1, 1
        FROM counting, sections ORDER BY n, id;
    INSERT INTO members
        SELECT player, classes.id, players.name, 0, 0, started_at, 0
        FROM classes JOIN roster_entries USING (section) JOIN players ON players.id = player;
    INSERT INTO visits
        SELECT arrived_at + n * 60, player, class FROM members, counting ORDER BY 1, 2;
    INSERT INTO games (class, player, finished_at, milliseconds, game, outcome, moves, ranked)
        SELECT class, player, 1770000000 + n, 60000, 'baseball', 'won', 4 + (player + n) % 4, 1
        FROM members, counting WHERE n <= 10 ORDER BY class, n;
    INSERT INTO exams (class, player, finished_at, games, solved, total, worst, repeatable)
        SELECT class, player, 1770000000, 504, 504, 2400 + (player + class) % 99, 7, 1
        FROM members ORDER BY class;";

/// Ten times the data may take ten times as long, and a half more for noise and larger indexes.
pub fn terms(sheet: &mut Sheet) {
    let folder = tempfile::tempdir().unwrap();
    let [one, ten] = [SECTIONS, 10 * SECTIONS].map(|sections| {
        let file = folder.path().join(format!("{sections}.db"));
        fill(&file, sections);
        file
    });
    let rounds: Vec<_> = (0..ROUNDS).map(|_| [times(&one, 1), times(&ten, 10)]).collect();
    for (step, what) in ["start", "results.csv", "players.csv", "grades.csv"].iter().enumerate() {
        let [one, ten] =
            [0, 1].map(|file| median(rounds.iter().map(|it| it[file][step]).collect()));
        sheet.row(&format!("{what}, a term of 10 sections of 35: ms"), one, None);
        sheet.row(&format!("{what}, ten terms / one"), ten / one, Some(15.0));
    }
}

pub fn open(file: &Path) -> Server {
    serve(&["--results", file.to_str().unwrap(), "--max-lines-per-sec", "0"])
}

/// The server makes the sections, with their students and codes, and SQL adds what they played.
fn fill(file: &Path, sections: usize) {
    let server = open(file);
    for section in 0..sections {
        let line = |student| format!("{}\t홍길동\n", 20_000 + section * 100 + student);
        let list: String = (0..STUDENTS).map(line).collect();
        let saved =
            server.post("/api/sections", json!({"label": format!("{section}반"), "list": list}));
        assert!(saved["section"].is_u64(), "{saved}");
    }
    drop(server);
    rusqlite::Connection::open(file).unwrap().execute_batch(FILL).unwrap();
}

/// Milliseconds for a start and for each download, from a file that holds so many `terms`.
fn times(file: &Path, terms: usize) -> [f64; 4] {
    let milliseconds = |since: Instant| since.elapsed().as_secs_f64() * 1e3;
    let since = Instant::now();
    let server = open(file);
    let start = milliseconds(since);
    let download = |path: &str, rows: usize| {
        let since = Instant::now();
        let text = server.get(path);
        let time = milliseconds(since);
        assert_eq!(text.lines().count(), 1 + rows, "{path}");
        time
    };
    let attendances = terms * SECTIONS * STUDENTS * 15;
    [
        start,
        download("/api/results.csv?class=all", attendances * 10),
        download("/api/players.csv?class=all", attendances),
        download("/api/grades.csv?section=1", STUDENTS),
    ]
}
