//! Every released format of the results file opens whole.

use std::fs;

use rusqlite::Connection;
use serde_json::json;

use crate::results::{FORMAT_1, FORMAT_2, keeping, released_file};
use crate::support::*;

const FORMAT_3: &[u8] = include_bytes!("../fixtures/results-format-3.db");

/// A later release may only add columns, after those that were `released`.
fn assert_begins_as(sheet: &str, released: &str) {
    assert_eq!(sheet.lines().count(), released.lines().count());
    for (row, released) in sheet.lines().zip(released.lines()) {
        assert!(format!("{row},").starts_with(&format!("{released},")), "{row}\n{released}");
    }
}

fn sheets_and_grades(server: &Server, sections: [u32; 2]) -> String {
    let sheets = ["results", "players", "races", "exams"].map(|it| format!("{it}.csv?class=all"));
    let paths = sheets.into_iter().chain(sections.map(|it| format!("grades.csv?section={it}")));
    paths.map(|path| server.get(&format!("/api/{path}"))).collect()
}

/// The fixture was written by the first release, and never changes.
#[test]
fn a_format_1_file_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    fs::write(&file, FORMAT_1).unwrap();
    let server = Server::spawn(keeping(&file).env("TZ", "UTC0"));
    assert_begins_as(
        &server.get("/api/results.csv"),
        include_str!("../fixtures/results-format-1.csv"),
    );
    let removed = server.csv("/api/results.csv").into_iter().map(|row| row["removed"] == "true");
    assert!(removed.eq([false, true, false, false, false, false, false]));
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

/// The fixture was written by the first release with format 2, and never changes. The CSV beside
/// it holds its four sheets.
#[test]
fn a_format_2_file_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    fs::write(&file, FORMAT_2).unwrap();
    let server = Server::spawn(keeping(&file).env("TZ", "UTC0"));
    let sheets = ["results", "players", "races", "exams"];
    let sheets = sheets.map(|sheet| server.get(&format!("/api/{sheet}.csv?class=all")));
    assert_begins_as(&sheets.concat(), include_str!("../fixtures/results-format-2.csv"));
    assert_eq!(fs::read(folder.path().join("results.db.format-2")).unwrap(), FORMAT_2);

    let board = server.json("/api/board");
    assert_eq!(
        json!([board["class"], board["label"], board["games_finished"], board["games_abandoned"]]),
        json!([2, "3-2", 3, 1])
    );
    assert_eq!(board["race"]["secrets"], json!(["894", "348"]));
    assert_eq!(board["race"]["standings"][1]["name"], "김민준 2");
    assert_eq!(board["exams"]["leaders"][0]["total"], 2450);
    let mut client = server.script();
    assert_eq!(client.json("resume K6AJ3-WXPW3")["name"], "김민준 2");
    assert_eq!(client.json("resume MRMMW-H74NY")["name"], "김민준");
    let renamed = client.json("resume JHD6R-AJ736");
    assert_eq!(json!([renamed["name"], renamed["lost_game"]]), json!(["이서연", "server_stopped"]));
    assert_eq!(client.json("name rude")["error"], "name_locked");
    assert_eq!(client.json("resume 394FF-TRY9D")["error"], "unknown_code", "she was removed");
}

#[test]
fn format_1_gets_its_attendance_from_the_games_and_spares_an_earlier_copy() {
    let folder = tempfile::tempdir().unwrap();
    let change = "DELETE FROM classes WHERE id = 1; DELETE FROM players WHERE id > 2;
        UPDATE games SET player = 40 WHERE player = 4;
        INSERT INTO players VALUES (9, 'idle', 'K6AJ3-WXPW3')";
    let file = released_file(folder.path(), change);
    let before = fs::read(&file).unwrap();
    fs::write(file.with_added_extension("format-1"), "earlier").unwrap();
    let server = Server::spawn(&mut keeping(&file));
    let attended = |class: u32| {
        let rows = server.csv(&format!("/api/players.csv?class={class}")).into_iter();
        rows.map(|row| format!("{}/{}", row["name"], row["removed"])).collect::<Vec<_>>()
    };
    assert_eq!(attended(1), ["호랑이/false", "'=removed/true"]);
    assert_eq!(attended(2), ["호랑이/false", "idle/false", "/false"]);
    server.script().name("new");
    let newcomer = server.csv("/api/players.csv").into_iter().find(|row| row["name"] == "new");
    assert_eq!(newcomer.unwrap()["player"], "41", "a guest's number is not given out again");
    let copy = |extension| fs::read(file.with_added_extension(extension)).unwrap();
    assert_eq!((copy("format-1"), copy("format-1-2")), (b"earlier".to_vec(), before));
}

