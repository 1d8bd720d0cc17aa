use std::time::Duration;

use serde_json::Value;
use tokio::time::{Instant, timeout};

use super::*;
use crate::classroom::tests::{SETTINGS, join, open};

fn look(seat: &mut Seat) -> Value {
    serde_json::from_str(&message(&Reply::Nothing, seat).unwrap()).unwrap()
}

#[tokio::test(start_paused = true)]
async fn the_page_is_told_once_that_a_hold_has_expired() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    for line in ["name Ada", "mukchiba", "rock"] {
        seat.answer(line, Instant::now()).unwrap();
    }
    let code = look(&mut seat)["player"]["code"].take();
    drop(seat);
    timeout(Duration::from_secs(11 * 60), classroom.keep_time()).await.unwrap_err();

    let mut seat = join(&classroom);
    assert_eq!(seat.attach(code.as_str().unwrap()), Ok(true));
    let view = look(&mut seat);
    assert_eq!(view["screen"]["kind"], "start");
    assert!(view["news"][1].as_str().unwrap().contains("after 10 minutes away"), "{view}");
    assert_eq!(look(&mut seat)["news"], Value::Null);
}

#[tokio::test(start_paused = true)]
async fn all_that_a_resume_changes_is_told() {
    let resumed = Reply::Resumed {
        name: Some("Ada 2".into()),
        taken: Some("Ada".into()),
        lost_game: Some(crate::session::LostGame::HoldExpired),
        history: Default::default(),
        guest_wins: 0,
    };
    let view = message(&resumed, &mut join(&open(SETTINGS))).unwrap();
    for part in ["Ada -> Ada 2", "after 10 minutes away"] {
        assert!(view.contains(part), "{view}");
    }
}
