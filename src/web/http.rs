//! HTTP connections and their limits. `axum::serve` sets none of these.

use std::collections::HashMap;
use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::time::Duration;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use hyper::body::Body;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::TcpStream;
use tokio::task::JoinHandle;
use tokio::time::timeout;

use crate::net::listener::Listener;

/// Room for the cookies that other programs on `localhost` have left in a browser.
const MAX_HEADER_BYTES: usize = 16 * 1024;
const MAX_BODY_BYTES: usize = 8 * 1024;
/// For a request's headers, which includes the wait for them, and again for its body.
const READ_TIME: Duration = Duration::from_secs(10);
/// A connection takes new requests for this long, and has as long again to finish the last.
const LIFETIME: Duration = Duration::from_secs(30);

pub async fn serve(mut listener: Listener, router: Router, max_connections: usize) -> Infallible {
    let router =
        router.layer(DefaultBodyLimit::max(MAX_BODY_BYTES)).layer(middleware::from_fn(limit_body));
    // Oldest first.
    let mut open: Vec<(IpAddr, JoinHandle<()>)> = Vec::new();
    loop {
        let (stream, peer) = listener.accept().await;
        open.retain(|(_, task)| !task.is_finished());
        if open.len() >= max_connections {
            // Refusing the newcomer would let one script lock the teacher out. A browser
            // whose connection is closed just opens another.
            let (_, task) = open.remove(oldest_of_the_greediest(&open));
            task.abort();
            let _ = task.await;
        }
        open.push((peer.ip(), tokio::spawn(converse(stream, peer, router.clone()))));
    }
}

fn oldest_of_the_greediest<T>(open: &[(IpAddr, T)]) -> usize {
    let mut counts: HashMap<IpAddr, usize> = HashMap::new();
    for (address, _) in open {
        *counts.entry(*address).or_default() += 1;
    }
    let most = counts.values().max();
    open.iter().position(|(address, _)| counts.get(address) == most).unwrap_or(0)
}

/// A WebSocket leaves this task when it is upgraded, and from then on counts as a seat.
async fn converse(stream: TcpStream, peer: SocketAddr, router: Router) {
    let router = TowerToHyperService::new(router);
    let service = service_fn(move |mut request: Request<_>| {
        request.extensions_mut().insert(peer);
        router.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(READ_TIME)
        .max_buf_size(MAX_HEADER_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service);
    let mut connection = pin!(connection.with_upgrades());
    if timeout(LIFETIME, &mut connection).await.is_err() {
        connection.as_mut().graceful_shutdown();
        // However it ends, there is nothing left to do but close.
        let _ = timeout(LIFETIME, connection).await;
    }
}

async fn limit_body(request: Request, next: Next) -> Response {
    match request.body().size_hint() {
        size if size.lower() > MAX_BODY_BYTES as u64 => {
            StatusCode::PAYLOAD_TOO_LARGE.into_response()
        }
        size if size.exact() == Some(0) => next.run(request).await,
        _ => timeout(READ_TIME, next.run(request))
            .await
            .map_err(|_| StatusCode::REQUEST_TIMEOUT)
            .into_response(),
    }
}
