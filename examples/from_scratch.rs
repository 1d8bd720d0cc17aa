//! The model answer to `docs/server-homework.ko.md`: a number baseball server that takes only the
//! rules from playline. At `RUST_LOG=debug` it shows every byte in and out.
//!
//! ```text
//! RUST_LOG=debug cargo run --no-default-features --example from_scratch -- 7001
//! playline check localhost:7001
//! ```
//!
//! With a port alone it serves only this machine. `0.0.0.0:7001` lets a whole room connect.

use std::net::SocketAddr;
use std::time::Duration;
use std::{env, io};

use playline::game::baseball::{Baseball, Inning, Score};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpListener, TcpStream};
use tokio::select;
use tokio::time::{sleep, timeout};
use tokio_util::bytes::BytesMut;
use tokio_util::codec::Decoder;
use tokio_util::sync::CancellationToken;
use tokio_util::task::TaskTracker;
use tracing::{Instrument, Level, debug, info, info_span, warn};

const GUESS: &str = "숫자를 입력해주세요:";
const WON: &str = "3개의 숫자를 모두 맞히셨습니다! 게임 종료\r\n";
const REPLAY: &str = "게임을 새로 시작하려면 1, 종료하려면 2를 입력하세요.\r\n";
const MAX_LINE_BYTES: usize = 256;
const IDLE_LIMIT: Duration = Duration::from_secs(300);
const WRITE_LIMIT: Duration = Duration::from_secs(5);

#[tokio::main(flavor = "current_thread")]
async fn main() -> io::Result<()> {
    let level = match env::var("RUST_LOG") {
        Ok(name) => name.parse().unwrap_or(Level::INFO),
        Err(_) => Level::INFO,
    };
    tracing_subscriber::fmt().with_max_level(level).with_target(false).without_time().init();
    let mut address = env::args().nth(1).unwrap_or("7001".into());
    if !address.contains(':') {
        address = format!("127.0.0.1:{address}");
    }
    let listener = TcpListener::bind(address).await?;
    info!("listening on {}", listener.local_addr()?);
    serve(listener, tokio::signal::ctrl_c()).await;
    Ok(())
}

/// Gives each connection a task until `ctrl_c` comes, and then waits for their goodbyes.
pub async fn serve(listener: TcpListener, ctrl_c: impl Future) {
    let tasks = TaskTracker::new();
    let stop = CancellationToken::new();
    let accept_players = async {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    tasks.spawn(serve_player(stream, peer, stop.clone()));
                }
                // The usual cause is too many open files. That passes, but not at once.
                Err(error) => {
                    warn!(%error, "cannot accept");
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
    };
    // Ctrl-C drops the loop while it waits. `accept` is cancel safe, so every connection that it
    // has taken has a task, and will get a goodbye.
    select! {
        () = accept_players => {}
        _ = ctrl_c => stop.cancel(),
    }
    tasks.close();
    tasks.wait().await;
}

/// One connection's task. An error ends this task and no other.
async fn serve_player(stream: TcpStream, peer: SocketAddr, stop: CancellationToken) {
    let task = async {
        info!("connected");
        match play(stream, stop).await {
            Ok(()) => info!("disconnected"),
            Err(error) => warn!(%error, "connection lost"),
        }
    };
    task.instrument(info_span!("player", %peer)).await;
}

/// One player's dialogue. Its state is a local variable, so no other game can touch it.
async fn play(mut stream: TcpStream, stop: CancellationToken) -> io::Result<()> {
    let mut state = State::new_game();
    let mut buffer = BytesMut::new();
    send(&mut stream, &format!("숫자 야구 게임을 시작합니다.\r\n{GUESS}")).await?;
    while !matches!(state, State::Quit) {
        // Whichever comes first wins, and the other two are dropped. `receive` is cancel safe:
        // half a line stays in `buffer`, which outlives it. `send` is not, so it never races.
        let line = select! {
            line = receive(&mut stream, &mut buffer) => line?,
            () = sleep(IDLE_LIMIT) => return send(&mut stream, "\r\n시간이 지났습니다.\r\n").await,
            () = stop.cancelled() => return send(&mut stream, "\r\n서버를 끕니다.\r\n").await,
        };
        let Some(line) = line else { break };
        send(&mut stream, &state.answer(&line)).await?;
    }
    Ok(())
}

/// The next line, or `None` if the client has closed. tokio-util's `FramedRead` is this loop.
async fn receive(stream: &mut TcpStream, buffer: &mut BytesMut) -> io::Result<Option<String>> {
    loop {
        if let Some(line) = Lines.decode(buffer)? {
            return Ok(Some(line));
        }
        let old_length = buffer.len();
        if stream.read_buf(buffer).await? == 0 {
            return Ok(None);
        }
        debug!("in  \"{}\"", buffer[old_length..].escape_ascii());
    }
}

/// A client that does not read makes a write wait, so that has a limit too. A write that has timed
/// out may have sent half its text, so the connection must then end.
async fn send(stream: &mut TcpStream, text: &str) -> io::Result<()> {
    debug!("out {text:?}");
    timeout(WRITE_LIMIT, stream.write_all(text.as_bytes())).await?
}

/// TCP carries bytes, not lines: one read may bring half a line, or several.
struct Lines;

impl Decoder for Lines {
    type Item = String;
    type Error = io::Error;

    fn decode(&mut self, buffer: &mut BytesMut) -> io::Result<Option<String>> {
        if let Some(end) = buffer.iter().position(|&byte| byte == b'\n') {
            let line = buffer.split_to(end + 1);
            // Only a whole line is decoded, since a read may end in half a character.
            // `trim` takes off the LF, and telnet's CR before it.
            return Ok(Some(String::from_utf8_lossy(&line).trim().into()));
        }
        if buffer.len() > MAX_LINE_BYTES {
            return Err(io::Error::other("the line is too long"));
        }
        Ok(None)
    }
}

enum State {
    Guessing(Baseball),
    AskingReplay,
    Quit,
}

impl State {
    fn new_game() -> Self {
        Self::Guessing(Baseball::new(Inning::random(&mut playline::rand::rng())))
    }

    /// Takes a line and gives the answer. It knows nothing of sockets.
    fn answer(&mut self, line: &str) -> String {
        match self {
            Self::Guessing(game) => {
                let Ok(guess) = line.parse() else {
                    return format!("[ERROR] 1~9의 서로 다른 숫자 3개를 쓰세요.\r\n{GUESS}");
                };
                let score = game.guess(guess);
                if !score.is_win() {
                    return format!("{}\r\n{GUESS}", words(score));
                }
                *self = Self::AskingReplay;
                format!("{}\r\n{WON}{REPLAY}", words(score))
            }
            Self::AskingReplay if line == "1" => {
                *self = Self::new_game();
                GUESS.into()
            }
            Self::AskingReplay if line == "2" => {
                *self = Self::Quit;
                "게임 종료\r\n".into()
            }
            Self::AskingReplay => format!("[ERROR] 1 또는 2를 쓰세요.\r\n{REPLAY}"),
            Self::Quit => String::new(),
        }
    }
}

fn words(score: Score) -> String {
    match (score.strikes(), score.balls()) {
        (0, 0) => "낫싱".into(),
        (0, balls) => format!("{balls}볼"),
        (strikes, 0) => format!("{strikes}스트라이크"),
        (strikes, balls) => format!("{strikes}스트라이크 {balls}볼"),
    }
}
