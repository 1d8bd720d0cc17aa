//! Starting, logging and stopping.

use std::net::{Ipv6Addr, TcpListener, TcpStream};

use serde_json::json;

use crate::support::*;

#[test]
fn the_banner_says_what_to_write_and_keeps_the_secrets() {
    let server =
        Server::start(&["--public-host", "class.example", "--secret", "713", "--lang", "en"]);
    let (port, web) = (server.address.port(), server.web.unwrap().port());
    // The folder's name and the ports are random, and any of them could hold the digits 713.
    let folder = server.folder.path().file_name().unwrap().to_str().unwrap();
    let banner = server.banner.replace(folder, "FOLDER");
    let banner = banner.replace(&port.to_string(), "PORT").replace(&web.to_string(), "WEB");
    for part in [
        "telnet class.example PORT",
        "nc class.example PORT",
        "http://class.example:WEB/board",
        "fixed",
        "The teacher's page: http://127.0.0.1:WEB/teacher",
        "From another machine: http://class.example:WEB/teacher",
        "results.db",
    ] {
        assert!(banner.contains(part), "{banner}");
    }
    assert!(!banner.contains("713") && !banner.contains(TOKEN));
}

#[test]
fn a_bare_port_listens_on_ipv4_and_on_ipv6_where_there_is_any() {
    let server = Server::start(&["--listen", "0"]);
    server.join();
    assert!(server.log_until("connected")[0].contains("peer=127.0.0.1:"));
    let has_ipv6 = TcpListener::bind((Ipv6Addr::LOCALHOST, 0)).is_ok();
    assert_eq!(TcpStream::connect((Ipv6Addr::LOCALHOST, server.address.port())).is_ok(), has_ipv6);
}

#[test]
fn a_busy_port_says_what_to_do() {
    let taken = TcpListener::bind("127.0.0.1:0").unwrap();
    for flag in ["--listen", "--web"] {
        let message = failure(&mut serve(&[flag, &taken.local_addr().unwrap().to_string()]));
        assert!(message.contains("is in use") && message.contains(flag), "{message}");
    }
    let port = taken.local_addr().unwrap().port().to_string();
    assert!(failure(&mut serve(&["--listen", &port])).contains("is in use"));
}

#[test]
fn a_bad_setting_gets_one_message() {
    let message = failure(serve(&[]).env("PLAYLINE_LANG", "fr"));
    assert_eq!(
        message,
        "playline: lang is \"fr\" in the environment variable PLAYLINE_LANG; it must be ko or en\n"
    );
    assert_eq!(
        failure(&mut serve(&["--max-players", "-1"])),
        "playline: max-players is \"-1\" in the flag --max-players; it must be a whole number from 1 to 1000000\n"
    );
    let mut no_token = serve(&["--token-file", "nowhere/token.txt"]);
    let message = failure(no_token.env_remove("PLAYLINE_TEACHER_TOKEN"));
    assert!(message.contains("token.txt") && message.contains("--token-file"), "{message}");
    assert!(failure(&mut serve(&["--config", "missing.toml"])).contains("missing.toml"));
    let message = failure(serve(&[]).env("PLAYLINE_TEACHER_TOKEN", "tiny"));
    assert!(
        message.contains("PLAYLINE_TEACHER_TOKEN")
            && message.contains("16")
            && !message.contains("tiny")
    );
}

#[test]
fn a_time_zone_that_does_not_exist_stops_the_start() {
    for zone in ["KST", "Asia/Seuol", "+09:00"] {
        let folder = tempfile::tempdir().unwrap();
        let message = failure(serve(&[]).env("TZ", zone).current_dir(&folder));
        assert!(message.contains(&format!("TZ is \"{zone}\"")), "{message}");
        assert!(message.contains("Asia/Seoul"), "{message}");
        assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 0, "nothing is made");
    }
    for zone in ["KST-9", "EST5EDT,M3.2.0,M11.1.0", "UTC", ""] {
        Server::spawn(serve(&[]).env("TZ", zone));
    }
    Server::spawn(serve(&[]).env_remove("TZ"));
}

