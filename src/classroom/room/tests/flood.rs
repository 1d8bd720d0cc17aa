//! What a script that floods the room can take, and what it cannot.

use super::*;
use crate::classroom::class::allowance::{MAX_GAMES_OF_A_NAME, MAX_GAMES_OF_GUESTS, MAX_NAMES};
use crate::classroom::seats::MAX_GUESTS_AWAY;
use crate::store::Change;

fn leave_mid_game(mut seat: Seat, name: &str) -> String {
    seat.miss(1);
    seat.named(name)
}

fn has_a_game(classroom: &Arc<Classroom>, code: &str) -> bool {
    let mut seat = join_from(classroom, 9).unwrap();
    seat.resume(code).unwrap();
    seat.prompt() == GUESS
}

#[tokio::test(start_paused = true)]
async fn a_greedy_address_gives_up_its_longest_silent_guest() {
    let classroom = open(Settings { max_players: 6, ..SETTINGS });
    let mut greedy: Vec<_> = (0..6).map(|_| join(&classroom)).collect();
    greedy[0].named("Ada");
    advance(Duration::from_secs(1)).await;
    greedy[1].send("help");
    assert_eq!(join_from(&classroom, 1).err(), Some(CloseReason::ServerFull));

    let _newcomers = [join_from(&classroom, 2).unwrap(), join_from(&classroom, 2).unwrap()];
    let displaced = Some(CloseReason::Displaced);
    assert_eq!(
        greedy.iter().map(Seat::dismissal).collect::<Vec<_>>(),
        [None, None, displaced, displaced, None, None]
    );
    assert_eq!(
        join_from(&classroom, 2).err(),
        Some(CloseReason::ServerFull),
        "2 is no longer under a quarter of 4"
    );
}

#[tokio::test(start_paused = true)]
async fn a_single_seat_is_never_taken_away() {
    let classroom = open(Settings { max_players: 2, ..SETTINGS });
    let _seats = [join_from(&classroom, 1), join_from(&classroom, 2)];
    assert_eq!(join_from(&classroom, 3).err(), Some(CloseReason::ServerFull));
}

#[tokio::test(start_paused = true)]
async fn naming_every_seat_keeps_nobody_out_and_loses_no_game() {
    let classroom = open(Settings { max_players: 6, ..SETTINGS });
    let dropped = leave_mid_game(join_from(&classroom, 2).unwrap(), "dropped");
    let mut greedy: Vec<_> = (0..6).map(|_| join(&classroom)).collect();
    let codes: Vec<_> =
        greedy.iter_mut().map(|it| it.named(&format!("s{}", it.player()))).collect();
    greedy.iter_mut().for_each(|seat| drop(seat.miss(1)));
    assert!(has_a_game(&classroom, &dropped));
    assert_eq!(greedy[0].dismissal(), Some(CloseReason::Displaced));
    assert!(has_a_game(&classroom, &codes[0]));
}

#[tokio::test(start_paused = true)]
async fn a_code_outlives_any_flood_of_names_and_another_address_still_gets_one() {
    let (classroom, restart) = open_on_disk();
    let mut script = (0..).map(|it| refusal(join(&classroom).send(&format!("name f{it}"))));
    assert!(script.by_ref().take(1_100).all(|refusal| refusal.is_none()));
    let code = leave_mid_game(join(&classroom), "in a hurry");
    let more = script.by_ref().take_while(Option::is_none).count();
    assert_eq!((1_101 + more, script.next()), (MAX_NAMES / 2, Some(Some(Refusal::NamesFull))));

    assert!(has_a_game(&classroom, &code));
    join(&classroom).win_in(1);
    join_from(&classroom, 2).unwrap().named("elsewhere");
    assert_eq!(resumed(&classroom, &code).named("renamed"), code);
    resumed(&restart(), &code);
    classroom.remove_all(&[], Some([127, 0, 0, 1].into()));
    join(&classroom).named("after the removal");
}

