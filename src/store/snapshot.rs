//! The queries, on a private copy of the results. A slow download so holds up no write, and reads
//! the same each time. A cell that cannot be read is reported with its table, row and column.

use std::collections::{BTreeMap, HashMap};

use parking_lot::Mutex;
use rusqlite::{Connection, Row};
use serde::Serialize;

use super::cells::{self, GAME};
use super::error::FileError;
use super::ids::{ClassId, PlayerId, SectionId};
use super::rows::*;
use crate::session::Report;

type Result<T, E = FileError> = std::result::Result<T, E>;

/// The parameter is a class, or NULL for all.
const IN_CLASS: &str = "WHERE (?1 IS NULL OR class = ?1)";

/// Each method that takes a `class` gives the rows of all classes for `None`.
pub struct Snapshot(Mutex<Connection>);

/// How much the results hold.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Contents {
    #[serde(skip)]
    pub is_new: bool,
    pub classes: u64,
    pub sections: u64,
    pub students: u64,
    pub games: u64,
    pub exams: u64,
    /// No number up to these is given out again.
    #[serde(skip)]
    pub last_player: PlayerId,
    #[serde(skip)]
    pub last_section: SectionId,
}

impl Snapshot {
    pub(super) fn new(connection: Connection) -> Self {
        Self(Mutex::new(connection))
    }

    pub(super) fn into_connection(self) -> Connection {
        self.0.into_inner()
    }

    pub(super) fn contents(&self, is_new: bool) -> Result<Contents> {
        let ask = |what: &str| {
            self.0.lock().query_row(&format!("SELECT {what}"), [], |row| row.get::<_, u64>(0))
        };
        Ok(Contents {
            is_new,
            classes: ask("count(*) FROM classes")?,
            sections: ask("count(label) FROM sections")?,
            students: ask("count(position) FROM places")?,
            games: ask("count(*) FROM games")?,
            exams: ask("count(*) FROM exams")?,
            last_player: PlayerId(ask("coalesce(max(id), 0) FROM players")?),
            last_section: SectionId(ask("coalesce(max(id), 0) FROM sections")?),
        })
    }

    /// Everything, as the changes that would make it. So a bad cell is found at the start, and
    /// not in a download.
    pub(super) fn replay(&self, mut apply: impl FnMut(Change)) -> Result<()> {
        let mut visit = |change| -> Result<()> {
            apply(change);
            Ok(())
        };
        let named = |row: &Row| Ok(Change::Named(row.get(0)?, row.get(1)?, cells::code(row, 2)?));
        self.each("players", "SELECT * FROM players WHERE name NOTNULL", None, named, &mut visit)?;
        let playing = |row: &Row| Ok(Change::Playing(row.get(0)?, true));
        self.each("players", "SELECT id FROM players WHERE playing", None, playing, &mut visit)?;
        let merged = |row: &Row| Ok(Change::MergedCode(row.get(1)?, cells::code(row, 0)?));
        self.each("merged_codes", "SELECT * FROM merged_codes", None, merged, &mut visit)?;
        self.sections()?.into_values().try_for_each(|row| visit(Change::Section(row.into())))?;
        // A migration may have made these of a bad game, and then that game is the one to name.
        let (classes, attendance) = (self.classes(), self.attendance(None));
        classes.iter().flatten().cloned().map(Change::Class).try_for_each(&mut visit)?;
        attendance.iter().flatten().cloned().map(Change::Attendance).try_for_each(&mut visit)?;
        self.each_game(None, |row| visit(Change::Game(row)))?;
        self.each_exam(None, |row| visit(Change::Exam(row)))?;
        let query = "SELECT rowid, * FROM races ORDER BY class, race";
        self.each("races", query, None, cells::race, |row| visit(Change::Race(row)))?;
        self.entrants(None)?.into_iter().map(Change::Entrant).try_for_each(&mut visit)?;
        classes.and(attendance).map(drop)
    }

    /// Oldest first. The last is the current class.
    pub fn classes(&self) -> Result<Vec<ClassRow>> {
        self.all("classes", "SELECT * FROM classes ORDER BY id", None, cells::class)
    }

