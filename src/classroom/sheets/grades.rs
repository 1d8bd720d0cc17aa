//! A section's grade sheet. A student's grade is their best exam within the period, whichever
//! class was meeting when they sat it.

use std::sync::Arc;

use anyhow::Result;
use jiff::Timestamp;
use serde::Serialize;

use super::text::{as_text, csv_for_excel, file_name, local_time};
use crate::classroom::term::{Mark, Period, Term};
use crate::store::{PlayerId, SectionId, Store};

const HEADINGS: &str =
    "section number name player classes exams total worst time classes_in_period";

#[derive(Serialize)]
pub struct Grades {
    section: SectionId,
    pub label: Arc<str>,
    /// The period's first and last second, in the server's time zone.
    #[serde(skip)]
    pub since: Option<String>,
    #[serde(skip)]
    pub until: Option<String>,
    /// The section's days on which any of these students was present. So a class that was started by
    /// mistake adds no column of zeros.
    pub days: Vec<Arc<str>>,
    /// In the list's order.
    pub rows: Vec<StudentGrades>,
}

#[derive(Serialize)]
pub struct StudentGrades {
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    player: PlayerId,
    /// The days on which the student was present, also in a section that they have left.
    pub classes: u32,
    pub classes_in_period: u32,
    /// One for each of the days. It is `None` for a day on which they were not on the list.
    pub attended: Vec<Option<bool>>,
    pub exams: u32,
    /// These three are of the best valid exam. Among equal ones, that is the first.
    pub total: Option<u32>,
    pub worst: Option<u32>,
    pub time: Option<String>,
}

impl Grades {
    /// Gives `None` if there is no such section.
    pub fn read(store: &Store, section: SectionId, period: Period) -> Result<Option<Self>> {
        let term = Term::read(&store.snapshot()?, period, None)?;
        let Some(register) = term.registers.by_section.get(&section) else { return Ok(None) };
        let days: Vec<_> = (register.calendar.days.iter().enumerate())
            .filter(|&(index, day)| {
                register.listed().any(|row| row.mark(index, day) == Some(Mark::Present))
            })
            .collect();

        let mut rows = Vec::new();
        for row in register.listed() {
            let earned = term.of(row.player);
            let marks = days.iter().map(|&(index, day)| row.mark(index, day));
            rows.push(StudentGrades {
                number: row.entry.number.clone(),
                name: row.entry.name.clone(),
                player: row.player,
                classes: earned.classes,
                classes_in_period: earned.classes_in_period,
                attended: marks.map(|mark| Some(mark? == Mark::Present)).collect(),
                exams: earned.exams,
                total: earned.best.map(|grade| grade.total),
                worst: earned.best.map(|grade| grade.worst),
                time: earned.best_at.map(local_time).transpose()?,
            });
        }
        // An end that is past the calendar's own is shown as none.
        let shown = |second: Option<i64>| local_time(second?).ok();
        Ok(Some(Self {
            section,
            label: register.label.clone(),
            since: shown(period.first_second),
            until: shown(period.last_second),
            days: days.iter().map(|(_, day)| day.name.clone()).collect(),
            rows,
        }))
    }

    /// `grades-section1-2반-2026-03-09`, with today.
    pub fn file_name(&self, with_label: bool) -> String {
        let label = if with_label { &self.label } else { "" };
        file_name(&format!("grades-section{}", self.section), label, Timestamp::now())
    }

    pub fn csv(&self) -> Result<Vec<u8>> {
        let mut csv = csv_for_excel(Vec::new())?;
        csv.write_record(HEADINGS.split(' '))?;
        for row in &self.rows {
            let texts = [&self.label, row.number.as_deref().unwrap_or(""), &row.name];
            csv.serialize((
                texts.map(as_text),
                (row.player, row.classes, row.exams, row.total, row.worst, &row.time),
                row.classes_in_period,
            ))?;
        }
        Ok(csv.into_inner()?)
    }
}
