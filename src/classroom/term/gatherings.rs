//! Finds the lessons that the register lacks: the teacher forgot to start the class, started it
//! late, or started that of the wrong section.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;

use super::crowds::Crowd;
use super::days::{DEFAULT_CLASS_MINUTES, local, time_of_day};
use super::register::Register;
use crate::store::SectionId;

/// At least half of a section came together. They did so between `from` and `to`.
#[derive(Debug, PartialEq, Serialize)]
pub struct Gathering {
    pub section: SectionId,
    pub label: Arc<str>,
    pub day: String,
    pub from: String,
    pub to: String,
    /// The end to give the day's hours. While the lesson may still be going on, this is later than
    /// `to`, so that its latecomers count too.
    pub hours_to: String,
    pub students: usize,
    pub of: usize,
    /// Whether the register has that day, from a class whose hours miss some of them.
    pub has_class: bool,
}

impl Register {
    /// The largest gathering of each day, oldest first.
    pub fn gatherings(&self, now: i64) -> Vec<Gathering> {
        let mut by_day: BTreeMap<String, Gathering> = BTreeMap::new();
        for gathering in self.crowds.iter().filter_map(|crowd| self.gathering(crowd, now)) {
            if by_day.get(&gathering.day).is_none_or(|other| other.students < gathering.students) {
                by_day.insert(gathering.day.clone(), gathering);
            }
        }
        by_day.into_values().collect()
    }

    fn gathering(&self, crowd: &Crowd, now: i64) -> Option<Gathering> {
        let day = local(crowd.hours.first).date().to_string();
        if self.decided_days.contains(&*day) {
            return None;
        }
        let came = |player| crowd.students.contains(&player);
        let expected =
            self.listed().filter(|it| came(it.player) || it.was_listed_during(crowd.hours));
        let of = expected.count();
        let students = self.listed().filter(|row| came(row.player)).count();
        if students < 2 || students * 2 < of {
            return None;
        }

        let hours = crowd.hours;
        let mut end = hours.last;
        let index = self.calendar.position(&day);
        if let Some(index) = index {
            // If a class has counted half of the section, a crowd after it is doing its homework.
            let spans = &self.calendar.days[index].spans;
            let came_before_a_class = spans.iter().any(|span| hours.first < span.hours.first);
            let counted = self.listed().filter(|row| row.cells[index].visited).count();
            let is_homework = counted * 2 >= of && !came_before_a_class;
            if is_homework || students <= counted {
                return None;
            }
            for span in spans.iter().filter(|span| span.hours.overlaps(hours)) {
                end = end.max(span.hours.last);
            }
        } else if !crowd.has_dispersed_by(now) {
            end = end.max(hours.first + DEFAULT_CLASS_MINUTES * 60);
        }
        Some(Gathering {
            section: self.section,
            label: self.label.clone(),
            day,
            from: time_of_day(hours.first),
            to: time_of_day(hours.last),
            hours_to: time_of_day(end.min(crowd.midnight - 1)),
            students,
            of,
            has_class: index.is_some(),
        })
    }
}
