//! The results as CSV that Excel opens as it is. These functions wait for the disk.

mod contests;
mod games;
mod players;
mod rescue;
mod text;

use std::collections::BTreeMap;
use std::io::Write;
use std::sync::Arc;

use anyhow::Result;
use jiff::{Timestamp, tz::TimeZone};
use strum::{IntoStaticStr, VariantArray};

use crate::store::{EntrantRow, PlayerId, Snapshot, Store};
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
    /// `None` for all.
    class: Option<u32>,
    snapshot: Snapshot,
    /// Read only for `races.csv`.
    entrants: Vec<EntrantRow>,
    zone: TimeZone,
    /// The cells that many rows repeat, made safe once.
    labels: BTreeMap<u32, String>,
    attendees: BTreeMap<(u32, PlayerId), Attendee>,
}

struct Attendee {
    /// Empty for a guest.
    name: String,
    removed: bool,
}

impl Export {
    /// Gives `None` if there is no such class.
    pub fn read(store: &Arc<Store>, sheet: Sheet, classes: Classes) -> Result<Option<Self>> {
        let mut class = if let Classes::One(class) = classes { Some(class) } else { None };
        // Entrants first, so that the snapshot has all their names.
        let entrants = if sheet == Sheet::Races { store.entrants(class)? } else { Vec::new() };
        let snapshot = store.snapshot()?;
        if let (Sheet::Players, Classes::Default) = (sheet, classes) {
            class = Some(snapshot.register.current_class());
        }
        let exists = class.is_none_or(|class| snapshot.register.classes.contains_key(&class));
        Ok(exists.then(|| Self { entrants, ..Self::new(snapshot, sheet, class) }))
    }

    fn new(snapshot: Snapshot, sheet: Sheet, class: Option<u32>) -> Self {
        let register = &snapshot.register;
        let labels = register.classes.values().map(|it| (it.class, as_text(&it.label))).collect();
        let attended = register.attendance.iter();
        let attendees = attended
            .filter(|(key, _)| class.is_none_or(|class| key.1 == class))
            .map(|(&(player, class), row)| {
                let name = as_text(row.name.as_deref().unwrap_or_default());
                ((class, player), Attendee { name, removed: row.removed })
            })
            .collect();
        let zone = TimeZone::system();
        Self { sheet, class, snapshot, entrants: Vec::new(), zone, labels, attendees }
    }

    pub fn write(&self, mut output: impl Write) -> Result<()> {
        // Without the byte-order mark, Korean Excel reads the file as CP949.
        output.write_all("\u{feff}".as_bytes())?;
        let mut csv = csv::WriterBuilder::new()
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
        match self.class {
            None => parts.push("all".into()),
            Some(class) => {
                let row = &self.snapshot.register.classes[&class];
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
        self.labels.get(&class).map_or("", String::as_str)
    }

    /// A player's name in a class, and whether they were removed from it.
    fn attendee(&self, class: u32, player: PlayerId) -> (&str, bool) {
        self.attendees.get(&(class, player)).map_or(("", false), |it| (&it.name, it.removed))
    }

    /// A stored time as the server's clock showed it, in a form that spreadsheets know.
    fn local_time(&self, second: i64) -> Result<String> {
        let time = self.zone.to_datetime(Timestamp::from_second(second)?);
        Ok(format!("{} {}", time.date(), time.time()))
    }
}
