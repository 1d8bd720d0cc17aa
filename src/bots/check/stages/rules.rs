//! Stage 2: many newcomers play a game each, and every answer follows the rules.

use std::time::Duration;

use tokio::time::{Instant, sleep};

use super::randomness;
use crate::bilingual::bilingual;
use crate::bots::check::failure::{Checked, Failure, Symptom};
use crate::bots::check::formulas::{Formula, GivenClue};
use crate::bots::check::player::{Player, first_move};
use crate::bots::check::record::Record;
use crate::bots::check::report::Verdict;
use crate::bots::check::server::Server;
use crate::bots::check::transcript::Direction;
use crate::bots::check::visits::{CLOCK_TICK, OVERLAPPING, visit_while};
use crate::bots::referee::Game;

/// More games are played for as long as the stage on randomness needs them, up to the maximum.
const MIN_GAMES: usize = 60;
const MAX_GAMES: usize = 300;
/// After this long a slow server plays no more games than must be compared, so that it has time
/// left for the other stages.
const TIME_FOR_GAMES: Duration = Duration::from_secs(30);
/// The games with these numbers begin with the same guess many times over. There are two, since
/// that guess may happen to win.
const LONG_GAMES: [usize; 2] = [5, 6];
const REPEATS: usize = 20;
/// A wrong formula is named only if it explains at least so many games.
const MIN_GAMES_FOR_A_FORMULA: usize = 10;

const SYMPTOMS_IN_PLAY: [Symptom; 5] = [
    Symptom::Closed,
    Symptom::Stalled,
    Symptom::FirstMoveRefused,
    Symptom::LaterMoveRefused,
    Symptom::WrongAnswer,
];

pub struct Survey {
    pub verdict: Verdict,
    /// In the order in which their connections were made.
    pub games: Vec<Record>,
    /// A fault from the games that overlapped, if those that were played alone had none.
    pub fault_not_seen_alone: Option<Failure>,
}

struct Played {
    record: Record,
    faults: Vec<Failure>,
}

/// Also sets what the server is excused for from now on.
pub async fn check(server: &mut Server) -> Survey {
    // Every game is played on through its faults, to learn all that the server gets wrong.
    server.excused = SYMPTOMS_IN_PLAY.to_vec();
    let mut results = play_games(server, OVERLAPPING).await;
    // A fault may come of the overlap, which is another stage's subject. So it must happen alone.
    let overlapping_fault = results.iter().flat_map(faults).next().cloned();
    if overlapping_fault.is_some() {
        results = play_games(server, 1).await;
    }

    let faults_in_play: Vec<&Failure> =
        results.iter().flatten().flat_map(|game| &game.faults).collect();
    server.excused.retain(|&symptom| faults_in_play.iter().any(|fault| fault.symptom == symptom));
    let games = results.iter().flatten().map(|game| game.record.clone()).collect();
    match (most_telling_fault(&results), overlapping_fault) {
        // The overlapping games have crashed the server, and only they can show how.
        (Some(fault), Some(earlier)) if fault.symptom == Symptom::Unreachable => {
            let verdict = Verdict::Failed(explain_ending(earlier));
            Survey { verdict, games, fault_not_seen_alone: None }
        }
        (Some(fault), _) => {
            Survey { verdict: Verdict::Failed(fault), games, fault_not_seen_alone: None }
        }
        (None, fault_not_seen_alone) => {
            Survey { verdict: Verdict::Passed, games, fault_not_seen_alone }
        }
    }
}

async fn play_games(server: &Server, at_once: usize) -> Vec<Checked<Played>> {
    let deadline = Instant::now() + TIME_FOR_GAMES;
    let wants_more = |number, results: &[Checked<Played>]| {
        let ends_the_games = |fault: &Failure| at_once > 1 || fault.symptom == Symptom::Stalled;
        if results.iter().flat_map(faults).any(ends_the_games) {
            return false;
        }
        let is_late = Instant::now() >= deadline && number >= randomness::DRAWS_COMPARED;
        if number >= MAX_GAMES || is_late {
            return false;
        }
        let games = results.iter().flatten().map(|game| &game.record);
        number < MIN_GAMES || randomness::needs_more_games(server.game, games)
    };
    visit_while(server, at_once, wants_more, async |number, player| {
        play(server.game, number, player).await
    })
    .await
}

async fn play(game: Game, number: usize, player: &mut Player<'_>) -> Checked<Played> {
    if game == Game::Baseball && LONG_GAMES.contains(&number) {
        repeat_one_guess(player).await?;
    }
    while player.is_playing() {
        // The computer draws anew for every throw.
        if game == Game::Mukchiba {
            sleep(CLOCK_TICK).await;
        }
        player.make_move().await?;
    }
    Ok(Played { record: player.record.clone(), faults: player.excused_faults.clone() })
}

/// The number of guesses has no limit, and a repeated guess is as good as any.
async fn repeat_one_guess(player: &mut Player<'_>) -> Checked {
    let guess = first_move(Game::Baseball);
    for _ in 0..REPEATS {
        if !player.is_playing() || !player.excused_faults.is_empty() {
            break;
        }
        player.send_line(&guess.to_string()).await;
        player.judge_answer(guess).await?;
    }
    Ok(())
}

fn faults(result: &Checked<Played>) -> &[Failure] {
    match result {
        Ok(game) => &game.faults,
        Err(failure) => std::slice::from_ref(failure),
    }
}

/// The first fault, or one that shows a wrong formula if such a formula explains every game.
fn most_telling_fault(results: &[Checked<Played>]) -> Option<Failure> {
    let first = results.iter().flat_map(faults).next()?;
    let games: Vec<&Played> = results.iter().flatten().collect();
    let clues: Vec<&[GivenClue]> = games.iter().map(|game| &game.record.clues[..]).collect();
    if games.len() >= MIN_GAMES_FOR_A_FORMULA
        && let Some(hint) = Formula::that_explains(&clues).and_then(Formula::hint)
        && let Some(game) = games.iter().find(|game| !Formula::Right.explains(&game.record.clues))
        && let Some(fault) = game.faults.first()
    {
        return Some(fault.clone().with_hint(hint));
    }
    Some(first.clone())
}

/// A server that has gone before it was sent anything has ended between connections.
fn explain_ending(fault: Failure) -> Failure {
    if fault.transcript.iter().any(|entry| entry.direction == Direction::Sent) {
        return fault;
    }
    fault.with_hint(bilingual!(
        "첫 접속에는 답했지만 이제는 접속을 받지 않습니다. 한 명이 나가도 서버는 계속 accept해야 합니다.",
        "The server answered at first, and now accepts nobody. It must go on accepting after a client has left.",
    ))
}
