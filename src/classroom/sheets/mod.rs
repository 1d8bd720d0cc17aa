//! The results as sheets that Excel opens as they are. These functions wait for the disk.

mod export;
mod grades;
mod identities;
mod rows;
mod text;
mod workbook;

pub use export::{Classes, Export, Sheet};
pub use grades::Grades;
pub use text::local_time;
