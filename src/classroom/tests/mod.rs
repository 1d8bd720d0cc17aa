//! The room on paused time, with no sockets.

mod board;
mod classes;
mod contests;
mod flood;
mod model;
mod overview;
mod results;

use tokio::time::{Instant, advance};

use super::presence::HOLD;
use super::ranking::Scorecard;
use super::*;
use crate::session::{HintOrder, League, Notice, Prompt, Record, Reply};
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
    classroom.start_class("", None).unwrap()
}

pub fn join(classroom: &Arc<Classroom>) -> Seat {
    join_from(classroom, 1).unwrap()
}

fn join_from(classroom: &Arc<Classroom>, host: u8) -> Result<Seat, Reason> {
    classroom.admit(SocketAddr::from(([127, 0, 0, host], 1)), Lang::Ko, None)
}

impl Seat {
    fn send(&mut self, line: &str) -> Reply {
        self.answer(line, Instant::now()).unwrap().reply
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
        room.roster[self.player].scorecard(room.class.number)
    }

    fn baseball(&self) -> Record {
        self.card().record(Game::Baseball, League::People)
    }

    fn expects(&self) -> Prompt {
        self.prompt()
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
        room.roster[self.player].session.baseball().unwrap().secret().to_string()
    }

    fn wrong_guess(&self) -> String {
        if self.secret() == "123" { "124" } else { "123" }.into()
    }

    fn win_in(&mut self, guesses: u32) {
        let secret = self.miss(guesses - 1);
        self.send(&secret);
    }

    fn dismissal(&self) -> Option<Reason> {
        self.client.ended.get().copied()
    }
}

fn sheet(classroom: &Classroom, sheet: Sheet, classes: Classes) -> String {
    let mut csv = Vec::new();
    Export::read(classroom, sheet, classes).unwrap().unwrap().write(&mut csv).unwrap();
    String::from_utf8(csv).unwrap()
}

/// One column of `results.csv`.
fn stored(classroom: &Classroom, column: usize) -> Vec<String> {
    let csv = sheet(classroom, Sheet::Results, Classes::All);
    csv.lines().skip(1).map(|row| row.split(',').nth(column).unwrap().into()).collect()
}

fn notices(seat: &mut Seat) -> Vec<Notice> {
    let answers = std::iter::from_fn(|| seat.next_notice().unwrap());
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

#[tokio::test(start_paused = true)]
async fn a_name_is_unique_and_its_code_lasts() {
    let classroom = open(SETTINGS);
    let (mut ada, mut other) = (join(&classroom), join(&classroom));
    let code = ada.named("Ada");
    assert_eq!(refusal(other.send("name ＡＤＡ")), Some(Refusal::NameTaken));
    assert_eq!([ada.named("ADA"), ada.named("Grace")], [code.clone(), code.clone()]);
    assert_ne!(other.named("Ada"), code);
    assert_ne!(join(&open(SETTINGS)).named("Ada"), code, "the seed must not give codes away");
}

#[tokio::test(start_paused = true)]
async fn resume_takes_the_game_from_a_connection_that_is_still_open() {
    let classroom = open(SETTINGS);
    let (mut old, mut new) = (join(&classroom), join(&classroom));
    let (code, secret) = (old.named("Ada"), old.miss(2));
    assert_eq!(refusal(new.send("resume 34679-34679")), Some(Refusal::UnknownCode));
    assert!(
        matches!(new.resume(&code), Ok(Reply::Resumed { name: Some(name), history, .. }) if &*name == "Ada" && history.clues.len() == 2)
    );
    assert_eq!(old.answer(&secret, Instant::now()).err(), Some(Reason::Replaced));
    drop(old);
    new.resume(&code).unwrap();
    new.send(&secret);
    assert_eq!(new.baseball(), Record { wins: 1, losses: 0, abandoned: 0, moves: 3 });
    assert_eq!(classroom.board().online, 1);
}

#[tokio::test(start_paused = true)]
async fn a_game_is_held_for_ten_minutes_and_takes_no_seat() {
    let classroom = open(Settings { max_players: 1, ..SETTINGS });
    let away = |time| {
        let classroom = classroom.clone();
        async move { tokio::time::timeout(time, classroom.keep_time()).await.unwrap_err() }
    };
    let mut seat = join(&classroom);
    let code = seat.named("Ada");
    seat.miss(4);
    drop(seat);
    for (time, prompt, abandoned) in [
        (HOLD - Duration::from_secs(1), Prompt::Guess, 0),
        (HOLD + Duration::from_secs(6), Prompt::Menu, 1),
    ] {
        away(time).await;
        let mut seat = join(&classroom);
        let reply = seat.resume(&code).unwrap();
        assert!(
            matches!(reply, Reply::Resumed { lost_game, .. } if lost_game.is_some() == (abandoned > 0))
        );
        assert_eq!(seat.expects(), prompt);
        assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned, moves: abandoned * 4 });
    }
}

#[tokio::test(start_paused = true)]
async fn no_way_out_of_a_bad_game_erases_its_guesses() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    let code = seat.named("Ada");
    seat.miss(0);
    seat.miss(5);
    let secret = seat.miss(7);
    seat.send("hint");
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 2, moves: 12 });
    seat.send("hint");
    seat.send(&secret);
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 2, moves: 12 });
    seat.miss(1);
    seat.send("quit");
    drop(seat);
    let mut seat = join(&classroom);
    seat.resume(&code).unwrap();
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 3, moves: 13 });
    let board = classroom.board();
    assert_eq!((board.games_finished, board.games_abandoned), (1, 2));
}

