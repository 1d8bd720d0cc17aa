//! The results file.

use std::collections::HashMap;
use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::support::*;

const FORMAT_1: &[u8] = include_bytes!("../fixtures/results-format-1.db");

fn keeping(file: &Path) -> std::process::Command {
    serve(&["--results", file.to_str().unwrap(), "--rank-min-wins", "1"])
}

/// Each name's wins and guesses, read from the file itself.
pub fn in_file(file: &Path) -> HashMap<String, (u32, u32)> {
    let sql = "SELECT name, count(*), sum(moves) FROM games JOIN players ON players.id = player GROUP BY name";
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
        assert_eq!((&board["games_finished"], leaders.len()), (&json!(450), 10));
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
    assert!(server.json("/api/players")["results"]["error"].is_string());
    client.win();
    drop(obstacle);
    server.log_until("being written again");
    assert_eq!(in_file(&file)["Ada"].0, 2);
}

/// The fixture was written by the first release, and never changes.
#[test]
fn a_format_1_file_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    fs::write(&file, FORMAT_1).unwrap();
    let server = Server::spawn(keeping(&file).env("TZ", "UTC0"));
    let lines = |text: &str| text.lines().map(String::from).collect::<Vec<_>>();
    let added =
        ["label,removed", ",false", ",true", ",false", ",false", ",false", ",false", ",false"];
    let released = include_str!("../fixtures/results-format-1.csv").lines().zip(added);
    let expected: Vec<_> = released.map(|(row, added)| format!("{row},{added}")).collect();
    assert_eq!(lines(&server.get("/api/results.csv")), expected);
    assert_eq!(fs::read(folder.path().join("results.db.format-1")).unwrap(), FORMAT_1);
    let board = server.json("/api/board");
    assert_eq!(
        json!([board["class"], board["games_finished"], board["games_abandoned"]]),
        json!([2, 4, 1])
    );
    let mut client = server.script();
    assert_eq!(client.json("resume CR7KM-F746E")["name"], "호랑이");
    assert_eq!(
        client.json("score")["score"][0],
        json!({"game": "baseball", "league": "people", "wins": 1, "losses": 0, "abandoned": 2, "moves": 6, "rank": 1, "ranked_players": 1})
    );
}
