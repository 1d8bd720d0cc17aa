//! Settings: a flag, else `PLAYLINE_*`, else the file, else the default.

mod file;
mod sources;
mod table;
mod values;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;

use crate::app::logging;
use crate::net::connection;
use crate::net::listener::Endpoint;
use crate::{classroom, session};
pub use sources::Sources;
pub use table::{PLAY_SETTINGS, SETTINGS, Setting};

const GAME_PORT: u16 = 7000;
const WEB_PORT: u16 = 7080;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Web {
    Off,
    /// Nobody asked for this address, so the server can do without it.
    Default(Endpoint),
    Chosen(Endpoint),
}

#[derive(Debug)]
pub struct Config {
    pub listen: Endpoint,
    pub web: Web,
    pub public_host: Option<String>,
    pub results: Option<PathBuf>,
    pub token_file: PathBuf,
    pub log_format: logging::Format,
    pub classroom: classroom::Settings,
    pub connection: connection::Settings,
}

impl Config {
    pub fn read(sources: &Sources) -> Result<Self> {
        let listen = sources
            .get("listen", |text| values::endpoint(text, Endpoint { ip: None, port: GAME_PORT }))?;
        let web = Endpoint { port: WEB_PORT, ..listen };
        let idle_seconds = sources.get("idle-timeout", values::number(0..=31_536_000))?;
        let lines_per_second: u32 =
            sources.get("max-lines-per-sec", values::number(0..=1_000_000))?;
        Ok(Self {
            listen,
            web: sources
                .optional("web", |text| values::web(text, web))?
                .unwrap_or(Web::Default(web)),
            public_host: sources.optional("public-host", values::host)?,
            results: sources.optional("results", values::path)?,
            token_file: sources.get("token-file", values::path)?,
            log_format: sources.get("log-format", values::parsed)?,
            classroom: classroom::Settings {
                session: session::Settings {
                    secret: sources.optional("secret", values::parsed)?,
                    coach: sources.get("coach", values::switch)?,
                },
                max_players: sources.get("max-players", values::number(1..=1_000_000))?,
                rank_min_wins: sources.get("rank-min-wins", values::number(1..=1_000_000))?,
                seed: sources.optional("seed", values::parsed)?,
            },
            connection: connection::Settings {
                lang: sources.get("lang", values::parsed)?,
                charset: sources.get("charset", values::parsed)?,
                hint_order: sources.get("hint-order", values::parsed)?,
                idle_timeout: (idle_seconds > 0).then(|| Duration::from_secs(idle_seconds)),
                line_interval: Duration::from_secs(1).checked_div(lines_per_second),
                web_port: None,
            },
        })
    }
}

#[cfg(test)]
mod tests;
