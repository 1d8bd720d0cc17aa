//! The loop's deadlines and limits, on paused time, over a pipe.

use std::io;
use std::sync::Arc;

use futures_util::StreamExt;
use tokio::io::{AsyncReadExt, AsyncWriteExt, DuplexStream};
use tokio::task::JoinHandle;
use tokio_util::codec::FramedRead;

use super::*;
use crate::classroom::tests::{SETTINGS as ROOM, join, open};
use crate::classroom::{self, Classroom};
use crate::codec::LineCodec;
use crate::session::Charset;

const MENU: &str = "Choose a game:";
const SECOND: Duration = Duration::from_secs(1);
pub const SETTINGS: Settings = Settings {
    lang: Lang::Ko,
    charset: Charset::Utf8,
    telnet_binary: TelnetBinary::Auto,
    line_interval: Some(Duration::from_millis(5)),
    web_port: None,
};

struct Pipe(FramedRead<DuplexStream, LineCodec>);

impl Transport for Pipe {
    async fn receive(&mut self) -> io::Result<Frame> {
        let frame = self.0.next().await.unwrap()?;
        assert_ne!(frame, Frame::Line("panic".into()), "as the test asked");
        Ok(frame)
    }

    fn encode(&mut self, answer: Answer, _: &mut Seat) -> Vec<u8> {
        self.0.decoder_mut().answer_bytes(&answer)
    }

    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        self.0.get_mut().write_all(&bytes).await
    }

    fn may_have_buffered_input(&self) -> bool {
        !self.0.read_buffer().is_empty()
    }
}

/// A room whose clock runs, and that closes a connection after half an hour of silence.
fn open_with_timeout() -> Arc<Classroom> {
    let classroom = open(classroom::Settings { idle_timeout: Some(1800 * SECOND), ..ROOM });
    let clock = classroom.clone();
    tokio::spawn(async move { clock.keep_time().await });
    classroom
}

struct Client {
    pipe: DuplexStream,
    task: JoinHandle<CloseReason>,
    since: Instant,
}

impl Client {
    async fn join(classroom: &Arc<Classroom>) -> Self {
        let (pipe, far_end) = tokio::io::duplex(16 * 1024);
        let mut transport = Pipe(FramedRead::new(far_end, LineCodec::default()));
        let seat = join(classroom);
        let task =
            tokio::spawn(async move { run(&mut transport, seat, SETTINGS, Reply::Greeting).await });
        let mut client = Self { pipe, task, since: Instant::now() };
        client.ask("en\n", MENU).await;
        client
    }

    async fn alone() -> Self {
        Self::join(&open_with_timeout()).await
    }

    async fn ask(&mut self, input: impl AsRef<[u8]>, end: &str) -> String {
        self.pipe.write_all(input.as_ref()).await.unwrap();
        self.read_until(end).await
    }

    async fn read_until(&mut self, end: &str) -> String {
        let mut text = Vec::new();
        while !text.ends_with(end.as_bytes()) {
            text.push(self.pipe.read_u8().await.unwrap());
        }
        text.escape_ascii().to_string()
    }

    fn seconds(&self) -> u64 {
        self.since.elapsed().as_secs()
    }
}

#[tokio::test(start_paused = true)]
async fn silence_is_warned_of_and_then_closed() {
    let mut client = Client::alone().await;
    let warning = client.read_until(MENU).await;
    assert_eq!(
        warning,
        format!(r"\r\n[NOTICE] With no input, this connection closes in 60 s.\r\n{MENU}")
    );
    assert_eq!(client.seconds(), 1740);
    client.ask("\n", MENU).await;
    client.read_until("Goodbye\r\n").await;
    assert_eq!((client.seconds(), client.task.await.unwrap()), (1740 + 1800, CloseReason::Idle));
}

#[tokio::test(start_paused = true)]
async fn each_player_is_warned_once_and_at_their_own_time() {
    let classroom = open_with_timeout();
    let mut early = Client::join(&classroom).await;
    sleep(30 * SECOND).await;
    let mut late = Client::join(&classroom).await;
    late.read_until(MENU).await;
    assert_eq!(late.seconds(), 1740);
    assert_eq!(early.read_until("Goodbye\r\n").await.matches("closes in 60 s").count(), 1);
    assert_eq!(early.seconds(), 1800);
}

#[tokio::test(start_paused = true)]
async fn dripping_bytes_does_not_put_the_timeout_off() {
    let mut client = Client::alone().await;
    while client.pipe.write_all(b"1\xff\xfd\x01").await.is_ok() {
        sleep(7 * SECOND).await;
    }
    assert_eq!((client.seconds(), client.task.await.unwrap()), (1806, CloseReason::Idle));
}

#[tokio::test(start_paused = true)]
async fn a_timeout_of_zero_is_off() {
    let classroom = open(ROOM);
    let mut client = Client::join(&classroom).await;
    timeout(3600 * SECOND, classroom.keep_time()).await.unwrap_err();
    assert_eq!(client.ask("\n", MENU).await, MENU);
}

