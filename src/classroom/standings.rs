//! The rankings, kept in order as scores change, so that `top` costs the same in any crowd.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use strum::EnumCount;

use crate::session::{Game, League, Measure, Record, Scorecard};
use crate::store::PlayerId;

const RANKED_SHOWN: usize = 10;
const SHORT_SHOWN: usize = 5;

/// A place in a ranking. Lower is better, and every ranked place is below every short one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Place {
    /// Guesses per win in millionths, then wins.
    ByAverage(u64, Reverse<u32>),
    /// Wins, then losses.
    ByWins(Reverse<u32>, u32),
    /// Too few wins for a rank: wins, then moves.
    Short(Reverse<u32>, u32),
}

const BEST_SHORT: Place = Place::Short(Reverse(u32::MAX), 0);

pub struct Standings {
    rank_min_wins: u32,
    rankings: [[BTreeSet<(Place, PlayerId)>; League::COUNT]; Game::COUNT],
}

impl Standings {
    pub fn new(rank_min_wins: u32) -> Self {
        Self { rank_min_wins, rankings: Default::default() }
    }

    pub fn clear(&mut self) {
        self.rankings = Default::default();
    }

    /// An average needs several games before it means much. A count of wins does not.
    pub fn min_wins(&self, game: Game) -> u32 {
        match game.measure() {
            Measure::GuessesPerWin => self.rank_min_wins,
            Measure::Wins => 1,
        }
    }

    /// Moves a player from where the card `before` stood to where `after` stands.
    pub fn update(&mut self, player: PlayerId, before: &Scorecard, after: &Scorecard) {
        for (game, league, record) in before.played() {
            let entry = (self.place(game, record), player);
            self.rankings[game as usize][league as usize].remove(&entry);
        }
        for (game, league, record) in after.played() {
            let entry = (self.place(game, record), player);
            self.rankings[game as usize][league as usize].insert(entry);
        }
    }

    /// The best players with their ranks, then the best of those who have none yet.
    pub fn leaders(&self, game: Game, league: League) -> Vec<(Option<usize>, PlayerId)> {
        let ranking = &self.rankings[game as usize][league as usize];
        let ranked = ranking.range(..(BEST_SHORT, 0)).take(RANKED_SHOWN);
        let rank = |place| 1 + ranked.clone().take_while(|(other, _)| *other < place).count();
        let short =
            ranking.range((BEST_SHORT, 0)..).take(SHORT_SHOWN).map(|&(_, player)| (None, player));
        ranked.clone().map(|&(place, player)| (Some(rank(place)), player)).chain(short).collect()
    }

    fn place(&self, game: Game, Record { wins, losses, moves, .. }: Record) -> Place {
        match game.measure() {
            _ if wins < self.min_wins(game).max(1) => Place::Short(Reverse(wins), moves),
            Measure::GuessesPerWin => {
                Place::ByAverage(u64::from(moves) * 1_000_000 / u64::from(wins), Reverse(wins))
            }
            Measure::Wins => Place::ByWins(Reverse(wins), losses),
        }
    }
}
