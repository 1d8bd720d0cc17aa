//! What the teacher can see and do.

use std::net::IpAddr;
use std::sync::Arc;

use serde::Serialize;
use tracing::info;

use super::room::Room;
use super::{Classroom, Name, name};
use crate::session::{Game, Notice, Reason, Refusal, Voice};
use crate::store::{self, PlayerId};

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
    pub results: store::Status,
    pub players_forgotten: u64,
    /// How many players match the search, listed or not.
    pub matching: usize,
    pub players: Vec<Listing>,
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
    pub connection: Option<Presence>,
}

#[derive(Debug, Serialize)]
pub struct Presence {
    pub address: IpAddr,
    pub silent_seconds: u64,
    pub script: bool,
}

/// The order of the list.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Group<'a> {
    Online(&'a str),
    Guest,
    Absent(&'a str),
}

impl Classroom {
    /// The players whose names contain `search`, and the guests whose numbers or addresses do.
    pub fn overview(&self, search: &str) -> Overview {
        let room = self.room.lock();
        let search = name::fold(search.trim());
        let mut found = Vec::new();
        for (id, name) in room.roster.named().filter(|(_, name)| name.contains(&search)) {
            found.push((
                if room.seating.get(id).is_some() {
                    Group::Online(name)
                } else {
                    Group::Absent(name)
                },
                id,
            ));
        }
        for (id, desk) in room.seating.iter().filter(|&(id, _)| room.roster.name(id).is_none()) {
            if search.is_empty() || format!("{id} {}", desk.origin.peer.ip()).contains(&search) {
                found.push((Group::Guest, id));
            }
        }
        found.sort_unstable();
        Overview {
            class: room.class,
            online: room.seating.len(),
            results: self.store.status(),
            players_forgotten: self.metrics.players_forgotten.get(),
            matching: found.len(),
            players: found.iter().take(MAX_LISTED).map(|&(_, id)| listing(&room, id)).collect(),
        }
    }

    pub fn rename(&self, id: PlayerId, text: &str) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        known(&room, id)?;
        let name = Name::new(text).map_err(TeacherError::BadName)?;
        let code = room.roster.set_name(id, name.clone()).map_err(TeacherError::BadName)?;
        if let Some(desk) = room.seating.get(id) {
            desk.tell(Notice::Renamed { name: name.text(), code: code.to_string().into() });
        }
        info!(player = id, name = ?name.text(), "the teacher renamed a player");
        Ok(())
    }

    /// Closes the player's connection, voids their code and frees their name. Results stay.
    pub fn remove(&self, id: PlayerId) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        known(&room, id)?;
        room.dismiss(id, Reason::Removed);
        room.forget(id);
        info!(player = id, "the teacher removed a player");
        Ok(())
    }

    pub fn new_code(&self, id: PlayerId) -> Result<String, TeacherError> {
        let mut room = self.room.lock();
        known(&room, id)?;
        room.roster.name(id).ok_or(TeacherError::Unnamed)?;
        let code = room.roster.new_code(id).to_string();
        if let Some(desk) = room.seating.get(id) {
            desk.tell(Notice::NewCode);
        }
        info!(player = id, "the teacher issued a new code");
        Ok(code)
    }

    pub fn announce(&self, text: &str) -> Result<(), TeacherError> {
        let text = name::plain_line(text);
        match text.chars().count() {
            0 => Err(TeacherError::AnnouncementEmpty),
            1..=MAX_ANNOUNCEMENT_CHARACTERS => {
                info!(?text, "announcement");
                tell_everyone(&self.room.lock(), &Notice::Announcement(text.into()));
                Ok(())
            }
            _ => Err(TeacherError::AnnouncementTooLong),
        }
    }

    /// Scores start again. Names, codes and the old results stay.
    pub fn start_class(&self) -> u32 {
        let mut room = self.room.lock();
        room.start_class();
        tell_everyone(&room, &Notice::NewClass);
        info!(class = room.class, "a new class has started");
        room.class
    }
}

fn known(room: &Room, id: PlayerId) -> Result<(), TeacherError> {
    let known = room.seating.get(id).is_some() || room.roster.name(id).is_some();
    known.then_some(()).ok_or(TeacherError::UnknownPlayer)
}

fn tell_everyone(room: &Room, notice: &Notice) {
    for (_, desk) in room.seating.iter() {
        desk.tell(notice.clone());
    }
}

fn listing(room: &Room, id: PlayerId) -> Listing {
    let held = room.held.get(&id).and_then(|held| held.progress.unfinished());
    let mut playing = held.map(|report| (report.game, report.moves));
    let connection = room.seating.get(id).map(|desk| {
        let state = desk.state();
        playing = state.session.playing();
        Presence {
            address: desk.origin.peer.ip(),
            silent_seconds: state.last_line.elapsed().as_secs(),
            script: state.session.voice() == Voice::Json,
        }
    });
    let card = room.roster.card(id);
    Listing {
        id,
        name: room.roster.name(id),
        game: playing.map(|(game, _)| game),
        moves: playing.map_or(0, |(_, moves)| moves),
        wins: card
            .played()
            .fold(card.unranked_wins, |wins, (.., record)| wins.saturating_add(record.wins)),
        connection,
    }
}
