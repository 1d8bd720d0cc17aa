//! The values of number baseball: balls, innings and scores.

use std::{fmt, str::FromStr, sync::LazyLock};

use rand::{Rng, RngExt};
use serde::{Serialize, Serializer};
use strum::Display;

/// The digits that a ball can have. How many innings there are, and their order, follow from these.
const LOWEST_DIGIT: u8 = 1;
const HIGHEST_DIGIT: u8 = 9;
const DIGITS: usize = (HIGHEST_DIGIT - LOWEST_DIGIT + 1) as usize;

/// A digit from 1 to 9.
///
/// ```
/// use playline::game::baseball::Ball;
///
/// assert_eq!(Ball::new(7).map(Ball::digit), Some(7));
/// assert_eq!(Ball::new(0), None);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Ball(u8);

impl Ball {
    /// The ball for `digit`, if that is from 1 to 9.
    pub fn new(digit: u8) -> Option<Self> {
        if (LOWEST_DIGIT..=HIGHEST_DIGIT).contains(&digit) { Some(Self(digit)) } else { None }
    }

    /// The digit on this ball.
    pub fn digit(self) -> u8 {
        self.0
    }

    pub(super) fn all() -> impl Iterator<Item = Self> {
        (LOWEST_DIGIT..=HIGHEST_DIGIT).map(Self)
    }

    /// This ball's index in [`Ball::all`].
    pub(super) fn index(self) -> usize {
        usize::from(self.0 - LOWEST_DIGIT)
    }
}

/// Three different balls in order: a secret, or a guess at one.
///
/// ```
/// use playline::game::baseball::{Inning, InningError};
///
/// let secret: Inning = "425".parse()?;
/// let score = secret.score("4, 5, 6".parse()?);
/// assert_eq!((score.strikes(), score.balls()), (1, 1));
/// assert_eq!("112".parse::<Inning>(), Err(InningError::RepeatedDigit));
/// # Ok::<(), InningError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Inning([Ball; 3]);

impl Inning {
    /// How many innings there are: 9 × 8 × 7.
    pub const COUNT: usize = DIGITS * (DIGITS - 1) * (DIGITS - 2);

    /// The inning of these balls, unless one is repeated.
    pub fn new(balls: [Ball; 3]) -> Result<Self, InningError> {
        let [a, b, c] = balls;
        if a == b || a == c || b == c {
            return Err(InningError::RepeatedDigit);
        }
        Ok(Self(balls))
    }

    /// Every inning, from 123 to 987.
    pub fn all() -> &'static [Self] {
        static ALL: LazyLock<Vec<Inning>> = LazyLock::new(|| {
            (0..1000).filter_map(|number| format!("{number:03}").parse().ok()).collect()
        });
        &ALL
    }

    /// Draws an inning, each as likely as any other.
    pub fn random(rng: &mut impl Rng) -> Self {
        Self::all()[rng.random_range(0..Self::COUNT)]
    }

    /// The three balls, in order.
    pub fn balls(self) -> [Ball; 3] {
        self.0
    }

    /// What `guess` scores when this inning is the secret.
    pub fn score(self, guess: Self) -> Score {
        let mut score = Score { strikes: 0, balls: 0 };
        for (hidden, guessed) in self.0.into_iter().zip(guess.0) {
            if hidden == guessed {
                score.strikes += 1;
            } else if self.0.contains(&guessed) {
                score.balls += 1;
            }
        }
        score
    }

    /// This inning's index in [`Inning::all`].
    pub(super) fn index(self) -> usize {
        let [first, b, c] = self.0.map(Ball::index);
        // A later ball is counted among the digits that the earlier ones left over.
        let second = b - usize::from(b > first);
        let third = c - usize::from(c > first) - usize::from(c > b);
        (first * (DIGITS - 1) + second) * (DIGITS - 2) + third
    }
}

/// Reads three digits, which spaces or commas may set apart.
impl FromStr for Inning {
    type Err = InningError;

    fn from_str(text: &str) -> Result<Self, InningError> {
        let mut balls = [Ball(1); 3];
        let mut count = 0;
        // The text is not parsed as an integer, since `+123` and `0123` must not be read as 123.
        for character in text.chars().filter(|&c| c != ',' && !c.is_whitespace()) {
            let digit = character.to_digit(10).ok_or(InningError::NotADigit)?;
            let ball = Ball::new(digit as u8).ok_or(InningError::Zero)?;
            if let Some(slot) = balls.get_mut(count) {
                *slot = ball;
            }
            count += 1;
        }
        match count {
            ..3 => Err(InningError::TooShort),
            3 => Self::new(balls),
            _ => Err(InningError::TooLong),
        }
    }
}

impl fmt::Display for Inning {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [a, b, c] = self.0.map(Ball::digit);
        write!(f, "{a}{b}{c}")
    }
}

/// An inning is written as the string that is displayed.
impl Serialize for Inning {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(self)
    }
}

/// Why something is not an inning.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display)]
#[non_exhaustive]
pub enum InningError {
    /// Fewer than three digits.
    #[strum(to_string = "too short")]
    TooShort,
    /// More than three digits.
    #[strum(to_string = "too long")]
    TooLong,
    /// A zero, which is no ball.
    #[strum(to_string = "zero is not allowed")]
    Zero,
    /// The same digit twice.
    #[strum(to_string = "a digit is repeated")]
    RepeatedDigit,
    /// Something other than a digit.
    #[strum(to_string = "not a digit")]
    NotADigit,
}

impl std::error::Error for InningError {}

/// How close a guess came.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct Score {
    strikes: u8,
    balls: u8,
}

impl Score {
    /// The score with these counts, if a guess can earn it.
    ///
    /// ```
    /// use playline::game::baseball::Score;
    ///
    /// assert!(Score::new(1, 2).is_some());
    /// assert!(Score::new(2, 1).is_none()); // the third digit has nowhere else to go
    /// ```
    pub fn new(strikes: u8, balls: u8) -> Option<Self> {
        if strikes.saturating_add(balls) > 3 || (strikes == 2 && balls == 1) {
            return None;
        }
        Some(Self { strikes, balls })
    }

    /// Digits in the right place.
    pub fn strikes(self) -> u8 {
        self.strikes
    }

    /// Digits that the secret has in another place.
    pub fn balls(self) -> u8 {
        self.balls
    }

    /// Whether the guess was the secret.
    pub fn is_win(self) -> bool {
        self.strikes == 3
    }
}

/// A score is displayed in its short form.
///
/// ```
/// use playline::game::baseball::Score;
///
/// assert_eq!(Score::new(1, 2).unwrap().to_string(), "1S 2B");
/// ```
impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&format!("{}S {}B", self.strikes, self.balls))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn index_is_the_place_among_all_innings() {
        let indexes: Vec<_> = Inning::all().iter().map(|inning| inning.index()).collect();
        assert_eq!(indexes, (0..Inning::COUNT).collect::<Vec<_>>());
    }
}
