//! What the projector shows. It is cheap enough to build for each request, in any crowd.

use std::sync::Arc;

use serde::Serialize;

use super::Classroom;
use super::player::Player;
use super::tally::HISTOGRAM_BARS;
use crate::session::{Game, League, Outcome, Table};
use crate::store::GameRow;

#[derive(Debug, Serialize)]
pub struct Board {
    pub class: u32,
    pub online: usize,
    /// Won or lost.
    pub games_finished: u64,
    pub games_abandoned: u64,
    pub secret_fixed: bool,
    pub rankings: Vec<Table>,
    pub feed: Vec<FeedEntry>,
    pub histogram: Histogram,
}

#[derive(Debug, Serialize)]
pub struct FeedEntry {
    /// Looked up now, so that a rename or a removal reaches the feed too.
    pub name: Option<Arc<str>>,
    pub game: Game,
    pub league: League,
    pub outcome: Outcome,
    pub moves: u32,
    pub hinted: bool,
    pub finished_at: i64,
}

/// Baseball wins by their number of guesses.
#[derive(Debug, Serialize)]
pub struct Histogram {
    pub people: [u64; HISTOGRAM_BARS],
    pub scripts: [u64; HISTOGRAM_BARS],
}

impl Classroom {
    pub fn board(&self) -> Board {
        let room = self.room.lock();
        let entry = |&GameRow { player, finished_at, report, .. }| FeedEntry {
            name: room.roster.get(player).and_then(Player::name),
            game: report.game,
            league: report.league(),
            outcome: report.outcome,
            moves: report.moves,
            hinted: report.moves_before_hint.is_some(),
            finished_at,
        };
        let [people, scripts] = room.tally.histogram;
        Board {
            class: room.class,
            online: room.online,
            games_finished: room.tally.finished,
            games_abandoned: room.tally.abandoned,
            secret_fixed: room.settings.rules.secret.is_some(),
            rankings: room.rankings.tables(&room.roster),
            feed: room.tally.feed.iter().map(entry).collect(),
            histogram: Histogram { people, scripts },
        }
    }
}
