//! How each change counts in the class. A game that has just ended and one that is replayed from
//! the file take this same path, so the board is the same after a restart.

use super::Class;
use super::member::Member;
use super::race::{self, Race};
use crate::classroom::name::Name;
use crate::classroom::people::People;
use crate::classroom::sections::Sections;
use crate::store::{
    Change, ClassId, ClassRow, EntrantRow, ExamRow, GameRow, MemberRow, PlayerId, RaceRow,
};

impl Class {
    pub fn apply(&mut self, change: &Change, people: &People, sections: &Sections) {
        match change {
            Change::Class(row) if row.class == self.id() => self.row = row.clone(),
            Change::Class(row) => self.begin(row.clone()),
            Change::ClassAssigned(class, section) => {
                if let Some(row) = self.rows().find(|row| row.class == *class) {
                    row.section = *section;
                }
            }
            Change::SectionErased(section) => {
                for row in self.rows().filter(|row| row.section == Some(*section)) {
                    row.section = None;
                }
            }
            Change::Member(row) if row.class == self.id() => self.set_member(row, people),
            Change::Game(row) => self.add_game(*row, people),
            Change::Exam(row) => self.add_exam(*row, people, sections),
            Change::Race(row) if row.class == self.id() => self.set_race(row.clone()),
            Change::Entrant(row) => self.set_entrant(*row, people),
            Change::Erased(players) => {
                for &id in players.iter() {
                    self.forget(id);
                }
            }
            _ => {}
        }
    }

    /// Takes a member out. The class's totals and the stored rows stay as they are.
    pub fn forget(&mut self, id: PlayerId) {
        self.change_member(id, |member| *member = Member::default());
        self.members.remove(&id);
    }

    /// Nobody is in a new class until they join it.
    fn begin(&mut self, row: ClassRow) {
        let mut earlier = std::mem::take(&mut self.earlier);
        // Before the first class, `self.row` is only a blank.
        if self.id() != ClassId::default() {
            earlier.push(self.row.clone());
        }
        *self = Self { row, earlier, ..Self::new(self.rules) };
    }

    fn rows(&mut self) -> impl Iterator<Item = &mut ClassRow> {
        self.earlier.iter_mut().chain([&mut self.row])
    }

    fn has_begun_at(&self, time: i64) -> bool {
        self.row.started_at.is_none_or(|start| start <= time)
    }

    fn set_member(&mut self, row: &MemberRow, people: &People) {
        let owner = people.merges().owner(row.player);
        if owner == row.player {
            self.members.entry(owner).or_default();
            self.change_member(owner, |member| member.set_row(row));
        } else {
            // A merged player's row says only that their owner was here.
            self.add_member_if_missing(owner, people);
            self.change_member(owner, |member| member.arrival = member.arrival.min(row.arrival));
        }
    }

    /// Whoever has a game or a race entry here is a member, unless the room has forgotten them.
    fn add_member_if_missing(&mut self, id: PlayerId, people: &People) {
        if !self.members.contains_key(&id) && people.get(id).is_some() {
            self.members.insert(id, Box::default());
            self.change_member(id, |member| member.name = people.display_name(id));
        }
    }

    fn add_game(&mut self, row: GameRow, people: &People) {
        let owner = people.merges().owner(row.player);
        if row.class == Some(self.id()) {
            self.add_member_if_missing(owner, people);
            let is_named = self.member(owner).is_some_and(|member| member.name.is_some());
            self.allowance.count_game(if is_named { Some(owner) } else { None });
            self.tally.add(GameRow { player: owner, ..row });
            let games_finished = self.tally.finished;
            self.change_member(owner, |member| member.add_game(row.report, games_finished));
        } else if row.class.is_none() && self.has_begun_at(row.finished_at) {
            // A visitor's game is on no board, but it still uses up their allowance.
            self.allowance.count_game(Some(owner));
        }
    }

    fn add_exam(&mut self, row: ExamRow, people: &People, sections: &Sections) {
        let owner = people.merges().owner(row.player);
        let is_in_this_class = row.class == Some(self.id());
        if !is_in_this_class && !self.has_begun_at(row.finished_at) {
            return;
        }
        if !row.score.is_finished() {
            self.allowance.count_game(Some(owner));
        }
        let grade = row.score.grade();
        if let Some(grade) = grade
            && (is_in_this_class || row.class.is_none())
        {
            let best = self.best_exams.entry(owner).or_insert(grade);
            *best = grade.min(*best);
        }
        if is_in_this_class {
            // A student's total is their grade. Even a row with no name would give it away, by
            // the moment at which it appears.
            let public_grade = if sections.was_ever_enrolled(owner) { None } else { grade };
            self.change_member(owner, |member| member.add_exam(public_grade));
        }
    }

    fn set_race(&mut self, row: RaceRow) {
        if let Some(race) = &mut self.race
            && race.row.race == row.race
        {
            race.end(row);
            return;
        }
        self.lists.clear_race();
        for member in self.members.values_mut() {
            member.race_entry = None;
        }
        self.race = Some(Race::new(row));
    }

    fn set_entrant(&mut self, row: EntrantRow, people: &People) {
        if !self.race().is_some_and(|race| race.has(&row)) {
            return;
        }
        let owner = people.merges().owner(row.player);
        self.add_member_if_missing(owner, people);
        let claim = |entry: &EntrantRow| race::claim(entry, owner);
        if self.race_entry(owner).is_none_or(|other| claim(&row) <= claim(&other)) {
            self.change_member(owner, |member| member.race_entry = Some(Box::new(row)));
        }
    }

    /// Changes a member, if there is one, and keeps the lists and the names in step.
    fn change_member(&mut self, id: PlayerId, change: impl FnOnce(&mut Member)) {
        let Some(member) = self.members.get_mut(&id) else { return };
        let old_merits = member.merits(self.rules);
        let old_name = member.name_on_the_board().cloned();
        change(member);
        let merits = member.merits(self.rules);
        let name = member.name_on_the_board();

        for &(list, merit) in old_merits.iter().filter(|old| !merits.contains(old)) {
            self.lists.remove(list, (merit, id));
        }
        for &(list, merit) in merits.iter().filter(|new| !old_merits.contains(new)) {
            self.lists.insert(list, (merit, id));
        }
        if name != old_name.as_ref() {
            let name = name.cloned();
            self.replace_name(id, old_name, name);
        }
    }

    fn replace_name(&mut self, id: PlayerId, old: Option<Name>, new: Option<Name>) {
        match (&old, &new) {
            (None, _) => self.allowance.count_name(),
            (_, None) => self.allowance.free_name(id),
            _ => {}
        }
        for key in old.iter().flat_map(Name::keys) {
            if let Some(count) = self.name_keys.get_mut(&key)
                && *count > 1
            {
                *count -= 1;
            } else {
                self.name_keys.remove(&key);
            }
        }
        for key in new.iter().flat_map(Name::keys) {
            *self.name_keys.entry(key).or_default() += 1;
        }
    }
}
