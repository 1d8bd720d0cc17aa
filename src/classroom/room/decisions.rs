//! How a decision of the teacher's takes effect: a list, a merge, an erasure, a new code, or whose an
//! exam is.
//!
//! It is written to disk first. The class is then counted afresh from the file, by the same replay
//! that a start uses. So no decision needs code of its own to move scores, and a restart cannot
//! show anything else. Games go on meanwhile.

use tracing::error;

use super::Room;
use super::records::Records;
use super::shared::Classroom;
use crate::classroom::error::TeacherError;
use crate::session::{CloseReason, Notice};
use crate::store::{Change, FileError, PlayerId, Writer};

impl Classroom {
    /// Calls `plan`, which gives the changes to make and the value to return, and makes those
    /// changes in one transaction. This waits for the disk. The writer is held throughout, so no
    /// other decision can come between the plan and its changes.
    pub(super) fn decide<T>(
        &self,
        plan: impl FnOnce(&mut Writer) -> Result<(Vec<Change>, T), TeacherError>,
    ) -> Result<T, TeacherError> {
        let mut writer = self.store.writer();
        let (changes, answer) = plan(&mut writer)?;
        writer.write(&changes).map_err(TeacherError::NotSaved)?;
        let mut recounted = self.recount(&mut writer);

        let mut room = self.room.lock();
        match &mut recounted {
            Ok(records) => room.swap_class(records),
            Err(cause) => error!(%cause, "cannot count the scores again; the board is out of date"),
        }
        for change in changes {
            room.enact(change);
        }
        room.lists_version = room.lists_version.wrapping_add(1);
        // `recounted` now holds the old class, which is slow to free. So the lock is released
        // first.
        drop(room);
        Ok(answer)
    }

    /// Counts the current class afresh from the file. Changes that are still queued are not in it.
    fn recount(&self, writer: &mut Writer) -> Result<Records, FileError> {
        let mut records = Records::new(self.settings.board_rules());
        // A replay keeps scores only for the players that it knows, and the file knows no guests.
        let members: Vec<_> = self.room.lock().class.members().collect();
        for id in members {
            records.people.add_if_missing(id);
        }
        let snapshot = writer.snapshot_of_the_file()?;
        let current = snapshot.classes()?.last().map(|row| row.class);
        snapshot.replay(current, |change| records.apply(&change))?;
        Ok(records)
    }
}

impl Room {
    /// Adds to the recounted class what has happened since the file was written, and puts it in
    /// the place of the room's. `recounted` is left with the old one.
    fn swap_class(&mut self, recounted: &mut Records) {
        for change in self.store.unwritten() {
            recounted.apply(&change);
        }
        for guest in self.class.guests() {
            recounted.apply(&Change::Member(guest));
        }
        recounted.class.carry_over(&mut self.class);
        std::mem::swap(&mut self.class, &mut recounted.class);
    }

    /// Applies a decision to the room and to the players whom it concerns. The change is on disk
    /// already, but is queued again. That way it also comes after whatever players have done since
    /// it was written, in the file as in the room.
    fn enact(&mut self, change: Change) {
        match change {
            Change::Renamed(id, _) => {
                self.record(change);
                self.refresh_display_name(id);
            }
            // Whoever is connected as that player may be an impostor, and is not told the new code.
            Change::NewCode(id, _) => {
                self.record(change);
                if let Some(seat) = self.seats.get_mut(id)
                    && seat.is_connected()
                {
                    seat.code_withheld = true;
                    seat.tell(Notice::NewCode);
                }
            }
            Change::Merged { from, into, .. } => {
                self.record(change);
                self.merge_seats(from, into);
            }
            Change::Unmerged(id) => {
                let owner = self.people.merges().owner(id);
                self.record(change);
                self.unmerge_seats(id, owner);
            }
            Change::Erased(ref players) => {
                for &id in players.iter() {
                    self.unseat(id, CloseReason::Removed);
                }
                self.record(change);
            }
            _ => self.record(change),
        }
    }

    /// Chooses a member's display name again, since their own name may have changed, or a classmate
    /// may have taken or freed it.
    fn refresh_display_name(&mut self, id: PlayerId) {
        if self.class.member(id).is_some() {
            self.assign_display_name(id);
        }
    }

    /// The connection of `from` goes on as that of `into`, unless they have one of their own.
    fn merge_seats(&mut self, from: PlayerId, into: PlayerId) {
        self.refresh_display_name(into);
        self.end_race_unless_it_counts(from);
        self.end_race_unless_it_counts(into);
        if self.participant(from).is_connected() && !self.participant(into).is_connected() {
            self.unseat(into, CloseReason::Replaced);
            self.pass_seat(from, into);
        }
        self.unseat(from, CloseReason::Replaced);
        self.tell_who_they_are(into);
    }

    /// A seat that came to `owner` from the player `id` goes back to them.
    fn unmerge_seats(&mut self, id: PlayerId, owner: PlayerId) {
        self.refresh_display_name(id);
        if self.people.merges().owner(self.signed_in_as(owner)) == id {
            self.pass_seat(owner, id);
            self.tell_who_they_are(id);
        }
        self.end_race_unless_it_counts(id);
        self.end_race_unless_it_counts(owner);
    }

    /// An attempt at the race goes on only while its entry is the one that counts.
    fn end_race_unless_it_counts(&mut self, id: PlayerId) {
        let entry = self.class.race_entry(self.people.merges().owner(id));
        if self.seats.get(id).and_then(|seat| seat.entrant) != entry.map(|entry| entry.player) {
            self.end_race_of(id);
        }
    }

    /// Gives a seat, with its connection and its game, to a player who has none.
    fn pass_seat(&mut self, from: PlayerId, to: PlayerId) {
        let signed_in_as = self.signed_in_as(from);
        self.seats.pass_on(from, to);
        self.seats[to].merged_player = if signed_in_as == to { None } else { Some(signed_in_as) };
        self.people[to].address = self.people[from].address;
        self.record(Change::Playing(from, false));
        self.session_changed(to, None);
    }

    fn tell_who_they_are(&self, id: PlayerId) {
        match self.participant(id).name() {
            Some(name) => self.tell(id, Notice::Merged { name }),
            None => self.tell(id, Notice::Redraw),
        }
    }
}
