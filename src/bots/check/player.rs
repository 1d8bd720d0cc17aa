//! One of the checker's connections: it plays over the plain text, with a referee and a transcript.

use std::io::{self, ErrorKind};
use std::net::SocketAddr;
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::time::{sleep, timeout};

use super::dialogue::{self, hand_words, piece_length};
use super::failure::{Direction, Failure, Transcript};
use crate::bilingual::{Bilingual, bilingual};
use crate::bots::client::{Client, within};
use crate::bots::referee::{Answer, Game, Prompt, Referee, Violation};
use crate::game::mukchiba::Throw;
use crate::os;

/// How long the server has to accept a connection, or to give one answer.
const PATIENCE_SECONDS: u64 = 5;
const MAX_ANSWER_BYTES: usize = 64 * 1024;
/// Fair muk-chi-ba outlasts this many throws once in 10^10 games. Baseball takes at most 8 guesses.
const MAX_MOVES: usize = 60;

pub type Checked<T = ()> = Result<T, Failure>;

pub struct Player {
    pub client: Client,
    pub referee: Referee,
    /// LF, or CR LF.
    pub line_end: &'static str,
    pub sends_byte_by_byte: bool,
    pub is_over: bool,
    /// What the server drew for each finished game: the secret, or its first two hands.
    pub draws: Vec<String>,
    pub game: Game,
    transcript: Transcript,
    /// An entry for each move of this game: in muk-chi-ba, the computer's hand.
    hands: Vec<&'static str>,
}

impl Player {
    /// Connects, and reads up to the game's first prompt.
    pub async fn join(address: SocketAddr, game: Game) -> Checked<Self> {
        let mut player = Self {
            client: connect(address).await?,
            referee: Referee::new(game),
            line_end: "\n",
            sends_byte_by_byte: false,
            is_over: false,
            draws: Vec::new(),
            game,
            transcript: Transcript::default(),
            hands: Vec::new(),
        };
        player.start().await?;
        Ok(player)
    }

    /// Begins a game, after the greeting or after the last one.
    async fn start(&mut self) -> Checked {
        let mut prompt = self.prompt().await?;
        (self.referee, self.is_over) = (Referee::new(self.game), false);
        self.hands.clear();
        if let Prompt::Menu | Prompt::Replay = prompt {
            let number = if prompt == Prompt::Menu { self.game as u8 } else { 1 };
            self.say(&number.to_string()).await?;
            prompt = self.prompt().await?;
        }
        self.expect(Some(prompt), self.referee.prompt())
    }

    /// The first guess is always 123, so a server that lets it win has secrets that never vary.
    pub async fn make_move(&mut self) -> Checked {
        let choice = match self.game {
            Game::Baseball => 0,
            Game::Mukchiba => rand::random_range(0..self.referee.choices()),
        };
        let answer = self.ask(&self.referee.line(choice)).await?;
        self.judge(choice, &answer)
    }

    pub fn judge(&mut self, choice: usize, answer: &Answer) -> Checked {
        let line = self.referee.line(choice);
        self.hands.push(answer.hands.map_or("", |(_, computer)| hand_words(computer)[0]));
        let winner = self.referee.judge(choice, answer);
        self.is_over = winner.map_err(|it| Failure::violation(self.transcript(), it))?.is_some();
        if self.is_over {
            self.draws.push(match self.game {
                Game::Baseball => line,
                Game::Mukchiba => self.hands[..2].join("-"),
            });
        } else if self.hands.len() >= MAX_MOVES {
            return Err(self.fail(
                bilingual!(
                    "{MAX_MOVES}수 안에 끝나는 게임",
                    "a game that ends within {MAX_MOVES} moves"
                ),
                bilingual!(
                    "컴퓨터가 사용자의 손을 보고 냅니다.",
                    "The computer's hand depends on the player's."
                ),
            ));
        }
        Ok(())
    }

    /// In muk-chi-ba, that costs the turn.
    pub async fn make_bad_move(&mut self, line: &str) -> Checked {
        if let Referee::Mukchiba(phase) = &mut self.referee {
            *phase = phase.after_foul();
        }
        self.expect_error(line, self.referee.prompt()).await
    }

    pub async fn expect_error(&mut self, line: &str, prompt: Prompt) -> Checked {
        let answer = self.ask(line).await?;
        if !answer.is_error || answer.score.is_some() || answer.hands.is_some() {
            return Err(self.fail(
                bilingual!("[ERROR]로 시작하는 줄, 그리고 프롬프트", "an [ERROR] line, and a prompt"),
                bilingual!(
                    "마지막에 보낸 것과 같은 입력을 걸러내지 않거나, 오류를 알린 뒤에도 처리합니다.",
                    "Input like the last line sent is not refused, or is played after the error.",
                ),
            ));
        }
        let mistake = bilingual!(
            "[ERROR] 뒤에는 같은 것을 다시 묻습니다. 묵찌빠에서는 턴이 컴퓨터에게 넘어갑니다.",
            "After [ERROR] the same is asked again. In muk-chi-ba, the turn goes to the computer.",
        );
        self.expect(answer.prompt, prompt).map_err(|it| it.blame(&mistake))
    }

