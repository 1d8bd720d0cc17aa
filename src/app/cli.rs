//! The command line.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, FromArgMatches, value_parser};

use super::serve::serve;
use crate::app::config::{Config, GameConfig};
use crate::net::console;
use crate::{bots, os};

const PRECEDENCE: &str = "A setting comes from its flag, else from PLAYLINE_* in the environment \
    (PLAYLINE_MAX_PLAYERS for --max-players), else from the config file, else from its default.";

/// Runs the `playline` command.
pub fn main() -> ExitCode {
    match run(&command().get_matches()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            // If stderr is closed as well, the exit code is all that is left.
            let _ = writeln!(io::stderr(), "playline: {error:#}");
            keep_window_open();
            ExitCode::FAILURE
        }
    }
}

/// After a double click, which passes no arguments, the error would vanish with its window.
fn keep_window_open() {
    let on_screen = io::stdin().is_terminal() && io::stderr().is_terminal();
    if os::WINDOW_CLOSES_AT_EXIT && on_screen && env::args_os().len() == 1 {
        let _ = writeln!(io::stderr(), "Enter를 누르면 끝납니다. Press Enter to exit.");
        let _ = io::stdin().read_line(&mut String::new());
    }
}

fn run(matches: &ArgMatches) -> Result<()> {
    // One thread: a reply costs less than handing it to another, and the tail latency is shorter.
    // tokio would ask for new events after every 61 tasks, though a ready one can only wait its turn.
    let runtime =
        tokio::runtime::Builder::new_current_thread().event_interval(512).enable_all().build()?;
    let result = runtime.block_on(async {
        match matches.subcommand() {
            Some(("bots", flags)) => bots::run(bots::Options::from_arg_matches(flags)?).await,
            Some(("play", flags)) => {
                let config = configure(flags)?;
                console::play(config.classroom(), config.connection()).await
            }
            Some((_, flags)) => serve(configure(flags)?).await,
            None => serve(configure(matches)?).await,
        }
    });
    // A download that is still being built is not worth waiting for.
    runtime.shutdown_background();
    result
}

fn configure(flags: &ArgMatches) -> Result<Config> {
    let flag = |name: &str| {
        let id = name.replace('-', "_");
        let text = flags.try_get_one::<String>(&id).ok()??;
        (flags.value_source(&id) == Some(ValueSource::CommandLine)).then(|| text.clone())
    };
    let variable = |name: &str| Some(env::var_os(name)?.to_string_lossy().into_owned());
    Config::gather(flag, variable)
}

fn command() -> Command {
    let serve = Command::new("serve")
        .about("Serve a class over telnet and the web (also what a bare `playline` does)");
    let play = Command::new("play").about("Play on this terminal, or from a pipe");
    let bots = bots::Options::augment_args(Command::new("bots"))
        .about("Fill a server with players that referee it");
    with_settings::<Config>(Command::new("playline"))
        .version(env!("CARGO_PKG_VERSION"))
        .about("Number baseball and muk-chi-ba for a classroom, over telnet, nc or a browser")
        .args_conflicts_with_subcommands(true)
        .subcommand(with_settings::<Config>(serve))
        .subcommand(with_settings::<GameConfig>(play))
        .subcommand(bots)
}

fn with_settings<T: Args>(command: Command) -> Command {
    let config = Arg::new("config")
        .long("config")
        .value_name("FILE")
        .help("The config file. Unless set, config/playline.toml if it exists");
    // The flags stay text here. `Config::gather` parses them beside the other sources.
    T::augment_args(command)
        .mut_args(|flag| flag.value_parser(value_parser!(String)).allow_negative_numbers(true))
        .arg(config)
        .args_override_self(true)
        .after_help(PRECEDENCE)
}
