//! An exam for a solver: every secret once, so that luck has no part in the total.

use std::collections::HashMap;

use super::{ExamScore, Move, Prompt, Reply};
use crate::game::baseball::{Baseball, Inning, Score};

/// A game that is not won within this many guesses ends unsolved.
const MAX_GUESSES: u32 = 12;
/// The fewest guesses in which any strategy finds every secret. `tests/optimum.rs` proves it.
pub const OPTIMUM: u32 = 2_337;
const _: () = assert!(Inning::COUNT == 504, "OPTIMUM was proved for the digits 1 to 9");

/// Stands for all the clues of a game so far, without listing them. It is `None` before the first
/// guess. After that, it is the number of the previous position, and the score of the guess that
/// was made there.
type Clues = Option<(u16, Score)>;

#[derive(Debug)]
pub struct Exam {
    /// The secrets still to come.
    secrets: Vec<Inning>,
    pub game: Baseball,
    /// The solver's decision tree, as far as it has shown: each position's number and its guess.
    /// It has at most one entry for each of the exam's guesses.
    strategy: HashMap<Clues, (u16, Inning)>,
    position: Clues,
    pub score: ExamScore,
}

impl Exam {
    /// `secrets` are all of them, shuffled.
    pub fn new(mut secrets: Vec<Inning>) -> Self {
        let game = Baseball::new(secrets.pop().expect("there are 504"));
        let score = ExamScore { games: 0, solved: 0, total: 0, worst: 0, repeatable: true };
        Self { secrets, game, strategy: HashMap::new(), position: None, score }
    }

    pub fn guess(&mut self, guess: Inning) -> Reply {
        let score = self.game.guess(guess);
        // A position that is new gets the next number. In one that was reached before, the solver
        // must guess as it did then.
        let next_number = self.strategy.len() as u16;
        let (number, earlier_guess) =
            *self.strategy.entry(self.position).or_insert((next_number, guess));
        if guess != earlier_guess {
            self.score.repeatable = false;
        }
        self.position = Some((number, score));

        let guesses = self.game.guess_count();
        if score.is_win() || guesses == MAX_GUESSES {
            self.score.games += 1;
            if score.is_win() {
                self.score.solved += 1;
            }
            self.score.total += guesses;
            self.score.worst = self.score.worst.max(guesses);
            self.position = None;
            match self.secrets.pop() {
                Some(secret) => self.game = Baseball::new(secret),
                None => return Reply::ExamFinished { score, exam: self.score, student: None },
            }
        }
        Reply::Moved(Move::Baseball(score))
    }

    pub fn has_a_guess(&self) -> bool {
        !self.strategy.is_empty()
    }

    pub fn prompt(&self) -> Prompt {
        Prompt::Exam { game: self.score.games + 1 }
    }
}
