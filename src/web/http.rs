//! HTTP connections and their limits. `axum::serve` sets no such limits. When every connection is
//! taken, a tower layer could only make a newcomer wait, whereas this closes an idle connection.

use std::collections::HashMap;
use std::convert::Infallible;
use std::net::{IpAddr, SocketAddr};
use std::pin::pin;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::Duration;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request};
use axum::http::StatusCode;
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use bytes::Bytes;
use futures_util::TryFutureExt;
use http_body_util::BodyExt;
use hyper::body::Body;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use socket2::SockRef;
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;
use tokio_util::task::{TaskTracker, task_tracker::TaskTrackerToken};

use crate::net::listener::Listener;

/// This leaves room for the cookies that other programs on `localhost` have left in a browser.
const MAX_HEADER_BYTES: usize = 16 * 1024;
const MAX_BODY_BYTES: usize = 8 * 1024;
/// This holds a class list of 256 KiB with JSON's escapes. Only the teacher can send so much, because
/// the token is checked before the body is read.
const MAX_CLASS_LIST_BYTES: usize = 1024 * 1024;
/// This is enough for a download at full speed. Left alone, the kernel would buffer megabytes for
/// each client that never reads.
const SEND_BUFFER_BYTES: usize = 128 * 1024;
/// A client has this long to send a request's headers, and as long again to send its body. So it
/// cannot hold a connection by sending slowly (Slowloris), or by sending nothing.
const READ_TIME: Duration = Duration::from_secs(10);
/// A connection takes new requests for this long.
const LIFETIME: Duration = Duration::from_secs(30);
/// After its lifetime, a connection may finish its last answer, unless that stalls for this long.
const STALL_TIME: Duration = Duration::from_secs(30);
/// A connection younger than this is never closed for a newcomer: its request may be on the way.
const GRACE: Duration = Duration::from_secs(1);
/// How often a newcomer that waits looks for a connection to close.
const RETRY_INTERVAL: Duration = Duration::from_millis(20);

struct Connection {
    address: IpAddr,
    opened: Instant,
    /// Each answer holds one of this tracker's tokens until it has been written. The connection is
    /// idle while the tracker is empty.
    answering: TaskTracker,
    task: JoinHandle<()>,
}

pub async fn serve(mut listener: Listener, router: Router, max_connections: usize) -> Infallible {
    let router = router
        .layer(middleware::from_fn(limit_body_time))
        .layer(middleware::from_fn(limit_body_size));
    // The oldest connection is always first.
    let mut open = Vec::new();
    loop {
        let (stream, peer) = listener.accept().await;
        // If this fails, downloads are only slower.
        let _ = SockRef::from(&stream).set_send_buffer_size(SEND_BUFFER_BYTES);
        evict_if_full(&mut open, max_connections).await;
        let answering = TaskTracker::new();
        let task = tokio::spawn(serve_connection(stream, peer, router.clone(), answering.clone()));
        open.push(Connection { address: peer.ip(), opened: Instant::now(), answering, task });
    }
}

/// Makes room for a newcomer by closing another connection. Refusing the newcomer would let one script
/// lock the teacher out. While no connection may be closed, newcomers wait in the listener's backlog.
async fn evict_if_full(open: &mut Vec<Connection>, max_connections: usize) {
    loop {
        open.retain(|connection| !connection.task.is_finished());
        if open.len() < max_connections {
            return;
        }
        match next_to_evict(open) {
            Some(index) => {
                let task = open.remove(index).task;
                task.abort();
                let _ = task.await;
            }
            None => sleep(RETRY_INTERVAL).await,
        }
    }
}

/// Chooses the oldest idle connection, which a browser simply opens again. If none is idle, it
/// chooses the oldest connection of the address that has the most.
fn next_to_evict(open: &[Connection]) -> Option<usize> {
    let past_grace = &open[..open.partition_point(|it| it.opened.elapsed() >= GRACE)];
    if let Some(idle) = past_grace.iter().position(|it| it.answering.is_empty()) {
        return Some(idle);
    }
    let mut counts: HashMap<IpAddr, usize> = HashMap::new();
    for connection in open {
        *counts.entry(connection.address).or_default() += 1;
    }
    let most = counts.values().max();
    past_grace.iter().position(|it| counts.get(&it.address) == most)
}

