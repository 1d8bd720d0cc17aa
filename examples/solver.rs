//! A solver in a few lines: always play the first guess that fits every clue.
//!
//! `cargo run --example solver -- 713` plays it against that secret, beside the coach's advice.

use std::env;

use playline::game::baseball::{Baseball, Inning, InningError};
use playline::game::coach;

fn main() -> Result<(), InningError> {
    let secret = match env::args().nth(1) {
        Some(digits) => digits.parse()?,
        None => Inning::random(&mut playline::rand::rng()),
    };
    let mut game = Baseball::new(secret);
    // A guess that did not fit earlier clues fits no later ones, so one pass is enough.
    for &guess in Inning::all() {
        if game.clues().all(|clue| clue.allows(guess)) && game.guess(guess).is_win() {
            break;
        }
    }
    for coach::Remark { clue, before, after, .. } in coach::review(game.history()) {
        println!("{}  {}  {after:3} left  (the coach: {})", clue.guess, clue.score, before.guess);
    }
    Ok(())
}
