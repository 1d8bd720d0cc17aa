//! `playline check`: examines a student's own server, in stages, over the plain-text dialogue.

mod dialogue;
mod failure;
mod player;
mod stages;

use std::cmp::Ordering;
use std::io::{self, Write};
use std::process::ExitCode;
use std::time::Duration;

use anyhow::Result;
use clap::Args;
use serde_json::{Value, json};
use tokio::time::timeout;

use super::client::resolve;
use super::referee::Game;
use crate::bilingual::bilingual;
use crate::session::Lang;
use failure::{Direction, Failure, Transcript};
use stages::Checker;

/// Each stage's name for an autograder and its titles, in the order of [`Checker::run`].
const STAGES: [(&str, &str, &str); 9] = [
    ("answers", "접속하면 대답한다", "It answers"),
    ("rules", "여러 판 동안 규칙을 지킨다", "The rules hold over many games"),
    ("randomness", "컴퓨터의 선택이 매번 다르다", "The computer's choices vary"),
    ("bad_input", "잘못된 입력에는 [ERROR]로 답한다", "Bad input gets [ERROR]"),
    ("replay", "다시 하기와 종료가 된다", "Replay and quitting work"),
    ("stream", "TCP를 스트림으로 읽는다", "TCP is read as a stream"),
    ("crowd", "50명이 동시에 한다", "Fifty play at once"),
    ("isolation", "한 명 때문에 멈추지 않는다", "Nobody holds up the rest"),
    ("survival", "클라이언트가 사라져도 버틴다", "It outlives clients that vanish"),
];

/// A sound server needs a few. This bounds a run whose every answer comes just in time.
const MAX_SECONDS: u64 = 120;

/// Examine a student's own server, in nine stages
#[derive(Debug, Args)]
#[command(after_help = "It exits 0 if all pass, 1 if a stage fails, and 2 if it cannot connect.")]
pub struct Options {
    /// The server to examine. Nothing else is connected to
    #[arg(value_name = "HOST:PORT")]
    address: String,
    /// The game that it plays
    #[arg(long, default_value = "baseball", ignore_case = true)]
    game: Game,
    /// The language of the report: ko or en. The dialogue is always Korean
    #[arg(long, default_value = "ko", value_parser = language)]
    lang: Lang,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

fn language(text: &str) -> Result<Lang, &'static str> {
    text.parse().or(Err("it must be ko or en"))
}

pub async fn run(Options { address, game, lang, json }: Options) -> Result<ExitCode> {
    let mut passed = 0;
    let examine = async {
        let found = resolve(&address).await.map_err(|it| Failure::unreachable(&address, it))?;
        let checker = Checker { address: found, game };
        let on_pass = || {
            if !json {
                // If nobody reads the report, the exit code still tells.
                let _ = print_stage(lang.pick("통과", "pass"), passed, lang);
            }
            passed += 1;
        };
        checker.run(on_pass).await
    };
    let failure = match timeout(Duration::from_secs(MAX_SECONDS), examine).await {
        Ok(result) => result.err(),
        Err(_) => Some(Failure::new(
            Transcript::default(),
            bilingual!(
                "{MAX_SECONDS}초 안에 끝나는 검사",
                "a check that ends within {MAX_SECONDS} s"
            ),
            bilingual!(
                "대답이 너무 느립니다. sleep을 빼세요.",
                "It answers too slowly. Take out any sleep."
            ),
        )),
    };
    let is_connected = passed > 0 || failure.as_ref().is_none_or(|it| it.transcript.is_some());
    if json {
        writeln!(io::stdout(), "{}", to_json(is_connected, passed, failure.as_ref(), lang))?;
    } else {
        print_ending(passed, failure.as_ref(), lang)?;
    }
    Ok(ExitCode::from(if is_connected { u8::from(failure.is_some()) } else { 2 }))
}

fn print_stage(result: &str, index: usize, lang: Lang) -> io::Result<()> {
    let (_, korean, english) = STAGES[index];
    writeln!(io::stdout(), "{result}  {}. {}", index + 1, lang.pick(korean, english))
}

fn print_ending(passed: usize, failure: Option<&Failure>, lang: Lang) -> io::Result<()> {
    let (mut out, all) = (io::stdout(), STAGES.len());
    if let Some(Failure { transcript, expected, mistake }) = failure {
        print_stage(lang.pick("실패", "FAIL"), passed, lang)?;
        for (direction, text) in transcript.iter().flat_map(Transcript::shown) {
            let label = match direction {
                Direction::Sent => lang.pick("보냄", "sent    "),
                Direction::Received => lang.pick("받음", "received"),
            };
            writeln!(out, "      {label}  \"{text}\"")?;
        }
        writeln!(out, "      {}  {}", lang.pick("기대", "expected"), expected.words(lang))?;
        writeln!(out, "      {}  {}", lang.pick("짐작", "likely  "), mistake.words(lang))?;
    }
    let total = bilingual!("{all}단계 중 {passed}단계 통과", "{passed} of {all} stages passed");
    writeln!(out, "{}", total.words(lang))
}

fn to_json(is_connected: bool, passed: usize, failure: Option<&Failure>, lang: Lang) -> Value {
    let stages = STAGES.iter().enumerate().map(|(index, (name, ..))| {
        let result = match index.cmp(&passed) {
            Ordering::Less => "passed",
            Ordering::Equal => "failed",
            Ordering::Greater => "skipped",
        };
        json!({ "name": name, "result": result })
    });
    let failure = failure.map(|Failure { transcript, expected, mistake }| {
        let entries = transcript.iter().flat_map(Transcript::shown);
        let entries = entries.map(|(way, text)| json!({ "direction": way, "text": text }));
        json!({
            "transcript": Vec::from_iter(entries),
            "expected": expected.words(lang),
            "mistake": mistake.words(lang),
        })
    });
    let stages = Vec::from_iter(stages);
    json!({ "connected": is_connected, "passed": passed, "stages": stages, "failure": failure })
}
