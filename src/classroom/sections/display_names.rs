//! The names under which classes see a list's students. Namesakes are numbered once, when the list
//! is saved, so that each is the same in every class.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use crate::classroom::name::Name;

/// What one line of a list brings to the choice.
pub struct Claim<'a> {
    pub list_name: &'a Arc<str>,
    /// The name that the student has now, unless they are new or the list spells them anew.
    pub own_name: Option<&'a Name>,
    pub is_on_this_list_already: bool,
}

/// A new display name for each claim, or `None` for a student who keeps the one that they have.
pub fn assign(claims: &[Claim]) -> Vec<Option<Arc<str>>> {
    let mut taken = HashSet::new();
    // Takes a name, and tells whether it was still free.
    let mut take = |name: &Name| taken.insert(name.folded().clone());

    // Students keep their names. Those who are on this list already have the first claim.
    let mut order: Vec<usize> = (0..claims.len()).collect();
    order.sort_by_key(|&index| !claims[index].is_on_this_list_already);
    let mut keeps_own_name = vec![false; claims.len()];
    for index in order {
        if let Some(own_name) = claims[index].own_name {
            keeps_own_name[index] = take(&own_name.display_name(1));
        }
    }

    // The list's own spellings come before any numbered name. Otherwise the second `Kim` could take
    // `Kim 2` from a student who is listed as that.
    let mut names = vec![None; claims.len()];
    let mut to_be_numbered = Vec::new();
    for index in (0..claims.len()).filter(|&index| !keeps_own_name[index]) {
        let list_name = Name::unchecked(claims[index].list_name.clone());
        let plain = list_name.display_name(1);
        if take(&plain) {
            names[index] = Some(plain.text());
        } else {
            to_be_numbered.push((index, list_name));
        }
    }

    let mut last_numbers = HashMap::new();
    for (index, list_name) in to_be_numbered {
        let number = last_numbers.entry(list_name.folded().clone()).or_insert(1);
        while names[index].is_none() {
            *number += 1;
            let numbered = list_name.display_name(*number);
            if take(&numbered) {
                names[index] = Some(numbered.text());
            }
        }
    }
    names
}
