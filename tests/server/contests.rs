//! The race and the exam, as their players meet them.

use std::collections::HashMap;
use std::thread;

use playline::game::baseball::{Clue, Inning, Score};
use playline::game::coach;
use playline::rand::seq::IndexedRandom;
use playline::rand::{SeedableRng, rngs::Xoshiro256PlusPlus};
use serde_json::{Value, json};

use crate::support::*;

type Strategy = fn(&[Clue]) -> Inning;

fn fitting(clues: &[Clue]) -> impl Iterator<Item = Inning> {
    Inning::all().iter().copied().filter(|&secret| clues.iter().all(|clue| clue.allows(secret)))
}

fn first_that_fits(clues: &[Clue]) -> Inning {
    fitting(clues).next().unwrap()
}

/// The lowest sum of n log n over the groups. Ties go to a guess that could win, then the first.
fn most_information(clues: &[Clue]) -> Inning {
    let left: Vec<_> = fitting(clues).collect();
    let doubt = |&&guess: &&Inning| {
        let mut scores: Vec<_> = left.iter().map(|secret| secret.score(guess)).collect();
        scores.sort();
        let bits = |size: f64| (size * size.log2() * 1e6).round() as u64;
        (
            scores.chunk_by(Score::eq).map(|it| bits(it.len() as f64)).sum::<u64>(),
            !left.contains(&guess),
        )
    };
    *Inning::all().iter().min_by_key(doubt).unwrap()
}

/// Thinks about each position once.
fn remembered(strategy: Strategy) -> impl FnMut(&[Clue]) -> Inning {
    let mut known = HashMap::new();
    move |clues| {
        let position: Vec<_> = clues.iter().map(|clue| clue.score).collect();
        *known.entry(position).or_insert_with(|| strategy(clues))
    }
}

/// Plays the games of `contest` from the answer that began it, and gives the last answer.
fn play(client: &mut Client, contest: &str, mut choose: impl FnMut(&[Clue]) -> Inning) -> Value {
    let (mut answer, mut clues) = (client.json(contest), Vec::new());
    while answer["state"] == "guess" {
        let (game, guess) = (answer[contest]["game"].as_u64().unwrap(), choose(&clues));
        answer = client.json(&guess.to_string());
        let [strikes, balls] = ["strikes", "balls"].map(|key| answer[key].as_u64().unwrap() as u8);
        clues.push(Clue { guess, score: Score::new(strikes, balls).unwrap() });
        if answer[contest]["game"] != game {
            clues.clear();
        }
    }
    answer
}

fn named(server: &Server, name: &str) -> Client {
    let mut client = server.script();
    client.name(name);
    client
}

#[test]
fn an_exam_gives_a_strategy_its_exact_total() {
    let server = Server::start(&["--max-lines-per-sec", "0", "--secret", "124", "--seed", "1"]);
    let by_the_coach = |clues: &[Clue]| coach::advise(clues.iter().copied()).unwrap().guess;
    let strategies: [(_, Strategy, _); 3] = [
        ("first", first_that_fits, 2450),
        ("information", most_information, 2364),
        ("coach", by_the_coach, 2337),
    ];
    thread::scope(|scope| {
        for (name, strategy, total) in strategies {
            let mut client = named(&server, name);
            scope.spawn(move || {
                let exam = play(&mut client, "exam", remembered(strategy))["exam"].take();
                assert_eq!(
                    json!([exam["solved"], exam["total"], exam["repeatable"]]),
                    json!([504, total, true])
                );
            });
        }
    });
    let board = server.json("/api/board");
    assert_eq!(
        board["exams"]["leaders"][0],
        json!({"rank": 1, "name": "coach", "total": 2337, "worst": 6})
    );
    assert_eq!(json!([board["games_finished"], board["exams"]["optimum"]]), json!([0, 2337]));
    let top = server.join().ask("top", MENU);
    assert!(top.contains("최적 2337") && top.contains("  3. first                2450"), "{top}");
}

#[test]
fn luck_memory_and_failure_get_no_place() {
    let server = Server::start(&["--max-lines-per-sec", "0"]);
    let mut client = named(&server, "Ada");
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    let random = play(&mut client, "exam", |clues| {
        *fitting(clues).collect::<Vec<_>>().choose(&mut rng).unwrap()
    });
    // The guess before a new game's first was the last game's secret.
    let (mut unseen, mut last) = (Inning::all().to_vec(), None);
    let remembering = play(&mut client, "exam", |clues| {
        unseen.retain(|&secret| !clues.is_empty() || Some(secret) != last);
        *last.insert(*unseen.iter().find(|&&it| clues.iter().all(|clue| clue.allows(it))).unwrap())
    });
    assert!(remembering["exam"]["total"].as_u64() < Some(2337));
    for answer in [random, remembering] {
        assert_eq!(
            json!([answer["exam"]["solved"], answer["exam"]["repeatable"]]),
            json!([504, false])
        );
    }
    let naive = play(&mut client, "exam", |clues| Inning::all()[clues.len()]);
    assert_eq!(
        naive["exam"],
        json!({"games": 504, "solved": 12, "total": 492 * 12 + 78, "worst": 12, "repeatable": true,
            "graded": false})
    );
    assert_eq!(server.json("/api/board")["exams"]["leaders"], json!([]));
}

