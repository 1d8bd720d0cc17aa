//! A section's grade sheet. A grade is a question about a student's exams, whenever they were sat
//! and whichever class was meeting.

use std::collections::{BTreeSet, HashMap};
use std::sync::Arc;

use anyhow::Result;
use jiff::{Span, Timestamp, fmt::strtime, tz::TimeZone};
use serde::Serialize;

use super::labels::local_time;
use super::text::{as_text, csv_for_excel, file_name};
use crate::store::{ExamRow, PlayerId, Store};

const HEADINGS: [&str; 9] =
    ["section", "number", "name", "player", "classes", "exams", "total", "worst", "time"];

#[derive(Serialize)]
pub struct Grades {
    section: u32,
    pub label: Arc<str>,
    /// The deadline's last second, in the server's time zone.
    #[serde(skip)]
    pub until: Option<String>,
    /// A heading for each day on which the section met.
    pub days: Vec<String>,
    /// In the list's order.
    pub rows: Vec<Grade>,
}

#[derive(Default, Serialize)]
pub struct Grade {
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    player: PlayerId,
    /// Those of the section that the student joined and was not removed from.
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
    pub fn read(store: &Store, section: u32, until: Option<Deadline>) -> Result<Option<Self>> {
        let (snapshot, zone) = (store.snapshot()?, TimeZone::system());
        let Some(Some(label)) = snapshot.sections()?.remove(&section) else { return Ok(None) };
        let mut rows = HashMap::new();
        for (player, row) in snapshot.players()? {
            if let Some(listed) = row.listed.filter(|listed| listed.section == section) {
                let grade =
                    Grade { number: listed.number, name: row.name, player, ..Grade::default() };
                rows.insert(player, (listed.position, grade));
            }
        }
        let own = snapshot.classes()?.into_iter().filter(|row| row.section == Some(section));
        let mut day_of = HashMap::new();
        for row in own {
            let start = row.started_at.map(|second| local_time(&zone, second)).transpose()?;
            day_of.insert(row.class, start.map_or(format!("#{}", row.class), |it| it[..10].into()));
        }
        let days = Vec::from_iter(BTreeSet::from_iter(day_of.values().cloned()));
        rows.values_mut().for_each(|(_, row)| row.attended = vec![false; days.len()]);
        for ((player, class), attended) in snapshot.attendees(None)? {
            let day = days.iter().position(|day| Some(day) == day_of.get(&class));
            if let Some(((_, row), day)) =
                rows.get_mut(&player).zip(day).filter(|_| !attended.removed)
            {
                row.classes += 1;
                row.attended[day] = true;
            }
        }
        snapshot.each_exam(None, |ExamRow { player, finished_at, score, .. }| {
            let in_time = until.is_none_or(|Deadline(too_late)| finished_at < too_late);
            let Some((_, row)) = rows.get_mut(&player).filter(|_| in_time) else { return Ok(()) };
            row.exams += 1;
            let is_better = |grade: &_| row.total.zip(row.worst).is_none_or(|best| *grade < best);
            if let Some((total, worst)) =
                score.grade().map(|it| (it.total, it.worst)).filter(is_better)
            {
                (row.total, row.worst) = (Some(total), Some(worst));
                row.time = Some(local_time(&zone, finished_at)?);
            }
            Ok(())
        })?;
        let mut rows: Vec<_> = rows.into_values().collect();
        rows.sort_unstable_by_key(|(position, row)| (*position, row.player));
        let rows = rows.into_iter().map(|(_, row)| row).collect();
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

    fn texts<'a>(&'a self, row: &'a Grade) -> [&'a str; 3] {
        [&self.label, row.number.as_deref().unwrap_or(""), &row.name]
    }
}

impl Grade {
    fn figures(&self) -> [Option<u64>; 5] {
        let [classes, exams, total, worst] =
            [Some(self.classes), Some(self.exams), self.total, self.worst]
                .map(|it| it.map(u64::from));
        [Some(self.player), classes, exams, total, worst]
    }
}
