//! A race: everyone plays the same hidden secrets against one clock.

use std::sync::Arc;
use std::time::Duration;

use jiff::Timestamp;
use rand::seq::IndexedRandom;
use rand::{rand_core::UnwrapErr, rngs::SysRng};
use rustc_hash::{FxHashMap, FxHashSet};
use tokio::time::Instant;
use tracing::info;

use super::entrants::{Entrant, Entrants, merit, order};
use super::room::Room;
use crate::game::baseball::Inning;
use crate::session::{League, Notice, RaceAttempt, RacePlace, RaceScore, Refusal, Reply, Voice};
use crate::store::{EntrantRow, PlayerId, RaceRow};

/// The latest race of the class.
pub struct Race {
    pub row: RaceRow,
    pub state: RaceState,
    /// A player who is forgotten leaves this too, so the roster's bounds are its own.
    pub entrants: Entrants,
}

pub enum RaceState {
    Running {
        started: Instant,
        /// Only they are ranked, so that a second try on a new connection wins no prize.
        named_at_start: FxHashSet<PlayerId>,
    },
    /// A race from the results file ended at no known time.
    Ended { at: Option<Instant> },
}

impl Race {
    /// `None` once the race has ended.
    pub fn time_left(&self, now: Instant) -> Option<Duration> {
        let RaceState::Running { started, .. } = self.state else { return None };
        Some(Duration::from_secs(self.row.seconds.into()).saturating_sub(now - started))
    }

    pub fn seconds_left(&self) -> Option<u32> {
        Some(self.time_left(Instant::now())?.as_secs_f64().ceil() as u32)
    }

    pub fn standings(&self) -> Vec<(RacePlace, EntrantRow)> {
        standings(self.entrants.values().map(|entrant| entrant.row).collect())
    }

    /// One entrant's place in the standings, without sorting them all.
    pub fn place(&self, own: &EntrantRow) -> RacePlace {
        let rivals = || self.entrants.in_order(own.league()).take_while(|it| it.ranked);
        place(own, rivals().take_while(|it| merit(it) < merit(own)).count(), rivals().count())
    }
}

/// The place of `row`, which has so many `ahead` of it. It takes a solved game to earn one.
fn place(row: &EntrantRow, ahead: usize, of: usize) -> RacePlace {
    let RaceScore { solved, guesses, .. } = row.score;
    RacePlace { rank: (row.ranked && solved > 0).then_some(ahead + 1), of, solved, guesses }
}

/// One race's entrants in order: people before scripts, and in each the ranked before the
/// unranked. They go by games solved, then guesses, then time, and equals share a rank.
pub fn standings(mut rows: Vec<EntrantRow>) -> Vec<(RacePlace, EntrantRow)> {
    rows.sort_unstable_by_key(|row| (group(row), order(row)));
    let mut standings = Vec::new();
    for rivals in rows.chunk_by(|one, other| group(one) == group(other)) {
        let ahead = |row| rivals.partition_point(|it| merit(it) < merit(row));
        standings.extend(rivals.iter().map(|row| (place(row, ahead(row), rivals.len()), *row)));
    }
    standings
}

fn group(row: &EntrantRow) -> (bool, bool) {
    (row.league() == League::Scripts, !row.ranked)
}

impl Room {
    pub fn running_race(&self) -> Option<&Race> {
        self.class.race.as_ref().filter(|race| matches!(race.state, RaceState::Running { .. }))
    }

    /// Whether players are looking for the same digits, so that one's guesses would help another.
    pub fn guesses_are_private(&self) -> bool {
        self.settings.rules.secret.is_some() || self.running_race().is_some()
    }

    /// Gives the race's number. Its secrets come from the system, so that no seed gives them away.
    pub fn start_race(&mut self, games: u8, seconds: u32) -> u32 {
        let secrets: Arc<[_]> =
            Inning::all().sample(&mut UnwrapErr(SysRng), games.into()).copied().collect();
        let number = self.class.race.as_ref().map_or(1, |race| race.row.race + 1);
        let started_at = Timestamp::now().as_second();
        let row = RaceRow { class: self.class.number, race: number, started_at, seconds, secrets };
        self.store.add_race(row.clone());
        let named_at_start =
            self.roster.ids(|it| it.name_in_class().is_some()).into_iter().collect();
        let state = RaceState::Running { started: Instant::now(), named_at_start };
        self.class.race = Some(Race { row, state, entrants: Entrants::default() });
        self.tell_everyone(&Notice::RaceStarted { games, seconds });
        info!(race = number, games, seconds, "a race has started");
        number
    }

