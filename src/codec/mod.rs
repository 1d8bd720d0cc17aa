//! Bytes to lines and back: telnet, line editing and character sets.
//!
//! Any split of the same bytes gives the same frames, and nothing here grows past one line.

mod binary;
mod charset;
mod editor;
mod frame;
mod options;
pub mod redact;
mod telnet;

use std::io;

use bytes::{Buf, BytesMut};
use tokio_util::codec::{Decoder, Encoder};
use tracing::{debug, trace};

use crate::session::{Answer, BadLine, Charset, CloseReason, Reply, ReplyFormat, wording};
use binary::Evidence;
pub use binary::TelnetBinary;
pub use charset::encode;
use editor::{Editor, Line, MAX_LINE_BYTES};
pub use frame::Frame;
use options::{Negotiation, Options};
use redact::Shape;
use telnet::{Command, IAC, Signal, Telnet};

/// So many bytes with no line end, telnet's own included, end the connection.
const MAX_BYTES_WITHOUT_LINE_END: u32 = 64 * 1024;

const CTRL_C: u8 = 0x03;
const CTRL_D: u8 = 0x04;

/// The codec for one connection: a tokio-util [`Decoder`] of [`Frame`]s, and an [`Encoder`] of
/// [`Answer`]s and of telnet's negotiations.
///
/// ```
/// use bytes::BytesMut;
/// use playline::{Frame, LineCodec, SoloSession, rand};
/// use tokio_util::codec::{Decoder, Encoder};
///
/// let mut codec = LineCodec::default();
/// let mut input = BytesMut::from("qu");
/// assert_eq!(codec.decode(&mut input)?, None);
/// input.extend(b"x\x08it\r\n"); // 0x08 is Backspace
/// assert_eq!(codec.decode(&mut input)?, Some(Frame::Line("quit".into())));
///
/// let mut output = BytesMut::new();
/// codec.encode(&SoloSession::new(&mut rand::rng()).answer("quit"), &mut output)?;
/// assert_eq!(output, "게임 종료\r\n");
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct LineCodec {
    charset: Charset,
    telnet: Telnet,
    options: Options,
    editor: Editor,
    /// This is `None` where the client cannot be telnet: on a WebSocket or the console.
    ask_for_binary: Option<TelnetBinary>,
    client: Evidence,
    bytes_without_line_end: u32,
    seen_a_line: bool,
    /// Whether the last frame left input in the buffer. If not, the next input is a read of its own.
    left_input: bool,
    /// Whether Ctrl-D or the end of the stream has come. Every frame from then on is the end.
    input_ended: bool,
}

/// UTF-8, until an answer announces another character set.
impl Default for LineCodec {
    fn default() -> Self {
        Self::new(Charset::Utf8, Some(TelnetBinary::Auto))
    }
}

impl Decoder for LineCodec {
    type Item = Frame;
    type Error = io::Error;

    fn decode(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        if self.input_ended {
            return Ok(Some(self.end_input()));
        }
        if input.is_empty() {
            return Ok(None);
        }
        let mut rest = &input[..];
        let frame = self.next_frame(&mut rest);
        input.advance(input.len() - rest.len());
        let was_a_whole_read = !self.left_input;
        self.left_input = !input.is_empty();
        let waiting = self.editor.unfinished();
        if frame.is_none() && !waiting.is_empty() {
            trace!(count = waiting.len(), bytes = %Shape(waiting), "waiting for a line end");
            if was_a_whole_read {
                self.client.note_partial_read(waiting);
            }
        }
        Ok(frame)
    }

    fn decode_eof(&mut self, input: &mut BytesMut) -> io::Result<Option<Frame>> {
        match self.decode(input)? {
            Some(frame) => Ok(Some(frame)),
            None => Ok(Some(self.end_input())),
        }
    }
}

impl Encoder<&Answer> for LineCodec {
    type Error = io::Error;

    fn encode(&mut self, answer: &Answer, output: &mut BytesMut) -> io::Result<()> {
        output.extend_from_slice(&self.answer_bytes(answer));
        Ok(())
    }
}

/// Writes the bytes of a [`Frame::Negotiation`].
impl Encoder<[u8; 3]> for LineCodec {
    type Error = io::Error;

    fn encode(&mut self, command: [u8; 3], output: &mut BytesMut) -> io::Result<()> {
        output.extend_from_slice(&command);
        Ok(())
    }
}

