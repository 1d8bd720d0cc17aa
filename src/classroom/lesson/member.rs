//! One player's part in one class, and where that puts them on the board.

use super::lists::{List, Merit};
use super::race;
use super::scorecard::{Scorecard, merit};
use crate::classroom::name::Name;
use crate::session::{Grade, League, Outcome, Report};
use crate::store::EntrantRow;

#[derive(Default)]
pub struct Member {
    /// As this class shows it: shortened if it is too long, and numbered beside a namesake.
    pub name: Option<Name>,
    /// The teacher has chosen the name.
    pub name_locked: bool,
    /// By the teacher. The member is kept so that their row in the sheets can still be renamed.
    pub removed: bool,
    pub ended_games: Scorecard,
    /// A game in progress that a hint has already given up.
    pub hinted_game: Option<Report>,
    pub won_with_hints: u32,
    pub search: Search,
    pub exams: u32,
    /// Its total, and its worst game.
    pub best_exam: Option<Grade>,
    /// In the latest race. Boxed, since most members have none.
    pub race_entry: Option<Box<EntrantRow>>,
}

/// All games against the fixed secret, up to the first win. Later ones prove nothing.
#[derive(Clone, Copy, Default)]
pub struct Search {
    pub guesses: u32,
    pub hinted: bool,
    /// Which of the class's finished games was that win.
    found: Option<(u64, League)>,
}

impl Member {
    /// Counts a game, after which the class has finished so many.
    pub fn add_game(&mut self, report: Report, finished: u64) {
        let (won, hinted) = (report.outcome == Outcome::Won, report.moves_before_hint.is_some());
        self.ended_games.add(report);
        self.won_with_hints = self.won_with_hints.saturating_add((won && hinted).into());
        if !report.ranked && self.search.found.is_none() {
            self.search = Search {
                guesses: self.search.guesses.saturating_add(report.moves),
                hinted: self.search.hinted || hinted,
                found: won.then_some((finished, report.league())),
            };
        }
    }

    /// What they are ranked by.
    pub fn scorecard(&self) -> Scorecard {
        let mut card = self.ended_games;
        self.hinted_game.into_iter().for_each(|report| card.add(report));
        card
    }

    pub fn name_on_the_board(&self) -> Option<&Name> {
        self.name.as_ref().filter(|_| !self.removed)
    }

    /// Whether this class's sheet has a row for them: for a name, or for a guest's games.
    pub fn has_a_row(&self) -> bool {
        self.name.is_some() || self.ended_games != Scorecard::default()
    }

    /// The lists that they are on. It takes a name.
    pub fn places(&self, rank_min_wins: u32, secret_fixed: bool) -> Vec<(List, Merit)> {
        if self.name_on_the_board().is_none() {
            return Vec::new();
        }
        let ranking = |(game, league, record)| {
            (List::Ranking(game, league), merit(game, record, rank_min_wins))
        };
        let mut places: Vec<_> = self.scorecard().played().map(ranking).collect();
        let found = self.search.found.filter(|_| secret_fixed);
        places.extend(found.map(|(number, league)| (List::Finders(league), Merit::Found(number))));
        if places.is_empty() {
            places.push((List::Newcomers, Merit::Unranked));
        }
        places.extend(
            self.best_exam.map(|Grade { total, worst }| (List::Exams, Merit::Exam(total, worst))),
        );
        places
            .extend(self.race_entry.iter().map(|row| (List::Race(row.league()), race::merit(row))));
        places
    }
}
