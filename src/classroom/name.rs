//! Names, and other text that one person writes for everyone to see.

use std::sync::Arc;

use unicode_normalization::UnicodeNormalization;
use unicode_properties::{GeneralCategory, UnicodeEmoji, UnicodeGeneralCategory};
use unicode_width::{UnicodeWidthChar, UnicodeWidthStr};

use crate::session::Refusal;

const MAX_COLUMNS: usize = 20;
/// Accents take no column, so the width alone would not bound a name.
const MAX_CHARACTERS: usize = 40;
/// More accents than this on one letter spill into the next line of the board.
const MAX_STACKED_MARKS: usize = 3;

/// A name that is fit for the projector.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    text: Arc<str>,
    /// These two are kept, since the teacher's page sorts and searches every name each second.
    folded: Arc<str>,
    searchable: Arc<str>,
}

impl Name {
    /// Composes `text` and tidies its spaces, or tells why it cannot be a name.
    pub fn new(text: &str) -> Result<Self, Refusal> {
        let name: String = text.split_whitespace().collect::<Vec<_>>().join(" ").nfc().collect();
        if name.is_empty() {
            Err(Refusal::NameMissing)
        } else if without_invisible(&name) != name || name.starts_with(is_mark) {
            Err(Refusal::NameInvisible)
        } else if is_too_wide(&name) {
            Err(Refusal::NameTooWide)
        } else {
            Ok(Self::unchecked(name.into()))
        }
    }

    /// A name from a class list, which may be too long for the board, or from the results file,
    /// which stays valid even if the rules for new names get stricter.
    pub fn unchecked(text: Arc<str>) -> Self {
        let folded: Arc<str> = fold(&text).into();
        let searchable = without_accents(&folded);
        // Most names have no accent, and need no second copy.
        let searchable = if searchable == *folded { folded.clone() } else { searchable.into() };
        Self { text, folded, searchable }
    }

    /// This name as it fits on the board, for the `nth` who has it: `Ada`, then `Ada 2`.
    pub fn display_name(&self, nth: u32) -> Self {
        match nth {
            1 if is_too_wide(&self.text) => self.ending_in("…"),
            1 => self.clone(),
            _ => self.ending_in(&format!(" {nth}")),
        }
    }

    /// As much of this name as fits before `end`.
    fn ending_in(&self, end: &str) -> Self {
        let beginnings = (1..=self.text.len()).filter_map(|length| self.text.get(..length));
        let with_end = beginnings.map(|beginning| format!("{beginning}{end}"));
        let fitting: Vec<_> = with_end.take_while(|text| !is_too_wide(text)).collect();
        // A cut in the middle of an emoji leaves no valid name, so a shorter one may be needed.
        let longest = fitting.iter().rev().find_map(|text| Self::new(text).ok());
        longest.unwrap_or_else(|| Self::unchecked(end.trim().into()))
    }

    pub fn text(&self) -> Arc<str> {
        self.text.clone()
    }

    /// Its text after [`fold`].
    pub fn folded(&self) -> &Arc<str> {
        &self.folded
    }

    /// Its text after [`fold`] and [`without_accents`].
    pub fn searchable(&self) -> &str {
        &self.searchable
    }

    /// Whether it is a name that `playline bots` gives out, such as `bot-3fa0-12`.
    pub fn belongs_to_a_bot(&self) -> bool {
        match self.text.split('-').collect::<Vec<_>>()[..] {
            ["bot", tag, number] => {
                tag.len() == 4
                    && u16::from_str_radix(tag, 16).is_ok()
                    && number.parse::<u32>().is_ok()
            }
            _ => false,
        }
    }

    /// Two keys to compare names by. The first is its spelling, without case. The second is its
    /// look, in which a Cyrillic о is a Latin o. Two names that share a key count as the same name.
    pub fn keys(&self) -> [Box<str>; 2] {
        let looks: String = self.text.nfkd().filter(|&c| !is_invisible(c)).map(lookalike).collect();
        [self.folded[..].into(), fold(&looks).into()]
    }
}

