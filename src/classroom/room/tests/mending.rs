//! Keeping a record from reaching the wrong person, and mending it when it has.

use super::*;

#[tokio::test(start_paused = true)]
async fn a_listed_name_is_refused_and_a_bare_code_costs_nothing() {
    let classroom = open(SETTINGS);
    let code = codes(&save(&classroom, "A", "1 김민수\n2 Mona")).remove(0);
    save(&classroom, "B", "3 Cy");
    meet(&classroom, 2);
    let mut seat = join(&classroom);
    for name in ["김민수", "MONA", "M\u{43e}na"] {
        assert_eq!(refusal(seat.send(&format!("name {name}"))), Some(Refusal::NameListed));
    }
    seat.send("name");
    assert_eq!(refusal(seat.send("김민수")), Some(Refusal::NameListed));
    assert_eq!((refusal(seat.send(&code)), seat.prompt()), (Some(Refusal::BareCode), Prompt::Menu));
    assert_eq!(classroom.detail(seat.player()).unwrap()["last_refused"]["line"], json!(null));
    let refused = Err(TeacherError::BadName(Refusal::NameListed));
    assert_eq!(classroom.rename(seat.player(), "김민수"), refused);
}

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
        let pass = guest.identity().unwrap().1.unwrap();
        guest.send("help");
        has_a_game.then(|| guest.win_in(2));
        wait(DAY);
        resumed(&classroom, &code);
        is_next_class.then(|| next_class(&classroom));
        classroom.merge(guest.player(), PlayerId(1)).unwrap();
        for classroom in [restart(), classroom] {
            assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,1,0,"]);
            assert_eq!(resumed(&classroom, &pass).player(), PlayerId(1));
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
        assert_eq!(cells(&classroom, Sheet::Races, "rank name guesses"), ["1,Ada,5", ",,1"]);
        assert_eq!(classroom.board().race.unwrap().standings[0].guesses, 5);
    }
}

#[tokio::test(start_paused = true)]
async fn a_rename_changes_what_classes_see_and_never_the_list() {
    let (classroom, restart) = open_on_disk();
    let list = "1 Maria Fernanda de la Cruz\n2 Bo";
    let code = codes(&save(&classroom, "A", list)).remove(0);
    let taken = Err(TeacherError::BadName(Refusal::NameTaken));
    assert_eq!(classroom.rename(PlayerId(1), "bo"), taken);
    classroom.rename(PlayerId(1), "Mafe").unwrap();
    save(&classroom, "A", list);
    save(&classroom, "B", "3 Cy");
    assert_eq!(classroom.rename_section(SectionId(1), " b"), Err(TeacherError::LabelTaken));
    classroom.rename_section(SectionId(1), "1반").unwrap();
    for classroom in [restart(), classroom] {
        meet(&classroom, 1);
        resumed(&classroom, &code).win_in(1);
        assert_eq!(leaders(&classroom, League::People), [(None, "Mafe".into())]);
        assert_eq!(grades(&classroom, 1)[0], "1반,1,Maria Fernanda de la Cruz,1,1,0,");
    }
}

#[tokio::test(start_paused = true)]
async fn a_removed_student_is_told_so_and_comes_back_with_their_score() {
    let (classroom, restart) = open_on_disk();
    let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
    meet(&classroom, 1);
    resumed(&classroom, &code).win_in(2);
    classroom.remove(PlayerId(1)).unwrap();
    let mut ada = resumed(&classroom, &code);
    assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,0,0,"]);
    classroom.readmit(PlayerId(1)).unwrap();
    assert!(matches!(notices(&mut ada)[..], [Notice::Removed, Notice::LetBackIn]));
    ada.win_in(2);
    for classroom in [restart(), classroom] {
        assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,1,0,"]);
        assert_eq!(classroom.board().rankings[0].rows[0].record.wins, 2);
    }
}
