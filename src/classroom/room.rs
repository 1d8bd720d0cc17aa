//! The room's state behind its one lock, and how players come, go and come back.
//!
//! ```text
//! admit -> seated -> dismiss -> absent, with a held game -> forget
//!             ^                    |
//!             +------ resume ------+
//! ```
//!
//! A player with no code cannot resume, and so is forgotten as soon as they are dismissed.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use tokio::time::Instant;
use tracing::info;

use super::absent::{Absent, Earned};
use super::desk::Origin;
use super::roster::Roster;
use super::seating::Seating;
use super::tally::Tally;
use super::{Desk, Settings};
use crate::metrics::Metrics;
use crate::session::{Lang, Outcome, Progress, Reason, Report, Session};
use crate::store::{GameRow, PlayerId, Saved, Store};

/// How long a dropped player's game waits for them.
pub const HOLD: Duration = Duration::from_secs(10 * 60);
/// How long a connection lasts before it counts as a stay.
pub const STAY: Duration = Duration::from_secs(10);

/// A session's progress, while its player has no seat.
pub struct Held {
    pub progress: Progress,
    sitting: Sitting,
    since: Instant,
}

/// Where and when a game was played, which its session does not know.
#[derive(Clone, Copy)]
pub struct Sitting {
    origin: Origin,
    class: u32,
    duration: Duration,
}

impl Sitting {
    /// Of the game at `desk`, up to now.
    pub fn at(desk: &Desk) -> Self {
        let state = desk.state();
        Self {
            origin: desk.origin,
            class: state.game_class,
            duration: state.game_started.elapsed(),
        }
    }
}

pub struct Room {
    pub class: u32,
    pub seating: Seating,
    pub roster: Roster,
    pub tally: Tally,
    pub held: HashMap<PlayerId, Box<Held>>,
    absent: Absent,
    last_player: PlayerId,
    /// Seeds each session's own generator, if the games are to be repeatable.
    seeds: Option<Xoshiro256PlusPlus>,
    closed: bool,
    settings: Settings,
    store: Arc<Store>,
    metrics: Arc<Metrics>,
}

impl Room {
    pub fn new(
        settings: Settings,
        saved: &Saved,
        store: Arc<Store>,
        metrics: Arc<Metrics>,
    ) -> Self {
        let mut tally = Tally::default();
        saved.games.iter().for_each(|&game| tally.add(game));
        Self {
            class: saved.class,
            seating: Seating::default(),
            roster: Roster::new(saved, settings.rank_min_wins, store.clone()),
            tally,
            held: HashMap::new(),
            absent: Absent::default(),
            last_player: saved.last_player,
            seeds: settings.seed.map(Xoshiro256PlusPlus::seed_from_u64),
            closed: false,
            settings,
            store,
            metrics,
        }
    }

    /// Seats a newcomer as a guest.
    pub fn admit(&mut self, peer: SocketAddr, lang: Lang) -> Result<Arc<Desk>, Reason> {
        if self.closed {
            return Err(Reason::Shutdown);
        }
        if self.seating.len() >= self.settings.max_players {
            let guest = self.seating.giving_way_to(peer.ip(), |id| self.roster.name(id).is_none());
            self.dismiss(guest.ok_or(Reason::ServerFull)?, Reason::Displaced);
        }
        let rng = match &mut self.seeds {
            Some(seeds) => Xoshiro256PlusPlus::seed_from_u64(seeds.next_u64()),
            None => rand::make_rng(),
        };
        self.last_player += 1;
        let desk = Arc::new(Desk::new(
            self.last_player,
            peer,
            Session::new(self.settings.session, lang, rng),
        ));
        self.seating.insert(self.last_player, desk.clone());
        Ok(desk)
    }

    /// Frees a player's seat, and has their connection end.
    pub fn dismiss(&mut self, id: PlayerId, reason: Reason) {
        if let Some(desk) = self.stand_up(id) {
            desk.vacate(reason);
        }
        self.shelve(id);
    }

    /// Frees the seat of a player who is about to resume. They are not shelved meanwhile, which
    /// on a full shelf would cost someone their place.
    pub fn close_older_connection(&mut self, id: PlayerId) {
        if let Some(older) = self.stand_up(id) {
            older.vacate(Reason::Replaced);
        }
    }

