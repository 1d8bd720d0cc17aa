//! The limits of sections, and why a request about one is refused.

use super::class_list::MAX_STUDENTS;
use super::teacher::MAX_LABEL_CHARACTERS;
use crate::bilingual::{Bilingual, bilingual};

pub const MAX_SECTIONS: usize = 200;
/// The students of all sections.
pub const MAX_LISTED: usize = 20_000;

#[derive(Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum SectionError {
    LabelEmpty,
    LabelTooLong,
    ListOrClass,
    NobodyToList,
    TooManySections,
    #[strum(serialize = "too_many_students")]
    SectionFull,
    #[strum(serialize = "too_many_students_in_all")]
    TooManyInAll,
    UnknownSection,
    UnknownClass,
    BadSection,
    BadUntil,
    BadLang,
}

impl SectionError {
    pub fn code(&self) -> &'static str {
        self.into()
    }

    pub fn words(&self) -> Bilingual {
        match self {
            Self::LabelEmpty => bilingual!("반 이름을 적으세요.", "Give the section a label."),
            Self::LabelTooLong => bilingual!(
                "반 이름은 {MAX_LABEL_CHARACTERS}자까지 됩니다.",
                "A label has at most {MAX_LABEL_CHARACTERS} characters.",
            ),
            Self::ListOrClass => {
                bilingual!("list와 class 중 하나만 보내세요.", "Send either list or class.")
            }
            Self::NobodyToList => bilingual!(
                "그 수업에는 이름이 있고 다른 반에 속하지 않은 학생이 없습니다.",
                "That class has no named player who is not in another section.",
            ),
            Self::TooManySections => bilingual!(
                "반은 {MAX_SECTIONS}개까지 됩니다. 끝난 반을 지우세요.",
                "There can be at most {MAX_SECTIONS} sections. Delete one that is over.",
            ),
            Self::SectionFull => bilingual!(
                "한 반은 명단에서 빠진 학생을 합해 {MAX_STUDENTS}명까지 됩니다.",
                "A section has at most {MAX_STUDENTS} students, with those not listed.",
            ),
            Self::TooManyInAll => bilingual!(
                "학생은 모든 반을 합해 {MAX_LISTED}명까지 됩니다. 끝난 반을 지우세요.",
                "All sections hold at most {MAX_LISTED} students. Delete one that is over.",
            ),
            Self::UnknownSection => bilingual!("그런 반이 없습니다.", "There is no such section."),
            Self::UnknownClass => bilingual!("그런 수업이 없습니다.", "There is no such class."),
            Self::BadSection => bilingual!(
                "section에는 /api/sections에 나오는 반 번호를 적으세요.",
                "section is a section's number, as in /api/sections.",
            ),
            Self::BadLang => bilingual!("lang은 ko나 en입니다.", "lang is ko or en."),
            Self::BadUntil => bilingual!(
                "마감은 2026-03-09나 2026-03-09T23:59처럼 적으세요.",
                "Write the deadline as 2026-03-09 or 2026-03-09T23:59.",
            ),
        }
    }
}
