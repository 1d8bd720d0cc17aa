//! The API behind the teacher's page. The caller adds the check for the token.

use std::net::IpAddr;
use std::sync::Arc;

use axum::body::Bytes;
use axum::extract::{Path, Query, State};
use axum::routing::{get, post};
use axum::{Json, Router};
use serde::Deserialize;
use serde_json::{Value, json};

use super::answers::{Answer, JsonResult, blocking, done, read_as_json};
use super::{Shared, Site};
use crate::classroom::{ExamChange, NewClass, Overview, RoomChange, Status};
use crate::store::{ExamId, PlayerId};

type Id = Path<PlayerId>;

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/players", get(players))
        .route("/api/players/{id}", get(player))
        .route("/api/players/{id}/rename", post(rename))
        .route("/api/players/{id}/remove", post(remove))
        .route("/api/players/{id}/new-code", post(new_code))
        .route("/api/players/{id}/readmit", post(readmit))
        .route("/api/players/{id}/merge", post(merge))
        .route("/api/players/{id}/unmerge", post(unmerge))
        .route("/api/players/{id}/restore-name", post(restore_name))
        .route("/api/players/{id}/record", get(record))
        .route("/api/exams/{id}", post(change_exam))
        .route("/api/announce", post(announce).delete(withdraw_announcement))
        .route("/api/remove", post(remove_all))
        .route("/api/room", post(change_room))
        .route("/api/race", post(start_race))
        .route("/api/race/end", post(end_race))
        .route("/api/classes", get(classes))
        .route("/api/new-class", post(new_class))
        .route("/api/class/end", post(end_class))
        .route("/api/class/extend", post(extend_class))
}

#[derive(Deserialize)]
struct Search {
    #[serde(default)]
    search: String,
    status: Option<Status>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewName {
    name: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Merge {
    into: PlayerId,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Extension {
    minutes: i64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Announcement {
    text: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Removal {
    #[serde(default)]
    players: Vec<PlayerId>,
    address: Option<IpAddr>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewRace {
    games: i64,
    seconds: i64,
}

async fn players(State(site): Shared, Query(query): Query<Search>) -> Json<Overview> {
    Json(site.classroom.overview(&query.search, query.status).await)
}

async fn player(State(site): Shared, Path(id): Id) -> JsonResult {
    site.classroom.detail(id).map(Json)
}

async fn rename(State(site): Shared, Path(id): Id, Json(body): Json<NewName>) -> JsonResult {
    site.classroom.rename(id, &body.name).map(done)
}

async fn remove(State(site): Shared, Path(id): Id) -> JsonResult {
    site.classroom.remove(id).map(done)
}

async fn new_code(State(site): Shared, Path(id): Id) -> JsonResult {
    blocking(move || site.classroom.new_code(id)).await.map(|code| Json(json!({ "code": code })))
}

async fn readmit(State(site): Shared, Path(id): Id) -> JsonResult {
    site.classroom.readmit(id).map(done)
}

async fn merge(State(site): Shared, Path(id): Id, Json(body): Json<Merge>) -> JsonResult {
    blocking(move || site.classroom.merge(id, body.into)).await.map(done)
}

async fn unmerge(State(site): Shared, Path(id): Id) -> JsonResult {
    blocking(move || site.classroom.unmerge(id)).await.map(done)
}

async fn restore_name(State(site): Shared, Path(id): Id) -> JsonResult {
    site.classroom.restore_name(id).map(done)
}

async fn record(State(site): Shared, Path(id): Id) -> Answer {
    read_as_json(move || site.classroom.record_of(id)).await
}

async fn change_exam(
    State(site): Shared,
    Path(id): Path<ExamId>,
    Json(body): Json<ExamChange>,
) -> JsonResult {
    blocking(move || site.classroom.change_exam(id, &body)).await.map(done)
}

async fn announce(State(site): Shared, Json(body): Json<Announcement>) -> JsonResult {
    site.classroom.announce(&body.text).map(done)
}

async fn withdraw_announcement(State(site): Shared) -> Json<Value> {
    site.classroom.withdraw_announcement();
    done(())
}

async fn remove_all(State(site): Shared, Json(body): Json<Removal>) -> Json<Value> {
    let address = body.address.map(|address| address.to_canonical());
    Json(json!({ "removed": site.classroom.remove_all(&body.players, address) }))
}

async fn change_room(State(site): Shared, Json(body): Json<RoomChange>) -> JsonResult {
    site.classroom.change_room(&body).map(done)
}

async fn start_race(State(site): Shared, Json(body): Json<NewRace>) -> JsonResult {
    site.classroom.start_race(body.games, body.seconds).map(|race| Json(json!({ "race": race })))
}

async fn end_race(State(site): Shared) -> JsonResult {
    site.classroom.end_race().map(done)
}

async fn classes(State(site): Shared) -> Json<Value> {
    Json(json!({ "classes": site.classroom.classes() }))
}

/// The body is optional, whatever the request's content type says.
async fn new_class(State(site): Shared, body: Bytes) -> axum::response::Result<Json<Value>> {
    let new = if body.is_empty() { NewClass::default() } else { Json::from_bytes(&body)?.0 };
    let (class, started) = site.classroom.start_class(&new)?;
    Ok(Json(json!({ "class": class, "started": started })))
}

async fn end_class(State(site): Shared) -> Json<Value> {
    site.classroom.end_class();
    done(())
}

async fn extend_class(State(site): Shared, Json(body): Json<Extension>) -> JsonResult {
    site.classroom.extend_class(body.minutes).map(done)
}
