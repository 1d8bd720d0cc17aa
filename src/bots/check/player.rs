//! One of the checker's players: a connection, and a referee for the game on it.
//!
//! A player stops at the first fault, unless the server is excused for that kind. It then notes the
//! fault, follows the server's prompts, and plays on as well as it can.

use std::time::Duration;

use rand::rngs::SmallRng;
use tokio::time::{Instant, sleep};

use super::connection::{Connection, GRACE, NoPrompt, PATIENCE};
use super::dialogue;
use super::failure::{Checked, Failure, Symptom, misnamed_hand_hint, repeat_refused_hint};
use super::formulas::{self, GivenClue};
use super::record::{Record, RecordedThrow};
use super::server::Server;
use crate::bilingual::bilingual;
use crate::bots::referee::{Answer, Counts, Game, Move, Prompt, Referee, Violation};
use crate::game::baseball::Inning;
use crate::game::mukchiba::Phase;

/// A game of muk-chi-ba is left unfinished after so many throws. That is no fault in itself.
const MAX_THROWS: usize = 60;
/// A game whose clues are wrong or unreadable is left unfinished this long after the first of them.
const SEARCH_TIME: Duration = Duration::from_secs(3);
/// The pause between bytes that are meant to reach the server in separate reads.
const BYTE_GAP: Duration = Duration::from_millis(40);

#[derive(Clone, Copy, PartialEq)]
pub enum Progress {
    Playing,
    /// One side has won.
    Over,
    /// The player sees no way to the end of this game.
    GivenUp,
}

pub struct Player<'a> {
    server: &'a Server,
    pub connection: Connection,
    /// The prompt that waits for a line, if one does.
    pub prompt: Option<Prompt>,
    pub progress: Progress,
    pub record: Record,
    /// The first fault of each kind for which the server was excused.
    pub excused_faults: Vec<Failure>,
    pub line_end: &'static str,
    pub sends_byte_by_byte: bool,
    referee: Referee,
    moves_made: usize,
    untried_guesses: Vec<Inning>,
    /// When an answer in this game first broke the rules.
    misled_at: Option<Instant>,
    rng: SmallRng,
}

impl<'a> Player<'a> {
    /// Connects, and reads nothing yet.
    pub async fn connect(server: &'a Server) -> Checked<Self> {
        let connection = Connection::open(server.address)
            .await
            .map_err(|error| Failure::unreachable(server.address, error))?;
        Ok(Self {
            server,
            connection,
            prompt: None,
            progress: Progress::Playing,
            record: Record::default(),
            excused_faults: Vec::new(),
            line_end: server.line_end,
            sends_byte_by_byte: false,
            referee: Referee::new(server.game),
            moves_made: 0,
            untried_guesses: Vec::new(),
            misled_at: None,
            rng: server.new_rng(),
        })
    }

    /// Waits until the server has begun its greeting.
    pub async fn await_greeting(&mut self) -> Checked {
        self.connection.await_first_bytes().await.map_err(|cause| self.no_prompt(cause))
    }

    /// Goes to the first prompt of a new game, from the greeting or from the end of the last game.
    pub async fn start_game(&mut self) -> Checked {
        let mut prompt = self.await_prompt().await?;
        let follows_a_win = self.progress == Progress::Over;
        self.referee = Referee::new(self.server.game);
        self.progress = Progress::Playing;
        self.record = Record::default();
        self.moves_made = 0;
        self.untried_guesses = Inning::all().to_vec();
        self.misled_at = None;
        if prompt == Prompt::Replay {
            self.send_line("1").await;
            prompt = self.await_prompt().await.map_err(|failure| {
                failure.with_hint_if_closed(bilingual!(
                    "`1`을 보내자 연결이 끊겼습니다. `1`은 새 판이고, `2`가 종료입니다.",
                    "The connection ended at `1`. That starts a new game, and `2` quits.",
                ))
            })?;
        }
        if prompt == Prompt::Menu {
            self.send_line(&self.server.game.menu_line()).await;
            prompt = self.await_prompt().await?;
        }
        if prompt != self.referee.prompt() {
            self.progress = Progress::GivenUp;
            let failure = Failure::wrong_prompt(&self.connection, self.due_prompt(), Some(prompt));
            if follows_a_win && matches!(prompt, Prompt::Hand(Phase::Turn(_))) {
                return Err(failure.with_hint(bilingual!(
                    "승리 뒤에도 턴이 남아 있습니다. 어느 쪽이 승리하면 가위바위보부터 새 판을 시작합니다.",
                    "Someone still has the turn after a win. A win starts a new game, from the opening throw.",
                )));
            }
            return Err(failure);
        }
        Ok(())
    }