impl LineCodec {
    pub(crate) fn new(charset: Charset, ask_for_binary: Option<TelnetBinary>) -> Self {
        Self {
            charset,
            telnet: Telnet::default(),
            options: Options::default(),
            editor: Editor::default(),
            ask_for_binary,
            client: Evidence::default(),
            bytes_without_line_end: 0,
            seen_a_line: false,
            left_input: false,
            input_ended: false,
        }
    }

    /// The bytes of an answer. One that announces a character set is the first to use it.
    pub(crate) fn answer_bytes(&mut self, answer: &Answer) -> Vec<u8> {
        if let Reply::CharsetChanged(charset) = answer.reply {
            self.charset = charset;
        }
        self.client.in_script_mode = answer.format == ReplyFormat::Json;
        let mut bytes = encode(wording::render(answer), self.charset);
        // GNU telnet that receives BINARY echoes Enter as a bare LF, which leaves the cursor in
        // mid-line. A script would take this CR for a line end, and has no cursor.
        if self.options.server_sends_binary()
            && !self.client.ends_lines_with_cr
            && !self.client.in_script_mode
            && !bytes.is_empty()
        {
            bytes.insert(0, b'\r');
        }
        // These go first, so that they are agreed by the time that the player sees the prompt.
        for request in self.binary_requests(&answer.reply).into_iter().flatten() {
            debug!(sent = %request, "telnet option");
            bytes.splice(..0, request.bytes());
        }
        bytes
    }

    fn binary_requests(&mut self, reply: &Reply) -> [Option<Negotiation>; 2] {
        match self.ask_for_binary {
            // JSON is ASCII, and without BINARY it needs no CR to start at the margin.
            Some(TelnetBinary::Always) if self.client.in_script_mode => {
                [None, self.options.withdraw_binary()]
            }
            Some(TelnetBinary::Always) => {
                [self.options.offer_binary(), self.options.ask_for_binary()]
            }
            Some(TelnetBinary::Auto)
                if self.charset == Charset::Utf8 && self.client.calls_for_binary(reply) =>
            {
                [None, self.options.ask_for_binary()]
            }
            _ => [None, None],
        }
    }

    /// Whether the input stops inside a character, from a client that may never send the rest.
    pub(crate) fn may_have_lost_half_a_character(&self) -> bool {
        self.is_inside_utf8_character() && self.client.may_be_gnu_telnet()
    }

    /// Gives up on a line whose last character will never be completed.
    pub(crate) fn drop_mangled_line(&mut self) -> Frame {
        self.client.has_mangled_a_character = true;
        let line = self.editor.take_line();
        debug!(hex = redact::hex(&line.bytes), "half a character has waited too long");
        Frame::Unreadable(BadLine::Mangled)
    }

    fn is_inside_utf8_character(&self) -> bool {
        self.charset == Charset::Utf8 && self.editor.is_inside_utf8_character()
    }

    /// Takes one frame off the front of `input`, or all of it if it completes none.
    fn next_frame(&mut self, input: &mut &[u8]) -> Option<Frame> {
        if let Some(frame) = self.plain_line(input) {
            return Some(frame);
        }
        while let Some(&byte) = input.split_off_first() {
            if let Some(frame) = self.feed(byte) {
                return Some(frame);
            }
        }
        None
    }

    /// The fast path. Most clients send a whole line at once, with nothing in it to edit or obey.
    /// Byte by byte, a reply would cost about 3% more CPU.
    fn plain_line(&mut self, input: &mut &[u8]) -> Option<Frame> {
        let length = input.iter().position(|&byte| byte.is_ascii_control() || byte == IAC)?;
        let (text, has_cr, rest) = match input.split_at(length) {
            (text, [b'\r', b'\n', rest @ ..]) => (text, true, rest),
            (text, [b'\n', rest @ ..]) => (text, false, rest),
            _ => return None,
        };
        // `feed` ends a line at its CR, and counts the LF as the next line's first byte. This keeps
        // the same count, so that both paths give the same frames.
        let is_between_lines = self.bytes_without_line_end <= 1
            && self.telnet == Telnet::Data
            && self.editor.is_between_lines();
        if !is_between_lines || length > MAX_LINE_BYTES {
            return None;
        }
        *input = rest;
        self.client.ends_lines_with_cr = has_cr;
        self.bytes_without_line_end = if has_cr { 1 } else { 0 };
        Some(self.frame_of(text, None))
    }

