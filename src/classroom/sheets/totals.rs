//! Adds up games by player in bounded memory, since floods may leave millions of guests.
//!
//! Each pass over the games adds up the next `ROWS_AT_ONCE` players. Reading every page in every
//! pass would take quadratic time, so a pass skips the pages that hold none of its players (as a
//! database's *zone map* does).

use std::collections::BTreeMap;

use anyhow::Result;

use crate::classroom::ranking::Scorecard;
use crate::session::Report;

const ROWS_AT_ONCE: usize = if cfg!(test) { 3 } else { 50_000 };

/// Visits, in order, each key that has a game in one of the pages or is `always_listed`.
pub fn add_up<Key: Copy + Ord>(
    always_listed: &[Key],
    page_count: usize,
    read_page: impl Fn(usize) -> Result<Vec<(Key, Report)>>,
    mut visit: impl FnMut(Key, &Scorecard) -> Result<()>,
) -> Result<()> {
    // The pages that have games left to add, each with its lowest such key if it has been read.
    let mut pages: Vec<(usize, Option<Key>)> = (0..page_count).map(|page| (page, None)).collect();
    let mut last_visited = None;
    loop {
        let is_left = |key: &Key| Some(*key) > last_visited;
        let mut rows = Lowest(BTreeMap::new());
        always_listed.iter().copied().filter(is_left).for_each(|key| rows.add(key, None));
        for (page, mut lowest) in std::mem::take(&mut pages) {
            if lowest.is_none_or(|key| rows.has_room_for(key)) {
                let mut games = read_page(page)?;
                games.retain(|(key, _)| is_left(key));
                lowest = games.iter().map(|&(key, _)| key).min();
                games.into_iter().for_each(|(key, report)| rows.add(key, Some(report)));
            }
            if lowest.is_some() {
                pages.push((page, lowest));
            }
        }
        rows.0.iter().try_for_each(|(&key, card)| visit(key, card))?;
        if rows.0.len() < ROWS_AT_ONCE {
            return Ok(());
        }
        last_visited = rows.0.into_keys().next_back();
    }
}

/// The rows with the lowest keys. One that is pushed out never gets back in, so each that stays
/// has all its games.
struct Lowest<Key>(BTreeMap<Key, Scorecard>);

impl<Key: Copy + Ord> Lowest<Key> {
    fn has_room_for(&self, key: Key) -> bool {
        self.0.len() < ROWS_AT_ONCE || Some(&key) <= self.0.keys().next_back()
    }

    fn add(&mut self, key: Key, game: Option<Report>) {
        if self.has_room_for(key) {
            let card = self.0.entry(key).or_default();
            game.into_iter().for_each(|report| card.add(report));
        }
        if self.0.len() > ROWS_AT_ONCE {
            self.0.pop_last();
        }
    }
}

#[test]
fn each_page_is_read_a_few_times_however_many_guests_there_are() {
    use crate::session::{Game, Outcome};

    let won = Report {
        game: Game::Baseball,
        outcome: Outcome::Won,
        moves: 1,
        moves_before_hint: None,
        moves_before_script: None,
        ranked: true,
    };
    // Player 1 plays in all 100 pages. A guest, from 10 up, plays in two.
    let reads = std::cell::Cell::new(0);
    let read_page = |page| {
        reads.set(reads.get() + 1);
        Ok([page + 11, 1, page + 10].map(|player| (player, won)).into())
    };
    let mut wins = Vec::new();
    add_up(&[2, 500], 100, read_page, |player, card| {
        wins.push((player, card.games(Outcome::Won)));
        Ok(())
    })
    .unwrap();
    let guests = (11..110).map(|guest| (guest, 2));
    let expected = [(1, 100), (2, 0), (10, 1)].into_iter().chain(guests);
    assert_eq!(wins, Vec::from_iter(expected.chain([(110, 1), (500, 0)])));
    assert!(reads.get() < 5 * 100, "{}", reads.get());
}
