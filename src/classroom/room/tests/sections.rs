//! Sections: their classes, their grades, and erasing them. `lists.rs` has saving a list.

use super::*;
use crate::session::Uncounted;

fn absent(classroom: &Classroom) -> Vec<u64> {
    overview(classroom, "", Some(Status::Absent)).players.iter().map(|it| it.id.0).collect()
}

#[tokio::test(start_paused = true)]
async fn a_class_becomes_a_section_whose_players_keep_their_codes() {
    let classroom = open(SETTINGS);
    let _other = resumed(&classroom, &codes(&save(&classroom, "other", "Zoe"))[0]);
    let (mut ada, mut guest) = (join(&classroom), join(&classroom));
    let code = ada.named("Ada");
    guest.win_in(1);
    named(&classroom, "bot-03fa-1");
    let saved = classroom.save_section("A", Source::Class(ClassId(1)), SaveMode::Save).unwrap();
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
        match &notices(&mut seat)[..] {
            [] => assert_eq!(code, &own, "whoever was removed has been told already"),
            [Notice::NotOnTheBoard(Uncounted::OtherSection)] => assert_eq!(code, &other),
            other => panic!("{other:?}"),
        }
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
        assert_eq!(grades(&classroom, 1), [format!("A,1,Ada,1,1,1,{}", totals[0])]);
        assert_eq!(grades(&classroom, 2), [format!("B,2,Bo,2,0,1,{}", totals[1])]);
        meet(&classroom, 1);
        resumed(&classroom, &own).win_in(1);
        assert_eq!(leaders(&classroom, League::People), [(None, "Ada".into())]);
    }
}

#[tokio::test(start_paused = true)]
async fn whoever_ends_a_game_of_the_last_class_is_told_why_it_is_not_on_the_board() {
    let classroom = open(SETTINGS);
    let mut seat = named(&classroom, "Ada");
    let secret = seat.miss(1);
    next_class(&classroom);
    seat.send(&secret);
    let told = notices(&mut seat);
    assert!(matches!(told[..], [Notice::NewClass, Notice::NotOnTheBoard(Uncounted::EarlierClass)]));
    seat.win_in(2);
    assert!(notices(&mut seat).is_empty());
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
async fn an_erased_student_has_no_rank_in_a_race_whether_removed_or_not() {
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

#[tokio::test(start_paused = true)]
async fn erasing_leaves_no_visit_mark_or_name_of_a_student_or_of_their_double() {
    let (classroom, restart) = open_on_disk();
    let code = codes(&save(&classroom, "A", "1 Adelheid")).remove(0);
    save(&classroom, "B", "2 Bo");
    // The undo of this save, and of the next, holds her name.
    save_with(&classroom, "B", "2 Bo\n1 Adelheid", &[(2, 1)]).unwrap();
    classroom.undo_save(SectionId(2)).unwrap();
    save(&classroom, "A", "1 Adelheid\n3 Cy");
    meet(&classroom, 1);
    resumed(&classroom, &code);
    let mut double = join(&classroom);
    let double_code = double.named("Heidelinde");
    classroom.merge(double.player(), PlayerId(1)).unwrap();
    classroom.set_mark(SectionId(1), &today(), PlayerId(1), Some(false)).unwrap();

    classroom.erase(SectionId(1), Some(PlayerId(1))).unwrap();
    assert_eq!(classroom.undo_save(SectionId(1)), Err(TeacherError::NothingToUndo));
    assert!(restart().holder_of(&double_code, 0).is_none());
    let path = classroom.store.path.as_ref().unwrap();
    let file = rusqlite::Connection::open(path).unwrap();
    let rows = "SELECT (SELECT count(*) FROM visits) + (SELECT count(*) FROM marks)";
    assert_eq!(file.query_row(rows, [], |row| row.get(0)), Ok(0));
    let bytes = String::from_utf8_lossy(&std::fs::read(path).unwrap()).into_owned();
    assert!(["Adelheid", "Heidelinde", &code, &double_code].iter().all(|it| !bytes.contains(it)));
}