fn is_too_wide(name: &str) -> bool {
    let tallest_stack = name.split(|c| !is_mark(c)).map(|marks| marks.chars().count()).max();
    name.width() > MAX_COLUMNS
        || name.chars().count() > MAX_CHARACTERS
        || tallest_stack.is_some_and(|marks| marks > MAX_STACKED_MARKS)
}

/// The letter that a homoglyph passes for, such as a Latin o for a Cyrillic о.
fn lookalike(character: char) -> String {
    let text = character.to_string();
    // ASCII and Hangul's letters stay as they are. Unicode lists `m` and `rn` as confusable, and
    // the student number `10` and `lO`, but readers tell them apart.
    if matches!(character, '\0'..='\x7f' | '\u{1100}'..='\u{11ff}') {
        return text;
    }
    let skeleton: String = unicode_security::skeleton(&text).collect();
    // Unicode gives `l` for everything that looks like a capital I.
    if skeleton == "l" && character.is_uppercase() {
        return "I".into();
    }
    skeleton
}

/// Gives the same text for spellings that differ only in case or in Unicode's normal form. Going
/// through upper case is what makes ß equal to ss, and ς to σ.
pub fn fold(text: &str) -> String {
    text.nfkd().collect::<String>().to_lowercase().to_uppercase().to_lowercase().nfkc().collect()
}

/// Lets a search find José by `jose`. `folded` has been through [`fold`].
pub fn without_accents(folded: &str) -> String {
    let is_an_accent = |character| matches!(character, '\u{300}'..='\u{36f}');
    // Unicode takes these for letters of their own, so no normal form parts them from their stroke.
    let without_stroke = |character| match character {
        'đ' => 'd',
        'ł' => 'l',
        'ø' => 'o',
        other => other,
    };
    folded.nfd().filter(|&character| !is_an_accent(character)).map(without_stroke).nfc().collect()
}

/// `text` on one line, with nothing in it that a terminal would obey.
pub fn plain_line(text: &str) -> String {
    let words = text.split_whitespace().map(without_invisible);
    words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ").nfc().collect()
}

/// Whether it takes no column and joins the character before it: an accent, or half a syllable.
fn is_mark(character: char) -> bool {
    character.width() == Some(0)
}

/// Removes the invisible characters from `text`, except those that change how their neighbours are
/// drawn.
fn without_invisible(text: &str) -> String {
    let mut kept = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        let before = kept.chars().next_back();
        let after = characters.peek().copied();
        if !is_invisible(character)
            || before.is_some_and(|it| affects_neighbours(it, character, after))
        {
            kept.push(character);
        }
    }
    kept
}

/// Whether an invisible character changes how its neighbours are drawn.
fn affects_neighbours(before: char, invisible: char, after: Option<char>) -> bool {
    let is_picture = |c: char| !c.is_ascii() && c.is_emoji_char();
    // Arabic and Persian, Syriac, and the scripts of India and Sri Lanka.
    let is_joining = |c: char| matches!(c, '\u{600}'..='\u{dff}') && !is_invisible(c);
    match invisible {
        // Emoji or text style, as in ❤️, and the keycap of 1️⃣.
        '\u{fe0e}' | '\u{fe0f}' => is_picture(before) || after == Some('\u{20e3}'),
        '\u{200c}' | '\u{200d}' if is_joining(before) => true,
        // One picture made of several, as in 👩‍💻.
        '\u{200d}' => (is_picture(before) || before == '\u{fe0f}') && after.is_some_and(is_picture),
        _ => false,
    }
}

