//! The secrets that a request may offer: the teacher's token, a sign-in link's secret, or a
//! player's code.

use std::net::{IpAddr, SocketAddr};

use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::Next;
use axum::response::{IntoResponse, Response};
use axum::{Extension, Json};
use serde::Deserialize;
use serde_json::json;

use super::{Shared, Site};
use crate::classroom::Holder;
use crate::metrics::Rejection;
use crate::net::connection::WRONG_SECRET_DELAY;

/// Lets a request through only if it has the teacher's token.
pub async fn authorize(State(site): Shared, request: Request, next: Next) -> Response {
    let Some(authorization) = request.headers().get(header::AUTHORIZATION) else {
        return unauthorized();
    };
    if let Some(offered) = bearer_token(authorization)
        && site.token.matches(offered)
    {
        return next.run(request).await;
    }
    refuse_wrong_secret(&site).await
}

/// The `TOKEN` of `Authorization: Bearer TOKEN`.
fn bearer_token(authorization: &HeaderValue) -> Option<&str> {
    let (scheme, token) = authorization.to_str().ok()?.split_once(' ')?;
    if scheme.eq_ignore_ascii_case("bearer") { Some(token.trim()) } else { None }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct SignIn {
    #[serde(rename = "pass")]
    link_secret: String,
}

/// Gives the token in exchange for the sign-in link's secret. The address bar may be on the
/// projector, so another machine can neither use the link nor use it up.
pub async fn sign_in_with_link(
    State(site): Shared,
    Extension(peer): Extension<SocketAddr>,
    Json(sign_in): Json<SignIn>,
) -> Response {
    let is_local = is_this_machine(site.own_address, peer.ip());
    if is_local && site.sign_in_link.redeem(&sign_in.link_secret) {
        Json(json!({ "token": site.token.reveal() })).into_response()
    } else {
        refuse_wrong_secret(&site).await
    }
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Question {
    code: String,
    /// A random number that identifies the browser tab that asks.
    tab: u64,
}

/// Tells whose a code is. The play page asks this before it connects with a code, because connecting
/// takes the player's seat from whichever device has it. An unknown code gets `null`, after the same
/// delay as a wrong code gets anywhere else.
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

/// Answers a wrong secret after a second's delay. An address is never locked out, because the teacher
/// may share it with whoever is guessing.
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
