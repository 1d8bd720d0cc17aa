//! One of the checker's sockets. It sends bytes, reads up to a prompt, and keeps a transcript.

use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::{Instant, timeout_at};

use super::dialogue::{self, Unread};
use super::transcript::{Direction, ShownEntry, Transcript};
use crate::bots::client::{socket_for, within};
use crate::bots::referee::Prompt;
use crate::os;

/// How long the server has to accept a connection, or to give one answer.
pub const PATIENCE: Duration = Duration::from_secs(5);
/// How long to wait for what is not being judged. It is longer than any delayed ACK.
pub const GRACE: Duration = Duration::from_millis(500);
const MAX_ANSWER_BYTES: usize = 64 * 1024;
const READ_BYTES: usize = 4096;

/// Why no prompt has come.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum NoPrompt {
    Closed,
    TimedOut,
    /// The server writes on and on.
    Endless,
}

pub struct Connection {
    stream: TcpStream,
    transcript: Transcript,
    pub unread: Unread,
    /// Whether any prompt has come, which shows that the server writes UTF-8.
    pub has_had_a_prompt: bool,
    /// The transcript up to the first NUL byte, if the server has sent one.
    pub up_to_a_nul: Option<Box<[ShownEntry]>>,
}

impl Connection {
    pub async fn open(address: SocketAddr) -> io::Result<Self> {
        let socket = socket_for(address)?;
        os::keep_buffers_small(&socket);
        Ok(Self {
            stream: within(PATIENCE, socket.connect(address)).await?,
            transcript: Transcript::default(),
            unread: Unread::new(),
            has_had_a_prompt: false,
            up_to_a_nul: None,
        })
    }

    pub fn transcript(&self) -> Box<[ShownEntry]> {
        self.transcript.show()
    }

    /// Sends `bytes` in one write. If the server has closed or does not read, that is not reported
    /// here, since the next read shows it.
    pub async fn send(&mut self, bytes: &[u8]) {
        self.transcript.add(Direction::Sent, bytes);
        let _ = within(GRACE, self.stream.write_all(bytes)).await;
        os::acknowledge_at_once(&self.stream);
    }

    /// Waits until the server has written anything at all.
    pub async fn await_first_bytes(&mut self) -> Result<(), NoPrompt> {
        self.receive(Instant::now() + PATIENCE).await?;
        Ok(())
    }

    /// Reads the next prompt, and gives the text before it too.
    pub async fn read_to_prompt(
        &mut self,
        patience: Duration,
    ) -> Result<(String, Prompt), NoPrompt> {
        self.read_while(patience, |_| true).await
    }

    /// Reads the answer to a line that was sent at the prompt `asked`. An answer that shows a win
    /// need not end in a prompt, since what follows a game is a matter for the stage on replay.
    pub async fn read_answer(
        &mut self,
        asked: Prompt,
    ) -> Result<(String, Option<Prompt>), NoPrompt> {
        let shows_a_win = |text: &str| dialogue::read(text, asked).shows_a_win();
        let mut result = self.read_while(PATIENCE, |text| !shows_a_win(text)).await;
        let has_won = result.is_err() && shows_a_win(self.unread.text());
        if has_won {
            result = self.read_to_prompt(GRACE).await;
        }
        match result {
            Ok((text, prompt)) => Ok((text, Some(prompt))),
            Err(_) if has_won => Ok((self.unread.text().to_owned(), None)),
            Err(cause) => Err(cause),
        }
    }

    /// Reads up to a prompt. It times out at once when the text so far is not `worth_waiting` on.
    async fn read_while(
        &mut self,
        patience: Duration,
        worth_waiting: impl Fn(&str) -> bool,
    ) -> Result<(String, Prompt), NoPrompt> {
        let deadline = Instant::now() + patience;
        let mut length = 0;
        loop {
            if let Some(found) = self.unread.take_to_prompt() {
                self.has_had_a_prompt = true;
                return Ok(found);
            }
            if length > MAX_ANSWER_BYTES {
                return Err(NoPrompt::Endless);
            }
            if !worth_waiting(self.unread.text()) {
                return Err(NoPrompt::TimedOut);
            }
            length += self.receive(deadline).await?;
        }
    }

    /// Reads once, and tells how many bytes came.
    async fn receive(&mut self, deadline: Instant) -> Result<usize, NoPrompt> {
        let mut buffer = [0; READ_BYTES];
        match timeout_at(deadline, self.stream.read(&mut buffer)).await {
            Ok(Ok(0) | Err(_)) => Err(NoPrompt::Closed),
            Ok(Ok(length)) => {
                self.keep(&buffer[..length]);
                Ok(length)
            }
            Err(_) => Err(NoPrompt::TimedOut),
        }
    }

    /// Reads what has already come, without waiting, so that the transcript is in the true order.
    pub fn catch_up(&mut self) {
        let mut buffer = [0; READ_BYTES];
        if let Ok(length @ 1..) = self.stream.try_read(&mut buffer) {
            self.keep(&buffer[..length]);
        }
    }

    /// How many bytes have come and wait to be read. It leaves them there.
    pub async fn waiting_bytes(&self) -> usize {
        let mut buffer = vec![0; MAX_ANSWER_BYTES];
        within(GRACE, self.stream.peek(&mut buffer)).await.unwrap_or(0)
    }

    fn keep(&mut self, bytes: &[u8]) {
        self.unread.push(bytes);
        let mut rest = bytes;
        if self.up_to_a_nul.is_none()
            && let Some(nul) = bytes.iter().position(|&byte| byte == 0)
        {
            self.transcript.add(Direction::Received, &bytes[..=nul]);
            self.up_to_a_nul = Some(self.transcript());
            rest = &bytes[nul + 1..];
        }
        self.transcript.add(Direction::Received, rest);
    }

    /// Ends the input (a half-close), reads what still comes, and tells how that ended. A server
    /// that closes in time meets no reset, since nothing is left unread.
    pub async fn hang_up(&mut self, patience: Duration) -> NoPrompt {
        self.end_input().await;
        let deadline = Instant::now() + patience;
        let mut length = 0;
        while length <= MAX_ANSWER_BYTES {
            match self.receive(deadline).await {
                Ok(more) => length += more,
                Err(ending) => return ending,
            }
        }
        NoPrompt::Endless
    }

    /// Sends a FIN. It is no matter if the server has closed first.
    pub async fn end_input(&mut self) {
        let _ = self.stream.shutdown().await;
    }

    /// Closes with a reset (RST), as a client that is killed does.
    pub fn reset(self) {
        let _ = self.stream.set_zero_linger();
    }
}
