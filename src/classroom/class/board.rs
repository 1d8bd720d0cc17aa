//! What the projector and `top` show. It is cheap enough to build for each request, in any crowd.

use std::sync::Arc;

use serde::Serialize;
use strum::VariantArray;

use super::Class;
use super::lists::{Entry, List, Merit};
use super::member::FixedSecretGames;
use super::race::Race;
use super::scorecard::{measure, merit, min_wins, pairings};
use super::tally::HISTOGRAM_BARS;
use crate::session::{
    ExamLeader, ExamTable, Game, Grade, Leader, League, OPTIMUM, Outcome, RaceResult, Ranking,
    Standing,
};
use crate::store::{ClassId, GameRow, PlayerId};

/// The rows of each list. That is more than a class, and few enough for a projector to turn through in a minute.
const MAX_ROWS: usize = 60;
/// The rows of each league in a race, which has the whole screen.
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
    /// Games that were won or lost.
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
    /// The class's latest race.
    pub race: Option<RaceBoard>,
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
    pub fn board(&self, online: usize, now: i64) -> Board {
        let leagues = || League::VARIANTS.iter().copied();
        let [people, scripts] = self.tally.histogram;
        let ranking = |(game, league)| {
            self.ranking(game, league, self.head(List::Ranking(game, league), MAX_ROWS))
        };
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
            finders: leagues().flat_map(|league| self.finders(league)).collect(),
            finders_left_out: leagues().map(|it| self.left_out(List::Finders(it), MAX_ROWS)).sum(),
            rankings: pairings().map(ranking).collect(),
            newcomers: newcomers.map(|&(_, id)| self.name_if_shown(id)).collect(),
            newcomers_left_out: self.left_out(List::Newcomers, MAX_ROWS),
            feed: self.tally.feed.iter().map(|row| self.feed_entry(row)).collect(),
            histogram: Histogram { people, scripts },
            exams: self.exam_table(None),
            race: self.race().map(|race| self.race_board(race, now)),
        }
    }

    /// The top of every ranking.
    pub fn top(&self) -> Vec<Ranking> {
        let ranking = |(game, league)| {
            let list = List::Ranking(game, league);
            let (ranked, short) = self.lists.get(list).split_at(self.lists.ranked_count(list));
            let shown = ranked.iter().take(TOP_RANKED).chain(short.iter().take(TOP_SHORT_OF_WINS));
            self.ranking(game, league, shown)
        };
        pairings().map(ranking).collect()
    }

    /// The exams that everyone may see. If `reader` has one that is private, it is added, with the
    /// rank that it would have among them.
    pub fn exam_table(&self, reader: Option<PlayerId>) -> ExamTable {
        let leader = |id, Grade { total, worst }| {
            // Equal totals share a rank, whatever their worst games.
            let rank = self.lists.rank(List::Exams, Merit::Exam(Grade { total, worst: 0 }))?;
            let own = reader == Some(id);
            Some(ExamLeader { rank, name: self.name_if_shown(id), total, worst, own })
        };
        let public = self.head(List::Exams, TOP_EXAMS);
        let mut leaders: Vec<_> =
            public.filter_map(|&(_, id)| leader(id, self.member(id)?.public_grade?)).collect();
        if let Some(id) = reader
            && !leaders.iter().any(|leader| leader.own)
            && let Some(own) = self.best_exam(id).and_then(|grade| leader(id, grade))
        {
            leaders.insert(leaders.partition_point(|other| other.total <= own.total), own);
        }
        ExamTable { optimum: OPTIMUM, leaders, left_out: self.left_out(List::Exams, TOP_EXAMS) }
    }

    /// A player's records, and their ranks.
    pub fn standings(&self, id: PlayerId) -> Vec<Standing> {
        let Some(member) = self.member(id).filter(|it| !it.removed) else { return Vec::new() };
        let standing = |(game, league, record)| {
            let list = List::Ranking(game, league);
            let rank = match member.name {
                Some(_) => self.lists.rank(list, merit(game, record, self.rules.rank_min_wins)),
                None => None,
            };
            let ranked_players = self.lists.ranked_count(list);
            Standing { game, league, measure: measure(game), record, rank, ranked_players }
        };
        member.scorecard.played().map(standing).collect()
    }

    fn ranking<'a>(
        &self,
        game: Game,
        league: League,
        shown: impl Iterator<Item = &'a Entry>,
    ) -> Ranking {
        let list = List::Ranking(game, league);
        let leader = |&(merit, id): &Entry| Leader {
            rank: self.lists.rank(list, merit),
            name: self.name_if_shown(id),
            record: self.members[&id].scorecard.record(game, league),
        };
        let rows: Vec<_> = shown.map(leader).collect();
        Ranking {
            game,
            league,
            measure: measure(game),
            min_wins: min_wins(game, self.rules.rank_min_wins),
            left_out: self.left_out(list, rows.len()),
            rows,
        }
    }

    fn finders(&self, league: League) -> impl Iterator<Item = Finder> {
        self.head(List::Finders(league), MAX_ROWS).map(move |&(_, id)| {
            let FixedSecretGames { guesses, hinted, .. } = self.members[&id].fixed_secret;
            Finder { name: self.name_if_shown(id), league, guesses, hinted }
        })
    }

    fn feed_entry(&self, row: &GameRow) -> FeedEntry {
        FeedEntry {
            name: self.name_if_shown(row.player),
            game: row.report.game,
            league: row.report.league(),
            outcome: row.report.outcome,
            moves: row.report.moves,
            hinted: row.report.moves_before_hint.is_some(),
            finished_at: row.finished_at,
        }
    }

    fn race_board(&self, race: &Race, now: i64) -> RaceBoard {
        let standing = |&(_, id): &Entry| {
            let row = self.race_entry(id)?;
            let RaceResult { rank, solved, guesses, .. } = self.race_result(&row);
            let name = self.name_if_shown(id);
            let seconds = row.time.as_millis() as f64 / 1e3;
            Some(RaceStanding { rank, name, league: row.league(), solved, guesses, seconds })
        };
        let lists = League::VARIANTS.iter().map(|&league| List::Race(league));
        let shown = lists.clone().flat_map(|list| self.head(list, MAX_RACE_STANDINGS));
        RaceBoard {
            number: race.row.race,
            state: if race.row.ended_at.is_none() { "running" } else { "ended" },
            games: race.row.secrets.len(),
            seconds: race.row.seconds,
            seconds_left: race.seconds_left().unwrap_or(0),
            seconds_since_end: race.row.ended_at.map(|at| (now - at).max(0)),
            entrants: lists.map(|list| self.lists.get(list).len()).sum(),
            standings: shown.filter_map(standing).collect(),
            secrets: race.revealed_secrets(),
        }
    }

    fn head(&self, list: List, length: usize) -> impl Iterator<Item = &Entry> {
        self.lists.get(list).iter().take(length)
    }

    fn left_out(&self, list: List, shown: usize) -> usize {
        self.lists.get(list).len().saturating_sub(shown)
    }

    fn name_if_shown(&self, id: PlayerId) -> Option<Arc<str>> {
        if !self.row.names_shown {
            return None;
        }
        Some(self.member(id)?.name_on_the_board()?.text())
    }
}
