//! The sections as they stand, and what the teacher can change about one without saving a list.

use std::sync::Arc;

use serde::Serialize;

use super::shared::Classroom;
use super::teacher::check_label;
use crate::classroom::error::TeacherError;
use crate::classroom::sections::preview::Student;
use crate::classroom::term::Period;
use crate::store::{Change, Code, SectionId, SectionRow};

/// A section's students, with what each has earned.
#[derive(Serialize)]
pub struct Roll {
    pub section: SectionId,
    pub label: Arc<str>,
    pub students: Vec<Student>,
    pub former: Vec<FormerStudent>,
}

#[derive(Serialize)]
pub struct FormerStudent {
    #[serde(flatten)]
    pub student: Student,
    /// The label of the section that lists them now.
    pub now_in: Option<Arc<str>>,
}

/// What a student needs to sign in.
#[derive(Serialize)]
pub struct Slip {
    #[serde(flatten)]
    pub student: Student,
    pub code: Option<Code>,
}

impl Classroom {
    pub fn sections(&self) -> Vec<Arc<SectionRow>> {
        self.room.lock().sections.iter().cloned().collect()
    }

    pub fn section(&self, id: SectionId) -> Result<Arc<SectionRow>, TeacherError> {
        self.room.lock().sections.get(id).cloned().ok_or(TeacherError::UnknownSection)
    }

    /// How many former students the section's [`Roll`] has.
    pub fn count_former(&self, row: &SectionRow) -> usize {
        let people = &self.room.lock().people;
        row.former.iter().filter(|entry| !people.merges().is_merged(entry.player)).count()
    }

    /// Reads a section's roll, without the former students who were merged into another. This waits
    /// for the disk.
    pub fn roll(&self, id: SectionId) -> Result<Roll, TeacherError> {
        let row = self.section(id)?;
        let term = self.term()?;
        let room = self.room.lock();
        let student = |entry| {
            let student = Student::from(entry);
            let shown_as = room.people.shown_as(student.player);
            Student { shown_as, earned: Some(term.summary(student.player)), ..student }
        };
        let mut former = Vec::new();
        for entry in row.former.iter().filter(|entry| !term.merges.is_merged(entry.player)) {
            let now_in = room.sections.entry_of(entry.player).map(|(row, _)| row.label.clone());
            former.push(FormerStudent { student: student(entry), now_in });
        }
        let students = row.listed.iter().map(student).collect();
        Ok(Roll { section: id, label: row.label.clone(), students, former })
    }

    pub fn slips(&self, row: &SectionRow) -> Vec<Slip> {
        let people = &self.room.lock().people;
        let mut slips = Vec::new();
        for entry in &row.listed {
            let shown_as = people.shown_as(entry.player);
            let code = people.get(entry.player).and_then(|person| person.code());
            slips.push(Slip { student: Student { shown_as, ..entry.into() }, code });
        }
        slips
    }

    /// This waits for the disk.
    pub fn rename_section(&self, id: SectionId, label: &str) -> Result<(), TeacherError> {
        let label = check_section_label(label)?;
        self.change_section(id, |row| {
            if self.room.lock().sections.labelled(&label).is_some_and(|it| it.section != id) {
                return Err(TeacherError::LabelTaken);
            }
            row.label = label;
            Ok(())
        })
    }

    /// Keeps the dates that the page offers for the section's grades. An empty text clears its
    /// date. This waits for the disk.
    pub fn set_dates(&self, id: SectionId, since: &str, until: &str) -> Result<(), TeacherError> {
        Period::parse(since, until)?;
        let kept = |text: &str| if text.is_empty() { None } else { Some(text.trim().into()) };
        self.change_section(id, |row| {
            row.since = kept(since);
            row.until = kept(until);
            Ok(())
        })
    }

    fn change_section(
        &self,
        id: SectionId,
        change: impl FnOnce(&mut SectionRow) -> Result<(), TeacherError>,
    ) -> Result<(), TeacherError> {
        self.decide(|_| {
            let mut row = Arc::unwrap_or_clone(self.section(id)?);
            change(&mut row)?;
            Ok((vec![Change::Section(Arc::new(row))], ()))
        })
    }
}

pub(super) fn check_section_label(text: &str) -> Result<Arc<str>, TeacherError> {
    let label = check_label(text)?;
    if label.is_empty() { Err(TeacherError::LabelEmpty) } else { Ok(label) }
}
