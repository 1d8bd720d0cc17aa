//! When to ask a client for telnet's BINARY option.
//!
//! GNU telnet mangles one Hangul syllable in five until it is asked. But `nc` shows the request as
//! garbage, a script that decodes strictly dies of it, and Windows telnet stops its echo. Nothing
//! tells them apart before they have sent something, so the request waits for evidence.

use strum::EnumString;

use crate::session::{Refusal, Reply};

/// When a TCP client is asked for telnet's BINARY option.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum TelnetBinary {
    /// The client is asked once its input shows that it needs BINARY.
    Auto,
    /// The client is asked as it connects. It is offered BINARY for the server's output too.
    Always,
}

/// What a client's input has shown about the program that sends it.
#[derive(Debug, Default)]
pub struct Evidence {
    /// The last line ended in CR or CR LF, as telnet's do. `nc` sends a bare LF.
    pub ends_lines_with_cr: bool,
    /// It has mistaken part of a character for a control key, which only GNU telnet does.
    pub has_mangled_a_character: bool,
    pub in_script_mode: bool,
    /// It sends each key as it is typed, as Windows telnet does. GNU telnet sends whole lines.
    sends_key_by_key: bool,
}

impl Evidence {
    /// Notes a read that completed no frame, and left `unfinished_line` waiting.
    pub fn note_partial_read(&mut self, unfinished_line: &[u8]) {
        if !self.has_mangled_a_character && is_one_key(unfinished_line) {
            self.sends_key_by_key = true;
        }
    }

    pub fn may_be_gnu_telnet(&self) -> bool {
        !self.in_script_mode && !self.sends_key_by_key
    }

    /// Whether the request should go out with `reply`.
    pub fn calls_for_binary(&self, reply: &Reply) -> bool {
        let needs_every_byte = matches!(
            reply,
            Reply::AskName | Reply::Refused(Refusal::Undecodable | Refusal::Mangled)
        );
        self.may_be_gnu_telnet()
            && (self.has_mangled_a_character || (needs_every_byte && self.ends_lines_with_cr))
    }
}

/// Whether `bytes` are one whole character, in UTF-8 or CP949.
fn is_one_key(bytes: &[u8]) -> bool {
    match str::from_utf8(bytes) {
        Ok(text) => text.chars().count() == 1,
        // With no `error_len`, they are the first part of a UTF-8 character.
        Err(error) => error.error_len().is_some() && matches!(bytes, [0x81..=0xfe, 0x41..=0xfe]),
    }
}
