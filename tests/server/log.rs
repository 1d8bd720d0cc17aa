//! What the log tells a teacher, and what it never tells the room.

use serde_json::{Value, json};

use crate::support::*;

fn logging(filter: &str, flags: &[&str]) -> Server {
    Server::spawn(serve(flags).args(["--log-format", "json"]).env("RUST_LOG", filter)).reading_log()
}

fn log_until(server: &Server, text: &str) -> Vec<Value> {
    server.log_until(text).iter().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn fields(log: &[Value]) -> Vec<Value> {
    log.iter().map(|line| line["fields"].clone()).collect()
}

#[test]
fn debug_follows_a_connection_by_name() {
    let server = logging("debug", &["--seed", "1"]);
    let mut client = server.join();
    client.ask("name 홍길동", MENU);
    client.ask("야구", GUESS);
    server.log_until("introduction");
    client.send(b"123\n1 2\n\xff\xfd\x01\xb9\xac\nquit\n");
    let mut log = log_until(&server, "disconnected");
    log.retain(|line| line["level"] == "DEBUG");
    let answer = |reply: &str, detail: &str| json!({"message": "answer out", "reply": reply, "detail": detail, "prompt": "guess"});
    assert_eq!(
        fields(&log)[..7],
        [
            json!({"message": "line in", "line": "123"}),
            answer("moved", "0S 1B"),
            json!({"message": "line in", "line": "# #"}),
            answer("refused", "too_short"),
            json!({"message": "telnet option", "received": "DO ECHO", "sent": "WONT ECHO"}),
            json!({"message": "line in, undecodable", "charset": "utf8", "hex": "b9 ac"}),
            answer("refused", "undecodable"),
        ]
    );
    let peer = client.stream().local_addr().unwrap().to_string();
    assert!(log.iter().all(|line| line["span"]["peer"] == *peer), "{log:#?}");
    assert!(log.iter().all(|line| line["span"]["player"] == "홍길동"), "{log:#?}");
}

#[test]
fn trace_shows_each_read_and_what_waits() {
    let server = logging("trace", &[]);
    let mut client = server.join();
    server.log_until("greeting");
    // As Java's writeUTF sends it.
    client.send(b"\x00\x011");
    assert_eq!(
        fields(&log_until(&server, "waiting")),
        [
            json!({"message": "read", "count": 3, "bytes": r"\x00\x01#"}),
            json!({"message": "waiting for a line end", "count": 1, "bytes": "#"}),
        ]
    );
}

/// Every way in which `secret` can be sent: in either width and character set, and broken.
fn spellings(secret: &str) -> Vec<Vec<u8>> {
    let widen = |c: char| char::from_u32(u32::from(c) + 0xfee0).unwrap();
    let wide: String = secret.chars().map(widen).collect();
    let cp949 = encoding_rs::EUC_KR.encode(&wide).0.into_owned();
    let whole = [secret.into(), secret.to_lowercase().into(), wide.into_bytes(), cp949];
    let broken = whole.clone().map(|bytes| [b"\xb9", &bytes[..], b"\xb9"].concat());
    [whole, broken].concat()
}

#[test]
fn no_level_shows_a_code_the_token_or_the_fixed_secret() {
    let server = logging("trace", &["--secret", "713"]);
    let mut client = server.script();
    let code = client.name("Ada");
    server.log_until(r#""reply":"named""#);
    let mut log = Vec::new();
    for spelling in [&code, TOKEN, "713"].into_iter().flat_map(spellings) {
        for start in ["menu\n1\n", "resume ", "resme "] {
            client.send(start);
            // Split over reads: each part is logged before the next is sent.
            for part in spelling.chunks(spelling.len().div_ceil(2)) {
                client.send(part);
                log.extend(log_until(&server, "waiting for a line end"));
            }
            // A wrong code would cost a second.
            client.send(if start == "resume " { &b"\xff\xf8\n"[..] } else { b"\n" });
        }
    }
    client.send(format!("resume {code}\nmenu\n1\n712\nhint\n7 1 3\nreview\nquit\n"));
    log.extend(log_until(&server, "disconnected"));

    // Whatever quotes the client is a shape, a command of this test, or its one stray byte.
    for fields in fields(&log) {
        for (key, value) in fields.as_object().unwrap() {
            let text = value.as_str().unwrap_or_default();
            let is_shape =
                text.replace(r"\n", "").replace(r"\xff", "").chars().all(|c| "#*? ".contains(c));
            let is_safe = match key.as_str() {
                "line" => is_shape || ["menu", "1", "hint", "review", "quit"].contains(&text),
                "bytes" => is_shape,
                "hex" => ["", "b9"].contains(&text),
                _ => ![&code, TOKEN, "713"].iter().any(|secret| text.contains(secret)),
            };
            assert!(is_safe, "{fields}");
        }
    }
}

#[test]
fn a_hint_is_not_logged_since_it_can_be_the_secret() {
    let server = logging("trace", &["--seed", "1"]);
    let mut client = server.script();
    client.json("1");
    server.log_until("introduction");
    client.json("hint");
    assert_eq!(
        fields(&log_until(&server, "answer out")).last(),
        Some(&json!({"message": "answer out", "reply": "hint", "prompt": "guess"}))
    );
}

#[test]
fn no_guess_is_logged_while_a_race_runs() {
    let server = logging("debug", &["--seed", "1"]);
    let mut client = server.script();
    client.name("Ada");
    server.post("/api/race", json!({"games": 2, "seconds": 600}));
    client.json("race");
    server.log_until("race_entered");
    assert!(client.json("123")["strikes"].is_u64());
    assert_eq!(log_until(&server, "line in").last().unwrap()["fields"]["line"], "###");
}

#[test]
fn a_filter_picks_one_player_or_one_address() {
    let debug_lines = |filter: &str| {
        let server = logging(filter, &[]);
        let [mut first, mut second] = [server.script(), server.script()];
        first.name("홍 길동");
        second.name("Ada");
        first.json("score");
        second.json("top");
        second.json("quit");
        let lines = fields(&log_until(&server, "disconnected"));
        lines.iter().filter_map(|it| it["line"].as_str()).collect::<Vec<_>>().join(",")
    };
    assert_eq!(debug_lines("[{player=홍 길동}]=debug"), "score");
    assert_eq!(debug_lines("[{player=Ada}]=trace"), "top,quit");
    assert_eq!(debug_lines("[{id=2}]=debug"), "json,**** ***,top,quit");
    assert_eq!(debug_lines("[{peer=127.0.0.1:.*}]=debug").split(',').count(), 7);
    assert_eq!(debug_lines("[{peer=127.0.0.2:.*}]=debug"), "");
}

#[test]
fn a_filter_picks_a_player_whose_name_is_a_number() {
    let server = logging("[{player=10315}]=debug", &[]);
    let mut clients = ["110315", "103150", "10315"].map(|name| {
        let mut client = server.script();
        client.name(name);
        client.json("score");
        client
    });
    clients[2].json("quit");
    let mut log = log_until(&server, "disconnected");
    log.retain(|line| line["fields"]["line"] == "score");
    assert_eq!(Vec::from_iter(log.iter().map(|line| &line["span"]["player"])), ["10315"]);
}

#[test]
fn a_filter_meant_for_another_program_silences_nothing() {
    for filter in ["warning", "myapp=debug"] {
        let server = logging(filter, &[]);
        server.join();
        server.log_until("connected");
    }
}
