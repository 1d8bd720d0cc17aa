//! The results file.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::*;

pub const FORMAT_1: &[u8] = include_bytes!("../fixtures/results-format-1.db");
pub const FORMAT_2: &[u8] = include_bytes!("../fixtures/results-format-2.db");

pub fn keeping(file: &Path) -> std::process::Command {
    serve(&["--results", file.to_str().unwrap(), "--rank-min-wins", "1"])
}

/// A copy of the format 1 fixture in `folder`, changed by `sql`.
pub fn released_file(folder: &Path, sql: &str) -> PathBuf {
    let file = folder.join("results.db");
    fs::write(&file, FORMAT_1).unwrap();
    Connection::open(&file).unwrap().execute_batch(sql).unwrap();
    file
}

/// Each name's wins and guesses, read from the file itself.
pub fn in_file(file: &Path) -> HashMap<String, (u32, u32)> {
    let sql = "SELECT name, count(*), sum(moves) FROM games JOIN players ON players.id = player WHERE name NOTNULL GROUP BY name";
    let connection = Connection::open(file).unwrap();
    let mut query = connection.prepare(sql).unwrap();
    query
        .query_map([], |row| Ok((row.get(0)?, (row.get(1)?, row.get(2)?))))
        .unwrap()
        .map(Result::unwrap)
        .collect()
}

fn board_without_ports(server: &Server) -> Value {
    let mut board = server.json("/api/board");
    (board["join"], board["online"]) = (Value::Null, Value::Null);
    board
}

#[test]
fn board_csv_and_file_agree_for_300_players_before_and_after_a_kill() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("결과.db");
    let server = Server::spawn(&mut keeping(&file));
    let mut clients: Vec<_> = (0..300).map(|_| server.script()).collect();
    let (mut played, mut codes) = (HashMap::new(), Vec::new());
    for (number, client) in clients.iter_mut().enumerate() {
        codes.push(client.name(&format!("학생 {number}")));
        let wins = 1 + number as u32 % 2;
        played.insert(
            format!("학생 {number}"),
            (wins, (0..wins).map(|_| client.win().len() as u32).sum()),
        );
    }
    assert_eq!(server.json("/api/board")["online"], 300);

    let check = |server: &Server| {
        let number = |text: &String| text.parse::<u32>().unwrap();
        let mut from_games = HashMap::new();
        for row in server.csv("/api/results.csv") {
            let (wins, guesses) = from_games.entry(row["name"].clone()).or_insert((0, 0));
            (*wins, *guesses) = (*wins + 1, *guesses + number(&row["moves"]));
        }
        let totals = |row: HashMap<String, String>| {
            (row["name"].clone(), (number(&row["won"]), number(&row["script_baseball_guesses"])))
        };
        assert_eq!(from_games, played);
        assert_eq!(
            server.csv("/api/players.csv").into_iter().map(totals).collect::<HashMap<_, _>>(),
            played
        );
        let board = board_without_ports(server);
        let leaders = script_leaders(&board);
        assert_eq!((&board["games_finished"], leaders.len()), (&json!(450), 60));
        for leader in leaders {
            assert_eq!(
                json!([leader["wins"], leader["moves"]]),
                json!(played[leader["name"].as_str().unwrap()])
            );
        }
        board
    };
    let before = check(&server);
    eventually(|| in_file(&file) == played);
    drop(server);

    let server = Server::spawn(&mut keeping(&file));
    assert_eq!(check(&server), before);
    assert_eq!(server.script().json(&format!("resume {}", codes[7]))["name"], "학생 7");
    let mut newcomer = server.script();
    assert_eq!(newcomer.json("name 학생 8")["error"], "name_taken");
    assert_eq!(newcomer.json("score")["score"], json!([]));
}

#[test]
fn a_restart_keeps_the_teachers_switches_and_says_which_class_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    let server = Server::spawn(&mut keeping(&file));
    assert!(!server.banner.contains("이어 갑니다") && !server.banner.contains("닫혀"));
    server.post("/api/new-class", json!({"label": "4반"}));
    let mut client = server.script();
    client.name("Ada");
    server.post("/api/room", json!({"open": false, "names": false}));
    client.win();
    eventually(|| in_file(&file).contains_key("Ada"));
    drop(server);

    let server = Server::spawn(&mut keeping(&file));
    for part in ["이어 갑니다: 2 (4반).", "입장이 닫혀 있습니다"] {
        assert!(server.banner.contains(part), "{}", server.banner);
    }
    assert!(!server.get("/api/board").contains("Ada"));
    assert_eq!(server.script().json("1")["error"], "room_closed");
    server.post("/api/new-class", json!({}));
    let switches = json!({"coach": true, "open": true, "names": false});
    assert_eq!(server.json("/api/players")["room"], switches);
}

