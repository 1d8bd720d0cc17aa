//! One game in progress: reads a move, puts it to the rules, and keeps what the ranking needs.

use rand::Rng;

use super::{Game, Outcome, Prompt, Refusal, Reply, Report, Voice, input};
use crate::game::baseball::{Baseball, Inning};
use crate::game::coach::{self, Advice};
use crate::game::mukchiba::{Hand, Phase, Side, Throw};

/// The state that a game's rules keep.
#[derive(Debug)]
enum Position {
    Baseball(Baseball),
    Mukchiba(Phase),
}

/// What a line meant to the game.
pub enum Move {
    Made(Reply),
    /// The move that ended the game.
    Last(Reply, Report),
    Refused(Refusal),
    Quit,
}

#[derive(Debug)]
pub struct Round {
    position: Position,
    moves: u32,
    moves_before_hint: Option<u32>,
    moves_before_script: Option<u32>,
    ranked: bool,
}

impl Round {
    pub fn new(game: Game, secret: Option<Inning>, rng: &mut impl Rng) -> Self {
        let (position, ranked) = match game {
            Game::Baseball => {
                let inning = secret.unwrap_or_else(|| Inning::random(rng));
                (Position::Baseball(Baseball::new(inning)), secret.is_none())
            }
            Game::Mukchiba => (Position::Mukchiba(Phase::Opening), true),
        };
        Self { position, moves: 0, moves_before_hint: None, moves_before_script: None, ranked }
    }

    pub fn play(&mut self, input: &str, voice: Voice, rng: &mut impl Rng) -> Move {
        let (reply, outcome) = match &mut self.position {
            Position::Baseball(game) => match input.parse() {
                Ok(guess) => {
                    let score = game.guess(guess);
                    (Reply::Scored(score), score.is_win().then_some(Outcome::Won))
                }
                Err(cause) => return Move::Refused(cause.into()),
            },
            Position::Mukchiba(_) if input == "0" => return Move::Quit,
            Position::Mukchiba(phase) => match input::hand(input, *phase) {
                Some(hand) => throw(phase, hand, Hand::random(rng)),
                None => {
                    *phase = phase.after_foul();
                    return Move::Refused(Refusal::NotAHand);
                }
            },
        };
        if voice == Voice::Json {
            self.moves_before_script.get_or_insert(self.moves);
        }
        self.moves = self.moves.saturating_add(1);
        match outcome {
            Some(outcome) => Move::Last(reply, self.report(outcome)),
            None => Move::Made(reply),
        }
    }

    /// The coach's advice, in a game that has a coach.
    pub fn hint(&mut self) -> Option<Advice> {
        let advice = coach::advise(self.baseball()?.clues());
        self.moves_before_hint.get_or_insert(self.moves);
        advice
    }

    pub fn baseball(&self) -> Option<&Baseball> {
        if let Position::Baseball(game) = &self.position { Some(game) } else { None }
    }

    pub fn prompt(&self) -> Prompt {
        match self.position {
            Position::Baseball(_) => Prompt::Guess,
            Position::Mukchiba(phase) => Prompt::Hand(phase),
        }
    }

    pub fn game(&self) -> Game {
        match self.position {
            Position::Baseball(_) => Game::Baseball,
            Position::Mukchiba(_) => Game::Mukchiba,
        }
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn report(&self, outcome: Outcome) -> Report {
        let Self { moves, moves_before_hint, moves_before_script, ranked, .. } = *self;
        Report { game: self.game(), outcome, moves, moves_before_hint, moves_before_script, ranked }
    }
}

fn throw(phase: &mut Phase, player: Hand, computer: Hand) -> (Reply, Option<Outcome>) {
    let result = phase.throw(player, computer);
    let reply = Reply::Thrown { phase: *phase, player, computer, result };
    match result {
        Throw::Next(next) => {
            *phase = next;
            (reply, None)
        }
        Throw::Won(Side::Player) => (reply, Some(Outcome::Won)),
        Throw::Won(Side::Computer) => (reply, Some(Outcome::Lost)),
    }
}
