//! What goes into a session with each line, and what comes out.

use super::{ExamScore, Game, HintOrder, Mistake, RaceScore, Refusal, Reply, Report};
use crate::game::baseball::Inning;

/// What the teacher decides for the whole room.
#[derive(Clone, Copy, Debug)]
pub struct Rules {
    /// The game that a player starts in, in place of the menu.
    pub first_game: Option<Game>,
    /// The secret of every baseball game, if the teacher has fixed one.
    pub secret: Option<Inning>,
    pub coach: bool,
    pub hint_order: HintOrder,
}

/// What a line led to.
#[derive(Debug)]
pub struct Step {
    pub action: Action,
    pub event: Option<Event>,
}

/// A result, for the room to count.
#[derive(Debug)]
pub enum Event {
    GameEnded(Report),
    RaceSolved(RaceScore),
    ExamEnded(ExamScore),
}

/// How a line is answered.
#[derive(Debug)]
pub enum Action {
    Say(Reply),
    /// The session cannot answer this line, and asks the room to.
    Ask(Request),
}

/// A command that concerns the room.
#[derive(Debug)]
pub enum Request {
    Name(String),
    Resume(String),
    Score,
    Top,
    Race,
    Exam,
}

impl Step {
    pub(super) fn say(reply: Reply) -> Self {
        Self { action: Action::Say(reply), event: None }
    }

    pub(super) fn refuse(refusal: Refusal) -> Self {
        Self::say(Reply::Refused(refusal))
    }

    pub(super) fn refuse_guess(mistake: Mistake) -> Self {
        Self::refuse(Refusal::Mistake(mistake))
    }

    pub(super) fn with(self, event: Option<Event>) -> Self {
        Self { event, ..self }
    }

    pub(super) fn ask(request: Request) -> Self {
        Self { action: Action::Ask(request), event: None }
    }
}
