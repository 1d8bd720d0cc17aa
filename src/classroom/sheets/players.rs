//! `players.csv`: a row for each name in a class, and for each guest with a game in it.

use std::io::Write;

use anyhow::Result;

use super::{Export, totals};
use crate::classroom::ranking::{Scorecard, measure, pairings};
use crate::session::{Game, League, Measure, Outcome};
use crate::store::{GameRow, PlayerId};

/// The rows are sorted by this, field by field.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct RowKey {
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

        let key = |class, player| RowKey {
            class,
            guest: self.attendee(class, player).0.is_empty(),
            player,
        };
        let attendees = self.snapshot.attendees.keys().map(|&(player, class)| key(class, player));
        let named: Vec<_> = attendees.filter(|key| !key.guest).collect();
        let read_page = |index| {
            let games = self.snapshot.page::<GameRow>(index)?.into_iter();
            Ok(games.map(|game| (key(game.class, game.player), game.report)).collect())
        };
        let pages = self.snapshot.page_count::<GameRow>();
        totals::add_up(&named, pages, read_page, |RowKey { class, player, .. }, card| {
            let (name, removed) = self.attendee(class, player);
            let games = [Outcome::Won, Outcome::Lost, Outcome::Abandoned].map(|it| card.games(it));
            let ranking: Vec<_> = ranking_cells(card).map(|(.., value)| value).collect();
            Ok(csv.serialize((class, name, player, games, ranking, self.label(class), removed))?)
        })
    }
}

/// The figures that the board ranks by, each after the parts of its column's heading.
fn ranking_cells(card: &Scorecard) -> impl Iterator<Item = (Game, League, &'static str, String)> {
    pairings().flat_map(|(game, league)| {
        let record = card.record(game, league);
        let mut cells = vec![("wins", record.wins.to_string())];
        match measure(game) {
            Measure::GuessesPerWin => {
                let average = record.average().map_or(String::new(), |it| format!("{it:.2}"));
                cells.extend([("guesses", record.moves.to_string()), ("guesses_per_win", average)]);
            }
            Measure::Wins => cells.push(("losses", record.losses.to_string())),
        }
        cells.into_iter().map(move |(figure, value)| (game, league, figure, value))
    })
}
