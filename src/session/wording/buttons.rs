//! What a phone can tap in place of typing.

use serde::Serialize;
use strum::VariantArray;

use super::page::title;
use super::words::hand_name;
use crate::session::{Game, Lang, Prompt};

/// A button that sends `line`.
#[derive(Debug, Serialize)]
pub struct Button {
    label: &'static str,
    line: String,
}

/// The answers that `prompt` offers. A guess has too many: the page shows a keypad for it.
pub fn buttons(prompt: Prompt, lang: Lang, coach: bool) -> Vec<Button> {
    let button = |label, line: &str| Button { label, line: line.into() };
    match prompt {
        Prompt::Menu => Game::VARIANTS
            .iter()
            .map(|&game| button(title(game, lang), &game.number().to_string()))
            .collect(),
        Prompt::Replay => {
            let review = coach.then(|| button(lang.pick("복기", "Review"), "review"));
            [button(lang.pick("한 판 더", "Play again"), "1")].into_iter().chain(review).collect()
        }
        // By name, not by number: a second tap may land after the numbers have changed meaning.
        Prompt::Hand(phase) => phase
            .hands()
            .map(|hand| hand_name(hand, phase, lang))
            .map(|name| button(name, name))
            .into(),
        Prompt::Guess
        | Prompt::Race { .. }
        | Prompt::Exam { .. }
        | Prompt::Name
        | Prompt::Closed => Vec::new(),
    }
}
