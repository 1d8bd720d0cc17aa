//! Stage 4: a bad line gets `[ERROR]`, and the game goes on.

use crate::bilingual::{Bilingual, bilingual};
use crate::bots::check::dialogue::PHASES;
use crate::bots::check::failure::{Checked, Failure, Symptom};
use crate::bots::check::player::{Player, Progress};
use crate::bots::check::report::Verdict;
use crate::bots::check::server::Server;
use crate::bots::check::visits::{all_passed, visit_times};
use crate::bots::referee::{Game, Prompt};

pub const KOREAN: &str = "가나다";
const BLANK: &str = "";
/// This is the longest line that the handout asks a server to read as one.
const LONG: &str = concat!(
    "abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij",
    "abcdefghijabcdefghijabcdefghijabcdefghijabcdefghij",
);
const _: () = assert!(LONG.len() == 100);
/// Korean comes first in each list, since the stage on streams needs to know how it fared.
const BAD_GUESSES: [&str; 15] = [
    KOREAN, "12", "1234", "1231", "120", "112", "121", "122", "1a3", "-12", "123a", "0123", "+123",
    BLANK, LONG,
];
const BAD_HANDS: [&str; 13] =
    [KOREAN, "4", "9", "12", "-1", "1a", "x", "1.5", "1.0", "01", "+1", BLANK, LONG];
const BAD_REPLAY_CHOICES: [&str; 4] = [KOREAN, "3", "12", BLANK];
/// One game of muk-chi-ba in four gives the player no turn to lose. That happens to all of a line's
/// games once in a million runs.
const GAMES_FOR_EACH_HAND: usize = 10;
/// A game with wrong clues can be long, and its first guesses show enough.
const MAX_BAD_GUESSES: usize = 8;

/// Also tells whether the server has dealt properly with a line of Korean.
pub async fn check(server: &Server) -> (Verdict, bool) {
    if server.excuses(Symptom::FirstMoveRefused) {
        let reason = bilingual!(
            "올바른 입력에도 [ERROR]로 답하므로 가려낼 수 없습니다.",
            "Good lines get [ERROR] too, so there is no telling them apart.",
        );
        return (Verdict::Skipped(reason), false);
    }
    let results = match server.game {
        Game::Baseball => {
            let act = async |number, player: &mut Player| {
                guess_badly(BAD_GUESSES[number], player).await?;
                choose_badly(BAD_REPLAY_CHOICES[number % BAD_REPLAY_CHOICES.len()], player).await
            };
            visit_times(server, BAD_GUESSES.len(), act).await
        }
        Game::Mukchiba => {
            let act = async |number, player: &mut Player| {
                throw_badly(BAD_HANDS[number % BAD_HANDS.len()], player).await
            };
            visit_times(server, BAD_HANDS.len() * GAMES_FOR_EACH_HAND, act).await
        }
    };
    let refuses_korean = results.first().is_some_and(Result::is_ok);
    match all_passed(results) {
        Ok(_) => (Verdict::Passed, refuses_korean),
        Err(failure) => (Verdict::Failed(failure), refuses_korean),
    }
}

/// Sends `line` before every guess of a game.
async fn guess_badly(line: &str, player: &mut Player<'_>) -> Checked {
    for _ in 0..MAX_BAD_GUESSES {
        if !player.is_playing() {
            break;
        }
        send_bad_line(line, Prompt::Guess, player).await?;
        move_after_bad_line(line, player).await?;
    }
    Ok(())
}

/// Sends `line` where the server asks whether to play again, if it does ask.
async fn choose_badly(line: &str, player: &mut Player<'_>) -> Checked {
    if player.progress == Progress::Over && player.prompt == Some(Prompt::Replay) {
        send_bad_line(line, Prompt::Replay, player).await?;
    }
    Ok(())
}

/// Sends `line` once in each phase that the game comes to.
async fn throw_badly(line: &str, player: &mut Player<'_>) -> Checked {
    let mut untried = Vec::from(PHASES.map(Prompt::Hand));
    while player.is_playing() && !untried.is_empty() {
        while untried.contains(&player.due_prompt()) {
            let asked = player.due_prompt();
            untried.retain(|&prompt| prompt != asked);
            send_bad_line(line, asked, player).await?;
        }
        move_after_bad_line(line, player).await?;
    }
    Ok(())
}

