//! Reads the Korean dialogue of `docs/server-homework.ko.md`.
//!
//! A phrase counts wherever it stands in a line. It could not be otherwise: a server may write
//! `> ` after its prompt, and since a client's Enter is no part of the stream, the next answer
//! then follows on the same line.

use encoding_rs::{Decoder, UTF_8};

use crate::bots::referee::{Answer, Counts, Hands, Prompt};
use crate::game::mukchiba::Phase::{self, Opening, Turn};
use crate::game::mukchiba::Side::{Computer, Player};
use crate::game::mukchiba::{Hand, Throw};

pub const PHASES: [Phase; 3] = [Opening, Turn(Player), Turn(Computer)];
pub const HANDS: [Hand; 3] = [Hand::Rock, Hand::Scissors, Hand::Paper];
const PROMPTS: [Prompt; 6] = [
    Prompt::Menu,
    Prompt::Guess,
    Prompt::Replay,
    Prompt::Hand(Opening),
    Prompt::Hand(Turn(Player)),
    Prompt::Hand(Turn(Computer)),
];
const ERROR: &str = "[ERROR]";
const STRIKE: &str = "스트라이크";
const BALL: &str = "볼";
const NOTHING: &str = "낫싱";
/// The two counts of a score may have a comma or a short word between them.
const MAX_JOINING_CHARACTERS: usize = 3;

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

/// A hand's name in the opening.
pub fn hand_name(hand: Hand) -> &'static str {
    match hand {
        Hand::Rock => "바위",
        Hand::Scissors => "가위",
        Hand::Paper => "보",
    }
}

/// A hand's name after the opening. A server may use either name at any time.
fn chanted_name(hand: Hand) -> &'static str {
    match hand {
        Hand::Rock => "묵",
        Hand::Scissors => "찌",
        Hand::Paper => "빠",
    }
}

/// What a server has written since its last prompt, without what a reader would not notice:
/// spaces, a byte-order mark, control characters, and a terminal's escape sequences.
pub struct Unread {
    text: String,
    decoder: Decoder,
    escape: Escape,
}

/// How far an escape sequence has come.
#[derive(Clone, Copy)]
enum Escape {
    None,
    /// After ESC.
    Begun,
    /// After ESC and `[`, as in a colour code.
    Parameters,
}

impl Unread {
    pub fn new() -> Self {
        let decoder = UTF_8.new_decoder_without_bom_handling();
        Self { text: String::new(), decoder, escape: Escape::None }
    }

    /// Adds the bytes of one read, which may end within a character or an escape sequence.
    pub fn push(&mut self, bytes: &[u8]) {
        // At worst each byte, and a character left unfinished earlier, becomes a U+FFFD.
        let mut decoded = String::with_capacity(3 * (bytes.len() + 4));
        let _ = self.decoder.decode_to_string(bytes, &mut decoded, false);
        for character in decoded.chars() {
            self.escape = match (self.escape, character) {
                (_, '\x1b') => Escape::Begun,
                (Escape::Begun, '[') => Escape::Parameters,
                (Escape::Begun, ' '..='/') => Escape::Begun,
                (Escape::Parameters, ' '..='?') => Escape::Parameters,
                (Escape::Begun | Escape::Parameters, '0'..='~') => Escape::None,
                _ => {
                    if is_noticed(character) {
                        self.text.push(character);
                    }
                    Escape::None
                }
            };
        }
    }

    pub fn text(&self) -> &str {
        &self.text
    }

    /// Takes the text up to the first prompt, and that prompt, if one has come.
    pub fn take_to_prompt(&mut self) -> Option<(String, Prompt)> {
        let (start, prompt) = find_prompt(&self.text)?;
        let before = self.text[..start].to_owned();
        self.text.drain(..start + without_spaces(prompt_words(prompt)).len());
        Some((before, prompt))
    }

    /// Drops what follows the last prompt, such as `(예: 123)`, since it answers nothing. A second
    /// prompt is kept, so that it is noticed whether it came early or late.
    pub fn drop_rest_of_prompt(&mut self) {
        if find_prompt(&self.text).is_none() {
            self.text.clear();
        }
    }

