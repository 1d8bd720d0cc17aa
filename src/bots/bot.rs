//! One bot: it plays in script mode, and stops at the first answer that is wrong.

use std::convert::Infallible;
use std::io;
use std::net::SocketAddr;
use std::time::Duration;

use parking_lot::Mutex;
use rand::RngExt;
use rand::rngs::SmallRng;
use serde::Deserialize;
use serde_json::Value;
use tokio::sync::Semaphore;
use tokio::time::{Instant, timeout};
use tokio_util::sync::CancellationToken;

use super::client::{Client, line_length, within};
use super::referee::{Answer, Game, Prompt, Referee, Violation};
use super::report::{Stop, Totals};
use crate::game::mukchiba::{Hand, Phase, Side, Throw};

/// How long a bot waits for a connection, or for one answer.
const PATIENCE_SECONDS: u64 = 10;
/// Bots that take a name. That is enough to fill the board, and few enough not to fill the roster.
const NAMED_BOTS: u32 = 30;

/// What the bots of one run share.
pub struct Run {
    pub address: SocketAddr,
    pub think: Duration,
    /// Keeps this run's names apart from an earlier run's.
    pub tag: u16,
    pub joining: Semaphore,
    pub over: CancellationToken,
    pub totals: Mutex<Totals>,
}

struct Bot<'a> {
    run: &'a Run,
    /// A child of the run's token, so that thousands of bots do not wait on one.
    over: CancellationToken,
    client: Client,
    rng: SmallRng,
}

pub async fn play(number: u32, run: &Run) -> Result<(), Stop> {
    let permit = run.over.run_until_cancelled(run.joining.acquire()).await.ok_or(Stop::Over)?;
    let client = within(PATIENCE_SECONDS, Client::connect(run.address, |_| ())).await;
    let client = client.map_err(|error| format!("cannot connect to {}: {error}", run.address))?;
    let mut bot = Bot { run, over: run.over.child_token(), client, rng: rand::make_rng() };
    within(PATIENCE_SECONDS, bot.enter()).await?.then_some(()).ok_or(Stop::ServerFull)?;
    drop(permit);
    run.totals.lock().connected += 1;
    // If the name is taken, the bot plays as a guest.
    let name = format!("name bot-{:04x}-{number}", run.tag);
    let is_named = number <= NAMED_BOTS && bot.ask(&name).await?.get("name").is_some();
    match bot.play_on(is_named).await {
        Err(Stop::Over) => expect("quit", &bot.ask("quit").await?, "closed"),
        Err(stop) => Err(stop),
    }
}

impl Bot<'_> {
    /// Reads past the greeting to the first answer in JSON, and tells whether there was a seat.
    async fn enter(&mut self) -> io::Result<bool> {
        // If this fails, what the server wrote before it closed tells why.
        let _ = self.client.send("json\n").await;
        loop {
            let line = self.client.read(line_length).await?;
            let line = String::from_utf8_lossy(&line);
            if line.starts_with('{') || line.contains("The server is full") {
                return Ok(line.starts_with('{'));
            }
        }
    }

    async fn play_on(&mut self, may_race: bool) -> Result<Infallible, Stop> {
        loop {
            // A script hears no notice of a race, so it has to ask. It asks once between games,
            // since a bot that kept being refused would look like a struggling student.
            if may_race {
                let mut answer = self.think_and_ask("race").await?;
                while answer["state"] == "guess" {
                    (answer, _) = self.finish(Game::Baseball, true).await?;
                }
            }
            let (game, first, last) = match self.rng.random() {
                true => (Game::Baseball, "guess", "replay"),
                false => (Game::Mukchiba, "opening", "menu"),
            };
            let number = (game as u8).to_string();
            expect(&number, &self.think_and_ask(&number).await?, first)?;
            let (answer, winner) = self.finish(game, false).await?;
            expect("the last move", &answer, last)?;
            self.run.totals.lock().count_game(winner == Some(Side::Player));
            if game == Game::Baseball {
                expect("menu", &self.think_and_ask("menu").await?, "menu")?;
            }
        }
    }

    /// Plays a game to its last answer. It has no winner if its race ends first.
    async fn finish(&mut self, game: Game, in_race: bool) -> Result<(Value, Option<Side>), Stop> {
        let mut referee = Referee::new(game);
        loop {
            let choice = self.rng.random_range(0..referee.choices());
            let line = referee.line(choice);
            let answer = self.think_and_ask(&line).await?;
            // A race can end at any moment.
            if in_race && answer.get("error").is_some() && answer["state"] == "menu" {
                return Ok((answer, None));
            }
            let winner = referee.judge(choice, &meaning(&answer));
            if let Some(winner) = winner.map_err(|violation| wrong(&line, &answer, violation))? {
                return Ok((answer, Some(winner)));
            }
        }
    }

    /// Fails at once if the server speaks or closes during the pause.
    async fn think_and_ask(&mut self, line: &str) -> Result<Value, Stop> {
        let pause = self.run.think.mul_f64(self.rng.random_range(0.5..1.5));
        if !pause.is_zero()
            && let Some(Ok(unasked)) =
                self.over.run_until_cancelled(timeout(pause, self.client.read(line_length))).await
        {
            Err(format!("an answer came that no line asked for: {}", parse(&unasked?)?))?;
        }
        if self.over.is_cancelled() {
            return Err(Stop::Over);
        }
        let asked = Instant::now();
        let answer = self.ask(line).await?;
        self.run.totals.lock().count_answer(asked.elapsed());
        Ok(answer)
    }

    async fn ask(&mut self, line: &str) -> Result<Value, Stop> {
        let exchange = async {
            self.client.send(&format!("{line}\n")).await?;
            self.client.read(line_length).await
        };
        parse(&within(PATIENCE_SECONDS, exchange).await?)
    }
}

fn parse(line: &[u8]) -> Result<Value, Stop> {
    let answer: Value = serde_json::from_slice(line)
        .map_err(|_| format!("not JSON: {:?}", String::from_utf8_lossy(line)))?;
    match answer.get("error") {
        Some(reason) if answer["state"] == "closed" => {
            Err(format!("the server closed the connection: {reason}").into())
        }
        _ => Ok(answer),
    }
}

fn expect(line: &str, answer: &Value, state: &str) -> Result<(), Stop> {
    match answer.get("error") {
        Some(_) => Err(wrong(line, answer, Violation::Refused)),
        None if answer["state"] != state => Err(wrong(line, answer, "has the wrong state")),
        None => Ok(()),
    }
}

fn wrong(line: &str, answer: &Value, how: impl std::fmt::Display) -> Stop {
    format!("the answer to {line} {how}: {answer}").into()
}

fn meaning(answer: &Value) -> Answer {
    let count = |key: &str| answer[key].as_u64()?.try_into().ok();
    let hand = |key: &str| Hand::deserialize(&answer[key]).ok();
    let side = |key: &str| Side::deserialize(&answer[key]).ok();
    let phase = match (answer["state"].as_str(), side("turn")) {
        (Some("opening"), None) => Some(Phase::Opening),
        (Some("mukchiba"), Some(holder)) => Some(Phase::Turn(holder)),
        _ => None,
    };
    Answer {
        is_error: answer.get("error").is_some(),
        score: count("strikes").zip(count("balls")),
        hands: hand("player").zip(hand("computer")),
        throw: side("winner").map(Throw::Won).or(phase.map(Throw::Next)),
        prompt: phase.map(Prompt::Hand).or((answer["state"] == "guess").then_some(Prompt::Guess)),
    }
}
