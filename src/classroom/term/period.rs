//! The stretch of time that a grade sheet covers: a homework, or a semester.

use jiff::{Span, fmt::strtime, tz::TimeZone};

use crate::classroom::error::TeacherError;
use crate::store::Hours;

/// Both ends are included. An end that is `None` is open.
#[derive(Clone, Copy, Default)]
pub struct Period {
    pub first_second: Option<i64>,
    pub last_second: Option<i64>,
}

impl Period {
    /// Each end is a day, a minute or a second in the server's time zone, or is empty. The period
    /// includes the whole of both.
    pub fn parse(since: &str, until: &str) -> Result<Self, TeacherError> {
        let mut period = Self::default();
        if !since.is_empty() {
            period.first_second = Some(parse_moment(since).ok_or(TeacherError::BadSince)?.first);
        }
        if !until.is_empty() {
            period.last_second = Some(parse_moment(until).ok_or(TeacherError::BadUntil)?.last);
        }
        if period.hours().first > period.hours().last {
            return Err(TeacherError::SinceAfterUntil);
        }
        Ok(period)
    }

    pub fn contains(self, time: i64) -> bool {
        self.hours().contains(time)
    }

    pub fn overlaps(self, hours: Hours) -> bool {
        self.hours().overlaps(hours)
    }

    fn hours(self) -> Hours {
        Hours {
            first: self.first_second.unwrap_or(i64::MIN),
            last: self.last_second.unwrap_or(i64::MAX),
        }
    }
}

/// The whole of the day, minute or second that `text` names.
fn parse_moment(text: &str) -> Option<Hours> {
    let text = text.trim().replace('T', " ");
    let one = Span::new();
    let forms = [("%F", one.days(1)), ("%F %H:%M", one.minutes(1)), ("%F %T", one.seconds(1))];
    let (start, length) = forms.into_iter().find_map(|(form, length)| {
        Some((strtime::parse(form, &text).ok()?.to_datetime().ok()?, length))
    })?;
    // `26-03-09` would be in the year 26.
    if start.year() < 1970 {
        return None;
    }
    // Only the last days of the year 9999 have no timestamp, and they are as good as never.
    let second = |time| TimeZone::system().to_timestamp(time).map_or(i64::MAX, |it| it.as_second());
    Some(Hours { first: second(start), last: second(start.saturating_add(length)) - 1 })
}
