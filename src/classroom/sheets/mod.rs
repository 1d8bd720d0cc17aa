//! The results as sheets that Excel opens as they are. These functions wait for the disk.

mod earned;
mod export;
mod grades;
mod labels;
mod rows;
mod text;
mod workbook;

pub use earned::Term;
pub use export::{Classes, Export, Sheet};
pub use grades::{Deadline, Grades};
