//! Clients that referee a server over real TCP. This file is `playline bots`, which fills a room
//! with them, and [`check`] is `playline check`.

mod bot;
pub mod check;
mod client;
mod referee;
mod report;
mod script;

use std::sync::Arc;
use std::time::Duration;

use anyhow::{Result, bail, ensure};
use clap::{Args, value_parser};
use indicatif::{ProgressBar, ProgressStyle};
use parking_lot::Mutex;
use tokio::sync::Semaphore;
use tokio::task::JoinSet;
use tokio::time::{Instant, interval, sleep_until};
use tokio_util::sync::CancellationToken;

use crate::os;
use bot::Run;
use report::Totals;

/// So many bots may be connecting at once, which is fewer than the smallest usual listen backlog.
const JOINING_AT_ONCE: usize = 100;
/// The process needs so many open files besides one for each bot.
const SPARE_FILES: usize = 32;

#[derive(Debug, Args)]
pub struct Options {
    /// The server's telnet address. The bots connect to nothing else
    #[arg(long, value_name = "HOST:PORT")]
    connect: String,
    /// How many bots play at once
    #[arg(long, value_name = "N", default_value_t = 30, value_parser = value_parser!(u32).range(1..=1_000_000))]
    players: u32,
    /// How long they play
    #[arg(long, value_name = "S", default_value_t = 60, value_parser = value_parser!(u32).range(1..))]
    seconds: u32,
    /// The mean pause before each line, in milliseconds
    #[arg(long, value_name = "T", default_value_t = 500)]
    think_ms: u32,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

pub async fn run(options: Options) -> Result<()> {
    let wanted = options.players as usize + SPARE_FILES;
    let files = os::allow_open_files(wanted)?;
    ensure!(
        files >= wanted,
        "{} bots need {wanted} open files, and the limit is {files}; `ulimit -n` raises it",
        options.players
    );
    let mut stop = std::pin::pin!(os::stop_signal()?);
    let addresses = client::resolve(&options.connect).await?;
    let run = Arc::new(Run {
        address: addresses[0],
        think: Duration::from_millis(options.think_ms.into()),
        tag: rand::random(),
        joining: Semaphore::new(JOINING_AT_ONCE),
        over: CancellationToken::new(),
        totals: Mutex::new(Totals::new()?),
    });

    let started = Instant::now();
    let mut bots = JoinSet::new();
    for number in 1..=options.players {
        let run = run.clone();
        bots.spawn(async move {
            if let Err(stop) = bot::play(number, &run).await {
                run.totals.lock().count_stop(number, stop);
            }
        });
    }
    let progress = ProgressBar::new(options.seconds.into())
        .with_style(ProgressStyle::with_template("{bar:30} {pos}/{len} s  {msg}")?);
    let mut ticks = interval(Duration::from_millis(250));
    let end = started + Duration::from_secs(options.seconds.into());
    while !bots.is_empty() {
        tokio::select! {
            Some(ended) = bots.join_next() => ended?,
            () = sleep_until(end), if !run.over.is_cancelled() => run.over.cancel(),
            () = &mut stop, if !run.over.is_cancelled() => run.over.cancel(),
            _ = ticks.tick() => {
                progress.set_position(started.elapsed().as_secs());
                progress.set_message(run.totals.lock().progress());
            }
        }
    }
    progress.finish_and_clear();

    let totals = run.totals.lock();
    totals.print(options.players, started.elapsed(), options.json)?;
    if let Some(first) = totals.first_errors.first() {
        bail!("{} of {} bots met an error. The first: {first}", totals.errors, options.players);
    }
    if totals.connected == 0 && totals.refusals > 0 {
        bail!("the server is full: it refused every bot");
    }
    if totals.connected == 0 {
        bail!("no bot got into {} in time", run.address);
    }
    Ok(())
}
