//! What a student is told when a stage fails: the bytes, what was expected, and a hint.
//!
//! A hint names a cause only if the bytes show it. Otherwise it says what was seen, and the rule.

use std::fmt::Display;

use super::connection::{Connection, NoPrompt, PATIENCE};
use super::dialogue::{hand_name, prompt_words, throw_words};
use super::transcript::ShownEntry;
use crate::bilingual::{Bilingual, bilingual};
use crate::bots::referee::{Answer, Prompt, Violation};

pub type Checked<T = ()> = Result<T, Failure>;

#[derive(Clone)]
pub struct Failure {
    pub symptom: Symptom,
    pub transcript: Box<[ShownEntry]>,
    pub expected: Bilingual,
    pub hint: Bilingual,
}

/// The kind of a failure. A stage uses it to tell what it has caused from what the server does
/// even in plain play.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Symptom {
    Unreachable,
    /// The connection ended before a prompt.
    Closed,
    /// The connection stayed open, but no prompt came.
    Stalled,
    /// The first move of a game got `[ERROR]`.
    FirstMoveRefused,
    LaterMoveRefused,
    /// An answer broke the game's rules, or was not worded as the handout says.
    WrongAnswer,
    /// The failure is of a kind that only one stage looks for.
    Other,
}

impl Symptom {
    /// Whether the server has stopped answering, as opposed to answering wrongly.
    pub fn is_silence(self) -> bool {
        matches!(self, Self::Unreachable | Self::Closed | Self::Stalled)
    }
}

impl Failure {
    /// A failure that no one connection shows.
    pub fn new(expected: Bilingual, hint: Bilingual) -> Self {
        Self { symptom: Symptom::Other, transcript: Box::default(), expected, hint }
    }

    /// A failure that the transcript of `connection` shows.
    pub fn on(connection: &Connection, expected: Bilingual, hint: Bilingual) -> Self {
        Self { transcript: connection.transcript(), ..Self::new(expected, hint) }
    }

    pub fn with_symptom(self, symptom: Symptom) -> Self {
        Self { symptom, ..self }
    }

    /// For a stage that knows more than this one answer shows.
    pub fn with_hint(self, hint: Bilingual) -> Self {
        Self { hint, ..self }
    }

    /// For a caller that knows which rule the server has broken, if it has closed the connection.
    pub fn with_hint_if_closed(self, hint: Bilingual) -> Self {
        if self.symptom == Symptom::Closed { self.with_hint(hint) } else { self }
    }

    pub fn unreachable(address: impl Display, error: impl Display) -> Self {
        let expected = bilingual!(
            "{address}에 접속되어야 합니다 ({error:#})",
            "a connection to {address} ({error:#})"
        );
        let hint = bilingual!(
            "이 주소에서 접속을 받는 서버가 없습니다. 서버가 켜져 있는지, HOST:PORT가 맞는지 보세요.",
            "Nothing accepts connections there. See that the server is running, at this HOST:PORT.",
        );
        Self::new(expected, hint).with_symptom(Symptom::Unreachable)
    }

    /// The prompt that was `due` has not come.
    pub fn no_prompt(connection: &Connection, due: Prompt, cause: NoPrompt) -> Self {
        let words = prompt_words(due);
        let expected = bilingual!("`{words}` 같은 프롬프트", "a prompt such as `{words}`");
        let symptom = if cause == NoPrompt::Closed { Symptom::Closed } else { Symptom::Stalled };
        Self::on(connection, expected, no_prompt_hint(connection, cause)).with_symptom(symptom)
    }

    /// The prompt `asked` has come where another was `due`.
    pub fn wrong_prompt(connection: &Connection, due: Prompt, asked: Option<Prompt>) -> Self {
        let hint = match (due, asked) {
            (Prompt::Guess, Some(Prompt::Hand(_))) | (Prompt::Hand(_), Some(Prompt::Guess)) => {
                bilingual!(
                    "다른 게임의 프롬프트입니다. --game으로 서버의 게임을 알려 주세요.",
                    "That prompt is the other game's. Name the server's game with --game.",
                )
            }
            (Prompt::Guess, Some(Prompt::Replay)) => bilingual!(
                "맞히지 않았는데 다시 할지 묻습니다. 판은 `3스트라이크`로만 끝나고, 횟수에는 제한이 없습니다.",
                "The server offers a replay before the secret is found. Only `3스트라이크` ends a game, after any number of guesses.",
            ),
            (Prompt::Hand(_), Some(Prompt::Hand(_))) => bilingual!(
                "프롬프트의 턴이 틀립니다. 바로 앞에서 이긴 쪽이 턴을 갖고, 처음에 비기면 다시 가위바위보입니다.",
                "The prompt shows the wrong turn. The last throw's winner has it, and a drawn opening is thrown again.",
            ),
            _ => bilingual!(
                "여기에서 물어야 할 것과 다른 것을 묻습니다.",
                "The server asks something other than what is due here.",
            ),
        };
        Self::on(connection, quoted(prompt_words(due)), hint).with_symptom(Symptom::WrongAnswer)
    }

