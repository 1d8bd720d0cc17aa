//! Names and codes, and how players go and come back.

use super::*;

#[tokio::test(start_paused = true)]
async fn a_name_is_unique_and_its_code_lasts() {
    let classroom = open(SETTINGS);
    let (mut ada, mut other) = (join(&classroom), join(&classroom));
    let code = ada.named("Ada");
    assert_eq!(refusal(other.send("name ＡＤＡ")), Some(Refusal::NameTaken));
    assert_eq!([ada.named("ADA"), ada.named("Grace")], [code.clone(), code.clone()]);
    assert_ne!(other.named("Ada"), code);
    assert_ne!(join(&open(SETTINGS)).named("Ada"), code, "the seed must not give codes away");
}

#[tokio::test(start_paused = true)]
async fn resume_takes_the_game_from_a_connection_that_is_still_open() {
    let classroom = open(SETTINGS);
    let (mut old, mut new) = (join(&classroom), join(&classroom));
    let (code, secret) = (old.named("Ada"), old.miss(2));
    assert_eq!(refusal(new.send("resume 34679-34679")), Some(Refusal::UnknownCode));
    assert!(
        matches!(new.resume(&code), Ok(Reply::Resumed { name: Some(name), history, .. }) if &*name == "Ada" && history.clues.len() == 2)
    );
    assert_eq!(old.answer(&secret, Instant::now()).err(), Some(CloseReason::Replaced));
    drop(old);
    new.resume(&code).unwrap();
    new.send(&secret);
    assert_eq!(new.baseball(), Record { wins: 1, losses: 0, abandoned: 0, moves: 3 });
    assert_eq!(classroom.board().online, 1);
}

#[tokio::test(start_paused = true)]
async fn a_game_is_held_for_ten_minutes_and_takes_no_seat() {
    let classroom = open(Settings { max_players: 1, ..SETTINGS });
    let away = |time| {
        let classroom = classroom.clone();
        async move { tokio::time::timeout(time, classroom.keep_time()).await.unwrap_err() }
    };
    let mut seat = join(&classroom);
    let code = seat.named("Ada");
    seat.miss(4);
    drop(seat);
    for (time, prompt, abandoned) in [
        (HOLD - Duration::from_secs(1), GUESS, 0),
        (HOLD + Duration::from_secs(6), Prompt::Menu, 1),
    ] {
        away(time).await;
        let mut seat = join(&classroom);
        let reply = seat.resume(&code).unwrap();
        assert!(
            matches!(reply, Reply::Resumed { lost_game, .. } if lost_game.is_some() == (abandoned > 0))
        );
        assert_eq!(seat.prompt(), prompt);
        assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned, moves: abandoned * 4 });
    }
}

#[tokio::test(start_paused = true)]
async fn removal_takes_the_name_off_the_board_and_leaves_the_results() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    let code = seat.named("rude");
    seat.win_in(2);
    classroom.remove(seat.player()).unwrap();
    assert_eq!(seat.dismissal(), Some(CloseReason::Removed));
    assert_eq!(classroom.remove(seat.player()), Err(TeacherError::UnknownPlayer));
    assert_eq!(refusal(resumed(&classroom, &code).send("name worse")), Some(Refusal::NameLocked));
    let board = classroom.board();
    assert_eq!(
        (board.games_finished, board.feed[0].name.clone(), leaders(&classroom, League::People)),
        (1, None, vec![])
    );
    classroom.rename(seat.player(), "Ada").unwrap();
    assert_eq!(
        (stored(&classroom, 2), leaders(&classroom, League::People)),
        (vec!["Ada".into()], vec![])
    );
}

#[tokio::test(start_paused = true)]
async fn an_idle_warning_ends_with_its_connection() {
    let idle_timeout = Some(Duration::from_secs(10));
    let classroom = open(Settings { idle_timeout, ..SETTINGS });
    let mut silent = join(&classroom);
    let code = silent.named("Ada");
    tokio::time::timeout(Duration::from_secs(11), classroom.keep_time()).await.unwrap_err();
    assert_eq!(silent.next_notice().await.unwrap_err(), CloseReason::Idle);
    let mut back = join(&classroom);
    back.resume(&code).unwrap();
    assert!(notices(&mut back).is_empty());
}
