//! What the teacher sees. `teacher.rs` is what they can do.

use std::net::IpAddr;
use std::sync::Arc;

use serde::Serialize;

use super::player::Player;
use super::{Classroom, name};
use crate::session::{Game, Voice};
use crate::store::PlayerId;

/// The most players in one overview. A search finds the others.
const MAX_LISTED: usize = 500;

#[derive(Debug, Serialize)]
pub struct Overview {
    pub class: u32,
    pub online: usize,
    pub results: ResultsStatus,
    pub players_forgotten: u64,
    /// How many players match the search, listed or not.
    pub matching: usize,
    pub players: Vec<Listing>,
}

#[derive(Debug, Serialize)]
pub struct ResultsStatus {
    /// `None` when the results live in memory.
    pub file: Option<String>,
    /// Why writing fails, while it does.
    pub error: Option<String>,
    /// The kind of that error, for a program.
    pub cause: Option<&'static str>,
    /// The games that a class may store.
    pub limit: usize,
    pub left_out: u64,
}

#[derive(Debug, Serialize)]
pub struct Listing {
    pub id: PlayerId,
    pub name: Option<Arc<str>>,
    /// The game in progress or on hold, and its moves so far.
    pub game: Option<Game>,
    pub moves: u32,
    pub wins: u32,
    /// `None` for a player who has left.
    pub connection: Option<ConnectionListing>,
}

#[derive(Debug, Serialize)]
pub struct ConnectionListing {
    pub address: IpAddr,
    pub silent_seconds: u64,
    pub script: bool,
}

impl Classroom {
    /// The players whose names contain `search`, and the guests whose numbers or addresses do.
    pub fn overview(&self, search: &str) -> Overview {
        let room = self.room.lock();
        let search = name::fold(search.trim());
        let matches = |player: &&Player| match (&player.name, player.client()) {
            (Some(name), _) => name::fold(&name.text()).contains(&search),
            (None, Some(client)) => format!("{} {}", player.id, client.peer.ip()).contains(&search),
            (None, None) => player.has_a_row() && player.id.to_string().contains(&search),
        };
        let mut found: Vec<_> =
            room.roster.iter().filter(|it| it.attendance.is_some()).filter(matches).collect();
        found.sort_by_cached_key(|it| (it.client().is_none(), it.name.is_none(), it.name(), it.id));
        Overview {
            class: room.class.number,
            online: room.online,
            results: ResultsStatus {
                file: self.store.path.as_ref().map(|path| path.display().to_string()),
                error: self.store.error().map(|error| error.to_string()),
                cause: self.store.error().map(Into::into),
                limit: room.flood.games.pool,
                left_out: self.metrics.results_left_out.get(),
            },
            players_forgotten: self.metrics.players_forgotten.get(),
            matching: found.len(),
            players: found
                .iter()
                .take(MAX_LISTED)
                .map(|it| listing(it, room.class.number))
                .collect(),
        }
    }
}

fn listing(player: &Player, class: u32) -> Listing {
    let (playing, card) = (player.session.playing(), player.scorecard(class));
    Listing {
        id: player.id,
        name: player.name(),
        game: playing.map(|(game, _)| game),
        moves: playing.map_or(0, |(_, moves)| moves),
        wins: card.played().fold(card.unranked_wins, |wins, (.., it)| wins.saturating_add(it.wins)),
        connection: player.client().map(|client| ConnectionListing {
            address: client.peer.ip(),
            silent_seconds: player.last_line.elapsed().as_secs(),
            script: player.session.voice() == Voice::Json,
        }),
    }
}
