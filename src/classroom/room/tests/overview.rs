//! What the teacher sees of each student.

use super::*;

fn status(seat: &Seat) -> Status {
    serde_json::from_value(seat.classroom.detail(seat.player()).unwrap()["status"].take()).unwrap()
}

fn found(classroom: &Classroom, search: &str) -> Vec<u64> {
    overview(classroom, search, None).players.iter().map(|it| it.id.0).collect()
}

#[tokio::test(start_paused = true)]
async fn a_status_comes_at_its_threshold_and_goes_again() {
    let classroom = open(SETTINGS);
    let mut ada = join(&classroom);
    ada.named("Ada");
    ada.miss(0);
    advance(Duration::from_secs(300)).await;
    assert_eq!(status(&ada), Status::NotStarted);

    let secret = ada.miss(9);
    advance(Duration::from_secs(119)).await;
    assert_eq!(status(&ada), Status::Playing);
    advance(Duration::from_secs(1)).await;
    assert_eq!(status(&ada), Status::Silent);
    ada.send(&ada.wrong_guess());
    advance(Duration::from_secs(120)).await;
    assert_eq!(status(&ada), Status::Struggling, "ten guesses, and then silence");
    ada.send(&secret);
    assert_eq!(status(&ada), Status::Playing);

    for (line, expected) in [
        ("?!", Status::Playing),
        ("?!", Status::Playing),
        ("?!", Status::Struggling),
        ("", Status::Struggling),
        ("help", Status::Struggling),
        ("menu", Status::Struggling),
    ] {
        ada.send(line);
        assert_eq!(status(&ada), expected);
    }
    for expected in [Status::Playing, Status::Playing, Status::Struggling] {
        ada.miss(1);
        ada.send("menu");
        assert_eq!(status(&ada), expected);
    }
    ada.win_in(1);
    ada.win_in(1);
    assert_eq!(status(&ada), Status::Playing, "as many finished as abandoned");

    ada.leave(CloseReason::ConnectionLost);
    assert_eq!(status(&ada), Status::Left);
    classroom.remove(ada.player()).unwrap();
    assert_eq!(status(&ada), Status::Removed);
}

#[tokio::test(start_paused = true)]
async fn a_search_finds_names_addresses_and_guests_as_they_are_shown() {
    let classroom = open(SETTINGS);
    let [mut ada, mut seven, mut guest] = [1, 12, 1].map(|it| join_from(&classroom, it).unwrap());
    ada.named("Ada");
    seven.named("7번");
    guest.win_in(1);
    drop(guest);
    for (search, ids) in [
        (" ＡＤ ", &[1][..]),
        ("7번", &[2]),
        ("127.0.0.1", &[3, 1]),
        ("0.12", &[2]),
        ("127.0.", &[3, 2, 1]),
        ("0", &[3]),
        ("손님 #3", &[3]),
        ("손님3", &[3]),
        ("Guest #3", &[3]),
        ("#3", &[3]),
        ("손님 #1", &[]),
    ] {
        assert_eq!(found(&classroom, search), ids, "{search}");
    }
}

#[tokio::test(start_paused = true)]
async fn removing_an_address_spares_whoever_sat_there_in_an_earlier_class() {
    let classroom = open(SETTINGS);
    let code = join(&classroom).named("Ada");
    next_class(&classroom);
    let (mut rude, _lurking) = (join(&classroom), join(&classroom));
    rude.named("rude");
    assert_eq!(classroom.detail(rude.player()).unwrap()["at_address"], 2);
    assert_eq!(classroom.remove_all(&[], Some([127, 0, 0, 1].into())), 2);
    assert!(matches!(join(&classroom).send(&format!("resume {code}")), Reply::Resumed { .. }));
}

#[tokio::test(start_paused = true)]
async fn wrong_codes_at_the_door_are_a_struggle_until_a_good_one() {
    let classroom = open(SETTINGS);
    let code = join(&classroom).named("Ada");
    next_class(&classroom);
    close(&classroom);
    let mut seat = join(&classroom);
    (0..5).for_each(|_| drop(seat.send("resume 34679-34679")));
    assert_eq!((found(&classroom, ""), status(&seat)), (vec![seat.player().0], Status::Struggling));
    assert_eq!(refusal(seat.send("1")), Some(Refusal::RoomClosed), "being listed admits nobody");
    seat.send(&format!("resume {code}"));
    assert_eq!((found(&classroom, ""), status(&seat)), (vec![1], Status::NotStarted));
}

#[tokio::test(start_paused = true)]
async fn a_search_finds_someone_of_an_earlier_class_who_can_get_a_new_code() {
    let (classroom, restart) = open_on_disk();
    classroom.start_class(&labelled("월요일")).unwrap();
    let lost = join(&classroom).named("김민준");
    next_class(&classroom);
    for classroom in [restart(), classroom] {
        assert_eq!([found(&classroom, ""), found(&classroom, "127.0.0.1")], [[0; 0]; 2]);
        let hit = overview(&classroom, "민준", None).players.remove(0);
        assert_eq!(hit.status, Status::Absent);
        assert_eq!(hit.last_class.unwrap()["label"], "월요일");
        assert_eq!(
            resumed(&classroom, &classroom.new_code(hit.id).unwrap().to_string()).player(),
            hit.id
        );
        assert_eq!(refusal(join(&classroom).resume(&lost).unwrap()), Some(Refusal::UnknownCode));
    }
}

#[tokio::test(start_paused = true)]
async fn players_come_and_go_while_a_full_hall_is_counted() {
    let classroom = open(Settings { max_players: 1_500, ..SETTINGS });
    let mut seats: Vec<_> = (0..1_500).map(|_| join(&classroom)).collect();
    seats.iter_mut().for_each(|seat| drop(seat.send("1")));
    let mut counting = pin!(classroom.overview("", None));
    assert!(counting.as_mut().now_or_never().is_none(), "the games get a turn");
    // A thousand have been counted already, and the others have not. A guest who leaves is forgotten.
    seats.clear();
    let Overview { unnamed, players, .. } = counting.await;
    assert_eq!((unnamed, players.len()), (1_000, 0));
}
