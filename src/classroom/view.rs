//! All that one player may see, for a client that draws the game instead of printing it.

use super::Seat;
use crate::session::{Reason, Round, Rules, Standing};

pub struct View<'a> {
    /// The game in progress, or the one that has just ended.
    pub round: Option<&'a Round>,
    /// Empty in mid-game, where nothing shows them.
    pub standings: Vec<Standing>,
    pub rank_min_wins: u32,
    pub class: u32,
    pub rules: &'a Rules,
    pub announcement: Option<&'a str>,
}

impl Seat {
    /// Lends the view to `draw`, which runs under the room's lock.
    pub fn view<T>(&mut self, draw: impl FnOnce(View<'_>) -> T) -> Result<T, Reason> {
        self.in_room(|room, &mut id| {
            let session = &room.roster[id].session;
            draw(View {
                round: session.round(),
                standings: session.playing().map_or_else(|| room.standings(id), |_| Vec::new()),
                rank_min_wins: room.settings.rank_min_wins,
                class: room.class.number,
                rules: &room.settings.rules,
                announcement: room.class.announcement.as_ref().map(|(text, _)| &**text),
            })
        })
    }
}
