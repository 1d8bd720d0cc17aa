//! How much of something each address holds: seats, exam slots, or names.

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

    /// Once all are taken, the address that holds the most must give one up to a `newcomer` whose
    /// address has under a quarter as many. Until then one address may have all, since a whole
    /// school may share it.
    pub fn greediest(&self, newcomer: IpAddr) -> Option<IpAddr> {
        let (&address, &most) = self.0.iter().max_by_key(|(_, held)| **held)?;
        // Holding a single one is not greed. In a room of such players, each newcomer would evict one.
        if self.of(newcomer) * 4 < most && most > 1 { Some(address) } else { None }
    }
}
