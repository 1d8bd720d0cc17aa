//! A TCP client as a [`Transport`].

use std::io::{self, ErrorKind, Read};
use std::time::Duration;

use bytes::BytesMut;
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt, copy, sink};
use tokio::net::TcpStream;
use tokio::task::coop::consume_budget;
use tokio::time::timeout;
use tokio_util::codec::Decoder;
use tracing::trace;

use crate::classroom::Seat;
use crate::codec::redact::Shape;
use crate::codec::{Frame, LineCodec};
use crate::net::connection::{Settings, Transport};
use crate::session::Answer;

/// Nearly any line fits in this. `Framed` would keep 16 KiB for each player.
const READ_BUFFER_BYTES: usize = 64;
/// GNU telnet takes the 0x9D in 이 for its escape key, and never sends the rest of that line.
const HALF_CHARACTER_WAIT: Duration = Duration::from_secs(1);
/// How long, and through how much input, a closing socket waits for the client to close too.
const LINGER_TIME: Duration = Duration::from_secs(1);
const LINGER_BYTES: u64 = 1024 * 1024;

pub struct Socket {
    pub stream: TcpStream,
    unread: BytesMut,
    /// Whether the last read took all that had arrived.
    is_drained: bool,
    codec: LineCodec,
}

impl Socket {
    pub fn new(stream: TcpStream, settings: &Settings) -> Self {
        let codec = LineCodec::new(settings.charset, Some(settings.telnet_binary));
        Self { stream, unread: BytesMut::new(), is_drained: true, codec }
    }

    /// Reads more input into `unread`, and tells how many bytes came. 0 means the end of the input.
    async fn read(&mut self) -> io::Result<usize> {
        let mut buffer = [0; READ_BUFFER_BYTES];
        let count = if self.is_drained {
            self.stream.read(&mut buffer).await?
        } else {
            // This lets other players go during an endless line, as tokio's own reads would.
            consume_budget().await;
            // After a short read, tokio waits for new input. But a read also stops short at
            // telnet's urgent data, so the system is asked directly whether there is more.
            let rest = (&*SockRef::from(&self.stream)).read(&mut buffer);
            match rest {
                Ok(count) => count,
                Err(error) if error.kind() == ErrorKind::WouldBlock => {
                    self.stream.read(&mut buffer).await?
                }
                Err(error) => return Err(error),
            }
        };
        let bytes = &buffer[..count];
        trace!(count, bytes = %Shape(bytes), "read");
        self.is_drained = count < READ_BUFFER_BYTES && bytes.ends_with(b"\n");
        self.unread.extend_from_slice(bytes);
        Ok(count)
    }
}

impl Transport for Socket {
    async fn receive(&mut self) -> io::Result<Frame> {
        loop {
            if let Some(frame) = self.codec.decode(&mut self.unread)? {
                return Ok(frame);
            }
            let count = if self.codec.may_have_lost_half_a_character() {
                match timeout(HALF_CHARACTER_WAIT, self.read()).await {
                    Ok(read) => read?,
                    Err(_elapsed) => return Ok(self.codec.drop_mangled_line()),
                }
            } else {
                self.read().await?
            };
            if count == 0 {
                return Ok(self.codec.end_input());
            }
        }
    }

    fn encode(&mut self, answer: Answer, _: &mut Seat) -> Vec<u8> {
        self.codec.answer_bytes(&answer)
    }

    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        // Trying at once, without asking tokio whether there is room, saves about 2% of the CPU.
        // After an error, `write_all` waits for room or fails too.
        let sent = SockRef::from(&self.stream).send(&bytes).unwrap_or(0);
        self.stream.write_all(&bytes[sent..]).await
    }

    fn may_have_buffered_input(&self) -> bool {
        !self.unread.is_empty() || !self.is_drained
    }
}

/// Lets the goodbye arrive. Closing with input unread resets the connection, and `nc` then
/// drops what it has not yet shown.
pub async fn linger(mut stream: TcpStream) {
    // The socket closes either way.
    let _ = stream.shutdown().await;
    let _ = timeout(LINGER_TIME, copy(&mut stream.take(LINGER_BYTES), &mut sink())).await;
}
