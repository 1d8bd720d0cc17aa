//! All that one player may see, for a client that draws the game instead of printing it.

use std::sync::Arc;

use serde::Serialize;

use super::seat::Seat;
use super::{Classroom, Room};
use crate::classroom::class::race::Race;
use crate::session::{CloseReason, LostGame, Prompt, Rules, Session, Standing};
use crate::store::{ClassId, PlayerId};

pub struct View<'a> {
    pub session: &'a Session,
    /// It is in one view only: the first since the game was lost.
    pub lost_game: Option<LostGame>,
    /// Empty in mid-game, where nothing shows them.
    pub standings: Vec<Standing>,
    pub rank_min_wins: u32,
    pub class: ClassId,
    pub open: bool,
    pub name_locked: bool,
    pub listed: bool,
    pub removed: bool,
    pub rules: Rules,
    pub announcement: Option<&'a str>,
    pub race: Option<RaceView>,
}

/// The class's latest race.
#[derive(Serialize)]
pub struct RaceView {
    games: usize,
    /// `None` once it has ended.
    seconds_left: Option<u32>,
    /// Empty until then.
    secrets: Vec<String>,
    entry: Option<Entry>,
    may_join: bool,
    /// Why not, as a refusal's code.
    refusal: Option<&'static str>,
}

/// The player's own attempt.
#[derive(Serialize)]
struct Entry {
    playing: bool,
    solved: u8,
    guesses: u32,
    /// Only at the menu.
    rank: Option<usize>,
}

/// A code's owner, as one of a browser's tabs sees them.
#[derive(Serialize)]
pub struct Holder {
    name: Option<Arc<str>>,
    online: bool,
    /// Whether their seat, in use or held, is another tab's or device's.
    elsewhere: bool,
    /// The current one.
    class: ClassId,
}

impl Classroom {
    pub fn holder_of(&self, code: &str, tab: u64) -> Option<Holder> {
        let room = self.room.lock();
        let id = room.people.find(code)?;
        Some(Holder {
            name: room.name(id),
            online: room.seats.connected(id).is_some(),
            elsewhere: room.seats.get(id).is_some_and(|seat| seat.tab != Some(tab)),
            class: room.class.id(),
        })
    }
}

impl Seat {
    pub fn set_tab(&mut self, tab: Option<u64>) {
        // A seat that is already lost has no tab to remember.
        let _ = self.in_room(|room, id| room.seats[id].tab = tab);
    }

    /// Lends the view to `draw`, which runs under the room's lock.
    pub fn view<T>(&mut self, draw: impl FnOnce(View<'_>) -> T) -> Result<T, CloseReason> {
        self.in_room(|room, id| {
            let lost_game = room.people[id].lost_game;
            if lost_game.is_some() {
                room.session_changed(id, None);
            }
            let (session, class) = (&room.seats[id].session, &room.class);
            let hears = room.hears_the_class(id);
            draw(View {
                session,
                lost_game,
                standings: session.playing().map_or_else(|| class.standings(id), |_| vec![]),
                rank_min_wins: room.settings.rank_min_wins,
                class: class.id(),
                open: class.row().open,
                name_locked: room.name_is_locked(id),
                listed: room.is_listed(id),
                removed: room.is_removed(id),
                rules: room.rules(),
                announcement: class
                    .announcement
                    .as_ref()
                    .filter(|_| hears)
                    .map(|(text, _)| &**text),
                race: class.race().filter(|_| hears).map(|race| RaceView::of(race, room, id)),
            })
        })
    }
}

impl RaceView {
    fn of(race: &Race, room: &Room, id: PlayerId) -> Self {
        let (prompt, refusal) = (room.seats[id].session.prompt(), room.race_open_to(id).err());
        Self {
            games: race.row.secrets.len(),
            seconds_left: race.seconds_left(),
            secrets: race.revealed_secrets().unwrap_or_default(),
            entry: room.class.race_entry(id).map(|row| Entry {
                playing: matches!(prompt, Prompt::Race { .. }),
                solved: row.score.solved,
                guesses: row.score.guesses,
                rank: room.class.race_place(&row).rank.filter(|_| prompt == Prompt::Menu),
            }),
            may_join: refusal.is_none(),
            refusal: refusal.map(Into::into),
        }
    }
}
