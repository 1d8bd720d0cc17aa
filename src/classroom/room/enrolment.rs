//! How the teacher previews and saves a section's list. Both wait for the disk.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use tracing::info;

use super::Room;
use super::rosters::check_section_label;
use super::shared::Classroom;
use crate::classroom::class_list::{Entry, MAX_STUDENTS};
use crate::classroom::error::{MAX_ROSTER_ENTRIES, MAX_SECTIONS, TeacherError};
use crate::classroom::name::fold;
use crate::classroom::sections::display_names::{self, Claim};
use crate::classroom::sections::plan::{self, Answers};
use crate::classroom::sections::preview::{Double, Enrolment, Line};
use crate::store::{Change, ClassId, Move, PlayerId, RosterEntry, SectionId, SectionRow, Undo};

/// Where a section's students come from.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    List(&'a [Entry], &'a Answers),
    /// The named players of a class are added with their codes. It becomes a class of the section.
    Class(ClassId),
}

#[derive(Clone, Copy)]
pub enum SaveMode {
    DryRun,
    Save,
    /// Saves only if nothing has been decided since the preview that had this version.
    SaveIfStill(u32),
}

impl Classroom {
    /// Makes the section `label`, or updates it. If anything is refused, nothing changes.
    pub fn save_section(
        &self,
        label: &str,
        source: Source,
        mode: SaveMode,
    ) -> Result<Enrolment, TeacherError> {
        let label = check_section_label(label)?;
        let class_players = match source {
            Source::Class(class) => self.players_of(class)?,
            Source::List(..) => Vec::new(),
        };
        let mut enrolment = match mode {
            SaveMode::DryRun => self.preview(label, source, &class_players)?,
            SaveMode::Save | SaveMode::SaveIfStill(_) => self.decide(|_| {
                if let SaveMode::SaveIfStill(version) = mode
                    && version != self.room.lock().lists_version
                {
                    return Err(TeacherError::PreviewOutdated);
                }
                let mut enrolment = self.preview(label, source, &class_players)?;
                if !enrolment.questions.is_empty() {
                    return Err(TeacherError::OpenQuestions);
                }
                let changes = self.room.lock().enrol(&mut enrolment, source);
                Ok((changes, enrolment))
            })?,
        };
        if !matches!(mode, SaveMode::DryRun) {
            info!(students = enrolment.students.len(), "the teacher saved a section");
        }
        enrolment.doubles = self.room.lock().doubles_of(&enrolment.students);
        // Reading the term waits for the disk, so it is done only if there is someone whose record
        // is shown.
        if !enrolment.candidates.is_empty()
            || !enrolment.not_listed.is_empty()
            || !enrolment.doubles.is_empty()
        {
            enrolment.add_earned(&self.term()?);
        }
        Ok(enrolment)
    }

    /// Those who joined a class and were not removed.
    fn players_of(&self, class: ClassId) -> Result<Vec<PlayerId>, TeacherError> {
        if !self.classes().iter().any(|row| row.class == class) {
            return Err(TeacherError::UnknownClass);
        }
        let members = self.store.snapshot()?.members(Some(class))?.into_iter();
        Ok(members.filter(|row| !row.removed).map(|row| row.player).collect())
    }

    fn preview(
        &self,
        label: Arc<str>,
        source: Source,
        class_players: &[PlayerId],
    ) -> Result<Enrolment, TeacherError> {
        let room = self.room.lock();
        let all: Vec<_> = room.sections.iter().cloned().collect();
        let old = room.sections.labelled(&label).cloned();
        let merges = room.people.merges().clone();
        let version = room.lists_version;
        // The lines are matched without the lock, so that a long list holds up no game.
        drop(room);

        let section = old.as_ref().map(|old| old.section);
        let old_list: &[RosterEntry] = match &old {
            Some(old) => &old.listed,
            None => &[],
        };
        let mut enrolment = Enrolment { section, label, version, ..Enrolment::default() };
        match source {
            Source::Class(_) => {
                self.room.lock().add_players(&mut enrolment, old_list, class_players)
            }
            Source::List(entries, answers) => {
                let known = plan::known_students(&all, section, &merges);
                let lines = plan::identify(entries, &known, answers, section.is_some())?;
                enrolment.add_lines(entries, lines, old_list);
                enrolment.add_candidates(&known);
            }
        }
        let kept: HashSet<_> = enrolment.students.iter().filter_map(|line| line.player).collect();
        let leaving = old_list.iter().filter(|entry| !kept.contains(&entry.player));
        enrolment.not_listed = leaving.map(Into::into).collect();
        check_limits(&enrolment, &all)?;

        let room = self.room.lock();
        for line in &mut enrolment.students {
            line.code = line.player.and_then(|id| room.people.get(id)?.code());
        }
        let candidates = enrolment.candidates.iter_mut().map(|candidate| &mut candidate.student);
        for student in candidates.chain(&mut enrolment.not_listed) {
            student.shown_as = room.people.shown_as(student.player);
        }
        Ok(enrolment)
    }
}

