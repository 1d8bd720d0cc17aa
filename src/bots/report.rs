//! What the bots count, and how they report it.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use hdrhistogram::Histogram;
use serde::Serialize;

use super::client::Failure;
use crate::session::Outcome;

const ERRORS_SHOWN: usize = 5;

pub struct Totals {
    pub connected: u32,
    refusals: u32,
    errors: u32,
    first_errors: Vec<String>,
    won: u64,
    lost: u64,
    microseconds: Histogram<u64>,
}

#[derive(Serialize)]
pub struct Report {
    players: u32,
    pub connected: u32,
    seconds: f64,
    /// Won or lost, as the board counts them.
    games: u64,
    won: u64,
    lost: u64,
    replies: u64,
    replies_per_second: f64,
    latency_ms: Latency,
    pub refusals: u32,
    pub errors: u32,
    pub first_errors: Vec<String>,
}

#[derive(Serialize)]
struct Latency {
    p50: f64,
    p90: f64,
    p99: f64,
    max: f64,
}

impl Totals {
    pub fn new() -> Result<Self> {
        let microseconds = Histogram::new_with_max(60_000_000, 3)?;
        Ok(Self {
            connected: 0,
            refusals: 0,
            errors: 0,
            first_errors: Vec::new(),
            won: 0,
            lost: 0,
            microseconds,
        })
    }

    /// Counts an answer, and the game that it ended, if any.
    pub fn count(&mut self, latency: Duration, outcome: Option<Outcome>) {
        self.microseconds.saturating_record(latency.as_micros() as u64);
        self.won += u64::from(outcome == Some(Outcome::Won));
        self.lost += u64::from(outcome == Some(Outcome::Lost));
    }

    pub fn fail(&mut self, bot: u32, failure: Failure) {
        match failure {
            Failure::Refused => self.refusals += 1,
            Failure::Error(message) => {
                self.errors += 1;
                if self.first_errors.len() < ERRORS_SHOWN {
                    self.first_errors.push(format!("bot {bot}: {message}"));
                }
            }
        }
    }

    pub fn progress(&self) -> String {
        format!("{} joined, {} games, {} errors", self.connected, self.won + self.lost, self.errors)
    }

    pub fn report(&self, players: u32, elapsed: Duration) -> Report {
        let [p50, p90, p99, max] = [0.5, 0.9, 0.99, 1.0]
            .map(|share| self.microseconds.value_at_quantile(share) as f64 / 1e3);
        let replies = self.microseconds.len();
        Report {
            players,
            connected: self.connected,
            seconds: elapsed.as_millis() as f64 / 1e3,
            games: self.won + self.lost,
            won: self.won,
            lost: self.lost,
            replies,
            replies_per_second: (replies as f64 / elapsed.as_secs_f64()).round(),
            latency_ms: Latency { p50, p90, p99, max },
            refusals: self.refusals,
            errors: self.errors,
            first_errors: self.first_errors.clone(),
        }
    }
}

impl Report {
    pub fn print(&self, json: bool) -> Result<()> {
        let mut out = io::stdout().lock();
        if json {
            return Ok(writeln!(out, "{}", serde_json::to_string(self)?)?);
        }
        let Latency { p50, p90, p99, max } = self.latency_ms;
        writeln!(
            out,
            "bots      {} of {} got in, for {:.1} s",
            self.connected, self.players, self.seconds
        )?;
        writeln!(out, "games     {} ({} won, {} lost)", self.games, self.won, self.lost)?;
        writeln!(out, "replies   {} ({} a second)", self.replies, self.replies_per_second)?;
        writeln!(out, "latency   p50 {p50} ms, p90 {p90} ms, p99 {p99} ms, max {max} ms")?;
        writeln!(
            out,
            "refusals  {}{}",
            self.refusals,
            if self.refusals > 0 { " (the server was full)" } else { "" }
        )?;
        writeln!(out, "errors    {}", self.errors)?;
        Ok(self.first_errors.iter().try_for_each(|error| writeln!(out, "  {error}"))?)
    }
}
