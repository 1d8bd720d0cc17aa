//! What the teacher sees of a player's exams and merges, and how they give an exam to another
//! student or void it.

use std::cmp::Reverse;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use tracing::info;

use super::shared::Classroom;
use crate::classroom::error::TeacherError;
use crate::classroom::sheets::local_time;
use crate::classroom::term::{Period, Summary, Term};
use crate::session::ExamScore;
use crate::store::{Change, ExamId, FileError, PlayerId, Snapshot, StoredExam};

/// A solver that is being debugged can leave thousands of attempts.
const MAX_EXAMS_SHOWN: usize = 200;

/// The teacher's change to one exam. A field that is `None` changes nothing.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct ExamChange {
    /// The student whose exam it is.
    pub player: Option<PlayerId>,
    pub void: Option<bool>,
}

#[derive(Serialize)]
pub struct PlayerRecord {
    pub earned: Summary,
    /// Those that the player sat, and those that they were given. The newest is first.
    pub exams: Vec<ExamView>,
    pub exams_left_out: usize,
    pub merged: Vec<MergedPlayer>,
}

#[derive(Serialize)]
pub struct ExamView {
    pub exam: ExamId,
    pub time: String,
    #[serde(flatten)]
    pub score: ExamScore,
    pub finished: bool,
    pub valid: bool,
    pub void: bool,
    pub owner: NamedPlayer,
    pub sat_by: NamedPlayer,
}

#[derive(Serialize)]
pub struct NamedPlayer {
    pub player: PlayerId,
    pub name: Option<Arc<str>>,
}

#[derive(Serialize)]
pub struct MergedPlayer {
    #[serde(flatten)]
    pub who: NamedPlayer,
    pub earned: Summary,
}

impl Classroom {
    /// This waits for the disk.
    pub fn record_of(&self, id: PlayerId) -> Result<PlayerRecord, TeacherError> {
        self.room.lock().check_known(id)?;
        let snapshot = self.store.snapshot()?;
        let term = Term::read(&snapshot, Period::default(), Some(id))?;
        let is_theirs = |player| term.merges.owner(player) == id;
        let mut exams =
            find_exams(&snapshot, |exam| is_theirs(exam.holder()) || is_theirs(exam.row.player))?;

        // The best exams are always shown, since one of them is the grade.
        let exams_left_out = exams.len().saturating_sub(MAX_EXAMS_SHOWN);
        exams.sort_by_key(|exam| {
            let grade = exam.row.score.grade();
            (grade.is_none(), grade, Reverse(exam.decision.exam))
        });
        exams.truncate(MAX_EXAMS_SHOWN);
        exams.sort_by_key(|exam| Reverse(exam.decision.exam));

        let mut views = Vec::new();
        for exam in exams {
            views.push(ExamView {
                exam: exam.decision.exam,
                time: local_time(exam.row.finished_at).map_err(anyhow::Error::from)?,
                score: exam.row.score,
                finished: exam.row.score.is_finished(),
                valid: exam.row.score.grade().is_some(),
                void: exam.decision.void,
                owner: self.named_player(term.merges.owner(exam.holder())),
                sat_by: self.named_player(exam.row.player),
            });
        }
        let mut merged = Vec::new();
        for player in term.merges.owned_by(id) {
            let who = self.named_player(player);
            let earned = term.summary(player);
            // Of a merge from before format 5, only a code is left, and there is nothing to give back.
            if who.name.is_some() || earned != Summary::default() {
                merged.push(MergedPlayer { who, earned });
            }
        }
        Ok(PlayerRecord { earned: term.summary(id), exams: views, exams_left_out, merged })
    }

    /// Gives an exam to a listed student or back to whoever sat it, voids it, or makes it count
    /// again. This waits for the disk.
    pub fn change_exam(&self, id: ExamId, change: &ExamChange) -> Result<(), TeacherError> {
        if change.player.is_none() && change.void.is_none() {
            return Err(TeacherError::PlayerOrVoid);
        }
        self.decide(|writer| {
            let exam = find_exams(&writer.snapshot()?, |exam| exam.decision.exam == id)?.pop();
            let StoredExam { row, mut decision } = exam.ok_or(TeacherError::UnknownExam)?;
            if let Some(player) = change.player {
                let room = self.room.lock();
                // Giving it to whoever sat it, or to someone they were merged into, takes the
                // decision back.
                let has_sat_it = room.people.merges().chain(row.player).any(|it| it == player);
                decision.given_to = if has_sat_it {
                    None
                } else if room.participant(player).is_enrolled() {
                    Some(player)
                } else {
                    return Err(TeacherError::NotListed);
                };
            }
            decision.void = change.void.unwrap_or(decision.void);
            Ok((vec![Change::ExamDecided(decision)], ()))
        })?;
        let player = change.player.map(|player| player.0);
        info!(exam = id.0, player, change.void, "the teacher changed an exam");
        Ok(())
    }

    fn named_player(&self, player: PlayerId) -> NamedPlayer {
        NamedPlayer { player, name: self.room.lock().people.shown_as(player) }
    }
}

fn find_exams(
    snapshot: &Snapshot,
    is_wanted: impl Fn(&StoredExam) -> bool,
) -> Result<Vec<StoredExam>, FileError> {
    let mut found = Vec::new();
    snapshot.each_exam(None, |exam| -> Result<(), FileError> {
        if is_wanted(&exam) {
            found.push(exam);
        }
        Ok(())
    })?;
    Ok(found)
}
