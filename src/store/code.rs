//! The code that a player types to take their name and their game back.

use std::fmt;

use rand::{RngExt, rand_core::UnwrapErr, rngs::SysRng};
use serde::{Serialize, Serializer};
use unicode_normalization::UnicodeNormalization;

/// The alphabet leaves out whatever handwriting confuses: 0 O Q, 1 I L, 2 Z, 5 S, 8 B, G for 6, U V.
const ALPHABET: &[u8] = b"34679ACDEFHJKMNPRTWXY";
const LENGTH: usize = 10;

/// It has no `Debug`, so that it cannot slip into the log.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code([u8; LENGTH]);

impl Code {
    /// Draws from the system, never from the seeded generator: a seed must not give codes away.
    pub fn random() -> Self {
        let mut rng = UnwrapErr(SysRng);
        Self(std::array::from_fn(|_| ALPHABET[rng.random_range(0..ALPHABET.len())]))
    }

    /// Reads a code in any case or width, with any hyphens, dashes or spaces.
    pub fn parse(text: &str) -> Option<Self> {
        symbols(text).try_into().ok().map(Self)
    }

    /// Whether `line` is spelled as a code is, with nothing else on it. It may be nobody's.
    pub fn is_all_of(line: &str) -> bool {
        if line.len() < LENGTH {
            return false;
        }
        let line = line.nfkc().collect::<String>().to_uppercase();
        let words: Vec<_> = line.split(|c: char| !c.is_alphanumeric()).collect();
        let letters = words.concat();
        letters.len() == LENGTH
            && words.iter().all(|word| word.len().is_multiple_of(LENGTH / 2))
            && letters.bytes().all(|symbol| ALPHABET.contains(&symbol))
            && letters.contains(char::is_alphabetic)
    }

    /// Everything in `text` that could be a code.
    pub fn all_in(text: &str) -> Vec<Self> {
        symbols(text).array_windows().copied().map(Self).collect()
    }
}

fn symbols(text: &str) -> Vec<u8> {
    text.nfkc().filter(char::is_ascii_alphanumeric).map(|c| c.to_ascii_uppercase() as u8).collect()
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (front, back) = self.0.split_at(LENGTH / 2);
        write!(f, "{}-{}", front.escape_ascii(), back.escape_ascii())
    }
}

impl Serialize for Code {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_code_reads_back_as_people_type_it() {
        let code = Code::random();
        let shown = code.to_string();
        assert_eq!((shown.len(), shown.find('-')), (11, Some(5)));
        for typed in [shown.to_lowercase(), shown.replace('-', ""), shown.replace('-', " – ")] {
            assert!(Code::parse(&typed) == Some(code), "{typed}");
        }
        assert!(Code::parse(&shown[1..]).is_none());
    }

    #[test]
    fn a_bare_code_is_told_from_a_command_a_name_and_a_guess() {
        for line in ["PKMEF-N7T6X", " pkmefn7t6x ", "pkmef – n7t6x", "ＰＫＭＥＦ－Ｎ７Ｔ６Ｘ"]
        {
            assert!(Code::is_all_of(line), "{line}");
        }
        for line in
            ["name ahmed3", "resume PKMEF-N7T6X", "이어하기 PKMEF-N7T6X", "4444444444", "123"]
        {
            assert!(!Code::is_all_of(line), "{line}");
        }
    }
}
