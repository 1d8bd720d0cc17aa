//! What explains the server: the greeting, the menu and `help`.
//!
//! Each fits one screen of 80 by 24.

use strum::VariantArray;

use crate::session::page::Page;
use crate::session::{Game, Prompt, Words};

const BASICS: &[Words] = &[
    ("  help (도움말)           이 설명", "  help          this text"),
    ("  menu (메뉴)             게임 고르기", "  menu          choose a game"),
    ("  quit (종료)             나가기", "  quit          leave"),
    ("  history (기록)          이번 판에 입력한 숫자", "  history       this game's guesses"),
    (
        "  giveup (포기)           이번 판을 포기하고 정답 보기",
        "  giveup        give this game up, and see the secret",
    ),
    (
        "  review (복기)           지난 숫자 야구 돌아보기",
        "  review        your last baseball game, guess by guess",
    ),
];
const IN_A_CLASSROOM: &[Words] = &[
    (
        "  hint (힌트)             다음 수 추천 (순위에는 포기로 남습니다)",
        "  hint          the best next guess (ranks as an abandoned game)",
    ),
    (
        "  name (이름)             순위표에 쓸 이름 정하기",
        "  name          set your name on the board",
    ),
    (
        "  resume (이어하기) 코드  이름과 하던 게임 되찾기",
        "  resume CODE   take back your name and your game",
    ),
    ("  score (점수)            내 기록", "  score         your record"),
    ("  top (순위)              순위표", "  top           the leaders"),
    (
        "  race (경주)             선생님이 연 경주에 참가",
        "  race          join the teacher's race",
    ),
];
const WITHOUT_A_CLASSROOM: &[Words] =
    &[("  hint (힌트)             다음 수 추천", "  hint          the best next guess")];
const SETTINGS: &[Words] = &[
    ("  ko (한국어), en (영어)  언어", "  ko, en        language"),
    ("  utf8, cp949             문자 인코딩 (유니코드, 완성형)", "  utf8, cp949   character set"),
    ("  json (스크립트)         프로그램용 응답", "  json          answers for scripts"),
];

pub fn greeting(page: &mut Page, prompt: Prompt, has_classroom: bool) {
    page.say("playline에 오신 것을 환영합니다.", "Welcome to playline.");
    introduction(page, prompt);
    if has_classroom {
        // This asks for `name` alone, and not `name 홍길동`. With the answer to that line, the codec
        // can ask GNU telnet for its BINARY option, without which telnet damages Hangul.
        page.say(
            "이름을 정하려면 name만, 코드가 있으면 resume 코드를 입력하세요. 도움말: help",
            "To join the board, type name alone. With a code: resume CODE. For help: help",
        );
    } else {
        page.say("도움말: help", "For help: help");
    }
    page.say(
        "Broken text? Type cp949 or utf8. For English, type en.",
        "For Korean, type ko. If that looks broken, type cp949, or en to come back.",
    );
}

/// What explains `prompt`: the rules of its game, or the menu.
pub fn introduction(page: &mut Page, prompt: Prompt) {
    if let Some(game) = prompt.game() {
        page.say_each(game.about().rules);
    } else if prompt == Prompt::Menu {
        for game in Game::VARIANTS {
            page.line(&format!("  {}. {}", game.number(), page.lang.of(game.about().title)));
        }
        page.say("  0. 종료", "  0. Quit");
    }
}

pub fn commands(page: &mut Page, prompt: Prompt, has_classroom: bool) {
    introduction(page, prompt);
    page.say_each(BASICS);
    page.say_each(if has_classroom { IN_A_CLASSROOM } else { WITHOUT_A_CLASSROOM });
    page.say_each(SETTINGS);
}
