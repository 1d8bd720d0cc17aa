//! What the teacher's page asks of the program itself. The caller adds the check for the token.

use std::net::SocketAddr;
use std::process::{Command, Stdio};
use std::sync::Arc;
use std::{env, io};

use axum::extract::State;
use axum::http::StatusCode;
use axum::routing::{get, post};
use axum::{Extension, Json, Router};
use serde_json::{Value, json};
use tokio::sync::Semaphore;
use tracing::error;

use super::access::is_this_machine;
use super::{Shared, Site};

const BOTS: u32 = 30;
const BOT_SECONDS: u32 = 60;
/// Only one rehearsal may run at a time.
static REHEARSAL: Semaphore = Semaphore::const_new(1);

pub fn routes() -> Router<Arc<Site>> {
    Router::new().route("/api/server", get(describe)).route("/api/bots", post(rehearse))
}

async fn describe(State(site): Shared, Extension(peer): Extension<SocketAddr>) -> Json<Value> {
    // Only this machine is told the loopback address. On any other, it would lead to that machine.
    let mut local_url = None;
    if let Some(address) = site.own_address
        && address.ip().is_loopback()
        && is_this_machine(site.own_address, peer.ip())
    {
        local_url = Some(format!("http://{address}/"));
    }
    Json(json!({ "local_url": local_url }))
}

async fn rehearse(State(site): Shared) -> (StatusCode, Json<Value>) {
    let Ok(permit) = REHEARSAL.try_acquire() else {
        return (StatusCode::CONFLICT, Json(json!({ "error": "bots_running" })));
    };
    match bots(site.game_address).and_then(|mut command| command.spawn()) {
        Ok(mut child) => {
            tokio::task::spawn_blocking(move || {
                // The exit status is of no use here, since the board has shown how the bots did.
                let _ = child.wait();
                drop(permit);
            });
            (StatusCode::OK, Json(json!({ "players": BOTS, "seconds": BOT_SECONDS })))
        }
        Err(error) => {
            error!(%error, "cannot start the bots");
            (StatusCode::INTERNAL_SERVER_ERROR, Json(json!({ "error": "bots_failed" })))
        }
    }
}

/// As a process of their own, bots take neither the server's thread nor its open files. They end
/// when the server closes their connections.
fn bots(game: SocketAddr) -> io::Result<Command> {
    let mut command = Command::new(env::current_exe()?);
    command.args(["bots", &format!("--connect={game}")]);
    command.args([format!("--players={BOTS}"), format!("--seconds={BOT_SECONDS}")]);
    command.stdin(Stdio::null()).stdout(Stdio::null()).stderr(Stdio::null());
    Ok(command)
}
