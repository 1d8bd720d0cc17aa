//! One player's part in one class, and where that puts them on the board.

use super::lists::{List, Merit};
use super::race;
use super::scorecard::{Scorecard, merit};
use crate::classroom::name::Name;
use crate::session::{Grade, League, Outcome, Report};
use crate::store::{Arrival, EntrantRow, MemberRow};

/// The settings that decide who is on which list.
#[derive(Clone, Copy, Default)]
pub struct BoardRules {
    pub rank_min_wins: u32,
    pub secret_fixed: bool,
}

#[derive(Default)]
pub struct Member {
    /// Their display name: shortened if it is too long, and numbered beside a namesake.
    pub name: Option<Name>,
    /// Whether the teacher has chosen the name.
    pub name_locked: bool,
    pub removed: bool,
    pub arrival: Arrival,
    pub scorecard: Scorecard,
    pub won_with_hints: u32,
    pub fixed_secret: FixedSecretGames,
    pub exams: u32,
    /// Their best exam, unless they are a student.
    pub public_grade: Option<Grade>,
    /// Their entry in the latest race. It is boxed, since most members have none.
    pub race_entry: Option<Box<EntrantRow>>,
}

/// A member's games against the fixed secret, added up until their first win. Later games prove
/// nothing, since they know the secret by then.
#[derive(Clone, Copy, Default)]
pub struct FixedSecretGames {
    pub guesses: u32,
    pub hinted: bool,
    /// Once they have won: how many games the class had finished then, and the league of the win.
    found: Option<(u64, League)>,
}

impl Member {
    pub fn set_row(&mut self, row: &MemberRow) {
        self.name = row.name.clone().map(Name::unchecked);
        self.name_locked = row.name_locked;
        self.removed = row.removed;
        self.arrival = self.arrival.min(row.arrival);
    }

    /// Counts a game. `games_finished` is the class's count, with this game in it.
    pub fn add_game(&mut self, report: Report, games_finished: u64) {
        let won = report.outcome == Outcome::Won;
        let hinted = report.moves_before_hint.is_some();
        self.scorecard.add(report);
        if won && hinted {
            self.won_with_hints = self.won_with_hints.saturating_add(1);
        }
        if report.secret_fixed && self.fixed_secret.found.is_none() {
            let games = &mut self.fixed_secret;
            games.guesses = games.guesses.saturating_add(report.moves);
            games.hinted = games.hinted || hinted;
            if won {
                games.found = Some((games_finished, report.league()));
            }
        }
    }

    pub fn add_exam(&mut self, public_grade: Option<Grade>) {
        self.exams = self.exams.saturating_add(1);
        self.public_grade = Grade::best(self.public_grade, public_grade);
    }

    pub fn name_on_the_board(&self) -> Option<&Name> {
        if self.removed { None } else { self.name.as_ref() }
    }

    /// The lists that they are on, and their merit in each. A member with no name is on none.
    pub fn merits(&self, rules: BoardRules) -> Vec<(List, Merit)> {
        let mut merits = Vec::new();
        if self.name_on_the_board().is_none() {
            return merits;
        }
        for (game, league, record) in self.scorecard.played() {
            merits.push((List::Ranking(game, league), merit(game, record, rules.rank_min_wins)));
        }
        if let Some((number, league)) = self.fixed_secret.found
            && rules.secret_fixed
        {
            merits.push((List::Finders(league), Merit::Found(number)));
        }
        if let Some(grade) = self.public_grade {
            merits.push((List::Exams, Merit::Exam(grade)));
        }
        if merits.is_empty() {
            merits.push((List::Newcomers, Merit::Unranked));
        }
        if let Some(entry) = &self.race_entry {
            merits.push((List::Race(entry.league()), race::merit(entry)));
        }
        merits
    }
}
