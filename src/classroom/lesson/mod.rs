//! The class that is meeting: its members, their shown names, scores, race and exams.
//!
//! Its fields are private. Every change to a member goes through `change_member`, which sorts and
//! stores them, and every result through `record`.

pub mod board;
mod lists;
pub mod member;
pub mod race;
mod running_race;
pub mod scorecard;
mod tally;

use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use rustc_hash::FxHashMap;
use tokio::time::Instant;

use super::name::Name;
use super::people::Person;
use crate::session::{Grade, Report};
use crate::store::{AttendanceRow, Attendees, ClassRow, PlayerId, ResultRow, Snapshot, Store};
use lists::Lists;
use member::Member;
use race::{Race, RaceState};
use tally::Tally;

/// What a person is to the lesson.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Admission {
    Member,
    MayJoin,
    /// A listed student of another section, or one who was removed. They can play and sit the
    /// exam, but the class neither shows nor tells them anything.
    Visitor,
    /// The room is closed to them.
    ShutOut,
}

/// What decides who is on which list.
#[derive(Clone, Copy)]
pub struct BoardRules {
    pub rank_min_wins: u32,
    pub secret_fixed: bool,
}

pub struct Lesson {
    row: ClassRow,
    rules: BoardRules,
    members: FxHashMap<PlayerId, Box<Member>>,
    /// Under each of a name's [keys](Name::keys).
    names: HashMap<Box<str>, PlayerId>,
    lists: Lists,
    tally: Tally,
    race: Option<Race>,
    /// The latest one, and when it was made.
    announcement: Option<(Arc<str>, Instant)>,
    /// When it started, or last had a race, a game or an exam.
    active_at: i64,
    store: Arc<Store>,
}

impl Lesson {
    pub fn new(mut row: ClassRow, rules: BoardRules, store: Arc<Store>) -> Self {
        let active_at = *row.started_at.get_or_insert(Timestamp::now().as_second());
        store.pending().classes.insert(row.class, row.clone());
        let (members, names, lists, tally) = Default::default();
        let (race, announcement) = (None, None);
        Self { row, rules, members, names, lists, tally, race, announcement, active_at, store }
    }

    /// The class after this one. It is empty and open, and hidden names stay hidden.
    pub fn next(&self, label: Arc<str>, section: Option<u32>) -> Self {
        let (class, open, race_running) = (self.number() + 1, true, false);
        let row =
            ClassRow { class, label, started_at: None, section, open, race_running, ..self.row };
        Self::new(row, self.rules, self.store.clone())
    }

    /// Counts the stored results of this class again, for these of its members.
    pub fn restore(&mut self, members: Attendees, saved: &Snapshot) -> anyhow::Result<()> {
        let class = Some(self.number());
        self.members.extend(members.keys().map(|&(id, _)| (id, Box::default())));
        if let Some(row) = saved.races(class)?.pop() {
            self.active_at = self.active_at.max(row.started_at);
            let entrants = saved.entrants(class)?.into_iter().filter(|it| it.race == row.race);
            entrants.for_each(|entrant| self.count(ResultRow::Race(entrant)));
            let state = match self.row.race_running {
                true => RaceState::CutOff { at: Instant::now() },
                false => RaceState::Ended { at: None },
            };
            self.race = Some(Race { row, state });
            self.change_class(|row| row.race_running = false);
        }
        let mut count = |result| {
            self.count(result);
            Ok(())
        };
        saved.each_game(class, |row| count(ResultRow::Game(row)))?;
        saved.each_exam(class, |row| count(ResultRow::Exam(row)))?;
        // The names come last, so that each member is sorted into the lists only once.
        for ((id, _), AttendanceRow { name, name_locked, removed }) in members {
            let name = name.map(Name::unchecked);
            self.change_member(id, |it| {
                (it.name, it.name_locked, it.removed) = (name, name_locked, removed);
            });
        }
        Ok(())
    }

    pub fn number(&self) -> u32 {
        self.row.class
    }

    pub fn class(&self) -> &ClassRow {
        &self.row
    }

    pub fn change_class(&mut self, change: impl FnOnce(&mut ClassRow)) {
        change(&mut self.row);
        self.store.pending().classes.insert(self.row.class, self.row.clone());
    }

    pub fn active_at(&self) -> i64 {
        self.active_at
    }

    pub fn announcement(&self) -> Option<&(Arc<str>, Instant)> {
        self.announcement.as_ref()
    }

    pub fn announce(&mut self, text: Option<Arc<str>>) {
        self.announcement = text.map(|text| (text, Instant::now()));
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.get(&id).map(Box::as_ref)
    }

    pub fn members(&self) -> impl Iterator<Item = (PlayerId, &Member)> {
        self.members.iter().map(|(&id, member)| (id, &**member))
    }

    pub fn is_empty(&self) -> bool {
        !self.members.values().any(|member| member.has_a_row())
    }

