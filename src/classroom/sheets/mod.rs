//! The results as sheets that Excel opens as they are. These functions wait for the disk.

mod export;
mod grades;
mod labels;
mod rows;
mod text;
mod workbook;

pub use export::{Classes, Export, Sheet};
pub use grades::{Deadline, Grades};
