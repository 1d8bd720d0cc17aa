//! The dialogue in Korean and English. Students' scripts match on the Korean, so it is fixed.

use super::{causes, help, race, tables};
use crate::session::page::{Page, isolated};
use crate::session::{
    Answer, CloseReason, GradedStudent, History, Lang, LostGame, Move, Notice, Prompt, Refusal,
    Reply,
};

pub fn render(answer: &Answer, lang: Lang) -> String {
    let reply = &answer.reply;
    let prompt = answer.prompt;
    let mut page = Page { text: String::with_capacity(128), lang, order: answer.order };
    match reply {
        Reply::Nothing => {}
        Reply::AskName => page.say(
            "순위표에 쓸 이름을 정합니다. 취소하려면 빈 줄을 입력하세요.",
            "Choose your name on the board. A blank line cancels.",
        ),
        Reply::Greeting => help::greeting(&mut page, prompt, true),
        Reply::SoloGreeting => help::greeting(&mut page, prompt, false),
        Reply::Help => help::commands(&mut page, prompt, true),
        Reply::SoloHelp => help::commands(&mut page, prompt, false),
        Reply::Introduction => help::introduction(&mut page, prompt),
        Reply::Moved(played) => played.describe(&mut page),
        Reply::GaveUp { secret: Some(secret) } => page.say(
            &format!("포기했습니다. 정답은 {secret}입니다."),
            &format!("You gave up. The secret was {secret}."),
        ),
        Reply::GaveUp { secret: None } => page.say(
            "포기했습니다. 모두가 같은 문제를 풀고 있어 정답은 알려 드리지 않습니다.",
            "You gave up. Everyone has the same secret, so it stays hidden.",
        ),
        Reply::Conceded => {
            page.say("포기했습니다.", "You gave up.");
            page.say("컴퓨터의 승리!", "The computer wins!");
        }
        Reply::History(history) => history.describe(&mut page),
        Reply::Hint(hint) => hint.describe(&mut page),
        Reply::Review(review) => review.describe(&mut page),
        Reply::RaceEntered { seconds_left } => race::entered(&mut page, *seconds_left, prompt),
        Reply::RaceSolved(score, so_far) => {
            Move::Baseball(*score).describe(&mut page);
            race::solved(&mut page, *so_far, prompt);
        }
        Reply::ExamFinished { score, student, .. } => {
            Move::Baseball(*score).describe(&mut page);
            if let Some(student) = student {
                graded(&mut page, student);
            }
        }
        Reply::Withdrew => page.say(
            "포기했습니다. 남은 문제는 풀 수 없고, 푼 문제는 기록에 남습니다.",
            "You gave up the games that were left. Those you solved still count.",
        ),
        Reply::FormatChanged { .. } => page.say("한국어로 진행합니다.", "Now speaking English."),
        Reply::CharsetChanged(charset) => {
            let charset: &str = charset.into();
            page.say(&format!("문자 인코딩: {charset}"), &format!("Character set: {charset}"));
        }
        Reply::Named { name, code } => {
            page.say(&format!("이름: {name}"), &format!("Your name: {name}"));
            match code {
                Some(code) => page.say(
                    &format!("적어 두었다가, 다시 접속하면 입력하세요: resume {code}"),
                    &format!("Write this down, and type it when you come back: resume {code}"),
                ),
                None => {
                    page.say("새 코드는 선생님께 받으세요.", "Ask the teacher for your new code.")
                }
            }
        }
        Reply::Resumed { name, history, taken, lost_game, guest_wins } => {
            welcome_back(&mut page, name.as_deref(), taken.as_deref(), *guest_wins);
            held_game(&mut page, history, *lost_game, prompt);
        }
        Reply::Scorecard { standings, unranked_wins, named } => {
            tables::score(&mut page, standings, *unranked_wins, *named)
        }
        Reply::Top { rankings, own, exams, named } => {
            tables::top(&mut page, rankings, own, exams, *named)
        }
        Reply::Refused(refusal) => refused(&mut page, *refusal),
        Reply::Notice(Notice::Redraw) => return page.text,
        Reply::Notice(notice) => {
            interrupt(&mut page, prompt);
            page.line(&format!("[NOTICE] {}", causes::notice(notice, lang)));
            if let Notice::NewClass = notice {
                page.say(
                    "[NOTICE] 앞 사람이 쓰던 창이라면 name이나 resume으로 본인을 알려 주세요.",
                    "[NOTICE] If this window was someone else's, type name or resume.",
                );
            }
        }
        Reply::Goodbye => goodbye(&mut page),
        Reply::Closing(reason) => {
            closing(&mut page, *reason, prompt);
            return page.text;
        }
    }
    // These replies can leave a player at the menu although they did not type `menu`. The list of
    // games is shown then too.
    let may_have_arrived = reply.answers_a_move()
        || matches!(
            reply,
            Reply::GaveUp { .. } | Reply::Conceded | Reply::Withdrew | Reply::Resumed { .. }
        );
    if prompt == Prompt::Menu && may_have_arrived {
        help::introduction(&mut page, prompt);
    }
    if answer.practice {
        page.say(
            "이번 수업의 기록이 가득 차서, 이번 판은 기록에 남지 않는 연습입니다.",
            "This class's record is full, so this game is practice and counts nowhere.",
        );
    }
    let (_state, words) = prompt.wording();
    page.text.push_str(lang.of(words));
    page.text
}

