//! How a player is doing, in the one word that the teacher's page counts and filters by.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::Room;
use crate::classroom::class::member::Member;
use crate::classroom::class::scorecard::Scorecard;
use crate::classroom::name::Name;
use crate::classroom::people::Person;
use crate::classroom::seats::SeatState;
use crate::session::{Game, Outcome};
use crate::store::{RosterEntry, SectionRow};

/// A player is struggling after this many guesses in one game, about twice what the coach needs.
const MANY_GUESSES: u32 = 10;
const MANY_REFUSED_IN_A_ROW: u32 = 3;
const MANY_ABANDONED: u32 = 3;
const SILENT_AFTER: Duration = Duration::from_secs(120);

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, VariantArray,
)]
#[serde(rename_all = "snake_case")]
pub enum Status {
    NotStarted,
    Playing,
    Struggling,
    Silent,
    Left,
    Removed,
    /// Not in this class.
    Absent,
}

/// A sign that a student needs help. Each goes away when they do better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Struggle {
    Refused,
    Guesses,
    Abandoned,
}

/// What each part of the room has on one player.
#[derive(Clone, Copy)]
pub(super) struct Profile<'a> {
    pub person: &'a Person,
    pub enrolment: Option<(&'a SectionRow, &'a RosterEntry)>,
    pub member: Option<&'a Member>,
    /// `None` for a visitor, whose game is no business of this class.
    pub seat: Option<&'a SeatState>,
}

impl<'a> Profile<'a> {
    pub fn of(room: &'a Room, person: &'a Person) -> Self {
        let id = person.id;
        let seat = if room.participant(id).is_a_visitor() { None } else { room.seats.get(id) };
        Self { person, enrolment: room.sections.entry_of(id), member: room.class.member(id), seat }
    }

    /// A member's name as the class shows it, or the own name of anyone else.
    pub fn name(self) -> Option<&'a Name> {
        match self.member {
            Some(member) => member.name.as_ref(),
            None => self.person.name(),
        }
    }

    pub fn connection(self) -> Option<&'a SeatState> {
        self.seat.filter(|seat| seat.is_connected())
    }

    pub fn scorecard(self) -> Scorecard {
        self.member.map_or_else(Scorecard::default, |member| member.scorecard)
    }

    /// The first status that applies. A student who is stuck and then stops typing still needs help, and
    /// so does one who cannot get in.
    pub fn status(self) -> Status {
        match (self.member, self.connection()) {
            (Some(member), _) if member.removed => Status::Removed,
            (Some(_), None) => Status::Left,
            (None, Some(seat)) if seat.refused_in_a_row < MANY_REFUSED_IN_A_ROW => Status::Absent,
            (_, Some(_)) if self.struggle().is_some() => Status::Struggling,
            (None, _) => Status::Absent,
            (Some(member), Some(seat)) if !has_started(member, seat) => Status::NotStarted,
            (_, Some(seat)) if seat.last_line.elapsed() >= SILENT_AFTER => Status::Silent,
            _ => Status::Playing,
        }
    }

    pub fn struggle(self) -> Option<Struggle> {
        let games = |outcome| self.member.map_or(0, |member| member.scorecard.games(outcome));
        let abandoned = games(Outcome::Abandoned);
        let finished = games(Outcome::Won).saturating_add(games(Outcome::Lost));
        let session = self.seat.map(|seat| &seat.session).filter(|it| !it.is_in_an_exam());
        if self.seat.is_some_and(|seat| seat.refused_in_a_row >= MANY_REFUSED_IN_A_ROW) {
            Some(Struggle::Refused)
        } else if let Some((Game::Baseball, MANY_GUESSES..)) = session.and_then(|it| it.playing()) {
            Some(Struggle::Guesses)
        } else if abandoned >= MANY_ABANDONED && abandoned > finished {
            Some(Struggle::Abandoned)
        } else {
            None
        }
    }
}

fn has_started(member: &Member, seat: &SeatState) -> bool {
    seat.session.has_progress()
        || member.scorecard != Scorecard::default()
        || member.exams > 0
        || member.race_entry.is_some()
}
