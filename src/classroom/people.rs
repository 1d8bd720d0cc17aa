//! Who players are, whether they are connected or not. No two share a number or a code.

use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::name::Name;
use crate::session::{LostGame, Refusal};
use crate::store::{Change, ClassId, Code, PlayerId};

enum Identity {
    /// The play page reconnects with a pass, which is a code that is neither shown nor stored.
    Guest { pass: Option<Code> },
    /// With the name that they bring to each class. They are a student if a list has them.
    Named { name: Name, code: Code },
}

pub struct Person {
    pub id: PlayerId,
    identity: Identity,
    /// Those of the players who were merged into this one.
    merged_codes: Vec<Code>,
    /// Whether the results say that a game is under way.
    pub playing: bool,
    /// To be told when they are back.
    pub lost_game: Option<LostGame>,
    pub last_class: Option<ClassId>,
    /// Where they are connected from, or were last.
    pub address: Option<IpAddr>,
}

impl Person {
    fn guest(id: PlayerId) -> Box<Self> {
        let (merged_codes, playing, lost_game, last_class, address) = Default::default();
        let identity = Identity::Guest { pass: None };
        Box::new(Self { id, identity, merged_codes, playing, lost_game, last_class, address })
    }

    pub fn name(&self) -> Option<&Name> {
        match &self.identity {
            Identity::Guest { .. } => None,
            Identity::Named { name, .. } => Some(name),
        }
    }

    pub fn code(&self) -> Option<Code> {
        match self.identity {
            Identity::Guest { pass } => pass,
            Identity::Named { code, .. } => Some(code),
        }
    }

    /// What would store their name and codes anew.
    pub fn as_changes(&self) -> Vec<Change> {
        let Identity::Named { name, code } = &self.identity else { return Vec::new() };
        let merged = self.merged_codes.iter().map(|&code| Change::MergedCode(self.id, code));
        [Change::Named(self.id, name.text(), *code)].into_iter().chain(merged).collect()
    }

    fn all_codes(&self) -> Vec<Code> {
        self.merged_codes.iter().copied().chain(self.code()).collect()
    }
}

#[derive(Default)]
pub struct People {
    /// Boxed, since a hash map keeps up to half of its slots empty. The numbers are our own, so
    /// they need no hash that resists flooding.
    by_id: FxHashMap<PlayerId, Box<Person>>,
    by_code: HashMap<Code, PlayerId>,
    last_id: PlayerId,
}

impl People {
    pub fn apply(&mut self, change: &Change) {
        match *change {
            Change::Named(id, ref name, code) => {
                self.by_id.entry(id).or_insert_with(|| Person::guest(id));
                let name = Name::unchecked(name.clone());
                self.change_codes(id, |person| person.identity = Identity::Named { name, code });
            }
            Change::Renamed(id, ref text) => self.change(id, |person| {
                if let Identity::Named { name, .. } = &mut person.identity {
                    *name = Name::unchecked(text.clone());
                }
            }),
            Change::NewCode(id, new) => self.change_codes(id, |person| {
                person.merged_codes.clear();
                if let Identity::Named { code, .. } = &mut person.identity {
                    *code = new;
                }
            }),
            Change::MergedCode(id, code) => self.change_codes(id, |it| it.merged_codes.push(code)),
            Change::Playing(id, playing) => self.change(id, |person| person.playing = playing),
            Change::Attendance(ref row) => self.change(row.player, |person| {
                person.last_class = person.last_class.max(Some(row.class));
            }),
            Change::Merged { from, into } => {
                let Some(gone) = self.remove(from) else { return };
                self.change_codes(into, |person| {
                    person.merged_codes.extend(gone.name().map_or(vec![], |_| gone.all_codes()));
                    person.last_class = person.last_class.max(gone.last_class);
                });
            }
            Change::Erased(id) => drop(self.remove(id)),
            _ => {}
        }
    }

    /// Goes on from stored results, whose games under way have ended with the last server.
    pub fn restart(&mut self, last_id: PlayerId) {
        self.last_id = last_id;
        for person in self.by_id.values_mut().filter(|person| person.playing) {
            person.lost_game = Some(LostGame::ServerStopped);
        }
    }

    pub fn unused_id(&mut self) -> PlayerId {
        self.last_id = self.last_id.next();
        self.last_id
    }

    pub fn unused_code(&self) -> Code {
        let mut code = Code::random();
        while self.by_code.contains_key(&code) {
            code = Code::random();
        }
        code
    }

    pub fn add_guest(&mut self) -> PlayerId {
        let id = self.unused_id();
        self.by_id.insert(id, Person::guest(id));
        id
    }

    /// Gives a pass to a guest who has none.
    pub fn give_pass(&mut self, id: PlayerId) {
        if self[id].code().is_none() {
            let pass = Some(self.unused_code());
            self.change_codes(id, |person| person.identity = Identity::Guest { pass });
        }
    }

    pub fn remove(&mut self, id: PlayerId) -> Option<Box<Person>> {
        let person = self.by_id.remove(&id)?;
        person.all_codes().iter().for_each(|code| _ = self.by_code.remove(code));
        Some(person)
    }

    /// Changes a person, if there is one, in anything but their codes.
    fn change(&mut self, id: PlayerId, change: impl FnOnce(&mut Person)) {
        if let Some(person) = self.by_id.get_mut(&id) {
            change(person);
        }
    }

    /// The same for a change that may touch their codes, whose index it keeps in step.
    fn change_codes(&mut self, id: PlayerId, change: impl FnOnce(&mut Person)) {
        let Some(person) = self.by_id.get_mut(&id) else { return };
        person.all_codes().iter().for_each(|code| _ = self.by_code.remove(code));
        change(person);
        self.by_code.extend(person.all_codes().into_iter().map(|code| (code, id)));
    }

    pub fn get(&self, id: PlayerId) -> Option<&Person> {
        self.by_id.get(&id).map(Box::as_ref)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Person> {
        self.by_id.values().map(Box::as_ref)
    }

    /// The owner of a code, as it was typed.
    pub fn find(&self, code: &str) -> Option<PlayerId> {
        self.by_code.get(&Code::parse(code)?).copied()
    }

    pub fn holds_code(&self, text: &str) -> bool {
        Code::all_in(text).iter().any(|code| self.by_code.contains_key(code))
    }

    /// `text` as a name. A code in it would give a player away to everyone who reads the board.
    pub fn check_name(&self, text: &str) -> Result<Name, Refusal> {
        // The length comes first, or one long line could try hundreds of codes.
        let name = Name::new(text)?;
        if self.holds_code(text) { Err(Refusal::NameHoldsCode) } else { Ok(name) }
    }
}

/// For a player who has a seat, and so is sure to exist.
impl Index<PlayerId> for People {
    type Output = Person;

    fn index(&self, id: PlayerId) -> &Person {
        &self.by_id[&id]
    }
}

impl IndexMut<PlayerId> for People {
    fn index_mut(&mut self, id: PlayerId) -> &mut Person {
        self.by_id.get_mut(&id).expect("the person exists")
    }
}
