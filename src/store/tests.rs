use super::export::as_text;
use super::journal::{CHURN_ROWS, MEMORY_RESERVE, PLAYERS_WITH_A_RESERVE};
use super::*;
use crate::session::Game;

fn open(path: Option<&Path>) -> (Arc<Store>, Saved) {
    Store::open(path, Arc::new(Metrics::new())).unwrap()
}

fn game(outcome: Outcome, seconds: u64) -> GameRow {
    let report = Report {
        game: Game::Baseball,
        outcome,
        moves: 4,
        moves_before_hint: Some(2),
        moves_before_script: None,
        ranked: true,
    };
    GameRow {
        class: 1,
        player: 7,
        finished_at: 1_800_000_000,
        duration: Duration::from_secs(seconds),
        report,
    }
}

fn player(name: &str) -> PlayerRow {
    PlayerRow { name: name.into(), code: Some("34679-ACDEF".into()) }
}

fn rows(store: &Store) -> usize {
    store.results_csv().unwrap().iter().filter(|&&byte| byte == b'\n').count() - 1
}

fn limit_pages(store: &Store, pages: u32) {
    store.writer.lock().database.connection.pragma_update(None, "max_page_count", pages).unwrap();
}

#[test]
fn a_flood_of_abandoned_games_is_counted_and_crowds_nobody_out() {
    let (store, _) = open(None);
    let kept = (0..CHURN_ROWS + 50)
        .filter(|_| store.journal().add_game(game(Outcome::Abandoned, 0)))
        .count();
    assert_eq!((kept, store.status().left_out), (CHURN_ROWS, 50));
    for later in [game(Outcome::Won, 0), game(Outcome::Won, 30), game(Outcome::Abandoned, 30)] {
        assert!(store.journal().add_game(later));
    }
    store.flush().unwrap();
    assert_eq!(rows(&store), CHURN_ROWS + 3);
}

#[test]
fn an_earlier_player_is_still_recorded_after_a_flood_of_the_same_kind() {
    let mut journal = Journal::new(false, Default::default());
    let quick_win = |player| GameRow { player, ..game(Outcome::Won, 0) };
    journal.add_player(1, player("earlier"));
    let mut kept = 0;
    for id in 2..40_000 {
        journal.add_player(id, player("flood"));
        kept += usize::from(journal.add_game(quick_win(id)));
    }
    assert_eq!(kept, MEMORY_ROWS);
    let mut kept_of = |id| (0..100).filter(|_| journal.add_game(quick_win(id))).count() as u32;
    assert_eq!([kept_of(1), kept_of(PLAYERS_WITH_A_RESERVE as u64 + 1)], [MEMORY_RESERVE, 0]);
}

#[test]
fn names_that_come_and_go_do_not_pile_up_in_the_journal() {
    let mut journal = Journal::new(true, Default::default());
    for id in 0..100 {
        journal.add_player(id, player("a"));
        journal.update_player(id, player("b"));
        journal.delete_player(id);
    }
    assert!(journal.batch().is_empty());
}

#[test]
fn a_full_disk_loses_nothing_and_writing_resumes() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("results.db");
    let (store, _) = open(Some(&path));
    limit_pages(&store, 1);
    for round in 1..=2 {
        store.journal().update_player(7, player(&format!("name {round}")));
        (0..500).for_each(|_| assert!(store.journal().add_game(game(Outcome::Won, 9))));
        assert!(store.flush().is_err());
    }
    assert!(store.status().error.unwrap().contains("full"));
    assert_eq!(rows(&store), 1000, "the teacher can still download them");
    assert!(String::from_utf8(store.players_csv().unwrap()).unwrap().contains("1,name 2,7,1000,"));

    let message = store.finish().unwrap_err().to_string();
    let rescued = message.split_once("every game is in ").unwrap().1;
    assert_eq!(std::fs::read(rescued).unwrap(), store.results_csv().unwrap());
    std::fs::remove_file(rescued).unwrap();

    limit_pages(&store, 1000);
    store.flush().unwrap();
    assert_eq!(store.status().error, None);
    let copy = folder.path().join("copy.db");
    std::fs::copy(path, &copy).unwrap();
    let (_, saved) = open(Some(&copy));
    assert_eq!(
        (saved.games, &saved.players[&7]),
        (vec![game(Outcome::Won, 9); 1000], &player("name 2"))
    );
}

#[test]
fn a_spreadsheet_gets_names_as_text() {
    for name in
        ["=1+1", "+82", "-a", "@me", "＝1", "007", "3-12", "1/2", "1e5", "3월 2일", "202612345678"]
    {
        assert_eq!(as_text(name), format!("'{name}"));
    }
    for name in ["Ada", "민수", "20301", "a=b", "3반 민수", "e"] {
        assert_eq!(as_text(name), name);
    }
}
