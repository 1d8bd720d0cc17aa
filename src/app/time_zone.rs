//! Checks the time zone at the start. Deadlines and the days of attendance depend on it.

use std::env;

use jiff::tz::TimeZone;

use crate::bilingual::{Bilingual, bilingual};

/// Refuses a `TZ` that names no zone. It would be taken for UTC, and in Seoul every deadline would
/// close nine hours late. Without `TZ` the system's zone is used, or UTC if it has none.
pub fn check() -> Result<(), Bilingual> {
    let Some(zone) = env::var_os("TZ") else {
        return Ok(());
    };
    if TimeZone::try_system().is_ok() {
        return Ok(());
    }
    Err(bilingual!(
        "환경 변수 TZ의 값이 잘못되었습니다: {zone:?}. 쓸 수 있는 값: Asia/Seoul처럼 이 컴퓨터가 아는 시간대, 또는 KST-9나 UTC0 같은 POSIX 규칙",
        "TZ is {zone:?} in the environment; it must be a time zone that this machine knows, such as Asia/Seoul, or a POSIX rule, such as KST-9 or UTC0",
    ))
}
