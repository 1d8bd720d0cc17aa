//! The words for what went wrong, and for what no line asked for.

use super::page::isolated;
use super::race;
use crate::session::{CloseReason, Lang, LostGame, Notice, Refusal};

pub fn refusal(refusal: Refusal, lang: Lang) -> &'static str {
    let (korean, english) = match refusal {
        Refusal::TooShort => {
            ("너무 짧습니다. 숫자 3개를 입력해주세요.", "Too short: a guess has three digits.")
        }
        Refusal::TooLong => {
            ("너무 깁니다. 숫자 3개를 입력해주세요.", "Too long: a guess has three digits.")
        }
        Refusal::Zero => (
            "0은 쓸 수 없습니다. 1부터 9까지만 쓰세요. (나가려면 quit)",
            "No zero: use 1 to 9. (To leave, type quit.)",
        ),
        Refusal::RepeatedDigit => (
            "숫자가 중복됩니다. 서로 다른 숫자 3개를 쓰세요.",
            "A repeated digit: all three must differ.",
        ),
        Refusal::NotADigit => (
            "숫자가 아닌 문자가 있습니다. 123처럼 입력해주세요.",
            "Not a digit: type three digits, such as 123.",
        ),
        Refusal::NotAHand => {
            ("잘못된 입력입니다. 다시 시도해주세요.", "That is not a hand. Try again.")
        }
        Refusal::UnknownGame => (
            "없는 메뉴입니다. 게임의 번호나 help를 입력해주세요.",
            "No such game. Type a game's number, or help.",
        ),
        Refusal::NotOneOrTwo => (
            "1 또는 2를 입력해주세요. 다른 게임을 하려면 menu를 입력하세요.",
            "Type 1 or 2, or menu for another game.",
        ),
        Refusal::LineTooLong => (
            "줄이 너무 깁니다. 256바이트까지 입력할 수 있습니다.",
            "Line too long: the limit is 256 bytes.",
        ),
        // Whoever needs this one cannot read the Korean, so it points the way in ASCII.
        Refusal::Undecodable => (
            "글자가 깨졌으니 다시 입력하세요. Undecodable bytes: type cp949 or utf8.",
            "Undecodable bytes: type cp949 or utf8, or try the line once more.",
        ),
        // The server asks for BINARY with this answer, so the second try arrives whole.
        Refusal::Mangled => (
            "telnet이 글자 일부를 빠뜨렸습니다. 같은 줄을 다시 입력하면 됩니다.",
            "Your telnet lost part of a character. Type the same line again.",
        ),
        Refusal::CursorMoved => (
            "방향키 대신 Backspace로 고쳐야 합니다. 다시 입력해주세요.",
            "Correct a line with Backspace, not the arrow keys. Type it again.",
        ),
        Refusal::NoGame => ("진행 중인 게임이 없습니다.", "No game is in progress."),
        Refusal::NoBaseballGame => {
            ("숫자 야구 게임 중에만 쓸 수 있습니다.", "That needs a baseball game in progress.")
        }
        Refusal::NothingToReview => (
            "복기하려면 먼저 숫자 야구를 한 판 끝내세요.",
            "A review needs a finished baseball game.",
        ),
        Refusal::CoachOff => (
            "코치가 꺼져 있어 힌트와 복기를 쓸 수 없습니다.",
            "The coach is off: no hints and no reviews.",
        ),
        Refusal::HintInContest => {
            ("경주와 시험에서는 힌트를 쓸 수 없습니다.", "A race or an exam has no hints.")
        }
        Refusal::NameMissing => (
            "이름이 없습니다. name 홍길동처럼 입력해주세요.",
            "The name is missing. Type it like this: name Ada",
        ),
        Refusal::NameTooWide => (
            "이름이 너무 깁니다. 한글 10자, 영문 20자까지 됩니다.",
            "That name is too wide: the limit is 20 columns.",
        ),
        Refusal::NameInvisible => (
            "이름에 제어 문자나 보이지 않는 문자는 쓸 수 없습니다.",
            "A name cannot hold control or invisible characters.",
        ),
        Refusal::NameHoldsCode => (
            "이름에 코드를 쓰면 모두에게 보입니다. 코드는 resume 뒤에 입력하세요.",
            "That holds a code, which everyone would see. Type a code after resume.",
        ),
        Refusal::NameTaken => (
            "이미 사용 중인 이름입니다. 본인이라면 resume 뒤에 코드를 입력하세요.",
            "That name is taken. If it is yours, type resume and your code.",
        ),
        Refusal::NameListed => (
            "명단에 있는 이름입니다. 본인이라면 resume 뒤에 쪽지의 코드를 입력하세요.",
            "That name is on a class list. Yours? Type resume and your slip's code.",
        ),
        Refusal::NamesFull => (
            "새 이름을 더 받을 수 없습니다. 손님으로 하거나 resume 코드를 쓰세요.",
            "No room for more names. Play as a guest, or type resume and your code.",
        ),
        Refusal::BareCode => (
            "코드는 resume 뒤에 입력하세요. 예: resume XXXXX-XXXXX",
            "That looks like a code. Type resume before it: resume XXXXX-XXXXX",
        ),
        Refusal::NameLocked => (
            "선생님이 정한 이름은 바꿀 수 없습니다.",
            "The teacher chose your name, and only the teacher can change it.",
        ),
        Refusal::NoRace => ("진행 중인 경주가 없습니다.", "No race is running."),
        Refusal::NameNeeded => (
            "이름이 필요합니다. 코드가 있으면 resume 코드, 없으면 name을 입력하세요.",
            "That needs a name. Type resume and your code, or name if you have none.",
        ),
        Refusal::AlreadyRaced => (
            "이 경주에는 이미 참가했습니다. 기회는 한 번입니다.",
            "You have had your one attempt at this race.",
        ),
        Refusal::ExamIsForScripts => (
            "시험은 프로그램이 봅니다. 숙제 안내문의 starter.py --exam을 쓰세요.",
            "The exam is for programs. See the homework: starter.py --exam",
        ),
        Refusal::ExamsFull => (
            "진행 중인 시험이 너무 많습니다. 잠시 뒤에 다시 하세요.",
            "Too many exams are in progress. Try again in a moment.",
        ),
        Refusal::ResultsUnwritable => (
            "지금은 결과를 저장할 수 없어 시험을 볼 수 없습니다. 선생님께 알리세요.",
            "The server cannot save results, so no exam can start. Tell the teacher.",
        ),
        Refusal::NotOnTheList => (
            "명단에 있는 학생만 참가합니다. resume 뒤에 쪽지의 코드를 입력하세요.",
            "This race is for the class list. Type resume and the code on your slip.",
        ),
        Refusal::NamedTooLate => (
            "이 경주에는 시작할 때 이름이 있던 사람만 참가할 수 있습니다.",
            "This race is closed to whoever had no name here when it began.",
        ),
        Refusal::RoomClosed => (
            "입장이 마감되었습니다. 코드가 있다면 resume 뒤에 입력하세요.",
            "The room is closed to newcomers. If you have a code, type resume and it.",
        ),
        Refusal::UnknownCode => (
            "없는 코드입니다. 이름을 정할 때 받은 코드를 resume 뒤에 입력하세요.",
            "Unknown code. Type resume and the code that came with your name.",
        ),
    };
    lang.pick(korean, english)
}

