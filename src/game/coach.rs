//! A coach for number baseball. It sees the clues and never the secret.
//!
//! It plays the guess whose answer tells the most, except in twelve early positions where
//! looking further ahead pays. Together they take the fewest guesses that any strategy can.

use std::sync::LazyLock;

use serde::ser::{Serialize, SerializeStruct, Serializer};

use super::baseball::{Ball, Clue, Inning};

/// What the coach makes of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Advice {
    /// How many secrets fit every clue.
    pub candidates: usize,
    /// The guess to play next.
    pub guess: Inning,
}

/// Advice after any clues, or `None` if no secret fits them all.
///
/// ```
/// use playline::game::{baseball::{Clue, Score}, coach};
///
/// let clue = Clue { guess: "123".parse()?, score: Score::new(1, 1).unwrap() };
/// let advice = coach::advise([clue]).unwrap();
/// assert_eq!((advice.candidates, advice.guess.to_string()), (36, "145".into()));
/// # Ok::<(), playline::game::baseball::InningError>(())
/// ```
pub fn advise(clues: impl IntoIterator<Item = Clue>) -> Option<Advice> {
    let mut position = Position::new();
    for clue in clues {
        position.learn(clue);
    }
    position.advice()
}

/// One guess of a game, as the coach sees it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Remark {
    /// The guess and its score.
    pub clue: Clue,
    /// The position before the guess.
    pub before: Advice,
    /// The candidates that it left.
    pub after: usize,
    /// Whether the guess could have been the secret.
    pub possible: bool,
}

/// A remark is written as one flat record, in which `before` is the number of candidates and
/// `coach` is the guess that the coach would have played.
impl Serialize for Remark {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut record = serializer.serialize_struct("Remark", 7)?;
        record.serialize_field("guess", &self.clue.guess)?;
        record.serialize_field("strikes", &self.clue.score.strikes())?;
        record.serialize_field("balls", &self.clue.score.balls())?;
        record.serialize_field("before", &self.before.candidates)?;
        record.serialize_field("after", &self.after)?;
        record.serialize_field("possible", &self.possible)?;
        record.serialize_field("coach", &self.before.guess)?;
        record.end()
    }
}

/// A remark on each of `clues`, which are in the order that they were played. It stops after a
/// clue that no secret fits.
///
/// ```
/// use playline::game::{baseball::Baseball, coach};
///
/// let mut game = Baseball::new("713".parse()?);
/// game.guess("123".parse()?);
/// let remarks = coach::review(game.history());
/// assert_eq!((remarks[0].before.candidates, remarks[0].after), (504, 36));
/// # Ok::<(), playline::game::baseball::InningError>(())
/// ```
pub fn review(clues: impl IntoIterator<Item = Clue>) -> Vec<Remark> {
    let mut position = Position::new();
    let mut remarks: Vec<Remark> = Vec::new();
    for clue in clues {
        let advice = match remarks.last() {
            // Advice takes a search, and it is the same after a guess that ruled nothing out.
            Some(last) if last.after == last.before.candidates => Some(last.before),
            _ => position.advice(),
        };
        let Some(before) = advice else { break };
        let possible = position.candidates.contains(&clue.guess);
        position.learn(clue);
        remarks.push(Remark { clue, before, after: position.candidates.len(), possible });
    }
    remarks
}

