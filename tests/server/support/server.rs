use std::collections::HashMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpStream};
use std::process::{Child, Command, Output, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;

use serde_json::Value;
use tempfile::TempDir;

use super::{Client, PATIENCE};

pub const BINARY: &str = env!("CARGO_BIN_EXE_playline");
pub const TOKEN: &str = "the-token-of-the-tests";
pub const ON_ANY_PORTS: [&str; 4] = ["--listen", "127.0.0.1:0", "--web", "127.0.0.1:0"];

/// A command that nothing in the developer's environment or folder reaches.
pub fn command(program: &str) -> Command {
    let mut command = Command::new(program);
    for (name, _) in
        std::env::vars().filter(|(name, _)| name.starts_with("PLAYLINE_") || name == "RUST_LOG")
    {
        command.env_remove(name);
    }
    command.env("PLAYLINE_TEACHER_TOKEN", TOKEN).current_dir(env!("CARGO_TARGET_TMPDIR"));
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

pub fn serve(flags: &[&str]) -> Command {
    let mut command = command(BINARY);
    command.args(ON_ANY_PORTS).args(flags);
    command
}

/// Runs `command` to its end, in an empty folder unless the test has chosen one.
pub fn run(command: &mut Command, input: &[u8]) -> Output {
    let (folder, chosen) = (tempfile::tempdir().unwrap(), command.get_current_dir());
    let is_chosen = chosen.is_some_and(|it| it.exists() && it != env!("CARGO_TARGET_TMPDIR"));
    if !is_chosen {
        command.current_dir(&folder);
    }
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(input).unwrap();
    child.wait_with_output().unwrap()
}

/// The message of a command that has to fail.
#[track_caller]
pub fn failure(command: &mut Command) -> String {
    let output = run(command, b"");
    assert!(!output.status.success(), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

/// The leaders of the scripts' baseball ranking on a board.
pub fn script_leaders(board: &Value) -> &[Value] {
    let mut rankings = board["rankings"].as_array().unwrap().iter();
    let ranking =
        rankings.find(|ranking| ranking["game"] == "baseball" && ranking["league"] == "scripts");
    ranking.unwrap()["rows"].as_array().unwrap()
}

pub struct Server {
    pub process: Child,
    pub banner: String,
    pub address: SocketAddr,
    pub web: Option<SocketAddr>,
    pub folder: TempDir,
    log: Option<Receiver<String>>,
}

impl Server {
    pub fn start(flags: &[&str]) -> Self {
        Self::spawn(&mut serve(flags)).reading_log()
    }

    /// Starts a server in an empty folder, and leaves its log unread.
    pub fn spawn(command: &mut Command) -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self::spawn_with(command.current_dir(&folder), folder)
    }

    /// The same, in a folder that is not empty.
    pub fn spawn_in(command: &mut Command, place: &std::path::Path) -> Self {
        Self::spawn_with(command.current_dir(place), tempfile::tempdir().unwrap())
    }

    fn spawn_with(command: &mut Command, folder: TempDir) -> Self {
        rlimit::increase_nofile_limit(20_000).unwrap();
        let mut process = command.spawn().unwrap();
        // With a buffer of one byte, whatever follows the banner stays in the pipe.
        let mut stdout = BufReader::with_capacity(1, process.stdout.take().unwrap());
        let mut banner = String::new();
        while !banner.contains("Ctrl-C") {
            assert!(stdout.read_line(&mut banner).unwrap() > 0, "{:?}", process.wait_with_output());
        }
        process.stdout = Some(stdout.into_inner());
        let local = |start: &str| {
            let line = banner.lines().find_map(|line| line.trim().strip_prefix(start))?;
            let port = line.trim_end_matches('/').rsplit([' ', ':']).next()?.parse().ok()?;
            Some(SocketAddr::from(([127, 0, 0, 1], port)))
        };
        Self {
            address: local("telnet ").unwrap(),
            web: local("http://").or_else(|| local("The web port for the proxy:")),
            process,
            banner,
            folder,
            log: None,
        }
    }

    pub fn reading_log(mut self) -> Self {
        let stderr = self.process.stderr.take().unwrap();
        self.reading(stderr)
    }

    /// On a terminal, the log follows the banner.
    #[cfg(target_os = "linux")]
    pub fn reading_screen(mut self) -> Self {
        let stdout = self.process.stdout.take().unwrap();
        self.reading(stdout)
    }

    fn reading(mut self, log: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        thread::spawn(move || {
            BufReader::new(log).lines().map_while(Result::ok).try_for_each(|line| sender.send(line))
        });
        self.log = Some(receiver);
        self
    }

    /// The log, from where the last call stopped to the first line with `text`.
    #[track_caller]
    pub fn log_until(&self, text: &str) -> Vec<String> {
        let mut lines = Vec::new();
        while lines.last().is_none_or(|line: &String| !line.contains(text)) {
            lines.push(self.log.as_ref().unwrap().recv_timeout(PATIENCE).expect(text));
        }
        lines
    }

    /// A client that has read the greeting.
    pub fn join(&self) -> Client {
        Client::new(TcpStream::connect(self.address).unwrap()).greeted()
    }

    /// A client in script mode.
    pub fn script(&self) -> Client {
        let mut client = self.join();
        client.ask("json", "}\r\n");
        client
    }

    /// One request, as it goes over the wire, and the whole answer.
    pub fn http(&self, request: &str) -> String {
        let mut client = Client::new(TcpStream::connect(self.web.unwrap()).unwrap());
        client.send(request);
        let mut answer = Vec::new();
        // A server that refuses a request may reset the connection after its answer.
        let _ = client.reader.read_to_end(&mut answer);
        String::from_utf8(answer).unwrap()
    }

    /// The status and the body of a request that carries `token`.
    pub fn request(&self, method_and_path: &str, token: &str, body: &str) -> (u16, String) {
        let answer = self.http(&format!(
            "{method_and_path} HTTP/1.0\r\nAuthorization: Bearer {token}\r\n\
             Content-Type: application/json\r\nContent-Length: {}\r\n\r\n{body}",
            body.len()
        ));
        (answer[9..12].parse().unwrap(), answer.split_once("\r\n\r\n").unwrap().1.into())
    }

    #[track_caller]
    pub fn get(&self, path: &str) -> String {
        let (status, body) = self.request(&format!("GET {path}"), TOKEN, "");
        assert_eq!(status, 200, "{body}");
        body
    }

    pub fn json(&self, path: &str) -> Value {
        serde_json::from_str(&self.get(path)).unwrap()
    }

    pub fn post(&self, path: &str, body: Value) -> Value {
        serde_json::from_str(&self.request(&format!("POST {path}"), TOKEN, &body.to_string()).1)
            .unwrap()
    }

    pub fn csv(&self, path: &str) -> Vec<HashMap<String, String>> {
        let text = self.get(path);
        let rows = text.strip_prefix('\u{feff}').expect("a byte-order mark");
        csv::Reader::from_reader(rows.as_bytes()).deserialize().map(Result::unwrap).collect()
    }

    pub fn metric(&self, name: &str) -> u64 {
        let prefix = format!("playline_{name} ");
        self.get("/metrics")
            .lines()
            .find_map(|line| line.strip_prefix(&prefix)?.parse().ok())
            .expect(name)
    }

    #[cfg(unix)]
    pub fn signal(&self, signal: rustix::process::Signal) {
        rustix::process::kill_process(rustix::process::Pid::from_child(&self.process), signal)
            .unwrap();
    }
}

/// As `kill -9` would.
impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.process.kill();
        let _ = self.process.wait();
    }
}
