//! One player's dialogue, as a state machine: a line goes in, and a [`Step`] comes out.
//!
//! It knows no socket and no clock, and its replies hold meaning, not words.

mod input;
mod record;
mod reply;
mod round;
mod voice;
pub mod wording;

use std::mem;

use rand::rngs::Xoshiro256PlusPlus;

use crate::game::baseball::{Baseball, Clue, Inning};
use crate::game::coach;
use input::Command;
pub use record::{Game, Leader, League, Measure, Outcome, Record, Report, Standing, Table};
pub use reply::{Answer, Notice, Prompt, Reason, Refusal, Reply};
use round::{Move, Round};
pub use voice::{Charset, HintOrder, Lang, Voice};

/// What the teacher decides for the whole room. A session is given them at each step.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The inning that every baseball game hides, if it is fixed.
    pub secret: Option<Inning>,
    pub coach: bool,
    pub hint_order: HintOrder,
}

/// What a line led to.
#[derive(Debug)]
pub struct Step {
    pub action: Action,
    /// The game that the line ended, for the room to count.
    pub ended: Option<Report>,
}

/// How a line is answered.
#[derive(Debug)]
pub enum Action {
    Say(Reply),
    /// The answer lies outside the session.
    Ask(Request),
}

/// A command that concerns the room.
#[derive(Debug)]
pub enum Request {
    Name(String),
    Resume(String),
    Score,
    Top,
}

impl Step {
    fn say(reply: Reply) -> Self {
        Self { action: Action::Say(reply), ended: None }
    }

    fn refuse(refusal: Refusal) -> Self {
        Self::say(Reply::Refused(refusal))
    }

    fn ask(request: Request) -> Self {
        Self { action: Action::Ask(request), ended: None }
    }
}

#[derive(Debug)]
enum Stage {
    Menu,
    Playing(Round),
    /// Baseball's question whether to play again.
    Replay,
    Closed,
}

/// The state of one dialogue.
#[derive(Debug)]
pub struct Session {
    stage: Stage,
    /// The last baseball game that was won, for `review`.
    last_win: Option<Box<Baseball>>,
    voice: Voice,
    rng: Xoshiro256PlusPlus,
}

impl Session {
    pub fn new(lang: Lang, rng: Xoshiro256PlusPlus) -> Self {
        Self { stage: Stage::Menu, last_win: None, voice: Voice::Words(lang), rng }
    }

    pub fn voice(&self) -> Voice {
        self.voice
    }

    /// What the session expects next.
    pub fn prompt(&self) -> Prompt {
        match &self.stage {
            Stage::Menu => Prompt::Menu,
            Stage::Playing(round) => round.prompt(),
            Stage::Replay => Prompt::Replay,
            Stage::Closed => Prompt::Closed,
        }
    }

    /// The game in progress, and its moves so far.
    pub fn playing(&self) -> Option<(Game, u32)> {
        match &self.stage {
            Stage::Playing(round) => Some((round.game(), round.moves())),
            _ => None,
        }
    }

    /// The game in progress as it would count if it were abandoned, if it has a move.
    pub fn unfinished(&self) -> Option<Report> {
        match &self.stage {
            Stage::Playing(round) if round.moves() > 0 => Some(round.report(Outcome::Abandoned)),
            _ => None,
        }
    }

    /// The baseball game in progress.
    pub fn baseball(&self) -> Option<&Baseball> {
        match &self.stage {
            Stage::Playing(round) => round.baseball(),
            _ => None,
        }
    }

    /// The guesses of the baseball game in progress.
    pub fn clues(&self) -> Vec<Clue> {
        self.baseball().into_iter().flat_map(Baseball::first_clues).collect()
    }

    /// What belongs to the connection rather than to the player.
    pub fn voice_and_rng(&self) -> (Voice, Xoshiro256PlusPlus) {
        (self.voice, self.rng.clone())
    }