/// A WebSocket leaves this task when it is upgraded, and from then on counts as a seat.
async fn serve_connection(
    stream: impl AsyncRead + AsyncWrite + Send + Unpin + 'static,
    peer: SocketAddr,
    router: Router,
    answering: TaskTracker,
) {
    let router = TowerToHyperService::new(router);
    let progressed = Arc::new(AtomicBool::new(false));
    let service = service_fn(|mut request: Request<_>| {
        request.extensions_mut().insert(peer);
        let token = answering.token();
        let progressed = progressed.clone();
        // hyper takes the next chunk only once the client has read the last (backpressure), so
        // each chunk that it takes shows progress.
        let watch = move |bytes| {
            progressed.store(true, Relaxed);
            Bytes::from_owner(Chunk { bytes, _answering: token.clone() })
        };
        router.call(request).map_ok(|response| {
            response.map(|body| body.map_frame(move |frame| frame.map_data(&watch)))
        })
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(READ_TIME)
        .max_buf_size(MAX_HEADER_BYTES)
        .half_close(true)
        .serve_connection(TokioIo::new(stream), service);
    let mut connection = pin!(connection.with_upgrades());
    if timeout(LIFETIME, &mut connection).await.is_ok() {
        return;
    }
    connection.as_mut().graceful_shutdown();
    loop {
        progressed.store(false, Relaxed);
        let has_ended = timeout(STALL_TIME, &mut connection).await.is_ok();
        if has_ended || !progressed.load(Relaxed) {
            return;
        }
    }
}

/// A piece of an answer. It keeps its connection from counting as idle until it has been written.
struct Chunk {
    bytes: Bytes,
    _answering: TaskTrackerToken,
}

impl AsRef<[u8]> for Chunk {
    fn as_ref(&self) -> &[u8] {
        &self.bytes
    }
}

async fn limit_body_size(mut request: Request, next: Next) -> Response {
    let is_class_list = request.uri().path() == "/api/sections";
    let limit = if is_class_list { MAX_CLASS_LIST_BYTES } else { MAX_BODY_BYTES };
    if request.body().size_hint().lower() > limit as u64 {
        return StatusCode::PAYLOAD_TOO_LARGE.into_response();
    }
    // A body that does not declare its length is held to the limit while it is read.
    DefaultBodyLimit::max(limit).apply(&mut request);
    next.run(request).await
}

/// Only reading the body is timed. Once a handler has its request, it takes as long as the disk
/// does, because a 408 would say that nothing was done.
async fn limit_body_time(request: Request, next: Next) -> Response {
    if request.body().is_end_stream() {
        return next.run(request).await;
    }
    // A handler drops the body once it has read it, or if it has no use for it. The body owns the
    // guard, so dropping it cancels `reading`.
    let reading = CancellationToken::new();
    let guard = reading.clone().drop_guard();
    let request = request.map(|body| {
        axum::body::Body::new(body.map_frame(move |frame| {
            let _carried = &guard;
            frame
        }))
    });
    tokio::select! {
        biased;
        response = next.run(request) => response,
        Err(_) = timeout(READ_TIME, reading.cancelled()) => StatusCode::REQUEST_TIMEOUT.into_response(),
    }
}

#[cfg(test)]
mod tests {
    use axum::routing::{get, post};
    use futures_util::{StreamExt, stream};
    use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};

    use super::*;

    const CHUNK: &[u8] = &[b'x'; 32 * 1024];
    const CHUNKS: usize = 100;

    /// A connection from 10.0.0.`host` that has been sent `request`, and its client's end.
    async fn connect(host: u8, request: &str) -> (Connection, DuplexStream) {
        let chunks = || stream::repeat(Ok::<_, Infallible>(CHUNK)).take(CHUNKS);
        let slow_disk = || sleep(2 * READ_TIME);
        let save = async move |_body: Bytes| slow_disk().await;
        let erase = async move |_: axum::http::Uri| slow_disk().await;
        let router = Router::new()
            .route("/slow", post(save).delete(erase))
            .route("/short", get("ok"))
            .route("/long", get(async move || axum::body::Body::from_stream(chunks())))
            .layer(middleware::from_fn(limit_body_time));
        let (mut client, server) = duplex(CHUNK.len());
        client.write_all(request.as_bytes()).await.unwrap();
        let peer = SocketAddr::from(([10, 0, 0, host], 1));
        let answering = TaskTracker::new();
        let task = tokio::spawn(serve_connection(server, peer, router, answering.clone()));
        (Connection { address: peer.ip(), opened: Instant::now(), answering, task }, client)
    }

    const SHORT: &str = "GET /short HTTP/1.1\r\n\r\n";
    const LONG: &str = "GET /long HTTP/1.0\r\n\r\n";

    #[tokio::test(start_paused = true)]
    async fn idle_connections_go_first_and_none_in_its_first_second() {
        let mut open = Vec::new();
        let mut clients = Vec::new();
        for (host, request) in [(1, LONG), (2, LONG), (2, LONG), (3, SHORT), (4, "")] {
            let (connection, client) = connect(host, request).await;
            open.push(connection);
            clients.push(client);
        }
        let start = Instant::now();
        for hosts_left in [&[1, 2, 2, 4][..], &[1, 2, 2], &[1, 2]] {
            evict_if_full(&mut open, hosts_left.len() + 1).await;
            let expected = hosts_left.iter().map(|&host| IpAddr::from([10, 0, 0, host]));
            assert!(open.iter().map(|it| it.address).eq(expected), "{hosts_left:?}");
            assert_eq!(start.elapsed(), GRACE);
        }
    }

    #[tokio::test(start_paused = true)]
    async fn reading_the_body_is_timed_and_the_work_after_it_is_not() {
        for (method, body, status, time) in [
            ("POST", "{}", "200", 2 * READ_TIME),
            ("DELETE", "{}", "200", 2 * READ_TIME),
            ("POST", "{", "408", READ_TIME),
        ] {
            let request = format!("{method} /slow HTTP/1.0\r\nContent-Length: 2\r\n\r\n{body}");
            let (connection, mut client) = connect(1, &request).await;
            let mut answer = String::new();
            client.read_to_string(&mut answer).await.unwrap();
            assert_eq!((&answer[9..12], connection.opened.elapsed()), (status, time), "{request}");
        }
    }

    #[tokio::test(start_paused = true)]
    async fn a_download_lasts_as_long_as_it_is_read() {
        let (_connection, mut client) = connect(1, LONG).await;
        let mut received = 0;
        let mut buffer = CHUNK.to_vec();
        while let length @ 1.. = client.read(&mut buffer).await.unwrap() {
            received += length;
            sleep(Duration::from_secs(5)).await;
        }
        assert!(received > CHUNKS * CHUNK.len(), "{received}");

        let (unread, _client) = connect(1, LONG).await;
        unread.task.await.unwrap();
        assert_eq!(unread.opened.elapsed(), LIFETIME + STALL_TIME);
    }
}
