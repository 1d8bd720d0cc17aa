//! One bot: it plays in script mode, and stops at the first answer that is wrong.

use std::convert::Infallible;
use std::fmt::Display;
use std::net::SocketAddr;
use std::time::Duration;

use parking_lot::Mutex;
use rand::RngExt;
use rand::rngs::SmallRng;
use serde_json::Value;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use super::client::within;
use super::referee::{Game, Referee, Violation};
use super::report::{Stop, Totals};
use super::script::{Script, meaning};
use crate::game::mukchiba::Side;

/// How long a bot waits for a connection, or for one answer.
const PATIENCE: Duration = Duration::from_secs(10);
/// So many bots take a name. That is enough to fill the board, and too few to fill the roster.
const NAMED_BOTS: u32 = 30;

/// What the bots of one run share.
pub struct Run {
    pub address: SocketAddr,
    /// The mean pause before each line.
    pub think: Duration,
    /// Part of each bot's name, which keeps this run's names apart from an earlier run's.
    pub tag: u16,
    /// A bot holds a permit while it connects.
    pub joining: Semaphore,
    /// Cancelled when the run's time is up.
    pub over: CancellationToken,
    pub totals: Mutex<Totals>,
}

struct Bot<'a> {
    run: &'a Run,
    /// A child of the run's token, so that thousands of bots do not all wait on the same one.
    over: CancellationToken,
    script: Script,
    rng: SmallRng,
}

/// How a game has ended.
struct Ending {
    last_answer: Value,
    /// A game has no winner if its race ends first.
    winner: Option<Side>,
}

/// Joins, plays until the run is over, and quits.
pub async fn play(number: u32, run: &Run) -> Result<(), Stop> {
    let mut bot = Bot::join(run).await?;
    run.totals.lock().connected += 1;
    let mut is_named = false;
    if number <= NAMED_BOTS {
        // If the name is taken, the bot plays as a guest.
        let answer = bot.ask(&format!("name bot-{:04x}-{number}", run.tag)).await?;
        is_named = answer.get("name").is_some();
    }
    match bot.play_on(is_named).await {
        Err(Stop::Over) => expect_state("quit", &bot.ask("quit").await?, "closed"),
        Err(stop) => Err(stop),
    }
}

impl<'a> Bot<'a> {
    async fn join(run: &'a Run) -> Result<Self, Stop> {
        let Some(_permit) = run.over.run_until_cancelled(run.joining.acquire()).await else {
            return Err(Stop::Over);
        };
        let mut script = within(PATIENCE, Script::connect(run.address))
            .await
            .map_err(|error| Stop::Error(format!("cannot connect to {}: {error}", run.address)))?;
        let has_seat = within(PATIENCE, script.enter()).await?;
        if !has_seat {
            return Err(Stop::ServerFull);
        }
        Ok(Self { run, over: run.over.child_token(), script, rng: rand::make_rng() })
    }

    async fn play_on(&mut self, may_race: bool) -> Result<Infallible, Stop> {
        loop {
            // A script hears no notice of a race, so it has to ask. It asks once between games,
            // since a bot that kept being refused would look like a struggling student.
            if may_race {
                self.race().await?;
            }
            let game = if self.rng.random() { Game::Baseball } else { Game::Mukchiba };
            self.play_game(game).await?;
        }
    }

    /// Plays the games of the race that is on, if there is one.
    async fn race(&mut self) -> Result<(), Stop> {
        let mut answer = self.think_and_ask("race").await?;
        while answer["state"] == "guess" {
            answer = self.finish(Game::Baseball, true).await?.last_answer;
        }
        Ok(())
    }

    /// Plays one game, from the menu and back to it.
    async fn play_game(&mut self, game: Game) -> Result<(), Stop> {
        let (first_state, last_state) = match game {
            Game::Baseball => ("guess", "replay"),
            Game::Mukchiba => ("opening", "menu"),
        };
        self.go_to(first_state, &game.menu_line()).await?;
        let ending = self.finish(game, false).await?;
        expect_state("the last move", &ending.last_answer, last_state)?;
        self.run.totals.lock().count_game(ending.winner == Some(Side::Player));
        if game == Game::Baseball {
            self.go_to("menu", "menu").await?;
        }
        Ok(())
    }

    /// Sends `line`, which must lead to `state`.
    async fn go_to(&mut self, state: &str, line: &str) -> Result<(), Stop> {
        let answer = self.think_and_ask(line).await?;
        expect_state(line, &answer, state)
    }

    /// Plays the game that has just begun to its last answer.
    async fn finish(&mut self, game: Game, in_race: bool) -> Result<Ending, Stop> {
        let mut referee = Referee::new(game);
        loop {
            let played = referee.choose_move(&mut self.rng);
            let line = played.to_string();
            let answer = self.think_and_ask(&line).await?;
            // A race can end at any moment.
            if in_race && answer.get("error").is_some() && answer["state"] == "menu" {
                return Ok(Ending { last_answer: answer, winner: None });
            }
            match referee.judge(played, &meaning(&answer)) {
                Ok(None) => {}
                Ok(winner) => return Ok(Ending { last_answer: answer, winner }),
                Err(violation) => return Err(wrong_answer(&line, &answer, violation)),
            }
        }
    }

    async fn think_and_ask(&mut self, line: &str) -> Result<Value, Stop> {
        self.think().await?;
        if self.over.is_cancelled() {
            return Err(Stop::Over);
        }
        let asked_at = Instant::now();
        let answer = self.ask(line).await?;
        self.run.totals.lock().count_answer(asked_at.elapsed());
        Ok(answer)
    }

    /// Pauses, and fails at once if the server speaks or closes during the pause.
    async fn think(&mut self) -> Result<(), Stop> {
        let pause = self.run.think.mul_f64(self.rng.random_range(0.5..1.5));
        if pause.is_zero() {
            return Ok(());
        }
        let listening = timeout(pause, self.script.read_line());
        if let Some(Ok(line)) = self.over.run_until_cancelled(listening).await {
            let unasked = parse(&line?)?;
            return Err(Stop::Error(format!("an answer came that no line asked for: {unasked}")));
        }
        Ok(())
    }

    async fn ask(&mut self, line: &str) -> Result<Value, Stop> {
        let exchange = async {
            self.script.send_line(line).await?;
            self.script.read_line().await
        };
        parse(&within(PATIENCE, exchange).await?)
    }
}

/// Reads a line of JSON. It is an error if the server is closing the connection of its own accord.
fn parse(line: &[u8]) -> Result<Value, Stop> {
    let Ok(answer) = serde_json::from_slice::<Value>(line) else {
        return Err(Stop::Error(format!("not JSON: {:?}", String::from_utf8_lossy(line))));
    };
    if let Some(reason) = answer.get("error")
        && answer["state"] == "closed"
    {
        return Err(Stop::Error(format!("the server closed the connection: {reason}")));
    }
    Ok(answer)
}

fn expect_state(line: &str, answer: &Value, state: &str) -> Result<(), Stop> {
    if answer.get("error").is_some() {
        return Err(wrong_answer(line, answer, Violation::Refused));
    }
    if answer["state"] != state {
        return Err(wrong_answer(line, answer, "has the wrong state"));
    }
    Ok(())
}

fn wrong_answer(line: &str, answer: &Value, how: impl Display) -> Stop {
    Stop::Error(format!("the answer to {line} {how}: {answer}"))
}
