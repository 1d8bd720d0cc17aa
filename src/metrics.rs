//! Counters for `/metrics`. Labels are `&'static str`, so none can hold a player's text.

use prometheus_client::encoding::text::encode;
use prometheus_client::metrics::{counter::Counter, family::Family, gauge::Gauge};
use prometheus_client::registry::Registry;
use strum::{IntoStaticStr, VariantArray};

type Label = (&'static str, &'static str);

/// Why a client was turned away before it had a seat.
#[derive(Clone, Copy, Debug, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Rejection {
    ServerFull,
    ForeignOrigin,
    WrongToken,
}

/// A counter for each variant of an enum.
#[derive(Clone, Debug, Default)]
pub struct ByReason(Family<[Label; 1], Counter>);

impl ByReason {
    /// Starts every series at zero, so that a first event shows as a rise.
    pub fn start(&self, reasons: impl IntoIterator<Item: Into<&'static str>>) {
        for reason in reasons {
            self.0.get_or_create_owned(&[("reason", reason.into())]);
        }
    }

    pub fn count(&self, reason: impl Into<&'static str>) {
        self.0.get_or_create(&[("reason", reason.into())]).inc();
    }
}

#[derive(Debug, Default)]
pub struct Metrics {
    pub players: Gauge,
    pub replies: Counter,
    pub refusals: ByReason,
    pub refused_lines: ByReason,
    pub disconnects: ByReason,
    pub log_lines_dropped: Counter,
    games: Family<[Label; 2], Counter>,
    registry: Registry,
}

impl Metrics {
    pub fn new() -> Self {
        let mut it = Self { registry: Registry::with_prefix("playline"), ..Self::default() };
        it.refusals.start(Rejection::VARIANTS);
        let registry = &mut it.registry;
        registry.register("players", "Players connected now", it.players.clone());
        registry.register("games", "Games that have ended", it.games.clone());
        registry.register("replies", "Lines answered", it.replies.clone());
        registry.register("refusals", "Clients turned away", it.refusals.0.clone());
        registry.register(
            "refused_lines",
            "Lines answered with an error",
            it.refused_lines.0.clone(),
        );
        registry.register("disconnects", "Players who have left", it.disconnects.0.clone());
        registry.register(
            "log_lines_dropped",
            "Log lines not written",
            it.log_lines_dropped.clone(),
        );
        it
    }

    pub fn games(&self, game: &'static str, outcome: &'static str) -> Counter {
        self.games.get_or_create_owned(&[("game", game), ("outcome", outcome)])
    }

    /// Every metric, in the text format that Prometheus scrapes.
    pub fn encode(&self) -> String {
        let mut text = String::new();
        encode(&mut text, &self.registry).expect("writing to a String cannot fail");
        text
    }
}
