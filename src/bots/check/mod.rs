//! `playline check`: examines a student's own server, in stages, over the plain-text dialogue.
//!
//! [`examination`] runs the [`stages`] and fills in the [`report`]. A stage makes [`visits`], each
//! by a [`player`] on a [`connection`] of its own.

mod connection;
mod dialogue;
mod examination;
mod failure;
mod formulas;
mod player;
mod record;
mod report;
mod server;
mod stages;
mod transcript;
mod visits;

use std::io::{self, Write};
use std::process::ExitCode;

use anyhow::Result;
use clap::Args;
use indicatif::{ProgressBar, ProgressStyle};

use super::referee::Game;
use crate::session::Lang;
use examination::examine;

/// Examine a student's own server, in nine stages
#[derive(Debug, Args)]
#[command(after_help = "It exits 0 if all pass, 1 if a stage fails, and 2 if it cannot connect.")]
pub struct Options {
    /// The server to examine. Nothing else is connected to
    #[arg(value_name = "HOST:PORT")]
    address: String,
    /// The game that it plays
    #[arg(long, default_value = "baseball", ignore_case = true)]
    game: Game,
    /// The language of the report: ko or en. The dialogue is always Korean
    #[arg(long, default_value = "ko", value_parser = language)]
    lang: Lang,
    /// Report as one JSON object
    #[arg(long)]
    json: bool,
}

fn language(text: &str) -> Result<Lang, &'static str> {
    text.parse().map_err(|_| "it must be ko or en")
}

pub async fn run(options: Options) -> Result<ExitCode> {
    let lang = options.lang;
    // On a terminal, one line shows the stage that is running.
    let progress = ProgressBar::no_length().with_style(ProgressStyle::with_template("{msg} ...")?);
    let show_stage = |stage: report::Stage| progress.set_message(stage.title(lang));
    let report = examine(&options.address, options.game, &show_stage).await;
    progress.finish_and_clear();

    let mut out = io::stdout().lock();
    if options.json {
        writeln!(out, "{}", report.to_json(lang))?;
    } else {
        report.write_text(&mut out, lang)?;
    }
    Ok(report.exit_code())
}
