//! What a student is told when a stage fails: the bytes, what was expected, and the likely mistake.

use std::io::{self, ErrorKind};

use serde::Serialize;

use super::dialogue::{hand_words, prompt_words, throw_words};
use crate::bilingual::{Bilingual, bilingual};
use crate::bots::referee::{Prompt, Violation};

/// A failure shows the end of a connection's transcript, and the end of each long entry in that.
const ENTRIES_SHOWN: usize = 16;
const BYTES_SHOWN: usize = 400;

pub struct Failure {
    /// `None` if no connection could be made.
    pub transcript: Option<Transcript>,
    pub expected: Bilingual,
    pub mistake: Bilingual,
}

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Sent,
    Received,
}

#[derive(Clone, Default)]
pub struct Transcript(Vec<(Direction, Vec<u8>)>);

impl Transcript {
    /// Each write is an entry. What comes between two writes is one, however TCP has cut it.
    pub fn add(&mut self, direction: Direction, bytes: &[u8]) {
        match self.0.last_mut() {
            Some((Direction::Received, last)) if direction == Direction::Received => {
                last.extend(bytes)
            }
            _ if bytes.is_empty() => {}
            _ => self.0.push((direction, bytes.into())),
        }
    }

    /// Escaped, so that every byte can be seen and none can act on the terminal.
    pub fn shown(&self) -> impl Iterator<Item = (Direction, String)> {
        self.0[self.0.len().saturating_sub(ENTRIES_SHOWN)..].iter().map(|(direction, bytes)| {
            let cut = bytes.len().saturating_sub(BYTES_SHOWN);
            let mut text = String::from(if cut > 0 { "..." } else { "" });
            for chunk in bytes[cut..].utf8_chunks() {
                text += &chunk.valid().escape_debug().to_string();
                text += &chunk.invalid().escape_ascii().to_string();
            }
            (*direction, text)
        })
    }
}

impl Failure {
    pub fn new(transcript: Transcript, expected: Bilingual, mistake: Bilingual) -> Self {
        Self { transcript: Some(transcript), expected, mistake }
    }

    /// For a stage that knows the cause better than the answer shows it.
    pub fn blame(self, mistake: &Bilingual) -> Self {
        Self { mistake: mistake.clone(), ..self }
    }

    pub fn unreachable(address: impl std::fmt::Display, error: impl std::fmt::Display) -> Self {
        let expected = bilingual!(
            "{address}에 접속되어야 합니다 ({error:#})",
            "a connection to {address} ({error:#})"
        );
        let mistake = bilingual!(
            "서버가 꺼져 있거나 주소가 다릅니다. 한 명을 받고 끝난다면 accept를 반복하세요.",
            "The server is not running, or is at another HOST:PORT. If it ends after one client, accept in a loop.",
        );
        Self { transcript: None, expected, mistake }
    }

    /// The connection has timed out or ended before `prompt`.
    pub fn no_prompt(transcript: Transcript, prompt: Prompt, error: &io::Error) -> Self {
        let words = prompt_words(prompt);
        let expected = bilingual!("`{words}` 같은 프롬프트", "a prompt such as `{words}`");
        let is_open = matches!(error.kind(), ErrorKind::TimedOut | ErrorKind::InvalidData);
        let last = transcript
            .0
            .iter()
            .rfind(|(way, bytes)| *way == Direction::Sent || !bytes.trim_ascii().is_empty());
        let mistake = match last {
            _ if !is_open => bilingual!(
                "연결이 끊겼습니다. 예외가 났거나 반복문을 빠져나갔는지 서버의 출력을 보세요.",
                "The connection ended. See the server's output for an exception or an early exit.",
            ),
            Some((_, bytes)) if is_misencoded(bytes) => bilingual!(
                "UTF-8이 아닙니다. 소스 파일과 소켓 출력의 인코딩을 UTF-8로 지정하세요.",
                "This is not UTF-8. Set the encoding of the source file, and of the socket's writer.",
            ),
            Some((Direction::Received, _)) => bilingual!(
                "프롬프트의 글자가 다르거나, 앞 줄의 줄바꿈이나 프롬프트 뒤의 flush가 빠졌습니다.",
                "The prompt is worded otherwise, does not start a line, or has no flush after it.",
            ),
            Some((Direction::Sent, _)) => bilingual!(
                "답이 없습니다. 쓴 뒤에 flush하지 않았거나, LF(\\n)를 줄 끝으로 보지 않습니다.",
                "Nothing came. The answer is not flushed, or LF (\\n) is not taken as the end of a line.",
            ),
            None => bilingual!(
                "접속하면 서버가 먼저 프롬프트를 쓰고 flush해야 합니다. 다른 접속에 묶여 있을 수도 있습니다.",
                "The server must speak first, and flush. Or it may be busy with another client.",
            ),
        };
        Self::new(transcript, expected, mistake)
    }

    pub fn violation(transcript: Transcript, violation: Violation) -> Self {
        let quoted = |words: &str| bilingual!("`{words}`", "`{words}`");
        let expected = match violation {
            Violation::Refused => bilingual!("[ERROR]가 아닌 답", "an answer, not [ERROR]"),
            Violation::NoScore => quoted("1볼 1스트라이크` / `2볼` / `낫싱` / `..."),
            Violation::Score => {
                bilingual!("정답 하나와 모두 맞는 힌트", "clues that fit one secret")
            }
            Violation::Hands(hand) => {
                quoted(&format!("사용자: {} / 컴퓨터: ...", hand_words(hand)[0]))
            }
            Violation::Throw(phase, throw) => quoted(throw_words(phase, throw)),
            Violation::Prompt(prompt) => quoted(prompt_words(prompt)),
        };
        let mistake = match violation {
            Violation::Refused => bilingual!(
                "줄 끝(\\n)을 떼지 않았거나, \\r\\n인 줄 알고 두 글자를 뗐습니다.",
                "The line's end (\\n) is left on, or two bytes are cut as if it were \\r\\n.",
            ),
            Violation::NoScore => bilingual!(
                "힌트는 한 줄에 혼자 쓰고, 0인 쪽은 뺍니다. 프롬프트는 한 번만 씁니다.",
                "A count of 0 or other text is on the score's line, or a prompt is sent twice.",
            ),
            Violation::Score => bilingual!(
                "스트라이크를 볼로도 세거나, 정답에 0이나 같은 숫자가 있거나, 정답이 도중에 바뀝니다.",
                "A strike also counts as a ball, or the secret has a 0 or a repeat, or it changes.",
            ),
            Violation::Hands(_) => bilingual!(
                "두 손을 보여 주지 않거나 번호가 틀립니다. 처음에는 가위·바위·보, 그 뒤에는 묵·찌·빠입니다.",
                "The hands are not shown, or misnumbered: 1 is scissors at first, and then rock.",
            ),
            Violation::Throw(..) => bilingual!(
                "손이 다르면 이긴 쪽이 턴을 갖고, 같으면 턴을 가진 쪽이 승리합니다.",
                "With different hands the winner takes the turn. With the same, its holder wins.",
            ),
            Violation::Prompt(_) => bilingual!(
                "서버의 상태가 잘못 바뀌었거나, --game이 서버의 게임과 다릅니다.",
                "The server has moved to the wrong state, or --game names another game.",
            ),
        };
        Self::new(transcript, expected, mistake)
    }
}

/// Java writes `?` for what its character set lacks. A last character that is cut short is no sign.
fn is_misencoded(bytes: &[u8]) -> bool {
    str::from_utf8(bytes).map_or_else(|error| error.error_len().is_some(), |it| it.contains("??"))
}
