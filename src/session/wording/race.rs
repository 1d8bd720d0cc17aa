//! The words of a race. None of them holds a secret before its end.

use crate::game::baseball::Inning;
use crate::session::page::Page;
use crate::session::{Lang, Prompt, RaceResult, RaceScore};

pub fn invitation(games: u8, seconds: u32, lang: Lang) -> String {
    lang.pick(
        format!("경주가 시작되었습니다! {games}문제, {seconds}초. 참가하려면 race를 입력하세요."),
        format!("A race has begun! Games: {games}, time: {seconds} s. To join, type race."),
    )
}

pub fn entered(page: &mut Page, seconds_left: u32, prompt: Prompt) {
    page.say(
        &format!("경주에 참가했습니다. 남은 시간은 {seconds_left}초이고, 기회는 한 번입니다."),
        &format!("You are in the race, with {seconds_left} s left. This is your one attempt."),
    );
    page.say(
        "문제는 건너뛸 수 없습니다. giveup이나 menu를 입력하면 경주가 끝납니다.",
        "No game can be skipped: giveup or menu ends your race.",
    );
    next_game(page, prompt);
}

pub fn solved(page: &mut Page, RaceScore { solved, guesses, .. }: RaceScore, prompt: Prompt) {
    if prompt == Prompt::Menu {
        page.say(
            &format!(
                "완주! {solved}문제를 {guesses}회 만에 풀었습니다. 순위는 경주가 끝나면 나옵니다."
            ),
            &format!("Finished! Solved: {solved}, guesses: {guesses}. Places are told at the end."),
        );
    }
    next_game(page, prompt);
}

/// Says which game of the race comes next, if the player is in one.
pub fn next_game(page: &mut Page, prompt: Prompt) {
    if let Prompt::Race { game, games } = prompt {
        page.say(
            &format!("경주: {games}문제 중 {game}번째"),
            &format!("Race: game {game} of {games}"),
        );
    }
}

pub fn result(secrets: &[Inning], result: Option<RaceResult>, lang: Lang) -> String {
    let secrets = secrets.iter().map(Inning::to_string).collect::<Vec<_>>().join(" ");
    let own = match result {
        None => String::new(),
        Some(RaceResult { rank: Some(rank), of, solved, guesses }) => lang.pick(
            format!(" {of}명 중 {rank}위({solved}문제, {guesses}회)."),
            format!(" #{rank} of {of}, solved {solved} in {guesses}."),
        ),
        Some(RaceResult { solved, guesses, .. }) => lang.pick(
            format!(" 순위 없음({solved}문제, {guesses}회)."),
            format!(" No place, solved {solved} in {guesses}."),
        ),
    };
    lang.pick(
        format!("경주 끝!{own} 정답: {secrets}"),
        format!("Race over!{own} Secrets: {secrets}"),
    )
}
