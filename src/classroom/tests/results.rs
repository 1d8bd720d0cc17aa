//! What reaches the results file and the sheets.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;

use super::*;
use crate::store::WriteError;

fn open_file(file: &Path) -> Arc<Classroom> {
    Classroom::open(SETTINGS, Some(file), Arc::new(Metrics::new())).unwrap()
}

/// The first cells of each row.
fn rows(csv: &str, cells: usize) -> Vec<String> {
    csv.lines()
        .skip(1)
        .map(|row| row.split(',').take(cells).collect::<Vec<_>>().join(","))
        .collect()
}

/// The file that a line of a failed stop's message names after `words`.
fn named_file(message: &str, words: &str) -> PathBuf {
    message.lines().find_map(|line| line.split_once(words)).expect(message).1.trim().into()
}

/// Makes a row in every table, and gives the code of the player, 'Ada;.
fn play_a_class(classroom: &Arc<Classroom>) -> String {
    classroom.start_class(&labelled("=2반")).unwrap();
    let mut seat = join(classroom);
    let code = seat.named("'Ada;");
    (1..=10).for_each(|guesses| seat.win_in(guesses));
    classroom.room.lock().start_race(1, 60);
    seat.send("race");
    seat.send(&seat.secret());
    classroom.room.lock().end_race();
    ["json", "exam", "123", "menu"].into_iter().for_each(|line| drop(seat.send(line)));
    code
}

#[tokio::test(start_paused = true)]
async fn each_class_has_its_own_rows_and_names() {
    let classroom = open(SETTINGS);
    let mut seats: Vec<_> = (0..7).map(|_| join(&classroom)).collect();
    for (seat, name) in seats.iter_mut().skip(2).zip(["Ada", "Bo", "MAR1", "Di"]) {
        seat.named(name);
    }
    // A guest's row goes last, although their games came first. The last guest has no game.
    [0, 1, 5, 2, 0, 5, 1, 0].into_iter().for_each(|seat| seats[seat].win_in(2));
    seats[6].send("help");
    classroom.remove(seats[3].player).unwrap();
    classroom.store.flush().unwrap();
    classroom.start_class(&labelled("3-2")).unwrap();
    seats[2].win_in(3);
    seats[2].named("Lovelace");

    let first = ["1,Ada,3,1", "1,Bo,4,0", "1,'MAR1,5,0", "1,Di,6,2", "1,,1,3", "1,,2,2"];
    let players = |classes| rows(&sheet(&classroom, Sheet::Players, classes), 4);
    assert_eq!(players(Classes::One(1)), first);
    assert_eq!(players(Classes::Default), ["2,Lovelace,3,1"]);
    assert_eq!(players(Classes::All), [&first[..], &["2,Lovelace,3,1"]].concat());
    assert_eq!(stored(&classroom, 2), ["", "", "Di", "Ada", "", "Di", "", "", "Lovelace"]);
    assert_eq!(rows(&sheet(&classroom, Sheet::Results, Classes::One(2)), 1), ["2"]);
    let all = sheet(&classroom, Sheet::Players, Classes::All);
    let ends: Vec<_> = all.lines().map(|row| row.splitn(17, ',').last().unwrap()).collect();
    assert_eq!(ends[..3], ["label,removed,section,number", ",false,,", ",true,,"]);
    assert_eq!(ends[7], "'3-2,false,,");
}

#[tokio::test(start_paused = true)]
async fn a_full_disk_loses_nothing_and_writing_resumes() {
    let (classroom, restart) = open_on_disk();
    let mut seat = join(&classroom);
    classroom.store.limit_pages(1);
    for round in 1..=2 {
        seat.named(&format!("name {round}"));
        (0..500).for_each(|_| seat.win_in(1));
        assert_eq!(classroom.store.flush(), Err(WriteError::DiskFull));
    }
    assert_eq!(stored(&classroom, 2), ["name 2"; 1000], "the teacher can still download them");
    assert_eq!(rows(&sheet(&classroom, Sheet::Players, Classes::Default), 4), ["1,name 2,1,1000"]);

    classroom.store.limit_pages(1000);
    assert_eq!(stored(&restart(), 2), ["name 2"; 1000]);
    assert_eq!(classroom.store.error(), None);
}

#[tokio::test(start_paused = true)]
async fn a_stop_under_a_lock_leaves_a_rescue_that_the_next_start_takes_in_once() {
    let folder = tempfile::tempdir().unwrap();
    let [file, first, second] = ["a.db", "b.db", "c.db"].map(|name| folder.path().join(name));
    let classroom = open_file(&file);
    play_a_class(&classroom);
    classroom.store.flush().unwrap();
    let obstacle = Connection::open(&file).unwrap();
    obstacle.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let code = play_a_class(&classroom);

    let message = classroom.save_results().unwrap_err().to_string();
    assert!(message.contains("locked by another program"), "{message}");
    drop(obstacle);
    let played = every_sheet(&classroom);
    assert_eq!(played.iter().map(|it| rows(it, 1).len()).collect::<Vec<_>>(), [20, 2, 2, 2]);

    let rescue = named_file(&message, "takes them in from");
    let sql = fs::read(&rescue).unwrap();
    assert_eq!(stored(&open_file(&folder.path().join("another.db")), 0), [""; 0]);
    fs::copy(&file, &first).unwrap();
    let restarted = open_file(&first);
    assert_eq!((every_sheet(&restarted), rescue.exists()), (played.clone(), false));
    assert!(matches!(join(&restarted).send(&format!("resume {code}")), Reply::Resumed { .. }));

    restarted.save_results().unwrap();
    fs::write(&rescue, sql).unwrap();
    fs::copy(&first, &second).unwrap();
    assert_eq!(every_sheet(&open_file(&second)), played);
}

