//! The first guess at each column's role and each row's tick. The teacher can change all of it.

use super::cells::{Row, TOP_ROWS, most};
use super::student::number_and_name;
use super::words::{NAMES, Role, bare_number, heading, is_number, is_text, is_title};

/// The first of the top rows with the most headings, since a title may have a cell `Name` too.
pub fn header(rows: &[Row]) -> Option<usize> {
    let headers = rows.iter().take(TOP_ROWS).enumerate().filter_map(|(at, row)| {
        let roles: Vec<_> = row.filled().filter_map(|cell| Some(heading(cell)?.0)).collect();
        // One word does not make a header of `7, Student`, or of a student called Sid.
        let is_one = roles == [Role::Name] || roles.len() == 1 && at == 0 && row.cells.len() > 1;
        (roles.len() > 1 || is_one && !row.filled().any(is_number)).then_some((at, roles.len()))
    });
    headers.rev().max_by_key(|&(_, count)| count).map(|(at, _)| at)
}

pub fn roles(rows: &[Row], header: Option<usize>, width: usize) -> Vec<Role> {
    let mut body: Vec<_> = rows[header.map_or(0, |at| at + 1)..].iter().collect();
    let is_cut = |row: &&Row| row.filled().count() > 1;
    if most(&body, is_cut) {
        body.retain(is_cut);
    }
    // A lone `Name` does not say which column it heads.
    let header = header.map(|at| &rows[at]).filter(is_cut);
    let mut roles = header.map_or(Vec::new(), |header| by_heading(header, &body));
    roles.resize(width, Role::Unclear);
    // Without a header, a column has a role only if no other could have it.
    for (role, holds) in [(Role::Number, is_number as fn(&str) -> bool), (Role::Name, is_text)] {
        let fits = |&at: &usize| roles[at] == Role::Unclear && most(&body, |it| holds(it.cell(at)));
        if header.is_none()
            && let [only] = (0..width).filter(fits).collect::<Vec<_>>()[..]
        {
            roles[only] = role;
        }
    }
    roles
}

fn by_heading(header: &Row, body: &[&Row]) -> Vec<Role> {
    let headings: Vec<_> = header.cells.iter().map(|cell| heading(cell)).collect();
    let is_empty = |at| body.iter().all(|row| row.cell(at).is_empty());
    let mut ranked = Vec::from_iter((0..headings.len()).filter_map(|at| Some((at, headings[at]?))));
    ranked.sort_by_key(|&(at, (_, rank))| (is_empty(at), rank));
    let best = |role| ranked.iter().find(|(_, it)| it.0 == role).map(|&(at, _)| at);
    let (number, [name, family, given]) = (best(Role::Number), NAMES.map(best));
    // Beside a family name, `Name` is the given name, unless it has that in it. 성 is also sex.
    let is_sex = |at| body.iter().all(|row| "성 남자 여자 M F".contains(row.cell(at)));
    let is_whole = |name, at| is_sex(at) || most(body, |it| it.cell(name).contains(it.cell(at)));
    let names = match (name, family, given) {
        (Some(name), Some(at), None) if !is_whole(name, at) => [None, family, Some(name)],
        (_, Some(_), Some(_)) | (None, ..) => [None, family, given],
        _ => [name, None, None],
    };
    // A roll number, unlike an ID, starts again in each homeroom.
    let is_roll = |cell: &str| is_number(cell) && bare_number(cell).len() < 4;
    let on_roll = || body.iter().filter(|row| number.is_some_and(|at| is_roll(row.cell(at))));
    let values = |at| on_roll().map(move |it| bare_number(it.cell(at))).filter(|it| !it.is_empty());
    let named = names.into_iter().flatten().next();
    let may_be_numbers = |at| number.is_none() && most(body, |row| is_number(row.cell(at)));
    let role = |at| match (headings[at], names.iter().position(|it| *it == Some(at))) {
        (_, Some(which)) => NAMES[which],
        _ if number == Some(at) => Role::Number,
        (Some((Role::Homeroom, _)), _) if values(at).min() != values(at).max() => Role::Homeroom,
        // A second list beside the first.
        _ if named.is_some_and(|it| header.cell(it) == header.cell(at)) => Role::Unclear,
        (None, _) if named.is_none() || may_be_numbers(at) => Role::Unclear,
        _ => Role::Ignored,
    };
    (0..headings.len()).map(role).collect()
}

/// Ticks whatever may be a student, so that one who is at fault is refused, and not passed over.
pub fn tick(rows: &mut [Row], header: Option<usize>, columns: &[Role]) {
    let headings = header.map(|at| rows[at].filled().collect::<String>());
    let has_numbers = columns.contains(&Role::Number);
    let mut has_begun = header.is_none() && !(has_numbers && has_names(columns));
    for (at, row) in rows.iter_mut().enumerate() {
        let (number, name) = number_and_name(row, columns);
        let has_id = [&number, &name].iter().any(|it| it.len() > 4 && is_number(it));
        let is_named = is_text(&name) || has_id || !has_names(columns);
        has_begun |= header.map_or(row.cell(0).is_empty(), |header| at > header);
        let start = row.filled().next().filter(|_| has_numbers && number.is_empty());
        let is_other = is_title(&number, &name)
            || start.is_some_and(|start| start != name && is_title("", start))
            || headings == Some(row.filled().collect());
        row.ticked = is_named && !is_other && (has_begun || is_number(&number));
        has_begun |= row.ticked && header.is_none();
    }
}

fn has_names(columns: &[Role]) -> bool {
    NAMES.iter().any(|role| columns.contains(role))
}
