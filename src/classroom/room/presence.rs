//! How players come, go and come back.

use std::net::SocketAddr;
use std::sync::Arc;
use std::time::Duration;

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
use tokio::time::Instant;
use tracing::info;

use super::Room;
use crate::classroom::seats::{Client, ConnectionId, Link, Notices, SeatState};
use crate::session::{CloseReason, Lang, LostGame, Notice, Refusal, Rules, Session};
use crate::store::PlayerId;

/// How long the seat of a player who is away keeps their game.
pub const HOLD: Duration = Duration::from_secs(10 * 60);

impl Room {
    /// Seats a newcomer as a guest. One who brings the `code` of a seated player is about to take
    /// that seat over, and so gets into a full room.
    pub(super) fn admit(
        &mut self,
        peer: SocketAddr,
        lang: Lang,
        code: Option<&str>,
    ) -> Result<(Arc<Client>, Notices), CloseReason> {
        if self.stopping {
            return Err(CloseReason::Shutdown);
        }
        let owner = code.and_then(|code| self.seats.connected(self.people.find(code)?));
        if self.seats.online() >= self.settings.max_players && owner.is_none() {
            let rivals = self.seats.rivals_for_a_seat(peer.ip());
            if !self.displace_one_of(rivals) {
                return Err(CloseReason::ServerFull);
            }
        }
        let rng = match &mut self.seeds {
            Some(seeds) => Xoshiro256PlusPlus::seed_from_u64(seeds.next_u64()),
            None => rand::make_rng(),
        };
        let id = self.people.add_guest();
        let session = Session::new(&self.rules(), lang, rng);
        let (link, notices) = Link::new(ConnectionId(id.0), peer);
        let client = link.client.clone();
        self.people[id].address = Some(peer.ip());
        self.seats.connect(id, link, || SeatState::new(session, None));
        self.metrics.players.inc();
        client.span(None).in_scope(|| info!(online = self.seats.online(), "connected"));
        Ok((client, notices))
    }

    /// Disconnects a guest before a named player, and a named player before a student. Among equals
    /// it is the one who has been silent the longest. Tells whether there was anyone.
    pub(super) fn displace_one_of(&mut self, rivals: Vec<PlayerId>) -> bool {
        // Tuples compare field by field, and `false` is less than `true`.
        let claim = |&id: &PlayerId| {
            let player = self.participant(id);
            (player.is_enrolled(), player.is_named(), self.seats[id].last_line, id)
        };
        let Some(weakest) = rivals.into_iter().min_by_key(claim) else { return false };
        self.disconnect(weakest, CloseReason::Displaced);
        true
    }

    /// Gives the connection of the player `id` to the owner of `code`, and tells who that is.
    pub(super) fn attach(&mut self, id: PlayerId, code: &str) -> Result<PlayerId, Refusal> {
        let holder = self.people.holder_of(code).ok_or(Refusal::UnknownCode)?;
        let owner = self.people.merges().owner(holder);
        if owner != id {
            self.move_connection(id, owner);
        }
        let seat = &mut self.seats[owner];
        seat.code_withheld = false;
        seat.refused_in_a_row = 0;
        let merged_player = if holder == owner { None } else { Some(holder) };
        if seat.merged_player != merged_player {
            seat.merged_player = merged_player;
            seat.last_visit = None;
        }
        Ok(owner)
    }

    /// Makes the connection of the player `id` that of `owner`, on their held seat or a new one.
    pub(super) fn move_connection(&mut self, id: PlayerId, owner: PlayerId) {
        self.end_connection(owner, CloseReason::Replaced);
        let link = self.leave_seat(id).expect("only a connected player has a line to answer");
        let client = link.client.clone();
        let (format, rng) = self.seats[id].session.format_and_rng();
        // The owner is taken to have missed every notice since their last line, because after a
        // Wi-Fi drop the server goes on sending to a dead socket.
        let last_heard = self.seats.get(owner).map(|seat| seat.last_line);
        let rules = Rules { first_game: None, ..self.rules() };
        let person = &mut self.people[owner];
        person.address = Some(client.peer.ip());
        let new_seat =
            || SeatState::new(Session::new(&rules, Lang::Ko, rng.clone()), person.last_class);
        self.seats.connect(owner, link, new_seat);
        self.seats[owner].session.reconnect(format, rng);
        self.keep_or_forget(id, &client);
        self.catch_up(owner, |at| last_heard.is_none_or(|heard| at > heard), true);
    }

