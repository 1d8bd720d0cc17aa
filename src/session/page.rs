//! A reply in words, as it is being written.

use std::borrow::Cow;

use unicode_width::UnicodeWidthStr;

use super::{HintOrder, Lang, Words};

pub struct Page {
    pub text: String,
    pub lang: Lang,
    pub order: HintOrder,
}

impl Page {
    pub fn line(&mut self, line: &str) {
        self.text.push_str(line);
        self.text.push_str("\r\n");
    }

    /// Writes one line in the page's language.
    pub fn say(&mut self, korean: &str, english: &str) {
        self.line(self.lang.pick(korean, english));
    }

    pub fn say_each(&mut self, lines: &[Words]) {
        for (korean, english) in lines {
            self.say(korean, english);
        }
    }
}

/// `text` and the spaces that fill it to `columns`. A Hangul syllable takes two.
pub fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

/// FIRST STRONG ISOLATE and POP DIRECTIONAL ISOLATE, of Unicode's bidirectional algorithm (UAX #9).
pub const BIDI_ISOLATE: [char; 2] = ['\u{2068}', '\u{2069}'];

/// Prepares a name for a line in which other text follows it. A name in Hebrew or Arabic would pull
/// the number after it to its left, so it is put between the two marks of [`BIDI_ISOLATE`]. Other
/// names are left as they are, since some terminals draw those marks as boxes.
pub fn isolated(name: &str) -> Cow<'_, str> {
    // The blocks that Unicode keeps for right-to-left scripts.
    let is_right_to_left = |character| {
        matches!(
            u32::from(character),
            0x590..=0x8ff | 0xfb1d..=0xfdff | 0xfe70..=0xfeff | 0x10800..=0x10fff | 0x1e800..=0x1efff
        )
    };
    let [start, end] = BIDI_ISOLATE;
    if name.contains(is_right_to_left) { format!("{start}{name}{end}").into() } else { name.into() }
}
