//! The first guess at the header, each column's role and each row's tick, in that order. The teacher
//! can change every role and every tick.

mod header;
mod roles;
mod ticks;

pub use header::find_header;
pub use roles::guess_roles;
pub use ticks::guess_ticks;
