//! The classes, and who was in each under what name.

use std::collections::BTreeMap;
use std::sync::Arc;

use super::journal::Journal;
use super::{AttendanceRow, ClassRow, PlayerId};

/// Kept in memory too, so that games can be given their names when the file cannot be read.
#[derive(Clone, Default)]
pub struct Register {
    pub classes: BTreeMap<u32, ClassRow>,
    /// By player and class.
    pub attendance: BTreeMap<(PlayerId, u32), AttendanceRow>,
}

impl Register {
    /// Whoever else holds the register keeps it as it was.
    pub(super) fn apply(self: &mut Arc<Self>, batch: &Journal) {
        for (&class, row) in &batch.classes {
            Arc::make_mut(self).classes.insert(class, row.clone());
        }
        for (&id, _) in batch.players.iter().filter(|(_, row)| row.is_none()) {
            let attendance = &mut Arc::make_mut(self).attendance;
            attendance.extract_if((id, 0)..=(id, u32::MAX), |_, _| true).for_each(drop);
        }
        for (&key, row) in &batch.attendance {
            Arc::make_mut(self).attendance.insert(key, row.clone());
        }
    }

    pub fn current_class(&self) -> u32 {
        self.classes.keys().next_back().copied().unwrap_or(1)
    }
}
