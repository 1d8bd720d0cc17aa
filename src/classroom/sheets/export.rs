//! One of the four sheets of results, as a CSV file with a name.

use std::io::Write;

use anyhow::Result;
use jiff::Timestamp;
use strum::{IntoStaticStr, VariantArray};

use super::identities::Identities;
use super::rows::Rows;
use super::text::{csv_for_excel, file_name};
use crate::store::{ClassId, ClassRow, Store};

#[derive(Clone, Copy, Debug, PartialEq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Sheet {
    Results,
    Players,
    Races,
    Exams,
}

/// The classes that a sheet is to cover.
#[derive(Clone, Copy)]
pub enum Classes {
    /// The current class for `players.csv`, and all for the others.
    Default,
    All,
    One(ClassId),
}

/// One sheet as it stood at one moment.
pub struct Export {
    sheet: Sheet,
    /// `None` for all.
    class: Option<ClassRow>,
    rows: Rows,
}

impl Export {
    /// Gives `None` if there is no such class.
    pub fn read(store: &Store, sheet: Sheet, classes: Classes) -> Result<Option<Self>> {
        let snapshot = store.snapshot()?;
        let mut all = snapshot.classes()?.into_iter();
        let class = match (classes, sheet) {
            (Classes::One(class), _) => {
                let Some(row) = all.find(|row| row.class == class) else { return Ok(None) };
                Some(row)
            }
            (Classes::Default, Sheet::Players) => all.next_back(),
            (Classes::Default | Classes::All, _) => None,
        };
        let number = class.as_ref().map(|row| row.class);
        let identities = Identities::read(&snapshot, number)?;
        let rows = Rows { snapshot, class: number, identities };
        Ok(Some(Self { sheet, class, rows }))
    }

    pub fn write(&self, output: impl Write) -> Result<()> {
        let csv = &mut csv_for_excel(output)?;
        match self.sheet {
            Sheet::Results => self.rows.games(csv)?,
            Sheet::Players => self.rows.players(csv)?,
            Sheet::Races => self.rows.races(csv)?,
            Sheet::Exams => self.rows.exams(csv)?,
        }
        Ok(csv.flush()?)
    }

    /// `players-class2-3반-2026-03-02.csv`, with the day that the class started, or
    /// `players-all-2026-03-06.csv`, with today.
    pub fn file_name(&self, with_label: bool) -> String {
        let sheet = <&str>::from(self.sheet);
        let class = self.class.as_ref();
        let which = class.map_or("all".into(), |row| format!("class{}", row.class));
        let label = match class {
            Some(row) if with_label => &row.label,
            _ => "",
        };
        let day = class.and_then(|row| Timestamp::from_second(row.started_at?).ok());
        file_name(&format!("{sheet}-{which}"), label, day.unwrap_or_else(Timestamp::now)) + ".csv"
    }
}
