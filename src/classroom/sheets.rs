//! The results as CSV that Excel opens as it is. These functions wait for the disk.

use std::collections::BTreeMap;
use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use jiff::{Timestamp, tz::TimeZone};

use super::Classroom;
use super::ranking::{Scorecard, measure, pairings};
use crate::session::{League, Measure, Outcome};
use crate::store::{GameRow, PlayerId, Snapshot};

/// A player's line in `players.csv`.
#[derive(Default)]
struct Totals {
    won: u32,
    lost: u32,
    abandoned: u32,
    card: Scorecard,
}

impl Classroom {
    /// A row for each game, of every class.
    pub fn results_csv(&self) -> Result<Vec<u8>> {
        let (snapshot, zone) = (self.store.snapshot()?, TimeZone::system());
        let mut sheet = new_sheet();
        sheet.write_record([
            "class",
            "finished_at",
            "name",
            "game",
            "outcome",
            "moves",
            "seconds",
            "hinted",
            "scripted",
            "ranked",
            "player",
        ])?;
        self.store.each_game(
            &snapshot,
            |GameRow { class, player, finished_at, duration, report }| {
                let hinted = report.moves_before_hint.is_some();
                Ok(sheet.serialize((
                    class,
                    zone.to_datetime(Timestamp::from_second(finished_at)?)
                        .strftime("%F %T")
                        .to_string(),
                    name(&snapshot, player),
                    report.game,
                    report.outcome,
                    report.moves,
                    format!("{:.1}", duration.as_secs_f64()),
                    hinted,
                    report.league() == League::Scripts,
                    report.ranked,
                    player,
                ))?)
            },
        )?;
        Ok(sheet.into_inner()?)
    }

    /// A row for each player on the roster or with a game in the current class.
    pub fn players_csv(&self) -> Result<Vec<u8>> {
        let snapshot = self.store.snapshot()?;
        let on_roster = snapshot.players.iter().filter(|(_, player)| player.code.is_some());
        let mut totals: BTreeMap<_, _> =
            on_roster.map(|(&id, _)| (id, Totals::default())).collect();
        self.store.each_game(&snapshot, |game| {
            if game.class == snapshot.class {
                let totals = totals.entry(game.player).or_default();
                totals.card.add(game.report);
                *match game.report.outcome {
                    Outcome::Won => &mut totals.won,
                    Outcome::Lost => &mut totals.lost,
                    Outcome::Abandoned => &mut totals.abandoned,
                } += 1;
            }
            Ok(())
        })?;

        let mut sheet = new_sheet();
        let headings = ["class", "name", "player", "won", "lost", "abandoned"];
        let ranking_headings: Vec<_> =
            ranking_cells(&Scorecard::default()).map(|(heading, _)| heading).collect();
        sheet.serialize((headings, ranking_headings))?;
        let (named, guests): (Vec<_>, Vec<_>) =
            totals.iter().partition(|(id, _)| snapshot.players.contains_key(id));
        for (&id, Totals { won, lost, abandoned, card }) in named.into_iter().chain(guests) {
            let ranking: Vec<_> = ranking_cells(card).map(|(_, value)| value).collect();
            sheet.serialize((
                snapshot.class,
                name(&snapshot, id),
                id,
                won,
                lost,
                abandoned,
                ranking,
            ))?;
        }
        Ok(sheet.into_inner()?)
    }
    /// Writes the journal out for the last time. If the file will not take it, the results go to
    /// a CSV in the temporary folder, which may be on another disk.
    pub fn save_results(&self) -> Result<()> {
        let Err(cause) = self.store.flush() else { return Ok(()) };
        let rescue = || -> Result<PathBuf> {
            let mut file =
                tempfile::Builder::new().prefix("playline-results-").suffix(".csv").tempfile()?;
            file.write_all(&self.results_csv()?)?;
            Ok(file.keep()?.1)
        };
        let path = rescue().with_context(|| {
            format!("the last results could not be saved ({cause}), nor copied")
        })?;
        bail!("the last results could not be saved ({cause}); every game is in {}", path.display())
    }
}

fn name(snapshot: &Snapshot, id: PlayerId) -> String {
    snapshot.players.get(&id).map_or(String::new(), |player| as_text(&player.name))
}

/// Without the byte-order mark, Korean Excel reads the file as CP949.
fn new_sheet() -> csv::Writer<Vec<u8>> {
    csv::WriterBuilder::new()
        .has_headers(false)
        .terminator(csv::Terminator::CRLF)
        .from_writer("\u{feff}".into())
}

/// The figures that the board ranks by, each with its column's heading.
fn ranking_cells(card: &Scorecard) -> impl Iterator<Item = (String, String)> {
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
        let prefix = if league == League::Scripts { "script_" } else { "" };
        cells
            .into_iter()
            .map(move |(figure, value)| (format!("{prefix}{}_{figure}", <&str>::from(game)), value))
    })
}

/// Puts an apostrophe before a name that a spreadsheet would run (`=1+1`) or rewrite (`3-12`, `007`).
pub(super) fn as_text(name: &str) -> String {
    let formula = name.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    let numeric = name.contains(|c: char| c.is_ascii_digit())
        && name.chars().all(|c| c.is_ascii_digit() || " .,:/-+%$₩()eE월일".contains(c));
    // A student number shows as it was typed, up to the length where Excel writes 1.2E+11.
    let plain_number = name.len() <= 11
        && !name.starts_with('0')
        && name.bytes().all(|byte| byte.is_ascii_digit());
    if formula || (numeric && !plain_number) { format!("'{name}") } else { name.to_owned() }
}
