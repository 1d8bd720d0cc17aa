//! A section's grades as an Excel workbook, to be copied into a gradebook. Its cells have types,
//! so its text needs no guarding apostrophe.

use anyhow::Result;
use rust_xlsxwriter::{ExcelDateTime, Format, FormatAlign, Workbook, Worksheet};
use unicode_width::UnicodeWidthStr;

use super::grades::Grades;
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

impl Grades {
    pub fn xlsx(&self, lang: Lang) -> Result<Vec<u8>> {
        let mut workbook = Workbook::new();
        let headings = lang.pick(
            ["반", "학번", "이름", "출석", "응시", "추측 합계", "한 판 최다", "시험 본 때", "마감"],
            [
                "Section",
                "Student ID",
                "Name",
                "Classes",
                "Exams",
                "Total guesses",
                "Worst game",
                "Time",
                "Deadline",
            ],
        );
        let deadline =
            self.until.as_deref().map_or(Cell::Text(lang.pick("없음", "none")), Cell::Time);
        let grades = self.rows.iter().map(|row| {
            vec![
                Cell::Text(&self.label),
                student_number(row.number.as_deref()),
                Cell::Text(&row.name),
                Cell::Figure(row.classes),
                Cell::Figure(row.exams),
                row.total.map_or(Cell::Empty, Cell::Figure),
                row.worst.map_or(Cell::Empty, Cell::Figure),
                row.time.as_deref().map_or(Cell::Empty, Cell::Time),
                deadline,
            ]
        });
        fill(workbook.add_worksheet().set_name(lang.pick("성적", "Grades"))?, &headings, grades)?;

        let days = self.days.iter().map(String::as_str);
        let headings: Vec<_> = headings[..3].iter().copied().chain(days).collect();
        let attendance = self.rows.iter().map(|row| {
            let number = student_number(row.number.as_deref());
            let days = row.attended.iter().map(|&attended| Cell::Figure(attended.into()));
            [Cell::Text(&self.label), number, Cell::Text(&row.name)]
                .into_iter()
                .chain(days)
                .collect()
        });
        let sheet = workbook.add_worksheet().set_name(lang.pick("출석", "Attendance"))?;
        fill(sheet, &headings, attendance)?;
        Ok(workbook.save_to_buffer()?)
    }
}

/// A number only if it reads the same as one, which `0071` and `2025-12345` do not.
fn student_number(number: Option<&str>) -> Cell<'_> {
    let Some(text) = number else { return Cell::Empty };
    let value = text.parse().ok().filter(|it: &u64| it.to_string() == text);
    value.filter(|_| text.len() <= MAX_DIGITS).map_or(Cell::Text(text), Cell::Id)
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
            let shown = match cell {
                Cell::Empty => 0,
                Cell::Text(it) => {
                    sheet.write_with_format(line, column, it, &text)?;
                    it.width()
                }
                Cell::Id(it) => {
                    sheet.write_with_format(line, column, it, &whole)?;
                    it.to_string().len()
                }
                Cell::Figure(it) => {
                    sheet.write_with_format(line, column, it, &centred)?;
                    it.to_string().len()
                }
                Cell::Time(it) => {
                    sheet.write_with_format(
                        line,
                        column,
                        ExcelDateTime::parse_from_str(it)?,
                        &time,
                    )?;
                    it.len()
                }
            };
            *width = shown.max(*width);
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
