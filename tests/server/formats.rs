//! Every released format of the results file opens whole.

use std::fs;
use std::path::Path;

use rusqlite::Connection;
use serde_json::json;

use crate::results::{FORMAT_1, FORMAT_2, keeping, released_file};
use crate::support::*;

const FORMAT_3: &[u8] = include_bytes!("../fixtures/results-format-3.db");
const FORMAT_4: &[u8] = include_bytes!("../fixtures/results-format-4.db");

/// A server on a released file's `content`, which `sql` has changed.
fn open_changed(folder: &Path, content: &[u8], sql: &str) -> Server {
    let file = folder.join("results.db");
    fs::write(&file, content).unwrap();
    Connection::open(&file).unwrap().execute_batch(sql).unwrap();
    Server::spawn(keeping(&file).env("TZ", "UTC0"))
}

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
    fs::write(&file, FORMAT_4).unwrap();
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

/// The fixture was written by the first release with format 5, and never changes. The CSV beside
/// it holds its four sheets, and the grades of its two sections.
#[test]
fn a_format_5_file_opens_whole_and_its_decisions_can_be_taken_back() {
    let folder = tempfile::tempdir().unwrap();
    let server = open_changed(folder.path(), include_bytes!("../fixtures/results-format-5.db"), "");
    let sheets = sheets_and_grades(&server, [1, 2]);
    assert_begins_as(&sheets, include_str!("../fixtures/results-format-5.csv"));

    let register = server.json("/api/sections/1/register");
    assert_eq!(register["days"], json!(["2026-12-01", "2026-12-31"]));
    assert_eq!(register["removed_days"], json!(["2026-12-08"]));
    assert_eq!(register["students"][1]["by_hand"], json!([false, true]));
    assert_eq!(server.json("/api/sections")["sections"][0]["until"], "2027-02-28T23:59");

    let signs_in_as = || server.script().json("resume TYCTX-YXFXX")["name"].take();
    assert_eq!(signs_in_as(), "이서연");
    let double = server.json("/api/players/3/record")["merged"][0]["player"].take();
    server.post(&format!("/api/players/{double}/unmerge"), json!({}));
    assert_eq!(signs_in_as(), "호랑이");
    server.post("/api/sections/2/undo", json!({}));
    assert_eq!(server.csv("/api/grades.csv?section=1")[3]["name"], "박지후");
}

#[test]
fn a_migration_keeps_every_row_and_breaks_no_key() {
    for content in [FORMAT_1, FORMAT_2, FORMAT_3, FORMAT_4] {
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
            "games",
            "races",
            "entrants",
            "exams",
            "sections",
        ];
        let before = tables.map(count);
        let students = count("students").or(count("places")).or(Some(0));
        let members = count("attendance");
        drop(Server::spawn(&mut keeping(&file)));
        for (table, before) in tables.into_iter().zip(before).filter(|(_, before)| before.is_some())
        {
            assert_eq!(count(table), before, "{table}");
        }
        assert_eq!(
            [count("roster_entries"), count("pragma_foreign_key_check")],
            [students, Some(0)]
        );
        assert!(members.is_none() || count("members") == members);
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

#[test]
fn format_3_namesakes_get_plain_and_distinct_names() {
    let folder = tempfile::tempdir().unwrap();
    let change = "UPDATE players SET name = '김민수' WHERE id IN (1, 2);
        UPDATE players SET name = '김민수 2' WHERE id = 3";
    let server = open_changed(folder.path(), FORMAT_3, change);
    server.post("/api/new-class", json!({"section": 1}));
    let slips = server.json("/api/sections/1/slips");
    let signed_in = [0, 1, 2].map(|student| {
        let code = slips["students"][student]["code"].as_str().unwrap();
        server.script().json(&format!("resume {code}"))["name"].take()
    });
    assert_eq!(signed_in, ["김민수", "김민수 3", "김민수 2"]);
}

#[test]
fn an_erased_entrant_has_the_rank_that_their_format_gave_them() {
    let erase_in_3 =
        "DELETE FROM students WHERE player = 1; DELETE FROM attendance WHERE player = 1;
        DELETE FROM players WHERE id = 1";
    let erase_in_4 = "DELETE FROM places WHERE player = 5; DELETE FROM attendance WHERE player = 5;
        UPDATE players SET name = NULL, code = NULL WHERE id = 5";
    for (content, erase, rank) in [(FORMAT_3, erase_in_3, "1"), (FORMAT_4, erase_in_4, "")] {
        let folder = tempfile::tempdir().unwrap();
        let first = open_changed(folder.path(), content, erase).csv("/api/races.csv").remove(0);
        assert_eq!((&*first["name"], &*first["rank"]), ("", rank));
    }
}

#[test]
fn the_days_of_older_formats_keep_their_totals_and_can_be_corrected() {
    let folder = tempfile::tempdir().unwrap();
    let server =
        open_changed(folder.path(), FORMAT_4, "UPDATE attendance SET removed = 1 WHERE player = 3");
    let classes =
        || server.csv("/api/grades.csv?section=1").into_iter().map(|row| row["classes"].clone());
    assert!(classes().eq(["1", "0", "1"]), "format 4 counted a removed student as absent");
    server.post("/api/sections/1/register/2026-12-31/3", json!({"present": true}));
    assert!(classes().eq(["1", "1", "1"]));

    let folder = tempfile::tempdir().unwrap();
    let server = open_changed(folder.path(), FORMAT_3, "UPDATE class_details SET section = 1");
    let days = server.json("/api/sections/1/register")["days"].take();
    let date = days[0].as_str().unwrap();
    assert_eq!(days, json!([date, format!("{date}.2"), format!("{date}.3")]));
    assert_eq!(
        server.request(&format!("DELETE /api/sections/1/register/{date}.3"), TOKEN, "").0,
        200
    );
    assert_eq!(server.csv("/api/grades.csv?section=1")[0]["classes"], "0");
}

#[test]
fn a_file_that_format_4_rebuilt_from_memory_opens_without_its_races() {
    let folder = tempfile::tempdir().unwrap();
    let server =
        open_changed(folder.path(), FORMAT_4, "PRAGMA foreign_keys = OFF; DELETE FROM races");
    assert_eq!(server.csv("/api/races.csv")[0]["name"], "박지후");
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
    assert!(fs::read(&file).unwrap() == FORMAT_2);
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2, "the file and its lock");
}
