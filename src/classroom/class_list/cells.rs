//! Cuts the text into rows and cells.

use serde::Serialize;

use super::headings::known_role;
use super::majority::most;
use super::numbers::{is_number, trim_punctuation};
use super::role::Role;
use crate::classroom::name::plain_line;

/// An earlier one wins, since a name may hold a comma and never holds a tab.
const SEPARATORS: [char; 4] = ['\t', ';', '|', ','];
/// So many rows are searched for a header.
pub const TOP_ROWS: usize = 20;

/// A line that is not empty.
#[derive(Debug, Serialize)]
pub struct Row {
    /// Counted from 1, as the teacher sees the text.
    pub line: usize,
    /// A line with no separator has just one cell, which stands across all the columns.
    pub cells: Vec<String>,
    pub ticked: bool,
}

impl Row {
    /// A short row is empty in the columns that it lacks.
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled_cells(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }

    /// A title fills one cell, even where a spreadsheet has added empty cells to it.
    pub fn fills_several_cells(&self) -> bool {
        self.filled_cells().count() > 1
    }
}

pub fn cut(text: &str) -> Vec<Row> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let mut rows = cut_at_separator(&text, find_separator(&text));
    rows.retain(|row| row.filled_cells().next().is_some());
    if !most(&rows, |row| row.cells.len() > 1) {
        cut_at_spaces(&mut rows);
    }
    rows
}

/// The header's separator, or without a header the one that most lines have. With neither, it is a
/// tab.
fn find_separator(text: &str) -> char {
    let heads_names = |cell| known_role(cell) == Some(Role::Name);
    let header = text.lines().take(TOP_ROWS).find(|line| line.split(SEPARATORS).any(heads_names));
    let lines: Vec<&str> = match header {
        Some(header) => vec![header],
        None => text.lines().filter(|line| !line.is_empty()).collect(),
    };
    for separator in SEPARATORS {
        if most(&lines, |line| line.contains(separator)) {
            return separator;
        }
    }
    '\t'
}

/// `text` ends in a line end. A quoted cell may hold more of them, so a row may take several lines.
fn cut_at_separator(text: &str, separator: char) -> Vec<Row> {
    let cell_ends = [separator, '\n'];
    let mut rows = Vec::new();
    let mut cells = Vec::new();
    let mut first_line_of_row = 1;
    let mut line = 1;
    let mut rest = text;
    while let Some(unquoted_end) = rest.find(cell_ends) {
        let (cell, end) = match quoted_cell(rest, cell_ends) {
            Some(quoted) => quoted,
            None => (rest[..unquoted_end].to_owned(), unquoted_end),
        };
        cells.push(plain_line(&cell));
        line += rest[..=end].matches('\n').count();
        if rest[end..].starts_with('\n') {
            rows.push(Row { line: first_line_of_row, cells, ticked: false });
            cells = Vec::new();
            first_line_of_row = line;
        }
        rest = &rest[end + 1..];
    }
    rows
}

/// The quoted cell that `text` starts with, and where it ends. A CSV reader takes any `"` for the
/// start of one, but on a spreadsheet's clipboard it may be text, such as a ditto mark.
fn quoted_cell(text: &str, cell_ends: [char; 2]) -> Option<(String, usize)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut closing_quote = inside.find('"')?;
    // Two quotation marks in a row stand for one, and do not close the cell.
    while inside[closing_quote + 1..].starts_with('"') {
        closing_quote += 2 + inside[closing_quote + 2..].find('"')?;
    }
    let cell = &inside[..closing_quote];
    let after = inside[closing_quote + 1..].trim_start_matches(' ');
    // Where each of the two marks is a cell by itself, they are ditto marks.
    let between = cell.trim_matches(' ');
    let are_ditto_marks = between.starts_with(cell_ends) && between.ends_with(cell_ends);
    if are_ditto_marks || !after.starts_with(cell_ends) {
        return None;
    }
    Some((cell.replace("\"\"", "\""), text.len() - after.len()))
}

/// Cuts a list that was typed with spaces between its columns. Names alone are left whole.
fn cut_at_spaces(rows: &mut [Row]) {
    let header = rows.iter().take(TOP_ROWS).find_map(|row| cut_typed_header(row.cell(0)));
    let has_numbers = most(rows, |row| row.cell(0).split(' ').any(is_number));
    if header.is_none() && !has_numbers {
        return;
    }
    let width = header.map(|headings| headings.len());
    for row in rows {
        if let [line] = &row.cells[..] {
            row.cells = cut_typed_line(line, width);
        }
    }
}

/// Cuts around the numbers, so that a name keeps its spaces. If that does not give as many cells as
/// the header has, each word is a cell.
fn cut_typed_line(line: &str, header_width: Option<usize>) -> Vec<String> {
    if let Some(headings) = cut_typed_header(line) {
        return headings;
    }
    let words: Vec<&str> = line.split(' ').collect();
    let runs = words.chunk_by(|word, next| !is_number(word) && !is_number(next));
    let mut cells: Vec<String> = runs.map(|run| trim_punctuation(&run.join(" "))).collect();
    cells.retain(|cell| !cell.is_empty());
    if header_width.is_some_and(|width| width != cells.len()) {
        return words.into_iter().map(String::from).collect();
    }
    cells
}

/// The headings of a line such as `Student ID Last name`. A line is such a header if it has two
/// known headings or more, and one of them is for a name.
fn cut_typed_header(line: &str) -> Option<Vec<String>> {
    let mut cells = Vec::new();
    let mut words = line.split(' ').peekable();
    while let Some(word) = words.next() {
        match words.next_if(|next| known_role(&format!("{word} {next}")).is_some()) {
            Some(second_word) => cells.push(format!("{word} {second_word}")),
            None => cells.push(word.to_owned()),
        }
    }
    let roles: Vec<Role> = cells.iter().filter_map(|cell| known_role(cell)).collect();
    let is_header = roles.len() > 1 && roles.iter().any(|role| role.is_name());
    if is_header { Some(cells) } else { None }
}
