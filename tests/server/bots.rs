//! The bots and the Python starter, against the server and against mocks that cheat.

use std::io::{BufRead, BufReader, Write};
use std::net::{SocketAddr, TcpListener};
use std::process::Command;
use std::thread;

use serde_json::{Value, json};
use socket2::{Domain, Socket, Type};

use crate::support::*;

fn bots(address: SocketAddr, players: &str, seconds: &str) -> Command {
    let mut bots = command(BINARY);
    bots.args([
        "bots",
        "--connect",
        &address.to_string(),
        "--players",
        players,
        "--seconds",
        seconds,
        "--think-ms",
        "0",
        "--json",
    ]);
    bots
}

/// A server for one bot. It plays by the rules, except that it answers every move in the state
/// `planted_in` with `answer`.
fn mock(planted_in: &'static str, answer: Value) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        let (stream, _) = listener.accept().unwrap();
        let mut state = "menu";
        for line in BufReader::new(&stream).lines().map_while(Result::ok) {
            let hand = |hands: [&'static str; 3]| hands[line.parse::<usize>().unwrap() - 1];
            let mut reply = match (state, line.as_str()) {
                ("menu", "1") => json!({ "state": "guess" }),
                ("menu", "2") => json!({ "state": "opening" }),
                ("menu" | "replay", _) => json!({ "state": "menu" }),
                _ if state == planted_in => answer.clone(),
                // Otherwise the bot wins as soon as the rules allow.
                ("guess", _) => json!({ "state": "replay", "strikes": 3, "balls": 0 }),
                ("opening", _) => {
                    json!({ "state": "mukchiba", "turn": "player", "computer": hand(["paper", "scissors", "rock"]) })
                }
                _ => {
                    json!({ "state": "menu", "winner": "player", "computer": hand(["rock", "scissors", "paper"]) })
                }
            };
            match state {
                "opening" => reply["player"] = hand(["scissors", "rock", "paper"]).into(),
                "mukchiba" => reply["player"] = hand(["rock", "scissors", "paper"]).into(),
                _ => {}
            }
            state = ["menu", "guess", "replay", "opening", "mukchiba"]
                .into_iter()
                .find(|state| reply["state"] == *state)
                .unwrap();
            (&stream).write_all(format!("{reply}\r\n").as_bytes()).unwrap();
        }
    });
    address
}

#[test]
fn the_bots_catch_a_wrong_answer() {
    for (state, planted, verdict) in [
        ("guess", json!({ "state": "guess", "strikes": 2, "balls": 1 }), "fits no secret"),
        // Possible once or twice, but three guesses that share no digit use up all nine.
        ("guess", json!({ "state": "guess", "strikes": 0, "balls": 0 }), "fits no secret"),
        ("guess", json!({ "state": "guess", "strikes": 3, "balls": 0 }), "wrong state"),
        ("opening", json!({ "state": "opening", "computer": "rock" }), "breaks muk-chi-ba's rules"),
        (
            "mukchiba",
            json!({ "state": "menu", "computer": "rock", "winner": "computer" }),
            "breaks muk-chi-ba's rules",
        ),
    ] {
        let message = failure(&mut bots(mock(state, planted), "1", "20"));
        assert!(message.contains(verdict), "{message}");
    }
}

#[test]
fn a_bot_that_finds_no_race_plays_before_it_asks_again() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let mut bot = bots(listener.local_addr().unwrap(), "1", "20").spawn().unwrap();
    let mut client = Client::new(listener.accept().unwrap().0);
    client.until("json\n");
    client.ask(r#"{"state":"menu"}"#, "\n");
    client.ask(r#"{"state":"menu","name":"bot"}"#, "race\n");
    let next = client.ask(r#"{"state":"menu","error":"no_race"}"#, "\n");
    assert!(["1\n", "2\n"].contains(&&*next), "{next}");
    drop(client);
    bot.wait().unwrap();
}

#[test]
#[cfg(unix)]
fn the_boards_totals_equal_the_bots() {
    let server = Server::start(&["--coach", "off", "--charset", "cp949"]);
    let playing = bots(server.address, "50", "60").spawn().unwrap();
    // One game in four is lost, so among so many there are sure to be both wins and losses.
    eventually(|| {
        let board = server.json("/api/board");
        board["games_finished"].as_u64() >= Some(500) && !script_leaders(&board).is_empty()
    });
    let bots_id = rustix::process::Pid::from_child(&playing);
    rustix::process::kill_process(bots_id, rustix::process::Signal::INT).unwrap();
    let output = playing.wait_with_output().unwrap();
    assert!(output.status.success() && output.stderr.is_empty(), "{output:?}");
    let report: Value = serde_json::from_slice(&output.stdout).unwrap();
    let board = server.json("/api/board");
    assert_eq!(
        (&report["errors"], &report["connected"], &report["games"]),
        (&json!(0), &json!(50), &board["games_finished"])
    );
    assert!(report["won"].as_u64() > Some(0) && report["lost"].as_u64() > Some(0), "{report}");
    assert!(script_leaders(&board)[0]["name"].as_str().unwrap().starts_with("bot-"));
}

#[test]
fn the_bots_say_why_they_cannot_play() {
    let server = Server::start(&["--max-players", "1"]);
    let address = server.address;
    let mut seated = server.join();
    assert!(failure(&mut bots(address, "3", "20")).contains("the server is full"));
    seated.ask("0", GOODBYE);

    let playing = thread::spawn(move || failure(&mut bots(address, "1", "20")));
    server.log_until("game finished");
    drop(server);
    assert!(playing.join().unwrap().contains("connection"));

    // Bound and not listening, so that no other test can take the port.
    let closed = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    closed.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let address = closed.local_addr().unwrap().as_socket().unwrap();
    let message = failure(&mut bots(address, "3", "20"));
    // macOS lets a connection to such a port time out, where others refuse it.
    assert!(message.contains("cannot connect") || message.contains("no answer"), "{message}");
}

#[test]
#[ignore = "needs python3"]
fn the_python_starter_wins_and_sits_the_exam() {
    let server = Server::start(&["--secret", "713", "--max-lines-per-sec", "0"]);
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/docs/starter.py");
    let port = server.address.port().to_string();
    let python = |host: &str, flags: &[&str]| {
        run(command("python3").args([file, host, &port]).args(flags), b"")
    };
    let starter = |flags: &[&str]| {
        let output = python("127.0.0.1", flags);
        assert!(output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    };
    let first = starter(&["--games", "2", "--name", "호랑이"]);
    let code = first.lines().next().unwrap().rsplit(' ').next().unwrap();
    assert_eq!(
        starter(&["--exam", "--resume", code]),
        "solved 12 of 504, total 5982, worst 12, repeatable True\n\
         성적 없음: 504판을 모두 맞혀야 합니다. No grade: all 504 must be solved.\n"
    );
    let player = &server.csv("/api/players.csv")[0];
    assert_eq!([&player["name"], &player["won"]], ["호랑이", "2"]);

    for (host, advice) in
        [("127.0.0.1", "--resume CODE."), (&server.address.to_string(), "as for telnet")]
    {
        let output = python(host, &["--name", "호랑이"]);
        assert!(String::from_utf8_lossy(&output.stderr).contains(advice), "{output:?}");
    }
}
