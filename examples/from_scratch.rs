//! The model answer to `docs/server-homework.ko.md`: a number baseball server that takes only the
//! rules from playline. At `RUST_LOG=debug` it shows every byte in and out.
//!
//! ```text
//! RUST_LOG=debug cargo run --no-default-features --example from_scratch -- 127.0.0.1:7000
//! playline check 127.0.0.1:7000
//! ```

use std::{env, io, time::Duration};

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
    let level = env::var("RUST_LOG").ok().and_then(|it| it.parse().ok()).unwrap_or(Level::INFO);
    tracing_subscriber::fmt().with_max_level(level).with_target(false).without_time().init();
    let listener = TcpListener::bind(env::args().nth(1).unwrap_or("127.0.0.1:7000".into())).await?;
    info!("listening on {}", listener.local_addr()?);
    serve(listener, tokio::signal::ctrl_c()).await;
    Ok(())
}

/// Gives each connection a task until `ctrl_c` comes, and then waits for their goodbyes.
pub async fn serve(listener: TcpListener, ctrl_c: impl Future) {
    let (tasks, stop) = (TaskTracker::new(), CancellationToken::new());
    let accept = async {
        loop {
            match listener.accept().await {
                Ok((stream, peer)) => {
                    let stop = stop.clone();
                    let task = async move {
                        info!("connected");
                        match play(stream, stop).await {
                            Ok(()) => info!("disconnected"),
                            Err(error) => warn!(%error, "connection lost"),
                        }
                    };
                    tasks.spawn(task.instrument(info_span!("player", %peer)));
                }
                // Such as too many open files. That passes, but to retry at once would spin.
                Err(error) => {
                    warn!(%error, "cannot accept");
                    sleep(Duration::from_millis(100)).await;
                }
            }
        }
    };
    select! {
        () = accept => {}
        _ = ctrl_c => stop.cancel(),
    }
    tasks.close();
    tasks.wait().await;
}

/// One player's dialogue. Its state is a local variable, so no other game can touch it.
async fn play(mut stream: TcpStream, stop: CancellationToken) -> io::Result<()> {
    let (mut state, mut buffer) = (State::new_game(), BytesMut::new());
    send(&mut stream, &format!("숫자 야구 게임을 시작합니다.\r\n{GUESS}")).await?;
    while !matches!(state, State::Quit) {
        // Whichever comes first wins, and the other two are dropped.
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
        let old = buffer.len();
        if stream.read_buf(buffer).await? == 0 {
            return Ok(None);
        }
        debug!("in  \"{}\"", buffer[old..].escape_ascii());
    }
}

/// A client that does not read makes a write wait, so that has a limit too.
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
        match buffer.iter().position(|&byte| byte == b'\n') {
            // `trim` takes off the LF, and telnet's CR before it.
            Some(end) => Ok(Some(String::from_utf8_lossy(&buffer.split_to(end + 1)).trim().into())),
            None if buffer.len() > MAX_LINE_BYTES => Err(io::Error::other("the line is too long")),
            None => Ok(None),
        }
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

    /// A line in, an answer out. This knows nothing of sockets.
    fn answer(&mut self, line: &str) -> String {
        let (next, answer) = match (&mut *self, line) {
            (Self::Guessing(game), _) => match line.parse().map(|guess| game.guess(guess)) {
                Ok(score) if score.is_win() => {
                    (Self::AskingReplay, format!("{}\r\n{WON}{REPLAY}", words(score)))
                }
                Ok(score) => return format!("{}\r\n{GUESS}", words(score)),
                Err(_) => return format!("[ERROR] 1~9의 서로 다른 숫자 3개를 쓰세요.\r\n{GUESS}"),
            },
            (Self::AskingReplay, "1") => (Self::new_game(), GUESS.into()),
            (Self::AskingReplay, "2") | (Self::Quit, _) => (Self::Quit, "게임 종료\r\n".into()),
            (Self::AskingReplay, _) => return format!("[ERROR] 1 또는 2를 쓰세요.\r\n{REPLAY}"),
        };
        *self = next;
        answer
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
