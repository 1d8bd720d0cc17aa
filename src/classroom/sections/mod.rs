//! The sections: lasting lists of students. A class is one meeting, perhaps of one of them.

pub mod display_names;
pub mod plan;
pub mod preview;
pub mod undo;

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::name::{Name, fold};
use crate::store::{Change, PlayerId, RosterEntry, SectionId, SectionRow};

#[derive(Default)]
pub struct Sections {
    by_id: BTreeMap<SectionId, Section>,
    last_id: SectionId,
}

/// A section, and what makes it quick to search.
struct Section {
    row: Arc<SectionRow>,
    /// Where each player is in [`SectionRow::entries`].
    positions: FxHashMap<PlayerId, usize>,
    /// The names of the listed students, after [`fold`].
    names: HashSet<Box<str>>,
}

impl Sections {
    pub fn apply(&mut self, change: &Change) {
        match change {
            Change::Section(row) => {
                let mut positions = FxHashMap::default();
                for (position, entry) in row.entries().enumerate() {
                    positions.insert(entry.player, position);
                }
                let names = row.listed.iter().map(|entry| fold(&entry.name).into()).collect();
                self.by_id.insert(row.section, Section { row: row.clone(), positions, names });
                self.last_id = self.last_id.max(row.section);
            }
            Change::SectionErased(id) => {
                self.by_id.remove(id);
            }
            _ => {}
        }
    }

    /// Goes on from the highest number that the file has ever given a section, so that the number
    /// of an erased section is not given out again.
    pub fn restart(&mut self, last_id: SectionId) {
        self.last_id = last_id;
    }

    pub fn unused_id(&self) -> SectionId {
        self.last_id.next()
    }

    pub fn get(&self, id: SectionId) -> Option<&Arc<SectionRow>> {
        Some(&self.by_id.get(&id)?.row)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Arc<SectionRow>> {
        self.by_id.values().map(|section| &section.row)
    }

    pub fn labelled(&self, label: &str) -> Option<&Arc<SectionRow>> {
        self.iter().find(|row| fold(&row.label) == fold(label))
    }

    /// The list that a player is on, and their entry in it.
    pub fn entry_of(&self, id: PlayerId) -> Option<(&SectionRow, &RosterEntry)> {
        self.by_id.values().find_map(|section| {
            let position = *section.positions.get(&id)?;
            // A former student's position is past the end of `listed`, so they are not found.
            let entry = section.row.listed.get(position)?;
            Some((&*section.row, entry))
        })
    }

    pub fn section_of(&self, id: PlayerId) -> Option<SectionId> {
        self.entry_of(id).map(|(row, _)| row.section)
    }

    /// The sections that a player is in, or was.
    pub fn past_and_present_of(&self, id: PlayerId) -> impl Iterator<Item = &SectionRow> {
        let sections = self.by_id.values();
        sections.filter(move |section| section.positions.contains_key(&id)).map(|it| &*it.row)
    }

    pub fn was_ever_enrolled(&self, id: PlayerId) -> bool {
        self.past_and_present_of(id).next().is_some()
    }

    /// Whether any list has `name`, or a name that it passes for.
    pub fn have_name(&self, name: &Name) -> bool {
        let keys = name.keys();
        self.by_id.values().any(|section| keys.iter().any(|key| section.names.contains(key)))
    }
}
