//! Results, names and codes, in SQLite.
//!
//! Whatever is kept arrives as a [`Change`]. Players never wait for the disk: their changes join a
//! queue, which a thread of its own writes (write-behind). Whoever reads gets a [`Snapshot`].
//!
//! The file holds what happened and what the teacher decided. It holds no score, rank or total:
//! the classroom computes those.
//!
//! Three words recur here:
//!
//! - The file's *format* is the version of its tables. `format.rs` brings an older one up to date.
//! - Its *stamp* is a random number that every write replaces. The server checks it to see that the
//!   file is still the one that it wrote last.
//! - A *rescue* is a file in which a stopping server leaves the changes that it could not write.

mod cells;
mod change;
mod code;
mod database;
mod error;
mod file;
mod format;
mod ids;
mod keys;
mod merges;
mod replay;
mod rescue;
mod rows;
mod snapshot;
mod statements;
mod writer;

pub use change::Change;
pub use code::Code;
pub use error::FileError;
pub use ids::{ClassId, ExamId, PlayerId, SectionId};
pub use merges::Merges;
pub use rows::*;
pub use snapshot::{Contents, Snapshot};
pub use writer::{Store, Writer};
