//! What the teacher can do with the class as a whole. `overview.rs` is what they see.

use std::sync::Arc;

use serde::Deserialize;
use tokio::time::Instant;
use tracing::info;

use super::Room;
use super::shared::Classroom;
use crate::classroom::error::{MAX_LABEL_CHARACTERS, TeacherError};
use crate::classroom::name;
use crate::session::Notice;
use crate::store::{Change, ClassId, ClassRow, SectionId};

const MAX_ANNOUNCEMENT_CHARACTERS: usize = 300;
const MAX_RACE_GAMES: i64 = 5;
const MAX_RACE_SECONDS: i64 = 3_600;
const DEFAULT_MINUTES: i64 = 120;
const MAX_MINUTES: i64 = 24 * 60;
/// How long after its end a class can be extended. Any later, it would be another meeting.
const SECONDS_TO_EXTEND: i64 = 60 * 60;
/// A class that has run over its end is still meeting, if its last game is no older than this.
const RECENT_SECONDS: i64 = 30 * 60;

/// What can change with no restart. What is left out stays as it is.
#[derive(Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct RoomChange {
    pub coach: Option<bool>,
    pub open: Option<bool>,
    pub names: Option<bool>,
    pub label: Option<String>,
}

#[derive(Debug, Default, Deserialize)]
pub struct NewClass {
    /// By default the section's.
    pub label: Option<String>,
    pub section: Option<SectionId>,
    pub minutes: Option<i64>,
    /// Whether the section's students who are connected attend at once.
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
        let seconds = check_minutes(new.minutes.unwrap_or(DEFAULT_MINUTES))?;
        match new.section.map(|section| room.sections.get(section)) {
            Some(None) => return Err(TeacherError::UnknownSection),
            Some(Some(section)) if label.is_empty() => label = section.label.clone(),
            _ => {}
        }
        let starts = new.after.is_none_or(|after| after == room.class.id());
        if starts {
            room.start_class(label, new.section, seconds);
            for id in room.audience() {
                if new.count_present && new.section.is_some() && room.is_listed(id) {
                    room.join(id);
                }
            }
        }
        Ok((room.class.id(), starts))
    }

    /// Starts a class if the current one is over, and has anything in it.
    pub fn start_class_if_over(&self) {
        let mut room = self.room.lock();
        let (now, class) = (room.now(), &room.class);
        let has_run_over = class.last_played_at().is_some_and(|at| now - at <= RECENT_SECONDS);
        if !class.is_running(now) && !has_run_over && !class.is_empty() {
            room.start_class("".into(), None, DEFAULT_MINUTES * 60);
        }
    }

    /// Play goes on, and the board stays. Joining is no longer attendance.
    pub fn end_class(&self) {
        let mut room = self.room.lock();
        let now = room.now();
        room.change_class(|row| row.ends_at = row.ends_at.min(Some(now)));
    }

    pub fn extend_class(&self, minutes: i64) -> Result<(), TeacherError> {
        let (seconds, mut room) = (check_minutes(minutes)?, self.room.lock());
        if !room.may_extend_class() {
            return Err(TeacherError::ClassOver);
        }
        let now = room.now();
        room.change_class(|row| row.ends_at = row.ends_at.map(|end| end.max(now) + seconds));
        // Whoever came after the old end, and is still here, is in time now.
        for id in room.audience() {
            if room.class.member(id).is_some() {
                room.join(id);
            }
        }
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
        match (games, seconds) {
            _ if room.class.running_race().is_some() => Err(TeacherError::RaceRunning),
            (1..=MAX_RACE_GAMES, 1..=MAX_RACE_SECONDS) => {
                Ok(room.start_race(games as u8, seconds as u32))
            }
            (1..=MAX_RACE_GAMES, _) => Err(TeacherError::RaceSeconds),
            _ => Err(TeacherError::RaceGames),
        }
    }

    pub fn end_race(&self) -> Result<(), TeacherError> {
        self.room.lock().end_race().then_some(()).ok_or(TeacherError::NoRace)
    }

    pub fn classes(&self) -> Vec<ClassRow> {
        self.room.lock().class.all().cloned().collect()
    }

    pub fn change_room(&self, change: &RoomChange) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        let label = change.label.as_deref().map(check_label).transpose()?;
        room.change_class(|row| {
            row.label = label.unwrap_or(row.label.clone());
            row.open = change.open.unwrap_or(row.open);
            row.names_shown = change.names.unwrap_or(row.names_shown);
            row.coach = change.coach.or(row.coach).filter(|&it| it != self.settings.rules.coach);
        });
        if change.coach.or(change.open).is_some() {
            room.seats.online_players().for_each(|id| room.tell(id, Notice::Redraw));
        }
        info!(change.coach, change.open, change.names, "the teacher changed the room");
        Ok(())
    }
}

impl Room {
    /// The stop has ended any race. The class of a new file begins now.
    pub(super) fn go_on_after_a_stop(&mut self) {
        self.end_race();
        if self.class.row().started_at.is_none() {
            let now = self.now();
            let times = (Some(now), Some(now + DEFAULT_MINUTES * 60));
            self.change_class(|row| (row.started_at, row.ends_at) = times);
        }
    }

    /// It is empty and open. Hidden names stay hidden, and the coach stays as it is.
    fn start_class(&mut self, label: Arc<str>, section: Option<SectionId>, seconds: i64) {
        self.end_race();
        let (class, now) = (self.class.id().next(), self.now());
        info!(class = class.0, ?label, "a new class has started");
        // Only the last class's lists kept the guests who cannot come back to a seat.
        let can_come_back = |id| {
            let has_pass = self.people[id].code().is_some();
            self.seats.get(id).is_some_and(|seat| has_pass || seat.is_connected())
        };
        let guests = self.people.iter().filter(|it| it.name().is_none()).map(|it| it.id);
        let gone: Vec<_> = guests.filter(|&id| !can_come_back(id)).collect();
        self.change_class(|row| {
            let (started_at, ends_at) = (Some(now), Some(now + seconds));
            *row = ClassRow { class, label, started_at, ends_at, section, open: true, ..*row };
        });
        gone.into_iter().for_each(|id| self.forget_guest(id));
        for id in self.seats.ids(|_| true) {
            let (hears, seat) = (self.hears_the_class(id), &mut self.seats[id]);
            (seat.refused_in_a_row, seat.last_refused) = (0, None);
            // A visitor's page must still take down what the last class showed.
            seat.tell(if hears { Notice::NewClass } else { Notice::Redraw });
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
    (label.chars().count() <= MAX_LABEL_CHARACTERS)
        .then(|| label.into())
        .ok_or(TeacherError::LabelTooLong)
}

/// Gives the seconds.
fn check_minutes(minutes: i64) -> Result<i64, TeacherError> {
    (1..=MAX_MINUTES).contains(&minutes).then(|| minutes * 60).ok_or(TeacherError::ClassMinutes)
}
