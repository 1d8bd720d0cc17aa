//! One player's attempt at a race: the room's secrets, one after another.

use std::sync::Arc;

use super::{Event, Prompt, Reply, Step, Voice};
use crate::game::baseball::{Baseball, Inning};

/// How far an attempt has come.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct RaceScore {
    pub solved: u8,
    /// In the solved games. Counting the one under way would put whoever tried it behind
    /// whoever stopped.
    pub guesses: u32,
    /// Whether any of it was played in script mode.
    pub scripted: bool,
}

/// What an entrant is told at the end.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct RacePlace {
    /// `None` for whoever raced unranked, or solved nothing.
    pub rank: Option<usize>,
    /// How many the rank is among: the ranked entrants of the same league.
    pub of: usize,
    pub solved: u8,
    pub guesses: u32,
}

#[derive(Debug)]
pub struct RaceAttempt {
    secrets: Arc<[Inning]>,
    pub game: Baseball,
    score: RaceScore,
}

impl RaceAttempt {
    /// There must be a secret.
    pub fn new(secrets: Arc<[Inning]>, score: RaceScore) -> Self {
        Self { game: Baseball::new(secrets[0]), secrets, score }
    }

    pub fn guess(&mut self, guess: Inning, voice: Voice) -> Step {
        let score = self.game.guess(guess);
        self.score.scripted |= voice == Voice::Json;
        if !score.is_win() {
            return Step::say(Reply::Scored(score));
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
