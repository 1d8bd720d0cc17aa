//! Every list on the board, kept in order as members change. Anyone may ask for the board or for
//! `top`, so reading a list's head must cost the same in any crowd.

use std::cmp::Reverse;
use std::time::Duration;

use rustc_hash::FxHashMap;

use crate::session::{Game, Grade, League};
use crate::store::PlayerId;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum List {
    Ranking(Game, League),
    /// Who has found the fixed secret.
    Finders(League),
    /// Who has a name, but is on none of the other lists. A race does not count.
    Newcomers,
    /// Who has a valid exam, and is no student.
    Exams,
    Race(League),
}

/// What a list is sorted by. Lower is better, so `Reverse` wraps each figure of which more is
/// better. The derived order puts an earlier variant before a later one, so whoever has no rank
/// comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Merit {
    /// Guesses per win in millionths, then wins.
    Average(u64, Reverse<u32>),
    /// Wins, then losses.
    Wins(Reverse<u32>, u32),
    /// Which of the class's finished games found the secret.
    Found(u64),
    Exam(Grade),
    /// Games solved, their guesses, then the time.
    Race(Reverse<u8>, u32, Duration),
    /// This and those below have no rank.
    Unranked,
    /// Wins, then guesses or losses.
    ShortOfWins(Reverse<u32>, u32),
}

pub type Entry = (Merit, PlayerId);

#[derive(Default)]
pub struct Lists(FxHashMap<List, Vec<Entry>>);

impl Lists {
    pub fn get(&self, list: List) -> &[Entry] {
        self.0.get(&list).map_or(&[], Vec::as_slice)
    }

    pub fn insert(&mut self, list: List, entry: Entry) {
        let entries = self.0.entry(list).or_default();
        entries.insert(entries.partition_point(|other| *other < entry), entry);
    }

    pub fn remove(&mut self, list: List, entry: Entry) {
        let entries = self.0.entry(list).or_default();
        entries.remove(entries.binary_search(&entry).expect("it was inserted"));
    }

    pub fn clear_race(&mut self) {
        self.0.retain(|list, _| !matches!(list, List::Race(_)));
    }

    /// Equal merits share a rank.
    pub fn rank(&self, list: List, merit: Merit) -> Option<usize> {
        if merit < Merit::Unranked { Some(1 + self.ahead_of(list, merit)) } else { None }
    }

    pub fn ranked_count(&self, list: List) -> usize {
        self.ahead_of(list, Merit::Unranked)
    }

    fn ahead_of(&self, list: List, merit: Merit) -> usize {
        self.get(list).partition_point(|(other, _)| *other < merit)
    }
}
