//! The ways in that the board shows. They change when the machine's address does.

use std::sync::Arc;

use axum::extract::State;
use axum::http::header;
use axum::response::IntoResponse;
use qrcode::{QrCode, render::svg};
use serde::Serialize;

use super::Site;

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Join {
    pub telnet: String,
    pub nc: String,
    /// The play page, ending in a slash. `None` if the web port is off.
    pub url: Option<String>,
}

pub async fn qr_code(State(site): State<Arc<Site>>) -> impl IntoResponse {
    let code = site.join.borrow().url.as_ref().and_then(|url| QrCode::new(url).ok());
    let image = code.map(|code| code.render::<svg::Color>().build()).unwrap_or_default();
    ([(header::CONTENT_TYPE, "image/svg+xml")], image)
}
