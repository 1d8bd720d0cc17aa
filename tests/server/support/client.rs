use std::io::{BufReader, Read, Write};
use std::net::TcpStream;

use playline::game::baseball::{Clue, Inning, Score};
use serde_json::Value;

use super::PATIENCE;

pub const MENU: &str = "게임을 선택해주세요:";
pub const GUESS: &str = "숫자를 입력해주세요:";
pub const REPLAY: &str = "게임을 새로 시작하려면 1, 종료하려면 2를 입력하세요.\r\n";
pub const NAME: &str = "이름을 입력해주세요:";
pub const GOODBYE: &str = "게임 종료\r\n";

pub struct Client {
    pub reader: BufReader<TcpStream>,
}

/// Reads up to and with `end`.
#[track_caller]
pub fn read_until(reader: &mut impl Read, end: impl AsRef<[u8]>) -> Vec<u8> {
    let (mut text, mut byte) = (Vec::new(), [0]);
    while !text.ends_with(end.as_ref()) {
        if let Err(error) = reader.read_exact(&mut byte) {
            panic!("{error} after {:?}", String::from_utf8_lossy(&text));
        }
        text.extend(byte);
    }
    text
}

/// The value of a header in the head of an HTTP response.
pub fn header<'a>(head: &'a str, name: &str) -> Option<&'a str> {
    head.lines().find_map(|line| line.strip_prefix(name)?.strip_prefix(": "))
}

impl Client {
    pub fn new(stream: TcpStream) -> Self {
        stream.set_read_timeout(Some(PATIENCE)).unwrap();
        stream.set_nodelay(true).unwrap();
        Self { reader: BufReader::with_capacity(1024, stream) }
    }

    pub fn greeted(mut self) -> Self {
        self.until(MENU);
        self
    }

    pub fn stream(&self) -> &TcpStream {
        self.reader.get_ref()
    }

    pub fn send(&mut self, bytes: impl AsRef<[u8]>) {
        self.stream().write_all(bytes.as_ref()).unwrap();
    }

    #[track_caller]
    pub fn until(&mut self, end: &str) -> String {
        String::from_utf8_lossy(&read_until(&mut self.reader, end)).into()
    }

    #[track_caller]
    pub fn ask(&mut self, line: &str, end: &str) -> String {
        self.send(format!("{line}\r\n"));
        self.until(end)
    }

    /// Everything until the server closes, which it must do without a reset.
    #[track_caller]
    pub fn rest(&mut self) -> String {
        let mut text = String::new();
        self.reader.read_to_string(&mut text).unwrap();
        text
    }

    /// The head and the body of an HTTP response, on a connection that stays open.
    #[track_caller]
    pub fn http_response(&mut self) -> (String, Vec<u8>) {
        let head = self.until("\r\n\r\n");
        let length = header(&head, "content-length").map_or(0, |length| length.parse().unwrap());
        let mut body = vec![0; length];
        self.reader.read_exact(&mut body).unwrap();
        (head, body)
    }

    /// One line and its answer, in script mode.
    #[track_caller]
    pub fn json(&mut self, line: &str) -> Value {
        serde_json::from_str(&self.ask(line, "\r\n")).unwrap()
    }

    /// Takes a name in script mode, and gives its code.
    pub fn name(&mut self, name: &str) -> String {
        self.json(&format!("name {name}"))["code"].as_str().expect(name).into()
    }

    /// Wins a baseball game in script mode, and gives its guesses.
    pub fn win(&mut self) -> Vec<Inning> {
        self.json("menu");
        self.json("1");
        self.solve()
    }

    /// Wins the baseball game that is under way.
    pub fn solve(&mut self) -> Vec<Inning> {
        let (mut guesses, mut candidates) = (Vec::new(), Inning::all().to_vec());
        loop {
            let guess = candidates[0];
            guesses.push(guess);
            let answer = self.json(&guess.to_string());
            let [strikes, balls] =
                ["strikes", "balls"].map(|key| answer[key].as_u64().unwrap() as u8);
            if strikes == 3 {
                return guesses;
            }
            candidates.retain(|&secret| {
                Clue { guess, score: Score::new(strikes, balls).unwrap() }.allows(secret)
            });
        }
    }
}
