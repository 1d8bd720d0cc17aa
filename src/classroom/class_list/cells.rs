//! Cuts the text into rows and cells.

use serde::Serialize;

use super::words::{NAMES, Role, heading, is_number};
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
    /// A line that is not cut has just one, and stands across all the columns.
    pub cells: Vec<String>,
    pub ticked: bool,
}

impl Row {
    pub fn cell(&self, column: usize) -> &str {
        self.cells.get(column).map_or("", String::as_str)
    }

    pub fn filled(&self) -> impl Iterator<Item = &str> {
        self.cells.iter().map(String::as_str).filter(|cell| !cell.is_empty())
    }
}

pub fn cut(text: &str) -> Vec<Row> {
    let text = text.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n") + "\n";
    let ends = [separator(&text), '\n'];
    let (mut rows, mut cells, mut rest) = (Vec::new(), Vec::new(), text.as_str());
    let (mut line, mut next_line) = (1, 1);
    while let Some(end) = rest.find(ends) {
        let (cell, end) = quoted(rest, ends).unwrap_or_else(|| (rest[..end].into(), end));
        cells.push(plain_line(&cell));
        next_line += rest[..=end].matches('\n').count();
        if rest[end..].starts_with('\n') {
            rows.push(Row { line, cells: std::mem::take(&mut cells), ticked: false });
            line = next_line;
        }
        rest = &rest[end + 1..];
    }
    rows.retain(|row| row.filled().next().is_some());
    if !most(&rows, |row| row.cells.len() > 1) {
        cut_at_spaces(&mut rows);
    }
    rows
}

/// The header's separator, or without a header one on most lines. A tab if there is none.
fn separator(text: &str) -> char {
    let is_name = |cell| matches!(heading(cell), Some((Role::Name, _)));
    let header = text.lines().take(TOP_ROWS).find(|line| line.split(SEPARATORS).any(is_name));
    let lines: Vec<_> = header.unwrap_or(text).lines().filter(|line| !line.is_empty()).collect();
    SEPARATORS.into_iter().find(|&it| most(&lines, |line| line.contains(it))).unwrap_or('\t')
}

/// The quoted cell that `text` starts with, and where it ends. A CSV reader takes any `"` for the
/// start of one, but on a spreadsheet's clipboard it may be text, such as a ditto mark.
fn quoted(text: &str, ends: [char; 2]) -> Option<(String, usize)> {
    let inside = text.trim_start_matches(' ').strip_prefix('"')?;
    let mut close = inside.find('"')?;
    while inside[close + 1..].starts_with('"') {
        close += 2 + inside[close + 2..].find('"')?;
    }
    let (cell, after) = (&inside[..close], inside[close + 1..].trim_start_matches(' '));
    let are_dittos =
        cell.trim_matches(' ').starts_with(ends) && cell.trim_matches(' ').ends_with(ends);
    (after.starts_with(ends) && !are_dittos)
        .then(|| (cell.replace("\"\"", "\""), text.len() - after.len()))
}

/// Cuts a typed list around its numbers, so that a name keeps its spaces, or else as its header is.
fn cut_at_spaces(rows: &mut [Row]) {
    let width = rows.iter().take(TOP_ROWS).find_map(|row| Some(typed_header(row.cell(0))?.len()));
    let has_columns = width.is_some() || most(rows, |row| row.cell(0).split(' ').any(is_number));
    for row in rows.iter_mut().filter(|row| has_columns && row.cells.len() == 1) {
        let words: Vec<_> = row.cell(0).split(' ').collect();
        let runs = words.chunk_by(|one, next| !is_number(one) && !is_number(next));
        let mut cells: Vec<_> = runs.map(|run| trim_joints(&run.join(" "))).collect();
        cells.retain(|cell| !cell.is_empty());
        if width.is_some_and(|width| width != cells.len()) {
            cells = words.into_iter().map(Into::into).collect();
        }
        row.cells = typed_header(row.cell(0)).unwrap_or(cells);
    }
}

/// The cells of a header that has only spaces between them, as in `Student ID Last name`.
fn typed_header(text: &str) -> Option<Vec<String>> {
    let (mut words, mut cells) = (text.split(' ').peekable(), Vec::new());
    while let Some(word) = words.next() {
        let second = words.next_if(|next| heading(&format!("{word}{next}")).is_some());
        cells.push(second.map_or_else(|| word.into(), |second| format!("{word} {second}")));
    }
    let roles: Vec<_> = cells.iter().filter_map(|cell| Some(heading(cell)?.0)).collect();
    (roles.len() > 1 && roles.iter().any(|role| NAMES.contains(role))).then_some(cells)
}

/// `text` less what parted it from a number.
pub fn trim_joints(text: &str) -> String {
    let text = text.trim_matches([',', ';', ':', '-', '_', '/', ' ']);
    plain_line(text.strip_prefix('(').and_then(|it| it.strip_suffix(')')).unwrap_or(text))
}

/// Whether it is true of at least half.
pub fn most<T>(all: &[T], is_true: impl Fn(&T) -> bool) -> bool {
    all.iter().filter(|it| is_true(it)).count() * 2 >= all.len()
}
