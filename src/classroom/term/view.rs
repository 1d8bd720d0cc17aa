//! A section's register, as the teacher's page gets it.

use std::sync::Arc;

use serde::Serialize;

use super::Term;
use super::days::{Day, time_of_day};
use super::gatherings::Gathering;
use super::register::{Mark, Register, Row};
use crate::store::{Hours, PlayerId, SectionId};

#[derive(Serialize)]
pub struct RegisterView {
    pub section: SectionId,
    pub label: Arc<str>,
    pub days: Vec<Arc<str>>,
    /// One for each of the days.
    pub hours: Vec<DayHours>,
    /// The days that the teacher has taken out.
    pub removed_days: Vec<Arc<str>>,
    pub students: Vec<RowView>,
    pub former: Vec<RowView>,
    pub gatherings: Vec<Gathering>,
}

#[derive(Serialize)]
pub struct DayHours {
    pub spans: Vec<SpanView>,
    pub by_hand: bool,
}

#[derive(Serialize)]
pub struct SpanView {
    pub from: String,
    pub to: String,
}

#[derive(Serialize)]
pub struct RowView {
    pub player: PlayerId,
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    pub shown_as: Option<Arc<str>>,
    /// As on the grade sheet, with the days in their other sections.
    pub classes: u32,
    /// Each of these two has one for each of the days.
    pub marks: Vec<Option<Mark>>,
    pub by_hand: Vec<bool>,
}

impl RegisterView {
    pub fn new(register: &Register, term: &Term, now: i64) -> Self {
        let view = |row: &Row| RowView {
            player: row.player,
            number: row.entry.number.clone(),
            name: row.entry.name.clone(),
            shown_as: None,
            classes: term.of(row.player).classes,
            marks: register.marks(row).collect(),
            by_hand: row.cells.iter().map(|cell| cell.by_hand.is_some()).collect(),
        };
        let calendar = &register.calendar;
        Self {
            section: register.section,
            label: register.label.clone(),
            days: calendar.days.iter().map(|day| day.name.clone()).collect(),
            hours: calendar.days.iter().map(DayHours::of).collect(),
            removed_days: calendar.removed.iter().map(|day| day.name.clone()).collect(),
            students: register.listed().map(view).collect(),
            former: register.rows.iter().filter(|row| !row.is_listed).map(view).collect(),
            gatherings: register.gatherings(now),
        }
    }
}

impl DayHours {
    /// Spans that touch are shown as one.
    fn of(day: &Day) -> Self {
        let mut all: Vec<_> = day.spans.iter().map(|span| span.hours).collect();
        all.sort_unstable();
        let mut joined: Vec<Hours> = Vec::new();
        for hours in all {
            match joined.last_mut() {
                Some(earlier) if earlier.overlaps(hours) => {
                    earlier.last = earlier.last.max(hours.last)
                }
                _ => joined.push(hours),
            }
        }
        let view = |it: &Hours| SpanView { from: time_of_day(it.first), to: time_of_day(it.last) };
        Self { spans: joined.iter().map(view).collect(), by_hand: day.by_hand }
    }
}
