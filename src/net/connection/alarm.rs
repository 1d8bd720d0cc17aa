//! One timer for the idle timeout, the rate limit and the cost of a wrong code.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::ready;
use std::time::Duration;

use tokio::task::yield_now;
use tokio::time::{Instant, Sleep, sleep};

pub struct Alarm(Pin<Box<Sleep>>);

impl Alarm {
    pub fn new() -> Self {
        Self(Box::pin(sleep(Duration::MAX)))
    }

    /// Waits for `deadline`.
    ///
    /// The idle deadline moves with every line. Moving the timer each time would cost more than
    /// playing the move, so it is left to ring early, and only then set again.
    pub fn until(&mut self, deadline: Instant) -> impl Future<Output = ()> {
        poll_fn(move |context| {
            if self.0.deadline() <= deadline {
                ready!(self.0.as_mut().poll(context));
            }
            if self.0.deadline() != deadline {
                self.0.as_mut().reset(deadline);
            }
            self.0.as_mut().poll(context)
        })
    }

    /// Waits for `deadline`, and then lets the runtime look for input once more. A server that was
    /// suspended wakes to find its timers due before it has heard of the lines that came meanwhile.
    pub async fn after_input(&mut self, deadline: Instant) {
        self.until(deadline).await;
        yield_now().await;
    }
}
