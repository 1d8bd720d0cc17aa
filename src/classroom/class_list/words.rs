//! What a piece of text is, taken by itself: a number, a heading or a title.

use std::sync::LazyLock;

use regex_lite::Regex;
use serde::{Deserialize, Serialize};
use unicode_normalization::UnicodeNormalization;

use crate::classroom::name::fold;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Role {
    Number,
    Name,
    FamilyName,
    GivenName,
    /// It goes before the number, to tell number 1 of one homeroom from number 1 of another.
    Homeroom,
    Ignored,
    /// The teacher has to say.
    Unclear,
}

pub const NAMES: [Role; 3] = [Role::Name, Role::FamilyName, Role::GivenName];

/// Of two columns with one role, the earlier heading here wins.
const HEADINGS: [(Role, &str); 8] = [
    (Role::Number, "학번 학생번호 수험번호 반/번호 studentid studentnumber studentno idnumber sid"),
    (Role::Number, "sisuserid sisid orgdefinedid id 아이디 userid username"),
    (Role::Number, "번호 출석번호 번 number rollno rollnumber no num nr"),
    (Role::Name, "성명 이름 학생명 fullname name names 학생 수강생 student students pupil pupils"),
    (Role::FamilyName, "성 lastname last surname familyname"),
    (Role::GivenName, "firstname first givenname forename"),
    (Role::Homeroom, "학년 반 학급 학반 year grade class homeroom form"),
    // These count the rows, so they would name another student once a late joiner is put in.
    (Role::Ignored, "순번 연번 순"),
];

/// The role that `cell` heads, and its rank. Case, punctuation, a remark in brackets and whose it
/// is (`Pupil name`) make no difference.
pub fn heading(cell: &str) -> Option<(Role, usize)> {
    let mut key = fold(cell.split('(').next()?).replace('#', "no");
    key.retain(|c| c.is_alphanumeric() || c == '/');
    let owners = ["", "students", "student", "pupils", "pupil", "learner", "학생", "수강생"];
    let is_it = |word| owners.iter().any(|owner| key.strip_prefix(owner) == Some(word));
    let known = HEADINGS.iter().flat_map(|(role, words)| words.split(' ').map(|it| (*role, it)));
    known.zip(0..).find_map(|((role, word), rank)| is_it(word).then_some((role, rank)))
}

/// `cell` less a program's guard (`'0315`, `#0315`) or a list's mark (`3.`, `(3)`, `3번`).
pub fn bare_number(cell: &str) -> String {
    let cell: String = cell.nfkc().collect();
    let text = cell.trim_matches(|c| "'=\"#()[].,:-_/번".contains(c));
    // A program that took the column for figures wrote 315 as 315.0.
    text.strip_suffix(".0").unwrap_or(text).into()
}

/// Whether it is a number even with no heading to say so: `B123456` is, and `Alex2` is not.
pub fn is_number(cell: &str) -> bool {
    let text = bare_number(cell);
    text.chars().all(|c| c.is_ascii_alphanumeric() || "-_/.".contains(c))
        && text.matches(char::is_numeric).count() > text.matches(char::is_alphabetic).count()
        && text.rsplit(|c: char| !c.is_alphabetic()).next().is_some_and(|end| end.len() < 2)
}

/// Whether it has a word that is no number.
pub fn is_text(cell: &str) -> bool {
    cell.split(' ').any(|word| word.contains(char::is_alphanumeric) && !is_number(word))
}

/// The number in a name's cell: before the name, in brackets, or longer than the 2 of `Sam 2`.
pub static NUMBER_IN_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(r"^\d+[번.)\s]|[(\[（]\w*\d\d[\w-]*[)\]）]|(^\d\d\d|\b\w?\d[\d-]{4})[\d-]*(_|\b)")
});

/// The marks of a title, a total or a page's foot. Only whole words count: 김명렬 is a student.
static TITLE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"^(19|20)\d\d[-./]\s?\d\d?[-./]\s?\d\d?\b.* | ^\d\d?[-./]\d\d?[-./]20\d\d\b.*
        | \b(class|course|grade|list|period|roster|school|section|semester|students|teacher|total)\b
        | \b20\d\d\s(spring|fall)\b.* | \b(spring|fall)\s20\d\d\b | ^page\s\d
        | points\spossible | \bposting\b | ^muted$ | ^student,\stest$ | \bnames?$ | ^학번
        | ((^|[^가-힣]|[가-힣]{2})(명단|명렬표?|출석부|수업|학교|학년도|분반|담임|교사|합계|총원)
            | \d\s?(학년|학기|반|교시|명|쪽|년)) ($|[^가-힣])",
    )
});

/// Spaces in `text` are only for the reader, and letter case does not count.
fn pattern(text: &str) -> Regex {
    Regex::new(&format!("(?ix){text}")).expect("the patterns are tested")
}

/// With a number of their own, `7 Emma List` is a student. `Period 7` and `2026 Art class` are not.
pub fn is_title(number: &str, name: &str) -> bool {
    let text = format!("{number} {name}");
    let is_own = is_number(number) && !matches!(number.parse(), Ok(2020..2100));
    let unmarked = TITLE.replace_all(text.trim(), " ");
    unmarked != text.trim() && !(is_own && is_text(&unmarked))
}
