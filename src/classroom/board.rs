//! What the projector shows. It is cheap enough to build for each request, in any crowd.

use std::sync::Arc;

use serde::Serialize;

use super::Classroom;
use super::attendance::Find;
use super::room::Room;
use super::tally::HISTOGRAM_BARS;
use crate::session::{Game, League, Outcome, Table};
use crate::store::{GameRow, PlayerId};

const MAX_FINDERS: usize = 200;

#[derive(Debug, Serialize)]
pub struct Board {
    pub class: u32,
    pub label: Arc<str>,
    pub announcement: Option<Arc<str>>,
    /// Whether names are shown. If not, every name is `None`.
    pub names: bool,
    pub online: usize,
    /// Won or lost.
    pub games_finished: u64,
    pub games_abandoned: u64,
    pub secret_fixed: bool,
    /// Who has found the fixed secret, in the order of their first win.
    pub finders: Vec<Finder>,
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

#[derive(Debug, Serialize)]
pub struct Finder {
    pub name: Option<Arc<str>>,
    pub league: League,
    pub guesses: u32,
}

/// Ranked baseball wins by their number of guesses.
#[derive(Debug, Serialize)]
pub struct Histogram {
    pub people: [u64; HISTOGRAM_BARS],
    pub scripts: [u64; HISTOGRAM_BARS],
}

impl Classroom {
    pub fn board(&self) -> Board {
        let room = self.room.lock();
        let entry = |&GameRow { player, finished_at, report, .. }| FeedEntry {
            name: room.shown_name(player),
            game: report.game,
            league: report.league(),
            outcome: report.outcome,
            moves: report.moves,
            hinted: report.moves_before_hint.is_some(),
            finished_at,
        };
        let [people, scripts] = room.class.tally.histogram;
        let mut rankings = room.class.rankings.tables(&room.roster);
        for leader in rankings.iter_mut().flat_map(|table| &mut table.leaders) {
            leader.name.take_if(|_| !room.names_shown);
        }
        Board {
            class: room.class.number,
            label: room.class.label.clone(),
            announcement: room.class.announcement.clone().map(|(text, _)| text),
            names: room.names_shown,
            online: room.online,
            games_finished: room.class.tally.finished,
            games_abandoned: room.class.tally.abandoned,
            secret_fixed: room.settings.rules.secret.is_some(),
            finders: room.finders(),
            rankings,
            feed: room.class.tally.feed.iter().map(entry).collect(),
            histogram: Histogram { people, scripts },
        }
    }
}

impl Room {
    fn shown_name(&self, id: PlayerId) -> Option<Arc<str>> {
        self.roster.get(id)?.name_in_class().filter(|_| self.names_shown)
    }

    fn finders(&self) -> Vec<Finder> {
        if self.settings.rules.secret.is_none() {
            return Vec::new();
        }
        let named =
            self.roster.iter().filter(|player| player.name.is_some() && !player.is_removed());
        let mut finds: Vec<_> = named
            .filter_map(|it| Some((it.attendance.as_ref()?.found_fixed_secret?, it.id)))
            .collect();
        finds.sort_unstable_by_key(|(find, _)| find.number);
        let finder = |(find, id): (Find, _)| Finder {
            name: self.shown_name(id),
            league: find.league,
            guesses: find.guesses,
        };
        finds.into_iter().take(MAX_FINDERS).map(finder).collect()
    }
}
