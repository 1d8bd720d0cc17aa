//! Takes back the last save of a section's list. Nothing that has happened since is lost.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use super::Sections;
use crate::classroom::people::People;
use crate::store::{Change, PlayerId, RosterEntry, SectionId, SectionRow, Undo};

/// The changes that undo the last save of `row`.
///
/// - The old list comes back, except for students whom another section has listed since.
/// - Students whom the save took from another section go back there.
/// - Anyone else whom the save added is forgotten, unless they are among those `with_records`. Then
///   they stay as a former student, whom the teacher can list again or merge.
pub fn changes(
    row: &SectionRow,
    undo: &Undo,
    with_records: &HashSet<PlayerId>,
    sections: &Sections,
    people: &People,
    now: i64,
) -> Vec<Change> {
    let restored = restore_list(row, undo, with_records, sections, now);
    let kept: HashSet<_> = restored.entries().map(|entry| entry.player).collect();
    let mut changes = Vec::new();

    // A listed student is never merged into another.
    for entry in restored.listed.iter().filter(|entry| people.merges().is_merged(entry.player)) {
        changes.push(Change::Unmerged(entry.player));
    }
    if let Some(class) = undo.class {
        changes.push(Change::ClassAssigned(class, None));
    }
    // A student leaves this list before they enter their old one.
    if kept.is_empty() {
        changes.push(Change::SectionErased(row.section));
    } else {
        changes.push(Change::Section(Arc::new(restored)));
    }
    for other in send_back(row.section, undo, sections).into_values() {
        changes.push(Change::Section(Arc::new(other)));
    }
    for (player, name) in &undo.names {
        changes.push(Change::Renamed(*player, name.clone()));
    }

    let is_on_no_list = |player: &PlayerId| {
        !kept.contains(player)
            && sections.past_and_present_of(*player).all(|it| it.section == row.section)
    };
    let forgotten: Arc<[_]> = undo.created.iter().copied().filter(is_on_no_list).collect();
    if !forgotten.is_empty() {
        changes.push(Change::Erased(forgotten));
    }
    changes
}

fn restore_list(
    row: &SectionRow,
    undo: &Undo,
    with_records: &HashSet<PlayerId>,
    sections: &Sections,
    now: i64,
) -> SectionRow {
    let leaving = |entry: &RosterEntry, at| RosterEntry { left_at: Some(at), ..entry.clone() };
    let mut listed = Vec::new();
    let mut former = undo.former.clone();
    for entry in &undo.listed {
        match sections.entry_of(entry.player) {
            Some((other, there)) if other.section != row.section => {
                former.push(leaving(entry, there.listed_at.unwrap_or(now)));
            }
            _ => listed.push(entry.clone()),
        }
    }
    let old_players: HashSet<_> = listed.iter().chain(&former).map(|entry| entry.player).collect();
    for entry in row.entries() {
        if !old_players.contains(&entry.player) && with_records.contains(&entry.player) {
            former.push(leaving(entry, entry.left_at.unwrap_or(now)));
        }
    }
    SectionRow { listed, former, undo: None, ..row.clone() }
}

/// Puts each student whom the save took from another section back in their old place there, unless
/// they have left `here` since. Gives the sections that this changes.
fn send_back(here: SectionId, undo: &Undo, sections: &Sections) -> BTreeMap<SectionId, SectionRow> {
    let mut others = BTreeMap::new();
    for moved in &undo.moved {
        let player = moved.entry.player;
        let Some(old_section) = sections.get(moved.section) else { continue };
        if sections.section_of(player) == Some(here) {
            let other =
                others.entry(moved.section).or_insert_with(|| SectionRow::clone(old_section));
            other.former.retain(|entry| entry.player != player);
            other.listed.insert(moved.position.min(other.listed.len()), moved.entry.clone());
        }
    }
    others
}