#[test]
fn a_file_that_is_foreign_or_newer_is_refused_by_name_and_left_untouched() {
    let mut newer = FORMAT_1.to_vec();
    newer[63] = 200;
    let mut another_programs = FORMAT_1.to_vec();
    another_programs[68..72].fill(0);
    for (content, cause) in [
        (b"name,grade\n".to_vec(), "not a playline"),
        (another_programs, "not a playline"),
        (newer, "newer"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("grades.db");
        fs::write(&file, &content).unwrap();
        let message = failure(&mut keeping(&file));
        assert!(message.contains("grades.db") && message.contains(cause), "{message}");
        assert_eq!(
            (fs::read(&file).unwrap(), fs::read_dir(&folder).unwrap().count()),
            (content, 1)
        );
    }
}

#[test]
fn a_file_in_use_is_refused_by_name() {
    let first = Server::start(&["--results", "class.db"]);
    let message = failure(&mut keeping(&first.folder.path().join("class.db")));
    assert!(message.contains("class.db") && message.contains("in use"), "{message}");
}

#[test]
fn a_disk_that_takes_no_writes_is_reported_and_caught_up_with() {
    let server = Server::start(&["--results", "class.db"]);
    let file = server.folder.path().join("class.db");
    let obstacle = Connection::open(&file).unwrap();
    obstacle.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let mut client = server.script();
    client.name("Ada");
    client.win();
    server.log_until("cannot write results");
    assert_eq!(server.json("/api/players")["results"]["cause"], "locked");
    client.win();
    drop(obstacle);
    server.log_until("being written again");
    assert_eq!(in_file(&file)["Ada"].0, 2);
}

#[test]
fn a_bad_cell_is_named_and_its_file_is_not_migrated() {
    for (column, value) in [
        ("outcome", "\"win\""),
        ("moves", "-1"),
        ("finished_at", "1798206282000"),
        ("finished_at", "-1798206282000"),
        ("class", "-1"),
        ("player", "-2"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let change =
            format!("UPDATE games SET {column} = {} WHERE id = 2", value.replace('"', "'"));
        let file = released_file(folder.path(), &change);
        let before = fs::read(&file).unwrap();
        let message = failure(&mut keeping(&file));
        let cause = format!("table games, the row with id 2 has the bad {column} {value}");
        assert!(message.contains(&cause), "{message}");
        assert!(fs::read(&file).unwrap() == before);
        assert!(!file.with_added_extension("format-1").exists());
    }
}

#[test]
fn a_bad_cell_of_an_earlier_class_is_named_in_every_table() {
    for (table, change) in [
        ("classes", "started_at = 1 << 60"),
        ("attendance", "player = -player"),
        ("games", "game = 'chess' WHERE class = 1"),
        ("races", "secrets = '111' WHERE class = 1"),
        ("entrants", "solved = -1 WHERE class = 1"),
        ("exams", "class = 1, total = -1"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("results.db");
        fs::write(&file, FORMAT_2).unwrap();
        let change = format!("UPDATE {table} SET {change}");
        Connection::open(&file).unwrap().execute_batch(&change).unwrap();
        let message = failure(&mut keeping(&file));
        assert!(
            message.contains(&format!("results.db: in the table {table}, the row")),
            "{message}"
        );
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_named_at_the_start() {
    use std::os::unix::{fs::PermissionsExt, process::CommandExt};

    let folder = tempfile::tempdir().unwrap();
    let allow = |path: &Path, mode| fs::set_permissions(path, PermissionsExt::from_mode(mode));
    let file = released_file(folder.path(), "");
    // Root may write anywhere, so it has the user `nobody` run a copy.
    let binary = folder.path().join("playline");
    assert!(command("cp").arg(BINARY).arg(&binary).status().unwrap().success());
    let mut server = command(binary.to_str().unwrap());
    server.args(ON_ANY_PORTS).arg("--results").arg(&file).current_dir(&folder);
    if rustix::process::geteuid().is_root() {
        server.uid(65534);
    }
    allow(&file, 0o666).and(allow(folder.path(), 0o555)).unwrap();
    let message = failure(&mut server);
    allow(folder.path(), 0o700).unwrap();
    assert!(message.contains("results.db") && message.contains("read-only"), "{message}");
}