async fn send_bad_line(line: &str, asked: Prompt, player: &mut Player<'_>) -> Checked {
    let answer = match player.ask(line).await {
        Ok(answer) => answer,
        Err(failure) if line == BLANK => return Err(failure.with_hint(blank_line_hint())),
        Err(failure) => {
            return Err(failure.with_hint_if_closed(bilingual!(
                "잘못된 입력을 보내자 연결이 끊겼습니다. 연결을 끊지 말고, [ERROR] 줄 뒤에 프롬프트를 씁니다.",
                "The connection ended at a bad line. Such a line gets [ERROR] and a prompt, and the connection stays open.",
            )));
        }
    };
    let is_played = answer.counts.is_some() || answer.hands.is_some();
    if is_played || (!answer.is_error && line != BLANK) {
        let expected = bilingual!("[ERROR] 줄, 그리고 프롬프트", "an [ERROR] line, and a prompt");
        let hint = acceptance_hint(line, answer.is_error, is_played);
        return Err(Failure::on(&player.connection, expected, hint));
    }
    let due = match asked {
        Prompt::Hand(phase) if answer.is_error => Prompt::Hand(phase.after_foul()),
        _ => asked,
    };
    if answer.prompt == Some(due) {
        return Ok(());
    }
    let hint = if !answer.is_error {
        blank_line_hint()
    } else if due == asked {
        bilingual!(
            "[ERROR] 뒤에는 같은 것을 다시 묻습니다.",
            "After [ERROR], the same is asked again."
        )
    } else {
        bilingual!(
            "사용자 턴에 [ERROR]가 나면 턴이 컴퓨터에게 넘어갑니다.",
            "After [ERROR] on the player's turn, the turn goes to the computer.",
        )
    };
    let failure = Failure::wrong_prompt(&player.connection, due, answer.prompt).with_hint(hint);
    player.fail_unless_excused(failure)
}

async fn move_after_bad_line(line: &str, player: &mut Player<'_>) -> Checked {
    player.make_move().await.map_err(|failure| {
        if line == LONG {
            let length = LONG.len();
            return failure.with_hint(bilingual!(
                "{length}바이트짜리 줄 뒤에 하던 판이 이어지지 않습니다. 이만큼 긴 줄도 한 줄로 읽고, [ERROR]는 한 번만 씁니다.",
                "The game does not go on after a line of {length} bytes. A line so long is still one line, and gets one [ERROR].",
            ));
        }
        failure.with_hint(bilingual!(
            "잘못된 입력 뒤에 하던 판이 그대로 이어지지 않습니다. 잘못된 줄에는 한 번만 답하고, 정답은 그대로 둡니다.",
            "The game does not go on as it was after a bad line. Such a line gets one answer, and the secret stays.",
        ))
    })
}

fn acceptance_hint(line: &str, has_error: bool, is_played: bool) -> Bilingual {
    if has_error {
        bilingual!(
            "[ERROR]를 쓴 뒤에도 그 줄을 처리합니다.",
            "The line is played even after its [ERROR]."
        )
    } else if line == BLANK {
        blank_line_hint()
    } else if is_played && ["0123", "+123"].contains(&line) {
        bilingual!(
            "`{line}`을 받아 줍니다. 정수로 바꾸면 123이 되니, 바꾸기 전에 글자를 검사하세요.",
            "`{line}` is not refused. As an integer it is 123, so check the characters before any parsing.",
        )
    } else {
        bilingual!(
            "`{line}`은(는) 잘못된 입력인데 [ERROR]가 없습니다.",
            "`{line}` is not refused with [ERROR], although it is bad input.",
        )
    }
}

fn blank_line_hint() -> Bilingual {
    bilingual!(
        "빈 줄은 입력의 끝도, 수도 아닙니다. 같은 프롬프트를 다시 쓰거나, 잘못된 입력으로 다루세요.",
        "A blank line is neither the end of the input nor a move. Ask the same again, or treat it as bad input.",
    )
}
