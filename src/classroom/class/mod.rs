//! The class that is meeting: its members, their shown names, scores, race and exams.
//!
//! All that it shows comes in through `apply`, and every change to a member goes through
//! `change_member`, which keeps the board's lists sorted.

pub mod allowance;
pub mod board;
mod lists;
pub mod member;
pub mod race;
pub mod scorecard;
mod tally;

use std::collections::HashMap;
use std::sync::Arc;

use rustc_hash::FxHashMap;
use strum::VariantArray;
use tokio::time::Instant;

use super::name::Name;
use crate::session::{Grade, League, RacePlace};
use crate::store::{AttendanceRow, Change, ClassId, ClassRow, EntrantRow, PlayerId, RaceRow};
use allowance::Allowance;
use lists::{List, Lists};
use member::{BoardRules, Member};
use race::Race;
use tally::Tally;

#[derive(Default)]
pub struct Class {
    row: ClassRow,
    earlier: Vec<ClassRow>,
    rules: BoardRules,
    members: FxHashMap<PlayerId, Box<Member>>,
    /// Under each of a name's [keys](Name::keys).
    names: HashMap<Box<str>, PlayerId>,
    lists: Lists,
    tally: Tally,
    pub allowance: Allowance,
    race: Option<Race>,
    /// The latest one, and when it was made.
    pub announcement: Option<(Arc<str>, Instant)>,
}

impl Class {
    pub fn new(rules: BoardRules) -> Self {
        Self { rules, ..Self::default() }
    }

    pub fn apply(&mut self, change: &Change) {
        let here = Some(self.id());
        match *change {
            Change::Class(ref row) if row.class == self.id() => self.row = row.clone(),
            Change::Class(ref row) => self.begin(row.clone()),
            Change::ClassAssigned(class, section) => {
                self.rows()
                    .filter(|row| row.class == class)
                    .for_each(|it| it.section = Some(section));
            }
            Change::SectionErased(id) => {
                self.rows().for_each(|row| _ = row.section.take_if(|section| *section == id));
            }
            Change::Attendance(ref row) if row.class == self.id() => {
                self.members.entry(row.player).or_default();
                self.change_member(row.player, |member| member.set_attendance(row));
            }
            Change::Game(row) if row.class == here => {
                self.allowance.count_game(self.name(row.player).map(|_| row.player));
                self.tally.add(row);
                let finished = self.tally.finished;
                self.change_member(row.player, |member| member.add_game(row.report, finished));
            }
            Change::Game(row) if row.class.is_none() && self.is_during(row.finished_at) => {
                self.allowance.count_game(Some(row.player));
            }
            Change::Exam(row) => {
                if !row.score.is_finished() && self.is_during(row.finished_at) {
                    self.allowance.count_game(Some(row.player));
                }
                if row.class == here {
                    self.change_member(row.player, |member| {
                        member.exams = member.exams.saturating_add(1);
                        member.best_exam = Grade::best(member.best_exam, row.score.grade());
                    });
                }
            }
            Change::Race(ref row) if row.class == self.id() => self.set_race(row.clone()),
            Change::Entrant(row) if self.race().is_some_and(|race| race.has(&row)) => {
                self.change_member(row.player, |it| it.race_entry = Some(Box::new(row)));
            }
            Change::Merged { from, into } => {
                let Some(other) = self.forget(from) else { return };
                self.members.entry(into).or_default();
                self.change_member(into, |member| member.absorb(into, other));
                self.tally.merge(from, into);
            }
            Change::Erased(id) => drop(self.forget(id)),
            _ => {}
        }
    }

    /// Nobody is in a new class until they join it.
    fn begin(&mut self, row: ClassRow) {
        let mut earlier = std::mem::take(&mut self.earlier);
        earlier.extend(Some(self.row.clone()).filter(|row| row.class != ClassId::default()));
        *self = Self { row, earlier, ..Self::new(self.rules) };
    }

