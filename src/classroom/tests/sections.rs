//! Sections: their lists, their classes and their grades.

use super::*;
use crate::classroom::enrolment::Enrolment;
use crate::classroom::flood::{AWAY_POOL, FIRST_NAMES, GameLimits};

fn save(classroom: &Classroom, label: &str, list: &str) -> Enrolment {
    classroom.save_section(label, Source::List(&entries(list)), false).unwrap()
}

fn codes(saved: &Enrolment) -> Vec<String> {
    saved.students.iter().map(|it| it.student.code.clone().unwrap()).collect()
}

fn meet(classroom: &Classroom, section: u32) {
    classroom.start_class(&NewClass { section: Some(section), ..NewClass::default() }).unwrap();
}

/// Each row of `grades.csv`, up to the best exam's total.
fn grades(classroom: &Classroom, section: u32) -> Vec<String> {
    let csv = Grades::read(&classroom.store, section, None).unwrap().unwrap().csv().unwrap();
    let row = |row: &str| row.split(',').take(7).collect::<Vec<_>>().join(",");
    String::from_utf8(csv).unwrap().lines().skip(1).map(row).collect()
}

fn absent(classroom: &Classroom) -> Vec<PlayerId> {
    overview(classroom, "", Some(Status::Absent)).players.iter().map(|it| it.id).collect()
}

#[tokio::test(start_paused = true)]
async fn an_update_finds_students_by_number_or_else_by_name_and_loses_nobody() {
    let (classroom, restart) = open_on_disk();
    let first = codes(&save(&classroom, "1반", "01 김민준\n02 김민준\n03 이서연\n04 박지후"));
    let list = "05 새내기\n02 김민준\n01 김민쥰\n33 이서연";
    let preview = classroom.save_section("1반", Source::List(&entries(list)), true).unwrap();
    assert_eq!((preview.students[0].student.player, classroom.sections()[0].students), (None, 4));

    let second = save(&classroom, " 1반 ", list);
    assert_eq!(codes(&second)[1..], [1, 0, 2].map(|it| first[it].clone()));
    let changes: Vec<_> = second.students.iter().map(|it| (it.new, it.was.is_some())).collect();
    assert_eq!(changes, [(true, false), (false, false), (false, true), (false, true)]);
    assert_eq!(&*second.not_listed[0].name, "박지후");
    for classroom in [restart(), classroom] {
        let expected =
            ["'05,새내기,5", "'02,김민준,2", "'01,김민쥰,1", "33,이서연,3", "'04,박지후,4"];
        assert_eq!(grades(&classroom, 1), expected.map(|it| format!("1반,{it},0,0,")));
        let names_alone = save(&classroom, "1반", "이서연");
        assert_eq!(names_alone.students[0].student.number.as_deref(), Some("33"));
        assert_eq!(resumed(&classroom, &first[3]).player, 4);
    }
}

#[tokio::test(start_paused = true)]
async fn a_class_becomes_a_section_whose_players_keep_their_codes() {
    let classroom = open(SETTINGS);
    let other = resumed(&classroom, &codes(&save(&classroom, "other", "Zoe"))[0]);
    let (mut ada, mut guest, rude) =
        (join(&classroom), join(&classroom), named(&classroom, "rude"));
    let code = ada.named("Ada");
    guest.win_in(1);
    classroom.remove(rude.player).unwrap();
    let everyone = Source::Class(1, &[other.player, ada.player, guest.player, rude.player]);
    let saved = classroom.save_section("A", everyone, false).unwrap();
    assert_eq!((codes(&saved), &*saved.elsewhere[0].name), (vec![code.clone()], "Zoe"));
    assert_eq!(codes(&save(&classroom, "a", "7 ADA")), [code]);
    assert_eq!(refusal(ada.send("name Grace")), Some(Refusal::NameLocked));
    assert_eq!(classroom.board().newcomers[1].as_deref(), Some("ADA"));
    next_class(&classroom);
    ada.win_in(1);
    assert_eq!(grades(&classroom, 2), ["a,7,ADA,3,1,0,"], "a class with no section is not counted");
    assert_eq!(grades(&classroom, 1), ["other,,Zoe,1,0,0,"]);
}

