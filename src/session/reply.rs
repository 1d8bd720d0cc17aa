//! Everything that the server can tell a player, as meaning. `wording` finds the words.

use std::sync::Arc;

use serde::Serialize;
use strum::{AsRefStr, IntoStaticStr, VariantArray};

use super::{
    Charset, ExamScore, ExamTable, Game, HintOrder, RacePlace, RaceScore, ReplyFormat, Standing,
    Table,
};
use crate::game::baseball::{Baseball, Clue, Inning, InningError, Score};
use crate::game::coach::{Advice, Remark};
use crate::game::mukchiba::{Hand, Phase, Throw};

/// What the session expects next. Every reply ends with it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Prompt {
    Menu,
    Guess,
    Replay,
    Hand(Phase),
    /// A guess at a game of a race, or of an exam. Games count from 1.
    Race {
        game: u8,
        games: u8,
    },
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
            Self::Guess | Self::Race { .. } | Self::Exam { .. } => Some(Game::Baseball),
            Self::Hand(_) => Some(Game::Mukchiba),
            Self::Menu | Self::Replay | Self::Name | Self::Closed => None,
        }
    }
}

/// What to send to a player: a reply, and the prompt that follows it.
///
/// [`LineCodec`](crate::LineCodec) encodes it, and `Display` gives its text, in the language that
/// the player has chosen.
#[derive(Clone, Debug)]
pub struct Answer {
    pub(crate) reply: Reply,
    pub(crate) prompt: Prompt,
    pub(crate) format: ReplyFormat,
    pub(crate) order: HintOrder,
    /// Whether the prompt asks for the first move of a game that will count nowhere.
    pub(crate) practice: bool,
}

impl Answer {
    /// Whether this is the goodbye, after which the connection should close.
    pub fn is_last(&self) -> bool {
        self.prompt == Prompt::Closed || matches!(self.reply, Reply::Closing(_))
    }
}

#[derive(Clone, Debug, AsRefStr)]
#[strum(serialize_all = "snake_case")]
pub enum Reply {
    /// Only the prompt.
    Nothing,
    Greeting,
    Menu,
    Rules(Game),
    /// The commands, and the rules of the game in progress.
    Help(Option<Game>),
    Scored(Score),
    Thrown(Thrown),
    /// There is no secret in muk-chi-ba, and a fixed one is not told.
    GaveUp {
        game: Game,
        secret: Option<Inning>,
    },
    History(History),
    Hint {
        advice: Advice,
        /// At a ranked game's first hint: the guesses that now count with no win.
        cost: Option<u32>,
    },
    Review {
        secret: Option<Inning>,
        won: bool,
        guesses: u32,
        remarks: Vec<Remark>,
    },
    RaceEntered {
        seconds_left: u32,
    },
    /// A winning guess in a race.
    RaceSolved(Score, RaceScore),
    /// `giveup` has ended an attempt at a race or an exam.
    Withdrew,
    /// An exam's last guess.
    ExamFinished {
        score: Score,
        exam: ExamScore,
        /// Whether it has reached a grade sheet, which only the room knows.
        graded: bool,
    },
    AskName,
    FormatChanged {
        before: ReplyFormat,
    },
    CharsetChanged(Charset),
    Named {
        name: Arc<str>,
        /// `None` for a connection that may not know it: the teacher has replaced it.
        code: Option<String>,
    },
    /// A guest has no name. The history is for a player whose old window has gone.
    Resumed {
        name: Option<Arc<str>>,
        history: History,
        /// The name that the player brought, if this class had it already.
        taken: Option<Arc<str>>,
        lost_game: Option<LostGame>,
        /// Wins made on this connection as a guest, which stay that guest's.
        guest_wins: u32,
    },
    Scorecard {
        standings: Vec<Standing>,
        unranked_wins: u32,
        /// Whether the player has a name, which a rank needs.
        named: bool,
    },
    Top {
        tables: Vec<Table>,
        own: Vec<Standing>,
        exams: Box<ExamTable>,
        named: bool,
    },
    Refused(Refusal),
    Notice(Notice),
    /// The player has asked to leave.
    Goodbye,
    /// The server ends the connection.
    Closing(CloseReason),
    Solo(SoloReply),
}

/// What only a server with no classroom says.
#[derive(Clone, Copy, Debug)]
pub enum SoloReply {
    /// These two offer no command that needs a classroom.
    Greeting,
    Help(Option<Game>),
    NeedsClassroom,
}

/// One throw of muk-chi-ba.
#[derive(Clone, Copy, Debug)]
pub struct Thrown {
    pub phase: Phase,
    pub player: Hand,
    pub computer: Hand,
    pub result: Throw,
}

impl Reply {
    /// Whether the line that it answers was a guess or a hand.
    pub(crate) fn answers_a_move(&self) -> bool {
        matches!(
            self,
            Self::Scored(_) | Self::Thrown(_) | Self::RaceSolved(..) | Self::ExamFinished { .. }
        )
    }
}

