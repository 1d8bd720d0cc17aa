//! `/ws`: the dialogue over a WebSocket, through the same loop, seats and limits as telnet.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use axum::Extension;
use axum::extract::ws::{CloseFrame, Message, WebSocket, close_code};
use axum::extract::{Query, State, WebSocketUpgrade};
use axum::http::{HeaderMap, StatusCode, header};
use axum::response::{IntoResponse, Response};
use futures_util::FutureExt;
use serde::Deserialize;
use tokio::time::{sleep, timeout};

use super::Site;
use super::browser::{Browser, Protocol, STATUS_PROTOCOL, VIEW_PROTOCOL};
use crate::classroom::Seat;
use crate::metrics::Rejection;
use crate::net::codec::MAX_BYTES_WITHOUT_LINE_END;
use crate::net::connection::{self, Connection, WRONG_SECRET_DELAY};
use crate::session::{Lang, Reply};

/// The page offers its code as a second subprotocol, which keeps it out of every URL.
const CODE_PREFIX: &str = "code.";
const CLOSE_TIME: Duration = Duration::from_secs(1);

#[derive(Deserialize)]
pub struct Wishes {
    lang: Option<String>,
}

pub async fn upgrade(
    State(site): State<Arc<Site>>,
    Extension(peer): Extension<SocketAddr>,
    Query(wishes): Query<Wishes>,
    headers: HeaderMap,
    upgrade: WebSocketUpgrade,
) -> Response {
    if !is_same_origin(&headers) {
        site.classroom.metrics.refusals.count(Rejection::ForeignOrigin);
        return refuse_origin(upgrade, site);
    }
    let lang = wishes.lang.and_then(|lang| lang.parse().ok()).unwrap_or(site.settings.lang);
    let code = upgrade
        .requested_protocols()
        .find_map(|offer| offer.to_str().ok()?.strip_prefix(CODE_PREFIX))
        .map(String::from);
    let limit = MAX_BYTES_WITHOUT_LINE_END as usize;
    upgrade
        .protocols([VIEW_PROTOCOL, STATUS_PROTOCOL])
        .read_buffer_size(512)
        .write_buffer_size(0)
        .max_write_buffer_size(limit)
        .max_frame_size(limit)
        .max_message_size(limit)
        .on_upgrade(move |socket| {
            site.tasks.clone().track_future(play(socket, site, peer, lang, code))
        })
}

/// A browser always names the page's origin. Other clients name none, and are nobody's tool.
fn is_same_origin(headers: &HeaderMap) -> bool {
    let Some(origin) = headers.get(header::ORIGIN) else { return true };
    let origin_host = origin.to_str().ok().and_then(|origin| Some(origin.split_once("://")?.1));
    let host = headers.get(header::HOST).and_then(|host| host.to_str().ok());
    origin_host.zip(host).is_some_and(|(origin_host, host)| origin_host.eq_ignore_ascii_case(host))
}

/// A browser hides a handshake's status from its page, so ours is told by a close frame instead.
fn refuse_origin(upgrade: WebSocketUpgrade, site: Arc<Site>) -> Response {
    let upgrade = upgrade.protocols([VIEW_PROTOCOL]);
    if upgrade.selected_protocol().is_none() {
        return (StatusCode::FORBIDDEN, "A page from another origin may not connect.\n")
            .into_response();
    }
    upgrade.read_buffer_size(512).max_frame_size(512).max_message_size(512).on_upgrade(
        async move |mut socket| close(&mut socket, Rejection::ForeignOrigin.into(), &site).await,
    )
}

async fn play(
    mut socket: WebSocket,
    site: Arc<Site>,
    peer: SocketAddr,
    lang: Lang,
    code: Option<String>,
) {
    let protocol = Protocol::of(&socket);
    let mut seat = match site.classroom.admit(peer, lang, code.as_deref()) {
        Ok(seat) => seat,
        Err(reason) => {
            if protocol != Protocol::View {
                // A client that has already gone needs no refusal.
                let _ = socket.send(Message::text(connection::turning_away(reason, lang))).await;
            }
            return close(&mut socket, reason.into(), &site).await;
        }
    };
    let opening = match code.map(|code| come_back(&mut seat, &code, protocol)) {
        Some(Some(resumed)) => resumed,
        Some(None) => sleep(WRONG_SECRET_DELAY).map(|()| Reply::Greeting).await,
        None => Reply::Greeting,
    };
    let mut connection = Connection::new(Browser::new(socket), seat, site.settings.clone());
    let reason = connection.run(opening).await;
    close(&mut connection.transport.socket, reason.into(), &site).await;
}

/// Makes the seat that of the owner of `code`, if there is one, and gives the opening reply.
fn come_back(seat: &mut Seat, code: &str, protocol: Protocol) -> Option<Reply> {
    match protocol {
        // The page redraws the very screen that it had, and may first ask who is at it.
        Protocol::View => seat.attach(code).ok()?.then_some(Reply::Nothing),
        _ => seat.resume(code).ok().filter(|reply| matches!(reply, Reply::Resumed { .. })),
    }
}

/// Closes with the reason's name, from which the page decides whether to come back.
async fn close(socket: &mut WebSocket, reason: &'static str, site: &Site) {
    let permit = site.leaving.try_acquire();
    let handshake = async {
        let frame = CloseFrame { code: close_code::NORMAL, reason: reason.into() };
        // It fails if the client closed first, and then only the reading is left to do.
        let _ = socket.send(Message::Close(Some(frame))).await;
        while let Some(Ok(_)) = socket.recv().await {}
    };
    let _ = timeout(if permit.is_ok() { CLOSE_TIME } else { Duration::ZERO }, handshake).await;
}
