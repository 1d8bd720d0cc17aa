//! Nobody can spoil the lesson. What a fault costs the others is measured in `benches/hall`,
//! and the deadlines that take minutes are tried on paused time in `src/connection/tests.rs`.

use std::fs;
use std::io::{ErrorKind, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use playline::game::baseball::Inning;
use rustix::process::{Pid, Resource, Rlimit, Signal, prlimit};
use socket2::{Domain, Socket, Type};

use crate::results::in_file;
use crate::support::*;

fn open_files(server: &Server) -> usize {
    fs::read_dir(format!("/proc/{}/fd", server.process.id())).unwrap().count()
}

/// How often the games' thread has gone to sleep of its own accord.
fn sleeps(server: &Server) -> u64 {
    let status = fs::read_to_string(format!("/proc/{}/status", server.process.id())).unwrap();
    status
        .lines()
        .find_map(|line| line.strip_prefix("voluntary_ctxt_switches:")?.trim().parse().ok())
        .unwrap()
}

/// Sends `start`, then a byte at a time until the server closes.
fn drip(address: SocketAddr, start: &str) {
    let mut stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_millis(200))).unwrap();
    stream.write_all(start.as_bytes()).unwrap();
    eventually(|| match stream.read(&mut [0; 4096]) {
        Err(error) if error.kind() == ErrorKind::WouldBlock => stream.write_all(b"a").is_err(),
        Ok(1..) => false,
        _ => true,
    });
}

/// These run side by side, since each waits out a deadline in real time.
#[test]
fn clients_that_never_read_or_drip_bytes_are_closed() {
    let (server, impatient) = (Server::start(&[]), Server::start(&["--idle-timeout", "1"]));
    let (web, game) = (server.web.unwrap(), impatient.address);
    let post = format!(
        "POST /api/announce HTTP/1.1\r\nAuthorization: Bearer {TOKEN}\r\nContent-Type: application/json\r\nContent-Length: 5000\r\n\r\n"
    );
    thread::scope(|scope| {
        scope.spawn(|| drip(game, ""));
        scope.spawn(|| drip(web, "GET / HTTP/1.1\r\nX: "));
        scope.spawn(|| drip(web, &post));
        let mut deaf = server.join();
        deaf.send("help\n".repeat(2000));
        server.script().win();
        server.log_until("not_reading");
    });
    impatient.log_until("idle");
}

#[test]
fn an_endless_line_or_subnegotiation_is_told_why_and_closed() {
    let server = Server::start(&[]);
    for start in [&b""[..], b"\xff\xfa\x18"] {
        let mut client = server.join();
        client.send([start, &[b'a'; 200_000]].concat());
        let answer = client.rest();
        assert!(answer.contains("64 KiB") && answer.ends_with(GOODBYE), "{answer}");
    }
}

#[test]
fn a_paste_of_504_guesses_is_answered_in_order() {
    let server = Server::start(&["--secret", "987"]);
    let mut client = server.script();
    client.json("1");
    client.send(Inning::all().iter().map(|guess| format!("{guess}\r\n")).collect::<String>());
    for &guess in Inning::all() {
        let score = "987".parse::<Inning>().unwrap().score(guess);
        assert!(client.until("\r\n").ends_with(&format!(
            "\"strikes\":{},\"balls\":{}}}\r\n",
            score.strikes(),
            score.balls()
        )));
    }
}

