//! Why something that the teacher has asked for is refused, and the limits that it may be past.

use super::class_list::MAX_STUDENTS;
use crate::bilingual::{Bilingual, bilingual};
use crate::session::Refusal;
use crate::store::FileError;

pub const MAX_LABEL_CHARACTERS: usize = 40;
pub const MAX_SECTIONS: usize = 200;
/// The students of all sections, former ones too.
pub const MAX_ROSTER_ENTRIES: usize = 20_000;

/// The names are the API's error codes.
#[derive(Debug, PartialEq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum TeacherError {
    UnknownPlayer,
    UnknownSection,
    UnknownClass,
    UnknownDay,
    UnknownExam,
    /// Only a player with a name has a code to lose.
    Unnamed,
    BadName(Refusal),
    NotListed,
    AlreadyListed,
    NotMerged,
    PlayerOrVoid,
    AnnouncementEmpty,
    AnnouncementTooLong,
    #[strum(serialize = "games_not_1_to_5")]
    RaceGames,
    #[strum(serialize = "seconds_not_1_to_3600")]
    RaceSeconds,
    RaceRunning,
    NoRace,
    #[strum(serialize = "minutes_not_1_to_1440")]
    ClassMinutes,
    ClassOver,
    LabelEmpty,
    LabelTooLong,
    LabelTaken,
    ListOrClass,
    NobodyToList,
    TooManySections,
    TooManyStudents,
    TooManyStudentsInAll,
    OpenQuestions,
    PreviewOutdated,
    NothingToUndo,
    /// Each of these two has the number of the list's line.
    BadAnswer(usize),
    AnswerRepeated(usize),
    BadClass,
    BadSection,
    BadSince,
    BadUntil,
    SinceAfterUntil,
    BadDay,
    BadHours,
    BadLang,
    NotSaved(FileError),
    ExportFailed(String),
}

impl From<anyhow::Error> for TeacherError {
    fn from(cause: anyhow::Error) -> Self {
        Self::ExportFailed(format!("{cause:#}"))
    }
}

/// For a failure to read the results. One to write them is [`TeacherError::NotSaved`].
impl From<FileError> for TeacherError {
    fn from(cause: FileError) -> Self {
        Self::ExportFailed(cause.to_string())
    }
}

impl TeacherError {
    pub fn code(&self) -> &'static str {
        if let Self::BadName(refusal) = self { refusal.into() } else { self.into() }
    }

    pub fn line(&self) -> Option<usize> {
        match *self {
            Self::BadAnswer(line) | Self::AnswerRepeated(line) => Some(line),
            _ => None,
        }
    }

    /// Where the code alone would not tell what to do.
    pub fn words(&self) -> Option<Bilingual> {
        Some(match self {
            Self::LabelEmpty => bilingual!("반 이름을 적으세요.", "Give the section a label."),
            Self::LabelTooLong => bilingual!(
                "이름은 {MAX_LABEL_CHARACTERS}자까지 됩니다.",
                "A label has at most {MAX_LABEL_CHARACTERS} characters.",
            ),
            Self::LabelTaken => {
                bilingual!("같은 이름의 반이 이미 있습니다.", "Another section has that label.")
            }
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
            Self::TooManyStudents => bilingual!(
                "한 반은 {MAX_STUDENTS}명까지 됩니다.",
                "A section has at most {MAX_STUDENTS} students.",
            ),
            Self::TooManyStudentsInAll => bilingual!(
                "학생은 명단에서 빠진 학생까지 모든 반을 합해 {MAX_ROSTER_ENTRIES}명까지 됩니다. 끝난 반을 지우세요.",
                "All sections hold at most {MAX_ROSTER_ENTRIES} students, former ones too. Delete one that is over.",
            ),
            Self::OpenQuestions => bilingual!(
                "누구인지 확인해야 하는 줄이 있습니다. 미리 보기에서 답하세요.",
                "Some lines may be known students. Answer the preview's questions first.",
            ),
            Self::BadAnswer(line) => bilingual!(
                "{line}번째 줄의 답에 해당하는 줄이나 학생이 없습니다.",
                "The answer for line {line} names no line of the list, or no student.",
            ),
            Self::AnswerRepeated(line) => bilingual!(
                "{line}번째 줄의 학생이 다른 줄에도 있습니다.",
                "Line {line} is the same student as another line.",
            ),
            Self::UnknownSection => bilingual!("그런 반이 없습니다.", "There is no such section."),
            Self::UnknownClass => bilingual!("그런 수업이 없습니다.", "There is no such class."),
            Self::BadClass => bilingual!(
                "class에는 /api/classes에 나오는 번호나 all을 적으세요.",
                "class is a class's number, as in /api/classes, or all.",
            ),
            Self::BadSection => bilingual!(
                "section에는 /api/sections에 나오는 반 번호를 적으세요.",
                "section is a section's number, as in /api/sections.",
            ),
            Self::BadUntil => bilingual!(
                "마감은 2026-03-09나 2026-03-09T23:59처럼 적으세요.",
                "Write the deadline as 2026-03-09 or 2026-03-09T23:59.",
            ),
            Self::BadSince => bilingual!(
                "시작은 2026-03-02나 2026-03-02T09:00처럼 적으세요.",
                "Write the start as 2026-03-02 or 2026-03-02T09:00.",
            ),
            Self::SinceAfterUntil => {
                bilingual!("시작이 마감보다 늦습니다.", "The start is after the deadline.")
            }
            Self::BadDay => {
                bilingual!("날짜는 2027-03-02처럼 적으세요.", "Write the day as 2027-03-02.")
            }
            Self::BadHours => bilingual!(
                "시작과 끝 시각을 09:00처럼 적으세요. 끝이 시작보다 이를 수는 없습니다.",
                "Write both times as 09:00. The end cannot be before the start.",
            ),
            Self::UnknownDay => bilingual!(
                "출석부에 없는 날입니다. 그날을 먼저 추가하세요.",
                "The register has no such day. Add the day first.",
            ),
            Self::UnknownExam => bilingual!("그런 시험이 없습니다.", "There is no such exam."),
            Self::PlayerOrVoid => {
                bilingual!("player나 void를 보내세요.", "Send player or void.")
            }
            Self::NotMerged => bilingual!(
                "다른 학생과 합쳐진 사람이 아닙니다.",
                "That player is not merged into anyone.",
            ),
            Self::PreviewOutdated => bilingual!(
                "미리 본 뒤에 명단이 바뀌었습니다. 다시 확인하고 저장하세요.",
                "The lists have changed since this preview. Check it again, and then save.",
            ),
            Self::NothingToUndo => bilingual!(
                "되돌릴 저장이 없습니다. 마지막 저장 한 번만 되돌릴 수 있습니다.",
                "There is no save to undo. Only the last one can be undone.",
            ),
            Self::BadLang => bilingual!("lang은 ko나 en입니다.", "lang is ko or en."),
            Self::NotSaved(cause) => {
                let Bilingual { ko, en } = cause.words();
                bilingual!(
                    "결과 파일에 쓸 수 없어 아무것도 바꾸지 않았습니다. {ko}.",
                    "Nothing was changed, since the results file takes no writes: {en}.",
                )
            }
            Self::ExportFailed(cause) => {
                bilingual!("결과를 읽을 수 없습니다: {cause}", "Cannot read the results: {cause}")
            }
            _ => return None,
        })
    }
}
