//! Tells a title, a total or the foot of a page from a student's name.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::numbers::{is_number, is_text};
use super::pattern::pattern;

/// Only whole words count, so 김명렬 is a student.
static TITLE_WORDS: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"# A date, with whatever follows it.
          ^(19|20)\d\d[-./]\s?\d\d?[-./]\s?\d\d?\b.* | ^\d\d?[-./]\d\d?[-./]20\d\d\b.*
        # A term, or the number of a page.
        | \b20\d\d\s(spring|fall)\b.* | \b(spring|fall)\s20\d\d\b | ^page\s\d
        # The words of an English title.
        | \b(class|course|grade|list|period|roster|school|section|semester|students|teacher|total)\b
        # The rows that Canvas adds to a gradebook.
        | points\spossible | \bposting\b | ^muted$ | ^student,\stest$
        # A heading that stands alone.
        | \bnames?$ | ^학번
        # The words of a Korean title. After a single syllable, they would be a given name.
        | (^|[^가-힣]|[가-힣]{2})
          (명단|명렬표?|출석부|수업|학교|학년도|분반|담임|교사|합계|총원) ($|[^가-힣])
        # A Korean count, such as 2학년 or 25명.
        | \d\s?(학년|학기|반|교시|명|쪽|년) ($|[^가-힣])",
    )
});

pub fn has_title_word(text: &str) -> bool {
    TITLE_WORDS.is_match(text)
}

/// A row with a title's word is a title, unless it also has a student's number and another word.
/// So `7 Emma List` is a student, and `Period 7` and `2026 Art class` are not.
pub fn is_title(number: &str, name: &str) -> bool {
    let text = format!("{number} {name}");
    let text = text.trim();
    if !has_title_word(text) {
        return false;
    }
    let is_year = matches!(number.parse(), Ok(2020..2100));
    let has_students_number = is_number(number) && !is_year;
    let other_words = TITLE_WORDS.replace_all(text, " ");
    !(has_students_number && is_text(&other_words))
}
