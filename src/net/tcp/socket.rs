//! A TCP client as a [`Transport`].

use std::io::{self, ErrorKind};
use std::time::Duration;

use futures_util::StreamExt;
use socket2::SockRef;
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;
use tokio::time::timeout;
use tokio_util::codec::FramedRead;

use super::reader::Reader;
use crate::classroom::Seat;
use crate::net::codec::{self, Frame, LineCodec};
use crate::net::connection::Transport;
use crate::session::{Answer, Charset};

/// How long, and through how much input, a closing socket waits for the client to close too.
const LINGER_TIME: Duration = Duration::from_secs(1);
const LINGER_BYTES: u64 = 1024 * 1024;

/// Only the reading half is framed: `Framed` would keep a write buffer for every idle player.
pub struct Socket(FramedRead<Reader, LineCodec>);

impl Socket {
    pub fn new(stream: TcpStream, charset: Charset) -> Self {
        Self(FramedRead::with_capacity(
            Reader::new(stream),
            LineCodec::new(charset),
            codec::READ_BUFFER_BYTES,
        ))
    }

    pub fn stream(&mut self) -> &mut TcpStream {
        &mut self.0.get_mut().stream
    }
}

impl Transport for Socket {
    async fn receive(&mut self) -> io::Result<Frame> {
        self.0.next().await.unwrap_or_else(|| Err(ErrorKind::UnexpectedEof.into()))
    }

    fn send(&mut self, answer: Answer, _: &mut Seat) -> impl Future<Output = io::Result<()>> {
        // Encoded before the future is made, which would otherwise keep room for both forms.
        let bytes = self.0.decoder_mut().encode(&answer);
        async move { self.stream().write_all(&bytes).await }
    }

    async fn negotiate(&mut self, command: [u8; 3]) -> io::Result<()> {
        self.stream().write_all(&command).await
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
