//! Everything that the server can tell a player, as meaning. `wording` finds the words.

use std::sync::Arc;

use serde::Serialize;
use strum::{AsRefStr, IntoStaticStr, VariantArray};

use super::games::baseball::{Hint, History, Review};
use super::{
    Charset, ExamScore, ExamTable, HintOrder, Move, Prompt, RaceResult, RaceScore, Ranking,
    Refusal, ReplyFormat, Standing,
};
use crate::game::baseball::{Inning, Score};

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
    /// The rules of the game that has begun, or else the menu.
    Introduction,
    Help,
    /// The greeting and the help of the small server, which mention no command that needs a
    /// classroom.
    SoloGreeting,
    SoloHelp,
    Moved(Move),
    /// The player has given up. `secret` is `None` if it is fixed, since that one is not told.
    GaveUp {
        secret: Option<String>,
    },
    /// The player has given up a game that hides nothing, and so lost it.
    Conceded,
    History(History),
    Hint(Hint),
    Review(Review),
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
        /// Whose grade sheet it has reached, if anyone's. Only the room knows that.
        student: Option<Box<GradedStudent>>,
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
    /// The answer to `resume`. `name` is `None` for a guest. `history` has the guesses of the game
    /// that goes on, which the player may no longer have on their screen.
    Resumed {
        name: Option<Arc<str>>,
        history: History,
        /// The name that the player brought, if this class had it already.
        taken: Option<Arc<str>>,
        lost_game: Option<LostGame>,
        /// How many games were won on this connection as a guest. They do not pass to this player.
        guest_wins: u32,
    },
    Scorecard {
        standings: Vec<Standing>,
        unranked_wins: u32,
        /// Whether the player has a name, which a rank needs.
        named: bool,
    },
    Top {
        rankings: Vec<Ranking>,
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
}

impl Reply {
    /// Whether the line that it answers was a move.
    pub(crate) fn answers_a_move(&self) -> bool {
        matches!(self, Self::Moved(_) | Self::RaceSolved(..) | Self::ExamFinished { .. })
    }
}

/// A student as their section's list has them.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct GradedStudent {
    pub name: Arc<str>,
    pub number: Option<Arc<str>>,
    pub section: Arc<str>,
}

/// Why a game that has just ended is not on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Uncounted {
    /// The class is that of a section which the player is not in.
    OtherSection,
    /// The game began before this class did.
    EarlierClass,
}

/// Why a player who comes back does not find their game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum LostGame {
    HoldExpired,
    ServerStopped,
}

/// Text that no line asked for.
#[derive(Clone, Debug, AsRefStr)]
#[strum(serialize_all = "snake_case")]
pub enum Notice {
    Announcement(Arc<str>),
    /// It has no words, and makes a page draw the present state.
    Redraw,
    /// The teacher has renamed the player. The code comes too, since a guest did not know one.
    Renamed {
        name: Arc<str>,
        code: Option<Box<str>>,
    },
    /// Someone in this class had the player's name already, so theirs has got a number after it.
    Numbered {
        taken: Arc<str>,
        name: Arc<str>,
    },
    /// The teacher has merged this player into a listed student, or has taken that back.
    Merged {
        name: Arc<str>,
    },
    /// The player has come back to a class that the teacher removed them from.
    Removed,
    LetBackIn,
    NotOnTheBoard(Uncounted),
    NewCode,
    NewClass,
    RaceStarted {
        games: u8,
        seconds: u32,
    },
    /// Only an entrant has a result.
    RaceEnded {
        secrets: Arc<[Inning]>,
        result: Option<RaceResult>,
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
