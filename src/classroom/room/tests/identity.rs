//! One student stays one person, from class to class.

use super::*;

fn name_of(seat: &mut Seat) -> String {
    seat.identity().unwrap().0.unwrap().to_string()
}

#[tokio::test(start_paused = true)]
async fn another_name_after_the_bell_is_another_person() {
    let classroom = open(SETTINGS);
    let mut window = join(&classroom);
    let (code, first) = (window.named("A"), window.player());
    window.miss(2);
    next_class(&classroom);
    let _taken = named(&classroom, "taken");
    assert_eq!(refusal(window.send("name taken")), Some(Refusal::NameTaken));
    assert_ne!(window.named("B"), code);
    assert_eq!((window.player() == first, window.prompt()), (false, Prompt::Menu));
    assert_eq!(cells(&classroom, Sheet::Players, "class name"), ["1,A", "2,taken", "2,B"]);

    let mut back = resumed(&classroom, &code);
    assert_eq!((name_of(&mut back), back.player(), back.prompt()), ("A".into(), first, GUESS));
}

#[tokio::test(start_paused = true)]
async fn the_same_name_or_a_code_or_a_move_after_the_bell_is_the_same_person() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    let code = seat.named("Ada");
    for (number, lines) in
        [&["name ADA"][..], &[&format!("resume {code}")], &["2", "1"]].iter().enumerate()
    {
        next_class(&classroom);
        lines.iter().for_each(|line| drop(seat.send(line)));
        assert_eq!(seat.named(&format!("Ada {number}")), code);
    }
    next_class(&classroom);
    seat.send("help");
    assert_ne!(seat.named("Grace"), code, "anyone may ask for help");
}

#[tokio::test(start_paused = true)]
async fn a_namesakes_number_lasts_for_that_class_only() {
    let (classroom, restart) = open_on_disk();
    let code = join(&classroom).named("A");
    next_class(&classroom);
    join(&classroom).named("A");
    assert_eq!(name_of(&mut resumed(&classroom, &code)), "A 2");
    for classroom in [restart(), classroom] {
        assert_eq!(name_of(&mut resumed(&classroom, &code)), "A 2");
        next_class(&classroom);
        assert_eq!(name_of(&mut resumed(&classroom, &code)), "A");
    }
}

#[tokio::test(start_paused = true)]
async fn no_name_opens_a_closed_room() {
    let classroom = open(SETTINGS);
    let (mut asked, mut window) = (join(&classroom), named(&classroom, "A"));
    asked.send("name");
    next_class(&classroom);
    close(&classroom);
    assert_eq!(refusal(asked.send("en")), Some(Refusal::RoomClosed));
    assert_eq!(refusal(asked.send("en")), None, "now it is the command");
    assert_eq!(refusal(window.send("name B")), Some(Refusal::RoomClosed));
    assert_eq!(overview(&classroom, "", None).matching, 0);
}

#[tokio::test(start_paused = true)]
async fn a_latecomer_is_told_what_stands_after_their_first_answer_and_only_once() {
    let classroom = open(SETTINGS);
    let mut early = join(&classroom);
    advance(Duration::from_secs(1)).await;
    classroom.announce("5분 남음").unwrap();
    classroom.start_race(2, 60).unwrap();
    advance(Duration::from_secs(10)).await;
    let mut late = join(&classroom);
    assert!(notices(&mut late).is_empty());
    for (seat, seconds_left) in [(&mut early, 60), (&mut late, 50)] {
        seat.send_all(["help", "help"]);
        let told = notices(seat);
        assert!(
            matches!(told[..], [Notice::Announcement(_), Notice::RaceStarted { seconds, .. }] if seconds == seconds_left),
            "{told:?}"
        );
    }
}
