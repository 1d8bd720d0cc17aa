//! What players share. It has four parts, each with its own state:
//!
//! | part | owns | lasts |
//! |---|---|---|
//! | `people` | who someone is: a guest, or a name with a code | for good |
//! | `sections` | lists of students, and the plan for saving one | a term |
//! | `class` | who is in this meeting, their scores, the race, its end | one meeting |
//! | `seats` | connections, held games, fairness between addresses | a connection and its hold |
//!
//! The room (`room/`) coordinates them, and the [`Classroom`] is the room behind its lock.
//!
//! Two more parts keep no state. `term` computes the registers and what each student has earned from
//! the stored results, and `sheets` writes those as files.

mod class;
mod class_list;
mod error;
mod name;
mod people;
mod room;
mod seats;
mod sections;
mod shares;
mod sheets;
mod term;

pub use class::board::Board;
pub use class_list::{Choices, ListError, Role, Table};
pub use error::TeacherError;
#[cfg(test)]
pub use room::tests;
pub use room::{
    Classroom, ExamChange, Holder, NewClass, Overview, RoomChange, SaveMode, Seat, Settings,
    Source, Status, View,
};
pub use sections::plan::Answers;
pub use sheets::{Classes, Export, Grades, Sheet, local_time};
pub use term::Period;
