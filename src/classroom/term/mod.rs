//! What players have earned over a term: the registers, and each student's games and exams.
//!
//! All of it is computed from a snapshot of the results, on a thread that may wait for the disk.
//! None of it is stored, so a decision of the teacher's changes it, however long afterwards.

mod crowds;
mod days;
mod gatherings;
mod period;
mod register;
mod view;

use std::collections::{BTreeSet, HashMap};

use serde::Serialize;

use crate::session::Grade;
use crate::store::{Arrival, FileError, Merges, PlayerId, Snapshot, StoredExam};
pub use days::{Calendar, DEFAULT_CLASS_MINUTES, parse_date, parse_hours};
pub use gatherings::Gathering;
pub use period::Period;
pub use register::{Mark, Registers};
pub use view::RegisterView;

#[derive(Clone, Copy, Default)]
pub struct Earned {
    /// The days on which a student was present, in any section that they are in or were. For anyone
    /// else, the classes that they joined.
    pub classes: u32,
    pub classes_in_period: u32,
    pub games: u32,
    /// Their attempts within the period, except void ones.
    pub exams: u32,
    pub best: Option<Grade>,
    /// When the best was first reached.
    pub best_at: Option<i64>,
}

/// Enough for a teacher to tell two players apart, or to see what erasing one would cost.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Summary {
    pub classes: u32,
    pub games: u32,
    pub exams: u32,
    pub total: Option<u32>,
}

pub struct Term {
    pub registers: Registers,
    pub merges: Merges,
    /// What a merged player earned is counted twice: under their own number, and under their
    /// owner's.
    earned: HashMap<PlayerId, Earned>,
}

impl Term {
    /// Guests are left out, except for the guest `also`.
    pub fn read(
        snapshot: &Snapshot,
        period: Period,
        also: Option<PlayerId>,
    ) -> Result<Self, FileError> {
        let merges = snapshot.merges()?;
        let registers = Registers::read(snapshot, &merges)?;
        let mut term = Self { registers, merges, earned: HashMap::new() };
        for row in snapshot.members(None)? {
            if row.arrival != Arrival::Never {
                term.credit(row.player, |earned| earned.classes += 1);
            }
        }
        term.count_days(period);
        for (player, games) in snapshot.game_counts(also)? {
            term.credit(player, |earned| earned.games += games);
        }
        snapshot.each_exam(None, |exam| -> Result<(), FileError> {
            if !exam.decision.void && period.contains(exam.row.finished_at) {
                term.credit(exam.holder(), |earned| earned.add_exam(&exam));
            }
            Ok(())
        })?;
        Ok(term)
    }

    pub fn of(&self, player: PlayerId) -> Earned {
        self.earned.get(&player).copied().unwrap_or_default()
    }

    pub fn summary(&self, player: PlayerId) -> Summary {
        let Earned { classes, games, exams, best, .. } = self.of(player);
        Summary { classes, games, exams, total: best.map(|grade| grade.total) }
    }

    fn credit(&mut self, player: PlayerId, add: impl Fn(&mut Earned)) {
        for player in self.merges.chain(player) {
            add(self.earned.entry(player).or_default());
        }
    }

    /// A student who was present in two sections on one day has that day once.
    fn count_days(&mut self, period: Period) {
        for student in self.registers.students() {
            let mut days = BTreeSet::new();
            let mut days_in_period = BTreeSet::new();
            for day in self.registers.days_present(student) {
                days.insert(day.id);
                if period.overlaps(day.extent()) {
                    days_in_period.insert(day.id);
                }
            }
            let earned = self.earned.entry(student).or_default();
            earned.classes = days.len() as u32;
            earned.classes_in_period = days_in_period.len() as u32;
        }
    }
}

impl Earned {
    fn add_exam(&mut self, exam: &StoredExam) {
        self.exams += 1;
        let best = Grade::best(self.best, exam.row.score.grade());
        if best != self.best {
            self.best = best;
            self.best_at = Some(exam.row.finished_at);
        }
    }
}
