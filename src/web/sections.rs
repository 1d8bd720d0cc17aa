//! The teacher's API for sections, their slips and their grades. The caller adds the check for the
//! token. Whatever may take long runs on another thread, so that no game waits for it.

use std::collections::BTreeMap;
use std::sync::Arc;

use axum::extract::{Path, Query, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response, Result};
use axum::routing::{delete, get};
use axum::{Json, Router};
use qrcode::{Color, QrCode};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::spawn_blocking;

use super::downloads::{CSV, DownloadError, attachment, read_in_turn};
use super::site::Site;
use crate::classroom::{
    Choices, Deadline, Entry, Grades, ListError, Role, SectionError, Source, Table,
};
use crate::session::Lang;
use crate::store::PlayerId;

type Shared = State<Arc<Site>>;

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/sections", get(list).post(save))
        .route("/api/sections/{section}", delete(erase))
        .route("/api/sections/{section}/slips", get(slips))
        .route("/api/grades", get(grades))
        .route("/api/grades.csv", get(grades_csv))
        .route("/api/grades.xlsx", get(grades_xlsx))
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
    class: Option<u32>,
    #[serde(default)]
    dry_run: bool,
}

#[derive(Deserialize)]
struct Choice {
    #[serde(default)]
    section: String,
    #[serde(default)]
    until: String,
    lang: Option<String>,
}

async fn list(State(site): Shared) -> Json<Value> {
    Json(json!({ "sections": site.classroom.sections() }))
}

async fn save(State(site): Shared, Json(new): Json<NewSection>) -> Result<Response> {
    let players = match new.class {
        Some(class) => Some(players_of(site.clone(), class).await?),
        None => None,
    };
    blocking(move || {
        let save = |source: Source| site.classroom.save_section(&new.label, source, new.dry_run);
        let answer = match (&new.list, new.class.zip(players.as_deref())) {
            (Some(list), None) => {
                let (table, entries) =
                    read_list(list, &Choices { columns: new.columns, ticks: new.ticks })?;
                let mut answer = json!(save(Source::List(&entries))?);
                answer["left_out"] =
                    table.rows.iter().filter(|it| !it.ticked).map(|it| json!(it)).collect();
                answer["table"] = json!(table);
                answer
            }
            (None, Some((class, players))) => json!(save(Source::Class(class, players))?),
            _ => Err(SectionError::ListOrClass)?,
        };
        Ok(Json(answer).into_response())
    })
    .await
}

/// A refusal has the table too, if there is one, so that the teacher can mend the fault there.
fn read_list(list: &str, choices: &Choices) -> Result<(Table, Vec<Entry>)> {
    let refuse = |error: ListError, table: Option<&Table>| {
        let body = json!({ "error": error.code(), "line": error.line, "reason": error.words(), "table": table });
        (StatusCode::BAD_REQUEST, Json(body))
    };
    let table = Table::read(list, choices).map_err(|error| refuse(error, None))?;
    let entries = table.entries().map_err(|error| refuse(error, Some(&table)))?;
    Ok((table, entries))
}

async fn players_of(site: Arc<Site>, class: u32) -> Result<Vec<PlayerId>> {
    if !site.classroom.classes().iter().any(|row| row.class == class) {
        return Err(SectionError::UnknownClass.into());
    }
    let (attendees, _) =
        read_in_turn(site, move |it| it.snapshot()?.attendees(Some(class))).await?;
    Ok(attendees.into_keys().map(|(player, _)| player).collect())
}

async fn erase(State(site): Shared, Path(section): Path<u32>) -> Result<Response> {
    site.classroom.erase_section(section)?;
    // A file that takes no writes is erased once it does, and the page warns of it meanwhile.
    let _ = spawn_blocking(move || site.classroom.store.flush()).await;
    Ok(Json(json!({})).into_response())
}

async fn slips(State(site): Shared, Path(section): Path<u32>) -> Result<Response> {
    let (label, students) = site.classroom.section(section)?;
    let join = site.join.borrow().clone();
    let (url, telnet) = (join.url.unwrap_or_default(), join.telnet);
    blocking(move || {
        let slips = students.iter().map(|student| {
            let mut slip = json!(student);
            // A browser sends the part after # to no server.
            slip["qr"] =
                json!(student.code.as_ref().and_then(|it| qr_rows(&format!("{url}#code={it}"))));
            slip
        });
        let slips: Vec<_> = slips.collect();
        let body = json!({ "section": section, "label": label, "url": url, "telnet": telnet, "students": slips });
        Ok(Json(body).into_response())
    })
    .await
}

/// Each row of a QR code, with 1 for a dark module.
fn qr_rows(text: &str) -> Option<Vec<String>> {
    let code = QrCode::new(text).ok()?;
    let row = |row: &[Color]| row.iter().map(|module| module.select('1', '0')).collect();
    Some(code.to_colors().chunks(code.width()).map(row).collect())
}

async fn grades(State(site): Shared, Query(choice): Query<Choice>) -> Result<Response> {
    with_grades(site, choice, |grades| Ok(Json(grades).into_response())).await
}

async fn grades_csv(State(site): Shared, Query(choice): Query<Choice>) -> Result<Response> {
    with_grades(site, choice, |it| Ok(file(it, "csv", CSV, it.csv()?))).await
}

async fn grades_xlsx(State(site): Shared, Query(choice): Query<Choice>) -> Result<Response> {
    let lang = choice.lang.as_deref().map_or(Ok(site.settings.lang), str::parse::<Lang>);
    let lang = lang.map_err(|_| SectionError::BadLang)?;
    with_grades(site, choice, move |it| Ok(file(it, "xlsx", XLSX, it.xlsx(lang)?))).await
}

async fn with_grades(
    site: Arc<Site>,
    Choice { section, until, .. }: Choice,
    answer: impl FnOnce(&Grades) -> Result<Response, DownloadError> + Send + 'static,
) -> Result<Response> {
    let section = section.parse().map_err(|_| SectionError::BadSection)?;
    let until = (!until.is_empty()).then(|| Deadline::parse(&until).ok_or(SectionError::BadUntil));
    let until = until.transpose()?;
    let (grades, _turn) = read_in_turn(site, move |it| Grades::read(it, section, until)).await?;
    let grades = grades.ok_or(SectionError::UnknownSection)?;
    blocking(move || Ok(answer(&grades)?)).await
}

fn file(grades: &Grades, extension: &str, content_type: &str, bytes: Vec<u8>) -> Response {
    let name = attachment(|with_label| format!("{}.{extension}", grades.file_name(with_label)));
    ([(header::CONTENT_TYPE, content_type), (header::CONTENT_DISPOSITION, &name)], bytes)
        .into_response()
}

async fn blocking(work: impl FnOnce() -> Result<Response> + Send + 'static) -> Result<Response> {
    spawn_blocking(work).await.map_err(DownloadError::from)?
}

impl IntoResponse for SectionError {
    fn into_response(self) -> Response {
        let is_unknown = matches!(self, Self::UnknownSection | Self::UnknownClass);
        let status = if is_unknown { StatusCode::NOT_FOUND } else { StatusCode::BAD_REQUEST };
        let body = json!({ "error": self.code(), "line": null, "reason": self.words() });
        (status, Json(body)).into_response()
    }
}