fn graded(page: &mut Page, GradedStudent { name, number, section }: &GradedStudent) {
    let parts = [Some(section), number.as_ref(), Some(name)];
    let parts: Vec<_> = parts.into_iter().flatten().map(|part| isolated(part)).collect();
    let student = parts.join(" ");
    page.say(
        &format!("이 학생의 성적표에 올랐습니다: {student}"),
        &format!("This exam is on the grade sheet of: {student}"),
    );
}

fn refused(page: &mut Page, refusal: Refusal) {
    page.line(&format!("[ERROR] {}", causes::refusal(refusal, page.lang)));
    if matches!(refusal, Refusal::NameTaken | Refusal::NameListed | Refusal::NotOnTheList) {
        page.say(
            "예: resume XXXXX-XXXXX. 코드를 모르면 선생님께 새 코드를 받으세요.",
            "Like this: resume XXXXX-XXXXX. If you have lost it, ask the teacher.",
        );
    }
    if refusal == Refusal::NameListed {
        page.say(
            "이름만 같은 다른 사람이라면 다른 이름을 골라 주세요.",
            "If you only share that name, choose another.",
        );
    }
}

fn welcome_back(page: &mut Page, name: Option<&str>, taken: Option<&str>, guest_wins: u32) {
    match name.map(isolated) {
        Some(name) => {
            page.say(&format!("{name} 님, 이어서 진행합니다."), &format!("Welcome back, {name}."))
        }
        None => page.say("이어서 진행합니다.", "Welcome back."),
    }
    if let Some(taken) = taken
        && let Some(name) = name
    {
        page.line(&causes::numbered(taken, name, page.lang));
    }
    if guest_wins > 0 {
        page.line(&causes::guest_wins(guest_wins, page.lang));
    }
}

fn held_game(page: &mut Page, history: &History, lost: Option<LostGame>, prompt: Prompt) {
    if let Some(cause) = lost {
        page.line(causes::lost_game(cause, page.lang));
    }
    race::next_game(page, prompt);
    if !history.clues.is_empty() {
        history.describe(page);
    }
}

/// Ends the prompt's line, for text that comes without the player having pressed Enter.
fn interrupt(page: &mut Page, prompt: Prompt) {
    if !matches!(prompt, Prompt::Replay | Prompt::Closed) {
        page.line("");
    }
}

fn closing(page: &mut Page, reason: CloseReason, prompt: Prompt) {
    interrupt(page, prompt);
    if let Some(cause) = causes::reason(reason, page.lang) {
        page.line(cause);
    }
    goodbye(page);
}

fn goodbye(page: &mut Page) {
    page.say("게임 종료", "Goodbye");
}
