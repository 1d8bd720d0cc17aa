//! Keeps codes, the teacher's token and the games' secrets out of the log.
//!
//! Nothing here looks for a secret, which can be mistyped, full-width or split over reads. The rule
//! is an allowlist: **input is quoted only once it has been understood to hold no secret, and all
//! other input is logged as its shape.**

use std::fmt::{self, Write};

/// Shows `#` for a digit, `*` for other visible ASCII and `?` for a byte of any other character.
/// Spaces, control bytes and telnet's 0xFF stand as they are, escaped.
pub struct Shape<'a>(pub &'a [u8]);

impl fmt::Display for Shape<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for byte in self.0 {
            match byte {
                b'0'..=b'9' => f.write_char('#')?,
                b'!'..=b'~' => f.write_char('*')?,
                0x80..=0xfe => f.write_char('?')?,
                _ => write!(f, "{}", byte.escape_ascii())?,
            }
        }
        Ok(())
    }
}

/// An input method turns an ASCII key into a full-width form or a lone jamo, so these could spell a
/// secret. They start with 0xA3 or 0xA4 in CP949, and with 0xE3 or 0xEF in UTF-8.
const KEYS_IN_DISGUISE: [u8; 4] = [0xa3, 0xa4, 0xe3, 0xef];
/// This is three syllables of UTF-8, which is enough to tell the character set by.
const MAX_HEX_BYTES: usize = 9;

/// The first few bytes of an undecodable line that are not ASCII, in hex. It stops before any
/// disguised key.
pub fn hex(line: &[u8]) -> String {
    let word = line.iter().skip_while(|byte| byte.is_ascii());
    let safe = word.take_while(|byte| !byte.is_ascii() && !KEYS_IN_DISGUISE.contains(byte));
    safe.take(MAX_HEX_BYTES).map(|byte| format!("{byte:02x}")).collect::<Vec<_>>().join(" ")
}
