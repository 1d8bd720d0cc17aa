//! How the teacher makes, updates and erases a section.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use serde::Serialize;
use tracing::info;

use super::class_list::{Entry, MAX_STUDENTS, number_key};
use super::name::{Name, fold};
use super::room::Room;
use super::section_error::{MAX_LISTED, MAX_SECTIONS, SectionError};
use super::sections::Section;
use super::shared::Classroom;
use super::teacher::check_label;
use crate::session::CloseReason;
use crate::store::{ClassRow, Listed, PlayerId};

/// Where a section's students come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    List(&'a [Entry]),
    /// A class and its players, who keep their codes. It becomes a class of the section.
    Class(u32, &'a [PlayerId]),
}

/// A section as it has been saved, or in a dry run as it would be.
#[derive(Debug, Serialize)]
pub struct Enrolment {
    pub section: Option<u32>,
    pub label: Arc<str>,
    pub students: Vec<Change>,
    /// They stay in the section, after the others.
    pub not_listed: Vec<Student>,
    /// A player is in one section at most, so these stay in theirs.
    pub elsewhere: Vec<Student>,
}

#[derive(Debug, Serialize)]
pub struct Change {
    #[serde(flatten)]
    pub student: Student,
    pub new: bool,
    /// The student as they were, if their name or number changes.
    pub was: Option<Student>,
}

/// In a dry run, a new one has no `player` and no `code` yet.
#[derive(Clone, Debug, Serialize)]
pub struct Student {
    pub player: Option<PlayerId>,
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    pub code: Option<String>,
}

#[derive(Serialize)]
pub struct SectionSize {
    pub section: u32,
    pub label: Arc<str>,
    pub students: usize,
}

impl Classroom {
    /// Makes the section `label`, or updates it. If anything is refused, nothing changes.
    pub fn save_section(
        &self,
        label: &str,
        source: Source,
        dry_run: bool,
    ) -> Result<Enrolment, SectionError> {
        let label = check_label(label).map_err(|_| SectionError::LabelTooLong)?;
        if label.is_empty() {
            return Err(SectionError::LabelEmpty);
        }
        let mut room = self.room.lock();
        let same = room.sections.by_id.iter().find(|(_, it)| fold(&it.label) == fold(&label));
        let (section, old) =
            same.map_or((None, vec![]), |(&id, it)| (Some(id), it.students.clone()));
        let mut old: Vec<_> = old.into_iter().filter_map(|id| room.student(id)).collect();
        let (students, elsewhere) = match source {
            Source::List(entries) => (match_entries(entries, &old), Vec::new()),
            Source::Class(_, ids) => room.sort_out(ids, section),
        };
        let listed: HashSet<_> = students.iter().map(|it| it.student.player).collect();
        old.retain(|student| !listed.contains(&student.player));

        let added = students.iter().filter(|it| it.new).count();
        let in_all: usize = room.sections.by_id.values().map(|it| it.students.len()).sum();
        if students.is_empty() {
            return Err(SectionError::NobodyToList);
        } else if section.is_none() && room.sections.by_id.len() >= MAX_SECTIONS {
            return Err(SectionError::TooManySections);
        } else if students.len() + old.len() > MAX_STUDENTS {
            return Err(SectionError::SectionFull);
        } else if in_all + added > MAX_LISTED {
            return Err(SectionError::TooManyInAll);
        }
        let mut enrolment = Enrolment { section, label, students, not_listed: old, elsewhere };
        if !dry_run {
            room.enrol(&mut enrolment);
            if let Source::Class(class, _) = source {
                room.assign_classes(enrolment.section, |it| {
                    it.class == class && it.section.is_none()
                });
            }
        }
        Ok(enrolment)
    }

    pub fn sections(&self) -> Vec<SectionSize> {
        let size = |(&section, it): (_, &Section)| SectionSize {
            section,
            label: it.label.clone(),
            students: it.students.len(),
        };
        self.room.lock().sections.by_id.iter().map(size).collect()
    }

    /// A section's label, and its students with their codes.
    pub fn section(&self, id: u32) -> Result<(Arc<str>, Vec<Student>), SectionError> {
        let room = self.room.lock();
        let section = room.sections.get(Some(id)).ok_or(SectionError::UnknownSection)?;
        let students = section.students.iter().filter_map(|&id| room.student(id));
        Ok((section.label.clone(), students.collect()))
    }

