//! The teacher's downloads. Each is written into a temporary file, and then sent as fast as the
//! client reads. So a failure has a status that says why, and by Content-Length any client or proxy
//! can tell a download that was cut short.

use std::io::{self, Seek};
use std::sync::Arc;

use axum::Router;
use axum::body::Body;
use axum::extract::rejection::QueryRejection;
use axum::extract::{Query, State};
use axum::http::header;
use axum::response::IntoResponse;
use axum::routing::get;
use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, utf8_percent_encode};
use serde::Deserialize;
use strum::VariantArray;
use tempfile::SpooledTempFile;
use tokio::task::spawn_blocking;
use tokio_util::io::{ReaderStream, SyncIoBridge};

use super::answers::{Answer, read_in_turn};
use super::{Shared, Site};
use crate::classroom::{Classes, Export, Sheet, TeacherError};
use crate::store::ClassId;

const CHUNK_BYTES: usize = 64 * 1024;
/// A sheet up to this size stays in memory.
const MEMORY_BYTES: usize = 256 * 1024;
pub const CSV: &str = "text/csv; charset=utf-8";

/// The caller adds the check for the token.
pub fn routes() -> Router<Arc<Site>> {
    let mut router = Router::new();
    for &sheet in Sheet::VARIANTS {
        let handler = move |site, query| download(site, query, sheet);
        router = router.route(&format!("/api/{}.csv", <&str>::from(sheet)), get(handler));
    }
    router
}

#[derive(Deserialize)]
struct Choice {
    class: Option<String>,
}

async fn download(
    State(site): Shared,
    query: Result<Query<Choice>, QueryRejection>,
    sheet: Sheet,
) -> Answer {
    let classes = match query.map_err(|_| TeacherError::BadClass)?.class.as_deref() {
        None => Classes::Default,
        Some(text) if text.eq_ignore_ascii_case("all") => Classes::All,
        Some(text) => Classes::One(ClassId(text.parse().map_err(|_| TeacherError::BadClass)?)),
    };
    let ((name, length, mut file), turn) = read_in_turn(move || {
        let export = Export::read(&site.classroom.store, sheet, classes)?;
        let export = export.ok_or(TeacherError::UnknownClass)?;
        // A full disk is when the teacher most needs the results, so memory is the last resort.
        let (length, file) =
            render(&export, MEMORY_BYTES).or_else(|_| render(&export, usize::MAX))?;
        Ok((attachment(|with_label| export.file_name(with_label)), length, file))
    })
    .await?;

    // The thread stops when the client goes, since that closes the pipe.
    let (reader, writer) = tokio::io::duplex(CHUNK_BYTES);
    spawn_blocking(move || {
        let _held_until_the_end = turn;
        io::copy(&mut file, &mut SyncIoBridge::new(writer))
    });
    let headers = [
        (header::CONTENT_LENGTH, length.to_string()),
        (header::CONTENT_TYPE, CSV.to_owned()),
        (header::CONTENT_DISPOSITION, name),
    ];
    let body = Body::from_stream(ReaderStream::with_capacity(reader, CHUNK_BYTES));
    Ok((headers, body).into_response())
}

/// Gives the sheet's length, and a file to read it from.
fn render(export: &Export, memory_bytes: usize) -> anyhow::Result<(u64, SpooledTempFile)> {
    let mut file = SpooledTempFile::new(memory_bytes);
    export.write(&mut file)?;
    let length = file.stream_position()?;
    file.rewind()?;
    Ok((length, file))
}

/// The file's name as RFC 6266 has it: in UTF-8, and without the label for clients that know only
/// ASCII.
pub fn attachment(file_name: impl Fn(bool) -> String) -> String {
    const ESCAPED: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'.');
    let [ascii, full] = [false, true].map(file_name);
    let full = utf8_percent_encode(&full, ESCAPED);
    format!("attachment; filename=\"{ascii}\"; filename*=UTF-8''{full}")
}