fn check_limits(enrolment: &Enrolment, all: &[Arc<SectionRow>]) -> Result<(), TeacherError> {
    let entries: usize = all.iter().map(|row| row.entries().count()).sum();
    let new_entries = enrolment.students.iter().filter(|line| line.new).count();
    if enrolment.students.is_empty() {
        Err(TeacherError::NobodyToList)
    } else if enrolment.students.len() > MAX_STUDENTS {
        Err(TeacherError::TooManyStudents)
    } else if enrolment.section.is_none() && all.len() >= MAX_SECTIONS {
        Err(TeacherError::TooManySections)
    } else if entries + new_entries > MAX_ROSTER_ENTRIES {
        Err(TeacherError::TooManyStudentsInAll)
    } else {
        Ok(())
    }
}

impl Room {
    /// The section keeps the students that it has, and gains those of `players` who have a name and
    /// are on no list. The bots of a rehearsal are left out.
    fn add_players(&self, enrolment: &mut Enrolment, old: &[RosterEntry], players: &[PlayerId]) {
        let line = |entry: &RosterEntry| Line {
            player: Some(entry.player),
            number: entry.number.clone(),
            name: entry.name.clone(),
            ..Line::default()
        };
        enrolment.students.extend(old.iter().map(line));
        let mut seen = HashSet::new();
        for player in players.iter().map(|&player| self.people.merges().owner(player)) {
            let Some(name) = self.people.get(player).and_then(|it| it.name()) else { continue };
            if name.belongs_to_a_bot() || !seen.insert(player) {
                continue;
            }
            if let Some((row, entry)) = self.sections.entry_of(player) {
                if Some(row.section) != enrolment.section {
                    enrolment.elsewhere.push(entry.into());
                }
                continue;
            }
            let mut former = self.sections.past_and_present_of(player).flat_map(|row| &row.former);
            let line = match former.find(|entry| entry.player == player) {
                Some(entry) => line(entry),
                None => Line { player: Some(player), name: name.text(), ..Line::default() },
            };
            enrolment.students.push(Line { new: true, ..line });
        }
    }

    /// The players whom no list has ever had, and who have the name of one of `lines`.
    fn doubles_of(&self, lines: &[Line]) -> Vec<Double> {
        let mut lines_by_name = HashMap::new();
        for line in lines {
            lines_by_name.entry(fold(&line.name)).or_insert(line);
        }
        let mut doubles = Vec::new();
        for person in self.people.iter() {
            if let Some(name) = person.name()
                && let Some(line) = lines_by_name.get(&**name.folded())
                && line.player != Some(person.id)
                && !self.sections.was_ever_enrolled(person.id)
            {
                doubles.push(Double {
                    line: line.line,
                    student: line.player,
                    player: person.id,
                    name: name.text(),
                    earned: None,
                });
            }
        }
        doubles.sort_by_key(|double| (double.line, double.player));
        doubles
    }

    /// The changes that save `enrolment`. This also fills in the section's number, and the number
    /// and code of each new student.
    fn enrol(&mut self, enrolment: &mut Enrolment, source: Source) -> Vec<Change> {
        let section = enrolment.section.unwrap_or(self.sections.unused_id());
        enrolment.section = Some(section);
        let old = self.sections.get(section).cloned();
        let mut undo = Undo { saved_at: self.now(), ..Undo::default() };
        let mut changes = self.name_students(&mut enrolment.students, section, &mut undo);
        let mut row = new_list(section, enrolment, old.as_deref(), undo.saved_at);

        // A student leaves their old list before they enter this one.
        changes.extend(self.take_from_other_lists(&row, &mut undo));
        if let Source::Class(class) = source
            && self.class.all().any(|row| row.class == class && row.section.is_none())
        {
            undo.class = Some(class);
        }
        let class_assigned = undo.class.map(|class| Change::ClassAssigned(class, Some(section)));

        if let Some(old) = &old {
            undo.listed = old.listed.clone();
            undo.former = old.former.clone();
        }
        // A double click saves the same list twice. A save that changes nothing keeps the old undo,
        // so that the save before it can still be taken back.
        if row.listed != undo.listed || !changes.is_empty() || class_assigned.is_some() {
            row.undo = Some(Arc::new(undo));
        }
        changes.push(Change::Section(Arc::new(row)));
        if let Some(change) = class_assigned {
            changes.push(change);
        }
        changes
    }