    pub async fn finish(&mut self) -> Checked {
        while !self.is_over {
            self.make_move().await?;
        }
        Ok(())
    }

    /// Finishes this game, and plays another.
    pub async fn play_again(&mut self) -> Checked {
        self.finish().await?;
        self.start().await?;
        self.finish().await
    }

    /// Tries to finish and quit, so that no client vanishes before the stage that is about that.
    pub async fn leave(&mut self) {
        let _ = self.finish().await;
        let quit = async {
            let prompt = self.prompt().await?;
            self.quit(prompt).await
        };
        let _ = timeout(Duration::from_millis(300), quit).await;
        let _ = self.client.stream.shutdown().await;
    }

    /// Quits at `prompt`, and waits for the server to close.
    pub async fn quit(&mut self, prompt: Prompt) -> Checked {
        self.say(if prompt == Prompt::Replay { "2" } else { "0" }).await?;
        match self.read(|_| false).await.map_err(|error| error.kind()) {
            Err(ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset) => Ok(()),
            _ => Err(self.fail(
                bilingual!("서버가 연결을 닫아야 합니다", "the server to close the connection"),
                bilingual!(
                    "소켓을 close하지 않았습니다. fork를 썼다면 부모도 닫아야 합니다.",
                    "The socket is not closed. After a fork, the parent must close it too.",
                ),
            )),
        }
    }

    pub async fn ask(&mut self, line: &str) -> Checked<Answer> {
        self.say(line).await?;
        self.answer().await
    }

    pub async fn say(&mut self, line: &str) -> Checked {
        // The space or line end after the prompt belongs before this line in the transcript.
        let spaces = self.client.unread.iter().take_while(|it| it.is_ascii_whitespace()).count();
        self.transcript.add(Direction::Received, self.client.unread.drain(..spaces).as_slice());
        let text = format!("{line}{}", self.line_end);
        for (index, write) in text.split_inclusive(|_| self.sends_byte_by_byte).enumerate() {
            if index > 0 {
                sleep(Duration::from_millis(40)).await;
            }
            self.transcript.add(Direction::Sent, write.as_bytes());
            let sent = within(PATIENCE_SECONDS, self.client.send(write)).await;
            sent.map_err(|error| self.no_prompt(&error))?;
        }
        os::acknowledge_at_once(&self.client.stream);
        Ok(())
    }

    /// Reads up to a prompt, or up to a win: what follows that is a matter of replay.
    pub async fn answer(&mut self) -> Checked<Answer> {
        let answer = self.read(|it| {
            it.prompt.is_some()
                || matches!(it.score, Some((3, _)))
                || matches!(it.throw, Some(Throw::Won(_)))
        });
        answer.await.map_err(|error| self.no_prompt(&error))
    }

    /// Reads up to a prompt, whatever comes before it.
    pub async fn prompt(&mut self) -> Checked<Prompt> {
        let answer = self.read(|it| it.prompt.is_some()).await;
        let prompt = answer.and_then(|it| it.prompt.ok_or(ErrorKind::InvalidData.into()));
        prompt.map_err(|error| self.no_prompt(&error))
    }

    async fn read(&mut self, is_whole: fn(&Answer) -> bool) -> io::Result<Answer> {
        within(PATIENCE_SECONDS, async {
            let (mut answer, mut length) = (Answer::default(), 0);
            while length < MAX_ANSWER_BYTES {
                let piece = self.client.read(piece_length).await?;
                self.transcript.add(Direction::Received, &piece);
                length += piece.len();
                dialogue::read(&piece, &mut answer);
                if is_whole(&answer) {
                    return Ok(answer);
                }
            }
            Err(ErrorKind::InvalidData.into())
        })
        .await
    }

    pub fn expect(&self, prompt: Option<Prompt>, due: Prompt) -> Checked {
        let wrong = || Failure::violation(self.transcript(), Violation::Prompt(due));
        if prompt == Some(due) { Ok(()) } else { Err(wrong()) }
    }

    pub fn fail(&self, expected: Bilingual, mistake: Bilingual) -> Failure {
        Failure::new(self.transcript(), expected, mistake)
    }

    fn no_prompt(&self, error: &io::Error) -> Failure {
        let due = if self.is_over { Prompt::Replay } else { self.referee.prompt() };
        Failure::no_prompt(self.transcript(), due, error)
    }

    fn transcript(&self) -> Transcript {
        let mut transcript = self.transcript.clone();
        transcript.add(Direction::Received, &self.client.unread);
        transcript
    }
}

pub async fn connect(address: SocketAddr) -> Checked<Client> {
    let client = within(PATIENCE_SECONDS, Client::connect(address, os::keep_buffers_small));
    client.await.map_err(|error| Failure::unreachable(address, error))
}
