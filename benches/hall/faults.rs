//! What 20 misbehaving clients cost an ordinary player, and the server's memory.

use std::io::{self, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::thread;
use std::time::{Duration, Instant};

use socket2::SockRef;

use crate::process::resident_bytes;
use crate::support::{GUESS, Server};
use crate::{Sheet, serve};

const CLIENTS: usize = 20;

/// What one connection does. It is done again and again until the time is up.
#[derive(Clone, Copy)]
enum Fault {
    /// Sends the first bytes, then the second over and over, and reads what comes.
    Floods(&'static [u8], &'static [u8]),
    NeverReads,
    Drips,
    /// Takes a new name, sends these lines, reads to the end and goes.
    Visits(&'static str),
}

pub fn measure(sheet: &mut Sheet) {
    use Fault::*;

    for (what, fault, on_web_port, seconds) in [
        ("never read", NeverReads, false, 3),
        ("send an endless line", Floods(b"", b"a"), false, 3),
        ("send an endless subnegotiation", Floods(b"\xff\xfa", b"a"), false, 3),
        ("flood guesses", Floods(b"1\n", b"123\n"), false, 3),
        ("flood hint", Floods(b"1\n456\n", b"hint\n"), false, 3),
        ("flood review", Floods(b"1\n147\n258\n713\n", b"review\n"), false, 3),
        ("flood top", Floods(b"", b"top\n"), false, 3),
        ("flood name", Floods(b"", b"name a\nname b\n"), false, 3),
        ("flood negotiation", Floods(b"", b"\xff\xfd\x01"), false, 3),
        ("flood the board's API", Floods(b"", b"GET /api/board HTTP/1.1\r\n\r\n"), true, 3),
        ("drip bytes", Drips, false, 3),
        ("drip bytes on the web port", Drips, true, 3),
        ("reconnect, taking names", Visits("\x04"), false, 10),
        ("reconnect, dropping games", Visits("1\n123\n\x04"), false, 10),
        ("reconnect, winning games", Visits("1\n713\n2\n"), false, 10),
    ] {
        let server = serve(&["--secret", "713"]);
        let target = if on_web_port { server.web.unwrap() } else { server.address };
        let (slowest, growth) = beside(&server, fault, target, Duration::from_secs(seconds));
        sheet.row(
            &format!("20 {what}: slowest reply, ms"),
            slowest.as_secs_f64() * 1e3,
            Some(250.0),
        );
        // Visitors fill their address's share of the class's names, all of which are kept.
        // That is 10,000, each with a held seat and its rows, at under 2 KB.
        let limit = if matches!(fault, Visits(_)) { 24.0 } else { 8.0 };
        sheet.row(&format!("20 {what}: growth, MB"), growth / 1e6, Some(limit));
    }
}

/// An ordinary player's slowest reply, and the most that the server grew.
fn beside(server: &Server, fault: Fault, target: SocketAddr, time: Duration) -> (Duration, f64) {
    let mut player = server.join();
    player.ask("1", GUESS);
    let (memory, end) = (resident_bytes(server.process.id()), Instant::now() + time);
    let (mut slowest, mut growth) = (Duration::ZERO, 0.0);
    thread::scope(|scope| {
        for _ in 0..CLIENTS {
            scope.spawn(move || {
                while Instant::now() < end {
                    // Being closed or kept waiting is what these clients are here for.
                    let _ = misbehave(fault, target, end);
                }
            });
        }
        while Instant::now() < end {
            let asked = Instant::now();
            player.ask("123", GUESS);
            slowest = slowest.max(asked.elapsed());
            growth = (resident_bytes(server.process.id()) - memory).max(growth);
            thread::sleep(Duration::from_millis(10));
        }
    });
    (slowest, growth)
}

fn misbehave(fault: Fault, target: SocketAddr, end: Instant) -> io::Result<()> {
    static VISITS: AtomicU64 = AtomicU64::new(0);

    let mut stream = &TcpStream::connect(target)?;
    SockRef::from(stream).set_linger(Some(Duration::ZERO))?;
    let time_left = Some(end.saturating_duration_since(Instant::now()));
    stream.set_read_timeout(time_left)?;
    stream.set_write_timeout(time_left)?;
    let repeat = move |bytes: &[u8], pause| {
        let mut stream = stream;
        while Instant::now() < end {
            stream.write_all(bytes)?;
            thread::sleep(pause);
        }
        Ok(())
    };
    match fault {
        Fault::NeverReads => repeat(&b"help\n".repeat(1000), Duration::ZERO),
        Fault::Drips => repeat(b"G", Duration::from_millis(100)),
        Fault::Floods(first, again) => thread::scope(|scope| {
            stream.write_all(first)?;
            scope.spawn(move || {
                while Instant::now() < end
                    && stream.read(&mut [0; 8192]).is_ok_and(|length| length > 0)
                {}
            });
            repeat(&again.repeat(1000), Duration::ZERO)
        }),
        Fault::Visits(lines) => {
            stream.write_all(
                format!("name visitor {}\n{lines}", VISITS.fetch_add(1, Relaxed)).as_bytes(),
            )?;
            stream.read_to_end(&mut Vec::new()).map(drop)
        }
    }
}
