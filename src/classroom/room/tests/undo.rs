//! Taking back the last save of a list.

use super::*;

const A: SectionId = SectionId(1);

/// Every list, with each student's display name and code.
fn lists(classroom: &Classroom) -> serde_json::Value {
    let list = |row: &Arc<_>| json!([classroom.slips(row), row.listed, row.former]);
    classroom.sections().iter().map(list).collect()
}

#[tokio::test(start_paused = true)]
async fn an_undo_takes_back_names_numbers_moves_and_newcomers() {
    let (classroom, restart) = open_on_disk();
    save(&classroom, "A", "1 Ada\n2 Bo\n3 Cy");
    save(&classroom, "B", "7 Di\n8 Ed\n9 Flo");
    classroom.rename(PlayerId(1), "Tiger").unwrap();
    let before = lists(&classroom);
    wait(DAY);
    let list = "1 Adam\n4 Cy\n8 Ed\n5 Gus";
    let newcomer =
        codes(&save_with(&classroom, "A", list, &[(1, 1), (2, 3), (3, 5)]).unwrap()).remove(3);
    save(&classroom, "A", list);
    for classroom in [restart(), classroom] {
        classroom.undo_save(A).unwrap();
        assert_eq!(lists(&classroom), before, "a second save of the same list changed nothing");
        assert!(classroom.holder_of(&newcomer, 0).is_none());
        assert_eq!(classroom.undo_save(A), Err(TeacherError::NothingToUndo));
    }
}

#[tokio::test(start_paused = true)]
async fn an_undo_loses_nothing_that_was_earned_or_decided_since() {
    let (classroom, restart) = open_on_disk();
    let old = codes(&save(&classroom, "A", "1 Ada\n2 Bo\n3 Cy"));
    save(&classroom, "B", "7 Di");
    let new = codes(&save(&classroom, "A", "1 Ada\n4 Bob\n5 Ed"));
    let [bo, bob] = [PlayerId(2), PlayerId(5)];
    classroom.merge(bo, bob).unwrap();
    save_with(&classroom, "B", "7 Di\n3 Cy", &[(2, 3)]).unwrap();
    resumed(&classroom, &new[2]).hand_in_total(2_500);

    classroom.undo_save(A).unwrap();
    for classroom in [restart(), classroom] {
        assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,0,0,", "A,2,Bo,2,0,0,"]);
        assert_eq!(grades(&classroom, 2)[1], "B,3,Cy,3,0,0,");
        assert_eq!(resumed(&classroom, &old[1]).player(), bo);
        let former = classroom.roll(A).unwrap().former.into_iter().map(|it| it.student);
        let former: Vec<_> = former.map(|it| (it.name, it.earned.unwrap().total)).collect();
        assert_eq!(json!(former), json!([["Cy", null], ["Bob", null], ["Ed", 2_500]]));
    }
}

#[tokio::test(start_paused = true)]
async fn undoing_the_first_save_takes_the_section_away_and_spares_the_classes_players() {
    let (classroom, restart) = open_on_disk();
    let code = join(&classroom).named("Ada");
    wait(60);
    classroom.save_section("A", Source::Class(ClassId(1)), SaveMode::Save).unwrap();
    classroom.undo_save(A).unwrap();
    for classroom in [restart(), classroom] {
        assert_eq!((classroom.sections().len(), classroom.classes()[0].section), (0, None));
        assert!(classroom.holder_of(&code, 0).is_some());
    }
}

#[tokio::test(start_paused = true)]
async fn an_undo_cannot_take_the_last_entry_of_a_student_whom_an_erasure_has_spared() {
    let classroom = open(SETTINGS);
    let code = codes(&save(&classroom, "A", "1 Ada\n2 Bo")).remove(0);
    save(&classroom, "B", "7 Di");
    resumed(&classroom, &code).hand_in_total(2_500);
    wait(60);
    save(&classroom, "A", "2 Bo");
    save_with(&classroom, "B", "7 Di\n8 Ada", &[(2, 1)]).unwrap();
    classroom.erase(A, None).unwrap();

    let undone = classroom.undo_save(SectionId(2));
    assert!(classroom.board().exams.leaders.is_empty());
    assert_eq!(undone, Err(TeacherError::NothingToUndo));
}

#[tokio::test(start_paused = true)]
async fn an_undo_keeps_a_student_who_was_given_an_exam() {
    let classroom = open(SETTINGS);
    resumed(&classroom, &codes(&save(&classroom, "A", "1 Ada"))[0]).hand_in_total(2_500);
    let bo = named(&classroom, "Bo").player();
    wait(60);
    classroom.save_section("A", Source::Class(ClassId(1)), SaveMode::Save).unwrap();
    give_exam(&classroom, 1, bo).unwrap();

    classroom.undo_save(A).unwrap();
    assert!(classroom.board().exams.leaders.is_empty());
    assert_eq!(classroom.roll(A).unwrap().former.len(), 1);
}

#[tokio::test(start_paused = true)]
async fn a_student_with_a_merged_double_goes_back_without_a_trace() {
    let classroom = open(SETTINGS);
    save(&classroom, "A", "1 Ada");
    save(&classroom, "B", "2 Bo\n3 Cy");
    classroom.merge(named(&classroom, "double").player(), PlayerId(2)).unwrap();
    wait(60);
    let before = lists(&classroom);
    save_with(&classroom, "A", "1 Ada\n2 Bo", &[(2, 2)]).unwrap();
    classroom.undo_save(A).unwrap();
    assert_eq!(lists(&classroom), before);
}
