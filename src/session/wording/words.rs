//! The dialogue in Korean and English. Students' scripts match on the Korean, so it is fixed.

use super::help::{self, Server, menu};
use super::page::{Page, isolated, push_score};
use super::{causes, race, tables};
use crate::game::baseball::{Inning, Score};
use crate::game::coach::Advice;
use crate::game::mukchiba::{Hand, Phase, Side, Throw};
use crate::session::{
    Answer, CloseReason, Game, History, Lang, LostGame, Notice, Prompt, Refusal, Reply, SoloReply,
    Thrown,
};

pub fn render(&Answer { ref reply, prompt, order, practice, .. }: &Answer, lang: Lang) -> String {
    let mut page = Page { text: String::with_capacity(128), lang, order };
    match reply {
        Reply::Nothing => {}
        Reply::AskName => page.say(
            "순위표에 쓸 이름을 정합니다. 취소하려면 빈 줄을 입력하세요.",
            "Choose your name on the board. A blank line cancels.",
        ),
        Reply::Greeting => help::greeting(&mut page, prompt, Server::Classroom),
        Reply::Menu => menu(&mut page),
        Reply::Rules(game) => help::rules(&mut page, *game),
        Reply::Help(game) => help::commands(&mut page, *game, Server::Classroom),
        Reply::Solo(SoloReply::Greeting) => help::greeting(&mut page, prompt, Server::Solo),
        Reply::Solo(SoloReply::Help(game)) => help::commands(&mut page, *game, Server::Solo),
        Reply::Solo(SoloReply::NeedsClassroom) => page.say(
            "[ERROR] 교실이 있어야 하는 명령입니다. 이 서버에는 게임만 있습니다.",
            "[ERROR] That needs a classroom, and this server has only the games.",
        ),
        Reply::Scored(score) | Reply::ExamFinished { score, .. } => scored(&mut page, *score),
        Reply::RaceEntered { seconds_left } => race::entered(&mut page, *seconds_left, prompt),
        Reply::RaceSolved(score, so_far) => {
            scored(&mut page, *score);
            race::solved(&mut page, *so_far, prompt);
            if prompt == Prompt::Menu {
                menu(&mut page);
            }
        }
        Reply::Withdrew => {
            page.say(
                "포기했습니다. 남은 문제는 풀 수 없고, 푼 문제는 기록에 남습니다.",
                "You gave up the games that were left. Those you solved still count.",
            );
            menu(&mut page);
        }
        Reply::Thrown(throw) => thrown(&mut page, *throw),
        Reply::GaveUp { game, secret } => gave_up(&mut page, *game, *secret),
        Reply::History(history) => tables::history(&mut page, history),
        Reply::Hint { advice, cost } => hint(&mut page, *advice, *cost),
        Reply::Review { secret, won, guesses, remarks } => {
            tables::review(&mut page, *secret, *won, *guesses, remarks)
        }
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
        Reply::Top { tables, own, exams, named } => {
            tables::top(&mut page, tables, own, exams, *named)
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
    if practice {
        page.say(
            "이번 수업의 기록이 가득 차서, 이번 판은 기록에 남지 않는 연습입니다.",
            "This class's record is full, so this game is practice and counts nowhere.",
        );
    }
    page.text.push_str(prompt_text(prompt, lang));
    page.text
}

fn prompt_text(prompt: Prompt, lang: Lang) -> &'static str {
    let (korean, english) = match prompt {
        Prompt::Menu => ("게임을 선택해주세요:", "Choose a game:"),
        Prompt::Guess | Prompt::Race { .. } | Prompt::Exam { .. } => {
            ("숫자를 입력해주세요:", "Your guess:")
        }
        Prompt::Replay => (
            "게임을 새로 시작하려면 1, 종료하려면 2를 입력하세요.\r\n",
            "Type 1 to play again, or 2 to quit.\r\n",
        ),
        Prompt::Hand(Phase::Opening) => (
            "가위(1), 바위(2), 보(3)! <종료 : 0> : ",
            "Scissors(1), rock(2), paper(3)! <quit : 0> : ",
        ),
        Prompt::Hand(Phase::Turn(Side::Player)) => (
            "[사용자 턴] 묵(1), 찌(2), 빠(3)! <종료 : 0> : ",
            "[Your turn] Rock(1), scissors(2), paper(3)! <quit : 0> : ",
        ),
        Prompt::Hand(Phase::Turn(Side::Computer)) => (
            "[컴퓨터 턴] 묵(1), 찌(2), 빠(3)! <종료 : 0> : ",
            "[Computer's turn] Rock(1), scissors(2), paper(3)! <quit : 0> : ",
        ),
        Prompt::Name => ("이름을 입력해주세요:", "Your name:"),
        Prompt::Closed => ("", ""),
    };
    lang.pick(korean, english)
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

fn scored(page: &mut Page, score: Score) {
    push_score(&mut page.text, score, page.lang, page.order);
    page.line("");
    if score.is_win() {
        page.say(
            "3개의 숫자를 모두 맞히셨습니다! 게임 종료",
            "You found all three digits! Game over",
        );
    }
}

fn gave_up(page: &mut Page, game: Game, secret: Option<Inning>) {
    match (game, secret) {
        (Game::Baseball, Some(secret)) => page.say(
            &format!("포기했습니다. 정답은 {secret}입니다."),
            &format!("You gave up. The secret was {secret}."),
        ),
        (Game::Baseball, None) => page.say(
            "포기했습니다. 모두가 같은 문제를 풀고 있어 정답은 알려 드리지 않습니다.",
            "You gave up. Everyone has the same secret, so it stays hidden.",
        ),
        (Game::Mukchiba, _) => {
            page.say("포기했습니다.", "You gave up.");
            page.say("컴퓨터의 승리!", "The computer wins!");
            menu(page);
        }
    }
}

fn hint(page: &mut Page, Advice { candidates, guess, .. }: Advice, cost: Option<u32>) {
    page.say(
        &format!("남은 후보: {candidates}개, 추천: {guess}"),
        &format!("Secrets left: {candidates}, try: {guess}"),
    );
    if let Some(guesses) = cost {
        page.say(
            &format!("힌트를 쓴 판은 순위에서 포기로 칩니다. 지금까지의 {guesses}회는 평균에 들어갑니다."),
            &format!("This game now ranks as abandoned: no win, and its guesses so far ({guesses}) count."),
        );
    }
}

/// A hand, in the words of `phase`.
pub fn hand_name(hand: Hand, phase: Phase, lang: Lang) -> &'static str {
    let (opening, mukchiba, english) = match hand {
        Hand::Rock => ("바위", "묵", "rock"),
        Hand::Scissors => ("가위", "찌", "scissors"),
        Hand::Paper => ("보", "빠", "paper"),
    };
    lang.pick(if phase == Phase::Opening { opening } else { mukchiba }, english)
}

fn thrown(page: &mut Page, Thrown { phase, player, computer, result }: Thrown) {
    use {Phase::*, Side::*};

    let [player, computer] = [player, computer].map(|hand| hand_name(hand, phase, page.lang));
    let [you, other] = page.lang.pick(["사용자", "컴퓨터"], ["You", "Computer"]);
    page.line(&format!("{you}: {player} / {other}: {computer}"));
    match (phase, result) {
        (_, Throw::Next(Opening)) => page.say("비겼습니다!", "A draw!"),
        (Opening, Throw::Next(Turn(Player))) => page.say("이겼습니다!", "You won the throw!"),
        (Opening, Throw::Next(Turn(Computer))) => page.say("졌습니다!", "You lost the throw!"),
        (Turn(_), Throw::Next(Turn(Player))) => page.say("사용자의 턴입니다", "It is your turn"),
        (Turn(_), Throw::Next(Turn(Computer))) => {
            page.say("컴퓨터의 턴입니다", "It is the computer's turn")
        }
        (_, Throw::Won(Player)) => page.say("사용자의 승리!", "You win!"),
        (_, Throw::Won(Computer)) => page.say("컴퓨터의 승리!", "The computer wins!"),
    }
    if let Throw::Won(_) = result {
        menu(page);
    }
}

fn welcome_back(page: &mut Page, name: Option<&str>, taken: Option<&str>, guest_wins: u32) {
    match name.map(isolated) {
        Some(name) => {
            page.say(&format!("{name} 님, 이어서 진행합니다."), &format!("Welcome back, {name}."))
        }
        None => page.say("이어서 진행합니다.", "Welcome back."),
    }
    if let Some((taken, name)) = taken.zip(name) {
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
        tables::history(page, history);
    }
    if prompt == Prompt::Menu {
        menu(page);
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
