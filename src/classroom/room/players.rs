//! What the teacher can do about one player: rename, remove, let back in, give a new code, merge.

use std::net::IpAddr;

use tracing::info;

use super::Room;
use super::participant::Admission;
use super::shared::Classroom;
use crate::classroom::error::TeacherError;
use crate::classroom::name::Name;
use crate::session::{CloseReason, Notice, Refusal};
use crate::store::{Arrival, Change, Code, PlayerId, VisitRow};

impl Classroom {
    /// Changes the name that this class and the later ones see. It never changes a list. The player
    /// cannot change it back during this class, and a listed student never can.
    pub fn rename(&self, id: PlayerId, text: &str) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        room.check_known(id)?;
        let name = room.people.check_name(text).map_err(TeacherError::BadName)?;
        if !room.participant(id).is_enrolled() && room.is_a_listed_name(&name) {
            return Err(TeacherError::BadName(Refusal::NameListed));
        }
        if room.is_taken_for(id, &name) {
            return Err(TeacherError::BadName(Refusal::NameTaken));
        }
        room.rename(id, &name);
        Ok(())
    }

    /// Gives a student the name that their list has, with a number if a classmate is shown under it.
    pub fn restore_name(&self, id: PlayerId) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        room.check_known(id)?;
        let (section, entry) = room.sections.entry_of(id).ok_or(TeacherError::NotListed)?;
        let list_name = Name::unchecked(entry.name.clone());
        let mut number = 1;
        while room.is_shown_in(section.section, &list_name.display_name(number), Some(id)) {
            number += 1;
        }
        room.rename(id, &list_name.display_name(number));
        Ok(())
    }

    pub fn remove(&self, id: PlayerId) -> Result<(), TeacherError> {
        if self.remove_all(&[id], None) == 0 {
            return Err(TeacherError::UnknownPlayer);
        }
        Ok(())
    }

    /// Removes these players, and all who are at `address`. Tells how many that was.
    pub fn remove_all(&self, ids: &[PlayerId], address: Option<IpAddr>) -> usize {
        let mut room = self.room.lock();
        let there = match address {
            Some(address) => room.at_address(address),
            None => Vec::new(),
        };
        let mut removed = 0;
        for &id in there.iter().chain(ids) {
            let player = room.participant(id);
            if player.is_known() && !player.is_a_visitor() {
                room.remove(id);
                removed += 1;
            }
        }
        info!(players = removed, "the teacher removed players");
        removed
    }

    /// Undoes a removal.
    pub fn readmit(&self, id: PlayerId) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        room.check_known(id)?;
        if room.participant(id).is_removed() {
            // Their name may have been taken meanwhile.
            room.assign_display_name(id);
            room.change_member_row(id, |row| row.removed = false);
            if room.participant(id).is_connected() {
                room.join(id);
            }
            room.tell(id, Notice::LetBackIn);
            info!(player = id.0, "the teacher let a player back in");
        }
        Ok(())
    }

    /// Voids every code that signs in as this player. This waits for the disk.
    pub fn new_code(&self, id: PlayerId) -> Result<Code, TeacherError> {
        let code = self.decide(|_| {
            let room = self.room.lock();
            room.check_known(id)?;
            if !room.participant(id).is_named() {
                return Err(TeacherError::Unnamed);
            }
            let code = room.people.unused_code();
            let mut changes = vec![Change::NewCode(id, code)];
            // Those who were merged into them get codes that nobody is told.
            for merged in room.people.merges().owned_by(id) {
                changes.push(Change::NewCode(merged, room.people.unused_code()));
            }
            Ok((changes, code))
        })?;
        info!(player = id.0, "the teacher issued a new code");
        Ok(code)
    }

    /// Records that the player `from` is really the listed student `into`. This waits for the disk.
    pub fn merge(&self, from: PlayerId, into: PlayerId) -> Result<(), TeacherError> {
        self.decide(|_| {
            let room = self.room.lock();
            room.check_known(from)?;
            if !room.participant(into).is_enrolled() {
                return Err(TeacherError::NotListed);
            }
            if room.participant(from).is_enrolled() {
                return Err(TeacherError::AlreadyListed);
            }
            let guest_code = room.people[from].guest_code();
            let mut changes = vec![Change::Merged { from, into, guest_code }];
            // A guest's arrival is not stored. It must be now, since it has become a student's
            // attendance.
            let row = room.class.member_row(from);
            if row.name.is_none()
                && let Arrival::At(time) = row.arrival
            {
                changes.push(Change::Visit(VisitRow { time, player: from, class: row.class }));
                changes.push(Change::Member(row));
            }
            Ok((changes, ()))
        })?;
        info!(from = from.0, into = into.0, "the teacher merged a player into a student");
        Ok(())
    }

    /// Gives a merged player back their results, name and code. This waits for the disk.
    pub fn unmerge(&self, id: PlayerId) -> Result<(), TeacherError> {
        self.decide(|_| {
            let people = &self.room.lock().people;
            let owner = people.merges().owner(id);
            if people.get(id).is_none() || people.get(owner).is_none() {
                return Err(TeacherError::UnknownPlayer);
            }
            if owner == id {
                return Err(TeacherError::NotMerged);
            }
            Ok((vec![Change::Unmerged(id)], ()))
        })?;
        info!(player = id.0, "the teacher took a merge back");
        Ok(())
    }
}

impl Room {
    pub(super) fn check_known(&self, id: PlayerId) -> Result<(), TeacherError> {
        if self.participant(id).is_known() { Ok(()) } else { Err(TeacherError::UnknownPlayer) }
    }

    /// Whether the player `id` would share `name` with someone, in this class or in their section.
    fn is_taken_for(&self, id: PlayerId, name: &Name) -> bool {
        let section = self.sections.section_of(id);
        (self.participant(id).is_here() && self.is_taken(name, Some(id)))
            || section.is_some_and(|section| self.is_shown_in(section, name, Some(id)))
    }

    fn rename(&mut self, id: PlayerId, name: &Name) {
        let is_here = self.participant(id).is_here();
        self.set_name(id, name);
        if is_here {
            self.assign_display_name(id);
            self.change_member_row(id, |row| row.name_locked = true);
            if let Some(seat) = self.seats.get_mut(id) {
                seat.identified_in = Some(self.class.id());
            }
            if self.participant(id).is_connected() {
                self.join(id);
            }
        }
        let name = name.text();
        info!(player = id.0, ?name, "the teacher renamed a player");
        self.tell(id, Notice::Renamed { name, code: self.own_code(id).map(Into::into) });
    }

    /// Ends a player's connection and their game, and takes them off this class's board. Their code
    /// stays, and brings them back as a visitor.
    fn remove(&mut self, id: PlayerId) {
        self.abandon_game(id);
        let player = self.participant(id);
        if player.is_named() && player.admission() != Admission::Member {
            self.assign_display_name(id);
        }
        if self.participant(id).has_name_or_games() {
            self.change_member_row(id, |row| row.removed = true);
            self.disconnect(id, CloseReason::Removed);
        } else {
            self.forget_guest(id);
        }
    }

    /// The players of this class who are at `address`, or were there last. Players of earlier
    /// classes are left out, because on a lab's computer they are other people.
    pub(super) fn at_address(&self, address: IpAddr) -> Vec<PlayerId> {
        let is_in_this_class = |&id: &PlayerId| {
            let player = self.participant(id);
            player.is_here() && player.is_known() && !player.is_a_visitor()
        };
        let there = self.people.iter().filter(|person| person.address == Some(address));
        there.map(|person| person.id).filter(is_in_this_class).collect()
    }
}