#[tokio::test(start_paused = true)]
async fn a_reconnect_loop_of_guests_is_bounded_and_costs_nobody_else_anything() {
    let classroom = open(SETTINGS);
    let leave_as_a_guest = |mut seat: Seat| {
        seat.miss(1);
        seat.identity().unwrap().1.unwrap()
    };
    let (named, guest) = (leave_mid_game(join(&classroom), "Ada"), join(&classroom));
    advance(Duration::from_secs(1)).await;
    let guest = leave_as_a_guest(guest);
    for _ in 0..MAX_GUESTS_AWAY {
        leave_as_a_guest(join(&classroom));
        join(&classroom).win_in(1);
    }
    assert_eq!(classroom.room.lock().people.iter().count(), MAX_GUESTS_AWAY + 1);
    assert!(has_a_game(&classroom, &named) && has_a_game(&classroom, &guest));
    let board = classroom.board();
    assert_eq!((board.games_finished, board.games_abandoned), (MAX_GUESTS_AWAY as u64, 1));
    assert_eq!(stored(&classroom, 0).len(), MAX_GUESTS_AWAY + 1);
}

/// Starts a game, and tells whether it is said to be practice.
fn starts_practice(seat: &mut Seat) -> bool {
    seat.send("menu");
    seat.answer("1", Instant::now()).unwrap().practice
}

#[tokio::test(start_paused = true)]
async fn past_its_limit_a_name_plays_practice_which_counts_nowhere_but_grades_still_do() {
    let (classroom, restart) = open_on_disk();
    let (mut script, mut student) = (join(&classroom), named(&classroom, "student"));
    let code = script.named("script");
    (1..MAX_GAMES_OF_A_NAME).for_each(|_| script.win_in(1));
    assert!(!starts_practice(&mut script));
    (0..50).for_each(|_| script.win_in(1));
    assert!(starts_practice(&mut script) && !starts_practice(&mut student));
    assert!(!starts_practice(&mut join(&classroom)));
    classroom.start_race(1, 60).unwrap();
    script.send("race");
    script.send(&script.secret());
    script.send_all(["json", "exam", "123", "menu"]);
    script.sit_exam("123");
    (0..5).for_each(|_| _ = student.sit_exam("123"));
    assert_eq!(overview(&classroom, "", None).class["results"]["practice"], 49);

    for classroom in [restart(), classroom] {
        let mut script = resumed(&classroom, &code);
        let counts = [classroom.board().games_finished as u32, script.baseball().wins];
        assert_eq!(counts, [MAX_GAMES_OF_A_NAME; 2]);
        assert_eq!(stored(&classroom, 0).len(), MAX_GAMES_OF_A_NAME as usize);
        assert_eq!(cells(&classroom, Sheet::Races, "name solved"), ["script,1"]);
        let exams = [&["script,true"][..], &["student,true"; 5]].concat();
        assert_eq!(cells(&classroom, Sheet::Exams, "name finished"), exams);
        assert!(starts_practice(&mut script));
        next_class(&classroom);
        assert!(!starts_practice(&mut script));
    }
}

#[tokio::test(start_paused = true)]
async fn the_guests_share_one_limit_and_a_game_that_was_let_in_is_counted() {
    let classroom = open(SETTINGS);
    let (mut in_time, mut late) = (join(&classroom), join(&classroom));
    in_time.win_in(1);
    let mut game = None;
    let keep = |row| -> anyhow::Result<()> {
        game = Some(Change::Game(row));
        Ok(())
    };
    classroom.store.snapshot().unwrap().each_game(None, keep).unwrap();
    assert!(!starts_practice(&mut in_time));
    for _ in 1..MAX_GAMES_OF_GUESTS {
        let room = &mut *classroom.room.lock();
        room.class.apply(game.as_ref().unwrap(), &room.people, &room.sections);
    }

    in_time.send(&in_time.secret());
    assert!(starts_practice(&mut late));
    late.win_in(1);
    assert_eq!(stored(&classroom, 0).len(), 2);
    late.named("Ada");
    assert!(!starts_practice(&mut late));
}