/// A clue in the book: the guess, its strikes and its balls.
type BookClue = (&'static str, u8, u8);

/// Where the most telling guess is not the best one, and what is. Lines open with 123 and stand
/// for any opening. `tests/optimum.rs` proves by exhaustive search that nothing does better.
const BOOK: [(&[BookClue], &str); 13] = [
    (&[("123", 0, 1), ("245", 0, 1)], "436"),
    (&[("123", 0, 1), ("245", 0, 2)], "652"),
    (&[("123", 0, 1), ("245", 1, 0)], "267"),
    (&[("123", 0, 1), ("245", 1, 1)], "267"),
    (&[("123", 0, 2)], "245"),
    (&[("123", 0, 2), ("245", 0, 0)], "367"),
    (&[("123", 0, 2), ("245", 0, 1)], "362"),
    (&[("123", 0, 2), ("245", 1, 0)], "671"),
    (&[("123", 1, 0), ("145", 0, 1)], "467"),
    (&[("123", 1, 0), ("145", 1, 1)], "467"),
    (&[("123", 1, 1), ("145", 1, 0)], "267"),
    (&[("123", 2, 0)], "145"),
    // With no clue every guess is as good as any other, so this one only saves the search.
    (&[], "123"),
];

const _: () = assert!(Inning::COUNT == 504, "BOOK was worked out for the digits 1 to 9");

/// What a player knows.
struct Position {
    candidates: Vec<Inning>,
    /// The clues that ruled something out.
    clues: Vec<Clue>,
}

impl Position {
    fn new() -> Self {
        Self { candidates: Inning::all().to_vec(), clues: Vec::new() }
    }

    /// Rules out the secrets that would not have given `clue`.
    fn learn(&mut self, clue: Clue) {
        let before = self.candidates.len();
        self.candidates.retain(|&secret| clue.allows(secret));
        if self.candidates.len() < before {
            self.clues.push(clue);
        }
    }

    fn advice(&self) -> Option<Advice> {
        let guess = match self.candidates[..] {
            [] => return None,
            [first] | [first, _] => first,
            _ => self.book_guess().or_else(|| self.most_telling_guess())?,
        };
        Some(Advice { candidates: self.candidates.len(), guess })
    }

    /// Digits have no meaning of their own. This renames them so that 123 becomes the player's
    /// opening, which makes every opening lead to the same game.
    fn renaming(&self) -> impl Fn(Inning) -> Option<Inning> {
        let opening = match self.clues.first() {
            Some(clue) => clue.guess.balls(),
            None => Inning::all()[0].balls(),
        };
        let others = Ball::all().filter(|ball| !opening.contains(ball));
        let names: Vec<Ball> = opening.into_iter().chain(others).collect();
        move |inning| Inning::new(inning.balls().map(|ball| names[ball.index()])).ok()
    }

    /// The guess that `BOOK` gives, if the clues so far are one of its lines.
    fn book_guess(&self) -> Option<Inning> {
        let rename = self.renaming();
        let read = |text: &str| rename(text.parse().ok()?);
        let is_same_clue = |(&(guess, strikes, balls), clue): (&BookClue, &Clue)| {
            clue.score.strikes() == strikes
                && clue.score.balls() == balls
                && read(guess) == Some(clue.guess)
        };
        for (line, best) in BOOK {
            if line.len() == self.clues.len() && line.iter().zip(&self.clues).all(is_same_clue) {
                return read(best);
            }
        }
        None
    }

    /// The guess that leaves the least doubt. Ties go to one that could win, then to the first.
    fn most_telling_guess(&self) -> Option<Inning> {
        let candidates: Vec<usize> = self.candidates.iter().map(|secret| secret.index()).collect();
        Inning::all().iter().copied().filter_map(self.renaming()).min_by_key(|guess| {
            let answers = &ANSWERS[guess.index()];
            // The candidates that give the same answer form a group.
            let mut groups = [0; 16];
            for &secret in &candidates {
                groups[usize::from(answers[secret])] += 1;
            }
            let doubt: u64 = groups.iter().map(|&size| DOUBT[size]).sum();
            let cannot_win = groups[WIN] == 0;
            (doubt, cannot_win)
        })
    }
}

/// What each guess scores against each secret, as 4 × strikes + balls. Looking it up is several
/// times faster than scoring it again.
static ANSWERS: LazyLock<Vec<Vec<u8>>> = LazyLock::new(|| {
    let answers = |&guess: &Inning| {
        let scores = Inning::all().iter().map(|secret| secret.score(guess));
        scores.map(|score| 4 * score.strikes() + score.balls()).collect()
    };
    Inning::all().iter().map(answers).collect()
});

/// The answer to a guess that is the secret.
const WIN: usize = 4 * 3;

/// The bits that are still unknown in a group of n secrets, which is n·log₂n. They are counted in
/// millionths, so that ties are exact.
static DOUBT: LazyLock<Vec<u64>> = LazyLock::new(|| {
    let bits = |size: f64| size * size.max(1.0).log2();
    (0..=Inning::COUNT).map(|size| (bits(size as f64) * 1e6).round() as u64).collect()
});
