//! Guesses each column's role.
//!
//! A column that may hold the student's name or number is never ignored in silence. It gets that
//! role, or it is [`Role::Unclear`] so that the teacher is asked, or a better column has the role.

use std::collections::HashSet;

use crate::classroom::class_list::cells::Row;
use crate::classroom::class_list::headings::{KnownHeading, known_heading, resembled_role};
use crate::classroom::class_list::majority::most;
use crate::classroom::class_list::missing::{is_spreadsheet_error, says_no_number};
use crate::classroom::class_list::numbers::{bare_number, is_number, is_roll_number, is_text};
use crate::classroom::class_list::role::Role;

/// A role for each of `width` columns.
pub fn guess_roles(rows: &[Row], header: Option<usize>, width: usize) -> Vec<Role> {
    let body = rows_to_judge_by(rows, header);
    let mut roles = match header {
        // A lone `Name` does not say which column it heads.
        Some(index) if rows[index].fills_several_cells() => roles_by_heading(&rows[index], &body),
        _ => roles_by_content(&body, width),
    };
    // The teacher is asked about a column that reaches beyond the header.
    roles.resize(width, Role::Unclear);
    roles
}

/// The rows under the header. Where most of them fill several cells, the rest are titles or were
/// typed in later, and say nothing about the columns.
fn rows_to_judge_by(rows: &[Row], header: Option<usize>) -> Vec<&Row> {
    let first = header.map_or(0, |index| index + 1);
    let mut body: Vec<&Row> = rows[first..].iter().collect();
    if most(&body, |row| row.fills_several_cells()) {
        body.retain(|row| row.fills_several_cells());
    }
    body
}

/// Without a header, a column gets a role only if no other column could have it.
fn roles_by_content(body: &[&Row], width: usize) -> Vec<Role> {
    let mut roles = vec![Role::Unclear; width];
    let holds_numbers = |column: usize| most(body, |row| is_number(row.cell(column)));
    if let Some(column) = the_only((0..width).filter(|&column| holds_numbers(column))) {
        roles[column] = Role::Number;
    }
    let holds_text = |column: usize| most(body, |row| is_text(row.cell(column)));
    let free_columns = (0..width).filter(|&column| roles[column] == Role::Unclear);
    if let Some(column) = the_only(free_columns.filter(|&column| holds_text(column))) {
        roles[column] = Role::Name;
    }
    roles
}

fn the_only<T>(mut candidates: impl Iterator<Item = T>) -> Option<T> {
    let first = candidates.next()?;
    if candidates.next().is_some() { None } else { Some(first) }
}

fn roles_by_heading(header: &Row, body: &[&Row]) -> Vec<Role> {
    let mut columns = Vec::new();
    for (index, heading) in header.cells.iter().enumerate() {
        columns.push(Column::new(index, heading, body));
    }
    let number = number_column(&columns);
    let names = name_columns(&columns);

    let mut roles = Vec::new();
    for column in &columns {
        let role = if let Some(role) = names.role_of(column) {
            role
        } else if column.is(number) {
            Role::Number
        } else if tells_roll_numbers_apart(column, number) {
            Role::Homeroom
        } else if may_be_the_name(column, &names) || may_be_the_number(column, number) {
            Role::Unclear
        } else {
            Role::Ignored
        };
        roles.push(role);
    }
    roles
}

/// A column under its heading.
struct Column<'a> {
    index: usize,
    heading: &'a str,
    known: Option<KnownHeading>,
    /// Only a heading that is not known can resemble another.
    resembles: Option<Role>,
    /// It has one for each row, so two columns' cells can be compared side by side.
    cells: Vec<&'a str>,
}

impl<'a> Column<'a> {
    fn new(index: usize, heading: &'a str, body: &[&'a Row]) -> Self {
        let known = known_heading(heading);
        let resembles = if known.is_none() { resembled_role(heading) } else { None };
        let cells = body.iter().map(|row| row.cell(index)).collect();
        Self { index, heading, known, resembles, cells }
    }

    fn is(&self, other: Option<&Column>) -> bool {
        other.is_some_and(|other| other.index == self.index)
    }

    fn is_known_as(&self, role: Role) -> bool {
        self.known.is_some_and(|heading| heading.role == role)
    }

    fn is_empty(&self) -> bool {
        self.cells.iter().all(|cell| cell.is_empty())
    }

    fn holds_numbers(&self) -> bool {
        most(&self.cells, |cell| is_number(cell))
    }

    /// Any text may be a name, except an e-mail address.
    fn may_hold_names(&self) -> bool {
        most(&self.cells, |cell| is_text(cell) && !cell.contains('@'))
    }

    /// The heading 성 means both "family name" and "sex".
    fn holds_sexes(&self) -> bool {
        let sexes = ["", "성", "남", "여", "남자", "여자", "M", "F"];
        self.cells.iter().all(|cell| sexes.contains(cell))
    }
}

