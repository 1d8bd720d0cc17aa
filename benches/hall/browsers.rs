//! What a player on a WebSocket costs: memory, and CPU beside a player on the game's port.

use std::io::{Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::Barrier;
use std::thread;
use std::time::{Duration, Instant};

use mio::{Events, Interest, Poll, Token};
use tungstenite::protocol::frame::Frame;
use tungstenite::protocol::frame::coding::{Data, OpCode};

use crate::process::{cpu_nanoseconds, on_one_core, resident_bytes};
use crate::support::{PATIENCE, Server, read_until};
use crate::{ROUNDS, Sheet, median, playline};

const MEASURED_TIME: Duration = Duration::from_millis(1500);
/// A game of a person's length, and the start of the next. The page is sent every clue with each
/// reply, so one endless game would measure something else.
const GAME: [&str; 8] = ["123", "456", "789", "147", "258", "369", "713", "1"];
/// The subprotocol that the play page offers.
const PAGE: &str = "playline.view";

#[derive(Clone, Copy)]
enum Client {
    Tcp,
    /// With the subprotocol that it offers.
    WebSocket(Option<&'static str>),
}

impl Client {
    /// Players in a game.
    fn join(self, server: &Server, players: usize) -> Vec<TcpStream> {
        let mut streams: Vec<_> = (0..players).map(|_| self.connect(server)).collect();
        for stream in &mut streams {
            if let Self::WebSocket(_) = self {
                read_until(stream, "\r\n\r\n");
            }
            read_reply(stream);
            self.ask(stream, "1");
        }
        streams
    }

    fn connect(self, server: &Server) -> TcpStream {
        let Self::WebSocket(protocol) = self else { return connect(server.address) };
        let offer = protocol.map(|name| format!("Sec-WebSocket-Protocol: {name}\r\n"));
        let handshake = format!(
            "GET /ws HTTP/1.1\r\nConnection: Upgrade\r\nUpgrade: websocket\r\n{}\
             Sec-WebSocket-Version: 13\r\nSec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n",
            offer.unwrap_or_default()
        );
        let mut stream = connect(server.web.unwrap());
        stream.write_all(handshake.as_bytes()).unwrap();
        stream
    }

    fn encode(self, line: &str) -> Vec<u8> {
        let Self::WebSocket(_) = self else { return format!("{line}\n").into() };
        let mut frame = Frame::message(line.to_owned(), OpCode::Data(Data::Text), true);
        frame.header_mut().mask = Some([1, 2, 3, 4]);
        let mut bytes = Vec::new();
        frame.format(&mut bytes).unwrap();
        bytes
    }

    fn ask(self, stream: &mut TcpStream, line: &str) {
        stream.write_all(&self.encode(line)).unwrap();
        read_reply(stream);
    }
}

fn connect(address: SocketAddr) -> TcpStream {
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    // A reset at the end leaves no TIME_WAIT to slow the next run.
    socket2::SockRef::from(&stream).set_linger(Some(Duration::ZERO)).unwrap();
    stream
}

/// A reply is one write, and so one read.
fn read_reply(stream: &mut impl Read) {
    assert!(stream.read(&mut [0; 8192]).unwrap() > 0, "the server has closed a connection");
}

pub fn measure(sheet: &mut Sheet) {
    let (in_a_game, after_a_long_message) = (0..ROUNDS).map(|_| bytes_per_player()).unzip();
    sheet.row("resident bytes per browser, 6,000 players", median(in_a_game), Some(9000.0));
    sheet.row("the same, after a 4 KiB message each", median(after_a_long_message), Some(16_000.0));
    for (what, protocol) in [("plain WebSocket", None), ("play page", Some(PAGE))] {
        let ratios = (0..ROUNDS).map(|_| cpu_beside_tcp(Client::WebSocket(protocol))).collect();
        sheet.row(&format!("CPU per reply / a TCP player's, {what}"), median(ratios), None);
    }
}

/// Ten halls of 600 join, each all at once.
fn bytes_per_player() -> (f64, f64) {
    let (server, page) = (playline(), Client::WebSocket(Some(PAGE)));
    let before = resident_bytes(server.process.id());
    let mut players: Vec<_> = (0..10).flat_map(|_| page.join(&server, 600)).collect();
    let count = players.len() as f64;
    let each = || (resident_bytes(server.process.id()) - before) / count;
    let (in_a_game, long) = (each(), "1".repeat(4096));
    players.iter_mut().for_each(|player| page.ask(player, &long));
    (in_a_game, each())
}

/// Two servers and their loads run at once on one core, so that both meet the same noise.
fn cpu_beside_tcp(client: Client) -> f64 {
    let start = Barrier::new(2);
    on_one_core(|| {
        thread::scope(|scope| {
            let tcp = scope.spawn(|| cpu_per_reply(Client::Tcp, &start));
            cpu_per_reply(client, &start) / tcp.join().unwrap()
        })
    })
}

/// 100 players send their next line as soon as they are answered.
fn cpu_per_reply(client: Client, start: &Barrier) -> f64 {
    let (server, lines) = (playline(), GAME.map(|line| client.encode(line)));
    let (mut poll, mut events) = (Poll::new().unwrap(), Events::with_capacity(256));
    let mut players = Vec::new();
    for stream in client.join(&server, 100) {
        let mut stream = mio::net::TcpStream::from_std(stream);
        poll.registry().register(&mut stream, Token(players.len()), Interest::READABLE).unwrap();
        players.push((stream, lines.iter().cycle()));
    }
    start.wait();
    let (cpu, began, mut replies) = (cpu_nanoseconds(server.process.id()), Instant::now(), 0.0);
    players.iter_mut().for_each(|(player, lines)| player.write_all(lines.next().unwrap()).unwrap());
    while began.elapsed() < MEASURED_TIME {
        poll.poll(&mut events, Some(PATIENCE)).unwrap();
        for event in &events {
            let (player, lines) = &mut players[event.token().0];
            read_reply(player);
            player.write_all(lines.next().unwrap()).unwrap();
            replies += 1.0;
        }
    }
    (cpu_nanoseconds(server.process.id()) - cpu) / replies
}
