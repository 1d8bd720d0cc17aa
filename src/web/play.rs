//! `/ws`: the dialogue over a WebSocket, through the same loop, seats and limits as telnet.

use std::net::SocketAddr;
use std::time::Duration;

use axum::Extension;
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, HeaderValue, StatusCode, header};
use axum::response::{IntoResponse, Response};
use serde::Deserialize;
use tokio::time::{sleep, timeout};
use tracing::warn;

use super::browser::{self, Browser};
use super::{Shared, Site};
use crate::metrics::Rejection;
use crate::net::connection::{self, Transport, WRONG_SECRET_DELAY};
use crate::session::{CloseReason, Lang, Reply};

/// The page offers its code as a second subprotocol, which keeps it out of every URL.
const CODE_PREFIX: &str = "code.";
const TAB_PREFIX: &str = "tab.";
const CLOSE_TIME: Duration = Duration::from_secs(1);
const MAX_LOGGED_CHARACTERS: usize = 200;

#[derive(Deserialize)]
pub struct Parameters {
    lang: Option<String>,
}

pub async fn upgrade(
    State(site): Shared,
    Extension(peer): Extension<SocketAddr>,
    Query(parameters): Query<Parameters>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    let upgrade = browser::configure(upgrade);
    let is_page = upgrade.selected_protocol().is_some();
    if !is_same_origin(&headers) {
        let reason = Rejection::ForeignOrigin;
        site.classroom.metrics.refusals.count(reason);
        log_foreign_origin(peer, &headers);
        // A browser hides a handshake's status from its page, so ours gets a close frame instead.
        return if is_page {
            upgrade.on_upgrade(async move |socket| {
                close(Browser::new(socket), reason.into(), &site).await
            })
        } else {
            (StatusCode::FORBIDDEN, "A page from another origin may not connect.\n").into_response()
        };
    }
    let offered = |prefix: &str| {
        let mut offers = upgrade.requested_protocols().flat_map(HeaderValue::to_str);
        offers.find_map(|offer| offer.strip_prefix(prefix)).filter(|_| is_page)
    };
    let tab = offered(TAB_PREFIX).and_then(|tab| tab.parse().ok());
    let code = offered(CODE_PREFIX).map(String::from);
    let lang = parameters.lang.and_then(|lang| lang.parse().ok()).unwrap_or(site.settings.lang);
    upgrade.on_upgrade(async move |socket| {
        let _waited_for_at_shutdown = site.tasks.token();
        let mut browser = Browser::new(socket);
        let reason = play(&mut browser, peer, lang, code, tab, &site).await;
        close(browser, reason.into(), &site).await;
    })
}

/// Stops cross-site WebSocket hijacking: the same-origin policy does not cover WebSockets, so any
/// site that a student has open could play from inside the school's network. A browser always
/// names the page's origin. Other clients name none, and act only for themselves.
fn is_same_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin_host = origin.to_str().ok().and_then(|origin| Some(origin.split_once("://")?.1));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    origin_host.zip(host).is_some_and(|(origin_host, host)| origin_host.eq_ignore_ascii_case(host))
}

fn log_foreign_origin(peer: SocketAddr, headers: &HeaderMap) {
    let [origin, host] = [header::ORIGIN, header::HOST].map(|name| {
        let value = headers.get(name).map(HeaderValue::as_bytes).unwrap_or_default();
        format!("{:.MAX_LOGGED_CHARACTERS$}", String::from_utf8_lossy(value))
    });
    warn!(%peer, origin, host, "refused a WebSocket from another origin; a proxy must pass Host on unchanged");
}

/// Seats the client, as the owner of `code` if there is one, and plays to the end.
async fn play(
    browser: &mut Browser,
    peer: SocketAddr,
    lang: Lang,
    code: Option<String>,
    tab: Option<u64>,
    site: &Site,
) -> CloseReason {
    let mut seat = match site.classroom.admit(peer, lang, code.as_deref()) {
        Ok(seat) => seat,
        Err(reason) => {
            if !browser.is_page() {
                // A new socket has room for it, and a client that has already gone needs no refusal.
                let _ = browser.send(connection::turning_away(reason, lang).into()).await;
            }
            return reason;
        }
    };
    let opening = match code {
        // The page redraws the very screen that it had, and may first ask who is at it.
        Some(code) if seat.attach(&code) == Ok(true) => Reply::Nothing,
        Some(_) => {
            sleep(WRONG_SECRET_DELAY).await;
            Reply::Greeting
        }
        None => Reply::Greeting,
    };
    seat.set_tab(tab);
    connection::run(browser, seat, site.settings, opening).await
}

/// Closes with the reason's name, from which the page decides whether to come back.
async fn close(browser: Browser, reason: &'static str, site: &Site) {
    let permit = site.leaving.try_acquire();
    let patience = if permit.is_ok() { CLOSE_TIME } else { Duration::ZERO };
    // The socket closes either way.
    let _ = timeout(patience, browser.close(reason)).await;
}
