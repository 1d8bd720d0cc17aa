//! The columns and rows of the four sheets of results.

use std::io::Write;

use anyhow::Result;
use csv::Writer;

use super::labels::{Labels, Who, local_time};
use crate::classroom::class::race::standings;
use crate::classroom::class::scorecard::{Scorecard, measure, pairings};
use crate::session::{ExamScore, Game, League, Measure, Outcome};
use crate::store::{ClassId, EntrantRow, ExamRow, GameRow, Snapshot};

pub struct Rows {
    pub snapshot: Snapshot,
    /// `None` for all.
    pub class: Option<ClassId>,
    pub labels: Labels,
}

impl Rows {
    pub fn games(&self, csv: &mut Writer<impl Write>) -> Result<()> {
        let own = "class finished_at name game outcome moves seconds hinted scripted ranked player";
        write_headings(csv, own)?;
        self.snapshot.each_game(self.class, |game| {
            let GameRow { class, player, finished_at, duration, report } = game;
            let Who { name, cells } = self.labels.who(class, player);
            let (hinted, scripted) =
                (report.moves_before_hint.is_some(), report.league() == League::Scripts);
            Ok(csv.serialize((
                (class, local_time(&self.labels.zone, finished_at)?, name),
                (report.game, report.outcome, report.moves),
                format!("{:.1}", duration.as_secs_f64()),
                (hinted, scripted, !report.secret_fixed, player, cells),
            ))?)
        })
    }

    /// A row for each name in a class, and for each guest with a game in it.
    pub fn players(&self, csv: &mut Writer<impl Write>) -> Result<()> {
        let heading = |(game, league, figure, _)| {
            let prefix = if league == League::Scripts { "script_" } else { "" };
            format!(" {prefix}{}_{figure}", <&str>::from(game))
        };
        let ranking: String = ranking_cells(&Scorecard::default()).map(heading).collect();
        let headings =
            format!("class name player won lost abandoned{ranking} {} attended", Who::HEADINGS);
        csv.write_record(headings.split(' '))?;

        let mut write = |((class, player), card): ((ClassId, _), Scorecard)| {
            let Who { name, cells } = self.labels.who(Some(class), player);
            let games = [Outcome::Won, Outcome::Lost, Outcome::Abandoned].map(|it| card.games(it));
            let ranking: Vec<_> = ranking_cells(&card).map(|(.., value)| value).collect();
            csv.serialize((
                class,
                name,
                player,
                games,
                ranking,
                cells,
                self.labels.attendance(class, player).map(|row| row.attended),
            ))
        };
        let mut row = None;
        self.snapshot.each_game_by_player(self.class, |(key, report)| -> Result<()> {
            row.take_if(|(its_key, _)| *its_key != key).map(&mut write).transpose()?;
            let (_, card) = row.get_or_insert((key, Scorecard::default()));
            report.into_iter().for_each(|report| card.add(report));
            Ok(())
        })?;
        Ok(row.map_or(Ok(()), write)?)
    }

    pub fn races(&self, csv: &mut Writer<impl Write>) -> Result<()> {
        write_headings(csv, "class race rank name solved guesses seconds scripted player")?;
        let mut all = self.snapshot.entrants(self.class)?;
        for row in &mut all {
            // As on the board, whoever was removed or erased has no place.
            row.ranked &=
                self.labels.attendance(row.class, row.player).is_some_and(|it| !it.removed);
        }
        let races = all.chunk_by(|one, other| (one.class, one.race) == (other.class, other.race));
        for (place, row) in races.flat_map(|entrants| standings(entrants.to_vec())) {
            let EntrantRow { class, race, player, score, time, .. } = row;
            let Who { name, cells } = self.labels.who(Some(class), player);
            csv.serialize((
                (class, race, place.rank, name),
                (score.solved, score.guesses, time.as_millis() as f64 / 1e3),
                (score.scripted, player, cells),
            ))?;
        }
        Ok(())
    }

    pub fn exams(&self, csv: &mut Writer<impl Write>) -> Result<()> {
        write_headings(csv, "class name player time games solved total worst repeatable finished")?;
        self.snapshot.each_exam(self.class, |ExamRow { class, player, finished_at, score }| {
            let ExamScore { games, solved, total, worst, repeatable } = score;
            let Who { name, cells } = self.labels.who(class, player);
            Ok(csv.serialize((
                (class, name, player, local_time(&self.labels.zone, finished_at)?),
                (games, solved, total, worst, repeatable, score.is_finished(), cells),
            ))?)
        })
    }
}

fn write_headings(csv: &mut Writer<impl Write>, own: &str) -> csv::Result<()> {
    csv.write_record(own.split(' ').chain(Who::HEADINGS.split(' ')))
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
