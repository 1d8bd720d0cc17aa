//! The one loop that every player's task runs, over a socket, a WebSocket or the console.
//!
//! It is the loop of `examples/line_server.rs`, with what a full room needs: notices that no line
//! asked for, a rate limit, and a deadline for a client that does not read.
//!
//! A turn is `Frame` → `Reply` (the meaning) → `Answer` (with the prompt and language) → bytes.

mod log;
mod settings;
mod transport;

use std::pin::pin;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::select;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tracing::{Instrument, info};

use crate::classroom::Seat;
use crate::codec::Frame;
pub use crate::codec::TelnetBinary;
use crate::net::token_bucket::TokenBucket;
use crate::session::{
    Answer, CloseReason, HintOrder, Lang, Notice, Prompt, Refusal, Reply, ReplyFormat, asks_coach,
    wording,
};
pub use settings::Settings;
pub use transport::{Transport, in_utf8};

/// A connection that sends a wrong code or token waits this long for its answer.
pub const WRONG_SECRET_DELAY: Duration = Duration::from_secs(1);
/// When a write has waited this long for a client that does not read, the log says so.
const WRITE_STALL: Duration = Duration::from_secs(1);
/// When a write has waited this long in all, the connection is closed.
const WRITE_DEADLINE: Duration = Duration::from_secs(10);
/// How long to wait for the timing mark that telnet sends after Ctrl-C.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(200);
/// Lines that are answered at full speed, so that a paste of every possible guess is not slowed.
const BURST: u32 = 1_000;

/// Says `opening`, plays to the goodbye, frees the seat, and tells why the dialogue ended.
pub async fn run(
    transport: &mut impl Transport,
    seat: Seat,
    settings: Settings,
    opening: Reply,
) -> CloseReason {
    let rate_limit = TokenBucket::new(Instant::now());
    let mut connection = Connection { transport, seat, settings, rate_limit };
    let opening = connection.encode(connection.seat.with_prompt(opening));
    let reason = match connection.converse(opening).await {
        Ok(()) => CloseReason::Quit,
        Err(reason) => reason,
    };
    // A client that has gone cannot be told, so a failure here changes nothing.
    let _ = connection.say_goodbye(reason).await;
    connection.seat.leave(reason);
    reason
}

struct Connection<'a, T> {
    transport: &'a mut T,
    /// The handle on this player in the room, which keeps their session.
    seat: Seat,
    settings: Settings,
    rate_limit: TokenBucket<BURST>,
}

impl<T: Transport> Connection<'_, T> {
    /// The loop. It runs until the player quits, and an `Err` is any other reason to close.
    async fn converse(&mut self, opening: Vec<u8>) -> Result<(), CloseReason> {
        self.write(opening).await?;
        while self.seat.prompt() != Prompt::Closed {
            // Cooperative scheduling: other players go between the lines of a paste.
            if self.transport.may_have_buffered_input() {
                yield_now().await;
            }
            let span = log::span(&self.seat);
            let bytes = select! {
                // Notices go first, so that no flood of lines can keep one waiting.
                biased;
                notice = self.seat.next_notice() => self.encode(notice?),
                frame = self.transport.receive().instrument(span) => {
                    self.answer(frame.map_err(|_| CloseReason::ConnectionLost)?).await?
                }
            };
            self.write(bytes).await?;
        }
        Ok(())
    }

    async fn answer(&mut self, frame: Frame) -> Result<Vec<u8>, CloseReason> {
        if let Some(interval) = self.settings.line_interval
            && let Some(allowed_at) = self.rate_limit.spend(Instant::now(), interval)
        {
            sleep_until(allowed_at).await;
        }
        let answer = match frame {
            Frame::Line(line) => self.play(&line).await?,
            Frame::Unreadable(cause) => self.seat.refuse(cause.into(), Instant::now())?,
            Frame::AreYouThere => self.seat.with_prompt(Reply::Notice(Notice::StillHere)),
            Frame::Negotiation(command) => return Ok(command.into()),
            Frame::KeepAlive => return Ok(Vec::new()),
            Frame::End(reason) => return Err(reason),
        };
        Ok(self.encode(answer))
    }

    /// Gives a line to the player's session, which the room keeps.
    async fn play(&mut self, line: &str) -> Result<Answer, CloseReason> {
        log::line_in(&self.seat, line);
        // A hint costs as much as hundreds of moves, so hints take turns.
        if asks_coach(line) {
            self.seat.classroom.queue_for_coach().await;
        }
        let answer = self.seat.answer(line, Instant::now())?;
        match answer.reply {
            Reply::Refused(Refusal::UnknownCode) => sleep(WRONG_SECRET_DELAY).await,
            // A code is on disk before it is handed out.
            Reply::Named { .. } => self.seat.classroom.store.written().await,
            _ => {}
        }
        Ok(answer)
    }

    fn encode(&mut self, answer: Answer) -> Vec<u8> {
        log::answer_out(&self.seat, &answer);
        log::span(&self.seat).in_scope(|| self.transport.encode(answer, &mut self.seat))
    }

    /// Backpressure: a write waits while the client does not read, and nothing is read meanwhile.
    async fn write(&mut self, bytes: Vec<u8>) -> Result<(), CloseReason> {
        let sending = self.transport.send(bytes);
        let mut sending = pin!(sending.map(|sent| sent.map_err(|_| CloseReason::ConnectionLost)));
        // Nearly every write is done at once. A timer for each would cost about 3% more CPU.
        if let Some(sent) = (&mut sending).now_or_never() {
            return sent;
        }
        if let Ok(sent) = timeout(WRITE_STALL, &mut sending).await {
            return sent;
        }
        self.seat.span().in_scope(|| info!("the client has stopped reading"));
        match timeout(WRITE_DEADLINE - WRITE_STALL, sending).await {
            Ok(sent) => sent,
            Err(_elapsed) => Err(CloseReason::NotReading),
        }
    }

    async fn say_goodbye(&mut self, reason: CloseReason) -> Result<(), CloseReason> {
        match reason {
            CloseReason::Quit | CloseReason::NotReading | CloseReason::ConnectionLost => {
                return Ok(());
            }
            CloseReason::Interrupted => self.answer_timing_mark().await?,
            CloseReason::HttpRequest => log::http_request(&self.seat, self.settings.web_port),
            _ => {}
        }
        let goodbye = self.encode(self.seat.with_prompt(Reply::Closing(reason)));
        self.write(goodbye).await
    }

    /// After Ctrl-C, telnet throws output away until its DO TIMING-MARK is answered.
    async fn answer_timing_mark(&mut self) -> Result<(), CloseReason> {
        let next = self.transport.receive().instrument(log::span(&self.seat));
        match timeout(TIMING_MARK_WAIT, next).await {
            Ok(Ok(Frame::Negotiation(command))) => self.write(command.into()).await,
            _ => Ok(()),
        }
    }
}

/// What to tell a client that gets no seat.
pub fn turning_away(reason: CloseReason, lang: Lang) -> String {
    wording::render(&Answer {
        reply: Reply::Closing(reason),
        prompt: Prompt::Closed,
        format: ReplyFormat::Words(lang),
        order: HintOrder::StrikesFirst,
        practice: false,
    })
}

#[cfg(test)]
pub mod tests;