    /// The referee has found fault with `answer`.
    pub fn violation(connection: &Connection, violation: Violation, answer: &Answer) -> Self {
        let wrong_answer = |expected, hint| {
            Self::on(connection, expected, hint).with_symptom(Symptom::WrongAnswer)
        };
        match violation {
            Violation::Refused => {
                let expected = bilingual!("[ERROR]가 아닌 답", "an answer, not [ERROR]");
                let hint = bilingual!(
                    "올바른 입력에 [ERROR]로 답했습니다. 마지막에 보낸 줄은 규칙에 맞습니다.",
                    "A good line was refused. The last line sent is a lawful move.",
                );
                Self::on(connection, expected, hint).with_symptom(Symptom::LaterMoveRefused)
            }
            Violation::NoScore if answer.prompt == Some(Prompt::Replay) => wrong_answer(
                quoted("3스트라이크"),
                bilingual!(
                    "`3스트라이크` 줄 없이 판이 끝났습니다. 판은 맞혔을 때만 끝나고, 그때도 그 줄을 먼저 씁니다.",
                    "The game ended with no `3스트라이크` line. Only a right guess ends a game, and it gets its clue too.",
                ),
            ),
            Violation::NoScore => wrong_answer(
                bilingual!(
                    "`1볼 1스트라이크`, `2볼`, `낫싱` 같은 한 줄",
                    "a line such as `1볼 1스트라이크`, `2볼` or `낫싱`"
                ),
                bilingual!(
                    "프롬프트 앞에 이런 모양의 힌트가 없습니다. 한 줄을 받으면 힌트와 프롬프트를 한 번씩 씁니다.",
                    "No clue in this form came before the prompt. Each guess gets one clue, and then one prompt.",
                ),
            ),
            Violation::Score => wrong_answer(
                bilingual!("정답 하나와 모두 맞는 힌트", "clues that fit one secret"),
                bilingual!(
                    "1~9의 서로 다른 숫자 3개로는 이 판의 힌트가 모두 나올 수 없습니다.",
                    "No secret of three different digits from 1 to 9 gives all of this game's clues.",
                ),
            ),
            Violation::Hands(hand) => {
                let line = format!("사용자: {} / 컴퓨터: ...", hand_name(hand));
                wrong_answer(quoted(&line), hands_hint(answer))
            }
            Violation::Throw(phase, due) => {
                wrong_answer(quoted(throw_words(phase, due)), throw_hint(answer))
            }
            Violation::Prompt(due) => Self::wrong_prompt(connection, due, answer.prompt),
        }
    }

    pub fn zero_count(connection: &Connection) -> Self {
        let expected = bilingual!("`1스트라이크`, `2볼`, `낫싱`", "`1스트라이크`, `2볼` or `낫싱`");
        let hint = bilingual!(
            "0인 쪽은 쓰지 않습니다. 둘 다 0이면 `낫싱`입니다.",
            "A count of 0 is left out. If both are 0, the clue is `낫싱`.",
        );
        Self::on(connection, expected, hint).with_symptom(Symptom::WrongAnswer)
    }

    /// The server has answered nobody since the client of this `transcript` quit.
    pub fn ended_by_a_quit(transcript: Box<[ShownEntry]>) -> Self {
        let expected = bilingual!("다음 접속에도 프롬프트", "a prompt for the next connection too");
        let hint = bilingual!(
            "첫 접속이 종료하자 새 접속에 답하지 않습니다. 종료는 그 연결만 닫고, 서버는 계속 accept해야 합니다.",
            "Once the first client had quit, no new one was served. Quitting closes only that connection, and the server must go on accepting.",
        );
        Self { transcript, ..Self::new(expected, hint) }
    }

    pub fn nul_byte(transcript: Box<[ShownEntry]>) -> Self {
        let expected = bilingual!("NUL 바이트(\\0)가 없는 글", "text with no NUL byte (\\0)");
        let hint = bilingual!(
            "글과 함께 NUL 바이트를 보냅니다. C에서는 sizeof나 strlen + 1이 아니라 strlen만큼 보내세요.",
            "A NUL byte is sent with the text. In C, send strlen bytes, not sizeof or strlen + 1.",
        );
        Self { transcript, ..Self::new(expected, hint) }
    }
}

fn quoted(words: &str) -> Bilingual {
    bilingual!("`{words}`", "`{words}`")
}

