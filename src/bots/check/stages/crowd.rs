//! Stage 7: fifty play at once, and their games do not mix.

mod burst;
mod interleave;

use futures_util::future::join_all;

use crate::bilingual::bilingual;
use crate::bots::check::failure::{Checked, Failure, mixed_up};
use crate::bots::check::player::Player;
use crate::bots::check::server::Server;
use crate::bots::check::visits::{all_passed, leave_together};

/// Players arrive in waves, and everyone moves after each wave. A secret or a turn that connections
/// share is then changed in the middle of somebody's game.
const WAVES: usize = 5;
const PLAYERS_IN_A_WAVE: usize = 10;

pub async fn check(server: &Server) -> Checked {
    let mut players = Vec::new();
    let result = fill_and_play(server, &mut players).await;
    leave_together(players).await;
    result?;
    interleave::check(server).await?;
    burst::check(server).await
}

async fn fill_and_play<'a>(server: &'a Server, players: &mut Vec<Player<'a>>) -> Checked {
    for _ in 0..WAVES {
        let earlier = players.len();
        // They connect in turn, since a short listen backlog is no mistake.
        for count in earlier..earlier + PLAYERS_IN_A_WAVE {
            let player =
                Player::connect(server).await.map_err(|failure| not_served(failure, count))?;
            players.push(player);
            players[count].await_greeting().await.map_err(|failure| not_served(failure, count))?;
        }
        let starts = join_all(players[earlier..].iter_mut().map(Player::start_game)).await;
        for (count, start) in (earlier..).zip(starts) {
            start.map_err(|failure| not_served(failure, count))?;
        }
        let moves = join_all(players.iter_mut().map(Player::make_move)).await;
        all_passed(moves).map_err(mixed_up)?;
    }
    let games = join_all(players.iter_mut().map(Player::finish_game)).await;
    all_passed(games).map_err(mixed_up)?;
    Ok(())
}

/// A newcomer has not got to a game, while `count` others were connected.
fn not_served(failure: Failure, count: usize) -> Failure {
    if count == 0 {
        return failure;
    }
    failure.with_hint(bilingual!(
        "{count}명이 접속해 있으면 다음 사람을 받지 못합니다. 50명을 한꺼번에 상대해야 합니다.",
        "With {count} connected, it serves no more. It must serve 50 at the same time.",
    ))
}
