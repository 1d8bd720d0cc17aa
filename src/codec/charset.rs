//! UTF-8 and CP949. Which one a client uses is never guessed: 치 in CP949 is valid UTF-8 too.

use std::borrow::Cow;

// What the web calls EUC-KR is Windows' code page 949.
use encoding_rs::EUC_KR;

use crate::session::{Charset, wording};

pub fn decode(bytes: &[u8], charset: Charset) -> Option<Cow<'_, str>> {
    match charset {
        Charset::Utf8 => str::from_utf8(bytes).ok().map(Cow::Borrowed),
        Charset::Cp949 => {
            let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes);
            EUC_KR.decode_without_bom_handling_and_without_replacement(bytes)
        }
    }
}

/// The bytes to send for `text`. Neither character set uses 0xFF, so telnet needs no escaping.
pub fn encode(text: String, charset: Charset) -> Vec<u8> {
    match charset {
        Charset::Utf8 => text.into_bytes(),
        Charset::Cp949 => {
            let mut bytes = Vec::with_capacity(text.len());
            for character in text.chars() {
                let mut utf8 = [0; 4];
                let (encoded, _, is_missing) = EUC_KR.encode(character.encode_utf8(&mut utf8));
                if !is_missing {
                    bytes.extend_from_slice(&encoded);
                } else if !wording::BIDI_ISOLATE.contains(&character) {
                    // CP949 lacks this character, such as an emoji in a name. The encoder's own
                    // stand-in would be HTML's `&#128512;`. The invisible marks around a
                    // right-to-left name need no stand-in.
                    bytes.push(b'?');
                }
            }
            bytes
        }
    }
}

/// Where the last character starts. A byte that belongs to no character counts as one.
pub fn start_of_last_character(bytes: &[u8], charset: Charset) -> usize {
    let last_byte = bytes.len().saturating_sub(1);
    match charset {
        Charset::Utf8 => (bytes.len().saturating_sub(4)..bytes.len())
            .rfind(|&start| str::from_utf8(&bytes[start..]).is_ok())
            .unwrap_or(last_byte),
        // A second byte can look like a letter or like a first byte, so count from the front.
        Charset::Cp949 => {
            let mut start = 0;
            let mut next = 0;
            while next < bytes.len() {
                start = next;
                next += if bytes[start] > 0x80 { 2 } else { 1 };
            }
            start
        }
    }
}
