//! Follows one game, and checks each answer against the rules, whether it came as JSON or as text.

use std::fmt;

use clap::ValueEnum;
use rand::{Rng, RngExt};

use crate::game::baseball::{Clue, Inning, Score};
use crate::game::mukchiba::{Hand, Phase, Side, Throw};

/// The games that the referee knows, with their numbers on the menu.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Game {
    Baseball = 1,
    Mukchiba = 2,
}

impl Game {
    /// The line that chooses this game at a menu.
    pub fn menu_line(self) -> String {
        (self as u8).to_string()
    }
}

/// What a server asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prompt {
    Menu,
    Guess,
    Replay,
    Hand(Phase),
}

/// A move in either game. It is displayed as the line that makes it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Guess(Inning),
    /// A hand goes by its number, from 1 to 3, so that the two numberings are checked too.
    Hand(usize),
}

impl fmt::Display for Move {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Guess(guess) => write!(formatter, "{guess}"),
            Self::Hand(number) => write!(formatter, "{number}"),
        }
    }
}

/// Strikes and balls as a server has counted them, which need not be a possible score.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Counts {
    pub strikes: u8,
    pub balls: u8,
}

/// The two hands of one throw.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hands {
    pub player: Hand,
    pub computer: Hand,
}

/// What a server has said to one line.
#[derive(Debug, Default)]
pub struct Answer {
    pub is_error: bool,
    pub counts: Option<Counts>,
    pub hands: Option<Hands>,
    pub throw: Option<Throw>,
    pub prompt: Option<Prompt>,
}

impl Answer {
    /// Whether it says that either side has won the game.
    pub fn shows_a_win(&self) -> bool {
        matches!(self.counts, Some(Counts { strikes: 3, .. }))
            || matches!(self.throw, Some(Throw::Won(_)))
    }
}

/// How an answer is wrong, with what would have been right.
#[derive(Clone, Copy, Debug, strum::Display)]
pub enum Violation {
    #[strum(to_string = "refuses a good line")]
    Refused,
    #[strum(to_string = "has no score")]
    NoScore,
    #[strum(to_string = "fits no secret")]
    Score,
    #[strum(to_string = "does not show the player's {0} and the computer's hand")]
    Hands(Hand),
    #[strum(to_string = "breaks muk-chi-ba's rules")]
    Throw(Phase, Throw),
    #[strum(to_string = "has the wrong state or turn")]
    Prompt(Prompt),
}

pub enum Referee {
    /// The secrets that fit every answer so far. There is always at least one.
    Baseball(Vec<Inning>),
    Mukchiba(Phase),
}

impl Referee {
    pub fn new(game: Game) -> Self {
        match game {
            Game::Baseball => Self::Baseball(Inning::all().to_vec()),
            Game::Mukchiba => Self::Mukchiba(Phase::Opening),
        }
    }

    /// The prompt that is due while the game goes on.
    pub fn prompt(&self) -> Prompt {
        match self {
            Self::Baseball(_) => Prompt::Guess,
            Self::Mukchiba(phase) => Prompt::Hand(*phase),
        }
    }

    /// Draws any hand, or a guess that could be the secret.
    pub fn choose_move(&self, rng: &mut impl Rng) -> Move {
        match self {
            Self::Baseball(secrets) => Move::Guess(secrets[rng.random_range(0..secrets.len())]),
            Self::Mukchiba(_) => Move::Hand(rng.random_range(1..=3)),
        }
    }

    /// Checks the answer to `played`, and tells who has won if that ends the game.
    pub fn judge(&mut self, played: Move, answer: &Answer) -> Result<Option<Side>, Violation> {
        if answer.is_error {
            return Err(Violation::Refused);
        }
        let winner = match (&mut *self, played) {
            (Self::Baseball(secrets), Move::Guess(guess)) => judge_guess(secrets, guess, answer)?,
            (Self::Mukchiba(phase), Move::Hand(number)) => judge_throw(phase, number, answer)?,
            _ => unreachable!("{played} is a move of the other game"),
        };
        if winner.is_none() && answer.prompt != Some(self.prompt()) {
            return Err(Violation::Prompt(self.prompt()));
        }
        Ok(winner)
    }
}

fn judge_guess(
    secrets: &mut Vec<Inning>,
    guess: Inning,
    answer: &Answer,
) -> Result<Option<Side>, Violation> {
    let counts = answer.counts.ok_or(Violation::NoScore)?;
    let score = Score::new(counts.strikes, counts.balls).ok_or(Violation::Score)?;
    let clue = Clue { guess, score };
    if !secrets.iter().any(|&secret| clue.allows(secret)) {
        return Err(Violation::Score);
    }
    secrets.retain(|&secret| clue.allows(secret));
    if score.is_win() { Ok(Some(Side::Player)) } else { Ok(None) }
}

fn judge_throw(
    phase: &mut Phase,
    number: usize,
    answer: &Answer,
) -> Result<Option<Side>, Violation> {
    let thrown = phase.hands()[number - 1];
    let hands = match answer.hands {
        Some(hands) if hands.player == thrown => hands,
        _ => return Err(Violation::Hands(thrown)),
    };
    let due = phase.throw(hands.player, hands.computer);
    if answer.throw != Some(due) {
        return Err(Violation::Throw(*phase, due));
    }
    match due {
        Throw::Next(next) => {
            *phase = next;
            Ok(None)
        }
        Throw::Won(winner) => Ok(Some(winner)),
    }
}
