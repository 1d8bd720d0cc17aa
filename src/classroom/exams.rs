//! Who may sit an exam, and each name's best. The exam itself is `session/exam.rs`.

use std::collections::BTreeSet;

use jiff::Timestamp;
use rand::seq::SliceRandom;
use tracing::info;

use super::room::Room;
use crate::game::baseball::Inning;
use crate::session::{Exam, ExamLeader, ExamScore, ExamTable, OPTIMUM, Refusal, Reply};
use crate::store::{ExamRow, PlayerId};

/// An exam in progress takes about 15 KB, and at most 100.
pub const MAX_EXAMS_AT_ONCE: usize = 1_000;
const LEADERS_SHOWN: usize = 40;

/// The best totals in order, each with its worst game and its player.
pub type BestExams = BTreeSet<(u32, u32, PlayerId)>;

impl Room {
    /// Answers `exam`.
    pub fn start_exam(&mut self, id: PlayerId) -> Result<Reply, Refusal> {
        self.roster[id].name().ok_or(Refusal::NameNeeded)?;
        if self.exams_in_progress >= MAX_EXAMS_AT_ONCE {
            return Err(Refusal::ExamsFull);
        }
        self.abandon_game(id);
        // Not the session's generator: a seed must not give the order away.
        let mut secrets = Inning::all().to_vec();
        secrets.shuffle(&mut rand::rng());
        self.roster[id].session.start_exam(Exam::new(secrets));
        self.exams_in_progress += 1;
        self.save(id);
        Ok(Reply::Nothing)
    }

    /// Ends a player's exam unfinished, if they are in one.
    pub fn end_exam(&mut self, id: PlayerId) {
        if self.roster[id].session.is_in_an_exam() {
            self.abandon_game(id);
        }
    }

    /// Stores and counts an exam that has ended, finished or not.
    pub fn record_exam(&mut self, id: PlayerId, score: ExamScore) {
        self.exams_in_progress -= 1;
        let player = &self.roster[id];
        let class = if player.attendance.is_some() { self.class.number } else { player.game_class };
        let ExamScore { games, solved, total, repeatable, .. } = score;
        player.span().in_scope(|| info!(games, solved, total, repeatable, "exam ended"));
        let row = ExamRow { class, player: id, finished_at: Timestamp::now().as_second(), score };
        if self.may_store(id) {
            self.store.add_exam(row);
        }
        self.count_exam(row);
    }

    /// Only a repeatable exam with every secret solved can be a name's best.
    pub fn count_exam(&mut self, ExamRow { player, score, .. }: ExamRow) {
        let Some(attendance) = self.roster.attendance_mut(player) else { return };
        attendance.exams = attendance.exams.saturating_add(1);
        let counts = score.repeatable && usize::from(score.solved) == Inning::COUNT;
        if counts
            && attendance
                .best_exam
                .is_none_or(|best| (score.total, score.worst) < (best.total, best.worst))
        {
            if let Some(beaten) = attendance.best_exam.replace(score) {
                self.class.best_exams.remove(&(beaten.total, beaten.worst, player));
            }
            self.class.best_exams.insert((score.total, score.worst, player));
        }
    }

    pub fn exam_table(&self) -> ExamTable {
        let named =
            |&(total, worst, id): &_| Some((total, worst, self.roster.get(id)?.name_in_class()?));
        let best: Vec<_> =
            self.class.best_exams.iter().filter_map(named).take(LEADERS_SHOWN).collect();
        let leader = |(total, worst, name): &(u32, u32, _)| {
            let rank = 1 + best.partition_point(|(other, ..)| other < total);
            ExamLeader { rank, name: Some(Clone::clone(name)), total: *total, worst: *worst }
        };
        let left_out =
            if best.len() == LEADERS_SHOWN { self.class.best_exams.len() - best.len() } else { 0 };
        ExamTable { optimum: OPTIMUM, left_out, leaders: best.iter().map(leader).collect() }
    }
}
