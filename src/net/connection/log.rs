//! A connection's own log lines.

use tracing::level_filters::LevelFilter;
use tracing::{Level, Span, debug, info};

use crate::classroom::Seat;
use crate::codec::redact::Shape;
use crate::session::{Answer, Move, Reply, holds_no_secret, wording};

/// Whether any filter may want `debug` lines. `enabled!` cannot tell: a filter by player or address
/// answers only inside the connection's span, and building that is the cost to be saved.
fn debug_is_on() -> bool {
    Level::DEBUG <= LevelFilter::current()
}

/// The span that gives the codec's `debug` and `trace` lines their player.
pub fn span(seat: &Seat) -> Span {
    if debug_is_on() { seat.span() } else { Span::none() }
}

/// Quotes a line that is known to hold no secret, and logs any other as its shape.
///
/// A guess may usually be quoted: either it is not the secret, or it has ended its game. But where
/// other players look for the same digits, as in a race, a guess could give them the secret.
pub fn line_in(seat: &Seat, line: &str) {
    if debug_is_on() {
        let is_private_guess =
            seat.guesses_are_private() && line.matches(char::is_numeric).count() > 1;
        let shape = Shape(line.as_bytes()).to_string();
        let may_quote = holds_no_secret(line, seat.prompt()) && !is_private_guess;
        seat.span().in_scope(|| debug!(line = if may_quote { line } else { &shape }, "line in"));
    }
}

/// An answer's words can hold a code or a secret, so this logs its kind and a harmless detail.
pub fn answer_out(seat: &Seat, Answer { reply, prompt, .. }: &Answer) {
    if debug_is_on() {
        let detail: Option<String> = match reply {
            Reply::Moved(Move::Baseball(score)) => Some(score.to_string()),
            Reply::Refused(cause) => Some(<&str>::from(cause).into()),
            Reply::Notice(notice) => Some(notice.as_ref().into()),
            Reply::Closing(reason) => Some(<&str>::from(reason).into()),
            _ => None,
        };
        let reply = reply.as_ref();
        let prompt = wording::state(*prompt);
        seat.span().in_scope(|| debug!(reply, detail, prompt, "answer out"));
    }
}

pub fn http_request(seat: &Seat, web_port: Option<u16>) {
    seat.span().in_scope(|| match web_port {
        Some(port) => info!("HTTP on the telnet port; browsers want port {port}"),
        None => info!("HTTP on the telnet port; the web port is off"),
    });
}
