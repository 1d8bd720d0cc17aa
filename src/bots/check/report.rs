//! The verdict on each stage, and how they are printed.

use std::collections::BTreeMap;
use std::io::{self, Write};
use std::process::ExitCode;

use serde_json::{Value, json};
use strum::{EnumIter, IntoEnumIterator, IntoStaticStr};

use super::failure::{Checked, Failure, Symptom};
use super::transcript::Direction;
use crate::bilingual::{Bilingual, bilingual};
use crate::session::Lang;

/// The stages, in the order of the handout and the report. `--json` has their names in snake case.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, EnumIter, IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Stage {
    Answers,
    Rules,
    Randomness,
    BadInput,
    Replay,
    Stream,
    Crowd,
    Isolation,
    Survival,
}

impl Stage {
    pub fn title(self, lang: Lang) -> &'static str {
        let (korean, english) = match self {
            Self::Answers => ("접속하면 대답한다", "It answers"),
            Self::Rules => ("여러 판 동안 규칙을 지킨다", "The rules hold over many games"),
            Self::Randomness => ("컴퓨터의 선택이 매번 다르다", "The computer's choices vary"),
            Self::BadInput => ("잘못된 입력에는 [ERROR]로 답한다", "Bad input gets [ERROR]"),
            Self::Replay => ("다시 하기와 종료가 된다", "Replay and quitting work"),
            Self::Stream => ("TCP를 스트림으로 읽는다", "TCP is read as a stream"),
            Self::Crowd => ("50명이 동시에 한다", "Fifty play at once"),
            Self::Isolation => ("한 명 때문에 멈추지 않는다", "Nobody holds up the rest"),
            Self::Survival => ("클라이언트가 사라져도 버틴다", "It outlives clients that vanish"),
        };
        lang.pick(korean, english)
    }
}

pub enum Verdict {
    Passed,
    Failed(Failure),
    /// The stage could not be run, for this reason.
    Skipped(Bilingual),
}

impl From<Checked> for Verdict {
    fn from(result: Checked) -> Self {
        match result {
            Ok(()) => Self::Passed,
            Err(failure) => Self::Failed(failure),
        }
    }
}

#[derive(Default)]
pub struct Report {
    verdicts: BTreeMap<Stage, Verdict>,
}

impl Report {
    pub fn set(&mut self, stage: Stage, verdict: Verdict) {
        self.verdicts.insert(stage, verdict);
    }

    /// Skips every stage that has no verdict yet.
    pub fn skip_the_rest(&mut self, reason: &Bilingual) {
        for stage in Stage::iter() {
            self.verdicts.entry(stage).or_insert_with(|| Verdict::Skipped(reason.clone()));
        }
    }

    pub fn has_passed(&self, stage: Stage) -> bool {
        matches!(self.verdicts.get(&stage), Some(Verdict::Passed))
    }

    pub fn failure(&self, stage: Stage) -> Option<&Failure> {
        match self.verdicts.get(&stage) {
            Some(Verdict::Failed(failure)) => Some(failure),
            _ => None,
        }
    }

    fn passed(&self) -> usize {
        Stage::iter().filter(|&stage| self.has_passed(stage)).count()
    }

    fn has_connected(&self) -> bool {
        self.failure(Stage::Answers).is_none_or(|failure| failure.symptom != Symptom::Unreachable)
    }

    pub fn exit_code(&self) -> ExitCode {
        if !self.has_connected() {
            ExitCode::from(2)
        } else if self.passed() < Stage::iter().len() {
            ExitCode::FAILURE
        } else {
            ExitCode::SUCCESS
        }
    }

    pub fn write_text(&self, out: &mut impl Write, lang: Lang) -> io::Result<()> {
        let mut last_reason = "";
        for (number, (stage, verdict)) in (1..).zip(&self.verdicts) {
            let result = match verdict {
                Verdict::Passed => lang.pick("통과", "pass"),
                Verdict::Failed(_) => lang.pick("실패", "FAIL"),
                Verdict::Skipped(_) => lang.pick("생략", "skip"),
            };
            writeln!(out, "{result}  {number}. {}", stage.title(lang))?;
            match verdict {
                Verdict::Failed(failure) => write_failure(out, failure, lang)?,
                // A reason that several stages share is given once.
                Verdict::Skipped(reason) if reason.words(lang) != last_reason => {
                    last_reason = reason.words(lang);
                    writeln!(out, "      {}  {last_reason}", lang.pick("이유", "because "))?;
                }
                _ => {}
            }
        }
        let all = Stage::iter().len();
        let passed = self.passed();
        let total = bilingual!("{all}단계 중 {passed}단계 통과", "{passed} of {all} stages passed");
        writeln!(out, "{}", total.words(lang))
    }

    pub fn to_json(&self, lang: Lang) -> Value {
        let mut stages = Vec::new();
        for (&stage, verdict) in &self.verdicts {
            let name: &str = stage.into();
            stages.push(match verdict {
                Verdict::Passed => json!({ "name": name, "result": "passed" }),
                Verdict::Failed(failure) => {
                    json!({ "name": name, "result": "failed", "failure": failure_json(failure, lang) })
                }
                Verdict::Skipped(reason) => {
                    json!({ "name": name, "result": "skipped", "reason": reason.words(lang) })
                }
            });
        }
        let first_failure = Stage::iter().find_map(|stage| self.failure(stage));
        json!({
            "connected": self.has_connected(),
            "passed": self.passed(),
            "stages": stages,
            "failure": first_failure.map(|failure| failure_json(failure, lang)),
        })
    }
}

fn write_failure(out: &mut impl Write, failure: &Failure, lang: Lang) -> io::Result<()> {
    for entry in &failure.transcript {
        let label = match entry.direction {
            Direction::Sent => lang.pick("보냄", "sent    "),
            Direction::Received => lang.pick("받음", "received"),
        };
        writeln!(out, "      {label}  \"{}\"", entry.text)?;
    }
    writeln!(out, "      {}  {}", lang.pick("기대", "expected"), failure.expected.words(lang))?;
    writeln!(out, "      {}  {}", lang.pick("도움", "hint    "), failure.hint.words(lang))
}

fn failure_json(failure: &Failure, lang: Lang) -> Value {
    json!({
        "transcript": failure.transcript,
        "expected": failure.expected.words(lang),
        "mistake": failure.hint.words(lang),
    })
}
