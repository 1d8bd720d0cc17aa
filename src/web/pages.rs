//! The pages and what they load, all built into the binary.

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use bytes::Bytes;
use qrcode::{QrCode, render::svg};
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::Site;
use crate::session::wording;
use crate::session::{Game, Lang};

const HTML: &str = "text/html; charset=utf-8";
const CSS: &str = "text/css; charset=utf-8";
const JAVASCRIPT: &str = "text/javascript; charset=utf-8";
const SVG: &str = "image/svg+xml";

const PAGES: [(&str, &str); 3] = [
    ("/", include_str!("assets/play.html")),
    ("/board", include_str!("assets/board.html")),
    ("/teacher", include_str!("assets/teacher.html")),
];

const ASSETS: [(&str, &str, &str); 24] = [
    ("/assets/base.css", CSS, include_str!("assets/base.css")),
    ("/assets/board.css", CSS, include_str!("assets/board.css")),
    ("/assets/play.css", CSS, include_str!("assets/play.css")),
    ("/assets/teacher.css", CSS, include_str!("assets/teacher.css")),
    ("/assets/transcript.css", CSS, include_str!("assets/transcript.css")),
    ("/assets/api.js", JAVASCRIPT, include_str!("assets/api.js")),
    ("/assets/board-words.js", JAVASCRIPT, include_str!("assets/board-words.js")),
    ("/assets/board.js", JAVASCRIPT, include_str!("assets/board.js")),
    ("/assets/controls.js", JAVASCRIPT, include_str!("assets/controls.js")),
    ("/assets/histogram.js", JAVASCRIPT, include_str!("assets/histogram.js")),
    ("/assets/language.js", JAVASCRIPT, include_str!("assets/language.js")),
    ("/assets/link.js", JAVASCRIPT, include_str!("assets/link.js")),
    ("/assets/page.js", JAVASCRIPT, include_str!("assets/page.js")),
    ("/assets/play-words.js", JAVASCRIPT, include_str!("assets/play-words.js")),
    ("/assets/play.js", JAVASCRIPT, include_str!("assets/play.js")),
    ("/assets/question.js", JAVASCRIPT, include_str!("assets/question.js")),
    ("/assets/rankings.js", JAVASCRIPT, include_str!("assets/rankings.js")),
    ("/assets/roster.js", JAVASCRIPT, include_str!("assets/roster.js")),
    ("/assets/storage.js", JAVASCRIPT, include_str!("assets/storage.js")),
    ("/assets/submit.js", JAVASCRIPT, include_str!("assets/submit.js")),
    ("/assets/teacher-words.js", JAVASCRIPT, include_str!("assets/teacher-words.js")),
    ("/assets/teacher.js", JAVASCRIPT, include_str!("assets/teacher.js")),
    ("/assets/transcript.js", JAVASCRIPT, include_str!("assets/transcript.js")),
    ("/assets/icon.svg", SVG, include_str!("assets/icon.svg")),
];

pub fn routes(site: &Site) -> Router<Arc<Site>> {
    let qr_code = QrCode::new(&site.join.url)
        .map(|code| code.render::<svg::Color>().build())
        .unwrap_or_default();
    let pages = PAGES.map(|(path, html)| (path, HTML, Bytes::from(page(html, site.settings.lang))));
    let assets = ASSETS.map(|(path, content_type, body)| (path, content_type, Bytes::from(body)));
    let files = pages.into_iter().chain(assets).chain([("/assets/qr.svg", SVG, qr_code.into())]);
    files.fold(Router::new(), |router, (path, content_type, body)| {
        router.route(path, get(([(header::CONTENT_TYPE, content_type)], body)))
    })
}

/// Fills in the language, and the games' titles so that no page has to list the games.
fn page(html: &str, lang: Lang) -> String {
    let titles = |&game: &Game| {
        (
            <&str>::from(game).to_owned(),
            json!([wording::title(game, Lang::Ko), wording::title(game, Lang::En)]),
        )
    };
    let titles = Value::Object(Game::VARIANTS.iter().map(titles).collect::<Map<_, _>>());
    html.replace("{{lang}}", lang.into()).replace("{{titles}}", &titles.to_string())
}
