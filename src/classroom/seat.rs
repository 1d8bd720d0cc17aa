//! A connection's way into the classroom. Dropping it frees the seat, after a panic too.

use std::mem;
use std::sync::Arc;

use tokio::time::Instant;
use tracing::info;

use super::room::{Room, Sitting};
use super::{Classroom, Desk, Name};
use crate::game::baseball::Baseball;
use crate::session::{Action, Event, Notice, Reason, Refusal, Reply, Step};
use crate::store::PlayerId;

pub struct Seat {
    pub classroom: Arc<Classroom>,
    pub desk: Arc<Desk>,
    left: bool,
}

impl Seat {
    pub(super) fn new(classroom: Arc<Classroom>, desk: Arc<Desk>) -> Self {
        classroom.metrics.players.inc();
        desk.origin.span().in_scope(|| info!("connected"));
        Self { classroom, desk, left: false }
    }

    /// Puts a line to the session, and any news from it to the room. `Err`, here and below,
    /// means that the seat has been taken away.
    pub fn play(&self, line: &str, now: Instant) -> Result<Action, Reason> {
        let Step { action, event } = {
            let mut state = self.desk.state();
            state.still_seated()?;
            state.last_line = now;
            state.session.step(line)
        };
        if let Some(event) = event {
            self.in_room(|room, player| match event {
                Event::Started => {
                    let mut state = self.desk.state();
                    (state.game_started, state.game_class) = (now, room.class);
                }
                Event::Hinted(report) => room.roster.add_hint(player, report),
                Event::Ended(report) => room.record(player, report, Sitting::at(&self.desk)),
            })?;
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
        self.in_room(|room, _| match room.roster.find(code) {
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
        self.in_room(|room, player| Reply::Scorecard(Box::new(room.roster.card(player))))
    }

    pub fn top(&self) -> Result<Reply, Reason> {
        self.in_room(|room, _| Reply::Top(room.roster.tables()))
    }

    /// The next notice that the bell rang for, or else the reason to close.
    pub fn next_notice(&self) -> Result<Option<Notice>, Reason> {
        let mut state = self.desk.state();
        state.still_seated()?;
        Ok(state.notices.pop_front())
    }

    /// Gives the seat up. The player's game is held if they can come back, and else abandoned.
    pub fn leave(&mut self, reason: Reason) {
        if mem::replace(&mut self.left, true) {
            return;
        }
        let reason = match self.in_room(|room, player| room.dismiss(player, reason)) {
            Ok(()) => reason,
            Err(dismissed_for) => dismissed_for,
        };
        self.classroom.metrics.players.dec();
        self.classroom.metrics.disconnects.count(reason);
        self.desk.origin.span().in_scope(|| info!(reason = <&str>::from(reason), "disconnected"));
    }

    fn in_room<T>(&self, act: impl FnOnce(&mut Room, PlayerId) -> T) -> Result<T, Reason> {
        self.classroom.as_player(&self.desk, act)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.leave(Reason::Crashed);
    }
}
