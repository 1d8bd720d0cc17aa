//! Erasing a section or one student. It is the one decision that cannot be taken back.

use std::collections::BTreeSet;
use std::sync::Arc;

use tracing::{info, warn};

use super::Room;
use super::shared::Classroom;
use crate::classroom::error::TeacherError;
use crate::store::{Change, PlayerId, RosterEntry, SectionId, SectionRow};

impl Classroom {
    /// Erases a section, or `only` one student's entry in it. A student who has no entry in any
    /// other section, listed or former, also loses their name, code and visits. Their games stay,
    /// as a guest's.
    pub fn erase(&self, section: SectionId, only: Option<PlayerId>) -> Result<(), TeacherError> {
        self.decide(|_| {
            let row = self.section(section)?;
            Ok((self.room.lock().plan_erasure(&row, only)?, ()))
        })?;
        if let Err(cause) = self.store.writer().scrub() {
            warn!(%cause, "cannot rewrite the results file after erasing");
        }
        info!(section = section.0, "the teacher erased students");
        Ok(())
    }
}

impl Room {
    /// A student and the players who were merged into them are one person here.
    fn plan_erasure(
        &self,
        row: &SectionRow,
        only: Option<PlayerId>,
    ) -> Result<Vec<Change>, TeacherError> {
        let merges = self.people.merges();
        let owner = |entry: &RosterEntry| merges.owner(entry.player);
        let is_erased = |entry: &RosterEntry| only.is_none_or(|id| id == owner(entry));
        let mut changes = Vec::new();
        match only {
            None => changes.push(Change::SectionErased(row.section)),
            Some(_) if !row.entries().any(is_erased) => return Err(TeacherError::UnknownPlayer),
            // A student who has moved needs this entry for the days that they attended here.
            Some(id) if self.sections.section_of(id).is_some_and(|it| it != row.section) => {
                return Err(TeacherError::AlreadyListed);
            }
            Some(_) => {
                let mut row = SectionRow { undo: None, ..row.clone() };
                row.listed.retain(|entry| !is_erased(entry));
                row.former.retain(|entry| !is_erased(entry));
                changes.push(Change::Section(Arc::new(row)));
            }
        }

        let others = || self.sections.iter().filter(|other| other.section != row.section);
        let leaving: BTreeSet<_> =
            row.entries().filter(|entry| is_erased(entry)).map(owner).collect();
        let mut erased = leaving.clone();
        for entry in others().flat_map(|other| other.entries()) {
            erased.remove(&owner(entry));
        }
        let merged = merges.merged_players().filter(|&it| erased.contains(&merges.owner(it)));
        erased.extend(merged.collect::<Vec<_>>());

        // Another section's undo could bring back an entry here, or take a student's last entry
        // and so make their exams public.
        let shares_a_student =
            |other: &SectionRow| other.entries().any(|entry| leaving.contains(&owner(entry)));
        for other in others().filter(|other| other.undo.is_some() && shares_a_student(other)) {
            let without_undo = SectionRow { undo: None, ..SectionRow::clone(other) };
            changes.push(Change::Section(Arc::new(without_undo)));
        }
        changes.push(Change::Erased(erased.into_iter().collect()));
        Ok(changes)
    }
}
