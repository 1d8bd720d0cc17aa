//! Clients that connect at the same instant each get a dialogue of their own.
//!
//! A short listen backlog is no mistake, and may delay, refuse or lose a connection. So a missing
//! prompt proves nothing here. Only a second prompt does, which no backlog can cause.

use std::time::Duration;

use futures_util::future::join_all;
use tokio::time::Instant;

use crate::bilingual::bilingual;
use crate::bots::check::connection::GRACE;
use crate::bots::check::failure::{Checked, Failure};
use crate::bots::check::player::Player;
use crate::bots::check::server::Server;
use crate::bots::check::visits::{leave_together, visit};

/// Linux has room for two in a backlog of 1. A larger burst would leave connections half made, and
/// the server would meet them later as clients that vanish, which is another stage's subject.
const CLIENTS_IN_A_BURST: usize = 2;
const BURSTS_IN_A_ROUND: usize = 24;
/// A race shows in only some bursts, so a server that is quick gets several rounds of them.
const MAX_ROUNDS: usize = 8;
const TIME_FOR_ROUNDS: Duration = Duration::from_secs(1);

pub async fn check(server: &Server) -> Checked {
    let deadline = Instant::now() + TIME_FOR_ROUNDS;
    for _ in 0..MAX_ROUNDS {
        let mut players = Vec::new();
        let result = arrive_in_bursts(server, &mut players).await;
        leave_together(players).await;
        if result.is_err() && prompts_twice_anyway(server).await {
            return Ok(());
        }
        if !result? || Instant::now() >= deadline {
            break;
        }
    }
    Ok(())
}

/// Tells whether every client got its prompt without delay.
async fn arrive_in_bursts<'a>(server: &'a Server, players: &mut Vec<Player<'a>>) -> Checked<bool> {
    for _ in 0..BURSTS_IN_A_ROUND {
        let start = Instant::now();
        let earlier = players.len();
        let arrivals = join_all((0..CLIENTS_IN_A_BURST).map(|_| Player::connect(server))).await;
        players.extend(arrivals.into_iter().flatten());
        let burst = &mut players[earlier..];
        let prompts = join_all(burst.iter_mut().map(Player::glimpse_prompt)).await;
        let prompted = prompts.into_iter().filter(|&has_come| has_come).count();
        if prompted == CLIENTS_IN_A_BURST && start.elapsed() < GRACE {
            continue;
        }
        for player in burst {
            if player.prompt.is_some() && gets_another_prompt(player).await {
                return Err(prompted_twice(player));
            }
        }
        return Ok(false);
    }
    Ok(true)
}

async fn gets_another_prompt(player: &mut Player<'_>) -> bool {
    player.connection.read_to_prompt(GRACE).await.is_ok()
}

/// A server that prompts twice even for a client that comes alone has failed the rules for that.
async fn prompts_twice_anyway(server: &Server) -> bool {
    let result = visit(server, async |player| Ok(gets_another_prompt(player).await)).await;
    result.unwrap_or(false)
}

fn prompted_twice(player: &Player) -> Failure {
    Failure::on(
        &player.connection,
        bilingual!("접속마다 첫 프롬프트 한 번", "one first prompt on each connection"),
        bilingual!(
            "두 명이 동시에 접속하자 한 명에게 프롬프트가 두 번 왔습니다. 다음 accept가 덮어쓰는 변수(`&fd` 등)가 아니라, 소켓의 값을 스레드에 넘겨야 합니다.",
            "When two connected at the same instant, one of them was prompted twice. Each thread needs its own socket, not a variable (such as `&fd`) that the next accept overwrites.",
        ),
    )
}
