//! The limits of a list, and why one is refused, in words that say how to mend it.

use crate::bilingual::{Bilingual, bilingual};

pub const MAX_KIB: usize = 256;
pub const MAX_ROWS: usize = 5000;
pub const MAX_COLUMNS: usize = 500;
pub const MAX_STUDENTS: usize = 2000;
pub const MAX_NUMBER: usize = 32;
pub const MAX_NAME: usize = 100;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ListError {
    /// Counted from 1. `None` if the fault is the whole list's.
    pub line: Option<usize>,
    cause: Cause,
}

#[derive(Clone, Debug, PartialEq, Eq, strum::IntoStaticStr)]
#[strum(serialize_all = "snake_case")]
pub enum Cause {
    ListEmpty,
    ListTooLarge,
    CellTooLong,
    NumberRepeated { number: String, first: usize },
    ColumnUnclear(usize),
    NoName,
    BadNumber(String),
    SpreadsheetError(String),
}

impl Cause {
    pub fn at(self, line: impl Into<Option<usize>>) -> ListError {
        ListError { line: line.into(), cause: self }
    }
}

impl ListError {
    /// The API's name for it.
    pub fn code(&self) -> &'static str {
        (&self.cause).into()
    }

    /// The line and the cause, for the teacher.
    pub fn words(&self) -> Bilingual {
        let Bilingual { ko, en } = match &self.cause {
            Cause::ListEmpty => bilingual!("명단에 학생이 없습니다.", "The list has no students."),
            Cause::ListTooLarge => bilingual!(
                "명단은 {MAX_KIB} KiB, {MAX_ROWS}줄, {MAX_COLUMNS}열까지 됩니다. 학번과 이름 열만 붙여 넣으세요.",
                "A list has at most {MAX_KIB} KiB, {MAX_ROWS} rows and {MAX_COLUMNS} columns. Paste only the numbers and the names."
            ),
            Cause::CellTooLong => bilingual!(
                "학번은 {MAX_NUMBER}자, 이름은 {MAX_NAME}자까지 됩니다.",
                "A number has at most {MAX_NUMBER} characters, and a name {MAX_NAME}."
            ),
            Cause::NumberRepeated { number, first } => bilingual!(
                "{first}번째 줄과 번호가 같습니다({number}). 학번 열이나 학년·반 열을 고르거나, 번호를 고치거나, 한 줄을 빼세요.",
                "The number {number} is on line {first} too. Choose the column of IDs or of homerooms, mend the number, or untick one row."
            ),
            Cause::ColumnUnclear(column) => bilingual!(
                "{column}번째 열이 무엇인지 고르세요. 학생은 한 줄에 한 명씩 읽습니다.",
                "Choose what column {column} holds. Each row is read as one student."
            ),
            Cause::NoName => bilingual!(
                "이름이 없습니다. 이름 열을 고르거나, 이름을 적거나, 이 줄을 빼세요.",
                "It has no name. Choose the column of names, type the name, or untick the row."
            ),
            Cause::BadNumber(text) => bilingual!(
                "학번에는 글자, 숫자와 - _ / . @만 쓸 수 있습니다({text}). 엑셀이 바꾼 값이면 셀 서식을 고쳐 다시 복사하세요.",
                "An ID has only letters, digits and - _ / . @, unlike '{text}'. If a spreadsheet rewrote it, change the cell's format and copy again."
            ),
            Cause::SpreadsheetError(text) => bilingual!(
                "값 대신 엑셀의 오류 표시({text})가 들어 있습니다. 그 칸을 고치거나, 이 줄을 빼세요.",
                "It has a spreadsheet's error, {text}, in place of a value. Mend that cell, or untick the row."
            ),
        };
        match self.line {
            Some(line) => bilingual!("{line}번째 줄: {ko}", "Line {line}: {en}"),
            None => Bilingual { ko, en },
        }
    }
}
