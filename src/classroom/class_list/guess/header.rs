//! Finds the row that has the columns' headings.

use crate::classroom::class_list::cells::{Row, TOP_ROWS};
use crate::classroom::class_list::headings::{known_role, resembled_role};
use crate::classroom::class_list::numbers::is_number;
use crate::classroom::class_list::role::Role;

/// The header's index in `rows`, if the list has a header.
pub fn find_header(rows: &[Row]) -> Option<usize> {
    let top_rows = &rows[..rows.len().min(TOP_ROWS)];
    header_with_known_headings(top_rows).or_else(|| header_by_resemblance(top_rows))
}

/// The first of the rows with the most known headings. They are counted because a title may have a
/// cell such as `Name` too.
fn header_with_known_headings(rows: &[Row]) -> Option<usize> {
    let mut header = None;
    let mut most_headings = 0;
    for (index, row) in rows.iter().enumerate() {
        let roles: Vec<Role> = row.filled_cells().filter_map(known_role).collect();
        let may_be_header = match roles[..] {
            [] => false,
            // One word does not make a header of `7, Student`, or of a student called Sid.
            [Role::Name] => !has_a_number(row),
            [_] => !has_a_number(row) && index == 0 && row.cells.len() > 1,
            _ => true,
        };
        if may_be_header && roles.len() > most_headings {
            header = Some(index);
            most_headings = roles.len();
        }
    }
    header
}

/// A resemblance makes a header only of the first row that fills several cells, where no student
/// can be above it.
fn header_by_resemblance(rows: &[Row]) -> Option<usize> {
    let index = rows.iter().position(Row::fills_several_cells)?;
    let row = &rows[index];
    let resembles_a_header = row.filled_cells().any(|cell| resembled_role(cell).is_some());
    if resembles_a_header && !has_a_number(row) { Some(index) } else { None }
}

fn has_a_number(row: &Row) -> bool {
    row.filled_cells().any(is_number)
}
