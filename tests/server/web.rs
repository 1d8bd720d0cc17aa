//! The web port's doors and limits. `tests/browser` tries the pages themselves.

use std::net::TcpStream;
use std::time::Duration;

use serde_json::Value;
use tungstenite::protocol::CloseFrame;
use tungstenite::{ClientRequestBuilder, Message, WebSocket};

use crate::support::*;

type Socket = WebSocket<TcpStream>;

fn connect(
    server: &Server,
    build: impl Fn(ClientRequestBuilder) -> ClientRequestBuilder,
) -> Result<Socket, String> {
    let stream = TcpStream::connect(server.web.unwrap()).unwrap();
    stream.set_read_timeout(Some(PATIENCE)).unwrap();
    let request =
        ClientRequestBuilder::new(format!("ws://{}/ws", server.web.unwrap()).parse().unwrap());
    tungstenite::client(build(request), stream)
        .map(|(socket, _)| socket)
        .map_err(|error| error.to_string())
}

fn plain(server: &Server) -> Socket {
    connect(server, |request| request).unwrap()
}

fn text(socket: &mut Socket) -> String {
    let Message::Text(text) = socket.read().unwrap() else { panic!("not text") };
    text.to_string()
}

fn ask(socket: &mut Socket, line: &str) -> String {
    socket.send(line.into()).unwrap();
    text(socket)
}

fn close_reason(socket: &mut Socket) -> String {
    let Message::Close(Some(frame)) = socket.read().unwrap() else { panic!("not a close") };
    frame.reason.to_string()
}

#[test]
fn a_websocket_has_the_same_dialogue_seats_and_limits() {
    let server = Server::start(&["--secret", "713", "--max-players", "1"]);
    let mut socket = plain(&server);
    assert!(text(&mut socket).ends_with(MENU));
    assert!(ask(&mut socket, "1\r\n").ends_with(GUESS));
    assert_eq!(ask(&mut socket, "145\n671"), format!("1볼\r\n{GUESS}"));
    assert_eq!(text(&mut socket), format!("2볼\r\n{GUESS}"));
    assert_eq!(ask(&mut socket, ""), GUESS);
    assert!(ask(&mut socket, &"1".repeat(4096)).contains("256"));
    assert!(ask(&mut socket, "cp949").contains("utf8"));

    let mut refused = plain(&server);
    assert!(text(&mut refused).contains("full"));
    assert_eq!(close_reason(&mut refused), "server_full");

    assert!(ask(&mut socket, &"1".repeat(4097)).contains("WebSocket은 4 KiB"));
    let too_big = CloseFrame { code: 1009.into(), reason: "endless_line".into() };
    assert_eq!(socket.read().unwrap(), Message::Close(Some(too_big)));
}

/// What is asked for here would fit in the send buffer of a download.
#[cfg(target_os = "linux")]
#[test]
fn a_websocket_that_is_not_read_is_closed() {
    let server = Server::start(&[]);
    let stream = socket2::Socket::new(socket2::Domain::IPV4, socket2::Type::STREAM, None).unwrap();
    stream.set_recv_buffer_size(4096).unwrap();
    stream.connect(&server.web.unwrap().into()).unwrap();
    let (mut socket, _) =
        tungstenite::client("ws://localhost/ws", TcpStream::from(stream)).unwrap();
    text(&mut socket);
    let helps = 120_000 / ask(&mut socket, "help").len();
    socket.send("help\n".repeat(helps).into()).unwrap();
    let log = server.log_until("the client has stopped reading");
    assert_eq!(server.metric("players"), 1, "{log:#?}");
    server.log_until("not_reading");
}

#[test]
fn the_play_page_gets_its_whole_screen_in_one_message_and_no_running_secret() {
    let server = Server::start(&["--secret", "713"]);
    let view = |socket: &mut Socket| serde_json::from_str::<Value>(&text(socket)).unwrap();
    let mut first = connect(&server, |it| it.with_sub_protocol("playline.view")).unwrap();
    let code = view(&mut first)["player"]["code"].as_str().unwrap().to_owned();
    first.send("baseball\n123".into()).unwrap();
    view(&mut first);
    let running = serde_json::json!({
        "kind": "baseball", "clues": [{ "guess": "123", "strikes": 1, "balls": 1 }], "moves": 1,
        "hint": null, "moves_before_hint": null, "ranked": false, "practice": false,
        "outcome": null, "secret": null,
    });
    assert_eq!(view(&mut first)["screen"], running);
    first.send(Message::binary("713")).unwrap();
    assert_eq!(view(&mut first)["screen"], running);
    first.send("713".into()).unwrap();
    let won = view(&mut first)["screen"].take();
    assert_eq!((&won["outcome"], &won["secret"]), (&"won".into(), &"713".into()));

    let mut second = connect(&server, |it| {
        it.with_sub_protocol("playline.view").with_sub_protocol(format!("code.{code}"))
    })
    .unwrap();
    assert_eq!(view(&mut second)["screen"], won);
    assert_eq!(close_reason(&mut first), "replaced");

    let mut foreign = connect(&server, |it| {
        it.with_sub_protocol("playline.view").with_header("Origin", "http://elsewhere.example")
    })
    .unwrap();
    assert_eq!(close_reason(&mut foreign), "foreign_origin");
}

