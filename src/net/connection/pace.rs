//! Too slow and too fast: the idle timeout and the limit on lines.

use std::time::Duration;

use tokio::time::Instant;

use crate::net::token_bucket::TokenBucket;
use crate::session::{Notice, Reason};

/// Lines that are answered at full speed, so that a paste of all 504 guesses is not slowed.
pub const BURST: u32 = 1_000;

/// Stands in for a timeout that is off.
const NEVER: Duration = Duration::from_secs(10 * 365 * 24 * 60 * 60);

/// A silence, counted from the last whole line.
pub struct Idle {
    pub since: Instant,
    warned: bool,
}

impl Idle {
    pub fn since(since: Instant) -> Self {
        Self { since, warned: false }
    }

    /// When to warn or, that done, when to close.
    pub fn deadline(&self, timeout: Option<Duration>) -> Instant {
        let timeout = timeout.unwrap_or(NEVER);
        self.since + if self.warned { timeout } else { timeout - warning_time(timeout) }
    }

    pub fn warn_or_close(&mut self, timeout: Option<Duration>) -> Result<Notice, Reason> {
        if std::mem::replace(&mut self.warned, true) {
            return Err(Reason::Idle);
        }
        Ok(Notice::IdleWarning {
            seconds_left: warning_time(timeout.unwrap_or(NEVER)).as_secs().max(1),
        })
    }
}

/// How long before the end the warning comes.
fn warning_time(timeout: Duration) -> Duration {
    Duration::from_secs(60).min(timeout / 2)
}

pub type Throttle = TokenBucket<BURST>;
