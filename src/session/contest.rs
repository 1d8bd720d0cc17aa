//! The scores of a race and of an exam, as replies and events carry them.

use serde::Serialize;

use crate::game::baseball::Inning;

/// How far an attempt has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RaceScore {
    pub solved: u8,
    /// The guesses of the solved games only. If the game under way counted too, a player who tried
    /// it would rank behind one who stopped.
    pub guesses: u32,
    /// Whether any of it was played in script mode.
    pub scripted: bool,
}

/// What an entrant is told at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RaceResult {
    /// `None` for whoever solved nothing.
    pub rank: Option<usize>,
    /// How many the rank is among: the entrants of the same league.
    pub of: usize,
    pub solved: u8,
    pub guesses: u32,
}

/// An exam so far.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct ExamScore {
    /// Games that have ended, solved or not.
    pub games: u16,
    pub solved: u16,
    /// The guesses of those games, and the most that one took.
    pub total: u32,
    pub worst: u32,
    /// Whether the same clues have always led to the same guess. A solver that strikes off the
    /// secrets it has seen would beat the optimum, and fails this.
    pub repeatable: bool,
}

impl ExamScore {
    pub fn is_finished(self) -> bool {
        usize::from(self.games) == Inning::COUNT
    }

    /// Only a valid exam has a grade. It is valid if it is repeatable and every secret was solved.
    pub fn grade(self) -> Option<Grade> {
        let is_valid = self.repeatable && usize::from(self.solved) == Inning::COUNT;
        if is_valid { Some(Grade { total: self.total, worst: self.worst }) } else { None }
    }
}

/// What a valid exam comes to. Lower is better, and the worst game settles equal totals.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Grade {
    pub total: u32,
    pub worst: u32,
}

impl Grade {
    /// The better of the two. `Option::min` would prefer `None` to any grade.
    pub fn best(one: Option<Self>, other: Option<Self>) -> Option<Self> {
        match (one, other) {
            (Some(one), Some(other)) => Some(one.min(other)),
            (Some(only), None) | (None, Some(only)) => Some(only),
            (None, None) => None,
        }
    }
}
