//! How games count for a player, and the order that this puts players in.

use std::cmp::Reverse;

use strum::{EnumCount, VariantArray};

use super::lists::Merit;
use crate::session::{Game, League, Measure, Outcome, Record, Report};

pub fn measure(game: Game) -> Measure {
    game.about().measure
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
        if report.secret_fixed {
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
            // A game with a move in script mode counts in the scripts' league, unless a hint came
            // first. The moves made by hand before it also count against the person, so that typing
            // `json` cannot erase a bad start.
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
        if outcome == Outcome::Abandoned && measure(report.game) == Measure::Wins {
            record.losses = record.losses.saturating_add(1);
        }
    }
}

/// The wins that it takes to have a rank. An average needs several games before it means much.
pub fn min_wins(game: Game, rank_min_wins: u32) -> u32 {
    match measure(game) {
        Measure::GuessesPerWin => rank_min_wins,
        Measure::Wins => 1,
    }
}

pub fn merit(game: Game, Record { wins, losses, moves, .. }: Record, rank_min_wins: u32) -> Merit {
    let is_short_of_wins = wins == 0 || wins < min_wins(game, rank_min_wins);
    match measure(game) {
        Measure::GuessesPerWin if is_short_of_wins => Merit::ShortOfWins(Reverse(wins), moves),
        Measure::GuessesPerWin => {
            Merit::Average(u64::from(moves) * 1_000_000 / u64::from(wins), Reverse(wins))
        }
        Measure::Wins if is_short_of_wins => Merit::ShortOfWins(Reverse(wins), losses),
        Measure::Wins => Merit::Wins(Reverse(wins), losses),
    }
}
