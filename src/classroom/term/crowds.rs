//! Groups a section's visits into the times at which its students came together.

use jiff::tz::TimeZone;
use rustc_hash::FxHashSet;

use super::days::local;
use crate::store::{Hours, PlayerId};

/// A crowd has dispersed once none of the section has visited for this long.
const GAP_SECONDS: i64 = 20 * 60;

pub struct Crowd {
    pub hours: Hours,
    pub students: FxHashSet<PlayerId>,
    /// A crowd belongs to one day, so it ends here at the latest.
    pub midnight: i64,
}

impl Crowd {
    pub fn has_dispersed_by(&self, time: i64) -> bool {
        time - self.hours.last > GAP_SECONDS || time >= self.midnight
    }
}

#[derive(Default)]
pub struct Crowds {
    finished: Vec<Crowd>,
    current: Option<Crowd>,
}

impl Crowds {
    /// Visits come in order of time.
    pub fn add_visit(&mut self, student: PlayerId, time: i64) {
        if self.current.as_ref().is_some_and(|crowd| crowd.has_dispersed_by(time)) {
            self.end_current();
        }
        let crowd = self.current.get_or_insert_with(|| Crowd {
            hours: Hours { first: time, last: time },
            students: FxHashSet::default(),
            midnight: next_midnight(time).unwrap_or(i64::MAX),
        });
        crowd.hours.last = time;
        crowd.students.insert(student);
    }

    pub fn finish(mut self) -> Vec<Crowd> {
        self.end_current();
        self.finished
    }

    /// One student alone is no crowd.
    fn end_current(&mut self) {
        if let Some(crowd) = self.current.take()
            && crowd.students.len() > 1
        {
            self.finished.push(crowd);
        }
    }
}

fn next_midnight(time: i64) -> Option<i64> {
    let tomorrow = local(time).date().tomorrow().ok()?;
    Some(TimeZone::system().to_timestamp(tomorrow.into()).ok()?.as_second())
}
