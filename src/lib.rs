//! A telnet line server for classrooms, and the rules of the games that it serves.
//!
//! [`game`] is the part to call from a program of your own.

pub mod game;

/// The version of `rand` whose generators the rules accept.
pub use rand;
