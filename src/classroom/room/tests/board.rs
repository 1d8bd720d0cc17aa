//! Who is on the board's lists, and where those end.

use super::*;

fn crowd(classroom: &Arc<Classroom>, size: usize) -> Vec<Seat> {
    let mut seats: Vec<_> = (0..size).map(|_| join(classroom)).collect();
    for (number, seat) in seats.iter_mut().enumerate() {
        seat.named(&format!("s{number}"));
    }
    seats
}

fn newcomers(classroom: &Classroom) -> Vec<String> {
    classroom.board().newcomers.iter().map(|name| name.as_deref().unwrap().into()).collect()
}

#[tokio::test(start_paused = true)]
async fn the_rows_skip_nobody_and_count_the_rest() {
    let classroom = open(SETTINGS);
    let mut seats = crowd(&classroom, 70);
    seats.iter_mut().for_each(|seat| seat.win_in(2));
    seats[..22].iter_mut().for_each(|seat| (0..2).for_each(|_| seat.win_in(2)));

    let (ranking, top) = (&classroom.board().rankings[0], classroom.room.lock().class.top());
    let ranks: Vec<_> = ranking.rows.iter().map(|row| row.rank).collect();
    assert_eq!(ranks, [[Some(1); 22].as_slice(), &[None; 38]].concat());
    assert_eq!((ranking.left_out, top[0].rows.len()), (10, 15));
}

#[tokio::test(start_paused = true)]
async fn a_name_is_a_newcomer_until_it_is_ranked_or_leaves_the_class() {
    let classroom = open(SETTINGS);
    let mut seats = crowd(&classroom, 4);
    let mut guest = join(&classroom);
    guest.send("1");
    seats[0].win_in(1);
    seats[1].miss(1);
    seats[2].sit_exam("123");
    assert_eq!(newcomers(&classroom), ["s1", "s3"]);
    classroom.remove(seats[3].player()).unwrap();
    assert_eq!(newcomers(&classroom), ["s1"]);

    next_class(&classroom);
    assert!(newcomers(&classroom).is_empty());
    seats[0].send("help");
    assert_eq!(newcomers(&classroom), ["s0"]);
}

#[tokio::test(start_paused = true)]
async fn scripts_cannot_push_a_person_off_the_finders() {
    let rules = Rules { secret: "713".parse().ok(), ..SETTINGS.rules };
    let classroom = open(Settings { rules, ..SETTINGS });
    let mut seats = crowd(&classroom, 66);
    seats[..65].iter_mut().for_each(|seat| drop(seat.send("json")));
    seats.iter_mut().for_each(|seat| seat.win_in(2));
    classroom.remove(seats[0].player()).unwrap();

    let board = classroom.board();
    let first: Vec<_> = board.finders[..2].iter().map(|it| it.name.as_deref().unwrap()).collect();
    assert_eq!((first, board.finders.len(), board.finders_left_out), (vec!["s65", "s1"], 61, 4));
    assert!(board.newcomers.is_empty());
}

#[tokio::test(start_paused = true)]
async fn a_crowded_race_shows_its_best() {
    let classroom = open(Settings { max_players: 300, ..SETTINGS });
    let mut seats = crowd(&classroom, 230);
    assert_eq!(classroom.board().newcomers_left_out, 170);
    classroom.start_race(1, 600).unwrap();
    for seat in seats.iter_mut().rev() {
        seat.send("race");
        advance(Duration::from_secs(1)).await;
        seat.send(&seat.secret());
    }

    let race = classroom.board().race.unwrap();
    let shown = race.standings.iter().map(|it| (it.rank, it.name.as_deref().unwrap().to_owned()));
    assert!(shown.eq((1..=200).map(|rank| (Some(rank), format!("s{}", 230 - rank)))));
    assert_eq!(race.entrants, 230);
}

#[tokio::test(start_paused = true)]
async fn a_hidden_name_is_on_no_list() {
    let rules = Rules { secret: "713".parse().ok(), ..SETTINGS.rules };
    for rules in [SETTINGS.rules, rules] {
        let classroom = open(Settings { rules, ..SETTINGS });
        let mut seats = crowd(&classroom, 2);
        seats[0].win_in(1);
        classroom.start_race(1, 60).unwrap();
        seats[1].send("race");
        let mut shows = |name| {
            format!("{} {:?}", json!(classroom.board()), seats[0].send("top")).contains(name)
        };
        assert!(shows("s0") && shows("s1"));
        classroom.change_room(&RoomChange { names: Some(false), ..RoomChange::default() }).unwrap();
        assert!(!shows("s0") && !shows("s1"));
    }
}

#[tokio::test(start_paused = true)]
async fn nobody_can_fill_the_feed() {
    let classroom = open(SETTINGS);
    let (mut ada, mut keen) = (join(&classroom), join(&classroom));
    ada.named("Ada");
    for game in 0..21 {
        let seat = if game == 0 { &mut ada } else { &mut keen };
        let secret = seat.miss(1);
        advance(Duration::from_secs(30)).await;
        seat.send(&secret);
    }
    (0..50).for_each(|_| join(&classroom).win_in(1));
    let feed = classroom.board().feed;
    assert_eq!((feed.len(), feed[7].name.as_deref()), (8, Some("Ada")));
}
