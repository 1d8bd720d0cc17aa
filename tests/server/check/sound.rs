//! Sound servers pass every stage, however they are written.

#[expect(dead_code, reason = "its `main` is for the command line")]
#[path = "../../../examples/from_scratch.rs"]
mod from_scratch;

use std::future::pending;
use std::io::{BufRead, BufReader};
use std::net::{SocketAddr, TcpListener};
use std::thread;
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};

use super::student::Quirk::*;
use super::{BASEBALL, MUKCHIBA, at_once, report, results, student};
use crate::support::*;

fn assert_passes(address: impl ToString, game: &str, seconds: u64) {
    let start = Instant::now();
    let (code, report) = report(address, game);
    assert_eq!((code, results(&report).as_str()), (0, "........."), "{game}: {report}");
    assert!(report["failure"].is_null(), "{report}");
    assert!(start.elapsed() < Duration::from_secs(seconds), "{game}: {:?}", start.elapsed());
}

fn model_answer() -> SocketAddr {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || runtime.block_on(from_scratch::serve(listener, pending::<()>())));
    address
}

#[test]
fn playline_and_the_examples_pass() {
    let menu = Server::start(&["--seed", "1"]);
    let no_menu =
        Server::start(&["--seed", "2", "--game", BASEBALL, "--hint-order", "balls-first"]);
    let servers = [
        (menu.address, BASEBALL),
        (menu.address, MUKCHIBA),
        (no_menu.address, BASEBALL),
        (model_answer(), BASEBALL),
        (crate::small_server::start(), MUKCHIBA),
    ];
    at_once(servers, |(address, game)| assert_passes(address, game, 20));
}

#[test]
fn what_the_handout_leaves_free_passes() {
    let styles: [&[_]; 7] = [
        &[],
        &[AddsTextToResults, AddsAnExampleToPrompts],
        &[AddsALineToPrompts, IgnoresABlankLine],
        &[AddsALateLineToPrompts, WritesAByteOrderMark, IgnoresABlankLine],
        &[WritesColours],
        &[SeedsFromMilliseconds],
        &[HasABacklogOfOne],
    ];
    let cases = styles.into_iter().flat_map(|style| [(style, BASEBALL), (style, MUKCHIBA)]);
    at_once(cases, |(quirks, game)| assert_passes(student::start(game, quirks), game, 20));
}

/// Played one after another, the games would take over two minutes.
#[test]
#[ignore = "waits for most of a minute"]
fn games_overlap_where_acks_are_delayed() {
    thread::scope(|scope| {
        for game in [BASEBALL, MUKCHIBA] {
            scope.spawn(move || assert_passes(student::start(game, &[MeetsDelayedAcks]), game, 75));
        }
    });
}

#[test]
fn a_server_that_is_still_starting_passes() {
    let socket = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let address = socket.local_addr().unwrap().as_socket().unwrap();
    thread::spawn(move || {
        // The delay is the quirk: until it ends, the port refuses every connection.
        thread::sleep(Duration::from_secs(1));
        socket.listen(128).unwrap();
        student::start_on(TcpListener::from(socket), BASEBALL, &[]);
    });
    assert_passes(address, BASEBALL, 30);
}

#[test]
#[ignore = "needs python3"]
fn a_sound_server_in_python_passes() {
    at_once([BASEBALL, MUKCHIBA], |game| {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/check/sound.py");
        let mut python = command("python3").args([file, game]).spawn().unwrap();
        let port = BufReader::new(python.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = format!("127.0.0.1:{port}");
        let checked = thread::spawn(move || assert_passes(address, game, 20)).join();
        python.kill().unwrap();
        python.wait().unwrap();
        checked.unwrap();
    });
}
