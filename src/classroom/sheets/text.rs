//! Keeps names and labels as text in a spreadsheet, which would run `=1+1` as a formula (CSV
//! injection) and turn `MAR1` into a date.

use std::io::{self, Write};

use csv::{Terminator, Writer, WriterBuilder};
use jiff::{Timestamp, tz::TimeZone};
use unicode_normalization::UnicodeNormalization;

const MONTHS: &str =
    "january february march april may june july august september october november december";
/// What may stand before the first digit of a date, a time or an amount, apart from a month.
const PREFIXES: &str = "오전 오후 上午 下午 午前 午後";
/// What may stand after a digit, apart from those.
const UNITS: &str = "년 월 일 시 분 초 年 月 日 時 时 分 秒 am pm e t z st nd rd th";

pub fn csv_for_excel<W: Write>(mut output: W) -> io::Result<Writer<W>> {
    // Without the byte-order mark, Korean Excel reads the file as CP949.
    output.write_all("\u{feff}".as_bytes())?;
    let mut builder = WriterBuilder::new();
    builder.buffer_capacity(64 * 1024).has_headers(false).terminator(Terminator::CRLF);
    Ok(builder.from_writer(output))
}

/// A stored time as the server's clock showed it, in a form that spreadsheets know.
pub fn local_time(second: i64) -> Result<String, jiff::Error> {
    let time = TimeZone::system().to_datetime(Timestamp::from_second(second)?);
    Ok(format!("{} {}", time.date(), time.time()))
}

/// `start`, the words of `label` and the day, with hyphens between.
pub fn file_name(start: &str, label: &str, day: Timestamp) -> String {
    let words = label.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty());
    let parts: Vec<_> = [start].into_iter().chain(words).collect();
    format!("{}-{}", parts.join("-"), TimeZone::system().to_datetime(day).date())
}

/// Puts an apostrophe before text that a spreadsheet would run or rewrite.
pub fn as_text(text: &str) -> String {
    // Where the list separator is a semicolon, a spreadsheet makes a cell of each part.
    text.split(';').map(cell_as_text).collect::<Vec<_>>().join(";")
}

fn cell_as_text(text: &str) -> String {
    // Spreadsheets read full-width characters as the plain ones.
    let plain = text.trim().nfkc().collect::<String>().to_lowercase();
    let formula = plain.starts_with(['=', '+', '-', '@']);
    let constant = ["true", "false", "#n/a"].contains(&plain.as_str())
        || (plain.starts_with('#') && plain.ends_with(['!', '?']));
    // A student number shows as it was typed, up to the length where Excel writes 1.2E+11.
    let student_number = text.len() <= 11
        && !text.starts_with('0')
        && text.bytes().all(|byte| byte.is_ascii_digit());
    if formula || constant || (may_be_a_value(&plain) && !student_number) {
        format!("'{text}")
    } else {
        text.to_owned()
    }
}

/// Whether `text` has a digit, and no word but those of numbers, dates and times.
fn may_be_a_value(text: &str) -> bool {
    let Some(first_digit) = text.find(|c: char| c.is_ascii_digit()) else { return false };
    // `9 p` is nine in the evening.
    let text = text.strip_suffix(" a").or(text.strip_suffix(" p")).unwrap_or(text);
    let (before, after) = text.split_at(first_digit);
    let listed = |list: &str, word: &str| list.split(' ').any(|known| known == word);
    let may_lead = |word: &str| {
        listed(PREFIXES, word)
            || (word.len() >= 3 && MONTHS.split(' ').any(|month| month.starts_with(word)))
    };
    words(before).all(may_lead) && words(after).all(|word| may_lead(word) || listed(UNITS, word))
}

fn words(text: &str) -> impl Iterator<Item = &str> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty())
}

#[test]
fn only_what_a_spreadsheet_would_change_gets_an_apostrophe() {
    let changed = "=1+1|+82|-a|@me|＝1|007|3-12|1/2|1e5|50%|₩100|(3)|202612345678|１２|3월 2일|\
        2026년3월|MAR1|Sept2|1-Mar|march 3rd|3시 20분|오후 3시|9 PM|9 p|3月1日|TRUE|False|#N/A|#REF!";
    for text in changed.split('|') {
        assert_eq!(as_text(text), format!("'{text}"));
    }
    for text in "|Ada|민수|20301|a=b|3반 민수|2반|1교시|김민준 2|e|May|Mark1|T1|1A|시우1".split('|')
    {
        assert_eq!(as_text(text), text);
    }
    assert_eq!(as_text("a;=1+1;"), "a;'=1+1;");
}
