//! What the report holds, as text and as JSON.

use std::net::SocketAddr;
use std::time::{Duration, Instant};

use socket2::{Domain, Socket, Type};

use super::student::Quirk::*;
use super::{BASEBALL, check, report, results, student};

#[test]
fn each_failed_stage_has_its_own_failure() {
    let mistakes = [CountsStrikesAsBalls, AcceptsRepeatedDigits, DropsItsBuffer, DiesAtAReset];
    let (code, report) = report(student::start(BASEBALL, &mistakes), BASEBALL);
    assert_eq!((code, results(&report).as_str()), (1, ".F.F.F..F"), "{report}");
    assert_eq!(report["passed"], 5);
    assert_eq!(report["connected"], true);
    let stages = report["stages"].as_array().unwrap();
    let names: Vec<&str> = stages.iter().map(|stage| stage["name"].as_str().unwrap()).collect();
    assert_eq!(
        names.join(" "),
        "answers rules randomness bad_input replay stream crowd isolation survival"
    );
    assert_eq!(report["failure"], stages[1]["failure"]);
    for (index, words) in [(1, "as a ball"), (3, "`112`"), (5, "two lines"), (8, "reset")] {
        let failure = &stages[index]["failure"];
        assert!(failure["mistake"].as_str().unwrap().contains(words), "{failure}");
        assert!(failure["expected"].is_string() && failure["transcript"].is_array(), "{failure}");
    }
}

#[test]
fn a_failure_shows_the_bytes_in_korean() {
    let output = check(student::start(BASEBALL, &[AcceptsRepeatedDigits]), &[]);
    let text = String::from_utf8(output.stdout).unwrap();
    for part in [
        "통과  3. ",
        "실패  4. ",
        "보냄  \"112\\n\"\n",
        "기대  [ERROR]",
        "통과  9. ",
        "9단계 중 8단계 통과\n",
    ] {
        assert!(text.contains(part), "{text}");
    }
}

#[test]
fn a_transcript_is_short_and_cannot_act_on_the_terminal() {
    let output = check(student::start(BASEBALL, &[BabblesForEver]), &["--lang", "en"]);
    let text = String::from_utf8(output.stdout).unwrap();
    assert!(text.starts_with("FAIL  1. It answers\n") && text.len() < 2000, "{text}");
    assert!(text.contains(r"\u{1b}[2J환영합니다\n") && !text.contains('\x1b'), "{text}");
    assert!(text.contains("skip  2. ") && text.matches("because").count() == 1, "{text}");
}

#[test]
fn it_soon_exits_2_if_it_cannot_connect() {
    // Bound and not listening, so that no other test can take the port.
    let closed = Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    closed.bind(&SocketAddr::from(([127, 0, 0, 1], 0)).into()).unwrap();
    let address = closed.local_addr().unwrap().as_socket().unwrap();
    for address in [address.to_string(), "127.0.0.1".into()] {
        let start = Instant::now();
        let (code, report) = report(&address, BASEBALL);
        assert_eq!((code, results(&report).as_str()), (2, "Fssssssss"));
        assert_eq!(report["connected"], false);
        assert!(report["failure"]["expected"].as_str().unwrap().contains(&address), "{report}");
        assert!(start.elapsed() < Duration::from_secs(15));
    }
}
