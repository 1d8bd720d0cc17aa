//! The student that a row gives, once the columns have their roles.

use super::cells::{Row, trim_joints};
use super::error::{Cause, MAX_NAME, MAX_NUMBER};
use super::words::{NUMBER_IN_NAME, Role, bare_number, is_number, is_text};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Entry {
    pub line: usize,
    /// Text, so `0315` stays `0315`. A list may give one for some students only.
    pub number: Option<String>,
    pub name: String,
}

pub fn read(row: &Row, columns: &[Role]) -> Result<Entry, Cause> {
    let (number, name) = number_and_name(row, columns);
    let is_unclear = |at: &usize| columns[*at] == Role::Unclear && !row.cell(*at).is_empty();
    let is_valid = number.chars().all(|c| c.is_alphanumeric() || "-_/.@".contains(c));
    let is_too_long = name.chars().count() > MAX_NAME || number.chars().count() > MAX_NUMBER;
    match (0..columns.len()).find(is_unclear) {
        Some(at) if row.cells.len() > 1 => Err(Cause::ColumnUnclear(at + 1)),
        _ if name.is_empty() || is_number(&name) => Err(Cause::NoName),
        _ if is_too_long => Err(Cause::CellTooLong),
        _ if !is_valid => Err(Cause::BadNumber(number)),
        _ => Ok(Entry { line: row.line, number: (!number.is_empty()).then_some(number), name }),
    }
}

/// Either may be empty. A number is taken out of the name, which the board shows to everyone.
pub fn number_and_name(row: &Row, columns: &[Role]) -> (String, String) {
    let cells = |role| {
        let own = row.cells.iter().zip(columns).filter(move |(_, it)| **it == role);
        own.map(|(cell, _)| cell.as_str()).filter(|cell| !cell.is_empty())
    };
    let text = |role| cells(role).collect::<Vec<_>>().join(" ");
    let mut number = cells(Role::Number).map(bare_number).collect::<Vec<_>>().join("-");
    let mut name = text(Role::Name);
    if let [whole_line] = &row.cells[..] {
        (number, name) = (String::new(), whole_line.clone());
    } else if name.is_empty() {
        name = full_name(&text(Role::FamilyName), &text(Role::GivenName));
    }
    if !number.is_empty() {
        let homeroom = cells(Role::Homeroom).map(|cell| cell.replace(['학', '년', '반', ' '], ""));
        number = homeroom.map(|it| bare_number(&it)).chain([number]).collect::<Vec<_>>().join("-");
    }
    let found = NUMBER_IN_NAME.find(&name).filter(|_| is_text(&name));
    let Some(found) = found else { return (number, name) };
    let number = if number.is_empty() { bare_number(found.as_str().trim()) } else { number };
    (number, trim_joints(&name.replacen(found.as_str(), " ", 1)))
}

/// `김` and `민수` are 김민수, and `Lovelace` and `Ada` are Ada Lovelace.
fn full_name(family: &str, given: &str) -> String {
    let korean = format!("{family}{given}");
    let is_korean = korean.chars().all(|c| matches!(c, '가'..='힣'));
    if is_korean { korean } else { format!("{given} {family}").trim().into() }
}

/// Two numbers are the same if their keys are: leading zeros and letter case do not count.
pub fn number_key(number: &str) -> String {
    let parts: Vec<_> = number.split('-').map(|part| part.trim_start_matches('0')).collect();
    parts.join("-").to_lowercase()
}
