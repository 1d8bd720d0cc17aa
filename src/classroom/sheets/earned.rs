//! What students have earned over a term, whichever class was meeting and whichever list they are on.

use std::collections::{BTreeSet, HashMap};

use anyhow::Result;
use jiff::{Timestamp, civil::Date, tz::TimeZone};
use serde_json::{Value, json};

use crate::session::Grade;
use crate::store::{ClassId, ClassRow, ExamRow, PlayerId, Snapshot};

/// A day on which a section met, however many classes were started on it. A class from before
/// format 4 was counted by itself, and still is.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Day {
    date: Option<Date>,
    older_class: Option<ClassId>,
}

impl Day {
    fn of(row: &ClassRow, zone: &TimeZone) -> Self {
        let start = row.started_at.and_then(|second| Timestamp::from_second(second).ok());
        let date = start.map(|start| zone.to_datetime(start).date());
        Self { date, older_class: row.ends_at.is_none().then_some(row.class) }
    }

    pub fn heading(self) -> String {
        let class = self.older_class.map(|class| format!("#{class}"));
        self.date.map(|date| date.to_string()).or(class).unwrap_or_default()
    }
}

#[derive(Default)]
pub struct Earned {
    /// Those attended, in any section that the student is in or was.
    pub days: BTreeSet<Day>,
    games: u32,
    pub exams: u32,
    pub best: Option<Grade>,
    /// When the best was first reached.
    pub best_at: Option<i64>,
}

/// For every student, former ones too.
#[derive(Default)]
pub struct Term(HashMap<PlayerId, Earned>);

impl Term {
    /// Exams count up to the second before `too_late`.
    pub fn read(snapshot: &Snapshot, too_late: i64) -> Result<Self> {
        let (mut term, mut places, zone) = (Self::default(), BTreeSet::new(), TimeZone::system());
        for row in snapshot.sections()?.values() {
            places.extend(row.places().map(|place| (row.section, place.player)));
            term.0.extend(row.places().map(|place| (place.player, Earned::default())));
        }
        let meeting = |row: ClassRow| Some((row.class, (row.section?, Day::of(&row, &zone))));
        let meetings: HashMap<_, _> = snapshot.classes()?.into_iter().filter_map(meeting).collect();
        for row in snapshot.attendance(None)?.iter().filter(|row| row.attended && !row.removed) {
            let Some(&(section, day)) = meetings.get(&row.class) else { continue };
            if places.contains(&(section, row.player)) {
                term.0.entry(row.player).or_default().days.insert(day);
            }
        }
        for (player, games) in snapshot.games_of_students()? {
            term.0.entry(player).or_default().games = games;
        }
        snapshot.each_exam(None, |ExamRow { player, finished_at, score, .. }| -> Result<()> {
            if let Some(earned) = term.0.get_mut(&player).filter(|_| finished_at < too_late) {
                earned.exams += 1;
                let best = Grade::best(earned.best, score.grade());
                if best != earned.best {
                    (earned.best, earned.best_at) = (best, Some(finished_at));
                }
            }
            Ok(())
        })?;
        Ok(term)
    }

    pub fn of(&self, student: PlayerId) -> &Earned {
        static NOTHING: Earned =
            Earned { days: BTreeSet::new(), games: 0, exams: 0, best: None, best_at: None };
        self.0.get(&student).unwrap_or(&NOTHING)
    }

    /// Enough for a teacher to tell two students apart, or to see what erasing one would cost.
    pub fn summary(&self, student: PlayerId) -> Value {
        let Earned { days, games, exams, best, .. } = self.of(student);
        let total = best.map(|grade| grade.total);
        json!({ "classes": days.len(), "games": games, "exams": exams, "total": total })
    }
}
