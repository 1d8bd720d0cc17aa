//! The room on paused time, with no sockets.

mod model;

use tokio::time::{Instant, advance};

use super::absent::{Earned, LATEST_SPARED};
use super::room::{HOLD, STAY};
use super::*;
use crate::session::{Action, Game, League, Prompt, Record, Refusal, Reply, Scorecard};

pub const SETTINGS: Settings = Settings {
    session: session::Settings { secret: None, coach: true },
    max_players: 100,
    rank_min_wins: 3,
    seed: Some(1),
};

pub fn open(settings: Settings) -> Arc<Classroom> {
    Classroom::open(settings, None, Arc::new(Metrics::new())).unwrap()
}

pub fn join(classroom: &Arc<Classroom>) -> Seat {
    join_from(classroom, 1).unwrap()
}

fn join_from(classroom: &Arc<Classroom>, host: u8) -> Result<Seat, Reason> {
    classroom.admit(SocketAddr::from(([127, 0, 0, host], 1)), Lang::Ko)
}

impl Seat {
    fn say(&self, line: &str) -> Reply {
        match self.play(line, Instant::now()).unwrap() {
            Action::Say(reply) => reply,
            Action::Ask(session::Request::Name(name)) => self.name(&name).unwrap(),
            Action::Ask(session::Request::Resume(code)) => self.resume(&code).unwrap(),
            Action::Ask(request) => panic!("{request:?}"),
        }
    }

    /// Takes a name, and gives its code.
    pub fn named(&self, name: &str) -> String {
        match self.name(name).unwrap() {
            Reply::Named { code, .. } => code,
            other => panic!("{other:?}"),
        }
    }

    fn card(&self) -> Scorecard {
        let Ok(Reply::Scorecard(card)) = self.score() else { panic!("no score") };
        *card
    }

    fn baseball(&self) -> Record {
        self.card().record(Game::Baseball, League::People)
    }

    /// Starts a baseball game, misses so many times, and gives the secret.
    fn miss(&self, misses: u32) -> String {
        self.say("menu");
        self.say("1");
        for _ in 0..misses {
            self.say(&self.wrong_guess());
        }
        self.secret()
    }

    fn secret(&self) -> String {
        self.desk.state().session.baseball().unwrap().secret().to_string()
    }

    fn wrong_guess(&self) -> String {
        if self.secret() == "123" { "124" } else { "123" }.into()
    }

    fn win_in(&self, guesses: u32) {
        self.say(&self.miss(guesses - 1));
    }

    fn id(&self) -> PlayerId {
        self.desk.state().player
    }

    fn dismissal(&self) -> Option<Reason> {
        self.desk.state().vacated
    }
}

fn leaders(classroom: &Classroom, league: League) -> Vec<(Option<usize>, String)> {
    let mut tables = classroom.board().rankings.into_iter();
    let table =
        tables.find(|table| (table.game, table.league) == (Game::Baseball, league)).unwrap();
    table.leaders.iter().map(|leader| (leader.rank, leader.name.to_string())).collect()
}

fn refusal(reply: Reply) -> Option<Refusal> {
    if let Reply::Refused(refusal) = reply { Some(refusal) } else { None }
}

#[tokio::test(start_paused = true)]
async fn a_name_is_unique_and_its_code_lasts() {
    let classroom = open(SETTINGS);
    let (ada, other) = (join(&classroom), join(&classroom));
    let code = ada.named("Ada");
    assert_eq!(refusal(other.say("name ＡＤＡ")), Some(Refusal::NameTaken));
    assert_eq!([ada.named("ADA"), ada.named("Grace")], [code.clone(), code.clone()]);
    assert_ne!(other.named("Ada"), code);
    assert_ne!(join(&open(SETTINGS)).named("Ada"), code, "the seed must not give codes away");
}

#[tokio::test(start_paused = true)]
async fn resume_takes_the_game_from_a_connection_that_is_still_open() {
    let classroom = open(SETTINGS);
    let (old, new) = (join(&classroom), join(&classroom));
    let (code, secret) = (old.named("Ada"), old.miss(2));
    assert_eq!(refusal(new.say("resume 34679-34679")), Some(Refusal::UnknownCode));
    assert!(
        matches!(new.resume(&code), Ok(Reply::Resumed { name: Some(name), clues }) if &*name == "Ada" && clues.len() == 2)
    );
    assert_eq!(old.play(&secret, Instant::now()).err(), Some(Reason::Replaced));
    drop(old);
    new.resume(&code).unwrap();
    new.say(&secret);
    assert_eq!(new.baseball(), Record { wins: 1, losses: 0, abandoned: 0, moves: 3 });
    assert_eq!(classroom.board().online, 1);
}

