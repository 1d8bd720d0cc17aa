//! The register and the other corrections, over HTTP. Their rules are tested in `classroom`.

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::results::keeping;
use crate::sections::refusal;
use crate::support::*;

/// Three students, with what they did on 2 March 2026 in Seoul. Ada came at 09:02 and sat two exams,
/// Bo came at 09:20, and Cy did her homework at 21:00. Nobody started a class.
fn after_a_forgotten_class(folder: &std::path::Path) -> Server {
    let file = folder.join("results.db");
    let server = Server::spawn(&mut keeping(&file));
    server.post("/api/sections", json!({"label": "3반", "list": "1 Ada\n2 Bo\n3 Cy"}));
    drop(server);
    let rows =
        "INSERT INTO visits VALUES (1772409720, 1, 1), (1772410800, 2, 1), (1772452800, 3, 1);
        INSERT INTO exams VALUES (NULL, NULL, 1, 1772409900, 504, 504, 2500, 7, 1),
            (NULL, NULL, 1, 1772410000, 504, 504, 2400, 6, 1)";
    Connection::open(&file).unwrap().execute_batch(rows).unwrap();
    Server::spawn(keeping(&file).env("TZ", "KST-9"))
}

fn column(server: &Server, path: &str, heading: &str) -> Vec<String> {
    server.csv(path).into_iter().map(|row| row[heading].clone()).collect()
}

#[test]
fn a_day_is_added_marked_and_removed_in_the_servers_zone() {
    let folder = tempfile::tempdir().unwrap();
    let server = after_a_forgotten_class(folder.path());
    let gathering = json!({
        "section": 1, "label": "3반", "day": "2026-03-02", "from": "09:02", "to": "09:20",
        "hours_to": "09:20", "students": 2, "of": 3, "has_class": false,
    });
    assert_eq!(server.json("/api/gatherings")["gatherings"], json!([gathering]));
    let day = "/api/sections/1/register/2026-03-02";
    let marks = || -> Value {
        let register = server.json("/api/sections/1/register");
        register["students"].as_array().unwrap().iter().map(|row| row["marks"].clone()).collect()
    };

    server.post(day, json!({"from": "09:02", "to": "09:20"}));
    assert_eq!(server.json("/api/sections/1/register")["days"], json!(["2026-03-02"]));
    assert_eq!(marks(), json!([["present"], ["present"], ["absent"]]));
    server.post(&format!("{day}/3"), json!({"present": true}));
    server.post(&format!("{day}/1"), json!({"present": false}));
    assert_eq!(column(&server, "/api/grades.csv?section=1", "classes"), ["0", "1", "1"]);
    server.post(&format!("{day}/1"), json!({"present": null}));
    assert_eq!(marks(), json!([["present"], ["present"], ["present"]]));

    for (path, body, status, error) in [
        (day.to_owned(), json!({"from": "09:02", "to": null}), 400, "bad_hours"),
        (format!("{day}x"), json!({"from": "09:02", "to": "09:20"}), 400, "bad_day"),
        (format!("{day}/9"), json!({"present": true}), 404, "unknown_player"),
    ] {
        let (got, body) = refusal(&server, &format!("POST {path}"), body);
        assert_eq!((got, &body["error"]), (status, &json!(error)), "{path}");
    }
    for path in [day.to_owned(), format!("{day}/3")] {
        assert_eq!(
            server.request(&format!("POST {path}"), TOKEN, "{}").0,
            422,
            "it undoes nothing"
        );
    }
    assert_eq!(server.request(&format!("DELETE {day}"), TOKEN, "").0, 200);
    assert_eq!(marks(), json!([[], [], []]));
}

#[test]
fn an_exam_is_given_and_voided_by_its_id_in_the_sheet() {
    let folder = tempfile::tempdir().unwrap();
    let server = after_a_forgotten_class(folder.path());
    let totals =
        |query: &str| column(&server, &format!("/api/grades.csv?section=1{query}"), "total");
    let exam = format!("/api/exams/{}", column(&server, "/api/exams.csv", "exam")[1]);
    assert_eq!(totals("&since=2026-03-02T09:06&until=2026-03-02"), ["2400", "", ""]);
    server.post(&exam, json!({"player": 2}));
    assert_eq!(totals(""), ["2500", "2400", ""]);
    server.post(&exam, json!({"void": true}));
    assert_eq!(totals(""), ["2500", "", ""]);
    let card = server.json("/api/players/2/record")["exams"][0].take();
    assert_eq!(
        json!([card["time"], card["void"], card["sat_by"]["name"]]),
        json!(["2026-03-02 09:06:40", true, "Ada"])
    );
}

#[test]
fn a_merge_and_a_save_are_taken_back() {
    let server = Server::start(&[]);
    let code = server.script().name("호랑이");
    server.post("/api/sections", json!({"label": "A", "list": "1 Ada"}));
    let signs_in_as = || server.script().json(&format!("resume {code}"))["name"].take();
    server.post("/api/players/1/merge", json!({"into": 2}));
    assert_eq!(signs_in_as(), "Ada");
    server.post("/api/players/1/unmerge", json!({}));
    assert_eq!(signs_in_as(), "호랑이");

    let mut body = json!({"label": "A", "list": "7 Bo", "dry_run": true});
    body["version"] = server.post("/api/sections", body.clone())["version"].take();
    body["dry_run"] = json!(false);
    server.post("/api/sections", body.clone());
    let (status, outdated) = refusal(&server, "POST /api/sections", body);
    assert_eq!((status, &outdated["error"]), (409, &json!("preview_outdated")));
    assert!(server.json("/api/sections")["sections"][0]["undoable_save"].is_string());
    server.post("/api/sections/1/undo", json!({}));
    assert_eq!(column(&server, "/api/grades.csv?section=1", "name"), ["Ada"]);
    assert_eq!(server.json("/api/sections")["sections"][0]["undoable_save"], json!(null));
}

#[test]
fn the_bots_of_a_rehearsal_are_left_out_of_a_section() {
    let server = Server::start(&[]);
    server.script().name("호랑이");
    let mut bots = command(BINARY);
    bots.args([
        "bots",
        "--connect",
        &server.address.to_string(),
        "--players",
        "3",
        "--seconds",
        "1",
    ]);
    assert!(run(&mut bots, b"").status.success());
    assert_eq!(
        server.csv("/api/players.csv").iter().filter(|row| !row["name"].is_empty()).count(),
        4
    );
    server.post("/api/sections", json!({"label": "A", "class": 1}));
    assert_eq!(column(&server, "/api/grades.csv?section=1", "name"), ["호랑이"]);
}
