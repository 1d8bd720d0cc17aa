//! `playline play`: the same dialogue on stdin and stdout, in a classroom of one.

use std::io::{self, IsTerminal, Write};
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use anyhow::{Result, anyhow};
use bytes::BytesMut;
use tokio::io::{AsyncReadExt, Stdin, stdin};
use tokio_util::codec::Decoder;

use crate::classroom::{self, Classroom, Seat};
use crate::codec::{Frame, LineCodec};
use crate::metrics::Metrics;
use crate::net::connection::{self, Transport, in_utf8};
use crate::os;
use crate::session::{Answer, Charset, CloseReason, Reply};

pub async fn play(classroom: classroom::Settings, settings: connection::Settings) -> Result<()> {
    let stop = os::stop_signal()?;
    let classroom = Classroom::open(classroom, None, Arc::new(Metrics::new()))?;
    let seat = classroom
        .admit(SocketAddr::from((Ipv4Addr::LOCALHOST, 0)), settings.lang, None)
        .map_err(|reason| anyhow!("no seat: {reason:?}"))?;
    let only_utf8 = os::CONSOLE_IS_UTF8 && io::stdout().is_terminal();
    let mut console = Console {
        stdin: stdin(),
        unread: BytesMut::new(),
        codec: LineCodec::new(if only_utf8 { Charset::Utf8 } else { settings.charset }, None),
        only_utf8,
    };
    // The only player needs no rate limit. Nothing times out either, since `keep_time` is not run.
    let settings = connection::Settings { line_interval: None, ..settings };
    tokio::spawn(async move {
        stop.await;
        classroom.stop(CloseReason::Interrupted);
    });
    connection::run(&mut console, seat, settings, Reply::Greeting).await;
    Ok(())
}

struct Console {
    stdin: Stdin,
    unread: BytesMut,
    codec: LineCodec,
    only_utf8: bool,
}

impl Transport for Console {
    async fn receive(&mut self) -> io::Result<Frame> {
        loop {
            if let Some(frame) = self.codec.decode(&mut self.unread)? {
                return Ok(frame);
            }
            if self.stdin.read_buf(&mut self.unread).await? == 0 {
                return Ok(self.codec.end_input());
            }
        }
    }

    fn encode(&mut self, answer: Answer, _: &mut Seat) -> Vec<u8> {
        let answer = if self.only_utf8 { in_utf8(answer) } else { answer };
        self.codec.answer_bytes(&answer)
    }

    /// Writing to stdout may block the thread, but there is no other player to hold up.
    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()> {
        io::stdout().write_all(&bytes)?;
        io::stdout().flush()
    }

    fn may_have_buffered_input(&self) -> bool {
        !self.unread.is_empty()
    }
}
