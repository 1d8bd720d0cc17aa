//! Shares out the open files (file descriptors) that the system allows, so that players cannot take them all.

use anyhow::{Context, Result, ensure};

use crate::os;

/// The server keeps these for itself: the standard streams, the listeners, the runtime, the results
/// and their journal, and a few to spare.
const OWN_FILES: usize = 24;
/// A phone opens up to three connections to load the page, and a hall has 600 phones.
const MAX_HTTP: usize = 2048;
const MAX_LEAVING: usize = 256;
/// HTTP and the leaving sockets keep this many files even if players could use them. Under a low
/// limit, they keep a quarter of the files instead.
const RESERVED: usize = 768;

#[derive(Debug, PartialEq, Eq)]
pub struct FileBudget {
    pub players: usize,
    pub http: usize,
    /// Sockets that have no seat and wait for their goodbye to be read.
    pub leaving: usize,
}

impl FileBudget {
    /// Raises the open-file limit to hold `max_players`. If the system allows less, the budget has
    /// fewer players.
    pub fn claim(max_players: usize) -> Result<Self> {
        let wanted = max_players + OWN_FILES + MAX_HTTP + MAX_LEAVING;
        let files = os::allow_open_files(wanted).context("cannot read the open-file limit")?;
        let budget = Self::within(files, max_players);
        ensure!(
            budget.players > 0,
            "the open-file limit of {files} leaves no room for a player; `ulimit -n` raises it"
        );
        Ok(budget)
    }

    fn within(files: usize, max_players: usize) -> Self {
        let spare = files.saturating_sub(OWN_FILES);
        let reserved = RESERVED.min(spare / 4);
        let not_for_players =
            spare.saturating_sub(max_players).clamp(reserved, MAX_HTTP + MAX_LEAVING);
        let players = max_players.min(spare - not_for_players);
        let leaving = MAX_LEAVING.min(not_for_players / 3);
        let http = (not_for_players - leaving).max(1);
        Self { players, http, leaving }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn players_fit_under_the_limit() {
        for (files, max_players, [players, http, leaving]) in [
            (20_000, 19_000, [19_000, 720, 256]),
            (128, 10_000, [78, 18, 8]),
            (4096, 10_000, [3304, 512, 256]),
            (20_000, 1, [1, 2048, 256]),
        ] {
            let expected = FileBudget { players, http, leaving };
            assert_eq!(FileBudget::within(files, max_players), expected);
        }
    }
}
