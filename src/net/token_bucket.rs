//! The rate limiter, for a player's lines and for the log.

use std::time::Duration;

use tokio::time::Instant;

/// A bucket of `SIZE` tokens, kept as one number: the time at which it will be full again.
#[derive(Clone, Copy)]
pub struct TokenBucket<const SIZE: u32> {
    full_at: Instant,
}

impl<const SIZE: u32> TokenBucket<SIZE> {
    pub fn new(now: Instant) -> Self {
        Self { full_at: now }
    }

    /// Spends a token. The bucket gains one in each `interval`. If it is empty, the token is borrowed,
    /// and the result is the time until which the caller must wait.
    pub fn spend(&mut self, now: Instant, interval: Duration) -> Option<Instant> {
        self.full_at = self.full_at.max(now) + interval;
        let wait = (self.full_at - now).saturating_sub(interval * SIZE);
        if wait.is_zero() { None } else { Some(now + wait) }
    }

    /// Spends a token only if there is one now, and tells whether there was.
    pub fn try_spend(&mut self, now: Instant, interval: Duration) -> bool {
        let mut after = *self;
        let must_wait = after.spend(now, interval).is_some();
        if must_wait {
            return false;
        }
        *self = after;
        true
    }
}