fn no_prompt_hint(connection: &Connection, cause: NoPrompt) -> Bilingual {
    let text = connection.unread.text().trim();
    let seconds = PATIENCE.as_secs();
    if !connection.has_had_a_prompt && is_misencoded(text) {
        bilingual!(
            "UTF-8이 아닙니다. 소스 파일과 소켓 출력의 인코딩을 UTF-8로 지정하세요.",
            "This is not UTF-8. Set the encoding of the source file, and of the socket's writer.",
        )
    } else if cause == NoPrompt::Closed {
        bilingual!(
            "프롬프트가 오기 전에 연결이 끊겼습니다. 사용자가 종료하거나 떠날 때까지 연결은 열려 있어야 합니다.",
            "The connection ended before the prompt. It must stay open until the player quits or leaves.",
        )
    } else if connection.unread.has_prompt_in_an_error() {
        bilingual!(
            "프롬프트가 [ERROR]와 같은 줄에 있습니다. [ERROR] 줄은 \\n으로 끝내세요.",
            "The prompt is on the same line as [ERROR]. End that line with \\n first.",
        )
    } else if !text.is_empty() {
        bilingual!(
            "받은 글에 프롬프트가 없습니다. 문장 부호까지 그대로 쓰고, 그 뒤에 flush해야 합니다.",
            "What came has no prompt in it. A prompt needs these very words and marks, and a flush after them.",
        )
    } else if connection.has_had_a_prompt {
        bilingual!(
            "{seconds}초 동안 답이 없습니다. \\n으로 끝난 줄마다 답을 쓰고 flush해야 합니다.",
            "Nothing came in {seconds} s. Each line that ends in \\n needs an answer, and a flush.",
        )
    } else {
        bilingual!(
            "접속한 뒤 {seconds}초 동안 아무것도 오지 않았습니다. 서버가 먼저 프롬프트를 쓰고 flush해야 합니다.",
            "Nothing came in {seconds} s after connecting. The server must speak first, and flush.",
        )
    }
}

/// Bytes that are not UTF-8 have become U+FFFD. Java writes `?` for what its character set lacks.
fn is_misencoded(text: &str) -> bool {
    text.contains(char::REPLACEMENT_CHARACTER) || (text.is_ascii() && text.contains("??"))
}

/// Words a `failure` that came in a crowd, and did not come to a lone player.
pub fn mixed_up(failure: Failure) -> Failure {
    if failure.symptom.is_silence() {
        return failure.with_hint(bilingual!(
            "혼자일 때는 오던 답이 여럿이 함께 하자 오지 않았습니다. 접속마다 자기 소켓에서 따로 읽고 써야 합니다.",
            "An answer that comes for one player did not come in a crowd. Each connection must be read and answered by itself, on its own socket.",
        ));
    }
    failure.with_hint(bilingual!(
        "혼자일 때는 맞던 답이 여럿이 함께 하자 틀렸습니다. 접속끼리 함께 쓰는 전역(static) 변수를 찾아보세요.",
        "Answers that are right for one player went wrong in a crowd. Look for a global or static variable that connections share.",
    ))
}

pub fn crowded_nul_hint() -> Bilingual {
    bilingual!(
        "혼자일 때는 없던 NUL 바이트가 여럿이 함께 하자 왔습니다. 답을 만드는 버퍼는 접속마다 따로 있어야 합니다.",
        "A NUL byte came in a crowd, and never to one player alone. Each connection needs its own buffer for answers.",
    )
}

pub fn repeat_refused_hint() -> Bilingual {
    bilingual!(
        "앞에서 답했던 입력을 또 보내자 [ERROR]가 왔습니다. 같은 입력을 또 받아도 똑같이 답합니다.",
        "A guess that was answered before is now refused. A repeated guess gets the same clue again.",
    )
}

pub fn misnamed_hand_hint() -> Bilingual {
    bilingual!(
        "손이 올 자리에 손의 이름이 아닌 것이 있습니다. 언제나 가위, 바위, 보(묵, 찌, 빠) 가운데 하나여야 합니다.",
        "What stands in a hand's place is not the name of a hand. It must always be 가위, 바위 or 보 (or 묵, 찌 or 빠).",
    )
}

fn hands_hint(answer: &Answer) -> Bilingual {
    if answer.hands.is_none() {
        return bilingual!(
            "프롬프트 앞에 두 손을 보여 주는 이런 모양의 줄이 없습니다.",
            "No line in this form showed the two hands before the prompt.",
        );
    }
    bilingual!(
        "보낸 번호와 다른 손이 나왔습니다. 1, 2, 3은 처음에는 가위·바위·보, 그 뒤에는 묵(바위)·찌(가위)·빠(보)입니다.",
        "The player's hand is misnumbered. 1, 2 and 3 are scissors, rock and paper at first, and then rock, scissors and paper.",
    )
}

fn throw_hint(answer: &Answer) -> Bilingual {
    if answer.throw.is_none() {
        return bilingual!(
            "이 손의 결과를 알리는 문구가 없습니다. 턴이 정해지기 전과 후의 문구가 다릅니다.",
            "The words for this throw's result are missing. They differ between the opening and later throws.",
        );
    }
    bilingual!(
        "결과가 두 손과 맞지 않습니다. 손이 다르면 이긴 쪽이 턴을 갖고, 같으면 턴을 가진 쪽이 승리합니다.",
        "The result does not follow from the hands. With different hands the winner takes the turn. With the same, its holder wins.",
    )
}
