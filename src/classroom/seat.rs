//! A connection's way into the classroom. Dropping it frees the seat, after a panic too.

use std::mem;
use std::sync::Arc;

use tokio::time::Instant;
use tracing::info;

use super::room::Room;
use super::roster::Player;
use super::{Classroom, Code, Desk, Name};
use crate::game::baseball::Baseball;
use crate::session::{Action, Event, Notice, Reason, Refusal, Reply, Report, Step};
use crate::store::PlayerId;

pub struct Seat {
    pub classroom: Arc<Classroom>,
    pub desk: Arc<Desk>,
    left: bool,
}

impl Seat {
    pub(super) fn new(classroom: Arc<Classroom>, desk: Arc<Desk>) -> Self {
        classroom.metrics.players.inc();
        desk.span().in_scope(|| info!("connected"));
        Self { classroom, desk, left: false }
    }

    /// Puts a line to the session, and any news from it to the room. A line that could not be
    /// read comes as its refusal. `Err` means that the seat has been taken away.
    pub fn play(&self, line: Result<&str, Refusal>, now: Instant) -> Result<Action, Reason> {
        let mut state = self.desk.state();
        state.vacated.map_or(Ok(()), Err)?;
        state.last_line = now;
        let Step { action, event } = match line {
            Ok(line) => state.session.step(line),
            Err(refusal) => return Ok(Action::Say(Reply::Refused(refusal))),
        };
        let (player, started) = (state.player, state.game_started);
        if let Some(Event::Started) = event {
            state.game_started = now;
        }
        drop(state);
        match event {
            None | Some(Event::Started) => {}
            Some(Event::Hinted(report)) => {
                self.classroom.room.lock().roster.add_hint(player, report)
            }
            Some(Event::Ended(report)) => {
                self.classroom.room.lock().record(player, report, now - started);
                self.log_game(report);
            }
        }
        Ok(action)
    }

    pub fn name(&self, text: &str) -> Result<Reply, Reason> {
        self.in_room(|room, player| {
            let named = Name::new(text).and_then(|name| {
                let code = room.roster.set_name(player, name.clone())?.to_string();
                Ok(Reply::Named { name: name.text(), code })
            });
            named.unwrap_or_else(Reply::Refused)
        })
    }

    pub fn resume(&self, code: &str) -> Result<Reply, Reason> {
        self.in_room(|room, _| match Code::parse(code).and_then(|code| room.roster.find(code)) {
            Some(player) => {
                room.resume(&self.desk, player);
                let state = self.desk.state();
                let clues =
                    state.session.baseball().into_iter().flat_map(Baseball::first_clues).collect();
                Reply::Resumed { name: room.roster.name(player), clues }
            }
            None => Reply::Refused(Refusal::UnknownCode),
        })
    }

    pub fn score(&self) -> Result<Reply, Reason> {
        self.in_room(|room, player| {
            Reply::Score(Box::new(room.roster.get(player).map(Player::card).unwrap_or_default()))
        })
    }

    pub fn top(&self) -> Result<Reply, Reason> {
        self.in_room(|room, _| Reply::Top(room.roster.tables()))
    }

    /// The next notice that the bell rang for, or else the reason to close.
    pub fn next_notice(&self) -> Result<Option<Notice>, Reason> {
        let mut state = self.desk.state();
        state.vacated.map_or_else(|| Ok(state.notices.pop_front()), Err)
    }

    /// Gives the seat up. The player's game is held if they can come back, and else abandoned.
    pub fn leave(&mut self, reason: Reason) {
        if mem::replace(&mut self.left, true) {
            return;
        }
        let reason =
            self.in_room(|room, player| room.dismiss(player, reason)).err().unwrap_or(reason);
        self.classroom.metrics.players.dec();
        self.classroom.metrics.disconnects.count(reason);
        self.desk.span().in_scope(|| info!(reason = <&str>::from(reason), "disconnected"));
    }

    fn in_room<T>(&self, act: impl FnOnce(&mut Room, PlayerId) -> T) -> Result<T, Reason> {
        self.classroom.as_player(&self.desk, act)
    }

    fn log_game(&self, Report { game, outcome, moves, .. }: Report) {
        let (game, outcome): (&str, &str) = (game.into(), outcome.into());
        self.desk.span().in_scope(|| info!(game, outcome, moves, "game finished"));
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.leave(Reason::Crashed);
    }
}
