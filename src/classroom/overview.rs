//! What the teacher sees. `teacher.rs` is what they can do.
//!
//! The teacher's page may be on the projector, so nothing here holds a secret or a code.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use serde::Serialize;
use strum::VariantArray;

use super::attendance::{Attendance, RefusedLine};
use super::player::Player;
use super::room::Room;
use super::status::{Status, Struggle, status, struggle};
use super::{Classroom, TeacherError, name};
use crate::game::baseball::{Baseball, Clue};
use crate::session::{Game, Lang, Outcome, Voice, wording};
use crate::store::PlayerId;

/// The most players in one overview. A search finds the others.
const MAX_LISTED: usize = 500;

#[derive(Debug, Serialize)]
pub struct Overview {
    pub class: u32,
    pub label: Arc<str>,
    pub online: usize,
    /// Of those online: who is not in this class yet, and who is in it with no name.
    pub not_joined: usize,
    pub guests: usize,
    pub room: Switches,
    pub announcement: Option<Arc<str>>,
    /// `None` unless one is running.
    pub race: Option<RaceProgress>,
    pub results: ResultsStatus,
    pub players_forgotten: u64,
    /// Of the whole class, whatever is searched for.
    pub counts: BTreeMap<Status, usize>,
    /// How many players match the search, listed or not.
    pub matching: usize,
    pub players: Vec<Listing>,
}

#[derive(Debug, Serialize)]
pub struct Switches {
    pub coach: bool,
    pub open: bool,
    pub names: bool,
}

#[derive(Debug, Serialize)]
pub struct RaceProgress {
    pub seconds_left: u32,
    pub entrants: usize,
    pub finished: usize,
}

#[derive(Debug, Serialize)]
pub struct ResultsStatus {
    /// `None` when the results live in memory.
    pub file: Option<String>,
    /// Why writing fails, while it does.
    pub error: Option<String>,
    /// The kind of that error, for a program.
    pub cause: Option<&'static str>,
    /// The games that a class may store.
    pub limit: usize,
    pub left_out: u64,
}

#[derive(Debug, Serialize)]
pub struct Listing {
    pub id: PlayerId,
    pub name: Option<Arc<str>>,
    pub name_locked: bool,
    pub status: Status,
    pub struggle: Option<Struggle>,
    /// The game in progress or on hold, and its moves so far.
    pub game: Option<Game>,
    pub moves: u32,
    pub contest: Option<Contest>,
    /// The wins that the ranking counts, and those against a fixed secret.
    pub wins: u32,
    /// Every game that has ended, as in `players.csv`.
    pub won: u32,
    pub won_with_hints: u32,
    pub lost: u32,
    pub abandoned: u32,
    pub refused_in_a_row: u32,
    pub exams: u32,
    pub best_exam: Option<u32>,
    /// Where the player is, or was last.
    pub address: Option<IpAddr>,
    /// `None` for a player who has left.
    pub connection: Option<ConnectionListing>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Contest {
    Race,
    Exam,
}

#[derive(Debug, Serialize)]
pub struct ConnectionListing {
    pub address: IpAddr,
    pub silent_seconds: u64,
    pub script: bool,
}

/// One player, opened.
#[derive(Debug, Serialize)]
pub struct Detail {
    #[serde(flatten)]
    pub listing: Listing,
    pub guesses: Vec<Guess>,
    pub last_refused: Option<Refused>,
    /// How many players a removal by this one's address would take.
    pub at_address: usize,
}

#[derive(Debug, Serialize)]
pub struct Guess {
    pub guess: String,
    pub strikes: u8,
    pub balls: u8,
}

#[derive(Debug, Serialize)]
pub struct Refused {
    /// `None` if it could not be read, or holds a code.
    pub line: Option<String>,
    pub error: &'static str,
    /// What the player was told, in each language.
    pub reason: BTreeMap<&'static str, &'static str>,
}

impl Classroom {
    /// The class, and those of its players who match `search` and have the status `only`.
    pub fn overview(&self, search: &str, only: Option<Status>) -> Overview {
        let (room, search) = (self.room.lock(), name::fold(search.trim()));
        let mut counts: BTreeMap<_, _> = Status::VARIANTS.iter().map(|&it| (it, 0)).collect();
        let (mut found, mut joined, mut guests) = (Vec::new(), 0, 0);
        for (player, attendance) in room.roster.iter().filter_map(listed) {
            let status = status(&room, player, attendance);
            *counts.entry(status).or_default() += 1;
            joined += usize::from(player.client().is_some());
            guests += usize::from(player.client().is_some() && player.name.is_none());
            if only.is_none_or(|only| only == status) {
                found.extend(find(player, &search).map(|hit| (hit, player, attendance)));
            }
        }
        found.sort_by_cached_key(|&(hit, it, attendance)| {
            let gone = (attendance.removed, it.client().is_none());
            (hit, gone, it.name.is_none(), it.name(), it.id)
        });
        let shown = found.iter().take(MAX_LISTED);
        let write_error = self.store.error();
        Overview {
            class: room.class.number,
            label: room.class.label.clone(),
            online: room.online,
            not_joined: room.online - joined,
            guests,
            room: Switches {
                coach: room.settings.rules.coach,
                open: room.class.open,
                names: room.class.names_shown,
            },
            announcement: room.class.announcement.as_ref().map(|(text, _)| text.clone()),
            race: race_progress(&room),
            results: ResultsStatus {
                file: self.store.path.as_ref().map(|path| path.display().to_string()),
                error: write_error.as_ref().map(ToString::to_string),
                cause: write_error.map(Into::into),
                limit: room.flood.games.pool,
                left_out: self.metrics.results_left_out.get(),
            },
            players_forgotten: self.metrics.players_forgotten.get(),
            counts,
            matching: found.len(),
            players: shown
                .map(|(_, player, attendance)| listing(&room, player, attendance))
                .collect(),
        }
    }