    pub fn sections(&self) -> Result<BTreeMap<SectionId, SectionRow>> {
        let empty = |row: &Row| {
            let (section, label) = (row.get(0)?, row.get(1)?);
            Ok((section, SectionRow { section, label, listed: Vec::new(), former: Vec::new() }))
        };
        let mut sections: BTreeMap<_, _> =
            self.all("sections", "SELECT * FROM sections WHERE label NOTNULL", None, empty)?;
        let query = "SELECT player, number, name, section, position NOTNULL FROM places
            ORDER BY position, rowid";
        let place = |row: &Row| {
            let place = Place { player: row.get(0)?, number: row.get(1)?, name: row.get(2)? };
            Ok((place, row.get::<_, SectionId>(3)?, row.get(4)?))
        };
        for (place, section, is_listed) in self.all::<_, Vec<_>>("places", query, None, place)? {
            let Some(row) = sections.get_mut(&section) else { continue };
            if is_listed { &mut row.listed } else { &mut row.former }.push(place);
        }
        Ok(sections)
    }

    pub fn attendance(&self, class: Option<ClassId>) -> Result<Vec<AttendanceRow>> {
        let query = format!("SELECT * FROM attendance {IN_CLASS}");
        self.all("attendance", &query, class, cells::attendance)
    }

    /// Race by race.
    pub fn entrants(&self, class: Option<ClassId>) -> Result<Vec<EntrantRow>> {
        let query = format!("SELECT rowid, * FROM entrants {IN_CLASS} ORDER BY class, race");
        self.all("entrants", &query, class, cells::entrant)
    }

    /// How many games each student has, former ones too.
    pub fn games_of_students(&self) -> Result<HashMap<PlayerId, u32>> {
        let query = "SELECT player, count(*) FROM games
            WHERE player IN (SELECT player FROM places) GROUP BY player";
        self.all::<(PlayerId, u32), _>("games", query, None, |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// Oldest first.
    pub fn each_game<E: From<FileError>>(
        &self,
        class: Option<ClassId>,
        visit: impl FnMut(GameRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let query = format!("SELECT * FROM games {IN_CLASS} ORDER BY id");
        self.each("games", &query, class, cells::game, visit)
    }

    /// Oldest first.
    pub fn each_exam<E: From<FileError>>(
        &self,
        class: Option<ClassId>,
        visit: impl FnMut(ExamRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let query = format!("SELECT * FROM exams {IN_CLASS} ORDER BY id");
        self.each("exams", &query, class, cells::exam, visit)
    }

    /// The games grouped by class and player, with the named before the guests. Each name also
    /// comes once with no game.
    pub fn each_game_by_player<E: From<FileError>>(
        &self,
        class: Option<ClassId>,
        visit: impl FnMut(((ClassId, PlayerId), Option<Report>)) -> Result<(), E>,
    ) -> Result<(), E> {
        let query = format!(
            "SELECT id, class, player, name IS NULL AS guest, {GAME}
                FROM games LEFT JOIN attendance USING (class, player) {IN_CLASS} AND class NOTNULL
            UNION ALL SELECT NULL, class, player, 0, NULL, NULL, NULL, NULL, NULL, NULL
                FROM attendance {IN_CLASS} AND name NOTNULL
            ORDER BY class, guest, player"
        );
        let read = |row: &Row| {
            let report = row.get::<_, Option<i64>>(0)?.map(|_| cells::report(row, 4));
            Ok(((row.get(1)?, row.get(2)?), report.transpose()?))
        };
        self.each("games", &query, class, read, visit)
    }

    fn all<T, All: Default + Extend<T>>(
        &self,
        table: &'static str,
        query: &str,
        class: Option<ClassId>,
        read: impl Fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<All> {
        let mut all = All::default();
        self.each(table, query, class, read, |row| -> Result<()> {
            all.extend([row]);
            Ok(())
        })?;
        Ok(all)
    }

    fn each<T, E: From<FileError>>(
        &self,
        table: &'static str,
        query: &str,
        class: Option<ClassId>,
        read: impl Fn(&Row) -> rusqlite::Result<T>,
        mut visit: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let connection = self.0.lock();
        let mut statement = connection.prepare(query).map_err(FileError::from)?;
        if let Some(class) = class {
            statement.raw_bind_parameter(1, class).map_err(FileError::from)?;
        }
        let mut rows = statement.raw_query();
        while let Some(row) = rows.next().map_err(FileError::from)? {
            visit(read(row).map_err(|cause| cells::bad_cell(table, row, cause))?)?;
        }
        Ok(())
    }
}