/// A baseball game's guesses, in order.
#[derive(Clone, Debug, Default)]
pub struct History {
    pub clues: Vec<Clue>,
    /// The guesses past those that a game remembers in order.
    pub left_out: u32,
}

impl History {
    pub fn of(game: &Baseball) -> Self {
        let clues: Vec<_> = game.history().collect();
        Self { left_out: game.guess_count() - clues.len() as u32, clues }
    }
}

/// Why a player who comes back does not find their game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LostGame {
    HoldExpired,
    ServerStopped,
}

/// Why a line was refused. The names are script mode's error codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Refusal {
    TooShort,
    TooLong,
    Zero,
    RepeatedDigit,
    NotADigit,
    NotAHand,
    UnknownGame,
    NotOneOrTwo,
    LineTooLong,
    Undecodable,
    #[strum(serialize = "undecodable")]
    Mangled,
    CursorMoved,
    NoGame,
    NoBaseballGame,
    NothingToReview,
    CoachOff,
    #[strum(serialize = "coach_off")]
    HintInContest,
    NameMissing,
    NameTooWide,
    NameInvisible,
    NameHoldsCode,
    NameTaken,
    NameListed,
    NameLocked,
    NamesFull,
    BareCode,
    UnknownCode,
    RoomClosed,
    NoRace,
    NameNeeded,
    NotOnTheList,
    NamedTooLate,
    AlreadyRaced,
    ExamIsForScripts,
    ExamsFull,
    ResultsUnwritable,
}

impl From<InningError> for Refusal {
    fn from(cause: InningError) -> Self {
        match cause {
            InningError::TooShort => Self::TooShort,
            InningError::TooLong => Self::TooLong,
            InningError::Zero => Self::Zero,
            InningError::RepeatedDigit => Self::RepeatedDigit,
            InningError::NotADigit => Self::NotADigit,
        }
    }
}

/// Why a line cannot be read.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BadLine {
    /// It has over 256 bytes.
    TooLong,
    /// It is not in the connection's character set.
    Undecodable,
    /// The client has lost some of its bytes, as GNU telnet does with Korean.
    Mangled,
    /// The cursor was moved back in it, so what the player saw is unknown.
    CursorMoved,
}

impl From<BadLine> for Refusal {
    fn from(cause: BadLine) -> Self {
        match cause {
            BadLine::TooLong => Self::LineTooLong,
            BadLine::Undecodable => Self::Undecodable,
            BadLine::Mangled => Self::Mangled,
            BadLine::CursorMoved => Self::CursorMoved,
        }
    }
}

/// Text that no line asked for.
#[cfg_attr(not(test), allow(dead_code))]
#[derive(Clone, Debug, AsRefStr)]
#[strum(serialize_all = "snake_case")]
pub enum Notice {
    Announcement(Arc<str>),
    /// It has no words, and makes a page draw the present state.
    Redraw,
    /// With the code, which a guest has not been told yet.
    Renamed {
        name: Arc<str>,
        code: Option<Box<str>>,
    },
    /// This class had the player's name already.
    Numbered {
        taken: Arc<str>,
        name: Arc<str>,
    },
    /// The teacher has said which listed student this player is.
    Merged {
        name: Arc<str>,
    },
    /// The player has come back to a class that the teacher removed them from.
    Removed,
    LetBackIn,
    NewCode,
    NewClass,
    RaceStarted {
        games: u8,
        seconds: u32,
    },
    /// Only an entrant has a place.
    RaceEnded {
        secrets: Arc<[Inning]>,
        place: Option<RacePlace>,
    },
    IdleWarning {
        seconds_left: u64,
    },
    /// The answer to telnet's ARE-YOU-THERE.
    StillHere,
}

/// Why a connection ended. The names are used by script mode, the log and the metrics.
#[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr, VariantArray)]
#[strum(serialize_all = "snake_case")]
#[non_exhaustive]
pub enum CloseReason {
    /// The player asked to leave.
    Quit,
    /// Ctrl-D, or the end of the stream.
    EndOfInput,
    /// Ctrl-C.
    Interrupted,
    /// No line came for too long.
    Idle,
    /// The server is stopping.
    Shutdown,
    /// The player has resumed on another connection.
    Replaced,
    /// The teacher removed the player.
    Removed,
    /// The seat went to a newcomer from an address with far fewer.
    Displaced,
    /// There was no seat.
    ServerFull,
    /// 64 KiB came with no line end.
    EndlessLine,
    /// The first line was an HTTP request.
    HttpRequest,
    /// The client stopped reading its answers.
    NotReading,
    /// A read or a write failed.
    ConnectionLost,
    /// The connection's task has panicked.
    Crashed,
}
