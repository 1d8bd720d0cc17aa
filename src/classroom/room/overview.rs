//! What the teacher sees of the class. `teacher.rs` is what they can do.

use std::collections::BTreeMap;
use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};
use strum::VariantArray;
use tokio::task::yield_now;

use super::Room;
use super::listing::{Listing, listing};
use super::search::Search;
use super::shared::Classroom;
use super::status::{Profile, Status};
use crate::classroom::name::Name;
use crate::store::{ClassRow, FileError, PlayerId, SectionRow};

/// The most players in one overview. A search finds the others.
const MAX_SHOWN: usize = 500;
/// How many people are looked at before the games get a turn.
const PEOPLE_AT_ONCE: usize = 1_000;

#[derive(Debug, Default, Serialize)]
pub struct Overview {
    #[serde(flatten)]
    pub class: Value,
    /// These count the whole class, whatever is searched for.
    pub counts: BTreeMap<Status, usize>,
    /// How many of those connected are not in the class, and how many have no name.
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
        let search = Search::new(search);
        let mut overview = Overview::default();
        let mut found = Vec::new();
        let ids: Vec<_> = self.room.lock().people.iter().map(|person| person.id).collect();
        for (index, ids) in ids.chunks(PEOPLE_AT_ONCE).enumerate() {
            if index > 0 {
                yield_now().await;
            }
            let room = self.room.lock();
            for profile in profiles(&room, ids.iter().copied()) {
                let status = profile.status();
                let name = profile.name().map(Name::folded);
                let belongs = overview.count(&room, profile, status);
                // Anyone else who has a name is shown only when they are searched for.
                if (belongs || (name.is_some() && !search.is_empty()))
                    && only.is_none_or(|only| only == status)
                    && let Some(hit) = search.find(&room, profile)
                {
                    // `Silent` is the last of the statuses of a connected player. So this makes
                    // them all equal, and sorts them before those who are not here.
                    let presence = status.max(Status::Silent);
                    // The page is in the order of these fields, which puts names before guests.
                    found.push((hit, presence, name.is_none(), name.cloned(), profile.person.id));
                }
            }
        }
        overview.matching = found.len();
        if found.len() > MAX_SHOWN {
            // This moves the first `MAX_SHOWN` to the front, without sorting all the others.
            found.select_nth_unstable(MAX_SHOWN);
            found.truncate(MAX_SHOWN);
            yield_now().await;
        }
        found.sort_unstable();

        let room = self.room.lock();
        let shown = profiles(&room, found.iter().map(|&(.., id)| id));
        overview.players = shown.into_iter().map(|profile| listing(&room, profile)).collect();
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
    /// Counts a player, and tells whether they belong on the page. It shows the class, its section,
    /// and whoever is refused at the door. A guest who has left with no game is not shown.
    fn count(&mut self, room: &Room, profile: Profile, status: Status) -> bool {
        if profile.connection().is_some() {
            if profile.member.is_none() {
                self.not_joined += 1;
            }
            if profile.name().is_none() {
                self.unnamed += 1;
            }
        }
        let section = room.class.row().section;
        let belongs = match status {
            Status::Absent => {
                profile.enrolment.is_some_and(|(own, _)| Some(own.section) == section)
            }
            Status::Left => room.participant(profile.person.id).has_name_or_games(),
            _ => true,
        };
        if belongs {
            *self.counts.entry(status).or_default() += 1;
        }
        belongs
    }
}

/// Those of `ids` whom the room still knows.
fn profiles(room: &Room, ids: impl Iterator<Item = PlayerId>) -> Vec<Profile<'_>> {
    ids.filter_map(|id| Some(Profile::of(room, room.people.get(id)?))).collect()
}

fn describe_class(room: &Room) -> Value {
    let store = &room.store;
    let error = store.error();
    let now = room.now();
    let ClassRow { class, label, section, open, names_shown, ends_at, .. } = room.class.row();
    let race = room.class.running_race().map(|race| {
        let games = race.row.secrets.len();
        let entrants = || room.class.entrants();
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
    let running = if room.class.is_running(room.now()) { room.class.row().section } else { None };
    let others = room.sections.iter().filter(|row| Some(row.section) != running);
    let present = |row: &Arc<SectionRow>| {
        let students = row.listed.iter().filter_map(|it| room.seats.connected(it.player)).count();
        if students == 0 {
            return None;
        }
        Some(json!({ "section": row.section, "label": row.label, "students": students }))
    };
    others.filter_map(present).collect()
}
