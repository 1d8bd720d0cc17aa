//! What the teacher can do. `overview.rs` is what they see.

use std::net::IpAddr;
use std::sync::Arc;

use jiff::Timestamp;
use serde::Deserialize;
use tokio::time::Instant;
use tracing::info;

use super::name;
use super::room::Room;
use super::shared::Classroom;
use crate::session::{Notice, Refusal};
use crate::store::{ClassRow, PlayerId};

const MAX_ANNOUNCEMENT_CHARACTERS: usize = 300;
pub const MAX_LABEL_CHARACTERS: usize = 40;
const MAX_RACE_GAMES: i64 = 5;
const MAX_RACE_SECONDS: i64 = 3_600;
/// A start within this time of a class's last result goes on with that class.
const RECENT_SECONDS: i64 = 30 * 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeacherError {
    UnknownPlayer,
    UnknownSection,
    /// Only a player with a name has a code to lose.
    Unnamed,
    BadName(Refusal),
    AnnouncementEmpty,
    AnnouncementTooLong,
    LabelTooLong,
    RaceGames,
    RaceSeconds,
    RaceRunning,
    NoRace,
}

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
    pub section: Option<u32>,
    /// The class that must be current, so that a request sent twice starts one (it is idempotent).
    pub after: Option<u32>,
}

impl Classroom {
    /// For the rest of this class, the player cannot change the name.
    pub fn rename(&self, id: PlayerId, text: &str) -> Result<(), TeacherError> {
        let room = &mut *self.room.lock();
        room.check_known(id)?;
        let name = room.people.check_name(text).map_err(TeacherError::BadName)?;
        let is_here = room.seats.connected(id).is_some() && room.hears_the_class(id);
        if !is_here && room.lesson.member(id).is_none() {
            // Only the name that their code brings changes.
            room.people.change(id, |person| person.name = Some(name));
            return Ok(());
        }
        if room.lesson.has_namesake(&name, id) {
            return Err(TeacherError::BadName(Refusal::NameTaken));
        }
        room.set_name(id, name.clone());
        room.lesson.lock_name(id);
        let (name, code) = (name.text(), room.own_code(id).map(Into::into));
        info!(player = id, ?name, "the teacher renamed a player");
        if let Some(seat) = room.seats.0.get_mut(&id) {
            seat.identified_in = seat.identified_in.max(room.people[id].last_class);
            seat.tell(Notice::Renamed { name, code });
        }
        Ok(())
    }

    pub fn remove(&self, id: PlayerId) -> Result<(), TeacherError> {
        (self.remove_all(&[id], None) > 0).then_some(()).ok_or(TeacherError::UnknownPlayer)
    }

    /// Removes these players, and all who are at `address`. Tells how many that was.
    pub fn remove_all(&self, ids: &[PlayerId], address: Option<IpAddr>) -> usize {
        let mut room = self.room.lock();
        let there = address.map_or(Vec::new(), |address| room.at_address(address));
        let mut removed = 0;
        for id in there.into_iter().chain(ids.iter().copied()) {
            if room.check_known(id).is_ok() && !room.is_removed(id) {
                room.remove(id);
                removed += 1;
            }
        }
        info!(players = removed, "the teacher removed players");
        removed
    }

    /// Whoever is connected as that player may be an impostor, and is not told the new code.
    pub fn new_code(&self, id: PlayerId) -> Result<String, TeacherError> {
        let mut room = self.room.lock();
        room.check_known(id)?;
        if room.is_removed(id) && room.people[id].listed.is_none() {
            return Err(TeacherError::UnknownPlayer);
        }
        room.people[id].name.as_ref().ok_or(TeacherError::Unnamed)?;
        let code = room.people.new_code(id).to_string();
        if let Some(seat) = room.seats.0.get_mut(&id) {
            // These would tell the code that is now void.
            seat.notices.retain(|notice| !matches!(notice, Notice::Renamed { .. }));
            if seat.is_connected() {
                seat.code_withheld = true;
                seat.tell(Notice::NewCode);
            }
        }
        info!(player = id, "the teacher issued a new code");
        Ok(code)
    }

    pub fn announce(&self, text: &str) -> Result<(), TeacherError> {
        let text: Arc<str> = name::plain_line(text).into();
        match text.chars().count() {
            0 => return Err(TeacherError::AnnouncementEmpty),
            1..=MAX_ANNOUNCEMENT_CHARACTERS => info!(?text, "announcement"),
            _ => return Err(TeacherError::AnnouncementTooLong),
        }
        let mut room = self.room.lock();
        room.lesson.announce(Some(text.clone()));
        room.tell_the_class(&Notice::Announcement(text));
        Ok(())
    }

    pub fn withdraw_announcement(&self) {
        let mut room = self.room.lock();
        room.lesson.announce(None);
        room.tell_the_class(&Notice::Redraw);
    }

