//! A race: everyone plays the same hidden secrets against one clock.

use std::cmp::Reverse;
use std::time::Duration;

use rustc_hash::FxHashSet;
use tokio::time::Instant;

use super::lists::{List, Lists, Merit};
use crate::classroom::seats::ConnectionId;
use crate::session::{RaceResult, RaceScore};
use crate::store::{EntrantRow, PlayerId, RaceRow};

/// The latest race of the class.
pub struct Race {
    pub row: RaceRow,
    pub started: Instant,
    /// `None` while it runs, and if it was over before this server started.
    pub ended: Option<Instant>,
    /// In a class with no section, only these may enter. Otherwise a player could see the secrets
    /// under one name, and then race under another.
    pub named_at_start: FxHashSet<PlayerId>,
    /// The connections that have entered. Changing names does not give a second try.
    pub connections: FxHashSet<ConnectionId>,
}

impl Race {
    pub(super) fn new(row: RaceRow) -> Self {
        Self {
            row,
            started: Instant::now(),
            ended: None,
            named_at_start: FxHashSet::default(),
            connections: FxHashSet::default(),
        }
    }

    pub(super) fn end(&mut self, row: RaceRow) {
        *self = Self { started: self.started, ended: Some(Instant::now()), ..Self::new(row) };
    }

    pub(super) fn has(&self, entry: &EntrantRow) -> bool {
        entry.class == self.row.class && entry.race == self.row.race
    }

    /// `None` once the race has ended.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        if self.row.ended_at.is_some() {
            return None;
        }
        let allowed = Duration::from_secs(self.row.seconds.into());
        Some(allowed.saturating_sub(now - self.started))
    }

    pub fn seconds_left(&self) -> Option<u32> {
        Some(self.time_left(Instant::now())?.as_secs_f64().ceil() as u32)
    }

    /// `None` until the end.
    pub fn revealed_secrets(&self) -> Option<Vec<String>> {
        let has_ended = self.row.ended_at.is_some();
        if has_ended {
            Some(self.row.secrets.iter().map(ToString::to_string).collect())
        } else {
            None
        }
    }
}

pub fn merit(&EntrantRow { ranked, score, time, .. }: &EntrantRow) -> Merit {
    if ranked { Merit::Race(Reverse(score.solved), score.guesses, time) } else { Merit::Unranked }
}

/// A merge can give one `owner` several entries in a race, and only the entry with the lowest value
/// here counts. That is the owner's own entry, or else that of the oldest player.
pub fn claim(row: &EntrantRow, owner: PlayerId) -> (bool, PlayerId) {
    (row.player != owner, row.player)
}

/// An entrant who has solved no game has no rank.
pub fn result(row: &EntrantRow, lists: &Lists) -> RaceResult {
    let list = List::Race(row.league());
    let RaceScore { solved, guesses, .. } = row.score;
    let rank = if solved > 0 { lists.rank(list, merit(row)) } else { None };
    RaceResult { rank, of: lists.ranked_count(list), solved, guesses }
}

/// The entrants of a stored race in order, with people before scripts.
pub fn standings(mut rows: Vec<EntrantRow>) -> Vec<(RaceResult, EntrantRow)> {
    rows.sort_unstable_by_key(|row| (row.score.scripted, merit(row), row.player));
    let mut lists = Lists::default();
    for row in &rows {
        lists.insert(List::Race(row.league()), (merit(row), row.player));
    }
    rows.into_iter().map(|row| (result(&row, &lists), row)).collect()
}