    /// Whether a prompt's words have come, but on a line that they share with `[ERROR]`.
    pub fn has_prompt_in_an_error(&self) -> bool {
        self.text.split(ERROR).skip(1).any(|after| find_prompt(after).is_some())
    }
}

fn is_noticed(character: char) -> bool {
    let is_invisible =
        character.is_whitespace() || character.is_control() || character == '\u{feff}';
    character == '\n' || !is_invisible
}

fn without_spaces(words: &str) -> String {
    words.replace(' ', "")
}

/// The part of `line` in which phrases count. An error's own words may be anything.
fn before_error(line: &str) -> &str {
    match line.find(ERROR) {
        Some(start) => &line[..start],
        None => line,
    }
}

/// The first prompt in `text`, and where it starts.
fn find_prompt(text: &str) -> Option<(usize, Prompt)> {
    let mut line_start = 0;
    for line in text.split_inclusive('\n') {
        if let Some((start, prompt)) = find_first(before_error(line), &PROMPTS, prompt_words) {
            return Some((line_start + start, prompt));
        }
        line_start += line.len();
    }
    None
}

/// The one of `meanings` whose words come first in `line`, and where they start.
fn find_first<T: Copy>(
    line: &str,
    meanings: &[T],
    words: impl Fn(T) -> &'static str,
) -> Option<(usize, T)> {
    let mut found = Vec::new();
    for &meaning in meanings {
        if let Some(start) = line.find(&without_spaces(words(meaning))) {
            found.push((start, meaning));
        }
    }
    found.into_iter().min_by_key(|&(start, _)| start)
}

/// What `find` finds in the first line that starts with it, or else in the first that has it. So a
/// line of the server's own, which merely mentions a phrase, does not hide the real one.
fn find_in_lines<T>(text: &str, find: impl Fn(&str) -> Option<(usize, T)>) -> Option<T> {
    let found = text.lines().map(before_error).filter_map(find);
    let (_, meaning) = found.min_by_key(|&(start, _)| start > 0)?;
    Some(meaning)
}

/// What `text` says, as the answer to a line that was sent at the prompt `asked`.
pub fn read(text: &str, asked: Prompt) -> Answer {
    let mut answer = Answer { is_error: text.contains(ERROR), ..Answer::default() };
    match asked {
        Prompt::Guess => answer.counts = find_in_lines(text, find_score).map(|score| score.counts),
        Prompt::Hand(phase) => {
            answer.hands = find_in_lines(text, find_hands);
            answer.throw = read_throw(text, phase);
        }
        Prompt::Menu | Prompt::Replay => {}
    }
    answer
}

/// Whether the score in `text` spells out a count of 0, as in `0볼 1스트라이크`.
pub fn writes_a_zero(text: &str) -> bool {
    find_in_lines(text, find_score).is_some_and(|score| score.has_a_zero)
}

struct WrittenScore {
    counts: Counts,
    has_a_zero: bool,
}

fn find_score(line: &str) -> Option<(usize, WrittenScore)> {
    let (start, word) = find_first(line, &[STRIKE, BALL, NOTHING], |word| word)?;
    let mut score = WrittenScore { counts: Counts { strikes: 0, balls: 0 }, has_a_zero: false };
    if word == NOTHING {
        return Some((start, score));
    }
    let first = last_digit(&line[..start])?;
    let other_word = if word == STRIKE { BALL } else { STRIKE };
    let second = count_that_follows(&line[start + word.len()..], other_word);
    score.has_a_zero = first == 0 || second == Some(0);
    score.counts = if word == STRIKE {
        Counts { strikes: first, balls: second.unwrap_or(0) }
    } else {
        Counts { strikes: second.unwrap_or(0), balls: first }
    };
    Some((start - 1, score))
}

