//! A round is one game from the menu, of any kind, with what the ranking needs to know about it.
//! The games of a race or an exam are not rounds.

use rand::Rng;

use super::games::baseball::{Hint, Review};
use super::{Game, Outcome, Position, Refusal, Reply, ReplyFormat, Report};
use crate::game::baseball::{Baseball, Inning};
use crate::game::coach::{self, Advice};

#[derive(Debug)]
pub struct Round {
    position: Position,
    /// How the game counts. Its outcome is `Abandoned` until the game is won or lost.
    report: Report,
    is_over: bool,
    last_hint: Option<Advice>,
    /// Whether this is a practice game, which is neither stored nor ranked.
    pub(super) practice: bool,
}

impl Round {
    /// `secret` is the one that the teacher has fixed for every baseball game.
    pub fn new(game: Game, secret: Option<Inning>, rng: &mut impl Rng) -> Self {
        let fixed_secret = if game == Game::Baseball { secret } else { None };
        let report = Report {
            game,
            outcome: Outcome::Abandoned,
            moves: 0,
            moves_before_hint: None,
            moves_before_script: None,
            secret_fixed: fixed_secret.is_some(),
        };
        let position = match fixed_secret {
            Some(secret) => Position::Baseball(Baseball::new(secret)),
            None => game.start(rng),
        };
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
        let secret = if self.may_tell_the_secret() { Some(solution) } else { None };
        Reply::GaveUp { secret }
    }

    /// The coach's advice, in a game that has a coach.
    pub fn hint(&mut self) -> Option<Hint> {
        let advice = coach::advise(self.baseball()?.clues())?;
        // The ranking counts a game as abandoned at its first hint. So only that hint has a cost,
        // and only in a game that would have been ranked.
        let mut cost = None;
        if self.report.moves_before_hint.is_none() {
            self.report.moves_before_hint = Some(self.report.moves);
            if !self.report.secret_fixed && !self.practice {
                cost = Some(self.report.moves);
            }
        }
        self.last_hint = Some(advice);
        Some(Hint { candidates: advice.candidates, guess: advice.guess, cost })
    }

    /// The hint that was given since the last guess, if one was.
    pub fn last_hint(&self) -> Option<Advice> {
        self.last_hint
    }

    pub fn review(&self) -> Option<Review> {
        let game = self.baseball()?;
        let won = self.outcome()? == Outcome::Won;
        Some(Review::of(game, self.revealed_secret(), won))
    }

    pub fn revealed_secret(&self) -> Option<Inning> {
        let game = self.baseball()?;
        if self.may_tell_the_secret() { Some(game.secret()) } else { None }
    }

    /// A secret is told once the game is over. But a fixed secret is not told to a player who gives
    /// up, because the others are still looking for it.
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
        if self.is_over { Some(self.report.outcome) } else { None }
    }

    pub fn report(&self) -> Report {
        self.report
    }

    /// Notes how many moves were made by hand before the first one in script mode.
    fn note_format(&mut self, format: ReplyFormat) {
        if format == ReplyFormat::Json && self.report.moves_before_script.is_none() {
            self.report.moves_before_script = Some(self.report.moves);
        }
    }
}
