//! Saving a list: who is known, what is asked, and who leaves.

use super::*;

/// Each open question of a dry run: its line, and its candidates.
fn questions(classroom: &Classroom, label: &str, list: &str) -> Vec<(usize, Vec<u64>)> {
    let questions = preview(classroom, label, list).questions.into_iter();
    questions.map(|it| (it.line, it.candidates.iter().map(|player| player.0).collect())).collect()
}

fn players(saved: &Enrolment) -> Vec<u64> {
    saved.students.iter().map(|it| it.player.unwrap().0).collect()
}

#[tokio::test(start_paused = true)]
async fn a_renumbered_roll_saves_nothing_until_each_line_is_answered() {
    let (classroom, restart) = open_on_disk();
    let first = codes(&save(&classroom, "1반", "1 강하늘\n2 이서연\n3 최하은"));
    let (roll, before) = ("1 강하늘\n2 박새봄\n3 이서연\n4 최하은", grades(&classroom, 1));
    let asked = [(2, vec![2]), (3, vec![2, 3]), (4, vec![3])];
    assert_eq!(questions(&classroom, "1반", roll), asked);
    for (answers, error) in [
        (&[(2, NEW), (3, 2)][..], TeacherError::OpenQuestions),
        (&[(2, 2), (3, 2), (4, 3)], TeacherError::AnswerRepeated(3)),
        (&[(2, 1), (3, 2), (4, 3)], TeacherError::AnswerRepeated(2)),
        (&[(2, 99), (3, 2), (4, 3)], TeacherError::BadAnswer(2)),
        (&[(2, NEW), (3, 2), (4, 3), (5, NEW)], TeacherError::BadAnswer(5)),
    ] {
        assert_eq!(save_with(&classroom, "1반", roll, answers).err(), Some(error));
    }
    assert_eq!(grades(&classroom, 1), before);

    let second = save_with(&classroom, " 1반 ", roll, &[(2, NEW), (3, 2), (4, 3)]).unwrap();
    assert_eq!([0, 2, 3].map(|line| codes(&second).remove(line))[..], first);
    let changes: Vec<_> = second.students.iter().map(|it| (it.new, it.was.is_some())).collect();
    assert_eq!(changes, [(false, false), (true, false), (false, true), (false, true)]);
    for classroom in [restart(), classroom] {
        let expected = ["1,강하늘,1", "2,박새봄,4", "3,이서연,2", "4,최하은,3"];
        assert_eq!(grades(&classroom, 1), expected.map(|it| format!("1반,{it},0,0,")));
        let names_alone = save(&classroom, "1반", "이서연");
        assert_eq!(names_alone.students[0].number.as_deref(), Some("3"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_line_that_agrees_in_part_is_a_question() {
    for (first, second, asked) in [
        ("1 Ada\n2 Bo", "2 Ada\n1 Bo", &[(1, vec![1, 2]), (2, vec![2, 1])][..]),
        ("김민쥰\n이서연", "김민준\n이서연", &[(1, vec![1])]),
        ("1 김민쥰", "1 김민준", &[(1, vec![1])]),
        ("20301 김민수\n20302 이서연", "20302 이서연\n20336 김민수", &[(2, vec![1])]),
        ("Kim", "Kim\nKim", &[(1, vec![1]), (2, vec![1])]),
        ("Ada\nBo", "1 Ada\n2 Bea", &[(1, vec![1]), (2, vec![2])]),
        ("Kim\nKim", "Kim\nKin", &[(1, vec![1, 2]), (2, vec![1, 2])]),
        // Namesakes side by side on a roll that moves down, or up.
        ("1 Kim\n2 Kim", "1 Al\n2 Kim\n3 Kim", &[(1, vec![1]), (2, vec![1, 2]), (3, vec![1, 2])]),
        ("1 Al\n2 Kim\n3 Kim", "1 Kim\n2 Kim", &[(1, vec![2, 3, 1]), (2, vec![2, 3])]),
        // The first namesake leaves and the second gets his number, or a namesake joins.
        ("20305 김민수\n20306 김민수", "20305 김민수", &[(1, vec![1, 2])]),
        ("20301 김민수", "20301 김민수\n20302 김민수", &[(1, vec![1]), (2, vec![1])]),
        ("1 Kim\n2 Kim", "Kim\nKim", &[(1, vec![1, 2]), (2, vec![1, 2])]),
        // These are certain.
        ("Kim\nKim", "Kim\nAl\nKim", &[]),
        ("1 Kim\n2 Kim", "2 Kim\n3 Al\n1 Kim", &[]),
        ("Ada", "Ada\nBo", &[]),
        ("1 Ada\n2 Bo", "1 Ada\n3 Cy", &[]),
        ("b0012 Ada King", "B0012 ADA KING", &[]),
    ] {
        let classroom = open(SETTINGS);
        save(&classroom, "A", first);
        assert_eq!(questions(&classroom, "A", second), asked, "{second}");
    }
}

#[tokio::test(start_paused = true)]
async fn namesakes_are_told_apart_by_number_however_it_is_padded_and_keep_their_display_names() {
    let classroom = open(SETTINGS);
    let codes = codes(&save(&classroom, "A", "0081 김민수\n0082 김민수"));
    assert_eq!(players(&save(&classroom, "A", "82 김민수\n81 김민수")), [2, 1]);
    let answers = [(1, 2), (2, 1), (3, NEW)];
    save_with(&classroom, "A", "82 김민수\n81 김민수\n80 김민수", &answers).unwrap();
    for order in [[0, 1], [1, 0]] {
        meet(&classroom, 1);
        for student in order {
            let name = resumed(&classroom, &codes[student]).identity().unwrap().0.unwrap();
            assert_eq!(&*name, ["김민수", "김민수 2"][student]);
        }
    }
    next_class(&classroom);
    assert_eq!(refusal(join(&classroom).send("name 김민수 3")), Some(Refusal::NameListed));
}

#[tokio::test(start_paused = true)]
async fn whoever_is_left_out_leaves_and_returns_with_their_record() {
    let (classroom, restart) = open_on_disk();
    let codes = codes(&save(&classroom, "A", "1 Ada\n2 Bo"));
    meet(&classroom, 1);
    let total = resumed(&classroom, &codes[1]).sit_exam("123");
    assert_eq!(&*save(&classroom, "A", "1 Ada").not_listed[0].name, "Bo");
    meet(&classroom, 1);
    for classroom in [restart(), classroom] {
        assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,0,0,"]);
        assert_eq!(cells(&classroom, Sheet::Exams, "name section"), ["Bo,"]);
        assert_eq!(overview(&classroom, "", None).counts[&Status::Absent], 1);
        assert_eq!(super::codes(&save(&classroom, "A", "1 Ada\n2 Bo")), codes);
        assert_eq!(grades(&classroom, 1)[1], format!("A,2,Bo,2,1,1,{total}"));
    }
}

#[tokio::test(start_paused = true)]
async fn a_student_moves_with_code_and_grades_whichever_list_is_saved_first() {
    for has_left_first in [false, true] {
        let (classroom, restart) = open_on_disk();
        let code = codes(&save(&classroom, "A", "1 Ada\n2 Bo")).remove(1);
        save(&classroom, "B", "1 Cy");
        meet(&classroom, 1);
        let total = resumed(&classroom, &code).sit_exam("123");
        has_left_first.then(|| save(&classroom, "A", "1 Ada"));
        assert_eq!(questions(&classroom, "B", "1 Cy\n2 Bo"), [(2, vec![2])]);
        assert_eq!(codes(&save_with(&classroom, "B", "1 Cy\n2 Bo", &[(2, 2)]).unwrap())[1], code);
        for classroom in [restart(), classroom] {
            assert_eq!(grades(&classroom, 1), ["A,1,Ada,1,0,0,"]);
            assert_eq!(
                classroom.erase(SectionId(1), Some(PlayerId(2))),
                Err(TeacherError::AlreadyListed)
            );
            assert_eq!(grades(&classroom, 2)[1], format!("B,2,Bo,2,1,1,{total}"));
            assert_eq!(questions(&classroom, "A", "1 Ada\n2 Bo"), [(2, vec![2])], "an old list");
        }
    }
}

#[tokio::test(start_paused = true)]
async fn the_wrong_sections_list_is_undone_by_the_right_one_however_it_was_answered() {
    let [a, b] = ["101 Ada\n102 Bo", "201 Cy\n202 Di"];
    for answers in [[(1, NEW), (2, NEW)], [(1, 3), (2, 4)]] {
        let classroom = open(SETTINGS);
        let codes_before = [codes(&save(&classroom, "A", a)), codes(&save(&classroom, "B", b))];
        assert_eq!(questions(&classroom, "A", b), [(1, vec![3]), (2, vec![4])]);
        save_with(&classroom, "A", b, &answers).unwrap();
        let codes_after = [codes(&save(&classroom, "A", a)), codes(&save(&classroom, "B", b))];
        assert_eq!(codes_after, codes_before);
    }
}

#[tokio::test(start_paused = true)]
async fn next_years_list_under_the_same_label_inherits_nothing() {
    let classroom = open(SETTINGS);
    let old = codes(&save(&classroom, "A", "1 Ada\n2 Bo"));
    meet(&classroom, 1);
    resumed(&classroom, &old[1]).sit_exam("123");
    let list = "1 Cy\n2 Bo";
    assert_eq!(questions(&classroom, "A", list), [(1, vec![1])]);
    let new = save_with(&classroom, "A", list, &[(1, NEW), (2, NEW)]).unwrap();
    assert!(codes(&new).iter().all(|code| !old.contains(code)) && new.not_listed.len() == 2);
    assert!(grades(&classroom, 1).iter().all(|row| row.ends_with(",0,0,")));
    assert_eq!(players(&save(&classroom, "A", list)), players(&new));
    let sheet = Grades::read(&classroom.store, SectionId(1), Period::default());
    assert_eq!(sheet.unwrap().unwrap().days, []);
}

#[tokio::test(start_paused = true)]
async fn a_student_who_returns_by_name_alone_shares_no_number() {
    let classroom = open(SETTINGS);
    save(&classroom, "A", "1 Ada\n2 Bo\n3 Cy\n4 Di");
    save_with(&classroom, "A", "1 Ada\n2 Cy", &[(2, 3)]).unwrap();
    let students =
        save_with(&classroom, "A", "Ada\nBo\nCy\nDi", &[(2, 2), (4, 4)]).unwrap().students;
    let numbers: Vec<_> = students.iter().map(|it| it.number.as_deref()).collect();
    assert_eq!(numbers, [Some("1"), None, Some("2"), Some("4")]);
}

#[tokio::test(start_paused = true)]
async fn past_a_limit_nothing_is_saved() {
    let classroom = open(SETTINGS);
    let save = |label: usize, count: usize| {
        let entry = |line| Entry { line, number: None, name: format!("{label} {line}") };
        let entries: Vec<_> = (0..count).map(entry).collect();
        classroom
            .save_section(
                &label.to_string(),
                Source::List(&entries, &Answers::new()),
                SaveMode::Save,
            )
            .err()
    };
    (0..199).for_each(|label| assert_eq!(save(label, if label < 190 { 1 } else { 2_000 }), None));
    named(&classroom, "outsider");
    let too_many = classroom.save_section("198", Source::Class(ClassId(1)), SaveMode::Save);
    assert_eq!(too_many.err(), Some(TeacherError::TooManyStudents));
    assert_eq!(
        [save(199, 1_811), save(199, 1_810)],
        [Some(TeacherError::TooManyStudentsInAll), None]
    );
    assert_eq!(save(200, 1), Some(TeacherError::TooManySections));
    assert_eq!(save_with(&classroom, " ", "Ada", &[]).err(), Some(TeacherError::LabelEmpty));
    assert_eq!(classroom.sections().iter().map(|it| it.listed.len()).sum::<usize>(), 20_000);
}

#[tokio::test(start_paused = true)]
async fn a_line_that_is_added_is_a_question_if_any_section_has_or_had_its_name() {
    for has_left_first in [false, true] {
        let classroom = open(SETTINGS);
        save(&classroom, "3반", "20310 한별\n20311 류민아");
        save(&classroom, "4반", "20410 최세찌");
        if has_left_first {
            save(&classroom, "3반", "20310 한별");
        }
        let list = "20410 최세찌\n20411 류민아";
        assert_eq!(questions(&classroom, "4반", list), [(2, vec![2])]);
        let candidates = json!(preview(&classroom, "4반", list).candidates);
        let moved = candidates.as_array().unwrap().iter().find(|it| it["player"] == 2).unwrap();
        assert_eq!((&moved["label"], &moved["former"]), (&json!("3반"), &json!(has_left_first)));
        assert_eq!(questions(&classroom, "5반", "20511 류민아"), [], "a new section shares names");
    }
}

#[tokio::test(start_paused = true)]
async fn a_list_that_has_a_numbered_name_keeps_it_plain() {
    let classroom = open(SETTINGS);
    save(&classroom, "A", "1\t김민수\n2\t김민수\n3\t김민수 2");
    let slips = classroom.slips(&classroom.sections()[0]);
    let names: Vec<_> =
        slips.iter().map(|slip| slip.student.shown_as.as_deref().unwrap()).collect();
    assert_eq!(names, ["김민수", "김민수 3", "김민수 2"]);
}

#[tokio::test(start_paused = true)]
async fn each_candidate_is_sent_once() {
    let classroom = open(SETTINGS);
    let list = |start: &str| -> Vec<Entry> {
        (1..=2_000)
            .map(|line| Entry { line, number: None, name: format!("{start} {line}") })
            .collect()
    };
    let save = |entries: &[Entry], mode| {
        classroom.save_section("A", Source::List(entries, &Answers::new()), mode).unwrap()
    };
    save(&list("old"), SaveMode::Save);
    let preview = save(&list("new"), SaveMode::DryRun);
    assert_eq!((preview.questions.len(), preview.candidates.len()), (2_000, 2_000));
    assert!(serde_json::to_vec(&preview).unwrap().len() < 1_500_000);
}

#[tokio::test(start_paused = true)]
async fn a_save_from_an_outdated_preview_is_refused() {
    let classroom = open(SETTINGS);
    save(&classroom, "A", "1 Ada");
    let list = "1 Ada\n2 Bo";
    let save_as_seen = |version| {
        let source = Source::List(&entries(list), &Answers::new());
        classroom.save_section("A", source, SaveMode::SaveIfStill(version)).err()
    };
    let seen = preview(&classroom, "A", list).version;
    save(&classroom, "A", "1 Ada\n3 Cy");
    assert_eq!(save_as_seen(seen), Some(TeacherError::PreviewOutdated));
    assert_eq!(save_as_seen(preview(&classroom, "A", list).version), None);
}

#[tokio::test(start_paused = true)]
async fn listing_someone_who_already_plays_names_their_double() {
    let classroom = open(SETTINGS);
    named(&classroom, "ada").win_in(2);
    named(&classroom, "Grace");
    let earned = json!({"classes": 1, "games": 1, "exams": 0, "total": null});
    let double = |student| json!([{"line": 2, "student": student, "player": 1, "name": "ada", "earned": earned}]);
    assert_eq!(json!(preview(&classroom, "A", "1 Bo\n2 Ada").doubles), double(None));
    assert_eq!(json!(save(&classroom, "A", "1 Bo\n2 Ada").doubles), double(Some(4)));
    classroom.merge(PlayerId(1), PlayerId(4)).unwrap();
    assert!(preview(&classroom, "A", "1 Bo\n2 Ada").doubles.is_empty());
}

#[tokio::test(start_paused = true)]
async fn only_a_former_students_own_number_brings_them_back_with_no_question() {
    let classroom = open(SETTINGS);
    save(&classroom, "A", "1 Ada\n2 Bo");
    save(&classroom, "A", "1 Ada");
    save(&classroom, "B", "Cy\nDi");
    save(&classroom, "B", "Cy");
    let questions = |label, list| preview(&classroom, label, list).questions.len();
    assert_eq!(questions("A", "1 Ada\n2 Bo"), 0);
    assert_eq!(questions("A", "Ada\nBo"), 1);
    assert_eq!(questions("B", "Cy\nDi"), 1);
}
