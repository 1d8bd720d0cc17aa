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
    assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,1,0,"], "she was there all the same");
    assert_eq!(cells(&classroom, Sheet::Players, "removed attended"), ["true,true"]);
    classroom.readmit(PlayerId(1)).unwrap();
    assert!(matches!(notices(&mut ada)[..], [Notice::Removed, Notice::LetBackIn]));
    ada.win_in(2);
    for classroom in [restart(), classroom] {
        assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,1,0,"]);
        assert_eq!(classroom.board().rankings[0].rows[0].record.wins, 2);
    }
}

#[tokio::test(start_paused = true)]
async fn the_lists_name_can_be_restored() {
    let (classroom, restart) = open_on_disk();
    let codes = codes(&save(&classroom, "A", "1 Kim\n2 Kim"));
    let outsider = named(&classroom, "outsider").player();
    assert_eq!(classroom.restore_name(outsider), Err(TeacherError::NotListed));
    meet(&classroom, 1);
    resumed(&classroom, &codes[1]);
    classroom.rename(PlayerId(2), "Tiger").unwrap();
    classroom.restore_name(PlayerId(2)).unwrap();
    for classroom in [restart(), classroom] {
        assert_eq!(classroom.board().newcomers, [Some("Kim 2".into())]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_search_ignores_accents() {
    let classroom = open(SETTINGS);
    save(&classroom, "A", "1 José\n2 Đặng Minh\n3 김민수\n4 Zoë");
    classroom.rename(PlayerId(4), "Tiger").unwrap();
    for (search, player) in [("jose", 1), ("JOSÉ", 1), ("dang", 2), ("민수", 3), ("zoe", 4)] {
        let found: Vec<_> =
            overview(&classroom, search, None).players.iter().map(|it| it.id.0).collect();
        assert_eq!(found, [player], "{search}");
    }
}
