//! What marks a database as playline's, and how an older one becomes the newest.

use rusqlite::Connection;

use super::error::FileError;

pub const APPLICATION_ID: u32 = u32::from_be_bytes(*b"PLYL");
/// Each takes a file from the format before it to its own. A released one never changes.
const MIGRATIONS: [&str; 5] = [
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
    include_str!("migrations/5.sql"),
];
pub const NEWEST: u32 = MIGRATIONS.len() as u32;
/// The first format with the table `last_write`.
pub const FIRST_WITH_A_STAMP: u32 = 2;

/// Brings a database of `format` up to date. An empty one has format 0. `take_in_rescue` is called
/// when the tables are those that a rescue expects.
pub fn upgrade(
    connection: &Connection,
    format: u32,
    take_in_rescue: impl FnOnce() -> Result<(), FileError>,
) -> Result<(), FileError> {
    // A rescue is written for the tables of its file's format. That of a format 2 file may also use
    // the tables that format 3 has added.
    let format_of_the_rescue = format.max(3) as usize;
    connection.pragma_update(None, "application_id", APPLICATION_ID)?;
    connection.pragma_update(None, "user_version", NEWEST)?;
    for migration in &MIGRATIONS[format as usize..format_of_the_rescue] {
        connection.execute_batch(migration)?;
    }
    take_in_rescue()?;
    for migration in &MIGRATIONS[format_of_the_rescue..] {
        connection.execute_batch(migration)?;
    }
    Ok(())
}

/// Renames the table in `error` to what a file of this `format` calls it. A file that is refused
/// stays unmigrated, so that is the name that the teacher will find in it.
pub fn with_table_of(format: u32, mut error: FileError) -> FileError {
    if let FileError::BadCell { table, .. } | FileError::MissingRow { table, .. } = &mut error {
        match (table.as_str(), format) {
            ("members", ..5) => *table = "attendance".into(),
            ("roster_entries", 4) => *table = "places".into(),
            ("roster_entries", 3) => *table = "students".into(),
            _ => {}
        }
    }
    error
}
