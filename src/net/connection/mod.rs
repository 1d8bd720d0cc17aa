//! The one loop that every player's task runs, over a socket, a WebSocket or the console.

mod alarm;
mod pace;

use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::future::poll_immediate;
use tokio::time::{Instant, timeout};
use tracing::info;

use crate::classroom::Seat;
use crate::net::codec::{self, Frame};
use crate::session::wording::{self, HintOrder};
use crate::session::{
    Action, Charset, Lang, Notice, Prompt, Reason, Refusal, Reply, Request, Voice,
};
use alarm::Alarm;
use pace::{Idle, Throttle};

/// How long one reply may wait for a client that does not read.
pub const WRITE_DEADLINE: Duration = Duration::from_secs(10);
/// What a wrong code or token costs the connection that sent it.
pub const WRONG_SECRET_DELAY: Duration = Duration::from_secs(1);
/// How long to wait for the timing mark that telnet sends after Ctrl-C.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// What a new connection starts with.
    pub lang: Lang,
    pub charset: Charset,
    pub hint_order: HintOrder,
    pub idle_timeout: Option<Duration>,
    /// The time between lines, once a connection has spent its burst.
    pub line_interval: Option<Duration>,
    /// Where to point a browser that has come to the wrong port.
    pub web_port: Option<u16>,
}

impl Settings {
    /// What to tell a client that gets no seat.
    pub fn turning_away(&self, reason: Reason) -> String {
        wording::render(
            &Reply::Closing(reason),
            Prompt::Closed,
            Voice::Words(self.lang),
            self.hint_order,
        )
    }
}

/// What carries a dialogue.
pub trait Transport {
    /// The next frame. Cancelling this must lose nothing.
    async fn receive(&mut self) -> io::Result<Frame>;

    async fn send(&mut self, output: Output) -> io::Result<()>;

    /// Asks for a character set, and tells which one is now in use.
    fn set_charset(&mut self, charset: Charset) -> Charset;
}

pub enum Output {
    Text(String),
    Telnet([u8; 3]),
}

impl Output {
    pub fn into_bytes(self, charset: Charset) -> Vec<u8> {
        match self {
            Self::Text(text) => codec::encode(text, charset),
            Self::Telnet(command) => command.into(),
        }
    }
}

pub struct Connection<T> {
    pub transport: T,
    seat: Seat,
    settings: Arc<Settings>,
    alarm: Alarm,
    idle: Idle,
    throttle: Throttle,
}

/// What a waiting connection wakes for.
enum Wake {
    Bell,
    Silence,
    Frame(Frame),
}

impl<T: Transport> Connection<T> {
    pub fn new(transport: T, seat: Seat, settings: Arc<Settings>) -> Self {
        let now = Instant::now();
        Self {
            transport,
            seat,
            settings,
            alarm: Alarm::new(),
            idle: Idle::since(now),
            throttle: Throttle::new(now),
        }
    }

    /// Plays from `opening` to the goodbye, frees the seat, and tells why the dialogue ended.
    pub async fn run(&mut self, opening: &Reply) -> Reason {
        let Err(reason) = match self.say(opening).await {
            Ok(()) => self.converse().await,
            Err(reason) => Err(reason),
        };
        // Boxed, or every task would carry room for it all its life.
        Box::pin(self.say_goodbye(reason)).await;
        self.seat.leave(reason);
        reason
    }

    /// Only ever ends with a reason, so every `?` here is a way out of the dialogue.
    async fn converse(&mut self) -> Result<Infallible, Reason> {
        let desk = self.seat.desk.clone();
        let mut bell = pin!(desk.bell.notified());
        loop {
            let wake = tokio::select! {
                // In this order, no flood of input can keep the other two from being heard.
                biased;
                () = &mut bell => Wake::Bell,
                () = self.alarm.until(self.idle.deadline(self.settings.idle_timeout)) => Wake::Silence,
                frame = self.transport.receive() => Wake::Frame(frame.unwrap_or(Frame::End(Reason::ConnectionLost))),
            };
            match wake {
                Wake::Bell => {
                    bell.set(desk.bell.notified());
                    while let Some(notice) = self.seat.next_notice()? {
                        self.say(&Reply::Notice(notice)).await?;
                    }
                }
                Wake::Silence => {
                    let warning = self.idle.warn_or_close(self.settings.idle_timeout)?;
                    self.say(&Reply::Notice(warning)).await?;
                }
                Wake::Frame(ref frame) => {
                    if let Some(turn) = self.pace(frame) {
                        self.alarm.until(turn).await;
                    }
                    self.answer(frame).await?;
                }
            }
        }
    }

