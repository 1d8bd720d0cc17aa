//! What the teacher sees of one student. That page may be on the projector, so nothing here holds
//! a secret or a code.

use std::net::IpAddr;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use super::name::plain_line;
use super::room::Room;
use super::seats::RefusedLine;
use super::shared::Classroom;
use super::status::{Status, Struggle, Student};
use super::teacher::TeacherError;
use crate::bilingual::Bilingual;
use crate::game::baseball::{Baseball, Clue};
use crate::session::{Game, Lang, Outcome, ReplyFormat, wording};
use crate::store::PlayerId;

#[derive(Debug, Serialize)]
pub struct Listing {
    pub id: PlayerId,
    pub name: Option<Arc<str>>,
    pub name_locked: bool,
    /// A listed student's section, and their student number.
    pub section: Option<Arc<str>>,
    pub number: Option<Arc<str>>,
    /// Of a player who is not in this one.
    pub last_class: Option<Value>,
    pub status: Status,
    pub struggle: Option<Struggle>,
    /// The game in progress or on hold, and its moves so far.
    pub game: Option<Game>,
    pub moves: u32,
    pub contest: Option<&'static str>,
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
        let student = Student::of(&room, &room.people[id]);
        let (listing, seat) = (listing(&room, student), student.seat);
        // A game that is over would show its secret, and a race's clues would help everyone else.
        let game = seat.and_then(|it| it.session.baseball()).filter(|_| listing.contest.is_none());
        let guesses = game.into_iter().flat_map(Baseball::history).map(|Clue { guess, score }| {
            json!({ "guess": guess.to_string(), "strikes": score.strikes(), "balls": score.balls() })
        });
        let mut detail = json!(listing);
        detail["guesses"] = guesses.collect();
        detail["last_refused"] =
            seat.and_then(|it| Some(refused(&room, it.last_refused.as_ref()?))).into();
        detail["at_address"] = listing.address.map_or(0, |it| room.at_address(it).len()).into();
        Ok(detail)
    }
}

pub fn listing(room: &Room, student: Student) -> Listing {
    let Student { person, member, seat } = student;
    let (session, ended) = (seat.map(|seat| &seat.session), student.ended_games());
    let playing = session.and_then(|session| session.playing());
    let contest = session.filter(|it| playing.is_some() && it.round().is_none());
    let earlier = person.last_class.and_then(|class| {
        let index = room.earlier_classes.binary_search_by_key(&class, |row| row.class).ok()?;
        Some(json!({ "class": class, "label": room.earlier_classes[index].label }))
    });
    Listing {
        id: person.id,
        name: room.name(person.id),
        name_locked: room.name_is_locked(person.id),
        section: room.sections.get(person.section()).map(|section| section.label.clone()),
        number: person.student_number(),
        last_class: earlier.filter(|_| member.is_none()),
        status: student.status(),
        struggle: student.struggle(),
        game: playing.map(|(game, _)| game),
        moves: playing.map_or(0, |(_, moves)| moves),
        contest: contest.map(|it| if it.is_in_an_exam() { "exam" } else { "race" }),
        wins: ended.played().map(|(.., it)| it.wins).fold(ended.unranked_wins, u32::saturating_add),
        won: ended.games(Outcome::Won),
        won_with_hints: member.map_or(0, |member| member.won_with_hints),
        lost: ended.games(Outcome::Lost),
        abandoned: ended.games(Outcome::Abandoned),
        refused_in_a_row: seat.map_or(0, |seat| seat.refused_in_a_row),
        exams: member.map_or(0, |member| member.exams),
        best_exam: member.and_then(|member| member.best_exam).map(|grade| grade.total),
        address: person.address,
        connection: student.connection().map(|seat| Connection {
            address: seat.client.peer.ip(),
            silent_seconds: seat.last_line.elapsed().as_secs(),
            script: seat.session.format() == ReplyFormat::Json,
        }),
    }
}

fn refused(room: &Room, RefusedLine { line, refusal }: &RefusedLine) -> Value {
    let mut line = line.as_deref().filter(|it| !room.people.holds_code(it)).map(plain_line);
    // A slip such as `7133` gives away digits that the others are still looking for.
    if room.guesses_are_private() {
        line = line.map(|line| line.replace(char::is_numeric, "●"));
    }
    let [ko, en] = [Lang::Ko, Lang::En].map(|lang| wording::refusal(*refusal, lang).to_owned());
    json!({ "line": line, "error": <&str>::from(refusal), "reason": Bilingual { ko, en } })
}
