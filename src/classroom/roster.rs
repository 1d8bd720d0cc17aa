//! Every player, found by number, name or code. No two share a number or a code, and no
//! two in the current class share a name.

use std::collections::HashMap;
use std::ops::{Index, IndexMut};

use rustc_hash::FxHashMap;

use super::attendance::Attendance;
use super::player::Player;
use super::{Code, Name};
use crate::session::Refusal;
use crate::store::PlayerId;

#[derive(Default)]
pub struct Roster {
    /// Boxed, since a hash map keeps up to half of its slots empty. The numbers are our own, so
    /// they need no hash that resists flooding.
    players: FxHashMap<PlayerId, Box<Player>>,
    by_name: HashMap<Box<str>, PlayerId>,
    by_code: HashMap<Code, PlayerId>,
}

impl Roster {
    pub fn insert(&mut self, player: Player) {
        for key in
            player.name.iter().filter(|_| player.name_in_class().is_some()).flat_map(Name::keys)
        {
            // Stored names may look alike, if they are older than the rule against that.
            self.by_name.entry(key).or_insert(player.id);
        }
        self.by_code.extend(player.code.map(|code| (code, player.id)));
        self.players.insert(player.id, Box::new(player));
    }

    pub fn remove(&mut self, id: PlayerId) {
        self.revoke(id);
        self.players.remove(&id);
    }

    /// Frees the player's name and voids their code.
    pub fn revoke(&mut self, id: PlayerId) {
        self.free_name(id);
        if let Some(code) = self[id].code.take() {
            self.by_code.remove(&code);
        }
    }

    /// Empties the class, which frees every name.
    pub fn clear_attendance(&mut self) {
        self.by_name.clear();
        self.iter_mut().for_each(|player| (player.attendance, player.refused_in_a_row) = (None, 0));
    }

    pub fn attendance_mut(&mut self, id: PlayerId) -> Option<&mut Attendance> {
        self.get_mut(id)?.attendance.as_deref_mut()
    }

    pub fn get(&self, id: PlayerId) -> Option<&Player> {
        self.players.get(&id).map(Box::as_ref)
    }

    pub fn get_mut(&mut self, id: PlayerId) -> Option<&mut Player> {
        self.players.get_mut(&id).map(Box::as_mut)
    }

    pub fn iter(&self) -> impl Iterator<Item = &Player> {
        self.players.values().map(Box::as_ref)
    }

    pub fn iter_mut(&mut self) -> impl Iterator<Item = &mut Player> {
        self.players.values_mut().map(Box::as_mut)
    }

    /// The players that `wanted` picks, in the order of their coming.
    pub fn ids(&self, wanted: impl Fn(&Player) -> bool) -> Vec<PlayerId> {
        let mut ids: Vec<_> = self.iter().filter(|it| wanted(it)).map(|it| it.id).collect();
        ids.sort_unstable();
        ids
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

    pub fn set_name(&mut self, id: PlayerId, name: Name) -> Result<(), Refusal> {
        let keys = name.keys();
        if keys.iter().filter_map(|key| self.by_name.get(key)).any(|&owner| owner != id) {
            return Err(Refusal::NameTaken);
        }
        self.free_name(id);
        self[id].name = Some(name);
        if !self[id].is_removed() {
            self.by_name.extend(keys.map(|key| (key, id)));
        }
        Ok(())
    }

    fn free_name(&mut self, id: PlayerId) {
        for key in self.players[&id].name.iter().flat_map(Name::keys) {
            if self.by_name.get(&key) == Some(&id) {
                self.by_name.remove(&key);
            }
        }
    }

    /// The player's one lasting code, drawn now if they have none.
    pub fn code(&mut self, id: PlayerId) -> Code {
        self[id].code.unwrap_or_else(|| self.new_code(id))
    }

    /// Draws a code, and voids the one before it.
    pub fn new_code(&mut self, id: PlayerId) -> Code {
        let mut code = Code::random();
        while self.by_code.contains_key(&code) {
            code = Code::random();
        }
        if let Some(void) = self[id].code.replace(code) {
            self.by_code.remove(&void);
        }
        self.by_code.insert(code, id);
        code
    }
}

/// For a player who is known to be there, as the player on a seat always is.
impl Index<PlayerId> for Roster {
    type Output = Player;

    fn index(&self, id: PlayerId) -> &Player {
        &self.players[&id]
    }
}

impl IndexMut<PlayerId> for Roster {
    fn index_mut(&mut self, id: PlayerId) -> &mut Player {
        self.get_mut(id).expect("the player is on the roster")
    }
}
