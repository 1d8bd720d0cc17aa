//! How the teacher's search finds a player: by a name, a student number or an address.

use std::net::IpAddr;

use super::Room;
use super::status::Profile;
use crate::classroom::name::{Name, fold, without_accents};

/// How a search found a player. A guest has little but an address to be found by, and so comes
/// before the named players who share it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Hit {
    Direct,
    NamedByAddress,
}

pub(super) struct Search {
    /// What was typed, without its case and accents.
    text: String,
    whole_address: Option<IpAddr>,
}

impl Search {
    pub fn new(typed: &str) -> Self {
        let text = without_accents(&fold(typed.trim()));
        let whole_address = text.parse().ok().map(|address: IpAddr| address.to_canonical());
        Self { text, whole_address }
    }

    pub fn is_empty(&self) -> bool {
        self.text.is_empty()
    }

    pub fn find(&self, room: &Room, profile: Profile) -> Option<Hit> {
        if self.is_empty() || self.finds_name_or_number(profile) {
            return Some(Hit::Direct);
        }
        if profile.person.name().is_none() {
            let is_found = self.finds_guest(profile) || self.finds_address(room, profile);
            return if is_found { Some(Hit::Direct) } else { None };
        }
        // Bare digits are in every address, and would drown a search for a student's number.
        if self.text.contains(['.', ':']) && self.finds_address(room, profile) {
            return Some(Hit::NamedByAddress);
        }
        None
    }

    fn finds_name_or_number(&self, profile: Profile) -> bool {
        let matches = |name: &Name| name.searchable().contains(&self.text);
        let own_name = profile.person.name();
        if own_name.is_some_and(matches) || profile.name().is_some_and(matches) {
            return true;
        }
        let Some((_, entry)) = profile.enrolment else { return false };
        // Folding is slow, and the list mostly spells a name just as the student has it.
        let list_differs = own_name.is_none_or(|name| name.text() != entry.name);
        entry.number.as_ref().is_some_and(|number| number.to_lowercase().contains(&self.text))
            || (list_differs && matches(&Name::unchecked(entry.name.clone())))
    }

    /// The page calls a guest `손님 #12` or `Guest #12`.
    fn finds_guest(&self, guest: Profile) -> bool {
        let typed = self.text.replace([' ', '#'], "");
        ["손님", "guest"].iter().any(|word| format!("{word}{}", guest.person.id).contains(&typed))
    }

    /// On a lab's computer, whoever sat there in an earlier class is someone else, and is not found.
    fn finds_address(&self, room: &Room, profile: Profile) -> bool {
        let Some(address) = profile.person.address else { return false };
        let matches = match self.whole_address {
            // What is found may be removed next, so 10.0.0.1 must not find 10.0.0.12.
            Some(whole) => address == whole,
            None => address.to_string().contains(&self.text),
        };
        matches && room.participant(profile.person.id).is_here()
    }
}