    /// Tells a player of the announcement, and of the start or the end of a race, if they have
    /// `missed` it. One who is `back` after a break is invited to a running race in any case.
    pub(super) fn catch_up(&mut self, id: PlayerId, missed: impl Fn(Instant) -> bool, back: bool) {
        self.seats[id].caught_up = true;
        let player = self.participant(id);
        if player.is_removed() {
            self.tell(id, Notice::Removed);
        }
        if player.is_a_visitor() {
            return;
        }
        if let Some((text, at)) = &self.class.announcement
            && missed(*at)
        {
            self.tell(id, Notice::Announcement(text.clone()));
        }
        let Some(race) = self.class.race() else { return };
        let secrets = race.row.secrets.clone();
        match (race.seconds_left(), self.class.race_entry(id)) {
            (Some(seconds), None) if back || missed(race.started) => {
                self.tell(id, Notice::RaceStarted { games: secrets.len() as u8, seconds });
            }
            (None, Some(entry)) if race.ended.is_some_and(missed) => {
                let result = Some(self.class.race_result(&entry));
                self.tell(id, Notice::RaceEnded { secrets, result });
            }
            _ => {}
        }
    }

    /// Ends a player's connection. Their game is held if they can come back.
    pub(super) fn disconnect(&mut self, id: PlayerId, reason: CloseReason) {
        if let Some(client) = self.end_connection(id, reason) {
            self.keep_or_forget(id, &client);
        }
    }

    /// Ends a player's connection, their game and their seat.
    pub(super) fn unseat(&mut self, id: PlayerId, reason: CloseReason) {
        self.end_connection(id, reason);
        self.abandon_game(id);
        self.seats.remove(id);
        self.seats.release_guest(id);
    }

    /// Takes a guest out of the room altogether. Their games stay in the file.
    pub(super) fn forget_guest(&mut self, id: PlayerId) {
        self.unseat(id, CloseReason::Removed);
        self.class.forget(id);
        self.people.remove(id);
    }

    /// Gives up the seats that have been held for too long. A guest with no game is forgotten.
    pub(super) fn end_holds(&mut self) {
        let now = Instant::now();
        for id in self.seats.ids(|seat| seat.away_since().is_some_and(|since| now - since >= HOLD))
        {
            if self.seats[id].session.has_progress() {
                self.abandon_game(id);
                self.people[id].lost_game = Some(LostGame::HoldExpired);
            }
            self.seats.remove(id);
            let player = self.participant(id);
            if !player.is_named() && !player.has_name_or_games() {
                self.forget_guest(id);
            }
        }
    }

    /// Ends a player's connection, if they have one, and logs why. Unlike [`Self::disconnect`],
    /// this never forgets a guest.
    pub(super) fn end_connection(
        &mut self,
        id: PlayerId,
        reason: CloseReason,
    ) -> Option<Arc<Client>> {
        let client = self.leave_seat(id)?.client;
        // The connection's task reads the reason from here.
        client.ended.get_or_init(|| reason);
        self.metrics.players.dec();
        self.metrics.disconnects.count(reason);
        let reason = <&str>::from(reason);
        let seconds = client.connected_at.elapsed().as_secs();
        let online = self.seats.online();
        let span = client.span(self.participant(id).name().as_deref());
        span.in_scope(|| info!(reason, seconds, online, "disconnected"));
        Some(client)
    }

    /// Parts a player from their connection, if they have one. A guest with no code cannot come
    /// back to their game. An exam ends too, since a solver that has crashed cannot go on with it.
    fn leave_seat(&mut self, id: PlayerId) -> Option<Link> {
        let is_in_an_exam = self.seats.connected(id)?.session.is_in_an_exam();
        if (is_in_an_exam || self.people[id].code().is_none()) && !self.stopping {
            self.abandon_game(id);
        }
        self.seats.disconnect(id)
    }

    /// A name is kept for good. A guest who has left is kept while they can come back, or the
    /// teacher may look for them.
    fn keep_or_forget(&mut self, id: PlayerId, client: &Client) {
        let player = self.participant(id);
        if player.is_named() {
            return;
        }
        let has_code = self.people[id].code().is_some();
        if !has_code && !player.has_name_or_games() {
            self.forget_guest(id);
        } else if let Some(one_too_many) =
            self.seats.keep_guest(id, has_code, client.connected_at.elapsed())
        {
            self.forget_guest(one_too_many);
        }
    }
}
