//! The race's clock and order, and the exam's bounds.

use super::*;
use crate::classroom::room::contests::MAX_EXAMS_AT_ONCE;
use crate::session::RaceResult;

/// Solves the race's games in so many guesses each.
fn race(seat: &mut Seat, games: &[u32]) {
    seat.send("race");
    for &guesses in games {
        (1..guesses).for_each(|_| drop(seat.send(&seat.wrong_guess())));
        seat.send(&seat.secret());
    }
}

fn standings(classroom: &Classroom) -> Vec<String> {
    let standings = classroom.board().race.unwrap().standings.into_iter();
    standings
        .map(|it| {
            format!(
                "{:?} {} {} {} {}",
                it.rank,
                it.name.unwrap(),
                it.solved,
                it.guesses,
                it.seconds
            )
        })
        .collect()
}

#[tokio::test(start_paused = true)]
async fn the_order_is_games_then_guesses_then_time() {
    let classroom = open(SETTINGS);
    let names = ["script", "one", "slow", "first", "second", "removed"];
    let mut seats = names.map(|name| named(&classroom, name));
    let away = join(&classroom).named("away");
    classroom.start_race(2, 60).unwrap();
    let mut back = join(&classroom);
    back.resume(&away).unwrap();
    assert!(matches!(notices(&mut back)[..], [Notice::RaceStarted { games: 2, seconds: 60 }]));
    let mut scout = join(&classroom);
    assert_eq!(refusal(scout.send("race")), Some(Refusal::NameNeeded));
    scout.named("scout");
    assert_eq!(refusal(scout.send("race")), Some(Refusal::NamedTooLate));
    seats[0].send("json");
    for (seat, games) in
        seats.iter_mut().zip([&[1, 1][..], &[1], &[5, 4], &[4, 4], &[3, 5], &[1, 1]])
    {
        advance(Duration::from_secs(1)).await;
        race(seat, games);
    }
    seats[1].send(&seats[1].wrong_guess());
    classroom.remove(seats[5].player()).unwrap();
    assert_eq!(
        standings(&classroom),
        [
            "Some(1) first 2 8 4",
            "Some(2) second 2 8 5",
            "Some(3) slow 2 9 3",
            "Some(4) one 1 1 2",
            "Some(1) script 2 2 1"
        ]
    );
    assert_eq!((classroom.board().games_finished, seats[3].card()), (0, Scorecard::default()));
}

#[tokio::test(start_paused = true)]
async fn a_place_takes_a_solved_game() {
    let classroom = open(SETTINGS);
    let [mut ada, mut grace] = ["Ada", "Grace"].map(|name| named(&classroom, name));
    classroom.start_race(2, 60).unwrap();
    race(&mut ada, &[]);
    race(&mut grace, &[]);
    assert_eq!(standings(&classroom), ["None Ada 0 0 0", "None Grace 0 0 0"]);

    grace.send(&grace.secret());
    classroom.end_race().unwrap();
    let places = [&mut grace, &mut ada].map(|seat| match notices(seat).pop() {
        Some(Notice::RaceEnded { result: Some(place), .. }) => (place.rank, place.of),
        other => panic!("{other:?}"),
    });
    assert_eq!(places, [(Some(1), 2), (None, 2)]);
}

#[tokio::test(start_paused = true)]
async fn an_attempt_follows_its_player_and_ends_with_the_time() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    let code = seat.named("Ada");
    seat.miss(3);
    classroom.start_race(2, 60).unwrap();
    race(&mut seat, &[2]);
    assert_eq!(classroom.board().games_abandoned, 0, "the game under way is dropped uncounted");
    assert_eq!(refusal(seat.send("hint")), Some(Refusal::HintInContest));
    seat.named("Grace");
    assert_eq!(refusal(seat.send("race")), Some(Refusal::AlreadyRaced));
    drop(seat);

    let mut seat = join(&classroom);
    seat.resume(&code).unwrap();
    assert_eq!(seat.prompt(), Prompt::Race { game: 2, games: 2 });
    let secret = seat.secret();
    advance(Duration::from_secs(60)).await;
    assert_eq!(refusal(seat.send(&secret)), Some(Refusal::NoRace));
    let place = RaceResult { rank: Some(1), of: 1, solved: 1, guesses: 2 };
    assert!(
        matches!(notices(&mut seat).pop(), Some(Notice::RaceEnded { result: Some(told), .. }) if told == place)
    );
}

