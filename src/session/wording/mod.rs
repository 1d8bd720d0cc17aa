//! Turns a [`Reply`] into what a player reads: Korean, English or JSON.
//!
//! The Korean must be encodable in CP949, and the English is pure ASCII.

mod buttons;
mod causes;
mod json;
mod tables;
mod words;

use strum::EnumString;

use crate::session::{Prompt, Reply, Voice};
pub use buttons::buttons;
pub use json::state;
pub use words::title;

/// The order of a baseball score's two halves. Courses differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "kebab-case", ascii_case_insensitive)]
pub enum HintOrder {
    StrikesFirst,
    BallsFirst,
}

/// The whole text of `reply`, with the prompt that follows it.
pub fn render(reply: &Reply, prompt: Prompt, voice: Voice, order: HintOrder) -> String {
    match voice {
        Voice::Words(lang) => words::render(reply, prompt, lang, order),
        Voice::Json => json::render(reply, prompt),
    }
}

#[cfg(test)]
mod tests;
