//! A line keeps its meaning while it waits for its end, whatever another client sends meanwhile.
//!
//! Threads that read into one buffer go wrong only now and then in plain play. A line that is held
//! open across another client's move shows the same mistake every time.

use std::time::Duration;

use tokio::time::sleep;

use crate::bots::check::failure::{Checked, mixed_up};
use crate::bots::check::player::{Player, first_move};
use crate::bots::check::server::Server;
use crate::bots::check::visits::visit;
use crate::bots::referee::Move;
use crate::game::baseball::Inning;

/// How long a server is given to read an unfinished line.
const READING_TIME: Duration = Duration::from_millis(30);
/// A line that is held with nobody else about waits longer. A busy server could otherwise read it
/// in one piece, and its trouble with pieces would be blamed on the crowd.
const LONE_READING_TIME: Duration = Duration::from_millis(250);
/// One clue can be wrong and still fit some secret. So a game that is won at once is played again.
const MIN_MOVES: usize = 2;
const MAX_MOVES: usize = 10;
const MAX_TRIES: usize = 3;

pub async fn check(server: &Server) -> Checked {
    for _ in 0..MAX_TRIES {
        let game = visit(server, async |holder| {
            visit(server, async |other| hold_lines(holder, Some(other)).await).await
        });
        match game.await {
            Ok(moves) if moves < MIN_MOVES => {}
            Ok(_) => break,
            Err(failure) => {
                // A line in pieces that goes wrong by itself is a matter for the stage on streams.
                if answers_an_unfinished_line(server).await {
                    return Ok(());
                }
                let alone = visit(server, async |holder| hold_lines(holder, None).await).await;
                return if alone.is_ok() { Err(mixed_up(failure)) } else { Ok(()) };
            }
        }
    }
    Ok(())
}

/// A server that does this may still get a game right, when a line end and the next move happen to
/// come in one read. So the early answer itself is looked for.
async fn answers_an_unfinished_line(server: &Server) -> bool {
    let result = visit(server, async |player| {
        let played = first_move(server.game);
        player.send(&played.to_string()).await;
        let is_early = player.glimpse_prompt().await;
        player.send_line("").await;
        player.judge_answer(played).await?;
        Ok(is_early)
    });
    // A move that fails here has failed with nobody else about, which clears the crowd too.
    result.await.unwrap_or(true)
}

/// Has `other` move between each of the holder's moves and its line end. It tells how many moves
/// need not be tried again.
async fn hold_lines(holder: &mut Player<'_>, mut other: Option<&mut Player<'_>>) -> Checked<usize> {
    for moves in 0..MAX_MOVES {
        if !holder.is_playing() || other.as_ref().is_some_and(|other| !other.is_playing()) {
            return Ok(moves);
        }
        let Some(held) = holder.choose_move() else { return Ok(moves) };
        holder.send(&held.to_string()).await;
        sleep(if other.is_some() { READING_TIME } else { LONE_READING_TIME }).await;
        let mut is_other_served = true;
        if let Some(other) = &mut other {
            let played = interruption(held);
            other.send_line(&played.to_string()).await;
            is_other_served = other.judge_answer(played).await.is_ok();
        }
        holder.send_line("").await;
        let judged = holder.judge_answer(held).await;
        // What half a line does to the other clients is a matter for the stage on isolation.
        if !is_other_served {
            break;
        }
        judged?;
    }
    Ok(MAX_MOVES)
}

/// A move that the holder will notice if the server takes it for `held`. The guess is always the
/// same, since one clue cannot be right for all of a game's guesses.
fn interruption(held: Move) -> Move {
    match held {
        Move::Guess(_) => Move::Guess(Inning::all()[Inning::COUNT - 1]),
        Move::Hand(number) => Move::Hand(number % 3 + 1),
    }
}
