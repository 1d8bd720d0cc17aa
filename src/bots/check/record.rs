//! What has happened in one game, for the stages that judge many games together.

use super::formulas::GivenClue;
use crate::game::baseball::Inning;
use crate::game::mukchiba::{Hand, Phase};

#[derive(Clone, Default)]
pub struct Record {
    /// In number baseball, every clue that could be read.
    pub clues: Vec<GivenClue>,
    /// In number baseball, the guess that won.
    pub secret: Option<Inning>,
    /// In muk-chi-ba, every throw whose hands could be read.
    pub throws: Vec<RecordedThrow>,
}

/// Two games in a row on one connection.
pub struct Replayed {
    pub first: Record,
    pub second: Record,
}

#[derive(Clone, Copy)]
pub struct RecordedThrow {
    pub phase: Phase,
    /// The hand that the player's number stands for, whatever the server took it for.
    pub player: Hand,
    pub computer: Hand,
}
