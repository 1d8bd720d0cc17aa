//! The deadline for a client that does not read what it is sent.

use std::io;
use std::pin::Pin;
use std::task::{Context, Poll};
use std::time::Duration;

use pin_project_lite::pin_project;
use tokio::time::{Sleep, sleep};

use crate::session::Reason;

pub const WRITE_DEADLINE: Duration = Duration::from_secs(10);

/// `timeout(WRITE_DEADLINE, write)`, except that only a write that has to wait pays for a timer.
pub fn within_deadline<F>(write: F) -> WithinDeadline<F> {
    WithinDeadline { write, timer: None }
}

pin_project! {
    /// Written by hand, since an `async fn` would keep room for `write` twice in every task.
    pub struct WithinDeadline<F> {
        #[pin]
        write: F,
        timer: Option<Pin<Box<Sleep>>>,
    }
}

impl<F: Future<Output = io::Result<()>>> Future for WithinDeadline<F> {
    type Output = Result<(), Reason>;

    fn poll(self: Pin<&mut Self>, context: &mut Context<'_>) -> Poll<Self::Output> {
        let this = self.project();
        if let Poll::Ready(written) = this.write.poll(context) {
            return Poll::Ready(written.map_err(|_| Reason::ConnectionLost));
        }
        let timer = this.timer.get_or_insert_with(|| Box::pin(sleep(WRITE_DEADLINE)));
        timer.as_mut().poll(context).map(|()| Err(Reason::NotReading))
    }
}
