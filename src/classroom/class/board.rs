//! What the projector and `top` show. It is cheap enough to build for each request, in any crowd.

use std::sync::Arc;

use serde::Serialize;
use strum::VariantArray;

use super::Class;
use super::lists::{Entry, List, Merit};
use super::race::{self, Race};
use super::scorecard::{measure, merit, min_wins, pairings};
use super::tally::HISTOGRAM_BARS;
use crate::session::{
    ExamLeader, ExamTable, Game, Grade, Leader, League, Measure, OPTIMUM, Outcome, RacePlace,
    Standing, Table,
};
use crate::store::{ClassId, GameRow, PlayerId};

/// Of each list: more than a class, and few enough for a projector to turn through in a minute.
const MAX_ROWS: usize = 60;
/// Of each league. A race has the whole screen.
const MAX_RACE_STANDINGS: usize = 200;
/// `top` shows the best who have a rank, then the best who have none yet.
const TOP_RANKED: usize = 10;
const TOP_SHORT_OF_WINS: usize = 5;
const TOP_EXAMS: usize = 40;

#[derive(Debug, Serialize)]
pub struct Board {
    pub class: ClassId,
    pub label: Arc<str>,
    /// Whether it is a section's class, where students come with a slip.
    pub section: bool,
    /// Whether the room lets newcomers in.
    pub open: bool,
    pub announcement: Option<Arc<str>>,
    /// Whether names are shown. If not, every name is `None`.
    pub names: bool,
    pub online: usize,
    /// Won or lost.
    pub games_finished: u64,
    pub games_abandoned: u64,
    pub secret_fixed: bool,
    /// Who has found the fixed secret, in the order of their first win. People come first.
    pub finders: Vec<Finder>,
    pub finders_left_out: usize,
    pub rankings: Vec<Ranking>,
    /// Who has a name, but is on no other list yet.
    pub newcomers: Vec<Option<Arc<str>>>,
    pub newcomers_left_out: usize,
    pub feed: Vec<FeedEntry>,
    pub histogram: Histogram,
    pub exams: ExamTable,
    /// The class's latest.
    pub race: Option<RaceBoard>,
}

#[derive(Debug, Serialize)]
pub struct Ranking {
    pub game: Game,
    pub league: League,
    pub measure: Measure,
    pub min_wins: u32,
    pub rows: Vec<Leader>,
    pub left_out: usize,
}

#[derive(Debug, Serialize)]
pub struct RaceBoard {
    pub number: u32,
    pub state: &'static str,
    pub games: usize,
    pub seconds: u32,
    pub seconds_left: u32,
    pub seconds_since_end: Option<i64>,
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
    pub hinted: bool,
}

/// Ranked baseball wins by their number of guesses.
#[derive(Debug, Serialize)]
pub struct Histogram {
    pub people: [u64; HISTOGRAM_BARS],
    pub scripts: [u64; HISTOGRAM_BARS],
}

impl Class {
    pub fn board(&self, online: usize, is_a_student: impl Fn(PlayerId) -> bool, now: i64) -> Board {
        let entry = |&GameRow { player, finished_at, report, .. }| FeedEntry {
            name: self.name_if_shown(player),
            game: report.game,
            league: report.league(),
            outcome: report.outcome,
            moves: report.moves,
            hinted: report.moves_before_hint.is_some(),
            finished_at,
        };
        let finders = |&league| {
            self.head(List::Finders(league), MAX_ROWS).map(move |&(_, id)| {
                let (name, search) = (self.name_if_shown(id), self.members[&id].search);
                Finder { name, league, guesses: search.guesses, hinted: search.hinted }
            })
        };
        let left_out = |list| self.lists.get(list).len().saturating_sub(MAX_ROWS);
        let ranking = |(game, league)| {
            let list = List::Ranking(game, league);
            let rows = self.head(list, MAX_ROWS).map(|it| self.leader(game, league, it)).collect();
            let (measure, min_wins) = (measure(game), min_wins(game, self.rules.rank_min_wins));
            Ranking { game, league, measure, min_wins, rows, left_out: left_out(list) }
        };
        let ([people, scripts], leagues) = (self.tally.histogram, League::VARIANTS.iter());
        let newcomers = self.head(List::Newcomers, MAX_ROWS);
        Board {
            class: self.id(),
            label: self.row.label.clone(),
            section: self.row.section.is_some(),
            open: self.row.open,
            announcement: self.announcement.clone().map(|(text, _)| text),
            names: self.row.names_shown,
            online,
            games_finished: self.tally.finished,
            games_abandoned: self.tally.abandoned,
            secret_fixed: self.rules.secret_fixed,
            finders: leagues.clone().flat_map(finders).collect(),
            finders_left_out: leagues.map(|&league| left_out(List::Finders(league))).sum(),
            rankings: pairings().map(ranking).collect(),
            newcomers: newcomers.map(|&(_, id)| self.name_if_shown(id)).collect(),
            newcomers_left_out: left_out(List::Newcomers),
            feed: self.tally.feed.iter().map(entry).collect(),
            histogram: Histogram { people, scripts },
            exams: self.exam_table(is_a_student, None),
            race: self.race().map(|race| self.race_board(race, now)),
        }
    }

