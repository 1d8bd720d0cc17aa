//! `playline check`, on sound servers and on servers with mistakes.

mod broken;
mod report;
mod sound;
mod student;

use std::panic::{AssertUnwindSafe, catch_unwind};
use std::process::Output;
use std::thread;

use parking_lot::Mutex;
use serde_json::Value;

use crate::support::*;

const BASEBALL: &str = "baseball";
const MUKCHIBA: &str = "mukchiba";
/// A check mostly waits, so this many can run at once on two cores.
const CHECKS_AT_ONCE: usize = 24;

fn check(address: impl ToString, flags: &[&str]) -> Output {
    run(command(BINARY).args(["check", &address.to_string()]).args(flags), b"")
}

/// The exit code, and the report in English.
fn report(address: impl ToString, game: &str) -> (i32, Value) {
    let output = check(address, &["--game", game, "--lang", "en", "--json"]);
    (output.status.code().unwrap(), serde_json::from_slice(&output.stdout).unwrap())
}

/// A letter for each stage in order: `.` if it has passed, `F` if failed, and `s` if skipped.
fn results(report: &Value) -> String {
    let letter = |stage: &Value| match stage["result"].as_str().unwrap() {
        "passed" => '.',
        "failed" => 'F',
        "skipped" => 's',
        other => panic!("{other} is no result"),
    };
    report["stages"].as_array().unwrap().iter().map(letter).collect()
}

/// Runs `test` on every case, several at a time. Tests take turns at this, since a check is timed.
fn at_once<T: Send>(cases: impl IntoIterator<Item = T>, test: impl Fn(T) + Sync) {
    static TURN: Mutex<()> = Mutex::new(());
    let _turn = TURN.lock();
    let waiting = Mutex::new(Vec::from_iter(cases).into_iter());
    let next_case = || waiting.lock().next();
    let failures = Mutex::new(0);
    thread::scope(|scope| {
        for _ in 0..CHECKS_AT_ONCE {
            scope.spawn(|| {
                while let Some(case) = next_case() {
                    if catch_unwind(AssertUnwindSafe(|| test(case))).is_err() {
                        *failures.lock() += 1;
                    }
                }
            });
        }
    });
    assert_eq!(failures.into_inner(), 0, "cases have failed");
}
