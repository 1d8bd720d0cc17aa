//! Stage 6: lines mean the same however TCP cuts them, and whether or not they end in CR LF.

use super::bad_input::KOREAN;
use crate::bilingual::{Bilingual, bilingual};
use crate::bots::check::failure::{Checked, Failure, Symptom};
use crate::bots::check::player::{Player, Progress, first_move};
use crate::bots::check::report::Verdict;
use crate::bots::check::server::Server;
use crate::bots::check::visits::visit;
use crate::bots::referee::{Game, Move};
use crate::game::baseball::Inning;

/// A way to send good moves. The server has already answered such lines when each came in one piece.
#[derive(Clone, Copy)]
enum Delivery {
    TwoLinesAtOnce,
    ALineAndAHalf,
    ByteByByte,
    CrLf,
    CrLfByteByByte,
}

/// The first that fails is reported, so each comes after those whose mistakes would fail it too.
const DELIVERIES: [Delivery; 5] = [
    Delivery::TwoLinesAtOnce,
    Delivery::ALineAndAHalf,
    Delivery::ByteByByte,
    Delivery::CrLf,
    Delivery::CrLfByteByByte,
];

pub async fn check(server: &Server) -> Verdict {
    let symptoms = [Symptom::FirstMoveRefused, Symptom::Stalled];
    if symptoms.into_iter().any(|symptom| server.excuses(symptom)) {
        return Verdict::Skipped(bilingual!(
            "한 번에 온 줄에도 제대로 답하지 않으므로 비교할 수 없습니다.",
            "Even a line that comes whole is not answered properly, so there is nothing to compare with.",
        ));
    }
    // These visits never overlap. If connections shared a buffer, their pieces of lines would mix,
    // and that is another stage's subject.
    for delivery in DELIVERIES {
        let result = visit(server, async |player| deliver(delivery, server, player).await).await;
        if let Err(failure) = result {
            return Verdict::Failed(failure.with_hint(hint(delivery)));
        }
    }
    Verdict::Passed
}

async fn deliver(delivery: Delivery, server: &Server, player: &mut Player<'_>) -> Checked {
    match delivery {
        Delivery::TwoLinesAtOnce => send_two_moves(server.game, usize::MAX, player).await,
        Delivery::ALineAndAHalf => send_two_moves(server.game, 1, player).await,
        Delivery::ByteByByte => move_byte_by_byte(player).await,
        Delivery::CrLf => {
            player.line_end = "\r\n";
            player.finish_game().await?;
            if server.replays.get()
                && player.progress == Progress::Over
                && player.excused_faults.is_empty()
            {
                player.start_game().await?;
                player.make_move().await?;
            }
            Ok(())
        }
        Delivery::CrLfByteByByte => {
            player.line_end = "\r\n";
            move_byte_by_byte(player).await
        }
    }
}

/// Fails a server that refuses a first move which ends in LF alone, and takes it with CR LF.
pub async fn check_bare_line_feed(server: &Server) -> Checked {
    if !server.excuses(Symptom::FirstMoveRefused) {
        return Ok(());
    }
    let refusal = async |line_end| {
        let result = visit(server, async |player| {
            player.line_end = line_end;
            player.make_move().await?;
            let is_refusal = |fault: &&Failure| fault.symptom == Symptom::FirstMoveRefused;
            Ok(player.excused_faults.iter().find(is_refusal).cloned())
        });
        result.await
    };
    match (refusal("\n").await, refusal("\r\n").await) {
        (Ok(Some(failure)), Ok(None)) => Err(failure.with_hint(bilingual!(
            "\\r\\n으로 끝난 줄은 받지만, \\n으로만 끝난 같은 줄에는 [ERROR]로 답합니다. \\n에서 자르고, \\r은 있을 때만 떼세요.",
            "A line is taken if it ends in \\r\\n, but refused if it ends in \\n alone. Cut at the \\n, and drop a \\r only if there is one.",
        ))),
        _ => Ok(()),
    }
}

/// The rest of the stage, for a server that is known to refuse Korean when it comes in one piece.
pub async fn check_split_characters(server: &Server) -> Checked {
    let hint = bilingual!(
        "한글 한 글자가 나뉘어 오자 틀렸습니다. 읽을 때마다 디코딩하지 말고, 바이트를 모아 한 줄씩 디코딩하세요.",
        "It went wrong when a read ended in half a Korean character. Decode whole lines, not each read by itself.",
    );
    let result = visit(server, async |player| {
        player.sends_byte_by_byte = true;
        if !player.ask(KOREAN).await?.is_error {
            let expected = bilingual!("[ERROR] 줄", "an [ERROR] line");
            return Err(Failure::on(&player.connection, expected, hint.clone()));
        }
        player.sends_byte_by_byte = false;
        player.make_move().await
    });
    result.await.map_err(|failure| failure.with_hint(hint))
}

/// Sends a move and up to `early_bytes` of the next in one write, and the rest after the answer.
async fn send_two_moves(game: Game, early_bytes: usize, player: &mut Player<'_>) -> Checked {
    let first = first_move(game);
    let second = match game {
        Game::Baseball => Move::Guess(Inning::all()[1]),
        Game::Mukchiba => Move::Hand(2),
    };
    let second_line = format!("{second}\n");
    let (early, late) = second_line.split_at(early_bytes.min(second_line.len()));
    player.send(&format!("{first}\n{early}")).await;
    player.judge_answer(first).await?;
    if !player.is_playing() {
        return Ok(());
    }
    if !late.is_empty() {
        player.send(late).await;
    }
    player.judge_answer(second).await?;
    // If a piece was taken for a line of its own, one answer too many shows up here.
    player.make_move().await
}

async fn move_byte_by_byte(player: &mut Player<'_>) -> Checked {
    player.sends_byte_by_byte = true;
    for _ in 0..3 {
        player.make_move().await?;
    }
    Ok(())
}

fn hint(delivery: Delivery) -> Bilingual {
    match delivery {
        Delivery::TwoLinesAtOnce => bilingual!(
            "두 줄이 한꺼번에 오자 틀렸습니다. 한 번 읽은 것이 한 줄은 아닙니다. \\n마다 잘라 모두 답하세요.",
            "It went wrong when two lines came together. One read is not one line: cut at each \\n, and answer every line.",
        ),
        Delivery::ALineAndAHalf | Delivery::ByteByByte => bilingual!(
            "한 줄이 나뉘어 오자 틀렸습니다. \\n이 올 때까지 버퍼에 모으고, 그 뒤에 남은 것은 두세요.",
            "It went wrong when a line came in pieces. Gather bytes in a buffer up to the \\n, and keep the rest.",
        ),
        Delivery::CrLf | Delivery::CrLfByteByByte => bilingual!(
            "줄이 telnet처럼 \\r\\n으로 끝나자 틀렸습니다. \\n에서 자르고, 그 앞의 \\r은 떼세요.",
            "It went wrong when a line ended in \\r\\n, as telnet's do. Cut at the \\n, and drop the \\r before it.",
        ),
    }
}
