//! Merging a double into a student, and taking that back.

use super::*;
use crate::store::Change;

#[tokio::test(start_paused = true)]
async fn a_merge_gives_a_student_the_results_and_the_code_of_their_double_in_every_class() {
    let (classroom, restart) = open_on_disk();
    let slip = codes(&save(&classroom, "A", "1 Ada")).remove(0);
    meet(&classroom, 1);
    let mut double = join(&classroom);
    let (code, from, ada) = (double.named("ada k"), double.player(), PlayerId(1));
    double.win_in(2);
    let total = double.sit_exam("123");
    double.send("ko");
    wait(DAY);
    meet(&classroom, 1);
    resumed(&classroom, &slip).win_in(3);
    double.win_in(4);
    let secret = double.miss(1);
    assert_eq!(classroom.merge(ada, from), Err(TeacherError::NotListed));
    assert_eq!(classroom.merge(ada, ada), Err(TeacherError::AlreadyListed));

    classroom.merge(from, ada).unwrap();
    assert!(matches!(notices(&mut double).pop(), Some(Notice::Merged { name }) if &*name == "Ada"));
    double.send(&secret);
    assert_eq!(classroom.merge(from, ada), Err(TeacherError::UnknownPlayer));
    for classroom in [restart(), classroom] {
        assert_eq!(grades(&classroom, 1), [format!("A,1,Ada,1,2,1,{total}")]);
        let rows = cells(&classroom, Sheet::Players, "class name player won");
        assert_eq!(rows, ["2,Ada,1,1", "3,Ada,1,3"]);
        assert_eq!(leaders(&classroom, League::People), [(Some(1), "Ada".into())]);
        assert_eq!([&slip, &code].map(|code| resumed(&classroom, code).player()), [ada; 2]);
        assert_eq!(resumed(&classroom, &code).baseball().moves, 9);
        classroom.new_code(ada).unwrap();
        assert!([&slip, &code].iter().all(|code| classroom.holder_of(code, 0).is_none()));
    }
}

#[tokio::test(start_paused = true)]
async fn a_guest_can_be_merged_and_so_attends() {
    for (has_a_game, is_next_class) in [(true, false), (true, true), (false, false)] {
        let (classroom, restart) = open_on_disk();
        let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
        meet(&classroom, 1);
        let mut guest = join(&classroom);
        let guest_code = guest.identity().unwrap().1.unwrap();
        guest.send("help");
        has_a_game.then(|| guest.win_in(2));
        wait(DAY);
        resumed(&classroom, &code);
        is_next_class.then(|| next_class(&classroom));
        classroom.merge(guest.player(), PlayerId(1)).unwrap();
        for classroom in [restart(), classroom] {
            assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,1,0,"]);
            assert_eq!(resumed(&classroom, &guest_code).player(), PlayerId(1));
            assert_eq!(stored(&classroom, 2), ["Ada"][..has_a_game.into()]);
        }
    }
}

#[tokio::test(start_paused = true)]
async fn of_two_attempts_at_one_race_the_students_own_counts() {
    let (classroom, restart) = open_on_disk();
    let mut ada = resumed(&classroom, &codes(&save(&classroom, "A", "1 Ada"))[0]);
    let mut double = named(&classroom, "double");
    classroom.start_race(1, 60).unwrap();
    for (seat, misses) in [(&mut ada, 4), (&mut double, 0)] {
        seat.send("race");
        (0..misses).for_each(|_| drop(seat.send(&seat.wrong_guess())));
        seat.send(&seat.secret());
    }
    classroom.merge(double.player(), ada.player()).unwrap();
    assert_eq!((double.dismissal(), ada.dismissal()), (Some(CloseReason::Replaced), None));
    for classroom in [restart(), classroom] {
        assert_eq!(cells(&classroom, Sheet::Races, "rank name guesses"), ["1,Ada,5", ",Ada,1"]);
        assert_eq!(classroom.board().race.unwrap().standings[0].guesses, 5);
    }
}

