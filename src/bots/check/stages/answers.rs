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

#[cfg(test)]
mod tests {
    use std::io::{BufRead, BufReader, Write};
    use std::net::TcpListener;
    use std::thread;

    use tokio::net::TcpSocket;

    use super::*;

    /// `localhost` may stand for 127.0.0.1 and ::1, of which a server listens on only the second.
    #[tokio::test]
    async fn each_address_is_tried() {
        let closed = TcpSocket::new_v4().unwrap();
        closed.bind(SocketAddr::from(([127, 0, 0, 1], 0))).unwrap();
        let listener = TcpListener::bind("[::1]:0").or_else(|_| TcpListener::bind("127.0.0.1:0"));
        let listener = listener.unwrap();
        let addresses = [closed.local_addr().unwrap(), listener.local_addr().unwrap()];
        thread::spawn(move || {
            let (mut stream, _) = listener.accept().unwrap();
            stream.write_all("숫자를 입력해주세요:".as_bytes()).unwrap();
            BufReader::new(&stream).read_line(&mut String::new()).unwrap();
            stream.write_all("3스트라이크\n".as_bytes()).unwrap();
        });
        let (server, result) = check(&addresses, Game::Baseball).await;
        assert!(result.is_ok());
        assert_eq!(server.address, addresses[1]);
    }
}
