//! The dialogue of number baseball. Students' scripts match on the Korean, so it is fixed.

mod coach;

use rand::Rng;

use super::dialogue::{About, Dialogue, Measure, Mistake, Outcome, Question};
use crate::game::baseball::{Baseball, Inning, InningError, Score};
use crate::session::HintOrder;
use crate::session::page::Page;
pub use coach::{Hint, History, Review};

const _: () = assert!(
    Inning::COUNT == 504,
    "the words here and the play page's keypad offer the digits 1 to 9"
);

pub const GUESS: Question =
    Question { words: ("숫자를 입력해주세요:", "Your guess:"), state: "guess", keys: &[] };

const TOO_SHORT: Mistake = Mistake {
    code: "too_short",
    words: ("너무 짧습니다. 숫자 3개를 입력해주세요.", "Too short: a guess has three digits."),
};
const TOO_LONG: Mistake = Mistake {
    code: "too_long",
    words: ("너무 깁니다. 숫자 3개를 입력해주세요.", "Too long: a guess has three digits."),
};
const ZERO: Mistake = Mistake {
    code: "zero",
    words: (
        "0은 쓸 수 없습니다. 1부터 9까지만 쓰세요. (나가려면 quit)",
        "No zero: use 1 to 9. (To leave, type quit.)",
    ),
};
const REPEATED_DIGIT: Mistake = Mistake {
    code: "repeated_digit",
    words: (
        "숫자가 중복됩니다. 서로 다른 숫자 3개를 쓰세요.",
        "A repeated digit: all three must differ.",
    ),
};
const NOT_A_DIGIT: Mistake = Mistake {
    code: "not_a_digit",
    words: (
        "숫자가 아닌 문자가 있습니다. 123처럼 입력해주세요.",
        "Not a digit: type three digits, such as 123.",
    ),
};

impl Dialogue for Baseball {
    const ABOUT: About = About {
        title: ("숫자 야구", "Number baseball"),
        names: &["baseball", "number baseball", "야구", "숫자야구", "숫자 야구"],
        rules: &[
            (
                "1부터 9까지, 서로 다른 숫자 3개를 맞혀 보세요.",
                "Find my three different digits, each from 1 to 9.",
            ),
            (
                "숫자와 자리가 맞으면 스트라이크, 숫자만 맞으면 볼입니다.",
                "A digit in the right place is a strike, in another place a ball.",
            ),
            (
                "맞는 숫자가 하나도 없으면 낫싱입니다.",
                "If none of your digits is mine, you score nothing.",
            ),
            (
                "끝난 뒤에는 review로 돌아보고 menu로 게임을 바꿉니다. 2는 접속을 끊습니다.",
                "After a win, review goes over the game, menu offers another, and 2 disconnects.",
            ),
        ],
        mistakes: &[TOO_SHORT, TOO_LONG, ZERO, REPEATED_DIGIT, NOT_A_DIGIT],
        measure: Measure::GuessesPerWin,
        zero_quits: false,
        offers_replay: true,
    };

    type Move = Score;

    fn start(rng: &mut impl Rng) -> Self {
        Self::new(Inning::random(rng))
    }

    fn question(&self) -> &'static Question {
        &GUESS
    }

    fn play(&mut self, input: &str, _: &mut impl Rng) -> Result<(Score, Option<Outcome>), Mistake> {
        let score = self.guess(read_guess(input)?);
        let outcome = if score.is_win() { Some(Outcome::Won) } else { None };
        Ok((score, outcome))
    }

    fn describe(score: Score, page: &mut Page) {
        page.text.extend(score_words(score, page));
        page.line("");
        if score.is_win() {
            page.say(
                "3개의 숫자를 모두 맞히셨습니다! 게임 종료",
                "You found all three digits! Game over",
            );
        }
    }

    fn solution(&self) -> Option<String> {
        Some(self.secret().to_string())
    }
}

pub fn read_guess(input: &str) -> Result<Inning, Mistake> {
    input.parse().map_err(|cause| match cause {
        InningError::TooShort => TOO_SHORT,
        InningError::TooLong => TOO_LONG,
        InningError::Zero => ZERO,
        InningError::RepeatedDigit => REPEATED_DIGIT,
        InningError::NotADigit => NOT_A_DIGIT,
    })
}

/// A score such as `1스트라이크 1볼`, in pieces so that nothing is allocated.
fn score_words(score: Score, &Page { lang, order, .. }: &Page) -> [&'static str; 3] {
    let strike_words = lang.pick(
        ["", "1스트라이크", "2스트라이크", "3스트라이크"],
        ["", "1 strike", "2 strikes", "3 strikes"],
    );
    let ball_words = lang.pick(["", "1볼", "2볼", "3볼"], ["", "1 ball", "2 balls", "3 balls"]);
    let strikes = strike_words[usize::from(score.strikes())];
    let balls = ball_words[usize::from(score.balls())];
    match (strikes, balls, order) {
        ("", "", _) => [lang.pick("낫싱", "Nothing"), "", ""],
        (only, "", _) | ("", only, _) => [only, "", ""],
        (_, _, HintOrder::StrikesFirst) => [strikes, " ", balls],
        (_, _, HintOrder::BallsFirst) => [balls, " ", strikes],
    }
}