    /// Goes on over another connection. Only a game with a move is worth going on with.
    pub fn resume(&mut self, connections_own: (Voice, Xoshiro256PlusPlus)) {
        (self.voice, self.rng) = connections_own;
        if self.unfinished().is_none() {
            self.stage = Stage::Menu;
        }
    }

    /// Goes back to the menu, and gives the game that this abandons.
    pub fn abandon(&mut self) -> Option<Report> {
        self.leave(Stage::Menu, Reply::Nothing).ended
    }

    /// Answers one line.
    pub fn step(&mut self, line: &str, rules: &Rules) -> Step {
        let input = input::normalize(line);
        if input.is_empty() {
            return Step::say(Reply::Nothing);
        }
        if let Some(command) = Command::parse(&input, line) {
            return self.obey(command, rules);
        }
        match (&mut self.stage, &*input) {
            (Stage::Playing(round), input) => match round.play(input, self.voice, &mut self.rng) {
                Move::Made(reply) => Step::say(reply),
                Move::Last(reply, report) => self.finish(report, reply),
                Move::Refused(refusal) => Step::refuse(refusal),
                Move::Quit => self.quit(),
            },
            (Stage::Menu, "0") | (Stage::Replay, "0" | "2") | (Stage::Closed, _) => self.quit(),
            (Stage::Menu, choice) => match input::game(choice) {
                Some(game) => self.start(game, rules, Reply::Rules(game)),
                None => Step::refuse(Refusal::UnknownGame),
            },
            (Stage::Replay, "1") => self.start(Game::Baseball, rules, Reply::Nothing),
            (Stage::Replay, _) => Step::refuse(Refusal::NotOneOrTwo),
        }
    }

    fn obey(&mut self, command: Command, rules: &Rules) -> Step {
        match command {
            Command::Help => Step::say(Reply::Help(self.playing().map(|(game, _)| game))),
            Command::Menu => self.leave(Stage::Menu, Reply::Menu),
            Command::Quit => self.quit(),
            Command::Speak(voice) => {
                let before = mem::replace(&mut self.voice, voice);
                Step::say(Reply::VoiceChanged { before })
            }
            Command::Charset(charset) => Step::say(Reply::CharsetChanged(charset)),
            Command::Hint | Command::Review if !rules.coach => Step::refuse(Refusal::CoachOff),
            Command::Hint => self.hint().unwrap_or(Step::refuse(Refusal::NoBaseballGame)),
            Command::Review => match &self.last_win {
                Some(game) => Step::say(Reply::Review {
                    secret: game.secret(),
                    guesses: game.guess_count(),
                    remarks: coach::review(game),
                }),
                None => Step::refuse(Refusal::NothingToReview),
            },
            Command::Ask(request) => Step::ask(request),
        }
    }

    fn hint(&mut self) -> Option<Step> {
        let Stage::Playing(round) = &mut self.stage else { return None };
        Some(Step::say(Reply::Hint(round.hint()?)))
    }

    fn start(&mut self, game: Game, rules: &Rules, reply: Reply) -> Step {
        self.stage = Stage::Playing(Round::new(game, rules.secret, &mut self.rng));
        Step::say(reply)
    }

    /// Only baseball asks whether to play again. In muk-chi-ba, 1 and 2 were hands a moment ago.
    fn finish(&mut self, report: Report, reply: Reply) -> Step {
        match self.baseball().cloned() {
            Some(game) => (self.stage, self.last_win) = (Stage::Replay, Some(Box::new(game))),
            None => self.stage = Stage::Menu,
        }
        Step { action: Action::Say(reply), ended: Some(report) }
    }

    fn quit(&mut self) -> Step {
        self.leave(Stage::Closed, Reply::Goodbye)
    }

    /// Moves to `next`, abandoning the game in progress.
    fn leave(&mut self, next: Stage, reply: Reply) -> Step {
        let ended = self.unfinished();
        self.stage = next;
        Step { action: Action::Say(reply), ended }
    }
}
