//! The room: the four parts together. The files beside this one each have one side of its work.

mod clock;
mod contests;
mod enrolment;
mod lines;
mod listing;
mod members;
mod overview;
mod players;
mod presence;
mod seat;
mod shared;
mod status;
mod teacher;
#[cfg(test)]
pub mod tests;
mod view;

use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tokio::time::Instant;
use tracing::{Span, error_span, info};

use super::class::Class;
use super::class::member::BoardRules;
use super::people::People;
use super::seats::{SeatState, Seats};
use super::sections::Sections;
use crate::metrics::Metrics;
use crate::session::{Event, ExamScore, Report, Rules};
use crate::store::{Change, EntrantRow, ExamRow, FileError, GameRow, PlayerId, Store};
pub use enrolment::Source;
pub use overview::Overview;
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

struct Room {
    people: People,
    sections: Sections,
    class: Class,
    seats: Seats,
    settings: Settings,
    /// Seeds each session's own generator, if the games are to be repeatable.
    seeds: Option<Xoshiro256PlusPlus>,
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
        let (mut people, mut sections) = (People::default(), Sections::default());
        let mut class = Class::new(BoardRules {
            rank_min_wins: settings.rank_min_wins,
            secret_fixed: settings.rules.secret.is_some(),
        });
        let store = Store::open(results, |change| {
            people.apply(&change);
            sections.apply(&change);
            class.apply(&change);
        })?;
        people.restart(store.contents.last_player);
        sections.restart(store.contents.last_section);
        let (seats, seeds) = (Seats::default(), settings.seed.map(SeedableRng::seed_from_u64));
        Ok(Self {
            people,
            sections,
            class,
            seats,
            settings,
            seeds,
            stopping: false,
            store,
            metrics,
        })
    }

    /// The one way in for all that is kept. So what is counted is stored.
    fn record(&mut self, change: Change) {
        self.people.apply(&change);
        self.sections.apply(&change);
        self.class.apply(&change);
        self.store.enqueue(change);
    }

    fn now(&self) -> i64 {
        (self.settings.clock)().as_second()
    }

    /// As the settings have them, unless the teacher has switched the coach.
    fn rules(&self) -> Rules {
        let coach = self.class.row().coach.unwrap_or(self.settings.rules.coach);
        Rules { coach, ..self.settings.rules }
    }

    fn span(&self, id: PlayerId) -> Span {
        let name = self.name(id);
        match self.seats.get(id).and_then(|seat| seat.client()) {
            Some(client) => client.span(name.as_deref()),
            None => error_span!("connection", player = name.as_deref()),
        }
    }

    /// Whether players are looking for the same digits, so that one's guesses would help another.
    fn guesses_are_private(&self) -> bool {
        self.settings.rules.secret.is_some() || self.class.running_race().is_some()
    }

    /// Whether a game that the player starts now would be recorded.
    fn has_room_for_a_game(&self, id: PlayerId) -> bool {
        let name = (self.is_named(id) || self.is_removed(id)).then_some(id);
        self.class.allowance.has_a_game_for(name) && self.store.has_room()
    }

    /// Takes a player back to the menu, and counts what that abandons.
    fn abandon_game(&mut self, id: PlayerId) {
        if let Some(seat) = self.seats.get_mut(id).filter(|seat| seat.session.has_progress()) {
            let event = seat.session.abandon();
            self.session_changed(id, event);
        }
    }

    /// Records what a session has come to, when its game has begun or ended.
    fn session_changed(&mut self, id: PlayerId, event: Option<Event>) {
        match event {
            Some(Event::GameEnded(report)) => self.record_game(id, report),
            Some(Event::ExamEnded(score)) => self.record_exam(id, score),
            Some(Event::RaceSolved(score)) => {
                if let Some((race, entry)) =
                    self.class.running_race().zip(self.class.race_entry(id))
                {
                    // Whole milliseconds, as they are stored, so that a restart shows the same order.
                    let time = Duration::from_millis(race.started.elapsed().as_millis() as u64);
                    self.record(Change::Entrant(EntrantRow { score, time, ..entry }));
                }
            }
            None => {}
        }
        self.people[id].lost_game = None;
        self.record_playing(id);
    }

    /// Keeps the results up to date on whether a restart would cost this player a game.
    fn record_playing(&mut self, id: PlayerId) {
        let Some(SeatState { session, .. }) = self.seats.get(id) else { return };
        let playing = session.unfinished().is_some() || session.is_in_an_exam();
        if self.people[id].playing != playing && self.is_named(id) {
            self.record(Change::Playing(id, playing));
        }
    }

    fn record_game(&mut self, player: PlayerId, report: Report) {
        let (game, outcome, moves) = (report.game.into(), report.outcome.into(), report.moves);
        self.metrics.games(game, outcome).inc();
        self.span(player).in_scope(|| info!(game, outcome, moves, "game finished"));
        let (seat, finished_at) = (&self.seats[player], self.now());
        let duration = seat.away_since().unwrap_or_else(Instant::now) - seat.began_at;
        let class = seat.began_in;
        self.record(Change::Game(GameRow { class, player, finished_at, duration, report }));
    }

    /// One that is broken off takes no more effort than a game, and so falls under the same limit.
    fn record_exam(&mut self, player: PlayerId, score: ExamScore) {
        let ExamScore { games, solved, total, repeatable, .. } = score;
        self.span(player).in_scope(|| info!(games, solved, total, repeatable, "exam ended"));
        if score.is_finished() || self.class.allowance.has_a_game_for(Some(player)) {
            let (class, finished_at) = (self.seats[player].began_in, self.now());
            self.record(Change::Exam(ExamRow { class, player, finished_at, score }));
        }
    }
}
