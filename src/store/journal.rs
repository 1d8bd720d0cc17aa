//! Changes that wait to be written, and the limits on what is kept.

use std::collections::{HashMap, HashSet};
use std::mem;

use prometheus_client::metrics::counter::Counter;

use super::{GameRow, PlayerId, PlayerRow, Source};

/// Games kept in memory for one class: this many by people, and as many by scripts.
pub const MEMORY_ROWS: usize = 30_000;
/// The same, for a file.
const FILE_ROWS: usize = 500_000;
/// Games kept for one class that were abandoned at once.
pub const CHURN_ROWS: usize = 10_000;
/// Games from one source that may wait for a disk that is full.
const WAITING_ROWS: usize = 50_000;

/// The first players to bring a name to a class get a reserve of games each, for when a flood has
/// used up the limits above.
pub const PLAYERS_WITH_A_RESERVE: usize = 1_000;
pub const MEMORY_RESERVE: u32 = 50;
const FILE_RESERVE: u32 = 1_000;

/// What one transaction writes.
#[derive(Clone, Debug, Default)]
pub struct Batch {
    pub class: Option<u32>,
    /// The latest word on each player, so that renames cannot pile up. `None` deletes.
    pub players: HashMap<PlayerId, Option<PlayerRow>>,
    pub games: Vec<GameRow>,
}

impl Batch {
    pub fn is_empty(&self) -> bool {
        self.class.is_none() && self.players.is_empty() && self.games.is_empty()
    }
}

pub struct Journal {
    batch: Batch,
    /// Players whom the database has never heard of.
    unwritten: HashSet<PlayerId>,
    /// Games from each [`Source`]: in `batch`, and in this class since the server started.
    waiting: [usize; 3],
    kept: [usize; 3],
    pub(super) rows_per_source: usize,
    reserves: HashMap<PlayerId, u32>,
    full_reserve: u32,
    left_out: Counter,
}

impl Journal {
    pub(super) fn new(on_disk: bool, left_out: Counter) -> Self {
        Self {
            batch: Batch::default(),
            unwritten: HashSet::new(),
            waiting: [0; 3],
            kept: [0; 3],
            rows_per_source: if on_disk { FILE_ROWS } else { MEMORY_ROWS },
            reserves: HashMap::new(),
            full_reserve: if on_disk { FILE_RESERVE } else { MEMORY_RESERVE },
            left_out,
        }
    }

    /// Adds a game, and tells whether it is kept. Past a limit it is the newest that gives way.
    pub fn add_game(&mut self, row: GameRow) -> bool {
        let source = row.source();
        let limit = if source == Source::Churn { CHURN_ROWS } else { self.rows_per_source };
        let (kept, waiting) = (&mut self.kept[source as usize], &mut self.waiting[source as usize]);
        if *kept < limit && *waiting < WAITING_ROWS {
            *kept += 1;
            *waiting += 1;
        } else if let Some(reserve @ 1..) = self.reserves.get_mut(&row.player) {
            *reserve -= 1;
        } else {
            self.left_out.inc();
            return false;
        }
        self.batch.games.push(row);
        true
    }

    /// Notes that a player with a name is in this class.
    pub fn attend(&mut self, id: PlayerId) {
        if self.reserves.len() < PLAYERS_WITH_A_RESERVE {
            self.reserves.entry(id).or_insert(self.full_reserve);
        }
    }

    pub fn add_player(&mut self, id: PlayerId, row: PlayerRow) {
        self.attend(id);
        self.unwritten.insert(id);
        self.update_player(id, row);
    }

    pub fn update_player(&mut self, id: PlayerId, row: PlayerRow) {
        self.batch.players.insert(id, Some(row));
    }

    pub fn delete_player(&mut self, id: PlayerId) {
        if self.unwritten.remove(&id) {
            self.batch.players.remove(&id);
        } else {
            self.batch.players.insert(id, None);
        }
    }

    pub fn start_class(&mut self, class: u32) {
        self.batch.class = Some(class);
        self.kept = [0; 3];
        self.reserves.clear();
    }

    pub(super) fn batch(&self) -> &Batch {
        &self.batch
    }

    pub(super) fn take(&mut self) -> Batch {
        self.unwritten = HashSet::new();
        self.waiting = [0; 3];
        mem::take(&mut self.batch)
    }
}
