//! What an ordinary player waits while one script's many sockets all send lines at once.

use std::io;
use std::thread;
use std::time::{Duration, Instant};

use crate::support::{Client, GUESS, Server};
use crate::{Sheet, serve};

/// Each of these guesses rules out little, which makes its review the dearest kind.
const SLOW_GAME: &str = "1\n124\n125\n126\n128\n129\n245\n246\n248\n249\n256\n456\n713\n";

pub fn measure(sheet: &mut Sheet) {
    let padded = format!("{:63}\n", "review");
    for (sockets, what, first, burst) in [
        (2_000, "8 reviews", SLOW_GAME, "review\n".repeat(8)),
        (2_000, "8 reviews, one to a read", SLOW_GAME, padded.repeat(8)),
        (2_000, "8 hints", "1\n145\n", "hint\n".repeat(8)),
        (2_000, "8 tops", SLOW_GAME, "top\n".repeat(8)),
        (2_000, "100 guesses", "1\n", "123\n".repeat(100)),
        (2_000, "20 wins", "", "1\n713\n".repeat(20)),
        (
            100,
            "an exam's first 1,000 guesses",
            "json\n",
            format!("exam\n{}", "123\n".repeat(1_000)),
        ),
    ] {
        let server = serve(&["--secret", "713"]);
        let prepared = |number| {
            let mut client = server.join();
            client.send(format!("name {number}\n{first}utf8\n"));
            client
        };
        // A name waits for the disk, so all are asked for before any answer is read.
        let mut crowd: Vec<_> = (0..sockets).map(prepared).collect();
        crowd.iter_mut().for_each(|client| drop(client.until("utf8")));
        let slowest = slowest_beside(&server, crowd, &burst).as_secs_f64() * 1e3;
        sheet.row(&format!("{sockets} send {what}: slowest reply, ms"), slowest, Some(250.0));
    }
}

fn slowest_beside(server: &Server, mut crowd: Vec<Client>, burst: &str) -> Duration {
    let mut player = server.join();
    player.ask("1", GUESS);
    let mut slowest = Duration::ZERO;
    thread::scope(|scope| {
        let flood = scope.spawn(|| {
            crowd.iter_mut().for_each(|client| client.send(format!("{burst}quit\n")));
            for client in &mut crowd {
                io::copy(&mut client.reader, &mut io::sink()).unwrap();
            }
        });
        while !flood.is_finished() {
            let asked = Instant::now();
            player.ask("123", GUESS);
            slowest = slowest.max(asked.elapsed());
            thread::sleep(Duration::from_millis(10));
        }
    });
    slowest
}
