//! A school day: one class after another, and what the teacher changes.

use super::*;
use crate::session::LostGame;

#[tokio::test(start_paused = true)]
async fn names_belong_to_a_class_and_a_namesake_gets_a_number() {
    let classroom = open(SETTINGS);
    let (mut staying, mut leaving) = (join(&classroom), join(&classroom));
    staying.named("김민준");
    let code = join(&classroom).named("가나다라마바사아자차");
    leaving.named("이서연");
    next_class(&classroom);
    let earlier = classroom.room.lock().people.find(&code).unwrap();
    classroom.rename(earlier, "가나다라마바사아자차").unwrap();
    leaving.send("name");
    leaving.send("quit");
    assert_eq!(overview(&classroom, "", None).matching, 0, "nobody has joined yet");

    join(&classroom).named("김민준");
    join(&classroom).named("가나다라마바사아자차");
    staying.send("");
    assert!(
        matches!(&notices(&mut staying)[..], [Notice::NewClass, Notice::Numbered { name, .. }] if &**name == "김민준 2")
    );
    let reply = join(&classroom).send(&format!("resume {code}"));
    assert!(
        matches!(reply, Reply::Resumed { name: Some(name), taken: Some(_), .. } if &*name == "가나다라마바사아자 2")
    );
}

#[tokio::test(start_paused = true)]
async fn a_game_starts_at_its_first_move() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    seat.miss(0);
    next_class(&classroom);
    seat.send(&seat.wrong_guess());
    seat.send("menu");
    assert_eq!((stored(&classroom, 0), seat.baseball().moves), (vec!["2".into()], 1));
}

#[tokio::test(start_paused = true)]
async fn leaving_mukchiba_ranks_as_a_loss_and_the_winless_go_by_losses() {
    let classroom = open(SETTINGS);
    for (name, quits) in [("twice", 2), ("once", 1)] {
        let mut seat = join(&classroom);
        seat.named(name);
        for line in ["2", "1", "menu"].repeat(quits) {
            seat.send(line);
        }
    }
    let mut seat = join(&classroom);
    seat.named("by script");
    for line in ["2", "1", "json", "1", "menu", "ko"].repeat(3) {
        seat.send(line);
    }
    assert_eq!(seat.card().record(Game::Mukchiba, League::People).losses, 3);
    let ranking = &classroom.board().rankings[1];
    let losses: Vec<_> = ranking.rows.iter().map(|it| it.record.losses).collect();
    assert_eq!(losses, [1, 2, 3]);
}

#[tokio::test(start_paused = true)]
async fn the_histogram_shows_ranked_wins() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    let secret = seat.miss(1);
    seat.send("hint");
    seat.send(&secret);
    seat.win_in(3);
    classroom.room.lock().settings.rules.secret = "713".parse().ok();
    seat.win_in(1);
    assert_eq!(classroom.board().histogram.people, [0, 0, 1, 0, 0, 0, 0, 0, 0, 0]);
}

#[tokio::test(start_paused = true)]
async fn a_guests_wins_stay_the_guests() {
    let classroom = open(SETTINGS);
    let code = join(&classroom).named("Ada");
    let mut seat = join(&classroom);
    let guest = seat.player();
    seat.win_in(2);
    assert!(matches!(seat.send(&format!("resume {code}")), Reply::Resumed { guest_wins: 1, .. }));
    classroom.rename(guest, "Grace").unwrap();
    assert_eq!(leaders(&classroom, League::People), [(None, "Grace".into())]);
}

#[tokio::test(start_paused = true)]
async fn the_teachers_name_lasts_for_the_class_and_a_new_code_is_told_to_nobody() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    seat.named("rude");
    let code = classroom.new_code(seat.player()).unwrap().to_string();
    classroom.rename(seat.player(), "Ada").unwrap();
    assert!(matches!(
        notices(&mut seat)[..],
        [Notice::NewCode, Notice::Renamed { code: None, .. }]
    ));
    assert_eq!(refusal(seat.send("name rude")), Some(Refusal::NameLocked));
    next_class(&classroom);
    seat.win_in(1);
    assert!(matches!(seat.send("name Grace"), Reply::Named { code: None, .. }));
    assert_eq!(seat.identity().unwrap().1, None);
    seat.send(&format!("resume {code}"));
    assert_eq!(seat.named("Grace"), code);
}

#[tokio::test(start_paused = true)]
async fn a_closed_room_takes_only_those_who_resume() {
    let classroom = open(SETTINGS);
    let (code, mut guest) = (join(&classroom).named("Ada"), join(&classroom));
    guest.send("help");
    classroom
        .change_room(&RoomChange { open: Some(false), coach: Some(false), ..RoomChange::default() })
        .unwrap();
    guest.miss(1);
    assert_eq!(refusal(guest.send("hint")), Some(Refusal::CoachOff));
    let mut late = join(&classroom);
    assert_eq!(refusal(late.send("json")), None);
    for line in ["1", "name late", "name", "top"] {
        assert_eq!(refusal(late.send(line)), Some(Refusal::RoomClosed));
    }
    let own_code = late.identity().unwrap().1.unwrap();
    assert_eq!(refusal(late.send(&format!("resume {own_code}"))), Some(Refusal::RoomClosed));
    late.send(&format!("resume {code}"));
    late.win_in(1);
    next_class(&classroom);
    join(&classroom).win_in(1);
}

