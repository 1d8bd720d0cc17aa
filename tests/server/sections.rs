//! Sections over HTTP, and in the results file. Their rules are tested in `classroom`.

use std::fs;

use rusqlite::Connection;
use serde_json::{Value, json};

use crate::results::keeping;
use crate::support::*;

pub fn refusal(server: &Server, request: &str, body: Value) -> (u16, Value) {
    let (status, body) = server.request(request, TOKEN, &body.to_string());
    (status, serde_json::from_str(&body).unwrap())
}

#[test]
fn a_refusal_names_its_cause_and_its_line_and_saves_nothing() {
    let server = Server::start(&[]);
    let too_large = "\n".repeat(256 * 1024 + 1);
    for (body, status, error) in [
        (json!({"label": "A", "list": "1 Ada\n\n1 Bo"}), 400, json!(["number_repeated", 3])),
        (json!({"label": "A", "list": too_large}), 400, json!(["list_too_large", null])),
        (
            json!({"label": "A", "list": "가\n".repeat(2001)}),
            400,
            json!(["too_many_students", null]),
        ),
        (json!({"list": "Ada"}), 400, json!(["label_empty", null])),
        (json!({"label": "A"}), 400, json!(["list_or_class", null])),
        (json!({"label": "A", "class": 1}), 400, json!(["nobody_to_list", null])),
        (json!({"label": "A", "class": 2}), 404, json!(["unknown_class", null])),
    ] {
        let (got, body) = refusal(&server, "POST /api/sections", body);
        assert_eq!((got, json!([body["error"], body["line"]])), (status, error));
        assert_ne!(body["reason"]["ko"], body["reason"]["en"]);
    }
    assert_eq!(server.json("/api/sections"), json!({"sections": []}));
    for (request, status, error) in [
        ("GET /api/grades.csv", 400, "bad_section"),
        ("GET /api/grades.xlsx?section=1", 404, "unknown_section"),
        ("GET /api/grades?section=1&until=2026-02-30", 400, "bad_until"),
        ("GET /api/grades?section=1&until=2026-03-09T10:00Z", 400, "bad_until"),
        ("GET /api/grades.xlsx?section=1&until=26-03-09", 400, "bad_until"),
        ("GET /api/grades.csv?section=1&since=soon", 400, "bad_since"),
        ("GET /api/sections/1/register", 404, "unknown_section"),
        ("POST /api/sections/1/undo", 404, "unknown_section"),
        ("GET /api/grades.xlsx?section=1&lang=fr", 400, "bad_lang"),
        ("GET /api/sections/1/slips", 404, "unknown_section"),
        ("DELETE /api/sections/1", 404, "unknown_section"),
        ("POST /api/new-class", 404, "unknown_section"),
    ] {
        let (got, body) = refusal(&server, request, json!({"section": 1}));
        assert_eq!((got, &body["error"]), (status, &json!(error)), "{request}");
        assert!(server.http(&format!("{request} HTTP/1.0\r\n\r\n")).contains(" 401 "), "{request}");
    }
}

#[test]
fn a_refused_list_comes_back_as_a_table_and_a_saved_one_tells_what_was_left_out() {
    let server = Server::start(&[]);
    let mut body = json!({"label": "A", "list": "Art class\n7,King,Ada\n8,Ng,Al"});
    let (status, refused) = refusal(&server, "POST /api/sections", body.clone());
    assert_eq!((status, &refused["error"]), (400, &json!("column_unclear")));
    assert_eq!(refused["table"]["columns"], json!(["number", "unclear", "unclear"]));

    body["columns"] = json!(["number", "family_name", "given_name"]);
    body["ticks"] = json!({"3": false});
    let saved = server.post("/api/sections", body);
    assert_eq!(saved["students"][0]["name"], "Ada King");
    let left_out = json!([
        {"line": 1, "cells": ["Art class"], "ticked": false},
        {"line": 3, "cells": ["8", "Ng", "Al"], "ticked": false},
    ]);
    assert_eq!(saved["left_out"], left_out);
    assert_eq!(
        server.json("/api/sections/1/slips")["telnet"],
        server.json("/api/board")["join"]["telnet"]
    );
}

