//! What the teacher can see and do.

use std::net::IpAddr;
use std::sync::Arc;

use serde::Serialize;
use tracing::info;

use super::player::Player;
use super::room::Room;
use super::{Classroom, name};
use crate::session::{Game, Notice, Reason, Refusal, Voice};
use crate::store::PlayerId;

/// The most players in one overview. A search finds the others.
const MAX_LISTED: usize = 500;
const MAX_ANNOUNCEMENT_CHARACTERS: usize = 300;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TeacherError {
    UnknownPlayer,
    /// Only a player with a name has a code to lose.
    Unnamed,
    BadName(Refusal),
    AnnouncementEmpty,
    AnnouncementTooLong,
}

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
            (None, None) => false,
        };
        let mut found: Vec<_> = room.roster.iter().filter(matches).collect();
        found.sort_by_cached_key(|it| (it.client().is_none(), it.name.is_none(), it.name(), it.id));
        Overview {
            class: room.class,
            online: room.online,
            results: ResultsStatus {
                file: self.store.path.as_ref().map(|path| path.display().to_string()),
                error: self.store.error(),
                limit: room.flood.games.pool,
                left_out: self.metrics.results_left_out.get(),
            },
            players_forgotten: self.metrics.players_forgotten.get(),
            matching: found.len(),
            players: found.iter().take(MAX_LISTED).map(|it| listing(it, room.class)).collect(),
        }
    }

    pub fn rename(&self, id: PlayerId, text: &str) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        known(&room, id)?;
        let name = room.roster.check_name(text).map_err(TeacherError::BadName)?;
        let code = room.set_name(id, name.clone()).map_err(TeacherError::BadName)?;
        room.roster[id].tell(Notice::Renamed { name: name.text(), code: code.to_string().into() });
        info!(player = id, name = ?name.text(), "the teacher renamed a player");
        Ok(())
    }

    /// Closes the player's connection, voids their code and frees their name. Results stay.
    pub fn remove(&self, id: PlayerId) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        known(&room, id)?;
        room.end_connection(id, Reason::Removed);
        room.forget(id);
        info!(player = id, "the teacher removed a player");
        Ok(())
    }

    pub fn new_code(&self, id: PlayerId) -> Result<String, TeacherError> {
        let mut room = self.room.lock();
        known(&room, id)?.name().ok_or(TeacherError::Unnamed)?;
        let code = room.roster.new_code(id).to_string();
        room.save(id);
        room.roster[id].tell(Notice::NewCode);
        info!(player = id, "the teacher issued a new code");
        Ok(code)
    }

    pub fn announce(&self, text: &str) -> Result<(), TeacherError> {
        let text = name::plain_line(text);
        match text.chars().count() {
            0 => Err(TeacherError::AnnouncementEmpty),
            1..=MAX_ANNOUNCEMENT_CHARACTERS => {
                info!(?text, "announcement");
                tell_everyone(&mut self.room.lock(), &Notice::Announcement(text.into()));
                Ok(())
            }
            _ => Err(TeacherError::AnnouncementTooLong),
        }
    }

    /// Scores start again. Names, codes and the old results stay.
    pub fn start_class(&self) -> u32 {
        let mut room = self.room.lock();
        room.start_class();
        tell_everyone(&mut room, &Notice::NewClass);
        info!(class = room.class, "a new class has started");
        room.class
    }
}

fn known(room: &Room, id: PlayerId) -> Result<&Player, TeacherError> {
    let player = room.roster.get(id).filter(|it| it.client().is_some() || it.name.is_some());
    player.ok_or(TeacherError::UnknownPlayer)
}

fn tell_everyone(room: &mut Room, notice: &Notice) {
    for player in room.roster.iter_mut().filter(|player| player.client().is_some()) {
        player.tell(notice.clone());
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
