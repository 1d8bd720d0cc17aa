//! Stage 1: the server accepts a connection, asks first, and answers a line.

use std::net::SocketAddr;
use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::bots::check::failure::{Checked, Failure, Symptom};
use crate::bots::check::server::Server;
use crate::bots::check::visits::visit;
use crate::bots::referee::Game;

/// How long a server may take to start listening.
const STARTING_TIME: Duration = Duration::from_secs(5);
/// How long a server that a stage has crashed may take to be started again.
const RESTARTING_TIME: Duration = Duration::from_secs(2);
const RETRY_PAUSE: Duration = Duration::from_millis(100);

/// Tries each of `addresses`, of which there is at least one, and gives the server that it found.
pub async fn check(addresses: &[SocketAddr], game: Game) -> (Server, Checked) {
    let mut server = Server::new(addresses[0], game);
    // Whether the answer is right is the next stage's question.
    server.excused = vec![Symptom::FirstMoveRefused, Symptom::WrongAnswer];
    let deadline = Instant::now() + STARTING_TIME;
    let mut most_telling: Option<Failure> = None;
    loop {
        for &address in addresses {
            server.address = address;
            match visit(&server, async |player| player.make_move().await).await {
                Err(failure) if failure.symptom == Symptom::Unreachable => {
                    most_telling.get_or_insert(failure);
                }
                // A proxy accepts and closes while the server behind it is starting.
                Err(failure) if failure.symptom == Symptom::Closed => most_telling = Some(failure),
                result => return (server, result),
            }
        }
        if Instant::now() >= deadline
            && let Some(failure) = most_telling
        {
            return (server, Err(failure));
        }
        sleep(RETRY_PAUSE).await;
    }
}

/// Whether a new connection still gets to a game.
pub async fn still_greets(server: &Server) -> bool {
    let deadline = Instant::now() + RESTARTING_TIME;
    while Instant::now() < deadline {
        if visit(server, async |_| Ok(())).await.is_ok() {
            return true;
        }
        sleep(RETRY_PAUSE).await;
    }
    false
}
