//! What the teacher sees of the class. `teacher.rs` is what they can do.

use std::collections::BTreeMap;
use std::net::IpAddr;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use strum::VariantArray;
use tokio::task::yield_now;

use super::Room;
use super::listing::{Listing, listing};
use super::shared::Classroom;
use super::status::{Profile, Status};
use crate::classroom::name::{self, Name};
use crate::store::{ClassRow, FileError, PlayerId, SectionRow};

/// The most players in one overview. A search finds the others.
const MAX_SHOWN: usize = 500;
/// How many people are looked at before the games get a turn.
const PEOPLE_AT_ONCE: usize = 1_000;

#[derive(Debug, Default, Serialize)]
pub struct Overview {
    #[serde(flatten)]
    pub class: Value,
    /// Of the whole class, whatever is searched for.
    pub counts: BTreeMap<Status, usize>,
    /// Of those connected: who is not in the class, and who has no name.
    pub not_joined: usize,
    pub unnamed: usize,
    /// How many players match the search, listed or not.
    pub matching: usize,
    pub players: Vec<Listing>,
}

impl Classroom {
    /// The class, and those of its players who match `search` and have the status `only`.
    ///
    /// Games go on while a full hall is counted, so each player is as they stood at some moment
    /// of that.
    pub async fn overview(&self, search: &str, only: Option<Status>) -> Overview {
        let (search, mut overview, mut found) = (Search::new(search), Overview::default(), vec![]);
        let ids: Vec<_> = self.room.lock().people.iter().map(|person| person.id).collect();
        for (index, ids) in ids.chunks(PEOPLE_AT_ONCE).enumerate() {
            if index > 0 {
                yield_now().await;
            }
            let room = self.room.lock();
            for student in students(&room, ids.iter().copied()) {
                let (status, name) = (student.status(), student.name().map(Name::folded));
                let is_listed = overview.count(&room, student, status);
                // Anyone else with a name takes a search.
                if (is_listed || name.is_some() && !search.text.is_empty())
                    && only.is_none_or(|only| only == status)
                    && let Some(hit) = search.find(student)
                {
                    // The connected come first, and all of them alike.
                    let presence = status.max(Status::Silent);
                    found.push((hit, presence, name.is_none(), name.cloned(), student.person.id));
                }
            }
        }
        overview.matching = found.len();
        if found.len() > MAX_SHOWN {
            found.select_nth_unstable(MAX_SHOWN);
            found.truncate(MAX_SHOWN);
            yield_now().await;
        }
        found.sort_unstable();

        let room = self.room.lock();
        let shown = students(&room, found.iter().map(|&(.., id)| id));
        overview.players = shown.into_iter().map(|student| listing(&room, student)).collect();
        overview.class = describe_class(&room);
        for &status in Status::VARIANTS {
            if status != Status::Absent || room.class.row().section.is_some() {
                overview.counts.entry(status).or_default();
            }
        }
        overview
    }
}

impl Overview {
    /// Counts a student, and tells whether the page lists them: it has the class, its section and
    /// whoever is refused at the door. A guest who has left with no game is nobody.
    fn count(&mut self, room: &Room, student: Profile, status: Status) -> bool {
        if student.connection().is_some() {
            self.not_joined += usize::from(student.member.is_none());
            self.unnamed += usize::from(student.name().is_none());
        }
        let section = room.class.row().section;
        let is_listed = match status {
            Status::Absent => student.place.is_some_and(|(own, _)| Some(own.section) == section),
            Status::Left => room.has_a_row(student.person.id),
            _ => true,
        };
        if is_listed {
            *self.counts.entry(status).or_default() += 1;
        }
        is_listed
    }
}

/// Those of `ids` whom the room still knows.
fn students(room: &Room, ids: impl Iterator<Item = PlayerId>) -> Vec<Profile<'_>> {
    ids.filter_map(|id| Some(Profile::of(room, room.people.get(id)?))).collect()
}