pub fn notice(notice: &Notice, lang: Lang) -> String {
    match notice {
        Notice::Announcement(text) => text.to_string(),
        Notice::Redraw => String::new(),
        Notice::Renamed { name, code } => {
            let name = isolated(name);
            let code = code.as_ref().map_or(String::new(), |code| format!(" (resume {code})"));
            lang.pick(
                format!("선생님이 이름을 바꿨습니다: {name}{code}"),
                format!("The teacher has renamed you: {name}{code}"),
            )
        }
        Notice::Numbered { taken, name } => numbered(taken, name, lang),
        Notice::RaceStarted { games, seconds } => race::invitation(*games, *seconds, lang),
        Notice::RaceEnded { secrets, place } => race::result(secrets, *place, lang),
        Notice::Merged { name } => {
            let name = isolated(name);
            lang.pick(
                format!("선생님이 내 기록을 이 학생의 것으로 합쳤습니다: {name}"),
                format!("The teacher has moved you and your results to: {name}"),
            )
        }
        Notice::Removed => lang
            .pick(
                "선생님이 이 수업의 순위표에서 뺐습니다. 게임과 시험은 할 수 있습니다.",
                "The teacher removed you from the board. You can play and sit the exam.",
            )
            .into(),
        Notice::LetBackIn => lang
            .pick(
                "선생님이 수업에 다시 들여보냈습니다.",
                "The teacher has let you back into the class.",
            )
            .into(),
        Notice::NewCode => lang
            .pick("선생님이 새 코드를 발급했습니다.", "The teacher has issued you a new code.")
            .into(),
        Notice::NewClass => lang
            .pick(
                "새 수업이 시작되어 점수가 초기화되었습니다.",
                "A new class has begun: scores start again.",
            )
            .into(),
        Notice::IdleWarning { seconds_left } => lang.pick(
            format!("입력이 없으면 {seconds_left}초 뒤에 연결을 끊습니다."),
            format!("With no input, this connection closes in {seconds_left} s."),
        ),
        Notice::StillHere => lang.pick("네, 연결되어 있습니다. (yes)", "Yes, still here.").into(),
    }
}

