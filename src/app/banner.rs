//! What to write on the blackboard. It may be on the projector, so it holds no secret.

use super::hosts::Hosts;
use crate::app::config::{Config, Web};
use crate::classroom::IN_MEMORY;
use crate::net::listener::Endpoint;
use crate::web::{Join, Token, TokenSource};

pub struct Banner<'a> {
    pub config: &'a Config,
    pub hosts: &'a Hosts,
    pub token: Option<&'a Token>,
    pub seats: usize,
}

impl Banner<'_> {
    pub fn text(&self) -> String {
        let Self { config, hosts, token, seats } = self;
        let Join { telnet, nc, url } = hosts.join();
        let mut text = String::new();
        let mut say = |korean: &str, english: &str| {
            text.extend([config.game.lang.pick(korean, english), "\n"])
        };

        say(
            "playline이 준비되었습니다. 칠판에 적어 주세요:\n",
            "playline is ready. Write this on the blackboard:\n",
        );
        for way_in in [&telnet, &nc].into_iter().chain(&url) {
            let line = format!("    {way_in}");
            say(&line, &line);
        }
        say("", "");
        let others = hosts.others().join(", ");
        if !others.is_empty() {
            say(
                &format!("이 컴퓨터의 다른 주소: {others}"),
                &format!("Other addresses of this machine: {others}"),
            );
        }
        if hosts.is_local_only() {
            say(
                "이 주소로는 이 컴퓨터에서만 접속할 수 있습니다.",
                "Only this machine can connect to that address.",
            );
        }
        if let Some(url) = &url {
            say(&format!("전광판: {url}board"), &format!("The board: {url}board"));
            say(
                &format!("선생님 페이지: {url}teacher"),
                &format!("The teacher's page: {url}teacher"),
            );
        }
        match token.map(Token::source) {
            Some(TokenSource::Environment) => {
                say(
                    "  토큰: PLAYLINE_TEACHER_TOKEN의 값",
                    "  Its token is the value of PLAYLINE_TEACHER_TOKEN",
                );
            }
            Some(TokenSource::File(path)) => {
                say(
                    &format!("  토큰이 든 파일: {}", path.display()),
                    &format!("  Its token is in the file {}", path.display()),
                );
            }
            Some(TokenSource::Nowhere) => say(
                "  토큰 파일을 쓸 수 없어 잠겨 있습니다. PLAYLINE_TEACHER_TOKEN이나 --token-file을 지정하세요.",
                "  It is locked: the token's file cannot be written. Set PLAYLINE_TEACHER_TOKEN or --token-file.",
            ),
            None => {}
        }
        if let (Web::Default(Endpoint { port, .. }), None) = (config.web(), url) {
            say(
                &format!(
                    "{port} 포트를 쓸 수 없어 웹 페이지가 꺼져 있습니다. --web으로 다른 포트를 고르세요."
                ),
                &format!(
                    "The web pages are off: port {port} is not free. Choose another with --web."
                ),
            );
        }
        let games = IN_MEMORY.pool;
        if let (Some(_), Some(web)) = (&hosts.public_url, hosts.web) {
            let port = web.port();
            say(
                &format!("프록시가 연결할 웹 포트: {port}"),
                &format!("The web port for the proxy: {port}"),
            );
        }
        match &config.results {
            Some(path) => say(
                &format!("결과 파일: {}", path.display()),
                &format!("Results are kept in {}", path.display()),
            ),
            None => say(
                &format!(
                    "결과는 메모리에만 있고(수업마다 {games}판까지) 서버를 끄면 사라집니다. 남기려면: --results FILE"
                ),
                &format!(
                    "Results live in memory (up to {games} games in a class) and end with the server. To keep them: --results FILE"
                ),
            ),
        }
        if *seats < config.max_players {
            say(
                &format!("열린 파일 수 제한(ulimit -n) 때문에 최대 {seats}명까지 받습니다."),
                &format!("The open-file limit (ulimit -n) leaves room for {seats} players."),
            );
        }
        if config.game.secret.is_some() {
            say(
                "숫자 야구의 정답이 고정되어 있습니다(--secret). 순위에 반영되지 않습니다.",
                "The baseball secret is fixed (--secret), so those games are not ranked.",
            );
        }
        say("끝내려면 Ctrl-C를 누르세요.", "Press Ctrl-C to stop.");
        text
    }
}
