//! The pages and what they load, all built into the binary.

use std::sync::Arc;

use axum::Router;
use axum::http::header;
use axum::routing::get;
use bytes::Bytes;
use rust_embed::Embed;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::Site;
use crate::session::wording;
use crate::session::{Game, Lang};

#[derive(Embed)]
#[folder = "src/web/assets"]
struct Assets;

/// `NAME.html` is the page `/NAME`, and every other file is under `/assets`.
pub fn routes(site: &Site) -> Router<Arc<Site>> {
    Assets::iter().fold(Router::new(), |router, name| {
        let file = Assets::get(&name).expect("a listed file is embedded");
        let html = || Bytes::from(page(&String::from_utf8_lossy(&file.data), site.settings.lang));
        let (path, body) = match name.strip_suffix(".html") {
            Some("play") => ("/".into(), html()),
            Some(stem) => (format!("/{stem}"), html()),
            None => (format!("/assets/{name}"), Bytes::from_owner(file.data)),
        };
        let content_type = format!("{}; charset=utf-8", file.metadata.mimetype());
        router.route(&path, get(([(header::CONTENT_TYPE, content_type)], body)))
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
