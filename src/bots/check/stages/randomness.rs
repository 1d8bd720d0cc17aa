//! Stage 3: the computer's choices vary. It judges the games that other stages have played.
//!
//! These are the only tests that a sound server can fail by chance:
//!
//! | test | it fails a sound server with a chance below |
//! |---|---|
//! | every digit in every place | 27 × (8/9)^160 = 1.8e-7 |
//! | every hand in each of 19 situations | 57 × (2/3)^48 = 2.1e-7 |
//! | 18 of 26 pairs of draws alike, tested three times | 3 × C(26, 18) × (1/9)^18 = 3.2e-11 |
//! | at most 12 different secrets among 26 | C(504, 12) × (12/504)^26 = 3.1e-19 |
//!
//! A game has only one of the first two, so a run fails by chance less than once in four million.

use std::collections::BTreeSet;

use crate::bilingual::{Bilingual, bilingual};
use crate::bots::check::dialogue::{HANDS, PHASES, hand_name, prompt_words};
use crate::bots::check::failure::{Checked, Failure};
use crate::bots::check::record::{Record, RecordedThrow, Replayed};
use crate::bots::check::report::Verdict;
use crate::bots::referee::{Game, Prompt};
use crate::game::baseball::Inning;
use crate::game::mukchiba::{Hand, Phase};

/// A digit or a hand that has not come in so many draws is taken never to come.
const SECRETS_FOR_EVERY_DIGIT: usize = 160;
const THROWS_FOR_EVERY_HAND: usize = 48;
/// So many draws are compared with each other.
pub const DRAWS_COMPARED: usize = 26;
const TOO_MANY_ALIKE: usize = 18;
const MIN_DIFFERENT_SECRETS: usize = 13;

/// `games` and `replays` are in the order in which their connections were made.
pub fn check(game: Game, games: &[Record], replays: &[Replayed]) -> Verdict {
    let draws: Vec<String> = games.iter().filter_map(draw).take(DRAWS_COMPARED).collect();
    if let Err(failure) = judge(game, games, &draws, replays) {
        return Verdict::Failed(failure);
    }
    if draws.len() < DRAWS_COMPARED {
        return Verdict::Skipped(bilingual!(
            "컴퓨터가 무엇을 뽑았는지 알 수 있는 판이 너무 적습니다.",
            "Too few games have shown what the computer drew.",
        ));
    }
    Verdict::Passed
}

/// Whether some digit or hand has yet to come, and none has been missing for too long.
pub fn needs_more_games<'a>(game: Game, games: impl Iterator<Item = &'a Record>) -> bool {
    let games: Vec<&Record> = games.collect();
    match game {
        Game::Baseball => {
            let secrets: Vec<Inning> = games.iter().filter_map(|game| game.secret).collect();
            let is_incomplete = (0..3).any(|place| !missing_digits(&secrets, place).is_empty());
            is_incomplete && secrets.len() < SECRETS_FOR_EVERY_DIGIT
        }
        Game::Mukchiba => {
            let gaps = hand_gaps(&games);
            !gaps.is_empty() && gaps.iter().all(|gap| gap.throws < THROWS_FOR_EVERY_HAND)
        }
    }
}

fn judge(game: Game, games: &[Record], draws: &[String], replays: &[Replayed]) -> Checked {
    let between_connections = bilingual!(
        "잇따른 접속이 같은 것을 뽑습니다. 고정된 값이나 시드, srand(time(NULL)) 같은 초 단위 시드를 접속마다 쓰면 안 됩니다. fork를 쓴다면 자식마다 시드를 새로 정하세요.",
        "One connection after another gets the same draw. It must not be fixed, nor come from one seed, as with srand(time(NULL)) for each connection. If the server forks, each child needs a seed of its own.",
    );
    few_are_alike(&neighbours(draws), between_connections)?;
    match game {
        Game::Baseball => {
            let secrets: Vec<Inning> = games.iter().filter_map(|game| game.secret).collect();
            every_digit_comes(&secrets)?;
            secrets_differ(draws)?;
        }
        Game::Mukchiba => every_hand_comes(games)?,
    }
    replays_draw_anew(replays)
}

/// What the computer drew for a game: the secret, or its first two hands.
fn draw(game: &Record) -> Option<String> {
    if let [first, second, ..] = game.throws[..] {
        return Some(format!("{}-{}", hand_name(first.computer), hand_name(second.computer)));
    }
    game.secret.map(|secret| secret.to_string())
}

fn neighbours(draws: &[String]) -> Vec<(String, String)> {
    draws.windows(2).map(|pair| (pair[0].clone(), pair[1].clone())).collect()
}

