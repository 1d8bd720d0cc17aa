//! A section's grades as an Excel workbook, to be copied into a gradebook. Its cells have types,
//! so its text needs no guarding apostrophe.

use anyhow::Result;
use rust_xlsxwriter::{ExcelDateTime, Format, FormatAlign, Workbook, Worksheet};
use unicode_width::UnicodeWidthStr;

use super::grades::{Grades, StudentGrades};
use crate::session::Lang;

/// Excel keeps no more digits of a number.
const MAX_DIGITS: usize = 15;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Cell<'a> {
    Empty,
    Text(&'a str),
    /// A student's number that a gradebook holds as a number, which `VLOOKUP` tells from text.
    Id(u64),
    Figure(u32),
    /// As in `2026-03-09 23:59:59`.
    Time(&'a str),
}

/// The columns of the sheet of grades, in Korean and English. The first three begin both sheets.
const HEADINGS: [(&str, &str); 11] = [
    ("반", "Section"),
    ("학번", "Student ID"),
    ("이름", "Name"),
    ("출석", "Classes"),
    ("응시", "Exams"),
    ("추측 합계", "Total guesses"),
    ("한 판 최다", "Worst game"),
    ("시험 본 때", "Time"),
    ("마감", "Deadline"),
    ("시작", "Since"),
    ("기간 내 출석", "Classes in period"),
];

impl Grades {
    pub fn xlsx(&self, lang: Lang) -> Result<Vec<u8>> {
        let mut workbook = Workbook::new();
        let headings = HEADINGS.map(|(korean, english)| lang.pick(korean, english));

        let sheet = workbook.add_worksheet().set_name(lang.pick("성적", "Grades"))?;
        fill(sheet, &headings, self.rows.iter().map(|row| self.grade_cells(row, lang)))?;

        let days = self.days.iter().map(|day| &**day);
        let headings: Vec<_> = headings[..3].iter().copied().chain(days).collect();
        let sheet = workbook.add_worksheet().set_name(lang.pick("출석", "Attendance"))?;
        fill(sheet, &headings, self.rows.iter().map(|row| self.attendance_cells(row)))?;
        Ok(workbook.save_to_buffer()?)
    }

    fn student_cells<'a>(&'a self, row: &'a StudentGrades) -> Vec<Cell<'a>> {
        vec![Cell::Text(&self.label), student_number(row.number.as_deref()), Cell::Text(&row.name)]
    }

    fn grade_cells<'a>(&'a self, row: &'a StudentGrades, lang: Lang) -> Vec<Cell<'a>> {
        let none = Cell::Text(lang.pick("없음", "none"));
        let mut cells = self.student_cells(row);
        cells.extend([
            Cell::Figure(row.classes),
            Cell::Figure(row.exams),
            row.total.map_or(Cell::Empty, Cell::Figure),
            row.worst.map_or(Cell::Empty, Cell::Figure),
            row.time.as_deref().map_or(Cell::Empty, Cell::Time),
            self.until.as_deref().map_or(none, Cell::Time),
            self.since.as_deref().map_or(none, Cell::Time),
            Cell::Figure(row.classes_in_period),
        ]);
        cells
    }

    fn attendance_cells<'a>(&'a self, row: &'a StudentGrades) -> Vec<Cell<'a>> {
        let mut cells = self.student_cells(row);
        cells.extend(row.attended.iter().map(|attended| match attended {
            Some(true) => Cell::Figure(1),
            Some(false) => Cell::Figure(0),
            None => Cell::Empty,
        }));
        cells
    }
}

/// A student number is stored as a number only if it reads the same as one. `0071` and
/// `2025-12345` do not.
fn student_number(number: Option<&str>) -> Cell<'_> {
    let Some(text) = number else { return Cell::Empty };
    match text.parse::<u64>() {
        Ok(value) if value.to_string() == text && text.len() <= MAX_DIGITS => Cell::Id(value),
        _ => Cell::Text(text),
    }
}

fn fill<'a>(
    sheet: &mut Worksheet,
    headings: &[&str],
    rows: impl Iterator<Item = Vec<Cell<'a>>>,
) -> Result<()> {
    // With the format Text, `0315` is still that after the teacher has edited its cell. With `0`,
    // twelve digits do not show as 2.03E+11.
    let [text, whole, time] = ["@", "0", "yyyy-mm-dd hh:mm:ss"]
        .map(|format| Format::new().set_num_format(format).set_align(FormatAlign::Left));
    let centred = Format::new().set_align(FormatAlign::Center);
    let mut widths: Vec<_> = headings.iter().map(|heading| heading.width()).collect();
    for (line, row) in (1..).zip(rows) {
        for ((column, cell), width) in (0..).zip(row).zip(&mut widths) {
            let cell_width = match cell {
                Cell::Empty => 0,
                Cell::Text(value) => {
                    sheet.write_with_format(line, column, value, &text)?;
                    value.width()
                }
                Cell::Id(value) => {
                    sheet.write_with_format(line, column, value, &whole)?;
                    value.to_string().len()
                }
                Cell::Figure(value) => {
                    sheet.write_with_format(line, column, value, &centred)?;
                    value.to_string().len()
                }
                Cell::Time(value) => {
                    sheet.write_with_format(
                        line,
                        column,
                        ExcelDateTime::parse_from_str(value)?,
                        &time,
                    )?;
                    value.len()
                }
            };
            *width = cell_width.max(*width);
        }
    }
    // `autofit` takes a Hangul syllable for half its width.
    for (column, width) in (0..).zip(widths) {
        sheet.set_column_width(column, width as f64 + 3.0)?;
    }
    sheet.write_row_with_format(0, 0, headings.iter().copied(), &centred.set_bold())?;
    sheet.set_freeze_panes(1, 3)?;
    Ok(())
}

#[test]
fn only_what_is_plainly_a_number_is_stored_as_one() {
    for number in [7, 20301, 202_612_345_678_901] {
        assert_eq!(student_number(Some(&number.to_string())), Cell::Id(number));
    }
    for text in ["0071", "2025-12345", "B12", "+7", "1e5", "2026123456789012"] {
        assert_eq!(student_number(Some(text)), Cell::Text(text));
    }
}
