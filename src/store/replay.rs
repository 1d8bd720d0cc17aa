//! The stored results, as the changes that would make them.

use rusqlite::Row;

use super::cells;
use super::change::Change;
use super::ids::ClassId;
use super::rows::ExamRow;
use super::snapshot::{Result, Snapshot};

impl Snapshot {
    /// Gives `apply` the players, the sections and the classes, and then what happened in `class`.
    /// With `None` that is every class, so a start finds a bad cell before a download does.
    pub fn replay(&self, class: Option<ClassId>, mut apply: impl FnMut(Change)) -> Result<()> {
        self.replay_players(&mut apply)?;
        for row in self.sections()?.into_values() {
            apply(Change::Section(row.into()));
        }

        // A migration may have made a bad class or member out of a bad game. That game is then the
        // one to report, so these two errors wait until the games have been read.
        let classes = self.classes();
        let members = self.members(class);
        for row in classes.iter().flatten() {
            apply(Change::Class(row.clone()));
        }
        for row in members.iter().flatten() {
            apply(Change::Member(row.clone()));
        }
        self.each_game(class, |row| -> Result<()> {
            apply(Change::Game(row));
            Ok(())
        })?;
        // A visitor's exam has no class, so those of every class are read.
        self.each_exam(None, |exam| -> Result<()> {
            if !exam.decision.void {
                apply(Change::Exam(ExamRow { player: exam.holder(), ..exam.row }));
            }
            Ok(())
        })?;
        let races = "SELECT rowid, * FROM races ORDER BY class, race";
        for row in self.all("races", races, &[], cells::race)? {
            apply(Change::Race(row));
        }
        for row in self.entrants(class)? {
            apply(Change::Entrant(row));
        }
        classes?;
        members?;
        Ok(())
    }

    fn replay_players(&self, apply: &mut impl FnMut(Change)) -> Result<()> {
        let mut replay = |query, read: fn(&Row) -> rusqlite::Result<Change>| -> Result<()> {
            for change in self.all("players", query, &[], read)? {
                apply(change);
            }
            Ok(())
        };
        replay("SELECT id, name, code FROM players WHERE name NOTNULL", |row| {
            Ok(Change::Named(row.get(0)?, row.get(1)?, cells::code(row, 2)?))
        })?;
        replay("SELECT id FROM players WHERE playing", |row| {
            Ok(Change::Playing(row.get(0)?, true))
        })?;
        let merged = "SELECT id, merged_into, iif(name ISNULL, code, NULL) AS code
            FROM players WHERE merged_into NOTNULL";
        replay(merged, |row| {
            let guest_code = cells::code_if_any(row, 2)?;
            Ok(Change::Merged { from: row.get(0)?, into: row.get(1)?, guest_code })
        })
    }
}
