//! Finds rows that refer to a row which is missing. The `sqlite3` shell lets anyone delete such a
//! row, and every later write that refers to it would fail.

use rusqlite::{Connection, OptionalExtension, params};

use super::error::FileError;

pub fn check_foreign_keys(connection: &Connection) -> Result<(), FileError> {
    let first_fault = r#"SELECT "table", parent, fkid FROM pragma_foreign_key_check LIMIT 1"#;
    let fault: Option<(String, String, u32)> =
        connection.query_row(first_fault, [], |row| row.try_into()).optional()?;
    let Some((table, parent, key)) = fault else { return Ok(()) };

    let columns_of_the_key =
        r#"SELECT group_concat("from", ', ') FROM pragma_foreign_key_list(?) WHERE id = ?"#;
    let columns: String =
        connection.query_row(columns_of_the_key, params![table, key], |row| row.get(0))?;
    let parent_key = if parent == "races" { "class, race" } else { "id" };
    let missing_value = format!(
        "SELECT concat_ws(', ', {columns}) AS value FROM {table}
        WHERE value != '' AND ({columns}) NOT IN (SELECT {parent_key} FROM {parent})"
    );
    let value: String = connection.query_row(&missing_value, [], |row| row.get(0))?;
    Err(FileError::MissingRow { table, reference: format!("{columns} {value}"), parent })
}
