//! What games come to: the report of one, and the records that many add up to.

use std::sync::Arc;

use serde::Serialize;
use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

/// The games on the menu, in its order.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumCount, EnumString, IntoStaticStr, VariantArray,
)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Game {
    Baseball,
    Mukchiba,
}

/// What a game's players are ranked by.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Measure {
    GuessesPerWin,
    Wins,
}

impl Game {
    pub fn measure(self) -> Measure {
        match self {
            Self::Baseball => Measure::GuessesPerWin,
            Self::Mukchiba => Measure::Wins,
        }
    }

    /// What to type at the menu.
    pub fn number(self) -> usize {
        self as usize + 1
    }
}

/// People and scripts are ranked apart. One move in script mode makes a game a script's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumCount, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum League {
    People,
    Scripts,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, EnumString, IntoStaticStr, VariantArray)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Outcome {
    Won,
    Lost,
    Abandoned,
}

/// How one game went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Report {
    pub game: Game,
    pub outcome: Outcome,
    pub moves: u32,
    /// The moves made before the first hint, if there was one.
    pub moves_before_hint: Option<u32>,
    /// The moves made before the first one in script mode, if there was one.
    pub moves_before_script: Option<u32>,
    /// False when the teacher had fixed the secret.
    pub ranked: bool,
}

impl Report {
    pub fn league(self) -> League {
        if self.moves_before_script.is_some() { League::Scripts } else { League::People }
    }
}

/// One player's games of one kind, as the ranking counts them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Record {
    pub wins: u32,
    pub losses: u32,
    pub abandoned: u32,
    /// The moves of all those games, so that quitting a bad one gains nothing.
    pub moves: u32,
}

impl Record {
    /// Moves per win, once there is a win.
    pub fn average(self) -> Option<f64> {
        (self.wins > 0).then(|| f64::from(self.moves) / f64::from(self.wins))
    }

    fn has_games(self) -> bool {
        self.wins > 0 || self.losses > 0 || self.abandoned > 0
    }

    fn add(&mut self, outcome: Outcome, moves: u32) {
        let count = match outcome {
            Outcome::Won => &mut self.wins,
            Outcome::Lost => &mut self.losses,
            Outcome::Abandoned => &mut self.abandoned,
        };
        *count = count.saturating_add(1);
        self.moves = self.moves.saturating_add(moves);
    }
}

/// All of one player's games in one class.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Scorecard {
    records: [[Record; League::COUNT]; Game::COUNT],
    /// Games won while the secret was fixed.
    pub unranked_wins: u32,
}

impl Scorecard {
    /// Every pairing of a game and a league, people first.
    pub fn columns() -> impl Iterator<Item = (Game, League)> {
        League::VARIANTS
            .iter()
            .flat_map(|&league| Game::VARIANTS.iter().map(move |&game| (game, league)))
    }

    pub fn record(&self, game: Game, league: League) -> Record {
        self.records[game as usize][league as usize]
    }

    /// The records that have a game in them.
    pub fn played(&self) -> impl Iterator<Item = (Game, League, Record)> {
        Self::columns()
            .map(|(game, league)| (game, league, self.record(game, league)))
            .filter(|(_, _, record)| record.has_games())
    }

    pub fn add(&mut self, report: Report) {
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
        match report.moves_before_script {
            // The game is the script's, but typing `json` must not erase a bad start either.
            Some(by_hand) if by_hand < moves || by_hand == 0 => {
                people.moves = people.moves.saturating_add(by_hand);
                scripts.add(outcome, moves);
            }
            _ => people.add(outcome, moves),
        }
    }
}

/// The top of one ranking.
#[derive(Clone, Debug, Serialize)]
pub struct Table {
    pub game: Game,
    pub league: League,
    pub measure: Measure,
    /// The wins that it takes to have a rank.
    pub min_wins: u32,
    /// The ranked players, then those who are still short of `min_wins`.
    pub leaders: Vec<Leader>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Leader {
    /// Equal records share a rank.
    pub rank: Option<usize>,
    pub name: Arc<str>,
    #[serde(flatten)]
    pub record: Record,
}
