//! Who players are, whether they are connected or not. No two share a number or a code.

use std::collections::HashMap;
use std::net::IpAddr;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::name::Name;
use crate::session::{LostGame, Refusal};
use crate::store::{Change, ClassId, Code, Merges, PlayerId};

enum Identity {
    /// The play page reconnects with a guest code, which is never shown.
    Guest { guest_code: Option<Code> },
    /// This is the name that they bring to each class. They are a student if a list has them.
    Named { name: Name, code: Code },
}

pub struct Person {
    pub id: PlayerId,
    identity: Identity,
    /// Whether the results say that a game is under way.
    pub playing: bool,
    /// Why their last game is gone. They are told when they are back.
    pub lost_game: Option<LostGame>,
    pub last_class: Option<ClassId>,
    /// Where they are connected from, or were last.
    pub address: Option<IpAddr>,
}

impl Person {
    pub fn name(&self) -> Option<&Name> {
        match &self.identity {
            Identity::Guest { .. } => None,
            Identity::Named { name, .. } => Some(name),
        }
    }

    pub fn code(&self) -> Option<Code> {
        match self.identity {
            Identity::Guest { guest_code } => guest_code,
            Identity::Named { code, .. } => Some(code),
        }
    }

    pub fn guest_code(&self) -> Option<Code> {
        match self.identity {
            Identity::Guest { guest_code } => guest_code,
            Identity::Named { .. } => None,
        }
    }
}

#[derive(Default)]
pub struct People {
    /// Each person is boxed, since a hash map keeps up to half of its slots empty. The numbers are
    /// our own, so they need no hash that resists flooding.
    by_id: FxHashMap<PlayerId, Box<Person>>,
    by_code: HashMap<Code, PlayerId>,
    merges: Merges,
    last_id: PlayerId,
}

impl People {
    pub fn apply(&mut self, change: &Change) {
        match *change {
            Change::Named(id, ref name, code) => {
                self.add_if_missing(id);
                self.set_identity(
                    id,
                    Identity::Named { name: Name::unchecked(name.clone()), code },
                );
            }
            Change::Renamed(id, ref text) => {
                if let Some(person) = self.by_id.get_mut(&id)
                    && let Identity::Named { name, .. } = &mut person.identity
                {
                    *name = Name::unchecked(text.clone());
                }
            }
            Change::NewCode(id, code) => self.set_code(id, code),
            Change::Playing(id, playing) => {
                if let Some(person) = self.by_id.get_mut(&id) {
                    person.playing = playing;
                }
            }
            Change::Member(ref row) => {
                if let Some(person) = self.by_id.get_mut(&row.player) {
                    person.last_class = person.last_class.max(Some(row.class));
                }
            }
            Change::Merged { from, into, guest_code } => {
                self.add_if_missing(from);
                self.merges.link(from, into);
                if let Some(code) = guest_code {
                    self.set_code(from, code);
                }
            }
            Change::Unmerged(id) => self.merges.unlink(id),
            Change::Erased(ref players) => {
                for &id in players.iter() {
                    self.remove(id);
                }
            }
            _ => {}
        }
    }

    /// The changes that would store every name, code and merge anew.
    pub fn as_changes(&self) -> Vec<Change> {
        let mut changes = Vec::new();
        for person in self.by_id.values() {
            if let Identity::Named { name, code } = &person.identity {
                changes.push(Change::Named(person.id, name.text(), *code));
            }
            if let Some(into) = self.merges.merged_into(person.id)
                && self.by_id.contains_key(&into)
            {
                let guest_code = person.guest_code();
                changes.push(Change::Merged { from: person.id, into, guest_code });
            }
        }
        changes
    }

    /// Runs once the stored results have been replayed. Whoever the file shows as playing lost
    /// their game when the last server stopped, and will be told so.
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
        self.add_if_missing(id);
        id
    }

    /// Adds a guest under a number that has been given out already.
    pub fn add_if_missing(&mut self, id: PlayerId) {
        self.by_id.entry(id).or_insert_with(|| {
            Box::new(Person {
                id,
                identity: Identity::Guest { guest_code: None },
                playing: false,
                lost_game: None,
                last_class: None,
                address: None,
            })
        });
    }

    /// Gives a guest code to a guest who has none.
    pub fn give_guest_code(&mut self, id: PlayerId) {
        if self[id].code().is_none() {
            self.set_code(id, self.unused_code());
        }
    }

    pub fn remove(&mut self, id: PlayerId) {
        if let Some(person) = self.by_id.remove(&id)
            && let Some(code) = person.code()
        {
            self.by_code.remove(&code);
        }
    }

    fn set_code(&mut self, id: PlayerId, code: Code) {
        let identity = match self.get(id).and_then(Person::name) {
            Some(name) => Identity::Named { name: name.clone(), code },
            None => Identity::Guest { guest_code: Some(code) },
        };
        self.set_identity(id, identity);
    }

    /// Every change to a code goes through here, which keeps the index of codes in step.
    fn set_identity(&mut self, id: PlayerId, identity: Identity) {
        let Some(person) = self.by_id.get_mut(&id) else { return };
        if let Some(old_code) = person.code() {
            self.by_code.remove(&old_code);
        }
        person.identity = identity;
        if let Some(code) = person.code() {
            self.by_code.insert(code, id);
        }
    }

    pub fn merges(&self) -> &Merges {
        &self.merges
    }

    /// This finds a merged player too.
    pub fn get(&self, id: PlayerId) -> Option<&Person> {
        self.by_id.get(&id).map(Box::as_ref)
    }

    /// The name that a player brings to a class, as it fits on the board.
    pub fn display_name(&self, id: PlayerId) -> Option<Name> {
        Some(self.get(id)?.name()?.display_name(1))
    }

    /// The text of [`Self::display_name`].
    pub fn shown_as(&self, id: PlayerId) -> Option<Arc<str>> {
        Some(self.display_name(id)?.text())
    }

    /// Everyone except those who were merged into someone else.
    pub fn iter(&self) -> impl Iterator<Item = &Person> {
        self.by_id.values().map(Box::as_ref).filter(|person| !self.merges.is_merged(person.id))
    }

    /// The player who was given `code`, as it was typed. They may have been merged since.
    pub fn holder_of(&self, code: &str) -> Option<PlayerId> {
        self.by_code.get(&Code::parse(code)?).copied()
    }

    /// The player whom `code` signs in as.
    pub fn find(&self, code: &str) -> Option<PlayerId> {
        Some(self.merges.owner(self.holder_of(code)?))
    }

    /// Whether anyone's code appears anywhere in `text`.
    pub fn holds_code(&self, text: &str) -> bool {
        Code::all_in(text).iter().any(|code| self.by_code.contains_key(code))
    }

    /// `text` as a name. A code in it would give a player away to everyone who reads the board.
    pub fn check_name(&self, text: &str) -> Result<Name, Refusal> {
        // The length is checked first, or one long line could try hundreds of codes.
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
