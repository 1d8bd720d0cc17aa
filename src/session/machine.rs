//! The state machine: where a dialogue stands, and what each line does to it.

use std::mem;
use std::sync::Arc;

use rand::rngs::Xoshiro256PlusPlus;

use super::games::baseball::read_guess;
use super::input::{self, Command};
use super::{
    Event, Exam, Game, History, Lang, Prompt, RaceAttempt, Refusal, Reply, ReplyFormat, Report,
    Request, Round, Rules, Step,
};
use crate::game::baseball::Baseball;

#[derive(Debug)]
enum Stage {
    Menu,
    Playing(Round),
    /// After this game: the question whether to play it again, or else the menu.
    Over(Arc<Round>),
    Race(Box<RaceAttempt>),
    /// The menu, for a player whose next guess may have been on its way when the race ended.
    RaceEnded,
    Exam(Box<Exam>),
    Closed,
}

/// The state of one dialogue.
#[derive(Debug)]
pub struct Session {
    stage: Stage,
    /// Whether a bare `name` has made the next line a name.
    asking_name: bool,
    /// The last baseball game that was won or given up, for `review`.
    last_baseball: Option<Arc<Round>>,
    format: ReplyFormat,
    rng: Xoshiro256PlusPlus,
}

impl Session {
    pub fn new(rules: &Rules, lang: Lang, rng: Xoshiro256PlusPlus) -> Self {
        let format = ReplyFormat::Words(lang);
        let mut session =
            Self { stage: Stage::Menu, asking_name: false, last_baseball: None, format, rng };
        session.start_afresh(rules);
        session
    }

    /// Answers one line.
    pub fn step(&mut self, line: &str, rules: &Rules) -> Step {
        let input = input::normalize(line);
        if input.is_empty() {
            self.asking_name = false;
            return Step::say(Reply::Nothing);
        }
        match Command::parse(&input, line) {
            Some(command) if !self.asking_name || command.is_never_a_name() => {
                self.run_command(command, rules)
            }
            _ if self.asking_name => Step::ask(Request::Name(input::trim(line).into())),
            _ => self.answer_prompt(&input, rules),
        }
    }

    /// After a bare `name`, the session goes on asking until the room has taken one.
    pub fn stop_asking_name(&mut self) {
        self.asking_name = false;
    }

    /// Takes a line that is no command as the answer to the prompt.
    fn answer_prompt(&mut self, input: &str, rules: &Rules) -> Step {
        let prompt = self.prompt();
        match (&mut self.stage, prompt, input) {
            (_, Prompt::Menu, "0") | (_, Prompt::Replay, "0" | "2") | (Stage::Closed, ..) => {
                self.quit()
            }
            (_, Prompt::Move(game, _), "0") if game.about().zero_quits => self.quit(),
            (Stage::Playing(round), ..) => {
                let reply = round.play(input, self.format, &mut self.rng);
                self.after_move(reply)
            }
            (Stage::Race(attempt), ..) => {
                let step = read_guess(input)
                    .map_or_else(Step::refuse_guess, |guess| attempt.guess(guess, self.format));
                if attempt.is_over() {
                    self.stage = Stage::Menu;
                }
                step
            }
            (Stage::Exam(exam), ..) => {
                let step = read_guess(input)
                    .map_or_else(Step::refuse_guess, |guess| Step::say(exam.guess(guess)));
                if exam.score.is_finished() {
                    step.with(self.leave(Stage::Menu, Reply::Nothing).event)
                } else {
                    step
                }
            }
            (Stage::RaceEnded, ..) if read_guess(input).is_ok() => Step::refuse(Refusal::NoRace),
            (Stage::Over(round), Prompt::Replay, "1") => {
                let game = round.game();
                self.start(game, rules, Reply::Nothing)
            }
            (_, Prompt::Replay, _) => Step::refuse(Refusal::NotOneOrTwo),
            _ => match Game::chosen_by(input) {
                Some(game) => self.start(game, rules, Reply::Introduction),
                None => Step::refuse(Refusal::UnknownGame),
            },
        }
    }

