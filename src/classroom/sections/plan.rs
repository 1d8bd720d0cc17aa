//! Who each line of a class list is. Nothing is guessed: a line that only partly agrees with a
//! known student becomes a question for the teacher.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use crate::classroom::class_list::{Entry, number_key};
use crate::classroom::error::TeacherError;
use crate::classroom::name::fold;
use crate::store::{Place, PlayerId, SectionId, SectionRow};

/// In one question. Only a long list of names alone has more, and an answer may name anyone.
const MAX_CANDIDATES: usize = 50;

/// For a line's number: the student that it is, or `None` for a new one.
pub type Answers = BTreeMap<usize, Option<PlayerId>>;

/// A student's place, now or once, in any section.
pub struct Known<'a> {
    pub place: &'a Place,
    pub section: &'a SectionRow,
    pub is_listed: bool,
    /// Whether that is the section being saved.
    is_here: bool,
    key: Key,
}

impl Known<'_> {
    pub fn is_listed_here(&self) -> bool {
        self.is_listed && self.is_here
    }
}

/// A number and a name, less the differences in spelling that do not count.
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
    Question(Vec<&'a Known<'a>>),
}

/// Every place that a line could mean. Those `here` come first, and the listed before the former.
pub fn known_students(sections: &[Arc<SectionRow>], here: Option<SectionId>) -> Vec<Known<'_>> {
    let mut all = Vec::new();
    for section in sections {
        all.extend(section.places().enumerate().map(|(index, place)| Known {
            place,
            section,
            is_listed: index < section.listed.len(),
            is_here: Some(section.section) == here,
            key: Key::new(place.number.as_deref(), &place.name),
        }));
    }
    all.sort_by_key(|known| (!known.is_here, !known.is_listed));
    all
}

/// Who each of `entries` is, in their order.
pub fn identify<'a>(
    entries: &[Entry],
    known: &'a [Known<'a>],
    answers: &Answers,
) -> Result<Vec<Who<'a>>, TeacherError> {
    let index = Index::new(entries, known);
    let renumbered = index.renumbered_names();
    let certainly =
        |line: &Key| index.certainly(line).filter(|_| !renumbered.contains(&*line.name));
    let certain: Vec<_> = index.lines.iter().map(certainly).collect();
    let claimed: HashSet<_> = certain.iter().flatten().map(|it| it.place.player).collect();
    let is_missing = |it: &&Known| {
        it.is_listed_here() && !claimed.contains(&it.place.player) && index.lacks_a_line(it)
    };
    let missing: Vec<_> = known.iter().filter(is_missing).collect();

    if let Some(&line) = answers.keys().find(|&&line| entries.iter().all(|it| it.line != line)) {
        return Err(TeacherError::BadAnswer(line));
    }
    let (mut lines, mut taken) = (Vec::new(), HashSet::new());
    for ((Entry { line, .. }, key), certain) in entries.iter().zip(&index.lines).zip(certain) {
        let who = match (answers.get(line), certain) {
            (Some(None), _) => Who::New,
            (Some(Some(player)), _) => {
                Who::Known(index.by_player.get(player).ok_or(TeacherError::BadAnswer(*line))?[0])
            }
            (None, Some(student)) => Who::Known(student),
            (None, None) => match index.candidates(key, &claimed, &missing) {
                none if none.is_empty() => Who::New,
                candidates => Who::Question(candidates),
            },
        };
        if matches!(who, Who::Known(student) if !taken.insert(student.place.player)) {
            return Err(TeacherError::AnswerRepeated(*line));
        }
        lines.push(who);
    }
    Ok(lines)
}

#[derive(Default)]
struct Index<'a> {
    lines: Vec<Key>,
    lines_by_name: HashMap<String, usize>,
    by_player: HashMap<PlayerId, Vec<&'a Known<'a>>>,
    by_name: HashMap<&'a str, Vec<&'a Known<'a>>>,
    /// Only of the section being saved. Other sections may well use the same numbers.
    by_number: HashMap<&'a str, Vec<&'a Known<'a>>>,
}

