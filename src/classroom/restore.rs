//! Sets the room up as the results left it.

use std::collections::HashMap;
use std::sync::Arc;

use jiff::Timestamp;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tokio::time::Instant;
use tracing::warn;

use super::attendance::Attendance;
use super::class::Class;
use super::entrants::Entrant;
use super::flood::{self, AWAY_POOL, FloodGuard};
use super::player::{Player, Presence};
use super::race::{Race, RaceState};
use super::room::Room;
use super::roster::Roster;
use super::{Code, Name, Settings};
use crate::metrics::Metrics;
use crate::session::{Lang, LostGame, Rules, Session};
use crate::store::{
    AttendanceRow, Entrants, ExamRow, GameRow, PlayerId, PlayerRow, RaceRow, Saved, Snapshot, Store,
};

impl Room {
    pub fn new(
        settings: Settings,
        mut saved: Saved,
        store: Arc<Store>,
        metrics: Arc<Metrics>,
    ) -> anyhow::Result<Self> {
        let mut class = saved.classes.pop().expect("the results always have a class");
        if class.started_at.is_none() {
            class.started_at = Some(Timestamp::now().as_second());
            store.put_class(class.clone());
        }
        let game_limits = if store.path.is_some() { flood::IN_A_FILE } else { flood::IN_MEMORY };
        let mut room = Self {
            settings,
            roster: Roster::default(),
            flood: FloodGuard::new(game_limits),
            class: Class::new(class, settings.rank_min_wins),
            earlier_classes: saved.classes,
            online: 0,
            exams_in_progress: 0,
            last_player: 0,
            seeds: settings.seed.map(Xoshiro256PlusPlus::seed_from_u64),
            stopping: false,
            store,
            metrics,
        };
        // Every class's rows are read, so that a bad one is found now and not in a download.
        let results = room.store.snapshot(None)?;
        room.restore_class(&saved.players, &results)?;
        if let Some(race) = saved.races.pop_if(|race| race.class == room.class.number) {
            room.restore_race(race, &results.entrants);
        }
        Ok(room)
    }

    /// Puts the players back on the roster, and counts the current class's results again.
    fn restore_class(
        &mut self,
        players: &HashMap<PlayerId, PlayerRow>,
        results: &Snapshot,
    ) -> anyhow::Result<()> {
        let class = self.class.number;
        let attended = |id| results.attendees.get(&(id, class));
        for (&id, row) in players {
            self.restore_player(id, Some(row), attended(id));
        }
        // No number in any table may be given out again.
        let attendees = results.attendees.keys().map(|(id, _)| id);
        let entrants = results.entrants.values().map(|row| &row.player);
        self.last_player = *players.keys().chain(attendees).chain(entrants).max().unwrap_or(&0);

        let mut guests = 0;
        results.each(|game: GameRow| {
            self.last_player = self.last_player.max(game.player);
            if game.class != class {
                return Ok(());
            }
            let is_guest = !players.contains_key(&game.player);
            if is_guest && guests < AWAY_POOL && self.roster.get(game.player).is_none() {
                self.restore_player(game.player, None, attended(game.player));
                guests += 1;
            }
            self.count(game);
            Ok(())
        })?;
        results.each(|exam: ExamRow| {
            if exam.class == class {
                self.count_exam(exam);
            }
            Ok(())
        })?;
        self.roster.ids(|_| true).into_iter().for_each(|id| self.rank(id));
        Ok(())
    }

    /// A restart ends a race that was running.
    fn restore_race(&mut self, row: RaceRow, entrants: &Entrants) {
        let entrants = entrants
            .values()
            .filter(|it| (it.class, it.race) == (row.class, row.race))
            .filter(|it| self.roster.get(it.player).is_some_and(|player| !player.is_removed()))
            .map(|&row| Entrant { row, stored: true })
            .collect();
        self.class.race = Some(Race { row, state: RaceState::Ended { at: None }, entrants });
    }

    /// Puts a player on the roster, unless they were taken off it. A guest has no `row`.
    fn restore_player(
        &mut self,
        id: PlayerId,
        row: Option<&PlayerRow>,
        attended: Option<&AttendanceRow>,
    ) {
        let (name_locked, removed) =
            attended.map_or((false, false), |it| (it.name_locked, it.removed));
        let code = row.and_then(|row| Code::parse(row.code.as_deref()?));
        if code.is_none() && row.is_some_and(|row| row.code.is_some()) {
            warn!("in the table players, the row with id {id} has a bad code, and cannot resume");
        }
        if row.is_some() && code.is_none() && !removed {
            return;
        }
        // `resume` brings the language and the generator of its own connection.
        let rules = Rules { first_game: None, ..self.settings.rules };
        let session = Session::new(&rules, Lang::Ko, Xoshiro256PlusPlus::seed_from_u64(0));
        let attendance = Attendance { name_locked, removed, ..Attendance::default() };
        self.roster.insert(Player {
            name: row.map(|row| Name::saved(row.name.clone())),
            code,
            attendance: (row.is_none() || attended.is_some()).then(|| Box::new(attendance)),
            lost_game: row.filter(|row| row.playing).map(|_| LostGame::ServerStopped),
            enrolled: true,
            ..Player::new(id, session, Presence::Away { since: Instant::now(), last: None })
        });
    }
}