fn few_are_alike(pairs: &[(String, String)], hint: Bilingual) -> Checked {
    let alike: Vec<&String> =
        pairs.iter().filter(|(one, other)| one == other).map(|(one, _)| one).collect();
    if alike.len() < TOO_MANY_ALIKE {
        return Ok(());
    }
    let all = pairs.len();
    let count = alike.len();
    let example = alike[0];
    let expected = bilingual!(
        "앞의 판과 다른 선택 ({all}번 중 {count}번이 같았습니다. 예: {example})",
        "a draw unlike the one before ({count} of {all} were the same, such as {example})",
    );
    Err(Failure::new(expected, hint))
}

fn replays_draw_anew(replays: &[Replayed]) -> Checked {
    let mut pairs = Vec::new();
    let mut second_draws = Vec::new();
    for replay in replays {
        if let (Some(first), Some(second)) = (draw(&replay.first), draw(&replay.second)) {
            second_draws.push(second.clone());
            pairs.push((first, second));
        }
    }
    let repeats_the_first = bilingual!(
        "다시 시작한 판이 앞의 판과 같습니다. 판마다 새로 뽑고, 시드는 다시 정하지 마세요.",
        "A replay has the same draw as the game before it. Draw anew for each game, and do not seed again.",
    );
    few_are_alike(&pairs, repeats_the_first)?;
    let is_always_the_same = bilingual!(
        "다시 시작한 판은 어느 접속에서나 같습니다. 판마다 새로 뽑고, 시드는 다시 정하지 마세요.",
        "A replay has the same draw on every connection. Draw anew for each game, and do not seed again.",
    );
    few_are_alike(&neighbours(&second_draws), is_always_the_same)
}

fn secrets_differ(draws: &[String]) -> Checked {
    let count = BTreeSet::from_iter(draws).len();
    if draws.len() < DRAWS_COMPARED || count >= MIN_DIFFERENT_SECRETS {
        return Ok(());
    }
    Err(Failure::new(
        bilingual!(
            "{DRAWS_COMPARED}판에서 {MIN_DIFFERENT_SECRETS}가지 이상의 정답",
            "at least {MIN_DIFFERENT_SECRETS} different secrets in {DRAWS_COMPARED} games"
        ),
        bilingual!(
            "정답이 {count}가지뿐이었습니다. 504가지가 모두 나올 수 있어야 합니다.",
            "There were only {count} different secrets. Any of the 504 must be able to come.",
        ),
    ))
}

/// The digits that none of `secrets` has at `place`, which counts from 0.
fn missing_digits(secrets: &[Inning], place: usize) -> Vec<u8> {
    let has_come = |digit| secrets.iter().any(|secret| secret.balls()[place].digit() == digit);
    (1..=9).filter(|&digit| !has_come(digit)).collect()
}

fn every_digit_comes(secrets: &[Inning]) -> Checked {
    let missing = [0, 1, 2].map(|place| missing_digits(secrets, place));
    let Some(place) = missing.iter().position(|digits| !digits.is_empty()) else {
        return Ok(());
    };
    let games = secrets.len();
    if games < SECRETS_FOR_EVERY_DIGIT {
        return Ok(());
    }
    let missing_everywhere =
        (1..=9).find(|digit| missing.iter().all(|digits| digits.contains(digit)));
    let hint = if let Some(digit) = missing_everywhere {
        bilingual!(
            "{games}판의 정답에 숫자 {digit}이(가) 한 번도 없었습니다. 뽑는 범위의 양 끝을 보세요.",
            "None of {games} secrets had a {digit}. Look at the ends of the range that is drawn from.",
        )
    } else if secrets.iter().all(|secret| secret.balls().is_sorted()) {
        bilingual!(
            "{games}판의 정답이 모두 오름차순이었습니다. 뽑은 순서를 그대로 두세요.",
            "All {games} secrets were in ascending order. Keep the digits in the order drawn.",
        )
    } else {
        let digit = missing[place][0];
        let place = place + 1;
        bilingual!(
            "{games}판의 정답에서 {place}번째 자리에 숫자 {digit}이(가) 한 번도 없었습니다.",
            "None of {games} secrets had a {digit} in place {place}.",
        )
    };
    let expected =
        bilingual!("어느 자리에나 1부터 9까지 모두", "every digit from 1 to 9 in every place");
    Err(Failure::new(expected, hint))
}

/// A kind of throw. A computer that draws at random shows every hand in each kind.
#[derive(Clone, Copy)]
enum Situation {
    InPhase(Phase),
    /// In this phase, the player throws this hand.
    Against(Phase, Hand),
    FirstThrow,
    AfterPlayers(Hand),
    AfterComputers(Hand),
}

