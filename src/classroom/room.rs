//! All that is behind the room's one lock, and what a player's line does to it.

use std::sync::Arc;

use jiff::Timestamp;
use rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use tokio::time::Instant;
use tracing::info;

use super::flood::{self, FloodGuard};
use super::player::{Player, Presence};
use super::ranking::Rankings;
use super::roster::Roster;
use super::tally::Tally;
use super::{Code, Name, Settings};
use crate::metrics::Metrics;
use crate::session::{
    Action, Lang, Outcome, Refusal, Reply, Report, Request, Rules, Session, Standing, Step,
};
use crate::store::{GameRow, PlayerId, PlayerRow, Saved, Store};

pub struct Room {
    pub settings: Settings,
    pub roster: Roster,
    pub flood: FloodGuard,
    pub class: u32,
    pub rankings: Rankings,
    pub tally: Tally,
    pub online: usize,
    pub last_player: PlayerId,
    /// Seeds each session's own generator, if the games are to be repeatable.
    pub seeds: Option<Xoshiro256PlusPlus>,
    pub stopping: bool,
    pub store: Arc<Store>,
    pub metrics: Arc<Metrics>,
}

impl Room {
    /// Puts a line to the player's session, and does what the session cannot. After `resume`,
    /// `id` is another player.
    pub fn answer(&mut self, id: &mut PlayerId, line: &str, now: Instant) -> Reply {
        let player = &mut self.roster[*id];
        player.last_line = now;
        if player.session.unfinished().is_none() {
            (player.game_started, player.game_class) = (now, self.class);
        }
        let was_hinted = player.hinted_game().is_some();
        let Step { action, ended } = player.session.step(line, &self.settings.rules);
        match ended {
            Some(report) => self.record(*id, report),
            None if player.hinted_game().is_some() != was_hinted => self.rank(*id),
            None => {}
        }
        let reply = match action {
            Action::Say(reply) => reply,
            Action::Ask(request) => self.grant(id, request).unwrap_or_else(Reply::Refused),
        };
        if let Reply::Refused(refusal) = reply {
            return self.refuse(*id, refusal, now);
        }
        self.metrics.replies.inc();
        reply
    }

    pub fn refuse(&mut self, id: PlayerId, refusal: Refusal, now: Instant) -> Reply {
        self.roster[id].last_line = now;
        self.metrics.replies.inc();
        self.metrics.refused_lines.count(refusal);
        Reply::Refused(refusal)
    }

    fn grant(&mut self, id: &mut PlayerId, request: Request) -> Result<Reply, Refusal> {
        match request {
            Request::Name(text) => {
                let name = self.roster.check_name(&text)?;
                let code = self.set_name(*id, name.clone())?.to_string();
                Ok(Reply::Named { name: name.text(), code })
            }
            Request::Resume(code) => self.resume(id, &code),
            Request::Score => Ok(Reply::Scorecard {
                standings: self.standings(*id),
                unranked_wins: self.roster[*id].ended_games.unranked_wins,
            }),
            Request::Top => Ok(Reply::Top {
                tables: self.rankings.tables(&self.roster),
                own: self.standings(*id),
            }),
        }
    }

    /// A player's records, and their places in the rankings.
    pub fn standings(&self, id: PlayerId) -> Vec<Standing> {
        self.rankings.standings(id, &self.roster[id].scorecard(self.class))
    }

    /// Names or renames a player, and gives their code.
    pub fn set_name(&mut self, id: PlayerId, name: Name) -> Result<Code, Refusal> {
        self.roster.set_name(id, name)?;
        let code = self.roster.code(id);
        self.flood.enrol(&mut self.roster[id]);
        self.save(id);
        self.rank(id);
        Ok(code)
    }

    /// Counts a game that has ended.
    pub fn record(&mut self, id: PlayerId, report: Report) {
        let Report { game, outcome, moves, .. } = report;
        let player = &mut self.roster[id];
        let ended_at = match player.presence {
            Presence::Online(_) => Instant::now(),
            Presence::Away { since, .. } => since,
        };
        let row = GameRow {
            // What the last class left unfinished is not charged to this one.
            class: if outcome == Outcome::Abandoned { player.game_class } else { self.class },
            player: id,
            finished_at: Timestamp::now().as_second(),
            duration: ended_at - player.game_started,
            report,
        };
        if self.flood.allows_game(player, self.store.backlog()) {
            player.has_results = true;
            self.store.add_game(row);
        } else {
            self.metrics.results_left_out.inc();
        }
        if row.class == self.class {
            player.ended_games.add(report);
            self.tally.add(row);
        }
        let (game, outcome) = (game.into(), outcome.into());
        self.metrics.games(game, outcome).inc();
        player.span().in_scope(|| info!(game, outcome, moves, "game finished"));
        self.rank(id);
    }

    /// Moves a player to their place in the rankings. Only players with a name have one.
    pub fn rank(&mut self, id: PlayerId) {
        let player = &self.roster[id];
        self.rankings.set(id, player.name.is_some().then(|| player.scorecard(self.class)));
    }

    /// Stores a player's name and code.
    pub fn save(&self, id: PlayerId) {
        let player = &self.roster[id];
        if let Some(name) = player.name() {
            let code = player.code.map(|code| code.to_string());
            self.store.put_player(id, PlayerRow { name, code });
        }
    }

    pub fn start_class(&mut self) {
        self.class += 1;
        self.store.start_class(self.class);
        self.flood.start_class();
        self.rankings = Rankings::new(self.settings.rank_min_wins);
        self.tally = Tally::default();
        for player in self.roster.iter_mut() {
            (player.ended_games, player.reserve_used) = Default::default();
        }
    }

    /// The room as the results left it.
    pub fn new(settings: Settings, saved: Saved, store: Arc<Store>, metrics: Arc<Metrics>) -> Self {
        let game_limits = if store.path.is_some() { flood::IN_A_FILE } else { flood::IN_MEMORY };
        let mut room = Self {
            settings,
            roster: Roster::default(),
            flood: FloodGuard::new(game_limits),
            class: saved.class,
            rankings: Rankings::new(settings.rank_min_wins),
            tally: Tally::default(),
            online: 0,
            last_player: saved.last_player,
            seeds: settings.seed.map(Xoshiro256PlusPlus::seed_from_u64),
            stopping: false,
            store,
            metrics,
        };
        for (id, PlayerRow { name, code }) in saved.players {
            let Some(code) = code.as_deref().and_then(Code::parse) else { continue };
            // `resume` brings the language and the generator of its own connection.
            let session = Session::new(
                &Rules { first_game: None, ..settings.rules },
                Lang::Ko,
                Xoshiro256PlusPlus::seed_from_u64(0),
            );
            room.roster.insert(Player {
                name: Some(Name::saved(name)),
                code: Some(code),
                enrolled: true,
                has_results: saved.players_with_games.contains(&id),
                ..Player::new(id, session, Presence::Away { since: Instant::now(), last: None })
            });
        }
        for game in saved.games {
            room.tally.add(game);
            if room.roster.get(game.player).is_some() {
                room.roster[game.player].ended_games.add(game.report);
            }
        }
        room.roster.ids(|_| true).into_iter().for_each(|id| room.rank(id));
        room
    }
}
