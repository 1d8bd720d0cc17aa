//! A race: everyone plays the same hidden secrets against one clock.

use std::cmp::Reverse;
use std::time::Duration;

use rustc_hash::FxHashSet;
use tokio::time::Instant;

use super::lists::{List, Lists, Merit};
use crate::classroom::seats::ConnectionId;
use crate::session::{RacePlace, RaceScore};
use crate::store::{EntrantRow, PlayerId, RaceRow};

/// The latest race of the class.
pub struct Race {
    pub row: RaceRow,
    pub started: Instant,
    /// `None` while it runs, and if it was over before this server started.
    pub ended: Option<Instant>,
    /// With no list, only they may enter, so that nobody looks first under a new name.
    pub named_at_start: FxHashSet<PlayerId>,
    /// The connections that have had their attempt, as whichever player.
    pub connections: FxHashSet<ConnectionId>,
}

impl Race {
    pub(super) fn new(row: RaceRow) -> Self {
        let (ended, named_at_start, connections) = Default::default();
        Self { row, started: Instant::now(), ended, named_at_start, connections }
    }

    pub(super) fn end(&mut self, row: RaceRow) {
        *self = Self { started: self.started, ended: Some(Instant::now()), ..Self::new(row) };
    }

    pub(super) fn has(&self, entry: &EntrantRow) -> bool {
        (entry.class, entry.race) == (self.row.class, self.row.race)
    }

    /// `None` once the race has ended.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        let allowed = Duration::from_secs(self.row.seconds.into());
        self.row.ended_at.is_none().then(|| allowed.saturating_sub(now - self.started))
    }

    pub fn seconds_left(&self) -> Option<u32> {
        Some(self.time_left(Instant::now())?.as_secs_f64().ceil() as u32)
    }

    /// `None` until the end.
    pub fn revealed_secrets(&self) -> Option<Vec<String>> {
        let secrets = self.row.secrets.iter().map(ToString::to_string);
        self.seconds_left().is_none().then(|| secrets.collect())
    }
}

pub fn merit(&EntrantRow { ranked, score, time, .. }: &EntrantRow) -> Merit {
    if ranked { Merit::Race(Reverse(score.solved), score.guesses, time) } else { Merit::Unranked }
}

/// It takes a solved game to earn a rank.
pub fn place(row: &EntrantRow, lists: &Lists) -> RacePlace {
    let (list, RaceScore { solved, guesses, .. }) = (List::Race(row.league()), row.score);
    let rank = lists.rank(list, merit(row)).filter(|_| solved > 0);
    RacePlace { rank, of: lists.ranked_count(list), solved, guesses }
}

/// The entrants of a stored race in order, with people before scripts.
pub fn standings(mut rows: Vec<EntrantRow>) -> Vec<(RacePlace, EntrantRow)> {
    rows.sort_unstable_by_key(|row| (row.score.scripted, merit(row), row.player));
    let mut lists = Lists::default();
    rows.iter().for_each(|row| lists.insert(List::Race(row.league()), (merit(row), row.player)));
    rows.into_iter().map(|row| (place(&row, &lists), row)).collect()
}