/// The fixture was written by the first release with format 3, and never changes. The CSV beside
/// it holds its four sheets, and the grades of its two sections.
#[test]
fn a_format_3_file_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    fs::write(&file, FORMAT_3).unwrap();
    let server = Server::spawn(keeping(&file).env("TZ", "UTC0"));
    let sheets = sheets_and_grades(&server, [1, 2]);
    assert_begins_as(&sheets, include_str!("../fixtures/results-format-3.csv"));

    let overview = server.json("/api/players");
    assert_eq!(overview["section"], json!({"section": 1, "label": "1반"}));
    assert_eq!(json!([overview["counts"]["absent"], overview["counts"]["removed"]]), json!([1, 1]));
    assert!(server.json("/api/board")["race"]["seconds_since_end"].is_u64());
    let mut client = server.script();
    assert_eq!(client.json("resume RM6R6-CFNNN")["name"], "김민준 2");
    assert_eq!(client.json("name rude")["error"], "name_locked");
    assert_eq!(server.post("/api/sections", json!({"label": "new", "list": "Ada"}))["section"], 4);
}

/// The fixture was written by the first release with format 4, and never changes. The CSV beside
/// it holds its four sheets, and the grades of its two sections.
#[test]
fn a_format_4_file_opens_whole() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    fs::write(&file, include_bytes!("../fixtures/results-format-4.db")).unwrap();
    let server = Server::spawn(keeping(&file).env("TZ", "UTC0"));
    assert_begins_as(
        &sheets_and_grades(&server, [1, 3]),
        include_str!("../fixtures/results-format-4.csv"),
    );

    let overview = server.json("/api/players");
    assert_eq!(json!([overview["label"], overview["room"]["coach"]]), json!(["2반", false]));
    let former = server.json("/api/sections/1")["former"].take();
    assert_eq!(json!([former[1]["now_in"], former[0]["name"]]), json!(["2반", "정도윤"]));
    assert_eq!(server.script().json("resume 7JXYM-PPCN3")["name"], "이서연", "a merged code");
    assert_eq!(server.script().json("resume 4KY6M-A4M3X")["name"], "김민준 2");
}

#[test]
fn a_migration_keeps_every_row_and_breaks_no_key() {
    for content in [FORMAT_1, FORMAT_2, FORMAT_3] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("results.db");
        fs::write(&file, content).unwrap();
        let count = |rows: &str| {
            let query = format!("SELECT count(*) FROM {rows}");
            Connection::open(&file).unwrap().query_row(&query, [], |row| row.get::<_, u32>(0)).ok()
        };
        let tables = [
            "classes",
            "players WHERE name NOTNULL",
            "attendance",
            "games",
            "races",
            "entrants",
            "exams",
            "sections",
        ];
        let (before, students) = (tables.map(count), count("students"));
        drop(Server::spawn(&mut keeping(&file)));
        for (table, before) in tables.into_iter().zip(before).filter(|(_, before)| before.is_some())
        {
            assert_eq!(count(table), before, "{table}");
        }
        assert_eq!(
            [count("places"), count("pragma_foreign_key_check")],
            [students.or(Some(0)), Some(0)]
        );
    }
}

#[test]
fn format_3_keeps_its_count_of_classes_and_the_students_whom_a_kill_left_without_a_section() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    fs::write(&file, FORMAT_3).unwrap();
    let change =
        "UPDATE class_details SET section = 1; INSERT INTO attendance VALUES (1, 2, 'a', 0, 0);
        INSERT INTO students VALUES (15, 4, 0, '77')";
    Connection::open(&file).unwrap().execute_batch(change).unwrap();
    let server = Server::spawn(&mut keeping(&file));
    assert_eq!(server.csv("/api/grades.csv?section=1")[0]["classes"], "2", "both on one day");
    assert_eq!(server.json("/api/sections/4")["students"][0]["name"], "청강생");
    assert_eq!(server.post("/api/sections", json!({"label": "new", "list": "Ada"}))["section"], 5);
}

/// Under this limit on a file's size, the server cannot make the copy that a migration needs.
#[cfg(unix)]
#[test]
fn with_no_space_for_a_migration_the_start_stops_and_leaves_no_partial_copy() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    fs::write(&file, FORMAT_2).unwrap();
    let mut limited = command("sh");
    limited.args(["-c", "ulimit -f 8 && exec \"$@\"", "sh", BINARY]).args(ON_ANY_PORTS);
    let message = failure(limited.arg("--results").arg(&file));
    assert!(message.contains("the disk is full"), "{message}");
    assert!(
        !file.with_added_extension("format-2").exists() && fs::read(&file).unwrap() == FORMAT_2
    );
}
