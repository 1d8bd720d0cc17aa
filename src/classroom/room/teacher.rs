//! What the teacher can do with the class as a whole. `overview.rs` is what they see.

use std::sync::Arc;

use serde::Deserialize;
use tokio::time::Instant;
use tracing::info;

use super::Room;
use super::shared::Classroom;
use crate::classroom::error::{MAX_LABEL_CHARACTERS, TeacherError};
use crate::classroom::name;
use crate::classroom::people::Person;
use crate::classroom::term::DEFAULT_CLASS_MINUTES;
use crate::session::Notice;
use crate::store::{Change, ClassId, ClassRow, SectionId};

const MAX_ANNOUNCEMENT_CHARACTERS: usize = 300;
const MAX_RACE_GAMES: i64 = 5;
const MAX_RACE_SECONDS: i64 = 3_600;
const MAX_MINUTES: i64 = 24 * 60;
/// How long after its end a class can be extended. Any later, it would be another meeting.
const SECONDS_TO_EXTEND: i64 = 60 * 60;
/// A class that has run over its end is still meeting, if its last game is no older than this.
const RECENT_SECONDS: i64 = 30 * 60;

/// The settings that the teacher can change without a restart. A field that is `None` changes
/// nothing.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomChange {
    pub coach: Option<bool>,
    pub open: Option<bool>,
    pub names: Option<bool>,
    pub label: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct NewClass {
    /// By default this is the section's label.
    pub label: Option<String>,
    pub section: Option<SectionId>,
    pub minutes: Option<i64>,
    /// Whether the section's students who are connected join at once, without sending a line.
    #[serde(default)]
    pub count_present: bool,
    /// The class that must be current, so that a request sent twice starts one (it is idempotent).
    pub after: Option<ClassId>,
}

impl Classroom {
    pub fn announce(&self, text: &str) -> Result<(), TeacherError> {
        let text: Arc<str> = name::plain_line(text).into();
        match text.chars().count() {
            0 => return Err(TeacherError::AnnouncementEmpty),
            1..=MAX_ANNOUNCEMENT_CHARACTERS => info!(?text, "announcement"),
            _ => return Err(TeacherError::AnnouncementTooLong),
        }
        let mut room = self.room.lock();
        room.class.announcement = Some((text.clone(), Instant::now()));
        room.tell_the_class(&Notice::Announcement(text));
        Ok(())
    }

    pub fn withdraw_announcement(&self) {
        let mut room = self.room.lock();
        room.class.announcement = None;
        room.tell_the_class(&Notice::Redraw);
    }

    /// Gives the current class's number, and whether this call has started it.
    pub fn start_class(&self, new: &NewClass) -> Result<(ClassId, bool), TeacherError> {
        let mut room = self.room.lock();
        let mut label = check_label(new.label.as_deref().unwrap_or(""))?;
        let seconds = check_minutes(new.minutes.unwrap_or(DEFAULT_CLASS_MINUTES))?;
        if let Some(id) = new.section {
            let Some(section) = room.sections.get(id) else {
                return Err(TeacherError::UnknownSection);
            };
            if label.is_empty() {
                label = section.label.clone();
            }
        }
        if new.after.is_some_and(|after| after != room.class.id()) {
            return Ok((room.class.id(), false));
        }
        room.start_class(label, new.section, seconds);
        if new.count_present && new.section.is_some() {
            for id in room.audience() {
                if room.participant(id).is_enrolled() {
                    room.join(id);
                }
            }
        }
        Ok((room.class.id(), true))
    }

    /// Starts a class, unless the current one is running or has only just run over its end.
    pub fn start_class_if_over(&self) {
        let mut room = self.room.lock();
        let now = room.now();
        let has_run_over = room.class.last_played_at().is_some_and(|at| now - at <= RECENT_SECONDS);
        if !room.class.is_running(now) && !has_run_over {
            room.start_class("".into(), None, DEFAULT_CLASS_MINUTES * 60);
        }
    }

    /// Ends the class's hours. Play goes on, and the board stays.
    pub fn end_class(&self) {
        let mut room = self.room.lock();
        let now = room.now();
        room.change_class(|row| row.ends_at = row.ends_at.min(Some(now)));
    }

    /// Moves the class's end to `minutes` after the old end, or after now if that has passed.
    /// Whoever came after the old end is then within the class's hours.
    pub fn extend_class(&self, minutes: i64) -> Result<(), TeacherError> {
        let seconds = check_minutes(minutes)?;
        let mut room = self.room.lock();
        if !room.may_extend_class() {
            return Err(TeacherError::ClassOver);
        }
        let now = room.now();
        room.change_class(|row| row.ends_at = row.ends_at.map(|end| end.max(now) + seconds));
        Ok(())
    }

