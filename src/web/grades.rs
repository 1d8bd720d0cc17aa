//! A section's grade sheet: as JSON for the page, as CSV and as a workbook. The caller adds the
//! check for the token.

use std::sync::Arc;

use axum::extract::{Query, State};
use axum::http::header;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use axum::{Json, Router};
use serde::Deserialize;

use super::answers::{Answer, read_in_turn};
use super::downloads::{CSV, attachment};
use super::{Shared, Site};
use crate::classroom::{Grades, Period, TeacherError};
use crate::session::Lang;
use crate::store::SectionId;

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

pub fn routes() -> Router<Arc<Site>> {
    Router::new()
        .route("/api/grades", get(json))
        .route("/api/grades.csv", get(csv))
        .route("/api/grades.xlsx", get(xlsx))
}

#[derive(Deserialize)]
struct Choice {
    #[serde(default)]
    section: String,
    #[serde(default)]
    since: String,
    #[serde(default)]
    until: String,
    lang: Option<String>,
}

async fn json(State(site): Shared, Query(choice): Query<Choice>) -> Answer {
    with_grades(site, choice, |grades| Ok(Json(grades).into_response())).await
}

async fn csv(State(site): Shared, Query(choice): Query<Choice>) -> Answer {
    with_grades(site, choice, |it| Ok(file(it, "csv", CSV, it.csv()?))).await
}

async fn xlsx(State(site): Shared, Query(choice): Query<Choice>) -> Answer {
    let lang = choice.lang.as_deref().map_or(Ok(site.settings.lang), str::parse::<Lang>);
    let lang = lang.map_err(|_| TeacherError::BadLang)?;
    with_grades(site, choice, move |it| Ok(file(it, "xlsx", XLSX, it.xlsx(lang)?))).await
}

async fn with_grades(
    site: Arc<Site>,
    choice: Choice,
    answer: impl FnOnce(&Grades) -> anyhow::Result<Response> + Send + 'static,
) -> Answer {
    let section = SectionId(choice.section.parse().map_err(|_| TeacherError::BadSection)?);
    let period = Period::parse(&choice.since, &choice.until)?;
    let (response, _turn) = read_in_turn(move || {
        let grades = Grades::read(&site.classroom.store, section, period)?;
        Ok(answer(&grades.ok_or(TeacherError::UnknownSection)?)?)
    })
    .await?;
    Ok(response)
}

fn file(grades: &Grades, extension: &str, content_type: &str, bytes: Vec<u8>) -> Response {
    let name = attachment(|with_label| format!("{}.{extension}", grades.file_name(with_label)));
    ([(header::CONTENT_TYPE, content_type), (header::CONTENT_DISPOSITION, &name)], bytes)
        .into_response()
}
