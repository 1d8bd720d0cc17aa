//! A session with no classroom around it, as the small server runs it.

use rand::rngs::Xoshiro256PlusPlus;
use rand::{Rng, SeedableRng};

use super::games::baseball::Hint;
use super::{
    Action, Answer, BadLine, CloseReason, HintOrder, Lang, Refusal, Reply, Rules, Session,
};

const RULES: Rules =
    Rules { first_game: None, secret: None, coach: true, hint_order: HintOrder::StrikesFirst };

/// One player's dialogue: the menu, the games and the coach. A line goes in, and an [`Answer`]
/// comes out. It does no I/O.
///
/// It is the state machine of the `playline` command, without names, rankings, races or exams.
///
/// ```
/// use playline::{SoloSession, rand};
///
/// let mut session = SoloSession::new(&mut rand::rng());
/// assert!(session.greeting().to_string().ends_with("게임을 선택해주세요:"));
/// session.answer("en");
/// assert!(session.answer("baseball").to_string().ends_with("Your guess:"));
/// assert!(session.answer("top").to_string().starts_with("[ERROR] That needs a classroom"));
/// assert!(session.answer("quit").is_last());
/// ```
#[derive(Debug)]
pub struct SoloSession(Session);

impl SoloSession {
    /// A session at the menu, in Korean. `rng` seeds its secrets and the computer's hands.
    pub fn new(rng: &mut impl Rng) -> Self {
        Self(Session::new(&RULES, Lang::Ko, Xoshiro256PlusPlus::seed_from_u64(rng.next_u64())))
    }

    /// What to send first.
    pub fn greeting(&self) -> Answer {
        self.with_prompt(Reply::SoloGreeting)
    }

    /// Plays one line.
    pub fn answer(&mut self, line: &str) -> Answer {
        let reply = match self.0.step(line, &RULES).action {
            Action::Ask(_)
            | Action::Say(Reply::AskName | Reply::Refused(Refusal::ExamIsForScripts)) => {
                self.0.stop_asking_name();
                Reply::Refused(Refusal::NeedsClassroom)
            }
            Action::Say(Reply::Help) => Reply::SoloHelp,
            // With no ranking, a hint costs nothing.
            Action::Say(Reply::Hint(hint)) => Reply::Hint(Hint { cost: None, ..hint }),
            Action::Say(reply) => reply,
        };
        self.with_prompt(reply)
    }

    /// Answers a line that could not be read. It costs no guess and no turn.
    ///
    /// ```
    /// use playline::{BadLine, SoloSession, rand};
    ///
    /// let answer = SoloSession::new(&mut rand::rng()).refuse(BadLine::TooLong);
    /// assert!(answer.to_string().starts_with("[ERROR] ") && !answer.is_last());
    /// ```
    pub fn refuse(&self, cause: BadLine) -> Answer {
        self.with_prompt(Reply::Refused(cause.into()))
    }

    /// The last answer, for a dialogue that ends without the player having typed `quit`.
    ///
    /// ```
    /// use playline::{CloseReason, SoloSession, rand};
    ///
    /// let answer = SoloSession::new(&mut rand::rng()).goodbye(CloseReason::EndOfInput);
    /// assert!(answer.to_string().ends_with("게임 종료\r\n") && answer.is_last());
    /// ```
    pub fn goodbye(&self, reason: CloseReason) -> Answer {
        self.with_prompt(Reply::Closing(reason))
    }

    fn with_prompt(&self, reply: Reply) -> Answer {
        let prompt = self.0.prompt();
        let format = self.0.format();
        Answer { reply, prompt, format, order: RULES.hint_order, practice: false }
    }
}