/// The column with the best known heading for `role`. An empty column comes after all the others.
fn best_known<'a>(columns: &'a [Column<'a>], role: Role) -> Option<&'a Column<'a>> {
    let candidates = columns.iter().filter(|column| column.is_known_as(role));
    candidates.min_by_key(|column| (column.is_empty(), column.known.map(|it| it.preference)))
}

/// The column whose heading resembles one for `role` and whose cells fit it, if there is just one.
fn only_resembling<'a>(columns: &'a [Column<'a>], role: Role) -> Option<&'a Column<'a>> {
    let fits = |column: &Column| match role {
        Role::Number => column.holds_numbers(),
        _ => column.may_hold_names(),
    };
    the_only(columns.iter().filter(|column| column.resembles == Some(role) && fits(column)))
}

fn known_or_resembling<'a>(columns: &'a [Column<'a>], role: Role) -> Option<&'a Column<'a>> {
    best_known(columns, role).or_else(|| only_resembling(columns, role))
}

/// A known heading that stands over nothing gives way to a resembling one over numbers.
fn number_column<'a>(columns: &'a [Column<'a>]) -> Option<&'a Column<'a>> {
    match best_known(columns, Role::Number) {
        Some(known) if !known.is_empty() => Some(known),
        empty => only_resembling(columns, Role::Number).or(empty),
    }
}

/// Where the name is: whole in one column, or in parts.
#[derive(Default)]
struct NameColumns<'a> {
    whole: Option<&'a Column<'a>>,
    family: Option<&'a Column<'a>>,
    given: Option<&'a Column<'a>>,
}

impl NameColumns<'_> {
    fn role_of(&self, column: &Column) -> Option<Role> {
        if column.is(self.whole) {
            Some(Role::Name)
        } else if column.is(self.family) {
            Some(Role::FamilyName)
        } else if column.is(self.given) {
            Some(Role::GivenName)
        } else {
            None
        }
    }

    /// Half a name is not certain, and neither is a heading that only resembles `Name`.
    fn is_certain(&self) -> bool {
        let has_known_whole = self.whole.is_some_and(|column| column.known.is_some());
        let has_both_parts = self.family.is_some() && self.given.is_some();
        has_known_whole || has_both_parts
    }
}

fn name_columns<'a>(columns: &'a [Column<'a>]) -> NameColumns<'a> {
    let name = best_known(columns, Role::Name);
    let family = known_or_resembling(columns, Role::FamilyName);
    let given = known_or_resembling(columns, Role::GivenName);
    match (name, family, given) {
        (_, Some(_), Some(_)) => NameColumns { whole: None, family, given },
        (Some(name), Some(family), None) if is_given_name(name, family) => {
            NameColumns { whole: None, family: Some(family), given: Some(name) }
        }
        (Some(_), _, _) => NameColumns { whole: name, ..NameColumns::default() },
        (None, None, None) => {
            NameColumns { whole: only_resembling(columns, Role::Name), ..NameColumns::default() }
        }
        (None, _, _) => NameColumns { whole: None, family, given },
    }
}

/// Beside a family name, `Name` is the given name, unless it has the family name in it.
fn is_given_name(name: &Column, family: &Column) -> bool {
    let pairs: Vec<_> = name.cells.iter().zip(&family.cells).collect();
    let has_family_name = most(&pairs, |(name, family)| name.contains(**family));
    !has_family_name && !family.holds_sexes()
}

/// A homeroom goes before the number only where roll numbers come from more than one homeroom.
fn tells_roll_numbers_apart(column: &Column, number: Option<&Column>) -> bool {
    let Some(number) = number else {
        return false;
    };
    if !column.is_known_as(Role::Homeroom) {
        return false;
    }
    let mut homerooms = HashSet::new();
    for (homeroom, number) in column.cells.iter().zip(&number.cells) {
        if says_no_number(homeroom) || is_spreadsheet_error(homeroom) {
            continue;
        }
        let homeroom = bare_number(homeroom);
        if is_roll_number(number) && !homeroom.is_empty() {
            homerooms.insert(homeroom);
        }
    }
    homerooms.len() > 1
}

/// Whether a column that has got no role may hold the name, or the rest of it.
fn may_be_the_name(column: &Column, names: &NameColumns) -> bool {
    let Some(name) = names.whole.or(names.family).or(names.given) else {
        return column.known.is_none();
    };
    // The same heading again is a second list, set beside the first.
    if column.heading == name.heading {
        return true;
    }
    !names.is_certain() && column.known.is_none() && column.may_hold_names()
}

/// Whether a column that has got no role may hold the number, or a better one than `number` does.
fn may_be_the_number(column: &Column, number: Option<&Column>) -> bool {
    if column.known.is_some() || !column.holds_numbers() {
        return false;
    }
    let Some(number) = number else {
        return true;
    };
    let is_school_number = number.known.is_some_and(|heading| heading.is_school_number);
    column.resembles == Some(Role::Number) && !is_school_number
}
