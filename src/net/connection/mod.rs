//! The one loop that every player's task runs, over a socket, a WebSocket or the console.
//!
//! It is the loop of `examples/line_server.rs`, with what a full room needs: notices that no line
//! asked for, a rate limit, and a deadline for a client that does not read.
//!
//! A turn is `Frame` → `Reply` (the meaning) → `Answer` (with the prompt and language) → `Output`.
//!
//! A task is as large as its largest future, for all its life. So what is seldom awaited is put on
//! the heap with `Box::pin`.

mod log;
mod settings;
mod transport;

use std::convert::Infallible;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::select;
use tokio::task::yield_now;
use tokio::time::{Instant, sleep, sleep_until, timeout};
use tracing::Instrument;

use crate::classroom::Seat;
use crate::codec::Frame;
pub use crate::codec::TelnetBinary;
use crate::net::token_bucket::TokenBucket;
use crate::session::{
    Answer, CloseReason, HintOrder, Lang, Notice, Prompt, Refusal, Reply, ReplyFormat, asks_coach,
    wording,
};
pub use settings::Settings;
pub use transport::{Output, Transport, in_utf8};

/// What a wrong code or token costs the connection that sent it.
pub const WRONG_SECRET_DELAY: Duration = Duration::from_secs(1);
/// How long a write may wait for a client that does not read.
const WRITE_DEADLINE: Duration = Duration::from_secs(10);
/// How long to wait for the timing mark that telnet sends after Ctrl-C.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(200);
/// Lines that are answered at full speed, so that a paste of every possible guess is not slowed.
const BURST: u32 = 1_000;

pub struct Connection<T> {
    pub transport: T,
    /// The handle on this player in the room, which keeps their session.
    seat: Seat,
    settings: Arc<Settings>,
    rate_limit: TokenBucket<BURST>,
    /// The first reply, until it is sent.
    opening: Option<Box<Reply>>,
}

impl<T: Transport> Connection<T> {
    /// A connection that will start by saying `opening`.
    pub fn new(transport: T, seat: Seat, settings: Arc<Settings>, opening: Reply) -> Self {
        let rate_limit = TokenBucket::new(Instant::now());
        Self { transport, seat, settings, rate_limit, opening: Some(Box::new(opening)) }
    }

    /// Plays to the goodbye, frees the seat, and tells why the dialogue ended.
    pub async fn run(&mut self) -> CloseReason {
        // `Infallible` has no values, so there is no `Ok` to match.
        let Err(reason) = self.converse().await;
        // A client that has gone cannot be told, so a failure here changes nothing.
        let _ = Box::pin(self.say_goodbye(reason)).await;
        self.seat.leave(reason);
        reason
    }

    /// The loop. It only ever ends with a reason, so every `?` is a way out.
    async fn converse(&mut self) -> Result<Infallible, CloseReason> {
        if let Some(opening) = self.opening.take() {
            Box::pin(self.say(*opening)).await?;
        }
        while self.seat.prompt() != Prompt::Closed {
            // Cooperative scheduling: other players go between the lines of a paste.
            if self.transport.has_buffered_input() {
                yield_now().await;
            }
            let output = self.next_output().await?;
            self.send(&output).await?;
        }
        Err(CloseReason::Quit)
    }

    /// Waits for the room or the client, whichever has something first.
    async fn next_output(&mut self) -> Result<Output, CloseReason> {
        let span = log::span(&self.seat);
        let frame = select! {
            // Notices go first, so that no flood of lines can keep one waiting. An `Err` among them
            // is the room ending this connection.
            biased;
            notice = self.seat.next_notice() => return notice.map(Output::Answer),
            frame = self.transport.receive().instrument(span) => frame,
        };
        self.answer(frame.map_err(|_| CloseReason::ConnectionLost)?).await
    }

    async fn answer(&mut self, frame: Frame) -> Result<Output, CloseReason> {
        self.wait_for_rate_limit().await;
        Ok(match frame {
            Frame::Line(line) => Output::Answer(self.play(&line).await?),
            Frame::Unreadable(cause) => {
                Output::Answer(self.seat.refuse(cause.into(), Instant::now())?)
            }
            Frame::AreYouThere => {
                Output::Answer(self.seat.with_prompt(Reply::Notice(Notice::StillHere)))
            }
            Frame::Negotiation(command) => Output::Telnet(command),
            Frame::KeepAlive => Output::Nothing,
            Frame::End(reason) => return Err(reason),
        })
    }

    async fn wait_for_rate_limit(&mut self) {
        if let Some(interval) = self.settings.line_interval
            && let Some(allowed_at) = self.rate_limit.spend(Instant::now(), interval)
        {
            Box::pin(sleep_until(allowed_at)).await;
        }
    }

    /// Gives a line to the player's session, which the room keeps.
    async fn play(&mut self, line: &str) -> Result<Answer, CloseReason> {
        log::line_in(&self.seat, line);
        // A hint costs as much as hundreds of moves, so hints take turns.
        if asks_coach(line) {
            Box::pin(self.seat.classroom.queue_for_coach()).await;
        }
        self.seat.answer(line, Instant::now())
    }

    /// Sends `output`, late if it answers a wrong code. Gives up on a client that does not read.
    async fn send(&mut self, output: &Output) -> Result<(), CloseReason> {
        if let Output::Answer(answer) = output {
            if let Reply::Refused(Refusal::UnknownCode) = answer.reply {
                Box::pin(sleep(WRONG_SECRET_DELAY)).await;
            }
            log::answer_out(&self.seat, answer);
        }
        let span = log::span(&self.seat);
        let mut sending = pin!(self.transport.send(output, &mut self.seat).instrument(span));
        // `now_or_never` polls once. Nearly every write is done by then, and needs no timer.
        if let Some(sent) = sending.as_mut().now_or_never() {
            return sent.map_err(|_| CloseReason::ConnectionLost);
        }
        match Box::pin(timeout(WRITE_DEADLINE, sending)).await {
            Ok(sent) => sent.map_err(|_| CloseReason::ConnectionLost),
            Err(_) => Err(CloseReason::NotReading),
        }
    }

    async fn say(&mut self, reply: Reply) -> Result<(), CloseReason> {
        self.send(&Output::Answer(self.seat.with_prompt(reply))).await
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
        self.say(Reply::Closing(reason)).await
    }

    /// After Ctrl-C, telnet throws output away until its DO TIMING-MARK is answered.
    async fn answer_timing_mark(&mut self) -> Result<(), CloseReason> {
        let next = self.transport.receive().instrument(log::span(&self.seat));
        match timeout(TIMING_MARK_WAIT, next).await {
            Ok(Ok(Frame::Negotiation(command))) => self.send(&Output::Telnet(command)).await,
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
