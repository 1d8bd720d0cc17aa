//! The one loop that every player's task runs, over a socket, a WebSocket or the console.

mod alarm;
mod deadline;
mod log;
mod pace;

use std::convert::Infallible;
use std::future::pending;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use strum::EnumString;
use tokio::task::yield_now;
use tokio::time::{Instant, timeout};
use tracing::info;

use crate::classroom::Seat;
use crate::net::codec::Frame;
use crate::session::{
    Answer, Charset, HintOrder, Lang, Notice, Prompt, Reason, Refusal, Reply, Voice, asks_coach,
    wording,
};
use alarm::Alarm;
pub use deadline::within_deadline;
use pace::{Idle, Throttle};

/// What a wrong code or token costs the connection that sent it.
pub const WRONG_SECRET_DELAY: Duration = Duration::from_secs(1);
/// How long to wait for the timing mark that telnet sends after Ctrl-C.
const TIMING_MARK_WAIT: Duration = Duration::from_millis(200);

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// What a new connection starts with.
    pub lang: Lang,
    pub charset: Charset,
    pub telnet_binary: TelnetBinary,
    pub idle_timeout: Option<Duration>,
    /// The time between lines, once a connection has spent its burst.
    pub line_interval: Option<Duration>,
    /// Where to point a browser that has come to the wrong port.
    pub web_port: Option<u16>,
}

/// When a TCP client is asked for telnet's BINARY option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum TelnetBinary {
    /// Once its input shows that it needs it.
    Auto,
    /// As it connects.
    Always,
}

/// What to tell a client that gets no seat.
pub fn turning_away(reason: Reason, lang: Lang) -> String {
    let (reply, voice) = (Reply::Closing(reason), Voice::Words(lang));
    wording::render(&Answer {
        reply,
        prompt: Prompt::Closed,
        voice,
        order: HintOrder::StrikesFirst,
    })
}

/// What carries a dialogue.
pub trait Transport {
    /// The next frame. Cancelling this must lose nothing.
    async fn receive(&mut self) -> io::Result<Frame>;

    /// Words or draws an answer, and writes it in one piece.
    async fn send(&mut self, answer: Answer, seat: &mut Seat) -> io::Result<()>;

