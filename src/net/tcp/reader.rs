//! Reads a socket without stalling at telnet's urgent data.
//!
//! tokio takes a short read to mean that the socket is empty, which saves a system call. But a
//! read also stops short at urgent data, and a line behind that would wait until the client
//! typed again. So this reads until the kernel says that there is no more, except from a client
//! that has shown itself not to be telnet.

use std::io::{self, ErrorKind};
use std::pin::Pin;
use std::task::{Context, Poll, ready};

use tokio::io::{AsyncRead, ReadBuf};
use tokio::net::TcpStream;

/// Every telnet client ends its lines with CR or opens with a command. `nc` and scripts do neither.
const TELNET_SIGNS: [u8; 2] = [b'\r', 0xff];
const LINES_TO_JUDGE_BY: u8 = 16;

enum Client {
    Unknown { plain_lines: u8 },
    Telnet,
    Plain,
}

pub struct Reader {
    pub stream: TcpStream,
    client: Client,
}

impl Reader {
    pub fn new(stream: TcpStream) -> Self {
        Self { stream, client: Client::Unknown { plain_lines: 0 } }
    }

    fn observe(&mut self, bytes: &[u8]) {
        if let Client::Unknown { plain_lines } = self.client {
            self.client = match plain_lines + u8::from(bytes.ends_with(b"\n")) {
                _ if bytes.iter().any(|byte| TELNET_SIGNS.contains(byte)) => Client::Telnet,
                LINES_TO_JUDGE_BY => Client::Plain,
                plain_lines => Client::Unknown { plain_lines },
            };
        }
    }
}

impl AsyncRead for Reader {
    fn poll_read(
        mut self: Pin<&mut Self>,
        context: &mut Context<'_>,
        buffer: &mut ReadBuf<'_>,
    ) -> Poll<io::Result<()>> {
        if let Client::Plain = self.client {
            return Pin::new(&mut self.stream).poll_read(context, buffer);
        }
        loop {
            ready!(self.stream.poll_read_ready(context))?;
            match self.stream.try_read_buf(buffer) {
                Err(error) if error.kind() == ErrorKind::WouldBlock => {}
                read => {
                    self.observe(buffer.filled());
                    return Poll::Ready(read.map(drop));
                }
            }
        }
    }
}
