//! What a connection's task shares with the rest of the room.
//!
//! After a Wi-Fi drop the old task is still alive, so it cannot own the session that `resume` needs.

use std::collections::VecDeque;
use std::net::SocketAddr;

use parking_lot::{Mutex, MutexGuard};
use tokio::sync::Notify;
use tokio::time::Instant;
use tracing::{Span, error_span};

use crate::session::{Notice, Prompt, Reason, Session, Voice};
use crate::store::PlayerId;

/// Notices that may wait for a slow reader. The oldest gives way.
const MAX_WAITING_NOTICES: usize = 16;

/// Which connection something happened on.
#[derive(Clone, Copy)]
pub struct Origin {
    pub(super) id: u64,
    pub(super) peer: SocketAddr,
}

impl Origin {
    /// Built for each log line: a span kept for the whole connection would cost 300 bytes a player.
    pub fn span(&self) -> Span {
        error_span!("connection", id = self.id, peer = %self.peer)
    }
}

pub struct Desk {
    pub origin: Origin,
    pub(super) taken_at: Instant,
    /// Rings when there is a notice, or the connection is to end.
    pub bell: Notify,
    state: Mutex<State>,
}

pub(super) struct State {
    pub session: Session,
    /// Changes with `resume`.
    pub player: PlayerId,
    pub last_line: Instant,
    pub game_started: Instant,
    /// The class in which the game was started.
    pub game_class: u32,
    pub notices: VecDeque<Notice>,
    /// Set when the desk is no longer the player's. Nothing is played at it after that.
    pub vacated: Option<Reason>,
}

impl State {
    /// `Err` tells why the desk is no longer the player's.
    pub fn still_seated(&self) -> Result<(), Reason> {
        match self.vacated {
            Some(reason) => Err(reason),
            None => Ok(()),
        }
    }
}

impl Desk {
    pub(super) fn new(id: u64, peer: SocketAddr, session: Session) -> Self {
        let now = Instant::now();
        let state = State {
            session,
            player: id,
            last_line: now,
            game_started: now,
            game_class: 0,
            notices: VecDeque::new(),
            vacated: None,
        };
        Self {
            origin: Origin { id, peer },
            taken_at: now,
            bell: Notify::new(),
            state: Mutex::new(state),
        }
    }

    /// What the session expects next, and how it speaks.
    pub fn prompt(&self) -> (Prompt, Voice) {
        let state = self.state();
        (state.session.prompt(), state.session.voice())
    }

    /// Whoever needs the room's lock too takes that one first.
    pub(super) fn state(&self) -> MutexGuard<'_, State> {
        self.state.lock()
    }

    pub(super) fn tell(&self, notice: Notice) {
        let mut state = self.state();
        if state.notices.len() == MAX_WAITING_NOTICES {
            state.notices.pop_front();
        }
        state.notices.push_back(notice);
        self.bell.notify_one();
    }

    pub(super) fn vacate(&self, reason: Reason) {
        self.state().vacated = Some(reason);
        self.bell.notify_one();
    }
}