#[tokio::test(start_paused = true)]
async fn a_game_is_held_for_ten_minutes_and_takes_no_seat() {
    let classroom = open(Settings { max_players: 1, ..SETTINGS });
    let away = |time| {
        let classroom = classroom.clone();
        async move { tokio::time::timeout(time, classroom.expire_holds()).await.unwrap_err() }
    };
    let seat = join(&classroom);
    let code = seat.named("Ada");
    seat.miss(4);
    drop(seat);
    for (time, prompt, abandoned) in [
        (HOLD - Duration::from_secs(1), Prompt::Guess, 0),
        (HOLD + Duration::from_secs(6), Prompt::Menu, 1),
    ] {
        away(time).await;
        let seat = join(&classroom);
        seat.resume(&code).unwrap();
        assert_eq!(seat.desk.prompt().0, prompt);
        assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned, moves: abandoned * 4 });
    }
}

#[tokio::test(start_paused = true)]
async fn no_way_out_of_a_bad_game_erases_its_guesses() {
    let classroom = open(SETTINGS);
    let seat = join(&classroom);
    let code = seat.named("Ada");
    seat.miss(0);
    seat.miss(5);
    let secret = seat.miss(7);
    seat.say("hint");
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 2, moves: 12 });
    seat.say("hint");
    seat.say(&secret);
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 2, moves: 12 });
    seat.miss(1);
    seat.say("quit");
    drop(seat);
    let seat = join(&classroom);
    seat.resume(&code).unwrap();
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 3, moves: 13 });
    let board = classroom.board();
    assert_eq!((board.games_finished, board.games_abandoned), (1, 2));
}

#[tokio::test(start_paused = true)]
async fn script_mode_does_not_erase_the_guesses_made_by_hand() {
    let classroom = open(SETTINGS);
    let seat = join(&classroom);
    seat.named("Ada");
    let finish_by_script = |secret: &str| ["json", secret, "ko"].map(|line| seat.say(line));
    finish_by_script(&seat.miss(6));
    assert_eq!(leaders(&classroom, League::People), []);
    let secret = seat.miss(4);
    seat.say("hint");
    finish_by_script(&secret);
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
        let seat = join(&classroom);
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
    let seat = join(&classroom);
    seat.named("bot");
    seat.say("json");
    let secret = seat.miss(1);
    seat.say("ko");
    seat.say(&secret);
    assert_eq!(leaders(&classroom, League::People), []);
    assert_eq!(leaders(&classroom, League::Scripts), [(None, "bot".into())]);

    let fixed = open(Settings {
        session: session::Settings { secret: "713".parse().ok(), coach: true },
        ..SETTINGS
    });
    let seat = join(&fixed);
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
    let (ada, keen) = (join(&classroom), join(&classroom));
    ada.named("Ada");
    for seat in [&ada].into_iter().chain([&keen; 20]) {
        let secret = seat.miss(0);
        advance(Duration::from_secs(30)).await;
        seat.say(&secret);
    }
    (0..50).for_each(|_| join(&classroom).win_in(1));
    let feed = classroom.board().feed;
    assert_eq!((feed.len(), feed[7].name.as_deref()), (8, Some("Ada")));
}

#[tokio::test(start_paused = true)]
async fn a_greedy_address_gives_up_its_longest_silent_guest() {
    let classroom = open(Settings { max_players: 6, ..SETTINGS });
    let greedy: Vec<_> = (0..6).map(|_| join(&classroom)).collect();
    greedy[0].named("Ada");
    advance(Duration::from_secs(1)).await;
    greedy[1].say("help");
    assert_eq!(join_from(&classroom, 1).err(), Some(Reason::ServerFull));

    let _newcomers = [join_from(&classroom, 2).unwrap(), join_from(&classroom, 2).unwrap()];
    let displaced = Some(Reason::Displaced);
    assert_eq!(
        greedy.iter().map(Seat::dismissal).collect::<Vec<_>>(),
        [None, None, displaced, displaced, None, None]
    );
    assert_eq!(
        join_from(&classroom, 2).err(),
        Some(Reason::ServerFull),
        "2 is no longer under a quarter of 4"
    );
}

#[tokio::test(start_paused = true)]
async fn a_single_seat_is_never_taken_away() {
    let classroom = open(Settings { max_players: 2, ..SETTINGS });
    let _seats = [join_from(&classroom, 1), join_from(&classroom, 2)];
    assert_eq!(join_from(&classroom, 3).err(), Some(Reason::ServerFull));
}

