//! The code that a player types to take their name and their game back.

use std::fmt;

use rand::{RngExt, rand_core::UnwrapErr, rngs::SysRng};
use unicode_normalization::UnicodeNormalization;

/// Leaves out whatever handwriting confuses: 0 O Q, 1 I L, 2 Z, 5 S, 8 B, G for 6, U V.
const ALPHABET: &[u8] = b"34679ACDEFHJKMNPRTWXY";
const LENGTH: usize = 10;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Code([u8; LENGTH]);

impl Code {
    /// Draws from the system, never from the seeded generator: a seed must not give codes away.
    pub fn random() -> Self {
        let mut rng = UnwrapErr(SysRng);
        Self([(); LENGTH].map(|()| ALPHABET[rng.random_range(0..ALPHABET.len())]))
    }

    /// Reads a code in any case or width, with any hyphens, dashes or spaces.
    pub fn parse(text: &str) -> Option<Self> {
        symbols(text).try_into().ok().map(Self)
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
}
