//! The room's side of the race and the exam: who may start one, and who is told.

use std::time::Duration;

use rand::seq::{IndexedRandom, SliceRandom};
use rand::{rand_core::UnwrapErr, rngs::SysRng};
use tokio::time::Instant;
use tracing::info;

use super::Room;
use crate::classroom::class::race::Race;
use crate::game::baseball::Inning;
use crate::session::{Exam, Notice, RaceAttempt, RaceScore, Refusal, Reply, ReplyFormat};
use crate::store::{Change, EntrantRow, PlayerId, RaceRow};

/// An exam in progress takes about 15 KB, and at most 100. A listed student needs no place.
pub const MAX_EXAMS_AT_ONCE: usize = 1_000;

impl Room {
    /// Gives the race's number. Its secrets come from the system, so that no seed gives them away.
    pub(super) fn start_race(&mut self, games: u8, seconds: u32) -> u32 {
        let secrets = Inning::all().sample(&mut UnwrapErr(SysRng), games.into()).copied().collect();
        let race = self.class.race().map_or(1, |last| last.row.race + 1);
        let (class, started_at) = (self.class.id(), self.now());
        let row = RaceRow { class, race, started_at, seconds, secrets, ended_at: None };
        self.record(Change::Race(row));
        // After the bell, those who are still connected have not joined the class yet.
        let here = self.class.members().chain(self.audience());
        let named = here.filter(|&id| self.is_named(id)).collect();
        if let Some(race) = self.class.race_mut() {
            race.named_at_start = named;
        }
        self.tell_the_class(&Notice::RaceStarted { games, seconds });
        info!(race, games, seconds, "a race has started");
        race
    }

    /// The race, if the player may enter it. Only those who can place are let in, since anyone
    /// else could read the secrets for a friend.
    pub(super) fn race_open_to(&self, id: PlayerId) -> Result<&Race, Refusal> {
        let race = self.class.running_race().filter(|_| !self.is_removed(id));
        let race = race.ok_or(Refusal::NoRace)?;
        let connection = self.seats[id].client().map(|client| client.id);
        match self.class.row().section {
            _ if self.class.race_entry(id).is_some() => Err(Refusal::AlreadyRaced),
            _ if connection.is_some_and(|it| race.connections.contains(&it)) => {
                Err(Refusal::AlreadyRaced)
            }
            section @ Some(_) if section == self.sections.section_of(id) => Ok(race),
            Some(_) => Err(Refusal::NotOnTheList),
            None if !self.is_named(id) => Err(Refusal::NameNeeded),
            None if !race.named_at_start.contains(&id) => Err(Refusal::NamedTooLate),
            None => Ok(race),
        }
    }

    /// Answers `race`.
    pub(super) fn enter_race(&mut self, id: PlayerId) -> Result<Reply, Refusal> {
        let race = self.race_open_to(id)?;
        let seconds_left = race.seconds_left().unwrap_or(0);
        let RaceRow { class, race, secrets, .. } = race.row.clone();
        // A game under way is dropped uncounted. But that must not erase an exam, a hint, or
        // guesses at the fixed secret, which the next game has too.
        let session = &self.seats[id].session;
        let game = session.unfinished();
        if session.is_in_an_exam()
            || game.is_some_and(|it| it.moves_before_hint.is_some() || it.secret_fixed)
        {
            self.abandon_game(id);
        }
        let seat = &mut self.seats[id];
        let scripted = seat.session.format() == ReplyFormat::Json;
        let score = RaceScore { scripted, ..RaceScore::default() };
        seat.session.enter_race(RaceAttempt::new(secrets, score));
        seat.identified_in = Some(class);
        if let Some((race, client)) = self.class.race_mut().zip(seat.client()) {
            race.connections.insert(client.id);
        }
        self.session_changed(id, None);
        let entry =
            EntrantRow { class, race, player: id, ranked: true, score, time: Duration::ZERO };
        self.record(Change::Entrant(entry));
        Ok(Reply::RaceEntered { seconds_left })
    }

    pub(super) fn end_race_if_due(&mut self, now: Instant) {
        if self.class.race().and_then(|race| race.time_left(now)).is_some_and(|it| it.is_zero()) {
            self.end_race();
        }
    }

    /// Ends the race that is running, and tells whether there was one.
    pub(super) fn end_race(&mut self) -> bool {
        let Some(row) = self.class.running_race().map(|race| race.row.clone()) else {
            return false;
        };
        let (race, secrets) = (row.race, row.secrets.clone());
        self.record(Change::Race(RaceRow { ended_at: Some(self.now()), ..row }));
        for entry in self.class.entrants() {
            self.seats.get_mut(entry.player).into_iter().for_each(|seat| seat.session.end_race());
        }
        for id in self.audience() {
            let place = self.class.race_entry(id).map(|entry| self.class.race_place(&entry));
            self.tell(id, Notice::RaceEnded { secrets: secrets.clone(), place });
        }
        info!(race, entrants = self.class.entrants().count(), "the race has ended");
        true
    }

    /// Answers `exam`.
    pub(super) fn start_exam(&mut self, id: PlayerId) -> Result<Reply, Refusal> {
        if !self.is_named(id) {
            return Err(Refusal::NameNeeded);
        } else if self.store.error().is_some() {
            return Err(Refusal::ResultsUnwritable);
        } else if !self.is_listed(id) {
            if let Some(rivals) = self.seats.rivals_for_an_exam(id, MAX_EXAMS_AT_ONCE) {
                self.displace_one_of(rivals).ok_or(Refusal::ExamsFull)?;
            }
            self.seats.add_examinee(id);
        }
        self.abandon_game(id);
        // Not the session's generator: a seed must not give the order away.
        let mut secrets = Inning::all().to_vec();
        secrets.shuffle(&mut rand::rng());
        let seat = &mut self.seats[id];
        seat.session.start_exam(Exam::new(secrets));
        (seat.began_at, seat.began_in) = (Instant::now(), self.class.of(id));
        seat.identified_in = Some(self.class.id());
        self.session_changed(id, None);
        Ok(Reply::Nothing)
    }
}
