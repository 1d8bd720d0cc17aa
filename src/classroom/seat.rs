//! A connection's handle on its player. Dropping it frees the seat, after a panic too.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::time::Instant;
use tracing::{Span, error_span, info};

use super::room::Room;
use super::seats::Client;
use super::shared::Classroom;
use crate::metrics::Rejection;
use crate::session::{Answer, CloseReason, Lang, Prompt, Refusal, Reply, ReplyFormat};
use crate::store::PlayerId;

/// It stops working when the room ends the connection, as `resume` elsewhere or the teacher can.
/// From then on every `Err` here tells why.
pub struct Seat {
    pub classroom: Arc<Classroom>,
    pub client: Arc<Client>,
    pub(super) player: PlayerId,
    /// The session's, as last seen: the goodbye needs them when the player may be gone.
    prompt: Prompt,
    format: ReplyFormat,
}

impl Classroom {
    /// Gives a newcomer a seat, or the reason why there is none. `code` is one that they have
    /// brought along, and will resume with at once.
    pub fn admit(
        self: &Arc<Self>,
        peer: SocketAddr,
        lang: Lang,
        code: Option<&str>,
    ) -> Result<Seat, CloseReason> {
        let mut room = self.room.lock();
        let client = room.admit(peer, lang, code).inspect_err(|&reason| {
            if reason == CloseReason::ServerFull {
                self.metrics.refusals.count(Rejection::ServerFull);
                error_span!("connection", %peer).in_scope(|| info!("refused: the server is full"));
            }
        })?;
        let (player, prompt) = (client.id, room.seats[client.id].session.prompt());
        Ok(Seat {
            classroom: self.clone(),
            client,
            player,
            prompt,
            format: ReplyFormat::Words(lang),
        })
    }
}

impl Seat {
    /// Plays one line, which came at `now`.
    pub fn answer(&mut self, line: &str, now: Instant) -> Result<Answer, CloseReason> {
        let reply = self.in_room(|room, player| room.on_line(player, line, now))?;
        Ok(self.with_prompt(reply))
    }

    /// Answers a line that could not be read.
    pub fn refuse(&mut self, refusal: Refusal, now: Instant) -> Result<Answer, CloseReason> {
        let reply = self.in_room(|room, player| room.refuse(*player, None, refusal, now))?;
        Ok(self.with_prompt(reply))
    }

    pub fn prompt(&self) -> Prompt {
        self.prompt
    }

    /// `reply`, in this player's format and before their prompt.
    pub fn with_prompt(&self, reply: Reply) -> Answer {
        let order = self.classroom.settings.rules.hint_order;
        Answer { reply, prompt: self.prompt, format: self.format, order, practice: false }
    }

    /// Waits for the room's next notice, or the end. It is cancel safe.
    pub async fn next_notice(&mut self) -> Result<Answer, CloseReason> {
        loop {
            match self.take_notice()? {
                Some(notice) => return Ok(notice),
                None => self.client.news.notified().await,
            }
        }
    }

    pub fn take_notice(&mut self) -> Result<Option<Answer>, CloseReason> {
        let notice = self.in_room(|room, player| room.seats[*player].notices.pop_front())?;
        Ok(notice.map(|notice| self.with_prompt(Reply::Notice(notice))))
    }

    /// Does what the line `resume CODE` does.
    #[cfg(test)]
    pub fn resume(&mut self, code: &str) -> Result<Reply, CloseReason> {
        self.in_room(|room, player| room.resume(player, code).unwrap_or_else(Reply::Refused))
    }

    /// Becomes the owner of `code` exactly as they stood, and tells whether there is one.
    pub fn attach(&mut self, code: &str) -> Result<bool, CloseReason> {
        self.in_room(|room, player| room.attach(player, code).is_ok())
    }

    /// The player's name and code. A guest is given a code by being asked.
    pub fn identity(&mut self) -> Result<(Option<Arc<str>>, Option<String>), CloseReason> {
        self.in_room(|room, &mut id| {
            room.people.code(id);
            (room.name(id), room.own_code(id))
        })
    }

    /// The log's span for this connection, with the player's name.
    pub fn span(&self) -> Span {
        let name = self.classroom.room.lock().name(self.player);
        self.client.span(name.as_deref())
    }

    /// Whether no guess may be logged.
    pub fn guesses_are_private(&self) -> bool {
        self.classroom.room.lock().guesses_are_private()
    }

    /// Gives the seat up. The player's game is held if they can come back, and else abandoned.
    pub fn leave(&mut self, reason: CloseReason) {
        if self.client.ended.get().is_none() {
            self.classroom.room.lock().disconnect(self.player, reason);
        }
    }

    pub(super) fn in_room<T>(
        &mut self,
        act: impl FnOnce(&mut Room, &mut PlayerId) -> T,
    ) -> Result<T, CloseReason> {
        let mut room = self.classroom.room.lock();
        if let Some(&reason) = self.client.ended.get() {
            return Err(reason);
        }
        let result = act(&mut room, &mut self.player);
        let session = &room.seats[self.player].session;
        (self.prompt, self.format) = (session.prompt(), session.format());
        Ok(result)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.leave(CloseReason::Crashed);
    }
}
