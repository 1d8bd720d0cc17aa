//! What the class as a whole has played: totals, a histogram of guesses, and the latest games.

use std::collections::VecDeque;
use std::time::Duration;

use strum::EnumCount;

use crate::session::{Game, League, Outcome};
use crate::store::GameRow;

/// Ranked wins in 1 to 9 guesses, then in 10 or more.
pub const HISTOGRAM_BARS: usize = 10;

const FEED_LENGTH: usize = 10;
const FEED_SHARE_OF_A_PLAYER: usize = 2;
/// A script can be a new player in every game, so all scripts share one allowance.
const FEED_SHARE_OF_SCRIPTS: usize = 5;

#[derive(Default)]
pub struct Tally {
    pub finished: u64,
    pub abandoned: u64,
    pub last_played_at: Option<i64>,
    pub histogram: [[u64; HISTOGRAM_BARS]; League::COUNT],
    /// Newest first.
    pub feed: VecDeque<GameRow>,
}

impl Tally {
    pub fn add(&mut self, row: GameRow) {
        let report = row.report;
        self.last_played_at = Some(row.finished_at);
        if report.outcome == Outcome::Abandoned {
            self.abandoned += 1;
            return;
        }
        self.finished += 1;
        if report.game == Game::Baseball
            && !report.secret_fixed
            && report.moves_before_hint.is_none()
        {
            let bar = (report.moves as usize).clamp(1, HISTOGRAM_BARS) - 1;
            self.histogram[report.league() as usize][bar] += 1;
        }
        self.feed.push_front(row);
        self.limit_feed(FEED_SHARE_OF_A_PLAYER, |other| other.player == row.player);
        self.limit_feed(FEED_SHARE_OF_SCRIPTS, seems_scripted);
        self.feed.truncate(FEED_LENGTH);
    }

    /// Keeps only the newest `share` of the games that `belongs` picks.
    fn limit_feed(&mut self, share: usize, belongs: impl Fn(&GameRow) -> bool) {
        let mut seen = 0;
        self.feed.retain(|row| {
            if !belongs(row) {
                return true;
            }
            seen += 1;
            seen <= share
        });
    }
}

/// Played in script mode, or faster than a person could.
fn seems_scripted(row: &GameRow) -> bool {
    row.report.league() == League::Scripts || row.duration < Duration::from_secs(2)
}
