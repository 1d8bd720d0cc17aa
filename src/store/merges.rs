//! Which players the teacher has found to be one person.

use std::iter;

use rustc_hash::FxHashMap;

use super::ids::PlayerId;

/// A merge is a link from one player to another. Rows keep the player who made them, and count
/// for that player's [owner](Self::owner). So removing the link undoes the merge.
#[derive(Clone, Default)]
pub struct Merges(FxHashMap<PlayerId, PlayerId>);

impl Merges {
    /// A link that would close a circle is left out. Only a file that was edited by hand has one.
    pub fn link(&mut self, from: PlayerId, into: PlayerId) {
        if self.chain(into).all(|player| player != from) {
            self.0.insert(from, into);
        }
    }

    pub fn unlink(&mut self, from: PlayerId) {
        self.0.remove(&from);
    }

    pub fn merged_into(&self, player: PlayerId) -> Option<PlayerId> {
        self.0.get(&player).copied()
    }

    pub fn is_merged(&self, player: PlayerId) -> bool {
        self.0.contains_key(&player)
    }

    /// The player, then whoever they were merged into, and so on.
    pub fn chain(&self, player: PlayerId) -> impl Iterator<Item = PlayerId> {
        iter::successors(Some(player), |&player| self.merged_into(player))
    }

    /// Whom a player's rows count for. That is the player themselves, unless they were merged.
    pub fn owner(&self, player: PlayerId) -> PlayerId {
        self.chain(player).last().unwrap_or(player)
    }

    /// Everyone who was merged into someone, in no order.
    pub fn merged_players(&self) -> impl Iterator<Item = PlayerId> {
        self.0.keys().copied()
    }

    /// The other players whose rows count for `owner`, oldest first.
    pub fn owned_by(&self, owner: PlayerId) -> Vec<PlayerId> {
        let mut players: Vec<_> =
            self.merged_players().filter(|&player| self.owner(player) == owner).collect();
        players.sort_unstable();
        players
    }
}
