//! Reads all the results, for a download. These functions wait for the disk.

use std::collections::HashMap;
use std::ops::RangeInclusive;
use std::sync::Arc;

use anyhow::{Result, ensure};

use super::cells::LogRow;
use super::journal::Journal;
use super::{EntrantRow, ExamRow, GameRow, Register, Store, WriteError, Writer};

/// The results at one moment, with what a full or locked disk has kept from being written.
pub struct Snapshot {
    store: Arc<Store>,
    pub register: Arc<Register>,
    /// The ids that each log had. A log that is missing here is not read from the file.
    written: HashMap<&'static str, RangeInclusive<i64>>,
    unwritten: [Journal; 2],
}

impl Store {
    pub fn snapshot(self: &Arc<Self>) -> Result<Snapshot> {
        let writer = self.writer.lock();
        ensure!(writer.database.stored_stamp()? == writer.database.stamp, WriteError::Overwritten);
        let written = HashMap::from([
            (GameRow::TABLE, writer.database.ids::<GameRow>()?),
            (ExamRow::TABLE, writer.database.ids::<ExamRow>()?),
        ]);
        Ok(Snapshot { written, ..self.snapshot_of(&writer) })
    }

    /// The entrants of `class`, or all, in the order of their races.
    pub fn entrants(&self, class: Option<u32>) -> Result<Vec<EntrantRow>> {
        let writer = self.writer.lock();
        let mut entrants = writer.database.entrants(class)?;
        entrants.extend(self.unwritten(&writer).into_iter().flat_map(|batch| batch.entrants));
        Ok(entrants
            .into_values()
            .filter(|it| class.is_none_or(|class| it.class == class))
            .collect())
    }

    /// Has only the rows that are not written, and needs nothing from the file.
    pub fn snapshot_of_unwritten(self: &Arc<Self>) -> Snapshot {
        self.snapshot_of(&self.writer.lock())
    }

    fn snapshot_of(self: &Arc<Self>, writer: &Writer) -> Snapshot {
        let (unwritten, mut register) = (self.unwritten(writer), writer.register.clone());
        unwritten.iter().for_each(|batch| register.apply(batch));
        Snapshot { store: self.clone(), register, written: HashMap::new(), unwritten }
    }
}

impl Snapshot {
    /// Visits the games or the exams of `class`, or all, oldest first. The file is free while
    /// `visit` runs, so a slow download does not hold up writing.
    pub fn each<T: LogRow>(
        &self,
        class: Option<u32>,
        mut visit: impl FnMut(T) -> Result<()>,
    ) -> Result<()> {
        if let Some(mut ids) = self.written.get(T::TABLE).cloned() {
            let mut next_page = || self.store.writer.lock().database.next_page(&mut ids, class);
            while let Some(page) = next_page()? {
                page.into_iter().try_for_each(&mut visit)?;
            }
        }
        let unwritten = self.unwritten.iter().flat_map(T::unwritten).copied();
        unwritten.filter(|it| class.is_none_or(|class| it.class() == class)).try_for_each(visit)
    }
}
