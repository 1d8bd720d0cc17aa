//! The columns and rows of the four sheets of results. A new column goes at the end of its sheet.

use std::collections::HashSet;
use std::io::Write;

use anyhow::Result;
use csv::Writer;

use super::identities::{Identities, Who};
use super::text::local_time;
use crate::classroom::class::race::{claim, standings};
use crate::classroom::class::scorecard::{Scorecard, measure, pairings};
use crate::classroom::term::Registers;
use crate::session::{ExamScore, Game, League, Measure, Outcome};
use crate::store::{ClassId, EntrantRow, GameRow, PlayerId, Snapshot};

pub struct Rows {
    pub snapshot: Snapshot,
    /// `None` for all.
    pub class: Option<ClassId>,
    pub identities: Identities,
}

impl Rows {
    pub fn games(&self, csv: &mut Writer<impl Write>) -> Result<()> {
        let own = "class finished_at name game outcome moves seconds hinted scripted ranked player";
        write_headings(csv, &[own, Who::HEADINGS])?;
        self.snapshot.each_game(self.class, |game| {
            let GameRow { class, player, finished_at, duration, report } = game;
            let who = self.identities.who(class, player);
            let hinted = report.moves_before_hint.is_some();
            let scripted = report.league() == League::Scripts;
            Ok(csv.serialize((
                (class, local_time(finished_at)?, who.name),
                (report.game, report.outcome, report.moves),
                format!("{:.1}", duration.as_secs_f64()),
                (hinted, scripted, !report.secret_fixed, who.player, who.cells()),
            ))?)
        })
    }

    /// A row for each name in a class, and for each guest with a game in it.
    pub fn players(&self, csv: &mut Writer<impl Write>) -> Result<()> {
        let blank = Scorecard::default();
        let ranking: Vec<_> = ranking_cells(&blank).map(|cell| cell.heading()).collect();
        let own = "class name player won lost abandoned";
        write_headings(csv, &[own, &ranking.join(" "), Who::HEADINGS, "attended"])?;

        let merges = &self.identities.merges;
        let registers = Registers::read(&self.snapshot, merges)?;
        let arrivals = self.identities.arrivals_in_time();
        // A section's students attended as its register says. Anyone else did if they came in time.
        let attended = |class: ClassId, player: PlayerId| {
            let section = self.identities.classes.get(&class).and_then(|row| row.section);
            let register = section.and_then(|section| registers.by_section.get(&section));
            let by_register = register.and_then(|register| register.was_present_in(class, player));
            by_register.or(arrivals.get(&(class, player)).copied())
        };
        let mut write = |(class, player), card: Scorecard| {
            let who = self.identities.who(Some(class), player);
            let games = [Outcome::Won, Outcome::Lost, Outcome::Abandoned].map(|it| card.games(it));
            let ranking: Vec<_> = ranking_cells(&card).map(|cell| cell.value).collect();
            let attended = attended(class, player);
            csv.serialize((class, who.name, player, games, ranking, who.cells(), attended))
        };

        // One player's games come together, so only one scorecard is in memory at a time.
        let mut current = None;
        self.snapshot.each_game_by_owner(self.class, merges, |(key, report)| -> Result<()> {
            if let Some((other_key, card)) = current.take_if(|(other_key, _)| *other_key != key) {
                write(other_key, card)?;
            }
            let (_, card) = current.get_or_insert((key, blank));
            if let Some(report) = report {
                card.add(report);
            }
            Ok(())
        })?;
        if let Some((key, card)) = current {
            write(key, card)?;
        }
        Ok(())
    }

    pub fn races(&self, csv: &mut Writer<impl Write>) -> Result<()> {
        let own = "class race rank name solved guesses seconds scripted player";
        write_headings(csv, &[own, Who::HEADINGS])?;
        let all = self.snapshot.entrants(self.class)?;
        for entrants in
            all.chunk_by(|one, other| (one.class, one.race) == (other.class, other.race))
        {
            for (result, row) in standings(self.as_ranked(entrants)) {
                let EntrantRow { class, race, player, score, time, .. } = row;
                let who = self.identities.who(Some(class), player);
                csv.serialize((
                    (class, race, result.rank, who.name),
                    (score.solved, score.guesses, time.as_millis() as f64 / 1e3),
                    (score.scripted, who.player, who.cells()),
                ))?;
            }
        }
        Ok(())
    }

    /// One race's entrants. As on the board, a removed player has no rank, and a student's second
    /// entry has none.
    fn as_ranked(&self, entrants: &[EntrantRow]) -> Vec<EntrantRow> {
        let mut entrants = entrants.to_vec();
        entrants.sort_by_key(|row| claim(row, self.identities.merges.owner(row.player)));
        let mut owners = HashSet::new();
        for row in &mut entrants {
            let who = self.identities.who(Some(row.class), row.player);
            let is_their_first = owners.insert(who.player);
            if !is_their_first || who.removed {
                row.ranked = false;
            }
        }
        entrants
    }

    pub fn exams(&self, csv: &mut Writer<impl Write>) -> Result<()> {
        let own = "class name player time games solved total worst repeatable finished";
        write_headings(csv, &[own, Who::HEADINGS, "exam void sat_by"])?;
        self.snapshot.each_exam(self.class, |exam| {
            let row = exam.row;
            let ExamScore { games, solved, total, worst, repeatable } = row.score;
            let who = self.identities.who(row.class, exam.holder());
            Ok(csv.serialize((
                (row.class, who.name, who.player, local_time(row.finished_at)?),
                (games, solved, total, worst, repeatable, row.score.is_finished(), who.cells()),
                (exam.decision.exam, exam.decision.void, row.player),
            ))?)
        })
    }
}

/// Each of `groups` has headings with spaces between.
fn write_headings(csv: &mut Writer<impl Write>, groups: &[&str]) -> csv::Result<()> {
    csv.write_record(groups.iter().flat_map(|group| group.split(' ')))
}

/// One of the figures that the board ranks by.
struct RankingCell {
    game: Game,
    league: League,
    figure: &'static str,
    value: String,
}

impl RankingCell {
    /// As in `script_baseball_wins`.
    fn heading(&self) -> String {
        let prefix = if self.league == League::Scripts { "script_" } else { "" };
        format!("{prefix}{}_{}", <&str>::from(self.game), self.figure)
    }
}

fn ranking_cells(card: &Scorecard) -> impl Iterator<Item = RankingCell> {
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
        cells.into_iter().map(move |(figure, value)| RankingCell { game, league, figure, value })
    })
}
