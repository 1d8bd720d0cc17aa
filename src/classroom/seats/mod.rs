//! The seats: who is connected, whose game is held, and how many each address has.
//!
//! ```text
//! connect -> disconnect -> remove
//!    ^            |
//!    +-- resume --+
//! ```
//!
//! A held game is just the session on the seat of a player who is away.

mod state;

use std::mem;
use std::net::IpAddr;
use std::ops::{Index, IndexMut};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};
use tokio::time::Instant;

use super::shares::Shares;
use crate::store::PlayerId;
use state::Presence;
pub use state::{Client, ConnectionId, Link, Notices, RefusedLine, SeatState};

/// How many guests the room remembers after they have left. A script that keeps reconnecting makes
/// thousands of guests a second. Named players have a limit of their own, in `class/allowance.rs`.
pub const MAX_GUESTS_AWAY: usize = 2_000;

#[derive(Default)]
pub struct Seats {
    by_player: FxHashMap<PlayerId, Box<SeatState>>,
    players: FxHashMap<ConnectionId, PlayerId>,
    by_address: Shares,
    /// Who has started an exam that takes a slot. Some may have ended it since.
    examinees: FxHashSet<PlayerId>,
    /// For each guest who has left: whether they can come back, and how long they stayed.
    guests_away: FxHashMap<PlayerId, (bool, Duration)>,
}

impl Seats {
    /// Puts a connection on a player's held seat, or else on a `new` one.
    pub fn connect(&mut self, id: PlayerId, link: Link, new: impl FnOnce() -> SeatState) {
        self.players.insert(link.client.id, id);
        self.by_address.take(link.client.peer.ip());
        self.guests_away.remove(&id);
        let seat = self.by_player.entry(id).or_insert_with(|| Box::new(new()));
        // The time away is no part of the game's duration.
        if let Some(since) = seat.away_since() {
            seat.began_at += since.elapsed();
        }
        seat.presence = Presence::Connected(link);
        seat.last_line = Instant::now();
        seat.tab = None;
    }

    /// Parts a player from their connection, if they have one.
    pub fn disconnect(&mut self, id: PlayerId) -> Option<Link> {
        let seat = self.by_player.get_mut(&id)?;
        let since = seat.away_since().unwrap_or_else(Instant::now);
        let Presence::Connected(link) = mem::replace(&mut seat.presence, Presence::Away { since })
        else {
            return None;
        };
        self.players.remove(&link.client.id);
        self.by_address.free(link.client.peer.ip());
        Some(link)
    }

    /// Notes that a guest has left. If too many have, this tells whom to forget: one who cannot
    /// come back, or else the one who stayed the shortest, as a script does.
    pub fn keep_guest(&mut self, id: PlayerId, has_code: bool, stay: Duration) -> Option<PlayerId> {
        self.guests_away.insert(id, (has_code, stay));
        if self.guests_away.len() <= MAX_GUESTS_AWAY {
            return None;
        }
        let (&least_missed, _) = self.guests_away.iter().min_by_key(|(_, worth)| *worth)?;
        Some(least_missed)
    }

    /// Stops counting a player among the guests who have left. They have got a name, or are
    /// forgotten.
    pub fn release_guest(&mut self, id: PlayerId) {
        self.guests_away.remove(&id);
    }

    /// Gives up the seat of a player who is away.
    pub fn remove(&mut self, id: PlayerId) {
        self.by_player.remove(&id);
    }

    /// Moves the seat of `from`, with its connection and its game, to `into`, who must have no
    /// seat.
    pub fn pass_on(&mut self, from: PlayerId, into: PlayerId) {
        let Some(seat) = self.by_player.remove(&from) else { return };
        if let Some(client) = seat.client() {
            self.players.insert(client.id, into);
        }
        self.by_player.insert(into, seat);
    }

    pub fn online(&self) -> usize {
        self.players.len()
    }

    pub fn online_players(&self) -> impl Iterator<Item = PlayerId> {
        self.players.values().copied()
    }

    pub fn player_on(&self, connection: ConnectionId) -> Option<PlayerId> {
        self.players.get(&connection).copied()
    }

    pub fn get(&self, id: PlayerId) -> Option<&SeatState> {
        self.by_player.get(&id).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut SeatState> {
        self.by_player.get_mut(&id).map(Box::as_mut)
    }

    pub fn connected(&self, id: PlayerId) -> Option<&SeatState> {
        self.get(id).filter(|seat| seat.is_connected())
    }

    /// Who is on the seats that `wanted` picks, in the order of their numbers.
    pub fn ids(&self, wanted: impl Fn(&SeatState) -> bool) -> Vec<PlayerId> {
        let mut ids: Vec<_> =
            self.by_player.iter().filter(|(_, seat)| wanted(seat)).map(|(&id, _)| id).collect();
        ids.sort_unstable();
        ids
    }

    /// In a full room, one of these must leave for a newcomer from `address`. If there are none, the
    /// newcomer is refused.
    pub fn rivals_for_a_seat(&self, address: IpAddr) -> Vec<PlayerId> {
        match self.by_address.greediest(address) {
            Some(greediest) => self.ids(|seat| address_of(seat) == Some(greediest)),
            None => Vec::new(),
        }
    }

    /// If all exam `slots` are taken, one of these must give theirs up to the player `id`. While a
    /// slot is free, this is `None`.
    pub fn rivals_for_an_exam(&mut self, id: PlayerId, slots: usize) -> Option<Vec<PlayerId>> {
        if self.examinees.len() < slots {
            return None;
        }
        // The slots look full, but some of these exams may have ended.
        let seats = &self.by_player;
        let is_sitting = |id: &_| seats.get(id).is_some_and(|seat| seat.session.is_in_an_exam());
        self.examinees.retain(|other| *other != id && is_sitting(other));
        if self.examinees.len() < slots {
            return None;
        }
        let address = |id| self.get(id).and_then(address_of);
        let mut shares = Shares::default();
        for address in self.examinees.iter().filter_map(|&id| address(id)) {
            shares.take(address);
        }
        let greediest = address(id).and_then(|own| shares.greediest(own));
        Some(self.examinees.iter().copied().filter(|&id| address(id) == greediest).collect())
    }

    pub fn add_examinee(&mut self, id: PlayerId) {
        self.examinees.insert(id);
    }
}

fn address_of(seat: &SeatState) -> Option<IpAddr> {
    seat.client().map(|client| client.peer.ip())
}

/// For the player whose line is being answered, who is sure to have a seat.
impl Index<PlayerId> for Seats {
    type Output = SeatState;

    fn index(&self, id: PlayerId) -> &SeatState {
        &self.by_player[&id]
    }
}

impl IndexMut<PlayerId> for Seats {
    fn index_mut(&mut self, id: PlayerId) -> &mut SeatState {
        self.get_mut(id).expect("the player has a seat")
    }
}
