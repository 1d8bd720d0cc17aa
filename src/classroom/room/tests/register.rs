//! The register: who was present on which day, and the teacher's last word on it.

use super::*;

const A: SectionId = SectionId(1);
const MONDAY: &str = "2026-03-02";

fn four_students(classroom: &Classroom) -> Vec<String> {
    codes(&save(classroom, "A", "1 Ada\n2 Bo\n3 Cy\n4 Di"))
}

/// Each gathering, as in `2026-03-02 09:02-09:48 3/4`.
fn gatherings(classroom: &Classroom) -> Vec<String> {
    let all = classroom.gatherings().unwrap().into_iter();
    all.map(|it| format!("{} {}-{} {}/{}", it.day, it.from, it.to, it.students, it.of)).collect()
}

#[tokio::test(start_paused = true)]
async fn attendance_is_by_the_day_and_ends_with_the_class() {
    let (classroom, restart) = open_on_disk();
    let codes = four_students(&classroom);
    for _ in 0..2 {
        meet(&classroom, 1);
        resumed(&classroom, &codes[0]).win_in(1);
    }
    wait(120 * 60);
    resumed(&classroom, &codes[1]);
    assert_eq!(marks(&classroom, 1), ["o", "x", "x", "x"]);
    wait(10 * 60);
    classroom.extend_class(10).unwrap();
    assert_eq!(marks(&classroom, 1), ["o", "o", "x", "x"], "though he left before Extend");
    assert_eq!(classroom.detail(PlayerId(2)).unwrap()["attended"], true);
    assert_eq!(overview(&classroom, "", None).class["seconds_left"], 600);
    resumed(&classroom, &codes[2]);
    classroom.end_class();
    resumed(&classroom, &codes[3]).win_in(1);
    assert_eq!(classroom.board().games_finished, 2, "play goes on, and the board stays");

    wait(DAY);
    assert_eq!(classroom.extend_class(10), Err(TeacherError::ClassOver));
    meet(&classroom, 1);
    wait(DAY);
    meet(&classroom, 1);
    resumed(&classroom, &codes[0]);
    for classroom in [restart(), classroom] {
        assert_eq!(marks(&classroom, 1), ["oxo", "oxx", "oxx", "xxx"]);
        let sheet = Grades::read(&classroom.store, A, Period::default()).unwrap().unwrap();
        assert_eq!(json!(sheet.days), json!([MONDAY, "2026-03-04"]), "nobody came on the second");
        assert_eq!(
            (sheet.rows[1].classes, &sheet.rows[1].attended[..]),
            (1, &[Some(true), Some(false)][..])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_forgotten_class_is_noticed_that_evening_and_added_with_its_hours() {
    let (classroom, restart) = open_on_disk();
    let codes = four_students(&classroom);
    wait_until(9, 2);
    let mut ada = resumed(&classroom, &codes[0]);
    wait_until(9, 15);
    resumed(&classroom, &codes[1]);
    wait_until(9, 33);
    resumed(&classroom, &codes[2]);
    wait_until(9, 48);
    ada.send("help");
    drop(ada);
    wait_until(19, 0);
    resumed(&classroom, &codes[3]);
    for classroom in [restart(), classroom] {
        assert_eq!(gatherings(&classroom), ["2026-03-02 09:02-09:48 3/4"]);
        classroom.set_hours(A, MONDAY, "09:02", "09:48").unwrap();
        assert_eq!(marks(&classroom, 1), ["o", "o", "o", "x"]);
        assert!(gatherings(&classroom).is_empty());
    }
}

#[tokio::test(start_paused = true)]
async fn a_class_that_was_started_late_is_noticed_and_homework_is_not() {
    let classroom = open(SETTINGS);
    let codes = four_students(&classroom);
    resumed(&classroom, &codes[0]);
    resumed(&classroom, &codes[1]);
    wait_until(9, 10);
    meet(&classroom, 1);
    resumed(&classroom, &codes[1]);
    resumed(&classroom, &codes[2]);
    wait_until(20, 0);
    for code in &codes {
        resumed(&classroom, code);
    }
    assert_eq!(gatherings(&classroom), ["2026-03-02 09:00-09:10 3/4"]);
    let late_start = classroom.gatherings().unwrap().remove(0);
    assert_eq!((late_start.has_class, &*late_start.hours_to), (true, "11:10"));
    classroom.set_hours(A, MONDAY, "09:00", "11:10").unwrap();
    assert_eq!(marks(&classroom, 1), ["o", "o", "o", "x"]);

    wait(DAY);
    resumed(&classroom, &codes[0]);
    assert!(gatherings(&classroom).is_empty(), "one student is no lesson");
    resumed(&classroom, &codes[1]);
    assert_eq!(gatherings(&classroom).len(), 1);
    classroom.remove_day(A, &today()).unwrap();
    assert!(gatherings(&classroom).is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_class_that_was_started_by_mistake_does_not_hide_the_forgotten_one() {
    let classroom = open(SETTINGS);
    let codes = four_students(&classroom);
    meet(&classroom, 1);
    wait_until(13, 2);
    for code in &codes[..3] {
        resumed(&classroom, code);
    }
    assert_eq!(gatherings(&classroom), ["2026-03-02 13:02-13:02 3/4"]);
}

#[tokio::test(start_paused = true)]
async fn a_day_that_is_added_in_mid_lesson_is_as_long_as_a_class() {
    let classroom = open(SETTINGS);
    let codes = four_students(&classroom);
    resumed(&classroom, &codes[0]);
    resumed(&classroom, &codes[1]);
    let hours_to = || classroom.gatherings().unwrap().remove(0).hours_to;
    wait_until(9, 20);
    assert_eq!(hours_to(), "11:00");
    wait_until(9, 21);
    assert_eq!(hours_to(), "09:00");
}

#[tokio::test(start_paused = true)]
async fn extending_a_class_adds_to_hours_that_were_set_before() {
    let classroom = open(SETTINGS);
    let codes = four_students(&classroom);
    meet(&classroom, 1);
    classroom.set_hours(A, MONDAY, "08:50", "11:00").unwrap();
    wait_until(11, 5);
    resumed(&classroom, &codes[0]);
    assert_eq!(marks(&classroom, 1)[0], "x");
    classroom.extend_class(10).unwrap();
    assert_eq!(marks(&classroom, 1)[0], "o");
    classroom.set_hours(A, MONDAY, "08:50", "11:00").unwrap();
    assert_eq!(marks(&classroom, 1)[0], "x");
}

#[tokio::test(start_paused = true)]
async fn a_day_can_be_narrowed_removed_and_restored_and_a_later_class_adds_its_hours() {
    let (classroom, restart) = open_on_disk();
    let codes = four_students(&classroom);
    meet(&classroom, 1);
    resumed(&classroom, &codes[0]);
    wait_until(9, 50);
    wait(59);
    resumed(&classroom, &codes[1]);
    wait(1);
    resumed(&classroom, &codes[2]);
    let hours = || json!(classroom.register(A).unwrap().hours);
    assert_eq!(hours(), json!([{"spans": [{"from": "09:00", "to": "11:00"}], "by_hand": false}]));
    classroom.set_hours(A, MONDAY, "9:00", "09:50").unwrap();
    assert_eq!(marks(&restart(), 1), ["o", "o", "x", "x"]);
    assert_eq!(cells(&classroom, Sheet::Players, "attended"), ["true", "true", "false"]);

    classroom.remove_day(A, MONDAY).unwrap();
    assert_eq!(json!(classroom.register(A).unwrap().removed_days), json!([MONDAY]));
    assert_eq!(
        (marks(&restart(), 1).concat(), &*grades(&classroom, 1)[0]),
        ("".into(), "A,1,Ada,1,0,0,")
    );
    assert_eq!(cells(&classroom, Sheet::Players, "attended"), ["false"; 3]);
    wait_until(14, 0);
    meet(&classroom, 1);
    resumed(&classroom, &codes[3]);
    assert_eq!(marks(&classroom, 1), ["x", "x", "x", "o"]);
    classroom.restore_day(A, MONDAY).unwrap();
    assert_eq!(marks(&classroom, 1), ["o"; 4]);
    assert_eq!(hours()[0]["spans"][1], json!({"from": "14:00", "to": "16:00"}));
}

#[tokio::test(start_paused = true)]
async fn a_mark_outlasts_new_hours_and_later_visits_until_it_is_taken_back() {
    let (classroom, restart) = open_on_disk();
    let codes = four_students(&classroom);
    meet(&classroom, 1);
    classroom.set_mark(A, MONDAY, PlayerId(1), Some(false)).unwrap();
    classroom.set_mark(A, MONDAY, PlayerId(2), Some(true)).unwrap();
    resumed(&classroom, &codes[0]);
    classroom.remove_day(A, MONDAY).unwrap();
    classroom.set_hours(A, MONDAY, "08:00", "12:00").unwrap();
    for classroom in [restart(), classroom] {
        assert_eq!(marks(&classroom, 1), ["x", "o", "x", "x"]);
        assert_eq!(cells(&classroom, Sheet::Players, "name attended"), ["Ada,false"]);
        classroom.set_mark(A, MONDAY, PlayerId(1), None).unwrap();
        let rows = classroom.register(A).unwrap().students;
        assert_eq!(json!([rows[0].by_hand, rows[1].by_hand]), json!([[false], [true]]));
        assert_eq!(grades(&classroom, 1)[..2], ["A,1,Ada,1,1,0,", "A,2,Bo,2,1,0,"]);
    }
}

#[tokio::test(start_paused = true)]
async fn what_the_register_cannot_take_is_refused_with_its_cause() {
    use TeacherError::*;
    let classroom = open(SETTINGS);
    four_students(&classroom);
    save(&classroom, "B", "9 Zoe");
    for (day, from, to, error) in [
        ("2026-3-2", "09:00", "10:00", BadDay),
        ("26-03-02", "09:00", "10:00", BadDay),
        ("2026-02-30", "09:00", "10:00", BadDay),
        (MONDAY, "10:00", "09:59", BadHours),
        (MONDAY, "09:00", "24:00", BadHours),
        (MONDAY, "nine", "10:00", BadHours),
    ] {
        assert_eq!(classroom.set_hours(A, day, from, to), Err(error), "{day} {from} {to}");
    }
    assert_eq!(classroom.set_hours(SectionId(3), MONDAY, "09:00", "10:00"), Err(UnknownSection));
    assert_eq!(classroom.remove_day(A, "today"), Err(BadDay));
    assert_eq!(classroom.set_mark(A, MONDAY, PlayerId(1), Some(true)), Err(UnknownDay));
    meet(&classroom, 1);
    assert_eq!(classroom.set_mark(A, MONDAY, PlayerId(5), Some(true)), Err(UnknownPlayer));
}

#[tokio::test(start_paused = true)]
async fn a_moved_student_keeps_their_days_and_a_late_joiner_has_none_before() {
    let (classroom, restart) = open_on_disk();
    let bo = codes(&save(&classroom, "A", "1 Ada\n2 Bo")).remove(1);
    let cy = codes(&save(&classroom, "B", "3 Cy")).remove(0);
    let lesson = |section, codes: &[&String]| {
        meet(&classroom, section);
        for code in codes {
            resumed(&classroom, code);
        }
        wait(DAY);
    };
    lesson(1, &[&bo]);
    // Whenever the section that he is not in meets, he does his homework.
    lesson(2, &[&cy, &bo]);
    save_with(&classroom, "B", "3 Cy\n2 Bo\n4 Di", &[(2, 2)]).unwrap();
    wait(60);
    lesson(1, &[&bo]);
    lesson(2, &[&cy, &bo]);
    for classroom in [restart(), classroom] {
        assert_eq!(marks(&classroom, 2), ["oo", "-o", "-x"]);
        let former = classroom.register(A).unwrap().former.remove(0);
        assert_eq!((former.marks, former.classes), (vec![Some(Mark::Present), None], 2));
        let sheet =
            Grades::read(&classroom.store, SectionId(2), Period::default()).unwrap().unwrap();
        assert_eq!(json!(sheet.days), json!(["2026-03-03", "2026-03-05"]));
        assert_eq!(
            (sheet.rows[1].classes, &sheet.rows[1].attended[..]),
            (2, &[None, Some(true)][..])
        );
    }
}

#[tokio::test(start_paused = true)]
async fn the_next_student_at_a_labs_computer_does_not_make_the_last_one_present() {
    let classroom = open(SETTINGS);
    let codes = four_students(&classroom);
    let mut first = resumed(&classroom, &codes[0]);
    let mut second = resumed(&classroom, &codes[1]);
    wait(DAY);
    meet(&classroom, 1);
    first.send(&codes[2]);
    first.resume(&codes[2]).unwrap();
    second.send("quit");
    assert_eq!(marks(&classroom, 1), ["x", "x", "o", "x"]);
}

#[tokio::test(start_paused = true)]
async fn a_student_leaves_one_visit_a_minute_and_anyone_else_none_after_joining() {
    let classroom = open(SETTINGS);
    let mut seats = [
        resumed(&classroom, &four_students(&classroom)[0]),
        named(&classroom, "Zoe"),
        join(&classroom),
    ];
    for _ in 0..10 * 60 {
        for seat in &mut seats {
            seat.send("help");
        }
        wait(1);
    }
    let mut visits = Vec::new();
    classroom.store.snapshot().unwrap().each_visit(|visit| visits.push(visit.player)).unwrap();
    let count = |seat: &Seat| visits.iter().filter(|&&player| player == seat.player()).count();
    assert_eq!(seats.each_ref().map(count), [10, 1, 0]);
}