#[tokio::test(start_paused = true)]
async fn a_race_ends_by_itself_and_a_new_class_has_none() {
    let classroom = open(SETTINGS);
    classroom.start_race(1, 60).unwrap();
    for (milliseconds, state) in [(59_900, "running"), (400, "ended")] {
        tokio::time::timeout(Duration::from_millis(milliseconds), classroom.keep_time())
            .await
            .unwrap_err();
        assert_eq!(classroom.board().race.unwrap().state, state);
    }
    let mut seat = named(&classroom, "Ada");
    classroom.start_race(1, 60).unwrap();
    seat.send("race");
    next_class(&classroom);
    seat.send("");
    assert!(classroom.board().race.is_none() && seat.prompt() == Prompt::Menu);
}

#[tokio::test(start_paused = true)]
async fn the_fixed_secrets_finders_are_listed_by_their_first_win() {
    let classroom = open(Settings {
        rules: Rules { secret: "713".parse().ok(), ..SETTINGS.rules },
        ..SETTINGS
    });
    let [mut ada, mut grace] = ["Ada", "Grace"].map(|name| named(&classroom, name));
    grace.miss(5);
    grace.send("hint");
    grace.send("giveup");
    grace.win_in(1);
    ada.miss(3);
    classroom.start_race(1, 60).unwrap();
    ada.send("race");
    ada.win_in(1);
    grace.win_in(1);
    let finders: Vec<_> = classroom
        .board()
        .finders
        .into_iter()
        .map(|it| (it.name.unwrap(), it.guesses, it.hinted))
        .collect();
    assert_eq!(finders, [("Grace".into(), 6, true), ("Ada".into(), 4, false)]);
}

#[tokio::test(start_paused = true)]
async fn exams_in_progress_are_bounded_and_every_way_out_frees_a_place() {
    let classroom = open(Settings { max_players: 2_000, ..SETTINGS });
    let sit = |number: usize| {
        let mut seat = named(&classroom, &number.to_string());
        seat.send("json");
        (refusal(seat.send("exam")), seat)
    };
    let mut seats: Vec<_> = (0..MAX_EXAMS_AT_ONCE).map(|number| sit(number).1).collect();
    assert_eq!(sit(MAX_EXAMS_AT_ONCE).0, Some(Refusal::ExamsFull));
    classroom.start_race(1, 60).unwrap();
    for (seat, line) in seats.iter_mut().zip(["menu", "giveup", "quit", "ko", "race", "exam"]) {
        seat.send(line);
    }
    classroom.remove(seats[6].player()).unwrap();
    seats.pop();
    let later: Vec<_> = (1..=8).map(|number| sit(MAX_EXAMS_AT_ONCE + number)).collect();
    let refusals: Vec<_> = later.iter().map(|(refusal, _)| *refusal).collect();
    assert_eq!(refusals, [&[None; 7][..], &[Some(Refusal::ExamsFull)]].concat());
    assert_eq!(cells(&classroom, Sheet::Exams, "name"), [""; 0], "none of them had a guess");

    let mut elsewhere = join_from(&classroom, 2).unwrap();
    elsewhere.named("elsewhere");
    elsewhere.sit_exam("123");
    let displaced = seats.iter().chain(later.iter().map(|(_, seat)| seat));
    assert_eq!(displaced.filter(|it| it.dismissal() == Some(CloseReason::Displaced)).count(), 1);
}

