//! How the teacher makes, updates and erases a section. Each change here waits for the disk.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tracing::{info, warn};

use super::Room;
use super::shared::Classroom;
use super::teacher::check_label;
use crate::classroom::class_list::{Entry, MAX_STUDENTS};
use crate::classroom::error::{MAX_PLACES, MAX_SECTIONS, TeacherError};
use crate::classroom::name::Name;
use crate::classroom::sections::plan::{self, Answers};
use crate::classroom::sections::preview::{Enrolment, Student};
use crate::store::{Change, ClassId, Code, Place, PlayerId, SectionId, SectionRow};

/// Where a section's students come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    List(&'a [Entry], &'a Answers),
    /// A class and its players, who are added with their codes. It becomes a class of the section.
    Class(ClassId, &'a [PlayerId]),
}

impl Classroom {
    /// Makes the section `label`, or updates it. If anything is refused, nothing changes.
    pub fn save_section(
        &self,
        label: &str,
        source: Source,
        dry_run: bool,
    ) -> Result<Enrolment, TeacherError> {
        let label = check_section_label(label)?;
        if dry_run {
            return self.preview(label, source);
        }
        let saved = self.commit(|| {
            let mut enrolment = self.preview(label, source)?;
            if !enrolment.questions.is_empty() {
                return Err(TeacherError::OpenQuestions);
            }
            Ok((self.room.lock().enrol(&mut enrolment, source), enrolment))
        })?;
        info!(students = saved.students.len(), "the teacher saved a section");
        Ok(saved)
    }

    fn preview(&self, label: Arc<str>, source: Source) -> Result<Enrolment, TeacherError> {
        let room = self.room.lock();
        let (all, old) = (rows(&room), room.sections.labelled(&label).cloned());
        let section = old.as_ref().map(|old| old.section);
        let old = old.as_ref().map_or(&[][..], |old| &old.listed);
        let mut enrolment = Enrolment { section, label, ..Enrolment::default() };
        match source {
            Source::Class(_, ids) => {
                room.add_players(&mut enrolment, old, ids);
                drop(room);
            }
            Source::List(entries, answers) => {
                // A long list holds up no game.
                drop(room);
                let known = plan::known_students(&all, section);
                enrolment.add_lines(entries, plan::identify(entries, &known, answers)?, old);
            }
        }
        let room = self.room.lock();
        for student in &mut enrolment.students {
            student.code = student.player.and_then(|id| room.people.get(id)?.code());
        }
        let kept: HashSet<_> = enrolment.students.iter().filter_map(|it| it.player).collect();
        enrolment.not_listed =
            old.iter().filter(|it| !kept.contains(&it.player)).cloned().collect();

        let places: usize = all.iter().map(|row| row.places().count()).sum();
        match enrolment.students.len() {
            0 => Err(TeacherError::NobodyToList),
            count if count > MAX_STUDENTS => Err(TeacherError::TooManyStudents),
            _ if section.is_none() && all.len() >= MAX_SECTIONS => {
                Err(TeacherError::TooManySections)
            }
            _ if places + enrolment.students.iter().filter(|it| it.new).count() > MAX_PLACES => {
                Err(TeacherError::TooManyStudentsInAll)
            }
            _ => Ok(enrolment),
        }
    }

    pub fn sections(&self) -> Vec<Arc<SectionRow>> {
        rows(&self.room.lock())
    }

    pub fn section(&self, id: SectionId) -> Result<Arc<SectionRow>, TeacherError> {
        self.room.lock().sections.get(id).cloned().ok_or(TeacherError::UnknownSection)
    }

    pub fn section_label_of(&self, id: PlayerId) -> Option<Arc<str>> {
        self.room.lock().sections.place(id).map(|(row, _)| row.label.clone())
    }

    /// The codes for the slips.
    pub fn codes(&self, places: &[Place]) -> Vec<Option<Code>> {
        let room = self.room.lock();
        places.iter().map(|place| room.people.get(place.player)?.code()).collect()
    }

    pub fn rename_section(&self, id: SectionId, label: &str) -> Result<(), TeacherError> {
        let label = check_section_label(label)?;
        self.commit(|| {
            let row = self.section(id)?;
            if self.room.lock().sections.labelled(&label).is_some_and(|it| it.section != id) {
                return Err(TeacherError::LabelTaken);
            }
            Ok((vec![Change::Section(Arc::new(SectionRow { label, ..(*row).clone() }))], ()))
        })
    }

    /// Erases a section, or `only` one student's place in it. Whoever is then on no list, now or
    /// once, loses their name and codes too. Their results stay, as a guest's.
    pub fn erase(&self, section: SectionId, only: Option<PlayerId>) -> Result<(), TeacherError> {
        self.commit(|| {
            let mut row = (*self.section(section)?).clone();
            let goes = |place: &mut Place| only.is_none_or(|id| id == place.player);
            let gone = row.listed.extract_if(.., goes).chain(row.former.extract_if(.., goes));
            let gone: Vec<_> = gone.map(|place| place.player).collect();
            let mut changes = match only {
                None => vec![Change::SectionErased(section)],
                Some(_) if gone.is_empty() => return Err(TeacherError::UnknownPlayer),
                // This place keeps the days that they attended here.
                Some(id) if self.section_label_of(id).is_some_and(|it| it != row.label) => {
                    return Err(TeacherError::AlreadyListed);
                }
                Some(_) => vec![Change::Section(Arc::new(row))],
            };
            let sections = &self.room.lock().sections;
            let had_no_other = |&id: &_| sections.ever_of(id).count() == 1;
            changes.extend(gone.into_iter().filter(had_no_other).map(Change::Erased));
            Ok((changes, ()))
        })?;
        if let Err(cause) = self.store.writer().scrub() {
            warn!(%cause, "cannot rewrite the results file after erasing");
        }
        info!(section = section.0, "the teacher erased students");
        Ok(())
    }
}

