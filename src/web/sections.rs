//! The teacher's API for sections and their slips. The caller adds the check for the token.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use axum::routing::{delete, get, post};
use axum::{Json, Router};
use qrcode::{Color, QrCode};
use serde::Deserialize;
use serde_json::{Value, json};

use super::answers::{Answer, JsonResult, blocking, done, read_as_json};
use super::{Shared, Site};
use crate::classroom::{
    Answers, Choices, ListError, Role, SaveMode, Source, Table, TeacherError, local_time,
};
use crate::store::{ClassId, PlayerId, SectionId, SectionRow};

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/sections", get(list).post(save))
        .route("/api/sections/{section}", get(roll).delete(erase))
        .route("/api/sections/{section}/undo", post(undo))
        .route("/api/sections/{section}/rename", post(rename))
        .route("/api/sections/{section}/dates", post(set_dates))
        .route("/api/sections/{section}/students/{player}", delete(erase_student))
        .route("/api/sections/{section}/slips", get(slips))
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewSection {
    #[serde(default)]
    label: String,
    list: Option<String>,
    #[serde(default)]
    columns: Vec<Role>,
    #[serde(default)]
    ticks: BTreeMap<usize, bool>,
    #[serde(default)]
    answers: Answers,
    class: Option<ClassId>,
    #[serde(default)]
    dry_run: bool,
    /// That of the preview which the teacher has seen.
    version: Option<u32>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewLabel {
    label: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct NewDates {
    since: Option<String>,
    until: Option<String>,
}

async fn list(State(site): Shared) -> Json<Value> {
    let describe = |row: &Arc<SectionRow>| {
        json!({
            "section": row.section,
            "label": row.label,
            "students": row.listed.len(),
            "former": site.classroom.count_former(row),
            "undoable_save": row.undo.as_ref().and_then(|undo| local_time(undo.saved_at).ok()),
            "since": row.since,
            "until": row.until,
        })
    };
    let sections: Value = site.classroom.sections().iter().map(describe).collect();
    Json(json!({ "sections": sections }))
}

async fn save(State(site): Shared, Json(new): Json<NewSection>) -> Answer {
    blocking(move || {
        let NewSection { label, list, columns, ticks, answers, class, dry_run, version } = new;
        let mode = match version {
            _ if dry_run => SaveMode::DryRun,
            Some(version) => SaveMode::SaveIfStill(version),
            None => SaveMode::Save,
        };
        let save = |source: Source| site.classroom.save_section(&label, source, mode);
        let list = match (list, class) {
            (Some(list), None) => list,
            (None, Some(class)) => return Ok(Json(save(Source::Class(class))?).into_response()),
            _ => return Err(TeacherError::ListOrClass),
        };
        let table = match Table::read(&list, &Choices { columns, ticks }) {
            Ok(table) => table,
            Err(error) => return Ok(refuse_list(error, None)),
        };
        let mut answer = match table.entries() {
            Ok(entries) => json!(save(Source::List(&entries, &answers))?),
            Err(error) => return Ok(refuse_list(error, Some(&table))),
        };
        let left_out = table.rows.iter().filter(|row| !row.ticked);
        answer["left_out"] = left_out.map(|row| json!(row)).collect();
        answer["table"] = json!(table);
        Ok(Json(answer).into_response())
    })
    .await
}

/// A refusal has the table too, if there is one, so that the teacher can mend the fault there.
fn refuse_list(error: ListError, table: Option<&Table>) -> Response {
    let body = json!({ "error": error.code(), "line": error.line, "reason": error.words(), "table": table });
    (StatusCode::BAD_REQUEST, Json(body)).into_response()
}

async fn roll(State(site): Shared, Path(section): Path<SectionId>) -> Answer {
    read_as_json(move || site.classroom.roll(section)).await
}

async fn undo(State(site): Shared, Path(section): Path<SectionId>) -> JsonResult {
    blocking(move || site.classroom.undo_save(section)).await.map(done)
}

async fn set_dates(
    State(site): Shared,
    Path(section): Path<SectionId>,
    Json(dates): Json<NewDates>,
) -> JsonResult {
    let since = dates.since.unwrap_or_default();
    let until = dates.until.unwrap_or_default();
    blocking(move || site.classroom.set_dates(section, &since, &until)).await.map(done)
}

async fn rename(
    State(site): Shared,
    Path(section): Path<SectionId>,
    Json(new): Json<NewLabel>,
) -> JsonResult {
    blocking(move || site.classroom.rename_section(section, &new.label)).await.map(done)
}

async fn erase(State(site): Shared, Path(section): Path<SectionId>) -> JsonResult {
    blocking(move || site.classroom.erase(section, None)).await.map(done)
}

async fn erase_student(
    State(site): Shared,
    Path((section, id)): Path<(SectionId, PlayerId)>,
) -> JsonResult {
    blocking(move || site.classroom.erase(section, Some(id))).await.map(done)
}

async fn slips(State(site): Shared, Path(section): Path<SectionId>) -> JsonResult {
    let row = site.classroom.section(section)?;
    let join = site.join.borrow().clone();
    let url = join.url.unwrap_or_default();
    blocking(move || {
        let mut students = Vec::new();
        for slip in site.classroom.slips(&row) {
            // A browser sends the part after # to no server.
            let qr = slip.code.and_then(|code| qr_rows(&format!("{url}slip#code={code}")));
            let mut student = json!(slip);
            student["qr"] = json!(qr);
            students.push(student);
        }
        Ok(Json(json!({
            "section": section,
            "label": row.label,
            "url": url,
            "telnet": join.telnet,
            "students": students,
        })))
    })
    .await
}

/// Each row of a QR code, with 1 for a dark module.
fn qr_rows(text: &str) -> Option<Vec<String>> {
    let code = QrCode::new(text).ok()?;
    let row = |row: &[Color]| row.iter().map(|module| module.select('1', '0')).collect();
    Some(code.to_colors().chunks(code.width()).map(row).collect())
}
