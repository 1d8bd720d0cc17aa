//! A plain WebSocket's bytes, on paused time, over a pipe.

use axum::{Router, routing::get};
use hyper::server::conn::http1;
use hyper_util::{rt::TokioIo, service::TowerToHyperService};
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream, duplex};
use tokio::sync::mpsc;
use tokio::time::timeout;
use tungstenite::protocol::frame::Frame as WireFrame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use super::*;
use crate::classroom::tests::{SETTINGS as ROOM, join, open};
use crate::net::connection::{self, tests::SETTINGS};
use crate::session::Reply;

const HANDSHAKE: &[u8] = b"GET / HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n\
    Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n";

/// The server's end, and that of a client that has sent `early` along with its handshake.
async fn pair(early: &[u8]) -> (Browser, DuplexStream) {
    let (sender, mut sockets) = mpsc::unbounded_channel();
    let accept = async move |upgrade| {
        configure(upgrade).on_upgrade(async move |socket| sender.send(socket).unwrap())
    };
    let service = TowerToHyperService::new(Router::new().route("/", get(accept)));
    let (mut client, server) = duplex(16 * 1024);
    tokio::spawn(
        http1::Builder::new().serve_connection(TokioIo::new(server), service).with_upgrades(),
    );
    client.write_all(&[HANDSHAKE, early].concat()).await.unwrap();
    let mut head = Vec::new();
    while !head.ends_with(b"\r\n\r\n") {
        head.push(client.read_u8().await.unwrap());
    }
    (Browser::new(sockets.recv().await.unwrap()), client)
}

/// Frames as a client sends them.
fn masked(frames: impl IntoIterator<Item = WireFrame>) -> Vec<u8> {
    let mut bytes = Vec::new();
    for mut frame in frames {
        frame.header_mut().mask = Some([1, 2, 3, 4]);
        frame.format(&mut bytes).unwrap();
    }
    bytes
}

fn part(kind: Data, payload: &[u8], is_last: bool) -> WireFrame {
    WireFrame::message(payload.to_vec(), OpCode::Data(kind), is_last)
}

/// All that the client is sent, once the server has closed with no reason.
async fn sent_until_closed(browser: Browser, mut client: DuplexStream) -> Vec<u8> {
    let _ = timeout(Duration::from_secs(1), browser.close("")).await;
    let mut bytes = Vec::new();
    client.read_to_end(&mut bytes).await.unwrap();
    bytes
}

#[tokio::test(start_paused = true)]
async fn any_split_of_the_bytes_gives_the_same_lines() {
    let long = "7".repeat(200);
    let syllable = "묵".as_bytes();
    let bytes = masked([
        part(Data::Text, long.as_bytes(), true),
        part(Data::Text, &syllable[..1], false),
        WireFrame::ping("?"),
        part(Data::Continue, &syllable[1..], true),
        part(Data::Binary, b"\xff\xfd\x01", true),
        WireFrame::close(None),
    ]);
    for split in 0..=bytes.len() {
        let (mut browser, mut client) = pair(&bytes[..split]).await;
        client.write_all(&bytes[split..]).await.unwrap();
        for expected in [
            Frame::Line(long.clone()),
            Frame::KeepAlive,
            Frame::Line("묵".into()),
            Frame::Line("".into()),
            Frame::End(CloseReason::EndOfInput),
        ] {
            assert_eq!(browser.receive().await.unwrap(), expected, "{split}");
        }
        browser.send("too late".into()).await.unwrap_err();
        let sent = sent_until_closed(browser, client).await;
        assert_eq!(sent, b"\x8a\x01?\x88\x00", "a pong and a close, after a split at {split}");
    }
}

#[tokio::test(start_paused = true)]
async fn each_fault_has_its_close_code() {
    let half = [b'1'; MAX_MESSAGE_BYTES / 2 + 1];
    for (bytes, code) in [
        (b"\x81\xff\xff\xff\xff\xff\xff\xff\xff\xffmask".into(), 1009_u16),
        (masked([part(Data::Text, &half, false), part(Data::Continue, &half, true)]), 1009),
        (masked([part(Data::Text, b"\xff", true)]), 1007),
        (masked([part(Data::Continue, b"1", true)]), 1002),
        (b"\x81\x011".into(), 1002),
    ] {
        let (mut browser, client) = pair(&bytes).await;
        assert!(matches!(browser.receive().await, Ok(Frame::End(_))));
        let sent = sent_until_closed(browser, client).await;
        assert_eq!(sent, [[0x88, 2], code.to_be_bytes()].concat());
    }
}

#[tokio::test(start_paused = true)]
async fn a_quiet_socket_is_pinged_at_least_every_30_seconds() {
    let (mut browser, mut client) = pair(b"").await;
    for _ in 0..3 {
        timeout(Duration::from_secs(30), browser.receive()).await.unwrap().unwrap();
        browser.send(Vec::new()).await.unwrap();
        assert_eq!(client.read_u16().await.unwrap(), 0x8900);
    }
}

#[tokio::test(start_paused = true)]
async fn a_client_that_pings_and_never_reads_is_closed() {
    let (mut browser, mut client) = pair(b"").await;
    let pings = masked([WireFrame::ping(vec![0; 125])]).repeat(5000);
    tokio::spawn(async move { client.write_all(&pings).await });
    let reason = connection::run(&mut browser, join(&open(ROOM)), SETTINGS, Reply::Greeting).await;
    assert_eq!(reason, CloseReason::NotReading);
}
