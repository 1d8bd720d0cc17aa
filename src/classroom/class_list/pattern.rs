//! The one way in which the list reader writes a regular expression.

use regex_lite::Regex;

/// Spaces and `#` comments in `text` are only for the reader, and letter case does not count. `\w`
/// and `\b` know only ASCII, so Hangul is spelled out as `[가-힣]`.
pub fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?ix){text}")).expect("the patterns are tested")
}
