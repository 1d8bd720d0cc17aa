//! What a cell shows where it has no value.

/// Whether a person or a program wrote it to say that there is no number. It is never asked of a
/// name, since a student may be called Nan or Null.
pub fn says_no_number(cell: &str) -> bool {
    ["n/a", "nan", "null", "none", "없음"].contains(&cell.to_lowercase().as_str())
}

/// Whether it is a formula's error, or the `####` of a column that is too narrow. There should be a
/// value here, so the teacher is told.
pub fn is_spreadsheet_error(cell: &str) -> bool {
    let errors = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "#DIV/0!", "#NUM!", "#NULL!", "#ERROR!"];
    errors.contains(&cell) || cell.starts_with("###")
}
