//! The teacher's downloads. A thread writes each a chunk at a time, as fast as the client reads.

use std::io::{self, BufWriter, Write};
use std::sync::Arc;

use axum::body::{Body, Bytes};
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::{HeaderValue, StatusCode, Version, header};
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use futures_util::stream;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use serde_json::json;
use strum::VariantArray;
use tokio::sync::{Semaphore, mpsc};
use tokio::task::spawn_blocking;
use tracing::error;

use super::Site;
use crate::classroom::{Classes, Export, Sheet};

const CHUNK_BYTES: usize = 64 * 1024;
/// Each takes a thread. Further ones wait.
const DOWNLOADS_AT_ONCE: usize = 4;

/// The caller adds the check for the token.
pub fn routes() -> Router<Arc<Site>> {
    let turns = Arc::new(Semaphore::new(DOWNLOADS_AT_ONCE));
    Sheet::VARIANTS.iter().fold(Router::new(), |router, &sheet| {
        let turns = turns.clone();
        let handler = move |site, version, query| download(site, version, query, sheet, turns);
        router.route(&format!("/api/{}.csv", <&str>::from(sheet)), get(handler))
    })
}

#[derive(Deserialize)]
struct Choice {
    class: Option<String>,
}

async fn download(
    State(site): State<Arc<Site>>,
    version: Version,
    query: Result<Query<Choice>, QueryRejection>,
    sheet: Sheet,
    turns: Arc<Semaphore>,
) -> Result<Response, DownloadError> {
    let classes = match query.map_err(|_| DownloadError::BadClass)?.class.as_deref() {
        None => Classes::Default,
        Some(text) if text.eq_ignore_ascii_case("all") => Classes::All,
        Some(text) => Classes::One(text.parse().map_err(|_| DownloadError::BadClass)?),
    };
    let turn = turns.acquire_owned().await?;
    let export = spawn_blocking(move || Export::read(&site.classroom, sheet, classes));
    let export = Arc::new(export.await??.ok_or(DownloadError::UnknownClass)?);

    // A download that fails must not look complete. HTTP/1.1 leaves out the last, empty chunk.
    // HTTP/1.0, which some proxies speak, has no chunks, so it needs the length beforehand.
    let mut length = None;
    if version == Version::HTTP_10 {
        let (mut chunks, mut bytes) = (produce(export.clone()), 0);
        while let Some(chunk) = chunks.recv().await {
            bytes += chunk?.len();
        }
        length = Some([(header::CONTENT_LENGTH, HeaderValue::from(bytes))]);
    }
    let headers = [
        (header::CONTENT_TYPE, "text/csv; charset=utf-8".to_owned()),
        (header::CONTENT_DISPOSITION, attachment(&export)),
    ];
    // Most sheets are one chunk, and so can still fail with a status that says why.
    let mut chunks = produce(export);
    let mut first = chunks.recv().await.transpose()?.map(Ok);
    let body = stream::poll_fn(move |context| {
        let _until_the_end = &turn;
        first.take().map_or_else(|| chunks.poll_recv(context), |first| Some(first).into())
    });
    Ok((headers, length, Body::from_stream(body)).into_response())
}

/// Writes a sheet on another thread, which stops once nobody listens.
fn produce(export: Arc<Export>) -> mpsc::Receiver<anyhow::Result<Bytes>> {
    let (sender, receiver) = mpsc::channel(2);
    spawn_blocking(move || {
        let mut buffer = BufWriter::with_capacity(CHUNK_BYTES, Chunks(sender.clone()));
        let result = export.write(&mut buffer).and_then(|()| Ok(buffer.flush()?));
        // Dropping the buffer would send what is left in it, even after an error.
        let _ = buffer.into_parts();
        if let Err(cause) = result
            && !sender.is_closed()
        {
            error!("a download failed: {cause:#}");
            let _ = sender.blocking_send(Err(cause));
        }
    });
    receiver
}

struct Chunks(mpsc::Sender<anyhow::Result<Bytes>>);

impl Write for Chunks {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let sent = self.0.blocking_send(Ok(Bytes::copy_from_slice(bytes)));
        sent.map(|()| bytes.len()).map_err(|_| io::ErrorKind::BrokenPipe.into())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// The file's name as RFC 6266 has it: in UTF-8, and without the label for clients that know only
/// ASCII.
fn attachment(export: &Export) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
    let [ascii, full] = [false, true].map(|with_label| export.file_name(with_label));
    let full = utf8_percent_encode(&full, ESCAPED);
    format!("attachment; filename=\"{ascii}\"; filename*=UTF-8''{full}")
}

enum DownloadError {
    BadClass,
    UnknownClass,
    Failed(anyhow::Error),
}

impl<Cause: Into<anyhow::Error>> From<Cause> for DownloadError {
    fn from(cause: Cause) -> Self {
        Self::Failed(cause.into())
    }
}

impl IntoResponse for DownloadError {
    fn into_response(self) -> Response {
        let (status, code, message) = match self {
            Self::BadClass => {
                (StatusCode::BAD_REQUEST, "bad_class", "class is a class's number, or all".into())
            }
            Self::UnknownClass => {
                (StatusCode::NOT_FOUND, "unknown_class", "/api/classes lists the classes".into())
            }
            Self::Failed(cause) => {
                (StatusCode::INTERNAL_SERVER_ERROR, "export_failed", format!("{cause:#}"))
            }
        };
        (status, Json(json!({ "error": code, "message": message }))).into_response()
    }
}
