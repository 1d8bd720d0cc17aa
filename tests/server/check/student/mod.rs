//! A student's server, with a thread for each connection, and whatever quirks a test plants in it.

mod baseball;
mod lines;
mod mukchiba;
mod quirk;

use std::io::{self, BufReader};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use playline::game::mukchiba::Phase;
use rand::SeedableRng;
use rand::rngs::SmallRng;
use socket2::SockRef;

pub use quirk::Quirk;

struct Globals {
    quirks: Vec<Quirk>,
    /// Stands for the clock, so that a seed from it does not depend on the date.
    started: Instant,
    threads: AtomicUsize,
    /// Stands for the one thread of an event loop: whoever blocks with it stops everyone.
    event_loop: Mutex<()>,
    /// Stands for the end of the process.
    is_dead: AtomicBool,
    secret: Mutex<String>,
    phase: Mutex<Phase>,
    buffer: Mutex<Vec<u8>>,
    line: Mutex<Vec<u8>>,
}

struct Connection {
    reader: BufReader<TcpStream>,
    globals: Arc<Globals>,
    rng: SmallRng,
    secret: String,
    guesses: Vec<String>,
}

pub fn start(game: &'static str, quirks: &[Quirk]) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    if quirks.contains(&Quirk::HasABacklogOfOne) {
        SockRef::from(&listener).listen(1).unwrap();
    }
    start_on(listener, game, quirks)
}

pub fn start_on(listener: TcpListener, game: &'static str, quirks: &[Quirk]) -> SocketAddr {
    let address = listener.local_addr().unwrap();
    let globals = Arc::new(Globals {
        quirks: quirks.to_vec(),
        started: Instant::now(),
        threads: AtomicUsize::new(0),
        event_loop: Mutex::new(()),
        is_dead: AtomicBool::new(false),
        secret: Mutex::default(),
        phase: Mutex::new(Phase::Opening),
        buffer: Mutex::default(),
        line: Mutex::default(),
    });
    thread::spawn(move || {
        let is_racy = globals.quirks.contains(&Quirk::SharesTheAcceptedSocket);
        let mut orphans = Vec::new();
        let streams = listener.incoming().flatten().flat_map(|stream| {
            if is_racy && let Some(next) = accept_at_once(&listener) {
                orphans.push(stream);
                return vec![next.try_clone().unwrap(), next];
            }
            vec![stream]
        });
        for (seed, stream) in (1..).zip(streams) {
            let connection = Connection {
                reader: BufReader::new(stream),
                globals: globals.clone(),
                rng: SmallRng::seed_from_u64(seed),
                secret: String::new(),
                guesses: Vec::new(),
            };
            if connection.has(Quirk::NeverFreesASlot) && seed > 100 {
                drop(connection);
            } else if connection.has(Quirk::EndsAfterOneClient) {
                return connection.serve(game);
            } else if connection.has(Quirk::ServesOneAtATime) {
                connection.serve(game);
            } else {
                thread::spawn(move || connection.serve(game));
            }
        }
    });
    address
}

/// The next client, if it comes in the time that a slow thread takes to start and read its socket.
fn accept_at_once(listener: &TcpListener) -> Option<TcpStream> {
    thread::sleep(Duration::from_millis(5));
    listener.set_nonblocking(true).unwrap();
    let next = listener.accept();
    listener.set_nonblocking(false).unwrap();
    let (stream, _) = next.ok()?;
    stream.set_nonblocking(false).unwrap();
    Some(stream)
}

impl Connection {
    fn has(&self, quirk: Quirk) -> bool {
        self.globals.quirks.contains(&quirk)
    }

    fn serve(mut self, game: &str) {
        let others = self.globals.threads.fetch_add(1, SeqCst);
        if others < 20 || !self.has(Quirk::HasTwentyThreads) {
            let _ = self.converse(game);
        }
        self.globals.threads.fetch_sub(1, SeqCst);
    }

    fn converse(&mut self, game: &str) -> io::Result<()> {
        if self.has(Quirk::DropsASilentClient) {
            self.reader.get_ref().set_read_timeout(Some(Duration::from_secs(4)))?;
        }
        if self.has(Quirk::SeedsConnectionsAlike) {
            self.rng = SmallRng::seed_from_u64(0);
        }
        if self.has(Quirk::SeedsFromSeconds) {
            self.rng = SmallRng::seed_from_u64(self.globals.started.elapsed().as_secs());
        }
        if self.has(Quirk::WaitsForTheClient) {
            self.read()?;
        }
        while self.has(Quirk::BabblesForEver) {
            self.write("\x1b[2J환영합니다\n")?;
        }
        // A greeting may look like an answer.
        if !self.has(Quirk::WritesAByteOrderMark) {
            self.write("환영합니다. 답은 이렇게 나옵니다.\n3스트라이크\n[ERROR] 잘못된 입력\n")?;
        }
        loop {
            let plays_again = if game == "baseball" { self.baseball()? } else { self.mukchiba()? };
            if !plays_again {
                break;
            }
            if self.has(Quirk::SeedsReplaysAlike) {
                self.rng = SmallRng::seed_from_u64(0);
            }
        }
        if self.has(Quirk::DiesAtAQuit) {
            return Err(self.die_if(Quirk::DiesAtAQuit));
        }
        while self.has(Quirk::StaysOpenAfterQuit) {
            self.read()?;
        }
        Ok(())
    }

    /// The generator for one draw.
    fn rng(&mut self) -> &mut SmallRng {
        if self.has(Quirk::SeedsFromMilliseconds) {
            // As on Windows, the clock moves only every 16 ms.
            let tick = self.globals.started.elapsed().as_millis() / 16;
            self.rng = SmallRng::seed_from_u64(tick as u64);
        }
        &mut self.rng
    }

    /// Ends this connection, and with `quirk` the whole server.
    fn die_if(&self, quirk: Quirk) -> io::Error {
        self.globals.is_dead.fetch_or(self.has(quirk), SeqCst);
        io::Error::other("the connection has ended")
    }
}
