//! `/api/holder`: whose a code is. The play page asks before it connects with one, since
//! connecting takes the player's seat from whichever device has it.

use std::sync::Arc;

use axum::Json;
use axum::extract::State;
use serde::Deserialize;

use super::Site;
use crate::classroom::Holder;
use crate::net::connection::WRONG_SECRET_DELAY;

#[derive(Deserialize)]
pub struct Question {
    code: String,
    /// The random number that the asking tab goes by.
    tab: u64,
}

/// Answers `null` for a code that is nobody's, as slowly as every other way of trying one.
pub async fn look_up(
    State(site): State<Arc<Site>>,
    Json(Question { code, tab }): Json<Question>,
) -> Json<Option<Holder>> {
    let holder = site.classroom.holder_of(&code, tab);
    if holder.is_none() {
        tokio::time::sleep(WRONG_SECRET_DELAY).await;
    }
    Json(holder)
}
