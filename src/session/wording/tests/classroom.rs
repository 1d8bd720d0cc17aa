//! What a session and its words do for a classroom: practice, grades and names.

use super::*;
use crate::game::baseball::Inning;

const ENGLISH: ReplyFormat = ReplyFormat::Words(Lang::En);
const PRACTICE: &str =
    "This class's record is full, so this game is practice and counts nowhere.\r\n";

fn practising(lines: &[&str]) -> Talk {
    let mut talk = Talk::after(&[]);
    talk.1.secret = None;
    lines.iter().for_each(|line| drop(talk.say(line)));
    talk.0.set_practice(true);
    talk
}

#[test]
fn a_practice_game_says_so_until_its_first_move() {
    let mut talk = practising(&["en", "1"]);
    assert_eq!(talk.say(""), format!("{PRACTICE}Your guess:"));
    assert!(!talk.say("name").contains(PRACTICE));
    talk.say("");
    assert!(!talk.say("123").contains(PRACTICE));

    let mut talk = practising(&["json", "2"]);
    assert_eq!(talk.say(""), "{\"state\":\"opening\",\"practice\":true}\r\n");
    assert!(!talk.say("1").contains("practice"));
}

#[test]
fn a_practice_game_counts_nowhere_however_it_ends() {
    for end in ["win", "giveup", "menu", "quit"] {
        let mut talk = practising(&["en", "1"]);
        assert!(!talk.0.has_progress());
        let secret = talk.0.baseball().unwrap().secret().to_string();
        talk.say(if secret == "123" { "456" } else { "123" });
        assert!(talk.0.has_progress() && talk.0.unfinished().is_none());
        assert_eq!(talk.say("hint").lines().count(), 2, "a hint has no cost to tell");
        assert!(talk.0.step(&end.replace("win", &secret), &talk.1).event.is_none(), "{end}");
        assert_eq!(talk.0.is_practice(), matches!(end, "win" | "giveup"));
    }
}

#[test]
fn the_first_move_settles_whether_a_game_is_practice() {
    let mut counted = Talk::after(&["1", "123"]);
    counted.0.set_practice(true);
    assert!(counted.0.step("713", &counted.1).event.is_some());

    let mut talk = practising(&["1"]);
    talk.say("123");
    talk.0.set_practice(false);
    assert!(talk.0.is_practice());
    talk.say("giveup");
    talk.say("1");
    assert!(!talk.0.is_practice());
}

#[test]
fn the_best_grade_has_the_lowest_total_and_then_the_best_worst_game() {
    let grade = |total, worst| Some(Grade { total, worst });
    for (better, worse) in
        [(grade(2400, 9), grade(2450, 7)), (grade(2450, 6), grade(2450, 7)), (grade(2450, 7), None)]
    {
        assert_eq!([Grade::best(better, worse), Grade::best(worse, better)], [better; 2]);
    }
}

#[test]
fn an_exams_last_answer_says_whose_grade_sheet_it_has_reached() {
    let exam = ExamScore { games: 504, solved: 504, total: 2450, worst: 7, repeatable: true };
    let score = Inning::all()[0].score(Inning::all()[0]);
    let said =
        |student, format| words(Reply::ExamFinished { score, exam, student }, Prompt::Menu, format);
    let exam_of = |student| {
        serde_json::from_str::<Value>(&said(student, ReplyFormat::Json)).unwrap()["exam"].take()
    };
    let ada =
        GradedStudent { name: "Ada".into(), number: Some("0315".into()), section: "A".into() };
    let graded = exam_of(Some(Box::new(ada.clone())));
    assert_eq!((&graded["total"], &graded["graded"]), (&2450.into(), &true.into()));
    assert_eq!(graded["student"].to_string(), r#"{"name":"Ada","number":"0315","section":"A"}"#);
    assert_eq!((&exam_of(None)["graded"], exam_of(None).get("student")), (&false.into(), None));
    assert!(said(Some(Box::new(ada)), ENGLISH).contains("on the grade sheet of: A 0315 Ada"));
}

#[test]
fn top_marks_your_own_among_totals_with_no_name() {
    let leader = |rank, total, own| ExamLeader { rank, name: None, total, worst: 7, own };
    let leaders = vec![leader(1, 2400, false), leader(2, 2450, true)];
    let exams = Box::new(ExamTable { optimum: OPTIMUM, leaders, left_out: 0 });
    let top = Reply::Top { rankings: Vec::new(), own: Vec::new(), exams, named: true };
    assert_eq!(
        words(top.clone(), Prompt::Menu, ENGLISH).lines().collect::<Vec<_>>()[1..3],
        ["  1. (hidden)             2400", "  2. (hidden)             2450  <- you"]
    );
    assert!(words(top, Prompt::Menu, ReplyFormat::Json).contains(
        r#""total":2400,"worst":7},{"rank":2,"name":null,"total":2450,"worst":7,"own":true}"#
    ));
}

#[test]
fn whoever_may_have_a_code_is_shown_how_to_use_it() {
    use Refusal::*;

    let refusals = [NameListed, NameTaken, NameNeeded, NamesFull, BareCode, NotOnTheList];
    for reply in refusals.map(Reply::Refused).into_iter().chain([Reply::Greeting]) {
        for lang in [Lang::Ko, Lang::En] {
            let text = words(reply.clone(), Prompt::Menu, ReplyFormat::Words(lang));
            assert!(text.contains("resume "), "{text}");
        }
    }
}
