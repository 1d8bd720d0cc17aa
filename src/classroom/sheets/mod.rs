//! The results as CSV that Excel opens as it is. These functions wait for the disk.

mod contests;
mod games;
mod players;
mod rescue;
mod text;
mod totals;

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;
use jiff::{Timestamp, tz::TimeZone};
use strum::{IntoStaticStr, VariantArray};

use super::Classroom;
use crate::store::{ClassRow, PlayerId, Snapshot};
use text::as_text;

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
    One(u32),
}

/// One sheet as it stood at one moment. It gives the same bytes each time it is written.
pub struct Export {
    sheet: Sheet,
    /// The labels here and the names in the snapshot have been through [`as_text`].
    classes: BTreeMap<u32, ClassRow>,
    snapshot: Snapshot,
    zone: TimeZone,
}

impl Export {
    /// Gives `None` if there is no such class.
    pub fn read(classroom: &Classroom, sheet: Sheet, classes: Classes) -> Result<Option<Self>> {
        let class = match (classes, sheet) {
            (Classes::One(class), _) => Some(class),
            (Classes::Default, Sheet::Players) => Some(classroom.room.lock().class.number),
            (Classes::Default | Classes::All, _) => None,
        };
        let export = Self::new(classroom, sheet, classroom.store.snapshot(class)?);
        Ok(class.is_none_or(|class| export.classes.contains_key(&class)).then_some(export))
    }

    fn new(classroom: &Classroom, sheet: Sheet, mut snapshot: Snapshot) -> Self {
        let mut classes = classroom.classes();
        let labels = classes.iter_mut().map(|row| &mut row.label);
        let names = snapshot.attendees.values_mut().filter_map(|row| row.name.as_mut());
        for cell in labels.chain(names) {
            *cell = as_text(cell).into();
        }
        let classes = classes.into_iter().map(|row| (row.class, row)).collect();
        Self { sheet, classes, snapshot, zone: TimeZone::system() }
    }

    pub fn write(&self, mut output: impl Write) -> Result<()> {
        // Without the byte-order mark, Korean Excel reads the file as CP949.
        output.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::WriterBuilder::new()
            .buffer_capacity(64 * 1024)
            .has_headers(false)
            .terminator(csv::Terminator::CRLF)
            .from_writer(output);
        match self.sheet {
            Sheet::Results => self.write_games(&mut csv)?,
            Sheet::Players => self.write_players(&mut csv)?,
            Sheet::Races => self.write_races(&mut csv)?,
            Sheet::Exams => self.write_exams(&mut csv)?,
        }
        Ok(csv.flush()?)
    }

    /// `players-class2-3반-2026-03-02.csv`, with the day that the class started, or
    /// `players-all-2026-03-06.csv`, with today.
    pub fn file_name(&self, with_label: bool) -> String {
        let mut parts = vec![<&str>::from(self.sheet).to_owned()];
        let mut day = None;
        match self.snapshot.class {
            None => parts.push("all".into()),
            Some(class) => {
                let row = &self.classes[&class];
                parts.push(format!("class{class}"));
                let words = row.label.split(|c: char| !c.is_alphanumeric());
                parts.extend(words.filter(|word| with_label && !word.is_empty()).map(String::from));
                day = row.started_at.and_then(|second| Timestamp::from_second(second).ok());
            }
        }
        let day = self.zone.to_datetime(day.unwrap_or_else(Timestamp::now)).date();
        format!("{}-{day}.csv", parts.join("-"))
    }

    fn label(&self, class: u32) -> &str {
        self.classes.get(&class).map_or("", |row| &row.label)
    }

    /// A player's name in a class, which is empty for a guest, and whether they were removed.
    fn attendee(&self, class: u32, player: PlayerId) -> (&str, bool) {
        let row = self.snapshot.attendees.get(&(player, class));
        row.map_or(("", false), |row| (row.name.as_deref().unwrap_or(""), row.removed))
    }

    /// A stored time as the server's clock showed it, in a form that spreadsheets know.
    fn local_time(&self, second: i64) -> Result<String> {
        let time = self.zone.to_datetime(Timestamp::from_second(second)?);
        Ok(format!("{} {}", time.date(), time.time()))
    }
}
