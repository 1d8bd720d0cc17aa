//! Who each line of a class list is. Nothing is guessed: a line that only partly agrees with a
//! known student becomes a question for the teacher.
//!
//! The lines are settled a name at a time:
//!
//! | the name is | its lines are |
//! |---|---|
//! | on the list once, and was once | that student, unless the number differs |
//! | shared by namesakes, before or now | those students if the numbers are as they were, or else questions |
//! | new to the list | a question if it may be any known student, or else a new student |
//!
//! A former student of this section comes back with no question, if a line has their name and number.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::classroom::class_list::{Entry, number_key};
use crate::classroom::error::TeacherError;
use crate::classroom::name::fold;
use crate::store::{Merges, PlayerId, RosterEntry, SectionId, SectionRow};

/// The most students offered for one line. Only a long list without student numbers can have more,
/// and the teacher may still answer with a student who is not offered.
const MAX_CANDIDATES: usize = 50;

/// The teacher's answers, by line number. Each names the student that the line is, or is `None` if
/// the line is a new student.
pub type Answers = BTreeMap<usize, Option<PlayerId>>;

/// An entry that some section has for a student, listed or former.
pub struct Known<'a> {
    pub entry: &'a RosterEntry,
    pub section: &'a SectionRow,
    pub is_listed: bool,
    /// Whether that is the section being saved.
    pub is_here: bool,
    key: Key,
}

impl Known<'_> {
    pub fn player(&self) -> PlayerId {
        self.entry.player
    }

    pub fn is_listed_here(&self) -> bool {
        self.is_listed && self.is_here
    }
}

/// A student number and a name, in a form that ignores case and other harmless differences.
struct Key {
    number: Option<String>,
    name: String,
}

impl Key {
    fn new(number: Option<&str>, name: &str) -> Self {
        Self { number: number.map(number_key), name: fold(name) }
    }
}

pub enum Who<'a> {
    New,
    Known(&'a Known<'a>),
    /// The line may be any of these.
    Question(Vec<PlayerId>),
}

pub struct Identified<'a> {
    pub who: Who<'a>,
    /// The known students of the line's name, with whom the teacher may overrule `who`.
    pub namesakes: Vec<PlayerId>,
}

/// Every entry that a line could mean. Those `here` come first, and the listed before the former.
/// A merged player is no longer anyone of their own.
pub fn known_students<'a>(
    sections: &'a [Arc<SectionRow>],
    here: Option<SectionId>,
    merges: &Merges,
) -> Vec<Known<'a>> {
    let mut all = Vec::new();
    for section in sections {
        for (index, entry) in section.entries().enumerate() {
            if !merges.is_merged(entry.player) {
                all.push(Known {
                    entry,
                    section,
                    is_listed: index < section.listed.len(),
                    is_here: Some(section.section) == here,
                    key: Key::new(entry.number.as_deref(), &entry.name),
                });
            }
        }
    }
    all.sort_by_key(|known| (!known.is_here, !known.is_listed));
    all
}

/// Who each of `entries` is, in their order. `is_an_update` is false for a new section.
pub fn identify<'a>(
    entries: &[Entry],
    known: &'a [Known<'a>],
    answers: &Answers,
    is_an_update: bool,
) -> Result<Vec<Identified<'a>>, TeacherError> {
    let line_numbers: HashSet<_> = entries.iter().map(|entry| entry.line).collect();
    if let Some(&line) = answers.keys().find(|line| !line_numbers.contains(line)) {
        return Err(TeacherError::BadAnswer(line));
    }
    let index = Index::new(entries, known, is_an_update);
    let certain = index.certain_students();
    let claimed: HashSet<_> = certain.iter().flatten().map(|student| student.player()).collect();
    let missing = index.missing_students(known, &claimed);

    let mut identified = Vec::new();
    let mut taken = HashSet::new();
    for ((entry, key), certain) in entries.iter().zip(&index.lines).zip(certain) {
        let who = match (answers.get(&entry.line), certain) {
            (Some(None), _) => Who::New,
            (Some(Some(player)), _) => match index.by_player.get(player) {
                Some(entries) => Who::Known(entries[0]),
                None => return Err(TeacherError::BadAnswer(entry.line)),
            },
            (None, Some(student)) => Who::Known(student),
            (None, None) => {
                let candidates = index.candidates(key, &claimed, &missing);
                if candidates.is_empty() { Who::New } else { Who::Question(candidates) }
            }
        };
        if let Who::Known(student) = who
            && !taken.insert(student.player())
        {
            return Err(TeacherError::AnswerRepeated(entry.line));
        }
        identified.push(Identified { who, namesakes: first_players(index.namesakes(&key.name)) });
    }
    Ok(identified)
}

#[derive(Default)]
struct Index<'a> {
    is_an_update: bool,
    lines: Vec<Key>,
    /// The positions in `lines` that have each name.
    lines_by_name: HashMap<String, Vec<usize>>,
    by_player: HashMap<PlayerId, Vec<&'a Known<'a>>>,
    by_name: HashMap<&'a str, Vec<&'a Known<'a>>>,
    /// This has only the section being saved. Other sections may well use the same numbers.
    by_number: HashMap<&'a str, Vec<&'a Known<'a>>>,
}

