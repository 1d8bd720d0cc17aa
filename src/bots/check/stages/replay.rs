//! Stage 5: a new game follows the last, and the server closes when the player quits.

use tokio::time::sleep;

use super::randomness::DRAWS_COMPARED;
use crate::bilingual::bilingual;
use crate::bots::check::connection::{NoPrompt, PATIENCE};
use crate::bots::check::dialogue::{self, PHASES};
use crate::bots::check::failure::{Checked, Failure};
use crate::bots::check::player::{Player, Progress, quit_line};
use crate::bots::check::record::Replayed;
use crate::bots::check::report::Verdict;
use crate::bots::check::server::Server;
use crate::bots::check::visits::{CLOCK_TICK, all_passed, visit, visit_times};
use crate::bots::referee::{Game, Prompt};

/// A game may not come to the prompt that is to be tested, so up to so many are tried.
const MAX_TRIES: usize = 20;

/// Also gives the games, for the stage on randomness.
pub async fn check(server: &Server) -> (Verdict, Vec<Replayed>) {
    let results =
        visit_times(server, DRAWS_COMPARED, async |_, player| replay(server.game, player).await);
    let replays: Vec<Replayed> = match all_passed(results.await) {
        Ok(replays) => replays.into_iter().flatten().collect(),
        Err(failure) => return (Verdict::Failed(failure), Vec::new()),
    };
    if replays.is_empty() {
        let reason =
            bilingual!("끝까지 갈 수 있는 판이 없었습니다.", "No game could be played to its end.");
        return (Verdict::Skipped(reason), replays);
    }
    (quitting(server).await.into(), replays)
}

/// Gives nothing if the first game cannot be played to its end.
async fn replay(game: Game, player: &mut Player<'_>) -> Checked<Option<Replayed>> {
    player.finish_game().await?;
    if player.progress != Progress::Over {
        return Ok(None);
    }
    let prompt = player.await_prompt().await?;
    if game == Game::Baseball && prompt != Prompt::Replay {
        let failure = Failure::wrong_prompt(&player.connection, Prompt::Replay, Some(prompt));
        player.fail_unless_excused(failure.with_hint(bilingual!(
            "`3스트라이크` 뒤에 다시 할지 묻지 않습니다.",
            "After `3스트라이크`, the server does not ask whether to play again.",
        )))?;
        return Ok(None);
    }
    let first = player.record.clone();
    sleep(CLOCK_TICK).await;
    player.start_game().await?;
    match game {
        Game::Baseball => player.finish_game().await?,
        // Two throws show what was drawn, and that the last game's turn is forgotten.
        Game::Mukchiba => {
            player.make_move().await?;
            sleep(CLOCK_TICK).await;
            player.make_move().await?;
        }
    }
    Ok(Some(Replayed { first, second: player.record.clone() }))
}

async fn quitting(server: &Server) -> Checked {
    let prompts = match server.game {
        Game::Baseball => vec![Prompt::Replay],
        Game::Mukchiba => Vec::from(PHASES.map(Prompt::Hand)),
    };
    for prompt in prompts {
        for _ in 0..MAX_TRIES {
            if visit(server, async |player| quit_at(prompt, player).await).await? {
                break;
            }
        }
    }
    Ok(())
}

/// Plays up to `prompt` and quits there. It tells whether the game came to that prompt.
async fn quit_at(prompt: Prompt, player: &mut Player<'_>) -> Checked<bool> {
    while player.is_playing() && player.prompt != Some(prompt) {
        player.make_move().await?;
    }
    if player.progress == Progress::GivenUp || player.await_prompt().await? != prompt {
        return Ok(false);
    }
    let Some(line) = quit_line(prompt) else { return Ok(false) };
    player.send_line(line).await;
    let hint = match player.connection.read_to_prompt(PATIENCE).await {
        Err(NoPrompt::Closed) => return Ok(true),
        Ok((text, _)) if dialogue::read(&text, prompt).is_error => bilingual!(
            "`{line}`을(를) 잘못된 입력으로 봅니다. 이 프롬프트에서는 종료입니다.",
            "`{line}` is refused as bad input. At this prompt it means quit.",
        ),
        Ok(_) => bilingual!(
            "`{line}` 뒤에도 계속 묻습니다. 이 프롬프트에서는 종료입니다.",
            "The server asks again after `{line}`. At this prompt it means quit.",
        ),
        Err(_) => bilingual!(
            "연결이 닫히지 않았습니다. 소켓을 close하세요. fork를 썼다면 부모도 닫아야 합니다.",
            "The connection is not closed. Close the socket, and after a fork, in the parent too.",
        ),
    };
    let expected = bilingual!("서버가 연결을 닫아야 합니다", "the server to close the connection");
    Err(Failure::on(&player.connection, expected, hint))
}
