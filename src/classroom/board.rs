//! What the projector shows. It is cheap enough to build for each request, in any crowd.

use std::sync::Arc;

use serde::Serialize;

use super::Classroom;
use super::attendance::Find;
use super::race::RaceState;
use super::room::Room;
use super::tally::HISTOGRAM_BARS;
use crate::session::{ExamTable, Game, League, Outcome, RacePlace, Table};
use crate::store::{EntrantRow, GameRow, PlayerId};

const MAX_FINDERS: usize = 200;
/// Of each league.
const MAX_RACE_STANDINGS: usize = 200;

#[derive(Debug, Serialize)]
pub struct Board {
    pub class: u32,
    pub label: Arc<str>,
    pub announcement: Option<Arc<str>>,
    /// Whether names are shown. If not, every name is `None`.
    pub names: bool,
    pub online: usize,
    /// Won or lost.
    pub games_finished: u64,
    pub games_abandoned: u64,
    pub secret_fixed: bool,
    /// Who has found the fixed secret, in the order of their first win.
    pub finders: Vec<Finder>,
    pub rankings: Vec<Table>,
    pub feed: Vec<FeedEntry>,
    pub histogram: Histogram,
    pub exams: ExamTable,
    /// The class's latest.
    pub race: Option<RaceBoard>,
}

#[derive(Debug, Serialize)]
pub struct RaceBoard {
    pub number: u32,
    pub state: &'static str,
    pub games: usize,
    pub seconds: u32,
    pub seconds_left: u32,
    /// `None` while it runs, and after a restart.
    pub seconds_since_end: Option<u64>,
    pub entrants: usize,
    pub standings: Vec<RaceStanding>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub secrets: Option<Vec<String>>,
}

#[derive(Debug, Serialize)]
pub struct RaceStanding {
    pub rank: Option<usize>,
    pub name: Option<Arc<str>>,
    pub league: League,
    pub solved: u8,
    pub guesses: u32,
    pub seconds: f64,
}

#[derive(Debug, Serialize)]
pub struct FeedEntry {
    /// Looked up now, so that a rename or a removal reaches the feed too.
    pub name: Option<Arc<str>>,
    pub game: Game,
    pub league: League,
    pub outcome: Outcome,
    pub moves: u32,
    pub hinted: bool,
    pub finished_at: i64,
}

#[derive(Debug, Serialize)]
pub struct Finder {
    pub name: Option<Arc<str>>,
    pub league: League,
    pub guesses: u32,
}

/// Ranked baseball wins by their number of guesses.
#[derive(Debug, Serialize)]
pub struct Histogram {
    pub people: [u64; HISTOGRAM_BARS],
    pub scripts: [u64; HISTOGRAM_BARS],
}

impl Classroom {
    pub fn board(&self) -> Board {
        let room = self.room.lock();
        let entry = |&GameRow { player, finished_at, report, .. }| FeedEntry {
            name: room.shown_name(player),
            game: report.game,
            league: report.league(),
            outcome: report.outcome,
            moves: report.moves,
            hinted: report.moves_before_hint.is_some(),
            finished_at,
        };
        let [people, scripts] = room.class.tally.histogram;
        let mut rankings = room.class.rankings.tables(&room.roster);
        for leader in rankings.iter_mut().flat_map(|table| &mut table.leaders) {
            leader.name.take_if(|_| !room.names_shown);
        }
        let mut exams = room.exam_table();
        for leader in &mut exams.leaders {
            leader.name.take_if(|_| !room.names_shown);
        }
        Board {
            exams,
            race: room.race_board(),
            class: room.class.number,
            label: room.class.label.clone(),
            announcement: room.class.announcement.clone().map(|(text, _)| text),
            names: room.names_shown,
            online: room.online,
            games_finished: room.class.tally.finished,
            games_abandoned: room.class.tally.abandoned,
            secret_fixed: room.settings.rules.secret.is_some(),
            finders: room.finders(),
            rankings,
            feed: room.class.tally.feed.iter().map(entry).collect(),
            histogram: Histogram { people, scripts },
        }
    }
}

impl Room {
    fn shown_name(&self, id: PlayerId) -> Option<Arc<str>> {
        self.roster.get(id)?.name_in_class().filter(|_| self.names_shown)
    }

    pub fn race_board(&self) -> Option<RaceBoard> {
        let race = self.class.race.as_ref()?;
        let standing = |&(RacePlace { rank, solved, guesses, .. }, row): &(_, EntrantRow)| {
            let (name, seconds) = (self.shown_name(row.player), row.time.as_millis() as f64 / 1e3);
            RaceStanding { rank, name, league: row.league(), solved, guesses, seconds }
        };
        let standings = race.standings();
        let leagues = standings.chunk_by(|(_, one), (_, other)| one.league() == other.league());
        let (state, ended_at, secrets) = match race.state {
            RaceState::Running { .. } => ("running", None, None),
            RaceState::Ended { at } => {
                ("ended", at, Some(race.row.secrets.iter().map(ToString::to_string).collect()))
            }
        };
        Some(RaceBoard {
            number: race.row.race,
            state,
            games: race.row.secrets.len(),
            seconds: race.row.seconds,
            seconds_left: race.seconds_left().unwrap_or(0),
            seconds_since_end: ended_at.map(|at| at.elapsed().as_secs()),
            entrants: standings.len(),
            standings: leagues
                .flat_map(|it| it.iter().take(MAX_RACE_STANDINGS))
                .map(standing)
                .collect(),
            secrets,
        })
    }

    fn finders(&self) -> Vec<Finder> {
        if self.settings.rules.secret.is_none() {
            return Vec::new();
        }
        let named =
            self.roster.iter().filter(|player| player.name.is_some() && !player.is_removed());
        let mut finds: Vec<_> = named
            .filter_map(|it| Some((it.attendance.as_ref()?.found_fixed_secret?, it.id)))
            .collect();
        finds.sort_unstable_by_key(|(find, _)| find.number);
        let finder = |(find, id): (Find, _)| Finder {
            name: self.shown_name(id),
            league: find.league,
            guesses: find.guesses,
        };
        finds.into_iter().take(MAX_FINDERS).map(finder).collect()
    }
}
