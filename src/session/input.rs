//! Reads a line as people type it: any case, any spaces, through any input method.

use std::borrow::Cow;

use unicode_normalization::UnicodeNormalization;

use super::games::mukchiba::hand;
use super::{Charset, Game, Lang, Prompt, ReplyFormat, Request, keyboard};
use crate::game::baseball::Inning;
use crate::game::mukchiba::Phase;

/// Gives every way of typing a line the same spelling. The line is trimmed and put in lower case,
/// Hangul letters are composed into syllables (NFC), and full-width `１２３` becomes `123`.
pub fn normalize(line: &str) -> Cow<'_, str> {
    if line.bytes().all(|byte| byte.is_ascii() && !byte.is_ascii_uppercase()) {
        return Cow::Borrowed(line.trim_ascii());
    }
    // NFKC would narrow the full-width forms too, but it also rewrites jamo and reads ² as 2.
    trim(line).nfc().map(narrow).flat_map(char::to_lowercase).collect()
}

pub fn trim(text: &str) -> &str {
    text.trim_matches(is_space)
}

/// Space of any kind, the zero-width one and the byte-order mark included.
fn is_space(character: char) -> bool {
    character.is_whitespace() || matches!(character, '\u{200b}' | '\u{feff}')
}

/// Turns a full-width character into its ASCII twin, and any kind of space into a plain one.
fn narrow(character: char) -> char {
    match character {
        '！'..='～' => char::from(b'!' + (u32::from(character) - u32::from('！')) as u8),
        '、' => ',',
        _ if is_space(character) => ' ',
        _ => character,
    }
}

/// A line that means the same at every prompt.
pub enum Command {
    Help,
    Menu,
    Quit,
    Format(ReplyFormat),
    Charset(Charset),
    GiveUp,
    History,
    Hint,
    Review,
    Ask(Request),
}

impl Command {
    /// Reads the normalized `input`. A name is taken from `line`, as its owner spelled it.
    pub fn parse(input: &str, line: &str) -> Option<Self> {
        if input.starts_with(|first: char| first.is_ascii_digit()) {
            return None;
        }
        if let Some(command) = Self::spelled(input, line) {
            return Some(command);
        }
        // The keyboard may have been left in Hangul mode, where the keys of `help` type `ㅗ디ㅔ`.
        Self::spelled(&keyboard::latin_keys(input), line)
    }

    /// Whether this is still a command where a name is asked for. `Ko` or `Top` could be a name.
    pub fn is_never_a_name(&self) -> bool {
        matches!(
            self,
            Self::Help
                | Self::Quit
                | Self::Charset(_)
                | Self::Ask(Request::Name(_) | Request::Resume(_))
        )
    }

    fn spelled(input: &str, line: &str) -> Option<Self> {
        Some(match input {
            "help" | "도움말" | "?" => Self::Help,
            "menu" | "메뉴" => Self::Menu,
            "quit" | "종료" | "exit" => Self::Quit,
            "ko" | "한국어" => Self::Format(ReplyFormat::Words(Lang::Ko)),
            "en" | "영어" => Self::Format(ReplyFormat::Words(Lang::En)),
            "json" | "스크립트" => Self::Format(ReplyFormat::Json),
            "giveup" | "give up" | "포기" => Self::GiveUp,
            "history" | "기록" => Self::History,
            "hint" | "힌트" => Self::Hint,
            "review" | "복기" => Self::Review,
            "race" | "경주" => Self::Ask(Request::Race),
            "exam" | "시험" => Self::Ask(Request::Exam),
            "score" | "점수" => Self::Ask(Request::Score),
            "top" | "순위" => Self::Ask(Request::Top),
            _ => match split_word(input) {
                ("name" | "이름", _) => {
                    let (_, name) = split_word(line);
                    Self::Ask(Request::Name(name.to_owned()))
                }
                ("resume" | "이어하기", code) => Self::Ask(Request::Resume(code.to_owned())),
                _ => match input.parse::<Charset>() {
                    Ok(charset) => Self::Charset(charset),
                    Err(_) => return None,
                },
            },
        })
    }
}

/// Whether `line` is `hint` or `review`. The coach takes as long over one of those as the server
/// takes over many moves.
pub fn asks_coach(line: &str) -> bool {
    let is_a_move = line.starts_with(|first: char| first.is_ascii_digit());
    !is_a_move
        && matches!(Command::parse(&normalize(line), line), Some(Command::Hint | Command::Review))
}

/// Whether `line` is `resume`, or one that a person or a script may need before or in place of it.
pub fn works_in_a_closed_room(line: &str) -> bool {
    use Command::{Ask, Charset, Format, Help, Quit};

    let input = normalize(line);
    let command = Command::parse(&input, line);
    matches!(&*input, "" | "0")
        || matches!(command, Some(Ask(Request::Resume(_)) | Help | Quit | Format(_) | Charset(_)))
}

/// Whether `line`, typed at `prompt`, is sure to hold no code or token: it is a bare command, a
/// choice or a move. A name is not, since a code may be typed in its place.
pub fn holds_no_secret(line: &str, prompt: Prompt) -> bool {
    let input = &*normalize(line);
    match Command::parse(input, line) {
        Some(Command::Ask(Request::Name(text) | Request::Resume(text))) => text.is_empty(),
        Some(_) => true,
        None => {
            matches!(input, "" | "0")
                || Game::chosen_by(input).is_some()
                || hand(input, Phase::Opening).is_some()
                || (prompt.game() == Some(Game::Baseball) && input.parse::<Inning>().is_ok())
        }
    }
}

/// The first word of `text`, and the rest.
fn split_word(text: &str) -> (&str, &str) {
    let text = trim(text);
    text.split_once(is_space).unwrap_or((text, ""))
}
