//! Turns an [`Answer`] into what a player reads: Korean, English or JSON.
//!
//! The Korean must be encodable in CP949, and the English is pure ASCII.

mod causes;
mod help;
mod json;
mod race;
mod tables;
mod words;

use std::fmt;

pub use crate::session::page::BIDI_ISOLATE;
use crate::session::{Answer, ReplyFormat};
pub use causes::{lost_game, notice, numbered, refusal};
pub use json::state;

/// The whole text of a reply, with the prompt that follows it.
pub fn render(answer: &Answer) -> String {
    match answer.format {
        ReplyFormat::Words(lang) => words::render(answer, lang),
        ReplyFormat::Json => json::render(answer),
    }
}

impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&render(self))
    }
}

#[cfg(test)]
mod tests;
