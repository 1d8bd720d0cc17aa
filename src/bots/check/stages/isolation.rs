//! Stage 8: a client that misbehaves holds up nobody else.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use crate::bilingual::{Bilingual, bilingual};
use crate::bots::check::connection::Connection;
use crate::bots::check::failure::{Checked, Symptom};
use crate::bots::check::player::{Player, Progress, first_move};
use crate::bots::check::server::Server;
use crate::bots::check::visits::leave_together;
use crate::bots::referee::Game;

const ENDLESS_LINE_BYTES: usize = 256 * 1024;
const FLOOD_LINES: usize = 32 * 1024;
/// How long a server is given to read an unfinished line.
const READING_TIME: Duration = Duration::from_millis(200);
/// So many bytes of answers are timed, and so many are taken to fill the buffers between us.
const TIMED_BYTES: usize = 8 * 1024;
const BUFFERED_BYTES: usize = 256 * 1024;
const MIN_FILLING_TIME: Duration = Duration::from_secs(1);
const MAX_FILLING_TIME: Duration = Duration::from_secs(4);

#[derive(Clone, Copy, PartialEq)]
enum Nuisance {
    Silent,
    HalfALine,
    NeverReads,
    EndlessLine,
}

const NUISANCES: [Nuisance; 4] =
    [Nuisance::Silent, Nuisance::HalfALine, Nuisance::NeverReads, Nuisance::EndlessLine];

/// If the stage passes, the nuisances are left in `still_connected`, since their going is a matter
/// for the last stage. If it fails they go at once, so that the server can come unstuck.
pub async fn check(server: &Server, still_connected: &mut Vec<Connection>) -> Checked {
    let mut nuisances = Vec::new();
    let mut players = Vec::new();
    let result = play_beside_nuisances(server, &mut nuisances, &mut players).await;
    if result.is_ok() {
        still_connected.extend(nuisances.into_iter().map(|nuisance| nuisance.connection));
    } else {
        players.append(&mut nuisances);
    }
    leave_together(players).await;
    result
}

async fn play_beside_nuisances<'a>(
    server: &'a Server,
    nuisances: &mut Vec<Player<'a>>,
    players: &mut Vec<Player<'a>>,
) -> Checked {
    for kind in NUISANCES {
        let mut nuisance = Player::connect(server).await?;
        nuisance.start_game().await?;
        misbehave(kind, server.game, &mut nuisance).await;
        nuisances.push(nuisance);
        let Err(failure) = join_and_move(server, players).await else { continue };
        // A server that mixes up its games has already failed for that.
        if failure.symptom != Symptom::WrongAnswer || server.serves_a_crowd {
            let hint = hint(kind, failure.symptom);
            return Err(failure.with_hint(hint));
        }
    }
    Ok(())
}

/// Misbehaves, and gives the server time to get stuck. The server may close this client.
async fn misbehave(kind: Nuisance, game: Game, nuisance: &mut Player<'_>) {
    let text = match kind {
        Nuisance::Silent => return,
        Nuisance::HalfALine => "1".to_owned(),
        Nuisance::NeverReads => flood(game),
        Nuisance::EndlessLine => "1".repeat(ENDLESS_LINE_BYTES),
    };
    nuisance.send(&text).await;
    nuisance.progress = Progress::GivenUp;
    if kind == Nuisance::NeverReads {
        await_full_buffers(&nuisance.connection).await;
    } else {
        sleep(READING_TIME).await;
    }
}

/// The server's send buffer cannot be seen from here. So this times the first answers to the flood,
/// and waits long enough for many more, which allows for a slow server or a busy machine.
async fn await_full_buffers(connection: &Connection) {
    let start = Instant::now();
    while connection.waiting_bytes().await < TIMED_BYTES && start.elapsed() < MIN_FILLING_TIME {
        sleep(Duration::from_millis(10)).await;
    }
    let filling_time = start.elapsed() * (BUFFERED_BYTES / TIMED_BYTES) as u32;
    sleep(filling_time.clamp(MIN_FILLING_TIME, MAX_FILLING_TIME)).await;
}

async fn join_and_move<'a>(server: &'a Server, players: &mut Vec<Player<'a>>) -> Checked {
    let mut player = Player::connect(server).await?;
    let mut result = player.start_game().await;
    if result.is_ok() {
        result = player.make_move().await;
    }
    players.push(player);
    result
}

/// Good moves whose answers come to a megabyte, which is more than the buffers between us hold.
pub fn flood(game: Game) -> String {
    format!("{}\n", first_move(game)).repeat(FLOOD_LINES)
}

fn hint(kind: Nuisance, symptom: Symptom) -> Bilingual {
    let has_left_bytes = matches!(kind, Nuisance::HalfALine | Nuisance::EndlessLine);
    if has_left_bytes && symptom == Symptom::FirstMoveRefused {
        return bilingual!(
            "다른 접속이 줄을 보내다 말자 올바른 줄에 [ERROR]가 왔습니다. 받는 버퍼는 접속마다 따로 두세요.",
            "A good line was refused once another client had sent part of a line. Give each connection its own receive buffer.",
        );
    }
    if !symptom.is_silence() {
        return bilingual!(
            "다른 접속이 있는 동안 답이 틀렸습니다. 접속끼리 함께 쓰는 변수를 찾아보세요.",
            "An answer went wrong while another client was connected. Look for a variable that connections share.",
        );
    }
    match kind {
        Nuisance::Silent => bilingual!(
            "다른 접속이 아무것도 보내지 않는 동안 답이 없었습니다. 한 접속의 입력을 기다리면서도 다른 접속에 답해야 합니다.",
            "No answer came while another client was silent. Waiting for one client's input must not stop the others.",
        ),
        Nuisance::HalfALine => bilingual!(
            "다른 접속이 줄을 보내다 말자 답이 끊겼습니다. 읽을 것이 있어도 줄이 다 온 것은 아닙니다.",
            "No answer came once another client had sent half a line. A readable socket need not hold a whole one.",
        ),
        Nuisance::NeverReads => bilingual!(
            "다른 접속이 많은 줄을 보내고 답을 읽지 않자 답이 끊겼습니다. 쓰기도 막히거나 실패할 수 있습니다.",
            "No answer came once another client had sent many lines and read no answer. A write can block or fail too.",
        ),
        Nuisance::EndlessLine => bilingual!(
            "다른 접속이 끝없는 줄을 보내자 답이 끊겼습니다. 줄의 길이를 제한하고, 넘으면 그 접속만 끊으세요.",
            "No answer came once another client had sent an endless line. Limit a line's length, and end only that connection.",
        ),
    }
}
