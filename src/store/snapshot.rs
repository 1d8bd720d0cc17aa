//! The queries. They run on a private copy of the results, so a slow download holds up no write,
//! and sees one moment throughout. A cell that cannot be read is reported with its table, row and
//! column.

use std::collections::BTreeMap;

use rusqlite::{Connection, Row, ToSql};
use serde::Serialize;

use super::cells::{self, REPORT};
use super::error::FileError;
use super::ids::{ClassId, PlayerId, SectionId};
use super::merges::Merges;
use super::rows::*;
use crate::session::Report;

pub(super) type Result<T, E = FileError> = std::result::Result<T, E>;

/// The parameter is a class, or NULL for all.
const IN_CLASS: &str = "WHERE (?1 IS NULL OR class = ?1)";
pub(super) const DAYS: &str = "SELECT rowid, * FROM days";

/// Each method that takes a `class` gives the rows of all classes for `None`. A row has the player
/// who made it, and [`Self::merges`] tells whom it counts for.
pub struct Snapshot {
    pub(super) connection: Connection,
}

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
    pub(super) fn contents(&self, is_new: bool) -> Result<Contents> {
        let number = |query| self.connection.query_row(query, [], |row| row.get::<_, u64>(0));
        Ok(Contents {
            is_new,
            classes: number("SELECT count(*) FROM classes")?,
            sections: number("SELECT count(label) FROM sections")?,
            students: number("SELECT count(position) FROM roster_entries")?,
            games: number("SELECT count(*) FROM games")?,
            exams: number("SELECT count(*) FROM exams")?,
            last_player: PlayerId(number("SELECT coalesce(max(id), 0) FROM players")?),
            last_section: SectionId(number("SELECT coalesce(max(id), 0) FROM sections")?),
        })
    }

    pub fn merges(&self) -> Result<Merges> {
        let query = "SELECT id, merged_into FROM players WHERE merged_into NOTNULL";
        let mut merges = Merges::default();
        for (from, into) in self.all("players", query, &[], |row| Ok((row.get(0)?, row.get(1)?)))? {
            merges.link(from, into);
        }
        Ok(merges)
    }

    /// Oldest first. The last is the current class.
    pub fn classes(&self) -> Result<Vec<ClassRow>> {
        self.all("classes", "SELECT * FROM classes ORDER BY id", &[], cells::class)
    }

    pub fn sections(&self) -> Result<BTreeMap<SectionId, SectionRow>> {
        let query = "SELECT * FROM sections WHERE label NOTNULL";
        let rows = self.all("sections", query, &[], cells::section)?;
        let mut sections: BTreeMap<_, _> = rows.into_iter().map(|row| (row.section, row)).collect();

        let query = "SELECT player, number, name, listed_at, left_at, section, position NOTNULL
            FROM roster_entries ORDER BY position, rowid";
        let read = |row: &Row| Ok((cells::roster_entry(row)?, row.get(5)?, row.get(6)?));
        for (entry, section, is_listed) in self.all("roster_entries", query, &[], read)? {
            match sections.get_mut::<SectionId>(&section) {
                Some(row) if is_listed => row.listed.push(entry),
                Some(row) => row.former.push(entry),
                None => {}
            }
        }
        Ok(sections)
    }

    pub fn members(&self, class: Option<ClassId>) -> Result<Vec<MemberRow>> {
        let query = format!("SELECT * FROM members {IN_CLASS}");
        self.all("members", &query, &[&class], cells::member)
    }

    pub fn days(&self) -> Result<Vec<DayRow>> {
        self.all("days", DAYS, &[], cells::day)
    }

    pub fn marks(&self) -> Result<Vec<MarkRow>> {
        self.all("marks", "SELECT rowid, * FROM marks", &[], cells::mark)
    }

    /// Race by race.
    pub fn entrants(&self, class: Option<ClassId>) -> Result<Vec<EntrantRow>> {
        let query = format!("SELECT rowid, * FROM entrants {IN_CLASS} ORDER BY class, race");
        self.all("entrants", &query, &[&class], cells::entrant)
    }

    /// How many games each player has who is named or merged, and the guest `also`.
    pub fn game_counts(&self, also: Option<PlayerId>) -> Result<Vec<(PlayerId, u32)>> {
        let query = "SELECT player, count(*) FROM games WHERE player IN
            (SELECT id FROM players WHERE name NOTNULL OR merged_into NOTNULL OR id = ?1)
            GROUP BY player";
        self.all("games", query, &[&also], |row| Ok((row.get(0)?, row.get(1)?)))
    }

    /// Everyone who has visited at `time` or later.
    pub fn players_who_visited_since(&self, time: i64) -> Result<Vec<PlayerId>> {
        let query = "SELECT DISTINCT player FROM visits WHERE time >= ?1";
        self.all("visits", query, &[&time], |row| row.get(0))
    }

    /// Everyone whom the teacher has given an exam.
    pub fn recipients_of_exams(&self) -> Result<Vec<PlayerId>> {
        let query = "SELECT given_to FROM exam_decisions WHERE given_to NOTNULL";
        self.all("exam_decisions", query, &[], |row| row.get(0))
    }

    /// Oldest first. Only students' visits are all recorded, so the start of each game of a merged
    /// player counts as one too.
    pub fn each_visit(&self, mut take: impl FnMut(VisitRow)) -> Result<()> {
        let query = "SELECT time, player, class FROM visits
            UNION ALL SELECT max(0, finished_at - milliseconds / 1000), player, class FROM games
                WHERE class NOTNULL AND player IN (SELECT id FROM players WHERE merged_into NOTNULL)
            ORDER BY 1";
        self.each("visits", query, &[], cells::visit, |visit| {
            take(visit);
            Ok(())
        })
    }

    /// Oldest first.
    pub fn each_game<E: From<FileError>>(
        &self,
        class: Option<ClassId>,
        take: impl FnMut(GameRow) -> Result<(), E>,
    ) -> Result<(), E> {
        let query = format!("SELECT * FROM games {IN_CLASS} ORDER BY id");
        self.each("games", &query, &[&class], cells::game, take)
    }

    /// Oldest first.
    pub fn each_exam<E: From<FileError>>(
        &self,
        class: Option<ClassId>,
        take: impl FnMut(StoredExam) -> Result<(), E>,
    ) -> Result<(), E> {
        let query = format!(
            "SELECT exams.*, given_to, coalesce(void, 0) AS void
            FROM exams LEFT JOIN exam_decisions ON exam = id {IN_CLASS} ORDER BY id"
        );
        self.each("exams", &query, &[&class], cells::exam, take)
    }

    /// The games, grouped by class and by owner, with the named players before the guests. Each name
    /// also comes once with no game. SQLite does the sorting, since a class can have a million games.
    pub fn each_game_by_owner<E: From<FileError>>(
        &self,
        class: Option<ClassId>,
        merges: &Merges,
        take: impl FnMut(((ClassId, PlayerId), Option<Report>)) -> Result<(), E>,
    ) -> Result<(), E> {
        self.make_table_of_owners(merges)?;
        let query = format!(
            "SELECT id, class, coalesce(owner, player) AS counts_for,
                    name IS NULL AND owner IS NULL AS guest, {REPORT}
                FROM games LEFT JOIN members USING (class, player) LEFT JOIN owners USING (player)
                {IN_CLASS} AND class NOTNULL
            UNION ALL SELECT NULL, class, coalesce(owner, player), 0, NULL, NULL, NULL, NULL, NULL, NULL
                FROM members LEFT JOIN owners USING (player)
                {IN_CLASS} AND (name NOTNULL OR owner NOTNULL)
            ORDER BY class, guest, counts_for"
        );
        let read = |row: &Row| {
            let game: Option<i64> = row.get(0)?;
            let report = if game.is_some() { Some(cells::report(row, 4)?) } else { None };
            Ok(((row.get(1)?, row.get(2)?), report))
        };
        self.each("games", &query, &[&class], read, take)
    }

    /// The table has a row for each player on either side of a merge.
    fn make_table_of_owners(&self, merges: &Merges) -> Result<()> {
        let create = "CREATE TEMP TABLE IF NOT EXISTS owners (player INTEGER PRIMARY KEY, owner)";
        self.connection.execute(create, [])?;
        let mut insert =
            self.connection.prepare("REPLACE INTO owners VALUES (?1, ?2), (?2, ?2)")?;
        for player in merges.merged_players() {
            insert.execute([player, merges.owner(player)])?;
        }
        Ok(())
    }

    pub(super) fn all<T>(
        &self,
        table: &'static str,
        query: &str,
        values: &[&dyn ToSql],
        read: impl Fn(&Row) -> rusqlite::Result<T>,
    ) -> Result<Vec<T>> {
        let mut all = Vec::new();
        self.each(table, query, values, read, |row| -> Result<()> {
            all.push(row);
            Ok(())
        })?;
        Ok(all)
    }

    /// Runs `query`, turns each of its rows into a value with `read`, and gives that to `take`.
    fn each<T, E: From<FileError>>(
        &self,
        table: &'static str,
        query: &str,
        values: &[&dyn ToSql],
        read: impl Fn(&Row) -> rusqlite::Result<T>,
        mut take: impl FnMut(T) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut statement = self.connection.prepare(query).map_err(FileError::from)?;
        let mut rows = statement.query(values).map_err(FileError::from)?;
        while let Some(row) = rows.next().map_err(FileError::from)? {
            let value = read(row).map_err(|cause| cells::bad_cell(table, row, cause))?;
            take(value)?;
        }
        Ok(())
    }
}
