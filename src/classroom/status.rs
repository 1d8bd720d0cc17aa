//! How a student is doing, in the one word that the teacher's page counts and filters by.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::attendance::Attendance;
use super::player::Player;
use super::room::Room;
use crate::session::{Game, Outcome};

/// In one game. That is about twice what the coach needs.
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
}

/// A sign that a student needs help. Each goes away when they do better.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Struggle {
    Refused,
    Guesses,
    Abandoned,
}

/// The first that applies. A student who is stuck and then stops typing still needs help.
pub fn status(room: &Room, player: &Player, attendance: &Attendance) -> Status {
    if attendance.removed {
        Status::Removed
    } else if player.client().is_none() {
        Status::Left
    } else if struggle(player, attendance).is_some() {
        Status::Struggling
    } else if !has_started(room, player, attendance) {
        Status::NotStarted
    } else if player.last_line.elapsed() >= SILENT_AFTER {
        Status::Silent
    } else {
        Status::Playing
    }
}

pub fn struggle(player: &Player, attendance: &Attendance) -> Option<Struggle> {
    let games = |outcome| attendance.card.games(outcome);
    let (abandoned, won, lost) =
        (games(Outcome::Abandoned), games(Outcome::Won), games(Outcome::Lost));
    if player.refused_in_a_row >= MANY_REFUSED_IN_A_ROW {
        Some(Struggle::Refused)
    } else if matches!(player.session.playing(), Some((Game::Baseball, MANY_GUESSES..)))
        && !player.session.is_in_an_exam()
    {
        Some(Struggle::Guesses)
    } else if abandoned >= MANY_ABANDONED && abandoned > won.saturating_add(lost) {
        Some(Struggle::Abandoned)
    } else {
        None
    }
}

fn has_started(room: &Room, player: &Player, attendance: &Attendance) -> bool {
    player.session.has_progress()
        || attendance.card != Default::default()
        || attendance.exams > 0
        || room.class.race.as_ref().is_some_and(|race| race.entrants.contains_key(&player.id))
}
