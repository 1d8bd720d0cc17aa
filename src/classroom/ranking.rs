//! How games count for a player, and the order that this puts players in.

use std::cmp::Reverse;

use rustc_hash::FxHashMap;
use strum::{EnumCount, VariantArray};

use super::roster::Roster;
use crate::session::{Game, Leader, League, Measure, Outcome, Record, Report, Standing, Table};
use crate::store::PlayerId;

const RANKED_SHOWN: usize = 10;
const SHORT_SHOWN: usize = 5;

pub fn measure(game: Game) -> Measure {
    match game {
        Game::Baseball => Measure::GuessesPerWin,
        Game::Mukchiba => Measure::Wins,
    }
}

/// There is a ranking for every pairing of a game and a league. People come first.
pub fn pairings() -> impl Iterator<Item = (Game, League)> {
    League::VARIANTS
        .iter()
        .flat_map(|&league| Game::VARIANTS.iter().map(move |&game| (game, league)))
}

/// All of one player's games in one class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scorecard {
    records: [[Record; League::COUNT]; Game::COUNT],
    /// Games won while the secret was fixed.
    pub unranked_wins: u32,
    /// Every game, ranked or not, by how it really ended.
    outcomes: [u32; Outcome::COUNT],
}

impl Scorecard {
    pub fn record(&self, game: Game, league: League) -> Record {
        self.records[game as usize][league as usize]
    }

    pub fn games(&self, outcome: Outcome) -> u32 {
        self.outcomes[outcome as usize]
    }

    /// The records that have a game in them.
    pub fn played(&self) -> impl Iterator<Item = (Game, League, Record)> {
        pairings()
            .map(|(game, league)| (game, league, self.record(game, league)))
            .filter(|(.., record)| record.wins > 0 || record.losses > 0 || record.abandoned > 0)
    }

    pub fn add(&mut self, report: Report) {
        self.outcomes[report.outcome as usize] = self.games(report.outcome).saturating_add(1);
        if !report.ranked {
            let won = report.outcome == Outcome::Won;
            self.unranked_wins = self.unranked_wins.saturating_add(won.into());
            return;
        }
        // A game is abandoned at its first hint, so that a hint cannot erase a bad start.
        let (outcome, moves) = match report.moves_before_hint {
            Some(moves) => (Outcome::Abandoned, moves),
            None => (report.outcome, report.moves),
        };
        let [people, scripts] = &mut self.records[report.game as usize];
        let record = match report.moves_before_script {
            // The game is the script's, but typing `json` must not erase a bad start either.
            Some(by_hand) if by_hand < moves || by_hand == 0 => {
                people.moves = people.moves.saturating_add(by_hand);
                if by_hand > 0 && measure(report.game) == Measure::Wins {
                    people.losses = people.losses.saturating_add(1);
                }
                scripts
            }
            _ => people,
        };
        record.moves = record.moves.saturating_add(moves);
        let count = match outcome {
            Outcome::Won => &mut record.wins,
            Outcome::Lost => &mut record.losses,
            Outcome::Abandoned => &mut record.abandoned,
        };
        *count = count.saturating_add(1);
        // Where only wins and losses count, walking out of a bad game would otherwise be free.
        if (outcome, measure(report.game)) == (Outcome::Abandoned, Measure::Wins) {
            record.losses = record.losses.saturating_add(1);
        }
    }
}

/// What a ranking is sorted by. Lower is better, so everyone who is short of wins comes last.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Order {
    /// Guesses per win in millionths, then wins.
    ByAverage(u64, Reverse<u32>),
    /// Wins, then losses.
    ByWins(Reverse<u32>, u32),
    /// Too few wins for a rank: wins, then guesses or losses.
    Short(Reverse<u32>, u32),
}

type Entry = (Order, PlayerId);

/// Kept sorted as scores change, so that `top` costs the same in any crowd.
#[derive(Default)]
pub struct Rankings {
    rank_min_wins: u32,
    sorted: [[Vec<Entry>; League::COUNT]; Game::COUNT],
    cards: FxHashMap<PlayerId, Scorecard>,
}

impl Rankings {
    pub fn new(rank_min_wins: u32) -> Self {
        Self { rank_min_wins, ..Self::default() }
    }

