//! What a game tells the session about itself. The rest of the server knows it only through this.

use std::fmt::Debug;

use rand::Rng;
use serde::Serialize;
use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use crate::session::Words;
use crate::session::page::Page;

/// A game's side of the dialogue, implemented by the state of one game in progress.
pub trait Dialogue {
    const ABOUT: About;

    /// What came of one move. Its fields are the keys of script mode's answer.
    type Move: Copy + Debug + Serialize;

    fn start(rng: &mut impl Rng) -> Self;

    fn question(&self) -> &'static Question;

    /// Plays a line, which is trimmed and in lower case. With an outcome, the game is over.
    fn play(
        &mut self,
        input: &str,
        rng: &mut impl Rng,
    ) -> Result<(Self::Move, Option<Outcome>), Mistake>;

    /// Puts a move in Korean or English.
    fn describe(played: Self::Move, page: &mut Page);

    /// What `giveup` reveals. To give up a game that hides nothing is to lose it.
    fn solution(&self) -> Option<String> {
        None
    }
}

/// What is the same in every game of one kind.
pub struct About {
    pub title: Words,
    /// What chooses it at the menu, besides its number.
    pub names: &'static [&'static str],
    /// A few lines, of 80 columns at most.
    pub rules: &'static [Words],
    /// Every way in which `play` can refuse a line.
    pub mistakes: &'static [Mistake],
    pub measure: Measure,
    /// Whether `0` leaves the server, as it does at the menu.
    pub zero_quits: bool,
    /// Whether its end asks "1 to play again, 2 to quit". If not, the menu follows, which is safer
    /// where 1 and 2 were moves a moment ago.
    pub offers_replay: bool,
}

/// A prompt, in words and in script mode.
#[derive(Debug, PartialEq, Eq)]
pub struct Question {
    pub words: Words,
    pub state: &'static str,
    /// What script mode says besides the `state`.
    pub keys: &'static [(&'static str, &'static str)],
}

/// Why a line is no move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// Script mode's `error`.
    pub code: &'static str,
    pub words: Words,
}

impl From<&Mistake> for &'static str {
    fn from(mistake: &Mistake) -> Self {
        mistake.code
    }
}

/// What a game's players are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    GuessesPerWin,
    Wins,
}

#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumCount, EnumString, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Won,
    Lost,
    Abandoned,
}
