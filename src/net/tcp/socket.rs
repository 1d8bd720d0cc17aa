//! A TCP client as a [`Transport`].

use std::io;
use std::time::Duration;

use bytes::BytesMut;
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::Decoder;
use tracing::{debug, trace};

use super::binary::Binary;
use super::reader;
use crate::classroom::Seat;
use crate::net::codec::{Frame, LineCodec};
use crate::net::connection::{Settings, Transport};
use crate::net::redact::Shape;
use crate::session::Answer;

/// How long, and through how much input, a closing socket waits for the client to close too.
const LINGER_TIME: Duration = Duration::from_secs(1);
const LINGER_BYTES: u64 = 1024 * 1024;

/// It keeps no write buffer, as `Framed` would for every idle player.
pub struct Socket {
    pub stream: TcpStream,
    unread: BytesMut,
    codec: LineCodec,
    binary: Binary,
}

impl Socket {
    pub fn new(stream: TcpStream, settings: &Settings) -> Self {
        Self {
            stream,
            unread: BytesMut::new(),
            codec: LineCodec::new(settings.charset),
            binary: Binary::new(settings.telnet_binary),
        }
    }
}

impl Transport for Socket {
    async fn receive(&mut self) -> io::Result<Frame> {
        loop {
            if let Some(frame) = self.codec.decode(&mut self.unread)? {
                return Ok(frame);
            }
            if let waiting @ [_, ..] = self.codec.unfinished_line() {
                trace!(count = waiting.len(), bytes = %Shape(waiting), "waiting for a line end");
            }
            tokio::select! {
                biased;
                count = reader::read(&self.stream, &mut self.unread) => if count? == 0 {
                    return Ok(self.codec.end_input());
                },
                () = self.binary.half_character_timeout(&self.codec) => {
                    return Ok(self.codec.drop_mangled_line());
                }
            }
            trace!(count = self.unread.len(), bytes = %Shape(&self.unread), "read");
            self.binary.note_read(&self.codec, &self.unread);
        }
    }

    fn send(&mut self, answer: Answer, seat: &mut Seat) -> impl Future<Output = io::Result<()>> {
        // Encoded before the future is made, which would otherwise keep room for both forms.
        let mut bytes = self.codec.encode(&answer);
        if let Some(request) = self.binary.request_before(&answer, &mut self.codec) {
            seat.span().in_scope(|| debug!(sent = %"DO BINARY", "telnet option"));
            bytes.splice(..0, request);
        }
        async move { self.stream.write_all(&bytes).await }
    }

    async fn negotiate(&mut self, command: [u8; 3]) -> io::Result<()> {
        self.stream.write_all(&command).await
    }
}

/// Writes a few bytes to a new socket, which always has room for them, without waiting.
pub fn write_now(stream: &TcpStream, bytes: &[u8]) {
    // A client that has already gone needs no refusal.
    let _ = SockRef::from(stream).send(bytes);
}

/// Lets the goodbye arrive. Closing with input unread resets the connection, and `nc` then
/// drops what it has not yet shown.
pub async fn linger(stream: &mut TcpStream) {
    let drain = async {
        stream.shutdown().await?;
        let (mut input, mut scrap) = (stream.take(LINGER_BYTES), [0; 512]);
        while input.read(&mut scrap).await? > 0 {}
        io::Result::Ok(())
    };
    // Boxed, or every task would carry room for this all its life. The socket closes either way.
    let _ = Box::pin(timeout(LINGER_TIME, drain)).await;
}
