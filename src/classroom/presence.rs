//! How players come, go and come back.
//!
//! ```text
//! admit -> online -> disconnect -> away -> forget
//!            ^                      |
//!            +------- resume -------+
//! ```
//!
//! A held game is just the session of a player who is away.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use tokio::time::Instant;
use tracing::info;

use super::player::{Client, Player, Presence};
use super::room::Room;
use crate::session::{History, Lang, Reason, Refusal, Reply, Session};
use crate::store::{PlayerId, PlayerRow};

/// How long the game of a player who is away waits for them.
pub const HOLD: Duration = Duration::from_secs(10 * 60);

impl Room {
    /// Seats a newcomer as a guest, whose number is the client's. One who brings the `code` of a
    /// seated player is about to take that seat over, and so gets into a full room.
    pub fn admit(
        &mut self,
        peer: SocketAddr,
        lang: Lang,
        code: Option<&str>,
    ) -> Result<Arc<Client>, Reason> {
        if self.stopping {
            return Err(Reason::Shutdown);
        }
        let owner = code.and_then(|code| self.roster.find(code));
        let has_a_seat = owner.is_some_and(|owner| self.roster[owner].client().is_some());
        if self.online >= self.settings.max_players && !has_a_seat {
            let weakest = self.flood.seat_to_free(peer.ip(), self.roster.iter());
            self.disconnect(weakest.ok_or(Reason::ServerFull)?, Reason::Displaced);
        }
        let rng = match &mut self.seeds {
            Some(seeds) => Xoshiro256PlusPlus::seed_from_u64(seeds.next_u64()),
            None => rand::make_rng(),
        };
        self.last_player += 1;
        let client = Client::new(self.last_player, peer);
        let player = Player::new(
            client.id,
            Session::new(&self.settings.rules, lang, rng),
            Presence::Online(client.clone()),
        );
        player.span().in_scope(|| info!("connected"));
        self.roster.insert(player);
        self.flood.seat_taken(peer.ip());
        self.online += 1;
        self.metrics.players.inc();
        Ok(client)
    }

    /// Answers `resume CODE`. Only a game with a move is worth going on with.
    pub fn resume(&mut self, id: &mut PlayerId, code: &str) -> Result<Reply, Refusal> {
        let before = *id;
        self.attach(id, code)?;
        let player = &mut self.roster[*id];
        if *id != before {
            player.session.start_afresh(&self.settings.rules);
        }
        let history = player.session.baseball().map(History::of).unwrap_or_default();
        Ok(Reply::Resumed { name: player.name(), history })
    }

    /// Gives the client of the player `id` to the owner of `code`, and changes `id` to match.
    pub fn attach(&mut self, id: &mut PlayerId, code: &str) -> Result<(), Refusal> {
        let owner = self.roster.find(code).ok_or(Refusal::UnknownCode)?;
        if owner != *id
            && let Some(client) = self.go_away(*id)
        {
            self.end_connection(owner, Reason::Replaced);
            self.flood.no_longer_away(owner);
            let connections_own = self.roster[*id].session.voice_and_rng();
            let player = &mut self.roster[owner];
            player.session.reconnect(connections_own);
            player.last_line = Instant::now();
            if let Presence::Away { since, .. } = player.presence {
                // The time away is no part of the game's duration.
                player.game_started += since.elapsed();
            }
            if !player.notices.is_empty() {
                client.wake.notify_one();
            }
            player.presence = Presence::Online(client);
            self.keep_or_forget(std::mem::replace(id, owner));
        }
        Ok(())
    }

    /// Frees a player's seat, and has their connection end.
    pub fn disconnect(&mut self, id: PlayerId, reason: Reason) {
        self.end_connection(id, reason);
        self.keep_or_forget(id);
    }

    /// Takes a player who is away off the roster. Their results stay, under their name.
    pub fn forget(&mut self, id: PlayerId) {
        self.abandon_game(id);
        self.flood.no_longer_away(id);
        self.rankings.set(id, None);
        let Some(player) = self.roster.remove(id) else { return };
        match player.name() {
            Some(name) if player.has_results => {
                self.store.put_player(id, PlayerRow { name, code: None })
            }
            Some(_) => self.store.delete_player(id),
            None => {}
        }
    }

    /// Abandons the games that have been held for `limit`. A guest is forgotten with theirs.
    pub fn end_holds(&mut self, limit: Duration) {
        let now = Instant::now();
        let over = |it: &Player| matches!(it.presence, Presence::Away { since, .. } if now - since >= limit);
        for id in
            self.roster.ids(|it| over(it) && (it.name.is_none() || it.session.playing().is_some()))
        {
            match self.roster[id].name {
                Some(_) => self.abandon_game(id),
                None => self.forget(id),
            }
        }
    }

    /// Ends every connection and every hold. A game in progress is not counted, since its
    /// player did not give up, unless a hint has already given it up.
    pub fn stop(&mut self, reason: Reason) {
        self.stopping = true;
        self.end_holds(Duration::ZERO);
        for id in self.roster.ids(|player| player.client().is_some()) {
            if self.roster[id].hinted_game().is_some() {
                self.abandon_game(id);
            }
            self.end_connection(id, reason);
        }
    }

    pub fn end_connection(&mut self, id: PlayerId, reason: Reason) {
        let Some(client) = self.go_away(id) else { return };
        client.ended.get_or_init(|| reason);
        client.wake.notify_one();
        self.flood.seat_freed(client.peer.ip());
        self.online -= 1;
        self.metrics.players.dec();
        self.metrics.disconnects.count(reason);
        self.roster[id].span().in_scope(|| info!(reason = <&str>::from(reason), "disconnected"));
    }

    /// Parts a player from their client, if they have one.
    fn go_away(&mut self, id: PlayerId) -> Option<Arc<Client>> {
        let player = &mut self.roster[id];
        let client = player.client()?.clone();
        self.flood.enrol(player);
        player.presence = Presence::Away { since: Instant::now(), last: Some(client.clone()) };
        Some(client)
    }

    /// Keeps a player who has gone away, if they have a code to come back with.
    fn keep_or_forget(&mut self, id: PlayerId) {
        if self.roster[id].code.is_none() {
            self.forget(id);
        } else if let Some(weakest) = self.flood.went_away(&self.roster[id]) {
            self.forget(weakest);
            self.metrics.players_forgotten.inc();
        }
    }

    fn abandon_game(&mut self, id: PlayerId) {
        if let Some(report) = self.roster[id].session.abandon() {
            self.record(id, report);
        }
    }
}
