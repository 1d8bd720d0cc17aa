//! Who is in the class, and under what name.

use std::sync::Arc;

use super::Room;
use crate::classroom::name::Name;
use crate::classroom::seats::SeatState;
use crate::session::Notice;
use crate::store::{AttendanceRow, Change, PlayerId, SectionId, SectionRow};

/// What a person is to the class.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Admission {
    Member,
    MayJoin,
    /// A student of another section, or whoever was removed. They can play and sit the exam, but
    /// the class neither shows nor tells them anything.
    Visitor,
    /// The room is closed to them.
    ShutOut,
}

impl Room {
    pub(super) fn admission(&self, id: PlayerId) -> Admission {
        if let Some(member) = self.class.member(id) {
            return if member.removed { Admission::Visitor } else { Admission::Member };
        }
        match (self.sections.section_of(id), self.class.row().section) {
            (Some(own), Some(meeting)) if own != meeting => Admission::Visitor,
            (Some(_), _) => Admission::MayJoin,
            (None, None) if self.is_named(id) => Admission::MayJoin,
            (None, _) if self.class.row().open => Admission::MayJoin,
            (None, _) => Admission::ShutOut,
        }
    }

    /// Everyone does but a visitor.
    pub(super) fn hears_the_class(&self, id: PlayerId) -> bool {
        self.admission(id) != Admission::Visitor
    }

    /// Everyone who is connected, except the visitors.
    pub(super) fn audience(&self) -> Vec<PlayerId> {
        let mut ids = self.seats.ids(SeatState::is_connected);
        ids.retain(|&id| self.hears_the_class(id));
        ids
    }

    pub(super) fn tell_the_class(&self, notice: &Notice) {
        self.audience().into_iter().for_each(|id| self.tell(id, notice.clone()));
    }

    pub(super) fn tell(&self, id: PlayerId, notice: Notice) {
        if let Some(seat) = self.seats.get(id) {
            seat.tell(notice);
        }
    }

    pub(super) fn is_named(&self, id: PlayerId) -> bool {
        self.people.get(id).is_some_and(|person| person.name().is_some())
    }

    pub(super) fn is_listed(&self, id: PlayerId) -> bool {
        self.sections.place(id).is_some()
    }

    pub(super) fn is_removed(&self, id: PlayerId) -> bool {
        self.class.member(id).is_some_and(|member| member.removed)
    }

    pub(super) fn has_a_row(&self, id: PlayerId) -> bool {
        self.class.member(id).is_some_and(|member| member.has_a_row())
    }

    /// A player's name as the class shows it, or else as they bring it.
    pub(super) fn name(&self, id: PlayerId) -> Option<Arc<str>> {
        let shown = self.class.member(id).and_then(|member| member.name.as_ref().map(Name::text));
        shown.or_else(|| Some(self.people.get(id)?.name()?.label(1).text()))
    }

    pub(super) fn name_is_locked(&self, id: PlayerId) -> bool {
        self.is_listed(id) || self.class.member(id).is_some_and(|it| it.name_locked || it.removed)
    }

    /// The code, as its owner may be told it.
    pub(super) fn own_code(&self, id: PlayerId) -> Option<String> {
        let withheld = self.seats.get(id).is_some_and(|seat| seat.code_withheld);
        self.people.get(id)?.code().filter(|_| !withheld).map(|code| code.to_string())
    }

    /// Whether another member has `name`, or a student of the class who has not come yet.
    pub(super) fn is_taken(&self, name: &Name, except: PlayerId) -> bool {
        self.class.has_namesake(name, except)
            || self.is_a_label_in(self.class.row().section, name, except)
    }

    /// Whether it is any student's: as their list spells it, or as classes see it.
    pub(super) fn is_a_listed_name(&self, name: &Name) -> bool {
        let is_a_label = |row: &Arc<SectionRow>| {
            self.is_a_label_in(Some(row.section), name, PlayerId::default())
        };
        self.sections.have_name(name) || self.sections.iter().any(is_a_label)
    }

    pub(super) fn is_a_label_in(
        &self,
        section: Option<SectionId>,
        name: &Name,
        except: PlayerId,
    ) -> bool {
        let places = section.and_then(|it| self.sections.get(it)).map_or(&[][..], |it| &it.listed);
        let others = places.iter().filter(|place| place.player != except);
        let mut labels = others.filter_map(|place| self.people.get(place.player)?.name());
        labels.any(|label| label.folded() == name.folded())
    }

    /// Names or renames a player, in this class and the later ones.
    pub(super) fn set_name(&mut self, id: PlayerId, name: &Name) {
        if self.is_named(id) {
            return self.record(Change::Renamed(id, name.text()));
        }
        let code = self.people[id].code().unwrap_or_else(|| self.people.unused_code());
        self.record(Change::Named(id, name.text(), code));
        self.seats.release_guest(id);
        self.record_playing(id);
    }

    /// Puts a player in the class, if they may be in it. Gives the name that they brought, if the
    /// class had it already.
    pub(super) fn join(&mut self, id: PlayerId) -> Option<Arc<str>> {
        let taken = (self.admission(id) == Admission::MayJoin).then(|| self.show(id)).flatten();
        if self.admission(id) == Admission::Member && self.class.is_running(self.now()) {
            self.change_attendance(id, |row| row.attended = true);
        }
        taken
    }

    /// Shows a player under the name that they bring. If that is taken they get a number after it,
    /// and this gives the name that was taken.
    pub(super) fn show(&mut self, id: PlayerId) -> Option<Arc<str>> {
        let brought = self.people.get(id)?.name().cloned();
        let mut labels = brought.iter().flat_map(|name| (1..).map(|nth| (nth, name.label(nth))));
        let (nth, label) = labels.find(|(_, label)| !self.is_taken(label, id)).unzip();
        self.change_attendance(id, |row| row.name = label.as_ref().map(Name::text));
        brought.as_ref().filter(|_| nth > Some(1)).map(|name| name.label(1).text())
    }

    pub(super) fn change_attendance(
        &mut self,
        id: PlayerId,
        change: impl FnOnce(&mut AttendanceRow),
    ) {
        let old = self.class.attendance(id);
        let mut row = old.clone();
        change(&mut row);
        if row.name.is_none() && row.removed == old.removed {
            // A guest's coming is not worth a row, since a script can be a new one at any rate.
            self.class.apply(&Change::Attendance(row));
        } else if row != old {
            self.record(Change::Attendance(row));
        }
    }

    /// Whether any list has them, or had.
    pub(super) fn is_a_student(&self, id: PlayerId) -> bool {
        self.sections.ever_of(id).next().is_some()
    }
}
