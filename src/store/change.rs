//! The ways in which the results change.

use std::sync::Arc;

use super::code::Code;
use super::ids::{ClassId, PlayerId, SectionId};
use super::rows::*;

/// Nothing that is kept changes in any other way, in the room or in the file. A start reads the
/// file back as a series of these. So what is shown is what is stored.
///
/// A row replaces the one that has its key. Every change but a game and an exam can be made twice
/// with the same result (it is idempotent).
#[derive(Clone)]
pub enum Change {
    /// A guest, or a new student, gets a name and a code.
    Named(PlayerId, Arc<str>, Code),
    /// A player gets another name to bring to each class.
    Renamed(PlayerId, Arc<str>),
    /// A player's code is replaced.
    NewCode(PlayerId, Code),
    /// Whether a player has a game under way, which a restart would lose.
    Playing(PlayerId, bool),
    /// The rows and the code of `from` count for `into`. A guest's code is stored from here on.
    Merged {
        from: PlayerId,
        into: PlayerId,
        guest_code: Option<Code>,
    },
    Unmerged(PlayerId),
    /// These players lose their names, codes and visits. Their games stay, as those of guests.
    Erased(Arc<[PlayerId]>),
    Section(Arc<SectionRow>),
    SectionErased(SectionId),
    /// The current class changes, or a class with a higher number begins.
    Class(ClassRow),
    /// A class becomes a section's, or stops being one's.
    ClassAssigned(ClassId, Option<SectionId>),
    Member(MemberRow),
    Race(RaceRow),
    Entrant(EntrantRow),
    Game(GameRow),
    Exam(ExamRow),
    Visit(VisitRow),
    Day(DayRow),
    /// A day of the register has the hours of its classes again.
    DayRestored(SectionId, Arc<str>),
    Mark(MarkRow),
    /// These players' cells on a day of the register follow from their visits again.
    MarksCleared(SectionId, Arc<str>, Arc<[PlayerId]>),
    ExamDecided(ExamDecision),
}
