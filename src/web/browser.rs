//! A WebSocket as a [`Transport`].
//!
//! Each message from a client holds one or more lines. An ordinary client is sent the dialogue's
//! text, and the play page is sent a description of its whole screen.

use std::future::pending;
use std::io;
use std::time::Duration;

use axum::extract::ws::{CloseFrame, Message, WebSocket, WebSocketUpgrade, close_code};
use bytes::{Bytes, BytesMut};
use futures_util::SinkExt;
use tokio::select;
use tokio::time::{Instant, Interval, MissedTickBehavior, interval_at};
use tokio_util::codec::Decoder;

use super::view;
use crate::classroom::Seat;
use crate::codec::{Frame, LineCodec};
use crate::net::connection::{Transport, in_utf8};
use crate::session::{Answer, Charset, CloseReason, wording};

const PAGE_PROTOCOL: &str = "playline.view";
/// This is twice the size of a paste of every possible guess. It is no larger, because a socket keeps
/// a buffer as long as its longest message.
const MAX_MESSAGE_BYTES: usize = 4 * 1024;
/// Nearly any line fits in this. The default would take 128 KiB for each player.
const READ_BUFFER_BYTES: usize = 64;
/// A proxy closes a connection that stays quiet. nginx does so after 60 s.
const PING_INTERVAL: Duration = Duration::from_secs(25);

/// Sets the socket's limits, and agrees to the play page's subprotocol if it is offered.
pub fn configure(upgrade: WebSocketUpgrade) -> WebSocketUpgrade {
    upgrade
        .protocols([PAGE_PROTOCOL])
        .read_buffer_size(READ_BUFFER_BYTES)
        .max_frame_size(MAX_MESSAGE_BYTES)
        .max_message_size(MAX_MESSAGE_BYTES)
}

pub struct Browser {
    socket: WebSocket,
    /// Messages go through telnet's codec, so that the same input has the same limits and meaning.
    codec: LineCodec,
    unread: BytesMut,
    ping: Interval,
    close_code: u16,
}

impl Browser {
    pub fn new(socket: WebSocket) -> Self {
        let mut ping = interval_at(Instant::now() + PING_INTERVAL, PING_INTERVAL);
        ping.set_missed_tick_behavior(MissedTickBehavior::Delay);
        let codec = LineCodec::new(Charset::Utf8, None);
        Self { socket, codec, unread: BytesMut::new(), ping, close_code: close_code::NORMAL }
    }

    pub fn is_page(&self) -> bool {
        self.socket.protocol().is_some()
    }

    /// Sends a close frame, and waits for the client's. The caller must put a timeout on this.
    pub async fn close(mut self, reason: &'static str) {
        let frame = CloseFrame { code: self.close_code, reason: reason.into() };
        // Sending fails if the client has closed first. The reads below then answer its close frame.
        let _ = self.socket.send(Message::Close(Some(frame))).await;
        while self.socket.recv().await.is_some() {}
        if self.close_code == close_code::SIZE {
            // The rest of the long message is unread, so closing now would reset the connection.
            // Waiting for the caller's timeout lets the client read the reason first.
            pending().await
        }
    }

    /// Notes the close code that RFC 6455 has for this fault.
    fn fail(&mut self, error: axum::Error) -> CloseReason {
        let (code, reason) = match error.into_inner().downcast_ref() {
            Some(tungstenite::Error::Capacity(_)) => (close_code::SIZE, CloseReason::EndlessLine),
            Some(tungstenite::Error::Utf8(_)) => (close_code::INVALID, CloseReason::ConnectionLost),
            _ => (close_code::PROTOCOL, CloseReason::ConnectionLost),
        };
        self.close_code = code;
        reason
    }
}

impl Transport for Browser {
    async fn receive(&mut self) -> io::Result<Frame> {
        loop {
            if let Some(frame) = self.codec.decode(&mut self.unread)? {
                return Ok(frame);
            }
            // A new buffer frees the last message, which may have been long.
            self.unread = BytesMut::new();
            let message = select! {
                message = self.socket.recv() => message,
                _ = self.ping.tick() => {
                    // The ping is only queued here. `send` writes it, under the loop's deadline.
                    self.socket.feed(Message::Ping(Bytes::new())).await.map_err(io::Error::other)?;
                    return Ok(Frame::KeepAlive);
                }
            };
            match message {
                // A page cannot send a ping, so it sends a binary message instead. A line would
                // not do, because it would count as activity of the player.
                Some(Ok(Message::Binary(_))) if self.is_page() => return Ok(Frame::AreYouThere),
                Some(Ok(Message::Ping(_) | Message::Pong(_))) => return Ok(Frame::KeepAlive),
                Some(Ok(Message::Close(_))) | None => {
                    return Ok(Frame::End(CloseReason::EndOfInput));
                }
                Some(Ok(lines)) => self.unread.extend_from_slice(&lines.into_data()),
                Some(Err(error)) => return Ok(Frame::End(self.fail(error))),
            }
            // The end of a message also ends its last line.
            if !self.unread.ends_with(b"\n") {
                self.unread.extend(b"\n");
            }
        }
    }

    /// A WebSocket's text is UTF-8 by definition.
    fn encode(&mut self, answer: Answer, seat: &mut Seat) -> Vec<u8> {
        let answer = in_utf8(answer);
        if self.is_page() {
            view::message(&answer.reply, seat).unwrap_or_default().into()
        } else {
            wording::render(&answer).into()
        }
    }

    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        if !bytes.is_empty() {
            let text = bytes.try_into().map_err(io::Error::other)?;
            self.socket.feed(Message::Text(text)).await.map_err(io::Error::other)?;
        }
        self.socket.flush().await.map_err(io::Error::other)
    }

    /// The socket does not tell how many messages it has read ahead.
    fn may_have_buffered_input(&self) -> bool {
        true
    }
}

#[cfg(test)]
mod tests;
