//! Reads a socket with one system call for a line, and without stalling at telnet's urgent data.
//!
//! A short read mostly means that the socket is empty, and trusting that saves asking again. But a
//! read also stops short at TCP's urgent mark. So it is trusted only where it ends a line.
//!
//! rustix makes the call itself. libc's wrapper would add its checks for thread cancellation.

use std::io::{self, ErrorKind};
use std::task::{Context, Poll, ready};

use rustix::net::{RecvFlags, recv};
use tokio::io::Interest;
use tokio::net::TcpStream;

use crate::os;

/// The most that one read takes, and so the most that waits in a connection's buffer.
pub const READ_BYTES: usize = 256;

/// Fills `buffer` with what has arrived, and tells how much. 0 is the end of the input.
pub fn poll_read(
    stream: &TcpStream,
    context: &mut Context<'_>,
    buffer: &mut [u8; READ_BYTES],
) -> Poll<io::Result<usize>> {
    loop {
        ready!(stream.poll_read_ready(context))?;
        let mut count = None;
        let result = stream.try_io(Interest::READABLE, || {
            let read = *count.insert(recv(stream, &mut *buffer, RecvFlags::empty())?.0);
            // This error is how tokio is told not to read again until more arrives.
            if was_the_last(&buffer[..read]) { Err(ErrorKind::WouldBlock.into()) } else { Ok(()) }
        });
        match (count, result) {
            (Some(count), _) => return Poll::Ready(Ok(count)),
            (None, Err(error)) if error.kind() != ErrorKind::WouldBlock => {
                return Poll::Ready(Err(error));
            }
            (None, _) => {}
        }
    }
}

fn was_the_last(read: &[u8]) -> bool {
    os::CAN_TRUST_SHORT_READS && read.len() < READ_BYTES && read.ends_with(b"\n")
}
