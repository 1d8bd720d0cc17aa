//! The log for a projector: `10:21:06 #12 홍길동 game started baseball`.
//!
//! An `info` line never wraps. The other levels are for finding a fault, so they are never cut.

use std::fmt;
use std::net::SocketAddr;

use jiff::{Timestamp, tz::TimeZone};
use tracing::field::{Field, Visit};
use tracing::{Event, Level, Subscriber};
use tracing_subscriber::field::RecordFields;
use tracing_subscriber::fmt::format::Writer;
use tracing_subscriber::fmt::{FmtContext, FormatEvent, FormatFields, FormattedFields};
use tracing_subscriber::registry::LookupSpan;
use unicode_width::UnicodeWidthStr;

/// One of a terminal's 80 columns is left spare, because Korean terminals draw `…` two columns wide.
const COLUMNS: usize = 79;
/// The part that says who a line is about is never cut below this, so the connection's number shows.
const MIN_WHO_COLUMNS: usize = 8;

pub struct Compact;

/// Formats a connection's span as its number and its player's name, or else its address.
impl<'writer> FormatFields<'writer> for Compact {
    fn format_fields<R: RecordFields>(&self, mut writer: Writer<'writer>, span: R) -> fmt::Result {
        let fields = Fields::of(span);
        let mut parts = Vec::new();
        if let Some(id) = fields.get("id") {
            parts.push(format!("#{id}"));
        }
        if let Some(name) = fields.get("player") {
            parts.push(name.to_owned());
        } else if let Some(peer) = fields.get("peer")
            && let Ok(peer) = peer.parse::<SocketAddr>()
        {
            parts.push(peer.ip().to_string());
        }
        writer.write_str(&parts.join(" "))
    }
}

impl<S: Subscriber + for<'a> LookupSpan<'a>> FormatEvent<S, Self> for Compact {
    fn format_event(
        &self,
        context: &FmtContext<'_, S, Self>,
        mut writer: Writer<'_>,
        event: &Event<'_>,
    ) -> fmt::Result {
        let mut who = String::new();
        if let Some(span) = context.parent_span()
            && let Some(formatted) = span.extensions().get::<FormattedFields<Self>>()
        {
            who = formatted.fields.clone();
        }
        let time =
            TimeZone::system().to_datetime(Timestamp::now()).strftime("%H:%M:%S").to_string();
        let line = match *event.metadata().level() {
            Level::INFO => {
                let what = Fields::of(event).sentence(false);
                let room = COLUMNS.saturating_sub(time.width() + what.width() + 2);
                let who = cut(who, room.max(MIN_WHO_COLUMNS));
                cut(join([&time, &who, &what]), COLUMNS)
            }
            level => join([&time, level.as_str(), &who, &Fields::of(event).sentence(true)]),
        };
        writeln!(writer, "{line}")
    }
}

fn join<const N: usize>(parts: [&str; N]) -> String {
    let filled: Vec<&str> = parts.into_iter().filter(|part| !part.is_empty()).collect();
    filled.join(" ")
}

fn cut(mut text: String, columns: usize) -> String {
    if text.width() > columns {
        while text.width() >= columns {
            text.pop();
        }
        text.push('…');
    }
    text
}

struct Value {
    key: &'static str,
    text: String,
    /// A word such as `baseball` can be shown without its key. A number needs the key.
    is_word: bool,
}

#[derive(Default)]
struct Fields(Vec<Value>);

impl Fields {
    fn of(source: impl RecordFields) -> Self {
        let mut fields = Self::default();
        source.record(&mut fields);
        fields
    }

    fn get(&self, key: &str) -> Option<&str> {
        self.0.iter().find(|value| value.key == key).map(|value| &*value.text)
    }

    fn sentence(&self, every_key: bool) -> String {
        let mut parts = Vec::new();
        for Value { key, text, is_word } in &self.0 {
            let is_bare = *key == "message" || (*is_word && !every_key);
            parts.push(if is_bare { text.clone() } else { format!("{key}={text}") });
        }
        parts.join(" ")
    }

    /// Escapes control characters, with which a player could forge a line or drive the terminal.
    fn push(&mut self, field: &Field, raw: &str, is_word: bool) {
        let mut text = String::new();
        for c in raw.chars() {
            if c.is_control() { text.extend(c.escape_debug()) } else { text.push(c) }
        }
        self.0.push(Value { key: field.name(), text, is_word });
    }
}

impl Visit for Fields {
    fn record_str(&mut self, field: &Field, value: &str) {
        self.push(field, value, true);
    }

    fn record_debug(&mut self, field: &Field, value: &dyn fmt::Debug) {
        self.push(field, &format!("{value:?}"), false);
    }
}

#[cfg(test)]
mod tests {
    use std::io::{Read, Seek};
    use std::sync::Arc;

    use tracing::{error_span, info, warn};

    use super::*;

    const IPV6: &str = "[2001:db8:1111:2222:3333:4444:5555:6666]:65535";

    /// What `log` writes in a connection's span, without the time.
    fn line(id: u32, peer: &str, player: Option<&str>, log: impl FnOnce()) -> String {
        let mut file = Arc::new(tempfile::tempfile().unwrap());
        let format = tracing_subscriber::fmt().fmt_fields(Compact).event_format(Compact);
        tracing::subscriber::with_default(format.with_writer(file.clone()).finish(), || {
            error_span!("connection", id, peer, player).in_scope(log);
        });
        let mut text = String::new();
        file.rewind().and_then(|()| file.read_to_string(&mut text)).unwrap();
        let (time, rest) = text.trim_end().split_once(' ').unwrap();
        assert!(time.len() == 8 && time.parse::<jiff::civil::Time>().is_ok(), "{text}");
        rest.into()
    }

    #[test]
    fn a_line_names_the_player_or_else_the_address() {
        let connected = || info!(online = 30, "connected");
        assert_eq!(line(12, IPV6, Some("홍길동"), connected), "#12 홍길동 connected online=30");
        assert_eq!(
            line(12, IPV6, None, connected),
            "#12 2001:db8:1111:2222:3333:4444:5555:6666 connected online=30"
        );
    }

    #[test]
    fn who_gives_way_first_and_then_the_end() {
        let left =
            || info!(reason = "connection_lost", seconds = 1800, online = 999, "disconnected");
        let rest = "disconnected connection_lost seconds=1800 online=999";
        assert_eq!(
            line(1000, IPV6, Some("가나다라마바사아자차"), left),
            format!("#1000 가나다라마… {rest}")
        );
        assert_eq!(line(1000, IPV6, None, left), format!("#1000 2001:db8:1… {rest}"));
        let long = line(7, IPV6, Some("Ada"), || info!(text = "가".repeat(99), "said"));
        assert_eq!(long, format!("#7 Ada said {}…", "가".repeat(28)));
    }

    #[test]
    fn a_warning_is_whole_and_its_control_characters_are_escaped() {
        let origin = "x".repeat(99);
        let warning = line(7, IPV6, Some("Ada"), || warn!(origin, host = "\x1b[2J\n", "refused"));
        assert_eq!(warning, format!(r"WARN #7 Ada refused origin={origin} host=\u{{1b}}[2J\n"));
    }
}
