//! `playline check`, on sound servers and on servers with one mistake each.

#[expect(dead_code, reason = "its `main` is for the command line")]
#[path = "../../../examples/from_scratch.rs"]
mod from_scratch;
mod student;

use std::future::pending;
use std::io::{BufRead, BufReader};
use std::net::SocketAddr;
use std::process::Output;
use std::thread;
use std::time::{Duration, Instant};

use serde_json::{Value, json};
use socket2::{Domain, Socket, Type};

use crate::support::*;
use student::Mistake::*;

const BASEBALL: &str = "baseball";
const MUKCHIBA: &str = "mukchiba";

fn check(address: impl ToString, flags: &[&str]) -> Output {
    run(command(BINARY).args(["check", &address.to_string()]).args(flags), b"")
}

/// The exit code, and the report in English.
fn report(address: impl ToString, game: &str) -> (Option<i32>, Value) {
    let output = check(address, &["--game", game, "--lang", "en", "--json"]);
    (output.status.code(), serde_json::from_slice(&output.stdout).unwrap())
}

/// A check mostly waits, so those of one test run at once.
/// Tests take turns, since a check is timed.
fn at_once<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    static TURN: parking_lot::Mutex<()> = parking_lot::Mutex::new(());
    let _turn = TURN.lock();
    thread::scope(|scope| {
        for case in cases {
            scope.spawn(|| test(case));
        }
    });
}

fn assert_sound((address, game): (SocketAddr, &str)) {
    let start = Instant::now();
    let (code, report) = report(address, game);
    assert_eq!((code, &report["passed"]), (Some(0), &json!(9)), "{game}: {report}");
    assert!(start.elapsed() < Duration::from_secs(20));
}

fn model_answer() -> SocketAddr {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || runtime.block_on(from_scratch::serve(listener, pending::<()>())));
    address
}

#[test]
fn playline_the_examples_and_a_sound_student_pass() {
    let menu = Server::start(&[]);
    let no_menu = Server::start(&["--game", BASEBALL, "--hint-order", "balls-first"]);
    let servers = [
        (menu.address, BASEBALL),
        (menu.address, MUKCHIBA),
        (no_menu.address, BASEBALL),
        (model_answer(), BASEBALL),
        (crate::small_server::start(), MUKCHIBA),
        (student::start(BASEBALL, Nothing), BASEBALL),
        (student::start(MUKCHIBA, Nothing), MUKCHIBA),
    ];
    at_once(servers, assert_sound);
}

#[test]
#[ignore = "needs python3"]
fn a_sound_server_in_python_passes() {
    at_once([BASEBALL, MUKCHIBA], |game| {
        let file = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/server/check/sound.py");
        let mut python = command("python3").args([file, game]).spawn().unwrap();
        let port = BufReader::new(python.stdout.take().unwrap()).lines().next().unwrap().unwrap();
        let address = SocketAddr::from(([127, 0, 0, 1], port.parse().unwrap()));
        let checked = thread::spawn(move || assert_sound((address, game))).join();
        python.kill().unwrap();
        python.wait().unwrap();
        checked.unwrap();
    });
}