    /// Erases its students' numbers, names and codes. Their results stay, as guests'.
    pub fn erase_section(&self, section: u32) -> Result<(), SectionError> {
        let room = &mut *self.room.lock();
        let erased = room.sections.by_id.remove(&section).ok_or(SectionError::UnknownSection)?;
        for &id in &erased.students {
            room.end_connection(id, CloseReason::Removed);
            room.forget(id);
            room.store.pending().delete_player(id);
        }
        room.assign_classes(None, |row| row.section == Some(section));
        room.store.pending().sections.insert(section, None);
        info!(section, students = erased.students.len(), "the teacher erased a section");
        Ok(())
    }
}

impl Room {
    /// Makes the classes that `wanted` picks those of `section`.
    fn assign_classes(&mut self, section: Option<u32>, wanted: impl Fn(&ClassRow) -> bool) {
        for row in self.earlier_classes.iter_mut().filter(|row| wanted(row)) {
            row.section = section;
            self.store.pending().classes.insert(row.class, row.clone());
        }
        if wanted(self.lesson.class()) {
            self.lesson.change_class(|row| row.section = section);
        }
    }

    fn student(&self, id: PlayerId) -> Option<Student> {
        let person = self.people.get(id)?;
        let (name, code) = (person.name.as_ref()?.text(), person.code.map(|it| it.to_string()));
        Some(Student { player: Some(id), number: person.student_number(), name, code })
    }

    /// Which of these players can be in `section`, and which are in another.
    fn sort_out(&self, ids: &[PlayerId], section: Option<u32>) -> (Vec<Change>, Vec<Student>) {
        let (mut students, mut elsewhere) = (Vec::new(), Vec::new());
        for &id in ids {
            let Some(student) = self.student(id).filter(|it| it.code.is_some()) else { continue };
            match self.people[id].section() {
                own @ Some(_) if own != section => elsewhere.push(student),
                own => students.push(Change { student, new: own.is_none(), was: None }),
            }
        }
        (students, elsewhere)
    }

    /// Saves the section, and fills in the numbers and codes that this gives out.
    fn enrol(&mut self, enrolment: &mut Enrolment) {
        let section = *enrolment.section.get_or_insert(self.sections.last_id + 1);
        self.sections.last_id = self.sections.last_id.max(section);
        let listed = enrolment.students.iter_mut().map(|change| &mut change.student);
        let mut students = Vec::new();
        for (position, student) in (0..).zip(listed.chain(&mut enrolment.not_listed)) {
            let id = *student.player.get_or_insert_with(|| self.people.add_guest());
            let name = Some(Name::unchecked(student.name.clone()));
            let is_renamed = self.people[id].name != name;
            let listed = Some(Listed { section, position, number: student.number.clone() });
            self.people.change(id, |person| (person.name, person.listed) = (name, listed));
            student.code = Some(self.people.code(id).to_string());
            self.flood.check_trust(&self.people[id], None);
            if is_renamed && self.lesson.member(id).is_some() {
                self.lesson.join(&self.people[id]);
            }
            students.push(id);
        }
        info!(section, students = students.len(), "the teacher saved a section");
        let label = enrolment.label.clone();
        self.store.pending().sections.insert(section, Some(label.clone()));
        self.sections.by_id.insert(section, Section { label, students });
    }
}

/// Finds each entry among the `old` students: by number, or else by name. Namesakes go in order.
fn match_entries(entries: &[Entry], old: &[Student]) -> Vec<Change> {
    let numbers: HashSet<_> =
        entries.iter().filter_map(|it| it.number.as_deref().map(number_key)).collect();
    let (mut by_number, mut by_name) = (HashMap::new(), HashMap::<_, Vec<_>>::new());
    for student in old.iter().rev() {
        match student.number.as_deref().map(number_key).filter(|number| numbers.contains(number)) {
            Some(number) => drop(by_number.insert(number, student)),
            None => by_name.entry(fold(&student.name)).or_default().push(student),
        }
    }
    let change = |Entry { number, name, .. }: &Entry| {
        let same_number =
            number.as_deref().and_then(|number| by_number.get(&number_key(number)).copied());
        let old = same_number.or_else(|| by_name.get_mut(&fold(name))?.pop());
        // A list of names alone takes no number away.
        let number = number.as_deref().map(Into::into).or_else(|| old?.number.clone());
        let (player, code) = old.map_or((None, None), |old| (old.player, old.code.clone()));
        let was = old.filter(|old| *old.name != *name || old.number != number).cloned();
        let student = Student { player, number, name: name.as_str().into(), code };
        Change { student, new: old.is_none(), was }
    };
    entries.iter().map(change).collect()
}
