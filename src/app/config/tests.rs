use std::{fs, path};

use clap::{Command, CommandFactory};

use super::*;
use crate::net::listener::Endpoint;
use crate::session::Lang;

type Pairs<'a> = &'a [(&'a str, &'a str)];

fn read(flags: Pairs, file: &[u8]) -> Result<Config, String> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("lesson.toml");
    fs::write(&path, file).unwrap();
    let mut arguments = vec!["playline".into(), format!("--config={}", path.display())];
    arguments.extend(flags.iter().map(|(name, text)| format!("--{name}={text}")));
    // The developer's own variables must not count. `tests/server/start.rs` tries the environment.
    let command = with_settings::<Config>(Command::new("playline")).mut_args(|it| it.env(None));
    Config::gather(&Starter::default(), &command.get_matches_from(arguments))
        .map_err(|error| format!("{error:#}"))
}

#[test]
fn a_flag_beats_the_file_which_beats_the_default() {
    let seats = |flags, file| read(flags, file).unwrap().max_players;
    assert_eq!(seats(&[("max-players", "1")], b"max-players = 3"), 1);
    assert_eq!(seats(&[], b"max_players = '19,000'"), 19_000);
    assert_eq!(seats(&[], b""), 10_000);
}

#[test]
fn results_have_a_whole_path_unless_they_are_off() {
    let results = |flags, file| read(flags, file).unwrap().results;
    assert_eq!(results(&[], b""), path::absolute("results.db").ok());
    assert_eq!(results(&[("results", "OFF")], b""), None);
    assert_eq!(results(&[], b"results = false"), None);
}

#[test]
fn every_bad_setting_is_named_with_its_source_and_what_is_allowed() {
    for name in Config::command().get_arguments().map(|it| it.get_long().unwrap()) {
        for (error, source) in [
            (read(&[(name, "a\tb")], b""), format!("--{name}")),
            (read(&[], format!("{name} = \"a\tb\"").as_bytes()), "lesson.toml".into()),
        ] {
            let error = error.unwrap_err();
            assert!(error.starts_with(&format!("{name} is \"a\\tb\" in ")), "{error}");
            assert!(error.contains(&format!("{source}; it must be ")), "{error}");
        }
    }
    for (name, text, allowed) in [
        ("listen", "70000", "a port from 0 to 65535"),
        ("max-players", "0", "a whole number from 1 to 1000000"),
        ("idle-timeout", "-1", "a whole number from 0 to 31536000"),
        ("idle-timeout", "1,5", "a whole number"),
        ("secret", "112", "three different digits"),
        ("public-host", "a:80", "a host name"),
        ("public-url", "games.example", "an address such as https://"),
        ("public-url", "https://games.example/class", "an address such as https://"),
        ("public-url", "https://games.example:99999", "an address such as https://"),
        ("public-url", "https://ada@games.example", "an address such as https://"),
    ] {
        let error = read(&[(name, text)], b"").unwrap_err();
        assert!(error.contains(&format!("it must be {allowed}")), "{error}");
    }
}

#[test]
fn a_file_may_be_in_any_of_notepads_unicode_encodings() {
    let text = "# 수업\r\nlang = \"en\"\r\nresults = '결과.db'\r\n";
    let marked = format!("\u{feff}{text}");
    let utf16 =
        |bytes: fn(u16) -> [u8; 2]| marked.encode_utf16().flat_map(bytes).collect::<Vec<u8>>();
    for file in
        [text.into(), marked.clone().into(), utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]
    {
        let config = read(&[], &file).unwrap();
        assert_eq!((config.game.lang, config.results), (Lang::En, path::absolute("결과.db").ok()));
    }
}

#[test]
fn a_broken_file_names_its_cause() {
    for (file, cause) in [
        (&b"max-player = 3"[..], "\"max-player\" is not a setting"),
        (b"\nlang = en", "line 2"),
        (b"results = \"C:\\Users\"", "single"),
        (b"seed = 1\nmax-players = 1\nmax_players = 2", "set twice"),
        (b"max-players = 10.000", "max-players is given as float"),
        (b"l\0a\0", "save it as UTF-8"),
        (&encoding_rs::EUC_KR.encode("results = '결과.db'").0, "save it as UTF-8"),
    ] {
        let error = read(&[], file).unwrap_err();
        assert!(error.contains(cause) && error.contains("lesson.toml"), "{error}");
    }
}

#[test]
fn a_backslash_never_becomes_another_character() {
    for line in [
        r#"results = "\results.db""#,
        r#"results = "D:\x2026.db""#,
        r#"results = "D:\u2026.db""#,
        r#"results = "D:\\lessons\new.db""#,
        r#"results = "\\nas\results.db""#,
        r#"results = """D:\x2026.db""""#,
        r#"token-file = "\token.txt""#,
    ] {
        let error = read(&[], line.as_bytes()).unwrap_err();
        assert!(error.contains(&format!("{line} has a backslash")), "{error}");
        assert!(error.contains("single quotes") && error.contains("lesson.toml"), "{error}");
    }
    for line in [
        r"results = 'D:\x2026.db'",
        r#"results = "D:\\x2026.db""#,
        "# 수업\nresults = \"D:\\\\x2026.db\" # was \"C:\\old.db\"",
    ] {
        let results = read(&[], line.as_bytes()).unwrap().results;
        assert_eq!(results, path::absolute(r"D:\x2026.db").ok(), "{line}");
    }
}

#[test]
fn the_web_port_stays_on_the_games_address() {
    let local = |port| Endpoint { ip: "127.0.0.1".parse().ok(), port };
    let web = |value| read(&[("listen", "127.0.0.1:9"), ("web", value)], b"").unwrap().web();
    assert_eq!([web("8080"), web("OFF")], [Web::Chosen(local(8080)), Web::Off]);
    assert_eq!(read(&[("listen", "localhost:9")], b"").unwrap().web(), Web::Default(local(7080)));
    assert_eq!(read(&[("listen", "0")], b"").unwrap().listen, Endpoint { ip: None, port: 0 });
}

#[test]
fn a_public_url_ends_in_one_slash() {
    for (text, url) in [
        ("https://games.example", "https://games.example/"),
        ("HTTP://games.example:8080/", "http://games.example:8080/"),
        ("https://[2001:db8::5]", "https://[2001:db8::5]/"),
    ] {
        assert_eq!(read(&[("public-url", text)], b"").unwrap().public_url.unwrap(), url);
    }
}

#[test]
fn the_shipped_file_and_the_manual_agree_with_the_settings() {
    let shipped = include_str!("../../../config/playline.toml");
    let manual = include_str!("../../../docs/settings.md");
    assert!(shipped.is_ascii(), "so that it reads the same in whichever encoding it is saved");
    for setting in Config::command().get_arguments() {
        let name = setting.get_long().unwrap();
        let default = setting.get_default_values().first().and_then(|it| it.to_str());
        let example =
            shipped.lines().find_map(|line| line.strip_prefix(&format!("#{name} = "))).expect(name);
        assert!(default.is_none_or(|default| default == example.trim_matches('"')), "{name}");
        read(&[], format!("{name} = {example}").as_bytes()).unwrap();
        assert!(manual.contains(&format!("`--{name}`")), "{name}");
    }
}
