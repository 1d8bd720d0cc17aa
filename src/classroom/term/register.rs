//! Who was present on which day. A student is present if they visited within the day's hours,
//! unless the teacher has set that cell by hand.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::sync::Arc;

use rustc_hash::FxHashMap;
use serde::Serialize;

use super::crowds::{Crowd, Crowds};
use super::days::{Calendar, Day, Span};
use crate::store::{
    Arrival, ClassId, ClassRow, DayRow, FileError, Hours, MarkRow, Merges, PlayerId, RosterEntry,
    SectionId, SectionRow, Snapshot, VisitRow,
};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Mark {
    Present,
    Absent,
}

/// The registers of all sections. A student's days count in whichever section they were.
pub struct Registers {
    pub by_section: BTreeMap<SectionId, Register>,
    sections_of: FxHashMap<PlayerId, Vec<SectionId>>,
}

pub struct Register {
    pub section: SectionId,
    pub label: Arc<str>,
    pub calendar: Calendar,
    /// The listed students in the list's order, and then the former ones.
    pub rows: Vec<Row>,
    /// The days about which the teacher has decided anything.
    pub(super) decided_days: HashSet<Arc<str>>,
    /// Each time that several of the students came together.
    pub(super) crowds: Vec<Crowd>,
    row_of: FxHashMap<PlayerId, usize>,
    day_of: HashMap<ClassId, usize>,
}

/// One student, with everyone who was merged into them.
pub struct Row {
    pub player: PlayerId,
    pub entry: RosterEntry,
    pub is_listed: bool,
    /// When they were on the list. There are several only after a merge of two entries.
    stays: Vec<Hours>,
    /// One for each day.
    pub cells: Vec<Cell>,
}

#[derive(Clone, Copy, Default)]
pub struct Cell {
    pub visited: bool,
    /// Whether they were present, if the teacher has said.
    pub by_hand: Option<bool>,
}

impl Row {
    /// `None` for a day on which they were not on the list, and did not come.
    pub fn mark(&self, index: usize, day: &Day) -> Option<Mark> {
        match self.cells[index] {
            Cell { by_hand: Some(true), .. } => Some(Mark::Present),
            Cell { by_hand: Some(false), .. } => Some(Mark::Absent),
            Cell { visited: true, .. } => Some(Mark::Present),
            _ if self.was_listed_during(day.extent()) => Some(Mark::Absent),
            _ => None,
        }
    }

    pub(super) fn was_listed_during(&self, hours: Hours) -> bool {
        self.stays.iter().any(|stay| stay.overlaps(hours))
    }

    fn was_listed_at(&self, time: i64) -> bool {
        self.stays.iter().any(|stay| stay.contains(time))
    }
}

impl Register {
    fn new(row: &SectionRow, classes: &[ClassRow], decisions: &[DayRow], merges: &Merges) -> Self {
        let calendar = Calendar::new(row.section, classes, decisions);
        let mut day_of = HashMap::new();
        for (index, day) in calendar.days.iter().enumerate() {
            day_of.extend(day.classes.iter().map(|&class| (class, index)));
        }
        let own_decisions = decisions.iter().filter(|decision| decision.section == row.section);
        let mut register = Self {
            section: row.section,
            label: row.label.clone(),
            calendar,
            rows: Vec::new(),
            decided_days: own_decisions.map(|decision| decision.day.clone()).collect(),
            crowds: Vec::new(),
            row_of: FxHashMap::default(),
            day_of,
        };
        for entry in &row.listed {
            register.add_entry(entry, true, merges.owner(entry.player));
        }
        for entry in &row.former {
            register.add_entry(entry, false, merges.owner(entry.player));
        }
        register
    }

    fn add_entry(&mut self, entry: &RosterEntry, is_listed: bool, player: PlayerId) {
        let index = *self.row_of.entry(player).or_insert(self.rows.len());
        if index == self.rows.len() {
            let cells = vec![Cell::default(); self.calendar.days.len()];
            self.rows.push(Row { player, entry: entry.clone(), is_listed, stays: vec![], cells });
        }
        // Of a student who left before format 5, nobody knows when. They have only the days on
        // which they came.
        let left_at = if is_listed { Some(i64::MAX) } else { entry.left_at };
        if let Some(last) = left_at {
            self.rows[index].stays.push(Hours { first: entry.listed_at.unwrap_or(i64::MIN), last });
        }
    }

    pub fn row(&self, player: PlayerId) -> Option<&Row> {
        Some(&self.rows[*self.row_of.get(&player)?])
    }

    pub fn listed(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().filter(|row| row.is_listed)
    }

    /// One for each day.
    pub fn marks<'a>(&'a self, row: &'a Row) -> impl Iterator<Item = Option<Mark>> {
        self.calendar.days.iter().enumerate().map(|(index, day)| row.mark(index, day))
    }

    /// Whether a student was present on the day of `class`. This is `None` for anyone else.
    pub fn was_present_in(&self, class: ClassId, player: PlayerId) -> Option<bool> {
        let row = self.row(player)?;
        let mark = self.day_of.get(&class).and_then(|&day| row.mark(day, &self.calendar.days[day]));
        Some(mark == Some(Mark::Present))
    }

    fn cell(&mut self, player: PlayerId, day: usize) -> Option<&mut Cell> {
        Some(&mut self.rows[*self.row_of.get(&player)?].cells[day])
    }
}