impl<'a> Index<'a> {
    fn new(entries: &[Entry], known: &'a [Known<'a>], is_an_update: bool) -> Self {
        let mut index = Self { is_an_update, ..Self::default() };
        for (position, entry) in entries.iter().enumerate() {
            let key = Key::new(entry.number.as_deref(), &entry.name);
            index.lines_by_name.entry(key.name.clone()).or_default().push(position);
            index.lines.push(key);
        }
        for student in known {
            index.by_player.entry(student.player()).or_default().push(student);
            index.by_name.entry(&student.key.name).or_default().push(student);
            if let Some(number) = &student.key.number
                && student.is_here
            {
                index.by_number.entry(number).or_default().push(student);
            }
        }
        index
    }

    fn namesakes(&self, name: &str) -> impl Iterator<Item = &'a Known<'a>> + use<'a, '_> {
        self.by_name.get(name).into_iter().flatten().copied()
    }

    /// Those on the old list who have `name`, in that list's order.
    fn listed_namesakes(&self, name: &str) -> Vec<&'a Known<'a>> {
        self.namesakes(name).take_while(|student| student.is_listed_here()).collect()
    }

    fn line_count(&self, name: &str) -> usize {
        self.lines_by_name.get(name).map_or(0, Vec::len)
    }

    /// For each line, the known student that it certainly is, or `None` if that is not certain.
    fn certain_students(&self) -> Vec<Option<&'a Known<'a>>> {
        let mut certain = vec![None; self.lines.len()];
        for (name, positions) in &self.lines_by_name {
            match (&positions[..], &self.listed_namesakes(name)[..]) {
                (&[position], []) => certain[position] = self.returning_student(position),
                (&[position], &[student]) if agrees(&self.lines[position], student) => {
                    certain[position] = Some(student);
                }
                (_, listed) => {
                    for (position, student) in self.unchanged_namesakes(positions, listed) {
                        certain[position] = Some(student);
                    }
                }
            }
        }
        certain
    }

    /// Pairs each line with its student, if the namesakes have just the numbers that they had.
    /// Those with no numbers are paired in order. After any change this pairs nobody: when a roll
    /// moves up by one, the second namesake gets the first's number, and agrees with the wrong student.
    fn unchanged_namesakes(
        &self,
        positions: &[usize],
        listed: &[&'a Known<'a>],
    ) -> Vec<(usize, &'a Known<'a>)> {
        let mut positions = positions.to_vec();
        let mut listed = listed.to_vec();
        positions.sort_by_key(|&position| &self.lines[position].number);
        listed.sort_by_key(|student| &student.key.number);
        let new_numbers = positions.iter().map(|&position| &self.lines[position].number);
        let old_numbers = listed.iter().map(|student| &student.key.number);
        if !new_numbers.eq(old_numbers) {
            return Vec::new();
        }
        positions.into_iter().zip(listed).collect()
    }

    /// The former student whom the line at `position` brings back. They must be the only student
    /// whom this section has had under that name and number, and be on no other list.
    fn returning_student(&self, position: usize) -> Option<&'a Known<'a>> {
        let line = &self.lines[position];
        let mut former = self.namesakes(&line.name).filter(|student| student.is_here);
        let student = former.next()?;
        if former.next().is_some() {
            return None;
        }
        let is_listed_elsewhere = self.by_player[&student.player()].iter().any(|it| it.is_listed);
        let has_their_number = line.number.is_some() && agrees(line, student);
        if has_their_number && !is_listed_elsewhere { Some(student) } else { None }
    }

    /// The students who may have dropped off the list: no line is certainly theirs, and the new
    /// list has their name less often than the old one.
    fn missing_students(
        &self,
        known: &'a [Known<'a>],
        claimed: &HashSet<PlayerId>,
    ) -> Vec<&'a Known<'a>> {
        let listed = known.iter().take_while(|student| student.is_listed_here());
        let lacks_a_line = |student: &&Known| {
            let name = &student.key.name;
            self.line_count(name) < self.listed_namesakes(name).len()
        };
        listed.filter(|student| !claimed.contains(&student.player())).filter(lacks_a_line).collect()
    }

    /// Those with whom `line` agrees in part, unless another line has `claimed` them.
    fn candidates(
        &self,
        line: &Key,
        claimed: &HashSet<PlayerId>,
        missing: &[&'a Known<'a>],
    ) -> Vec<PlayerId> {
        let is_free = |student: &&Known| !claimed.contains(&student.player());

        // A line that is added to a list may be anyone of that name who has moved. A new section
        // is bound to share names with the others, so there the number must agree too.
        let is_added = self.is_an_update
            && self.line_count(&line.name) > self.listed_namesakes(&line.name).len();
        let may_be_it = |it: &&Known| it.is_here || is_added || it.key.number == line.number;
        let same_name: Vec<_> =
            self.namesakes(&line.name).filter(may_be_it).filter(is_free).collect();

        let holders = line.number.as_deref().and_then(|number| self.by_number.get(number));
        let same_number = holders.into_iter().flatten().copied().filter(is_free);

        // With no numbers to go by, a new name may be the mended spelling of one that is missing.
        let is_new_here = !same_name.iter().any(|student| student.is_here);
        let may_be_respelled =
            |it: &&Known| is_new_here && (line.number.is_none() || it.key.number.is_none());
        let respelled = missing.iter().copied().filter(may_be_respelled);

        first_players(same_name.into_iter().chain(same_number).chain(respelled))
    }
}

/// A line that has the student's name agrees with them, unless it gives another number.
fn agrees(line: &Key, student: &Known) -> bool {
    line.number.is_none() || line.number == student.key.number
}

/// Each player once, up to the limit.
fn first_players<'a>(students: impl Iterator<Item = &'a Known<'a>>) -> Vec<PlayerId> {
    let mut seen = HashSet::new();
    students.map(Known::player).filter(|&player| seen.insert(player)).take(MAX_CANDIDATES).collect()
}
