//! A TCP client as a [`Transport`].

use std::io::{self, ErrorKind};
use std::time::Duration;

use bytes::BytesMut;
use tokio::io::{AsyncReadExt, AsyncWriteExt, Interest, copy, sink};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::Decoder;
use tracing::trace;

use crate::classroom::Seat;
use crate::codec::redact::Shape;
use crate::codec::{Frame, LineCodec};
use crate::net::connection::{Settings, Transport};
use crate::os;
use crate::session::Answer;

/// Room for nearly any line. `Framed` would keep 16 KiB for each player.
const READ_BUFFER_BYTES: usize = 64;
/// GNU telnet takes the 0x9D in 이 for its escape key, and never sends the rest of that line.
const HALF_CHARACTER_WAIT: Duration = Duration::from_secs(1);
/// How long, and through how much input, a closing socket waits for the client to close too.
const LINGER_TIME: Duration = Duration::from_secs(1);
const LINGER_BYTES: u64 = 1024 * 1024;

pub struct Socket {
    pub stream: TcpStream,
    unread: BytesMut,
    codec: LineCodec,
}

impl Socket {
    pub fn new(stream: TcpStream, settings: &Settings) -> Self {
        let codec = LineCodec::new(settings.charset, Some(settings.telnet_binary));
        Self { stream, unread: BytesMut::new(), codec }
    }

    /// Fills `unread`, which is empty, and tells with how many bytes. 0 is the end of the input.
    ///
    /// tokio's own `read_buf` takes a short read for a drained socket. But a read also stops short
    /// at telnet's urgent data, and what follows that would wait for the next input.
    async fn read(&mut self) -> io::Result<usize> {
        let Self { stream, unread, .. } = self;
        unread.reserve(READ_BUFFER_BYTES);
        let count = stream.async_io(Interest::READABLE, || stream.try_read_buf(unread)).await?;
        trace!(count, bytes = %Shape(unread), "read");
        if os::CAN_TRUST_SHORT_READS && count < READ_BUFFER_BYTES && unread.ends_with(b"\n") {
            // A short read that ends a line has drained it. Saying so saves a second system call.
            let _ =
                stream.try_io(Interest::READABLE, || Err::<(), _>(ErrorKind::WouldBlock.into()));
        }
        Ok(count)
    }
}

impl Transport for Socket {
    async fn receive(&mut self) -> io::Result<Frame> {
        loop {
            if let Some(frame) = self.codec.decode(&mut self.unread)? {
                return Ok(frame);
            }
            let read = if self.codec.may_have_lost_half_a_character() {
                timeout(HALF_CHARACTER_WAIT, self.read()).await
            } else {
                Ok(self.read().await)
            };
            let Ok(count) = read else { return Ok(self.codec.drop_mangled_line()) };
            if count? == 0 {
                return Ok(self.codec.end_input());
            }
        }
    }

    fn encode(&mut self, answer: Answer, _: &mut Seat) -> Vec<u8> {
        self.codec.answer_bytes(&answer)
    }

    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        self.stream.write_all(&bytes).await
    }

    fn may_have_buffered_input(&self) -> bool {
        !self.unread.is_empty()
    }
}

/// Lets the goodbye arrive. Closing with input unread resets the connection, and `nc` then
/// drops what it has not yet shown.
pub async fn linger(mut stream: TcpStream) {
    // The socket closes either way.
    let _ = stream.shutdown().await;
    let _ = timeout(LINGER_TIME, copy(&mut stream.take(LINGER_BYTES), &mut sink())).await;
}
