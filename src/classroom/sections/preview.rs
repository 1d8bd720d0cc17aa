//! What the teacher is shown of a list, before it is saved and after.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use super::plan::{Known, Who};
use crate::classroom::class_list::{Entry, number_key};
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
    /// `old` is the list as it stands.
    pub fn add_lines(&mut self, entries: &[Entry], who: Vec<Who>, old: &[Place]) {
        let numbers = entries.iter().filter_map(|entry| entry.number.as_deref());
        let numbers = numbers.chain(old.iter().filter_map(|place| place.number.as_deref()));
        let mut taken = numbers.map(number_key).collect();
        entries.iter().zip(who).for_each(|(entry, who)| self.add_line(entry, who, &mut taken));
    }

    fn add_line(&mut self, entry: &Entry, who: Who, taken: &mut HashSet<String>) {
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
            Who::Known(known @ Known { place, .. }) => {
                // A list of names alone takes no number away, unless another has got it meanwhile.
                let is_free =
                    |it: &Arc<str>| known.is_listed_here() || taken.insert(number_key(it));
                student.number = number.or_else(|| place.number.clone().filter(is_free));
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