#[test]
fn an_exam_is_for_a_named_script_and_is_in_every_reply() {
    let server = Server::start(&[]);
    assert!(server.join().ask("exam", MENU).contains("starter.py --exam"));
    assert_eq!(server.script().json("exam")["error"], "name_needed");
    let mut client = named(&server, "Ada");
    assert_eq!(client.json("exam"), json!({"state": "guess", "exam": {"game": 1}}));
    assert_eq!(
        client.json("hint"),
        json!({"state": "guess", "error": "coach_off", "exam": {"game": 1}})
    );
    for line in ["", "112", "score", "history"] {
        assert_eq!(client.json(line)["exam"]["game"], 1, "{line}");
    }
    // No seed decides an exam's order, so this guess may win the first game.
    let answer = client.json("123");
    let game = if answer["strikes"] == 3 { 2 } else { 1 };
    assert_eq!(answer["exam"]["game"], game, "{answer}");
    drop(client);
    assert!(server.log_until("exam ended").pop().unwrap().contains("repeatable=true"));
}

#[test]
fn a_race_keeps_its_secrets_until_the_end_and_outlives_a_restart() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    let flags = ["--results", file.to_str().unwrap(), "--seed", "1", "--secret", "713"];
    let server = Server::spawn(serve(&flags).env("RUST_LOG", "trace")).reading_log();
    let (mut script, mut person) = (named(&server, "script"), server.join());
    let named = person.ask("name 민수", MENU);
    let resume = named.lines().find_map(|line| line.get(line.find("resume ")?..)).unwrap();
    assert_eq!(script.json("race")["error"], "no_race");
    assert_eq!(
        server.post("/api/race", json!({"games": 6, "seconds": 60}))["error"],
        "games_not_1_to_5"
    );
    server.post("/api/race", json!({"games": 2, "seconds": 600}));
    assert_eq!(
        server.post("/api/race", json!({"games": 1, "seconds": 60}))["error"],
        "race_running"
    );
    assert!(person.until(MENU).contains("race"));

    let mut guesses = Vec::new();
    let last = play(&mut script, "race", |clues| *guesses.push_mut(first_that_fits(clues)));
    assert_eq!(last["race"], json!({"solved": 2, "guesses": guesses.len()}));
    assert_eq!(
        [&script.json("race")["error"], &script.json("review")["error"]],
        ["already_raced", "nothing_to_review"]
    );
    assert!(person.ask("경주", GUESS).contains("2문제 중 1번째"));
    assert!(person.ask(resume, GUESS).contains("2문제 중 1번째"));
    assert!(!person.ask("포기", MENU).contains("정답"));
    let running = server.json("/api/board")["race"].take();
    assert!(running["state"] == "running" && running.get("secrets").is_none());

    server.post("/api/race/end", json!({}));
    for line in server.log_until("the race has ended") {
        // Past the time and the address, which have digits of their own.
        let said = line.rsplit_once("}: ").map_or("", |(_, said)| said);
        assert!(guesses.iter().all(|guess| !said.contains(&format!("\"{guess}"))), "{line}");
    }
    let mut ended = server.json("/api/board")["race"].take();
    assert_eq!(ended["secrets"][1], guesses.last().unwrap().to_string());
    assert!(person.until(MENU).contains("순위 없음(0문제, 0회)"));
    let file_has_it = "SELECT count(*) = 2 AND sum(solved) = 2 FROM entrants";
    let database = rusqlite::Connection::open(&file).unwrap();
    eventually(|| database.query_one(file_has_it, [], |row| row.get(0)).unwrap_or(false));
    drop(server);

    ended["seconds_since_end"].take();
    let server = Server::start(&flags);
    let mut restored = server.json("/api/board")["race"].take();
    assert!(restored["seconds_since_end"].take().is_u64());
    assert_eq!(restored, ended);
    assert_eq!(server.post("/api/race", json!({"games": 2, "seconds": 600}))["race"], 2);
}

/// Two races of five games have the same secrets by chance once in 3 × 10¹³ times.
#[test]
fn the_seed_has_no_say_in_a_races_secrets() {
    let secrets_of_first_race = || {
        let server = Server::start(&["--seed", "1"]);
        server.post("/api/race", json!({"games": 5, "seconds": 600}));
        server.post("/api/race/end", json!({}));
        server.json("/api/board")["race"]["secrets"].take()
    };
    assert_ne!(secrets_of_first_race(), secrets_of_first_race());
}

#[test]
fn bots_join_a_race() {
    let server = Server::start(&[]);
    let address = server.address.to_string();
    let flags =
        ["bots", "--connect", &address, "--players", "3", "--seconds", "60", "--think-ms", "5"];
    let mut bots = command(BINARY).args(flags).spawn().unwrap();
    eventually(|| server.json("/api/players?search=bot-")["matching"] == 3);
    server.post("/api/race", json!({"games": 2, "seconds": 600}));
    eventually(|| {
        let standings = server.json("/api/board")["race"]["standings"].take();
        (0..3)
            .all(|place| standings[place]["solved"] == 2 && standings[place]["league"] == "scripts")
    });
    server.post("/api/race/end", json!({}));
    assert_eq!(server.json("/api/board")["online"], 3, "a bot that meets an error leaves");
    bots.kill().unwrap();
    bots.wait().unwrap();
}
