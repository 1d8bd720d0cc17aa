//! The room's side of the race and the exam: who may start one, and who is told.

use rand::seq::SliceRandom;
use tokio::time::Instant;
use tracing::info;

use super::flood::Shares;
use super::lesson::Admission;
use super::room::Room;
use crate::game::baseball::Inning;
use crate::session::{Exam, Notice, RaceAttempt, Refusal, Reply, ReplyFormat};
use crate::store::{PlayerId, ResultRow};

/// An exam in progress takes about 15 KB, and at most 100. A listed student needs no place.
pub const MAX_EXAMS_AT_ONCE: usize = 1_000;

impl Room {
    /// Gives the race's number.
    pub fn start_race(&mut self, games: u8, seconds: u32) -> u32 {
        // After the bell, those who are still connected have not joined the class yet.
        let here = self.lesson.members().map(|(id, _)| id).chain(self.audience());
        let may_be_ranked = |&id: &PlayerId| {
            self.people[id].name.is_some()
                && matches!(self.admission(id), Admission::Member | Admission::MayJoin)
        };
        let race = self.lesson.start_race(games, seconds, here.filter(may_be_ranked).collect());
        self.tell_the_class(&Notice::RaceStarted { games, seconds });
        info!(race, games, seconds, "a race has started");
        race
    }

    /// Answers `race`.
    pub fn enter_race(&mut self, id: PlayerId) -> Result<Reply, Refusal> {
        self.lesson.class_of(id).ok_or(Refusal::NoRace)?;
        let connection = self.seats[id].client.id;
        let mut entry = self.lesson.new_entry(id, connection)?;
        self.check_for_a_grade(id)?;
        if self.seats[id].game_must_count() || self.seats[id].session.is_in_an_exam() {
            self.abandon_game(id);
        }
        let (race, session) = (self.lesson.race().expect("it runs"), &mut self.seats[id].session);
        let seconds_left = race.seconds_left().unwrap_or(0);
        entry.score.scripted = session.format() == ReplyFormat::Json;
        session.enter_race(RaceAttempt::new(race.row.secrets.clone(), entry.score));
        self.session_changed(id, None);
        self.lesson.use_up_attempt(connection);
        self.record(id, ResultRow::Race(entry));
        Ok(Reply::RaceEntered { seconds_left })
    }

    pub fn end_race_if_due(&mut self, now: Instant) {
        if self.lesson.race().and_then(|race| race.time_left(now)).is_some_and(|it| it.is_zero()) {
            self.end_race();
        }
    }

    /// Ends the race that is running, and tells whether there was one.
    pub fn end_race(&mut self) -> bool {
        let Some(row) = self.lesson.running_race().map(|race| race.row.clone()) else {
            return false;
        };
        self.lesson.end_race();
        let entrants: Vec<_> = self.lesson.entrants().map(|entry| entry.player).collect();
        for &id in &entrants {
            if let Some(seat) = self.seats.0.get_mut(&id) {
                seat.session.end_race();
                self.session_changed(id, None);
            }
        }
        for id in self.audience() {
            let place = self.lesson.race_entry(id).map(|entry| self.lesson.race_place(&entry));
            self.seats[id].tell(Notice::RaceEnded { secrets: row.secrets.clone(), place });
        }
        info!(race = row.race, entrants = entrants.len(), "the race has ended");
        true
    }

    /// Answers `exam`.
    pub fn start_exam(&mut self, id: PlayerId) -> Result<Reply, Refusal> {
        self.check_for_a_grade(id)?;
        if self.people[id].listed.is_none() && !self.examinees.contains(&id) {
            self.free_a_place_at_the_exam(id)?;
            self.examinees.insert(id);
        }
        self.abandon_game(id);
        // Not the session's generator: a seed must not give the order away.
        let mut secrets = Inning::all().to_vec();
        secrets.shuffle(&mut rand::rng());
        self.seats[id].session.start_exam(Exam::new(secrets));
        self.seats[id].began = (Instant::now(), self.lesson.class_of(id));
        self.session_changed(id, None);
        Ok(Reply::Nothing)
    }

    fn free_a_place_at_the_exam(&mut self, newcomer: PlayerId) -> Result<(), Refusal> {
        if self.examinees.len() >= MAX_EXAMS_AT_ONCE {
            let sits = |&id: &_| self.seats.get(id).is_some_and(|it| it.session.is_in_an_exam());
            self.examinees.retain(sits);
        }
        if self.examinees.len() >= MAX_EXAMS_AT_ONCE {
            let (address, mut shares) = (|id| self.seats[id].client.peer.ip(), Shares::default());
            self.examinees.iter().for_each(|&id| shares.take(address(id)));
            let greediest = shares.greediest(address(newcomer)).ok_or(Refusal::ExamsFull)?;
            let there = self.examinees.iter().copied().filter(|&id| address(id) == greediest);
            self.displace(there.collect());
        }
        Ok(())
    }

    /// A grade takes a name, and room to keep it: it is refused at the start, never dropped later.
    fn check_for_a_grade(&mut self, id: PlayerId) -> Result<(), Refusal> {
        self.people[id].name.as_ref().ok_or(Refusal::NameNeeded)?;
        let has_room = self.flood.has_room_for_a_grade(&self.people[id], &self.seats[id]);
        has_room.then_some(()).ok_or(Refusal::ResultsUnwritable)
    }
}