impl Situation {
    /// All 19, with the plainest first.
    fn all() -> Vec<Self> {
        let mut all = Vec::from(PHASES.map(Self::InPhase));
        for phase in PHASES {
            all.extend(HANDS.map(|hand| Self::Against(phase, hand)));
        }
        all.push(Self::FirstThrow);
        all.extend(HANDS.map(Self::AfterPlayers));
        all.extend(HANDS.map(Self::AfterComputers));
        all
    }

    fn includes(self, throw: RecordedThrow, previous: Option<RecordedThrow>) -> bool {
        match self {
            Self::InPhase(phase) => throw.phase == phase,
            Self::Against(phase, hand) => throw.phase == phase && throw.player == hand,
            Self::FirstThrow => previous.is_none(),
            Self::AfterPlayers(hand) => previous.is_some_and(|previous| previous.player == hand),
            Self::AfterComputers(hand) => {
                previous.is_some_and(|previous| previous.computer == hand)
            }
        }
    }

    fn words(self) -> Bilingual {
        match self {
            Self::InPhase(phase) => {
                let prompt = prompt_words(Prompt::Hand(phase));
                bilingual!("`{prompt}`에서", "at `{prompt}`")
            }
            Self::Against(phase, hand) => {
                let prompt = prompt_words(Prompt::Hand(phase));
                let name = hand_name(hand);
                bilingual!(
                    "`{prompt}`에서 사용자가 {name}를 낼 때",
                    "against the player's {hand} at `{prompt}`"
                )
            }
            Self::FirstThrow => bilingual!("판의 첫 손으로", "as a game's first hand"),
            Self::AfterPlayers(hand) => {
                let name = hand_name(hand);
                bilingual!("사용자가 {name}를 낸 다음에", "just after the player's {hand}")
            }
            Self::AfterComputers(hand) => {
                let name = hand_name(hand);
                bilingual!("자기가 {name}를 낸 다음에", "just after its own {hand}")
            }
        }
    }
}

/// A hand that the computer has not yet thrown in some situation.
struct Gap {
    situation: Situation,
    hand: Hand,
    /// How often the situation has arisen.
    throws: usize,
}

fn hand_gaps(games: &[&Record]) -> Vec<Gap> {
    let mut gaps = Vec::new();
    for situation in Situation::all() {
        let mut thrown = Vec::new();
        for game in games {
            let mut previous = None;
            for &throw in &game.throws {
                if situation.includes(throw, previous) {
                    thrown.push(throw.computer);
                }
                previous = Some(throw);
            }
        }
        if let Some(hand) = HANDS.into_iter().find(|hand| !thrown.contains(hand)) {
            gaps.push(Gap { situation, hand, throws: thrown.len() });
        }
    }
    gaps
}

fn every_hand_comes(games: &[Record]) -> Checked {
    let games: Vec<&Record> = games.iter().collect();
    let gaps = hand_gaps(&games);
    let Some(gap) = gaps.iter().find(|gap| gap.throws >= THROWS_FOR_EVERY_HAND) else {
        return Ok(());
    };
    let Gap { situation, hand, throws } = gap;
    let name = hand_name(*hand);
    let Bilingual { ko, en } = situation.words();
    Err(Failure::new(
        bilingual!(
            "언제나, 사용자의 손과 상관없이 세 손 모두",
            "all three hands, at any time and whatever the player throws"
        ),
        bilingual!(
            "컴퓨터가 {ko} {name}를 {throws}번 중 한 번도 내지 않았습니다.",
            "In {throws} throws, the computer never threw {hand} {en}.",
        ),
    ))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn choose(n: usize, k: usize) -> f64 {
        (0..k).map(|i| (n - i) as f64 / (i + 1) as f64).product()
    }

    #[test]
    fn a_sound_server_fails_by_chance_less_than_once_in_four_million_runs() {
        let digits = 27.0 * (8.0_f64 / 9.0).powi(SECRETS_FOR_EVERY_DIGIT as i32);
        let cells = (Situation::all().len() * HANDS.len()) as f64;
        let hands = cells * (2.0_f64 / 3.0).powi(THROWS_FOR_EVERY_HAND as i32);
        let alike =
            3.0 * choose(DRAWS_COMPARED, TOO_MANY_ALIKE) / 9.0_f64.powi(TOO_MANY_ALIKE as i32);
        let few = MIN_DIFFERENT_SECRETS - 1;
        let few_secrets = choose(Inning::COUNT, few)
            * (few as f64 / Inning::COUNT as f64).powi(DRAWS_COMPARED as i32);
        assert!(digits.max(hands) + alike + few_secrets < 1.0 / 4e6);
    }
}
