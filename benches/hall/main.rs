//! `cargo bench`: playline beside a bare mio loop, and beside clients that misbehave.
//!
//! Linux only, and loopback only. `cargo bench -- cpu` runs one of the parts that `main` lists.
//! With `PLAYLINE=path` it measures another binary, such as an earlier release.

mod browsers;
mod crowd;
mod faults;
mod floor;
mod load;
mod process;
mod register;
mod rescue;
#[allow(dead_code, unused_imports, reason = "the tests use more of it")]
#[path = "../../tests/server/support/mod.rs"]
mod support;
mod teacher;

use std::hint::black_box;
use std::net::{SocketAddr, TcpStream};
use std::process::{ExitCode, Stdio};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use playline::game::baseball::{Clue, Inning};
use playline::game::coach;

use load::{Figures, Load};
use process::Helper;
use support::{BINARY, ON_ANY_PORTS, Server};

const ROUNDS: usize = 5;
/// The ratio depends on the processor: the same binary gives 1.2 on an AMD EPYC and 1.5 on a Xeon.
const CPU_LIMIT: f64 = 1.6;

fn main() -> ExitCode {
    let arguments: Vec<String> =
        env::args().skip(1).filter(|argument| argument != "--bench").collect();
    if !cfg!(target_os = "linux") {
        eprintln!("The benchmark reads /proc, so it needs Linux.");
        return ExitCode::FAILURE;
    }
    rlimit::increase_nofile_limit(20_000).unwrap();
    let wanted =
        |part: &str| arguments.is_empty() || arguments.iter().any(|argument| argument == part);
    let mut sheet = Sheet { missed: false };
    match arguments.first().map(String::as_str) {
        Some("as-floor") => floor::serve(),
        Some("as-load") => load::drive(&arguments[1]),
        _ => {
            let parts: [(_, fn(&mut Sheet)); _] = [
                ("cpu", cpu),
                ("join", join),
                ("hint", hint),
                ("faults", faults::measure),
                ("crowd", crowd::measure),
                ("browsers", browsers::measure),
                ("players", teacher::player_list),
                ("terms", teacher::terms),
                ("register", register::measure),
                ("rescue", rescue::measure),
            ];
            for (name, part) in parts {
                if wanted(name) {
                    part(&mut sheet);
                }
            }
        }
    }
    ExitCode::from(u8::from(sheet.missed))
}

/// Prints figures, and remembers whether any is over its limit.
struct Sheet {
    missed: bool,
}

impl Sheet {
    fn row(&mut self, what: &str, figure: f64, limit: Option<f64>) {
        let over = limit.is_some_and(|limit| figure > limit);
        let limit = limit.map(|limit| format!("limit {limit}")).unwrap_or_default();
        println!("{what:<66}{figure:>8.2}  {limit}{}", if over { "  MISSED" } else { "" });
        self.missed |= over;
    }
}

fn median(mut figures: Vec<f64>) -> f64 {
    figures.sort_by(f64::total_cmp);
    figures[figures.len() / 2]
}

/// With the web port, the results file and the usual log on, in a folder of its own.
fn serve(flags: &[&str]) -> Server {
    let binary = fs::canonicalize(env::var_os("PLAYLINE").unwrap_or(BINARY.into())).unwrap();
    let mut command = support::command(binary.to_str().unwrap());
    Server::spawn(command.args(ON_ANY_PORTS).args(flags).stderr(Stdio::null()))
}

/// The fixed secret keeps every guess a miss.
fn playline() -> Server {
    serve(&["--max-players", "19000", "--max-lines-per-sec", "0", "--secret", "713"])
}

fn cpu(sheet: &mut Sheet) {
    for (what, players, line_end, boards, cpu_limit, p99_limit) in [
        ("100 players", 100, "\r\n", 0, Some(CPU_LIMIT), None),
        ("100 players who end lines with LF", 100, "\n", 0, Some(CPU_LIMIT), None),
        ("1,000 players", 1_000, "\r\n", 0, None, Some(1.5)),
        ("10,000 players", 10_000, "\r\n", 0, None, None),
        ("100 players and 50 boards", 100, "\r\n", 50, None, None),
    ] {
        let pairs: Vec<_> = (0..ROUNDS).map(|_| side_by_side(players, line_end, boards)).collect();
        let ratio = |figure: fn(&Figures) -> f64| {
            median(pairs.iter().map(|[floor, ours]| figure(ours) / figure(floor)).collect())
        };
        sheet.row(
            &format!("CPU per reply / floor, {what}"),
            ratio(|it| it.cpu_per_reply),
            cpu_limit,
        );
        if p99_limit.is_some() {
            sheet.row(&format!("p99 at saturation / floor, {what}"), ratio(|it| it.p99), p99_limit);
        }
    }
}

/// Runs both servers and their load at once on one core, so that both meet the same noise.
fn side_by_side(players: usize, line_end: &str, boards: usize) -> [Figures; 2] {
    process::on_one_core(|| {
        let (mut floor, ours) = (Helper::start(&["as-floor"]), playline());
        let load = |address, server| {
            Load { address, server, players, line_end: line_end.into(), play: true }.start()
        };
        let mut loads = [load(floor.read(), floor.id()), load(ours.address, ours.process.id())];
        let (web, done) = (ours.web.unwrap(), AtomicBool::new(false));
        thread::scope(|scope| {
            for _ in 0..boards {
                scope.spawn(|| watch_board(web, &done));
            }
            // Neither starts the clock until both are ready.
            loads.iter_mut().for_each(|load| drop(load.read::<String>()));
            loads.iter_mut().for_each(Helper::release);
            let figures = loads.each_mut().map(Helper::read);
            done.store(true, Relaxed);
            figures
        })
    })
}

/// Asks as the board's page does: over one connection, every 400 ms.
fn watch_board(web: SocketAddr, done: &AtomicBool) {
    let mut browser = support::Client::new(TcpStream::connect(web).unwrap());
    while !done.load(Relaxed) {
        browser.ask("GET /api/board HTTP/1.1\r\n", "\"}}");
        thread::sleep(Duration::from_millis(400));
    }
}

fn join(sheet: &mut Sheet) {
    let seat_all = |address, server| -> Figures {
        Load { address, server, players: 10_000, line_end: "\r\n".into(), play: false }
            .start()
            .read()
    };
    let (ratios, bytes) = (0..ROUNDS)
        .map(|_| {
            let (mut floor, ours) = (Helper::start(&["as-floor"]), playline());
            let (floor, ours) =
                (seat_all(floor.read(), floor.id()), seat_all(ours.address, ours.process.id()));
            (ours.join_seconds / floor.join_seconds, ours.bytes_per_player)
        })
        .unzip();
    sheet.row("time for 10,000 to join / floor", median(ratios), Some(2.0));
    sheet.row("resident bytes per player, 10,000 players", median(bytes), Some(4096.0));
}

/// The slowest hint is one of those after a single guess, when the most secrets are left.
fn hint(sheet: &mut Sheet) {
    let guess = Inning::all()[0];
    let microseconds = |secret: &Inning| {
        let start = Instant::now();
        black_box(coach::advise([Clue { guess, score: secret.score(guess) }]));
        start.elapsed().as_secs_f64() * 1e6
    };
    let typical = |secret| median((0..ROUNDS).map(|_| microseconds(secret)).collect());
    sheet.row(
        "slowest hint, microseconds",
        Inning::all().iter().map(typical).fold(0.0, f64::max),
        Some(1000.0),
    );
}
