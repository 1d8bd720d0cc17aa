//! What reaches the results file and the sheets.

use std::fs;
use std::path::PathBuf;

use rusqlite::Connection;

use super::*;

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
    let score = ExamScore { games: 0, solved: 0, total: 0, worst: 0, repeatable: true };
    // No exam starts while the file takes no writes, but one can end then.
    seat.hand_in(score);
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
    classroom.remove(seats[3].player()).unwrap();
    flush(&classroom).unwrap();
    classroom.start_class(&labelled("3-2")).unwrap();
    seats[2].win_in(3);
    seats[2].named("Lovelace");

    let first = ["1,Ada,3,1", "1,Bo,4,0", "1,'MAR1,5,0", "1,Di,6,2", "1,,1,3", "1,,2,2"];
    let players = |classes| rows(&sheet(&classroom, Sheet::Players, classes), 4);
    assert_eq!(players(Classes::One(ClassId(1))), first);
    assert_eq!(players(Classes::Default), ["2,Lovelace,3,1"]);
    assert_eq!(players(Classes::All), [&first[..], &["2,Lovelace,3,1"]].concat());
    assert_eq!(stored(&classroom, 2), ["", "", "Di", "Ada", "", "Di", "", "", "Lovelace"]);
    assert_eq!(rows(&sheet(&classroom, Sheet::Results, Classes::One(ClassId(2))), 1), ["2"]);
    let all = sheet(&classroom, Sheet::Players, Classes::All);
    let ends: Vec<_> = all.lines().map(|row| row.splitn(17, ',').last().unwrap()).collect();
    assert_eq!(
        ends[..3],
        ["label,removed,section,number,attended", ",false,,,true", ",true,,,true"]
    );
    assert_eq!(ends[7], "'3-2,false,,,true");
}

#[tokio::test(start_paused = true)]
async fn while_the_file_takes_no_writes_games_go_on_and_nothing_else_is_promised() {
    let (classroom, restart) = open_on_disk();
    let code = codes(&save(&classroom, "A", "1 Ada")).remove(0);
    let mut seat = join(&classroom);
    seat.named("Grace");
    let obstacle = Connection::open(classroom.store.path.as_ref().unwrap()).unwrap();
    obstacle.busy_timeout(Duration::from_secs(10)).unwrap();
    obstacle.execute_batch("BEGIN IMMEDIATE").unwrap();
    (0..1000).for_each(|_| seat.win_in(1));
    let refusals = [
        save_with(&classroom, "B", "2 Bo", &[]).err(),
        classroom.new_code(PlayerId(1)).err(),
        classroom.merge(seat.player(), PlayerId(1)).err(),
        classroom.erase(SectionId(1), None).err(),
    ];
    assert!(refusals.iter().all(|it| *it == Some(TeacherError::NotSaved(FileError::Locked))));
    seat.send("json");
    assert_eq!(refusal(seat.send("exam")), Some(Refusal::ResultsUnwritable));
    assert_eq!(stored(&classroom, 2), ["Grace"; 1000], "the teacher can still download them");

    drop(obstacle);
    for classroom in [restart(), classroom] {
        assert_eq!(stored(&classroom, 2), ["Grace"; 1000]);
        assert_eq!((classroom.sections().len(), classroom.store.error()), (1, None));
        resumed(&classroom, &code).sit_exam("123");
    }
}

#[tokio::test(start_paused = true)]
async fn a_failure_stands_until_a_write_has_worked() {
    let (classroom, _restart) = open_on_disk();
    // A reader lets a write begin, and keeps it from being committed.
    let reader = Connection::open(classroom.store.path.as_ref().unwrap()).unwrap();
    flush(&classroom).unwrap();
    reader.execute_batch("BEGIN; SELECT * FROM players").unwrap();
    assert!(save_with(&classroom, "A", "Ada", &[]).is_err());
    assert_eq!(flush(&classroom), Err(FileError::Locked), "though nothing waits to be written");
    drop(reader);
    assert_eq!(flush(&classroom), Ok(()));
}

#[tokio::test(start_paused = true)]
async fn a_change_to_lists_or_codes_is_on_disk_when_it_is_answered() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("a.db");
    let classroom = open_file(&file);
    let in_file = |sql: &str| -> String {
        Connection::open(&file).unwrap().query_row(sql, [], |row| row.get(0)).unwrap()
    };
    save(&classroom, "A", "1 Ada\n2 Bo");
    assert_eq!(in_file("SELECT group_concat(name) FROM roster_entries"), "Ada,Bo");
    let code = classroom.new_code(PlayerId(1)).unwrap().to_string();
    assert_eq!(in_file("SELECT code FROM players WHERE id = 1"), code);
    let code = join(&classroom).named("Cy");
    classroom.store.written().await;
    assert_eq!(in_file("SELECT code FROM players WHERE id = 3"), code);
}

