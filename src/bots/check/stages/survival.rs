//! Stage 9: when a client vanishes, the server ends that connection and no other.

use std::time::Duration;

use tokio::time::sleep;

use super::isolation::flood;
use crate::bilingual::{Bilingual, bilingual};
use crate::bots::check::connection::{Connection, NoPrompt, PATIENCE};
use crate::bots::check::failure::{Checked, Failure};
use crate::bots::check::player::Player;
use crate::bots::check::server::Server;
use crate::bots::check::visits::visit;

/// How long a server is given to crash.
const SETTLING_TIME: Duration = Duration::from_millis(300);

/// `nuisances` are the clients that the last stage has left connected.
pub async fn check(server: &Server, nuisances: Vec<Connection>, keeps_the_silent: bool) -> Checked {
    // A server that mixes up games or drops a silent client has failed for that, so it gets no
    // bystander.
    let mut bystander = None;
    if server.serves_a_crowd && keeps_the_silent {
        bystander = Some(join(server).await?);
    }

    // A server often reads in one loop during a game, and in another after it.
    end_input(join(server).await?).await?;
    let mut player = join(server).await?;
    player.finish_game().await.map_err(|failure| failure.with_hint(after_a_close()))?;
    end_input(player).await?;
    others_play_on(server, &mut bystander, after_a_close()).await?;

    // The answers to a flood meet a reset after the FIN, which raises SIGPIPE.
    let mut player = join(server).await?;
    player.send(&flood(server.game)).await;
    player.connection.end_input().await;
    drop(player);
    others_play_on(server, &mut bystander, after_a_reset()).await?;

    join(server).await?.connection.reset();
    Player::connect(server).await?.connection.reset();
    for nuisance in nuisances {
        nuisance.reset();
    }
    others_play_on(server, &mut bystander, after_a_reset()).await?;

    if let Some(bystander) = bystander {
        bystander.leave().await;
    }
    Ok(())
}

/// Whoever joins in this stage comes after some client has gone.
async fn join(server: &Server) -> Checked<Player<'_>> {
    let joining = async {
        let mut player = Player::connect(server).await?;
        player.start_game().await?;
        Ok(player)
    };
    joining.await.map_err(|failure: Failure| failure.with_hint(after_a_close()))
}

/// Closes the player's half of the connection. The server must then close its own.
async fn end_input(mut player: Player<'_>) -> Checked {
    let hint = match player.connection.hang_up(PATIENCE).await {
        NoPrompt::Closed => return Ok(()),
        NoPrompt::Endless => bilingual!(
            "입력이 끝났는데도 끝없이 답합니다. 읽은 것이 0, null, 빈 값이면 빈 줄이 아니라 입력의 끝이니, 반복을 멈추고 닫으세요.",
            "The server answers without end once the input has ended. A read of 0, null or nothing is not a blank line: leave the loop, and close.",
        ),
        NoPrompt::TimedOut => bilingual!(
            "입력이 끝났는데도 연결을 닫지 않습니다. 읽은 것이 0, null, 빈 값이면 반복을 멈추고 닫으세요.",
            "The connection stays open once the input has ended. At a read of 0, null or nothing, leave the loop, and close.",
        ),
    };
    let expected = bilingual!(
        "클라이언트가 보내기를 끝내면(FIN) 서버도 연결을 닫아야 합니다",
        "the server to close, after the client has closed its half (FIN)"
    );
    Err(Failure::on(&player.connection, expected, hint))
}

/// The game of the `bystander` goes on, and a newcomer can play too.
async fn others_play_on<'a>(
    server: &'a Server,
    bystander: &mut Option<Player<'a>>,
    hint: Bilingual,
) -> Checked {
    sleep(SETTLING_TIME).await;
    let playing = async {
        if let Some(bystander) = bystander {
            bystander.make_move().await?;
            if !bystander.is_playing() {
                // A game that has ended shows nothing more, so a new one stands by from here on.
                std::mem::replace(bystander, join(server).await?).leave().await;
            }
        }
        visit(server, async |player| player.make_move().await).await
    };
    playing.await.map_err(|failure| failure.with_hint(hint))
}

fn after_a_close() -> Bilingual {
    bilingual!(
        "다른 접속이 닫힌 뒤로 게임이 되지 않습니다. 입력의 끝(0, null, 빈 값)은 그 접속만 끝내야 합니다.",
        "Play failed after another client had closed. The end of input (a read of 0, null or nothing) must end only that connection.",
    )
}

fn after_a_reset() -> Bilingual {
    bilingual!(
        "다른 접속이 리셋(RST)된 뒤로 게임이 되지 않습니다. 읽고 쓸 때의 오류와 SIGPIPE는 그 접속만 끝내야 합니다.",
        "Play failed after another client was reset (RST). An error in a read or a write, or SIGPIPE, must end only that connection.",
    )
}
