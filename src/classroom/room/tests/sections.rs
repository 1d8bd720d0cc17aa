//! Sections: their classes, their grades, and erasing them. `lists.rs` has saving a list.

use super::*;

fn absent(classroom: &Classroom) -> Vec<u64> {
    overview(classroom, "", Some(Status::Absent)).players.iter().map(|it| it.id.0).collect()
}

#[tokio::test(start_paused = true)]
async fn a_class_becomes_a_section_whose_players_keep_their_codes() {
    let classroom = open(SETTINGS);
    let other = resumed(&classroom, &codes(&save(&classroom, "other", "Zoe"))[0]);
    let (mut ada, mut guest) = (join(&classroom), join(&classroom));
    let code = ada.named("Ada");
    guest.win_in(1);
    let everyone = Source::Class(ClassId(1), &[other.player(), ada.player(), guest.player()]);
    let saved = classroom.save_section("A", everyone, false).unwrap();
    assert_eq!((codes(&saved), &*saved.elsewhere[0].name), (vec![code.clone()], "Zoe"));
    assert_eq!(codes(&save_with(&classroom, "a", "7 ADA", &[(1, 3)]).unwrap()), [code]);
    assert_eq!(refusal(ada.send("name Grace")), Some(Refusal::NameLocked));
    assert_eq!(classroom.board().newcomers[1].as_deref(), Some("ADA"));
    wait(DAY);
    next_class(&classroom);
    ada.win_in(1);
    assert_eq!(grades(&classroom, 2), ["a,7,ADA,3,1,0,"], "a class with no section is not counted");
    assert_eq!(grades(&classroom, 1), ["other,,Zoe,1,0,0,"]);
}

#[tokio::test(start_paused = true)]
async fn a_sections_closed_class_admits_only_its_students_and_shows_who_is_absent() {
    let classroom = open(SETTINGS);
    let long = "Maria Fernanda de la Cruz Rodriguez";
    let codes =
        codes(&save(&classroom, "A", &format!("77101,Kim\n77102,Kim\n77103,{long}\n77104,Lee")));
    let stranger = join(&classroom).named("stranger");
    meet(&classroom, 1);
    close(&classroom);
    assert_eq!(refusal(join(&classroom).resume(&stranger).unwrap()), Some(Refusal::RoomClosed));
    let mut seats: Vec<_> = codes[..3].iter().rev().map(|code| resumed(&classroom, code)).collect();
    assert_eq!(refusal(seats[0].send("name Park")), Some(Refusal::NameLocked));
    let found = overview(&classroom, "77102", None).players[0].id;
    assert_eq!((absent(&classroom), found), (vec![4], PlayerId(2)));

    let board = classroom.board();
    let shown: Vec<_> = board.newcomers.iter().map(|name| name.as_deref().unwrap()).collect();
    assert_eq!(shown, ["Kim", "Kim 2", "Maria Fernanda de l…"], "whoever comes first");
    assert_eq!((&*board.label, board.section), ("A", true));
    let rows = cells(&classroom, Sheet::Players, "class section number name");
    assert_eq!(rows[1..], ["2,A,77101,Kim", "2,A,77102,Kim", &format!("2,A,77103,{long}")]);
}

#[tokio::test(start_paused = true)]
async fn a_student_of_another_section_or_a_removed_one_plays_outside_the_class() {
    let (classroom, restart) = open_on_disk();
    let [own, other] = [("A", "1 Ada"), ("B", "2 Bo")]
        .map(|(label, list)| codes(&save(&classroom, label, list)).remove(0));
    meet(&classroom, 1);
    close(&classroom);
    classroom.announce("before").unwrap();
    classroom.remove(PlayerId(1)).unwrap();
    let mut totals = Vec::new();
    for (code, why, online) in [(&own, Refusal::NoRace, 1), (&other, Refusal::NotOnTheList, 0)] {
        let mut seat = resumed(&classroom, code);
        let is_told = matches!(notices(&mut seat)[..], [Notice::Removed]);
        assert_eq!((is_told, classroom.board().online), (code == &own, online));
        classroom.announce("during").unwrap();
        classroom.start_race(1, 60).unwrap();
        assert_eq!(refusal(seat.send("race")), Some(why));
        assert!(seat.view(|view| view.room.announcement.is_none() && view.race.is_none()).unwrap());
        classroom.end_race().unwrap();
        seat.win_in(2);
        totals.push(seat.sit_exam("123"));
        assert!(notices(&mut seat).is_empty());
        assert_eq!(classroom.detail(seat.player()).unwrap()["at_address"], 0);
        assert_eq!(classroom.remove_all(&[], Some([127, 0, 0, 1].into())), 0);
        let overview = overview(&classroom, "", None);
        assert_eq!(
            (overview.not_joined, overview.matching, overview.counts[&Status::Removed]),
            (0, 1, 1)
        );
    }
    for classroom in [restart(), classroom] {
        let board = classroom.board();
        assert_eq!(
            (board.games_finished, board.newcomers.len(), board.exams.leaders.len()),
            (0, 0, 0)
        );
        for sheet in [Sheet::Results, Sheet::Exams] {
            assert_eq!(
                cells(&classroom, sheet, "class section number name"),
                [",A,1,Ada", ",B,2,Bo"]
            );
        }
        assert_eq!(grades(&classroom, 1), [format!("A,1,Ada,1,0,1,{}", totals[0])]);
        assert_eq!(grades(&classroom, 2), [format!("B,2,Bo,2,0,1,{}", totals[1])]);
        meet(&classroom, 1);
        resumed(&classroom, &own).win_in(1);
        assert_eq!(leaders(&classroom, League::People), [(None, "Ada".into())]);
    }
}

