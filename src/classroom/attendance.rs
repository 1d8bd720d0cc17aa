//! A player's part in the current class. The next class starts without it.

use super::ranking::Scorecard;
use crate::session::{ExamScore, League, Outcome, Refusal};
use crate::store::GameRow;

#[derive(Default)]
pub struct Attendance {
    /// The games that have ended.
    pub card: Scorecard,
    pub won_with_hints: u32,
    pub found_fixed_secret: Option<Find>,
    /// Attempts at the exam, and the best that was repeatable with every secret solved.
    pub exams: u32,
    pub best_exam: Option<ExamScore>,
    pub last_refused: Option<Box<RefusedLine>>,
    /// The teacher has chosen the name.
    pub name_locked: bool,
    /// By the teacher. The player is kept so that their row in the sheets can still be renamed.
    pub removed: bool,
    /// See `flood.rs`.
    pub reserve_used: u16,
}

/// A player's first win against the fixed secret. Later ones prove nothing.
#[derive(Clone, Copy)]
pub struct Find {
    /// Which of the class's finished games it was.
    pub number: u64,
    pub league: League,
    pub guesses: u32,
}

pub struct RefusedLine {
    /// `None` if it could not be read, or may hold a code.
    pub line: Option<Box<str>>,
    pub refusal: Refusal,
}

impl Attendance {
    /// Counts a game, after which the class has finished so many.
    pub fn add(&mut self, GameRow { report, .. }: GameRow, finished: u64) {
        self.card.add(report);
        if report.outcome == Outcome::Won && report.moves_before_hint.is_some() {
            self.won_with_hints = self.won_with_hints.saturating_add(1);
        }
        if self.card.unranked_wins > 0 {
            let find = Find { number: finished, league: report.league(), guesses: report.moves };
            self.found_fixed_secret.get_or_insert(find);
        }
    }

    pub fn note_refusal(&mut self, line: Option<&str>, refusal: Refusal) {
        let line =
            line.filter(|_| !matches!(refusal, Refusal::UnknownCode | Refusal::NameHoldsCode));
        self.last_refused = Some(Box::new(RefusedLine { line: line.map(Into::into), refusal }));
    }
}
