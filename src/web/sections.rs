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

use super::teacher::{JsonResult, blocking, done};
use super::{Shared, Site};
use crate::classroom::{
    Answers, Choices, Classroom, ListError, Role, Source, Table, TeacherError, Term,
};
use crate::store::{ClassId, Place, PlayerId, SectionId, SectionRow};

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/sections", get(list).post(save))
        .route("/api/sections/{section}", get(students).delete(erase))
        .route("/api/sections/{section}/rename", post(rename))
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
}

#[derive(Deserialize)]
struct NewLabel {
    label: String,
}

async fn list(State(site): Shared) -> Json<Value> {
    let size = |row: &Arc<SectionRow>| {
        let (students, former) = (row.listed.len(), row.former.len());
        json!({ "section": row.section, "label": row.label, "students": students, "former": former })
    };
    Json(json!({ "sections": site.classroom.sections().iter().map(size).collect::<Value>() }))
}

async fn save(State(site): Shared, Json(new): Json<NewSection>) -> Result<Response, TeacherError> {
    blocking(move || {
        let NewSection { label, list, columns, ticks, answers, class, dry_run } = new;
        let save = |source: Source| -> Result<Value, TeacherError> {
            let mut saved = json!(site.classroom.save_section(&label, source, dry_run)?);
            add_earned(&site.classroom, &mut saved)?;
            Ok(saved)
        };
        let list = match (list, class) {
            (Some(list), None) => list,
            (None, Some(class)) => {
                let players = players_of(&site.classroom, class)?;
                return Ok(Json(save(Source::Class(class, &players))?).into_response());
            }
            _ => return Err(TeacherError::ListOrClass),
        };
        let table = match Table::read(&list, &Choices { columns, ticks }) {
            Ok(table) => table,
            Err(error) => return Ok(refuse_list(error, None)),
        };
        let mut answer = match table.entries() {
            Ok(entries) => save(Source::List(&entries, &answers))?,
            Err(error) => return Ok(refuse_list(error, Some(&table))),
        };
        answer["left_out"] =
            table.rows.iter().filter(|it| !it.ticked).map(|it| json!(it)).collect();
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

fn players_of(classroom: &Classroom, class: ClassId) -> Result<Vec<PlayerId>, TeacherError> {
    if !classroom.classes().iter().any(|row| row.class == class) {
        return Err(TeacherError::UnknownClass);
    }
    let rows = classroom.store.snapshot().and_then(|saved| saved.attendance(Some(class)));
    let rows = rows.map_err(anyhow::Error::from)?.into_iter();
    Ok(rows.filter(|row| !row.removed).map(|row| row.player).collect())
}

/// Says what each student has earned whom the teacher is to decide on: a question's candidates, and
/// those who leave or have left.
fn add_earned(classroom: &Classroom, answer: &mut Value) -> anyhow::Result<()> {
    let mut students = Vec::new();
    for (key, list) in answer.as_object_mut().into_iter().flatten() {
        let list = list.as_array_mut().into_iter().flatten();
        match &**key {
            "not_listed" | "former" => students.extend(list),
            "questions" => {
                students.extend(list.flat_map(|it| it["candidates"].as_array_mut()).flatten())
            }
            _ => {}
        }
    }
    if !students.is_empty() {
        let term = Term::read(&classroom.store.snapshot()?, i64::MAX)?;
        for student in students {
            student["earned"] = term.summary(PlayerId::deserialize(&student["player"])?);
        }
    }
    Ok(())
}

async fn students(State(site): Shared, Path(section): Path<SectionId>) -> JsonResult {
    blocking(move || {
        let row = site.classroom.section(section)?;
        let former = |place: &Place| {
            let mut student = json!(place);
            student["now_in"] = json!(site.classroom.section_label_of(place.player));
            student
        };
        let former: Value = row.former.iter().map(former).collect();
        let mut answer =
            json!({ "section": section, "label": row.label, "students": row.listed, "former": former });
        add_earned(&site.classroom, &mut answer)?;
        Ok(Json(answer))
    })
    .await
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
    let (row, join) = (site.classroom.section(section)?, site.join.borrow().clone());
    let (url, telnet) = (join.url.unwrap_or_default(), join.telnet);
    blocking(move || {
        let slips = row.listed.iter().zip(site.classroom.codes(&row.listed)).map(|(place, code)| {
            let mut slip = json!(place);
            // A browser sends the part after # to no server.
            slip["qr"] = json!(code.and_then(|code| qr_rows(&format!("{url}slip#code={code}"))));
            slip["code"] = json!(code);
            slip
        });
        let (label, slips) = (&row.label, slips.collect::<Value>());
        let body = json!({ "section": section, "label": label, "url": url, "telnet": telnet, "students": slips });
        Ok(Json(body))
    })
    .await
}

/// Each row of a QR code, with 1 for a dark module.
fn qr_rows(text: &str) -> Option<Vec<String>> {
    let code = QrCode::new(text).ok()?;
    let row = |row: &[Color]| row.iter().map(|module| module.select('1', '0')).collect();
    Some(code.to_colors().chunks(code.width()).map(row).collect())
}
