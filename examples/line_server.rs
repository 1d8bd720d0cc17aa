//! The small server: a tokio listener, a task for each connection, a line codec, the rules of two
//! games, and tracing. Start it, and connect with `telnet 127.0.0.1 7001` or `nc 127.0.0.1 7001`:
//!
//! ```text
//! cargo run --no-default-features --example line_server -- 127.0.0.1:7001
//! ```

use std::{env, io, time::Duration};

use futures_util::{SinkExt, StreamExt};
use playline::rand::{self, Rng}; // The `rand` crate, in the version that the rules use.
use playline::{Frame, LineCodec, SoloSession};
use tokio::net::{TcpListener, TcpStream};
use tokio_util::codec::Framed;
use tracing::{Instrument, info, info_span, warn};

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    tracing_subscriber::fmt().with_target(false).without_time().init();
    let address = env::args().nth(1).unwrap_or("127.0.0.1:7001".into());
    let listener = TcpListener::bind(address).await?;
    info!("listening on {}", listener.local_addr()?);
    serve(listener, rand::rng()).await
}

/// Accepts players, and gives each a task. Tasks share nothing, so there is no lock.
pub async fn serve(listener: TcpListener, mut rng: impl Rng) -> ! {
    loop {
        let (stream, peer) = match listener.accept().await {
            Ok(accepted) => accepted,
            // The usual cause is too many open files. That passes, but not at once.
            Err(error) => {
                warn!(%error, "cannot accept");
                tokio::time::sleep(Duration::from_millis(100)).await;
                continue;
            }
        };
        let session = SoloSession::new(&mut rng);
        let task = async move {
            info!("connected");
            match play(stream, session).await {
                Ok(()) => info!("disconnected"),
                Err(error) => warn!(%error, "connection lost"),
            }
        };
        // `instrument` runs the task inside a span, which puts the address on each line it logs.
        tokio::spawn(task.instrument(info_span!("player", %peer)));
    }
}

/// One player's dialogue. While it waits at an `.await`, the other tasks run.
async fn play(stream: TcpStream, mut session: SoloSession) -> io::Result<()> {
    // TCP carries bytes, not lines. The codec finds the lines, and turns answers into bytes.
    let mut client = Framed::new(stream, LineCodec::default());
    client.send(&session.greeting()).await?;

    while let Some(frame) = client.next().await {
        let answer = match frame? {
            Frame::Line(line) => {
                info!(line);
                session.answer(&line)
            }
            Frame::Unreadable(cause) => session.refuse(cause),
            Frame::End(reason) => session.goodbye(reason),
            // A telnet client has asked about an option, and the codec has the reply ready.
            // The codec encodes both these raw bytes and an `Answer`, so `send` takes either.
            Frame::Negotiation(reply) => {
                client.send(reply).await?;
                continue;
            }
            _ => continue, // The rest, such as telnet's ARE-YOU-THERE, can go unanswered.
        };
        client.send(&answer).await?;
        if answer.is_last() {
            break;
        }
    }
    Ok(())
}
