//! Players who guess again as soon as they are answered.

use std::io::{self, Read, Write};
use std::net::SocketAddr;
use std::time::{Duration, Instant};

use hdrhistogram::Histogram;
use mio::net::TcpStream;
use mio::{Events, Interest, Poll, Token};
use serde::{Deserialize, Serialize};
use socket2::SockRef;

use crate::process::{Helper, cpu_nanoseconds, resident_bytes};
use crate::support::PATIENCE;

/// Lines that each player sends before anything is measured.
const WARM_UP_LINES: usize = 20;
const MEASURED_TIME: Duration = Duration::from_millis(1500);

#[derive(Serialize, Deserialize)]
pub struct Load {
    pub address: SocketAddr,
    /// The server's process.
    pub server: u32,
    pub players: usize,
    pub line_end: String,
    /// Whether to go on after everyone has started a game.
    pub play: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Figures {
    pub join_seconds: f64,
    pub bytes_per_player: f64,
    pub cpu_per_reply: f64,
    pub p99: f64,
}

impl Load {
    pub fn start(&self) -> Helper {
        Helper::start(&["as-load", &serde_json::to_string(self).unwrap()])
    }
}

struct Hall {
    poll: Poll,
    events: Events,
    /// Each player's socket, and when their last line went out.
    players: Vec<(TcpStream, Instant)>,
}

impl Hall {
    fn connect(&mut self, address: SocketAddr) {
        let mut stream = TcpStream::connect(address).unwrap();
        // A reset at the end leaves no TIME_WAIT to slow the next run.
        SockRef::from(&stream).set_linger(Some(Duration::ZERO)).unwrap();
        self.poll
            .registry()
            .register(&mut stream, Token(self.players.len()), Interest::READABLE)
            .unwrap();
        self.players.push((stream, Instant::now()));
    }

    fn send(&mut self, player: usize, line: &str) {
        let (stream, sent) = &mut self.players[player];
        *sent = Instant::now();
        stream.write_all(line.as_bytes()).unwrap();
    }

    /// Waits for answers, and tells which players now have a prompt.
    fn prompted(&mut self) -> Vec<usize> {
        self.poll.poll(&mut self.events, Some(PATIENCE)).unwrap();
        assert!(!self.events.is_empty(), "the server has stopped answering");
        let mut answer = [0; 1024];
        let has_prompt = |&player: &usize| {
            let length = self.players[player].0.read(&mut answer).unwrap();
            answer[..length].last().expect("the server has closed a connection") == &b':'
        };
        self.events.iter().map(|event| event.token().0).filter(has_prompt).collect()
    }

    fn wait_for(&mut self, mut prompts: usize) {
        while prompts > 0 {
            prompts -= self.prompted().len();
        }
    }

    fn everyone_says(&mut self, line: &str) {
        (0..self.players.len()).for_each(|player| self.send(player, line));
        self.wait_for(self.players.len());
    }

    /// Keeps a line in flight for every player, and gives the latencies.
    fn saturate(&mut self, line: &str) -> Histogram<u64> {
        let (mut microseconds, start) = (Histogram::new(3).unwrap(), Instant::now());
        (0..self.players.len()).for_each(|player| self.send(player, line));
        while start.elapsed() < MEASURED_TIME {
            for player in self.prompted() {
                microseconds.record(self.players[player].1.elapsed().as_micros() as u64).unwrap();
                self.send(player, line);
            }
        }
        self.wait_for(self.players.len());
        microseconds
    }
}

/// Runs the [`Load`] in `json`, and prints its [`Figures`].
pub fn drive(json: &str) {
    let Load { address, server, players, line_end, play } = serde_json::from_str(json).unwrap();
    let mut hall = Hall {
        poll: Poll::new().unwrap(),
        events: Events::with_capacity(256),
        players: Vec::new(),
    };
    let (memory, start) = (resident_bytes(server), Instant::now());
    (0..players).for_each(|_| hall.connect(address));
    hall.wait_for(players);
    let mut figures = Figures { join_seconds: start.elapsed().as_secs_f64(), ..Figures::default() };
    hall.everyone_says(&format!("1{line_end}"));
    figures.bytes_per_player = (resident_bytes(server) - memory) / players as f64;

    if play {
        let guess = format!("123{line_end}");
        (0..WARM_UP_LINES).for_each(|_| hall.everyone_says(&guess));
        println!("\"ready\"");
        io::stdin().read_line(&mut String::new()).unwrap();
        let cpu = cpu_nanoseconds(server);
        let latencies = hall.saturate(&guess);
        figures.cpu_per_reply =
            (cpu_nanoseconds(server) - cpu) / (latencies.len() + players as u64) as f64;
        figures.p99 = latencies.value_at_quantile(0.99) as f64;
    }
    println!("{}", serde_json::to_string(&figures).unwrap());
}
