//! The game's port: accepts clients, and gives each a task.

mod socket;

use std::convert::Infallible;
use std::sync::Arc;

use socket2::SockRef;
use tokio::net::TcpStream;
use tokio::sync::Semaphore;
use tokio_util::task::TaskTracker;

use crate::classroom::{Classroom, Seat};
use crate::codec;
use crate::net::connection::{self, Settings, turning_away};
use crate::net::listener::Listener;
use crate::session::{CloseReason, Reply};
use socket::{Socket, linger};

pub struct Server {
    pub classroom: Arc<Classroom>,
    pub settings: Settings,
    pub tasks: TaskTracker,
    /// A permit for each socket that has no seat and is waiting for its goodbye to be read.
    pub leaving: Arc<Semaphore>,
}

impl Server {
    /// Serves until it is dropped.
    pub async fn run(&self, mut listener: Listener) -> Infallible {
        loop {
            let (stream, peer) = listener.accept().await;
            match self.classroom.admit(peer, self.settings.lang, None) {
                Ok(seat) => self.play(stream, seat),
                Err(reason) => {
                    self.refuse(stream, reason);
                    // A refusal has searched every seat for one to free, so let the players run.
                    tokio::task::yield_now().await;
                }
            }
        }
    }

    fn play(&self, stream: TcpStream, seat: Seat) {
        let settings = self.settings;
        let leaving = self.leaving.clone();
        self.tasks.spawn(async move {
            let mut socket = Socket::new(stream, &settings);
            connection::run(&mut socket, seat, settings, Reply::Greeting).await;
            if let Ok(_permit) = leaving.try_acquire() {
                linger(socket.stream).await;
            }
        });
    }

    fn refuse(&self, stream: TcpStream, reason: CloseReason) {
        let text = codec::encode(turning_away(reason, self.settings.lang), self.settings.charset);
        // The refusal is written at once, since there may be no permit for a task to write it. A new
        // socket has room for it, so this fails only if the client has already gone.
        let _ = SockRef::from(&stream).send(&text);
        if let Ok(permit) = self.leaving.clone().try_acquire_owned() {
            self.tasks.spawn(async move {
                linger(stream).await;
                drop(permit);
            });
        }
    }
}
