//! How much of something each address holds: seats, places at the exam, or names.

use std::collections::HashMap;
use std::net::IpAddr;

#[derive(Default)]
pub struct Shares(HashMap<IpAddr, usize>);

impl Shares {
    pub fn of(&self, address: IpAddr) -> usize {
        self.0.get(&address).copied().unwrap_or(0)
    }

    pub fn take(&mut self, address: IpAddr) {
        *self.0.entry(address).or_default() += 1;
    }

    pub fn free(&mut self, address: IpAddr) {
        match self.0.get_mut(&address) {
            Some(held) if *held > 1 => *held -= 1,
            _ => drop(self.0.remove(&address)),
        }
    }

    /// Who must give one up to `newcomer`, once all are taken: the address with the most, if the
    /// newcomer's has under a quarter as many. Until then one may have all, as a whole school may
    /// share it.
    pub fn greediest(&self, newcomer: IpAddr) -> Option<IpAddr> {
        let (&address, &most) = self.0.iter().max_by_key(|(_, held)| **held)?;
        // A single one is not greed: in a room of such players, each newcomer would evict one.
        (self.of(newcomer) * 4 < most && most > 1).then_some(address)
    }
}
