//! A section's grade sheet. A grade is a question about a student's exams, whenever they were sat
//! and whichever class was meeting.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use anyhow::Result;
use jiff::{Span, Timestamp, fmt::strtime, tz::TimeZone};
use rust_xlsxwriter::{Format, Workbook};
use serde::Serialize;

use super::labels::local_time;
use super::text::{as_text, csv_for_excel, file_name};
use crate::store::{ExamRow, PlayerId, Store};

const HEADINGS: [&str; 9] =
    ["section", "number", "name", "player", "classes", "exams", "total", "worst", "time"];

#[derive(Serialize)]
pub struct Grades {
    section: u32,
    label: Arc<str>,
    /// In the list's order.
    pub rows: Vec<Grade>,
}

#[derive(Default, Serialize)]
pub struct Grade {
    number: Option<Arc<str>>,
    name: Arc<str>,
    player: PlayerId,
    /// Those of the section that the student joined and was not removed from.
    classes: u32,
    exams: u32,
    /// Of the best valid exam, and among equals the first.
    total: Option<u32>,
    worst: Option<u32>,
    time: Option<String>,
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
        let own: HashSet<_> = own.map(|row| row.class).collect();
        for ((player, class), attended) in snapshot.attendees(None)? {
            let counts = own.contains(&class) && !attended.removed;
            rows.entry(player).and_modify(|(_, row)| row.classes += u32::from(counts));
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
        Ok(Some(Self { section, label, rows: rows.into_iter().map(|(_, row)| row).collect() }))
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

    /// A workbook's cells have types, so its text needs no guarding apostrophe.
    pub fn xlsx(&self) -> Result<Vec<u8>> {
        let mut workbook = Workbook::new();
        let sheet = workbook.add_worksheet().set_name("grades")?.set_freeze_panes(1, 0)?;
        sheet.write_row_with_format(0, 0, HEADINGS, &Format::new().set_bold())?;
        // The format Text, so that `0315` is still that after the teacher has edited its cell.
        let text = Format::new().set_num_format("@");
        for (line, row) in (1..).zip(&self.rows) {
            sheet.write_row_with_format(line, 0, self.texts(row), &text)?;
            sheet.write_row(line, 3, row.figures())?.write(line, 8, row.time.as_deref())?;
        }
        sheet.autofit();
        Ok(workbook.save_to_buffer()?)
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
