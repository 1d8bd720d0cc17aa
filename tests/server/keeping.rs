//! Whatever was counted or handed out is still there after any start, stop or kill.

use std::fs;
use std::io::Write;
use std::net::TcpStream;

use rusqlite::Connection;
use serde_json::json;

use crate::results::keeping;
use crate::support::*;

#[test]
fn a_start_says_whether_its_file_is_new_or_what_it_holds() {
    let mut first = Server::start(&[]);
    assert!(first.banner.contains("새로 만들었습니다"), "{}", first.banner);
    assert_eq!(first.json("/api/players")["results"]["new"], true);
    let code = first.post("/api/sections", json!({"label": "A", "list": "Ada\nBo"}))["students"][0]
        ["code"]
        .take();
    let mut client = first.script();
    let own_code = client.name("Cy");
    first.process.kill().and(first.process.wait()).unwrap();

    // With its output in a pipe, as under `tee`, and with no flag for the file.
    let again = Server::spawn_in(&mut serve(&[]), first.folder.path());
    assert!(again.banner.contains("수업 1개, 명단의 학생 2명, 게임 0판"), "{}", again.banner);
    let results = again.json("/api/players")["results"].take();
    assert_eq!(json!([results["new"], results["holds"]["students"]]), json!([false, 2]));
    for (code, name) in [(code.as_str().unwrap(), "Ada"), (&own_code, "Cy")] {
        assert_eq!(again.script().json(&format!("resume {code}"))["name"], name);
    }
}

#[test]
fn a_damaged_or_locked_file_stops_the_start_with_the_way_out() {
    let whole = include_bytes!("../fixtures/results-format-3.db");
    let mut scribbled = whole.to_vec();
    scribbled[8192..12288].fill(0xff);
    for (content, is_locked, cause) in [
        (&whole[..6000], false, "damaged"),
        (&scribbled, false, "damaged"),
        (whole, true, "locked"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("results.db");
        fs::write(&file, content).unwrap();
        let other = Connection::open(&file).unwrap();
        is_locked.then(|| other.execute_batch("BEGIN IMMEDIATE").unwrap());
        let message = failure(&mut keeping(&file));
        assert!(
            ["results.db", cause, "--results off"].iter().all(|it| message.contains(it)),
            "{message}"
        );
        assert!(
            fs::read(&file).unwrap() == content && !file.with_added_extension("format-3").exists()
        );
    }
}

#[test]
fn a_kill_during_a_save_leaves_the_whole_list_or_none_of_it() {
    let list: String = (1..=2_000).map(|number| format!("{number}\t홍길동\n")).collect();
    let body = json!({"label": "A", "list": list}).to_string();
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    let server = Server::spawn(&mut keeping(&file));
    // A reader keeps the save from committing, so the kill finds it half written.
    let reader = Connection::open(&file).unwrap();
    eventually(|| {
        reader.query_row("SELECT ends_at FROM classes", [], |it| it.get::<_, i64>(0)).is_ok()
    });
    reader.execute_batch("BEGIN; SELECT * FROM players").unwrap();
    let mut request = TcpStream::connect(server.web.unwrap()).unwrap();
    let head = format!("POST /api/sections HTTP/1.0\r\nAuthorization: Bearer {TOKEN}\r\n");
    let length = body.len();
    write!(
        request,
        "{head}Content-Type: application/json\r\nContent-Length: {length}\r\n\r\n{body}"
    )
    .unwrap();
    eventually(|| file.with_file_name("results.db-journal").exists());
    drop((server, reader));

    let held = |server: Server| server.json("/api/players")["results"]["holds"]["students"].take();
    let server = Server::spawn(&mut keeping(&file));
    assert_eq!(server.json("/api/players?search=홍")["matching"], 0);
    assert_eq!(server.request("POST /api/sections", TOKEN, &body).0, 200);
    assert_eq!(held(server), 0, "as it was at the start");
    assert_eq!(held(Server::spawn(&mut keeping(&file))), 2_000);
}

#[test]
fn erasing_students_takes_the_copies_that_migrations_have_made() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    fs::write(&file, include_bytes!("../fixtures/results-format-3.db")).unwrap();
    for name in ["format-1", "format-2-2", "format-2.keep"] {
        fs::write(file.with_added_extension(name), "").unwrap();
    }
    fs::write(folder.path().join(".tmpOthers"), "another program's").unwrap();
    // Kills have left these three half written, the first under version 2.0.
    fs::write(folder.path().join(".tmpAb12Cd"), &fs::read(&file).unwrap()[..8192]).unwrap();
    let partial_copy = file.with_added_extension("format-3.a1B2c3.partial");
    fs::write(&partial_copy, "").unwrap();
    fs::write(folder.path().join("playline-rescue-00000000000000ff.sql.a1B2c3.partial"), "")
        .unwrap();
    let server = Server::spawn(&mut keeping(&file));
    assert!(!partial_copy.exists());
    assert_eq!(server.request("DELETE /api/sections/2", TOKEN, "").0, 200);
    let mut names: Vec<_> =
        fs::read_dir(&folder).unwrap().map(|it| it.unwrap().file_name()).collect();
    names.retain(|name| name != "results.db-journal");
    names.sort();
    assert_eq!(names, [".tmpOthers", "results.db", "results.db.format-2.keep", "results.db.lock"]);
    assert!(!String::from_utf8_lossy(&fs::read(&file).unwrap()).contains("박지후"));
}

