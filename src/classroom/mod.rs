//! What players share: seats, names, scores and the board.
//!
//! An ordinary move locks only its own [`Desk`]. The room's lock is for comings, goings and the
//! ends of games, and is never held while waiting for a socket or the disk.

mod absent;
mod board;
mod code;
mod desk;
mod name;
mod room;
mod roster;
mod seat;
mod seating;
mod standings;
mod tally;
mod teacher;

use std::convert::Infallible;
use std::net::SocketAddr;
use std::path::Path;
use std::sync::Arc;
use std::time::Duration;

use parking_lot::Mutex;
use strum::VariantArray;
use tracing::{error_span, info};

use crate::metrics::{Metrics, Rejection};
use crate::session::{self, Game, Lang, Outcome, Reason, Refusal};
use crate::store::{PlayerId, Store};
pub use board::Board;
use code::Code;
pub use desk::Desk;
use name::Name;
use room::Room;
pub use seat::Seat;
pub use teacher::{Overview, TeacherError};

#[derive(Clone, Copy, Debug)]
pub struct Settings {
    pub session: session::Settings,
    pub max_players: usize,
    pub rank_min_wins: u32,
    pub seed: Option<u64>,
}

pub struct Classroom {
    room: Mutex<Room>,
    pub settings: Settings,
    pub store: Arc<Store>,
    pub metrics: Arc<Metrics>,
}

impl Classroom {
    /// Opens the room, going on from the `results` file if there is one.
    pub fn open(
        settings: Settings,
        results: Option<&Path>,
        metrics: Arc<Metrics>,
    ) -> anyhow::Result<Arc<Self>> {
        metrics.refused_lines.start::<Refusal>();
        metrics.disconnects.start::<Reason>();
        for game in Game::VARIANTS {
            for outcome in Outcome::VARIANTS {
                metrics.games(game.into(), outcome.into());
            }
        }
        let (store, saved) = Store::open(results, metrics.clone())?;
        let room = Mutex::new(Room::new(settings, &saved, store.clone(), metrics.clone()));
        Ok(Arc::new(Self { room, settings, store, metrics }))
    }

    /// Gives a newcomer a seat, or the reason why there is none.
    pub fn admit(self: &Arc<Self>, peer: SocketAddr, lang: Lang) -> Result<Seat, Reason> {
        let admitted = self.room.lock().admit(peer, lang);
        if let Err(Reason::ServerFull) = admitted {
            self.metrics.refusals.count(Rejection::ServerFull);
            error_span!("connection", %peer).in_scope(|| info!("refused: the server is full"));
        }
        admitted.map(|desk| Seat::new(self.clone(), desk))
    }

    /// Frees the seat that the owner of `code` may still have, so that a phone whose dead socket
    /// holds one gets back into a full room.
    pub fn make_way_for(&self, code: &str) {
        let mut room = self.room.lock();
        if let Some(owner) = room.roster.find(code) {
            room.close_older_connection(owner);
        }
    }

    /// Abandons the games that have been held for too long. It runs until it is dropped.
    pub async fn expire_holds(&self) -> Infallible {
        loop {
            tokio::time::sleep(Duration::from_secs(5)).await;
            self.room.lock().end_holds(room::HOLD);
        }
    }

    /// Has every connection say goodbye, and admits nobody else.
    pub fn close(&self, reason: Reason) {
        self.room.lock().close(reason);
    }

    /// The name and the code of whoever sits at `desk`. A guest is given a code by being asked.
    pub fn identify(&self, desk: &Desk) -> Option<(Option<Arc<str>>, String)> {
        self.as_player(desk, |room, player| {
            (room.roster.name(player), room.roster.code(player).to_string())
        })
        .ok()
    }

    /// Acts in the room as the player at `desk`, unless the desk is no longer theirs.
    fn as_player<T>(
        &self,
        desk: &Desk,
        act: impl FnOnce(&mut Room, PlayerId) -> T,
    ) -> Result<T, Reason> {
        let mut room = self.room.lock();
        let state = desk.state();
        state.still_seated()?;
        let player = state.player;
        drop(state);
        Ok(act(&mut room, player))
    }
}

#[cfg(test)]
pub mod tests;
