//! The words for what went wrong, and for what no line asked for.

use super::race;
use crate::session::page::isolated;
use crate::session::{CloseReason, Lang, LostGame, Notice, Refusal, Uncounted};

pub fn refusal(refusal: Refusal, lang: Lang) -> &'static str {
    lang.of(refusal.words())
}

pub fn notice(notice: &Notice, lang: Lang) -> String {
    let (korean, english): (&str, &str) = match notice {
        Notice::Announcement(text) => (text, text),
        Notice::Redraw => ("", ""),
        Notice::Renamed { name, code } => {
            let name = isolated(name);
            let code = code.as_ref().map_or(String::new(), |code| format!(" (resume {code})"));
            (
                &format!("선생님이 이름을 바꿨습니다: {name}{code}"),
                &format!("The teacher has renamed you: {name}{code}"),
            )
        }
        Notice::Numbered { taken, name } => return numbered(taken, name, lang),
        Notice::RaceStarted { games, seconds } => return race::invitation(*games, *seconds, lang),
        Notice::RaceEnded { secrets, result } => return race::result(secrets, *result, lang),
        Notice::Merged { name } => (
            &format!("선생님이 내 기록을 이 학생의 것으로 합쳤습니다: {name}"),
            &format!("The teacher has moved you and your results to: {name}"),
        ),
        Notice::Removed => (
            "선생님이 이 수업의 순위표에서 뺐습니다. 게임과 시험은 할 수 있습니다.",
            "The teacher removed you from the board. You can play and sit the exam.",
        ),
        Notice::LetBackIn => {
            ("선생님이 수업에 다시 들여보냈습니다.", "The teacher has let you back into the class.")
        }
        Notice::NotOnTheBoard(Uncounted::OtherSection) => (
            "다른 반 수업 중이라 이 판은 순위표에 오르지 않고 기록에만 남습니다.",
            "This is another section's class: that game is saved, but off the board.",
        ),
        Notice::NotOnTheBoard(Uncounted::EarlierClass) => (
            "이번 수업 전에 시작한 판이라 순위표에 오르지 않고 기록에만 남습니다.",
            "That game began before this class, so it is saved, but off the board.",
        ),
        Notice::NewCode => {
            ("선생님이 새 코드를 발급했습니다.", "The teacher has issued you a new code.")
        }
        Notice::NewClass => (
            "새 수업이 시작되어 점수가 초기화되었습니다.",
            "A new class has begun: scores start again.",
        ),
        Notice::IdleWarning { seconds_left } => (
            &format!("입력이 없으면 {seconds_left}초 뒤에 연결을 끊습니다."),
            &format!("With no input, this connection closes in {seconds_left} s."),
        ),
        Notice::StillHere => ("네, 연결되어 있습니다. (yes)", "Yes, still here."),
    };
    lang.pick(korean, english).into()
}

pub fn numbered(taken: &str, name: &str, lang: Lang) -> String {
    let taken = isolated(taken);
    let name = isolated(name);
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
