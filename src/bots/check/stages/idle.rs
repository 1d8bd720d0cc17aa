//! The rest of stage 8: a client that says nothing for a while is not dropped.
//!
//! The client arrives early and waits while other stages run, so that this costs little time.

use std::time::Duration;

use tokio::time::{Instant, sleep_until};

use crate::bilingual::bilingual;
use crate::bots::check::failure::Checked;
use crate::bots::check::player::Player;
use crate::bots::check::server::Server;

/// The handout states this time.
const IDLE_TIME: Duration = Duration::from_secs(6);

/// A client that has been silent since its game began.
pub struct Idler<'a> {
    player: Player<'a>,
    since: Instant,
}

impl<'a> Idler<'a> {
    /// Gives nothing if no game begins, which is a matter for the stages that run meanwhile.
    pub async fn arrive(server: &'a Server) -> Option<Self> {
        let mut player = Player::connect(server).await.ok()?;
        if player.start_game().await.is_err() {
            player.leave().await;
            return None;
        }
        Some(Self { player, since: Instant::now() })
    }

    /// Makes a move once the time is up. Any answer will do.
    async fn wake(mut self) -> Checked {
        sleep_until(self.since + IDLE_TIME).await;
        let result = self.player.make_move().await;
        self.leave().await;
        match result {
            Err(failure) if failure.symptom.is_silence() => Err(failure),
            _ => Ok(()),
        }
    }

    pub async fn leave(self) {
        self.player.leave().await;
    }
}

pub async fn check(server: &Server, early: Option<Idler<'_>>) -> Checked {
    if let Some(idler) = early
        && idler.wake().await.is_ok()
    {
        return Ok(());
    }
    // Another stage may have crashed the server under the early client, so only a new one can fail.
    let Some(idler) = Idler::arrive(server).await else { return Ok(()) };
    let seconds = IDLE_TIME.as_secs();
    idler.wake().await.map_err(|failure| {
        failure.with_hint(bilingual!(
            "{seconds}초 동안 말이 없던 접속이 답을 받지 못했습니다. 말이 없다는 이유로 접속을 끊으면 안 됩니다.",
            "A client that had been silent for {seconds} s got no answer. Silence is no reason to drop a connection.",
        ))
    })
}
