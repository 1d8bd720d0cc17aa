//! What the teacher is shown of a list, before it is saved and after.

use std::sync::Arc;

use serde::Serialize;

use super::plan::{Known, Who};
use crate::classroom::class_list::Entry;
use crate::store::{Code, Place, PlayerId, SectionId};

/// A section as it has been saved, or in a dry run as it would be.
#[derive(Default, Serialize)]
pub struct Enrolment {
    pub section: Option<SectionId>,
    pub label: Arc<str>,
    pub students: Vec<Student>,
    pub questions: Vec<Question>,
    /// They leave the section.
    pub not_listed: Vec<Place>,
    /// Those of a class who stay in the section that they have.
    pub elsewhere: Vec<Place>,
}

/// In a dry run, a new one has no `player` and no `code` yet.
#[derive(Default, Serialize)]
pub struct Student {
    pub line: Option<usize>,
    pub player: Option<PlayerId>,
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    pub code: Option<Code>,
    pub new: bool,
    /// Their place as it was, if the name or the number changes.
    pub was: Option<Place>,
}

#[derive(Serialize)]
pub struct Question {
    pub line: usize,
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    pub candidates: Vec<Candidate>,
}

#[derive(Serialize)]
pub struct Candidate {
    #[serde(flatten)]
    pub place: Place,
    pub section: SectionId,
    pub label: Arc<str>,
    pub former: bool,
}

impl Enrolment {
    pub fn add_line(&mut self, entry: &Entry, who: Who) {
        let (line, name) = (entry.line, Arc::<str>::from(&*entry.name));
        let number = entry.number.as_deref().map(Arc::from);
        let mut student = Student {
            line: Some(line),
            number: number.clone(),
            name: name.clone(),
            ..Student::default()
        };
        match who {
            Who::New => student.new = true,
            Who::Known(Known { place, .. }) => {
                // A list of names alone takes no number away.
                student.number = number.or(place.number.clone());
                let differs = (&place.number, &place.name) != (&student.number, &name);
                (student.player, student.was) =
                    (Some(place.player), differs.then(|| (*place).clone()));
            }
            Who::Question(known) => {
                let candidate = |it: &Known| Candidate {
                    place: it.place.clone(),
                    section: it.section.section,
                    label: it.section.label.clone(),
                    former: !it.is_listed,
                };
                let candidates = known.into_iter().map(candidate).collect();
                self.questions.push(Question { line, number, name, candidates });
            }
        }
        self.students.push(student);
    }
}