#[test]
fn a_deleted_row_that_others_refer_to_stops_the_start_and_is_named() {
    for (deletion, message) in [
        (
            "DELETE FROM players WHERE id = 1",
            "table games has rows with player 1, but the table players",
        ),
        ("DELETE FROM races", "table entrants has rows with class, race 3, 1, but the table races"),
        ("DELETE FROM sections WHERE id = 1", "has rows with section 1, but the table sections"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("results.db");
        fs::write(&file, include_bytes!("../fixtures/results-format-4.db")).unwrap();
        drop(Server::spawn(&mut keeping(&file)));
        let shell = Connection::open(&file).unwrap();
        shell.execute_batch(&format!("PRAGMA foreign_keys = OFF; {deletion}")).unwrap();
        let said = failure(&mut keeping(&file));
        assert!(said.contains(message), "{said}");
    }
}

#[test]
fn a_rescue_that_refers_to_a_deleted_row_stops_the_start_and_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    drop(Server::spawn(&mut keeping(&file)));
    let read_stamp = "SELECT stamp FROM last_write";
    let stamp: i64 =
        Connection::open(&file).unwrap().query_row(read_stamp, [], |row| row.get(0)).unwrap();
    let rescue = folder.path().join(format!("playline-rescue-{stamp:016x}.sql"));
    fs::write(&rescue, "INSERT INTO visits VALUES (1798206290, 7, 1);\n").unwrap();
    let said = failure(&mut keeping(&file));
    assert!(said.contains("table visits has rows with player 7") && rescue.exists(), "{said}");
}

/// The server gets a disk of 3 MB to itself, which the test reaches through `/proc`.
#[cfg(target_os = "linux")]
#[test]
#[ignore = "needs unshare"]
fn a_stop_on_a_full_disk_loses_nothing_that_was_promised() {
    let script = r#"mount -t tmpfs -o size=3m disk . && cd "$PWD" && "$@"; echo "exit $?"; read _"#;
    let mut alone = command("unshare");
    alone.args(["-rm", "sh", "-c", script, "sh", BINARY]).args(ON_ANY_PORTS);
    let server = Server::spawn(&mut alone).reading_log();
    let shell = server.process.id();
    let disk = std::path::PathBuf::from(format!("/proc/{shell}/cwd"));
    let saved = server.post("/api/sections", json!({"label": "A", "list": "Ada"}));
    let code = saved["students"][0]["code"].as_str().unwrap();
    let mut ada = server.script();
    ada.json(&format!("resume {code}"));
    ada.json("exam");
    ada.json("123");

    fs::write(disk.join("video"), vec![0; 3 << 20]).unwrap_err();
    ada.json("menu");
    let mut newcomer = server.script();
    let new_code = newcomer.name("Bo");
    newcomer.win();
    let section = json!({"label": "B", "list": "Cy"}).to_string();
    for (request, body) in [
        ("POST /api/sections", &*section),
        ("POST /api/players/1/new-code", ""),
        ("DELETE /api/sections/1", ""),
    ] {
        let (status, body) = server.request(request, TOKEN, body);
        assert!(status == 503 && body.contains("the disk is full"), "{request}: {body}");
    }
    assert_eq!(ada.json("exam")["error"], "results_unwritable");

    let child = fs::read_to_string(format!("/proc/{shell}/task/{shell}/children")).unwrap();
    assert!(command("kill").arg(child.trim()).status().unwrap().success());
    eventually(|| {
        fs::read_to_string(format!("/proc/{shell}/task/{shell}/children")).unwrap().is_empty()
    });
    let file = server.folder.path().join("copy.db");
    fs::copy(disk.join("results.db"), &file).unwrap();
    let again = Server::spawn(&mut keeping(&file));
    let holds = again.json("/api/players")["results"]["holds"].take();
    assert_eq!(holds, json!({"classes": 1, "sections": 1, "students": 1, "games": 1, "exams": 1}));
    let name = |code: &str| again.script().json(&format!("resume {code}"))["name"].take();
    assert_eq!([name(code), name(&new_code)], ["Ada", "Bo"]);
}