#[tokio::test(start_paused = true)]
async fn a_reconnect_loop_costs_nobody_else_anything() {
    let classroom = open(SETTINGS);
    let leave_mid_game = |seat: Seat, name: &str| (seat.named(name), seat.miss(1)).0;
    let mut codes = vec![leave_mid_game(join(&classroom), "earlier")];
    let flood = |round: usize| {
        for number in 0..Earned::Nothing.shelf_size() + LATEST_SPARED {
            leave_mid_game(join(&classroom), &format!("quitter {round} {number}"));
            let winner = join(&classroom);
            winner.named(&format!("winner {round} {number}"));
            winner.win_in(1);
        }
    };
    let present_throughout = join(&classroom);
    flood(1);
    codes.push(leave_mid_game(present_throughout, "present"));
    let person = join(&classroom);
    advance(STAY).await;
    codes.push(leave_mid_game(person, "between floods"));
    flood(2);
    codes.push(leave_mid_game(join(&classroom), "afterwards"));
    leave_mid_game(join(&classroom), "after that");

    let kept = 2 * Earned::Nothing.shelf_size() + 1;
    assert_eq!((classroom.overview("").matching, classroom.room.lock().held.len()), (kept, kept));
    assert_eq!(
        classroom.metrics.players_forgotten.get() as usize,
        4 * (Earned::Nothing.shelf_size() + LATEST_SPARED) + 5 - kept
    );
    for code in codes {
        let seat = join(&classroom);
        seat.resume(&code).unwrap();
        assert_eq!(seat.desk.prompt().0, Prompt::Guess);
    }
}

#[tokio::test(start_paused = true)]
async fn taking_ones_own_seat_back_pushes_nobody_off_a_full_shelf() {
    let classroom = open(SETTINGS);
    let old = join(&classroom);
    let code = old.named("Ada");
    old.miss(1);
    for number in 0..Earned::Nothing.shelf_size() {
        join(&classroom).named(&format!("absent {number}"));
    }
    classroom.make_way_for(&code);
    let new = join(&classroom);
    new.resume(&code).unwrap();
    assert_eq!((old.dismissal(), new.desk.prompt().0), (Some(Reason::Replaced), Prompt::Guess));
    assert_eq!(classroom.metrics.players_forgotten.get(), 0);
}

#[tokio::test(start_paused = true)]
async fn a_new_class_has_empty_shelves() {
    let classroom = open(SETTINGS);
    for class in 1..=2 {
        for number in 0..Earned::Nothing.shelf_size() {
            join(&classroom).named(&format!("{class} {number}"));
        }
        classroom.start_class();
    }
    assert_eq!(classroom.metrics.players_forgotten.get(), 0);
}

#[tokio::test(start_paused = true)]
async fn removal_takes_the_name_and_the_code_and_leaves_the_results() {
    let classroom = open(SETTINGS);
    let seat = join(&classroom);
    let code = seat.named("rude");
    seat.win_in(2);
    classroom.remove(seat.id()).unwrap();
    assert_eq!(seat.dismissal(), Some(Reason::Removed));
    assert_eq!(classroom.remove(seat.id()), Err(TeacherError::UnknownPlayer));
    assert_eq!(refusal(join(&classroom).resume(&code).unwrap()), Some(Refusal::UnknownCode));
    let board = classroom.board();
    assert_eq!(
        (board.games_finished, board.feed[0].name.clone(), leaders(&classroom, League::People)),
        (1, None, vec![])
    );
    assert!(
        String::from_utf8(classroom.store.results_csv().unwrap())
            .unwrap()
            .contains(",rude,baseball,won,2,")
    );
}

#[tokio::test(start_paused = true)]
async fn a_new_class_keeps_names_and_codes_and_starts_scores_again() {
    let classroom = open(SETTINGS);
    let seat = join(&classroom);
    let code = seat.named("Ada");
    seat.win_in(2);
    seat.miss(3);
    drop(seat);
    assert_eq!(classroom.start_class(), 2);
    let seat = join(&classroom);
    seat.resume(&code).unwrap();
    assert_eq!(seat.desk.prompt().0, Prompt::Guess);
    seat.say("menu");
    assert_eq!(
        seat.card(),
        Scorecard::default(),
        "the game that was left belongs to the old class"
    );
    assert_eq!(
        (classroom.board().games_finished, leaders(&classroom, League::People)),
        (0, vec![])
    );
    let csv = String::from_utf8(classroom.store.results_csv().unwrap()).unwrap();
    assert_eq!(csv.lines().filter(|row| row.starts_with("1,")).count(), 2);
}

#[tokio::test(start_paused = true)]
async fn a_stop_counts_the_games_that_were_given_up_and_no_others() {
    let classroom = open(SETTINGS);
    let [dropped, hinted, playing] = ["dropped", "hinted", "playing"].map(|name| {
        let seat = join(&classroom);
        seat.named(name);
        seat.miss(2);
        seat
    });
    hinted.say("hint");
    drop(dropped);
    classroom.close(Reason::Shutdown);
    drop((hinted, playing));
    let csv = String::from_utf8(classroom.store.results_csv().unwrap()).unwrap();
    let names: Vec<_> = csv.lines().filter_map(|row| row.split(',').nth(2)).collect();
    assert_eq!(names, ["name", "dropped", "hinted"]);
}
