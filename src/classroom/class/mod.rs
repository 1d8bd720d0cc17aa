//! The class that is meeting: its members, their display names, scores, race and exams.
//!
//! All that it shows comes in through `apply`, in `counting.rs`. It can only add. When the teacher
//! takes something back, the room replays the stored rows into a new `Class`.

pub mod allowance;
pub mod board;
mod counting;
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
use crate::session::{Grade, League, RaceResult};
use crate::store::{Arrival, ClassId, ClassRow, EntrantRow, MemberRow, PlayerId};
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
    /// How many names on the board have each [key](Name::keys).
    name_keys: HashMap<Box<str>, usize>,
    /// Everyone's best exam during this class, visitors' too. This never reaches the board.
    best_exams: FxHashMap<PlayerId, Grade>,
    lists: Lists,
    tally: Tally,
    pub allowance: Allowance,
    race: Option<Race>,
    /// The latest announcement, and when it was made.
    pub announcement: Option<(Arc<str>, Instant)>,
}

impl Class {
    pub fn new(rules: BoardRules) -> Self {
        Self { rules, ..Self::default() }
    }

    /// After the class has been counted afresh, this takes over from the `old` one what the file
    /// does not hold: the announcement, the running state of the race, and the allowance.
    pub fn carry_over(&mut self, old: &mut Self) {
        self.announcement = old.announcement.take();
        self.race = old.race.take();
        let is_on_the_board =
            |id| self.members.get(&id).is_some_and(|it| it.name_on_the_board().is_some());
        self.allowance.carry_over(&mut old.allowance, is_on_the_board);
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

    pub fn is_running(&self, now: i64) -> bool {
        self.row.ends_at.is_some_and(|end| now < end)
    }

    /// When its last game ended.
    pub fn last_played_at(&self) -> Option<i64> {
        self.tally.last_played_at
    }

    pub fn is_empty(&self) -> bool {
        self.last_played_at().is_none() && self.name_keys.is_empty()
    }

    pub fn member(&self, id: PlayerId) -> Option<&Member> {
        self.members.get(&id).map(Box::as_ref)
    }

    pub fn members(&self) -> impl Iterator<Item = PlayerId> {
        self.members.keys().copied()
    }

    /// The rows of the members who have no name. The results hold few of these.
    pub fn guests(&self) -> impl Iterator<Item = MemberRow> {
        let guests = self.members.iter().filter(|(_, member)| member.name.is_none());
        guests.map(|(&id, _)| self.member_row(id))
    }

    /// A player's row as it stands, or as it would be before they join.
    pub fn member_row(&self, player: PlayerId) -> MemberRow {
        let member = self.member(player);
        MemberRow {
            player,
            class: self.id(),
            name: member.and_then(|member| member.name.as_ref()).map(Name::text),
            name_locked: member.is_some_and(|member| member.name_locked),
            removed: member.is_some_and(|member| member.removed),
            arrival: member.map_or(Arrival::Never, |member| member.arrival),
        }
    }

    /// Whether a member other than `except` is shown under `name`, or under a lookalike of it.
    pub fn has_namesake(&self, name: &Name, except: Option<PlayerId>) -> bool {
        let own_name = except.and_then(|id| self.member(id)?.name_on_the_board());
        let own_keys: Vec<_> = own_name.into_iter().flat_map(Name::keys).collect();
        name.keys().iter().any(|key| {
            let own = own_keys.iter().filter(|own| *own == key).count();
            self.name_keys.get(key).is_some_and(|&all| all > own)
        })
    }

    /// A player's best exam in this class. Only the teacher and that player may be shown it.
    pub fn best_exam(&self, id: PlayerId) -> Option<Grade> {
        self.best_exams.get(&id).copied()
    }

    /// The latest race, whether it is running or over.
    pub fn race(&self) -> Option<&Race> {
        self.race.as_ref()
    }

    pub fn running_race(&self) -> Option<&Race> {
        self.race().filter(|race| race.row.ended_at.is_none())
    }

    pub fn race_mut(&mut self) -> Option<&mut Race> {
        self.race.as_mut()
    }

    /// The entry that counts for a member. It may be that of a player who was merged into them.
    pub fn race_entry(&self, id: PlayerId) -> Option<EntrantRow> {
        self.member(id)?.race_entry.as_deref().copied()
    }

    pub fn race_result(&self, row: &EntrantRow) -> RaceResult {
        race::result(row, &self.lists)
    }

    /// The entries of those who have not been removed, in order.
    pub fn entrants(&self) -> impl Iterator<Item = EntrantRow> {
        let lists = League::VARIANTS.iter().map(|&league| self.lists.get(List::Race(league)));
        lists.flatten().filter_map(|&(_, id)| self.race_entry(id))
    }
}
