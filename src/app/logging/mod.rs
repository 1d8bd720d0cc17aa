//! Logs on stderr that can neither stall the games nor fill a disk.
//!
//! Lines go through a bounded queue to a thread, which writes them. A line is dropped if it is over
//! the rate limit, finds the queue full or cannot be written. The log later says how many were.

mod compact;

use std::io::{self, IsTerminal, Write};
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;
use std::{env, panic, thread};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use strum::EnumString;
use tokio::time::Instant;
use tracing::{Level, Metadata, error, warn};
use tracing_subscriber::{EnvFilter, fmt::writer::MakeWriterExt};

use crate::net::token_bucket::TokenBucket;
use crate::os;
use compact::Compact;

const QUEUE_LINES: usize = 8_192;
/// This many lines may be logged at once. After them, one is allowed in each [`LINE_INTERVAL`].
const BURST_LINES: u32 = 5_000;
const LINE_INTERVAL: Duration = Duration::from_millis(10);
/// Gathering lines for this long saves waking the thread for each.
const GATHER: Duration = Duration::from_millis(10);
const REPORT_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    Compact,
    Text,
    Json,
}

/// Dropping this gives the last lines half a second to be written. tracing-appender's guard will
/// not do: with a full queue it prints to stdout, and so hangs if that has stalled too.
pub struct Log {
    queue: Arc<Queue>,
    thread_ended: Receiver<()>,
}

impl Drop for Log {
    fn drop(&mut self) {
        if self.queue.lines.try_send(END).is_ok() {
            let _ = self.thread_ended.recv_timeout(Duration::from_millis(500));
        }
    }
}

/// An empty line tells the thread to end. No real line is empty.
const END: Vec<u8> = Vec::new();

pub fn start(format: Option<Format>, dropped: Counter) -> Result<Log> {
    let (lines, receiver) = mpsc::sync_channel(QUEUE_LINES);
    let queue = Arc::new(Queue { lines, dropped: dropped.clone() });
    let writer = queue.clone().with_filter(rate_limit(dropped.clone()));
    let subscriber =
        tracing_subscriber::fmt().with_env_filter(filter()?).with_target(false).with_writer(writer);
    let on_screen = io::stderr().is_terminal();
    let color = os::HAS_COLOR && on_screen && env::var_os("NO_COLOR").is_none();
    let default_format = if on_screen { Format::Compact } else { Format::Text };
    match format.unwrap_or(default_format) {
        Format::Compact => subscriber.fmt_fields(Compact).event_format(Compact).init(),
        Format::Text => subscriber.with_ansi(color).init(),
        Format::Json => subscriber.json().with_span_list(false).init(),
    }
    // The usual hook writes to stderr itself, and could block every game on a stalled reader.
    panic::set_hook(Box::new(|panic| error!(panic = ?panic.to_string(), "a task has panicked")));
    let (end, thread_ended) = mpsc::channel();
    thread::Builder::new().name("log".into()).spawn(move || {
        write_lines(&receiver, &dropped);
        drop(end);
    })?;
    Ok(Log { queue, thread_ended })
}

fn filter() -> Result<EnvFilter> {
    // The filter would read a name such as 10315 as a number, which never equals a name. With
    // `^` it is a regular expression, and does not match 110315 either.
    let wanted = env::var("RUST_LOG").unwrap_or_default().replace("{player=", "{player=^");
    // RUST_LOG is added to `info`, and does not replace it. Otherwise a filter for another program,
    // such as `myapp=debug`, would turn off all our lines. So would `warning`, which is not a level
    // and is read as a module's name.
    EnvFilter::try_new(format!("info,{wanted}"))
        .context("RUST_LOG in the environment is not a log filter; try info, debug or warn")
}

/// Each kind of line has a bucket of its own, so that a flood of lesser lines cannot hide a warning.
fn rate_limit(dropped: Counter) -> impl Fn(&Metadata<'_>) -> bool {
    let new_bucket = || Mutex::new(TokenBucket::<BURST_LINES>::new(Instant::now()));
    let warnings = new_bucket();
    let routine = new_bucket();
    let details = new_bucket();
    move |event| {
        let bucket = match *event.level() {
            Level::ERROR | Level::WARN => &warnings,
            Level::INFO => &routine,
            _ => &details,
        };
        let allowed = bucket.lock().try_spend(Instant::now(), LINE_INTERVAL);
        if !allowed {
            dropped.inc();
        }
        allowed
    }
}

fn write_lines(receiver: &Receiver<Vec<u8>>, dropped: &Counter) {
    let mut reported = 0;
    let mut reported_at = Instant::now();
    let mut lines = Vec::new();
    while !lines.contains(&END) {
        if dropped.get() > reported && reported_at.elapsed() >= REPORT_INTERVAL {
            reported = dropped.get();
            reported_at = Instant::now();
            warn!(total = reported, "log lines have been dropped");
        }
        lines = Vec::new();
        if let Ok(first) = receiver.recv_timeout(REPORT_INTERVAL) {
            lines.push(first);
        }
        thread::sleep(GATHER);
        lines.extend(receiver.try_iter().take(QUEUE_LINES));
        if io::stderr().write_all(&lines.concat()).is_err() {
            dropped.inc_by(lines.len() as u64);
        }
    }
}

struct Queue {
    lines: SyncSender<Vec<u8>>,
    dropped: Counter,
}

impl Write for &Queue {
    /// The subscriber writes each line in a single call.
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.lines.try_send(line.to_vec()).is_err() {
            self.dropped.inc();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
