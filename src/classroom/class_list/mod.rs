//! Reads a class list as a teacher pastes it: from a spreadsheet, a CSV file or a message.
//!
//! The text becomes a [`Table`], with a role for each column and a tick for each row:
//!
//! 1. `cells` cuts the text into rows and cells.
//! 2. `guess` finds the header, a role for each column, and the rows that are students.
//! 3. The teacher's [`Choices`] replace the guesses.
//! 4. `student` reads each ticked row. It goes by the roles alone, and guesses nothing about them.

mod cells;
mod error;
mod guess;
mod headings;
mod majority;
mod missing;
mod numbers;
mod pattern;
mod role;
mod student;
#[cfg(test)]
mod tests;
mod titles;

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;

use cells::Row;
use error::{Cause, MAX_COLUMNS, MAX_KIB, MAX_ROWS};
pub use error::{ListError, MAX_STUDENTS};
pub use numbers::number_key;
pub use role::Role;
pub use student::Entry;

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
        let header = guess::find_header(&rows);
        let guessed_roles = guess::guess_roles(&rows, header, width);
        let columns = apply_chosen_roles(guessed_roles, &choices.columns);
        let guessed_ticks = guess::guess_ticks(&rows, header, &columns);
        for (row, guessed) in rows.iter_mut().zip(guessed_ticks) {
            row.ticked = choices.ticks.get(&row.line).copied().unwrap_or(guessed);
        }
        Ok(Self { columns, rows })
    }

    /// The students of the ticked rows, in their order. Names may repeat, and numbers may not.
    pub fn entries(&self) -> Result<Vec<Entry>, ListError> {
        let mut entries = Vec::new();
        let mut line_of_number = HashMap::new();
        for row in self.rows.iter().filter(|row| row.ticked) {
            let entry = student::read(row, &self.columns).map_err(|cause| cause.at(row.line))?;
            if let Some(number) = entry.number.clone()
                && let Some(first) = line_of_number.insert(number_key(&number), row.line)
            {
                return Err(Cause::NumberRepeated { number, first }.at(row.line));
            }
            entries.push(entry);
        }
        if entries.is_empty() {
            return Err(Cause::ListEmpty.at(None));
        }
        Ok(entries)
    }
}

/// Puts the chosen roles in place, from the left. A column that is chosen for the number or for a
/// name takes that role from the column that was guessed to have it.
fn apply_chosen_roles(mut roles: Vec<Role>, chosen: &[Role]) -> Vec<Role> {
    let chosen = &chosen[..chosen.len().min(roles.len())];
    for (column, role) in roles.iter_mut().enumerate() {
        if column < chosen.len() {
            *role = chosen[column];
        } else if (*role == Role::Number || role.is_name()) && chosen.contains(role) {
            *role = Role::Ignored;
        }
    }
    roles
}