    fn run_command(&mut self, command: Command, rules: &Rules) -> Step {
        match (command, &mut self.stage) {
            (Command::Help, _) => Step::say(Reply::Help),
            (Command::Menu, _) => self.leave(Stage::Menu, Reply::Introduction),
            (Command::Quit, _) => self.quit(),
            (Command::Format(format @ ReplyFormat::Words(_)), Stage::Exam(_)) => {
                self.format = format;
                self.leave(Stage::Menu, Reply::Withdrew)
            }
            (Command::Format(format), _) => {
                Step::say(Reply::FormatChanged { before: mem::replace(&mut self.format, format) })
            }
            (Command::Charset(charset), _) => Step::say(Reply::CharsetChanged(charset)),
            (Command::GiveUp, Stage::Playing(round)) => {
                let reply = round.give_up(self.format);
                self.after_move(reply)
            }
            (Command::GiveUp, Stage::Race(_) | Stage::Exam(_)) => {
                self.leave(Stage::Menu, Reply::Withdrew)
            }
            (Command::GiveUp, _) => Step::refuse(Refusal::NoGame),
            (Command::History, _) => Step::say_or(
                self.baseball()
                    .or(self.round().and_then(Round::baseball))
                    .map(History::of)
                    .map(Reply::History),
                Refusal::NoBaseballGame,
            ),
            (Command::Hint | Command::Review, _) if !rules.coach => Step::refuse(Refusal::CoachOff),
            (Command::Hint, Stage::Race(_) | Stage::Exam(_)) => {
                Step::refuse(Refusal::HintInContest)
            }
            (Command::Hint, Stage::Playing(round)) => {
                Step::say_or(round.hint().map(Reply::Hint), Refusal::NoBaseballGame)
            }
            (Command::Hint, _) => Step::refuse(Refusal::NoBaseballGame),
            (Command::Review, _) => Step::say_or(
                self.last_baseball.as_deref().and_then(Round::review).map(Reply::Review),
                Refusal::NothingToReview,
            ),
            (Command::Ask(request), _) => self.ask_room(request),
        }
    }

    fn ask_room(&mut self, request: Request) -> Step {
        match (request, self.format) {
            // A script counts on every command being one line, and gets `name_missing`.
            (Request::Name(name), ReplyFormat::Words(_)) if name.is_empty() => {
                self.asking_name = true;
                Step::say(Reply::AskName)
            }
            (Request::Exam, ReplyFormat::Words(_)) => Step::refuse(Refusal::ExamIsForScripts),
            (request @ Request::Resume(_), _) => {
                self.asking_name = false;
                Step::ask(request)
            }
            (request, _) => Step::ask(request),
        }
    }

    fn start(&mut self, game: Game, rules: &Rules, reply: Reply) -> Step {
        let round = Round::new(game, rules.secret, &mut self.rng);
        self.leave(Stage::Playing(round), reply)
    }

    /// Moves on, if the move that got `reply` has ended the game.
    fn after_move(&mut self, reply: Reply) -> Step {
        let mut step = Step::say(reply);
        if self.round().is_some_and(|round| round.outcome().is_some())
            && let Stage::Playing(round) = mem::replace(&mut self.stage, Stage::Menu)
        {
            let round = Arc::new(round);
            step.event = (!round.practice).then(|| Event::GameEnded(round.report()));
            if round.game() == Game::Baseball {
                self.last_baseball = Some(round.clone());
            }
            self.stage = Stage::Over(round);
        }
        step
    }

    fn quit(&mut self) -> Step {
        self.asking_name = false;
        self.leave(Stage::Closed, Reply::Goodbye)
    }

    /// Moves to `next`, abandoning the game in progress.
    fn leave(&mut self, next: Stage, reply: Reply) -> Step {
        let event = match &self.stage {
            Stage::Exam(exam) => exam.has_a_guess().then_some(Event::ExamEnded(exam.score)),
            _ => self.unfinished().map(Event::GameEnded),
        };
        self.stage = next;
        Step::say(reply).with(event)
    }

    /// Goes back to the menu, and gives the game or the exam that this abandons.
    pub fn abandon(&mut self) -> Option<Event> {
        self.leave(Stage::Menu, Reply::Nothing).event
    }

