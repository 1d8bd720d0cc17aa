//! Who is connected, and who gives way when the room is full.

use std::collections::HashMap;
use std::net::IpAddr;
use std::sync::Arc;

use super::Desk;
use crate::store::PlayerId;

#[derive(Default)]
pub struct Seating {
    desks: HashMap<PlayerId, Arc<Desk>>,
    seats_by_address: HashMap<IpAddr, usize>,
}

impl Seating {
    pub fn len(&self) -> usize {
        self.desks.len()
    }

    pub fn get(&self, player: PlayerId) -> Option<&Arc<Desk>> {
        self.desks.get(&player)
    }

    pub fn iter(&self) -> impl Iterator<Item = (PlayerId, &Arc<Desk>)> {
        self.desks.iter().map(|(&player, desk)| (player, desk))
    }

    pub fn insert(&mut self, player: PlayerId, desk: Arc<Desk>) {
        *self.seats_by_address.entry(desk.origin.peer.ip()).or_default() += 1;
        self.desks.insert(player, desk);
    }

    pub fn remove(&mut self, player: PlayerId) -> Option<Arc<Desk>> {
        let desk = self.desks.remove(&player)?;
        let address = desk.origin.peer.ip();
        match self.seats_by_address.get_mut(&address) {
            Some(seats) if *seats > 1 => *seats -= 1,
            _ => drop(self.seats_by_address.remove(&address)),
        }
        Some(desk)
    }

    /// Whose seat a newcomer from `address` may have: the longest-silent guest's at the address
    /// with the most seats, if the newcomer's has under a quarter as many.
    ///
    /// One address may fill an empty room, since a whole school may share it.
    pub fn giving_way_to(
        &self,
        address: IpAddr,
        is_guest: impl Fn(PlayerId) -> bool,
    ) -> Option<PlayerId> {
        let (&greediest, &most) = self.seats_by_address.iter().max_by_key(|(_, seats)| **seats)?;
        let own = self.seats_by_address.get(&address).copied().unwrap_or(0);
        // A single seat is not greed: in a room of such players, each newcomer would evict one.
        if own * 4 >= most || most == 1 {
            return None;
        }
        self.iter()
            .filter(|&(player, desk)| desk.origin.peer.ip() == greediest && is_guest(player))
            .min_by_key(|&(player, desk)| (desk.state().last_line, player))
            .map(|(player, _)| player)
    }
}
