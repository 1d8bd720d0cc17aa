//! The homework as a student does it: `docs/starter.py`, with the handout's second step written.

use serde_json::json;

use crate::support::*;

/// Guesses the first number that fits every clue. `cache` only makes the test quick.
const SOLVER: &str = "
import functools, starter
def score(secret, guess):
    strikes = sum(a == b for a, b in zip(secret, guess))
    return strikes, len(set(secret) & set(guess)) - strikes
@functools.cache
def first_fit(clues):
    return next(it for it in starter.ALL_GUESSES if all(score(it, c[0]) == c[1:] for c in clues))
starter.choose_guess = lambda clues: first_fit(tuple(clues))
starter.main()
";

#[test]
#[ignore = "needs python3"]
fn the_starter_says_whether_an_exam_has_reached_the_grade_sheet() {
    let server = Server::start(&["--max-lines-per-sec", "0"]);
    let saved = server.post("/api/sections", json!({"label": "A", "list": "20301 김이준"}));
    let exam = |flags: [&str; 2]| {
        let mut python = command("python3");
        python.env("PYTHONPATH", concat!(env!("CARGO_MANIFEST_DIR"), "/docs"));
        python.args([
            "-B",
            "-c",
            SOLVER,
            "127.0.0.1",
            &server.address.port().to_string(),
            "--exam",
        ]);
        let output = run(python.args(flags), b"");
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap()
    };
    let total = || server.json("/api/grades?section=1")["rows"][0]["total"].take();

    let told = exam(["--name", "김이준"]);
    assert!(
        told.starts_with("명단에 있는 이름입니다.") && told.contains("--resume CODE"),
        "{told}"
    );
    let told = exam(["--name", "호랑이"]);
    assert!(told.contains("total 2450") && told.contains("on no class list"), "{told}");
    assert_eq!(total(), json!(null));

    let told = exam(["--resume", saved["students"][0]["code"].as_str().unwrap()]);
    assert!(told.contains("성적표에 올랐습니다.") && told.contains(": A 20301 김이준"), "{told}");
    assert_eq!(total(), 2450);
}
