//! The room on paused time, with no sockets. This file has what the tests share.

mod board;
mod classes;
mod contests;
mod day_model;
mod exams;
mod flood;
mod identity;
mod lists;
mod mending;
mod merges;
mod overview;
mod presence;
mod ranking;
mod register;
mod results;
mod sections;
mod term_model;
mod undo;

use std::cell::Cell;
use std::net::SocketAddr;
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use jiff::{Timestamp, civil::date, tz::TimeZone};
use serde_json::json;
use strum::VariantArray;
use tokio::task::unconstrained;
use tokio::time::{Instant, advance};

use super::presence::HOLD;
use crate::classroom::class::scorecard::Scorecard;
use crate::classroom::class_list::Entry;
use crate::classroom::sections::preview::Enrolment;
use crate::classroom::term::Mark;
use crate::classroom::*;
use crate::game::baseball::Inning;
use crate::metrics::Metrics;
use crate::session::{
    CloseReason, Event, ExamScore, ExamTable, Game, HintOrder, Lang, League, Move, Notice, Prompt,
    Record, Refusal, Reply, Rules,
};
use crate::store::{ClassId, ExamId, FileError, PlayerId, SectionId};

const GUESS: Prompt = Prompt::Move(Game::Baseball, &crate::session::GUESS);
const DAY: i64 = 24 * 60 * 60;
/// The answer that a line is a new student.
const NEW: u64 = 0;

thread_local!(static SECONDS_WAITED: Cell<i64> = const { Cell::new(0) });

/// A Monday morning, and what the test has waited since.
fn clock() -> Timestamp {
    let start = TimeZone::system().to_timestamp(date(2026, 3, 2).at(9, 0, 0, 0)).unwrap();
    Timestamp::from_second(start.as_second() + SECONDS_WAITED.get()).unwrap()
}

fn wait(seconds: i64) {
    SECONDS_WAITED.set(SECONDS_WAITED.get() + seconds);
}

/// Waits until the clock next shows this time.
fn wait_until(hour: i8, minute: i8) {
    let now = TimeZone::system().to_datetime(clock());
    let mut then = now.date().at(hour, minute, 0, 0);
    if then <= now {
        then = then.tomorrow().unwrap();
    }
    wait(TimeZone::system().to_timestamp(then).unwrap().as_second() - clock().as_second());
}

/// As the register names it.
fn today() -> String {
    TimeZone::system().to_datetime(clock()).date().to_string()
}

pub const SETTINGS: Settings = Settings {
    rules: Rules {
        first_game: None,
        secret: None,
        coach: true,
        hint_order: HintOrder::StrikesFirst,
    },
    max_players: 100,
    idle_timeout: None,
    rank_min_wins: 3,
    seed: Some(1),
    clock,
};

pub fn open(settings: Settings) -> Arc<Classroom> {
    Classroom::open(settings, None, Arc::new(Metrics::new())).unwrap()
}

fn open_file(file: &Path) -> Arc<Classroom> {
    open_file_with(SETTINGS, file)
}

fn open_file_with(settings: Settings, file: &Path) -> Arc<Classroom> {
    Classroom::open(settings, Some(file), Arc::new(Metrics::new())).unwrap()
}

/// A room with a results file, and a way to open what that file holds in a second room.
fn open_on_disk() -> (Arc<Classroom>, impl Fn() -> Arc<Classroom>) {
    open_on_disk_with(SETTINGS)
}

fn open_on_disk_with(settings: Settings) -> (Arc<Classroom>, impl Fn() -> Arc<Classroom>) {
    let folder = tempfile::tempdir().unwrap();
    let classroom = open_file_with(settings, &folder.path().join("results.db"));
    let first = classroom.clone();
    let restarts = Cell::new(0);
    let restart = move || {
        restarts.set(restarts.get() + 1);
        let copy = folder.path().join(format!("copy-{}.db", restarts.get()));
        let mut writer = first.store.writer();
        writer.write(&[]).unwrap();
        std::fs::copy(folder.path().join("results.db"), &copy).unwrap();
        open_file_with(settings, &copy)
    };
    (classroom, restart)
}

fn with_a_fixed_secret() -> Settings {
    Settings { rules: Rules { secret: "713".parse().ok(), ..SETTINGS.rules }, ..SETTINGS }
}

fn flush(classroom: &Classroom) -> Result<(), FileError> {
    classroom.store.writer().write(&[])
}

fn next_class(classroom: &Classroom) -> u64 {
    classroom.start_class(&NewClass::default()).unwrap().0.0
}

fn meet(classroom: &Classroom, section: u64) {
    let section = Some(SectionId(section));
    classroom.start_class(&NewClass { section, ..NewClass::default() }).unwrap();
}