    /// Notes when a frame came. If that is too soon, tells when its turn is.
    fn pace(&mut self, frame: &Frame) -> Option<Instant> {
        let now = Instant::now();
        if let Frame::Line(_) | Frame::Unreadable(_) = frame {
            self.idle = Idle::since(now);
        }
        self.throttle.spend(now, self.settings.line_interval)
    }

    async fn answer(&mut self, frame: &Frame) -> Result<(), Reason> {
        let reply = match *frame {
            Frame::Line(ref line) => self.reply_to(line)?,
            Frame::Unreadable(refusal) => Reply::Refused(refusal),
            Frame::AreYouThere => return self.say(&Reply::Notice(Notice::StillHere)).await,
            Frame::Negotiation(answer) => return self.send(Output::Telnet(answer)).await,
            Frame::KeepAlive => return Ok(()),
            Frame::End(reason) => return Err(reason),
        };
        self.seat.classroom.metrics.replies.inc();
        if let Reply::Refused(refusal) = reply {
            self.seat.classroom.metrics.refused_lines.count(refusal);
        }
        if let Reply::Refused(Refusal::UnknownCode) = reply {
            self.alarm.until(Instant::now() + WRONG_SECRET_DELAY).await;
        }
        self.say(&reply).await?;
        match reply {
            Reply::Goodbye => return Err(Reason::Quit),
            // These cost as much as many moves, so the others go before this player's next line.
            Reply::Hint(_) | Reply::Review { .. } | Reply::Top(_) => tokio::task::yield_now().await,
            _ => {}
        }
        Ok(())
    }

    /// Puts a line to the session, and what the session cannot answer to the room.
    fn reply_to(&mut self, line: &str) -> Result<Reply, Reason> {
        match self.seat.play(line, self.idle.since)? {
            Action::Say(reply) => Ok(reply),
            Action::Ask(Request::Name(name)) => self.seat.name(&name),
            Action::Ask(Request::Resume(code)) => self.seat.resume(&code),
            Action::Ask(Request::Score) => self.seat.score(),
            Action::Ask(Request::Top) => self.seat.top(),
            Action::Ask(Request::Charset(charset)) => {
                Ok(Reply::CharsetChanged(self.transport.set_charset(charset)))
            }
        }
    }

    /// A client that has gone cannot be told, so failures here change nothing.
    async fn say_goodbye(&mut self, reason: Reason) {
        match reason {
            Reason::Quit | Reason::NotReading | Reason::ConnectionLost => return,
            Reason::Interrupted => {
                // After Ctrl-C, telnet throws output away until its timing mark is answered.
                let next = timeout(TIMING_MARK_WAIT, self.transport.receive()).await;
                if let Ok(Ok(Frame::Negotiation(answer))) = next {
                    let _ = self.send(Output::Telnet(answer)).await;
                }
            }
            Reason::HttpRequest => {
                self.seat.desk.origin.span().in_scope(|| match self.settings.web_port {
                    Some(port) => {
                        info!("an HTTP request came to the telnet port; browsers want port {port}")
                    }
                    None => info!("an HTTP request came to the telnet port; the web port is off"),
                })
            }
            _ => {}
        }
        let _ = self.say(&Reply::Closing(reason)).await;
    }

    /// Sends a reply and the prompt after it, in one write.
    fn say(&mut self, reply: &Reply) -> impl Future<Output = Result<(), Reason>> + use<'_, T> {
        let (prompt, voice) = self.seat.desk.prompt();
        self.send(Output::Text(wording::render(reply, prompt, voice, self.settings.hint_order)))
    }

    async fn send(&mut self, output: Output) -> Result<(), Reason> {
        let mut sending = pin!(self.transport.send(output));
        let sent = match poll_immediate(&mut sending).await {
            Some(sent) => sent,
            // Few writes have to wait, so only they pay for a timer.
            None => {
                Box::pin(timeout(WRITE_DEADLINE, sending)).await.map_err(|_| Reason::NotReading)?
            }
        };
        sent.map_err(|_| Reason::ConnectionLost)
    }
}

#[cfg(test)]
mod tests;
