//! What a player is to the class. Every rule about who may join, who is told what, and whom the
//! teacher can find, asks here.

use std::sync::Arc;

use super::Room;
use crate::classroom::class::member::Member;
use crate::classroom::class::scorecard::Scorecard;
use crate::store::PlayerId;

/// Whether a player is in the class, or may join it. The first row that fits the player decides:
///
/// | the player | the class | admission |
/// |---|---|---|
/// | has joined it, and was removed | any | `Visitor` |
/// | has joined it | any | `Member` |
/// | is on a section's list | is another section's | `Visitor` |
/// | is on a section's list | is theirs, or has no section | `MayJoin` |
/// | has a name | has no section | `MayJoin` |
/// | is anyone else | is open | `MayJoin` |
/// | is anyone else | is closed | `ShutOut` |
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Admission {
    Member,
    /// Their next line makes them a member.
    MayJoin,
    /// They can play and sit the exam, but the class neither shows them nor tells them anything.
    Visitor,
    /// They can do little but `resume` as someone who may join.
    ShutOut,
}

/// One player, as the room sees them. The room need not know the player at all.
#[derive(Clone, Copy)]
pub(super) struct Participant<'a> {
    room: &'a Room,
    id: PlayerId,
}

impl Room {
    pub(super) fn participant(&self, id: PlayerId) -> Participant<'_> {
        Participant { room: self, id }
    }

    /// The last two rows of the table: someone whom neither the class nor any list has.
    pub(super) fn admission_of_a_stranger(&self) -> Admission {
        if self.class.row().open { Admission::MayJoin } else { Admission::ShutOut }
    }
}

impl<'a> Participant<'a> {
    pub fn admission(self) -> Admission {
        if let Some(member) = self.member() {
            return if member.removed { Admission::Visitor } else { Admission::Member };
        }
        match (self.room.sections.section_of(self.id), self.room.class.row().section) {
            (Some(own), Some(meeting)) if own != meeting => Admission::Visitor,
            (Some(_), _) => Admission::MayJoin,
            (None, None) if self.is_named() => Admission::MayJoin,
            (None, _) => self.room.admission_of_a_stranger(),
        }
    }

    pub fn is_a_visitor(self) -> bool {
        self.admission() == Admission::Visitor
    }

    /// This includes a member who was removed.
    pub fn member(self) -> Option<&'a Member> {
        self.room.class.member(self.id)
    }

    pub fn is_removed(self) -> bool {
        self.member().is_some_and(|member| member.removed)
    }

    pub fn is_named(self) -> bool {
        self.room.people.get(self.id).is_some_and(|person| person.name().is_some())
    }

    /// Whether a section's list has them now.
    pub fn is_enrolled(self) -> bool {
        self.room.sections.section_of(self.id).is_some()
    }

    pub fn is_connected(self) -> bool {
        self.room.seats.connected(self.id).is_some()
    }

    /// Whether they have joined this class, or are connected and not a visitor.
    pub fn is_here(self) -> bool {
        self.member().is_some() || (self.is_connected() && !self.is_a_visitor())
    }

    /// Whether they have a name or a game in this class, and so a row in its `players.csv`.
    pub fn has_name_or_games(self) -> bool {
        self.member().is_some_and(|it| it.name.is_some() || it.scorecard != Scorecard::default())
    }

    /// Whether the teacher can find them. That is everyone but a guest who has left with no game,
    /// and a player who was merged into someone else.
    pub fn is_known(self) -> bool {
        let people = &self.room.people;
        people.get(self.id).is_some()
            && !people.merges().is_merged(self.id)
            && (self.is_named() || self.is_connected() || self.has_name_or_games())
    }

    /// Whether only the teacher may change their name.
    pub fn name_is_locked(self) -> bool {
        self.is_enrolled() || self.member().is_some_and(|it| it.name_locked || it.removed)
    }

    /// The name that this class shows for them. If it shows none yet, this is their own name.
    pub fn name(self) -> Option<Arc<str>> {
        match self.member().and_then(|member| member.name.as_ref()) {
            Some(name) => Some(name.text()),
            None => self.room.people.shown_as(self.id),
        }
    }
}
