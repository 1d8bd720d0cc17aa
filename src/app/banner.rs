//! What to write on the blackboard. It may be on the projector, so it holds no secret.

use super::config::{Config, Web};
use super::hosts::Hosts;
use crate::classroom::Classroom;
use crate::net::listener::Endpoint;
use crate::store::Contents;
use crate::web::{Join, Token};

pub fn text(
    config: &Config,
    hosts: &Hosts,
    token: Option<&Token>,
    classroom: &Classroom,
) -> String {
    let opens_page = config.opens_browser() && hosts.own_web_address().is_some();
    let mut lines = Vec::new();
    // Adds a line in the server's language, from two format strings.
    macro_rules! say {
        ($korean:literal, $english:literal $(,)?) => {
            lines.push(config.game.lang.pick(format!($korean), format!($english)))
        };
    }

    say!(
        "playline이 준비되었습니다. 칠판에 적어 주세요:\n",
        "playline is ready. Write this on the blackboard:\n",
    );
    let Join { telnet, nc, url, .. } = hosts.join();
    lines.extend([&telnet, &nc].into_iter().chain(&url).map(|way_in| format!("    {way_in}")));
    lines.push(String::new());
    let others = hosts.others().join(", ");
    if !others.is_empty() {
        say!("이 컴퓨터의 다른 주소: {others}", "Other addresses of this machine: {others}");
    }
    if hosts.is_local_only() {
        say!(
            "이 주소로는 이 컴퓨터에서만 접속할 수 있습니다.",
            "Only this machine can connect to that address.",
        );
    }

    if let Some(url) = &url {
        say!("전광판: {url}board", "The board: {url}board");
        // Chrome downloads a workbook over plain HTTP only from a loopback address.
        let own = hosts.own_web_address().map_or(url.clone(), |own| format!("http://{own}/"));
        say!("선생님 페이지: {own}teacher", "The teacher's page: {own}teacher");
        if own != *url {
            say!("  다른 컴퓨터에서는: {url}teacher", "  From another machine: {url}teacher");
        }
    } else if let Web::Default(Endpoint { port, .. }) = config.web() {
        say!(
            "{port} 포트를 쓸 수 없어 웹 페이지가 꺼져 있습니다. config/playline.toml의 web 설정이나 --web으로 다른 포트를 고르세요.",
            "The web pages are off: port {port} is not free. Choose another with --web.",
        );
    }
    match token.map(|token| token.file.as_ref().map(|path| path.display())) {
        Some(Some(path)) => say!("  토큰이 든 파일: {path}", "  Its token is in the file {path}"),
        Some(None) => say!(
            "  토큰: PLAYLINE_TEACHER_TOKEN의 값",
            "  Its token is the value of PLAYLINE_TEACHER_TOKEN",
        ),
        None => {}
    }
    if opens_page {
        say!(
            "  브라우저에 저절로 열립니다. 다시 열려면 이 창에서 Enter를 누르세요.",
            "  It opens in your browser. To open it again, press Enter in this window.",
        );
    }
    if let (Some(_), Some(port)) = (&hosts.public_url, hosts.web.map(|web| web.port())) {
        say!("프록시가 연결할 웹 포트: {port}", "The web port for the proxy: {port}");
    }

    let Contents { is_new, classes, students, games, exams, .. } = classroom.store.contents;
    match classroom.store.path.as_ref().map(|path| path.display()) {
        None => say!(
            "결과를 남기지 않습니다(--results off). 서버를 끄면 사라집니다.",
            "No results are kept (--results off). They end with the server.",
        ),
        Some(path) if is_new => {
            say!(
                "결과 파일을 새로 만들었습니다: {path}",
                "Results are kept in a new, empty file: {path}"
            );
        }
        Some(path) => say!(
            "결과 파일: {path}\n  수업 {classes}개, 명단의 학생 {students}명, 게임 {games}판, 시험 {exams}번이 들어 있습니다.",
            "Results are kept in {path}\n  It holds classes: {classes}, listed students: {students}, games: {games}, exams: {exams}.",
        ),
    }
    let (current, is_empty) = classroom.current_class();
    if !is_empty {
        let class = match &*current.label {
            "" => current.class.to_string(),
            label => format!("{} ({label})", current.class),
        };
        say!(
            "  지난 수업을 이어 갑니다: {class}. 다른 반이라면 선생님 페이지에서 새 수업을 시작하세요.",
            "  Class {class} goes on. For another, start a new class on the teacher's page.",
        );
    }
    if !current.open {
        say!(
            "  입장이 닫혀 있습니다. 선생님 페이지에서 열 수 있습니다.",
            "  The room is closed to newcomers. The teacher's page opens it.",
        );
    }

    let seats = classroom.settings.max_players;
    if seats < config.max_players {
        say!(
            "열린 파일 수 제한(ulimit -n) 때문에 최대 {seats}명까지 받습니다.",
            "The open-file limit (ulimit -n) leaves room for {seats} players.",
        );
    }
    if config.game.secret.is_some() {
        say!(
            "숫자 야구의 정답이 고정되어 있습니다(--secret). 순위에 반영되지 않습니다.",
            "The baseball secret is fixed (--secret), so those games are not ranked.",
        );
    }
    say!("끝내려면 Ctrl-C를 누르세요.", "Press Ctrl-C to stop.");
    lines.join("\n") + "\n"
}
