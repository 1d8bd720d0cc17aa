//! How a player joins the class, and under what name.

use std::sync::Arc;

use super::Room;
use super::participant::Admission;
use crate::classroom::name::Name;
use crate::classroom::seats::SeatState;
use crate::session::Notice;
use crate::store::{Arrival, Change, MemberRow, PlayerId, SectionId, VisitRow};

/// The class had a player's name already, so they are shown with a number after it.
pub(super) struct NameClash {
    pub taken: Arc<str>,
    pub shown_as: Arc<str>,
}

impl Room {
    /// Everyone who is connected, except the visitors.
    pub(super) fn audience(&self) -> Vec<PlayerId> {
        let mut ids = self.seats.ids(SeatState::is_connected);
        ids.retain(|&id| !self.participant(id).is_a_visitor());
        ids
    }

    pub(super) fn tell_the_class(&self, notice: &Notice) {
        for id in self.audience() {
            self.tell(id, notice.clone());
        }
    }

    pub(super) fn tell(&self, id: PlayerId, notice: Notice) {
        if let Some(seat) = self.seats.get(id) {
            seat.tell(notice);
        }
    }

    /// The player under whose number the games on this seat are stored. That is `id`, unless the
    /// seat came from someone who was merged into `id`.
    pub(super) fn signed_in_as(&self, id: PlayerId) -> PlayerId {
        self.seats.get(id).and_then(|seat| seat.merged_player).unwrap_or(id)
    }

    /// The code that whoever is on a player's seat may be told.
    pub(super) fn own_code(&self, id: PlayerId) -> Option<String> {
        if self.seats.get(id).is_some_and(|seat| seat.code_withheld) {
            return None;
        }
        Some(self.people.get(self.signed_in_as(id))?.code()?.to_string())
    }

    /// Whether another member has `name`, or a student of the class who has not come yet.
    pub(super) fn is_taken(&self, name: &Name, except: Option<PlayerId>) -> bool {
        self.class.has_namesake(name, except)
            || self.class.row().section.is_some_and(|it| self.is_shown_in(it, name, except))
    }

    /// Whether it is any student's name: as their list spells it, or as classes see it.
    pub(super) fn is_a_listed_name(&self, name: &Name) -> bool {
        self.sections.have_name(name)
            || self.sections.iter().any(|row| self.is_shown_in(row.section, name, None))
    }

    /// Whether classes see a student of `section` under `name`.
    pub(super) fn is_shown_in(
        &self,
        section: SectionId,
        name: &Name,
        except: Option<PlayerId>,
    ) -> bool {
        let Some(row) = self.sections.get(section) else { return false };
        let others = row.listed.iter().filter(|entry| Some(entry.player) != except);
        let mut names = others.filter_map(|entry| self.people.get(entry.player)?.name());
        names.any(|other| other.folded() == name.folded())
    }

    /// Names or renames a player, in this class and the later ones.
    pub(super) fn set_name(&mut self, id: PlayerId, name: &Name) {
        if self.participant(id).is_named() {
            self.record(Change::Renamed(id, name.text()));
            return;
        }
        let code = self.people[id].code().unwrap_or_else(|| self.people.unused_code());
        self.record(Change::Named(id, name.text(), code));
        self.seats.release_guest(id);
        self.record_playing(id);
    }

    /// Puts a player who is here in the class, if they may be in it.
    pub(super) fn join(&mut self, id: PlayerId) -> Option<NameClash> {
        let clash = match self.participant(id).admission() {
            Admission::MayJoin => self.assign_display_name(id),
            Admission::Member => None,
            Admission::Visitor | Admission::ShutOut => return None,
        };
        if self.class.member_row(id).arrival == Arrival::Never {
            let time = self.time_of_visit();
            self.change_member_row(id, |row| row.arrival = Arrival::At(time));
            // Anyone with a name may turn out to be a student, whose register then needs this.
            if self.participant(id).is_named() {
                self.record_visit(id);
            }
        }
        clash
    }

    /// Stores a student's first line of each minute, whatever class is running.
    pub(super) fn note_visit(&mut self, id: PlayerId) {
        if !self.sections.was_ever_enrolled(id) {
            return;
        }
        let this_minute = Some((self.class.id(), self.time_of_visit() / 60));
        let seat = &mut self.seats[id];
        if seat.last_visit != this_minute && self.store.has_room() {
            seat.last_visit = this_minute;
            self.record_visit(id);
        }
    }

    pub(super) fn record_visit(&mut self, id: PlayerId) {
        let player = self.signed_in_as(id);
        let time = self.time_of_visit();
        self.record(Change::Visit(VisitRow { time, player, class: self.class.id() }));
    }

    /// The time to store for a visit. It is now, except in the very second in which the class ends.
    /// The class's hours include that second, so that a visit just before the teacher pressed
    /// **End** counts. A visit just after must not count, and so is stored one second later.
    fn time_of_visit(&self) -> i64 {
        let now = self.now();
        if self.class.row().ends_at == Some(now) { now + 1 } else { now }
    }

    /// Makes a player a member, under their own name. If someone in the class has that name
    /// already, the player gets a number after it.
    pub(super) fn assign_display_name(&mut self, id: PlayerId) -> Option<NameClash> {
        let Some(own_name) = self.people.get(id)?.name().cloned() else {
            self.change_member_row(id, |row| row.name = None);
            return None;
        };
        let mut number = 1;
        while self.is_taken(&own_name.display_name(number), Some(id)) {
            number += 1;
        }
        let shown_as = own_name.display_name(number).text();
        self.change_member_row(id, |row| row.name = Some(shown_as.clone()));
        if number == 1 {
            return None;
        }
        Some(NameClash { taken: own_name.display_name(1).text(), shown_as })
    }

    /// Changes a player's row in this class. A player who is not a member yet becomes one.
    pub(super) fn change_member_row(&mut self, id: PlayerId, change: impl FnOnce(&mut MemberRow)) {
        let old = self.class.member_row(id);
        let mut row = old.clone();
        change(&mut row);
        if row.name.is_none() && row.removed == old.removed {
            // A guest's row stays in memory only. A script can reconnect as a new guest without
            // end, and storing each would fill the file.
            self.class.apply(&Change::Member(row), &self.people, &self.sections);
        } else if row != old {
            self.record(Change::Member(row));
        }
    }
}
