//! Shares out the open files (file descriptors) that the system allows, so that players cannot take them all.

use anyhow::{Context, Result, ensure};

use crate::os;

/// The standard streams, the listeners, the runtime, the results and their journal, and some over.
const OWN_FILES: usize = 24;
/// A phone opens up to three connections to load the page, and a hall has 600 phones.
const MAX_HTTP: usize = 2048;
const MAX_LEAVING: usize = 256;
/// What HTTP and the leaving sockets keep even if players want it, up to a quarter of all.
const RESERVED: usize = 768;

#[derive(Debug, PartialEq, Eq)]
pub struct FileBudget {
    pub players: usize,
    pub http: usize,
    /// Sockets that have no seat and wait for their goodbye to be read.
    pub leaving: usize,
}

impl FileBudget {
    /// Raises the limit for `max_players`, or else fits under it.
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
        let others = spare
            .saturating_sub(max_players)
            .clamp(RESERVED.min(spare / 4), MAX_HTTP + MAX_LEAVING);
        let leaving = MAX_LEAVING.min(others / 3);
        Self { players: max_players.min(spare - others), http: (others - leaving).max(1), leaving }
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
