//! Number baseball (숫자 야구): find three hidden digits from strikes and balls.

use serde::Serialize;

pub use super::inning::{Ball, Inning, InningError, Score};

/// A guess and what it scored: all that a player ever learns.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct Clue {
    /// What was guessed.
    pub guess: Inning,
    /// What the guess scored.
    #[serde(flatten)]
    pub score: Score,
}

impl Clue {
    /// Whether `secret` would have given this clue.
    pub fn allows(self, secret: Inning) -> bool {
        secret.score(self.guess) == self.score
    }
}

/// The guesses that [`Baseball::history`] remembers.
const HISTORY_LENGTH: usize = 100;

/// One game: a secret and the guesses at it. Its size is bounded, however long it lasts.
///
/// ```
/// use playline::game::baseball::Baseball;
///
/// let mut game = Baseball::new("713".parse()?);
/// assert_eq!(game.guess("671".parse()?).balls(), 2);
/// assert!(game.guess("713".parse()?).is_win());
/// assert_eq!(game.guess_count(), 2);
/// # Ok::<(), playline::game::baseball::InningError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Baseball {
    secret: Inning,
    guess_count: u32,
    /// Past `HISTORY_LENGTH` a repeat is left out, since it tells nothing new.
    guesses: Vec<Inning>,
}

impl Baseball {
    /// A game that hides `secret`.
    pub fn new(secret: Inning) -> Self {
        Self { secret, guess_count: 0, guesses: Vec::new() }
    }

    /// Plays a guess.
    pub fn guess(&mut self, guess: Inning) -> Score {
        if self.guesses.len() < HISTORY_LENGTH || !self.guesses.contains(&guess) {
            self.guesses.push(guess);
        }
        self.guess_count = self.guess_count.saturating_add(1);
        self.secret.score(guess)
    }

    /// How many guesses have been played, repeats included.
    pub fn guess_count(&self) -> u32 {
        self.guess_count
    }

    /// Every clue so far, in the order of play. After the first hundred, repeats are left out.
    pub fn clues(&self) -> impl Iterator<Item = Clue> {
        self.guesses.iter().map(|&guess| Clue { guess, score: self.secret.score(guess) })
    }

    /// The first hundred clues as they were played, repeats included.
    pub fn history(&self) -> impl Iterator<Item = Clue> {
        self.clues().take(HISTORY_LENGTH)
    }

    pub(crate) fn secret(&self) -> Inning {
        self.secret
    }
}
