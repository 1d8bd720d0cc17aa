//! All that one player may see, for a client that draws the game instead of printing it.
//!
//! The fields here are keys of the play page's JSON, which `web/assets/play/types.js` describes.

use std::sync::Arc;

use serde::Serialize;

use super::seat::Seat;
use super::{Classroom, Room};
use crate::classroom::class::race::Race;
use crate::session::{CloseReason, HintOrder, LostGame, Prompt, Session, Standing};
use crate::store::{ClassId, PlayerId};

#[derive(Serialize)]
pub struct View<'a> {
    /// A session holds its game's secret, so the caller picks what may be sent of it.
    #[serde(skip)]
    pub session: &'a Session,
    /// Only the first view after a game was lost has this.
    #[serde(skip)]
    pub lost_game: Option<LostGame>,
    pub player: PlayerView,
    pub room: RoomView<'a>,
    /// The class's latest race. A visitor is not shown it.
    pub race: Option<RaceView>,
}

#[derive(Serialize)]
pub struct PlayerView {
    name: Option<Arc<str>>,
    name_locked: bool,
    listed: bool,
    removed: bool,
    /// This is `None` once the teacher has replaced the code.
    code: Option<String>,
    /// These are left out in mid-game, where nothing shows them.
    standings: Vec<Standing>,
}

#[derive(Serialize)]
pub struct RoomView<'a> {
    class: ClassId,
    class_is_running: bool,
    open: bool,
    coach: bool,
    balls_first: bool,
    rank_min_wins: u32,
    /// A visitor is not shown it.
    pub announcement: Option<&'a str>,
}

#[derive(Serialize)]
pub struct RaceView {
    games: usize,
    /// This is `None` once the race has ended.
    seconds_left: Option<u32>,
    /// These are left out until the race has ended.
    secrets: Vec<String>,
    entry: Option<RaceEntryView>,
    may_join: bool,
    /// The error that the command `race` would get.
    refusal: Option<&'static str>,
}

/// The player's own attempt at the race.
#[derive(Serialize)]
struct RaceEntryView {
    playing: bool,
    solved: u8,
    guesses: u32,
    /// The rank is given only at the menu.
    rank: Option<usize>,
}

/// A code's owner, as one of a browser's tabs sees them.
#[derive(Serialize)]
pub struct Holder {
    name: Option<Arc<str>>,
    online: bool,
    /// Whether their seat, in use or held, is another tab's or device's.
    elsewhere: bool,
    under_way: Option<UnderWay>,
    /// The current class, whether or not they are in it.
    class: ClassId,
    class_is_running: bool,
}

/// What a player would give up by not coming back to their seat.
#[derive(Serialize)]
#[serde(rename_all = "snake_case")]
enum UnderWay {
    Game,
    Race,
}

impl Classroom {
    pub fn holder_of(&self, code: &str, tab: u64) -> Option<Holder> {
        let room = self.room.lock();
        let id = room.people.find(code)?;
        let seat = room.seats.get(id);
        Some(Holder {
            name: room.participant(id).name(),
            online: room.seats.connected(id).is_some(),
            elsewhere: seat.is_some_and(|seat| seat.tab != Some(tab)),
            under_way: seat.and_then(|seat| UnderWay::of(&seat.session)),
            class: room.class.id(),
            class_is_running: room.class.is_running(room.now()),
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
        let (name, code) = self.identity()?;
        self.in_room(|room, id| {
            let lost_game = room.people[id].lost_game;
            if lost_game.is_some() {
                // This clears the loss, so that the player is told of it once.
                room.session_changed(id, None);
            }
            let race = if room.participant(id).is_a_visitor() { None } else { room.class.race() };
            draw(View {
                session: &room.seats[id].session,
                lost_game,
                player: PlayerView::of(room, id, name, code),
                room: RoomView::of(room, id),
                race: race.map(|race| RaceView::of(race, room, id)),
            })
        })
    }
}

impl PlayerView {
    fn of(room: &Room, id: PlayerId, name: Option<Arc<str>>, code: Option<String>) -> Self {
        let is_in_a_game = room.seats[id].session.playing().is_some();
        Self {
            name,
            name_locked: room.participant(id).name_is_locked(),
            listed: room.participant(id).is_enrolled(),
            removed: room.participant(id).is_removed(),
            code,
            standings: if is_in_a_game { Vec::new() } else { room.class.standings(id) },
        }
    }
}

impl<'a> RoomView<'a> {
    fn of(room: &'a Room, id: PlayerId) -> Self {
        let rules = room.rules();
        let announcement = match &room.class.announcement {
            Some((text, _)) if !room.participant(id).is_a_visitor() => Some(text.as_ref()),
            _ => None,
        };
        Self {
            class: room.class.id(),
            class_is_running: room.class.is_running(room.now()),
            open: room.class.row().open,
            coach: rules.coach,
            balls_first: rules.hint_order == HintOrder::BallsFirst,
            rank_min_wins: room.settings.rank_min_wins,
            announcement,
        }
    }
}

impl RaceView {
    fn of(race: &Race, room: &Room, id: PlayerId) -> Self {
        let refusal = room.race_open_to(id).err();
        Self {
            games: race.row.secrets.len(),
            seconds_left: race.seconds_left(),
            secrets: race.revealed_secrets().unwrap_or_default(),
            entry: RaceEntryView::of(room, id),
            may_join: refusal.is_none(),
            refusal: refusal.map(Into::into),
        }
    }
}

impl RaceEntryView {
    fn of(room: &Room, id: PlayerId) -> Option<Self> {
        let entry = room.class.race_entry(id)?;
        let prompt = room.seats[id].session.prompt();
        Some(Self {
            playing: matches!(prompt, Prompt::Race { .. }),
            solved: entry.score.solved,
            guesses: entry.score.guesses,
            rank: if prompt == Prompt::Menu { room.class.race_result(&entry).rank } else { None },
        })
    }
}

impl UnderWay {
    fn of(session: &Session) -> Option<Self> {
        if matches!(session.prompt(), Prompt::Race { .. }) {
            Some(Self::Race)
        } else if session.unfinished().is_some() {
            Some(Self::Game)
        } else {
            None
        }
    }
}
