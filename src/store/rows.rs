//! What the tables hold. `migrations/4.sql` and `migrations/5.sql` have the columns.
//!
//! Every time is in seconds since 1970, in UTC.

use std::sync::Arc;
use std::time::Duration;

use serde::{Deserialize, Serialize};

use super::ids::{ClassId, ExamId, PlayerId, SectionId};
use crate::game::baseball::Inning;
use crate::session::{ExamScore, League, RaceScore, Report};

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct ClassRow {
    pub class: ClassId,
    pub label: Arc<str>,
    /// Format 1 did not keep the start.
    pub started_at: Option<i64>,
    /// No format before 4 kept the end.
    pub ends_at: Option<i64>,
    pub section: Option<SectionId>,
    /// While the room is closed, a newcomer can only `resume`.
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
#[derive(Clone, Debug, Default, PartialEq)]
pub struct SectionRow {
    pub section: SectionId,
    pub label: Arc<str>,
    /// In the list's order. A player is on one list at most.
    pub listed: Vec<RosterEntry>,
    pub former: Vec<RosterEntry>,
    /// The dates that the teacher's page offers for the grades, as they were typed.
    pub since: Option<Arc<str>>,
    pub until: Option<Arc<str>>,
    pub undo: Option<Arc<Undo>>,
}

impl SectionRow {
    /// The listed students, and then the former ones.
    pub fn entries(&self) -> impl Iterator<Item = &RosterEntry> {
        self.listed.iter().chain(&self.former)
    }
}

/// A student as one list has them.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct RosterEntry {
    pub player: PlayerId,
    /// The student number. It is text, so that `0315` keeps its zero.
    pub number: Option<Arc<str>>,
    /// The list's spelling. The name that a class sees may differ.
    pub name: Arc<str>,
    /// `None` for a student who has been on the list from its start.
    pub listed_at: Option<i64>,
    /// `None` for a listed student, and for one who left before format 5.
    pub left_at: Option<i64>,
}

/// What the last save of a list has replaced. It is stored as JSON, so these field names, and
/// those of the types in it, are part of the format.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Undo {
    pub saved_at: i64,
    /// The section's students before the save.
    pub listed: Vec<RosterEntry>,
    pub former: Vec<RosterEntry>,
    /// The students whom the save took from other sections.
    pub moved: Vec<Move>,
    /// The names that classes saw before the save, for those whom it renamed.
    pub names: Vec<(PlayerId, Arc<str>)>,
    /// The players whom the save created.
    pub created: Vec<PlayerId>,
    /// The class that the save made into a class of this section.
    pub class: Option<ClassId>,
}

/// Where a student was listed before a save took them into another section.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Move {
    pub section: SectionId,
    pub position: usize,
    pub entry: RosterEntry,
}

/// One player in one class. A guest has a stored row only if they were removed or merged.
#[derive(Clone, Debug, PartialEq)]
pub struct MemberRow {
    pub player: PlayerId,
    pub class: ClassId,
    pub name: Option<Arc<str>>,
    /// Whether the teacher has chosen the name.
    pub name_locked: bool,
    pub removed: bool,
    pub arrival: Arrival,
}

/// When a player joined a class. Of two arrivals, the lesser is the earlier.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Arrival {
    /// Formats before 5 kept no time, but only that it was before the class's end.
    InTime,
    At(i64),
    /// The teacher has removed or renamed a player who has not come.
    #[default]
    Never,
}

impl Arrival {
    pub fn is_before_the_end_of(self, class: &ClassRow) -> bool {
        match self {
            Self::InTime => true,
            Self::At(time) => class.ends_at.is_some_and(|end| time <= end),
            Self::Never => false,
        }
    }
}

/// A moment at which a player was there. The register is computed from these.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct VisitRow {
    pub time: i64,
    pub player: PlayerId,
    /// The class that was current, whoever's it was. It settles which of two classes a visit belongs
    /// to, in the second in which one follows the other.
    pub class: ClassId,
}

/// A stretch of time. It includes its first and its last second.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Hours {
    pub first: i64,
    pub last: i64,
}

impl Hours {
    pub fn contains(self, time: i64) -> bool {
        self.first <= time && time <= self.last
    }

    pub fn overlaps(self, other: Self) -> bool {
        self.first <= other.last && other.first <= self.last
    }
}

/// What the teacher has decided about one day of a section's register.
#[derive(Clone, Debug, PartialEq)]
pub struct DayRow {
    pub section: SectionId,
    /// As in `2027-03-02`.
    pub day: Arc<str>,
    /// `None` if there was no class.
    pub hours: Option<Hours>,
    /// The decision overrules the classes up to this one. A later class adds its own hours.
    pub last_class: ClassId,
    /// The end that this class had then. Extending it afterwards adds hours too.
    pub last_class_ends_at: Option<i64>,
}

/// A cell of the register that the teacher has set by hand.
#[derive(Clone, Debug, PartialEq)]
pub struct MarkRow {
    pub section: SectionId,
    pub day: Arc<str>,
    pub player: PlayerId,
    pub present: bool,
}

/// One game that has ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct GameRow {
    /// The class in which it began. A visitor's game has none.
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
    /// False for an erased player, and for those whom an older format gave no rank.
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
    /// The class in which it began. A visitor's exam has none.
    pub class: Option<ClassId>,
    pub player: PlayerId,
    pub finished_at: i64,
    pub score: ExamScore,
}

/// What the teacher has decided about one exam.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ExamDecision {
    pub exam: ExamId,
    /// The student whom the teacher has given it to. `None` while it belongs to whoever sat it.
    pub given_to: Option<PlayerId>,
    /// A void exam counts for nobody.
    pub void: bool,
}

/// An exam as it was sat, with what the teacher has decided about it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct StoredExam {
    pub row: ExamRow,
    pub decision: ExamDecision,
}

impl StoredExam {
    /// Whoever it was given to, or else whoever sat it. That player may have been merged since.
    pub fn holder(&self) -> PlayerId {
        self.decision.given_to.unwrap_or(self.row.player)
    }
}
