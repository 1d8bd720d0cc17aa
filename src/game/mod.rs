//! The rules, as plain values and functions: no socket, no clock, no global randomness.
//!
//! ```
//! use playline::game::{baseball::{Baseball, Inning}, coach};
//!
//! let mut game = Baseball::new(Inning::random(&mut playline::rand::rng()));
//! while !game.guess(coach::advise(game.clues()).unwrap().guess).is_win() {}
//! assert!(game.guess_count() <= 6);
//! ```

pub mod baseball;
pub mod coach;
mod inning;
pub mod mukchiba;
