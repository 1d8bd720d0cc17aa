//! What the teacher can do about one player: rename, remove, let back in, give a new code, merge.

use std::net::IpAddr;
use std::sync::Arc;

use tracing::info;

use super::Room;
use super::members::Admission;
use super::shared::Classroom;
use crate::classroom::error::TeacherError;
use crate::session::{CloseReason, Notice, Refusal};
use crate::store::{Change, Code, Place, PlayerId, SectionRow};

impl Classroom {
    /// Changes the name that classes see, and never a list. For the rest of this class, the player
    /// cannot change it.
    pub fn rename(&self, id: PlayerId, text: &str) -> Result<(), TeacherError> {
        let mut room = self.room.lock();
        room.check_known(id)?;
        let name = room.people.check_name(text).map_err(TeacherError::BadName)?;
        let is_here = room.class.member(id).is_some()
            || room.seats.connected(id).is_some() && room.hears_the_class(id);
        if !room.is_listed(id) && room.is_a_listed_name(&name) {
            return Err(TeacherError::BadName(Refusal::NameListed));
        } else if is_here && room.is_taken(&name, id)
            || room.is_a_label_in(room.sections.section_of(id), &name, id)
        {
            return Err(TeacherError::BadName(Refusal::NameTaken));
        }
        room.set_name(id, &name);
        if is_here {
            room.show(id);
            room.change_attendance(id, |row| row.name_locked = true);
            let class = room.class.id();
            room.seats.get_mut(id).into_iter().for_each(|seat| seat.identified_in = Some(class));
        }
        if is_here && room.seats.connected(id).is_some() {
            room.join(id);
        }
        let (name, code) = (name.text(), room.own_code(id).map(Into::into));
        info!(player = id.0, ?name, "the teacher renamed a player");
        room.tell(id, Notice::Renamed { name, code });
        Ok(())
    }

    pub fn remove(&self, id: PlayerId) -> Result<(), TeacherError> {
        (self.remove_all(&[id], None) > 0).then_some(()).ok_or(TeacherError::UnknownPlayer)
    }

