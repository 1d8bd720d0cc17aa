//! Builds a line from keystrokes, for clients that send each key as it is typed.

use std::mem;

use super::charset;
use crate::session::{BadLine, Charset};

/// The longest line that is read.
pub const MAX_LINE_BYTES: usize = 256;

const CTRL_A: u8 = 0x01;
const CTRL_B: u8 = 0x02;
const BELL: u8 = 0x07;
const BACKSPACE: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const ESCAPE: u8 = 0x1b;
const DELETE: u8 = 0x7f;

#[derive(Debug, Default)]
pub struct Line {
    pub bytes: Vec<u8>,
    /// Why the bytes are not what was typed, if they are not.
    pub fault: Option<BadLine>,
}

/// Where the editor stands in a terminal's escape sequence (ECMA-48), such as an arrow key's.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
enum Escape {
    #[default]
    Outside,
    Started,
    /// After `ESC [` or `ESC O`, with the number so far: a letter or `~` ends it.
    Parameters(u8),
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
    /// The continuation bytes that the last character lacks, if it is UTF-8.
    missing_bytes: u8,
}

impl Editor {
    /// Takes one byte, and gives the line if the byte ends it.
    pub fn feed(&mut self, byte: u8, charset: Charset) -> Option<Line> {
        let after_carriage_return = mem::replace(&mut self.after_carriage_return, byte == b'\r');
        match byte {
            b'\n' if after_carriage_return => {}
            b'\r' | b'\n' => return Some(self.take_line()),
            // Alt-Backspace.
            BACKSPACE | DELETE if self.escape == Escape::Started => self.erase_word(),
            _ if self.skip_escape(byte) => {}
            BACKSPACE | DELETE => self.erase_character(charset),
            CTRL_W => self.erase_word(),
            CTRL_U => self.erase_line(),
            CTRL_A | CTRL_B => self.move_cursor_back(),
            b'\t' => self.push(b' '),
            ..b' ' => {}
            _ => self.push(byte),
        }
        None
    }

    pub fn erase_character(&mut self, charset: Charset) {
        self.missing_bytes = 0;
        self.line.bytes.truncate(charset::start_of_last_character(&self.line.bytes, charset));
    }

    fn erase_word(&mut self) {
        self.escape = Escape::Outside;
        self.missing_bytes = 0;
        // No byte of a longer character is a space, in either character set.
        let space = self.line.bytes.trim_ascii_end().iter().rposition(|&byte| byte == b' ');
        self.line.bytes.truncate(space.map_or(0, |space| space + 1));
    }

    /// Some terminals erase only what is to the left of the cursor. So a line in which the cursor has
    /// moved is still refused after it has been erased.
    fn erase_line(&mut self) {
        let erased = self.take_line();
        if erased.fault == Some(BadLine::CursorMoved) {
            self.line.fault = erased.fault;
        }
    }

    pub fn take_line(&mut self) -> Line {
        self.escape = Escape::Outside;
        self.missing_bytes = 0;
        mem::take(&mut self.line)
    }

    /// The bytes that wait for a line end.
    pub fn unfinished(&self) -> &[u8] {
        &self.line.bytes
    }

    pub fn is_inside_utf8_character(&self) -> bool {
        self.missing_bytes > 0
    }

    /// Whether nothing that came before has a say in what the next byte means.
    pub fn is_between_lines(&self) -> bool {
        self.line.bytes.is_empty()
            && self.line.fault.is_none()
            && self.escape == Escape::Outside
            && !self.after_carriage_return
    }

    #[cfg(test)]
    pub fn capacity(&self) -> usize {
        self.line.bytes.capacity()
    }

    fn push(&mut self, byte: u8) {
        self.missing_bytes = match byte {
            0x80..=0xbf => self.missing_bytes.saturating_sub(1),
            // A first byte starts with as many one bits as its character has bytes.
            0xc2..=0xf4 => byte.leading_ones() as u8 - 1,
            _ => 0,
        };
        if self.line.bytes.len() < MAX_LINE_BYTES {
            self.line.bytes.push(byte);
        } else {
            self.line.fault = Some(BadLine::TooLong);
        }
    }

    /// What is typed next is inserted on one screen, overwrites on another and follows `^[[D` on
    /// a third. There is no telling what the player saw, so the line is refused.
    fn move_cursor_back(&mut self) {
        if !self.line.bytes.is_empty() && self.line.fault.is_none() {
            self.line.fault = Some(BadLine::CursorMoved);
        }
    }

    /// Follows an escape sequence, and tells whether `byte` is part of one.
    fn skip_escape(&mut self, byte: u8) -> bool {
        // These keys move the cursor back: Left, Home in its two spellings, and macOS's Alt-Left.
        let moves_back = matches!(
            (self.escape, byte),
            (Escape::Parameters(_), b'D' | b'H')
                | (Escape::Parameters(1 | 7), b'~')
                | (Escape::Started, b'b')
        );
        if moves_back {
            self.move_cursor_back();
        }
        let (next, skip) = match (self.escape, byte) {
            (_, ESCAPE) => (Escape::Started, true),
            (Escape::Outside, _) => return false,
            (Escape::Started, b'[' | b'O') => (Escape::Parameters(0), true),
            (Escape::Parameters(number), b'0'..=b'9') => {
                (Escape::Parameters(number.saturating_mul(10).saturating_add(byte - b'0')), true)
            }
            (Escape::Parameters(_), b' '..=b'?') => (self.escape, true),
            (Escape::Started, b']' | b'P' | b'X' | b'^' | b'_') => (Escape::Text, true),
            (Escape::Started, b'!'..=b'/') => (Escape::Intermediate, true),
            (Escape::Started | Escape::Parameters(_), b'@'..=b'~') => (Escape::Outside, true),
            (Escape::Intermediate, b' '..=b'~') | (Escape::Text, BELL) => (Escape::Outside, true),
            (Escape::Text, _) => (Escape::Text, true),
            // A stray press of Esc does not swallow the digit or the syllable after it.
            _ => (Escape::Outside, false),
        };
        self.escape = next;
        skip
    }
}
