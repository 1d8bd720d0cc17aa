//! Students' numbers: what counts as one, and how one is tidied and compared.

use std::sync::LazyLock;

use regex_lite::Regex;
use unicode_normalization::UnicodeNormalization;

use super::pattern::pattern;
use crate::classroom::name::plain_line;

/// `cell` without a program's guard (`'0315`, `#0315`) or a list's mark (`3.`, `(3)`, `3번`).
pub fn bare_number(cell: &str) -> String {
    let cell: String = cell.nfkc().collect();
    let text = cell.trim_matches(|c| "'=\"#()[].,:-_/번".contains(c));
    // A program that took the column for figures wrote 315 as 315.0.
    text.strip_suffix(".0").unwrap_or(text).into()
}

/// A year or a homeroom as it goes into a number: `2학년` is 2, and `3반` is 3.
pub fn bare_homeroom(cell: &str) -> String {
    bare_number(&cell.replace(['학', '년', '반', ' '], ""))
}

/// Whether it is a number even with no heading to say so: `B123456` is, and `Alex2` is not.
pub fn is_number(cell: &str) -> bool {
    let text = bare_number(cell);
    let is_plain = text.chars().all(|c| c.is_ascii_alphanumeric() || "-_/.".contains(c));
    let digits = text.chars().filter(char::is_ascii_digit).count();
    let letters = text.chars().filter(char::is_ascii_alphabetic).count();
    // One last letter may be a check letter. More are a name, as in `20302_Al`.
    let last_letters = text.chars().rev().take_while(char::is_ascii_alphabetic).count();
    is_plain && digits > letters && last_letters <= 1
}

/// Whether it is short enough to be a roll number, which starts again in each homeroom.
pub fn is_roll_number(cell: &str) -> bool {
    is_number(cell) && bare_number(cell).len() <= 3
}

/// Whether it is too long to be a count, a page's number or a year, and so must be a student's ID.
pub fn is_long_id(cell: &str) -> bool {
    is_number(cell) && cell.len() >= 5
}

/// Whether it has a word that is not a number.
pub fn is_text(cell: &str) -> bool {
    cell.split(' ').any(|word| word.contains(char::is_alphanumeric) && !is_number(word))
}

/// Two numbers are the same if their keys are: leading zeros and letter case do not count.
pub fn number_key(number: &str) -> String {
    let parts: Vec<_> = number.split('-').map(|part| part.trim_start_matches('0')).collect();
    parts.join("-").to_lowercase()
}

/// The ways in which a number shares a cell with a name. The 2 of `Sam 2` is none of them.
static NUMBER_IN_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(\d\d?(학년|반)?[-/\s])* \d+[번.)\s]     # It comes first: 7 Ada, 4-2 Ada, 4반 2번 Ada.
        | [(\[（] \w*\d-?\d[\w-]* [)\]）]           # It is in brackets: Ada (20301).
        | (^\d\d\d | \b\w?\d[\d-]{4}) [\d-]* (_|\b) # It is long: 김민수20301, 20301_Ada.
        | \b\d\d?(-\d\d?)+\b                        # It has its homeroom: Ada 4-2.",
    )
});

/// The number and the name, if `cell` holds both.
pub fn split_number_from_name(cell: &str) -> Option<(String, String)> {
    if !is_text(cell) {
        return None;
    }
    let found = NUMBER_IN_NAME.find(cell)?;
    let parts: Vec<_> = found.as_str().split_whitespace().map(bare_homeroom).collect();
    let rest = format!("{} {}", &cell[..found.start()], &cell[found.end()..]);
    Some((parts.join("-"), trim_punctuation(&rest)))
}

/// `text` without the punctuation or the brackets that set it apart from a number.
pub fn trim_punctuation(text: &str) -> String {
    let text = text.trim_matches([',', ';', ':', '-', '_', '/', ' ']);
    if let Some(opened) = text.strip_prefix('(')
        && let Some(inside) = opened.strip_suffix(')')
    {
        return plain_line(inside);
    }
    plain_line(text)
}