    /// Gives the current class's number, and whether this call has started it.
    pub fn start_class(&self, new: &NewClass) -> Result<(u32, bool), TeacherError> {
        let mut room = self.room.lock();
        let mut label = check_label(new.label.as_deref().unwrap_or(""))?;
        match room.sections.get(new.section) {
            None if new.section.is_some() => return Err(TeacherError::UnknownSection),
            Some(section) if label.is_empty() => label = section.label.clone(),
            _ => {}
        }
        let starts = new.after.is_none_or(|after| after == room.lesson.number());
        if starts {
            room.start_class(label, new.section);
        }
        Ok((room.lesson.number(), starts))
    }

    /// Starts a class, unless the current one is empty or was active in the past half hour.
    pub fn start_class_unless_recent(&self) {
        let mut room = self.room.lock();
        let quiet_for = Timestamp::now().as_second() - room.lesson.active_at();
        if !room.lesson.is_empty() && quiet_for > RECENT_SECONDS {
            room.start_class("".into(), None);
        }
    }

    /// The current class, and whether it is empty.
    pub fn current_class(&self) -> (ClassRow, bool) {
        let lesson = &self.room.lock().lesson;
        (lesson.class().clone(), lesson.is_empty())
    }

    /// Gives the race's number in this class.
    pub fn start_race(&self, games: i64, seconds: i64) -> Result<u32, TeacherError> {
        let mut room = self.room.lock();
        room.end_race_if_due(Instant::now());
        match (games, seconds) {
            _ if room.lesson.running_race().is_some() => Err(TeacherError::RaceRunning),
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
        let room = self.room.lock();
        room.earlier_classes.iter().chain([room.lesson.class()]).cloned().collect()
    }

    pub fn change_room(&self, change: &RoomChange) -> Result<(), TeacherError> {
        let room = &mut *self.room.lock();
        let label = change.label.as_deref().map(check_label).transpose()?;
        room.settings.rules.coach = change.coach.unwrap_or(room.settings.rules.coach);
        room.lesson.change_class(|row| {
            row.label = label.unwrap_or(row.label.clone());
            row.open = change.open.unwrap_or(row.open);
            row.names_shown = change.names.unwrap_or(row.names_shown);
        });
        info!(change.coach, change.open, change.names, "the teacher changed the room");
        Ok(())
    }
}

impl Room {
    /// Nobody is in a new class until they join it.
    fn start_class(&mut self, label: Arc<str>, section: Option<u32>) {
        self.end_race();
        self.earlier_classes.push(self.lesson.class().clone());
        info!(class = self.lesson.number() + 1, ?label, "a new class has started");
        self.lesson = self.lesson.next(label, section);
        self.flood.start_class();
        // Only the last class's lists kept those who have neither a seat to hold nor a name.
        let is_gone = |id| match (&self.people[id], self.seats.get(id)) {
            (person, Some(seat)) => person.code.is_none() && !seat.is_connected(),
            (person, None) => person.code.is_none() || person.name.is_none(),
        };
        let gone: Vec<_> = self.people.iter().map(|it| it.id).filter(|&id| is_gone(id)).collect();
        gone.into_iter().for_each(|id| self.forget(id));
        for id in self.seats.ids(|_| true) {
            let (hears, seat) = (self.hears_the_class(id), &mut self.seats[id]);
            (seat.refused_in_a_row, seat.last_refused) = (0, None);
            if seat.is_connected() {
                // A visitor's page must still take down what the last class showed.
                seat.tell(if hears { Notice::NewClass } else { Notice::Redraw });
            }
        }
    }

    /// Who is connected from `address`, or was in this class, except visitors. On a lab's
    /// computer, whoever sat there in an earlier class is someone else.
    pub fn at_address(&self, address: IpAddr) -> Vec<PlayerId> {
        let there = self.people.iter().filter(|person| person.address == Some(address));
        let is_here = |&id: &_| self.seats.connected(id).is_some() || self.has_a_row(id);
        there
            .map(|person| person.id)
            .filter(|id| is_here(id) && self.hears_the_class(*id))
            .collect()
    }

    fn is_removed(&self, id: PlayerId) -> bool {
        self.lesson.member(id).is_some_and(|member| member.removed)
    }

    /// The teacher can find anyone but a guest who has left with no game.
    pub fn check_known(&self, id: PlayerId) -> Result<(), TeacherError> {
        let is_named = self.people.get(id).is_some_and(|person| person.name.is_some());
        let is_known = is_named || self.seats.connected(id).is_some() || self.has_a_row(id);
        is_known.then_some(()).ok_or(TeacherError::UnknownPlayer)
    }
}

pub fn check_label(text: &str) -> Result<Arc<str>, TeacherError> {
    let label = name::plain_line(text);
    (label.chars().count() <= MAX_LABEL_CHARACTERS)
        .then(|| label.into())
        .ok_or(TeacherError::LabelTooLong)
}