fn describe_class(room: &Room) -> Value {
    let (store, error, now) = (&room.store, room.store.error(), room.now());
    let ClassRow { class, label, section, open, names_shown, ends_at, .. } = room.class.row();
    let race = room.class.running_race().map(|race| {
        let (games, entrants) = (race.row.secrets.len(), || room.class.entrants());
        let finished = entrants().filter(|it| usize::from(it.score.solved) == games).count();
        json!({ "seconds_left": race.seconds_left(), "entrants": entrants().count(), "finished": finished })
    });
    let section = section.and_then(|section| room.sections.get(section));
    json!({
        "class": class,
        "label": label,
        "section": section.map(|row| json!({ "section": row.section, "label": row.label })),
        "ends_at": ends_at,
        "seconds_left": ends_at.map_or(0, |end| (end - now).max(0)),
        "may_extend": room.may_extend_class(),
        "waiting": waiting(room),
        "online": room.seats.online(),
        "room": { "coach": room.rules().coach, "open": open, "names": names_shown },
        "announcement": room.class.announcement.as_ref().map(|(text, _)| text),
        "race": race,
        "results": {
            "file": store.path.as_ref().map(|path| path.display().to_string()),
            "new": store.contents.is_new,
            "holds": store.contents,
            "error": error.as_ref().map(ToString::to_string),
            "reason": error.as_ref().map(FileError::words),
            "cause": error.map(<&str>::from),
            "practice": room.class.allowance.practice_games,
        },
    })
}

/// The sections whose students are connected while their class is not running.
fn waiting(room: &Room) -> Vec<Value> {
    let running = room.class.row().section.filter(|_| room.class.is_running(room.now()));
    let others = room.sections.iter().filter(|row| Some(row.section) != running);
    let present = |row: &Arc<SectionRow>| {
        let students = row.listed.iter().filter_map(|it| room.seats.connected(it.player)).count();
        (students > 0)
            .then(|| json!({ "section": row.section, "label": row.label, "students": students }))
    };
    others.filter_map(present).collect()
}

/// How a search found a player. A guest has little but an address to be found by, and so comes
/// before the named players who share it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Hit {
    Direct,
    NamedByAddress,
}

struct Search {
    /// After [`name::fold`].
    text: String,
    whole_address: Option<IpAddr>,
}

impl Search {
    fn new(typed: &str) -> Self {
        let text = name::fold(typed.trim());
        Self { whole_address: text.parse().ok().map(|it: IpAddr| it.to_canonical()), text }
    }

    fn find(&self, Profile { person, place, member, seat }: Profile) -> Option<Hit> {
        let text = self.text.as_str();
        // On a lab's computer, whoever sat there in an earlier class is someone else.
        let is_here = member.is_some() || seat.is_some_and(|seat| seat.is_connected());
        let by_address = || match (person.address.filter(|_| is_here), self.whole_address) {
            // What is found may be removed next, so 10.0.0.1 must not find 10.0.0.12.
            (address, Some(whole)) => address == Some(whole),
            (address, None) => address.is_some_and(|it| it.to_string().contains(text)),
        };
        let mut names = person.name().into_iter().chain(member.and_then(|it| it.name.as_ref()));
        if text.is_empty()
            || names.any(|name| name.folded().contains(text))
            || place.is_some_and(|(_, place)| {
                let mut cells = place.number.iter().chain([&place.name]);
                cells.any(|cell| cell.to_lowercase().contains(text))
            })
        {
            Some(Hit::Direct)
        } else if person.name().is_some() {
            // Bare digits are in every address, and would drown a search for a student's number.
            (text.contains(['.', ':']) && by_address()).then_some(Hit::NamedByAddress)
        } else {
            let typed = text.replace([' ', '#'], "");
            let labels = ["손님", "guest"].map(|guest| format!("{guest}{}", person.id));
            (by_address() || labels.iter().any(|it| it.contains(&typed))).then_some(Hit::Direct)
        }
    }
}
