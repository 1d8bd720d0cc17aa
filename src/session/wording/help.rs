//! What explains the server: the greeting, the menu, each game's rules, and `help`.
//!
//! Each fits one screen of 80 by 24.

use strum::VariantArray;

use super::page::{Page, title};
use crate::game::baseball::Inning;
use crate::session::{Game, Prompt};

const _: () = assert!(
    Inning::COUNT == 504,
    "the rules here, `Refusal::Zero` and the play page's keypad offer the digits 1 to 9"
);

/// A line of text, in Korean and in English.
type Entry = (&'static str, &'static str);

const BASICS: &[Entry] = &[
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
const IN_A_CLASSROOM: &[Entry] = &[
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
const WITHOUT_A_CLASSROOM: &[Entry] =
    &[("  hint (힌트)             다음 수 추천", "  hint          the best next guess")];
const SETTINGS: &[Entry] = &[
    ("  ko (한국어), en (영어)  언어", "  ko, en        language"),
    ("  utf8, cp949             문자 인코딩 (유니코드, 완성형)", "  utf8, cp949   character set"),
    ("  json (스크립트)         프로그램용 응답", "  json          answers for scripts"),
];

/// Which server the player has reached.
#[derive(Clone, Copy)]
pub enum Server {
    Classroom,
    Solo,
}

pub fn greeting(page: &mut Page, prompt: Prompt, server: Server) {
    page.say("playline에 오신 것을 환영합니다.", "Welcome to playline.");
    match prompt.game() {
        Some(game) => rules(page, game),
        None => menu(page),
    }
    match server {
        // A bare `name` gives the codec its chance to ask GNU telnet for BINARY before any Hangul.
        Server::Classroom => page.say(
            "이름을 정하려면 name만, 코드가 있으면 resume 코드를 입력하세요. 도움말: help",
            "To join the board, type name alone. With a code: resume CODE. For help: help",
        ),
        Server::Solo => page.say("도움말: help", "For help: help"),
    }
    page.say(
        "Broken text? Type cp949 or utf8. For English, type en.",
        "For Korean, type ko. If that looks broken, type cp949, or en to come back.",
    );
}

pub fn menu(page: &mut Page) {
    for &game in Game::VARIANTS {
        page.line(&format!("  {}. {}", game.number(), title(game, page.lang)));
    }
    page.say("  0. 종료", "  0. Quit");
}

pub fn rules(page: &mut Page, game: Game) {
    let lines: &[Entry] = match game {
        Game::Baseball => &[
            (
                "1부터 9까지, 서로 다른 숫자 3개를 맞혀 보세요.",
                "Find my three different digits, each from 1 to 9.",
            ),
            (
                "숫자와 자리가 맞으면 스트라이크, 숫자만 맞으면 볼입니다.",
                "A digit in the right place is a strike, in another place a ball.",
            ),
            (
                "맞는 숫자가 하나도 없으면 낫싱입니다.",
                "If none of your digits is mine, you score nothing.",
            ),
            (
                "끝난 뒤에는 review로 돌아보고 menu로 게임을 바꿉니다. 2는 접속을 끊습니다.",
                "After a win, review goes over the game, menu offers another, and 2 disconnects.",
            ),
        ],
        Game::Mukchiba => &[
            (
                "가위바위보를 이긴 쪽이 턴을 갖습니다. 같은 것을 내면 턴을 가진 쪽이 이깁니다.",
                "A throw's winner takes the turn. When the hands match, the turn's holder wins.",
            ),
            (
                "첫 가위바위보 뒤에는 1, 2, 3의 뜻이 바뀌고, 잘못 입력하면 턴을 잃습니다.",
                "After the opening, 1, 2 and 3 change their meaning, and a typo costs the turn.",
            ),
            (
                "묵은 바위, 찌는 가위, 빠는 보입니다. 다른 게임을 하려면 menu를 입력합니다.",
                "Muk is rock, chi is scissors and ba is paper. For another game, type menu.",
            ),
        ],
    };
    lines.iter().for_each(|(korean, english)| page.say(korean, english));
}

/// The rules of the game in progress, or else the menu, and then the commands.
pub fn commands(page: &mut Page, game: Option<Game>, server: Server) {
    match game {
        Some(game) => rules(page, game),
        None => menu(page),
    }
    let own = match server {
        Server::Classroom => IN_A_CLASSROOM,
        Server::Solo => WITHOUT_A_CLASSROOM,
    };
    for (korean, english) in [BASICS, own, SETTINGS].concat() {
        page.say(korean, english);
    }
}
