//! Reads what was typed with the keyboard left in Hangul mode: `ㅗ디ㅔ` is the keys of `help`.

use unicode_normalization::UnicodeNormalization;

/// The keys of the standard two-set (두벌식) layout, in Unicode's order of the jamo. Shift only
/// doubles a consonant or adds a stroke, and commands ignore case, so it is left out.
const INITIALS: [&str; 19] =
    ["r", "r", "s", "e", "e", "f", "a", "q", "q", "t", "t", "d", "w", "w", "c", "z", "x", "v", "g"];
const VOWELS: [&str; 21] = [
    "k", "o", "i", "o", "j", "p", "u", "p", "h", "hk", "ho", "hl", "y", "n", "nj", "np", "nl", "b",
    "m", "ml", "l",
];
const FINALS: [&str; 27] = [
    "r", "r", "rt", "s", "sw", "sg", "e", "f", "fr", "fa", "fq", "ft", "fx", "fv", "fg", "a", "q",
    "qt", "t", "t", "d", "w", "c", "z", "x", "v", "g",
];

/// `text` with each Hangul letter replaced by the keys that type it.
pub fn latin_keys(text: &str) -> String {
    let mut keys = String::new();
    // NFKD takes a syllable apart, and turns a lone letter into the jamo of a syllable.
    for jamo in text.nfkd() {
        let index = |first: char| jamo as usize - first as usize;
        match jamo {
            '\u{1100}'..='\u{1112}' => keys += INITIALS[index('\u{1100}')],
            '\u{1161}'..='\u{1175}' => keys += VOWELS[index('\u{1161}')],
            '\u{11a8}'..='\u{11c2}' => keys += FINALS[index('\u{11a8}')],
            // A lone ㅀ and a lone ㅄ.
            '\u{111a}' => keys += "fg",
            '\u{1121}' => keys += "qt",
            _ => keys.push(jamo),
        }
    }
    keys
}
