//! Logs on stderr that can neither stall the games nor fill a disk.
//!
//! Lines go through a bounded queue to a thread. What is over the rate, finds the queue full or
//! cannot be written is counted, and the count is logged when that is possible again.

use std::io::{self, IsTerminal, Write};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::time::{Duration, Instant};
use std::{env, iter, panic, thread};

use anyhow::{Context, Result};
use parking_lot::Mutex;
use prometheus_client::metrics::counter::Counter;
use strum::EnumString;
use tracing::level_filters::LevelFilter;
use tracing::{Level, Metadata, error, warn};
use tracing_subscriber::{EnvFilter, fmt::MakeWriter};

use crate::os;

const QUEUE_LINES: usize = 8_192;
/// Lines that pass at once, and how many a second after that. Warnings have an allowance apart.
const BURST_LINES: f64 = 5_000.0;
const LINES_PER_SECOND: f64 = 100.0;
/// Gathering lines for this long saves waking the thread for each.
const GATHER: Duration = Duration::from_millis(10);
const REPORT_INTERVAL: Duration = Duration::from_secs(5);

#[derive(Clone, Copy, Debug, PartialEq, Eq, EnumString)]
#[strum(serialize_all = "lowercase", ascii_case_insensitive)]
pub enum Format {
    Text,
    Json,
}

enum Message {
    Line(Vec<u8>),
    /// Answered once everything before it is written.
    Flush(SyncSender<()>),
}

/// Dropping this gives the last lines half a second to be written.
pub struct Log(SyncSender<Message>);

impl Drop for Log {
    fn drop(&mut self) {
        let (done, flushed) = mpsc::sync_channel(1);
        if self.0.try_send(Message::Flush(done)).is_ok() {
            // A reader that has stalled must not keep the server from exiting.
            let _ = flushed.recv_timeout(Duration::from_millis(500));
        }
    }
}

pub fn start(format: Format, dropped: Counter) -> Result<Log> {
    let filter = EnvFilter::builder()
        .with_default_directive(LevelFilter::INFO.into())
        .parse(env::var("RUST_LOG").unwrap_or_default())
        .context("RUST_LOG in the environment is not a log filter; try info, debug or warn")?;
    let (sender, receiver) = mpsc::sync_channel(QUEUE_LINES);
    let queue = Queue {
        sender: sender.clone(),
        routine: Allowance::new(),
        warnings: Allowance::new(),
        dropped: dropped.clone(),
    };
    let subscriber =
        tracing_subscriber::fmt().with_env_filter(filter).with_target(false).with_writer(queue);
    let color = os::HAS_COLOR && io::stderr().is_terminal() && env::var_os("NO_COLOR").is_none();
    match format {
        Format::Text => subscriber.with_ansi(color).init(),
        Format::Json => subscriber.json().with_span_list(false).init(),
    }
    // The usual hook writes to stderr itself, and could block every game on a stalled reader.
    panic::set_hook(Box::new(|panic| error!(panic = ?panic.to_string(), "a task has panicked")));
    thread::Builder::new().name("log".into()).spawn(move || write_lines(&receiver, &dropped))?;
    Ok(Log(sender))
}

fn write_lines(receiver: &Receiver<Message>, dropped: &Counter) {
    let (mut reported, mut reported_at) = (0, Instant::now());
    loop {
        match receiver.recv_timeout(REPORT_INTERVAL) {
            Ok(first) => {
                thread::sleep(GATHER);
                write_batch(
                    iter::once(first).chain(receiver.try_iter().take(QUEUE_LINES)),
                    dropped,
                );
            }
            Err(RecvTimeoutError::Timeout) => {}
            Err(RecvTimeoutError::Disconnected) => return,
        }
        if dropped.get() > reported && reported_at.elapsed() >= REPORT_INTERVAL {
            (reported, reported_at) = (dropped.get(), Instant::now());
            warn!(total = reported, "log lines have been dropped");
        }
    }
}

fn write_batch(messages: impl Iterator<Item = Message>, dropped: &Counter) {
    let (mut text, mut lines, mut waiting) = (Vec::new(), 0, None);
    for message in messages {
        match message {
            Message::Line(line) => {
                text.extend(line);
                lines += 1;
            }
            Message::Flush(done) => waiting = Some(done),
        }
    }
    if io::stderr().write_all(&text).is_err() {
        dropped.inc_by(lines);
    }
    // Closing the channel is the answer.
    drop(waiting);
}

/// A token bucket of lines.
struct Allowance(Mutex<(f64, Instant)>);

impl Allowance {
    fn new() -> Self {
        Self(Mutex::new((BURST_LINES, Instant::now())))
    }

    fn spend(&self) -> bool {
        let (lines, counted_at) = &mut *self.0.lock();
        let now = Instant::now();
        *lines = BURST_LINES.min(*lines + (now - *counted_at).as_secs_f64() * LINES_PER_SECOND);
        *counted_at = now;
        let allowed = *lines >= 1.0;
        if allowed {
            *lines -= 1.0;
        }
        allowed
    }
}

struct Queue {
    sender: SyncSender<Message>,
    routine: Allowance,
    warnings: Allowance,
    dropped: Counter,
}

/// Takes one line: the subscriber writes each in a single call.
struct Slot<'a>(&'a Queue, &'a Allowance);

impl<'a> MakeWriter<'a> for Queue {
    type Writer = Slot<'a>;

    fn make_writer(&'a self) -> Slot<'a> {
        Slot(self, &self.routine)
    }

    fn make_writer_for(&'a self, event: &Metadata<'_>) -> Slot<'a> {
        Slot(self, if *event.level() <= Level::WARN { &self.warnings } else { &self.routine })
    }
}

impl Write for Slot<'_> {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        let Self(queue, allowance) = self;
        if !allowance.spend() || queue.sender.try_send(Message::Line(line.to_vec())).is_err() {
            queue.dropped.inc();
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
