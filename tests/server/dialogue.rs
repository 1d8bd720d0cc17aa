//! What a player types and sees, over TCP and on the console.

use std::collections::HashSet;
use std::net::{Shutdown, TcpStream};
use std::thread;

use socket2::SockRef;

use crate::support::*;

const INPUT: &str = "1\n123\n145\n671\n216\n713\n1\nquit\n";
/// What the server sends from the first prompt on. The terminal adds the player's own lines.
const TRANSCRIPT: &str = "\
숫자를 입력해주세요:1스트라이크 1볼\r
숫자를 입력해주세요:1볼\r
숫자를 입력해주세요:2볼\r
숫자를 입력해주세요:1스트라이크\r
숫자를 입력해주세요:3스트라이크\r
3개의 숫자를 모두 맞히셨습니다! 게임 종료\r
게임을 새로 시작하려면 1, 종료하려면 2를 입력하세요.\r
숫자를 입력해주세요:게임 종료\r
";

#[test]
fn the_transcript_is_the_same_over_tcp_and_on_the_console() {
    let server = Server::start(&["--secret", "713"]);
    let mut client = Client::new(TcpStream::connect(server.address).unwrap());
    client.send(INPUT);
    let over_tcp = client.rest();
    assert_eq!(&over_tcp[over_tcp.find(GUESS).unwrap()..], TRANSCRIPT);

    let from_windows = format!("\u{feff}{}", INPUT.replace('\n', "\r\n"));
    for input in [INPUT, &from_windows, INPUT.trim_end()] {
        let console = run(command(BINARY).args(["play", "--secret", "713"]), input.as_bytes());
        assert!(console.status.success() && console.stderr.is_empty(), "{console:?}");
        assert_eq!(String::from_utf8(console.stdout).unwrap(), over_tcp);
    }
}

#[test]
fn a_half_close_comes_after_every_answer() {
    let server = Server::start(&["--secret", "713"]);
    let mut client = server.join();
    client.send("1\n145\n671");
    client.stream().shutdown(Shutdown::Write).unwrap();
    assert!(client.rest().ends_with(&format!("{GUESS}1볼\r\n{GUESS}2볼\r\n{GUESS}\r\n{GOODBYE}")));
}

#[test]
fn ctrl_d_after_half_a_line_plays_it_and_ends() {
    let server = Server::start(&[]);
    let mut client = server.join();
    client.send(b"1\x04");
    let rest = client.rest();
    assert!(rest.contains(GUESS) && rest.ends_with(GOODBYE), "{rest}");
}

#[test]
fn the_goodbye_survives_input_that_was_never_read() {
    let server = Server::start(&[]);
    let mut client = server.join();
    client.send(format!("quit\n{}", "123\n".repeat(5000)));
    assert_eq!(client.rest(), GOODBYE);
}

#[test]
fn cp949_works_both_ways() {
    let server = Server::start(&[]);
    let cp949 = |text: &str| encoding_rs::EUC_KR.encode(text).0.into_owned();
    let mut client = server.join();
    client.send(cp949("야구\r\n"));
    assert!(client.until(MENU).contains("type cp949"));
    client.send(cp949("cp949\r\n야구\r\n"));
    read_until(&mut client.reader, cp949(GUESS));
    client.ask("utf8", GUESS);
}

#[test]
fn a_line_behind_urgent_data_does_not_stall() {
    let server = Server::start(&["--secret", "713"]);
    let mut client = server.join();
    client.ask("1", GUESS);
    for synch in [&b"\xff"[..], b"\xff\xf2"] {
        // The wrong code keeps the server from reading until all three pieces have arrived.
        client.ask("\r\nresume x", GUESS);
        client.send("145\r\n6");
        SockRef::from(client.stream()).send_out_of_band(synch).unwrap();
        client.send([&b"\xff\xf2"[synch.len()..], b"71\r\n"].concat());
        client.until(&format!("1볼\r\n{GUESS}2볼\r\n{GUESS}"));
    }
}

#[test]
fn the_left_arrow_costs_no_guess() {
    let server = Server::start(&["--secret", "731"]);
    let mut client = server.script();
    client.json("1");
    assert_eq!(client.json("73\x1b[D1")["error"], "cursor_moved");
    client.json("731");
    assert_eq!(client.json("review")["review"].as_array().unwrap().len(), 1);
}

#[test]
fn are_you_there_is_answered() {
    let server = Server::start(&[]);
    let mut client = server.join();
    client.send(b"\xff\xf6");
    assert!(client.until(MENU).starts_with("\r\n[NOTICE] "));
}

#[test]
fn a_browser_on_the_wrong_port_is_pointed_to_the_right_one() {
    let server = Server::start(&[]);
    let mut client = server.join();
    client.send("GET / HTTP/1.1\r\nHost: x\r\n\r\n");
    assert!(client.rest().contains("not HTTP"));
    server.log_until(&format!("browsers want port {}", server.web.unwrap().port()));
}

#[test]
fn a_full_server_refuses_in_words() {
    let server = Server::start(&["--max-players", "1"]);
    let mut seated = server.join();
    assert!(
        Client::new(TcpStream::connect(server.address).unwrap())
            .rest()
            .contains("The server is full")
    );
    seated.ask("0", GOODBYE);
    server.join();
}

#[test]
fn the_coach_can_be_off() {
    let server = Server::start(&["--coach", "off"]);
    let mut client = server.script();
    client.win();
    client.json("1");
    assert_eq!([&client.json("hint")["error"], &client.json("review")["error"]], ["coach_off"; 2]);
}

#[test]
fn five_hundred_clients_play_games_of_their_own_and_a_seed_repeats_them() {
    let secrets = |seed| {
        let server = Server::start(&["--seed", seed]);
        let clients: Vec<_> = (0..500).map(|_| server.script()).collect();
        let games: Vec<_> = clients
            .into_iter()
            .map(|mut client| thread::spawn(move || client.win().pop()))
            .collect();
        games.into_iter().map(|game| game.join().unwrap()).collect::<Vec<_>>()
    };
    let first = secrets("1");
    // 500 draws from 504 give 317 different ones on average, give or take 7.
    assert!((290..345).contains(&first.iter().collect::<HashSet<_>>().len()));
    assert_eq!(first, secrets("1"));
    assert_ne!(first, secrets("2"));
}

/// The values are the first release's, and never change.
#[test]
fn a_seed_gives_the_games_that_it_always_gave() {
    let secret = |client: &mut Client| client.win().pop().unwrap().to_string();
    let hands = |client: &mut Client| {
        client.json("menu");
        let mut answers = vec![client.json("2")];
        while answers.last().unwrap().get("winner").is_none() {
            answers.push(client.json("rock"));
        }
        answers
            .iter()
            .filter_map(|answer| answer["computer"].as_str())
            .collect::<Vec<_>>()
            .join(" ")
    };
    let server = Server::start(&["--seed", "42"]);
    let mut first = server.script();
    let code = first.name("Ada");
    assert_eq!(
        [secret(&mut first), hands(&mut first), secret(&mut first)],
        ["384", "paper paper scissors scissors rock", "635"]
    );
    let mut second = server.script();
    assert_eq!(secret(&mut second), "265");
    second.json(&format!("resume {code}"));
    assert_eq!([secret(&mut second), hands(&mut second)], ["813", "scissors scissors paper rock"]);
}
