//! `players.csv`: a row for each name in a class, and for each guest with a game in it.

use std::collections::BTreeMap;
use std::io::Write;

use anyhow::Result;

use super::Export;
use crate::classroom::ranking::{Scorecard, measure, pairings};
use crate::session::{Game, League, Measure, Outcome};
use crate::store::{GameRow, PlayerId};

/// The rows added up in one pass over the games. A flood may leave millions of guests.
const ROWS_AT_ONCE: usize = if cfg!(test) { 3 } else { 100_000 };

/// The rows are sorted by this, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Place {
    class: u32,
    guest: bool,
    player: PlayerId,
}

impl Export {
    pub(super) fn write_players(&self, csv: &mut csv::Writer<impl Write>) -> Result<()> {
        let heading = |(game, league, figure, _)| {
            let prefix = if league == League::Scripts { "script_" } else { "" };
            format!("{prefix}{}_{figure}", <&str>::from(game))
        };
        let ranking: Vec<_> = ranking_cells(&Scorecard::default()).map(heading).collect();
        let first = ["class", "name", "player", "won", "lost", "abandoned"];
        csv.serialize((first, ranking, ["label", "removed"]))?;
        let mut last = None;
        loop {
            let rows = self.rows_after(last)?;
            for (&Place { class, player, .. }, card) in &rows {
                let (name, removed) = self.attendee(class, player);
                let games =
                    [Outcome::Won, Outcome::Lost, Outcome::Abandoned].map(|it| card.games(it));
                let ranking: Vec<_> = ranking_cells(card).map(|(.., value)| value).collect();
                csv.serialize((class, name, player, games, ranking, self.label(class), removed))?;
            }
            if rows.len() < ROWS_AT_ONCE {
                return Ok(());
            }
            last = rows.into_keys().next_back();
        }
    }

    /// The next rows after `last`. One that is pushed out of them never gets back in, since those
    /// before it only grow in number. So each that stays has all its games.
    fn rows_after(&self, last: Option<Place>) -> Result<BTreeMap<Place, Scorecard>> {
        let mut rows = BTreeMap::<Place, Scorecard>::new();
        let mut add = |class, player, report| {
            let place = Place { class, guest: self.attendee(class, player).0.is_empty(), player };
            let is_full_before = |last: &Place| rows.len() == ROWS_AT_ONCE && *last < place;
            if Some(place) > last && !rows.keys().next_back().is_some_and(is_full_before) {
                let card = rows.entry(place).or_default();
                if let Some(report) = report {
                    card.add(report);
                }
                if rows.len() > ROWS_AT_ONCE {
                    rows.pop_last();
                }
            }
        };
        for (&(class, player), _) in self.attendees.iter().filter(|(_, it)| !it.name.is_empty()) {
            add(class, player, None);
        }
        self.snapshot.each(self.class, |game: GameRow| {
            add(game.class, game.player, Some(game.report));
            Ok(())
        })?;
        Ok(rows)
    }
}

/// The figures that the board ranks by, each after the parts of its column's heading.
fn ranking_cells(card: &Scorecard) -> impl Iterator<Item = (Game, League, &'static str, String)> {
    pairings().flat_map(|(game, league)| {
        let record = card.record(game, league);
        let mut cells = vec![("wins", record.wins.to_string())];
        match measure(game) {
            Measure::GuessesPerWin => cells.extend([
                ("guesses", record.moves.to_string()),
                (
                    "guesses_per_win",
                    record.average().map_or(String::new(), |average| format!("{average:.2}")),
                ),
            ]),
            Measure::Wins => cells.push(("losses", record.losses.to_string())),
        }
        cells.into_iter().map(move |(figure, value)| (game, league, figure, value))
    })
}
