//! Bounds the players who have left but may come back, and decides who gives way.
//!
//! A script that reconnects in a loop leaves thousands of them a second, perhaps from the same
//! address as the class. So they are shelved by what they have earned, a shelf never pushes
//! anyone off another, and on a full shelf it is a latecomer who goes.

use std::collections::BTreeSet;

use crate::store::PlayerId;

/// The very latest are spared too, so that a shelf that was once flooded is still of use.
pub const LATEST_SPARED: usize = 500;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Earned {
    #[default]
    Nothing,
    FinishedAGame,
    /// Stayed connected for a while, as people do and reconnect loops do not.
    Stayed,
    /// Was in the results file when the server started.
    Saved,
}

impl Earned {
    pub fn shelf_size(self) -> usize {
        match self {
            Self::Nothing | Self::FinishedAGame => 2_500,
            Self::Stayed => 20_000,
            Self::Saved => usize::MAX,
        }
    }
}

#[derive(Default)]
pub struct Absent {
    shelves: [BTreeSet<PlayerId>; 4],
}

impl Absent {
    /// Shelves a player, and tells who has to be forgotten to make room.
    pub fn insert(&mut self, player: PlayerId, earned: Earned) -> Option<PlayerId> {
        let shelf = &mut self.shelves[earned as usize];
        shelf.insert(player);
        if shelf.len() <= earned.shelf_size() {
            return None;
        }
        shelf.iter().nth_back(LATEST_SPARED).copied()
    }

    pub fn remove(&mut self, player: PlayerId) {
        for shelf in &mut self.shelves {
            shelf.remove(&player);
        }
    }
}
