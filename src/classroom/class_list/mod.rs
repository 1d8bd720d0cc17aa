//! Reads a class list as a teacher pastes it: from a spreadsheet, a CSV file or a message.
//!
//! The text becomes a [`Table`], with a role for each column and a tick for each row. A guess only
//! fills those in where the teacher has made no choice, and the students follow from them alone.

mod cells;
mod error;
mod guess;
mod student;
#[cfg(test)]
mod tests;
mod words;

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use cells::Row;
use error::{Cause, MAX_COLUMNS, MAX_KIB, MAX_ROWS};
pub use error::{ListError, MAX_STUDENTS};
pub use student::{Entry, number_key};
pub use words::Role;

/// What the teacher has put in place of the guess: roles from the left, and ticks by line.
#[derive(Default)]
pub struct Choices {
    pub columns: Vec<Role>,
    pub ticks: BTreeMap<usize, bool>,
}

#[derive(Debug, Serialize)]
pub struct Table {
    columns: Vec<Role>,
    pub rows: Vec<Row>,
}

impl Table {
    pub fn read(text: &str, choices: &Choices) -> Result<Self, ListError> {
        let mut rows = cells::cut(text);
        let width = rows.iter().map(|row| row.cells.len()).max().unwrap_or(0);
        if text.len() > MAX_KIB * 1024 || width > MAX_COLUMNS || rows.len() > MAX_ROWS {
            return Err(Cause::ListTooLarge.at(None));
        }
        let header = guess::header(&rows);
        let mut columns = guess::roles(&rows, header, width);
        columns.iter_mut().zip(&choices.columns).for_each(|(role, chosen)| *role = *chosen);
        guess::tick(&mut rows, header, &columns);
        for row in &mut rows {
            row.ticked = *choices.ticks.get(&row.line).unwrap_or(&row.ticked);
        }
        Ok(Self { columns, rows })
    }

    /// The students of the ticked rows, in their order. Names may repeat, and numbers may not.
    pub fn entries(&self) -> Result<Vec<Entry>, ListError> {
        let (mut entries, mut first_lines) = (Vec::new(), HashMap::new());
        for row in self.rows.iter().filter(|row| row.ticked) {
            let entry = student::read(row, &self.columns).map_err(|cause| cause.at(row.line))?;
            if let Some(number) = entry.number.clone()
                && let Some(first) = first_lines.insert(number_key(&number), row.line)
            {
                return Err(Cause::NumberRepeated { number, first }.at(row.line));
            }
            entries.push(entry);
        }
        if entries.is_empty() { Err(Cause::ListEmpty.at(None)) } else { Ok(entries) }
    }
}