#[tokio::test(start_paused = true)]
async fn an_announcement_reaches_whoever_was_away_once() {
    let classroom = open(SETTINGS);
    let mut dead_socket = join(&classroom);
    let code = dead_socket.named("Ada");
    advance(Duration::from_secs(1)).await;
    classroom.announce("old").unwrap();
    classroom.announce("5분 남음").unwrap();
    notices(&mut dead_socket);
    for expected in [1, 0] {
        advance(Duration::from_secs(1)).await;
        let mut seat = join(&classroom);
        seat.resume(&code).unwrap();
        let told = notices(&mut seat);
        assert_eq!(told.len(), expected);
        assert!(
            told.iter().all(|it| matches!(it, Notice::Announcement(text) if &**text == "5분 남음"))
        );
    }
}

#[tokio::test(start_paused = true)]
async fn a_request_sent_twice_starts_one_class() {
    let classroom = open(SETTINGS);
    let request = NewClass { after: Some(ClassId(1)), ..labelled(" 2반\n") };
    assert_eq!(
        [(); 2].map(|()| classroom.start_class(&request)),
        [true, false].map(|it| Ok((ClassId(2), it)))
    );
    assert_eq!(classroom.start_class(&labelled(&"반".repeat(41))), Err(TeacherError::LabelTooLong));
    let labels: Vec<_> = classroom.classes().iter().map(|it| it.label.to_string()).collect();
    assert_eq!(labels, ["", "2반"]);
}

#[tokio::test(start_paused = true)]
async fn removing_an_address_takes_those_who_have_left_too() {
    let classroom = open(SETTINGS);
    let code = join_from(&classroom, 2).unwrap().named("junk");
    let (silent, other) = (join_from(&classroom, 2).unwrap(), join(&classroom));
    assert_eq!(classroom.remove_all(&[], "127.0.0.2".parse().ok()), 2);
    assert_eq!([silent.dismissal(), other.dismissal()], [Some(CloseReason::Removed), None]);
    assert!(matches!(notices(&mut resumed(&classroom, &code))[..], [Notice::Removed]));
}

#[tokio::test(start_paused = true)]
async fn a_stop_costs_nobody_anything_and_resume_says_that_the_game_is_gone() {
    let (classroom, restart) = open_on_disk();
    let [mut away, mut hinted, mut playing, mut idle] = [(); 4].map(|()| join(&classroom));
    let codes = [away.named("away"), playing.named("playing"), hinted.named("hinted")];
    let idle = idle.named("idle");
    for seat in [&mut away, &mut hinted, &mut playing] {
        seat.miss(2);
    }
    hinted.send("hint");
    drop(away);
    let mut guest = join(&classroom);
    guest.miss(1);
    classroom.stop(CloseReason::Shutdown);
    let classroom = restart();
    assert_eq!(stored(&classroom, 2), [""; 0]);
    let gone = Some(LostGame::ServerStopped);
    let once = codes.iter().flat_map(|code| [(code, gone), (code, None)]);
    for (code, expected) in once.chain([(&idle, None)]) {
        let reply = join(&classroom).resume(code).unwrap();
        assert!(matches!(reply, Reply::Resumed { lost_game, .. } if lost_game == expected));
    }
}

#[tokio::test(start_paused = true)]
async fn the_coach_stays_as_the_teacher_left_it_and_every_page_hears_of_it() {
    let (classroom, restart) = open_on_disk();
    let mut seat = join(&classroom);
    classroom.change_room(&RoomChange { coach: Some(false), ..RoomChange::default() }).unwrap();
    assert!(matches!(notices(&mut seat)[..], [Notice::Redraw]));
    next_class(&classroom);
    let mut seat = join(&restart());
    seat.miss(1);
    assert_eq!(refusal(seat.send("hint")), Some(Refusal::CoachOff));
}

#[tokio::test(start_paused = true)]
async fn a_start_begins_a_class_only_once_the_last_is_over() {
    let classroom = open(SETTINGS);
    let start_after = |minutes: i64| {
        wait(minutes * 60);
        classroom.start_class_if_over();
        classroom.board().class.0
    };
    join(&classroom).win_in(1);
    assert_eq!(start_after(119), 1);
    join(&classroom).win_in(1);
    assert_eq!([start_after(30), start_after(1)], [1, 2]);
    assert_eq!(start_after(24 * 60), 3, "though nobody has played in the last one");
    assert_eq!(overview(&classroom, "", None).class["seconds_left"], 120 * 60);
}

#[tokio::test(start_paused = true)]
async fn a_new_class_keeps_names_and_codes_and_starts_scores_again() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    let code = seat.named("Ada");
    seat.win_in(2);
    seat.miss(3);
    drop(seat);
    assert_eq!(next_class(&classroom), 2);
    let mut seat = join(&classroom);
    seat.resume(&code).unwrap();
    assert_eq!(seat.prompt().game(), Some(Game::Baseball));
    seat.send("menu");
    assert_eq!(
        seat.card(),
        Scorecard::default(),
        "the game that was left belongs to the old class"
    );
    assert_eq!(
        (classroom.board().games_finished, leaders(&classroom, League::People)),
        (0, vec![])
    );
    assert_eq!(stored(&classroom, 0), ["1", "1"]);
}
