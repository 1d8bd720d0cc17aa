//! Muk-chi-ba (묵찌빠): win the turn at rock-paper-scissors, then have your hand matched.

use rand::{Rng, RngExt};
use serde::{Deserialize, Serialize};
use strum::Display;

/// A hand. Its number and its Korean name depend on the [`Phase`].
///
/// ```
/// assert_eq!(playline::game::mukchiba::Hand::Rock.to_string(), "rock");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Display, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Hand {
    /// 바위, or 묵.
    Rock,
    /// 가위, or 찌.
    Scissors,
    /// 보, or 빠.
    Paper,
}

impl Hand {
    /// Draws a hand, each as likely as any other.
    pub fn random(rng: &mut impl Rng) -> Self {
        [Self::Rock, Self::Scissors, Self::Paper][rng.random_range(0..3)]
    }

    /// Whether this hand wins a throw against `other`.
    pub fn beats(self, other: Self) -> bool {
        matches!(
            (self, other),
            (Self::Rock, Self::Scissors)
                | (Self::Scissors, Self::Paper)
                | (Self::Paper, Self::Rock)
        )
    }
}

/// One of the two who play.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Side {
    /// 사용자.
    Player,
    /// 컴퓨터.
    Computer,
}

/// Where a game stands. It is all the state that a game has.
///
/// ```
/// use playline::game::mukchiba::{Hand, Phase, Side, Throw};
///
/// let turn = Phase::Turn(Side::Player);
/// assert_eq!(Phase::Opening.throw(Hand::Rock, Hand::Scissors), Throw::Next(turn));
/// assert_eq!(turn.throw(Hand::Paper, Hand::Paper), Throw::Won(Side::Player));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Phase {
    /// Rock-paper-scissors, to settle who holds the first turn.
    Opening,
    /// Muk-chi-ba proper: this side holds the turn.
    Turn(Side),
}

/// What a throw leads to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Throw {
    /// The game goes on, in this phase.
    Next(Phase),
    /// The game is over, and this side has won it.
    Won(Side),
}

impl Phase {
    /// The hands that 1, 2 and 3 stand for. Each phase follows the order of its own chant.
    ///
    /// ```
    /// use playline::game::mukchiba::{Hand, Phase, Side};
    ///
    /// assert_eq!(Phase::Opening.hands()[0], Hand::Scissors);
    /// assert_eq!(Phase::Turn(Side::Player).hands()[0], Hand::Rock);
    /// ```
    pub fn hands(self) -> [Hand; 3] {
        match self {
            Self::Opening => [Hand::Scissors, Hand::Rock, Hand::Paper],
            Self::Turn(_) => [Hand::Rock, Hand::Scissors, Hand::Paper],
        }
    }

    /// Plays one hand against the other.
    pub fn throw(self, player: Hand, computer: Hand) -> Throw {
        match self {
            Self::Opening if player == computer => Throw::Next(Self::Opening),
            Self::Turn(holder) if player == computer => Throw::Won(holder),
            _ if player.beats(computer) => Throw::Next(Self::Turn(Side::Player)),
            _ => Throw::Next(Self::Turn(Side::Computer)),
        }
    }

    /// The phase after the player shows something that is no hand: it costs them the turn.
    pub fn after_foul(self) -> Self {
        match self {
            Self::Opening => Self::Opening,
            Self::Turn(_) => Self::Turn(Side::Computer),
        }
    }
}
