//! The teacher's corrections to the register: a day's hours, and a mark. Nothing in the room
//! depends on these, so they go straight to the file. Everything here waits for the disk.

use tracing::info;

use super::shared::Classroom;
use crate::classroom::error::TeacherError;
use crate::classroom::term::{
    Calendar, Gathering, Period, RegisterView, Registers, Term, parse_date, parse_hours,
};
use crate::store::{Change, DayRow, Hours, MarkRow, PlayerId, SectionId, SectionRow};

impl Classroom {
    pub fn register(&self, section: SectionId) -> Result<RegisterView, TeacherError> {
        let term = self.term()?;
        let register = term.registers.by_section.get(&section);
        let register = register.ok_or(TeacherError::UnknownSection)?;
        let now = self.room.lock().now();
        let mut view = RegisterView::new(register, &term, now);
        let room = self.room.lock();
        for row in view.students.iter_mut().chain(&mut view.former) {
            row.shown_as = room.people.shown_as(row.player);
        }
        Ok(view)
    }

    /// The lessons that any section's register lacks.
    pub fn gatherings(&self) -> Result<Vec<Gathering>, TeacherError> {
        if self.sections().is_empty() {
            return Ok(Vec::new());
        }
        let snapshot = self.store.snapshot()?;
        let registers = Registers::read(&snapshot, &snapshot.merges()?)?;
        let now = self.room.lock().now();
        Ok(registers.by_section.values().flat_map(|register| register.gatherings(now)).collect())
    }

    /// Adds a day, or changes its hours. `from` and `to` are as in `09:00`.
    pub fn set_hours(
        &self,
        section: SectionId,
        day: &str,
        from: &str,
        to: &str,
    ) -> Result<(), TeacherError> {
        self.change_register(section, |_, calendar| {
            let date = match calendar.find(day) {
                Some(known) => known.id.date,
                None => parse_date(day),
            };
            let date = date.ok_or(TeacherError::BadDay)?;
            let hours = parse_hours(date, from, to).ok_or(TeacherError::BadHours)?;
            Ok(self.day_with_hours(section, day, Some(hours)))
        })
    }

    /// There was no class on that day. Its marks are kept, in case the teacher brings it back.
    pub fn remove_day(&self, section: SectionId, day: &str) -> Result<(), TeacherError> {
        self.change_register(section, |_, calendar| {
            check_day(calendar, day)?;
            Ok(self.day_with_hours(section, day, None))
        })
    }

    /// Takes back [`Self::set_hours`] or [`Self::remove_day`].
    pub fn restore_day(&self, section: SectionId, day: &str) -> Result<(), TeacherError> {
        self.change_register(section, |_, calendar| {
            check_day(calendar, day)?;
            Ok(Change::DayRestored(section, day.into()))
        })
    }

    /// Overrules one cell. With `None`, the student's visits decide it again.
    pub fn set_mark(
        &self,
        section: SectionId,
        day: &str,
        player: PlayerId,
        present: Option<bool>,
    ) -> Result<(), TeacherError> {
        self.change_register(section, |row, calendar| {
            check_day(calendar, day)?;
            if calendar.position(day).is_none() {
                return Err(TeacherError::UnknownDay);
            }
            let room = self.room.lock();
            let merges = room.people.merges();
            if !row.entries().any(|entry| merges.owner(entry.player) == player) {
                return Err(TeacherError::UnknownPlayer);
            }
            Ok(match present {
                Some(present) => {
                    Change::Mark(MarkRow { section, day: day.into(), player, present })
                }
                // The marks of those who were merged into the student are cleared too. Otherwise
                // one of those would decide the cell.
                None => {
                    let players = [player].into_iter().chain(merges.owned_by(player)).collect();
                    Change::MarksCleared(section, day.into(), players)
                }
            })
        })
    }

    /// What everyone has earned so far.
    pub(super) fn term(&self) -> Result<Term, TeacherError> {
        Ok(Term::read(&self.store.snapshot()?, Period::default(), None)?)
    }

    fn day_with_hours(&self, section: SectionId, day: &str, hours: Option<Hours>) -> Change {
        let room = self.room.lock();
        Change::Day(DayRow {
            section,
            day: day.into(),
            hours,
            last_class: room.class.id(),
            last_class_ends_at: room.class.row().ends_at,
        })
    }

    fn change_register(
        &self,
        section: SectionId,
        plan: impl FnOnce(&SectionRow, &Calendar) -> Result<Change, TeacherError>,
    ) -> Result<(), TeacherError> {
        let mut writer = self.store.writer();
        let row = self.section(section)?;
        let calendar = Calendar::new(section, &self.classes(), &writer.days()?);
        let change = plan(&row, &calendar)?;
        writer.write(&[change]).map_err(TeacherError::NotSaved)?;
        info!(section = section.0, "the teacher changed the register");
        Ok(())
    }
}

/// A day is a date, or else has a name that the register has given it.
fn check_day(calendar: &Calendar, day: &str) -> Result<(), TeacherError> {
    if parse_date(day).is_none() && calendar.find(day).is_none() {
        return Err(TeacherError::BadDay);
    }
    Ok(())
}
