//! Names, and the teacher's controls.

use serde_json::json;

use crate::support::*;

#[test]
fn a_dropped_player_resumes_in_the_new_connections_character_set() {
    let server = Server::start(&["--secret", "713"]);
    let mut old = server.join();
    let answer = old.ask("이름 민수", MENU);
    let code = answer.split_once("resume ").unwrap().1.lines().next().unwrap();
    old.ask("1\r\n123", &format!("볼\r\n{GUESS}"));

    let mut new = server.join();
    let refusal = new.ask("name 민수", MENU);
    assert!(refusal.starts_with("[ERROR] ") && refusal.contains("resume"), "{refusal}");
    new.send(format!("cp949\r\nresume {}\r\n", code.replace('-', "").to_lowercase()));
    let cp949 = |text| encoding_rs::EUC_KR.encode(text).0;
    read_until(&mut new.reader, cp949("민수"));
    read_until(&mut new.reader, cp949("  123  1스트라이크 1볼\r\n숫자를 입력해주세요:"));
    let farewell = old.rest();
    assert!(farewell.starts_with("\r\n[NOTICE] ") && farewell.ends_with(GOODBYE));
    new.ask("utf8\r\n713", REPLAY);
    assert_eq!(server.csv("/api/results.csv")[0]["moves"], "2");
}

#[test]
fn every_control_of_the_teacher() {
    let server = Server::start(&["--secret", "713"]);
    let (mut person, mut script) = (server.join(), server.script());
    let old_code = script.name("=1+1");
    script.win();
    person.ask("1\r\n123", &format!("볼\r\n{GUESS}"));

    let players = server.json("/api/players")["players"].take();
    assert_eq!(
        json!([players[0]["name"], players[0]["won"], players[1]["game"], players[1]["moves"]]),
        json!(["=1+1", 1, "baseball", 1])
    );
    assert_eq!(server.json("/api/players?search=%2B1")["matching"], 1);

    assert_eq!(server.json("/api/players?search=127.0")["players"][0]["id"], 1);

    server.post("/api/announce", json!({ "text": "<b>5분\r\n남음\u{1b}[2J" }));
    assert_eq!(person.until(GUESS), format!("\r\n[NOTICE] <b>5분 남음[2J\r\n{GUESS}"));
    assert_eq!(
        server.post("/api/announce", json!({ "text": "가".repeat(301) }))["error"],
        "announcement_too_long"
    );

    assert_eq!(
        server.post("/api/players/1/rename", json!({ "name": "=1+1" }))["error"],
        "name_taken"
    );
    server.post("/api/players/1/rename", json!({ "name": "a,\"b\"" }));
    assert!(person.until(GUESS).contains("a,\"b\" (resume "));

    let new_code = server.post("/api/players/2/new-code", json!({}))["code"].take();
    assert_eq!(server.script().json(&format!("resume {old_code}"))["error"], "unknown_code");
    assert_eq!(
        server.script().json(&format!("resume {}", new_code.as_str().unwrap()))["name"],
        "=1+1"
    );

    server.post("/api/players/1/remove", json!({}));
    assert!(person.rest().ends_with(GOODBYE));
    assert_eq!(server.post("/api/new-class", json!({}))["class"], 2);
    assert_eq!(server.json("/api/board")["games_finished"], 0);
    let results = server.csv("/api/results.csv");
    let rows: Vec<_> = results
        .iter()
        .map(|row| ["class", "name", "outcome", "scripted"].map(|key| &*row[key]))
        .collect();
    assert_eq!(rows, [["1", "'=1+1", "won", "true"], ["1", "a,\"b\"", "abandoned", "false"]]);

    let log = server.log_until("a new class").join("\n");
    assert!(
        [TOKEN, &old_code, new_code.as_str().unwrap(), "\u{1b}", "\r"]
            .iter()
            .all(|text| !log.contains(text)),
        "{log}"
    );
}

#[test]
fn a_hinted_game_is_marked_in_the_export_and_ranked_as_abandoned() {
    let server = Server::start(&["--seed", "1"]);
    let mut client = server.script();
    client.name("Ada");
    client.json("1");
    let mut answer = client.json("123");
    while answer["state"] == "guess" {
        let hint = client.json("hint")["hint"].take();
        answer = client.json(hint.as_str().unwrap());
    }
    let (game, player) = (&server.csv("/api/results.csv")[0], &server.csv("/api/players.csv")[0]);
    assert_eq!([&game["outcome"], &game["hinted"]], ["won", "true"]);
    assert_eq!([&player["script_baseball_wins"], &player["script_baseball_guesses"]], ["0", "1"]);
}
