//! What the bots count, and how they report it.

use std::io::{self, Write};
use std::time::Duration;

use anyhow::Result;
use hdrhistogram::Histogram;
use serde_json::json;

const ERRORS_SHOWN: usize = 5;

/// Why a bot stops playing.
pub enum Stop {
    /// The run's time is up.
    Over,
    ServerFull,
    Error(String),
}

impl From<io::Error> for Stop {
    fn from(error: io::Error) -> Self {
        Self::Error(format!("the connection to the server failed: {error}"))
    }
}

pub struct Totals {
    pub connected: u32,
    pub refusals: u32,
    pub errors: u32,
    pub first_errors: Vec<String>,
    /// The games that were won or lost, as the board counts them.
    games: u64,
    won: u64,
    /// How long each answer took.
    microseconds: Histogram<u64>,
}

impl Totals {
    pub fn new() -> Result<Self> {
        Ok(Self {
            connected: 0,
            refusals: 0,
            errors: 0,
            first_errors: Vec::new(),
            games: 0,
            won: 0,
            microseconds: Histogram::new_with_max(60_000_000, 3)?,
        })
    }

    pub fn count_answer(&mut self, latency: Duration) {
        self.microseconds.saturating_record(latency.as_micros() as u64);
    }

    pub fn count_game(&mut self, is_won: bool) {
        self.games += 1;
        if is_won {
            self.won += 1;
        }
    }

    pub fn count_stop(&mut self, bot: u32, stop: Stop) {
        match stop {
            Stop::Over => {}
            Stop::ServerFull => self.refusals += 1,
            Stop::Error(message) => {
                self.errors += 1;
                if self.first_errors.len() < ERRORS_SHOWN {
                    self.first_errors.push(format!("bot {bot}: {message}"));
                }
            }
        }
    }

    pub fn progress(&self) -> String {
        format!("{} joined, {} games, {} errors", self.connected, self.games, self.errors)
    }

    pub fn print(&self, players: u32, elapsed: Duration, as_json: bool) -> io::Result<()> {
        let Self { connected, refusals, errors, first_errors, games, won, microseconds } = self;
        let milliseconds_at = |quantile| microseconds.value_at_quantile(quantile) as f64 / 1e3;
        let p50 = milliseconds_at(0.5);
        let p90 = milliseconds_at(0.9);
        let p99 = milliseconds_at(0.99);
        let max = milliseconds_at(1.0);
        let lost = games - won;
        let replies = microseconds.len();
        let seconds = elapsed.as_millis() as f64 / 1e3;
        let rate = (replies as f64 / elapsed.as_secs_f64()).round();
        let mut out = io::stdout().lock();
        if as_json {
            let report = json!({
                "players": players, "connected": connected, "seconds": seconds,
                "games": games, "won": won, "lost": lost,
                "replies": replies, "replies_per_second": rate,
                "latency_ms": { "p50": p50, "p90": p90, "p99": p99, "max": max },
                "refusals": refusals, "errors": errors, "first_errors": first_errors,
            });
            return writeln!(out, "{report}");
        }
        let why = if *refusals > 0 { " (the server was full)" } else { "" };
        writeln!(out, "bots      {connected} of {players} got in, for {seconds:.1} s")?;
        writeln!(out, "games     {games} ({won} won, {lost} lost)")?;
        writeln!(out, "replies   {replies} ({rate} a second)")?;
        writeln!(out, "latency   p50 {p50} ms, p90 {p90} ms, p99 {p99} ms, max {max} ms")?;
        writeln!(out, "refusals  {refusals}{why}")?;
        writeln!(out, "errors    {errors}")?;
        for error in first_errors {
            writeln!(out, "  {error}")?;
        }
        Ok(())
    }
}