    /// The prompt that waits for a line. It is read if it has not come yet.
    pub async fn await_prompt(&mut self) -> Checked<Prompt> {
        if let Some(prompt) = self.prompt {
            return Ok(prompt);
        }
        let read = self.connection.read_to_prompt(PATIENCE).await;
        let (_, prompt) = read.map_err(|cause| self.no_prompt(cause))?;
        self.prompt = Some(prompt);
        Ok(prompt)
    }

    /// Waits only briefly for a prompt, and tells whether one waits for a line.
    pub async fn glimpse_prompt(&mut self) -> bool {
        if self.prompt.is_none()
            && let Ok((_, prompt)) = self.connection.read_to_prompt(GRACE).await
        {
            self.prompt = Some(prompt);
        }
        self.prompt.is_some()
    }

    pub fn is_playing(&self) -> bool {
        self.progress == Progress::Playing
    }

    /// The prompt that is due while this game goes on.
    pub fn due_prompt(&self) -> Prompt {
        self.referee.prompt()
    }

    /// Plays until the game is over, or is given up.
    pub async fn finish_game(&mut self) -> Checked {
        while self.is_playing() {
            self.make_move().await?;
        }
        Ok(())
    }

    /// Makes one move and judges the answer, unless the game has ended.
    pub async fn make_move(&mut self) -> Checked {
        if !self.is_playing() {
            return Ok(());
        }
        let Some(played) = self.choose_move() else {
            self.progress = Progress::GivenUp;
            return Ok(());
        };
        self.send_line(&played.to_string()).await;
        self.judge_answer(played).await
    }

    pub fn choose_move(&mut self) -> Option<Move> {
        match (self.server.game, self.misled_at) {
            (Game::Baseball, _) if self.moves_made == 0 => Some(first_move(Game::Baseball)),
            (Game::Mukchiba, _) if self.moves_made >= MAX_THROWS => None,
            (Game::Baseball, Some(misled_at)) if misled_at.elapsed() > SEARCH_TIME => None,
            (Game::Baseball, Some(_)) => {
                formulas::choose_guess(&self.record.clues, &self.untried_guesses, &mut self.rng)
                    .map(Move::Guess)
            }
            _ => Some(self.referee.choose_move(&mut self.rng)),
        }
    }

    /// Reads and judges the answer to `played`, which has been sent.
    pub async fn judge_answer(&mut self, played: Move) -> Checked {
        let asked = self.due_prompt();
        let (answer, text) = match self.read_answer(asked).await {
            Ok(read) => read,
            Err(failure) => return self.fail_unless_excused(failure),
        };
        self.moves_made += 1;
        let verdict = self.referee.judge(played, &answer);
        match verdict {
            // Once the clues have misled the referee, only the server can say that a guess has won.
            Ok(Some(_)) if self.misled_at.is_none() => self.progress = Progress::Over,
            Ok(None) => {}
            _ => self.follow_the_server(&answer),
        }
        let is_repeat = self.record.clues.iter().any(|clue| Move::Guess(clue.guess) == played);
        self.add_to_record(asked, played, &answer);
        if let Err(violation) = verdict {
            let mut failure = Failure::violation(&self.connection, violation, &answer);
            match violation {
                Violation::Refused if is_repeat => failure.hint = repeat_refused_hint(),
                Violation::Hands(_) if dialogue::misnames_a_hand(&text) => {
                    failure.hint = misnamed_hand_hint();
                }
                _ => {}
            }
            if answer.is_error && self.moves_made == 1 {
                failure.symptom = Symptom::FirstMoveRefused;
                self.progress = Progress::GivenUp;
            }
            self.fail_unless_excused(failure)?;
        }
        if asked == Prompt::Guess && dialogue::writes_a_zero(&text) {
            self.fail_unless_excused(Failure::zero_count(&self.connection))?;
        }
        Ok(())
    }

    /// After a wrong answer, takes the server's word for where the game stands.
    fn follow_the_server(&mut self, answer: &Answer) {
        self.misled_at.get_or_insert_with(Instant::now);
        match (self.server.game, answer.prompt) {
            (_, None | Some(Prompt::Menu | Prompt::Replay)) => self.progress = Progress::Over,
            (Game::Baseball, Some(Prompt::Guess)) => {}
            (Game::Mukchiba, Some(Prompt::Hand(_))) if answer.shows_a_win() => {
                self.progress = Progress::Over;
            }
            (Game::Mukchiba, Some(Prompt::Hand(phase))) => self.referee = Referee::Mukchiba(phase),
            _ => self.progress = Progress::GivenUp,
        }
    }

    fn add_to_record(&mut self, asked: Prompt, played: Move, answer: &Answer) {
        if let Move::Guess(guess) = played {
            self.untried_guesses.retain(|&untried| untried != guess);
            let has_won = self.progress == Progress::Over;
            if has_won {
                self.record.secret = Some(guess);
            }
            if let Some(counts) = answer.counts {
                self.record.clues.push(GivenClue { guess, counts });
            } else if has_won {
                self.record
                    .clues
                    .push(GivenClue { guess, counts: Counts { strikes: 3, balls: 0 } });
            }
        }
        if let (Prompt::Hand(phase), Move::Hand(number), Some(hands)) =
            (asked, played, answer.hands)
        {
            let player = phase.hands()[number - 1];
            self.record.throws.push(RecordedThrow { phase, player, computer: hands.computer });
        }
    }

