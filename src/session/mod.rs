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

use crate::game::baseball::{Baseball, Inning};
use crate::game::coach;
use input::Command;
pub use record::{Game, Leader, League, Measure, Outcome, Record, Report, Scorecard, Table};
pub use reply::{Notice, Prompt, Reason, Refusal, Reply};
use round::{Move, Round};
pub use voice::{Charset, Lang, Voice};

/// What the teacher decides for every session.
#[derive(Clone, Copy, Debug)]
pub struct Settings {
    /// The inning that every baseball game hides, if it is fixed.
    pub secret: Option<Inning>,
    pub coach: bool,
}

/// What a line led to.
#[derive(Debug)]
pub struct Step {
    pub action: Action,
    pub event: Option<Event>,
}

/// How a line is answered.
#[derive(Debug)]
pub enum Action {
    Say(Reply),
    /// The answer lies outside the session.
    Ask(Request),
}

/// A command that concerns the room or the connection.
#[derive(Debug)]
pub enum Request {
    Name(String),
    Resume(String),
    Score,
    Top,
    Charset(Charset),
}

/// News for the classroom. It never holds a secret.
#[derive(Debug)]
pub enum Event {
    Started,
    /// The game goes on, but the ranking is to count it like this.
    Hinted(Report),
    Ended(Report),
}

impl Step {
    fn say(reply: Reply) -> Self {
        Self { action: Action::Say(reply), event: None }
    }

    fn refuse(refusal: Refusal) -> Self {
        Self::say(Reply::Refused(refusal))
    }

    fn ask(request: Request) -> Self {
        Self { action: Action::Ask(request), event: None }
    }

    fn with(self, event: Option<Event>) -> Self {
        Self { event, ..self }
    }
}

#[derive(Debug, Default)]
enum Stage {
    #[default]
    Menu,
    Playing(Round),
    /// Baseball's question whether to play again.
    Replay,
    Closed,
}

/// The part of a session that follows its player to another connection.
#[derive(Debug, Default)]
pub struct Progress {
    stage: Stage,
    /// The last baseball game that was won, for `review`.
    last_win: Option<Box<Baseball>>,
}

impl Progress {
    /// The game in progress as it would count if it were abandoned, if it has a move.
    pub fn unfinished(&self) -> Option<Report> {
        match &self.stage {
            Stage::Playing(round) if round.moves() > 0 => Some(round.report(Outcome::Abandoned)),
            _ => None,
        }
    }
}

/// The state of one dialogue.
#[derive(Debug)]
pub struct Session {
    progress: Progress,
    voice: Voice,
    settings: Settings,
    rng: Xoshiro256PlusPlus,
}

impl Session {
    pub fn new(settings: Settings, lang: Lang, rng: Xoshiro256PlusPlus) -> Self {
        Self { progress: Progress::default(), voice: Voice::Words(lang), settings, rng }
    }

    pub fn voice(&self) -> Voice {
        self.voice
    }

    /// What the session expects next.
    pub fn prompt(&self) -> Prompt {
        match &self.progress.stage {
            Stage::Menu => Prompt::Menu,
            Stage::Playing(round) => round.prompt(),
            Stage::Replay => Prompt::Replay,
            Stage::Closed => Prompt::Closed,
        }
    }

    /// The game in progress, and its moves so far.
    pub fn playing(&self) -> Option<(Game, u32)> {
        match &self.progress.stage {
            Stage::Playing(round) => Some((round.game(), round.moves())),
            _ => None,
        }
    }

    pub fn unfinished(&self) -> Option<Report> {
        self.progress.unfinished()
    }

    /// The baseball game in progress.
    pub fn baseball(&self) -> Option<&Baseball> {
        match &self.progress.stage {
            Stage::Playing(round) => round.baseball(),
            _ => None,
        }
    }

    /// Takes the progress out, to be held. Only a game with a move is worth keeping.
    pub fn suspend(&mut self) -> Progress {
        let mut progress = mem::take(&mut self.progress);
        if progress.unfinished().is_none() {
            progress.stage = Stage::Menu;
        }
        progress
    }

    /// Goes on from progress that another session made.
    pub fn restore(&mut self, progress: Progress) {
        self.progress = progress;
    }

    /// Answers one line.
    pub fn step(&mut self, line: &str) -> Step {
        let input = input::normalize(line);
        if input.is_empty() {
            return Step::say(Reply::Nothing);
        }
        if let Some(command) = Command::parse(&input, line) {
            return self.obey(command);
        }
        match (&mut self.progress.stage, &*input) {
            (Stage::Playing(round), input) => match round.play(input, self.voice, &mut self.rng) {
                Move::Made(reply) => Step::say(reply),
                Move::Last(reply, report) => self.finish(report, reply),
                Move::Refused(refusal) => Step::refuse(refusal),
                Move::Quit => self.quit(),
            },
            (Stage::Menu, "0") | (Stage::Replay, "0" | "2") | (Stage::Closed, _) => self.quit(),
            (Stage::Menu, choice) => match input::game(choice) {
                Some(game) => self.start(game, Reply::Rules(game)),
                None => Step::refuse(Refusal::UnknownGame),
            },
            (Stage::Replay, "1") => self.start(Game::Baseball, Reply::Nothing),
            (Stage::Replay, _) => Step::refuse(Refusal::NotOneOrTwo),
        }
    }

    fn obey(&mut self, command: Command) -> Step {
        match command {
            Command::Help => Step::say(Reply::Help(self.playing().map(|(game, _)| game))),
            Command::Menu => self.leave(Stage::Menu, Reply::Menu),
            Command::Quit => self.quit(),
            Command::Speak(voice) => {
                let before = mem::replace(&mut self.voice, voice);
                Step::say(Reply::VoiceChanged { before })
            }
            Command::Hint | Command::Review if !self.settings.coach => {
                Step::refuse(Refusal::CoachOff)
            }
            Command::Hint => self.hint().unwrap_or(Step::refuse(Refusal::NoBaseballGame)),
            Command::Review => match &self.progress.last_win {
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
        let Stage::Playing(round) = &mut self.progress.stage else { return None };
        let advice = round.hint()?;
        Some(Step::say(Reply::Hint(advice)).with(self.progress.unfinished().map(Event::Hinted)))
    }

    fn start(&mut self, game: Game, reply: Reply) -> Step {
        self.progress.stage = Stage::Playing(Round::new(game, self.settings.secret, &mut self.rng));
        Step::say(reply).with(Some(Event::Started))
    }

    /// Only baseball asks whether to play again. In muk-chi-ba, 1 and 2 were hands a moment ago.
    fn finish(&mut self, report: Report, reply: Reply) -> Step {
        match self.baseball().cloned() {
            Some(game) => {
                self.progress = Progress { stage: Stage::Replay, last_win: Some(Box::new(game)) }
            }
            None => self.progress.stage = Stage::Menu,
        }
        Step::say(reply).with(Some(Event::Ended(report)))
    }

    fn quit(&mut self) -> Step {
        self.leave(Stage::Closed, Reply::Goodbye)
    }

    /// Moves to `next`, abandoning the game in progress.
    fn leave(&mut self, next: Stage, reply: Reply) -> Step {
        let abandoned = self.progress.unfinished().map(Event::Ended);
        self.progress.stage = next;
        Step::say(reply).with(abandoned)
    }
}
