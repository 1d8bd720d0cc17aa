//! One player's dialogue, as a state machine: a line goes in, and a [`Step`] comes out.
//!
//! It knows no socket and no clock, and its replies hold meaning, not words.

mod contest;
mod exam;
mod games;
mod input;
mod keyboard;
mod machine;
mod page;
mod preferences;
mod prompt;
mod race;
mod record;
mod refusal;
mod reply;
mod round;
mod solo;
mod step;
pub mod wording;

pub use contest::{ExamScore, Grade, RaceResult, RaceScore};
pub use exam::{Exam, OPTIMUM};
pub use games::baseball::{GUESS, History};
pub use games::{Game, Measure, Mistake, Move, Outcome, Position, Question};
pub use input::{asks_coach, holds_no_secret, works_in_a_closed_room};
pub use machine::Session;
pub use preferences::{Charset, HintOrder, Lang, ReplyFormat, Words};
pub use prompt::Prompt;
pub use race::RaceAttempt;
pub use record::{ExamLeader, ExamTable, Leader, League, Ranking, Record, Report, Standing};
pub use refusal::{BadLine, Refusal};
pub use reply::{Answer, CloseReason, GradedStudent, LostGame, Notice, Reply, Uncounted};
pub use round::Round;
pub use solo::SoloSession;
pub use step::{Action, Event, Request, Rules, Step};