#[tokio::test(start_paused = true)]
async fn attendance_is_by_the_day_and_ends_with_the_class() {
    let (classroom, restart) = open_on_disk();
    let codes = codes(&save(&classroom, "A", "1 early\n2 late\n3 evening"));
    let days = |classroom: &Classroom| {
        let rows = Grades::read(&classroom.store, SectionId(1), None).unwrap().unwrap().rows;
        rows.into_iter().map(|row| (row.classes, row.attended)).collect::<Vec<_>>()
    };
    for _ in 0..2 {
        meet(&classroom, 1);
        resumed(&classroom, &codes[0]).win_in(1);
    }
    wait(120 * 60);
    let _late = resumed(&classroom, &codes[1]);
    assert_eq!(days(&classroom), [(1, vec![true]), (0, vec![false]), (0, vec![false])]);
    classroom.extend_class(10).unwrap();
    assert_eq!(overview(&classroom, "", None).class["seconds_left"], 600);
    classroom.end_class();
    resumed(&classroom, &codes[2]).win_in(1);
    assert_eq!(classroom.board().games_finished, 2, "play goes on, and the board stays");

    wait(DAY);
    assert_eq!(classroom.extend_class(10), Err(TeacherError::ClassOver));
    meet(&classroom, 1);
    wait(DAY);
    meet(&classroom, 1);
    resumed(&classroom, &codes[0]);
    let expected = [(2, vec![true, true]), (1, vec![true, false]), (0, vec![false, false])];
    assert_eq!([days(&restart()), days(&classroom)], [expected.clone(), expected]);
}

#[tokio::test(start_paused = true)]
async fn a_page_that_was_away_when_the_class_was_extended_attends_by_playing_on() {
    let classroom = open(SETTINGS);
    let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
    meet(&classroom, 1);
    classroom.end_class();
    resumed(&classroom, &code);
    classroom.extend_class(10).unwrap();
    let mut page = join(&classroom);
    page.attach(&code).unwrap();
    assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,0,0,"]);
    page.miss(1);
    assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,1,0,"]);
}

#[tokio::test(start_paused = true)]
async fn students_who_play_with_no_class_running_are_counted_and_can_be_taken_in() {
    let classroom = open(SETTINGS);
    let codes = codes(&save(&classroom, "A", "1 Ada\n2 Bo\n3 Cy"));
    let waiting = || overview(&classroom, "", None).class["waiting"].take();
    let _seats = [resumed(&classroom, &codes[0]), resumed(&classroom, &codes[1])];
    assert_eq!(waiting(), json!([{"section": 1, "label": "A", "students": 2}]));
    let section = Some(SectionId(1));
    let new = NewClass { section, minutes: Some(50), count_present: true, ..NewClass::default() };
    classroom.start_class(&new).unwrap();
    assert_eq!((waiting(), absent(&classroom)), (json!([]), vec![3]));
    assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,1,0,", "A,2,Bo,2,1,0,", "A,3,Cy,3,0,0,"]);
    wait(50 * 60);
    assert_eq!(waiting()[0]["students"], 2);
    let new = NewClass { minutes: Some(0), ..new };
    assert_eq!(classroom.start_class(&new), Err(TeacherError::ClassMinutes));
}