#[test]
fn a_look_at_a_code_tells_who_plays_where_and_takes_no_seat() {
    let server = Server::start(&[]);
    let look = |code: &str, tab: u64| {
        let question = serde_json::json!({ "code": code, "tab": tab }).to_string();
        let (status, body) = server.request("POST /api/holder", "", &question);
        assert_eq!(status, 200);
        body
    };
    let ada = |online: bool, elsewhere: bool| {
        let rest = r#""under_way":null,"class":1,"class_is_running":true"#;
        format!(r#"{{"name":"Ada","online":{online},"elsewhere":{elsewhere},{rest}}}"#)
    };
    let mut page =
        connect(&server, |it| it.with_sub_protocol("playline.view").with_sub_protocol("tab.7"))
            .unwrap();
    text(&mut page);
    let view: Value = serde_json::from_str(&ask(&mut page, "name Ada")).unwrap();
    let code = view["player"]["code"].as_str().unwrap();
    assert_eq!(look(code, 7), ada(true, false));
    assert_eq!(look(code, 8), ada(true, true));
    assert!(ask(&mut page, "").contains("Ada"));

    let mut terminal = server.script();
    terminal.json(&format!("resume {code}"));
    assert_eq!(close_reason(&mut page), "replaced");
    assert_eq!(look(code, 7), ada(true, true));
    drop(terminal);
    eventually(|| look(code, 7) == ada(false, true));

    let asked = std::time::Instant::now();
    assert_eq!(look("AAAAA-AAAAA", 7), "null");
    assert!(asked.elapsed() >= Duration::from_secs(1));
}

#[test]
fn a_guest_on_the_page_comes_back_with_their_code_to_a_full_room() {
    let server = Server::start(&["--secret", "713", "--max-players", "1"]);
    let view = |socket: &mut Socket| serde_json::from_str::<Value>(&text(socket)).unwrap();
    let mut first = connect(&server, |it| it.with_sub_protocol("playline.view")).unwrap();
    let code = view(&mut first)["player"]["code"].as_str().unwrap().to_owned();
    ask(&mut first, "1");
    ask(&mut first, "123");
    let offer = |request: ClientRequestBuilder| {
        request.with_sub_protocol("playline.view").with_sub_protocol(format!("code.{code}"))
    };
    let mut second = connect(&server, offer).unwrap();
    assert_eq!(view(&mut second)["screen"]["moves"], 1);
    assert_eq!(close_reason(&mut first), "replaced");
}

#[test]
fn a_websocket_from_another_origin_is_refused() {
    let server = Server::start(&[]);
    let from =
        |origin: &str| connect(&server, |request| request.with_header("Origin", origin)).map(drop);
    assert_eq!(from(&format!("http://{}", server.web.unwrap())), Ok(()));
    for origin in ["http://other.example", "null", "http://127.0.0.1:1"] {
        assert!(from(origin).unwrap_err().contains("403"), "{origin}");
        let logged = server.log_until("another origin").pop().unwrap();
        let both = format!(r#"origin="{origin}" host="{}""#, server.web.unwrap());
        assert!(logged.contains(&both), "{logged}");
    }
}

#[test]
fn pages_carry_a_policy_and_requests_have_limits() {
    let server = Server::start(&[]);
    for path in ["/", "/board", "/teacher", "/healthz"] {
        let answer = server.http(&format!("GET {path} HTTP/1.0\r\n\r\n"));
        assert!(
            answer.starts_with("HTTP/1.0 200")
                && answer.contains("content-security-policy: default-src 'self'"),
            "{path}"
        );
    }
    assert!(
        server
            .http(&format!("GET / HTTP/1.1\r\nCookie: {}\r\n\r\n", "a".repeat(40_000)))
            .contains(" 431 ")
    );
    assert_eq!(server.request("POST /api/announce", TOKEN, &"a".repeat(9000)).0, 413);
}

#[test]
fn holding_every_http_connection_locks_nobody_out() {
    let server = Server::start(&[]);
    let mut held: Vec<_> =
        (0..2100).map(|_| TcpStream::connect(server.web.unwrap()).unwrap()).collect();
    assert_eq!(server.get("/healthz"), "ok\n");
    let mut oldest = Client::new(held.remove(0));
    oldest.stream().set_read_timeout(Some(Duration::from_secs(5))).unwrap();
    assert_eq!(oldest.rest(), "");
}

#[test]
fn metrics_count_and_hold_no_players_text() {
    let server = Server::start(&["--secret", "123"]);
    let mut client = server.script();
    client.name("Ada");
    client.json("Grace");
    client.win();
    assert_eq!(server.metric("players"), 1);
    client.json("quit");
    for (name, value) in [
        ("players", 0),
        ("replies_total", 7),
        (r#"games_total{game="baseball",outcome="won"}"#, 1),
        (r#"refused_lines_total{reason="unknown_game"}"#, 1),
        (r#"disconnects_total{reason="quit"}"#, 1),
        (r#"refusals_total{reason="server_full"}"#, 0),
        ("log_lines_dropped_total", 0),
    ] {
        assert_eq!(server.metric(name), value, "{name}");
    }
    assert!(["Ada", "Grace"].iter().all(|text| !server.get("/metrics").contains(text)));
}
