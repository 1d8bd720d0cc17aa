//! One timer for all of a connection's deadlines.

use std::pin::Pin;
use std::time::Duration;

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
    pub async fn until(&mut self, deadline: Instant) {
        if deadline < self.0.deadline() {
            self.0.as_mut().reset(deadline);
        }
        self.0.as_mut().await;
        if self.0.deadline() < deadline {
            self.0.as_mut().reset(deadline);
            self.0.as_mut().await;
        }
    }
}