/// The count of `word` at the start of `rest`. One in brackets or further on is only a remark.
fn count_that_follows(rest: &str, word: &str) -> Option<u8> {
    let (before, _) = rest.split_once(word)?;
    let count = last_digit(before)?;
    let joining = &before[..before.len() - 1];
    if joining.chars().count() > MAX_JOINING_CHARACTERS || joining.contains(['(', '[']) {
        return None;
    }
    Some(count)
}

fn last_digit(text: &str) -> Option<u8> {
    let digit = text.chars().next_back()?.to_digit(10)?;
    Some(digit as u8)
}

fn find_hands(line: &str) -> Option<(usize, Hands)> {
    let (before, rest) = line.split_once("사용자:")?;
    let (player, computer) = rest.split_once("/컴퓨터:")?;
    let hands = Hands { player: leading_hand(player)?, computer: leading_hand(computer)? };
    Some((before.len(), hands))
}

/// Whether `text` has a line for the two hands, but names no hand in one of their places.
pub fn misnames_a_hand(text: &str) -> bool {
    let has_both_places = |line: &str| line.contains("사용자:") && line.contains("/컴퓨터:");
    text.lines().any(has_both_places) && find_in_lines(text, find_hands).is_none()
}

fn leading_hand(text: &str) -> Option<Hand> {
    let is_named = |hand| text.starts_with(hand_name(hand)) || text.starts_with(chanted_name(hand));
    HANDS.into_iter().find(|&hand| is_named(hand))
}

/// Only the results that `phase` can have count, and a win counts before a change of turn.
fn read_throw(text: &str, phase: Phase) -> Option<Throw> {
    let find = |throws: &[Throw]| {
        find_in_lines(text, |line| find_first(line, throws, |throw| throw_words(phase, throw)))
    };
    if phase == Opening {
        return find(&PHASES.map(Throw::Next));
    }
    if let Some(win) = find(&[Throw::Won(Player), Throw::Won(Computer)]) {
        return Some(win);
    }
    find(&[Throw::Next(Turn(Player)), Throw::Next(Turn(Computer))])
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The text before the first prompt, when the bytes come one at a time.
    fn before_prompt(written: &str) -> String {
        let mut unread = Unread::new();
        for byte in written.bytes() {
            unread.push(&[byte]);
        }
        unread.take_to_prompt().expect(written).0
    }

    #[test]
    fn a_score_is_found_among_other_text() {
        for (line, strikes, balls) in [
            ("낫싱!", 0, 0),
            ("3스트라이크! 정답입니다.", 3, 0),
            ("1볼, 1스트라이크", 1, 1),
            ("1 스트라이크 그리고 2 볼", 1, 2),
            ("> 2볼", 0, 2),
            ("예: 123 2볼", 0, 2),
            ("1볼 (3스트라이크면 끝)", 0, 1),
            ("지난번에는 2볼\n1스트라이크", 1, 0),
            ("\u{feff}\x1b[2J\x1b[1;31m2\x1b(B\x1b[m스트라이크", 2, 0),
        ] {
            let text = before_prompt(&format!("{line}\r\n숫자를 입력해 주세요 : "));
            assert_eq!(
                read(&text, Prompt::Guess).counts,
                Some(Counts { strikes, balls }),
                "{line}"
            );
            assert!(!writes_a_zero(&text), "{line}");
        }
    }

    #[test]
    fn what_is_no_score_is_not_taken_for_one() {
        for line in ["1S 1B", "스트라이크 1 볼 2", "[ERROR] 숫자를 입력해주세요: 1볼"]
        {
            let text = before_prompt(&format!("{line}\n숫자를 입력해주세요:"));
            assert_eq!(text, without_spaces(line) + "\n");
            assert_eq!(read(&text, Prompt::Guess).counts, None, "{line}");
        }
    }

    #[test]
    fn a_result_counts_only_in_its_own_phase() {
        let text = "턴이정해졌습니다\n이겼습니다!\n";
        assert_eq!(read_throw(text, Opening), Some(Throw::Next(Turn(Player))));
        assert_eq!(read_throw(text, Turn(Computer)), None);
    }
}
