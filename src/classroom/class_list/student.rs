//! The student that a row gives, once the columns have their roles.

use super::cells::Row;
use super::error::{Cause, MAX_NAME, MAX_NUMBER};
use super::missing::{is_spreadsheet_error, says_no_number};
use super::numbers::{bare_homeroom, bare_number, is_number, split_number_from_name};
use super::role::Role;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub line: usize,
    /// It is text, so `0315` stays `0315`. A list may give one for some students only.
    pub number: Option<String>,
    pub name: String,
}

pub fn read(row: &Row, columns: &[Role]) -> Result<Entry, Cause> {
    if let Some(column) = first_unclear_column(row, columns) {
        return Err(Cause::ColumnUnclear(column + 1));
    }
    if let Some(error) = first_spreadsheet_error(row, columns) {
        return Err(Cause::SpreadsheetError(error.to_owned()));
    }
    let (number, name) = number_and_name(row, columns);
    if name.is_empty() || is_number(&name) {
        return Err(Cause::NoName);
    }
    if name.chars().count() > MAX_NAME || number.chars().count() > MAX_NUMBER {
        return Err(Cause::CellTooLong);
    }
    if !number.chars().all(|c| c.is_alphanumeric() || "-_/.@".contains(c)) {
        return Err(Cause::BadNumber(number));
    }
    let number = if number.is_empty() { None } else { Some(number) };
    Ok(Entry { line: row.line, number, name })
}

fn first_unclear_column(row: &Row, columns: &[Role]) -> Option<usize> {
    // A line with no separator is in no column.
    if row.cells.len() == 1 {
        return None;
    }
    row.cells
        .iter()
        .zip(columns)
        .position(|(cell, &role)| role == Role::Unclear && !cell.is_empty())
}

/// An error in an ignored column does no harm. A line with no separator is in no such column.
fn first_spreadsheet_error<'a>(row: &'a Row, columns: &[Role]) -> Option<&'a str> {
    for (cell, &role) in row.cells.iter().zip(columns) {
        let is_read = role != Role::Ignored || row.cells.len() == 1;
        if is_read && is_spreadsheet_error(cell) {
            return Some(cell);
        }
    }
    None
}

/// Either may be empty. A number is never left in the name, which the board shows to everyone.
pub fn number_and_name(row: &Row, columns: &[Role]) -> (String, String) {
    let (number, name) = match &row.cells[..] {
        [whole_line] => (String::new(), whole_line.clone()),
        _ => (number_in_columns(row, columns), name_in_columns(row, columns)),
    };
    match split_number_from_name(&name) {
        Some((number_in_name, bare_name)) if number.is_empty() => (number_in_name, bare_name),
        Some((_, bare_name)) => (number, bare_name),
        None => (number, name),
    }
}

/// Number 1 of homeroom 3 is `3-1`. A homeroom alone is not a number.
fn number_in_columns(row: &Row, columns: &[Role]) -> String {
    let mut numbers = cells_with_role(row, columns, Role::Number);
    numbers.retain(|cell| !says_no_number(cell));
    let number = numbers.into_iter().map(bare_number).collect::<Vec<_>>().join("-");
    if number.is_empty() {
        return number;
    }
    let mut homerooms = cells_with_role(row, columns, Role::Homeroom);
    homerooms.retain(|cell| !says_no_number(cell));
    let mut parts: Vec<String> = homerooms.into_iter().map(bare_homeroom).collect();
    parts.push(number);
    parts.join("-")
}

/// The whole name, or else its parts: `김` and `민수` are 김민수, and `King` and `Ada` are Ada King.
fn name_in_columns(row: &Row, columns: &[Role]) -> String {
    let whole = cells_with_role(row, columns, Role::Name).join(" ");
    if !whole.is_empty() {
        return whole;
    }
    let family = cells_with_role(row, columns, Role::FamilyName).join(" ");
    let given = cells_with_role(row, columns, Role::GivenName).join(" ");
    let is_korean = family.chars().chain(given.chars()).all(|c| matches!(c, '가'..='힣'));
    if is_korean { format!("{family}{given}") } else { format!("{given} {family}").trim().into() }
}

/// The row's filled cells in the columns that have `role`.
pub fn cells_with_role<'a>(row: &'a Row, columns: &[Role], role: Role) -> Vec<&'a str> {
    let mut cells = Vec::new();
    for (cell, &column_role) in row.cells.iter().zip(columns) {
        if column_role == role && !cell.is_empty() {
            cells.push(cell.as_str());
        }
    }
    cells
}
