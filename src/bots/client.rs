//! A connection to the server, for a bot or the checker.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use anyhow::{Context, Result};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::{TcpSocket, TcpStream, lookup_host};
use tokio::time::timeout;

const MAX_LINE_BYTES: usize = 4096;

pub struct Client {
    pub stream: TcpStream,
    /// Bytes that have come, and that [`Client::read`] has not yet given out.
    pub unread: Vec<u8>,
}

impl Client {
    /// `prepare` may set the socket's options first.
    pub async fn connect(address: SocketAddr, prepare: fn(&TcpSocket)) -> io::Result<Self> {
        let socket = if address.is_ipv4() { TcpSocket::new_v4() } else { TcpSocket::new_v6() }?;
        socket.set_nodelay(true)?;
        prepare(&socket);
        Ok(Self { stream: socket.connect(address).await?, unread: Vec::with_capacity(256) })
    }

    pub async fn send(&mut self, text: &str) -> io::Result<()> {
        self.stream.write_all(text.as_bytes()).await
    }

    /// Reads until `length` finds a whole piece at the front of the bytes, and gives that piece.
    pub async fn read(&mut self, length: fn(&[u8]) -> Option<usize>) -> io::Result<Vec<u8>> {
        loop {
            if let Some(length) = length(&self.unread) {
                return Ok(self.unread.drain(..length).collect());
            } else if self.unread.len() > MAX_LINE_BYTES {
                return Err(io::Error::new(ErrorKind::InvalidData, "a line has no end"));
            } else if self.stream.read_buf(&mut self.unread).await? == 0 {
                return Err(io::Error::new(ErrorKind::UnexpectedEof, "the server closed it"));
            }
        }
    }
}

/// The length of the first line, with its end.
pub fn line_length(bytes: &[u8]) -> Option<usize> {
    Some(bytes.iter().position(|&byte| byte == b'\n')? + 1)
}

/// Gives `work` so many seconds, and then fails with [`ErrorKind::TimedOut`].
pub async fn within<T>(seconds: u64, work: impl Future<Output = io::Result<T>>) -> io::Result<T> {
    let late = |_| io::Error::new(ErrorKind::TimedOut, format!("no answer in {seconds} s"));
    timeout(Duration::from_secs(seconds), work).await.map_err(late)?
}

/// Prefers IPv4, since many servers listen on nothing else.
pub async fn resolve(address: &str) -> Result<SocketAddr> {
    let found = within(10, lookup_host(address)).await.with_context(|| {
        format!("the address is {address:?}; it must be HOST:PORT, such as 127.0.0.1:7000")
    })?;
    found.min_by_key(SocketAddr::is_ipv6).with_context(|| format!("{address} has no address"))
}
