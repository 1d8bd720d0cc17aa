//! What the teacher's routes share: waiting for the disk on another thread, and their refusals.

use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde::Serialize;
use serde_json::{Value, json};
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::task::spawn_blocking;

use crate::classroom::TeacherError;

pub type Answer = Result<Response, TeacherError>;
pub type JsonResult = Result<Json<Value>, TeacherError>;

/// Each reader of the results takes a thread and a copy of them. Further readers wait.
static TURNS: Semaphore = Semaphore::const_new(4);

pub fn done((): ()) -> Json<Value> {
    Json(json!({}))
}

/// Runs what may wait for the disk on another thread, so that no game waits with it.
pub async fn blocking<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, TeacherError> + Send + 'static,
) -> Result<T, TeacherError> {
    spawn_blocking(work).await.map_err(anyhow::Error::from)?
}

/// Waits for a turn, then reads the results on another thread. The turn lasts until the permit is
/// dropped.
pub async fn read_in_turn<T: Send + 'static>(
    read: impl FnOnce() -> Result<T, TeacherError> + Send + 'static,
) -> Result<(T, SemaphorePermit<'static>), TeacherError> {
    let turn = TURNS.acquire().await.map_err(anyhow::Error::from)?;
    blocking(move || Ok((read()?, turn))).await
}

/// The JSON is written on the other thread too, since a large register's would hold up the games.
pub async fn read_as_json<T: Serialize>(
    read: impl FnOnce() -> Result<T, TeacherError> + Send + 'static,
) -> Answer {
    let (response, _turn) = read_in_turn(move || Ok(Json(read()?).into_response())).await?;
    Ok(response)
}

impl IntoResponse for TeacherError {
    fn into_response(self) -> Response {
        let status = match self {
            Self::UnknownPlayer
            | Self::UnknownSection
            | Self::UnknownClass
            | Self::UnknownDay
            | Self::UnknownExam => StatusCode::NOT_FOUND,
            Self::RaceRunning
            | Self::NoRace
            | Self::ClassOver
            | Self::AlreadyListed
            | Self::NotMerged
            | Self::LabelTaken
            | Self::OpenQuestions
            | Self::PreviewOutdated
            | Self::NothingToUndo => StatusCode::CONFLICT,
            Self::NotSaved(_) => StatusCode::SERVICE_UNAVAILABLE,
            Self::ExportFailed(_) => StatusCode::INTERNAL_SERVER_ERROR,
            _ => StatusCode::BAD_REQUEST,
        };
        let body = json!({ "error": self.code(), "line": self.line(), "reason": self.words() });
        (status, Json(body)).into_response()
    }
}
