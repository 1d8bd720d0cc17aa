//! How the room wakes a connection's task.

use std::future::poll_fn;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::task::Poll;

use futures_util::task::AtomicWaker;

/// tokio's `Notify`, for a single waiter. `Notify` keeps a locked list of waiters, and a task would
/// join and leave that list for every line.
#[derive(Default)]
pub struct Wake {
    is_due: AtomicBool,
    waiter: AtomicWaker,
}

impl Wake {
    /// Ends the wait, or the next one if there is none now.
    pub fn notify_one(&self) {
        self.is_due.store(true, SeqCst);
        self.waiter.wake();
    }

    /// Whether a call has come since the last one was taken.
    pub fn take(&self) -> bool {
        // Mostly there is none, and reading costs less than swapping.
        self.is_due.load(SeqCst) && self.is_due.swap(false, SeqCst)
    }

    pub fn notified(&self) -> impl Future<Output = ()> {
        poll_fn(|context| {
            // In this order, a call that comes between the two steps is not lost.
            self.waiter.register(context.waker());
            if self.take() { Poll::Ready(()) } else { Poll::Pending }
        })
    }
}