fn is_invisible(character: char) -> bool {
    use GeneralCategory::{Control, Format, PrivateUse, Unassigned};

    // Format covers the bidi controls and the zero-width characters.
    matches!(character.general_category(), Control | Format | PrivateUse | Unassigned)
        || matches!(
            character,
            // Hangul fillers, the empty Braille cell, the null notehead and the stand-in for an
            // object: blank, though they are classed as visible.
            '\u{115f}' | '\u{1160}' | '\u{3164}' | '\u{ffa0}' | '\u{2800}' | '\u{1d159}' | '\u{fffc}'
            // Variation selectors, and the other marks that draw nothing.
            | '\u{fe00}'..='\u{fe0f}' | '\u{e0100}'..='\u{e01ef}' | '\u{180b}'..='\u{180f}'
            | '\u{34f}' | '\u{17b4}' | '\u{17b5}'
        )
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    #[test]
    fn a_name_is_tidied() {
        for (typed, kept) in [
            ("  Ada \u{3000} L ", "Ada L"),
            ("\u{1112}\u{1161}\u{11ab}", "한"),
            ("ㅋㅋ", "ㅋㅋ"),
            ("별이❤️", "별이❤️"),
            ("👩‍💻", "👩‍💻"),
            ("❤️‍🔥", "❤️‍🔥"),
            ("1️⃣", "1️⃣"),
            ("علی\u{200c}رضا", "علی\u{200c}رضا"),
            ("<b>=1+1", "<b>=1+1"),
        ] {
            assert_eq!(&*Name::new(typed).unwrap().text(), kept);
        }
    }

    #[test]
    fn width_is_counted_in_columns() {
        assert!(Name::new(&"가".repeat(10)).is_ok());
        assert!(Name::new(&"a".repeat(20)).is_ok());
        for name in ["가".repeat(10) + "a", "a".repeat(21), format!("x{}", "\u{301}".repeat(4))] {
            assert_eq!(Name::new(&name), Err(Refusal::NameTooWide), "{name}");
        }
    }

    #[test]
    fn what_cannot_be_seen_is_refused() {
        for name in [
            "a\u{1b}[2J",
            "a\u{9b}",
            "a\u{202e}b",
            "a\u{200b}b",
            "\u{3164}",
            "a\u{fe0f}",
            "\u{301}",
            "a\u{e0041}",
            "\u{1180}",
            "a\u{1d159}",
            "\u{fffc}",
            "a\u{200c}b",
            "가\u{200d}나",
            "👩\u{200d}",
            "❤\u{fe0f}\u{fe0f}",
        ] {
            assert_eq!(Name::new(name), Err(Refusal::NameInvisible), "{name:?}");
        }
    }

    #[test]
    fn case_normal_form_and_lookalikes_make_no_new_name() {
        let keys = |text| Name::new(text).unwrap().keys();
        let same = |one, other| keys(one).iter().any(|key| keys(other).contains(key));
        for (one, other) in [
            ("Ada", "ａＤＡ"),
            ("Straße", "STRASSE"),
            ("ẞ", "ss"),
            ("é", "E\u{301}"),
            ("ΟΣ", "οσ"),
            ("Mona", "M\u{43e}na"),
            ("mona", "\u{41c}ONA"),
            ("별❤️", "별❤"),
            ("Иван", "ИВАН"),
            ("Ivan", "\u{406}van"),
        ] {
            assert!(same(one, other), "{one}");
        }
        for (one, other) in [("민수", "민주"), ("Sam", "Sarn"), ("10", "lO"), ("가가", "각ㅏ")]
        {
            assert!(!same(one, other), "{one}");
        }
    }

    #[test]
    fn an_announcement_cannot_steer_a_terminal() {
        assert_eq!(plain_line("a\r\n[ERROR]\u{1b}[2J \u{202e} b"), "a [ERROR][2J b");
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn any_name_that_is_taken_is_fit_to_show(text in r"(\PC|\pM|[ \t\x1b\x{200b}-\x{200f}\x{1100}-\x{11ff}]|.){0,12}") {
            if let Ok(name) = Name::new(&text) {
                let shown = name.text();
                prop_assert!((1..=20).contains(&shown.width()) && !shown.contains(char::is_control), "{shown:?}");
                prop_assert_eq!(Name::new(&shown), Ok(name.clone()));
                prop_assert_eq!(fold(&shown.to_uppercase()), fold(&shown));
            }
        }
    }
}