impl<'a> Index<'a> {
    fn new(entries: &[Entry], known: &'a [Known<'a>]) -> Self {
        let lines = entries.iter().map(|it| Key::new(it.number.as_deref(), &it.name)).collect();
        let mut index = Self { lines, ..Self::default() };
        for line in &index.lines {
            *index.lines_by_name.entry(line.name.clone()).or_default() += 1;
        }
        for student in known {
            index.by_player.entry(student.place.player).or_default().push(student);
            index.by_name.entry(&student.key.name).or_default().push(student);
            if let Some(number) = student.key.number.as_ref().filter(|_| student.is_here) {
                index.by_number.entry(number).or_default().push(student);
            }
        }
        index
    }

    /// Whether the list has fewer lines with this student's name than it had.
    fn lacks_a_line(&self, student: &Known) -> bool {
        let lines = self.lines_by_name.get(&student.key.name).copied().unwrap_or(0);
        self.namesakes(&student.key).filter(|it| it.is_listed_here()).nth(lines).is_some()
    }

    fn namesakes(&self, line: &Key) -> impl Iterator<Item = &'a Known<'a>> {
        self.by_name.get(&*line.name).into_iter().flatten().copied()
    }

    /// The names on both sides of a number that changes hands. When a roll moves down by one, the
    /// first of two namesakes gets the second's number, and so agrees with the wrong student.
    fn renumbered_names(&self) -> HashSet<&str> {
        let mut names = HashSet::new();
        for line in &self.lines {
            let holders = line.number.as_deref().and_then(|number| self.by_number.get(number));
            let holder = holders.into_iter().flatten().find(|it| it.is_listed);
            if let Some(holder) = holder.filter(|it| it.key.name != line.name) {
                names.extend([&*line.name, &*holder.key.name]);
            }
        }
        let has_namesake = |name: &&str| self.lines_by_name.get(*name) > Some(&1);
        names.into_iter().filter(has_namesake).collect()
    }

    /// The one student, now or once in this section, with whom `line` wholly agrees.
    fn certainly(&self, line: &Key) -> Option<&'a Known<'a>> {
        let agrees =
            |it: &&Known| it.is_here && (line.number.is_none() || line.number == it.key.number);
        let student = match self.namesakes(line).filter(agrees).collect::<Vec<_>>()[..] {
            _ if line.number.is_none() && self.lines_by_name[&line.name] > 1 => return None,
            [student] => student,
            // The others are former students, whom the teacher has told apart from this one.
            [student, ..] if student.is_listed && line.number.is_some() => student,
            _ => return None,
        };
        // Coming back here would take them off another list.
        let places = &self.by_player[&student.place.player];
        places.iter().all(|it| it.is_here || !it.is_listed).then_some(student)
    }

    /// Those with whom `line` agrees in part, unless another line has `claimed` them. With no
    /// numbers to go by, a new name may also be a mended spelling of one that is `missing`.
    fn candidates(
        &self,
        line: &Key,
        claimed: &HashSet<PlayerId>,
        missing: &[&'a Known<'a>],
    ) -> Vec<&'a Known<'a>> {
        let is_free = |it: &&Known| !claimed.contains(&it.place.player);
        let lacks_a_number = |it: &&Known| line.number.is_none() || it.key.number.is_none();
        let may_be_it = |it: &&Known| it.is_here || line.number == it.key.number;
        let mut all: Vec<_> = self.namesakes(line).filter(may_be_it).filter(is_free).collect();
        let is_a_new_name = all.is_empty();
        let same_number = line.number.as_deref().and_then(|number| self.by_number.get(number));
        all.extend(same_number.into_iter().flatten().copied().filter(is_free));
        if is_a_new_name {
            all.extend(missing.iter().copied().filter(lacks_a_number).take(MAX_CANDIDATES));
        }
        let mut seen = HashSet::new();
        all.retain(|it| seen.len() < MAX_CANDIDATES && seen.insert(it.place.player));
        all
    }
}
