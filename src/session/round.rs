//! One game: reads a move, puts it to the rules, and keeps what the ranking needs.

use rand::Rng;

use super::{Game, History, Outcome, Prompt, Refusal, Reply, ReplyFormat, Report, Thrown, input};
use crate::game::baseball::{Baseball, Inning};
use crate::game::coach::{self, Advice};
use crate::game::mukchiba::{Hand, Phase, Side, Throw};

/// `review` remarks on a game's first guesses. After so many, the secret was long known.
const REVIEWED_GUESSES: usize = 12;

/// The state that a game's rules keep.
#[derive(Debug)]
enum Position {
    Baseball(Baseball),
    Mukchiba { phase: Phase, last_throw: Option<Thrown> },
}

#[derive(Debug)]
pub struct Round {
    position: Position,
    /// `None` while the game goes on.
    outcome: Option<Outcome>,
    moves: u32,
    moves_before_hint: Option<u32>,
    moves_before_script: Option<u32>,
    /// Whether the teacher chose the secret, which other players are then looking for too.
    secret_fixed: bool,
    last_hint: Option<Advice>,
    /// Whether the game counts nowhere.
    pub(super) practice: bool,
}

impl Round {
    pub fn new(game: Game, secret: Option<Inning>, rng: &mut impl Rng) -> Self {
        let position = match game {
            Game::Baseball => {
                Position::Baseball(Baseball::new(secret.unwrap_or_else(|| Inning::random(rng))))
            }
            Game::Mukchiba => Position::Mukchiba { phase: Phase::Opening, last_throw: None },
        };
        let secret_fixed = secret.is_some() && game == Game::Baseball;
        Self {
            position,
            outcome: None,
            moves: 0,
            moves_before_hint: None,
            moves_before_script: None,
            secret_fixed,
            last_hint: None,
            practice: false,
        }
    }

    pub fn play(
        &mut self,
        input: &str,
        format: ReplyFormat,
        rng: &mut impl Rng,
    ) -> Result<Reply, Refusal> {
        let reply = match &mut self.position {
            Position::Baseball(game) => {
                let score = game.guess(input.parse()?);
                self.outcome = score.is_win().then_some(Outcome::Won);
                Reply::Scored(score)
            }
            Position::Mukchiba { phase, last_throw } => {
                let Some(player) = input::hand(input, *phase) else {
                    *phase = phase.after_foul();
                    return Err(Refusal::NotAHand);
                };
                let computer = Hand::random(rng);
                let thrown = Thrown {
                    phase: *phase,
                    player,
                    computer,
                    result: phase.throw(player, computer),
                };
                match thrown.result {
                    Throw::Next(next) => *phase = next,
                    Throw::Won(Side::Player) => self.outcome = Some(Outcome::Won),
                    Throw::Won(Side::Computer) => self.outcome = Some(Outcome::Lost),
                }
                Reply::Thrown(*last_throw.insert(thrown))
            }
        };
        self.note_format(format);
        self.last_hint = None;
        self.moves = self.moves.saturating_add(1);
        Ok(reply)
    }

    pub fn give_up(&mut self, format: ReplyFormat) -> Reply {
        if self.moves == 0 {
            self.note_format(format);
        }
        self.outcome = Some(match self.position {
            Position::Baseball(_) => Outcome::Abandoned,
            Position::Mukchiba { .. } => Outcome::Lost,
        });
        Reply::GaveUp { game: self.game(), secret: self.revealed_secret() }
    }

    /// The coach's advice, in a game that has a coach.
    pub fn hint(&mut self) -> Option<Reply> {
        let advice = coach::advise(self.baseball()?.clues())?;
        let costs = self.moves_before_hint.is_none() && !self.secret_fixed && !self.practice;
        self.moves_before_hint.get_or_insert(self.moves);
        self.last_hint = Some(advice);
        Some(Reply::Hint { advice, cost: costs.then_some(self.moves) })
    }

    /// The hint that was given since the last guess, if one was.
    #[cfg_attr(not(test), allow(dead_code))]
    pub fn last_hint(&self) -> Option<Advice> {
        self.last_hint
    }

    /// The coach's remarks on a baseball game that is over.
    pub fn review(&self) -> Option<Reply> {
        Some(Reply::Review {
            secret: self.revealed_secret(),
            won: self.outcome? == Outcome::Won,
            guesses: self.moves,
            remarks: coach::review(self.history()?.clues.into_iter().take(REVIEWED_GUESSES)),
        })
    }

    /// The secret, once the player may know it. A fixed one is only ever found, never given away.
    pub fn revealed_secret(&self) -> Option<Inning> {
        let may_know = self.outcome? == Outcome::Won || !self.secret_fixed;
        self.baseball().filter(|_| may_know).map(Baseball::secret)
    }

    pub fn baseball(&self) -> Option<&Baseball> {
        if let Position::Baseball(game) = &self.position { Some(game) } else { None }
    }

    pub fn history(&self) -> Option<History> {
        self.baseball().map(History::of)
    }

    pub fn last_throw(&self) -> Option<Thrown> {
        if let Position::Mukchiba { last_throw, .. } = self.position { last_throw } else { None }
    }

    pub fn prompt(&self) -> Prompt {
        match self.position {
            Position::Baseball(_) => Prompt::Guess,
            Position::Mukchiba { phase, .. } => Prompt::Hand(phase),
        }
    }

    pub fn game(&self) -> Game {
        match self.position {
            Position::Baseball(_) => Game::Baseball,
            Position::Mukchiba { .. } => Game::Mukchiba,
        }
    }

    pub fn moves(&self) -> u32 {
        self.moves
    }

    pub fn outcome(&self) -> Option<Outcome> {
        self.outcome
    }

    /// How the game counts. One that is not over counts as abandoned.
    pub fn report(&self) -> Report {
        let Self { moves, moves_before_hint, moves_before_script, .. } = *self;
        let (game, outcome) = (self.game(), self.outcome.unwrap_or(Outcome::Abandoned));
        Report {
            game,
            outcome,
            moves,
            moves_before_hint,
            moves_before_script,
            ranked: !self.secret_fixed,
        }
    }

    fn note_format(&mut self, format: ReplyFormat) {
        if format == ReplyFormat::Json {
            self.moves_before_script.get_or_insert(self.moves);
        }
    }
}
