//! The state that the web port's handlers share.

use std::net::SocketAddr;
use std::sync::Arc;

use axum::extract::State;
use tokio::sync::{Semaphore, watch};
use tokio_util::task::TaskTracker;

use super::join::Join;
use super::token::{SignInLink, Token};
use crate::classroom::Classroom;
use crate::net::connection;

pub type Shared = State<Arc<Site>>;

/// What every request can reach.
pub struct Site {
    pub classroom: Arc<Classroom>,
    pub settings: connection::Settings,
    /// Shared with the game's port, so that a shutdown waits for browsers' goodbyes too.
    pub tasks: TaskTracker,
    /// Bounds the sockets that wait for their goodbye to be read.
    pub leaving: Arc<Semaphore>,
    pub token: Token,
    pub sign_in_link: Arc<SignInLink>,
    pub join: watch::Receiver<Join>,
    /// Where this machine reaches the site. `None` behind a proxy.
    pub own_address: Option<SocketAddr>,
    /// Where this machine reaches the game's port.
    pub game_address: SocketAddr,
}
