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

/// An exam in progress takes about 15 KB of memory, and 100 KB at most. The exams of listed
/// students do not count towards this limit.
pub const MAX_EXAMS_AT_ONCE: usize = 1_000;

impl Room {
    /// Gives the race's number. Its secrets come from the system, so that no seed gives them away.
    pub(super) fn start_race(&mut self, games: u8, seconds: u32) -> u32 {
        let secrets = Inning::all().sample(&mut UnwrapErr(SysRng), games.into()).copied().collect();
        let race = self.class.race().map_or(1, |last| last.row.race + 1);
        let class = self.class.id();
        let row = RaceRow { class, race, started_at: self.now(), seconds, secrets, ended_at: None };
        self.record(Change::Race(row));
        // Those who have stayed connected since the last class may not have joined this one yet.
        let here = self.class.members().chain(self.audience());
        let named = here.filter(|&id| self.participant(id).is_named()).collect();
        if let Some(race) = self.class.race_mut() {
            race.named_at_start = named;
        }
        self.tell_the_class(&Notice::RaceStarted { games, seconds });
        info!(race, games, seconds, "a race has started");
        race
    }

    /// The race, if the player may enter it. Only those who can get a rank are let in, since anyone
    /// else could read the secrets for a friend.
    pub(super) fn race_open_to(&self, id: PlayerId) -> Result<&Race, Refusal> {
        let player = self.participant(id);
        let race = match self.class.running_race() {
            Some(race) if !player.is_removed() => race,
            _ => return Err(Refusal::NoRace),
        };
        // Each player races once. Changing names does not give a second try.
        let client = self.seats[id].client();
        let connection_has_raced = client.is_some_and(|it| race.connections.contains(&it.id));
        if self.class.race_entry(id).is_some() || connection_has_raced {
            return Err(Refusal::AlreadyRaced);
        }
        match self.class.row().section {
            Some(section) if self.sections.section_of(id) == Some(section) => Ok(race),
            Some(_) => Err(Refusal::NotOnTheList),
            None if !player.is_named() => Err(Refusal::NameNeeded),
            None if !race.named_at_start.contains(&id) => Err(Refusal::NamedTooLate),
            None => Ok(race),
        }
    }

    /// Answers `race`.
    pub(super) fn enter_race(&mut self, id: PlayerId) -> Result<Reply, Refusal> {
        let race = self.race_open_to(id)?;
        let seconds_left = race.seconds_left().unwrap_or(0);
        let RaceRow { class, race, secrets, .. } = race.row.clone();
        // Entering a race normally drops the game under way without counting it. Three things count
        // as abandoned instead, so that a race cannot be used to erase them: an exam, a game with a
        // hint, and guesses at the fixed secret, which the player could reuse in their next game.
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
        if let Some(race) = self.class.race_mut()
            && let Some(client) = seat.client()
        {
            race.connections.insert(client.id);
        }
        self.session_changed(id, None);
        let player = self.signed_in_as(id);
        self.seats[id].entrant = Some(player);
        let entry = EntrantRow { class, race, player, ranked: true, score, time: Duration::ZERO };
        self.record(Change::Entrant(entry));
        Ok(Reply::RaceEntered { seconds_left })
    }

    pub(super) fn end_race_if_due(&mut self, now: Instant) {
        if let Some(race) = self.class.race()
            && race.time_left(now) == Some(Duration::ZERO)
        {
            self.end_race();
        }
    }

    /// Ends the race that is running, and tells whether there was one.
    pub(super) fn end_race(&mut self) -> bool {
        let Some(row) = self.class.running_race().map(|race| race.row.clone()) else {
            return false;
        };
        let race = row.race;
        let secrets = row.secrets.clone();
        self.record(Change::Race(RaceRow { ended_at: Some(self.now()), ..row }));
        for id in self.seats.ids(|_| true) {
            self.end_race_of(id);
        }
        for id in self.audience() {
            let result = self.class.race_entry(id).map(|entry| self.class.race_result(&entry));
            self.tell(id, Notice::RaceEnded { secrets: secrets.clone(), result });
        }
        info!(race, entrants = self.class.entrants().count(), "the race has ended");
        true
    }

    /// Ends a player's attempt at the race, if they are in one.
    pub(super) fn end_race_of(&mut self, id: PlayerId) {
        if let Some(seat) = self.seats.get_mut(id) {
            seat.session.end_race();
        }
    }

    /// Answers `exam`.
    pub(super) fn start_exam(&mut self, id: PlayerId) -> Result<Reply, Refusal> {
        if !self.participant(id).is_named() {
            return Err(Refusal::NameNeeded);
        }
        if self.store.error().is_some() {
            return Err(Refusal::ResultsUnwritable);
        }
        if !self.participant(id).is_enrolled() {
            if let Some(rivals) = self.seats.rivals_for_an_exam(id, MAX_EXAMS_AT_ONCE)
                && !self.displace_one_of(rivals)
            {
                return Err(Refusal::ExamsFull);
            }
            self.seats.add_examinee(id);
        }
        self.abandon_game(id);
        // This does not use the session's generator, since a seed must not give the order away.
        let mut secrets = Inning::all().to_vec();
        secrets.shuffle(&mut rand::rng());
        let seat = &mut self.seats[id];
        seat.session.start_exam(Exam::new(secrets));
        seat.identified_in = Some(self.class.id());
        self.note_beginning(id, Instant::now());
        self.session_changed(id, None);
        Ok(Reply::Nothing)
    }
}