impl Room {
    /// The section keeps the students that it has, and gains these players.
    fn add_players(&self, enrolment: &mut Enrolment, old: &[Place], ids: &[PlayerId]) {
        let student = |Place { player, number, name }, new| Student {
            player: Some(player),
            number,
            name,
            new,
            ..Student::default()
        };
        enrolment.students.extend(old.iter().map(|place| student(place.clone(), false)));
        for &player in ids {
            let Some(name) = self.people.get(player).and_then(|it| it.name()) else { continue };
            let mut former = self.sections.ever_of(player).flat_map(|row| &row.former);
            let once = former.find(|place| place.player == player).cloned();
            match self.sections.place(player) {
                Some((row, _)) if Some(row.section) == enrolment.section => {}
                Some((_, place)) => enrolment.elsewhere.push(place.clone()),
                None => {
                    let place = once.unwrap_or(Place { player, number: None, name: name.text() });
                    enrolment.students.push(student(place, true));
                }
            }
        }
    }

    /// The changes that save `enrolment`. It gets the numbers and codes that they give out.
    fn enrol(&mut self, enrolment: &mut Enrolment, source: Source) -> Vec<Change> {
        let section = *enrolment.section.get_or_insert(self.sections.unused_id());
        let (labels, mut changes, mut listed) =
            (self.labels(&enrolment.students, section), vec![], vec![]);
        for (student, label) in enrolment.students.iter_mut().zip(labels) {
            let player = *student.player.get_or_insert_with(|| self.people.unused_id());
            changes.extend(label.map(|label| match student.code {
                Some(_) => Change::Renamed(player, label),
                None => {
                    Change::Named(player, label, *student.code.insert(self.people.unused_code()))
                }
            }));
            listed.push(Place {
                player,
                number: student.number.clone(),
                name: student.name.clone(),
            });
        }
        let ids: HashSet<_> = listed.iter().map(|place| place.player).collect();
        // A student leaves their old list before they enter this one.
        for other in self.sections.iter().filter(|row| row.section != section) {
            if other.listed.iter().any(|place| ids.contains(&place.player)) {
                let mut row = (**other).clone();
                row.former.extend(row.listed.extract_if(.., |place| ids.contains(&place.player)));
                changes.push(Change::Section(Arc::new(row)));
            }
        }
        let old = self.sections.get(section).into_iter().flat_map(|row| row.places());
        let former = old.filter(|place| !ids.contains(&place.player)).cloned().collect();
        let label = enrolment.label.clone();
        changes.push(Change::Section(Arc::new(SectionRow { section, label, listed, former })));
        if let Source::Class(class, _) = source
            && self.class.all().any(|row| row.class == class && row.section.is_none())
        {
            changes.push(Change::ClassAssigned(class, section));
        }
        changes
    }

    /// The name that classes are to see for each student, unless they keep the one that they have.
    /// Namesakes are numbered here, once, so that each is the same in every class.
    fn labels(&self, students: &[Student], section: SectionId) -> Vec<Option<Arc<str>>> {
        let (mut taken, mut counts) = (HashSet::new(), HashMap::<_, u32>::new());
        let mut keeps = vec![false; students.len()];
        // Those who are on this list already have the first claim.
        let mut order: Vec<_> = students.iter().enumerate().collect();
        order.sort_by_key(|(_, it)| {
            it.player.and_then(|id| self.sections.section_of(id)) != Some(section)
        });
        for (index, student) in order {
            let is_respelled = student.was.as_ref().is_some_and(|was| was.name != student.name);
            let own = student.player.and_then(|id| self.people.get(id)?.name());
            keeps[index] =
                own.is_some_and(|own| !is_respelled && taken.insert(own.label(1).folded().clone()));
        }
        let mut label = |student: &Student| {
            let name = Name::unchecked(student.name.clone());
            let count = counts.entry(name.folded().clone()).or_default();
            loop {
                *count += 1;
                let label = name.label(*count);
                if taken.insert(label.folded().clone()) {
                    return label.text();
                }
            }
        };
        students
            .iter()
            .zip(keeps)
            .map(|(student, keeps)| (!keeps).then(|| label(student)))
            .collect()
    }
}

fn rows(room: &Room) -> Vec<Arc<SectionRow>> {
    room.sections.iter().cloned().collect()
}

fn check_section_label(text: &str) -> Result<Arc<str>, TeacherError> {
    Some(check_label(text)?).filter(|label| !label.is_empty()).ok_or(TeacherError::LabelEmpty)
}
