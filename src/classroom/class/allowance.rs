//! How many names and games one class takes. A script could make either without end, so each has
//! a limit. It is checked before a name is taken or a game begins, and never afterwards. So
//! whatever was let in is counted and stored.

use std::net::IpAddr;

use rustc_hash::FxHashMap;

use crate::classroom::shares::Shares;
use crate::store::PlayerId;

pub const MAX_NAMES: usize = 20_000;
pub const MAX_GAMES_OF_A_NAME: u32 = 10_000;
pub const MAX_GAMES_OF_GUESTS: u32 = 1_000_000;

#[derive(Default)]
pub struct Allowance {
    /// How many names are on the board.
    names: usize,
    /// The address of each player who took their name in this class.
    new_names: FxHashMap<PlayerId, IpAddr>,
    new_names_by_address: Shares,
    /// The games of each name. All guests are under `None`, since a script can be a new guest in
    /// every game.
    games: FxHashMap<Option<PlayerId>, u32>,
    pub practice_games: u64,
}

impl Allowance {
    /// What has been used stays used when the scores are counted again. Only the names that have
    /// left the board are free again.
    pub(super) fn carry_over(
        &mut self,
        old: &mut Self,
        is_on_the_board: impl Fn(PlayerId) -> bool,
    ) {
        self.games = std::mem::take(&mut old.games);
        self.practice_games = old.practice_games;
        for (&id, &address) in &old.new_names {
            if is_on_the_board(id) {
                self.note_new_name(id, address);
            }
        }
    }

    /// An address gets a name while it has fewer than are still free. So one address can take at
    /// most half of them.
    pub fn has_a_name_for(&self, address: IpAddr) -> bool {
        self.new_names_by_address.of(address) + self.names < MAX_NAMES
    }

    pub fn note_new_name(&mut self, id: PlayerId, address: IpAddr) {
        self.new_names.insert(id, address);
        self.new_names_by_address.take(address);
    }

    pub(super) fn count_name(&mut self) {
        self.names += 1;
    }

    pub(super) fn free_name(&mut self, id: PlayerId) {
        self.names -= 1;
        if let Some(address) = self.new_names.remove(&id) {
            self.new_names_by_address.free(address);
        }
    }

    /// Whether one more game may be recorded for a named player, or for the guests if `name` is
    /// `None`.
    pub fn has_a_game_for(&self, name: Option<PlayerId>) -> bool {
        let limit = if name.is_some() { MAX_GAMES_OF_A_NAME } else { MAX_GAMES_OF_GUESTS };
        self.games.get(&name).is_none_or(|&games| games < limit)
    }

    pub(super) fn count_game(&mut self, name: Option<PlayerId>) {
        *self.games.entry(name).or_default() += 1;
    }
}
