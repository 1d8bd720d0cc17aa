//! The pages and what they load, all built into the binary.

use std::io::Read;
use std::sync::{Arc, OnceLock};

use anyhow::{Context, Result};
use axum::Router;
use axum::extract::State;
use axum::http::{HeaderMap, HeaderName, StatusCode, header};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::{MethodRouter, get};
use bytes::Bytes;
use flate2::{Compression, read::GzEncoder};
use rust_embed::Embed;
use serde_json::{Map, Value, json};
use strum::VariantArray;

use super::bundle::{Bundle, sha256};
use super::policy::PagePolicy;
use super::{Shared, Site};
use crate::session::{Game, Lang};

#[derive(Embed)]
#[folder = "src/web/assets"]
struct Assets;

/// `NAME/index.html` is the page `/NAME`, except that the play page is `/`. Every other file is under
/// `/assets`.
pub fn routes(site: &Site) -> Router<Arc<Site>> {
    let mut router = Router::new();
    for name in Assets::iter() {
        router = match name.strip_suffix("/index.html") {
            Some("play") => {
                let play_page = page(&name, site.settings.lang);
                let slip_page = play_page.clone().layer(map_response(serve_as_404));
                router.route("/", play_page).route("/slip", slip_page)
            }
            Some(folder) => router.route(&format!("/{folder}"), page(&name, site.settings.lang)),
            None => router.route(&format!("/assets/{name}"), asset(&name)),
        };
    }
    router
}

/// A slip's QR code opens `/slip#code=CODE`. A browser draws a page whose status is 404, but does
/// not suggest its address to the next student who types into the address bar.
async fn serve_as_404(mut page: Response) -> Response {
    if page.status() == StatusCode::OK {
        *page.status_mut() = StatusCode::NOT_FOUND;
    }
    page
}

pub async fn qr_code(State(site): Shared) -> impl IntoResponse {
    ([(header::CONTENT_TYPE, "image/svg+xml")], site.join.borrow().qr_code.clone())
}

fn asset(name: &str) -> MethodRouter<Arc<Site>> {
    let asset = Assets::get(name).expect("a listed file is embedded");
    let file = Arc::new(File::new(asset.metadata.mimetype(), Bytes::from_owner(asset.data)));
    get(async move |request: HeaderMap| file.respond(&request))
}

fn page(name: &str, lang: Lang) -> MethodRouter<Arc<Site>> {
    let bundle = text(name)
        .and_then(|html| Bundle::new(&fill_in(&html, lang), &text))
        .unwrap_or_else(|error| panic!("{name} was built in with a fault: {error:#}"));
    let policy = Arc::new(PagePolicy::new(&bundle));
    let file = Arc::new(File::new("text/html", bundle.html.into()));
    get(async move |request: HeaderMap| {
        let policy = policy.for_host(request.get(header::HOST));
        ([(header::CONTENT_SECURITY_POLICY, policy)], file.respond(&request))
    })
}

fn text(name: &str) -> Result<String> {
    let asset = Assets::get(name).with_context(|| format!("there is no file {name}"))?;
    Ok(String::from_utf8(asset.data.into_owned())?)
}

/// Fills in the language, and the games' titles so that no page has to list the games.
fn fill_in(html: &str, lang: Lang) -> String {
    let mut titles = Map::new();
    for &game in Game::VARIANTS {
        let name: &str = game.into();
        titles.insert(name.to_owned(), json!(game.about().title));
    }
    let titles = Value::Object(titles).to_string();
    html.replace("{{lang}}", lang.into()).replace("{{titles}}", &titles)
}

/// A body that a browser may keep. It asks each time whether its copy is current (`no-cache` and
/// an ETag), so an upgrade shows at the next load.
struct File {
    content_type: String,
    etag: String,
    plain: Bytes,
    /// A hall shares its Wi-Fi, and gzip leaves about a quarter of the bytes.
    gzipped: OnceLock<Bytes>,
}

impl File {
    fn new(mime_type: &str, plain: Bytes) -> Self {
        let content_type = format!("{mime_type}; charset=utf-8");
        let etag = format!("W/\"{}\"", sha256(&plain));
        Self { content_type, etag, plain, gzipped: OnceLock::new() }
    }

    fn respond(&self, request: &HeaderMap) -> Response {
        let headers = [
            (header::CONTENT_TYPE, self.content_type.as_str()),
            (header::ETAG, &self.etag),
            (header::CACHE_CONTROL, "no-cache"),
            (header::VARY, "accept-encoding"),
        ];
        if header_lists(request, header::IF_NONE_MATCH, &self.etag) {
            (StatusCode::NOT_MODIFIED, headers).into_response()
        } else if header_lists(request, header::ACCEPT_ENCODING, "gzip") {
            let body = self.gzipped.get_or_init(|| gzip(&self.plain)).clone();
            (headers, [(header::CONTENT_ENCODING, "gzip")], body).into_response()
        } else {
            (headers, self.plain.clone()).into_response()
        }
    }
}

/// Whether the header `name`, which is a list with commas, has `wanted` in it.
fn header_lists(request: &HeaderMap, name: HeaderName, wanted: &str) -> bool {
    let Some(list) = request.get(name) else {
        return false;
    };
    let list = list.to_str().unwrap_or_default();
    list.split(',').any(|item| item.trim() == wanted)
}

fn gzip(plain: &[u8]) -> Bytes {
    let mut gzipped = Vec::new();
    GzEncoder::new(plain, Compression::default())
        .read_to_end(&mut gzipped)
        .expect("reading from memory cannot fail");
    gzipped.into()
}

#[test]
fn every_page_can_be_made_one_document() {
    for name in Assets::iter().filter(|name| name.ends_with(".html")) {
        let bundle = Bundle::new(&text(&name).unwrap(), &text).unwrap();
        // The retry script goes after `<meta charset` and the modules go before `</body>`, so a
        // page that lacked either line would lack its script.
        assert!(bundle.html.contains("load-failed") && bundle.html.contains("$modules"), "{name}");
    }
}
