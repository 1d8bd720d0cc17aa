//! One everyday game, of any kind, and what the ranking needs to know about it.

use rand::Rng;

use super::games::baseball::{Hint, Review};
use super::{Game, Outcome, Position, Refusal, Reply, ReplyFormat, Report};
use crate::game::baseball::{Baseball, Inning};
use crate::game::coach::{self, Advice};

#[derive(Debug)]
pub struct Round {
    position: Position,
    /// How the game counts. Until it is over, that is as abandoned.
    report: Report,
    is_over: bool,
    last_hint: Option<Advice>,
    /// Whether the game counts nowhere.
    pub(super) practice: bool,
}

impl Round {
    /// `secret` is the one that the teacher has fixed for every baseball game.
    pub fn new(game: Game, secret: Option<Inning>, rng: &mut impl Rng) -> Self {
        let fixed = secret.filter(|_| game == Game::Baseball).map(Baseball::new);
        let report = Report {
            game,
            outcome: Outcome::Abandoned,
            moves: 0,
            moves_before_hint: None,
            moves_before_script: None,
            secret_fixed: fixed.is_some(),
        };
        let position = fixed.map_or_else(|| game.start(rng), Position::Baseball);
        Self { position, report, is_over: false, last_hint: None, practice: false }
    }

    pub fn play(&mut self, input: &str, format: ReplyFormat, rng: &mut impl Rng) -> Reply {
        let (played, outcome) = match self.position.play(input, rng) {
            Ok(result) => result,
            Err(mistake) => return Reply::Refused(Refusal::Mistake(mistake)),
        };
        self.note_format(format);
        self.report.moves = self.report.moves.saturating_add(1);
        self.last_hint = None;
        if let Some(outcome) = outcome {
            self.report.outcome = outcome;
            self.is_over = true;
        }
        Reply::Moved(played)
    }

    pub fn give_up(&mut self, format: ReplyFormat) -> Reply {
        if self.report.moves == 0 {
            self.note_format(format);
        }
        self.is_over = true;
        let Some(solution) = self.position.solution() else {
            self.report.outcome = Outcome::Lost;
            return Reply::Conceded;
        };
        Reply::GaveUp { secret: self.may_tell_the_secret().then_some(solution) }
    }

    /// The coach's advice, in a game that has a coach.
    pub fn hint(&mut self) -> Option<Hint> {
        let advice @ Advice { candidates, guess } = coach::advise(self.baseball()?.clues())?;
        let Report { moves, moves_before_hint, secret_fixed, .. } = self.report;
        let costs = moves_before_hint.is_none() && !secret_fixed && !self.practice;
        self.report.moves_before_hint.get_or_insert(moves);
        self.last_hint = Some(advice);
        Some(Hint { candidates, guess, cost: costs.then_some(moves) })
    }

    /// The hint that was given since the last guess, if one was.
    pub fn last_hint(&self) -> Option<Advice> {
        self.last_hint
    }

    pub fn review(&self) -> Option<Review> {
        Some(Review::of(self.baseball()?, self.revealed_secret(), self.outcome()? == Outcome::Won))
    }

    pub fn revealed_secret(&self) -> Option<Inning> {
        self.baseball().filter(|_| self.may_tell_the_secret()).map(Baseball::secret)
    }

    /// Others are still looking for a fixed secret, so that is only ever found, never given away.
    fn may_tell_the_secret(&self) -> bool {
        self.is_over && (self.report.outcome == Outcome::Won || !self.report.secret_fixed)
    }

    pub fn baseball(&self) -> Option<&Baseball> {
        if let Position::Baseball(game) = &self.position { Some(game) } else { None }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    pub fn game(&self) -> Game {
        self.report.game
    }

    pub fn moves(&self) -> u32 {
        self.report.moves
    }

    /// `None` while the game goes on.
    pub fn outcome(&self) -> Option<Outcome> {
        self.is_over.then_some(self.report.outcome)
    }

    pub fn report(&self) -> Report {
        self.report
    }

    fn note_format(&mut self, format: ReplyFormat) {
        if format == ReplyFormat::Json {
            self.report.moves_before_script.get_or_insert(self.report.moves);
        }
    }
}
