//! The cells that say whose row it is, and when.

use std::collections::HashMap;

use anyhow::Result;
use jiff::{Timestamp, tz::TimeZone};

use super::text::as_text;
use crate::store::{AttendanceRow, ClassId, Place, PlayerId, Snapshot};

/// All text here has been through [`as_text`].
pub struct Labels {
    classes: HashMap<ClassId, String>,
    attendance: HashMap<(PlayerId, ClassId), AttendanceRow>,
    /// Each student's whole name, and while they are listed their section and number.
    students: HashMap<PlayerId, [String; 3]>,
    pub zone: TimeZone,
}

/// One player in one class.
pub struct Who<'a> {
    /// Empty for a guest.
    pub name: &'a str,
    /// The cells that end every row, under [`Who::HEADINGS`].
    pub cells: (&'a str, bool, &'a str, &'a str),
}

impl Who<'_> {
    pub const HEADINGS: &'static str = "label removed section number";
}

impl Labels {
    pub fn read(snapshot: &Snapshot, class: Option<ClassId>) -> Result<Self> {
        let classes = snapshot.classes()?.into_iter().map(|it| (it.class, as_text(&it.label)));
        let attendance = snapshot.attendance(class)?.into_iter().map(|row| {
            let name = row.name.as_deref().map(|name| as_text(name).into());
            ((row.player, row.class), AttendanceRow { name, ..row })
        });
        let mut students = HashMap::new();
        for section in snapshot.sections()?.values() {
            for Place { player, name, .. } in &section.former {
                students.entry(*player).or_insert([as_text(name), String::new(), String::new()]);
            }
            students.extend(section.listed.iter().map(|place| {
                let cells = [&place.name, &section.label, place.number.as_deref().unwrap_or("")];
                (place.player, cells.map(as_text))
            }));
        }
        let (classes, attendance) = (classes.collect(), attendance.collect());
        Ok(Self { classes, attendance, students, zone: TimeZone::system() })
    }

    pub fn who(&self, class: Option<ClassId>, player: PlayerId) -> Who<'_> {
        let label = class.and_then(|class| self.classes.get(&class)).map_or("", |label| label);
        let attendance = class.and_then(|class| self.attendance(class, player));
        let removed = attendance.is_some_and(|row| row.removed);
        if let Some([name, section, number]) = self.students.get(&player) {
            return Who { name, cells: (label, removed, section, number) };
        }
        let name = attendance.and_then(|row| row.name.as_deref());
        Who { name: name.unwrap_or(""), cells: (label, removed, "", "") }
    }

    pub fn attendance(&self, class: ClassId, player: PlayerId) -> Option<&AttendanceRow> {
        self.attendance.get(&(player, class))
    }
}

/// A stored time as a clock in `zone` showed it, in a form that spreadsheets know.
pub fn local_time(zone: &TimeZone, second: i64) -> Result<String> {
    let time = zone.to_datetime(Timestamp::from_second(second)?);
    Ok(format!("{} {}", time.date(), time.time()))
}