    /// Makes whoever sits at `desk` the player `id`, with that player's held game.
    pub fn resume(&mut self, desk: &Arc<Desk>, id: PlayerId) {
        let before = desk.state().player;
        if before == id {
            return;
        }
        self.close_older_connection(id);
        self.absent.remove(id);
        self.attend(id);
        self.stand_up(before);
        self.shelve(before);
        self.seating.insert(id, desk.clone());

        let mut state = desk.state();
        state.player = id;
        if let Some(held) = self.held.remove(&id) {
            // The time away is no part of the game's duration.
            state.game_started = Instant::now() - held.sitting.duration;
            state.game_class = held.sitting.class;
            state.session.restore(held.progress);
        }
    }

    /// Counts a game that has ended.
    pub fn record(&mut self, player: PlayerId, report: Report, sitting: Sitting) {
        let Report { game, outcome, moves, .. } = report;
        // What the last class left unfinished is not charged to this one.
        let class = if outcome == Outcome::Abandoned { sitting.class } else { self.class };
        let row = GameRow {
            class,
            player,
            finished_at: Timestamp::now().as_second(),
            duration: sitting.duration,
            report,
        };
        let stored = self.store.journal().add_game(row);
        self.roster.end_game(player, stored);
        if class == self.class {
            self.roster.add_score(player, report);
            self.tally.add(row);
        }
        self.metrics.games(game.into(), outcome.into()).inc();
        let (game, outcome): (&str, &str) = (game.into(), outcome.into());
        sitting.origin.span().in_scope(|| info!(game, outcome, moves, "game finished"));
    }

    /// Takes a player who has no seat off the roster.
    pub fn forget(&mut self, id: PlayerId) {
        self.end_hold(id);
        self.absent.remove(id);
        self.roster.remove(id);
    }

    /// Ends the holds that have lasted for `limit`. A guest is then forgotten.
    pub fn end_holds(&mut self, limit: Duration) {
        let now = Instant::now();
        let over: Vec<_> = self
            .held
            .iter()
            .filter(|(_, held)| now - held.since >= limit)
            .map(|(&id, _)| id)
            .collect();
        for id in over {
            match self.roster.name(id) {
                Some(_) => self.end_hold(id),
                None => self.forget(id),
            }
        }
    }

    pub fn start_class(&mut self) {
        self.class += 1;
        self.store.journal().start_class(self.class);
        self.seating.iter().for_each(|(id, _)| self.attend(id));
        // Last class's flood must not use up this one's shelves.
        self.absent = Absent::default();
        self.roster.clear_scores();
        self.tally = Tally::default();
    }

    /// Ends every connection and every hold. A game in progress is not counted, since its
    /// player did not give up, unless a hint has already given it up.
    pub fn close(&mut self, reason: Reason) {
        self.closed = true;
        self.end_holds(Duration::ZERO);
        for (id, desk) in std::mem::take(&mut self.seating).iter() {
            let unfinished = desk.state().session.unfinished();
            if let Some(report) = unfinished.filter(|report| report.moves_before_hint.is_some()) {
                self.record(id, report, Sitting::at(desk));
            }
            desk.vacate(reason);
        }
    }

    /// Takes a player from their seat, if they have one, and holds their progress.
    fn stand_up(&mut self, id: PlayerId) -> Option<Arc<Desk>> {
        let desk = self.seating.remove(id)?;
        let progress = desk.state().session.suspend();
        self.held.insert(
            id,
            Box::new(Held { progress, sitting: Sitting::at(&desk), since: Instant::now() }),
        );
        if desk.taken_at.elapsed() >= STAY {
            self.roster.earn(id, Earned::Stayed);
        }
        Some(desk)
    }

    /// Keeps a player who has stood up, if they have a code to come back with.
    fn shelve(&mut self, id: PlayerId) {
        let Some(player) = self.roster.get(id).filter(|player| player.code.is_some()) else {
            return self.forget(id);
        };
        if let Some(latecomer) = self.absent.insert(id, player.earned) {
            self.forget(latecomer);
            self.metrics.players_forgotten.inc();
        }
    }

    fn attend(&self, id: PlayerId) {
        if self.roster.name(id).is_some() {
            self.store.journal().attend(id);
        }
    }

    fn end_hold(&mut self, id: PlayerId) {
        if let Some(held) = self.held.remove(&id)
            && let Some(report) = held.progress.unfinished()
        {
            self.record(id, report, held.sitting);
        }
    }
}