#[tokio::test(start_paused = true)]
async fn past_a_limit_nothing_is_saved() {
    let classroom = open(SETTINGS);
    let list =
        |numbers: std::ops::Range<u32>| numbers.map(|it| format!("{it} s\n")).collect::<String>();
    let refused = |label: &str, list: &str| {
        classroom.save_section(label, Source::List(&entries(list)), false).unwrap_err()
    };
    (0..9).for_each(|label| drop(save(&classroom, &label.to_string(), &list(0..2000))));
    assert_eq!(refused("0", "2000 another"), SectionError::SectionFull);
    (9..199).for_each(|label| drop(save(&classroom, &label.to_string(), "s")));
    assert_eq!(refused("199", &list(0..1811)), SectionError::TooManyInAll);
    save(&classroom, "199", &list(0..1810));
    assert_eq!(refused("200", "s"), SectionError::TooManySections);
    assert_eq!(refused(" ", "s"), SectionError::LabelEmpty);
    assert_eq!(classroom.sections().iter().map(|it| it.students).sum::<usize>(), 20_000);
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
    let mut seats: Vec<_> = codes[..3].iter().map(|code| resumed(&classroom, code)).collect();
    assert_eq!(refusal(seats[0].send("name Park")), Some(Refusal::NameLocked));
    assert_eq!(
        (absent(&classroom), overview(&classroom, "77102", None).players[0].id),
        (vec![4], 2)
    );

    let board = classroom.board();
    let shown: Vec<_> = board.newcomers.iter().map(|name| name.as_deref().unwrap()).collect();
    assert_eq!((shown, &*board.label), (vec!["Kim", "Kim 2", "Maria Fernanda de l…"], "A"));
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
    classroom.remove(1).unwrap();
    let mut totals = Vec::new();
    for code in [&own, &other] {
        let mut seat = resumed(&classroom, code);
        classroom.announce("during").unwrap();
        classroom.start_race(1, 60).unwrap();
        assert_eq!(refusal(seat.send("race")), Some(Refusal::NoRace));
        assert!(seat.view(|view| view.announcement.is_none() && view.race.is_none()).unwrap());
        classroom.end_race().unwrap();
        seat.win_in(2);
        totals.push(seat.sit_exam("123"));
        assert!(notices(&mut seat).is_empty());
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
async fn no_flood_costs_a_listed_student_their_code_or_their_best_exam() {
    let classroom = open(SETTINGS);
    classroom.room.lock().flood.games = GameLimits { pool: 0, open_to_all: 0, reserve: 0 };
    let flood = |round| {
        (0..FIRST_NAMES + AWAY_POOL + 1)
            .for_each(|it| drop(named(&classroom, &format!("{round} {it}"))))
    };
    flood(1);
    let code = codes(&save(&classroom, "A", "Ada")).remove(0);
    flood(2);
    let totals = ["987", "123", "159"].map(|first| resumed(&classroom, &code).sit_exam(first));
    assert!(grades(&classroom, 1)[0].ends_with(&format!(",{}", totals.iter().min().unwrap())));
}

#[tokio::test(start_paused = true)]
async fn erasing_a_section_leaves_its_games_as_guests_and_its_id_unused() {
    let (classroom, restart) = open_on_disk();
    let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
    meet(&classroom, 1);
    let mut ada = resumed(&classroom, &code);
    ada.win_in(2);
    classroom.store.flush().unwrap();
    classroom.erase_section(1).unwrap();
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
        assert_eq!(save(&classroom, "A", "1 Ada").section, Some(2));
        assert_eq!(classroom.erase_section(1), Err(SectionError::UnknownSection));
    }
}

#[tokio::test(start_paused = true)]
async fn erasing_gives_a_removed_student_no_place_back() {
    for is_written in [false, true] {
        let classroom = open(SETTINGS);
        let mut cheat = resumed(&classroom, &codes(&save(&classroom, "A", "cheat"))[0]);
        classroom.start_race(1, 60).unwrap();
        cheat.send("race");
        cheat.send(&cheat.secret());
        classroom.remove(cheat.player).unwrap();
        if is_written {
            classroom.store.flush().unwrap();
        }
        classroom.erase_section(1).unwrap();
        assert_eq!(cells(&classroom, Sheet::Races, "name rank removed"), [",,true"]);
    }
}
