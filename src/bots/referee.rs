//! Follows one game, and checks each answer against the rules, whether it came as JSON or as text.

use clap::ValueEnum;

use crate::game::baseball::{Clue, Inning, Score};
use crate::game::mukchiba::{Hand, Phase, Side, Throw};

/// The games that the referee knows, with their numbers on the menu.
#[derive(Clone, Copy, Debug, PartialEq, ValueEnum)]
pub enum Game {
    Baseball = 1,
    Mukchiba = 2,
}

/// What a server asks for.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Prompt {
    Menu,
    Guess,
    Replay,
    Hand(Phase),
}

/// What a server has said to one line.
#[derive(Debug, Default)]
pub struct Answer {
    pub is_error: bool,
    /// Strikes and balls, which need not be a possible score.
    pub score: Option<(u8, u8)>,
    /// The player's and the computer's.
    pub hands: Option<(Hand, Hand)>,
    pub throw: Option<Throw>,
    pub prompt: Option<Prompt>,
}

/// How an answer is wrong, with what would have been right.
#[derive(Debug, strum::Display)]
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
    /// The secrets that fit every answer so far. There is always one.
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

    pub fn prompt(&self) -> Prompt {
        match self {
            Self::Baseball(_) => Prompt::Guess,
            Self::Mukchiba(phase) => Prompt::Hand(*phase),
        }
    }

    /// How many moves are worth making. A `choice` is an index among them.
    pub fn choices(&self) -> usize {
        match self {
            Self::Baseball(secrets) => secrets.len(),
            Self::Mukchiba(phase) => phase.hands().len(),
        }
    }

    /// A hand goes by its number, so that the two numberings are checked too.
    pub fn line(&self, choice: usize) -> String {
        match self {
            Self::Baseball(secrets) => secrets[choice].to_string(),
            Self::Mukchiba(_) => (choice + 1).to_string(),
        }
    }

    /// Checks the answer to `choice`, and tells who has won if that ends the game.
    pub fn judge(&mut self, choice: usize, answer: &Answer) -> Result<Option<Side>, Violation> {
        match self {
            _ if answer.is_error => return Err(Violation::Refused),
            Self::Baseball(secrets) => {
                let (strikes, balls) = answer.score.ok_or(Violation::NoScore)?;
                let score = Score::new(strikes, balls).ok_or(Violation::Score)?;
                let clue = Clue { guess: secrets[choice], score };
                if !secrets.iter().any(|&secret| clue.allows(secret)) {
                    return Err(Violation::Score);
                }
                secrets.retain(|&secret| clue.allows(secret));
                if score.is_win() {
                    return Ok(Some(Side::Player));
                }
            }
            Self::Mukchiba(phase) => {
                let shown = phase.hands()[choice];
                let hands = answer.hands.filter(|&(player, _)| player == shown);
                let (_, computer) = hands.ok_or(Violation::Hands(shown))?;
                match phase.throw(shown, computer) {
                    due if answer.throw != Some(due) => return Err(Violation::Throw(*phase, due)),
                    Throw::Next(next) => *phase = next,
                    Throw::Won(winner) => return Ok(Some(winner)),
                }
            }
        }
        let due = self.prompt();
        if answer.prompt == Some(due) { Ok(None) } else { Err(Violation::Prompt(due)) }
    }
}
