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
        if let Some(held) = self.0.get_mut(&address)
            && *held > 1
        {
            *held -= 1;
        } else {
            self.0.remove(&address);
        }
    }

    /// The address that must give one up to a `newcomer`, when none is free. It is the address that
    /// holds the most, provided that the newcomer's holds under a quarter as many. While some are
    /// free, one address may take them all, since a whole school may share an address.
    pub fn greediest(&self, newcomer: IpAddr) -> Option<IpAddr> {
        let (&address, &most) = self.0.iter().max_by_key(|(_, held)| **held)?;
        // An address never gives up its only one. Otherwise, in a full room where each player has
        // an address of their own, every newcomer would push someone out.
        if self.of(newcomer) * 4 < most && most > 1 { Some(address) } else { None }
    }
}
