//! One player's part in one class, and where that puts them on the board.

use super::lists::{List, Merit};
use super::race;
use super::scorecard::{Scorecard, merit};
use crate::classroom::name::Name;
use crate::session::{Grade, League, Outcome, Report};
use crate::store::{AttendanceRow, EntrantRow, PlayerId};

/// What decides who is on which list.
#[derive(Clone, Copy, Default)]
pub struct BoardRules {
    pub rank_min_wins: u32,
    pub secret_fixed: bool,
}

#[derive(Default)]
pub struct Member {
    /// As this class shows it: shortened if it is too long, and numbered beside a namesake.
    pub name: Option<Name>,
    /// These three are as in [`AttendanceRow`].
    pub name_locked: bool,
    pub removed: bool,
    pub attended: bool,
    pub scorecard: Scorecard,
    pub won_with_hints: u32,
    pub search: Search,
    pub exams: u32,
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
    pub fn set_attendance(&mut self, row: &AttendanceRow) {
        self.name = row.name.clone().map(Name::unchecked);
        (self.name_locked, self.removed, self.attended) =
            (row.name_locked, row.removed, row.attended);
    }

    /// Takes over the results of `other`, who has turned out to be this `player` too.
    pub fn absorb(&mut self, player: PlayerId, other: Member) {
        self.attended |= other.attended;
        self.scorecard.absorb(other.scorecard);
        self.won_with_hints += other.won_with_hints;
        self.search = Search {
            guesses: self.search.guesses.saturating_add(other.search.guesses),
            hinted: self.search.hinted || other.search.hinted,
            found: self.search.found.into_iter().chain(other.search.found).min_by_key(|it| it.0),
        };
        self.exams += other.exams;
        self.best_exam = Grade::best(self.best_exam, other.best_exam);
        let other_entry = other.race_entry.map(|row| Box::new(EntrantRow { player, ..*row }));
        self.race_entry = self.race_entry.take().or(other_entry);
    }

    /// Counts a game, after which the class has finished so many.
    pub fn add_game(&mut self, report: Report, finished: u64) {
        let (won, hinted) = (report.outcome == Outcome::Won, report.moves_before_hint.is_some());
        self.scorecard.add(report);
        self.won_with_hints = self.won_with_hints.saturating_add((won && hinted).into());
        if report.secret_fixed && self.search.found.is_none() {
            self.search = Search {
                guesses: self.search.guesses.saturating_add(report.moves),
                hinted: self.search.hinted || hinted,
                found: won.then_some((finished, report.league())),
            };
        }
    }

    pub fn name_on_the_board(&self) -> Option<&Name> {
        self.name.as_ref().filter(|_| !self.removed)
    }

    /// Whether this class's sheet has a row for them: for a name, or for a guest's games.
    pub fn has_a_row(&self) -> bool {
        self.name.is_some() || self.scorecard != Scorecard::default()
    }

    /// The lists that they are on. It takes a name.
    pub fn places(
        &self,
        BoardRules { rank_min_wins, secret_fixed }: BoardRules,
    ) -> Vec<(List, Merit)> {
        if self.name_on_the_board().is_none() {
            return Vec::new();
        }
        let ranking = |(game, league, record)| {
            (List::Ranking(game, league), merit(game, record, rank_min_wins))
        };
        let mut places: Vec<_> = self.scorecard.played().map(ranking).collect();
        let found = self.search.found.filter(|_| secret_fixed);
        places.extend(found.map(|(number, league)| (List::Finders(league), Merit::Found(number))));
        places.extend(self.best_exam.map(|grade| (List::Exams, Merit::Exam(grade))));
        if places.is_empty() {
            places.push((List::Newcomers, Merit::Unranked));
        }
        places
            .extend(self.race_entry.iter().map(|row| (List::Race(row.league()), race::merit(row))));
        places
    }
}