    pub fn detail(&self, id: PlayerId) -> Result<Detail, TeacherError> {
        let room = self.room.lock();
        let (player, attendance) =
            room.roster.get(id).and_then(listed).ok_or(TeacherError::UnknownPlayer)?;
        let listing = listing(&room, player, attendance);
        // A game that is over would show its secret, and a race's clues would help everyone else.
        let game = player.session.baseball().filter(|_| listing.contest.is_none());
        let guess = |Clue { guess, score }| Guess {
            guess: guess.to_string(),
            strikes: score.strikes(),
            balls: score.balls(),
        };
        Ok(Detail {
            guesses: game.into_iter().flat_map(Baseball::history).map(guess).collect(),
            last_refused: attendance.last_refused.as_deref().map(|it| refused(&room, it)),
            at_address: listing.address.map_or(0, |address| room.at_address(address).len()),
            listing,
        })
    }
}

/// Whoever is in the class, except a guest who has left with no game.
fn listed(player: &Player) -> Option<(&Player, &Attendance)> {
    let attendance = player.attendance.as_deref()?;
    (player.client().is_some() || player.has_a_row()).then_some((player, attendance))
}

/// How a search found a player. A guest has little but an address to be found by, and so comes
/// before the named players who share it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hit {
    Direct,
    NamedByAddress,
}

/// `search` has been through [`name::fold`].
fn find(player: &Player, search: &str) -> Option<Hit> {
    if search.is_empty() {
        return Some(Hit::Direct);
    }
    let address = player.latest_client().map(|client| client.peer.ip());
    let by_address = address.is_some_and(|address| match search.parse::<IpAddr>() {
        // What is found may be removed next, so 10.0.0.1 must not find 10.0.0.12.
        Ok(whole) => whole.to_canonical() == address,
        Err(_) => address.to_string().contains(search),
    });
    match &player.name {
        Some(name) if name::fold(&name.text()).contains(search) => Some(Hit::Direct),
        // Bare digits are in every address, and would drown a search for a student's number.
        Some(_) => (by_address && search.contains(['.', ':'])).then_some(Hit::NamedByAddress),
        None => {
            let typed = search.replace([' ', '#'], "");
            let labels = ["손님", "guest"].map(|guest| format!("{guest}{}", player.id));
            (by_address || labels.iter().any(|it| it.contains(&typed))).then_some(Hit::Direct)
        }
    }
}

fn listing(room: &Room, player: &Player, attendance: &Attendance) -> Listing {
    let (playing, card) = (player.session.playing(), player.scorecard(room.class.number));
    let contest = if player.session.is_in_an_exam() { Contest::Exam } else { Contest::Race };
    Listing {
        id: player.id,
        name: player.name(),
        name_locked: attendance.name_locked,
        status: status(room, player, attendance),
        struggle: struggle(player, attendance),
        game: playing.map(|(game, _)| game),
        moves: playing.map_or(0, |(_, moves)| moves),
        contest: (playing.is_some() && player.session.round().is_none()).then_some(contest),
        wins: card.played().fold(card.unranked_wins, |wins, (.., it)| wins.saturating_add(it.wins)),
        won: attendance.card.games(Outcome::Won),
        won_with_hints: attendance.won_with_hints,
        lost: attendance.card.games(Outcome::Lost),
        abandoned: attendance.card.games(Outcome::Abandoned),
        refused_in_a_row: player.refused_in_a_row,
        exams: attendance.exams,
        best_exam: attendance.best_exam.map(|best| best.total),
        address: player.latest_client().map(|client| client.peer.ip()),
        connection: player.client().map(|client| ConnectionListing {
            address: client.peer.ip(),
            silent_seconds: player.last_line.elapsed().as_secs(),
            script: player.session.voice() == Voice::Json,
        }),
    }
}

fn refused(room: &Room, RefusedLine { line, refusal }: &RefusedLine) -> Refused {
    let mut line = line.as_deref().filter(|it| !room.roster.holds_code(it)).map(name::plain_line);
    // A slip such as `7133` gives away digits that the others are still looking for.
    if room.guesses_are_private() {
        line = line.map(|line| line.replace(char::is_numeric, "●"));
    }
    let reason = [Lang::Ko, Lang::En].map(|lang| (lang.into(), wording::refusal(*refusal, lang)));
    Refused { line, error: refusal.into(), reason: reason.into() }
}

fn race_progress(room: &Room) -> Option<RaceProgress> {
    let race = room.running_race()?;
    let solved = race.entrants.values().map(|entrant| usize::from(entrant.row.score.solved));
    Some(RaceProgress {
        seconds_left: race.seconds_left()?,
        entrants: race.entrants.len(),
        finished: solved.filter(|&solved| solved == race.row.secrets.len()).count(),
    })
}