    /// Drops whatever is in progress, uncounted.
    pub fn enter_race(&mut self, attempt: RaceAttempt) {
        self.stage = Stage::Race(Box::new(attempt));
    }

    pub fn end_race(&mut self) {
        if let Stage::Race(_) = self.stage {
            self.stage = Stage::RaceEnded;
        }
    }

    /// Drops whatever is in progress, uncounted.
    pub fn start_exam(&mut self, exam: Exam) {
        self.stage = Stage::Exam(Box::new(exam));
    }

    pub fn is_in_an_exam(&self) -> bool {
        matches!(self.stage, Stage::Exam(_))
    }

    /// Goes where a newcomer starts, unless a game with a move is in progress.
    pub fn start_afresh(&mut self, rules: &Rules) {
        if !self.has_progress() {
            let round = rules.first_game.map(|game| Round::new(game, rules.secret, &mut self.rng));
            self.stage = round.map_or(Stage::Menu, Stage::Playing);
        }
    }

    /// What belongs to the connection rather than to the player.
    pub fn format_and_rng(&self) -> (ReplyFormat, Xoshiro256PlusPlus) {
        (self.format, self.rng.clone())
    }

    /// Goes on over another connection.
    pub fn reconnect(&mut self, format_and_rng: (ReplyFormat, Xoshiro256PlusPlus)) {
        (self.format, self.rng) = format_and_rng;
        self.asking_name = false;
        if let Stage::Closed = self.stage {
            self.stage = Stage::Menu;
        }
    }

    pub fn format(&self) -> ReplyFormat {
        self.format
    }

    /// What the session expects next.
    pub fn prompt(&self) -> Prompt {
        match &self.stage {
            _ if self.asking_name => Prompt::Name,
            Stage::Playing(round) => Prompt::Move(round.game(), round.position().question()),
            Stage::Over(round) if round.game().about().offers_replay => Prompt::Replay,
            Stage::Race(attempt) => attempt.prompt(),
            Stage::Exam(exam) => exam.prompt(),
            Stage::Menu | Stage::Over(_) | Stage::RaceEnded => Prompt::Menu,
            Stage::Closed => Prompt::Closed,
        }
    }

    /// The game in progress, or else the one that has just ended.
    pub fn round(&self) -> Option<&Round> {
        match &self.stage {
            Stage::Playing(round) => Some(round),
            Stage::Over(round) => Some(round),
            _ => None,
        }
    }

    /// The game in progress, and its moves so far.
    pub fn playing(&self) -> Option<(Game, u32)> {
        match &self.stage {
            Stage::Playing(round) => Some((round.game(), round.moves())),
            _ => self.baseball().map(|game| (Game::Baseball, game.guess_count())),
        }
    }

    /// The game in progress as it would count if it were abandoned, if it has a move and counts.
    pub fn unfinished(&self) -> Option<Report> {
        let Stage::Playing(round) = &self.stage else { return None };
        (round.moves() > 0 && !round.practice).then(|| round.report())
    }

    /// Whether there is anything in progress that a player would want to come back to.
    pub fn has_progress(&self) -> bool {
        match &self.stage {
            Stage::Playing(round) => round.moves() > 0,
            stage => matches!(stage, Stage::Race(_) | Stage::Exam(_)),
        }
    }

    /// Says whether the everyday game in progress is practice. Its first move settles that.
    pub fn set_practice(&mut self, practice: bool) {
        if let Stage::Playing(round) = &mut self.stage
            && round.moves() == 0
        {
            round.practice = practice;
        }
    }

    /// Whether [`Self::round`] is a practice game, which gives no [`Event`].
    pub fn is_practice(&self) -> bool {
        self.round().is_some_and(|round| round.practice)
    }

    /// Whether the prompt asks for the first move of a practice game.
    pub fn starts_practice(&self) -> bool {
        !self.asking_name
            && matches!(&self.stage, Stage::Playing(round) if round.practice && round.moves() == 0)
    }

    /// The baseball game in progress.
    pub fn baseball(&self) -> Option<&Baseball> {
        match &self.stage {
            Stage::Playing(round) => round.baseball(),
            Stage::Race(attempt) => Some(&attempt.game),
            Stage::Exam(exam) => Some(&exam.game),
            _ => None,
        }
    }
}
