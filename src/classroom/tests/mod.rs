//! The room on paused time, with no sockets. This file has what the tests share.

mod board;
mod classes;
mod contests;
mod flood;
mod identity;
mod model;
mod overview;
mod presence;
mod ranking;
mod results;
mod sections;

use std::net::SocketAddr;
use std::path::Path;
use std::pin::pin;
use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use strum::VariantArray;
use tokio::time::{Instant, advance};

use super::lesson::scorecard::Scorecard;
use super::presence::HOLD;
use super::*;
use crate::game::baseball::Inning;
use crate::metrics::Metrics;
use crate::session::{
    CloseReason, Game, HintOrder, Lang, League, Notice, Prompt, Record, Refusal, Reply, Rules,
};
use crate::store::PlayerId;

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
};

pub fn open(settings: Settings) -> Arc<Classroom> {
    Classroom::open(settings, None, Arc::new(Metrics::new())).unwrap()
}

/// A room with a results file, and a way to open what that file holds in a second room.
fn open_on_disk() -> (Arc<Classroom>, impl Fn() -> Arc<Classroom>) {
    let folder = tempfile::tempdir().unwrap();
    let open =
        |file: &Path| Classroom::open(SETTINGS, Some(file), Arc::new(Metrics::new())).unwrap();
    let classroom = open(&folder.path().join("results.db"));
    let first = classroom.clone();
    let restart = move || {
        first.save_results().unwrap();
        let [file, copy] = ["results.db", "copy.db"].map(|name| folder.path().join(name));
        std::fs::copy(file, &copy).unwrap();
        open(&copy)
    };
    (classroom, restart)
}

fn next_class(classroom: &Classroom) -> u32 {
    classroom.start_class(&NewClass::default()).unwrap().0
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
    fn send(&mut self, line: &str) -> Reply {
        self.answer(line, Instant::now()).unwrap().reply
    }

    fn send_all<const N: usize>(&mut self, lines: [&str; N]) {
        lines.into_iter().for_each(|line| drop(self.send(line)));
    }

    /// Takes a name, and gives its code.
    fn named(&mut self, name: &str) -> String {
        match self.send(&format!("name {name}")) {
            Reply::Named { code: Some(code), .. } => code,
            other => panic!("{other:?}"),
        }
    }

    fn card(&self) -> Scorecard {
        let room = self.classroom.room.lock();
        room.lesson.member(self.player).map(|it| it.scorecard()).unwrap_or_default()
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
        let room = self.classroom.room.lock();
        room.seats[self.player].session.baseball().unwrap().secret().to_string()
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

    fn finish_exam(&mut self, first: &str) -> u32 {
        let (mut guess, mut left) = (first.parse::<Inning>().unwrap(), Inning::all().to_vec());
        loop {
            match self.send(&guess.to_string()) {
                Reply::ExamFinished { exam, .. } => return exam.total,
                Reply::Moved(crate::session::Move::Baseball(score)) if score.is_win() => {
                    (guess, left) = (first.parse().unwrap(), Inning::all().to_vec());
                }
                Reply::Moved(crate::session::Move::Baseball(score)) => {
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
    let answers = std::iter::from_fn(|| seat.take_notice().unwrap());
    answers
        .filter_map(|it| if let Reply::Notice(it) = it.reply { Some(it) } else { None })
        .collect()
}

fn leaders(classroom: &Classroom, league: League) -> Vec<(Option<usize>, String)> {
    let mut tables = classroom.board().rankings.into_iter().map(|it| it.table);
    let table =
        tables.find(|table| (table.game, table.league) == (Game::Baseball, league)).unwrap();
    table
        .leaders
        .iter()
        .map(|leader| (leader.rank, leader.name.as_deref().unwrap().into()))
        .collect()
}

fn refusal(reply: Reply) -> Option<Refusal> {
    if let Reply::Refused(refusal) = reply { Some(refusal) } else { None }
}

fn entries(list: &str) -> Vec<Entry> {
    Table::read(list, &Choices::default()).unwrap().entries().unwrap()
}

const GUESS: Prompt = Prompt::Move(Game::Baseball, &crate::session::GUESS);
