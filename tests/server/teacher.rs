//! The teacher's routes, as the page and a teacher's own script use them.

use std::time::{Duration, Instant};

use serde_json::{Value, json};

use crate::support::*;

#[track_caller]
fn listed(server: &Server, query: &str) -> Vec<Value> {
    let overview = server.json(&format!("/api/players?{query}"));
    overview["players"].as_array().unwrap().iter().map(|it| it["name"].clone()).collect()
}

fn play(client: &mut Client, lines: &[&str]) {
    lines.iter().for_each(|line| drop(client.json(line)));
}

#[test]
fn every_route_wants_the_token() {
    let server = Server::start(&[]);
    let get = "players players/1 players/1/record classes gatherings sections/1/register"
        .split(' ')
        .map(|path| format!("GET /api/{path}"));
    let post = "players/1/rename players/1/remove players/1/new-code players/1/readmit players/1/merge \
        class/end class/extend sections/1/rename remove announce room \
        new-class race race/end players/1/unmerge players/1/restore-name exams/1 sections/1/undo \
        sections/1/dates sections/1/register/2027-03-02 sections/1/register/2027-03-02/1";
    let post = post.split(' ').map(|path| format!("POST /api/{path}"));
    for route in get.chain(post).chain(["DELETE /api/announce".into()]) {
        let answer = server.http(&format!("{route} HTTP/1.0\r\nContent-Length: 0\r\n\r\n"));
        assert_eq!(&answer[9..12], "401", "{route}");
    }
    let start = Instant::now();
    assert_eq!(server.request("GET /api/players", &TOKEN[1..], "").0, 401);
    assert!(start.elapsed() >= Duration::from_secs(1));
    assert_eq!(server.json("/api/players")["class"], 1);
}

#[test]
fn every_body_refuses_a_key_that_it_does_not_know() {
    let server = Server::start(&[]);
    for (path, mut body) in [
        ("new-class", json!({})),
        ("class/extend", json!({"minutes": 5})),
        ("announce", json!({"text": "hello"})),
        ("room", json!({})),
        ("race", json!({"games": 1, "seconds": 60})),
        ("remove", json!({})),
        ("players/1/rename", json!({"name": "Ada"})),
        ("players/1/merge", json!({"into": 2})),
        ("exams/1", json!({"void": true})),
        ("sections", json!({"label": "A", "list": "Ada"})),
        ("sections/1/rename", json!({"label": "B"})),
        ("sections/1/dates", json!({})),
        ("sections/1/register/2027-03-02", json!({"from": "09:00", "to": "09:50"})),
        ("sections/1/register/2027-03-02/1", json!({"present": true})),
    ] {
        body["secton"] = json!(1);
        let (status, why) = server.request(&format!("POST /api/{path}"), TOKEN, &body.to_string());
        assert!(status == 422 && why.contains("unknown field `secton`"), "{path}: {status} {why}");
    }
    assert_eq!(server.json("/api/players")["class"], 1);
}

#[test]
fn the_figures_agree_with_the_sheet_and_the_counts_filter() {
    let server = Server::start(&["--secret", "713"]);
    let mut clients = [(); 4].map(|()| server.script());
    let [idle, hinted, quitter, guest] = &mut clients;
    play(idle, &["name idle"]);
    play(hinted, &["name hinted", "1", "hint", "713", "1", "713", "menu", "2", "giveup"]);
    play(quitter, &["name quitter", "1", "123", "menu", "1", "123", "menu", "1", "123", "menu"]);
    play(guest, &["1", "713", "quit"]);
    guest.rest();
    let _not_joined = server.join();

    let overview = server.json("/api/players");
    assert_eq!([&overview["online"], &overview["not_joined"]], [4, 1]);
    assert_eq!(
        overview["counts"],
        json!({"not_started": 1, "playing": 1, "struggling": 1, "silent": 0, "left": 1, "removed": 0})
    );
    let (players, sheet) =
        (overview["players"].as_array().unwrap(), server.csv("/api/players.csv"));
    let figures = [[2, 1, 0], [0, 0, 0], [0, 0, 3], [1, 0, 0]];
    assert_eq!((players.len(), sheet.len()), (4, 4));
    for (player, figures) in players.iter().zip(figures) {
        let row = sheet.iter().find(|row| row["player"].parse().ok() == player["id"].as_u64());
        for (key, figure) in ["won", "lost", "abandoned"].into_iter().zip(figures) {
            assert_eq!((&player[key], &row.unwrap()[key]), (&json!(figure), &figure.to_string()));
        }
    }
    assert_eq!(players[0]["won_with_hints"], 1);
    assert_eq!(listed(&server, "status=struggling"), ["quitter"]);
    assert_eq!(listed(&server, "status=left&search=Guest+%234"), [Value::Null]);
    assert_eq!(server.request("GET /api/players?status=sleepy", TOKEN, "").0, 400);
}

