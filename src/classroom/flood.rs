//! Who gives way when a script floods the room: one rule for seats, exams, names and stored games.
//!
//! A loop that reconnects makes thousands of players a second, perhaps from the class's own
//! address. A player is *trusted* by being on a section's list, by taking one of a class's first
//! names, by staying connected for a while, or by earning a grade. The trusted are bounded in
//! number, are never forgotten and have a reserve of stored games. Everyone else shares bounded
//! pools, and where a pool or the room is full, the weakest [`Claim`] gives way.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use rustc_hash::FxHashMap;
use tokio::time::Instant;

use super::people::Person;
use super::seats::SeatState;
use crate::store::{ExamRow, PlayerId, ResultRow};

/// A class trusts this many by their names, this many more for staying so long, and this many
/// more for a grade: a race entry, or a best exam.
pub const FIRST_NAMES: usize = 1_000;
const MAX_STAYERS: usize = 10_000;
pub const MAX_GRADED: usize = if cfg!(test) { 10 } else { 10_000 };
pub const STAY: Duration = Duration::from_secs(10);
/// Players who are away and not trusted.
pub const AWAY_POOL: usize = 2_000;

/// The games that a class may store, and the reserve of each trusted player beyond that.
#[derive(Clone, Copy)]
pub struct GameLimits {
    pub pool: usize,
    /// The first part of the pool, which needs no trust.
    pub open_to_all: usize,
    pub reserve: u16,
}

pub const IN_MEMORY: GameLimits = GameLimits { pool: 30_000, open_to_all: 10_000, reserve: 50 };
pub const IN_A_FILE: GameLimits =
    GameLimits { pool: 500_000, open_to_all: 500_000, reserve: 1_000 };
/// While this many games wait for a disk that is full, the pool counts as spent.
const MAX_BACKLOG: usize = 100_000;

/// Compared field by field: guests give way first, and among equals the longest silent.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    listed: bool,
    named: bool,
    trusted: bool,
    last_line: Option<Instant>,
    pub id: PlayerId,
}

/// How many seats, or places at the exam, each address holds.
#[derive(Default)]
pub struct Shares(HashMap<IpAddr, usize>);

impl Shares {
    pub fn take(&mut self, address: IpAddr) {
        *self.0.entry(address).or_default() += 1;
    }

    pub fn free(&mut self, address: IpAddr) {
        match self.0.get_mut(&address) {
            Some(held) if *held > 1 => *held -= 1,
            _ => drop(self.0.remove(&address)),
        }
    }

    /// Who must give one up to `newcomer`, once all are taken: the address with the most, if the
    /// newcomer's has under a quarter as many. Until then one may have all, as a whole school may
    /// share it.
    pub fn greediest(&self, newcomer: IpAddr) -> Option<IpAddr> {
        let (&address, &most) = self.0.iter().max_by_key(|(_, held)| **held)?;
        // A single one is not greed: in a room of such players, each newcomer would evict one.
        (self.0.get(&newcomer).unwrap_or(&0) * 4 < most && most > 1).then_some(address)
    }
}

/// What the current class has used up.
#[derive(Default)]
struct Used {
    names: usize,
    stayers: usize,
    graded: usize,
    games: usize,
    reserves: FxHashMap<PlayerId, u16>,
}

#[derive(Clone, Copy, Default)]
pub struct Account {
    pub trusted: bool,
    /// Whether a stored result needs the player's name.
    pub has_results: bool,
    /// The best since the class of their exams last changed.
    best_exam: Option<(Option<u32>, crate::session::Grade)>,
}

pub struct FloodGuard {
    pub games: GameLimits,
    used: Used,
    accounts: FxHashMap<PlayerId, Account>,
    away: FxHashMap<PlayerId, Claim>,
}