    /// Answers a telnet command. Only a socket has anyone to answer.
    async fn negotiate(&mut self, _command: [u8; 3]) -> io::Result<()> {
        Ok(())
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

/// What ends a wait.
enum WokenBy {
    Room,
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
    pub fn run(&mut self, opening: Reply) -> impl Future<Output = Reason> {
        // The two ends are boxed, or every task would carry room for them all its life.
        let opening = Box::new(opening);
        async move {
            let Err(reason) = match self.say(*opening).await {
                Ok(()) => self.converse().await,
                Err(reason) => Err(reason),
            };
            Box::pin(self.say_goodbye(reason)).await;
            self.seat.leave(reason);
            reason
        }
    }

    /// Waits, reads a frame, answers. It only ever ends with a reason, so every `?` is a way out.
    async fn converse(&mut self) -> Result<Infallible, Reason> {
        loop {
            match self.wait().await {
                WokenBy::Frame(ref frame) => {
                    self.wait_for_turn(frame).await;
                    self.answer(frame).await?;
                }
                WokenBy::Room => self.pass_on_notices().await?,
                WokenBy::Silence => {
                    let warning = self.idle.warn_or_close(self.settings.idle_timeout)?;
                    self.say(Reply::Notice(warning)).await?;
                }
            }
        }
    }

    async fn wait(&mut self) -> WokenBy {
        // Asked before each frame, so that no flood of input can keep the room from being heard.
        if self.seat.client.wake.take() {
            return WokenBy::Room;
        }
        let mut had_to_wait = false;
        let receiving = pin!(self.transport.receive());
        let wake = tokio::select! {
            // In this order, a line that is already waiting beats the idle timeout.
            biased;
            frame = log::in_span(&self.seat, receiving) => {
                WokenBy::Frame(frame.unwrap_or(Frame::End(Reason::ConnectionLost)))
            }
            () = self.seat.client.wake.notified() => WokenBy::Room,
            () = self.alarm.after_input(self.idle.deadline(self.settings.idle_timeout)) => WokenBy::Silence,
            // Reached only when none of those is ready, and never ready itself.
            never = async { had_to_wait = true; pending().await } => never,
        };
        // Cooperative scheduling: a client that sends many lines at once gets one answered in
        // each round, like everyone else.
        if !had_to_wait {
            yield_now().await;
        }
        wake
    }

    /// Notes when a frame came, and holds it back if its client is too fast or the coach is busy.
    async fn wait_for_turn(&mut self, frame: &Frame) {
        let now = Instant::now();
        if let Frame::Line(_) | Frame::Unreadable(_) = frame {
            self.idle = Idle::since(now);
        }
        if let Some(turn) = self.throttle.spend(now, self.settings.line_interval) {
            self.alarm.until(turn).await;
        }
        if matches!(frame, Frame::Line(line) if asks_coach(line)) {
            Box::pin(self.seat.classroom.queue_for_coach()).await;
        }
    }

    async fn answer(&mut self, frame: &Frame) -> Result<(), Reason> {
        let answer = match *frame {
            Frame::Line(ref line) => self.play(line)?,
            Frame::Unreadable(refusal) => self.seat.refuse(refusal, self.idle.since)?,
            Frame::AreYouThere => self.seat.say(Reply::Notice(Notice::StillHere)),
            Frame::Negotiation(command) => return self.negotiate(command).await,
            Frame::KeepAlive => return Ok(()),
            Frame::End(reason) => return Err(reason),
        };
        if let Reply::Refused(Refusal::UnknownCode) = answer.reply {
            self.alarm.until(Instant::now() + WRONG_SECRET_DELAY).await;
        }
        let is_last = answer.prompt == Prompt::Closed;
        self.send(answer).await?;
        if is_last { Err(Reason::Quit) } else { Ok(()) }
    }

    fn play(&mut self, line: &str) -> Result<Answer, Reason> {
        let answer = self.seat.answer(line, self.idle.since)?;
        log::line_in(&self.seat, line, &answer.reply);
        Ok(answer)
    }

    async fn pass_on_notices(&mut self) -> Result<(), Reason> {
        loop {
            // `while let` would keep two copies of the notice in every task.
            let Some(notice) = self.seat.next_notice()? else { return Ok(()) };
            self.send(notice).await?;
        }
    }

    /// A client that has gone cannot be told, so failures here change nothing.
    async fn say_goodbye(&mut self, reason: Reason) {
        match reason {
            Reason::Quit | Reason::NotReading | Reason::ConnectionLost => return,
            Reason::Interrupted => {
                // After Ctrl-C, telnet throws output away until its timing mark is answered.
                let next = {
                    let receiving = pin!(self.transport.receive());
                    timeout(TIMING_MARK_WAIT, log::in_span(&self.seat, receiving)).await
                };
                if let Ok(Ok(Frame::Negotiation(command))) = next {
                    let _ = self.negotiate(command).await;
                }
            }
            Reason::HttpRequest => self.seat.span().in_scope(|| match self.settings.web_port {
                Some(port) => {
                    info!("an HTTP request came to the telnet port; browsers want port {port}")
                }
                None => info!("an HTTP request came to the telnet port; the web port is off"),
            }),
            _ => {}
        }
        let _ = self.say(Reply::Closing(reason)).await;
    }

    /// This and the next two are not `async fn`s, which would keep their arguments in every task.
    fn say(&mut self, reply: Reply) -> impl Future<Output = Result<(), Reason>> {
        self.send(self.seat.say(reply))
    }

    fn send(&mut self, answer: Answer) -> impl Future<Output = Result<(), Reason>> {
        log::answer_out(&self.seat, &answer);
        within_deadline(self.transport.send(answer, &mut self.seat))
    }

    fn negotiate(&mut self, command: [u8; 3]) -> impl Future<Output = Result<(), Reason>> {
        within_deadline(self.transport.negotiate(command))
    }
}

#[cfg(test)]
mod tests;