#[tokio::test(start_paused = true)]
async fn script_mode_does_not_erase_the_guesses_made_by_hand() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    seat.named("Ada");
    let finish_by_script =
        |seat: &mut Seat, secret: &str| ["json", secret, "ko"].map(|line| seat.send(line));
    let secret = seat.miss(6);
    finish_by_script(&mut seat, &secret);
    assert_eq!(leaders(&classroom, League::People), []);
    let secret = seat.miss(4);
    seat.send("hint");
    finish_by_script(&mut seat, &secret);
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 1, moves: 10 });
    let scripts = seat.card().record(Game::Baseball, League::Scripts);
    assert_eq!(scripts, Record { wins: 1, losses: 0, abandoned: 0, moves: 7 });
}

#[tokio::test(start_paused = true)]
async fn baseball_is_ranked_by_guesses_per_win() {
    let classroom = open(SETTINGS);
    let players =
        [("slow", &[5, 5, 5][..]), ("lucky", &[1, 1]), ("fast", &[3, 4, 5]), ("tied", &[4, 4, 4])];
    for (name, games) in players {
        let mut seat = join(&classroom);
        games.iter().for_each(|&guesses| seat.win_in(guesses));
        seat.named(name);
    }
    join(&classroom).win_in(1);
    let expected = [(Some(1), "fast"), (Some(1), "tied"), (Some(3), "slow"), (None, "lucky")];
    assert_eq!(
        leaders(&classroom, League::People),
        expected.map(|(rank, name)| (rank, name.into()))
    );
    assert_eq!(classroom.board().histogram.people, [3, 0, 1, 4, 4, 0, 0, 0, 0, 0]);
}

#[tokio::test(start_paused = true)]
async fn scripts_are_ranked_apart_and_a_fixed_secret_not_at_all() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    seat.named("bot");
    seat.send("json");
    let secret = seat.miss(1);
    seat.send("ko");
    seat.send(&secret);
    assert_eq!(leaders(&classroom, League::People), []);
    assert_eq!(leaders(&classroom, League::Scripts), [(None, "bot".into())]);

    let fixed = open(Settings {
        rules: Rules { secret: "713".parse().ok(), ..SETTINGS.rules },
        ..SETTINGS
    });
    let mut seat = join(&fixed);
    seat.named("Ada");
    seat.win_in(1);
    assert_eq!(
        (leaders(&fixed, League::People), seat.card().unranked_wins, fixed.board().games_finished),
        (vec![], 1, 1)
    );
}

#[tokio::test(start_paused = true)]
async fn nobody_can_fill_the_feed() {
    let classroom = open(SETTINGS);
    let (mut ada, mut keen) = (join(&classroom), join(&classroom));
    ada.named("Ada");
    for game in 0..21 {
        let seat = if game == 0 { &mut ada } else { &mut keen };
        let secret = seat.miss(1);
        advance(Duration::from_secs(30)).await;
        seat.send(&secret);
    }
    (0..50).for_each(|_| join(&classroom).win_in(1));
    let feed = classroom.board().feed;
    assert_eq!((feed.len(), feed[7].name.as_deref()), (8, Some("Ada")));
}

#[tokio::test(start_paused = true)]
async fn removal_takes_the_name_and_the_code_and_leaves_the_results() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    let code = seat.named("rude");
    seat.win_in(2);
    classroom.remove(seat.player).unwrap();
    assert_eq!(seat.dismissal(), Some(Reason::Removed));
    assert_eq!(classroom.remove(seat.player), Err(TeacherError::UnknownPlayer));
    assert_eq!(refusal(join(&classroom).resume(&code).unwrap()), Some(Refusal::UnknownCode));
    let board = classroom.board();
    assert_eq!(
        (board.games_finished, board.feed[0].name.clone(), leaders(&classroom, League::People)),
        (1, None, vec![])
    );
    classroom.rename(seat.player, "Ada").unwrap();
    assert_eq!(
        (stored(&classroom, 2), leaders(&classroom, League::People)),
        (vec!["Ada".into()], vec![])
    );
}

#[tokio::test(start_paused = true)]
async fn a_new_class_keeps_names_and_codes_and_starts_scores_again() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    let code = seat.named("Ada");
    seat.win_in(2);
    seat.miss(3);
    drop(seat);
    assert_eq!(next_class(&classroom), 2);
    let mut seat = join(&classroom);
    seat.resume(&code).unwrap();
    assert_eq!(seat.expects(), Prompt::Guess);
    seat.send("menu");
    assert_eq!(
        seat.card(),
        Scorecard::default(),
        "the game that was left belongs to the old class"
    );
    assert_eq!(
        (classroom.board().games_finished, leaders(&classroom, League::People)),
        (0, vec![])
    );
    assert_eq!(stored(&classroom, 0), ["1", "1"]);
}

#[tokio::test(start_paused = true)]
async fn an_idle_warning_ends_with_its_connection() {
    let idle_timeout = Some(Duration::from_secs(10));
    let classroom = open(Settings { idle_timeout, ..SETTINGS });
    let mut silent = join(&classroom);
    let code = silent.named("Ada");
    tokio::time::timeout(Duration::from_secs(11), classroom.keep_time()).await.unwrap_err();
    assert_eq!(silent.next_notice().unwrap_err(), Reason::Idle);
    let mut back = join(&classroom);
    back.resume(&code).unwrap();
    assert!(notices(&mut back).is_empty());
}
