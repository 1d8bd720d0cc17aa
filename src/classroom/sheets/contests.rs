//! `races.csv` and `exams.csv`: a row for each entrant of a race, and for each attempt at the exam.

use std::io::Write;

use anyhow::Result;

use super::Export;
use crate::classroom::race::standings;
use crate::session::ExamScore;
use crate::store::{EntrantRow, ExamRow};

const RACE_HEADINGS: &str =
    "class race rank name solved guesses seconds scripted player label removed";
const EXAM_HEADINGS: &str =
    "class name player time games solved total worst repeatable finished label removed";

impl Export {
    pub(super) fn write_races(&self, csv: &mut csv::Writer<impl Write>) -> Result<()> {
        csv.write_record(RACE_HEADINGS.split(' '))?;
        let race = |row: &EntrantRow| (row.class, row.race);
        let all: Vec<_> = self.snapshot.entrants.values().copied().collect();
        for entrants in all.chunk_by(|one, other| race(one) == race(other)) {
            for (place, row) in standings(entrants.to_vec()) {
                let EntrantRow { class, race, player, score, time, .. } = row;
                let (name, removed) = self.attendee(class, player);
                csv.serialize((
                    (class, race, place.rank, name),
                    (score.solved, score.guesses, time.as_millis() as f64 / 1e3),
                    (score.scripted, player, self.label(class), removed),
                ))?;
            }
        }
        Ok(())
    }

    pub(super) fn write_exams(&self, csv: &mut csv::Writer<impl Write>) -> Result<()> {
        csv.write_record(EXAM_HEADINGS.split(' '))?;
        self.snapshot.each(|exam| {
            let ExamRow { class, player, finished_at, score } = exam;
            let ExamScore { games, solved, total, worst, repeatable } = score;
            let (name, removed) = self.attendee(class, player);
            Ok(csv.serialize((
                (class, name, player, self.local_time(finished_at)?),
                (games, solved, total, worst, repeatable, score.is_finished()),
                (self.label(class), removed),
            ))?)
        })
    }
}
