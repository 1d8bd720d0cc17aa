//! What the session expects next. Every reply ends with it.

use super::{GUESS, Game, Question, Words};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Menu,
    /// A move in a game from the menu.
    Move(Game, &'static Question),
    Replay,
    /// A guess in a race, at `game` of `games`. The first game is 1.
    Race {
        game: u8,
        games: u8,
    },
    /// A guess in an exam. The first game is 1.
    Exam {
        game: u16,
    },
    /// After a bare `name`.
    Name,
    Closed,
}

impl Prompt {
    /// The game whose move is asked for.
    pub fn game(self) -> Option<Game> {
        match self {
            Self::Move(game, _) => Some(game),
            Self::Race { .. } | Self::Exam { .. } => Some(Game::Baseball),
            Self::Menu | Self::Replay | Self::Name | Self::Closed => None,
        }
    }

    /// Its `state` in script mode, and its words.
    pub fn wording(self) -> (&'static str, Words) {
        match self {
            Self::Menu => ("menu", ("게임을 선택해주세요:", "Choose a game:")),
            Self::Move(_, question) => (question.state, question.words),
            Self::Race { .. } | Self::Exam { .. } => (GUESS.state, GUESS.words),
            Self::Replay => ("replay", REPLAY),
            Self::Name => ("name", ("이름을 입력해주세요:", "Your name:")),
            Self::Closed => ("closed", ("", "")),
        }
    }
}

const REPLAY: Words = (
    "게임을 새로 시작하려면 1, 종료하려면 2를 입력하세요.\r\n",
    "Type 1 to play again, or 2 to quit.\r\n",
);
