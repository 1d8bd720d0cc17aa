//! A section's grade sheet. A grade is a question about a student's exams, whenever they were sat
//! and whichever class was meeting.

use std::collections::BTreeSet;
use std::sync::Arc;

use anyhow::Result;
use jiff::{Span, Timestamp, fmt::strtime, tz::TimeZone};
use serde::Serialize;

use super::earned::Term;
use super::labels::local_time;
use super::text::{as_text, csv_for_excel, file_name};
use crate::store::{Place, PlayerId, SectionId, Store};

const HEADINGS: [&str; 9] =
    ["section", "number", "name", "player", "classes", "exams", "total", "worst", "time"];

#[derive(Serialize)]
pub struct Grades {
    section: SectionId,
    pub label: Arc<str>,
    /// The deadline's last second, in the server's time zone.
    #[serde(skip)]
    pub until: Option<String>,
    /// A heading for each day that any of these students attended. A class that was started by mistake has none.
    pub days: Vec<String>,
    /// In the list's order.
    pub rows: Vec<StudentGrades>,
}

#[derive(Serialize)]
pub struct StudentGrades {
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    player: PlayerId,
    /// How many of the days the student attended.
    pub classes: u32,
    /// For each of the days.
    pub attended: Vec<bool>,
    pub exams: u32,
    /// Of the best valid exam, and among equals the first.
    pub total: Option<u32>,
    pub worst: Option<u32>,
    pub time: Option<String>,
}

/// The first second that is too late.
#[derive(Clone, Copy)]
pub struct Deadline(i64);

impl Deadline {
    /// A day, a minute or a second in the server's time zone, all of which is still in time.
    pub fn parse(text: &str) -> Option<Self> {
        let (text, one) = (text.trim().replace('T', " "), Span::new());
        let forms = [("%F", one.days(1)), ("%F %H:%M", one.minutes(1)), ("%F %T", one.seconds(1))];
        forms.into_iter().find_map(|(form, length)| {
            let start = strtime::parse(form, &text).ok()?.to_datetime().ok()?;
            let end = TimeZone::system().to_timestamp(start.saturating_add(length));
            Some(Self(end.map_or(i64::MAX, |end| end.as_second())))
        })
    }
}

impl Grades {
    /// Gives `None` if there is no such section.
    pub fn read(
        store: &Store,
        section: SectionId,
        until: Option<Deadline>,
    ) -> Result<Option<Self>> {
        let (snapshot, zone) = (store.snapshot()?, TimeZone::system());
        let Some(list) = snapshot.sections()?.remove(&section) else { return Ok(None) };
        let term = Term::read(&snapshot, until.map_or(i64::MAX, |Deadline(too_late)| too_late))?;
        let days: BTreeSet<_> =
            list.listed.iter().flat_map(|it| &term.of(it.player).days).collect();
        let row = |Place { player, number, name }| {
            let earned = term.of(player);
            Ok(StudentGrades {
                number,
                name,
                player,
                classes: earned.days.len() as u32,
                attended: days.iter().map(|day| earned.days.contains(*day)).collect(),
                exams: earned.exams,
                total: earned.best.map(|grade| grade.total),
                worst: earned.best.map(|grade| grade.worst),
                time: earned.best_at.map(|second| local_time(&zone, second)).transpose()?,
            })
        };
        let rows = list.listed.into_iter().map(row).collect::<Result<_>>()?;
        let (label, days) = (list.label, days.iter().map(|day| day.heading()).collect());
        // A deadline past the calendar's end is none.
        let until = until.and_then(|Deadline(too_late)| local_time(&zone, too_late - 1).ok());
        Ok(Some(Self { section, label, until, days, rows }))
    }

    /// `grades-section1-2반-2026-03-09`, with today.
    pub fn file_name(&self, with_label: bool) -> String {
        let label = if with_label { &self.label } else { "" };
        file_name(&format!("grades-section{}", self.section), label, Timestamp::now())
    }

    pub fn csv(&self) -> Result<Vec<u8>> {
        let mut csv = csv_for_excel(Vec::new())?;
        csv.write_record(HEADINGS)?;
        for row in &self.rows {
            csv.serialize((self.texts(row).map(as_text), row.figures(), &row.time))?;
        }
        Ok(csv.into_inner()?)
    }

    fn texts<'a>(&'a self, row: &'a StudentGrades) -> [&'a str; 3] {
        [&self.label, row.number.as_deref().unwrap_or(""), &row.name]
    }
}

impl StudentGrades {
    fn figures(&self) -> [Option<u64>; 5] {
        let [classes, exams, total, worst] =
            [Some(self.classes), Some(self.exams), self.total, self.worst]
                .map(|it| it.map(u64::from));
        [Some(self.player.0), classes, exams, total, worst]
    }
}
