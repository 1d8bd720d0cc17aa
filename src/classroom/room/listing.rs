//! What the teacher sees of one player. That page may be on the projector, so nothing here holds
//! a secret or a code.

use std::net::IpAddr;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::Room;
use super::shared::Classroom;
use super::status::{Profile, Status, Struggle};
use crate::bilingual::Bilingual;
use crate::classroom::error::TeacherError;
use crate::classroom::name::plain_line;
use crate::classroom::seats::RefusedLine;
use crate::game::baseball::{Baseball, Clue};
use crate::session::{Game, Lang, Outcome, ReplyFormat, wording};
use crate::store::PlayerId;

#[derive(Debug, Serialize)]
pub struct Listing {
    pub id: PlayerId,
    pub name: Option<Arc<str>>,
    /// A listed student's section, their student number, and their name as the list spells it.
    pub section: Option<Arc<str>>,
    pub number: Option<Arc<str>>,
    pub list_name: Option<Arc<str>>,
    /// Whether they were in this class before its end.
    pub attended: bool,
    /// The last class of a player who is not in this one.
    pub last_class: Option<Value>,
    pub status: Status,
    pub struggle: Option<Struggle>,
    /// The game in progress or on hold, and its moves so far.
    pub game: Option<Game>,
    pub moves: u32,
    pub contest: Option<&'static str>,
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
    pub connection: Option<Connection>,
}

#[derive(Debug, Serialize)]
pub struct Connection {
    address: IpAddr,
    silent_seconds: u64,
    script: bool,
}

impl Classroom {
    /// A listing with its guesses, its last refused line, and how many players share its address.
    pub fn detail(&self, id: PlayerId) -> Result<Value, TeacherError> {
        let room = self.room.lock();
        room.check_known(id)?;
        let profile = Profile::of(&room, &room.people[id]);
        let listing = listing(&room, profile);
        let seat = profile.seat;
        // A game that is over would show its secret, and a race's clues would help everyone else.
        let game = match seat {
            Some(seat) if listing.contest.is_none() => seat.session.baseball(),
            _ => None,
        };
        let guesses = game.into_iter().flat_map(Baseball::history).map(|Clue { guess, score }| {
            json!({ "guess": guess.to_string(), "strikes": score.strikes(), "balls": score.balls() })
        });
        let mut detail = json!(listing);
        detail["guesses"] = guesses.collect();
        detail["last_refused"] =
            seat.and_then(|it| Some(refused(&room, it.last_refused.as_ref()?))).into();
        let neighbours = listing.address.map_or(Vec::new(), |address| room.at_address(address));
        detail["at_address"] = if neighbours.contains(&id) { neighbours.len() } else { 0 }.into();
        Ok(detail)
    }
}

pub(super) fn listing(room: &Room, profile: Profile) -> Listing {
    let Profile { person, enrolment, member, seat } = profile;
    let session = seat.map(|seat| &seat.session);
    let ended = profile.scorecard();
    let playing = session.and_then(|session| session.playing());
    // A game in progress that is not a round belongs to a race or an exam.
    let contest = match session {
        Some(session) if session.is_in_an_exam() => Some("exam"),
        Some(session) if playing.is_some() && session.round().is_none() => Some("race"),
        _ => None,
    };
    let last_class = if member.is_none() { person.last_class } else { None };
    let last_class = last_class.and_then(|class| room.class.all().rfind(|row| row.class == class));
    let best_exam = if member.is_some() { room.class.best_exam(person.id) } else { None };
    Listing {
        id: person.id,
        name: room.participant(person.id).name(),
        section: enrolment.map(|(section, _)| section.label.clone()),
        number: enrolment.and_then(|(_, entry)| entry.number.clone()),
        list_name: enrolment.map(|(_, entry)| entry.name.clone()),
        attended: member.is_some_and(|it| it.arrival.is_before_the_end_of(room.class.row())),
        last_class: last_class.map(|row| json!({ "class": row.class, "label": row.label })),
        status: profile.status(),
        struggle: profile.struggle(),
        game: playing.map(|(game, _)| game),
        moves: playing.map_or(0, |(_, moves)| moves),
        contest,
        won: ended.games(Outcome::Won),
        won_with_hints: member.map_or(0, |member| member.won_with_hints),
        lost: ended.games(Outcome::Lost),
        abandoned: ended.games(Outcome::Abandoned),
        refused_in_a_row: seat.map_or(0, |seat| seat.refused_in_a_row),
        exams: member.map_or(0, |member| member.exams),
        best_exam: best_exam.map(|grade| grade.total),
        address: person.address,
        connection: profile.connection().zip(person.address).map(|(seat, address)| Connection {
            address,
            silent_seconds: seat.last_line.elapsed().as_secs(),
            script: seat.session.format() == ReplyFormat::Json,
        }),
    }
}

fn refused(room: &Room, RefusedLine { line, refusal }: &RefusedLine) -> Value {
    let mut line = line.as_deref().filter(|it| !room.people.holds_code(it)).map(plain_line);
    // A mistyped guess such as `7133` gives away digits that the others are still looking for.
    if room.guesses_are_private() {
        line = line.map(|line| line.replace(char::is_numeric, "●"));
    }
    let [ko, en] = [Lang::Ko, Lang::En].map(|lang| wording::refusal(*refusal, lang).to_owned());
    json!({ "line": line, "error": <&str>::from(refusal), "reason": Bilingual { ko, en } })
}
