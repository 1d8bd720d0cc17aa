//! What a column's heading says. It is a known heading, or it resembles one, or it says nothing.

use std::sync::LazyLock;

use regex_lite::Regex;

use super::pattern::pattern;
use super::role::Role;
use crate::classroom::name::fold;

/// These head the number that the school itself gives a student. `Student ID` is not among them,
/// because Canvas calls its own key that, and calls the school's number `SIS ID`.
const SCHOOL_NUMBERS: &str = "학번 학생번호 수험번호 반/번호 sisuserid sisid";

/// Of two columns with one role, the one whose heading comes earlier here gets it.
const KNOWN_HEADINGS: [(Role, &str); 9] = [
    (Role::Number, SCHOOL_NUMBERS),
    (Role::Number, "studentid studentnumber studentno idnumber sid"),
    (Role::Number, "orgdefinedid id 아이디 userid username"),
    (Role::Number, "번호 출석번호 번 number rollno rollnumber no num nr"),
    (Role::Name, "성명 이름 학생명 fullname name names 학생 수강생 student students pupil pupils"),
    (Role::FamilyName, "성 lastname last surname familyname"),
    (Role::GivenName, "firstname first givenname forename"),
    (Role::Homeroom, "학년 반 학급 학반 year grade class homeroom form"),
    // These count the rows, so they would name another student once a late joiner is put in.
    (Role::Ignored, "순번 연번 순"),
];

/// A known heading may start with one of these, as `Pupil name` does.
const WORDS_FOR_STUDENT: [&str; 7] =
    ["students", "student", "pupils", "pupil", "learner", "학생", "수강생"];

#[derive(Clone, Copy)]
pub struct KnownHeading {
    pub role: Role,
    /// Its position among the known headings. The lower one is the better.
    pub preference: usize,
    pub is_school_number: bool,
}

/// Letter case, spaces, punctuation and a remark in brackets make no difference.
pub fn known_heading(cell: &str) -> Option<KnownHeading> {
    let key = plain_words(cell).concat();
    let mut spellings = vec![key.as_str()];
    for start in WORDS_FOR_STUDENT {
        if let Some(rest) = key.strip_prefix(start) {
            spellings.push(rest);
        }
    }
    let mut preference = 0;
    for (role, headings) in KNOWN_HEADINGS {
        for heading in headings.split(' ') {
            if spellings.contains(&heading) {
                let is_school_number = headings == SCHOOL_NUMBERS;
                return Some(KnownHeading { role, preference, is_school_number });
            }
            preference += 1;
        }
    }
    None
}

pub fn known_role(cell: &str) -> Option<Role> {
    known_heading(cell).map(|heading| heading.role)
}

/// A heading with one of these words is not about the student, or is a way to reach them.
static ABOUT_SOMETHING_ELSE: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\b(parent|guardian|teacher|course|class|section|group|team|room|meeting)s?\b
        | phone | \b(mobile|cell|tel|contact)\b
        | 보호자 | 부모 | 교사 | 담임 | 과목 | 강좌 | 학수 | 전화 | 휴대 | 폰 | 연락 | 우편 | 주민",
    )
});

/// In Korean, two syllables or a space must come first, since 박성명 and 이자명 are students.
static LIKE_A_NAME: LazyLock<Regex> = LazyLock::new(|| {
    pattern(
        r"\bnames?$ | ^(participant|attendee|candidate|learner|trainee|member)s?$
        | ([가-힣]{2}|\s)(이름|성명|성함|자\s?명|생\s?명)$
        | ^(성함|회원명|참가자|참여자|참석자|신청자|응시자|수강자|교육생|훈련생)$",
    )
});

static LIKE_A_NUMBER: LazyLock<Regex> =
    LazyLock::new(|| pattern(r"\b(id|no|number|num|nr)$ | (번호|아이디|사번)$ | 학번"));

/// The role of the known heading that `cell` resembles, as `참가자명` resembles `학생명`. It is
/// weaker evidence than a known heading, so the caller also looks at what the column holds.
pub fn resembled_role(cell: &str) -> Option<Role> {
    let words = plain_words(cell);
    let text = words.join(" ");
    if ABOUT_SOMETHING_ELSE.is_match(&text) {
        None
    } else if let Some(role) = role_of_name_parts(&words) {
        Some(role)
    } else if LIKE_A_NAME.is_match(&text) {
        Some(Role::Name)
    } else if LIKE_A_NUMBER.is_match(&text) {
        Some(Role::Number)
    } else {
        None
    }
}

/// The role of a heading that lists parts of a name, such as `Student First Middle`. Every word
/// must be about names, so that `First Join` and `Last Access` have no role.
fn role_of_name_parts(words: &[String]) -> Option<Role> {
    let mut has_family_name = false;
    let mut has_given_name = false;
    for word in words {
        match word.as_str() {
            "last" | "family" | "surname" | "lastname" => has_family_name = true,
            "first" | "given" | "forename" | "forenames" | "firstname" => has_given_name = true,
            "middle" | "legal" | "preferred" | "name" | "names" | "and" | "s" => {}
            other if WORDS_FOR_STUDENT.contains(&other) => {}
            _ => return None,
        }
    }
    match (has_family_name, has_given_name) {
        (true, true) => Some(Role::Name),
        (true, false) => Some(Role::FamilyName),
        (false, true) => Some(Role::GivenName),
        (false, false) => None,
    }
}

/// The words of `cell` in lower case, up to any remark in brackets. `#` is read as `no`.
fn plain_words(cell: &str) -> Vec<String> {
    let before_remark = cell.split('(').next().unwrap_or_default();
    let text = fold(before_remark).replace('#', " no ");
    let words = text.split(|c: char| !c.is_alphanumeric() && c != '/');
    words.filter(|word| !word.is_empty()).map(String::from).collect()
}
