//! `examples/line_server.rs`, beside the real server.

#[expect(dead_code, reason = "its `main` is for the command line")]
#[path = "../../examples/line_server.rs"]
mod line_server;

use std::net::{SocketAddr, TcpStream};
use std::thread;

use rand::SeedableRng;
use rand::rngs::Xoshiro256PlusPlus;
use serde_json::json;

use crate::support::*;

/// Runs the example on a thread, with the games that `--seed 1` gives.
pub fn start() -> SocketAddr {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build().unwrap();
    let listener = runtime.block_on(tokio::net::TcpListener::bind("127.0.0.1:0")).unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || {
        runtime.block_on(line_server::serve(listener, Xoshiro256PlusPlus::seed_from_u64(1)))
    });
    address
}

fn connect(address: SocketAddr) -> Client {
    Client::new(TcpStream::connect(address).unwrap())
}

#[test]
fn it_answers_every_move_as_the_real_server_does() {
    let (small, real) = (start(), Server::start(&["--seed", "1"]));
    let every_guess: String =
        playline::game::baseball::Inning::all().iter().map(|guess| format!("{guess}\n")).collect();
    let throws = "2\n1\n묵\n3\nx\n2\n".repeat(30);
    let overlong = "1".repeat(300);
    for (format, wins) in [
        ("ko", ["3스트라이크", "사용자의 승리!", "컴퓨터의 승리!"]),
        ("en", ["3 strikes", "You win!", "The computer wins!"]),
        ("json", [r#""strikes":3"#, r#""winner":"player""#, r#""winner":"computer""#]),
    ] {
        let lines = format!(
            "{format}\n1\n112\n{overlong}\n{every_guess}review\nmenu\n1\n123\nhistory\ngiveup\n\
             menu\n2\n{throws}quit\n"
        );
        let [from_small, from_real] = [small, real.address].map(|address| {
            let mut client = connect(address).greeted();
            client.send(&lines);
            client.rest()
        });
        assert_eq!(from_small, from_real);
        assert!(wins.iter().all(|win| from_small.contains(win)), "{from_small}");
    }
}

#[test]
fn it_offers_no_command_that_needs_a_classroom_and_says_so_if_one_comes() {
    let mut client = connect(start());
    let offers = client.until(MENU) + &client.ask("help", MENU);
    for command in ["name", "name Ada", "resume 34679-34679", "score", "top", "race", "exam"] {
        assert!(!offers.contains(command), "{offers}");
        assert!(client.ask(command, MENU).starts_with("[ERROR] 교실이"), "{command}");
    }
    client.ask("1", GUESS);
    assert!(!client.ask("hint", GUESS).contains("순위"));
    client.ask("json", "}\r\n");
    assert_eq!(client.json("exam"), json!({"state": "guess", "error": "needs_classroom"}));
    let commands = client.json("help")["commands"].take();
    for command in commands.as_array().unwrap().iter().filter(|&command| command != "quit") {
        client.send(format!("json\n{}\n", command.as_str().unwrap()));
    }
    client.send("json\nquit\n");
    assert!(!client.until("closed").contains("needs_classroom"));
}
