//! A bot's connection in script mode, where every answer is one line of JSON.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;

use serde::Deserialize;
use serde_json::Value;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::client::socket_for;
use super::referee::{Answer, Counts, Hands, Prompt};
use crate::game::mukchiba::{Hand, Phase, Side, Throw};

const MAX_LINE_BYTES: usize = 4096;

pub struct Script {
    stream: TcpStream,
    /// Bytes that have come, and that [`Script::read_line`] has not yet given out.
    unread: Vec<u8>,
}

impl Script {
    pub async fn connect(address: SocketAddr) -> io::Result<Self> {
        let stream = socket_for(address)?.connect(address).await?;
        Ok(Self { stream, unread: Vec::with_capacity(256) })
    }

    /// Asks for script mode, reads past the greeting, and tells whether the server had a seat.
    pub async fn enter(&mut self) -> io::Result<bool> {
        // If this fails, what the server wrote before it closed tells why.
        let _ = self.send_line("json").await;
        loop {
            let line = self.read_line().await?;
            if line.starts_with(b"{") {
                return Ok(true);
            }
            if String::from_utf8_lossy(&line).contains("The server is full") {
                return Ok(false);
            }
        }
    }

    pub async fn send_line(&mut self, line: &str) -> io::Result<()> {
        self.stream.write_all(format!("{line}\n").as_bytes()).await
    }

    /// Reads one line, with its end. No byte is lost if the wait is cancelled.
    pub async fn read_line(&mut self) -> io::Result<Vec<u8>> {
        loop {
            if let Some(end) = self.unread.iter().position(|&byte| byte == b'\n') {
                return Ok(self.unread.drain(..=end).collect());
            }
            if self.unread.len() > MAX_LINE_BYTES {
                return Err(io::Error::new(ErrorKind::InvalidData, "a line has no end"));
            }
            if self.stream.read_buf(&mut self.unread).await? == 0 {
                return Err(io::Error::new(ErrorKind::UnexpectedEof, "the server closed it"));
            }
        }
    }
}

/// What an answer in JSON says, in the referee's terms.
pub fn meaning(json: &Value) -> Answer {
    let mut answer = Answer {
        is_error: json.get("error").is_some(),
        counts: counts(json),
        hands: hands(json),
        ..Answer::default()
    };
    if let Some(phase) = phase(json) {
        answer.throw = Some(Throw::Next(phase));
        answer.prompt = Some(Prompt::Hand(phase));
    } else if json["state"] == "guess" {
        answer.prompt = Some(Prompt::Guess);
    }
    if let Ok(winner) = Side::deserialize(&json["winner"]) {
        answer.throw = Some(Throw::Won(winner));
    }
    answer
}

fn counts(json: &Value) -> Option<Counts> {
    let strikes = json["strikes"].as_u64()?.try_into().ok()?;
    let balls = json["balls"].as_u64()?.try_into().ok()?;
    Some(Counts { strikes, balls })
}

fn hands(json: &Value) -> Option<Hands> {
    let player = Hand::deserialize(&json["player"]).ok()?;
    let computer = Hand::deserialize(&json["computer"]).ok()?;
    Some(Hands { player, computer })
}

fn phase(json: &Value) -> Option<Phase> {
    let holder = Side::deserialize(&json["turn"]).ok();
    match (json["state"].as_str()?, holder) {
        ("opening", None) => Some(Phase::Opening),
        ("mukchiba", Some(holder)) => Some(Phase::Turn(holder)),
        _ => None,
    }
}