#[tokio::test(start_paused = true)]
async fn a_rescue_that_the_file_still_will_not_take_is_served_and_rescued_again() {
    let folder = tempfile::tempdir().unwrap();
    let [file, copy] = ["a.db", "b.db"].map(|name| folder.path().join(name));
    // As 1.1.0 left them: a file of format 2, and its rescue.
    fs::write(&file, include_bytes!("../../../tests/fixtures/results-format-2.db")).unwrap();
    let obstacle = Connection::open(&file).unwrap();
    let stamp: i64 = obstacle.query_row("SELECT * FROM last_write", [], |it| it.get(0)).unwrap();
    let rescue = folder.path().join(format!("playline-rescue-{stamp:016x}.sql"));
    let sql = "REPLACE INTO classes VALUES (3, 'rescued', 1798206282, 1, 1);
        REPLACE INTO players VALUES (90, 'Ada', '34679-34679', 0);
        REPLACE INTO attendance VALUES (90, 3, 'Ada', 0, 0);
        INSERT INTO games VALUES (NULL, 3, 90, 1798206290, 8000, 'baseball', 'won', 5, NULL, NULL, 1);";
    fs::write(&rescue, sql).unwrap();
    obstacle.execute_batch("BEGIN IMMEDIATE").unwrap();

    let classroom = open_file(&file);
    assert_eq!(classroom.store.error(), Some(WriteError::Locked));
    resumed(&classroom, "34679-34679").win_in(2);
    let played = every_sheet(&classroom);
    assert_eq!(cells(&classroom, Sheet::Players, "label name won").pop().unwrap(), "rescued,Ada,2");
    let message = classroom.save_results().unwrap_err().to_string();
    assert_eq!(named_file(&message, "takes them in from").file_name(), rescue.file_name());

    drop(obstacle);
    fs::copy(&file, &copy).unwrap();
    assert_eq!((every_sheet(&open_file(&copy)), rescue.exists()), (played, false));
}

/// Windows does not let an open file be moved.
#[cfg(unix)]
#[tokio::test(start_paused = true)]
async fn a_file_that_is_moved_can_be_put_back_and_one_that_is_deleted_is_made_anew() {
    let folder = tempfile::tempdir().unwrap();
    let [file, moved] = ["a.db", "b.db"].map(|name| folder.path().join(name));
    let classroom = open_file(&file);
    fs::rename(&file, &moved).unwrap();
    play_a_class(&classroom);
    assert_eq!(classroom.store.flush(), Err(WriteError::Moved));
    fs::rename(&moved, &file).unwrap();
    classroom.store.flush().unwrap();

    fs::write(&moved, "another file").unwrap();
    fs::rename(&moved, &file).unwrap();
    assert_eq!(classroom.store.flush(), Err(WriteError::Moved), "even with nothing to write");
    play_a_class(&classroom);
    let message = classroom.save_results().unwrap_err().to_string();
    let copy = open_file(&named_file(&message, "--results"));
    assert_eq!((stored(&copy, 0).len(), every_sheet(&copy)), (20, every_sheet(&classroom)));
    assert_eq!(fs::read(&file).unwrap(), b"another file");
}

#[tokio::test(start_paused = true)]
async fn a_file_that_another_was_copied_over_is_not_written_to() {
    let format_1 = include_bytes!("../../../tests/fixtures/results-format-1.db");
    for other in [Some(&format_1[..]), Some(&[b'x'; 9000]), None] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.db");
        let classroom = open_file(&file);
        let backup = fs::read(&file).unwrap();
        let other = other.unwrap_or(&backup);
        play_a_class(&classroom);
        classroom.save_section("A", Source::List(&entries("7 Bo")), false).unwrap();
        let mut lucky = join(&classroom);
        lucky.named("lucky");
        classroom.store.flush().unwrap();
        fs::write(&file, other).unwrap();
        lucky.win_in(1);
        play_a_class(&classroom);

        assert_eq!(classroom.store.flush(), Err(WriteError::Overwritten));
        assert!(Export::read(&classroom.store, Sheet::Results, Classes::All).is_err());
        let message = classroom.save_results().unwrap_err().to_string();
        let copy = open_file(&named_file(&message, "--results"));
        let rescued = sheet(&copy, Sheet::Results, Classes::All);
        assert_eq!([",lucky,", ",'Ada;,"].map(|name| rescued.matches(name).count()), [1, 10]);
        assert_eq!((copy.sections()[0].students, copy.classes()), (1, classroom.classes()));
        assert_eq!(fs::read(&file).unwrap(), other);
    }
}