#[tokio::test(start_paused = true)]
async fn an_entrant_whose_socket_died_is_told_their_place_on_return() {
    let classroom = open(SETTINGS);
    let mut dead_socket = join(&classroom);
    let code = dead_socket.named("Ada");
    classroom.start_race(1, 60).unwrap();
    race(&mut dead_socket, &[2]);
    advance(Duration::from_secs(1)).await;
    classroom.end_race().unwrap();
    notices(&mut dead_socket);
    let mut seat = join(&classroom);
    seat.resume(&code).unwrap();
    assert!(matches!(notices(&mut seat)[..], [Notice::RaceEnded { result: Some(_), .. }]));
}

#[tokio::test(start_paused = true)]
async fn a_race_straight_after_the_bell_ranks_those_who_are_still_connected() {
    let classroom = open(SETTINGS);
    let mut ada = named(&classroom, "Ada");
    next_class(&classroom);
    close(&classroom);
    classroom.start_race(1, 60).unwrap();
    race(&mut ada, &[2]);
    assert_eq!(standings(&classroom), ["Some(1) Ada 1 2 0"]);
}

#[tokio::test(start_paused = true)]
async fn a_closed_room_has_no_attempt_to_spare_for_scouting() {
    let classroom = open(SETTINGS);
    let earlier = join(&classroom).named("earlier");
    next_class(&classroom);
    let [spare, own] = ["spare", "own"].map(|name| join(&classroom).named(name));
    let mut guest = join(&classroom);
    guest.send("help");
    close(&classroom);
    classroom.start_race(1, 60).unwrap();

    guest.named("scout");
    assert_eq!(refusal(guest.send("race")), Some(Refusal::NamedTooLate));
    let mut seat = resumed(&classroom, &earlier);
    assert_eq!(refusal(seat.send("race")), Some(Refusal::NamedTooLate));
    seat.resume(&spare).unwrap();
    race(&mut seat, &[5]);
    seat.resume(&own).unwrap();
    assert_eq!(refusal(seat.send("race")), Some(Refusal::AlreadyRaced));
    assert_eq!(standings(&classroom), ["Some(1) spare 1 5 0"]);
}

#[tokio::test(start_paused = true)]
async fn a_removed_winner_has_a_place_in_no_race() {
    let classroom = open(SETTINGS);
    let [mut cheat, mut ada] = ["cheat", "Ada"].map(|name| named(&classroom, name));
    for _ in 0..2 {
        classroom.start_race(1, 60).unwrap();
        race(&mut cheat, &[1]);
        race(&mut ada, &[5]);
        classroom.end_race().unwrap();
    }
    classroom.remove(cheat.player()).unwrap();
    let places = cells(&classroom, Sheet::Races, "race rank name");
    assert_eq!(places, ["1,1,Ada", "1,,cheat", "2,1,Ada", "2,,cheat"]);
}

#[tokio::test(start_paused = true)]
async fn a_restart_keeps_the_time_of_a_races_end_and_ends_one_that_was_running() {
    for was_running in [true, false] {
        let (classroom, restart) = open_on_disk();
        classroom.start_race(1, 60).unwrap();
        if !was_running {
            classroom.end_race().unwrap();
        }
        classroom.stop(CloseReason::Shutdown);
        wait(30);
        let race = restart().board().race.unwrap();
        assert_eq!(race.seconds_since_end, Some(if was_running { 0 } else { 30 }));
    }
}

#[tokio::test(start_paused = true)]
async fn an_exam_and_a_game_stay_in_the_class_where_they_began() {
    let classroom = open(SETTINGS);
    let [mut across, mut dropped, mut won] =
        ["across", "dropped", "won"].map(|it| named(&classroom, it));
    dropped.miss(1);
    let secret = won.miss(2);
    across.send_all(["json", "exam"]);
    next_class(&classroom);
    across.finish_exam("123");
    won.send(&secret);
    dropped.send_all(["json", "exam", "123"]);
    assert_eq!((won.card(), classroom.board().exams.leaders.len()), (Scorecard::default(), 0));
    next_class(&classroom);
    drop(dropped);
    assert_eq!(cells(&classroom, Sheet::Exams, "class name"), ["1,across", "2,dropped"]);
    assert_eq!(cells(&classroom, Sheet::Results, "class name"), ["1,won", "1,dropped"]);
}