#[tokio::test(start_paused = true)]
async fn a_sections_race_admits_its_list_whenever_they_come_and_nobody_else() {
    for is_closed in [false, true] {
        let classroom = open(SETTINGS);
        let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
        meet(&classroom, 1);
        let mut outsider = named(&classroom, "outsider");
        is_closed.then(|| close(&classroom));
        classroom.start_race(1, 60).unwrap();
        let mut late = resumed(&classroom, &code);
        assert_eq!(refusal(outsider.send("race")), Some(Refusal::NotOnTheList));
        late.send("race");
        late.send(&late.secret());
        assert_eq!(cells(&classroom, Sheet::Races, "rank name"), ["1,Ada"]);
        assert_eq!(classroom.board().race.unwrap().standings[0].rank, Some(1));
    }
}

#[tokio::test(start_paused = true)]
async fn a_students_total_is_shown_without_their_name_and_only_they_see_which_it_is() {
    let classroom = open(SETTINGS);
    let mut ada = resumed(&classroom, &codes(&save(&classroom, "A", "1 Ada"))[0]);
    let mut outsider = named(&classroom, "outsider");
    let graded = [&mut ada, &mut outsider].map(|seat| {
        seat.send_all(["json", "exam"]);
        matches!(seat.last_of_exam("123"), Reply::ExamFinished { graded: true, .. })
    });
    assert_eq!(graded, [true, false]);
    let shown = |table: &ExamTable| {
        json!(table.leaders.iter().map(|it| (&it.name, it.own)).collect::<Vec<_>>())
    };
    let top = |seat: &mut Seat| match seat.send("top") {
        Reply::Top { exams, .. } => shown(&exams),
        other => panic!("{other:?}"),
    };
    assert_eq!(top(&mut ada), json!([[null, true], ["outsider", false]]));
    assert_eq!(top(&mut outsider), json!([[null, false], ["outsider", true]]));
    save(&classroom, "A", "2 Bo");
    assert!(!json!(classroom.board()).to_string().contains("Ada"), "nor once they have left");
}

#[tokio::test(start_paused = true)]
async fn erasing_a_section_leaves_its_games_as_guests_and_its_id_unused() {
    let (classroom, restart) = open_on_disk();
    let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
    meet(&classroom, 1);
    let mut ada = resumed(&classroom, &code);
    ada.win_in(2);
    classroom.erase(SectionId(1), None).unwrap();
    assert_eq!(ada.dismissal(), Some(CloseReason::Removed));
    for classroom in [restart(), classroom] {
        assert_eq!(
            cells(&classroom, Sheet::Results, "class player name section number"),
            ["2,1,,,"]
        );
        assert_eq!(refusal(join(&classroom).resume(&code).unwrap()), Some(Refusal::UnknownCode));
        assert_eq!(
            (leaders(&classroom, League::People), classroom.classes()[1].section),
            (vec![], None)
        );
        assert_eq!(save(&classroom, "A", "1 Ada").section, Some(SectionId(2)));
        assert_eq!(classroom.erase(SectionId(1), None), Err(TeacherError::UnknownSection));
    }
}

#[tokio::test(start_paused = true)]
async fn erasing_spares_whoever_another_section_has_and_can_take_one_student() {
    let (classroom, restart) = open_on_disk();
    let codes = codes(&save(&classroom, "A", "1 Ada\n2 Bo\n3 Cy"));
    save_with(&classroom, "a typo", "1 Ada", &[(1, 1)]).unwrap();
    classroom.erase(SectionId(2), None).unwrap();
    save(&classroom, "A", "1 Ada\n3 Cy");
    classroom.erase(SectionId(1), Some(PlayerId(2))).unwrap();
    assert_eq!(classroom.erase(SectionId(1), Some(PlayerId(2))), Err(TeacherError::UnknownPlayer));
    for classroom in [restart(), classroom] {
        let works = codes.iter().map(|code| classroom.holder_of(code, 0).is_some());
        assert!(works.eq([true, false, true]));
        assert_eq!(classroom.sections()[0].former, []);
    }
}

#[tokio::test(start_paused = true)]
async fn an_erased_student_has_no_place_in_a_race_whether_removed_or_not() {
    for is_removed in [false, true] {
        let classroom = open(SETTINGS);
        let mut cheat = resumed(&classroom, &codes(&save(&classroom, "A", "cheat"))[0]);
        classroom.start_race(1, 60).unwrap();
        cheat.send("race");
        cheat.send(&cheat.secret());
        is_removed.then(|| classroom.remove(cheat.player()).unwrap());
        classroom.erase(SectionId(1), None).unwrap();
        assert_eq!(
            cells(&classroom, Sheet::Races, "name rank removed"),
            [format!(",,{is_removed}")]
        );
    }
}