    fn feed(&mut self, byte: u8) -> Option<Frame> {
        let frame = match self.telnet.feed(byte) {
            Some(Signal::Data(byte)) => self.feed_data(byte),
            Some(Signal::Command(command)) => self.on_command(command),
            Some(Signal::Negotiation(verb, option)) => self.negotiate(Negotiation(verb, option)),
            None => None,
        };
        if let Some(Frame::Line(_) | Frame::Unreadable(_)) = frame {
            self.bytes_without_line_end = 0;
            return frame;
        }
        self.bytes_without_line_end = self.bytes_without_line_end.saturating_add(1);
        if self.bytes_without_line_end >= MAX_BYTES_WITHOUT_LINE_END {
            return Some(Frame::End(CloseReason::EndlessLine));
        }
        frame
    }

    fn feed_data(&mut self, byte: u8) -> Option<Frame> {
        match byte {
            CTRL_C => Some(Frame::End(CloseReason::Interrupted)),
            CTRL_D => Some(self.end_input()),
            _ => {
                let Line { bytes, fault } = self.editor.feed(byte, self.charset)?;
                self.client.ends_lines_with_cr = byte == b'\r';
                Some(self.frame_of(&bytes, fault))
            }
        }
    }

    fn on_command(&mut self, command: Command) -> Option<Frame> {
        // Nobody presses a key in the middle of a character. A command that comes there is one of
        // the character's bytes, which GNU telnet has mistaken for a control key.
        if let Some(byte) = command.mistaken_byte()
            && self.is_inside_utf8_character()
            && !self.options.client_sends_binary()
        {
            debug!(%command, "telnet command inside a character, read as one of its bytes");
            self.client.has_mangled_a_character = true;
            return self.feed_data(byte);
        }
        debug!(%command, "telnet command");
        match command {
            Command::Interrupt => return Some(Frame::End(CloseReason::Interrupted)),
            Command::Eof => return Some(self.end_input()),
            Command::AreYouThere => return Some(Frame::AreYouThere),
            Command::EraseCharacter => self.editor.erase_character(self.charset),
            Command::EraseLine => {
                self.editor.take_line();
            }
            Command::Suspend | Command::Break | Command::AbortOutput => {}
        }
        None
    }

    fn negotiate(&mut self, received: Negotiation) -> Option<Frame> {
        let was_sending_binary = self.options.client_sends_binary();
        let answer = self.options.answer(received);
        let may_be_telnet = self.ask_for_binary.is_some();
        let answer = if may_be_telnet { answer } else { None };
        let starts_sending_binary = self.options.client_sends_binary() && !was_sending_binary;
        if starts_sending_binary && self.client.has_mangled_a_character {
            // Back from its `telnet>` prompt, the client first sends more of the line that it cut.
            self.editor.take_line();
        }
        debug!(%received, sent = answer.map(tracing::field::display), "telnet option");
        answer.map(|answer| Frame::Negotiation(answer.bytes()))
    }

    /// Ends the input. A last line that lacks its line end is given first, and then the end.
    pub(crate) fn end_input(&mut self) -> Frame {
        self.input_ended = true;
        let line = self.editor.take_line();
        if line.bytes.is_empty() {
            return Frame::End(CloseReason::EndOfInput);
        }
        self.frame_of(&line.bytes, line.fault)
    }

    fn frame_of(&mut self, line: &[u8], fault: Option<BadLine>) -> Frame {
        let is_first = !self.seen_a_line;
        self.seen_a_line = true;
        if is_first && is_http_request(line) {
            Frame::End(CloseReason::HttpRequest)
        } else if let Some(fault) = fault {
            Frame::Unreadable(fault)
        } else if let Some(text) = charset::decode(line, self.charset) {
            Frame::Line(text.into_owned())
        } else {
            let charset: &str = self.charset.into();
            debug!(charset, hex = redact::hex(line), "line in, undecodable");
            // A line from telnet that is neither UTF-8 nor CP949 has lost a byte on its way.
            let is_mangled = self.charset == Charset::Utf8
                && self.client.ends_lines_with_cr
                && charset::decode(line, Charset::Cp949).is_none();
            Frame::Unreadable(if is_mangled { BadLine::Mangled } else { BadLine::Undecodable })
        }
    }
}

/// Judges by how the line starts, since its end is gone if the URL is long.
fn is_http_request(line: &[u8]) -> bool {
    let methods =
        ["GET", "HEAD", "POST", "PUT", "DELETE", "OPTIONS", "PATCH", "TRACE", "CONNECT", "PRI"];
    methods.iter().any(|method| matches!(line.strip_prefix(method.as_bytes()), Some([b' ', _, ..])))
}

#[cfg(test)]
mod tests;