impl FloodGuard {
    /// Those who were there before the start are `trusted`.
    pub fn new(games: GameLimits, trusted: impl Iterator<Item = PlayerId>) -> Self {
        let account = Account { trusted: true, has_results: true, best_exam: None };
        let accounts = trusted.map(|id| (id, account)).collect();
        Self { games, used: Used::default(), accounts, away: FxHashMap::default() }
    }

    pub fn start_class(&mut self) {
        self.used = Used::default();
    }

    pub fn account(&self, id: PlayerId) -> Account {
        self.accounts.get(&id).copied().unwrap_or_default()
    }

    pub fn claim(&self, person: &Person, seat: Option<&SeatState>) -> Claim {
        let (listed, named, id) = (person.listed.is_some(), person.name.is_some(), person.id);
        let last_line = seat.map(|seat| seat.last_line);
        Claim { listed, named, trusted: self.account(id).trusted, last_line, id }
    }

    /// Trusts `person` if they qualify by now, and tells whether they do.
    pub fn check_trust(&mut self, person: &Person, seat: Option<&SeatState>) -> bool {
        let stayed = |seat: &SeatState| seat.client.connected_at.elapsed() >= STAY;
        if self.account(person.id).trusted || person.listed.is_some() {
        } else if person.name.is_some() && self.used.names < FIRST_NAMES {
            self.used.names += 1;
        } else if seat.is_some_and(|it| it.is_connected() && stayed(it))
            && self.used.stayers < MAX_STAYERS
        {
            self.used.stayers += 1;
        } else {
            return false;
        }
        self.trust(person.id);
        true
    }

    fn trust(&mut self, id: PlayerId) {
        self.accounts.entry(id).or_default().trusted = true;
        self.away.remove(&id);
    }

    /// Whether a grade of `person`'s could be kept. If not, they must not start on one.
    pub fn has_room_for_a_grade(&mut self, person: &Person, seat: &SeatState) -> bool {
        self.check_trust(person, Some(seat)) || self.used.graded < MAX_GRADED
    }

    /// Whether `result` may be stored, while `backlog` results wait for the disk. A grade always may.
    pub fn allows(
        &mut self,
        result: ResultRow,
        person: &Person,
        seat: &SeatState,
        backlog: usize,
    ) -> bool {
        let trusted = self.check_trust(person, Some(seat));
        let pool = if trusted { self.games.pool } else { self.games.open_to_all };
        if self.is_a_grade(result) {
            self.used.graded += usize::from(!trusted);
            self.trust(person.id);
        } else if self.used.games < pool && backlog < MAX_BACKLOG {
            self.used.games += 1;
        } else if trusted && *self.used.reserves.entry(person.id).or_default() < self.games.reserve
        {
            self.used.reserves.entry(person.id).and_modify(|used| *used += 1);
        } else {
            return false;
        }
        self.accounts.entry(person.id).or_default().has_results = true;
        true
    }

    /// An exam is one if it is valid, and its player's best in its class.
    fn is_a_grade(&mut self, result: ResultRow) -> bool {
        let ResultRow::Exam(ExamRow { class, player, score, .. }) = result else {
            return matches!(result, ResultRow::Race(_));
        };
        let Some(grade) = score.grade() else { return false };
        let best = &mut self.accounts.entry(player).or_default().best_exam;
        let is_best = best.is_none_or(|(its_class, best)| its_class != class || grade < best);
        if is_best {
            *best = Some((class, grade));
        }
        is_best
    }

    /// Notes that a player is away, and tells who has to be forgotten to make room.
    pub fn went_away(&mut self, claim: Claim) -> Option<PlayerId> {
        if !claim.trusted {
            self.away.insert(claim.id, claim);
        }
        let too_many = self.away.len() > AWAY_POOL;
        too_many.then(|| self.away.values().min().map(|weakest| weakest.id))?
    }

    pub fn came_back(&mut self, id: PlayerId) {
        self.away.remove(&id);
    }

    pub fn forget(&mut self, id: PlayerId) {
        self.away.remove(&id);
        self.accounts.remove(&id);
    }
}
