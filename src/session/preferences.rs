//! How replies are written: their format, language, character set and order of strikes and balls.

use strum::{EnumString, IntoStaticStr};

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Lang {
    Ko,
    En,
}

impl Lang {
    /// Chooses between two wordings. Taking both is what keeps a translation from going missing.
    pub fn pick<T>(self, korean: T, english: T) -> T {
        match self {
            Self::Ko => korean,
            Self::En => english,
        }
    }

    pub fn of(self, (korean, english): Words) -> &'static str {
        self.pick(korean, english)
    }
}

/// The same text in Korean and in English.
pub type Words = (&'static str, &'static str);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ReplyFormat {
    Words(Lang),
    /// Script mode.
    Json,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString, IntoStaticStr)]
#[strum(ascii_case_insensitive)]
pub enum Charset {
    #[strum(to_string = "utf8", serialize = "utf-8", serialize = "유니코드")]
    Utf8,
    #[strum(to_string = "cp949", serialize = "euc-kr", serialize = "완성형")]
    Cp949,
}

/// The order of a baseball score's two halves. Courses differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum HintOrder {
    StrikesFirst,
    BallsFirst,
}