#[tokio::test(start_paused = true)]
async fn a_merge_into_the_wrong_student_leaves_nothing_behind_once_it_is_undone() {
    let (classroom, restart) = open_on_disk();
    let slips = codes(&save(&classroom, "A", "1 Ada\n2 Bo"));
    let ada = PlayerId(1);
    meet(&classroom, 1);
    let mut seat = join(&classroom);
    let code = seat.named("bo k");
    let double = seat.player();
    seat.win_in(2);
    seat.hand_in_total(2_500);
    let all = |classroom: &Classroom| {
        (json!(classroom.board()), every_sheet(classroom), grades(classroom, 1))
    };
    let before = all(&classroom);
    assert_eq!(classroom.unmerge(double), Err(TeacherError::NotMerged));

    classroom.merge(double, ada).unwrap();
    assert_eq!(grades(&classroom, 1)[0], "A,1,Ada,1,1,1,2500");
    assert_eq!(seat.identity().unwrap().1, Some(code.clone()), "he is never told her code");
    let merged = json!(classroom.record_of(ada).unwrap().merged);
    let earned = json!({"classes": 1, "games": 1, "exams": 1, "total": 2500});
    assert_eq!(merged, json!([{"player": double, "name": "bo k", "earned": earned}]));
    classroom.unmerge(double).unwrap();
    assert_eq!((seat.player(), all(&classroom)), (double, before));

    // What he plays while he is taken for her is his too.
    classroom.merge(double, ada).unwrap();
    wait(DAY);
    meet(&classroom, 1);
    seat.win_in(3);
    seat.hand_in_total(2_400);
    assert_eq!(marks(&classroom, 1), ["oo", "xx"]);
    for classroom in [restart(), classroom] {
        classroom.unmerge(double).unwrap();
        assert_eq!(resumed(&classroom, &code).player(), double);
        assert_eq!(resumed(&classroom, &code).baseball().moves, 3);
        classroom.merge(double, PlayerId(2)).unwrap();
        assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,0,0,", "A,2,Bo,2,2,2,2400"]);
        assert_eq!(resumed(&classroom, &slips[0]).baseball().wins, 0);
    }
}

