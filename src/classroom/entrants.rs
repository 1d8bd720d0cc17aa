//! A race's entrants, kept in order as they score, so that its top costs the same in any crowd.

use std::cmp::Reverse;
use std::collections::BTreeSet;
use std::ops::Deref;
use std::time::Duration;

use rustc_hash::FxHashMap;
use strum::EnumCount;

use crate::session::League;
use crate::store::{EntrantRow, PlayerId};

pub struct Entrant {
    pub row: EntrantRow,
    /// Whether the results had room for it.
    pub stored: bool,
}

/// Whether they are unranked, their merit, and who they are.
type Order = (bool, Merit, PlayerId);
/// Games solved, guesses and time. Lower is better.
type Merit = (Reverse<u8>, u32, Duration);

#[derive(Default)]
pub struct Entrants {
    by_player: FxHashMap<PlayerId, Entrant>,
    leagues: [BTreeSet<Order>; League::COUNT],
}

/// Anyone may read the map. Only the methods below change it, and so keep the order.
impl Deref for Entrants {
    type Target = FxHashMap<PlayerId, Entrant>;

    fn deref(&self) -> &Self::Target {
        &self.by_player
    }
}

impl Entrants {
    /// One league, from its top.
    pub fn in_order(&self, league: League) -> impl Iterator<Item = EntrantRow> {
        self.leagues[league as usize].iter().map(|(.., player)| self.by_player[player].row)
    }

    pub fn insert(&mut self, entrant: Entrant) {
        let row = entrant.row;
        self.remove(row.player);
        self.leagues[row.league() as usize].insert(order(&row));
        self.by_player.insert(row.player, entrant);
    }

    pub fn remove(&mut self, player: PlayerId) -> Option<Entrant> {
        let entrant = self.by_player.remove(&player)?;
        self.leagues[entrant.row.league() as usize].remove(&order(&entrant.row));
        Some(entrant)
    }
}

impl FromIterator<Entrant> for Entrants {
    fn from_iter<I: IntoIterator<Item = Entrant>>(all: I) -> Self {
        let mut entrants = Self::default();
        all.into_iter().for_each(|entrant| entrants.insert(entrant));
        entrants
    }
}

/// Where a row stands within its league.
pub fn order(row: &EntrantRow) -> Order {
    (!row.ranked, merit(row), row.player)
}

pub fn merit(row: &EntrantRow) -> Merit {
    (Reverse(row.score.solved), row.score.guesses, row.time)
}