#[test]
fn each_mistake_fails_its_own_stage_and_is_named() {
    let cases = [
        (1, BASEBALL, WaitsForTheClient, "must speak first"),
        (1, MUKCHIBA, NeverFlushesAnAnswer, "not flushed"),
        (1, BASEBALL, WritesCp949, "not UTF-8"),
        (1, BASEBALL, WritesAscii, "not UTF-8"),
        (1, BASEBALL, MisspellsThePrompt, "worded otherwise"),
        (1, BASEBALL, BabblesForEver, "worded otherwise"),
        (2, BASEBALL, CountsStrikesAsBalls, "also counts as a ball"),
        (2, BASEBALL, HidesAZero, "has a 0"),
        (2, BASEBALL, PrintsZeroCounts, "count of 0"),
        (2, MUKCHIBA, KeepsTheOpeningNumbers, "misnumbered"),
        (2, MUKCHIBA, CrownsTheWrongSide, "its holder wins"),
        (2, MUKCHIBA, ShowsTheWrongTurn, "wrong state"),
        (2, MUKCHIBA, NeverLetsAGameEnd, "depends on the player's"),
        (3, BASEBALL, LetsTheFirstGuessWin, "the draw is fixed"),
        (3, BASEBALL, SeedsConnectionsAlike, "one seed"),
        (3, MUKCHIBA, SeedsConnectionsAlike, "one seed"),
        (3, BASEBALL, SeedsReplaysAlike, "A replay"),
        (3, MUKCHIBA, SeedsReplaysAlike, "A replay"),
        (3, MUKCHIBA, NeverShowsPaper, "too narrow"),
        (4, BASEBALL, AcceptsRepeatedDigits, "is not refused"),
        (4, BASEBALL, ClosesAfterAnError, "an exception"),
        (4, MUKCHIBA, ClosesAtABlankLine, "blank line"),
        (4, BASEBALL, RedrawsAfterAnError, "does not go on"),
        (4, MUKCHIBA, ForgivesAFoul, "the turn goes to the computer"),
        (5, BASEBALL, ClosesAfterAWin, "connection ended"),
        (5, MUKCHIBA, ClosesAfterAWin, "connection ended"),
        (5, BASEBALL, ReplaysAtAnyLine, "is not refused"),
        (5, MUKCHIBA, StaysOpenAfterQuit, "not closed"),
        (6, BASEBALL, TakesAReadForALine, "One read is not one line"),
        (6, MUKCHIBA, TakesAReadForALine, "One read is not one line"),
        (6, BASEBALL, DropsItsBuffer, "keep the rest"),
        (6, BASEBALL, AnswersHalfALine, "Gather bytes"),
        (6, MUKCHIBA, KeepsTheCarriageReturn, "drop the \\r"),
        (7, BASEBALL, ServesOneAtATime, "With 1 connected"),
        (7, MUKCHIBA, HasTwentyThreads, "serves no more"),
        (7, BASEBALL, SharesTheSecret, "global or static"),
        (7, MUKCHIBA, SharesTheTurn, "global or static"),
        (8, BASEBALL, BlocksOnHalfALine, "half a line"),
        // Elsewhere a send buffer may have room for every answer.
        #[cfg(target_os = "linux")]
        (8, BASEBALL, BlocksOnAWrite, "read no answer"),
        (8, MUKCHIBA, OverflowsItsBuffer, "endless line"),
        (9, BASEBALL, DiesAtEndOfInput, "end of input"),
        (9, BASEBALL, DiesAtAFailedWrite, "SIGPIPE"),
        (9, MUKCHIBA, DiesAtAReset, "was reset"),
    ];
    at_once(cases, |(stage, game, mistake, words)| {
        let (code, report) = report(student::start(game, mistake), game);
        let found = (code, &report["passed"], &report["stages"][stage - 1]["result"]);
        assert_eq!(found, (Some(1), &json!(stage - 1), &json!("failed")), "{mistake:?}: {report}");
        let named = report["failure"]["mistake"].as_str().unwrap();
        assert!(named.contains(words), "{mistake:?}: {report}");
    });
}

#[test]
fn a_failure_shows_the_bytes_in_korean_or_english() {
    let text = |mistake, flags: &[&str]| {
        String::from_utf8(check(student::start(BASEBALL, mistake), flags).stdout).unwrap()
    };
    let korean = text(AcceptsRepeatedDigits, &[]);
    for part in
        ["통과  3. ", "실패  4. ", "보냄  \"121\\n\"\n", "기대  [ERROR]", "9단계 중 3단계 통과\n"]
    {
        assert!(korean.contains(part), "{korean}");
    }
    let english = text(BabblesForEver, &["--lang", "en"]);
    assert!(english.starts_with("FAIL  1. It answers\n") && english.len() < 2000, "{english}");
    assert!(english.contains(r"\u{1b}[2J환영합니다\n") && !english.contains('\x1b'), "{english}");
}

#[test]
fn it_exits_2_if_it_cannot_connect() {
    // Bound and not listening, so that no other test can take the port.
    let closed = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    closed.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let address = closed.local_addr().unwrap().as_socket().unwrap();
    for address in [address.to_string(), "127.0.0.1".into()] {
        let (code, report) = report(&address, BASEBALL);
        assert_eq!((code, &report["connected"]), (Some(2), &json!(false)));
        assert!(report["failure"]["expected"].as_str().unwrap().contains(&address), "{report}");
    }
}
