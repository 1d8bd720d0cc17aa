//! What the teacher is shown of a list, before it is saved and after.

use std::collections::HashSet;
use std::sync::Arc;

use serde::Serialize;

use super::plan::{Identified, Known, Who};
use crate::classroom::class_list::{Entry, number_key};
use crate::classroom::term::{Summary, Term};
use crate::store::{Code, PlayerId, RosterEntry, SectionId};

/// A section as it has been saved, or in a dry run as it would be.
#[derive(Default, Serialize)]
pub struct Enrolment {
    pub section: Option<SectionId>,
    pub label: Arc<str>,
    /// A save that sends this back is refused if any list has changed meanwhile.
    pub version: u32,
    pub students: Vec<Line>,
    pub questions: Vec<Question>,
    /// Everyone whom a line may be. Lines and questions refer to these by `player`.
    pub candidates: Vec<Candidate>,
    /// These students leave the section.
    pub not_listed: Vec<Student>,
    /// These players of a class stay in the section that they have.
    pub elsewhere: Vec<Student>,
    pub doubles: Vec<Double>,
}

/// A student as a list has them.
#[derive(Serialize)]
pub struct Student {
    pub player: PlayerId,
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    /// The name that classes see, which tells namesakes apart.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shown_as: Option<Arc<str>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub earned: Option<Summary>,
}

impl From<&RosterEntry> for Student {
    fn from(entry: &RosterEntry) -> Self {
        Self {
            player: entry.player,
            number: entry.number.clone(),
            name: entry.name.clone(),
            shown_as: None,
            earned: None,
        }
    }
}

/// One student of the new list. In a dry run, a new one has no `player` and no `code` yet.
#[derive(Default, Serialize)]
pub struct Line {
    pub line: Option<usize>,
    pub player: Option<PlayerId>,
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    pub code: Option<Code>,
    pub new: bool,
    /// Their entry as it was, if the name or the number changes.
    pub was: Option<Student>,
    /// The known students of this name.
    pub candidates: Vec<PlayerId>,
}

#[derive(Serialize)]
pub struct Question {
    pub line: usize,
    pub number: Option<Arc<str>>,
    pub name: Arc<str>,
    pub candidates: Vec<PlayerId>,
}

#[derive(Serialize)]
pub struct Candidate {
    #[serde(flatten)]
    pub student: Student,
    pub section: SectionId,
    pub label: Arc<str>,
    pub former: bool,
}

/// A player who is on no list, and plays under the name of one of this list's lines.
#[derive(Serialize)]
pub struct Double {
    pub line: Option<usize>,
    /// The line's player, once it has one.
    pub student: Option<PlayerId>,
    pub player: PlayerId,
    pub name: Arc<str>,
    pub earned: Option<Summary>,
}

impl Enrolment {
    /// `old` is the list as it stands.
    pub fn add_lines(&mut self, entries: &[Entry], lines: Vec<Identified>, old: &[RosterEntry]) {
        let new_numbers = entries.iter().filter_map(|entry| entry.number.as_deref());
        let old_numbers = old.iter().filter_map(|entry| entry.number.as_deref());
        let mut taken_numbers = new_numbers.chain(old_numbers).map(number_key).collect();
        for (entry, identified) in entries.iter().zip(lines) {
            self.add_line(entry, identified, &mut taken_numbers);
        }
    }

    fn add_line(
        &mut self,
        entry: &Entry,
        Identified { who, namesakes }: Identified,
        taken_numbers: &mut HashSet<String>,
    ) {
        let mut line = Line {
            line: Some(entry.line),
            number: entry.number.as_deref().map(Arc::from),
            name: Arc::from(&*entry.name),
            candidates: namesakes,
            ..Line::default()
        };
        match who {
            Who::New => line.new = true,
            Who::Known(known) => {
                // A line with no student number keeps the number that the student had. A student
                // who comes back or moves here keeps theirs only if nobody on this list has it.
                if line.number.is_none()
                    && let Some(number) = &known.entry.number
                    && (known.is_listed_here() || taken_numbers.insert(number_key(number)))
                {
                    line.number = Some(number.clone());
                }
                line.player = Some(known.player());
                if line.number != known.entry.number || line.name != known.entry.name {
                    line.was = Some(known.entry.into());
                }
            }
            Who::Question(candidates) => self.questions.push(Question {
                line: entry.line,
                number: line.number.clone(),
                name: line.name.clone(),
                candidates,
            }),
        }
        self.students.push(line);
    }

    /// Lists each of this section's students once, and each other student whom a line refers to.
    pub fn add_candidates(&mut self, known: &[Known]) {
        let mut wanted: HashSet<_> =
            known.iter().filter(|student| student.is_here).map(Known::player).collect();
        for line in &self.students {
            wanted.extend(line.candidates.iter().copied().chain(line.player));
        }
        for question in &self.questions {
            wanted.extend(&question.candidates);
        }
        // A student with several entries is shown by the list that they are on now.
        let listed = known.iter().filter(|student| student.is_listed);
        for student in listed.chain(known) {
            if wanted.remove(&student.player()) {
                self.candidates.push(Candidate {
                    student: student.entry.into(),
                    section: student.section.section,
                    label: student.section.label.clone(),
                    former: !student.is_listed,
                });
            }
        }
    }

    /// Adds what each candidate, leaving student and double has earned, to help the teacher decide.
    pub fn add_earned(&mut self, term: &Term) {
        let candidates = self.candidates.iter_mut().map(|candidate| &mut candidate.student);
        for student in candidates.chain(&mut self.not_listed) {
            student.earned = Some(term.summary(student.player));
        }
        for double in &mut self.doubles {
            double.earned = Some(term.summary(double.player));
        }
    }
}
