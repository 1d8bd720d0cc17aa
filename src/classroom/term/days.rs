//! The days of a section's register, and their hours. They follow from the section's classes,
//! except where the teacher has decided otherwise.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::civil::{Date, DateTime, Time};
use jiff::{Timestamp, fmt::strtime, tz::TimeZone};

use crate::store::{ClassId, ClassRow, DayRow, Hours, SectionId, VisitRow};

/// How long a class lasts, unless the teacher chooses otherwise.
pub const DEFAULT_CLASS_MINUTES: i64 = 120;

/// Identifies a day across all sections. All the classes of one date are one day. The exception is
/// a class stored before format 4, which is a day of its own, as it was counted then.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DayId {
    pub date: Option<Date>,
    older_class: Option<ClassId>,
}

pub struct Day {
    pub id: DayId,
    /// As in `2027-03-02`. A second day of the same date is `2027-03-02.2`.
    pub name: Arc<str>,
    /// The section's classes on this day, whether or not their hours count.
    pub classes: Vec<ClassId>,
    /// Whoever visited within any of these is present.
    pub spans: Vec<Span>,
    /// Whether the teacher has set its hours.
    pub by_hand: bool,
    /// When its first class started, which is all that is known of a class from before format 4.
    started_at: Option<i64>,
}

/// The hours of one class, or those that the teacher has set.
#[derive(Clone, Copy)]
pub struct Span {
    pub hours: Hours,
    class: Option<ClassId>,
}

impl Span {
    pub fn includes(self, visit: VisitRow) -> bool {
        self.hours.contains(visit.time) && self.class.is_none_or(|class| class == visit.class)
    }

    /// The part of this span that came after the teacher's `decision`, because its class was
    /// started or extended later. That part still counts, since a decision overrules only the hours
    /// that the teacher could see.
    fn added_after(self, decision: &DayRow) -> Option<Self> {
        let class = self.class?;
        if class > decision.last_class {
            return Some(self);
        }
        let old_end = decision.last_class_ends_at?;
        if class == decision.last_class && self.hours.last > old_end {
            return Some(Self { hours: Hours { first: old_end, ..self.hours }, ..self });
        }
        None
    }
}

impl Day {
    /// From the first of its hours to the last.
    pub fn extent(&self) -> Hours {
        let start = self.started_at.unwrap_or(0);
        Hours {
            first: self.spans.iter().map(|span| span.hours.first).min().unwrap_or(start),
            last: self.spans.iter().map(|span| span.hours.last).max().unwrap_or(start),
        }
    }
}

pub struct Calendar {
    /// In order of date.
    pub days: Vec<Day>,
    /// The days on which the teacher says that there was no class.
    pub removed: Vec<Day>,
}

impl Calendar {
    /// `classes` and `decisions` are those of all sections.
    pub fn new(section: SectionId, classes: &[ClassRow], decisions: &[DayRow]) -> Self {
        let mut days = days_of_classes(section, classes);
        let mut removed = Vec::new();
        for decision in decisions.iter().filter(|decision| decision.section == section) {
            let mut day = days.remove(&decision.day).unwrap_or_else(|| added_day(&decision.day));
            day.spans = day.spans.iter().filter_map(|span| span.added_after(decision)).collect();
            if let Some(hours) = decision.hours {
                day.spans.push(Span { hours, class: None });
                day.by_hand = true;
            }
            if !day.spans.is_empty() {
                days.insert(day.name.clone(), day);
            } else {
                removed.push(day);
            }
        }
        let mut days: Vec<_> = days.into_values().collect();
        for list in [&mut days, &mut removed] {
            list.sort_by_key(|day| (day.id.date, day.classes.first().copied()));
        }
        Self { days, removed }
    }

    pub fn position(&self, name: &str) -> Option<usize> {
        self.days.iter().position(|day| &*day.name == name)
    }

    /// The day called `name`, even if it has been removed.
    pub fn find(&self, name: &str) -> Option<&Day> {
        self.days.iter().chain(&self.removed).find(|day| &*day.name == name)
    }
}

/// The days on which the section had a class, by their names.
fn days_of_classes(section: SectionId, classes: &[ClassRow]) -> HashMap<Arc<str>, Day> {
    let mut days = HashMap::new();
    let mut days_per_date = HashMap::new();
    for (index, class) in classes.iter().enumerate() {
        if class.section != Some(section) {
            continue;
        }
        let date = class.started_at.map(|start| local(start).date());
        let older_class = if class.ends_at.is_none() { Some(class.class) } else { None };
        let id = DayId { date, older_class };
        let day = days.entry(id).or_insert_with(|| {
            let count = days_per_date.entry(date).or_insert(0);
            *count += 1;
            let name = match (date, *count) {
                (Some(date), 1) => date.to_string(),
                (Some(date), count) => format!("{date}.{count}"),
                (None, _) => format!("class-{}", class.class),
            };
            Day { id, started_at: class.started_at, ..added_day(&name.into()) }
        });
        day.classes.push(class.class);
        if let Some(hours) = hours_of(class, classes.get(index + 1)) {
            day.spans.push(Span { hours, class: Some(class.class) });
        }
    }
    days.into_values().map(|day| (day.name.clone(), day)).collect()
}

/// A class lasts until its end, or until the `next` class starts.
fn hours_of(class: &ClassRow, next: Option<&ClassRow>) -> Option<Hours> {
    let first = class.started_at?;
    let next_start = next.and_then(|next| next.started_at).unwrap_or(i64::MAX);
    Some(Hours { first, last: class.ends_at?.min(next_start).max(first) })
}

/// A day with no class, and no hours yet.
fn added_day(name: &Arc<str>) -> Day {
    Day {
        id: DayId { date: parse_date(name), older_class: None },
        name: name.clone(),
        classes: Vec::new(),
        spans: Vec::new(),
        by_hand: false,
        started_at: None,
    }
}

/// A date that is written as a day's name is, and that the results can hold.
pub fn parse_date(text: &str) -> Option<Date> {
    let date: Date = text.parse().ok()?;
    let is_plain = date.to_string() == text && (1970..9999).contains(&date.year());
    if is_plain { Some(date) } else { None }
}

/// From the start of the minute `from` to the end of the minute `to`, which are as in `09:00`.
pub fn parse_hours(date: Date, from: &str, to: &str) -> Option<Hours> {
    let second = |text: &str| {
        let time: Time = strtime::parse("%H:%M", text.trim()).ok()?.to_time().ok()?;
        Some(TimeZone::system().to_timestamp(date.to_datetime(time)).ok()?.as_second())
    };
    let hours = Hours { first: second(from)?, last: second(to)? + 59 };
    if hours.first <= hours.last { Some(hours) } else { None }
}

/// A stored time, as the server's clock showed it.
pub fn local(second: i64) -> DateTime {
    // The store reads no time that is out of range.
    TimeZone::system().to_datetime(Timestamp::from_second(second).unwrap_or_default())
}

/// As in `09:00`.
pub fn time_of_day(second: i64) -> String {
    local(second).strftime("%H:%M").to_string()
}