    /// Removes these players, and all who are at `address`. Tells how many that was.
    pub fn remove_all(&self, ids: &[PlayerId], address: Option<IpAddr>) -> usize {
        let mut room = self.room.lock();
        let there = address.map_or(Vec::new(), |address| room.at_address(address));
        let mut removed = 0;
        for id in there.into_iter().chain(ids.iter().copied()) {
            if room.check_known(id).is_ok() && room.hears_the_class(id) {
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
        if room.is_removed(id) {
            // Their name may have been taken meanwhile.
            room.show(id);
            room.change_attendance(id, |row| row.removed = false);
            if room.seats.connected(id).is_some() {
                room.join(id);
            }
            room.tell(id, Notice::LetBackIn);
            info!(player = id.0, "the teacher let a player back in");
        }
        Ok(())
    }

    /// Voids all of a player's codes. This waits for the disk.
    pub fn new_code(&self, id: PlayerId) -> Result<Code, TeacherError> {
        let code = self.commit(|| {
            let room = self.room.lock();
            room.check_known(id)?;
            room.is_named(id).then_some(()).ok_or(TeacherError::Unnamed)?;
            let code = room.people.unused_code();
            Ok((vec![Change::NewCode(id, code)], code))
        })?;
        info!(player = id.0, "the teacher issued a new code");
        Ok(code)
    }

    /// The player `from` is really the listed student `into`. This waits for the disk.
    pub fn merge(&self, from: PlayerId, into: PlayerId) -> Result<(), TeacherError> {
        self.commit(|| {
            let room = self.room.lock();
            room.check_known(from)?;
            if !room.is_listed(into) {
                return Err(TeacherError::NotListed);
            } else if room.is_listed(from) {
                return Err(TeacherError::AlreadyListed);
            }
            // Having been in a section passes on too, and with it the days attended there.
            let pass_on = |row: &SectionRow| {
                let mut row = row.clone();
                let has_both = row.places().any(|place| place.player == into);
                row.former.retain(|place| place.player != from || !has_both);
                let own = |place: &&mut Place| place.player == from;
                row.former.iter_mut().filter(own).for_each(|place| place.player = into);
                Change::Section(Arc::new(row))
            };
            let mut changes: Vec<_> = room.sections.ever_of(from).map(pass_on).collect();
            changes.push(Change::Merged { from, into });
            let pass = room.people[from].code().filter(|_| !room.is_named(from));
            changes.extend(pass.map(|pass| Change::MergedCode(into, pass)));
            Ok((changes, ()))
        })?;
        info!(from = from.0, into = into.0, "the teacher merged a player into a student");
        Ok(())
    }
}

impl Room {
    /// Records a change that is on disk, with what it means for those who are in the room.
    pub(super) fn enact(&mut self, change: Change) {
        match change {
            Change::Renamed(id, _) => {
                self.record(change);
                self.show_anew(id);
            }
            // Whoever is connected as that player may be an impostor, and is not told the new code.
            Change::NewCode(id, _) => {
                self.record(change);
                if let Some(seat) = self.seats.get_mut(id).filter(|seat| seat.is_connected()) {
                    seat.code_withheld = true;
                    seat.tell(Notice::NewCode);
                }
            }
            Change::Merged { from, into } => {
                self.pass_seat_on(from, into);
                self.record(change);
                self.show_anew(into);
                // That a guest has come was not stored.
                if self.class.member(into).is_some() {
                    self.record(Change::Attendance(self.class.attendance(into)));
                }
                if let Some(name) = self.name(into).filter(|_| self.seats.get(into).is_some()) {
                    self.session_changed(into, None);
                    self.tell(into, Notice::Merged { name });
                }
            }
            Change::Erased(id) => {
                self.unseat(id, CloseReason::Removed);
                self.record(change);
            }
            _ => self.record(change),
        }
    }

    fn show_anew(&mut self, id: PlayerId) {
        if self.class.member(id).is_some() {
            self.show(id);
        }
    }

    /// The game of `from` goes on as that of `into`, unless they have a connection of their own.
    fn pass_seat_on(&mut self, from: PlayerId, into: PlayerId) {
        if self.class.race_entry(into).is_some() {
            self.seats.get_mut(from).into_iter().for_each(|seat| seat.session.end_race());
        }
        if self.seats.connected(from).is_some() && self.seats.connected(into).is_none() {
            self.unseat(into, CloseReason::Replaced);
            self.seats.pass_on(from, into);
            self.people[into].address = self.people[from].address;
        }
        self.unseat(from, CloseReason::Replaced);
    }

    /// Ends a player's connection and their game, and takes them out of this class. Their code
    /// stays, and brings them back as a visitor.
    fn remove(&mut self, id: PlayerId) {
        self.abandon_game(id);
        if self.is_named(id) && self.admission(id) != Admission::Member {
            self.show(id);
        }
        if self.has_a_row(id) {
            self.change_attendance(id, |row| row.removed = true);
            self.disconnect(id, CloseReason::Removed);
        } else {
            self.forget_guest(id);
        }
    }

    /// Who is connected from `address`, or was in this class, except visitors. On a lab's
    /// computer, whoever sat there in an earlier class is someone else.
    pub(super) fn at_address(&self, address: IpAddr) -> Vec<PlayerId> {
        let there = self.people.iter().filter(|person| person.address == Some(address));
        there.map(|person| person.id).filter(|&id| self.is_or_was_here(id)).collect()
    }

    pub(super) fn is_or_was_here(&self, id: PlayerId) -> bool {
        (self.seats.connected(id).is_some() || self.has_a_row(id)) && self.hears_the_class(id)
    }

    /// The teacher can find anyone but a guest who has left with no game.
    pub(super) fn check_known(&self, id: PlayerId) -> Result<(), TeacherError> {
        let is_known =
            self.is_named(id) || self.seats.connected(id).is_some() || self.has_a_row(id);
        (is_known && self.people.get(id).is_some()).then_some(()).ok_or(TeacherError::UnknownPlayer)
    }
}