    /// Moves a player to where `card` stands. `None` takes them out.
    pub fn set(&mut self, player: PlayerId, card: Option<Scorecard>) {
        for (game, league, record) in self.cards.remove(&player).iter().flat_map(Scorecard::played)
        {
            let (sorted, index, _) = self.find(player, game, league, record);
            sorted.remove(index);
        }
        for (game, league, record) in card.iter().flat_map(Scorecard::played) {
            let (sorted, index, entry) = self.find(player, game, league, record);
            sorted.insert(index, entry);
        }
        self.cards
            .extend(card.filter(|card| card.played().next().is_some()).map(|card| (player, card)));
    }

    /// The ranking that a player's record belongs in, its index there, and its entry.
    fn find(
        &mut self,
        player: PlayerId,
        game: Game,
        league: League,
        record: Record,
    ) -> (&mut Vec<Entry>, usize, Entry) {
        let entry = (self.order(game, record), player);
        let sorted = &mut self.sorted[game as usize][league as usize];
        let index = sorted.partition_point(|other| *other < entry);
        (sorted, index, entry)
    }

    /// Each record on the card of `player`, with its place.
    pub fn standings(&self, player: PlayerId, card: &Scorecard) -> Vec<Standing> {
        let standing = |(game, league, record)| {
            let (ranked, _) = self.ranked_and_short(game, league);
            let rank =
                rank(ranked, self.order(game, record)).filter(|_| self.cards.contains_key(&player));
            Standing {
                game,
                league,
                measure: measure(game),
                record,
                rank,
                ranked_players: ranked.len(),
            }
        };
        card.played().map(standing).collect()
    }

    /// The top of every ranking: the best who have a rank, then the best who have none yet.
    pub fn tables(&self, roster: &Roster) -> Vec<Table> {
        let table = |(game, league): (Game, League)| {
            let (ranked, short) = self.ranked_and_short(game, league);
            let shown = ranked.iter().take(RANKED_SHOWN).chain(short.iter().take(SHORT_SHOWN));
            let leaders = shown.map(|entry| self.leader(game, league, entry, roster)).collect();
            Table { game, league, measure: measure(game), min_wins: self.min_wins(game), leaders }
        };
        pairings().map(table).collect()
    }

    /// The whole of one ranking, in order. A row costs nothing until it is taken.
    pub fn rows(
        &self,
        game: Game,
        league: League,
        roster: &Roster,
    ) -> impl ExactSizeIterator<Item = Leader> {
        let sorted = &self.sorted[game as usize][league as usize];
        sorted.iter().map(move |entry| self.leader(game, league, entry, roster))
    }

    fn leader(&self, game: Game, league: League, &(order, id): &Entry, roster: &Roster) -> Leader {
        let rank = rank(&self.sorted[game as usize][league as usize], order);
        Leader { rank, name: roster[id].name(), record: self.cards[&id].record(game, league) }
    }

    fn ranked_and_short(&self, game: Game, league: League) -> (&[Entry], &[Entry]) {
        let sorted = &self.sorted[game as usize][league as usize];
        sorted.split_at(sorted.partition_point(|(order, _)| !matches!(order, Order::Short(..))))
    }

    /// An average needs several games before it means much. A count of wins does not.
    fn min_wins(&self, game: Game) -> u32 {
        match measure(game) {
            Measure::GuessesPerWin => self.rank_min_wins,
            Measure::Wins => 1,
        }
    }

    fn order(&self, game: Game, Record { wins, losses, moves, .. }: Record) -> Order {
        match measure(game) {
            Measure::GuessesPerWin if wins < self.min_wins(game).max(1) => {
                Order::Short(Reverse(wins), moves)
            }
            Measure::Wins if wins == 0 => Order::Short(Reverse(wins), losses),
            Measure::GuessesPerWin => {
                Order::ByAverage(u64::from(moves) * 1_000_000 / u64::from(wins), Reverse(wins))
            }
            Measure::Wins => Order::ByWins(Reverse(wins), losses),
        }
    }
}

/// Equal records share a rank.
fn rank(sorted: &[Entry], order: Order) -> Option<usize> {
    (!matches!(order, Order::Short(..))).then(|| 1 + sorted.partition_point(|it| it.0 < order))
}
