//! The teacher's downloads. A thread writes each a chunk at a time, as fast as the client reads.

use std::sync::Arc;

use axum::Router;
use axum::body::{Body, Bytes};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use futures_util::{Stream, StreamExt, TryStreamExt, stream};
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use strum::VariantArray;
use tokio::sync::{Semaphore, SemaphorePermit};
use tokio::task::spawn_blocking;
use tokio_util::io::{ReaderStream, SyncIoBridge};
use tracing::error;

use super::{Shared, Site};
use crate::classroom::{Classes, Export, Sheet, TeacherError};
use crate::store::{ClassId, Store};

const CHUNK_BYTES: usize = 64 * 1024;
pub const CSV: &str = "text/csv; charset=utf-8";
/// Each download takes a thread and a copy of the results. Further ones wait.
static TURNS: Semaphore = Semaphore::const_new(4);

/// The caller adds the check for the token.
pub fn routes() -> Router<Arc<Site>> {
    Sheet::VARIANTS.iter().fold(Router::new(), |router, &sheet| {
        let handler = move |site, query| download(site, query, sheet);
        router.route(&format!("/api/{}.csv", <&str>::from(sheet)), get(handler))
    })
}

#[derive(Deserialize)]
struct Choice {
    class: Option<String>,
}

async fn download(
    State(site): Shared,
    query: Result<Query<Choice>, QueryRejection>,
    sheet: Sheet,
) -> Result<Response, TeacherError> {
    let classes = match query.map_err(|_| TeacherError::BadClass)?.class.as_deref() {
        None => Classes::Default,
        Some(text) if text.eq_ignore_ascii_case("all") => Classes::All,
        Some(text) => Classes::One(ClassId(text.parse().map_err(|_| TeacherError::BadClass)?)),
    };
    let (export, turn) = read_in_turn(site, move |it| Export::read(it, sheet, classes)).await?;
    let export = Arc::new(export.ok_or(TeacherError::UnknownClass)?);

    // The sheet is written twice, first only to measure it. A failure then has a status that says
    // why, and by Content-Length any client or proxy can tell a download that was cut short.
    let length = chunks(export.clone()).try_fold(0, async |sum, chunk| Ok(sum + chunk.len()));
    let headers = [
        (header::CONTENT_LENGTH, length.await?.to_string()),
        (header::CONTENT_TYPE, CSV.to_owned()),
        (header::CONTENT_DISPOSITION, attachment(|with_label| export.file_name(with_label))),
    ];
    let body = chunks(export).inspect(move |_| {
        let _held_until_the_end = &turn;
    });
    Ok((headers, Body::from_stream(body)).into_response())
}

/// Waits for a download's turn, then reads the results on another thread. The turn lasts until the
/// permit is dropped.
pub async fn read_in_turn<T: Send + 'static>(
    site: Arc<Site>,
    read: impl FnOnce(&Store) -> anyhow::Result<T> + Send + 'static,
) -> anyhow::Result<(T, SemaphorePermit<'static>)> {
    let turn = TURNS.acquire().await?;
    spawn_blocking(move || Ok((read(&site.classroom.store)?, turn))).await?
}

/// Writes a sheet into a pipe on another thread, which stops if the stream is dropped.
fn chunks(export: Arc<Export>) -> impl Stream<Item = anyhow::Result<Bytes>> {
    let (reader, writer) = tokio::io::duplex(CHUNK_BYTES);
    let writing = spawn_blocking(move || export.write(SyncIoBridge::new(writer)));
    let end = stream::once(async {
        let result = writing.await?.inspect_err(|cause| error!("a download failed: {cause:#}"));
        result.map(|()| Bytes::new())
    });
    ReaderStream::with_capacity(reader, CHUNK_BYTES).err_into().chain(end)
}

/// The file's name as RFC 6266 has it: in UTF-8, and without the label for clients that know only
/// ASCII.
pub fn attachment(file_name: impl Fn(bool) -> String) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
    let [ascii, full] = [false, true].map(file_name);
    let full = utf8_percent_encode(&full, ESCAPED);
    format!("attachment; filename=\"{ascii}\"; filename*=UTF-8''{full}")
}
