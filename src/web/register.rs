//! The teacher's API for the attendance register. The caller adds the check for the token.

use std::sync::Arc;

use axum::extract::{Path, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::json;

use super::answers::{Answer, JsonResult, blocking, done, read_as_json};
use super::{Shared, Site};
use crate::classroom::TeacherError;
use crate::store::{PlayerId, SectionId};

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/gatherings", get(gatherings))
        .route("/api/sections/{section}/register", get(register))
        .route("/api/sections/{section}/register/{day}", post(set_hours).delete(remove_day))
        .route("/api/sections/{section}/register/{day}/{player}", post(set_mark))
}

/// In both bodies, null takes the teacher's word back. So a key may be null, but not left out, which
/// is what `deserialize_with` makes serde insist on.
#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewHours {
    #[serde(deserialize_with = "Option::deserialize")]
    from: Option<String>,
    #[serde(deserialize_with = "Option::deserialize")]
    to: Option<String>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewMark {
    #[serde(deserialize_with = "Option::deserialize")]
    present: Option<bool>,
}

async fn gatherings(State(site): Shared) -> Answer {
    read_as_json(move || Ok(json!({ "gatherings": site.classroom.gatherings()? }))).await
}

async fn register(State(site): Shared, Path(section): Path<SectionId>) -> Answer {
    read_as_json(move || site.classroom.register(section)).await
}

async fn set_hours(
    State(site): Shared,
    Path((section, day)): Path<(SectionId, String)>,
    Json(hours): Json<NewHours>,
) -> JsonResult {
    let set = move || match (hours.from, hours.to) {
        (Some(from), Some(to)) => site.classroom.set_hours(section, &day, &from, &to),
        (None, None) => site.classroom.restore_day(section, &day),
        _ => Err(TeacherError::BadHours),
    };
    blocking(set).await.map(done)
}

async fn remove_day(
    State(site): Shared,
    Path((section, day)): Path<(SectionId, String)>,
) -> JsonResult {
    blocking(move || site.classroom.remove_day(section, &day)).await.map(done)
}

async fn set_mark(
    State(site): Shared,
    Path((section, day, player)): Path<(SectionId, String, PlayerId)>,
    Json(mark): Json<NewMark>,
) -> JsonResult {
    blocking(move || site.classroom.set_mark(section, &day, player, mark.present)).await.map(done)
}
