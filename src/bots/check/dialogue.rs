//! Reads the Korean dialogue of `docs/server-homework.ko.md`. Spaces and line ends never matter.

use crate::bots::client::line_length;
use crate::bots::referee::{Answer, Prompt};
use crate::game::mukchiba::Phase::{self, Opening, Turn};
use crate::game::mukchiba::Side::{Computer, Player};
use crate::game::mukchiba::{Hand, Throw};

const PROMPTS: [Prompt; 6] = [
    Prompt::Menu,
    Prompt::Guess,
    Prompt::Replay,
    Prompt::Hand(Opening),
    Prompt::Hand(Turn(Player)),
    Prompt::Hand(Turn(Computer)),
];
const THROWS: [Throw; 5] = [
    Throw::Next(Opening),
    Throw::Next(Turn(Player)),
    Throw::Next(Turn(Computer)),
    Throw::Won(Player),
    Throw::Won(Computer),
];

pub fn prompt_words(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Menu => "게임을 선택해주세요:",
        Prompt::Guess => "숫자를 입력해주세요:",
        Prompt::Replay => "게임을 새로 시작하려면 1, 종료하려면 2를 입력하세요.",
        Prompt::Hand(Opening) => "가위(1), 바위(2), 보(3)! <종료 : 0> :",
        Prompt::Hand(Turn(Player)) => "[사용자 턴] 묵(1), 찌(2), 빠(3)! <종료 : 0> :",
        Prompt::Hand(Turn(Computer)) => "[컴퓨터 턴] 묵(1), 찌(2), 빠(3)! <종료 : 0> :",
    }
}

pub fn throw_words(phase: Phase, throw: Throw) -> &'static str {
    match (phase, throw) {
        (_, Throw::Next(Opening)) => "비겼습니다",
        (Opening, Throw::Next(Turn(Player))) => "이겼습니다",
        (Opening, Throw::Next(Turn(Computer))) => "졌습니다",
        (_, Throw::Next(Turn(Player))) => "사용자의 턴입니다",
        (_, Throw::Next(Turn(Computer))) => "컴퓨터의 턴입니다",
        (_, Throw::Won(Player)) => "사용자의 승리",
        (_, Throw::Won(Computer)) => "컴퓨터의 승리",
    }
}

/// A hand's names in the opening, and after it.
pub fn hand_words(hand: Hand) -> [&'static str; 2] {
    match hand {
        Hand::Rock => ["바위", "묵"],
        Hand::Scissors => ["가위", "찌"],
        Hand::Paper => ["보", "빠"],
    }
}

/// The length of the first piece of an answer: a line, or a prompt, which needs no line end.
pub fn piece_length(bytes: &[u8]) -> Option<usize> {
    let prompt = PROMPTS.into_iter().find_map(|it| starts_with(bytes, prompt_words(it)));
    prompt.or_else(|| line_length(bytes))
}

/// Adds what `piece` says to `answer`. Any other line is the server's own to word.
pub fn read(piece: &[u8], answer: &mut Answer) {
    let says = |words| starts_with(piece, words).is_some();
    let text: String = String::from_utf8_lossy(piece).split_whitespace().collect();
    let throw = THROWS.into_iter().find(|&throw| {
        [Opening, Turn(Player)].into_iter().any(|phase| says(throw_words(phase, throw)))
    });
    answer.is_error |= says("[ERROR]");
    answer.score = score(&text).or(answer.score);
    answer.hands = hands(&text).or(answer.hands);
    answer.throw = throw.or(answer.throw);
    answer.prompt = PROMPTS.into_iter().find(|&prompt| says(prompt_words(prompt)));
}

/// If `bytes` start with `words`, however they are spaced, tells how many bytes that takes.
fn starts_with(bytes: &[u8], words: &str) -> Option<usize> {
    let mut rest = bytes;
    for byte in words.bytes().filter(|&byte| byte != b' ') {
        rest = rest.trim_ascii_start().strip_prefix(&[byte])?;
    }
    Some(bytes.len() - rest.len())
}

fn score(text: &str) -> Option<(u8, u8)> {
    let half = |count, word| if count == 0 { String::new() } else { format!("{count}{word}") };
    let mut counts = (0..=3).flat_map(|strikes| (0..=3).map(move |balls| (strikes, balls)));
    counts.find(|&count| match (half(count.0, "스트라이크"), half(count.1, "볼")) {
        _ if count == (0, 0) => text == "낫싱",
        (strikes, balls) => text == format!("{strikes}{balls}") || text == balls + &strikes,
    })
}

fn hands(text: &str) -> Option<(Hand, Hand)> {
    let hand = |name| Opening.hands().into_iter().find(|&hand| hand_words(hand).contains(&name));
    let (player, computer) = text.strip_prefix("사용자:")?.split_once("/컴퓨터:")?;
    hand(player).zip(hand(computer))
}
