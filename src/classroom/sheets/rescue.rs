//! The last write, and what the teacher gets if it fails.

use std::path::PathBuf;

use anyhow::{Result, bail};

use super::{Export, Sheet};
use crate::classroom::Classroom;
use crate::store::{Snapshot, WriteError};

impl Classroom {
    /// Writes the pending results for the last time. If the file will not take them, the error tells
    /// where the results are instead.
    pub fn save_results(&self) -> Result<()> {
        let Err(cause) = self.store.flush() else { return Ok(()) };
        let mut lines = vec![format!("the last results could not be saved: {cause}")];
        let mut tell = |what: &str, saved: Result<Option<PathBuf>>| match saved {
            Ok(path) => lines.extend(path.map(|path| format!("{what} {}", path.display()))),
            Err(cause) => lines.push(format!("{cause:#}")),
        };
        // What cannot be had in any other way goes first, in case the space runs out.
        let unwritten = match cause {
            WriteError::Overwritten => "the unwritten rows are in",
            _ => "the next start with that file takes them in from",
        };
        tell(unwritten, self.store.rescue_unwritten());
        tell("or go on from a whole copy, with --results", self.store.rescue_moved_file());
        match self.store.snapshot(None).and_then(|all| self.rescue_games(all)) {
            Ok(path) => tell("every game is in", Ok(Some(path))),
            Err(_) => {
                let saved = self.rescue_games(self.store.snapshot_of_unwritten());
                tell("the games that the file lacks are in", saved.map(Some));
            }
        }
        bail!(lines.join("\n  "))
    }

    fn rescue_games(&self, snapshot: Snapshot) -> Result<PathBuf> {
        let export = Export::new(self, Sheet::Results, snapshot);
        self.store.rescue_sheet(|file| export.write(file))
    }
}