    /// Tells a player who was away at the start that a race is running.
    pub fn invite_to_race(&mut self, id: PlayerId) {
        if let Some(race) = self.running_race()
            && !race.entrants.contains_key(&id)
        {
            let (games, seconds) = (race.row.secrets.len() as u8, race.seconds_left().unwrap_or(0));
            self.roster[id].tell(Notice::RaceStarted { games, seconds });
        }
    }

    /// Answers `race`.
    pub fn enter_race(&mut self, id: PlayerId) -> Result<Reply, Refusal> {
        let Some(race @ Race { state: RaceState::Running { named_at_start, .. }, .. }) =
            &self.class.race
        else {
            return Err(Refusal::NoRace);
        };
        let player = &self.roster[id];
        player.name().ok_or(Refusal::NameNeeded)?;
        if race.entrants.contains_key(&id) {
            return Err(Refusal::AlreadyRaced);
        }
        let score =
            RaceScore { scripted: player.session.voice() == Voice::Json, ..RaceScore::default() };
        let (ranked, seconds_left) =
            (named_at_start.contains(&id), race.seconds_left().unwrap_or(0));
        let RaceRow { class, race: number, .. } = race.row;
        let attempt = RaceAttempt::new(race.row.secrets.clone(), score);

        // The game under way is dropped uncounted, unless a hint has given it up already.
        if player.hinted_game().is_some() {
            self.abandon_game(id);
        }
        self.end_exam(id);
        self.roster[id].session.enter_race(attempt);
        self.save(id);
        let row =
            EntrantRow { class, race: number, player: id, ranked, score, time: Duration::ZERO };
        let entrant = Entrant { row, stored: self.may_store(id) };
        if let Some(race) = &mut self.class.race {
            race.entrants.insert(entrant);
        }
        self.change_entrant(id, |_| {});
        Ok(Reply::RaceEntered { seconds_left, ranked })
    }

    /// Notes that a player has solved one more of the race's games.
    pub fn advance_in_race(&mut self, id: PlayerId, score: RaceScore) {
        if let Some(&Race { state: RaceState::Running { started, .. }, .. }) =
            self.class.race.as_ref()
        {
            // Whole milliseconds, as they are stored, so that a restart shows the same order.
            let time = Duration::from_millis(started.elapsed().as_millis() as u64);
            self.change_entrant(id, |row| (row.score, row.time) = (score, time));
        }
    }

    /// Takes a player out of the standings. Their stored row stays, unranked.
    pub fn withdraw_from_race(&mut self, id: PlayerId) {
        self.change_entrant(id, |row| row.ranked = false);
        if let Some(race) = &mut self.class.race {
            race.entrants.remove(id);
        }
    }

    pub fn end_race_if_due(&mut self, now: Instant) {
        if self.class.race.as_ref().and_then(|race| race.time_left(now)) == Some(Duration::ZERO) {
            self.end_race();
        }
    }

    /// Ends the race that is running, if any.
    pub fn end_race(&mut self) {
        let Some(race @ Race { state: RaceState::Running { .. }, .. }) = &mut self.class.race
        else {
            return;
        };
        race.state = RaceState::Ended { at: Some(Instant::now()) };
        let places: FxHashMap<_, _> =
            race.standings().into_iter().map(|(place, row)| (row.player, place)).collect();
        for player in self.roster.iter_mut() {
            let place = places.get(&player.id).copied();
            player.session.end_race();
            if player.client().is_some() {
                player.tell(Notice::RaceEnded { secrets: race.row.secrets.clone(), place });
            }
        }
        info!(race = race.row.race, entrants = places.len(), "the race has ended");
        places.into_keys().for_each(|id| self.save(id));
    }

    /// Tells an entrant who is back their place, if the race has ended since `last_heard`.
    pub fn repeat_race_result(&mut self, id: PlayerId, last_heard: Instant) {
        if let Some(race @ Race { state: RaceState::Ended { at: Some(at) }, .. }) = &self.class.race
            && *at > last_heard
            && let Some(entrant) = race.entrants.get(&id)
        {
            let (secrets, place) = (race.row.secrets.clone(), Some(race.place(&entrant.row)));
            self.roster[id].tell(Notice::RaceEnded { secrets, place });
        }
    }

    fn change_entrant(&mut self, id: PlayerId, change: impl FnOnce(&mut EntrantRow)) {
        let Some(Race { entrants, .. }) = &mut self.class.race else { return };
        let Some(mut entrant) = entrants.remove(id) else { return };
        change(&mut entrant.row);
        if entrant.stored {
            self.store.put_entrant(entrant.row);
        }
        entrants.insert(entrant);
    }
}
