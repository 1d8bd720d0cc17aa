//! The results at one moment, for a download or a start. These functions wait for the disk.

use std::collections::HashMap;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::batch::Batch;
use super::cells::LogRow;
use super::read::Page;
use super::{Attendees, Entrants, ExamRow, GameRow, Store, WriteError, Writer};

/// The rows of one class or of all, with those that are not written yet. The games and the exams
/// stay in the file, and are read a page at a time.
pub struct Snapshot {
    store: Arc<Store>,
    /// `None` for all.
    pub class: Option<u32>,
    pub attendees: Attendees,
    pub entrants: Entrants,
    /// By table.
    pages: HashMap<&'static str, Vec<Page>>,
    unwritten: [Batch; 2],
}

impl Store {
    pub fn snapshot(self: &Arc<Self>, class: Option<u32>) -> Result<Snapshot> {
        let writer = self.writer.lock();
        let database = &writer.database;
        ensure!(database.stored_stamp()? == database.stamp, WriteError::Overwritten);
        let pages = HashMap::from([
            (GameRow::TABLE, database.pages::<GameRow>()?),
            (ExamRow::TABLE, database.pages::<ExamRow>()?),
        ]);
        let (attendees, entrants) = (database.attendees(class)?, database.entrants(class)?);
        Ok(Snapshot { pages, ..self.with_unwritten(&writer, class, attendees, entrants) })
    }

    /// Has only the rows that are not written, and needs nothing from the file. Its games have their
    /// names, since a player is saved with each game.
    pub fn snapshot_of_unwritten(self: &Arc<Self>) -> Snapshot {
        self.with_unwritten(&self.writer.lock(), None, Attendees::new(), Entrants::new())
    }

    fn with_unwritten(
        self: &Arc<Self>,
        writer: &Writer,
        class: Option<u32>,
        mut attendees: Attendees,
        mut entrants: Entrants,
    ) -> Snapshot {
        let mut unwritten = self.unwritten(writer);
        for batch in &mut unwritten {
            attendees.retain(|(player, _), _| batch.players.get(player) != Some(&None));
            attendees.append(&mut batch.attendance);
            entrants.append(&mut batch.entrants);
        }
        attendees.retain(|&(_, its_class), _| class.is_none_or(|class| class == its_class));
        entrants.retain(|_, row| class.is_none_or(|class| class == row.class));
        Snapshot { store: self.clone(), class, attendees, entrants, pages: [].into(), unwritten }
    }
}

impl Snapshot {
    /// The unwritten rows count as one more page, the last.
    pub fn page_count<T: LogRow>(&self) -> usize {
        self.pages.get(T::TABLE).map_or(0, Vec::len) + 1
    }

    /// One page of the games or the exams, oldest first.
    pub fn page<T: LogRow>(&self, index: usize) -> Result<Vec<T>> {
        if let Some(page) = self.pages.get(T::TABLE).and_then(|pages| pages.get(index)) {
            return self.store.writer.lock().database.page(page, self.class);
        }
        let unwritten = self.unwritten.iter().flat_map(T::unwritten).copied();
        Ok(unwritten.filter(|row| self.class.is_none_or(|class| class == row.class())).collect())
    }

    /// Visits all the games or the exams. The file is free while `visit` runs, so a slow download
    /// does not hold up writing.
    pub fn each<T: LogRow>(&self, mut visit: impl FnMut(T) -> Result<()>) -> Result<()> {
        (0..self.page_count::<T>())
            .try_for_each(|index| self.page(index)?.into_iter().try_for_each(&mut visit))
    }
}
