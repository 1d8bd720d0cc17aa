//! What carries a dialogue: a socket, a WebSocket or the console.

use std::future::poll_fn;
use std::io;
use std::task::{Context, Poll, ready};
use std::time::Duration;

use tokio::time::sleep;

use crate::classroom::Seat;
use crate::net::codec::Frame;
use crate::session::{Answer, Reason};

/// How long a write may wait for a client that does not read.
pub const WRITE_DEADLINE: Duration = Duration::from_secs(10);

/// It is polled, as a `Stream` or an `AsyncWrite` is. So it is cancel safe, and a waiting task keeps
/// no state for it.
pub trait Transport {
    fn poll_receive(&mut self, context: &mut Context<'_>) -> Poll<io::Result<Frame>>;

    /// Words or draws an answer, for `poll_flush` to send.
    fn queue(&mut self, answer: Answer, seat: &mut Seat);

    /// Answers a telnet command. Only a socket has anyone to answer.
    fn queue_command(&mut self, _command: [u8; 3]) {}

    /// Sends all that is queued, in one write.
    fn poll_flush(&mut self, context: &mut Context<'_>) -> Poll<io::Result<()>>;
}

/// Sends what is queued, or gives up on the client. Only a write that has to wait pays for a timer.
pub fn flush(transport: &mut impl Transport) -> impl Future<Output = Result<(), Reason>> {
    let mut deadline = None;
    poll_fn(move |context| {
        if let Poll::Ready(written) = transport.poll_flush(context) {
            return Poll::Ready(written.map_err(|_| Reason::ConnectionLost));
        }
        let deadline = deadline.get_or_insert_with(|| Box::pin(sleep(WRITE_DEADLINE)));
        ready!(deadline.as_mut().poll(context));
        Poll::Ready(Err(Reason::NotReading))
    })
}
