//! What the room keeps for one connection, and holds for a while after it has gone.

use std::net::SocketAddr;
use std::sync::{Arc, OnceLock};

use tokio::sync::mpsc;
use tokio::time::Instant;
use tracing::{Span, error_span};

use crate::session::{CloseReason, Notice, Refusal, Session};
use crate::store::{ClassId, PlayerId};

/// Notices that may wait for a player who is slow to read.
const MAX_WAITING_NOTICES: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct ConnectionId(pub u64);

/// One connection, as both the room and the connection's own task see it.
pub struct Client {
    pub id: ConnectionId,
    pub peer: SocketAddr,
    pub connected_at: Instant,
    /// Why it has lost its seat.
    pub ended: OnceLock<CloseReason>,
}

impl Client {
    /// Built for each log line: a span kept for the whole connection would cost 300 bytes a player.
    pub fn span(&self, name: Option<&str>) -> Span {
        error_span!("connection", id = self.id.0, peer = %self.peer, player = name)
    }
}

/// Boxed, since a channel makes room for 32 messages at a time.
pub type Notices = mpsc::Receiver<Box<Notice>>;

/// The room's end of a connection. Dropping it closes the channel, which tells the task to end.
pub struct Link {
    pub client: Arc<Client>,
    notices: mpsc::Sender<Box<Notice>>,
}

impl Link {
    pub fn new(id: ConnectionId, peer: SocketAddr) -> (Self, Notices) {
        let client = Client { id, peer, connected_at: Instant::now(), ended: OnceLock::new() };
        let (notices, receiver) = mpsc::channel(MAX_WAITING_NOTICES);
        (Self { client: Arc::new(client), notices }, receiver)
    }
}

pub(super) enum Presence {
    Connected(Link),
    Away { since: Instant },
}

pub struct SeatState {
    pub(super) presence: Presence,
    /// The session is here and not in the connection's task. After a Wi-Fi drop that task is still
    /// alive, and `resume` needs the game.
    pub session: Session,
    pub last_line: Instant,
    /// The browser's tab that has it, or had it last. `None` for any other client.
    pub tab: Option<u64>,
    /// Whether the player has been told what was announced before they connected.
    pub caught_up: bool,
    /// When, and in which class, the game or the exam in progress began.
    pub began_at: Instant,
    pub began_in: Option<ClassId>,
    /// The last class in which the player showed who they are, by a code, a name or a move. On a
    /// lab's computer, someone else may be using this connection by the next class.
    pub identified_in: Option<ClassId>,
    /// Set if this seat came from a player who was merged into its owner: they were on it at the
    /// merge, or signed in with their own code afterwards. What is played here is stored as theirs,
    /// so that undoing the merge gives it back. They are never told the owner's code.
    pub merged_player: Option<PlayerId>,
    /// The player in whose entry its latest attempt at a race is stored.
    pub entrant: Option<PlayerId>,
    /// The class and the minute of the last visit, so that only a minute's first line is stored.
    pub last_visit: Option<(ClassId, i64)>,
    /// The teacher has replaced the code, and this connection has not shown that it knows it.
    pub code_withheld: bool,
    /// Refused lines since the last move or good code.
    pub refused_in_a_row: u32,
    pub last_refused: Option<Box<RefusedLine>>,
}

pub struct RefusedLine {
    /// `None` if it could not be read, or may hold a code.
    pub line: Option<Box<str>>,
    pub refusal: Refusal,
}

impl SeatState {
    /// A seat that waits for its connection.
    pub fn new(session: Session, identified_in: Option<ClassId>) -> Self {
        let now = Instant::now();
        Self {
            presence: Presence::Away { since: now },
            session,
            last_line: now,
            tab: None,
            caught_up: false,
            began_at: now,
            began_in: None,
            identified_in,
            merged_player: None,
            entrant: None,
            last_visit: None,
            code_withheld: false,
            refused_in_a_row: 0,
            last_refused: None,
        }
    }

    pub fn client(&self) -> Option<&Arc<Client>> {
        match &self.presence {
            Presence::Connected(link) => Some(&link.client),
            Presence::Away { .. } => None,
        }
    }

    pub fn away_since(&self) -> Option<Instant> {
        match self.presence {
            Presence::Connected(_) => None,
            Presence::Away { since } => Some(since),
        }
    }

    pub fn is_connected(&self) -> bool {
        self.client().is_some()
    }

    pub fn note_refusal(&mut self, line: Option<&str>, refusal: Refusal) {
        use Refusal::{BareCode, NameHoldsCode, UnknownCode};
        let may_hold_a_code = matches!(refusal, UnknownCode | NameHoldsCode | BareCode);
        let line = if may_hold_a_code { None } else { line.map(Box::from) };
        self.last_refused = Some(Box::new(RefusedLine { line, refusal }));
        self.refused_in_a_row = self.refused_in_a_row.saturating_add(1);
    }

    /// A player who is away catches up when they are back. One whose channel is full has stopped
    /// reading, and is about to be closed.
    pub fn tell(&self, notice: Notice) {
        if let Presence::Connected(link) = &self.presence {
            let _ = link.notices.try_send(Box::new(notice));
        }
    }
}
