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
    /// This game has just ended. The prompt offers to play it again, or is the menu if the game
    /// makes no such offer.
    Over(Arc<Round>),
    Race(Box<RaceAttempt>),
    /// The race ended while the player was in it. This is the menu, except that a late guess is
    /// told that no race is running, and not that there is no such game.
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

    /// After a bare `name`, the session keeps asking for a name. The room calls this once it has
    /// accepted one, or once another try would not help.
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
                let step = match read_guess(input) {
                    Ok(guess) => attempt.guess(guess, self.format),
                    Err(mistake) => Step::refuse_guess(mistake),
                };
                if attempt.is_over() {
                    self.stage = Stage::Menu;
                }
                step
            }
            (Stage::Exam(exam), ..) => {
                let step = match read_guess(input) {
                    Ok(guess) => Step::say(exam.guess(guess)),
                    Err(mistake) => Step::refuse_guess(mistake),
                };
                if exam.score.is_finished() {
                    let exam_ended = self.leave(Stage::Menu, Reply::Nothing).event;
                    step.with(exam_ended)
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
            // Only a script can sit an exam, so leaving script mode ends the exam.
            (Command::Format(format @ ReplyFormat::Words(_)), Stage::Exam(_)) => {
                self.format = format;
                self.leave(Stage::Menu, Reply::Withdrew)
            }
            (Command::Format(format), _) => {
                let before = self.format;
                self.format = format;
                Step::say(Reply::FormatChanged { before })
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
            (Command::History, _) => match self.current_or_ended_baseball() {
                Some(game) => Step::say(Reply::History(History::of(game))),
                None => Step::refuse(Refusal::NoBaseballGame),
            },
            (Command::Hint | Command::Review, _) if !rules.coach => Step::refuse(Refusal::CoachOff),
            (Command::Hint, Stage::Race(_) | Stage::Exam(_)) => {
                Step::refuse(Refusal::HintInContest)
            }
            (Command::Hint, Stage::Playing(round)) => match round.hint() {
                Some(hint) => Step::say(Reply::Hint(hint)),
                None => Step::refuse(Refusal::NoBaseballGame),
            },
            (Command::Hint, _) => Step::refuse(Refusal::NoBaseballGame),
            (Command::Review, _) => match self.last_baseball.as_deref().and_then(Round::review) {
                Some(review) => Step::say(Reply::Review(review)),
                None => Step::refuse(Refusal::NothingToReview),
            },
            (Command::Ask(request), _) => self.ask_room(request),
        }
    }

    /// The game whose guesses `history` lists.
    fn current_or_ended_baseball(&self) -> Option<&Baseball> {
        match &self.stage {
            Stage::Over(round) => round.baseball(),
            _ => self.baseball(),
        }
    }

    fn ask_room(&mut self, request: Request) -> Step {
        match (request, self.format) {
            // Only a person is asked for the name on the next line. A script counts on every
            // command being one line, so its bare `name` goes to the room, which answers
            // `name_missing`.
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

    /// Answers a move with `reply`. If the move has ended the game, the stage becomes `Over`.
    fn after_move(&mut self, reply: Reply) -> Step {
        let mut step = Step::say(reply);
        if self.round().is_some_and(|round| round.outcome().is_some())
            && let Stage::Playing(round) = mem::replace(&mut self.stage, Stage::Menu)
        {
            let round = Arc::new(round);
            if !round.practice {
                step.event = Some(Event::GameEnded(round.report()));
            }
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
            Stage::Exam(exam) if exam.has_a_guess() => Some(Event::ExamEnded(exam.score)),
            Stage::Exam(_) => None,
            _ => self.unfinished().map(Event::GameEnded),
        };
        self.stage = next;
        Step::say(reply).with(event)
    }

    /// Goes back to the menu, and gives the game or the exam that this abandons.
    pub fn abandon(&mut self) -> Option<Event> {
        self.leave(Stage::Menu, Reply::Nothing).event
    }

    /// Puts the player in a race. Whatever was in progress is dropped, and gives no [`Event`].
    pub fn enter_race(&mut self, attempt: RaceAttempt) {
        self.stage = Stage::Race(Box::new(attempt));
    }

    pub fn end_race(&mut self) {
        if let Stage::Race(_) = self.stage {
            self.stage = Stage::RaceEnded;
        }
    }

    /// Starts an exam. Whatever was in progress is dropped, and gives no [`Event`].
    pub fn start_exam(&mut self, exam: Exam) {
        self.stage = Stage::Exam(Box::new(exam));
    }

    pub fn is_in_an_exam(&self) -> bool {
        matches!(self.stage, Stage::Exam(_))
    }

    /// Goes where a newcomer starts, unless a game with a move is in progress.
    pub fn start_afresh(&mut self, rules: &Rules) {
        if !self.has_progress() {
            self.stage = match rules.first_game {
                Some(game) => Stage::Playing(Round::new(game, rules.secret, &mut self.rng)),
                None => Stage::Menu,
            };
        }
    }

    /// These two belong to the connection and not to the player. So when a connection resumes as
    /// another player, it takes them along to that player's session, by [`Self::reconnect`].
    pub fn format_and_rng(&self) -> (ReplyFormat, Xoshiro256PlusPlus) {
        (self.format, self.rng.clone())
    }

    /// Continues this session on another connection, with that connection's format and generator.
    pub fn reconnect(&mut self, format: ReplyFormat, rng: Xoshiro256PlusPlus) {
        self.format = format;
        self.rng = rng;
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

    /// The report that the game in progress would give if it were abandoned now. A game with no
    /// move gives none, and nor does a practice game.
    pub fn unfinished(&self) -> Option<Report> {
        let Stage::Playing(round) = &self.stage else { return None };
        if round.moves() == 0 || round.practice {
            return None;
        }
        Some(round.report())
    }

    /// Whether there is anything in progress that a player would want to come back to.
    pub fn has_progress(&self) -> bool {
        match &self.stage {
            Stage::Playing(round) => round.moves() > 0,
            stage => matches!(stage, Stage::Race(_) | Stage::Exam(_)),
        }
    }

    /// Makes the round in progress a practice game, or a recorded one. After its first move, this
    /// changes nothing.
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
