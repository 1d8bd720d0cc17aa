//! All that happens by the clock. The room keeps everyone's idle timeout, so that a connection
//! needs no timer.

use std::convert::Infallible;
use std::ops::Range;
use std::time::Duration;

use tokio::time::{Instant, sleep, sleep_until};

use super::Room;
use super::shared::Classroom;
use crate::session::{CloseReason, Notice};

/// How late the room may be with what it does by the clock.
const TICK: Duration = Duration::from_millis(200);
/// How often held seats are checked: every five seconds.
const TICKS_BETWEEN_HOLD_CHECKS: u32 = 25;
/// How long before the end the warning comes, unless that is more than half the timeout.
const WARNING_TIME: Duration = Duration::from_secs(60);

impl Classroom {
    /// Runs until it is dropped.
    pub async fn keep_time(&self) -> Infallible {
        tokio::select! {
            never = self.end_races_and_holds() => never,
            never = self.keep_idle_timeout() => never,
        }
    }

    async fn end_races_and_holds(&self) -> Infallible {
        loop {
            for _ in 0..TICKS_BETWEEN_HOLD_CHECKS {
                sleep(TICK).await;
                self.room.lock().end_race_if_due(Instant::now());
            }
            // This is done less often, since it looks at every seat.
            self.room.lock().end_holds();
        }
    }

    async fn keep_idle_timeout(&self) -> Infallible {
        let Some(timeout) = self.settings.idle_timeout else { return std::future::pending().await };
        let mut checked_until = Instant::now();
        loop {
            // When a suspended server wakes, its timers fire before it has read the lines that came
            // meanwhile. So this notes the time, sleeps while those lines are read, and only then
            // checks who was silent up to that time.
            let now = Instant::now();
            sleep(TICK).await;
            let next = self.room.lock().check_silences(checked_until..now, timeout);
            checked_until = now;
            sleep_until(next).await;
        }
    }
}

impl Room {
    /// Warns or disconnects the silent players whose time came during `period`. Gives the earliest
    /// time at which another can be due.
    fn check_silences(&mut self, period: Range<Instant>, timeout: Duration) -> Instant {
        let time_left = WARNING_TIME.min(timeout / 2);
        let mut next = period.end + (timeout - time_left);
        let mut too_late = Vec::new();
        for id in self.seats.online_players() {
            let seat = &self.seats[id];
            let end = seat.last_line + timeout;
            let warning = end - time_left;
            if end <= period.end {
                too_late.push(id);
            } else if warning <= period.end {
                if warning > period.start {
                    seat.tell(Notice::IdleWarning { seconds_left: time_left.as_secs().max(1) });
                }
                next = next.min(end);
            } else {
                next = next.min(warning);
            }
        }
        for id in too_late {
            self.disconnect(id, CloseReason::Idle);
        }
        next
    }
}
