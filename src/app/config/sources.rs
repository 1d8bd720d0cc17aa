//! Where a setting comes from: its flag, else `PLAYLINE_*`, else the file, else its default.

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
        let given_text = |name| given(matches, name).map(|(text, _)| text);
        let named_file = given_text("config").map(PathBuf::from);
        let home = if named_file.is_some() { Path::new("") } else { starter.home() };
        let path = named_file.or_else(|| Some(home.join(DEFAULT_FILE)).filter(|it| it.exists()));

        let command = Self::command();
        let names: Vec<_> = command.get_arguments().filter_map(Arg::get_long).collect();
        let in_file = path.as_ref().map(|path| file::read(path, &names)).transpose();
        let in_file = in_file.map_err(|why| starter.error(why, given_text("lang")))?;
        let from_file = |name: &str| {
            let (text, path) = (in_file.as_ref()?.get(name)?, path.as_ref()?.display());
            Some((text.trim(), bilingual!("설정 파일 {path}", "the file {path}")))
        };
        let setting = |name| given(matches, name).or_else(|| from_file(name));

        // Each value is spelled as a flag, so that one parser reads all three sources.
        let mut arguments = vec!["playline".to_owned()];
        for name in names {
            let Some((text, source)) = setting(name) else { continue };
            arguments.push(format!("--{name}={text}"));
            if let Err(error) = Self::try_parse_from(&arguments) {
                let lang = setting("lang").map_or("ko", |(lang, _)| lang);
                return Err(starter.error(bad_value(name, text, source, &error), Some(lang)));
            }
        }
        let mut config = Self::try_parse_from(arguments)?;

        // A path in a flag or a variable starts at the current folder, as it does for any command.
        let locate = |name, path: PathBuf| {
            path::absolute(if given_text(name).is_some() { path } else { home.join(path) })
        };
        let results = config.results.filter(|path| !is_off(&path.to_string_lossy()));
        config.results = results.map(|path| locate("results", path)).transpose()?;
        config.token_file = locate("token-file", config.token_file)?;
        config.on_terminal = starter.on_terminal;
        Ok(config)
    }
}

/// The text that a setting's flag or variable has, and which of the two that is.
fn given<'a>(matches: &'a ArgMatches, name: &str) -> Option<(&'a str, Bilingual)> {
    let (id, variable) = (name.replace('-', "_"), variable_name(name));
    let text = matches.try_get_one::<String>(&id).ok()??.trim();
    let source = match matches.value_source(&id)? {
        ValueSource::CommandLine => bilingual!("옵션 --{name}", "the flag --{name}"),
        // `PLAYLINE_SEED= playline` is how a shell user takes a variable back.
        ValueSource::EnvVariable if !text.is_empty() => {
            bilingual!("환경 변수 {variable}", "the environment variable {variable}")
        }
        _ => return None,
    };
    Some((text, source))
}

impl Starter {
    /// The folder of the config file and the files that go with it. Empty is the current one.
    fn home(&self) -> &Path {
        let folders = [Path::new(""), &self.program_folder];
        folders.into_iter().find(|it| it.join(DEFAULT_FILE).exists()).unwrap_or(folders[0])
    }

    /// A program can rely on English. A person whose language cannot be known gets both.
    fn error(&self, why: Bilingual, lang: Option<&str>) -> anyhow::Error {
        match lang.and_then(|lang| lang.parse().ok()) {
            _ if !self.on_terminal => anyhow!(why.en),
            Some(lang) => why.into_error(lang),
            None => anyhow!("{}\n\n{}", why.ko, why.en),
        }
    }
}

fn variable_name(setting: &str) -> String {
    format!("PLAYLINE_{}", setting.to_uppercase().replace('-', "_"))
}

fn bad_value(name: &str, text: &str, source: Bilingual, error: &clap::Error) -> Bilingual {
    let allowed = error.source().and_then(|cause| cause.downcast_ref::<Bilingual>());
    let Bilingual { ko, en } = allowed.cloned().unwrap_or_else(|| bilingual!("{error}", "{error}"));
    let Bilingual { ko: source_ko, en: source_en } = source;
    bilingual!(
        "{source_ko}의 {name} 값이 잘못되었습니다: {text:?}. 쓸 수 있는 값: {ko}",
        "{name} is {text:?} in {source_en}; it must be {en}",
    )
}
