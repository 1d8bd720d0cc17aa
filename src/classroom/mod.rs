//! What players share. A player is three things, which last for different times:
//!
//! - a *person* (`people.rs`) lasts for good, with a number, a code and a name;
//! - a *seat* (`seats.rs`) lasts for a connection and the hold after it, with the session;
//! - a *member* of the lesson (`lesson/`) lasts for one class, with a shown name and scores.
//!
//! The room (`room.rs`) coordinates them, and the [`Classroom`] is the room behind its lock.

mod class_list;
mod clock;
mod code;
mod contests;
mod enrolment;
mod flood;
mod lesson;
mod lines;
mod listing;
mod name;
mod overview;
mod people;
mod presence;
mod room;
mod seat;
mod seats;
mod section_error;
mod sections;
mod shared;
mod sheets;
mod status;
mod teacher;
mod view;

pub use class_list::{Choices, Entry, ListError, Role, Table};
pub use enrolment::Source;
pub use flood::IN_MEMORY;
pub use lesson::board::Board;
pub use overview::Overview;
pub use room::Settings;
pub use seat::Seat;
pub use section_error::SectionError;
pub use shared::Classroom;
pub use sheets::{Classes, Deadline, Export, Grades, Sheet};
pub use status::Status;
pub use teacher::{NewClass, RoomChange, TeacherError};
pub use view::{RaceView, View};

#[cfg(test)]
pub mod tests;