fn entries(list: &str) -> Vec<Entry> {
    Table::read(list, &Choices::default()).unwrap().entries().unwrap()
}

/// Each answer is a line, and its player or `NEW`.
fn save_with(
    classroom: &Classroom,
    label: &str,
    list: &str,
    answers: &[(usize, u64)],
) -> Result<Enrolment, TeacherError> {
    let answers = answers.iter().map(|&(line, id)| (line, (id != NEW).then_some(PlayerId(id))));
    classroom.save_section(label, Source::List(&entries(list), &answers.collect()), SaveMode::Save)
}

/// Saves a list that raises no question.
fn save(classroom: &Classroom, label: &str, list: &str) -> Enrolment {
    save_with(classroom, label, list, &[]).unwrap()
}

fn preview(classroom: &Classroom, label: &str, list: &str) -> Enrolment {
    let source = Source::List(&entries(list), &Answers::new());
    classroom.save_section(label, source, SaveMode::DryRun).unwrap()
}

/// Each listed student's marks: `o` for present, `x` for absent, and `-` for neither.
fn marks(classroom: &Classroom, section: u64) -> Vec<String> {
    let letter = |mark: &Option<Mark>| match mark {
        Some(Mark::Present) => 'o',
        Some(Mark::Absent) => 'x',
        None => '-',
    };
    let students = classroom.register(SectionId(section)).unwrap().students;
    students.iter().map(|row| row.marks.iter().map(letter).collect()).collect()
}

fn give_exam(classroom: &Classroom, exam: u64, player: PlayerId) -> Result<(), TeacherError> {
    classroom.change_exam(ExamId(exam), &ExamChange { player: Some(player), void: None })
}

fn void_exam(classroom: &Classroom, exam: u64, void: bool) {
    classroom.change_exam(ExamId(exam), &ExamChange { player: None, void: Some(void) }).unwrap();
}

fn codes(saved: &Enrolment) -> Vec<String> {
    saved.students.iter().map(|student| student.code.unwrap().to_string()).collect()
}

/// Each row of `grades.csv`, up to the best exam's total.
fn grades(classroom: &Classroom, section: u64) -> Vec<String> {
    let grades =
        Grades::read(&classroom.store, SectionId(section), Period::default()).unwrap().unwrap();
    let row = |row: &str| row.split(',').take(7).collect::<Vec<_>>().join(",");
    String::from_utf8(grades.csv().unwrap()).unwrap().lines().skip(1).map(row).collect()
}

fn labelled(label: &str) -> NewClass {
    NewClass { label: Some(label.into()), ..NewClass::default() }
}

fn close(classroom: &Classroom) {
    classroom.change_room(&RoomChange { open: Some(false), ..RoomChange::default() }).unwrap();
}

fn named(classroom: &Arc<Classroom>, name: &str) -> Seat {
    let mut seat = join(classroom);
    seat.named(name);
    seat
}

fn resumed(classroom: &Arc<Classroom>, code: &str) -> Seat {
    let mut seat = join(classroom);
    assert!(matches!(seat.resume(code), Ok(Reply::Resumed { .. })));
    seat
}

pub fn join(classroom: &Arc<Classroom>) -> Seat {
    join_from(classroom, 1).unwrap()
}

fn join_from(classroom: &Arc<Classroom>, host: u8) -> Result<Seat, CloseReason> {
    classroom.admit(SocketAddr::from(([127, 0, 0, host], 1)), Lang::Ko, None)
}

impl Seat {
    /// Who is on it, or once it has ended, the guest that it began as.
    fn player(&self) -> PlayerId {
        let seated = self.classroom.room.lock().seats.player_on(self.client.id);
        seated.unwrap_or(PlayerId(self.client.id.0))
    }

    fn send(&mut self, line: &str) -> Reply {
        self.answer(line, Instant::now()).unwrap().reply
    }

    fn send_all<const N: usize>(&mut self, lines: [&str; N]) {
        lines.into_iter().for_each(|line| drop(self.send(line)));
    }

    fn resume(&mut self, code: &str) -> Result<Reply, CloseReason> {
        Ok(self.answer(&format!("resume {code}"), Instant::now())?.reply)
    }

    /// Takes a name, and gives its code.
    fn named(&mut self, name: &str) -> String {
        match self.send(&format!("name {name}")) {
            Reply::Named { code: Some(code), .. } => code,
            other => panic!("{other:?}"),
        }
    }

    fn card(&self) -> Scorecard {
        let (id, room) = (self.player(), self.classroom.room.lock());
        room.class.member(id).map(|it| it.scorecard).unwrap_or_default()
    }

    fn baseball(&self) -> Record {
        self.card().record(Game::Baseball, League::People)
    }

