//! Who gives way when a script floods the room: the one rule for seats, names and stored games.
//!
//! A loop that reconnects makes thousands of players a second, perhaps from the class's own
//! address. A player is *enrolled* by taking one of a class's first names, or by staying
//! connected for a while, as people do and such a loop does not. The enrolled are bounded in
//! number, are never forgotten and have a reserve of stored games. Everyone else shares bounded
//! pools, and where a pool or the room is full, the weakest [`Claim`] gives way.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tokio::time::Instant;

use super::player::Player;
use crate::store::PlayerId;

/// A class enrols this many by their names, and this many more for staying so long.
pub const FIRST_NAMES: usize = 1_000;
const MAX_STAYERS: usize = 10_000;
pub const STAY: Duration = Duration::from_secs(10);
/// Players who are away and not enrolled.
pub const AWAY_POOL: usize = 2_000;

/// The games that a class may store, and the reserve of each enrolled player beyond that.
#[derive(Clone, Copy)]
pub struct GameLimits {
    pub pool: usize,
    /// The first part of the pool, which needs no enrolment.
    pub open_to_all: usize,
    pub reserve: u16,
}

pub const IN_MEMORY: GameLimits = GameLimits { pool: 30_000, open_to_all: 10_000, reserve: 50 };
pub const IN_A_FILE: GameLimits =
    GameLimits { pool: 500_000, open_to_all: 500_000, reserve: 1_000 };
/// While this many games wait for a disk that is full, the pool counts as spent.
const MAX_BACKLOG: usize = 100_000;

/// Compared field by field: guests give way first, and among equals the longest silent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Claim {
    named: bool,
    enrolled: bool,
    last_line: Instant,
    id: PlayerId,
}

impl Claim {
    fn of(&Player { ref name, enrolled, last_line, id, .. }: &Player) -> Self {
        Self { named: name.is_some(), enrolled, last_line, id }
    }
}

/// What the current class has used up.
#[derive(Default)]
struct Used {
    names: usize,
    stayers: usize,
    games: usize,
}

pub struct FloodGuard {
    pub games: GameLimits,
    used: Used,
    seats: HashMap<IpAddr, usize>,
    away: FxHashMap<PlayerId, Claim>,
}

impl FloodGuard {
    pub fn new(games: GameLimits) -> Self {
        Self { games, used: Used::default(), seats: HashMap::new(), away: FxHashMap::default() }
    }

    pub fn start_class(&mut self) {
        self.used = Used::default();
    }

    /// Enrols `player`, if they qualify by now.
    pub fn enrol(&mut self, player: &mut Player) {
        let stayed = player.client().is_some_and(|client| client.connected_at.elapsed() >= STAY);
        if player.enrolled {
            return;
        } else if player.name.is_some() && self.used.names < FIRST_NAMES {
            self.used.names += 1;
        } else if stayed && self.used.stayers < MAX_STAYERS {
            self.used.stayers += 1;
        } else {
            return;
        }
        player.enrolled = true;
        self.away.remove(&player.id);
    }

    /// Whether one more game of `player`'s may be stored, while `backlog` games wait for the disk.
    pub fn allows_game(&mut self, player: &mut Player, backlog: usize) -> bool {
        self.enrol(player);
        let pool = if player.enrolled { self.games.pool } else { self.games.open_to_all };
        if self.used.games < pool && backlog < MAX_BACKLOG {
            self.used.games += 1;
        } else if let Some(attendance) = &mut player.attendance
            && player.enrolled
            && attendance.reserve_used < self.games.reserve
        {
            attendance.reserve_used += 1;
        } else {
            return false;
        }
        true
    }

    pub fn seat_taken(&mut self, address: IpAddr) {
        *self.seats.entry(address).or_default() += 1;
    }

    pub fn seat_freed(&mut self, address: IpAddr) {
        match self.seats.get_mut(&address) {
            Some(seats) if *seats > 1 => *seats -= 1,
            _ => drop(self.seats.remove(&address)),
        }
    }

    /// Whose seat a newcomer from `address` may have in a full room: one at the address with the
    /// most, if the newcomer's has under a quarter as many. One address may fill an empty room,
    /// since a whole school may share it.
    pub fn seat_to_free<'a>(
        &self,
        address: IpAddr,
        players: impl Iterator<Item = &'a Player>,
    ) -> Option<PlayerId> {
        let (&greediest, &most) = self.seats.iter().max_by_key(|(_, seats)| **seats)?;
        // A single seat is not greed: in a room of such players, each newcomer would evict one.
        if self.seats.get(&address).unwrap_or(&0) * 4 >= most || most == 1 {
            return None;
        }
        let there = |player: &&Player| player.client().is_some_and(|it| it.peer.ip() == greediest);
        players.filter(there).map(Claim::of).min().map(|weakest| weakest.id)
    }

    /// Notes that `player` is away, and tells who has to be forgotten to make room.
    pub fn went_away(&mut self, player: &Player) -> Option<PlayerId> {
        if !player.enrolled {
            self.away.insert(player.id, Claim::of(player));
        }
        if self.away.len() <= AWAY_POOL {
            return None;
        }
        self.away.values().min().map(|weakest| weakest.id)
    }

    /// Notes that a player is back, or forgotten.
    pub fn no_longer_away(&mut self, id: PlayerId) {
        self.away.remove(&id);
    }
}
