//! The board's lists that are not rankings. They are kept in order as players change, so that
//! showing them costs the same in any crowd.

use std::collections::BTreeSet;

use strum::EnumCount;

use super::attendance::Find;
use super::player::Player;
use crate::session::League;
use crate::store::PlayerId;

#[derive(Default)]
pub struct Unranked {
    /// In each league, who found the fixed secret: when, who, and in how many guesses.
    pub finders: [BTreeSet<(u64, PlayerId, u32)>; League::COUNT],
    /// Those who have a name, but no ranked game and no find.
    pub newcomers: BTreeSet<PlayerId>,
}

impl Unranked {
    /// Moves a player to the list that they belong on, if any.
    pub fn set(&mut self, player: &Player, has_ranked_game: bool, secret_fixed: bool) {
        self.remove(player);
        if player.name_in_class().is_none() {
            return;
        }
        if let Some(find) = find(player).filter(|_| secret_fixed) {
            self.finders[find.league as usize].insert((find.number, player.id, find.guesses));
        } else if !has_ranked_game {
            self.newcomers.insert(player.id);
        }
    }

    pub fn remove(&mut self, player: &Player) {
        self.newcomers.remove(&player.id);
        if let Some(find) = find(player) {
            self.finders[find.league as usize].remove(&(find.number, player.id, find.guesses));
        }
    }
}

fn find(player: &Player) -> Option<Find> {
    player.attendance.as_ref()?.found_fixed_secret
}
