//! Real clients. util-linux's `script` gives each a terminal.

use std::io::Write;
use std::process::Child;

use crate::support::*;

struct Terminal(Child);

impl Terminal {
    fn run(program: &str) -> Self {
        // `timeout` ends a read that would otherwise wait for ever.
        let mut terminal = Self(
            command("timeout")
                .args(["30", "script", "-qec", program, "/dev/null"])
                .spawn()
                .unwrap(),
        );
        terminal.until(MENU);
        terminal
    }

    fn connect(client: &str, server: &Server) -> Self {
        Self::run(&format!("exec {client} 127.0.0.1 {}", server.address.port()))
    }

    fn press(&mut self, keys: &str) {
        self.0.stdin.as_ref().unwrap().write_all(keys.as_bytes()).unwrap();
    }

    /// What the screen shows, which must be all UTF-8: a stray telnet command is not.
    fn until(&mut self, end: &str) -> String {
        String::from_utf8(read_until(self.0.stdout.as_mut().unwrap(), end))
            .unwrap()
            .replace('\r', "")
    }

    fn enter(&mut self, keys: &str, end: &str) -> String {
        self.press(&format!("{keys}\r"));
        self.until(end)
    }

    fn play_both_games(&mut self) {
        self.enter("야구", GUESS);
        assert_eq!(self.enter("123", GUESS), format!("123\n1스트라이크 1볼\n{GUESS}"));
        assert!(self.enter("719\x7f3", "입력하세요.").contains("3스트라이크"));
        self.enter("menu", MENU);
        self.enter("2", "> : ");
        loop {
            self.enter("묵", "/ 컴퓨터");
            self.until("\n");
            if self.until("\n").contains("승리!") {
                self.until(MENU);
                return;
            }
            self.until("> : ");
        }
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        drop(self.0.stdin.take());
        let _ = self.0.wait();
    }
}

#[test]
#[ignore = "needs telnet and script"]
fn telnet_finishes_both_games_and_ctrl_c_ends_it_cleanly() {
    let server = Server::start(&["--secret", "713", "--seed", "1"]);
    let mut terminal = Terminal::connect("telnet", &server);
    terminal.play_both_games();
    // Ctrl-\ mutes telnet until its timing mark is answered.
    terminal.press("\x1c");
    terminal.enter("1", GUESS);
    terminal.press("\x03");
    assert!(terminal.until("Connection closed").contains("게임 종료"));
    server.log_until("interrupted");
}

#[test]
#[ignore = "needs nc and script"]
fn nc_finishes_both_games() {
    let server = Server::start(&["--secret", "713", "--seed", "1"]);
    let mut terminal = Terminal::connect("nc", &server);
    terminal.play_both_games();
    terminal.enter("0", "게임 종료");
    terminal.press("\x03");
}

#[test]
#[ignore = "needs script"]
fn the_console_finishes_both_games_and_ctrl_c_ends_it_cleanly() {
    let mut terminal = Terminal::run(&format!("exec '{BINARY}' play --secret 713 --seed 1"));
    terminal.play_both_games();
    terminal.press("\x03");
    terminal.until("게임 종료");
    assert!(terminal.0.wait().unwrap().success());
}