#[tokio::test(start_paused = true)]
async fn a_script_gets_no_notice_but_the_reason_for_the_end() {
    let classroom = open_with_timeout();
    let mut client = Client::join(&classroom).await;
    client.ask("json\n", "}\r\n").await;
    classroom.announce("hello").unwrap();
    let overlong = [&[b'x'; 300][..], b"\n\xc0\n"].concat();
    assert_eq!(
        client.ask(overlong, "idle\"}\r\n").await.replace(r#"\""#, "'"),
        r"{'state':'menu','error':'line_too_long'}\r\n{'state':'menu','error':'undecodable'}\r\n{'state':'closed','error':'idle'}\r\n"
    );
}

#[tokio::test(start_paused = true)]
async fn a_client_that_never_reads_is_closed_and_delays_nobody() {
    let classroom = open(ROOM);
    let mut deaf = Client::join(&classroom).await;
    let mut other = Client::join(&classroom).await;
    deaf.pipe.write_all("help\n".repeat(100).as_bytes()).await.unwrap();
    other.ask("1\n", "Your guess:").await;
    assert_eq!(other.seconds(), 0);
    assert_eq!(
        (deaf.task.await.unwrap(), other.seconds()),
        (CloseReason::NotReading, WRITE_DEADLINE.as_secs())
    );
    assert_eq!(classroom.board().online, 1);
}

#[tokio::test(start_paused = true)]
async fn every_kind_of_flood_is_slowed_after_the_burst_and_loses_nothing() {
    let floods: [(&[u8], &str); 5] = [
        (b"\n", MENU),
        (b"hint\n", MENU),
        (b"top\n", MENU),
        (b"name a\n", MENU),
        (b"\xff\xfd\x01", "\x01"),
    ];
    for (input, answer) in floods {
        let mut client = Client::alone().await;
        sleep(SECOND).await;
        client.pipe.write_all(&input.repeat(1400)).await.unwrap();
        for (answers, seconds) in [(1000, 1), (400, 3)] {
            for _ in 0..answers {
                client.read_until(answer).await;
            }
            assert_eq!(client.since.elapsed(), seconds * SECOND, "{}", input.escape_ascii());
        }
    }
}

#[tokio::test(start_paused = true)]
async fn many_lines_at_once_take_turns_with_everyone_elses() {
    let classroom = open(ROOM);
    let mut eager = Client::join(&classroom).await;
    let mut other = Client::join(&classroom).await;
    let before = classroom.metrics.replies.get();
    eager.pipe.write_all("\n".repeat(100).as_bytes()).await.unwrap();
    other.ask("\n", MENU).await;
    assert!(classroom.metrics.replies.get() - before <= 3);
}

#[tokio::test(start_paused = true)]
async fn a_guess_does_not_wait_for_a_crowd_at_the_coach() {
    let classroom = open(ROOM);
    let mut other = Client::join(&classroom).await;
    let mut crowd = Vec::new();
    for _ in 0..50 {
        crowd.push(Client::join(&classroom).await);
    }
    let before = classroom.metrics.replies.get();
    for client in &mut crowd {
        client.pipe.write_all(b"review\n").await.unwrap();
    }
    other.ask("\n", MENU).await;
    assert!(classroom.metrics.replies.get() - before <= 3);
}

#[tokio::test(start_paused = true)]
async fn a_wrong_code_costs_a_second() {
    let mut client = Client::alone().await;
    assert!(client.ask("resume 34679-34679\n", MENU).await.starts_with("[ERROR] Unknown code"));
    assert_eq!(client.since.elapsed(), SECOND);
}

#[tokio::test(start_paused = true)]
async fn the_timing_mark_is_answered_before_the_goodbye_even_if_it_comes_late() {
    let mut client = Client::alone().await;
    client.pipe.write_all(b"\xff\xf4\xff").await.unwrap();
    sleep(TIMING_MARK_WAIT / 2).await;
    assert_eq!(client.ask(b"\xfd\x06", "Goodbye\r\n").await, r"\xff\xfc\x06\r\nGoodbye\r\n");
}

#[tokio::test(start_paused = true)]
async fn an_unreadable_line_costs_no_turn() {
    let mut client = Client::alone().await;
    let mut prompt = String::new();
    while !prompt.contains("[Your turn]") {
        prompt = client.ask("menu\n2\n1\n", "Computer: ").await + &client.read_until("> : ").await;
    }
    assert!(client.ask(b"\xc0\n", "> : ").await.contains("[Your turn]"));
    assert!(client.ask("1".repeat(300) + "\n", "> : ").await.contains("[Your turn]"));
}

#[tokio::test(start_paused = true)]
async fn a_panic_ends_one_connection_and_frees_its_seat() {
    let classroom = open(ROOM);
    let mut doomed = Client::join(&classroom).await;
    let mut other = Client::join(&classroom).await;
    doomed.pipe.write_all(b"panic\n").await.unwrap();
    assert!(doomed.task.await.unwrap_err().is_panic());
    assert_eq!(other.ask("\n", MENU).await, MENU);
    assert_eq!(classroom.board().online, 1);
    assert!(
        classroom.metrics.encode().contains(r#"playline_disconnects_total{reason="crashed"} 1"#)
    );
}

#[tokio::test(start_paused = true)]
async fn a_flood_of_lines_does_not_keep_a_notice_waiting() {
    let classroom = open(ROOM);
    let mut client = Client::join(&classroom).await;
    client.ask("\n".repeat(900), MENU).await;
    classroom.announce("hello").unwrap();
    assert!(client.read_until("hello").await.matches(MENU).count() < 10);
}

#[tokio::test(start_paused = true)]
async fn a_notice_that_waited_for_a_player_comes_before_their_next_line() {
    let classroom = open(ROOM);
    let mut first = Client::join(&classroom).await;
    let named = first.ask("name Ada\n", MENU).await;
    let resume = &named[named.find("resume ").unwrap()..][..18];
    first.ask("quit\n", "Goodbye\r\n").await;
    sleep(SECOND).await;
    classroom.announce("hello").unwrap();
    let mut second = Client::join(&classroom).await;
    assert!(second.ask(format!("{resume}\nquit\n"), "Goodbye\r\n").await.contains("hello"));
}
