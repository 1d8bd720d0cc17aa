//! Classes: starting one, joining it, and having a name in it.

use std::sync::Arc;

use jiff::Timestamp;
use tokio::time::Instant;

use super::Name;
use super::exams::BestExams;
use super::race::Race;
use super::ranking::Rankings;
use super::room::Room;
use super::tally::Tally;
use super::unranked::Unranked;
use crate::session::{Action, Notice, Refusal, Reply, Request};
use crate::store::{AttendanceRow, ClassRow, PlayerId, PlayerRow};

/// All that starts again with each class, apart from each player's own `Attendance`.
pub struct Class {
    pub number: u32,
    pub label: Arc<str>,
    pub started_at: Option<i64>,
    /// While it is closed, a newcomer can only `resume`.
    pub open: bool,
    /// Whether the board shows names. The next class starts as this one ends.
    pub names_shown: bool,
    /// The latest one, and when it was made.
    pub announcement: Option<(Arc<str>, Instant)>,
    pub rankings: Rankings,
    pub unranked: Unranked,
    pub tally: Tally,
    /// The latest one.
    pub race: Option<Race>,
    pub best_exams: BestExams,
}

impl Class {
    pub fn new(row: ClassRow, rank_min_wins: u32) -> Self {
        let ClassRow { class, label, started_at, open, names_shown } = row;
        let (rankings, tally) = (Rankings::new(rank_min_wins), Tally::default());
        Self {
            number: class,
            label,
            started_at,
            open,
            names_shown,
            announcement: None,
            rankings,
            tally,
            race: None,
            unranked: Unranked::default(),
            best_exams: BestExams::new(),
        }
    }

    pub fn row(&self) -> ClassRow {
        let Self { number, started_at, open, names_shown, .. } = *self;
        ClassRow { class: number, label: self.label.clone(), started_at, open, names_shown }
    }
}

impl Room {
    /// Nobody is in a new class until they join it.
    pub fn start_class(&mut self, label: Arc<str>) {
        self.end_race();
        let started_at = Some(Timestamp::now().as_second());
        let (class, names_shown) = (self.class.number + 1, self.class.names_shown);
        let row = ClassRow { class, label, started_at, open: true, names_shown };
        self.store.put_class(row.clone());
        self.earlier_classes.push(self.class.row());
        self.class = Class::new(row, self.settings.rank_min_wins);
        self.flood.start_class();
        self.roster.clear_attendance();
        for id in self.roster.ids(|player| player.client().is_none() && player.code.is_none()) {
            self.forget(id);
        }
        self.tell_everyone(&Notice::NewClass);
    }

    /// A line joins the class, unless it says goodbye, or may be someone else about to give their
    /// own name or code on the last class's connection.
    pub fn join_by_line(&mut self, id: PlayerId, action: &Action) {
        let joins = match action {
            Action::Say(Reply::Goodbye) | Action::Ask(Request::Resume(_)) => false,
            Action::Say(Reply::AskName) | Action::Ask(Request::Name(_)) => {
                self.roster[id].name.is_none()
            }
            _ => true,
        };
        if joins && let Some(taken) = self.join_class(id) {
            let name = self.roster[id].name().unwrap_or_default();
            self.roster[id].tell(Notice::Numbered { taken, name });
        }
    }

    /// Puts a player in the class under the name that they bring, with a number if that is taken.
    /// In that case it gives the name that they brought.
    pub fn join_class(&mut self, id: PlayerId) -> Option<Arc<str>> {
        if self.roster[id].attendance.is_some() {
            return None;
        }
        self.roster[id].attendance = Some(Box::default());
        let brought = self.roster[id].name.clone()?;
        let (mut name, mut number) = (brought.clone(), 1);
        while self.roster.set_name(id, name).is_err() {
            number += 1;
            name = brought.numbered(number);
        }
        self.save(id);
        self.rank(id);
        (number > 1).then(|| brought.text())
    }

    /// Names or renames a player, in this class and the later ones. It gives a guest a code.
    pub fn set_name(&mut self, id: PlayerId, text: &str) -> Result<Arc<str>, Refusal> {
        let name: Name = self.roster.check_name(text)?;
        self.roster.set_name(id, name.clone())?;
        if !self.roster[id].attendance.get_or_insert_default().removed {
            self.roster.code(id);
            self.flood.enrol(&mut self.roster[id]);
        }
        self.save(id);
        self.rank(id);
        Ok(name.text())
    }

    /// Stores who a player is, and that they are in this class.
    pub fn save(&self, id: PlayerId) {
        let player = &self.roster[id];
        if let Some(name) = player.name() {
            let code = player.code.map(|code| code.to_string());
            self.store
                .put_player(id, PlayerRow { name, code, playing: player.session.has_progress() });
        }
        if let Some(it) = &player.attendance
            && (player.name.is_some() || it.removed)
        {
            let row = AttendanceRow {
                name: player.name(),
                name_locked: it.name_locked,
                removed: it.removed,
            };
            self.store.put_attendance(id, self.class.number, row);
        }
    }

    pub fn tell_everyone(&mut self, notice: &Notice) {
        for player in self.roster.iter_mut().filter(|player| player.client().is_some()) {
            player.tell(notice.clone());
        }
    }
}
