//! The results of games. A [`Report`] is about one game, and a [`Record`] adds many up.
//!
//! These are the shapes that replies carry. How games count is up to the classroom.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use strum::{EnumCount, VariantArray};

use super::{Game, Measure, Outcome};

/// People and scripts are ranked apart. One move in script mode makes a game a script's.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, EnumCount, VariantArray)]
#[serde(rename_all = "snake_case")]
pub enum League {
    People,
    Scripts,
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
    /// Whether the teacher chose the secret. Such a game is in no ranking.
    pub secret_fixed: bool,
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
        if self.wins == 0 {
            return None;
        }
        Some(f64::from(self.moves) / f64::from(self.wins))
    }
}

/// One of a player's own records, and how it is ranked.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Standing {
    pub game: Game,
    pub league: League,
    #[serde(skip)]
    pub measure: Measure,
    #[serde(flatten)]
    pub record: Record,
    /// `None` for a guest, and for a player who is short of wins.
    pub rank: Option<usize>,
    /// How many players have a rank.
    pub ranked_players: usize,
}

/// The best exam of each named player, beside the optimum. A student's exam is their grade, so it
/// is only in the table that is sent to that student.
#[derive(Clone, Debug, Default, Serialize)]
pub struct ExamTable {
    pub optimum: u32,
    pub leaders: Vec<ExamLeader>,
    pub left_out: usize,
}

#[derive(Clone, Debug, Serialize)]
pub struct ExamLeader {
    pub rank: usize,
    /// `None` where names are hidden.
    pub name: Option<Arc<str>>,
    pub total: u32,
    pub worst: u32,
    /// Whether this is the player who asked.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub own: bool,
}

/// The top of one ranking, for the board or for `top`.
#[derive(Clone, Debug, Serialize)]
pub struct Ranking {
    pub game: Game,
    pub league: League,
    pub measure: Measure,
    /// The wins that it takes to have a rank.
    pub min_wins: u32,
    /// The ranked players, then those who are still short of `min_wins`.
    pub rows: Vec<Leader>,
    pub left_out: usize,
}

impl Ranking {
    /// In an answer to `top`, the rows are called `leaders`.
    pub fn as_in_top(&self) -> Value {
        let Self { game, league, measure, min_wins, rows, .. } = self;
        json!({ "game": game, "league": league, "measure": measure, "min_wins": min_wins, "leaders": rows })
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Leader {
    /// Equal records share a rank.
    pub rank: Option<usize>,
    /// `None` where names are hidden.
    pub name: Option<Arc<str>>,
    #[serde(flatten)]
    pub record: Record,
}
