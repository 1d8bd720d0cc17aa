//! How the teacher takes back the last save of a list. This finds whose record must be kept, and
//! `sections/undo.rs` works out the changes. It waits for the disk.

use std::collections::HashSet;

use tracing::info;

use super::shared::Classroom;
use crate::classroom::error::TeacherError;
use crate::classroom::sections::undo;
use crate::classroom::term::{Period, Summary, Term};
use crate::store::SectionId;

impl Classroom {
    /// Takes back the last save of a section's list, with its names and its moves.
    pub fn undo_save(&self, section: SectionId) -> Result<(), TeacherError> {
        self.decide(|writer| {
            let row = self.section(section)?;
            let undo = row.undo.as_ref().ok_or(TeacherError::NothingToUndo)?;
            let snapshot = writer.snapshot()?;
            let term = Term::read(&snapshot, Period::default(), None)?;

            // Whoever has visited since the save has a record to keep here. So has a new student to
            // whom the teacher has given a mark.
            let mut with_records = HashSet::new();
            for player in snapshot.players_who_visited_since(undo.saved_at)? {
                with_records.insert(term.merges.owner(player));
            }
            for &player in &undo.created {
                if term.summary(player) != Summary::default() {
                    with_records.insert(player);
                }
            }
            // Whoever was given a merge or an exam must stay a student, of this section if of no other.
            let recipients = snapshot.recipients_of_exams()?;
            let room = self.room.lock();
            for player in term.merges.merged_players().chain(recipients) {
                let owner = term.merges.owner(player);
                if room.sections.past_and_present_of(owner).all(|row| row.section == section) {
                    with_records.insert(owner);
                }
            }

            let changes =
                undo::changes(&row, undo, &with_records, &room.sections, &room.people, room.now());
            Ok((changes, ()))
        })?;
        info!(section = section.0, "the teacher took a save back");
        Ok(())
    }
}