#[test]
fn a_question_shows_what_each_candidate_has_earned_and_must_be_answered() {
    let server = Server::start(&[]);
    let saved =
        server.post("/api/sections", json!({"label": "A", "list": "20301 김민수\n20302 이서연"}));
    server.post("/api/new-class", json!({"section": 1, "minutes": 50}));
    let mut client = server.script();
    client.json(&format!("resume {}", saved["students"][0]["code"].as_str().unwrap()));
    client.win();
    let earned = json!({"classes": 1, "games": 1, "exams": 0, "total": null});

    let mut body = json!({"label": "A", "list": "20302 이서연\n20336 김민수", "dry_run": true});
    let candidate = json!({
        "player": 1, "number": "20301", "name": "김민수", "shown_as": "김민수", "earned": earned,
        "section": 1, "label": "A", "former": false,
    });
    let question = json!({"line": 2, "number": "20336", "name": "김민수", "candidates": [1]});
    let preview = server.post("/api/sections", body.clone());
    assert_eq!(
        (&preview["questions"], &preview["candidates"][0]),
        (&json!([question]), &candidate)
    );
    body["dry_run"] = json!(false);
    let (status, refused) = refusal(&server, "POST /api/sections", body.clone());
    assert_eq!((status, &refused["error"]), (409, &json!("open_questions")));
    body["answers"] = json!({"2": null});
    let saved = server.post("/api/sections", body);
    assert_eq!(saved["not_listed"][0]["earned"], earned);
    assert_eq!(server.json("/api/sections/1")["former"][0]["earned"], earned);

    // It was the same student after all.
    server.post("/api/players/1/merge", json!({"into": saved["students"][1]["player"]}));
    assert_eq!(server.csv("/api/grades.csv?section=1")[1]["classes"], "1");
    assert_eq!(server.json("/api/sections")["sections"][0]["former"], 0);
}

#[test]
fn a_deadline_is_a_whole_day_or_minute_in_the_servers_zone() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    let server = Server::spawn(&mut keeping(&file));
    server.post("/api/sections", json!({"label": "A", "list": "2025-12345\tAda"}));
    drop(server);
    // The last second of 9 March 2026 in Seoul, and the first two of the next day.
    let exams = "INSERT INTO exams VALUES (NULL, NULL, 1, 1773068399, 504, 504, 2500, 7, 1),
        (NULL, 1, 1, 1773068400, 504, 504, 2400, 6, 1), (NULL, 1, 1, 1773068401, 504, 504, 2000, 6, 0)";
    Connection::open(&file).unwrap().execute_batch(exams).unwrap();

    let server = Server::spawn(keeping(&file).env("TZ", "KST-9"));
    for (until, expected) in [
        ("2026-03-08", "0,,,"),
        ("2026-03-09T23:58", "0,,,"),
        ("2026-03-09%2023:59", "1,2500,7,2026-03-09 23:59:59"),
        ("2026-03-09", "1,2500,7,2026-03-09 23:59:59"),
        ("2026-03-10T00:00:00", "2,2400,6,2026-03-10 00:00:00"),
        ("9999-12-31", "3,2400,6,2026-03-10 00:00:00"),
        ("", "3,2400,6,2026-03-10 00:00:00"),
    ] {
        let sheet = server.get(&format!("/api/grades.csv?section=1&until={until}"));
        assert_eq!(
            sheet.lines().nth(1).unwrap(),
            format!("A,'2025-12345,Ada,1,0,{expected},0"),
            "{until}"
        );
    }
}

#[test]
fn a_student_number_is_nowhere_public_and_erasing_leaves_no_byte_of_a_student() {
    let server =
        Server::spawn(serve(&["--results", "class.db"]).env("RUST_LOG", "trace")).reading_log();
    let mut client = server.script();
    let code = client.name("호랑이");
    client.win();
    server.post("/api/sections", json!({"label": "A", "class": 1}));
    let list: String =
        (0..300).map(|it| format!("X77{it} 호랑이{}\n", "아".repeat(it % 5))).collect();
    let mut body = json!({"label": "A", "list": list, "dry_run": true});
    let asked = server.post("/api/sections", body.clone())["questions"].take();
    let answer = |it: &Value| (it["line"].to_string(), json!((it["line"] == 1).then_some(1)));
    body["answers"] = asked.as_array().unwrap().iter().map(answer).collect();
    body["dry_run"] = json!(false);
    let saved = server.post("/api/sections", body);
    assert_eq!(
        json!([saved["students"][0]["number"], saved["students"][0]["code"]]),
        json!(["X770", code])
    );
    server.post("/api/new-class", json!({"section": 1}));
    client.win();
    let public = [server.get("/api/board"), server.get("/metrics"), client.json("top").to_string()];
    assert!(public[0].contains("호랑이") && !public.concat().contains("X77"));

    let holds = |text: &str| {
        let bytes = fs::read(server.folder.path().join("class.db")).unwrap();
        bytes.windows(text.len()).any(|it| it == text.as_bytes())
    };
    assert!(holds("X77299"));
    assert_eq!(server.request("DELETE /api/sections/1", TOKEN, "").0, 200);
    assert_eq!(["X77", "호랑이", &code].map(holds), [false; 3]);
    assert_eq!(server.csv("/api/results.csv").len(), 2);
    assert!(!server.log_until("erased students").concat().contains("X77299"));
}
