//! The room joins the four parts: people, sections, the class and seats. Each file beside this one
//! adds the methods for one side of its work.
//!
//! To follow a player, read `seat.rs`, `lines.rs` and `scoring.rs`. To follow the teacher, read
//! `teacher.rs` and `decisions.rs`.

mod clock;
mod contests;
mod decisions;
mod enrolment;
mod erasing;
mod exams;
mod lines;
mod listing;
mod members;
mod overview;
mod participant;
mod players;
mod presence;
mod records;
mod register;
mod rosters;
mod scoring;
mod search;
mod seat;
mod shared;
mod status;
mod teacher;
#[cfg(test)]
pub mod tests;
mod undo;
mod view;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tracing::{Span, error_span};

use super::class::Class;
use super::class::member::BoardRules;
use super::people::People;
use super::seats::Seats;
use super::sections::Sections;
use crate::metrics::Metrics;
use crate::session::Rules;
use crate::store::{Change, FileError, PlayerId, Store};
pub use enrolment::{SaveMode, Source};
pub use exams::ExamChange;
pub use overview::Overview;
use records::Records;
pub use seat::Seat;
pub use shared::Classroom;
pub use status::Status;
pub use teacher::{NewClass, RoomChange};
pub use view::{Holder, View};

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub rules: Rules,
    pub max_players: usize,
    pub idle_timeout: Option<Duration>,
    pub rank_min_wins: u32,
    pub seed: Option<u64>,
    /// The time of day. Tests bring a clock of their own.
    pub clock: fn() -> Timestamp,
}

impl Settings {
    fn board_rules(&self) -> BoardRules {
        BoardRules { rank_min_wins: self.rank_min_wins, secret_fixed: self.rules.secret.is_some() }
    }
}

struct Room {
    people: People,
    sections: Sections,
    class: Class,
    seats: Seats,
    settings: Settings,
    /// Seeds each session's own generator, if the games are to be repeatable.
    seeds: Option<Xoshiro256PlusPlus>,
    /// Each decision changes this, which tells whether a preview of a list is out of date. It starts
    /// at random, so that a restart changes it too.
    lists_version: u32,
    stopping: bool,
    store: Arc<Store>,
    metrics: Arc<Metrics>,
}

impl Room {
    /// Sets the room up as the `results` left it.
    fn open(
        settings: Settings,
        results: Option<&Path>,
        metrics: Arc<Metrics>,
    ) -> Result<Self, FileError> {
        let mut records = Records::new(settings.board_rules());
        let store = Store::open(results, |change| records.apply(&change))?;
        let Records { mut people, mut sections, class } = records;
        people.restart(store.contents.last_player);
        sections.restart(store.contents.last_section);
        Ok(Self {
            people,
            sections,
            class,
            seats: Seats::default(),
            settings,
            seeds: settings.seed.map(SeedableRng::seed_from_u64),
            lists_version: rand::random(),
            stopping: false,
            store,
            metrics,
        })
    }

    /// Applies a change to the room, and queues it for the file. One function does both, so that
    /// whatever is counted is also stored.
    fn record(&mut self, change: Change) {
        self.people.apply(&change);
        self.sections.apply(&change);
        self.class.apply(&change, &self.people, &self.sections);
        self.store.enqueue(change);
    }

    fn now(&self) -> i64 {
        (self.settings.clock)().as_second()
    }

    /// The rules are as the settings have them, unless the teacher has switched the coach.
    fn rules(&self) -> Rules {
        let coach = self.class.row().coach.unwrap_or(self.settings.rules.coach);
        Rules { coach, ..self.settings.rules }
    }

    fn span(&self, id: PlayerId) -> Span {
        let name = self.participant(id).name();
        match self.seats.get(id).and_then(|seat| seat.client()) {
            Some(client) => client.span(name.as_deref()),
            None => error_span!("connection", player = name.as_deref()),
        }
    }

    /// Whether players are looking for the same digits, so that one's guesses would help another.
    fn guesses_are_private(&self) -> bool {
        self.settings.rules.secret.is_some() || self.class.running_race().is_some()
    }
}
