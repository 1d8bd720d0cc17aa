//! The secrets that a request may offer: the teacher's token, a pass for it, or a player's code.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{Request, State};
use axum::http::{StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::json;

use super::{Shared, Site};
use crate::classroom::Holder;
use crate::metrics::Rejection;
use crate::net::connection::WRONG_SECRET_DELAY;

/// Lets a request through only with the token.
pub async fn authorize(State(site): Shared, request: Request, next: Next) -> Response {
    let Some(value) = request.headers().get(header::AUTHORIZATION) else { return unauthorized() };
    let offered = value.to_str().ok().and_then(|value| value.split_once(' '));
    if offered.is_some_and(|(scheme, token)| {
        scheme.eq_ignore_ascii_case("bearer") && site.token.matches(token.trim())
    }) {
        next.run(request).await
    } else {
        refuse_wrong_secret(&site).await
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Offer {
    pass: String,
}

pub async fn exchange_pass(
    State(site): Shared,
    Extension(peer): Extension<SocketAddr>,
    Json(offer): Json<Offer>,
) -> Response {
    // The address bar may be on the projector. Another machine can neither use a pass nor use it up.
    if is_this_machine(site.own_address, peer.ip()) && site.pass.redeem(&offer.pass) {
        Json(json!({ "token": site.token.reveal() })).into_response()
    } else {
        refuse_wrong_secret(&site).await
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    code: String,
    /// The random number that the asking tab goes by.
    tab: u64,
}

/// Whose a code is. The play page asks before it connects with one, since connecting takes the
/// player's seat from whichever device has it. A code that is nobody's gets `null`, as slowly as
/// by every other way of trying one.
pub async fn look_up_code(State(site): Shared, Json(ask): Json<Question>) -> Json<Option<Holder>> {
    let holder = site.classroom.holder_of(&ask.code, ask.tab);
    if holder.is_none() {
        tokio::time::sleep(WRONG_SECRET_DELAY).await;
    }
    Json(holder)
}

/// Whether a request from `peer` is known to come from the machine that the server runs on.
pub fn is_this_machine(own_address: Option<SocketAddr>, peer: IpAddr) -> bool {
    own_address.is_some_and(|own| peer.is_loopback() || peer == own.ip())
}

/// A wrong secret costs its own connection a second. Nothing is counted against an address, since
/// the teacher may share it.
async fn refuse_wrong_secret(site: &Site) -> Response {
    site.classroom.metrics.refusals.count(Rejection::WrongToken);
    tokio::time::sleep(WRONG_SECRET_DELAY).await;
    unauthorized()
}

fn unauthorized() -> Response {
    let body = Json(json!({ "error": "unauthorized" }));
    (StatusCode::UNAUTHORIZED, [(header::WWW_AUTHENTICATE, "Bearer")], body).into_response()
}

#[test]
fn no_other_machine_counts_as_this_one_and_behind_a_proxy_none_does() {
    for (own_address, peer, expected) in [
        ("127.0.0.1:7080", "127.0.0.1", true),
        ("127.0.0.1:7080", "::1", true),
        ("127.0.0.1:7080", "192.0.2.7", false),
        ("192.0.2.1:7080", "192.0.2.1", true),
        ("192.0.2.1:7080", "192.0.2.7", false),
        ("behind a proxy", "127.0.0.1", false),
    ] {
        let found = is_this_machine(own_address.parse().ok(), peer.parse().unwrap());
        assert_eq!(found, expected, "{peer} at {own_address}");
    }
}