#[test]
fn the_config_file_is_found_in_the_current_folder() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::create_dir(folder.path().join("config")).unwrap();
    std::fs::write(folder.path().join("config/playline.toml"), "lang = 'en'").unwrap();
    assert!(
        run(command(BINARY).arg("play").current_dir(&folder), b"").stdout.starts_with(b"Welcome")
    );
}

#[test]
fn a_variable_comes_between_a_flag_and_the_file() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("lesson.toml"), "secret = 345").unwrap();
    for (flags, variable, secret) in
        [(&["--secret", "123"][..], "234", "123"), (&[], "234 ", "234"), (&[], "", "345")]
    {
        let mut play = command(BINARY);
        play.arg("play").args(flags).current_dir(&folder);
        play.env("PLAYLINE_CONFIG", "lesson.toml").env("PLAYLINE_SECRET", variable);
        let output = run(&mut play, format!("1\n{secret}\n").as_bytes());
        assert!(String::from_utf8_lossy(&output.stdout).contains("3스트라이크"), "{output:?}");
    }
}

#[test]
fn every_setting_has_a_variable_that_is_named_when_it_is_bad() {
    let shipped = include_str!("../../config/playline.toml").lines();
    let names = shipped.filter_map(|line| line.strip_prefix('#')?.split_once(" = "));
    let names: Vec<_> = names.map(|(name, _)| name).filter(|name| !name.contains(' ')).collect();
    assert!(names.contains(&"max-players"));
    for name in names {
        let variable = format!("PLAYLINE_{}", name.to_uppercase().replace('-', "_"));
        let message = failure(command(BINARY).env(&variable, "a\tb"));
        let start =
            format!("{name} is \"a\\tb\" in the environment variable {variable}; it must be ");
        assert!(message.contains(&start), "{message}");
    }
}

#[test]
fn a_default_file_that_cannot_be_used_stops_the_start() {
    let first = Server::start(&[]);
    let message = failure(serve(&[]).current_dir(&first.folder));
    assert!(message.contains("results.db") && message.contains("in use"), "{message}");

    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("results.db");
    std::fs::write(&file, "not a database").unwrap();
    assert!(failure(serve(&[]).current_dir(&folder)).contains("results.db"));
    assert_eq!(std::fs::read(file).unwrap(), b"not a database");
}