#[tokio::test(start_paused = true)]
async fn a_guest_who_is_unmerged_can_be_merged_into_the_right_student() {
    let (classroom, restart) = open_on_disk();
    save(&classroom, "A", "1 Ada\n2 Bo");
    meet(&classroom, 1);
    let mut seat = join(&classroom);
    seat.win_in(2);
    let guest = seat.player();
    drop(seat);
    classroom.merge(guest, PlayerId(1)).unwrap();
    for classroom in [restart(), classroom] {
        classroom.unmerge(guest).unwrap();
        classroom.merge(guest, PlayerId(2)).unwrap();
        assert_eq!(marks(&classroom, 1), ["x", "o"]);
        assert_eq!(leaders(&classroom, League::People), [(None, "Bo".into())]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_former_student_who_is_merged_brings_their_days() {
    let classroom = open(SETTINGS);
    let code = codes(&save(&classroom, "A", "1 Ada\n2 Bo")).remove(1);
    meet(&classroom, 1);
    resumed(&classroom, &code);
    wait(DAY);
    save(&classroom, "A", "1 Ada");
    save(&classroom, "B", "7 Bob");
    classroom.merge(PlayerId(2), PlayerId(4)).unwrap();
    assert_eq!(grades(&classroom, 2), ["B,7,Bob,4,1,0,"]);
    assert!(classroom.roll(SectionId(1)).unwrap().former.is_empty());
    classroom.unmerge(PlayerId(2)).unwrap();
    assert_eq!(grades(&classroom, 2), ["B,7,Bob,4,0,0,"]);
}

#[tokio::test(start_paused = true)]
async fn a_merged_finder_has_the_same_guesses_after_a_restart() {
    let (classroom, restart) = open_on_disk_with(with_a_fixed_secret());
    let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
    let mut double = named(&classroom, "double");
    double.win_in(2);
    resumed(&classroom, &code).win_in(3);
    classroom.merge(double.player(), PlayerId(1)).unwrap();
    for classroom in [restart(), classroom] {
        let finders = classroom.board().finders;
        assert_eq!(
            json!(finders),
            json!([{"name": "Ada", "league": "people", "guesses": 2, "hinted": false}])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn what_is_played_while_a_merge_is_being_written_counts() {
    let (classroom, restart) = open_on_disk();
    save(&classroom, "A", "1 Ada");
    let mut seat = named(&classroom, "double");
    let mut guest = join(&classroom);
    guest.win_in(4);
    let from = seat.player();
    classroom.start_race(2, 60).unwrap();
    seat.send("race");
    let merge = Change::Merged { from, into: PlayerId(1), guest_code: None };
    // Holding the room keeps the merge between its write and its recount.
    std::thread::scope(|scope| {
        let mut room = classroom.room.lock();
        scope.spawn(|| classroom.decide(|_| Ok((vec![merge], ()))).unwrap());
        let file = rusqlite::Connection::open(classroom.store.path.as_ref().unwrap()).unwrap();
        let written = "SELECT 1 FROM players WHERE merged_into NOTNULL";
        while file.query_row(written, [], |_| Ok(())).is_err() {
            std::thread::yield_now();
        }
        let secret = room.seats[from].session.baseball().unwrap().secret().to_string();
        room.answer(from, &secret, Instant::now()).unwrap();
    });
    assert_eq!(classroom.board().race.unwrap().standings[0].solved, 1);
    assert_eq!(guest.baseball().moves, 4, "a guest keeps their score through a recount");
    seat.send(&seat.secret());
    for classroom in [restart(), classroom] {
        assert_eq!(cells(&classroom, Sheet::Races, "rank name solved"), ["1,Ada,2"]);
        assert_eq!(classroom.board().race.unwrap().standings[0].solved, 2);
    }
}

#[tokio::test(start_paused = true)]
async fn what_a_player_did_in_a_later_class_while_merged_has_their_name_once_it_is_undone() {
    let (classroom, restart) = open_on_disk();
    save(&classroom, "A", "1 Ada");
    let mut seat = named(&classroom, "double");
    let double = seat.player();
    classroom.merge(double, PlayerId(1)).unwrap();
    next_class(&classroom);
    seat.win_in(2);
    next_class(&classroom);
    seat.send("help");
    seat.hand_in_total(2_500);

    classroom.unmerge(double).unwrap();
    seat.send("help");
    for classroom in [restart(), classroom] {
        assert_eq!(classroom.board().exams.leaders.len(), 1);
        assert_eq!(cells(&classroom, Sheet::Results, "class name"), ["2,double"]);
        let rows = cells(&classroom, Sheet::Players, "class name won attended");
        assert!(rows.contains(&"2,double,1,true".into()), "{rows:?}");
    }
}

#[tokio::test(start_paused = true)]
async fn an_attempt_at_a_race_never_writes_into_another_entry() {
    let classroom = open(SETTINGS);
    save(&classroom, "A", "1 Ada");
    let mut first = named(&classroom, "first");
    let mut second = named(&classroom, "second");
    classroom.start_race(1, 60).unwrap();
    first.send("race");
    first.send(&first.secret());
    second.send("race");
    second.send(&second.wrong_guess());
    let secret = second.secret();

    classroom.merge(second.player(), PlayerId(1)).unwrap();
    classroom.merge(first.player(), PlayerId(1)).unwrap();
    second.send(&secret);
    assert_eq!(cells(&classroom, Sheet::Races, "rank solved guesses"), ["1,1,1", ",0,0"]);
}
