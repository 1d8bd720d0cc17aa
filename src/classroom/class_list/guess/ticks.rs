//! Guesses which rows are students.
//!
//! Whatever may be a student is ticked. A student whose row has a fault is then refused with its
//! cause, and is not passed over.

use std::collections::HashSet;
use std::sync::LazyLock;

use regex_lite::Regex;

use crate::classroom::class_list::cells::Row;
use crate::classroom::class_list::headings::{known_role, resembled_role};
use crate::classroom::class_list::missing::{is_spreadsheet_error, says_no_number};
use crate::classroom::class_list::numbers::{is_long_id, is_number, is_text};
use crate::classroom::class_list::pattern::pattern;
use crate::classroom::class_list::role::Role;
use crate::classroom::class_list::student::{cells_with_role, number_and_name};
use crate::classroom::class_list::titles::{has_title_word, is_title};

/// A tick for each of `rows`.
pub fn guess_ticks(rows: &[Row], header: Option<usize>, columns: &[Role]) -> Vec<bool> {
    let lines: Vec<Line> = rows.iter().map(|row| Line::new(row, columns)).collect();
    let mut ticks: Vec<bool> = lines.iter().map(Line::may_be_a_student).collect();
    match header {
        Some(header) => {
            untick_above_header(&lines[..header], &mut ticks);
            untick_copies_of_header(rows, header, &mut ticks);
            untick_repeats_in_later_tables(&lines, header, &mut ticks);
        }
        None => untick_above_first_number(&lines, columns, &mut ticks),
    }
    ticks
}

/// Above the header, only a number makes a student.
fn untick_above_header(above: &[Line], ticks: &mut [bool]) {
    for (index, line) in above.iter().enumerate() {
        if !line.has_students_number() || line.may_be_a_caption() {
            ticks[index] = false;
        }
    }
}

/// The header is no student, and a printed list has it again on each page.
fn untick_copies_of_header(rows: &[Row], header: usize, ticks: &mut [bool]) {
    for (index, row) in rows.iter().enumerate() {
        if has_same_text(row, &rows[header]) {
            ticks[index] = false;
        }
    }
}

/// A different header starts another table. It may hold more students, or it may list the same ones
/// again, as the report of an online meeting does. Each of them is ticked only once.
fn untick_repeats_in_later_tables(lines: &[Line], header: usize, ticks: &mut [bool]) {
    let mut students = HashSet::new();
    let mut is_in_later_table = false;
    for (index, line) in lines.iter().enumerate().skip(header + 1) {
        let starts_another_table = line.is_headings()
            && line.row.fills_several_cells()
            && !has_same_text(line.row, lines[header].row);
        if starts_another_table {
            is_in_later_table = true;
            if lines[index - 1].may_be_a_caption() {
                ticks[index - 1] = false;
            }
        } else if ticks[index] {
            let is_new = students.insert((&line.number, &line.name));
            if is_in_later_table && !is_new {
                ticks[index] = false;
            }
        }
    }
}

/// With no header, a list of numbers and names starts at its first student who has a number, even a
/// faulty one. It also starts at a row whose first cell is empty, because a title would stand there.
fn untick_above_first_number(lines: &[Line], columns: &[Role], ticks: &mut [bool]) {
    if !columns.contains(&Role::Number) || !has_name_column(columns) {
        return;
    }
    for (index, line) in lines.iter().enumerate() {
        let is_numbered_student =
            ticks[index] && (line.has_students_number() || line.has_faulty_number());
        if is_numbered_student || line.row.cell(0).is_empty() {
            return;
        }
        ticks[index] = false;
    }
}

/// The two may be cut differently, as `성 명` and `성명` are in a typed list.
fn has_same_text(row: &Row, other: &Row) -> bool {
    row.filled_cells().flat_map(str::chars).eq(other.filled_cells().flat_map(str::chars))
}

fn has_name_column(columns: &[Role]) -> bool {
    columns.iter().any(|role| role.is_name())
}

static YEAR_AND_HOMEROOM: LazyLock<Regex> = LazyLock::new(|| pattern(r"^\d+-\d\d?$"));

/// A row, with the number and the name that it would give as a student.
struct Line<'a> {
    row: &'a Row,
    columns: &'a [Role],
    number: String,
    name: String,
}

impl<'a> Line<'a> {
    fn new(row: &'a Row, columns: &'a [Role]) -> Self {
        let (number, name) = number_and_name(row, columns);
        Self { row, columns, number, name }
    }

    /// Judges the row by itself, wherever it stands in the list.
    fn may_be_a_student(&self) -> bool {
        self.stands_for_someone() && !self.is_a_title() && !self.is_headings()
    }

    /// An ID with no name is someone too, and a spare line such as `31` is not. While no column has
    /// the names, any row may be someone.
    fn stands_for_someone(&self) -> bool {
        is_text(&self.name)
            || is_long_id(&self.number)
            || is_long_id(&self.name)
            || !has_name_column(self.columns)
    }

    fn is_a_title(&self) -> bool {
        if self.number_may_be_a_homeroom() {
            return has_title_word(self.first_cell());
        }
        // The foot of a page may have its date in one column, and the school under the names.
        let lacks_number = self.columns.contains(&Role::Number) && self.number.is_empty();
        if lacks_number && has_title_word(self.first_cell()) {
            return true;
        }
        is_title(&self.number, &self.name)
    }

    /// Whether it has no number, and has headings where a student has a name.
    fn is_headings(&self) -> bool {
        if is_number(&self.number) {
            return false;
        }
        let heads_a_name = |cell: &str| {
            known_role(cell).or_else(|| resembled_role(cell)).is_some_and(Role::is_name)
        };
        let mut parts = cells_with_role(self.row, self.columns, Role::FamilyName);
        parts.extend(cells_with_role(self.row, self.columns, Role::GivenName));
        if parts.len() > 1 {
            return parts.into_iter().all(heads_a_name);
        }
        heads_a_name(&self.name)
    }

    /// Above a table, one cell such as `2. Participants` is its caption, unless it has a long ID.
    fn may_be_a_caption(&self) -> bool {
        let has_id = self.has_students_number() && is_long_id(&self.number);
        !self.row.fills_several_cells() && !has_id
    }

    fn has_students_number(&self) -> bool {
        is_number(&self.number) && !self.number_may_be_a_homeroom()
    }

    /// Whether the number's column has something that was meant for a number, such as `2O3O1` or
    /// `#N/A`. A title's words there have no digit.
    fn has_faulty_number(&self) -> bool {
        let is_meant_for_a_number = |cell: &str| {
            cell.contains(char::is_numeric) || says_no_number(cell) || is_spreadsheet_error(cell)
        };
        let cells = cells_with_role(self.row, self.columns, Role::Number);
        self.row.fills_several_cells() && cells.into_iter().any(is_meant_for_a_number)
    }

    /// `4-2 최세찌` is a student and `4-2 학생 명단` is a title, so such a number proves nothing.
    fn number_may_be_a_homeroom(&self) -> bool {
        !self.row.fills_several_cells()
            && YEAR_AND_HOMEROOM.is_match(&self.number)
            && self.first_cell().contains(&self.number)
    }

    fn first_cell(&self) -> &str {
        self.row.filled_cells().next().unwrap_or_default()
    }
}