    pub fn fail_unless_excused(&mut self, failure: Failure) -> Checked {
        if !self.server.excuses(failure.symptom) {
            return Err(failure);
        }
        if self.excused_faults.iter().all(|fault| fault.symptom != failure.symptom) {
            self.excused_faults.push(failure);
        }
        Ok(())
    }

    /// Sends a line that is no move, and gives the answer without judging it.
    pub async fn ask(&mut self, line: &str) -> Checked<Answer> {
        let asked = self.await_prompt().await?;
        self.send_line(line).await;
        let (answer, _) = self.read_answer(asked).await?;
        // In muk-chi-ba a bad line may cost the turn.
        if let (Referee::Mukchiba(phase), Some(Prompt::Hand(next))) =
            (&mut self.referee, answer.prompt)
        {
            *phase = next;
        }
        Ok(answer)
    }

    /// The answer to a line that was sent at the prompt `asked`, and its text.
    async fn read_answer(&mut self, asked: Prompt) -> Checked<(Answer, String)> {
        let read = self.connection.read_answer(asked).await;
        let (text, prompt) = read.map_err(|cause| self.no_prompt(cause))?;
        self.prompt = prompt;
        Ok((Answer { prompt, ..dialogue::read(&text, asked) }, text))
    }

    pub async fn send_line(&mut self, line: &str) {
        self.send(&format!("{line}{}", self.line_end)).await;
    }

    /// Sends `text`, which need not be one line, at the prompt that waits.
    pub async fn send(&mut self, text: &str) {
        self.prompt = None;
        self.connection.catch_up();
        self.connection.unread.drop_rest_of_prompt();
        if !self.sends_byte_by_byte {
            return self.connection.send(text.as_bytes()).await;
        }
        for byte in text.bytes() {
            sleep(BYTE_GAP).await;
            self.connection.catch_up();
            self.connection.send(&[byte]).await;
        }
    }

    /// Ends the game, since a server that has stopped answering cannot be played on.
    fn no_prompt(&mut self, cause: NoPrompt) -> Failure {
        let due = match (self.progress, self.server.game) {
            (Progress::Over, Game::Baseball) => Prompt::Replay,
            (Progress::Over, Game::Mukchiba) => Referee::new(Game::Mukchiba).prompt(),
            _ => self.due_prompt(),
        };
        let mut failure = Failure::no_prompt(&self.connection, due, cause);
        if self.progress == Progress::Over {
            failure = failure.with_hint_if_closed(bilingual!(
                "판이 끝나자 연결이 끊겼습니다. 사용자가 종료할 때까지는 새 판을 할 수 있어야 합니다.",
                "The connection ended with the game. A new game must be on offer until the player quits.",
            ));
        }
        self.progress = Progress::GivenUp;
        failure
    }

    /// Goes as gently as it can, since a client that vanishes is a matter for the last stage.
    /// Nothing that goes wrong here is held against the server.
    pub async fn leave(mut self) {
        self.line_end = self.server.line_end;
        self.sends_byte_by_byte = false;
        self.glimpse_prompt().await;
        // Number baseball has no way out but a win.
        if self.prompt == Some(Prompt::Guess) {
            if self.moves_made == 0 {
                let _ = self.start_game().await;
            }
            let _ = self.finish_game().await;
        }
        if let Some(line) = self.prompt.and_then(quit_line) {
            self.send_line(line).await;
            let _ = self.connection.read_to_prompt(GRACE).await;
            if self.server.clients_served.get() == 0 {
                self.server.first_quit.get_or_init(|| self.connection.transcript());
            }
        }
        self.connection.hang_up(GRACE).await;
        if !self.connection.has_had_a_prompt {
            return;
        }
        self.server.clients_served.update(|count| count + 1);
        if let Some(transcript) = self.connection.up_to_a_nul {
            self.server.note_nul_byte(transcript);
        }
    }
}

/// A good move at the start of a game. Number baseball always opens with it, so a server that lets
/// the first guess win has secrets that never vary.
pub fn first_move(game: Game) -> Move {
    match game {
        Game::Baseball => Move::Guess(Inning::all()[0]),
        Game::Mukchiba => Move::Hand(1),
    }
}

/// The line that asks the server to close the connection at `prompt`.
pub fn quit_line(prompt: Prompt) -> Option<&'static str> {
    match prompt {
        Prompt::Guess => None,
        Prompt::Replay => Some("2"),
        Prompt::Menu | Prompt::Hand(_) => Some("0"),
    }
}
