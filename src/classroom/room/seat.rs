//! A connection's handle on its player. Dropping it frees the seat, after a panic too.

use std::net::SocketAddr;
use std::sync::Arc;

use tokio::time::Instant;
use tracing::{Span, error_span, info};

use super::Room;
use super::shared::Classroom;
use crate::classroom::seats::{Client, ConnectionId, Notices};
use crate::metrics::Rejection;
use crate::session::{Answer, CloseReason, Lang, Prompt, Refusal, Reply, ReplyFormat};
use crate::store::PlayerId;

/// A seat stops working when the room ends its connection: the player has resumed elsewhere, say,
/// or the teacher has removed them. From then on, every method gives the reason as its `Err`.
pub struct Seat {
    pub classroom: Arc<Classroom>,
    pub client: Arc<Client>,
    /// A copy of the client's number, which spares each line a cache miss.
    connection: ConnectionId,
    notices: Notices,
    /// These three are copies from the session, as it last stood. The goodbye needs them, and by
    /// then the room may have dropped the session.
    prompt: Prompt,
    format: ReplyFormat,
    practice: bool,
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
        let admitted = self.room.lock().admit(peer, lang, code);
        if let Err(CloseReason::ServerFull) = admitted {
            self.metrics.refusals.count(Rejection::ServerFull);
            error_span!("connection", %peer).in_scope(|| info!("refused: the server is full"));
        }
        let (client, notices) = admitted?;
        let mut seat = Seat {
            classroom: self.clone(),
            connection: client.id,
            client,
            notices,
            prompt: Prompt::Menu,
            format: ReplyFormat::Words(lang),
            practice: false,
        };
        seat.refresh()?;
        Ok(seat)
    }
}

impl Seat {
    /// Plays one line, which came at `now`.
    pub fn answer(&mut self, line: &str, now: Instant) -> Result<Answer, CloseReason> {
        self.reply_to(Some(line), now, |room, id| room.answer(id, line, now))
    }

    /// Answers a line that could not be read.
    pub fn refuse(&mut self, refusal: Refusal, now: Instant) -> Result<Answer, CloseReason> {
        self.reply_to(None, now, |_, _| Err(refusal))
    }

    fn reply_to(
        &mut self,
        line: Option<&str>,
        now: Instant,
        play: impl FnOnce(&mut Room, PlayerId) -> Result<Reply, Refusal>,
    ) -> Result<Answer, CloseReason> {
        let connection = self.connection;
        let reply = self.in_room(|room, id| {
            let reply = play(room, id);
            // After `resume` or `name`, the connection may belong to another player.
            let id = room.seats.player_on(connection).unwrap_or(id);
            room.note_line(id, line, reply.as_ref().err().copied(), now);
            reply.unwrap_or_else(Reply::Refused)
        })?;
        Ok(self.with_prompt(reply))
    }

    pub fn prompt(&self) -> Prompt {
        self.prompt
    }

    /// `reply`, in this player's format and before their prompt.
    pub fn with_prompt(&self, reply: Reply) -> Answer {
        let Self { prompt, format, practice, .. } = *self;
        Answer { reply, prompt, format, practice, order: self.classroom.settings.rules.hint_order }
    }

    /// Waits for the room's next notice, or the end. It is cancel safe.
    pub async fn next_notice(&mut self) -> Result<Answer, CloseReason> {
        let notice = self.notices.recv().await;
        // The channel closes when the connection has ended, and then this gives the reason.
        self.refresh()?;
        let reply = match notice {
            Some(notice) => Reply::Notice(*notice),
            None => Reply::Nothing,
        };
        Ok(self.with_prompt(reply))
    }

    /// Gives this connection to the owner of `code`, and tells whether the code has an owner.
    /// Unlike the command `resume`, this counts as no visit, and does not make them join the class.
    pub fn attach(&mut self, code: &str) -> Result<bool, CloseReason> {
        self.in_room(|room, id| room.attach(id, code).is_ok())
    }

    /// The player's name and code. A guest who has no code gets one now.
    pub fn identity(&mut self) -> Result<(Option<Arc<str>>, Option<String>), CloseReason> {
        self.in_room(|room, id| {
            room.people.give_guest_code(id);
            (room.participant(id).name(), room.own_code(id))
        })
    }

    /// The log's span for this connection, with the player's name.
    pub fn span(&self) -> Span {
        let room = self.classroom.room.lock();
        let name = room.seats.player_on(self.connection).and_then(|id| room.participant(id).name());
        self.client.span(name.as_deref())
    }

    /// Whether no guess may be logged.
    pub fn guesses_are_private(&self) -> bool {
        self.classroom.room.lock().guesses_are_private()
    }

    /// Gives the seat up. The player's game is held if they can come back, and else abandoned.
    pub fn leave(&mut self, reason: CloseReason) {
        let mut room = self.classroom.room.lock();
        if let Some(id) = room.seats.player_on(self.connection) {
            room.disconnect(id, reason);
        }
    }

    /// Copies the prompt and the format from the session, or tells why the connection has ended.
    fn refresh(&mut self) -> Result<(), CloseReason> {
        self.in_room(|_, _| ())
    }

    /// Locks the room, and calls `act` with the player who is on this connection. Then it copies
    /// the prompt and the format from their session.
    pub(super) fn in_room<T>(
        &mut self,
        act: impl FnOnce(&mut Room, PlayerId) -> T,
    ) -> Result<T, CloseReason> {
        let mut room = self.classroom.room.lock();
        let player = |room: &Room| {
            let ended = || self.client.ended.get().copied().unwrap_or(CloseReason::Crashed);
            room.seats.player_on(self.connection).ok_or_else(ended)
        };
        let id = player(&room)?;
        let result = act(&mut room, id);
        // `act` may have given the connection to another player, or ended it.
        let id = player(&room)?;
        room.decide_on_practice(id);
        let session = &room.seats[id].session;
        self.prompt = session.prompt();
        self.format = session.format();
        self.practice = session.starts_practice();
        Ok(result)
    }
}

impl Drop for Seat {
    fn drop(&mut self) {
        self.leave(CloseReason::Crashed);
    }
}
