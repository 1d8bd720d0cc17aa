//! The commands at the prompt that need the room, or a flag.

use serde_json::json;

use crate::support::*;

#[test]
fn a_bare_name_asks_on_the_next_line_and_costs_no_turn() {
    let server = Server::start(&["--secret", "713"]);
    let mut client = server.join();
    client.ask("1", GUESS);
    client.ask("name", NAME);
    assert_eq!(client.ask("", GUESS), GUESS);
    for (typed, name) in
        [("홍길동", "홍길동"), ("123", "123"), ("name 이몽룡", "이몽룡"), ("보", "보")]
    {
        client.ask("이름", NAME);
        assert!(client.ask(typed, GUESS).starts_with(&format!("이름: {name}\r\n")));
    }
    server.script().name("Ada");
    client.ask("name", NAME);
    for line in ["Ada", "help", "utf8"] {
        assert!(!client.ask(line, NAME).starts_with("이름: "), "{line}");
    }
    assert!(client.ask("Grace", GUESS).starts_with("이름: Grace"));
    assert!(client.ask("history", GUESS).starts_with("아직"));
    assert_eq!(server.script().json("name"), json!({"state": "menu", "error": "name_missing"}));
}

#[test]
fn a_lookalike_is_taken_and_a_code_is_no_name() {
    let server = Server::start(&[]);
    let code = server.script().name("Mona");
    let mut other = server.script();
    assert_eq!(other.json("name M\u{43e}na")["error"], "name_taken");
    for name in [format!("resume {code}"), code.to_lowercase().replace('-', "")] {
        assert_eq!(other.json(&format!("name {name}"))["error"], "name_holds_code");
    }
    assert_eq!(other.json(&format!("name {}{code}", "x".repeat(200)))["error"], "name_too_wide");
    other.name("Henry Packer");
}

#[test]
fn score_and_top_tell_a_place_outside_the_top_ten() {
    let server = Server::start(&["--rank-min-wins", "1", "--seed", "1"]);
    let mut players: Vec<_> = (0..12).map(|_| server.script()).collect();
    for (number, player) in players.iter_mut().enumerate() {
        player.name(&format!("p{number}"));
        if number == 11 {
            player.json("1");
            (0..20).for_each(|_| drop(player.json("123")));
        }
        player.win();
    }
    let last = &mut players[11];
    for command in ["score", "top"] {
        let own = last.json(command)["score"][0].take();
        assert_eq!([&own["rank"], &own["ranked_players"]], [12, 12]);
    }
    last.ask("ko", REPLAY);
    for command in ["점수", "순위"] {
        assert!(last.ask(command, REPLAY).contains("내 순위: 12명 중 12위"));
    }
}

#[test]
fn the_game_flag_skips_the_menu() {
    let play = |game, input: &str| {
        let output = run(
            command(BINARY).args(["play", "--secret", "713", "--game", game]),
            input.as_bytes(),
        );
        String::from_utf8(output.stdout).unwrap()
    };
    assert!(play("baseball", "713\n2\n").ends_with(&format!("{REPLAY}{GOODBYE}")));
    assert!(play("mukchiba", "묵\n").contains("사용자: 바위"));
    let server = Server::start(&["--game", "baseball"]);
    let greeting = Client::new(std::net::TcpStream::connect(server.address).unwrap()).until(GUESS);
    assert!(!greeting.contains("0. 종료"), "{greeting}");
}

#[test]
fn giving_up_counts() {
    let server = Server::start(&["--seed", "1"]);
    let mut client = server.script();
    for line in ["1", "123", "giveup", "menu", "2", "포기"] {
        client.json(line);
    }
    let score = client.json("score")["score"].take();
    assert_eq!([&score[0]["abandoned"], &score[0]["moves"], &score[1]["losses"]], [1, 1, 1]);
}

#[test]
fn only_a_guest_is_told_that_a_rank_takes_a_name() {
    for flags in [["--seed", "1"], ["--secret", "713"]] {
        let server = Server::start(&flags);
        let mut client = server.script();
        client.win();
        client.ask("ko", REPLAY);
        let mut advice =
            |line| [line, "score", "top"].map(|it| client.ask(it, REPLAY))[1..].concat();
        assert!(advice("").contains("name"));
        assert!(!advice("name Ada").contains("name"));
    }
}

#[test]
fn a_taken_name_tells_its_owner_both_ways_back() {
    let server = Server::start(&[]);
    server.script().name("Ada");
    let refusal = server.join().ask("name Ada", MENU);
    assert!(refusal.contains("resume") && refusal.contains("선생님"), "{refusal}");
}

#[test]
fn a_right_to_left_name_is_isolated_from_the_figures_beside_it() {
    let server = Server::start(&["--seed", "1"]);
    let players = ["דנה", "Ada"].map(|name| {
        let mut client = server.script();
        client.name(name);
        client.win();
        client
    });
    let top = server.join().ask("top", MENU);
    assert!(top.contains(&format!(" \u{2068}דנה\u{2069}{:18}1승", "")), "{top}");
    assert!(top.contains(&format!(" Ada{:18}1승", "")), "{top}");
    drop(players);
}

#[test]
fn a_line_is_logged_before_its_effect_and_a_name_as_its_shape() {
    let server = Server::spawn(serve(&["--seed", "1"]).env("RUST_LOG", "debug")).reading_log();
    let mut client = server.script();
    client.name("Ada");
    assert!(server.log_until("named").iter().any(|line| line.contains(r#"line="**** ***""#)));
    let winning_line = format!("line=\"{}\"", client.win().last().unwrap());
    assert!(server.log_until("game finished").iter().any(|line| line.contains(&winning_line)));
}
