//! A start by a person: on a terminal, which `script` provides, with a stand-in for the browser.

use std::fs;
use std::io::Write;
use std::net::TcpListener;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;
use unicode_width::UnicodeWidthStr;

use crate::addresses::{in_own_network, ip};
use crate::support::*;

const PORTS: &str = "--listen 127.0.0.1:0 --web 127.0.0.1:0";

/// A folder with the program in it.
struct Laptop {
    folder: TempDir,
    browser: Opener,
}

impl Laptop {
    fn new() -> Self {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap();
        fs::hard_link(BINARY, folder.path().join("playline")).unwrap();
        Self { folder, browser: Opener::new() }
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    /// With a config file beside it, the program's folder has the results, wherever it is started.
    fn with_config(self, text: &str) -> Self {
        fs::create_dir_all(self.path("config")).unwrap();
        fs::write(self.path("config/playline.toml"), text).unwrap();
        self
    }

    fn shell(&self, line: &str) -> Command {
        let mut script = command("script");
        script.args(["-qec", line, "/dev/null"]).env("SHELL", "/bin/bash");
        script.env(
            "PATH",
            format!("{}:{}", self.folder.path().display(), self.browser.path_variable()),
        );
        script.env("DISPLAY", ":stand-in").env_remove("WAYLAND_DISPLAY");
        script
    }

    fn start(&self, flags: &str) -> Server {
        Server::spawn(&mut self.shell(&format!("exec playline {PORTS} {flags}"))).reading_screen()
    }

    fn error(&self, flags: &str) -> String {
        let output = run(&mut self.shell(&format!("exec playline {PORTS} {flags}")), b"");
        assert!(!output.status.success(), "{output:?}");
        String::from_utf8(output.stdout).unwrap()
    }
}

fn press(server: &Server, keys: &str) {
    server.process.stdin.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
}

fn stop(mut server: Server) {
    press(&server, "\x03");
    assert!(server.process.wait().unwrap().success());
}

fn redeem(server: &Server, link: &str) -> Value {
    server.post("/api/pass", json!({ "pass": link.split_once("#pass=").unwrap().1 }))
}

fn names(server: &Server, file: &Path) -> bool {
    server.banner.contains(file.to_str().unwrap())
}

#[test]
#[ignore = "needs script"]
fn the_opened_link_signs_in_once_and_enter_opens_another() {
    let laptop = Laptop::new();
    let server = laptop.start("");
    let link = laptop.browser.link(0);
    let (page, pass) = link.split_once("#pass=").unwrap();
    assert_eq!(page, format!("http://{}/teacher", server.web.unwrap()));
    assert_eq!(redeem(&server, &link), json!({ "token": TOKEN }));
    assert_eq!(redeem(&server, &link), json!({ "error": "unauthorized" }));
    press(&server, "\n");
    assert_eq!(redeem(&server, &laptop.browser.link(1)), json!({ "token": TOKEN }));

    server.join();
    let screen = server.banner.clone() + &server.log_until("connected").concat();
    assert!(screen.contains("Enter") && !screen.contains(pass) && !screen.contains(TOKEN));
}

#[test]
#[ignore = "needs script, unshare and ip"]
fn from_the_network_a_pass_is_neither_taken_nor_used_up() {
    if !in_own_network() {
        return;
    }
    ip("link set lo up\naddress add 192.0.2.1/32 dev lo\n");
    let laptop = Laptop::new();
    let mut server = laptop.start("--web 0.0.0.0:0");
    let link = laptop.browser.link(0);
    server.web.as_mut().unwrap().set_ip([192, 0, 2, 1].into());
    assert_eq!(redeem(&server, &link), json!({ "error": "unauthorized" }));
    assert_eq!(server.json("/api/server")["local_url"], Value::Null);
    server.web.as_mut().unwrap().set_ip([127, 0, 0, 1].into());
    assert_eq!(redeem(&server, &link), json!({ "token": TOKEN }));
}

#[test]
#[ignore = "needs script"]
fn nothing_opens_if_turned_off_or_behind_a_proxy_or_with_no_display() {
    let laptop = Laptop::new();
    for setting in
        ["PLAYLINE_OPEN_BROWSER=off", "PLAYLINE_PUBLIC_URL=https://a.example", "DISPLAY="]
    {
        let line = format!("{setting} exec playline {PORTS}");
        let server = Server::spawn(&mut laptop.shell(&line)).reading_screen();
        assert!(!server.banner.contains("Enter"), "{}", server.banner);
        server.join();
        stop(server);
    }
    assert!(laptop.browser.links().is_empty());
}

#[test]
#[ignore = "needs script"]
fn as_a_background_job_it_leaves_the_keyboard_to_the_shell() {
    let laptop = Laptop::new();
    // Nobody reads the line that is typed until the file `go` is there.
    let wait = "until [ -e go ]; do sleep 0.1; done";
    let line =
        format!("set -m; playline {PORTS} & {wait}; read -r it; echo got $it; kill %1; wait");
    let server = Server::spawn(&mut laptop.shell(&line)).reading_screen();
    press(&server, "ls\n");
    // A wrong pass takes a second, in which the server looks for Enter several times.
    laptop.browser.link(0);
    redeem(&server, "#pass=wrong");
    server.join();
    fs::write(server.folder.path().join("go"), "").unwrap();
    server.log_until("got ls");
}

#[test]
#[ignore = "needs script"]
fn results_are_kept_in_the_current_folder_unless_they_are_off() {
    let laptop = Laptop::new();
    let server = laptop.start("");
    assert!(names(&server, &server.folder.path().join("results.db")), "{}", server.banner);
    let server = laptop.start("--results off");
    assert_eq!(server.json("/api/players")["results"]["file"], Value::Null);
    assert_eq!(fs::read_dir(&server.folder).unwrap().count(), 0);
}

#[test]
#[ignore = "needs script"]
fn the_config_file_beside_the_program_brings_its_files_along() {
    let laptop = Laptop::new().with_config("lang = 'en'\nresults = 'term.db'");
    let line = format!("PLAYLINE_TEACHER_TOKEN= exec playline {PORTS}");
    let server = Server::spawn(&mut laptop.shell(&line)).reading_screen();
    assert!(server.banner.contains("is ready"), "{}", server.banner);
    assert!(["term.db", "playline-token.txt"].iter().all(|it| names(&server, &laptop.path(it))));
    let flagged = laptop.start("--results here.db");
    assert!(flagged.folder.path().join("here.db").exists());

    stop(server);
    let piped =
        Server::spawn(command(laptop.path("playline").to_str().unwrap()).args(ON_ANY_PORTS));
    assert!(names(&piped, &laptop.path("term.db")), "{}", piped.banner);
}

#[test]
#[ignore = "needs script"]
fn a_recent_class_goes_on_and_an_old_one_does_not() {
    let laptop = Laptop::new().with_config("");
    let class_and_games = |server: Server| {
        let (players, board) = (server.json("/api/players"), server.json("/api/board"));
        stop(server);
        [&players["class"], &board["games_finished"]].map(|it| it.as_u64().unwrap())
    };
    let server = laptop.start("");
    server.script().win();
    stop(server);
    assert_eq!(class_and_games(laptop.start("")), [1, 1]);

    let file = laptop.path("results.db");
    fs::copy("tests/fixtures/results-format-1.db", &file).unwrap();
    // Only the clock's own reading says how old a class is, so the fixture is moved to 1970.
    rusqlite::Connection::open(&file)
        .unwrap()
        .execute("UPDATE games SET finished_at = 9", [])
        .unwrap();
    let piped = Server::start(&["--results", file.to_str().unwrap()]);
    assert_eq!(piped.json("/api/board")["games_finished"], 4);
    let class = piped.json("/api/players")["class"].as_u64().unwrap();
    drop(piped);
    assert_eq!(class_and_games(laptop.start("")), [class + 1, 0]);
    assert_eq!(class_and_games(laptop.start("")), [class + 1, 0]);
}

#[test]
#[ignore = "needs script"]
fn a_second_start_on_the_same_file_says_why_it_stops() {
    let laptop = Laptop::new().with_config("");
    let _first = laptop.start("");
    let error = laptop.error("");
    assert!(error.contains("results.db") && error.contains("다른 playline 서버"), "{error}");
}

#[test]
#[ignore = "needs script"]
fn a_start_up_error_follows_lang() {
    let laptop = Laptop::new();
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    let busy = format!("--listen {}", taken.local_addr().unwrap());
    for (flags, korean, english) in [
        (&*busy, "이미 쓰고 있습니다", "is in use"),
        ("--results nowhere/a.db", "폴더가 없습니다", "there is no folder"),
        ("--max-players 0", "1부터 1000000까지의 정수", "a whole number from 1"),
    ] {
        let [ko, en] = ["", "--lang en"].map(|lang| laptop.error(&format!("{flags} {lang}")));
        assert!(ko.contains(korean) && !ko.contains(english), "{ko}");
        assert!(en.contains(english) && en.is_ascii(), "{en}");
    }
    let both = laptop.with_config("lang = en").error("");
    assert!(both.contains("곧은 따옴표") && both.contains("plain quotes"), "{both}");
}

#[test]
#[ignore = "needs script"]
fn the_log_tells_a_connections_life_within_80_columns() {
    let laptop = Laptop::new();
    let server = laptop.start("--secret 713 --open-browser off");
    let mut student = server.join();
    student.send("name 가나다라마바사아자차\n1\n123\n713\nquit\n");
    let log = server.log_until("disconnected");
    assert!(log.iter().all(|line| line.width() <= 80), "{log:#?}");
    let log: Vec<_> = log.iter().map(|line| line.split_once(' ').unwrap().1).collect();
    assert_eq!(
        log[..4],
        [
            "#1 127.0.0.1 connected online=1",
            "#1 가나다라마바사아자차 named",
            "#1 가나다라마바사아자차 game started baseball",
            "#1 가나다라마바사아자차 game finished baseball won moves=2",
        ]
    );
}
