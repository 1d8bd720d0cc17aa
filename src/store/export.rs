//! The results as CSV that Excel opens as it is. These functions wait for the disk.

use std::collections::{BTreeMap, HashMap};

use anyhow::Result;
use jiff::{Timestamp, tz::TimeZone};

use super::{GameRow, PlayerId, PlayerRow, Store};
use crate::session::{League, Measure, Outcome, Scorecard};

/// Games read at a time, so that a long export does not hold up writing.
const PAGE: i64 = 10_000;

/// The results at one moment, with what a full disk has kept from being written.
struct Snapshot {
    class: u32,
    players: HashMap<PlayerId, PlayerRow>,
    last_written: i64,
    unwritten: Vec<GameRow>,
}

impl Snapshot {
    fn name(&self, id: PlayerId) -> String {
        self.players.get(&id).map_or(String::new(), |player| as_text(&player.name))
    }
}

/// A player's line in `players.csv`.
#[derive(Default)]
struct Totals {
    won: u32,
    lost: u32,
    abandoned: u32,
    card: Scorecard,
}

impl Store {
    /// A row for each game, of every class.
    pub fn results_csv(&self) -> Result<Vec<u8>> {
        let (snapshot, zone) = (self.snapshot()?, TimeZone::system());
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
        self.each_game(&snapshot, |GameRow { class, player, finished_at, duration, report }| {
            let hinted = report.moves_before_hint.is_some();
            Ok(sheet.serialize((
                class,
                zone.to_datetime(Timestamp::from_second(finished_at)?)
                    .strftime("%F %T")
                    .to_string(),
                snapshot.name(player),
                report.game,
                report.outcome,
                report.moves,
                format!("{:.1}", duration.as_secs_f64()),
                hinted,
                report.league() == League::Scripts,
                report.ranked,
                player,
            ))?)
        })?;
        Ok(sheet.into_inner()?)
    }

    /// A row for each player on the roster or with a game in the current class.
    pub fn players_csv(&self) -> Result<Vec<u8>> {
        let snapshot = self.snapshot()?;
        let on_roster = snapshot.players.iter().filter(|(_, player)| player.code.is_some());
        let mut totals: BTreeMap<_, _> =
            on_roster.map(|(&id, _)| (id, Totals::default())).collect();
        self.each_game(&snapshot, |game| {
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
                snapshot.name(id),
                id,
                won,
                lost,
                abandoned,
                ranking,
            ))?;
        }
        Ok(sheet.into_inner()?)
    }

    fn snapshot(&self) -> Result<Snapshot> {
        let writer = self.writer.lock();
        let mut snapshot = Snapshot {
            class: writer.database.class()?,
            players: writer.database.players()?,
            last_written: writer.database.last_game_id()?,
            unwritten: Vec::new(),
        };
        let waiting = self.journal().batch().clone();
        for batch in [writer.stuck.clone(), waiting] {
            snapshot.class = batch.class.unwrap_or(snapshot.class);
            snapshot.unwritten.extend(batch.games);
            for (id, player) in batch.players {
                match player {
                    Some(player) => snapshot.players.insert(id, player),
                    None => snapshot.players.remove(&id),
                };
            }
        }
        Ok(snapshot)
    }

    fn each_game(
        &self,
        snapshot: &Snapshot,
        mut visit: impl FnMut(GameRow) -> Result<()>,
    ) -> Result<()> {
        for after in (0..snapshot.last_written).step_by(PAGE as usize) {
            let (mut page, until) = (Vec::new(), snapshot.last_written.min(after + PAGE));
            self.writer.lock().database.each_game(after, until, |game| page.push(game))?;
            page.into_iter().try_for_each(&mut visit)?;
        }
        snapshot.unwritten.iter().copied().try_for_each(visit)
    }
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
    Scorecard::columns().flat_map(|(game, league)| {
        let record = card.record(game, league);
        let mut cells = vec![("wins", record.wins.to_string())];
        match game.measure() {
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