    /// The class that a player's results count for: this one, if they are in it.
    pub fn class_of(&self, id: PlayerId) -> Option<u32> {
        self.member(id).filter(|member| !member.removed).map(|_| self.number())
    }

    pub fn admission(&self, person: &Person) -> Admission {
        match (self.member(person.id), person.section(), self.row.section) {
            (Some(member), ..) if member.removed => Admission::Visitor,
            (Some(_), ..) => Admission::Member,
            (None, Some(own), Some(meeting)) if own != meeting => Admission::Visitor,
            (None, Some(_), _) => Admission::MayJoin,
            (None, None, None) if person.name.is_some() => Admission::MayJoin,
            (None, None, _) if self.row.open => Admission::MayJoin,
            (None, None, _) => Admission::ShutOut,
        }
    }

    /// Whether a member other than `except` is shown under `name`, or a lookalike of it.
    pub fn has_namesake(&self, name: &Name, except: PlayerId) -> bool {
        name.keys().iter().filter_map(|key| self.names.get(key)).any(|&id| id != except)
    }

    /// Puts a person in the class, or shows them anew, under the name that they bring. If that is
    /// taken they get a number after it, and this gives the name that was taken.
    pub fn join(&mut self, person: &Person) -> Option<Arc<str>> {
        self.members.entry(person.id).or_default();
        let brought = person.name.as_ref()?;
        let (mut name, mut number) = (brought.shortened(), 1);
        while self.has_namesake(&name, person.id) {
            number += 1;
            name = brought.numbered(number);
        }
        self.change_member(person.id, |member| member.name = Some(name));
        (number > 1).then(|| brought.shortened().text())
    }

    pub fn lock_name(&mut self, id: PlayerId) {
        self.change_member(id, |member| member.name_locked = true);
    }

    /// Takes a member off the board, and frees their name.
    pub fn remove(&mut self, id: PlayerId) {
        self.change_member(id, |member| member.removed = true);
    }

    /// Their stored rows stay as they are.
    pub fn forget(&mut self, id: PlayerId) {
        self.change_member(id, |member| *member = Member::default());
        self.members.remove(&id);
    }

    pub fn note_hint(&mut self, id: PlayerId, hinted_game: Option<Report>) {
        if self.member(id).is_some_and(|member| member.hinted_game != hinted_game) {
            self.change_member(id, |member| member.hinted_game = hinted_game);
        }
    }

    /// The one way in for a result: it is counted and ranked if it belongs to this class, and
    /// stored if there is `room_to_store`.
    pub fn record(&mut self, result: ResultRow, room_to_store: bool) {
        if room_to_store {
            self.store.pending().add(result);
        }
        self.count(result);
    }

    fn count(&mut self, result: ResultRow) {
        let class = Some(self.number());
        match result {
            ResultRow::Game(row) if row.class == class => {
                self.active_at = self.active_at.max(row.finished_at);
                self.tally.add(row);
                let finished = self.tally.finished;
                self.change_member(row.player, |member| member.add_game(row.report, finished));
            }
            ResultRow::Exam(row) if row.class == class => {
                self.active_at = self.active_at.max(row.finished_at);
                self.change_member(row.player, |member| {
                    member.exams = member.exams.saturating_add(1);
                    member.best_exam = Grade::best(member.best_exam, row.score.grade());
                });
            }
            ResultRow::Race(row) => {
                self.change_member(row.player, |it| it.race_entry = Some(Box::new(row)))
            }
            ResultRow::Game(_) | ResultRow::Exam(_) => {}
        }
    }

    /// Changes a member, if there is one, and keeps the lists, the names and the store in step.
    fn change_member(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        let Some(member) = self.members.get_mut(&id) else { return };
        let BoardRules { rank_min_wins, secret_fixed } = self.rules;
        let old_places = member.places(rank_min_wins, secret_fixed);
        let old_name = member.name_on_the_board().cloned();
        change(member);

        let places = member.places(rank_min_wins, secret_fixed);
        for &(list, merit) in old_places.iter().filter(|place| !places.contains(place)) {
            self.lists.remove(list, (merit, id));
        }
        for &(list, merit) in places.iter().filter(|place| !old_places.contains(place)) {
            self.lists.insert(list, (merit, id));
        }
        if member.name_on_the_board() != old_name.as_ref() {
            for key in old_name.iter().flat_map(Name::keys) {
                // Stored names may look alike, if they are older than the rule against that.
                if self.names.get(&key) == Some(&id) {
                    self.names.remove(&key);
                }
            }
            let keys = member.name_on_the_board().into_iter().flat_map(Name::keys);
            self.names.extend(keys.map(|key| (key, id)));
        }
        if member.name.is_some() || member.removed {
            let Member { name_locked, removed, .. } = **member;
            let row =
                AttendanceRow { name: member.name.as_ref().map(Name::text), name_locked, removed };
            self.store.pending().attendance.insert((id, self.row.class), row);
        }
    }
}
