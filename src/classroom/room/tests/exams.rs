//! A student's exams: private, and the teacher's to give away or void.

use super::*;

/// The name, total and mark of each exam in a player's `top`.
fn exams_in_top(seat: &mut Seat) -> serde_json::Value {
    let Reply::Top { exams, .. } = seat.send("top") else { panic!() };
    let ExamTable { leaders, .. } = *exams;
    json!(leaders.iter().map(|it| (&it.name, it.total, it.own)).collect::<Vec<_>>())
}

#[tokio::test(start_paused = true)]
async fn nothing_public_changes_when_a_student_sits_the_exam() {
    let classroom = open(SETTINGS);
    let codes = codes(&save(&classroom, "A", "1 Ada\n2 Bo"));
    meet(&classroom, 1);
    let mut ada = resumed(&classroom, &codes[0]);
    let mut bo = resumed(&classroom, &codes[1]);
    let mut outsider = named(&classroom, "outsider");
    outsider.hand_in_total(9_000);
    ada.send("json");
    let mut public = || {
        let tops = [&mut bo, &mut outsider].map(|seat| format!("{:?}", seat.send("top")));
        (json!(classroom.board()), tops)
    };
    let before = public();
    let replies_before = classroom.metrics.replies.get();

    ada.send("exam");
    let Reply::ExamFinished { exam, student, .. } = ada.last_of_exam("123") else { panic!() };
    assert_eq!(classroom.metrics.replies.get(), replies_before + 1, "only its last line counts");
    assert_eq!(public(), before);
    assert_eq!(json!(student), json!({"name": "Ada", "number": "1", "section": "A"}));
    assert_eq!(
        exams_in_top(&mut ada),
        json!([["Ada", exam.total, true], ["outsider", 9_000, false]])
    );
    assert_eq!(classroom.detail(PlayerId(1)).unwrap()["best_exam"], exam.total);

    // Nor does it show once the class has been counted again, or she has left the list.
    save(&classroom, "A", "2 Bo");
    assert_eq!(public(), before);
}

#[tokio::test(start_paused = true)]
async fn a_student_sees_their_total_during_another_sections_class() {
    let (classroom, restart) = open_on_disk();
    let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
    save(&classroom, "B", "2 Bo");
    meet(&classroom, 2);
    resumed(&classroom, &code).hand_in_total(2_500);
    for classroom in [restart(), classroom] {
        assert_eq!(exams_in_top(&mut resumed(&classroom, &code)), json!([["Ada", 2_500, true]]));
        assert!(classroom.board().exams.leaders.is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn a_total_leaves_the_board_when_its_player_turns_out_to_be_a_student() {
    let classroom = open(SETTINGS);
    let mut double = named(&classroom, "double");
    double.hand_in_total(2_500);
    named(&classroom, "Bo").hand_in_total(2_600);
    save(&classroom, "A", "1 Ada");
    let totals = || classroom.board().exams.leaders.iter().map(|it| it.total).collect::<Vec<_>>();
    assert_eq!(totals(), [2_500, 2_600]);
    classroom.merge(double.player(), PlayerId(3)).unwrap();
    assert_eq!(totals(), [2_600]);
    classroom.save_section("A", Source::Class(ClassId(1)), SaveMode::Save).unwrap();
    assert!(totals().is_empty());
}

#[tokio::test(start_paused = true)]
async fn an_exam_on_a_friends_slip_can_be_given_back_or_voided() {
    let (classroom, restart) = open_on_disk();
    let code = codes(&save(&classroom, "A", "1 Ada\n2 Bo")).remove(0);
    let mut seat = resumed(&classroom, &code);
    seat.hand_in_total(2_600);
    seat.hand_in_total(2_400);
    let outsider = named(&classroom, "outsider").player();
    assert_eq!(give_exam(&classroom, 2, outsider), Err(TeacherError::NotListed));
    assert_eq!(give_exam(&classroom, 3, PlayerId(2)), Err(TeacherError::UnknownExam));
    let nothing = classroom.change_exam(ExamId(2), &ExamChange::default());
    assert_eq!(nothing, Err(TeacherError::PlayerOrVoid));

    give_exam(&classroom, 2, PlayerId(2)).unwrap();
    for classroom in [restart(), classroom] {
        assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,0,1,2600", "A,2,Bo,2,0,1,2400"]);
        assert_eq!(classroom.detail(PlayerId(1)).unwrap()["best_exam"], 2_600);
        let card = |id| json!(classroom.record_of(PlayerId(id)).unwrap().exams);
        assert_eq!(card(1)[0], card(2)[0], "both cards have it");
        assert_eq!(
            (&card(2)[0]["owner"]["name"], &card(2)[0]["sat_by"]["name"]),
            (&json!("Bo"), &json!("Ada"))
        );

        void_exam(&classroom, 2, true);
        assert_eq!(grades(&classroom, 1)[1], "A,2,Bo,2,0,0,");
        let rows = cells(&classroom, Sheet::Exams, "exam name player sat_by void");
        assert_eq!(rows, ["1,Ada,1,1,false", "2,Bo,2,1,true"]);
        void_exam(&classroom, 2, false);
        give_exam(&classroom, 2, PlayerId(1)).unwrap();
        assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,0,2,2400", "A,2,Bo,2,0,0,"]);
    }
}

#[tokio::test(start_paused = true)]
async fn a_card_with_too_many_exams_still_has_the_one_that_is_the_grade() {
    let classroom = open(SETTINGS);
    let mut seat = resumed(&classroom, &codes(&save(&classroom, "A", "1 Ada"))[0]);
    for total in 2_400..2_650 {
        seat.hand_in_total(total);
    }
    let record = classroom.record_of(PlayerId(1)).unwrap();
    assert_eq!((record.exams.len(), record.exams_left_out), (200, 50));
    assert_eq!(record.exams.last().unwrap().score.total, 2_400);
}

#[tokio::test(start_paused = true)]
async fn a_period_chooses_the_exams_and_is_kept_with_the_section() {
    let (classroom, restart) = open_on_disk();
    let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
    for total in [2_400, 2_600, 2_500] {
        meet(&classroom, 1);
        resumed(&classroom, &code).hand_in_total(total);
        wait_until(9, 0);
    }
    let row = |since, until| {
        let grades = Grades::read(&classroom.store, SectionId(1), Period::parse(since, until)?);
        let row = grades.unwrap().unwrap().rows.remove(0);
        Ok((row.classes, row.classes_in_period, row.exams, row.total))
    };
    assert_eq!(row("2026-03-03", ""), Ok((3, 2, 2, Some(2_500))));
    assert_eq!(row("2026-03-03T09:00", "2026-03-03"), Ok((3, 1, 1, Some(2_600))));
    assert_eq!(row("2026-03-04T11:01", "9999-12-31"), Ok((3, 0, 0, None)));
    assert_eq!(row("26-03-03", ""), Err(TeacherError::BadSince));
    assert_eq!(row("", "26-03-09"), Err(TeacherError::BadUntil));
    assert_eq!(row("2026-03-04", "2026-03-03"), Err(TeacherError::SinceAfterUntil));

    assert_eq!(classroom.set_dates(SectionId(1), "soon", ""), Err(TeacherError::BadSince));
    classroom.set_dates(SectionId(1), "2026-03-03", "").unwrap();
    save(&classroom, "A", "1 Ada\n2 Bo");
    let section = restart().sections().remove(0);
    assert_eq!((section.since.as_deref(), section.until.as_deref()), (Some("2026-03-03"), None));
}
