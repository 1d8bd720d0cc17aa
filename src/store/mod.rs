//! Results, names and codes, in SQLite.
//!
//! Whatever is kept arrives as a [`Change`]. Players never wait for the disk: their changes join a
//! queue, which a thread of its own writes (write-behind). Whoever reads gets a [`Snapshot`].

mod cells;
mod code;
mod database;
mod error;
mod file;
mod format;
mod ids;
mod rescue;
mod rows;
mod snapshot;
mod statements;
mod writer;

pub use code::Code;
pub use error::FileError;
pub use ids::{ClassId, PlayerId, SectionId};
pub use rows::*;
pub use snapshot::{Contents, Snapshot};
pub use writer::Store;
