//! The example servers, run as programs.

use std::net::{SocketAddr, TcpStream};
use std::path::Path;
use std::process::{Child, ChildStdout};

use rustix::process::{Pid, Signal, kill_process};

use crate::support::*;

/// Starts an example's program with few open files, and gives its log and its address.
fn example(name: &str) -> (Child, ChildStdout, SocketAddr) {
    let mut shell = command("sh");
    shell.args(["-c", "ulimit -n 24 && exec \"$0\" 127.0.0.1:0"]);
    shell.arg(Path::new(BINARY).with_file_name("examples").join(name));
    let mut process = shell.env("RUST_LOG", "debug").spawn().unwrap();
    let mut log = process.stdout.take().unwrap();
    read_until(&mut log, "listening on ");
    let address = String::from_utf8(read_until(&mut log, "\n")).unwrap().trim().parse().unwrap();
    (process, log, address)
}

#[test]
#[ignore = "needs `cargo build --examples`"]
fn both_examples_outlive_running_out_of_files() {
    for (name, prompt) in [("from_scratch", GUESS), ("line_server", MENU)] {
        let (mut process, mut log, address) = example(name);
        let crowd = Vec::from_iter((0..30).map(|_| TcpStream::connect(address).unwrap()));
        read_until(&mut log, "cannot accept");
        drop(crowd);
        Client::new(TcpStream::connect(address).unwrap()).until(prompt);
        process.kill().unwrap();
        process.wait().unwrap();
    }
}

#[test]
#[ignore = "needs `cargo build --examples`"]
fn the_model_answer_logs_every_byte_and_says_goodbye_at_ctrl_c() {
    let (mut process, mut log, address) = example("from_scratch");
    let mut client = Client::new(TcpStream::connect(address).unwrap());
    client.until(GUESS);
    client.send(b"1\xff");
    read_until(&mut log, r#"in  "1\xff""#);
    client.ask("", GUESS);
    read_until(&mut log, r#"out "[ERROR] "#);
    kill_process(Pid::from_child(&process), Signal::INT).unwrap();
    assert_eq!(client.rest(), "\r\n서버를 끕니다.\r\n");
    assert!(process.wait().unwrap().success());
}