    /// The top of every ranking.
    pub fn tables(&self) -> Vec<Table> {
        let table = |(game, league)| {
            let list = List::Ranking(game, league);
            let (ranked, short) = self.lists.get(list).split_at(self.lists.ranked_count(list));
            let shown = ranked.iter().take(TOP_RANKED).chain(short.iter().take(TOP_SHORT_OF_WINS));
            let leaders = shown.map(|entry| self.leader(game, league, entry)).collect();
            let min_wins = min_wins(game, self.rules.rank_min_wins);
            Table { game, league, measure: measure(game), min_wins, leaders }
        };
        pairings().map(table).collect()
    }

    /// A student's total is a grade, so it stands without their name. `reader` sees which is theirs.
    pub fn exam_table(
        &self,
        is_a_student: impl Fn(PlayerId) -> bool,
        reader: Option<PlayerId>,
    ) -> ExamTable {
        let leader = |&(_, id): &Entry| {
            let Grade { total, worst } = self.member(id)?.best_exam?;
            // Equal totals share a rank, whatever their worst games.
            let rank = self.lists.rank(List::Exams, Merit::Exam(Grade { total, worst: 0 }))?;
            let name = self.name_if_shown(id).filter(|_| !is_a_student(id));
            Some(ExamLeader { rank, name, total, worst, own: reader == Some(id) })
        };
        let leaders = self.head(List::Exams, TOP_EXAMS).filter_map(leader).collect();
        let left_out = self.lists.get(List::Exams).len().saturating_sub(TOP_EXAMS);
        ExamTable { optimum: OPTIMUM, leaders, left_out }
    }

    /// A player's records, and their places in the rankings.
    pub fn standings(&self, id: PlayerId) -> Vec<Standing> {
        let Some(member) = self.member(id).filter(|it| !it.removed) else { return Vec::new() };
        let standing = |(game, league, record)| {
            let list = List::Ranking(game, league);
            let rank = self.lists.rank(list, merit(game, record, self.rules.rank_min_wins));
            let (rank, ranked_players) =
                (rank.filter(|_| member.name.is_some()), self.lists.ranked_count(list));
            Standing { game, league, measure: measure(game), record, rank, ranked_players }
        };
        member.scorecard.played().map(standing).collect()
    }

    fn race_board(&self, race: &Race, now: i64) -> RaceBoard {
        let standing = |&(_, id): &Entry| {
            let row = self.race_entry(id)?;
            let RacePlace { rank, solved, guesses, .. } = race::place(&row, &self.lists);
            let (name, seconds) = (self.name_if_shown(id), row.time.as_millis() as f64 / 1e3);
            Some(RaceStanding { rank, name, league: row.league(), solved, guesses, seconds })
        };
        let lists = League::VARIANTS.iter().map(|&league| List::Race(league));
        let first = lists.clone().flat_map(|list| self.head(list, MAX_RACE_STANDINGS));
        RaceBoard {
            number: race.row.race,
            state: if race.row.ended_at.is_none() { "running" } else { "ended" },
            games: race.row.secrets.len(),
            seconds: race.row.seconds,
            seconds_left: race.seconds_left().unwrap_or(0),
            seconds_since_end: race.row.ended_at.map(|at| (now - at).max(0)),
            entrants: lists.map(|list| self.lists.get(list).len()).sum(),
            standings: first.filter_map(standing).collect(),
            secrets: race.revealed_secrets(),
        }
    }

    fn head(&self, list: List, length: usize) -> impl Iterator<Item = &Entry> {
        self.lists.get(list).iter().take(length)
    }

    fn leader(&self, game: Game, league: League, &(merit, id): &Entry) -> Leader {
        let rank = self.lists.rank(List::Ranking(game, league), merit);
        Leader {
            rank,
            name: self.name_if_shown(id),
            record: self.members[&id].scorecard.record(game, league),
        }
    }

    fn name_if_shown(&self, id: PlayerId) -> Option<Arc<str>> {
        Some(self.member(id)?.name_on_the_board()?.text()).filter(|_| self.row.names_shown)
    }
}