#[tokio::test(start_paused = true)]
async fn a_stop_under_a_lock_leaves_a_rescue_that_the_next_start_takes_in_once() {
    let folder = tempfile::tempdir().unwrap();
    let [file, first, second] = ["a.db", "b.db", "c.db"].map(|name| folder.path().join(name));
    let classroom = open_file(&file);
    play_a_class(&classroom);
    flush(&classroom).unwrap();
    let obstacle = Connection::open(&file).unwrap();
    obstacle.execute_batch("BEGIN EXCLUSIVE").unwrap();
    let (code, played) = (play_a_class(&classroom), every_sheet(&classroom));

    let message = classroom.save_results().unwrap_err().to_string();
    assert!(message.contains("locked by another program"), "{message}");
    drop(obstacle);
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
async fn the_rescue_of_a_released_version_is_taken_in() {
    let of_format_2 = "REPLACE INTO classes VALUES (9, 'rescued', 1798206282, 1, 1);
        REPLACE INTO players VALUES (90, 'Ada', '34679-34679', 0);
        REPLACE INTO attendance VALUES (90, 9, 'Ada', 0, 0);
        INSERT INTO games VALUES (NULL, 9, 90, 1798206290, 8000, 'baseball', 'won', 5, NULL, NULL, 1);";
    let of_format_3 = &format!(
        "{of_format_2} REPLACE INTO class_details VALUES (9, 7, 0);
        REPLACE INTO sections VALUES (7, 'A'); REPLACE INTO students VALUES (90, 7, 0, '0315');"
    );
    let of_format_4 = "INSERT INTO players VALUES (90, 'Ada', '34679-34679', 0);
        INSERT INTO sections VALUES (7, 'A;''\n;'); INSERT INTO places VALUES (7, 90, 0, '0315', 'Ada');
        UPDATE sections SET label = 'A' WHERE id = 7;
        INSERT INTO classes VALUES (9, 'rescued', 1798206282, 1798213482, 7, 1, 1, NULL);
        REPLACE INTO attendance VALUES (90, 9, 'Ada', 0, 0, 1);
        INSERT INTO games VALUES (NULL, 9, 90, 1798206290, 8000, 'baseball', 'won', 5, NULL, NULL, 1);";
    let format_4 = include_bytes!("../../../../tests/fixtures/results-format-4.db");
    let format_2 = &include_bytes!("../../../../tests/fixtures/results-format-2.db")[..];
    let format_3 = include_bytes!("../../../../tests/fixtures/results-format-3.db");
    // On a full disk, 1.2.0 could not migrate its file, and still wrote a rescue of format 3.
    for (content, sql, section) in [
        (format_2, of_format_2, ""),
        (format_2, of_format_3, "A"),
        (format_3, of_format_3, "A"),
        (format_4, of_format_4, "A"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.db");
        fs::write(&file, content).unwrap();
        let old = Connection::open(&file).unwrap();
        let stamp: i64 = old.query_row("SELECT * FROM last_write", [], |it| it.get(0)).unwrap();
        let rescue = folder.path().join(format!("playline-rescue-{stamp:016x}.sql"));
        fs::write(&rescue, sql).unwrap();

        let classroom = open_file(&file);
        resumed(&classroom, "34679-34679").win_in(2);
        let row = cells(&classroom, Sheet::Players, "label name won section").pop().unwrap();
        assert_eq!((row, rescue.exists()), (format!("rescued,Ada,2,{section}"), false));
    }
}

#[cfg(unix)]
#[tokio::test(start_paused = true)]
async fn an_equal_copy_that_a_sync_client_puts_in_place_takes_writes() {
    let (classroom, restart) = open_on_disk();
    let file = classroom.store.path.clone().unwrap();
    play_a_class(&classroom);
    let writer = classroom.store.writer();
    fs::copy(&file, file.with_extension("tmp")).unwrap();
    fs::rename(file.with_extension("tmp"), &file).unwrap();
    drop(writer);
    play_a_class(&classroom);
    assert_eq!(stored(&restart(), 0).len(), 20);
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
    assert_eq!(flush(&classroom), Err(FileError::Moved));
    fs::rename(&moved, &file).unwrap();
    flush(&classroom).unwrap();

    fs::write(&moved, "another file").unwrap();
    fs::rename(&moved, &file).unwrap();
    assert_eq!(flush(&classroom), Err(FileError::Overwritten), "even with nothing to write");
    play_a_class(&classroom);
    let played = every_sheet(&classroom);
    let message = classroom.save_results().unwrap_err().to_string();
    let copy = open_file(&named_file(&message, "--results"));
    assert_eq!((stored(&copy, 0).len(), every_sheet(&copy)), (20, played));
    assert_eq!(fs::read(&file).unwrap(), b"another file");
}

#[tokio::test(start_paused = true)]
async fn a_file_that_another_was_copied_over_is_not_written_to() {
    let format_1 = include_bytes!("../../../../tests/fixtures/results-format-1.db");
    for other in [Some(&format_1[..]), Some(&[b'x'; 9000]), None] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("a.db");
        let classroom = open_file(&file);
        let backup = fs::read(&file).unwrap();
        let other = other.unwrap_or(&backup);
        play_a_class(&classroom);
        save(&classroom, "A", "7 Bo");
        let mut lucky = join(&classroom);
        lucky.named("lucky");
        flush(&classroom).unwrap();
        fs::write(&file, other).unwrap();
        lucky.win_in(1);
        play_a_class(&classroom);

        assert_eq!(flush(&classroom), Err(FileError::Overwritten));
        assert!(Export::read(&classroom.store, Sheet::Results, Classes::All).is_err());
        let message = classroom.save_results().unwrap_err().to_string();
        let copy = open_file(&named_file(&message, "--results"));
        let rescued = sheet(&copy, Sheet::Results, Classes::All);
        assert_eq!([",lucky,", ",'Ada;,"].map(|name| rescued.matches(name).count()), [1, 10]);
        assert_eq!((copy.sections(), copy.classes()), (classroom.sections(), classroom.classes()));
        assert_eq!(fs::read(&file).unwrap(), other);
    }
}