    /// Starts a baseball game, misses so many times, and gives the secret.
    fn miss(&mut self, misses: u32) -> String {
        self.send("menu");
        self.send("1");
        (0..misses).for_each(|_| drop(self.send(&self.wrong_guess())));
        self.secret()
    }

    fn secret(&self) -> String {
        let (id, room) = (self.player(), self.classroom.room.lock());
        room.seats[id].session.baseball().unwrap().secret().to_string()
    }

    fn wrong_guess(&self) -> String {
        if self.secret() == "123" { "124" } else { "123" }.into()
    }

    fn win_in(&mut self, guesses: u32) {
        let secret = self.miss(guesses - 1);
        self.send(&secret);
    }

    /// Sits a whole valid exam, with a solver that opens with `first`. Gives its total.
    fn sit_exam(&mut self, first: &str) -> u32 {
        self.send("json");
        assert_eq!(refusal(self.send("exam")), None);
        self.finish_exam(first)
    }

    /// Records a valid exam, without its thousands of lines.
    fn hand_in_total(&mut self, total: u32) {
        self.hand_in(ExamScore { games: 504, solved: 504, total, worst: 7, repeatable: true });
    }

    fn hand_in(&mut self, score: ExamScore) {
        let id = self.player();
        let mut room = self.classroom.room.lock();
        room.note_beginning(id, Instant::now());
        room.session_changed(id, Some(Event::ExamEnded(score)));
    }

    fn finish_exam(&mut self, first: &str) -> u32 {
        let Reply::ExamFinished { exam, .. } = self.last_of_exam(first) else { unreachable!() };
        exam.total
    }

    fn last_of_exam(&mut self, first: &str) -> Reply {
        let (mut guess, mut left) = (first.parse::<Inning>().unwrap(), Inning::all().to_vec());
        loop {
            match self.send(&guess.to_string()) {
                last @ Reply::ExamFinished { .. } => return last,
                Reply::Moved(Move::Baseball(score)) if score.is_win() => {
                    (guess, left) = (first.parse().unwrap(), Inning::all().to_vec());
                }
                Reply::Moved(Move::Baseball(score)) => {
                    left.retain(|secret| secret.score(guess) == score);
                    guess = left[0];
                }
                other => panic!("{other:?}"),
            }
        }
    }

    fn dismissal(&self) -> Option<CloseReason> {
        self.client.ended.get().copied()
    }
}

fn sheet(classroom: &Classroom, sheet: Sheet, classes: Classes) -> String {
    let mut csv = Vec::new();
    Export::read(&classroom.store, sheet, classes).unwrap().unwrap().write(&mut csv).unwrap();
    String::from_utf8(csv).unwrap()
}

fn every_sheet(classroom: &Classroom) -> Vec<String> {
    Sheet::VARIANTS.iter().map(|&it| sheet(classroom, it, Classes::All)).collect()
}

/// The cells under `headings`, with commas between, of each row of a sheet for all classes.
fn cells(classroom: &Classroom, of: Sheet, headings: &str) -> Vec<String> {
    let csv = sheet(classroom, of, Classes::All);
    let mut rows = csv.trim_start_matches('\u{feff}').lines().map(|row| row.split(',').collect());
    let all: Vec<&str> = rows.next().unwrap();
    let columns = headings.split(' ').map(|it| all.iter().position(|&other| other == it).unwrap());
    rows.map(|row| columns.clone().map(|at| row[at]).collect::<Vec<_>>().join(",")).collect()
}

/// One column of `results.csv`.
fn stored(classroom: &Classroom, column: usize) -> Vec<String> {
    let csv = sheet(classroom, Sheet::Results, Classes::All);
    csv.lines().skip(1).map(|row| row.split(',').nth(column).unwrap().into()).collect()
}

fn overview(classroom: &Classroom, search: &str, only: Option<Status>) -> Overview {
    let mut overview = pin!(classroom.overview(search, only));
    std::iter::repeat_with(|| overview.as_mut().now_or_never()).flatten().next().unwrap()
}

fn notices(seat: &mut Seat) -> Vec<Notice> {
    let answers =
        std::iter::from_fn(|| Some(unconstrained(seat.next_notice()).now_or_never()?.unwrap()));
    answers
        .filter_map(|it| if let Reply::Notice(it) = it.reply { Some(it) } else { None })
        .collect()
}

fn leaders(classroom: &Classroom, league: League) -> Vec<(Option<usize>, String)> {
    let mut rankings = classroom.board().rankings.into_iter();
    let ranking = rankings.find(|it| (it.game, it.league) == (Game::Baseball, league)).unwrap();
    ranking
        .rows
        .iter()
        .map(|leader| (leader.rank, leader.name.as_deref().unwrap().into()))
        .collect()
}

fn refusal(reply: Reply) -> Option<Refusal> {
    if let Reply::Refused(refusal) = reply { Some(refusal) } else { None }
}