    /// The current class, and whether it is empty.
    pub fn current_class(&self) -> (ClassRow, bool) {
        let class = &self.room.lock().class;
        (class.row().clone(), class.is_empty())
    }

    /// Gives the race's number in this class.
    pub fn start_race(&self, games: i64, seconds: i64) -> Result<u32, TeacherError> {
        let mut room = self.room.lock();
        room.end_race_if_due(Instant::now());
        if room.class.running_race().is_some() {
            return Err(TeacherError::RaceRunning);
        }
        if !(1..=MAX_RACE_GAMES).contains(&games) {
            return Err(TeacherError::RaceGames);
        }
        if !(1..=MAX_RACE_SECONDS).contains(&seconds) {
            return Err(TeacherError::RaceSeconds);
        }
        Ok(room.start_race(games as u8, seconds as u32))
    }

    pub fn end_race(&self) -> Result<(), TeacherError> {
        if !self.room.lock().end_race() {
            return Err(TeacherError::NoRace);
        }
        Ok(())
    }

    pub fn classes(&self) -> Vec<ClassRow> {
        self.room.lock().class.all().cloned().collect()
    }

    pub fn change_room(&self, change: &RoomChange) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        let label = change.label.as_deref().map(check_label).transpose()?;
        room.change_class(|row| {
            if let Some(label) = label {
                row.label = label;
            }
            row.open = change.open.unwrap_or(row.open);
            row.names_shown = change.names.unwrap_or(row.names_shown);
            if change.coach.is_some() {
                row.coach = change.coach;
            }
            // The choice is stored only where it differs from `--coach`.
            if row.coach == Some(self.settings.rules.coach) {
                row.coach = None;
            }
        });
        if change.coach.is_some() || change.open.is_some() {
            for id in room.seats.online_players() {
                room.tell(id, Notice::Redraw);
            }
        }
        info!(change.coach, change.open, change.names, "the teacher changed the room");
        Ok(())
    }
}

impl Room {
    /// Runs once at the start. It ends a race that the last stop interrupted, and starts the first
    /// class if the file is new.
    pub(super) fn go_on_after_a_stop(&mut self) {
        self.end_race();
        if self.class.row().started_at.is_none() {
            let now = self.now();
            self.change_class(|row| {
                row.started_at = Some(now);
                row.ends_at = Some(now + DEFAULT_CLASS_MINUTES * 60);
            });
        }
    }

    /// The new class is empty and open. Hidden names stay hidden, and the coach stays as it is.
    fn start_class(&mut self, label: Arc<str>, section: Option<SectionId>, seconds: i64) {
        self.end_race();
        let class = self.class.id().next();
        let now = self.now();
        info!(class = class.0, ?label, "a new class has started");
        self.change_class(|row| {
            let started_at = Some(now);
            let ends_at = Some(now + seconds);
            *row = ClassRow { class, label, started_at, ends_at, section, open: true, ..*row };
        });
        self.forget_guests_who_are_gone();
        for id in self.seats.ids(|_| true) {
            let is_a_visitor = self.participant(id).is_a_visitor();
            let seat = &mut self.seats[id];
            seat.refused_in_a_row = 0;
            seat.last_refused = None;
            // A visitor's page must still take down what the last class showed.
            seat.tell(if is_a_visitor { Notice::Redraw } else { Notice::NewClass });
        }
    }

    /// Forgets the guests who cannot come back to a seat. They were kept only so that the teacher
    /// could see them in the class that has just ended.
    fn forget_guests_who_are_gone(&mut self) {
        let can_come_back = |guest: &Person| {
            let seat = self.seats.get(guest.id);
            seat.is_some_and(|seat| guest.code().is_some() || seat.is_connected())
        };
        let guests = self.people.iter().filter(|person| person.name().is_none());
        let gone: Vec<_> = guests.filter(|guest| !can_come_back(guest)).map(|it| it.id).collect();
        for id in gone {
            self.forget_guest(id);
        }
    }

    pub(super) fn may_extend_class(&self) -> bool {
        self.class.is_running(self.now() - SECONDS_TO_EXTEND)
    }

    fn change_class(&mut self, change: impl FnOnce(&mut ClassRow)) {
        let mut row = self.class.row().clone();
        change(&mut row);
        self.record(Change::Class(row));
    }
}

pub(super) fn check_label(text: &str) -> Result<Arc<str>, TeacherError> {
    let label = name::plain_line(text);
    if label.chars().count() > MAX_LABEL_CHARACTERS {
        return Err(TeacherError::LabelTooLong);
    }
    Ok(label.into())
}

/// Checks a class's length in minutes, and gives it in seconds.
fn check_minutes(minutes: i64) -> Result<i64, TeacherError> {
    if !(1..=MAX_MINUTES).contains(&minutes) {
        return Err(TeacherError::ClassMinutes);
    }
    Ok(minutes * 60)
}