#[test]
fn started_by_a_program_it_keeps_results_and_takes_no_pass() {
    let server = Server::start(&["--results", "off"]);
    assert_eq!(std::fs::read_dir(&server.folder).unwrap().count(), 0);
    let server = Server::start(&[]);
    assert!(server.folder.path().join("results.db").exists());
    assert_eq!(server.request("POST /api/pass", "", r#"{"pass":""}"#).0, 401);
}

#[test]
fn a_body_that_needs_no_token_refuses_a_key_that_it_does_not_know() {
    let server = Server::start(&[]);
    for (route, body) in [
        ("POST /api/pass", r#"{"pass": "", "pas": ""}"#),
        ("POST /api/holder", r#"{"code": "", "tab": 1, "tabs": 2}"#),
    ] {
        assert_eq!(server.request(route, "", body).0, 422, "{route}");
    }
}

#[test]
fn the_loopback_address_is_told_unless_a_proxy_stands_between() {
    let server = Server::start(&["--web", "0"]);
    let local_url = format!("http://{}/", server.web.unwrap());
    assert_eq!(server.json("/api/server"), json!({ "local_url": local_url }));
    let server = Server::start(&["--public-url", "https://games.example", "--lang", "en"]);
    assert!(server.json("/api/server")["local_url"].is_null());
    for route in ["GET /api/server", "POST /api/bots"] {
        assert!(server.http(&format!("{route} HTTP/1.0\r\n\r\n")).starts_with("HTTP/1.0 401"));
    }
}

#[test]
fn one_rehearsal_at_a_time_fills_the_room() {
    let server = Server::start(&[]);
    assert_eq!(server.post("/api/bots", json!({})), json!({ "players": 30, "seconds": 60 }));
    assert_eq!(server.post("/api/bots", json!({})), json!({ "error": "bots_running" }));
    eventually(|| server.metric("players") == 30);
}

#[test]
fn a_slash_after_a_pages_name_leads_to_the_page() {
    let server = Server::start(&[]);
    for (path, page) in [("/teacher/", "/teacher"), ("/board/?lang=en", "/board?lang=en")] {
        let answer = server.http(&format!("GET {path} HTTP/1.0\r\n\r\n"));
        assert_eq!((&answer[9..12], header(&answer, "location")), ("308", Some(page)));
    }
}

#[test]
fn only_a_class_list_may_be_long() {
    let server = Server::start(&[]);
    let is_too_long = |path: &str, bytes: usize| {
        let head = format!("POST {path} HTTP/1.0\r\nContent-Length: {bytes}\r\n\r\n");
        &server.http(&head)[9..12] == "413"
    };
    assert!(!is_too_long("/api/sections", 1 << 20));
    assert!(is_too_long("/api/sections", (1 << 20) + 1) && is_too_long("/api/pass", 9_000));
}

#[cfg(unix)]
mod unix {
    use std::os::unix::fs::PermissionsExt;

    use rustix::process::Signal;

    use super::*;

    #[test]
    fn either_signal_says_goodbye_and_exits_zero() {
        for signal in [Signal::INT, Signal::TERM] {
            let mut server = Server::start(&[]);
            let (mut person, mut script) = (server.join(), server.script());
            server.signal(signal);
            assert!(person.rest().ends_with(GOODBYE));
            assert_eq!(script.rest(), "{\"state\":\"closed\",\"error\":\"shutdown\"}\r\n");
            drop((person, script));
            assert!(server.process.wait().unwrap().success());
        }
    }

    #[test]
    fn it_starts_under_128_files_and_fills_every_seat() {
        let mut limited = command("sh");
        limited.args(["-c", "ulimit -n 128 && exec \"$@\"", "sh", BINARY]).args(ON_ANY_PORTS);
        let server = Server::spawn(&mut limited);
        assert!(server.banner.contains("최대 78명"), "{}", server.banner);
        let _players: Vec<_> = (0..78).map(|_| server.join()).collect();
        assert!(Client::new(TcpStream::connect(server.address).unwrap()).rest().contains("full"));
        assert_eq!(server.json("/api/board")["online"], 78);
    }

    #[test]
    #[cfg(target_os = "linux")]
    fn past_a_file_size_limit_it_goes_on_and_saves_once_it_can() {
        use rustix::process::{Pid, Resource, Rlimit, prlimit};

        let mut server = Server::start(&["--results", "class.db"]);
        let pid = Pid::from_child(&server.process);
        let limit =
            |current| prlimit(Some(pid), Resource::Fsize, Rlimit { current, maximum: None });
        limit(Some(1)).unwrap();
        server.script().win();
        server.log_until("cannot write results");
        limit(None).unwrap();
        server.signal(Signal::TERM);
        assert!(server.process.wait().unwrap().success());
        let file = server.folder.path().join("class.db");
        let again = Server::start(&["--results", file.to_str().unwrap()]);
        assert_eq!(again.json("/api/board")["games_finished"], 1);
    }

    #[test]
    fn a_generated_token_is_in_a_private_file_and_lasts() {
        let first = Server::spawn(serve(&[]).env_remove("PLAYLINE_TEACHER_TOKEN"));
        let file = first.folder.path().join("playline-token.txt");
        let token = std::fs::read_to_string(&file).unwrap().trim().to_owned();
        assert_eq!(file.metadata().unwrap().permissions().mode() & 0o777, 0o600);
        assert!(first.banner.contains("playline-token.txt") && !first.banner.contains(&token));
        let second = Server::spawn(
            serve(&["--token-file", file.to_str().unwrap()]).env_remove("PLAYLINE_TEACHER_TOKEN"),
        );
        assert_eq!(second.request("GET /api/players", &token, "").0, 200);
    }
}
