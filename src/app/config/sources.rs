//! Gathers the settings. Each comes from the first of these that has it: its flag, its `PLAYLINE_*`
//! variable, the config file, or its default.

use std::collections::HashMap;
use std::error::Error;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, anyhow};
use clap::parser::ValueSource;
use clap::{Arg, ArgMatches, Args, Command, CommandFactory, Parser, value_parser};

use super::values::is_off;
use super::{Config, file};
use crate::bilingual::{Bilingual, bilingual};

const DEFAULT_FILE: &str = "config/playline.toml";

/// How the program has been started.
#[derive(Default)]
pub struct Starter {
    pub on_terminal: bool,
    pub program_folder: PathBuf,
}

/// Gives `command` a flag and a variable for each setting in `T`. Their values stay text until
/// [`Config::gather`] knows the language in which to report a bad one.
pub fn with_settings<T: Args>(command: Command) -> Command {
    let config = Arg::new("config")
        .long("config")
        .value_name("FILE")
        .help("The config file. Unless set, config/playline.toml here or beside the program");
    let as_text = |flag: Arg| {
        let variable = variable_name(flag.get_id().as_str());
        let flag = flag.env(variable).hide_env_values(true);
        flag.value_parser(value_parser!(String)).allow_negative_numbers(true)
    };
    T::augment_args(command)
        .arg(config)
        .mut_args(as_text)
        .args_override_self(true)
        .after_help("A flag overrides its variable, which overrides the config file.")
}

impl Config {
    /// Parses what a command [`with_settings`] was given, and takes the rest from the config file.
    pub fn gather(starter: &Starter, matches: &ArgMatches) -> Result<Self> {
        let named_file = flag_or_variable(matches, "config").map(|it| PathBuf::from(it.text));
        let home = if named_file.is_some() { Path::new("") } else { starter.home() };
        let command = Self::command();
        let names: Vec<&str> = command.get_arguments().filter_map(Arg::get_long).collect();
        let file = ConfigFile::read(named_file, home, &names).map_err(|why| {
            let lang = flag_or_variable(matches, "lang").map(|it| it.text);
            starter.error(why, lang)
        })?;
        let find = |name| flag_or_variable(matches, name).or_else(|| file.get(name));

        // Each value is spelled as a flag, so that one parser reads all three sources. The flags
        // are added one at a time, so that an error is known to be about the last of them.
        let mut arguments = vec!["playline".to_owned()];
        for name in names {
            let Some(given) = find(name) else { continue };
            arguments.push(format!("--{name}={}", given.text));
            if let Err(error) = Self::try_parse_from(&arguments) {
                let lang = find("lang").map_or("ko", |it| it.text);
                return Err(starter.error(bad_value(name, given, &error), Some(lang)));
            }
        }
        let mut config = Self::try_parse_from(arguments)?;

        // A path in a flag or a variable starts at the current folder, as it does for any command.
        // Any other path starts at the home folder.
        let locate = |name, path: PathBuf| match flag_or_variable(matches, name) {
            Some(_) => path::absolute(path),
            None => path::absolute(home.join(path)),
        };
        config.results = match config.results {
            Some(path) if !is_off(&path.to_string_lossy()) => Some(locate("results", path)?),
            _ => None,
        };
        config.token_file = locate("token-file", config.token_file)?;
        config.on_terminal = starter.on_terminal;
        Ok(config)
    }
}

/// A setting's value before it is parsed.
struct Given<'a> {
    text: &'a str,
    /// Where it was given, in the words that an error uses.
    source: Bilingual,
}

fn flag_or_variable<'a>(matches: &'a ArgMatches, name: &str) -> Option<Given<'a>> {
    let id = name.replace('-', "_");
    // `playline play` has only some of the flags, and asking for another is an error.
    let Ok(Some(text)) = matches.try_get_one::<String>(&id) else {
        return None;
    };
    let text = text.trim();
    let source = match matches.value_source(&id)? {
        ValueSource::CommandLine => bilingual!("옵션 --{name}", "the flag --{name}"),
        // An empty variable counts as unset, since `PLAYLINE_SEED= playline` is a way to drop one.
        ValueSource::EnvVariable if !text.is_empty() => {
            let variable = variable_name(name);
            bilingual!("환경 변수 {variable}", "the environment variable {variable}")
        }
        _ => return None,
    };
    Some(Given { text, source })
}

#[derive(Default)]
struct ConfigFile {
    path: PathBuf,
    settings: HashMap<String, String>,
}

impl ConfigFile {
    /// A file that was named must exist. The default file may be missing, and then sets nothing.
    fn read(named: Option<PathBuf>, home: &Path, names: &[&str]) -> Result<Self, Bilingual> {
        let default_path = home.join(DEFAULT_FILE);
        let path = match named {
            Some(path) => path,
            None if default_path.exists() => default_path,
            None => return Ok(Self::default()),
        };
        let settings = file::read(&path, names)?;
        Ok(Self { path, settings })
    }

    fn get(&self, name: &str) -> Option<Given<'_>> {
        let text = self.settings.get(name)?.trim();
        let path = self.path.display();
        Some(Given { text, source: bilingual!("설정 파일 {path}", "the file {path}") })
    }
}

impl Starter {
    /// The home folder has the config file, the results and the token. It is the current folder,
    /// written as an empty path, unless only the program's folder has a config file.
    fn home(&self) -> &Path {
        let is_in_current_folder = Path::new(DEFAULT_FILE).exists();
        if !is_in_current_folder && self.program_folder.join(DEFAULT_FILE).exists() {
            return &self.program_folder;
        }
        Path::new("")
    }

    /// Off a terminal an error is in English, so that a program can rely on its words. On a terminal
    /// it is in `lang`, or in both languages if that is not known.
    fn error(&self, why: Bilingual, lang: Option<&str>) -> anyhow::Error {
        if !self.on_terminal {
            return anyhow!(why.en);
        }
        match lang.and_then(|lang| lang.parse().ok()) {
            Some(lang) => why.into_error(lang),
            None => anyhow!("{}\n\n{}", why.ko, why.en),
        }
    }
}

fn variable_name(setting: &str) -> String {
    format!("PLAYLINE_{}", setting.to_uppercase().replace('-', "_"))
}

fn bad_value(name: &str, Given { text, source }: Given, error: &clap::Error) -> Bilingual {
    let allowed = error.source().and_then(|cause| cause.downcast_ref::<Bilingual>());
    let Bilingual { ko, en } = allowed.cloned().unwrap_or_else(|| bilingual!("{error}", "{error}"));
    let Bilingual { ko: source_ko, en: source_en } = source;
    bilingual!(
        "{source_ko}의 {name} 값이 잘못되었습니다: {text:?}. 쓸 수 있는 값: {ko}",
        "{name} is {text:?} in {source_en}; it must be {en}",
    )
}
