//! A WebSocket as a [`Transport`].
//!
//! A client's messages are lines. What comes back depends on its [`Protocol`].

use std::error::Error;
use std::io;

use axum::extract::ws::{Message, WebSocket};
use bytes::BytesMut;
use serde_json::json;
use tokio_util::codec::Decoder;

use super::view;
use crate::classroom::Seat;
use crate::net::codec::{Frame, LineCodec};
use crate::net::connection::Transport;
use crate::session::wording;
use crate::session::{Answer, Charset, Lang, Reason, Reply, Voice};

pub const STATUS_PROTOCOL: &str = "playline";
pub const VIEW_PROTOCOL: &str = "playline.view";

/// What a client has asked for by its subprotocol.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Protocol {
    /// The dialogue's text.
    Plain,
    /// The text, after a binary message of JSON.
    Status,
    /// The play page's: one message of JSON, and no text.
    View,
}

impl Protocol {
    pub fn of(socket: &WebSocket) -> Self {
        match socket.protocol() {
            Some(name) if name == VIEW_PROTOCOL => Self::View,
            Some(_) => Self::Status,
            None => Self::Plain,
        }
    }
}

pub struct Browser {
    pub socket: WebSocket,
    protocol: Protocol,
    /// Messages go through telnet's codec, so that the same input has the same limits and meaning.
    codec: LineCodec,
    unread: BytesMut,
}

impl Browser {
    pub fn new(socket: WebSocket) -> Self {
        let protocol = Protocol::of(&socket);
        Self { socket, protocol, codec: LineCodec::new(Charset::Utf8), unread: BytesMut::new() }
    }

    fn status(&self, &Answer { prompt, voice, .. }: &Answer, seat: &mut Seat) -> Option<Message> {
        if self.protocol != Protocol::Status {
            return None;
        }
        let (name, code) = seat.identity().ok()?;
        let lang = if let Voice::Words(lang) = voice { Some(lang) } else { None };
        let coach = seat.classroom.coach_is_on();
        let status = json!({
            "state": wording::state(prompt),
            "buttons": wording::buttons(prompt, lang.unwrap_or(Lang::En), coach),
            "coach": coach,
            "lang": lang.map(<&str>::from),
            "name": name,
            "code": code,
        });
        Some(Message::binary(status.to_string()))
    }
}

impl Transport for Browser {
    async fn receive(&mut self) -> io::Result<Frame> {
        loop {
            if let Some(frame) = self.codec.decode(&mut self.unread)? {
                return Ok(frame);
            }
            let line = match self.socket.recv().await {
                // A page cannot send a ping, and a line would count as its player's doing.
                Some(Ok(Message::Binary(_))) if self.protocol == Protocol::View => {
                    return Ok(Frame::AreYouThere);
                }
                Some(Ok(message @ (Message::Text(_) | Message::Binary(_)))) => message.into_data(),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Ok(Frame::KeepAlive),
                Some(Ok(Message::Close(_))) | None => return Ok(Frame::End(Reason::EndOfInput)),
                Some(Err(error)) => match error.source().and_then(|source| source.downcast_ref()) {
                    Some(tungstenite::Error::Capacity(_)) => {
                        return Ok(Frame::End(Reason::EndlessLine));
                    }
                    _ => return Err(io::Error::other(error)),
                },
            };
            // A message ends its last line, with a line end or without.
            self.unread = line.into();
            if !self.unread.ends_with(b"\n") {
                self.unread.extend(b"\n");
            }
        }
    }

    async fn send(&mut self, mut answer: Answer, seat: &mut Seat) -> io::Result<()> {
        if let Reply::CharsetChanged(charset) = &mut answer.reply {
            // A WebSocket's text is UTF-8 by definition.
            *charset = Charset::Utf8;
        }
        let text = match self.protocol {
            Protocol::View => view::message(&answer.reply, seat).unwrap_or_default(),
            Protocol::Plain | Protocol::Status => wording::render(&answer),
        };
        if text.is_empty() {
            return Ok(());
        }
        for message in self.status(&answer, seat).into_iter().chain([Message::text(text)]) {
            self.socket.send(message).await.map_err(io::Error::other)?;
        }
        Ok(())
    }
}
