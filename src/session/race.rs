//! One player's attempt at a race: the room's secrets, one after another.

use std::sync::Arc;

use super::{Event, Move, Prompt, RaceScore, Reply, ReplyFormat, Step};
use crate::game::baseball::{Baseball, Inning};

#[derive(Debug)]
pub struct RaceAttempt {
    secrets: Arc<[Inning]>,
    pub game: Baseball,
    score: RaceScore,
}

impl RaceAttempt {
    /// Panics if `secrets` is empty.
    pub fn new(secrets: Arc<[Inning]>, score: RaceScore) -> Self {
        Self { game: Baseball::new(secrets[0]), secrets, score }
    }

    pub fn guess(&mut self, guess: Inning, format: ReplyFormat) -> Step {
        let score = self.game.guess(guess);
        if format == ReplyFormat::Json {
            self.score.scripted = true;
        }
        if !score.is_win() {
            return Step::say(Reply::Moved(Move::Baseball(score)));
        }
        self.score.solved += 1;
        self.score.guesses = self.score.guesses.saturating_add(self.game.guess_count());
        if let Some(&secret) = self.secrets.get(usize::from(self.score.solved)) {
            self.game = Baseball::new(secret);
        }
        Step::say(Reply::RaceSolved(score, self.score)).with(Some(Event::RaceSolved(self.score)))
    }

    pub fn is_over(&self) -> bool {
        usize::from(self.score.solved) == self.secrets.len()
    }

    pub fn prompt(&self) -> Prompt {
        Prompt::Race { game: self.score.solved + 1, games: self.secrets.len() as u8 }
    }
}
