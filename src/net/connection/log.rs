//! A connection's `debug` lines. While that level is off, each function here is one comparison.

use std::future::poll_fn;
use std::pin::Pin;

use tracing::level_filters::LevelFilter;
use tracing::{Level, debug};

use crate::classroom::Seat;
use crate::net::redact;
use crate::session::{Answer, Reply, wording};

/// Whether any filter may want these lines. `enabled!` cannot tell: a filter by player or address
/// answers only inside the connection's span, and building that is the cost to be saved.
fn is_wanted() -> bool {
    Level::DEBUG <= LevelFilter::current()
}

/// `receiving.instrument(seat.span())`, except that the span is built only if it is wanted.
pub fn in_span<F: Future>(
    seat: &Seat,
    mut receiving: Pin<&mut F>,
) -> impl Future<Output = F::Output> {
    poll_fn(move |context| {
        let _span = is_wanted().then(|| seat.span().entered());
        receiving.as_mut().poll(context)
    })
}

pub fn line_in(seat: &Seat, line: &str, reply: &Reply) {
    if is_wanted() {
        let line = redact::line(line, reply, seat.guesses_are_private());
        seat.span().in_scope(|| debug!(line, "line in"));
    }
}

/// An answer's words can hold a code or a secret, so this logs its kind and a harmless detail.
pub fn answer_out(seat: &Seat, Answer { reply, prompt, .. }: &Answer) {
    if is_wanted() {
        let detail: Option<String> = match reply {
            Reply::Scored(score) => Some(format!("{}S {}B", score.strikes(), score.balls())),
            Reply::Refused(cause) => Some(<&str>::from(cause).into()),
            Reply::Notice(notice) => Some(notice.as_ref().into()),
            Reply::Closing(reason) => Some(<&str>::from(reason).into()),
            _ => None,
        };
        let (reply, prompt) = (reply.as_ref(), wording::state(*prompt));
        seat.span().in_scope(|| debug!(reply, detail, prompt, "answer out"));
    }
}
