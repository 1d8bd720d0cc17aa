//! Listens on the game's port and the web's. If a port cannot be had, the error says what to do.

use std::io::{self, ErrorKind};

use tracing::warn;

use super::config::Web;
use crate::bilingual::{Bilingual, bilingual};
use crate::net::listener::{Endpoint, Listener};
use crate::os;

pub fn bind_game(endpoint: Endpoint) -> Result<Listener, Bilingual> {
    bind(endpoint, "listen")
}

pub fn bind_web(web: Web) -> Result<Option<Listener>, Bilingual> {
    match web {
        Web::Off => Ok(None),
        Web::Chosen(endpoint) => bind(endpoint, "web").map(Some),
        Web::Default(endpoint) => match bind(endpoint, "web") {
            Ok(listener) => Ok(Some(listener)),
            Err(problem) => {
                warn!("going on without the web pages: {problem}");
                Ok(None)
            }
        },
    }
}

fn bind(endpoint: Endpoint, setting: &str) -> Result<Listener, Bilingual> {
    Listener::bind(endpoint).map_err(|error| advice(&error, endpoint, setting, os::HAS_AIRPLAY))
}

fn advice(
    error: &io::Error,
    Endpoint { ip, port }: Endpoint,
    setting: &str,
    has_airplay: bool,
) -> Bilingual {
    let other = port.wrapping_add(1).max(1024);
    let Bilingual { ko, en } = bilingual!(
        "config/playline.toml에 {setting} = {other} 줄을 넣어 포트를 바꾸세요(또는 --{setting} {other})",
        "another port with --{setting} {other}",
    );
    match (error.kind(), ip) {
        (ErrorKind::AddrInUse, _) if has_airplay && port == 7000 => bilingual!(
            "7000 포트는 macOS의 AirPlay 수신 모드가 씁니다. 시스템 설정 > 일반 > AirDrop 및 Handoff에서 끄거나, {ko}",
            "port 7000 is in use. On macOS, AirPlay Receiver holds it: turn that off in System Settings > \
             General > AirDrop & Handoff, or choose {en}",
        ),
        (ErrorKind::AddrInUse, _) => bilingual!(
            "{port} 포트를 이미 쓰고 있습니다. 켜 둔 playline이 있다면 그 창을 쓰세요.\n아니라면 {ko}",
            "port {port} is in use. Stop the program that has it (another playline?), or choose {en}",
        ),
        (ErrorKind::AddrNotAvailable, Some(ip)) => bilingual!(
            "이 컴퓨터에는 {ip} 주소가 없습니다. {setting} 설정에 포트 번호만 적으면 모든 주소로 받습니다",
            "{ip} is not an address of this machine. Give --{setting} a bare port to listen on all of them",
        ),
        _ => bilingual!(
            "{port} 포트를 열 수 없습니다: {error}. {ko}",
            "cannot listen on port {port}: {error}. Choose {en}",
        ),
    }
}

#[test]
fn airplay_is_named_only_where_it_may_be_the_cause() {
    let names_airplay = |port, has_airplay| {
        let endpoint = Endpoint { ip: None, port };
        advice(&ErrorKind::AddrInUse.into(), endpoint, "listen", has_airplay).en.contains("AirPlay")
    };
    assert!(names_airplay(7000, true));
    assert!(!names_airplay(7001, true));
    assert!(!names_airplay(7000, false));
}