impl Registers {
    pub fn read(snapshot: &Snapshot, merges: &Merges) -> Result<Self, FileError> {
        let classes = snapshot.classes()?;
        let decisions = snapshot.days()?;
        let mut registers = Self { by_section: BTreeMap::new(), sections_of: FxHashMap::default() };
        for (section, row) in snapshot.sections()? {
            let register = Register::new(&row, &classes, &decisions, merges);
            for row in &register.rows {
                registers.sections_of.entry(row.player).or_default().push(section);
            }
            registers.by_section.insert(section, register);
        }
        registers.add_visits(snapshot, merges)?;
        registers.add_older_attendance(snapshot, &classes, merges)?;
        registers.add_marks(snapshot.marks()?, merges);
        Ok(registers)
    }

    /// Everyone who has a row in any register.
    pub fn students(&self) -> impl Iterator<Item = PlayerId> {
        self.sections_of.keys().copied()
    }

    pub fn days_present(&self, student: PlayerId) -> impl Iterator<Item = &Day> {
        self.rows_of(student).flat_map(|(register, row)| {
            let days = register.calendar.days.iter().zip(register.marks(row));
            days.filter(|(_, mark)| *mark == Some(Mark::Present)).map(|(day, _)| day)
        })
    }

    fn rows_of(&self, student: PlayerId) -> impl Iterator<Item = (&Register, &Row)> {
        let sections = self.sections_of.get(&student).into_iter().flatten();
        sections.filter_map(move |section| {
            let register = self.by_section.get(section)?;
            Some((register, register.row(student)?))
        })
    }

    /// Goes through the visits once, in order of time, so that none has to be kept in memory.
    fn add_visits(&mut self, snapshot: &Snapshot, merges: &Merges) -> Result<(), FileError> {
        let mut sweeps: BTreeMap<_, _> =
            self.by_section.iter().map(|(&id, register)| (id, Sweep::new(register))).collect();
        snapshot.each_visit(|visit| {
            let student = merges.owner(visit.player);
            let Some(sections) = self.sections_of.get(&student) else { return };
            // A student who has moved is in several registers. Their visit counts only for the
            // section that listed them at that time, even if the other one was meeting. If
            // `listed_in` is empty, the visit counts for all of their sections.
            let listed_in: Vec<_> = match sections[..] {
                [_] => Vec::new(),
                _ => self.sections_at(student, visit.time),
            };
            for section in sections {
                if (listed_in.is_empty() || listed_in.contains(section))
                    && let Some(register) = self.by_section.get_mut(section)
                    && let Some(sweep) = sweeps.get_mut(section)
                {
                    sweep.add_visit(register, student, visit);
                }
            }
        })?;
        for (register, sweep) in self.by_section.values_mut().zip(sweeps.into_values()) {
            register.crowds = sweep.crowds.finish();
        }
        Ok(())
    }

    fn sections_at(&self, student: PlayerId, time: i64) -> Vec<SectionId> {
        let rows = self.rows_of(student).filter(|(_, row)| row.was_listed_at(time));
        rows.map(|(register, _)| register.section).collect()
    }

    /// Formats before 5 kept no visits, but who had joined a class in time. They counted a student
    /// who was removed as absent, and those totals stay as they were.
    fn add_older_attendance(
        &mut self,
        snapshot: &Snapshot,
        classes: &[ClassRow],
        merges: &Merges,
    ) -> Result<(), FileError> {
        let section_of: HashMap<_, _> =
            classes.iter().filter_map(|class| Some((class.class, class.section?))).collect();
        for member in snapshot.members(None)? {
            if member.arrival == Arrival::InTime
                && !member.removed
                && let Some(section) = section_of.get(&member.class)
                && let Some(register) = self.by_section.get_mut(section)
                && let Some(&day) = register.day_of.get(&member.class)
                && let Some(cell) = register.cell(merges.owner(member.player), day)
            {
                cell.visited = true;
            }
        }
        Ok(())
    }

    /// Where a student and a player who was merged into them both have a mark, the student's counts.
    fn add_marks(&mut self, mut marks: Vec<MarkRow>, merges: &Merges) {
        // The merged players' marks go first, so that the student's own overwrite them.
        marks.sort_by_key(|mark| !merges.is_merged(mark.player));
        for mark in marks {
            if let Some(register) = self.by_section.get_mut(&mark.section)
                && let Some(day) = register.calendar.position(&mark.day)
                && let Some(cell) = register.cell(merges.owner(mark.player), day)
            {
                cell.by_hand = Some(mark.present);
            }
        }
    }
}

/// Follows one register's hours while the visits go by (a sweep line).
struct Sweep {
    /// The spans that have not begun, each with its day. The next is last.
    upcoming: Vec<(Span, usize)>,
    open: Vec<(Span, usize)>,
    crowds: Crowds,
}

impl Sweep {
    fn new(register: &Register) -> Self {
        let mut upcoming = Vec::new();
        for (index, day) in register.calendar.days.iter().enumerate() {
            upcoming.extend(day.spans.iter().map(|&span| (span, index)));
        }
        upcoming.sort_by_key(|(span, _)| std::cmp::Reverse(span.hours));
        Self { upcoming, open: Vec::new(), crowds: Crowds::default() }
    }

    fn add_visit(&mut self, register: &mut Register, student: PlayerId, visit: VisitRow) {
        while let Some(begun) = self.upcoming.pop_if(|(span, _)| span.hours.first <= visit.time) {
            self.open.push(begun);
        }
        self.open.retain(|(span, _)| visit.time <= span.hours.last);
        for &(span, day) in &self.open {
            if span.includes(visit)
                && let Some(cell) = register.cell(student, day)
            {
                cell.visited = true;
            }
        }
        self.crowds.add_visit(student, visit.time);
    }
}
