//! Every setting, once. `--help`, the environment, the file and the error messages all read this.

pub struct Setting {
    /// The flag without its dashes, and the key in the file.
    pub name: &'static str,
    pub value_name: &'static str,
    pub default: Option<&'static str>,
    pub help: &'static str,
    pub allowed: &'static str,
}

impl Setting {
    pub fn variable(&self) -> String {
        format!("PLAYLINE_{}", self.name.to_uppercase().replace('-', "_"))
    }
}

/// The settings that mean something to `playline play`.
pub const PLAY_SETTINGS: [&str; 7] =
    ["lang", "charset", "hint-order", "coach", "seed", "secret", "rank-min-wins"];

pub const SETTINGS: [Setting; 16] = [
    Setting {
        name: "listen",
        value_name: "ADDR",
        default: Some("7000"),
        help: "Where telnet and nc connect. A bare port listens on every IPv4 and IPv6 address",
        allowed: "a port from 0 to 65535, or an address such as 127.0.0.1:7000 or [::1]:7000",
    },
    Setting {
        name: "web",
        value_name: "ADDR|off",
        default: None,
        help: "Where browsers connect. Unless set, the game's address with port 7080",
        allowed: "off, a port from 0 to 65535, or an address such as 127.0.0.1:7080",
    },
    Setting {
        name: "public-host",
        value_name: "HOST",
        default: None,
        help: "What the banner and the board tell people to connect to. Unless set, this machine's address",
        allowed: "a host name or an IP address, with no port and no http://",
    },
    Setting {
        name: "results",
        value_name: "FILE",
        default: None,
        help: "The SQLite file that keeps results, names and codes. Unless set, they live in memory",
        allowed: "a path; in the config file, put a Windows path in single quotes",
    },
    Setting {
        name: "token-file",
        value_name: "FILE",
        default: Some("playline-token.txt"),
        help: "Where the teacher's token is kept, unless PLAYLINE_TEACHER_TOKEN gives one",
        allowed: "a path; in the config file, put a Windows path in single quotes",
    },
    Setting {
        name: "max-players",
        value_name: "N",
        default: Some("10000"),
        help: "Seats, for telnet and browsers together",
        allowed: "a whole number from 1 to 1000000",
    },
    Setting {
        name: "idle-timeout",
        value_name: "SECONDS",
        default: Some("1800"),
        help: "Closes a connection that sends no whole line for this long. 0 is off",
        allowed: "whole seconds from 0 to 31536000",
    },
    Setting {
        name: "max-lines-per-sec",
        value_name: "N",
        default: Some("200"),
        help: "Slows a connection to this rate after a burst of 1,000 lines. 0 is off",
        allowed: "a whole number from 0 to 1000000",
    },
    Setting {
        name: "lang",
        value_name: "ko|en",
        default: Some("ko"),
        help: "The language that players, the pages and the banner start in",
        allowed: "ko or en",
    },
    Setting {
        name: "charset",
        value_name: "utf8|cp949",
        default: Some("utf8"),
        help: "The character set that a telnet connection starts in",
        allowed: "utf8 or cp949",
    },
    Setting {
        name: "hint-order",
        value_name: "ORDER",
        default: Some("strikes-first"),
        help: "How a baseball score is worded: strikes-first or balls-first",
        allowed: "strikes-first or balls-first",
    },
    Setting {
        name: "coach",
        value_name: "on|off",
        default: Some("on"),
        help: "Whether hint and review answer",
        allowed: "on or off",
    },
    Setting {
        name: "rank-min-wins",
        value_name: "N",
        default: Some("3"),
        help: "The wins that it takes to be ranked in baseball",
        allowed: "a whole number from 1 to 1000000",
    },
    Setting {
        name: "seed",
        value_name: "N",
        default: None,
        help: "Makes games repeatable: the same seed and order of connections give the same games",
        allowed: "a whole number from 0 to 18446744073709551615",
    },
    Setting {
        name: "secret",
        value_name: "DIGITS",
        default: None,
        help: "Has every baseball game hide these digits. Such games are not ranked",
        allowed: "three different digits from 1 to 9, such as 713",
    },
    Setting {
        name: "log-format",
        value_name: "text|json",
        default: Some("text"),
        help: "How the log on stderr is written. RUST_LOG filters it",
        allowed: "text or json",
    },
];
