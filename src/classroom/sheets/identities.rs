//! The cells that say whose row it is.

use std::collections::HashMap;

use anyhow::Result;

use super::text::as_text;
use crate::store::{ClassId, ClassRow, MemberRow, Merges, PlayerId, Snapshot};

/// All text here has been through [`as_text`].
pub struct Identities {
    pub merges: Merges,
    pub classes: HashMap<ClassId, ClassRow>,
    members: HashMap<(PlayerId, ClassId), MemberRow>,
    students: HashMap<PlayerId, Student>,
}

/// A former student has an empty section and number.
struct Student {
    name: String,
    section: String,
    number: String,
}

/// One player in one class.
pub struct Who<'a> {
    /// Whom the row counts for.
    pub player: PlayerId,
    /// A guest's is empty.
    pub name: &'a str,
    pub removed: bool,
    class_label: &'a str,
    section: &'a str,
    number: &'a str,
}

impl Who<'_> {
    pub const HEADINGS: &'static str = "label removed section number";

    /// Every sheet has these, under [`Self::HEADINGS`].
    pub fn cells(&self) -> (&str, bool, &str, &str) {
        (self.class_label, self.removed, self.section, self.number)
    }
}

impl Identities {
    pub fn read(snapshot: &Snapshot, class: Option<ClassId>) -> Result<Self> {
        let mut classes = HashMap::new();
        for row in snapshot.classes()? {
            classes.insert(row.class, ClassRow { label: as_text(&row.label).into(), ..row });
        }
        let mut members = HashMap::new();
        for row in snapshot.members(class)? {
            let name = row.name.as_deref().map(|name| as_text(name).into());
            members.insert((row.player, row.class), MemberRow { name, ..row });
        }
        let mut students = HashMap::new();
        for section in snapshot.sections()?.values() {
            for entry in &section.former {
                let name = as_text(&entry.name);
                let student = Student { name, section: String::new(), number: String::new() };
                students.entry(entry.player).or_insert(student);
            }
            for entry in &section.listed {
                let student = Student {
                    name: as_text(&entry.name),
                    section: as_text(&section.label),
                    number: as_text(entry.number.as_deref().unwrap_or("")),
                };
                students.insert(entry.player, student);
            }
        }
        Ok(Self { merges: snapshot.merges()?, classes, members, students })
    }

    /// Whom a row of `player` counts for. A student is named as their list has them, and anyone
    /// else as they were in that class.
    pub fn who(&self, class: Option<ClassId>, player: PlayerId) -> Who<'_> {
        let player = self.merges.owner(player);
        let member = class.and_then(|class| self.members.get(&(player, class)));
        let student = self.students.get(&player);
        let name = match student {
            Some(student) => &student.name,
            None => member.and_then(|member| member.name.as_deref()).unwrap_or(""),
        };
        Who {
            player,
            name,
            removed: member.is_some_and(|member| member.removed),
            class_label: class
                .and_then(|class| self.classes.get(&class))
                .map_or("", |it| &it.label),
            section: student.map_or("", |student| &student.section),
            number: student.map_or("", |student| &student.number),
        }
    }

    /// For each class and owner that has a member's row: whether they came before the class's end.
    pub fn arrivals_in_time(&self) -> HashMap<(ClassId, PlayerId), bool> {
        let mut in_time = HashMap::new();
        for row in self.members.values() {
            let class = self.classes.get(&row.class);
            let came_in_time = class.is_some_and(|class| row.arrival.is_before_the_end_of(class));
            // An owner came in time if they did, or anyone who was merged into them did.
            let owner = self.merges.owner(row.player);
            let owner_came_in_time = in_time.entry((row.class, owner)).or_insert(false);
            if came_in_time {
                *owner_came_in_time = true;
            }
        }
        in_time
    }
}
