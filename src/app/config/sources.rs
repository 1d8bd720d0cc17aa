//! Where a setting comes from: its flag, else `PLAYLINE_*`, else the file, else its default.

use std::error::Error;
use std::path::Path;

use anyhow::{Result, bail};
use clap::{CommandFactory, Parser};

use super::{Config, file};

const DEFAULT_FILE: &str = "config/playline.toml";

impl Config {
    /// `flag` looks up a flag without its dashes, and `variable` the environment.
    pub fn gather(
        flag: impl Fn(&str) -> Option<String>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        let command = Self::command();
        let names: Vec<_> = command.get_arguments().filter_map(|it| it.get_long()).collect();
        // `PLAYLINE_SEED= playline` is how a shell user takes a variable back.
        let variable = |name: &str| variable(name).filter(|text| !text.is_empty());
        let path = flag("config")
            .or_else(|| variable("PLAYLINE_CONFIG"))
            .or_else(|| Path::new(DEFAULT_FILE).exists().then(|| DEFAULT_FILE.into()));
        let in_file = path.as_ref().map(|path| file::read(path, &names));
        let mut in_file = in_file.transpose()?.unwrap_or_default();

        // Each value is spelled as a flag, so that one parser reads all three sources.
        let mut arguments = vec!["playline".to_owned()];
        for name in names {
            let variable_name = format!("PLAYLINE_{}", name.to_uppercase().replace('-', "_"));
            let sources = [
                (flag(name), format!("the flag --{name}")),
                (variable(&variable_name), format!("the environment variable {variable_name}")),
                (in_file.remove(name), format!("the file {}", path.as_deref().unwrap_or_default())),
            ];
            let first = sources.into_iter().find_map(|(text, source)| Some((text?, source)));
            let Some((text, source)) = first else { continue };
            let argument = format!("--{name}={}", text.trim());
            if let Err(error) = Self::try_parse_from(["playline", &argument]) {
                let allowed = error.source().unwrap_or(&error);
                bail!("{name} is {text:?} in {source}; it must be {allowed}");
            }
            arguments.push(argument);
        }
        Ok(Self::try_parse_from(arguments)?)
    }
}
