//! Who gives way.

use super::*;
use crate::classroom::flood::{AWAY_POOL, FIRST_NAMES, GameLimits, MAX_GRADED, STAY};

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
    let codes: Vec<_> = greedy.iter_mut().map(|it| it.named(&it.player.to_string())).collect();
    greedy.iter_mut().for_each(|seat| drop(seat.miss(1)));
    assert!(has_a_game(&classroom, &dropped));
    assert_eq!(greedy[0].dismissal(), Some(CloseReason::Displaced));
    assert!(has_a_game(&classroom, &codes[0]));
}

#[tokio::test(start_paused = true)]
async fn a_reconnect_loop_costs_nobody_else_anything() {
    const FLOOD: usize = FIRST_NAMES + AWAY_POOL;
    let classroom = open(SETTINGS);
    let flood = |round: usize| {
        for number in 0..FLOOD {
            leave_mid_game(join(&classroom), &format!("{round} {number}"));
        }
    };
    let mut codes = vec![leave_mid_game(join(&classroom), "earlier")];
    flood(1);
    let person = join(&classroom);
    advance(STAY).await;
    codes.push(leave_mid_game(person, "between floods"));
    flood(2);
    codes.push(leave_mid_game(join(&classroom), "afterwards"));

    assert_eq!(classroom.room.lock().people.iter().count(), FLOOD + 1);
    assert_eq!(classroom.metrics.players_forgotten.get() as usize, FLOOD + 2);
    next_class(&classroom);
    codes.push(leave_mid_game(join(&classroom), "next class"));
    flood(3);
    codes.remove(2);
    assert!(codes.iter().all(|code| has_a_game(&classroom, code)));
}

#[tokio::test(start_paused = true)]
async fn past_the_pool_of_games_only_the_trusted_are_stored() {
    let classroom = open(SETTINGS);
    classroom.room.lock().flood.games = GameLimits { pool: 3, open_to_all: 2, reserve: 2 };
    let mut earlier = join(&classroom);
    earlier.named("earlier");
    (0..10).for_each(|_| join(&classroom).win_in(1));
    (0..4).for_each(|_| earlier.win_in(1));
    let mut guest = join(&classroom);
    advance(STAY).await;
    guest.win_in(1);
    assert_eq!(stored(&classroom, 2), ["", "", "earlier", "earlier", "earlier", ""]);
    assert_eq!(
        (classroom.metrics.results_left_out.get(), classroom.board().games_finished),
        (9, 15)
    );
}

#[tokio::test(start_paused = true)]
async fn a_grade_is_stored_past_every_limit_or_else_refused_at_the_start() {
    let classroom = open(SETTINGS);
    classroom.room.lock().flood.games = GameLimits { pool: 0, open_to_all: 0, reserve: 0 };
    (0..FIRST_NAMES).for_each(|number| drop(named(&classroom, &number.to_string())));
    let mut solver = join(&classroom);
    let code = solver.named("solver");
    let total = solver.sit_exam("123");
    solver.sit_exam("123");
    solver.win_in(1);
    drop(solver);
    classroom.start_race(1, 60).unwrap();
    let entries =
        (0..MAX_GRADED).map(|it| refusal(named(&classroom, &format!("r{it}")).send("race")));
    assert_eq!(entries.flatten().collect::<Vec<_>>(), [Refusal::ResultsUnwritable]);
    let mut late = named(&classroom, "late");
    late.send("json");
    assert_eq!(refusal(late.send("exam")), Some(Refusal::ResultsUnwritable));
    advance(STAY).await;
    assert_eq!(refusal(late.send("exam")), None, "a person only has to wait");

    (0..2 * AWAY_POOL).for_each(|number| drop(named(&classroom, &format!("f{number}"))));
    assert_eq!(cells(&classroom, Sheet::Exams, "name total"), [format!("solver,{total}")]);
    assert_eq!(classroom.board().race.unwrap().entrants, MAX_GRADED - 1);
    assert_eq!(cells(&classroom, Sheet::Races, "race").len(), MAX_GRADED - 1);
    resumed(&classroom, &code);
}
