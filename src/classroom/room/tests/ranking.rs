//! How games count, and the order that this gives.

use super::*;

#[tokio::test(start_paused = true)]
async fn no_way_out_of_a_bad_game_erases_its_guesses() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    let code = seat.named("Ada");
    seat.miss(0);
    seat.miss(5);
    let secret = seat.miss(7);
    seat.send("hint");
    seat.send(&seat.wrong_guess());
    seat.send("hint");
    seat.send(&secret);
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 2, moves: 12 });
    seat.miss(1);
    seat.send("quit");
    drop(seat);
    let mut seat = join(&classroom);
    seat.resume(&code).unwrap();
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 3, moves: 13 });
    let board = classroom.board();
    assert_eq!((board.games_finished, board.games_abandoned), (1, 2));
}

#[tokio::test(start_paused = true)]
async fn script_mode_does_not_erase_the_guesses_made_by_hand() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    seat.named("Ada");
    let finish_by_script =
        |seat: &mut Seat, secret: &str| ["json", secret, "ko"].map(|line| seat.send(line));
    let secret = seat.miss(6);
    finish_by_script(&mut seat, &secret);
    assert_eq!(leaders(&classroom, League::People), []);
    let secret = seat.miss(4);
    seat.send("hint");
    finish_by_script(&mut seat, &secret);
    assert_eq!(seat.baseball(), Record { wins: 0, losses: 0, abandoned: 1, moves: 10 });
    let scripts = seat.card().record(Game::Baseball, League::Scripts);
    assert_eq!(scripts, Record { wins: 1, losses: 0, abandoned: 0, moves: 7 });
}

#[tokio::test(start_paused = true)]
async fn baseball_is_ranked_by_guesses_per_win() {
    let classroom = open(SETTINGS);
    let players =
        [("slow", &[5, 5, 5][..]), ("lucky", &[1, 1]), ("fast", &[3, 4, 5]), ("tied", &[4, 4, 4])];
    for (name, games) in players {
        let mut seat = join(&classroom);
        games.iter().for_each(|&guesses| seat.win_in(guesses));
        seat.named(name);
    }
    join(&classroom).win_in(1);
    let expected = [(Some(1), "fast"), (Some(1), "tied"), (Some(3), "slow"), (None, "lucky")];
    assert_eq!(
        leaders(&classroom, League::People),
        expected.map(|(rank, name)| (rank, name.into()))
    );
    assert_eq!(classroom.board().histogram.people, [3, 0, 1, 4, 4, 0, 0, 0, 0, 0]);
}

#[tokio::test(start_paused = true)]
async fn scripts_are_ranked_apart_and_a_fixed_secret_not_at_all() {
    let classroom = open(SETTINGS);
    let mut seat = join(&classroom);
    seat.named("bot");
    seat.send("json");
    let secret = seat.miss(1);
    seat.send("ko");
    seat.send(&secret);
    assert_eq!(leaders(&classroom, League::People), []);
    assert_eq!(leaders(&classroom, League::Scripts), [(None, "bot".into())]);

    let fixed = open(Settings {
        rules: Rules { secret: "713".parse().ok(), ..SETTINGS.rules },
        ..SETTINGS
    });
    let mut seat = join(&fixed);
    seat.named("Ada");
    seat.win_in(1);
    assert_eq!(
        (leaders(&fixed, League::People), seat.card().unranked_wins, fixed.board().games_finished),
        (vec![], 1, 1)
    );
}