    /// Gives each new student a number, a name and a code, and renames those whom the list spells anew.
    fn name_students(
        &mut self,
        lines: &mut [Line],
        section: SectionId,
        undo: &mut Undo,
    ) -> Vec<Change> {
        let mut claims = Vec::new();
        for line in lines.iter() {
            let is_respelled = line.was.as_ref().is_some_and(|was| was.name != line.name);
            let own_name = line.player.and_then(|id| self.people.get(id)?.name());
            let own_section = line.player.and_then(|id| self.sections.section_of(id));
            claims.push(Claim {
                list_name: &line.name,
                own_name: if is_respelled { None } else { own_name },
                is_on_this_list_already: own_section == Some(section),
            });
        }
        let names = display_names::assign(&claims);

        let mut changes = Vec::new();
        for (line, name) in lines.iter_mut().zip(names) {
            let Some(name) = name else { continue };
            if let Some(player) = line.player {
                if let Some(old_name) = self.people.get(player).and_then(|person| person.name()) {
                    undo.names.push((player, old_name.text()));
                }
                changes.push(Change::Renamed(player, name));
            } else {
                let player = self.people.unused_id();
                let code = self.people.unused_code();
                line.player = Some(player);
                line.code = Some(code);
                undo.created.push(player);
                changes.push(Change::Named(player, name, code));
            }
        }
        changes
    }

    /// Makes the students of `row` former students of any other section that lists them.
    fn take_from_other_lists(&self, row: &SectionRow, undo: &mut Undo) -> Vec<Change> {
        let players: HashSet<_> = row.listed.iter().map(|entry| entry.player).collect();
        let mut changes = Vec::new();
        for other in self.sections.iter().filter(|other| other.section != row.section) {
            if !other.listed.iter().any(|entry| players.contains(&entry.player)) {
                continue;
            }
            let mut changed = SectionRow { listed: Vec::new(), ..SectionRow::clone(other) };
            for (position, entry) in other.listed.iter().cloned().enumerate() {
                if players.contains(&entry.player) {
                    undo.moved.push(Move {
                        section: other.section,
                        position,
                        entry: entry.clone(),
                    });
                    changed.former.push(RosterEntry { left_at: Some(undo.saved_at), ..entry });
                } else {
                    changed.listed.push(entry);
                }
            }
            changes.push(Change::Section(Arc::new(changed)));
        }
        changes
    }
}

/// The section with the list of `enrolment`. Whoever is left out becomes a former student.
fn new_list(
    section: SectionId,
    enrolment: &Enrolment,
    old: Option<&SectionRow>,
    now: i64,
) -> SectionRow {
    let mut row = old.cloned().unwrap_or_default();
    let first_listed: HashMap<_, _> = row.entries().map(|it| (it.player, it.listed_at)).collect();
    // The first list counts from the start, so that the teacher can add days from before it.
    let newcomers_listed_at = if old.is_some() { Some(now) } else { None };
    let entry = |line: &Line| {
        let player = line.player?;
        let listed_at = first_listed.get(&player).copied().unwrap_or(newcomers_listed_at);
        let number = line.number.clone();
        Some(RosterEntry { player, number, name: line.name.clone(), listed_at, left_at: None })
    };
    let listed: Vec<_> = enrolment.students.iter().filter_map(entry).collect();
    let players: HashSet<_> = listed.iter().map(|entry| entry.player).collect();

    let leaving = row.listed.into_iter().map(|entry| RosterEntry { left_at: Some(now), ..entry });
    row.former = leaving.chain(row.former).filter(|it| !players.contains(&it.player)).collect();
    SectionRow { section, label: enrolment.label.clone(), listed, ..row }
}
