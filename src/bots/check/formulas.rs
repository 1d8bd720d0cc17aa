//! The usual wrong ways to count strikes and balls. They let the checker name a server's mistake,
//! and win a game in spite of it.

use rand::Rng;
use rand::seq::IndexedRandom;

use crate::bilingual::{Bilingual, bilingual};
use crate::bots::referee::Counts;
use crate::game::baseball::{Ball, Inning};

/// A guess, and what the server said that it scored.
#[derive(Clone, Copy)]
pub struct GivenClue {
    pub guess: Inning,
    pub counts: Counts,
}

/// Three digits that need not be a lawful secret.
type Digits = [u8; 3];

/// A way in which a server may come by its clues.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Formula {
    Right,
    StrikesCountAsBalls,
    BallsDroppedBesideStrikes,
    StrikesDroppedBesideBalls,
    Swapped,
    /// The counts are swapped only in a clue that has both.
    SwappedWhenBoth,
    /// The strikes are right, and the balls may be anything.
    OnlyStrikesRight,
    ZeroInSecret,
    RepeatInSecret,
}

/// The formulas under which the secret is a lawful guess. Each comes before any that includes it.
const WINNABLE: [Formula; 7] = [
    Formula::Right,
    Formula::StrikesCountAsBalls,
    Formula::BallsDroppedBesideStrikes,
    Formula::StrikesDroppedBesideBalls,
    Formula::Swapped,
    Formula::SwappedWhenBoth,
    Formula::OnlyStrikesRight,
];

impl Formula {
    /// The first formula that explains every one of `games`.
    pub fn that_explains(games: &[&[GivenClue]]) -> Option<Self> {
        let mut formulas = WINNABLE.into_iter().chain([Self::ZeroInSecret, Self::RepeatInSecret]);
        formulas.find(|formula| games.iter().all(|clues| formula.explains(clues)))
    }

    /// Whether some secret gives all of one game's `clues`.
    pub fn explains(self, clues: &[GivenClue]) -> bool {
        (0..1000_u16).any(|number| {
            let secret = [number / 100, number / 10 % 10, number % 10].map(|digit| digit as u8);
            self.can_draw(secret) && self.gives_all(secret, clues)
        })
    }

    fn can_draw(self, secret: Digits) -> bool {
        let [a, b, c] = secret;
        let has_zero = secret.contains(&0);
        let has_repeat = a == b || a == c || b == c;
        match self {
            Self::ZeroInSecret => !has_repeat,
            Self::RepeatInSecret => !has_zero,
            _ => !has_zero && !has_repeat,
        }
    }

    fn gives_all(self, secret: Digits, clues: &[GivenClue]) -> bool {
        clues.iter().all(|clue| self.gives(secret, digits(clue.guess), clue.counts))
    }

    fn gives(self, secret: Digits, guess: Digits, given: Counts) -> bool {
        let mut strikes = 0;
        let mut balls = 0;
        for place in 0..3 {
            if guess[place] == secret[place] {
                strikes += 1;
            } else if secret.contains(&guess[place]) {
                balls += 1;
            }
        }
        match self {
            Self::StrikesCountAsBalls => given == Counts { strikes, balls: balls + strikes },
            Self::BallsDroppedBesideStrikes if strikes > 0 => given == Counts { strikes, balls: 0 },
            Self::StrikesDroppedBesideBalls if balls > 0 => given == Counts { strikes: 0, balls },
            Self::Swapped => given == Counts { strikes: balls, balls: strikes },
            Self::SwappedWhenBoth if strikes > 0 && balls > 0 => {
                given == Counts { strikes: balls, balls: strikes }
            }
            Self::OnlyStrikesRight => given.strikes == strikes,
            // Programs that agree on every lawful secret count a repeated digit's balls differently.
            Self::RepeatInSecret if !Self::Right.can_draw(secret) => given.strikes == strikes,
            _ => given == Counts { strikes, balls },
        }
    }

    /// What to tell the student, unless the formula is the right one.
    pub fn hint(self) -> Option<Bilingual> {
        let hint = match self {
            Self::Right => return None,
            Self::StrikesCountAsBalls => bilingual!(
                "스트라이크를 볼로도 셉니다. 자리까지 맞은 숫자는 볼이 아닙니다.",
                "A strike also counts as a ball. A digit in the right place is only a strike.",
            ),
            Self::BallsDroppedBesideStrikes => bilingual!(
                "스트라이크가 있으면 그 줄에 볼이 빠집니다. 둘 다 있으면 한 줄에 둘 다 쓰세요.",
                "When there are strikes, the line leaves out the balls. Write both on one line.",
            ),
            Self::StrikesDroppedBesideBalls => bilingual!(
                "볼이 있으면 그 줄에 스트라이크가 빠집니다. 둘 다 있으면 한 줄에 둘 다 쓰세요.",
                "When there are balls, the line leaves out the strikes. Write both on one line.",
            ),
            Self::Swapped => bilingual!(
                "스트라이크와 볼의 수가 서로 바뀌었습니다.",
                "The counts of strikes and balls are swapped.",
            ),
            Self::SwappedWhenBoth => bilingual!(
                "스트라이크와 볼이 둘 다 있을 때 두 수가 서로 바뀌었습니다.",
                "When a clue has both strikes and balls, their counts are swapped.",
            ),
            Self::OnlyStrikesRight => bilingual!(
                "스트라이크는 맞고 볼이 틀립니다. 정답의 다른 자리에 있는 숫자가 볼입니다.",
                "The strikes are right, but the balls are not. A ball is a digit that the secret has in another place.",
            ),
            Self::ZeroInSecret => bilingual!(
                "0이 든 정답이라야 힌트가 맞습니다. 1부터 9까지에서 뽑으세요.",
                "The clues fit a secret that has a 0. Draw from 1 to 9.",
            ),
            Self::RepeatInSecret => bilingual!(
                "같은 숫자가 두 번 든 정답이라야 힌트가 맞습니다. 서로 다른 숫자를 뽑으세요.",
                "The clues fit a secret that repeats a digit. Draw three different digits.",
            ),
        };
        Some(hint)
    }
}

/// One of the `untried` guesses that may still win, although the `clues` cannot all be trusted.
pub fn choose_guess(clues: &[GivenClue], untried: &[Inning], rng: &mut impl Rng) -> Option<Inning> {
    let Some(&last) = clues.last() else {
        return untried.choose(rng).copied();
    };
    let mut choose = |formula: Formula, clues: &[GivenClue]| {
        let mut fitting = untried.to_vec();
        fitting.retain(|&secret| formula.gives_all(digits(secret), clues));
        fitting.choose(rng).copied()
    };
    for formula in WINNABLE {
        if let Some(guess) = choose(formula, clues) {
            return Some(guess);
        }
    }
    // A server that swaps the counts may call the secret three balls, and let its rotation win.
    if last.counts.balls == 3 {
        return choose(Formula::Right, &[last]);
    }
    None
}

fn digits(inning: Inning) -> Digits {
    inning.balls().map(Ball::digit)
}
