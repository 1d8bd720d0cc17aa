//! A telnet line server for classrooms, and the rules of the games that it serves.
//!
//! [`game`] is the part to call from a program of your own. The server is the `playline`
//! command, and `docs/architecture.md` is the map of its code.

mod app;
mod bots;
mod classroom;
pub mod game;
mod metrics;
mod net;
mod os;
mod session;
mod store;
mod web;

#[doc(hidden)]
pub use app::cli::main;
/// The version of `rand` whose generators the rules accept.
pub use rand;
