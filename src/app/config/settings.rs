//! Each setting is declared here once. A field here is a flag, a `PLAYLINE_*` variable, a key of
//! the config file and an entry in `--help`, and its parser says what is allowed.

use std::path::PathBuf;
use std::time::Duration;

use clap::{ArgAction, Args, Parser};

use super::values::{
    WEB_PORT, Web, endpoint, host, number, one_of, path, secret, switch, url, web,
};
use crate::app::logging::Format;
use crate::game::baseball::Inning;
use crate::net::connection::{self, TelnetBinary};
use crate::net::listener::Endpoint;
use crate::session::{Charset, Game, HintOrder, Lang};
use crate::{classroom, os, session};

const GAME_PORT: u16 = 7000;

#[derive(Debug, Parser)]
pub struct Config {
    /// Where telnet and nc connect. A bare port listens on every IPv4 and IPv6 address
    #[arg(long, value_name = "ADDR", default_value = "7000", value_parser = endpoint(GAME_PORT))]
    pub listen: Endpoint,
    /// Where browsers connect. Unless set, the game's address with port 7080
    #[arg(long, value_name = "ADDR|off", value_parser = web)]
    web: Option<Web>,
    /// What the banner and the board tell people to connect to. Unless set, this machine's address
    #[arg(long, value_name = "HOST", value_parser = host)]
    pub public_host: Option<String>,
    /// The web address that the banner, the board and its QR code show, behind a proxy
    #[arg(long, value_name = "URL", value_parser = url)]
    pub public_url: Option<String>,
    /// The SQLite file that keeps results, names and codes. With off they end with the server
    #[arg(long, value_name = "FILE|off", default_value = "results.db", value_parser = path)]
    pub results: Option<PathBuf>,
    /// Whether a start on a terminal, and Enter there, open the teacher's page signed in
    #[arg(long, value_name = "on|off", default_value = "on", value_parser = switch, action = ArgAction::Set)]
    open_browser: bool,
    /// Where the teacher's token is kept, unless PLAYLINE_TEACHER_TOKEN gives one
    #[arg(long, value_name = "FILE", default_value = "playline-token.txt", value_parser = path)]
    pub token_file: PathBuf,
    /// Seats, for telnet and browsers together
    #[arg(long, value_name = "N", default_value = "10000", value_parser = number(1..=1_000_000usize))]
    pub max_players: usize,
    /// Closes a connection that sends no whole line for this long. 0 is off
    #[arg(long, value_name = "SECONDS", default_value = "1800", value_parser = number(0..=31_536_000u64))]
    idle_timeout: u64,
    /// Slows a connection to this rate after a burst of 1,000 lines. 0 is off
    #[arg(long, value_name = "N", default_value = "200", value_parser = number(0..=1_000_000u32))]
    max_lines_per_sec: u32,
    /// When to ask for telnet's BINARY option. always is for a lab where everyone uses GNU telnet
    #[arg(long, value_name = "auto|always", default_value = "auto", value_parser = one_of::<TelnetBinary>("auto or always"))]
    telnet_binary: TelnetBinary,
    #[command(flatten)]
    pub game: GameConfig,
    /// How the log on stderr is written. Unless set, compact on a terminal, else text. RUST_LOG filters it
    #[arg(long, value_name = "compact|text|json", value_parser = one_of::<Format>("compact, text or json"))]
    pub log_format: Option<Format>,
    #[arg(skip)]
    pub on_terminal: bool,
}

// The settings that `playline play` has too.
#[derive(Debug, Args)]
pub struct GameConfig {
    /// The language that players, the pages and the banner start in
    #[arg(long, value_name = "ko|en", default_value = "ko", value_parser = one_of::<Lang>("ko or en"))]
    pub lang: Lang,
    /// The character set that a telnet connection starts in
    #[arg(long, value_name = "utf8|cp949", default_value = "utf8", value_parser = one_of::<Charset>("utf8 or cp949"))]
    charset: Charset,
    /// The game that players start in, in place of the menu
    #[arg(long, value_name = "baseball|mukchiba", value_parser = one_of::<Game>("baseball or mukchiba"))]
    game: Option<Game>,
    /// How a baseball score is worded: strikes-first or balls-first
    #[arg(long, value_name = "ORDER", default_value = "strikes-first")]
    #[arg(value_parser = one_of::<HintOrder>("strikes-first or balls-first"))]
    hint_order: HintOrder,
    /// Whether hint and review answer
    #[arg(long, value_name = "on|off", default_value = "on", value_parser = switch, action = ArgAction::Set)]
    coach: bool,
    /// The wins that it takes to be ranked in baseball
    #[arg(long, value_name = "N", default_value = "3", value_parser = number(1..=1_000_000u32))]
    rank_min_wins: u32,
    /// Makes games repeatable: the same seed and order of connections give the same games
    #[arg(long, value_name = "N", value_parser = number(0..=u64::MAX))]
    seed: Option<u64>,
    /// Has every baseball game hide these digits. Such games are not ranked
    #[arg(long, value_name = "DIGITS", value_parser = secret)]
    pub secret: Option<Inning>,
}

impl Config {
    /// The web port stays on the game's address unless it has one of its own.
    pub fn web(&self) -> Web {
        match self.web {
            None => Web::Default(Endpoint { port: WEB_PORT, ..self.listen }),
            Some(Web::Chosen(Endpoint { ip: None, port })) => {
                Web::Chosen(Endpoint { port, ..self.listen })
            }
            Some(web) => web,
        }
    }

    pub fn opens_browser(&self) -> bool {
        self.on_terminal && self.open_browser && os::has_display()
    }

    /// The language of start-up errors. Off a terminal they are always in English, so that a program
    /// can rely on their words.
    pub fn error_lang(&self) -> Lang {
        if self.on_terminal { self.game.lang } else { Lang::En }
    }

    pub fn classroom(&self) -> classroom::Settings {
        let idle_timeout = match self.idle_timeout {
            0 => None,
            seconds => Some(Duration::from_secs(seconds)),
        };
        classroom::Settings {
            rules: session::Rules {
                first_game: self.game.game,
                hint_order: self.game.hint_order,
                secret: self.game.secret,
                coach: self.game.coach,
            },
            max_players: self.max_players,
            idle_timeout,
            rank_min_wins: self.game.rank_min_wins,
            seed: self.game.seed,
            clock: jiff::Timestamp::now,
        }
    }

    pub fn connection(&self) -> connection::Settings {
        let line_interval = match self.max_lines_per_sec {
            0 => None,
            lines => Some(Duration::from_secs(1) / lines),
        };
        connection::Settings {
            lang: self.game.lang,
            charset: self.game.charset,
            telnet_binary: self.telnet_binary,
            line_interval,
            web_port: None,
        }
    }
}
