//! Records the results that sessions report: games, exams and race entries.

use std::time::Duration;

use tokio::time::Instant;
use tracing::info;

use super::Room;
use super::participant::Admission;
use crate::session::{Event, ExamScore, Notice, Outcome, RaceScore, Report, Uncounted};
use crate::store::{Change, EntrantRow, ExamRow, GameRow, PlayerId};

impl Room {
    /// Whether a game that the player starts now would be recorded.
    pub(super) fn has_room_for_a_game(&self, id: PlayerId) -> bool {
        let player = self.participant(id);
        let has_own_allowance = player.is_named() || player.is_removed();
        // `None` stands for the allowance that all guests share.
        let account = if has_own_allowance { Some(id) } else { None };
        self.class.allowance.has_a_game_for(account) && self.store.has_room()
    }

    /// A game or an exam belongs to the class in which it begins. A visitor's belongs to none.
    pub(super) fn note_beginning(&mut self, id: PlayerId, now: Instant) {
        let is_a_member = self.participant(id).admission() == Admission::Member;
        let seat = &mut self.seats[id];
        seat.began_at = now;
        seat.began_in = if is_a_member { Some(self.class.id()) } else { None };
    }

    /// Takes a player back to the menu, and counts what that abandons.
    pub(super) fn abandon_game(&mut self, id: PlayerId) {
        if let Some(seat) = self.seats.get_mut(id)
            && seat.session.has_progress()
        {
            let event = seat.session.abandon();
            self.session_changed(id, event);
        }
    }

    /// Call this when a player's game has begun or ended. It records the result, if there is one,
    /// and whether they are now playing. It also clears the news of an earlier game that was lost.
    pub(super) fn session_changed(&mut self, id: PlayerId, event: Option<Event>) {
        match event {
            Some(Event::GameEnded(report)) => self.record_game(id, report),
            Some(Event::ExamEnded(score)) => self.record_exam(id, score),
            Some(Event::RaceSolved(score)) => self.record_race_score(id, score),
            None => {}
        }
        self.people[id].lost_game = None;
        self.record_playing(id);
    }

    /// Keeps the results up to date on whether a restart would cost this player a game.
    pub(super) fn record_playing(&mut self, id: PlayerId) {
        let Some(seat) = self.seats.get(id) else { return };
        let playing = seat.session.unfinished().is_some() || seat.session.is_in_an_exam();
        if self.people[id].playing != playing && self.participant(id).is_named() {
            self.record(Change::Playing(id, playing));
        }
    }

    fn record_game(&mut self, id: PlayerId, report: Report) {
        let game = report.game.into();
        let outcome = report.outcome.into();
        self.metrics.games(game, outcome).inc();
        self.span(id).in_scope(|| info!(game, outcome, moves = report.moves, "game finished"));

        let seat = &self.seats[id];
        let class = seat.began_in;
        let duration = seat.away_since().unwrap_or_else(Instant::now) - seat.began_at;
        let player = self.signed_in_as(id);
        let finished_at = self.now();
        self.record(Change::Game(GameRow { class, player, finished_at, duration, report }));
        if class != Some(self.class.id()) && report.outcome != Outcome::Abandoned {
            self.tell_why_uncounted(id);
        }
    }

    /// Tells a player why their game is not on the board. A removed player is not told, since they
    /// heard it when they came back.
    fn tell_why_uncounted(&self, id: PlayerId) {
        let player = self.participant(id);
        if !player.is_a_visitor() {
            self.tell(id, Notice::NotOnTheBoard(Uncounted::EarlierClass));
        } else if !player.is_removed() {
            self.tell(id, Notice::NotOnTheBoard(Uncounted::OtherSection));
        }
    }

    /// A finished exam is always stored. An unfinished one is as easy to make as a game, so it is
    /// stored only while the player's allowance of games lasts.
    fn record_exam(&mut self, id: PlayerId, score: ExamScore) {
        let ExamScore { games, solved, total, repeatable, .. } = score;
        self.span(id).in_scope(|| info!(games, solved, total, repeatable, "exam ended"));
        if score.is_finished() || self.class.allowance.has_a_game_for(Some(id)) {
            let class = self.seats[id].began_in;
            let player = self.signed_in_as(id);
            self.record(Change::Exam(ExamRow { class, player, finished_at: self.now(), score }));
        }
    }

    fn record_race_score(&mut self, id: PlayerId, score: RaceScore) {
        if let Some(race) = self.class.running_race()
            && let Some(entry) = self.class.race_entry(id)
        {
            // Whole milliseconds, as they are stored, so that a restart shows the same order.
            let time = Duration::from_millis(race.started.elapsed().as_millis() as u64);
            self.record(Change::Entrant(EntrantRow { score, time, ..entry }));
        }
    }
}