    fn set_race(&mut self, row: RaceRow) {
        if let Some(race) = self.race.as_mut().filter(|race| race.row.race == row.race) {
            return race.end(row);
        }
        self.lists.clear_race();
        self.members.values_mut().for_each(|member| member.race_entry = None);
        self.race = Some(Race::new(row));
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut ClassRow> {
        self.earlier.iter_mut().chain([&mut self.row])
    }

    pub fn id(&self) -> ClassId {
        self.row.class
    }

    pub fn row(&self) -> &ClassRow {
        &self.row
    }

    /// Every class so far, with this one last.
    pub fn all(&self) -> impl DoubleEndedIterator<Item = &ClassRow> {
        self.earlier.iter().chain([&self.row])
    }

    /// Until its end, joining it is attendance.
    pub fn is_running(&self, now: i64) -> bool {
        self.row.ends_at.is_some_and(|end| now < end)
    }

    fn is_during(&self, time: i64) -> bool {
        self.row.started_at.is_none_or(|start| start <= time)
    }

    /// When its last game ended.
    pub fn last_played_at(&self) -> Option<i64> {
        self.tally.last_played_at
    }

    pub fn is_empty(&self) -> bool {
        self.last_played_at().is_none() && self.names.is_empty()
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.get(&id).map(Box::as_ref)
    }

    pub fn members(&self) -> impl Iterator<Item = PlayerId> {
        self.members.keys().copied()
    }

    /// The class that a player's results count for: this one, if they are in it.
    pub fn of(&self, id: PlayerId) -> Option<ClassId> {
        self.member(id).filter(|member| !member.removed).map(|_| self.id())
    }

    /// A player's row as it stands, or as it would before they join.
    pub fn attendance(&self, player: PlayerId) -> AttendanceRow {
        let row = AttendanceRow { player, class: self.id(), ..AttendanceRow::default() };
        let Some(member) = self.member(player) else { return row };
        let Member { name_locked, removed, attended, .. } = *member;
        let name = member.name.as_ref().map(Name::text);
        AttendanceRow { name, name_locked, removed, attended, ..row }
    }

    /// Whether a member other than `except` is shown under `name`, or a lookalike of it.
    pub fn has_namesake(&self, name: &Name, except: PlayerId) -> bool {
        name.keys().iter().filter_map(|key| self.names.get(key)).any(|&id| id != except)
    }

    /// The totals and the stored rows stay as they are.
    pub fn forget(&mut self, id: PlayerId) -> Option<Member> {
        let mut forgotten = None;
        self.change_member(id, |member| forgotten = Some(std::mem::take(member)));
        self.members.remove(&id);
        forgotten
    }

    /// The latest.
    pub fn race(&self) -> Option<&Race> {
        self.race.as_ref()
    }

    pub fn running_race(&self) -> Option<&Race> {
        self.race().filter(|race| race.row.ended_at.is_none())
    }

    pub fn race_mut(&mut self) -> Option<&mut Race> {
        self.race.as_mut()
    }

    pub fn race_entry(&self, id: PlayerId) -> Option<EntrantRow> {
        self.member(id)?.race_entry.as_deref().copied()
    }

    pub fn race_place(&self, row: &EntrantRow) -> RacePlace {
        race::place(row, &self.lists)
    }

    /// Those who have not been removed, in order.
    pub fn entrants(&self) -> impl Iterator<Item = EntrantRow> {
        let lists = League::VARIANTS.iter().map(|&league| self.lists.get(List::Race(league)));
        lists.flatten().filter_map(|&(_, id)| self.race_entry(id))
    }

    fn name(&self, id: PlayerId) -> Option<&Name> {
        self.member(id)?.name.as_ref()
    }

    /// Changes a member, if there is one, and keeps the lists and the names in step.
    fn change_member(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        let Some(member) = self.members.get_mut(&id) else { return };
        let (old_places, old_name) =
            (member.places(self.rules), member.name_on_the_board().cloned());
        change(member);

        let (places, name) = (member.places(self.rules), member.name_on_the_board());
        for &(list, merit) in old_places.iter().filter(|place| !places.contains(place)) {
            self.lists.remove(list, (merit, id));
        }
        for &(list, merit) in places.iter().filter(|place| !old_places.contains(place)) {
            self.lists.insert(list, (merit, id));
        }
        match (&old_name, name) {
            (old, new) if old.as_ref() == new => return,
            (None, _) => self.allowance.count_name(),
            (_, None) => self.allowance.free_name(id),
            _ => {}
        }
        for key in old_name.iter().flat_map(Name::keys) {
            // Stored names may look alike, if they are older than the rule against that.
            if self.names.get(&key) == Some(&id) {
                self.names.remove(&key);
            }
        }
        self.names.extend(name.into_iter().flat_map(Name::keys).map(|key| (key, id)));
    }
}
