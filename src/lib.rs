//! A telnet line server for classrooms, and the rules of the games that it serves.
//!
//! [`game`] is the part to call from a program of your own. The server is the `playline`
//! command, and `docs/architecture.md` is the map of its code.

// Each module imports only from those below it. The blank lines keep rustfmt from sorting them.
mod cli;

mod app;

mod config;

mod logging;

mod server;

mod web;

mod console;

mod bots;

mod net;

mod connection;

mod classroom;

mod store;

mod metrics;

mod system;

mod wire;

mod text;

mod session;

pub mod game;

#[doc(hidden)]
pub use cli::main;
/// The version of `rand` whose generators the rules accept.
pub use rand;