pub fn numbered(taken: &str, name: &str, lang: Lang) -> String {
    let (taken, name) = (isolated(taken), isolated(name));
    lang.pick(
        format!("이미 있는 이름입니다: {taken} -> {name}"),
        format!("That name is taken here: {taken} -> {name}"),
    )
}

pub fn guest_wins(wins: u32, lang: Lang) -> String {
    lang.pick(
        format!("이름 없이 거둔 {wins}승은 손님의 기록으로 남습니다."),
        format!("Your wins as a guest ({wins}) stay that guest's."),
    )
}

pub fn lost_game(cause: LostGame, lang: Lang) -> &'static str {
    match cause {
        LostGame::HoldExpired => lang.pick(
            "10분이 지나 하던 게임은 포기로 처리되었습니다.",
            "Your game is gone: after 10 minutes away it was abandoned.",
        ),
        LostGame::ServerStopped => lang.pick(
            "서버가 다시 시작되어 하던 게임은 사라졌습니다. 순위에는 영향이 없습니다.",
            "Your game is gone, since the server was restarted. Your rank is as it was.",
        ),
    }
}

/// The line before the goodbye, where the player may not know why it comes.
pub fn reason(reason: CloseReason, lang: Lang) -> Option<&'static str> {
    let (korean, english) = match reason {
        CloseReason::Quit | CloseReason::EndOfInput | CloseReason::Interrupted => return None,
        CloseReason::NotReading | CloseReason::ConnectionLost | CloseReason::Crashed => {
            return None;
        }
        CloseReason::Idle => (
            "[NOTICE] 오랫동안 입력이 없어 연결을 끊습니다.",
            "[NOTICE] Closing: no input for too long.",
        ),
        CloseReason::Shutdown => ("[NOTICE] 서버를 닫습니다.", "[NOTICE] The server is stopping."),
        CloseReason::Replaced => (
            "[NOTICE] 다른 곳에서 접속하여 이 연결을 끊습니다.",
            "[NOTICE] Closing: you have resumed somewhere else.",
        ),
        CloseReason::Removed => {
            ("[NOTICE] 선생님이 내보냈습니다.", "[NOTICE] The teacher has removed you.")
        }
        CloseReason::Displaced => (
            "[NOTICE] 서버가 가득 찼고 이 주소의 연결이 너무 많아 연결을 끊습니다.",
            "[NOTICE] Closing: the server is full, and your address holds too many seats.",
        ),
        // Said before anyone could choose a language or a character set.
        CloseReason::ServerFull => (
            "[ERROR] 자리가 없습니다. 잠시 뒤에 다시 접속하세요. The server is full.",
            "[ERROR] The server is full. Try again in a moment.",
        ),
        CloseReason::EndlessLine => (
            "[ERROR] 줄바꿈 없이 64 KiB(WebSocket은 4 KiB)를 보내서 연결을 끊습니다.",
            "[ERROR] Closing: 64 KiB came with no line end (4 KiB in a WebSocket message).",
        ),
        CloseReason::HttpRequest => (
            "[ERROR] telnet용 포트입니다. This port is for telnet, not HTTP.",
            "[ERROR] This port is for telnet, not HTTP.",
        ),
    };
    Some(lang.pick(korean, english))
}
