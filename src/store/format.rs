//! What marks a database as playline's, and how an older one becomes the newest.

pub const APPLICATION_ID: u32 = u32::from_be_bytes(*b"PLYL");
/// Each takes a file from the format before it to its own. A released one never changes.
const MIGRATIONS: [&str; 4] = [
    include_str!("migrations/1.sql"),
    include_str!("migrations/2.sql"),
    include_str!("migrations/3.sql"),
    include_str!("migrations/4.sql"),
];
pub const NEWEST: u32 = MIGRATIONS.len() as u32;
/// The first format with the table `last_write`.
pub const FIRST_WITH_A_STAMP: u32 = 2;

/// The SQL that brings a database of `format` up to date, and takes in its `rescue`. An empty one
/// has format 0.
pub fn upgrade(format: u32, rescue: &str) -> String {
    // The rescue of a file of format 2 is written for the tables of format 3, or a part of them.
    let (before, after) = MIGRATIONS.split_at(format.max(3) as usize);
    let steps = [&before[format as usize..], &[rescue], after].concat().join("\n");
    format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {NEWEST}; {steps}")
}
