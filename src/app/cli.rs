//! The command line.

use std::env;
use std::io::{self, IsTerminal, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::{ArgMatches, Args, Command, FromArgMatches};

use super::serve::serve;
use crate::app::config::{Config, GameConfig, Starter, with_settings};
use crate::bots::check;
use crate::net::console;
use crate::{bots, os};

/// Runs the `playline` command.
pub fn main() -> ExitCode {
    let matches = command().get_matches();
    // The runtime has one thread. Making a reply costs less than handing it to another thread, and
    // the slowest replies come sooner this way.
    let runtime = match tokio::runtime::Builder::new_current_thread().enable_all().build() {
        Ok(runtime) => runtime,
        Err(error) => return report(&error.into()),
    };
    let code = match runtime.block_on(run(&matches)) {
        Ok(code) => code,
        Err(error) => {
            let code = report(&error);
            runtime.block_on(keep_window_open());
            code
        }
    };
    // Neither a read of stdin nor a download that is still being built is worth waiting for.
    runtime.shutdown_background();
    code
}

fn report(error: &anyhow::Error) -> ExitCode {
    // If stderr is closed as well, the exit code is all that is left.
    let _ = writeln!(io::stderr(), "playline: {error:#}");
    ExitCode::FAILURE
}

/// Waits for Enter if the program was started by a double click, which passes no arguments. Otherwise
/// the error would vanish with its window.
async fn keep_window_open() {
    let on_screen = io::stdin().is_terminal() && io::stderr().is_terminal();
    if os::WINDOW_CLOSES_AT_EXIT && on_screen && env::args_os().len() == 1 {
        let _ = writeln!(io::stderr(), "Enter를 누르면 끝납니다. Press Enter to exit.");
        let _ = os::enter_pressed().await;
    }
}

async fn run(matches: &ArgMatches) -> Result<ExitCode> {
    match matches.subcommand().unwrap_or(("serve", matches)) {
        ("check", flags) => return check::run(check::Options::from_arg_matches(flags)?).await,
        ("bots", flags) => bots::run(bots::Options::from_arg_matches(flags)?).await?,
        ("play", flags) => {
            let config = configure(flags)?;
            console::play(config.classroom(), config.connection()).await?
        }
        (_, flags) => serve(configure(flags)?).await?,
    }
    Ok(ExitCode::SUCCESS)
}

fn configure(flags: &ArgMatches) -> Result<Config> {
    let starter = Starter {
        on_terminal: io::stdin().is_terminal() && io::stdout().is_terminal(),
        program_folder: env::current_exe().unwrap_or_default().with_file_name(""),
    };
    Config::gather(&starter, flags)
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
        .subcommand(check::Options::augment_args(Command::new("check")))
}
