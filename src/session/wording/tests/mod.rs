//! Lines go through a session, and the words that come out are checked.

mod classroom;
mod dialogue;
mod limits;

use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::Value;
use unicode_width::UnicodeWidthStr;

use super::*;
use crate::session::*;

const RULES: Rules =
    Rules { first_game: None, secret: None, coach: true, hint_order: HintOrder::StrikesFirst };

fn words(reply: Reply, prompt: Prompt, format: ReplyFormat) -> String {
    render(&Answer { reply, prompt, format, order: RULES.hint_order, practice: false })
}

struct Talk(Session, Rules);

impl Talk {
    fn seeded(seed: u64) -> Self {
        let rules = Rules { secret: "713".parse().ok(), ..RULES };
        Self(Session::new(&rules, Lang::Ko, Xoshiro256PlusPlus::seed_from_u64(seed)), rules)
    }

    fn after(lines: &[&str]) -> Self {
        let mut talk = Self::seeded(1);
        lines.iter().for_each(|line| drop(talk.say(line)));
        talk
    }

    /// A game of muk-chi-ba that stands at `prompt`.
    fn at(prompt: &str, seed: u64) -> Self {
        let mut talk = Self::seeded(seed);
        talk.say("2");
        while !talk.say("").ends_with(prompt) {
            talk.say(if talk.0.prompt() == Prompt::Menu { "2" } else { "1" });
        }
        talk
    }

    fn say(&mut self, line: &str) -> String {
        let reply = match self.0.step(line, &self.1).action {
            Action::Say(reply) => reply,
            Action::Ask(_) => Reply::Nothing,
        };
        let (prompt, format, practice) =
            (self.0.prompt(), self.0.format(), self.0.starts_practice());
        render(&Answer { reply, prompt, format, order: RULES.hint_order, practice })
    }
}
