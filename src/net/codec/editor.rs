//! Builds a line from keystrokes, for clients that send each key as it is typed.

use std::mem;

use super::charset;
use crate::session::Charset;

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 256;

const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

#[derive(Debug, Default)]
pub struct Line {
    pub bytes: Vec<u8>,
    /// More came than fits, and was thrown away.
    pub overflowed: bool,
}

/// Where the editor stands in a terminal's escape sequence (ECMA-48), such as an arrow key's.
#[derive(Clone, Copy, Debug, Default)]
enum Escape {
    #[default]
    Outside,
    Started,
    /// After `ESC [` or `ESC O`: a letter ends it.
    Parameters,
    /// After `ESC (` and the like: one more character ends it.
    Intermediate,
    /// After `ESC ]` and the like: a bell or `ESC \` ends it.
    Text,
}

#[derive(Debug, Default)]
pub struct Editor {
    line: Line,
    escape: Escape,
    after_carriage_return: bool,
}

impl Editor {
    /// Takes one byte, and gives the line if the byte ends it.
    pub fn feed(&mut self, byte: u8, charset: Charset) -> Option<Line> {
        let after_carriage_return = mem::replace(&mut self.after_carriage_return, byte == b'\r');
        match byte {
            b'\n' if after_carriage_return => {}
            b'\r' | b'\n' => return Some(self.take_line()),
            _ if self.skip_escape(byte) => {}
            BACKSPACE | DELETE => self.erase_character(charset),
            b'\t' => self.push(b' '),
            ..b' ' => {}
            _ => self.push(byte),
        }
        None
    }

    pub fn erase_character(&mut self, charset: Charset) {
        // What overflowed is gone, so there is no telling what would be left.
        if !self.line.overflowed {
            self.line.bytes.truncate(charset::start_of_last_character(&self.line.bytes, charset));
        }
    }

    pub fn take_line(&mut self) -> Line {
        self.escape = Escape::Outside;
        mem::take(&mut self.line)
    }

    #[cfg(test)]
    pub fn capacity(&self) -> usize {
        self.line.bytes.capacity()
    }

    fn push(&mut self, byte: u8) {
        if self.line.bytes.len() < MAX_LINE_BYTES {
            self.line.bytes.push(byte);
        } else {
            self.line.overflowed = true;
        }
    }

    /// Follows an escape sequence, and tells whether `byte` is part of one.
    fn skip_escape(&mut self, byte: u8) -> bool {
        let (next, skip) = match (self.escape, byte) {
            (_, ESCAPE) => (Escape::Started, true),
            (Escape::Outside, _) => return false,
            (Escape::Started, b'[' | b'O') | (Escape::Parameters, b' '..=b'?') => {
                (Escape::Parameters, true)
            }
            (Escape::Started, b']' | b'P' | b'X' | b'^' | b'_') => (Escape::Text, true),
            (Escape::Started, b'!'..=b'/') => (Escape::Intermediate, true),
            (Escape::Started | Escape::Parameters, b'@'..=b'~') => (Escape::Outside, true),
            (Escape::Intermediate, b' '..=b'~') | (Escape::Text, BELL) => (Escape::Outside, true),
            (Escape::Text, _) => (Escape::Text, true),
            // A stray press of Esc does not swallow the digit or the syllable after it.
            _ => (Escape::Outside, false),
        };
        self.escape = next;
        skip
    }
}