#[test]
fn a_reconnect_loop_stays_in_bounds_and_costs_nobody_else() {
    const ROUNDS: u64 = 11_000;
    const LOOPS: u64 = 50;
    let server = Server::start(&["--results", "class.db", "--seed", "1"]);
    let files = open_files(&server);
    let mut earlier = server.script();
    let code = earlier.name("earlier");
    let guesses = earlier.win().len() as u32;
    earlier.json("1");
    assert_eq!(earlier.json("123")["state"], "guess");
    drop(earlier);

    thread::scope(|scope| {
        for script in 0..LOOPS {
            let address = server.address;
            scope.spawn(move || {
                for round in 0..ROUNDS / LOOPS {
                    let mut client = Client::new(TcpStream::connect(address).unwrap());
                    client.send(format!("name x{script}-{round}\n2\n1\nquit\n"));
                    client.rest();
                }
            });
        }
    });
    // An address gets 10,000 names, of which one was taken earlier.
    assert_eq!(server.metric(r#"refused_lines_total{reason="names_full"}"#), ROUNDS - 9_999);
    assert!(server.metric("log_lines_dropped_total") > ROUNDS);

    let mut newcomer = server.script();
    newcomer.win();
    let resumed = newcomer.json(&format!("resume {code}"));
    assert_eq!([&resumed["name"], &resumed["state"]], ["earlier", "guess"]);
    assert_eq!(newcomer.json("score")["score"][0]["wins"], 1);
    drop(newcomer);
    let file = server.folder.path().join("class.db");
    eventually(|| in_file(&file).get("earlier") == Some(&(1, guesses)));
    assert!(file.metadata().unwrap().len() < 2_500_000);
    eventually(|| open_files(&server) == files && server.metric("players") == 0);
}

#[test]
fn taking_every_seat_keeps_neither_a_newcomer_nor_the_teacher_out() {
    let server = Server::start(&["--max-players", "8"]);
    let mut greedy: Vec<_> = (0..8).map(|_| server.script()).collect();
    greedy[0].name("named");
    assert!(
        Client::new(TcpStream::connect(server.address).unwrap())
            .rest()
            .contains("The server is full")
    );

    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from(([127, 0, 0, 2], 0)).into()).unwrap();
    socket.connect(&server.address.into()).unwrap();
    let _newcomer = Client::new(socket.into()).greeted();
    assert!(greedy[1].rest().contains("displaced"));
    assert_eq!(
        [&server.json("/api/board")["online"], &server.json("/api/players")["online"]],
        [8, 8]
    );
}

#[test]
fn running_out_of_files_stops_no_game_and_passes() {
    let server = Server::start(&[]);
    let mut seated = server.script();
    let limit = |current| {
        let limit = Rlimit { current: Some(current), maximum: Some(200) };
        prlimit(Some(Pid::from_child(&server.process)), Resource::Nofile, limit).unwrap();
    };
    limit(3);
    let waiting = Client::new(TcpStream::connect(server.address).unwrap());
    server.log_until("cannot accept");
    seated.win();
    // A loop that spins never sleeps.
    let before = sleeps(&server);
    eventually(|| sleeps(&server) > before + 3);
    limit(200);
    waiting.greeted();
}

#[test]
fn a_log_reader_that_stalls_or_goes_away_stops_no_game() {
    for goes_away in [false, true] {
        let mut server = Server::spawn(&mut serve(&["--max-lines-per-sec", "0"]));
        if goes_away {
            drop(server.process.stderr.take());
        }
        // Every third line abandons a game, and so is logged. Soon that is more than a pipe holds.
        let mut client = server.script();
        eventually(|| {
            client.send("2\n1\nmenu\n".repeat(500));
            (0..1500).for_each(|_| drop(client.until("\r\n")));
            server.metric("log_lines_dropped_total") > 0
        });
        client.win();
        drop(client);
        server.signal(Signal::TERM);
        assert!(server.process.wait().unwrap().success());
    }
}

#[test]
fn a_line_that_came_while_the_server_was_suspended_beats_the_idle_timeout() {
    let server = Server::start(&["--idle-timeout", "1"]);
    let mut client = server.script();
    server.signal(Signal::STOP);
    client.send("1\n");
    thread::sleep(Duration::from_millis(1100));
    server.signal(Signal::CONT);
    assert!(client.until("\r\n").contains("guess"));
}

#[test]
fn closing_the_terminal_says_goodbye_and_saves() {
    // The tests may themselves run under nohup.
    let mut env = command("env");
    env.args(["--default-signal=HUP", BINARY]).args(ON_ANY_PORTS).args(["--results", "class.db"]);
    let mut server = Server::spawn(&mut env);
    let mut client = server.script();
    client.name("last");
    client.win();
    drop(server.process.stderr.take());
    server.signal(Signal::HUP);
    assert!(client.rest().contains("shutdown"));
    drop(client);
    assert!(server.process.wait().unwrap().success());
    assert_eq!(in_file(&server.folder.path().join("class.db"))["last"].0, 1);
}

#[test]
fn under_nohup_closing_the_terminal_changes_nothing() {
    let server = Server::spawn(command("nohup").arg(BINARY).args(ON_ANY_PORTS));
    let mut client = server.script();
    server.signal(Signal::HUP);
    client.win();
    server.script().win();
}

#[test]
#[ignore = "needs 12,000 open files"]
fn sigterm_with_10_000_players_says_goodbye_to_all_and_saves() {
    let mut server = Server::start(&["--results", "class.db"]);
    let mut players: Vec<_> = (1..10_000).map(|_| server.join()).collect();
    let mut last = server.script();
    last.name("last");
    last.win();
    let start = Instant::now();
    server.signal(Signal::TERM);
    assert!(server.process.wait().unwrap().success());
    assert!(start.elapsed() < Duration::from_secs(5));
    assert!(players.iter_mut().all(|player| player.rest().ends_with(GOODBYE)));
    assert_eq!(in_file(&server.folder.path().join("class.db"))["last"].0, 1);
}
