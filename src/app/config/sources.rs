//! Finds each setting's text, and remembers where it came from.

use std::collections::HashMap;
use std::path::Path;

use anyhow::{Context, Result};

use super::{SETTINGS, file};

const DEFAULT_FILE: &str = "config/playline.toml";

struct Given {
    text: String,
    origin: String,
    allowed: &'static str,
}

pub struct Sources(HashMap<&'static str, Given>);

impl Sources {
    /// Gathers the settings. `flag` looks up a flag without its dashes, and `variable` the environment.
    pub fn gather(
        flag: impl Fn(&str) -> Option<String>,
        variable: impl Fn(&str) -> Option<String>,
    ) -> Result<Self> {
        // `PLAYLINE_SEED= playline` is how a shell user takes a variable back.
        let variable = |name: &str| variable(name).filter(|text| !text.is_empty());
        let path = flag("config")
            .or_else(|| variable("PLAYLINE_CONFIG"))
            .or_else(|| Path::new(DEFAULT_FILE).exists().then(|| DEFAULT_FILE.into()));
        let mut in_file =
            path.as_ref().map(|path| file::read(path.as_ref())).transpose()?.unwrap_or_default();

        let mut given = HashMap::new();
        for setting in &SETTINGS {
            let (name, allowed) = (setting.name, setting.allowed);
            let places = [
                (flag(name), format!("the flag --{name}")),
                (
                    variable(&setting.variable()),
                    format!("the environment variable {}", setting.variable()),
                ),
                (in_file.remove(name), format!("the file {}", path.as_deref().unwrap_or_default())),
                (setting.default.map(String::from), "the defaults".into()),
            ];
            let first = places
                .into_iter()
                .find_map(|(text, origin)| Some(Given { text: text?, origin, allowed }));
            given.extend(first.map(|first| (name, first)));
        }
        Ok(Self(given))
    }

    /// A setting that has a default.
    pub fn get<T>(&self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<T> {
        self.optional(name, parse)?.with_context(|| format!("{name} has no default"))
    }

    pub fn optional<T>(&self, name: &str, parse: impl Fn(&str) -> Option<T>) -> Result<Option<T>> {
        let read = |Given { text, origin, allowed }: &Given| {
            parse(text.trim())
                .with_context(|| format!("{name} is {text:?} in {origin}; it must be {allowed}"))
        };
        self.0.get(name).map(read).transpose()
    }
}