#[test]
fn an_opened_student_shows_no_secret_and_no_code() {
    let server = Server::start(&["--secret", "713"]);
    let mut ada = server.script();
    let code = ada.name("Ada");
    play(&mut ada, &["1", "123", "7１33"]);
    let detail = server.json("/api/players/1");
    assert_eq!(detail["guesses"], json!([{"guess": "123", "strikes": 1, "balls": 1}]));
    assert_eq!(
        [&detail["last_refused"]["line"], &detail["last_refused"]["error"]],
        ["●●●●", "too_long"]
    );

    play(&mut ada, &["713", "713"]);
    assert!(!server.get("/api/players/1").contains("713"));
    ada.json(&format!("resum {code}"));
    assert_eq!(server.json("/api/players/1")["last_refused"]["line"], Value::Null);
    assert_eq!(server.request("GET /api/players/2", TOKEN, "").0, 404);
}

#[test]
fn a_race_hides_guesses_and_refused_digits_until_it_ends() {
    let server = Server::start(&[]);
    let mut ada = server.script();
    ada.name("Ada");
    assert_eq!(server.post("/api/race/end", json!({}))["error"], "no_race");
    for (games, seconds, error) in [(6, 60, "games_not_1_to_5"), (1, 0, "seconds_not_1_to_3600")] {
        assert_eq!(
            server.post("/api/race", json!({"games": games, "seconds": seconds}))["error"],
            error
        );
    }
    let race = json!({"games": 2, "seconds": 60});
    server.post("/api/race", race.clone());
    assert_eq!(server.post("/api/race", race)["error"], "race_running");

    // The guess may win the first game, but the attempt goes on.
    play(&mut ada, &["race", "123", "1234"]);
    let detail = server.json("/api/players/1");
    assert_eq!((&detail["contest"], &detail["guesses"]), (&json!("race"), &json!([])));
    assert_eq!(detail["last_refused"]["line"], "●●●●");
    assert_eq!(server.json("/api/players")["race"]["entrants"], 1);

    server.post("/api/race/end", json!({}));
    assert_eq!(server.json("/api/players")["race"], Value::Null);
    assert_eq!(server.json("/api/players/1")["last_refused"]["line"], "1234");
}

#[test]
fn a_class_is_labelled_and_a_repeated_request_starts_one() {
    let server = Server::start(&[]);
    server.post("/api/room", json!({"label": " 1반\n"}));
    for _ in 0..2 {
        assert_eq!(server.post("/api/new-class", json!({"label": "2반", "after": 1}))["class"], 2);
    }
    let too_long = server.post("/api/new-class", json!({"label": "가".repeat(41)}));
    assert_eq!(too_long["error"], "label_too_long");
    assert_eq!(
        server.request("POST /api/new-class", TOKEN, ""),
        (200, r#"{"class":3,"started":true}"#.into())
    );
    let classes = server.json("/api/classes");
    let labels: Vec<_> =
        classes["classes"].as_array().unwrap().iter().map(|it| &it["label"]).collect();
    assert_eq!(labels, ["1반", "2반", ""]);
}

#[test]
fn the_room_changes_and_players_are_removed_together() {
    let server = Server::start(&[]);
    let mut clients = ["a", "b", "c"].map(|name| {
        let mut client = server.script();
        client.name(name);
        client
    });
    server.post("/api/room", json!({"coach": false, "open": false}));
    assert_eq!(
        server.json("/api/players")["room"],
        json!({"coach": false, "open": false, "names": true})
    );
    assert_eq!(server.request("POST /api/room", TOKEN, r#"{"caoch": true}"#).0, 422);
    assert_eq!(clients[0].json("hint")["error"], "coach_off");
    assert_eq!(server.script().json("name d")["error"], "room_closed");

    assert_eq!(server.post("/api/remove", json!({"players": [1, 2, 2, 99]}))["removed"], 2);
    assert!(clients[1].rest().contains("removed"));
    assert_eq!(server.post("/api/remove", json!({"address": "127.0.0.2"}))["removed"], 0);
    server.post("/api/remove", json!({"address": "127.0.0.1"}));
    assert!(clients[2].rest().contains("removed"));
    server.post("/api/players/3/rename", json!({"name": "z"}));
    assert_eq!(listed(&server, "status=removed&search=127.0.0.1"), ["a", "b", "z"]);
}
