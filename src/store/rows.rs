//! What the tables hold, and the ways in which that changes. `migrations/4.sql` has the columns.
//!
//! Every time is in seconds since 1970, in UTC.

use std::sync::Arc;
use std::time::Duration;

use serde::Serialize;

use super::code::Code;
use super::ids::{ClassId, PlayerId, SectionId};
use crate::game::baseball::Inning;
use crate::session::{ExamScore, League, RaceScore, Report};

/// The room and the file both change by these alone, and a start replays the file as these. So
/// what is shown is what is stored.
///
/// A row replaces the one with its key. All but a game and an exam can be made twice with the same
/// result (they are idempotent).
#[derive(Clone)]
pub enum Change {
    /// A guest, or a new student, gets a name and a code.
    Named(PlayerId, Arc<str>, Code),
    /// The name that they bring to each class.
    Renamed(PlayerId, Arc<str>),
    /// It voids all their other codes.
    NewCode(PlayerId, Code),
    /// The code of someone who was merged into them.
    MergedCode(PlayerId, Code),
    /// Whether a game is under way, which a restart would lose.
    Playing(PlayerId, bool),
    /// The results and codes of `from` become those of `into`.
    Merged {
        from: PlayerId,
        into: PlayerId,
    },
    /// Their name and codes go. Their results stay, as a guest's.
    Erased(PlayerId),
    Section(Arc<SectionRow>),
    SectionErased(SectionId),
    /// One with a higher number than any before it begins.
    Class(ClassRow),
    /// A class that had no section becomes one's.
    ClassAssigned(ClassId, SectionId),
    Attendance(AttendanceRow),
    Race(RaceRow),
    Entrant(EntrantRow),
    Game(GameRow),
    Exam(ExamRow),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ClassRow {
    pub class: ClassId,
    pub label: Arc<str>,
    /// Format 1 did not keep the start, and no format before 4 the end.
    pub started_at: Option<i64>,
    pub ends_at: Option<i64>,
    pub section: Option<SectionId>,
    /// While it is closed, a newcomer can only `resume`.
    #[serde(skip)]
    pub open: bool,
    /// Whether the board shows names.
    #[serde(skip)]
    pub names_shown: bool,
    /// The teacher's choice, where it differs from `--coach`.
    #[serde(skip)]
    pub coach: Option<bool>,
}

/// A section, with everyone who is or was on its list.
#[derive(Clone, Debug, PartialEq)]
pub struct SectionRow {
    pub section: SectionId,
    pub label: Arc<str>,
    /// In the list's order. A player is on one list at most.
    pub listed: Vec<Place>,
    pub former: Vec<Place>,
}

/// A student as one list has them.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Place {
    pub player: PlayerId,
    /// The student number. It is text, so that `0315` keeps its zero.
    pub number: Option<Arc<str>>,
    /// The list's spelling. The name that a class sees may differ.
    pub name: Arc<str>,
}

/// One player in one class. A guest has one only if they were removed.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct AttendanceRow {
    pub player: PlayerId,
    pub class: ClassId,
    pub name: Option<Arc<str>>,
    /// The teacher has chosen the name.
    pub name_locked: bool,
    pub removed: bool,
    /// They were there before the class's end.
    pub attended: bool,
}

/// One game that has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameRow {
    /// The one in which it began. `None` for a visitor's.
    pub class: Option<ClassId>,
    pub player: PlayerId,
    pub finished_at: i64,
    pub duration: Duration,
    pub report: Report,
}

#[derive(Clone, Debug, PartialEq)]
pub struct RaceRow {
    pub class: ClassId,
    /// From 1 in each class.
    pub race: u32,
    pub started_at: i64,
    /// The time allowed.
    pub seconds: u32,
    pub secrets: Arc<[Inning]>,
    /// `None` while it runs.
    pub ended_at: Option<i64>,
}

/// One player in one race.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct EntrantRow {
    pub class: ClassId,
    pub race: u32,
    pub player: PlayerId,
    /// False for a second attempt, which a merge can reveal, and for a latecomer in format 3.
    pub ranked: bool,
    pub score: RaceScore,
    /// From the race's start to the last solved game.
    pub time: Duration,
}

impl EntrantRow {
    pub fn league(&self) -> League {
        if self.score.scripted { League::Scripts } else { League::People }
    }
}

/// One attempt at the exam, finished or not.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExamRow {
    pub class: Option<ClassId>,
    pub player: PlayerId,
    pub finished_at: i64,
    pub score: ExamScore,
}

impl SectionRow {
    pub fn places(&self) -> impl Iterator<Item = &Place> {
        self.listed.iter().chain(&self.former)
    }
}
