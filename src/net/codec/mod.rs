//! Bytes to lines and back: telnet, line editing and character sets.
//!
//! Any split of the same bytes gives the same frames, and nothing here grows past one line.

mod charset;
mod editor;
mod telnet;

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::Decoder;

use crate::session::{Answer, Charset, Reason, Refusal, Reply, wording};
pub use charset::encode;
use editor::{Editor, Line};
use telnet::{Signal, Telnet};

/// Enough for most lines in one read. Every connection keeps one, so it is small.
pub const READ_BUFFER_BYTES: usize = 64;

/// So many bytes with no line end, telnet's own included, end the connection.
pub const MAX_BYTES_WITHOUT_LINE_END: u32 = 64 * 1024;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;

/// What a client has sent. Bad input is a frame too, since an `Err` would end the stream.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Frame {
    Line(String),
    /// A whole line that cannot be read.
    Unreadable(Refusal),
    /// A telnet offer or request. These bytes decline it.
    Negotiation([u8; 3]),
    AreYouThere,
    /// Wants no answer, but counts against the rate of lines.
    KeepAlive,
    /// The dialogue is over.
    End(Reason),
}

/// The decoder for one connection.
#[derive(Debug)]
pub struct LineCodec {
    charset: Charset,
    telnet: Telnet,
    editor: Editor,
    bytes_without_line_end: u32,
    seen_a_line: bool,
    input_ended: bool,
}

impl LineCodec {
    pub fn new(charset: Charset) -> Self {
        Self {
            charset,
            telnet: Telnet::default(),
            editor: Editor::default(),
            bytes_without_line_end: 0,
            seen_a_line: false,
            input_ended: false,
        }
    }

    /// The bytes of an answer. One that announces a character set is the first to use it.
    pub fn encode(&mut self, answer: &Answer) -> Vec<u8> {
        if let Reply::CharsetChanged(charset) = answer.reply {
            self.charset = charset;
        }
        encode(wording::render(answer), self.charset)
    }

    fn feed(&mut self, byte: u8) -> Option<Frame> {
        let frame = self.telnet.feed(byte).and_then(|signal| self.obey(signal));
        if let Some(Frame::Line(_) | Frame::Unreadable(_)) = frame {
            self.bytes_without_line_end = 0;
            return frame;
        }
        self.bytes_without_line_end = self.bytes_without_line_end.saturating_add(1);
        if self.bytes_without_line_end >= MAX_BYTES_WITHOUT_LINE_END {
            return Some(Frame::End(Reason::EndlessLine));
        }
        frame
    }

    fn obey(&mut self, signal: Signal) -> Option<Frame> {
        match signal {
            Signal::Interrupt | Signal::Data(CTRL_C) => Some(Frame::End(Reason::Interrupted)),
            Signal::EndOfFile | Signal::Data(CTRL_D) => Some(self.end_input()),
            Signal::Data(byte) => self.editor.feed(byte, self.charset).map(|line| self.read(line)),
            Signal::Decline(answer) => Some(Frame::Negotiation(answer)),
            Signal::AreYouThere => Some(Frame::AreYouThere),
            Signal::EraseCharacter => {
                self.editor.erase_character(self.charset);
                None
            }
            Signal::EraseLine => {
                self.editor.take_line();
                None
            }
        }
    }

    /// The last line, if it lacks its line end, and from then on the end.
    pub fn end_input(&mut self) -> Frame {
        self.input_ended = true;
        match self.editor.take_line() {
            line if line.bytes.is_empty() => Frame::End(Reason::EndOfInput),
            line => self.read(line),
        }
    }

    fn read(&mut self, line: Line) -> Frame {
        let first = !std::mem::replace(&mut self.seen_a_line, true);
        if first && is_http_request(&line.bytes) {
            Frame::End(Reason::HttpRequest)
        } else if line.overflowed {
            Frame::Unreadable(Refusal::LineTooLong)
        } else {
            charset::decode(line.bytes, self.charset)
                .map_or(Frame::Unreadable(Refusal::Undecodable), Frame::Line)
        }
    }
}

/// Judges by how the line starts, since its end is gone if the URL is long.
fn is_http_request(line: &[u8]) -> bool {
    let methods =
        ["GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS", "PATCH", "TRACE", "CONNECT", "PRI"];
    methods.iter().any(|method| matches!(line.strip_prefix(method.as_bytes()), Some([b' ', _, ..])))
}

impl Decoder for LineCodec {
    type Item = Frame;
    type Error = io::Error;

    fn decode(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        if self.input_ended {
            return Ok(Some(self.end_input()));
        }
        let mut bytes = input.iter();
        let frame = bytes.find_map(|&byte| self.feed(byte));
        input.advance(input.len() - bytes.len());
        if input.is_empty() {
            // Rewinds the buffer, so that the next read has all of it.
            input.reserve(READ_BUFFER_BYTES);
        }
        Ok(frame)
    }

    fn decode_eof(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        Ok(Some(self.decode(input)?.unwrap_or_else(|| self.end_input())))
    }
}

#[cfg(test)]
mod tests;
