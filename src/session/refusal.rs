//! Why a line is refused: each cause, with its words.

use strum::{IntoStaticStr, VariantArray};

use super::{Game, Mistake, Words};

/// Makes the enum and its words from one table, so that neither can miss a row.
macro_rules! refusals {
    ($($(#[$attribute:meta])* $name:ident: $korean:literal, $english:literal;)+) => {
        /// The names are script mode's error codes.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, IntoStaticStr)]
        #[strum(serialize_all = "snake_case")]
        pub enum Refusal {
            /// A game's own.
            #[strum(transparent)]
            Mistake(Mistake),
            $($(#[$attribute])* $name,)+
        }

        impl Refusal {
            pub fn all() -> impl Iterator<Item = Self> {
                let mistakes = Game::VARIANTS.iter().flat_map(|game| game.about().mistakes);
                [$(Self::$name),+].into_iter().chain(mistakes.copied().map(Self::Mistake))
            }

            pub fn words(self) -> Words {
                match self {
                    Self::Mistake(mistake) => mistake.words,
                    $(Self::$name => ($korean, $english),)+
                }
            }
        }
    };
}

refusals! {
    UnknownGame:
        "없는 메뉴입니다. 게임의 번호나 help를 입력해주세요.",
        "No such game. Type a game's number, or help.";
    NotOneOrTwo:
        "1 또는 2를 입력해주세요. 다른 게임을 하려면 menu를 입력하세요.",
        "Type 1 or 2, or menu for another game.";
    LineTooLong:
        "줄이 너무 깁니다. 256바이트까지 입력할 수 있습니다.",
        "Line too long: the limit is 256 bytes.";
    /// Whoever needs this one cannot read the Korean, so it points the way in ASCII.
    Undecodable:
        "글자가 깨졌으니 다시 입력하세요. Undecodable bytes: type cp949 or utf8.",
        "Undecodable bytes: type cp949 or utf8, or try the line once more.";
    /// The server asks for BINARY with this answer, so the second try arrives whole.
    #[strum(serialize = "undecodable")]
    Mangled:
        "telnet이 글자 일부를 빠뜨렸습니다. 같은 줄을 다시 입력하면 됩니다.",
        "Your telnet lost part of a character. Type the same line again.";
    CursorMoved:
        "방향키 대신 Backspace로 고쳐야 합니다. 다시 입력해주세요.",
        "Correct a line with Backspace, not the arrow keys. Type it again.";
    NoGame:
        "진행 중인 게임이 없습니다.",
        "No game is in progress.";
    NoBaseballGame:
        "숫자 야구 게임 중에만 쓸 수 있습니다.",
        "That needs a baseball game in progress.";
    NothingToReview:
        "복기하려면 먼저 숫자 야구를 한 판 끝내세요.",
        "A review needs a finished baseball game.";
    CoachOff:
        "코치가 꺼져 있어 힌트와 복기를 쓸 수 없습니다.",
        "The coach is off: no hints and no reviews.";
    #[strum(serialize = "coach_off")]
    HintInContest:
        "경주와 시험에서는 힌트를 쓸 수 없습니다.",
        "A race or an exam has no hints.";
    NameMissing:
        "이름이 없습니다. name 홍길동처럼 입력해주세요.",
        "The name is missing. Type it like this: name Ada";
    NameTooWide:
        "이름이 너무 깁니다. 한글 10자, 영문 20자까지 됩니다.",
        "That name is too wide: the limit is 20 columns.";
    NameInvisible:
        "이름에 제어 문자나 보이지 않는 문자는 쓸 수 없습니다.",
        "A name cannot hold control or invisible characters.";
    NameHoldsCode:
        "이름에 코드를 쓰면 모두에게 보입니다. 코드는 resume 뒤에 입력하세요.",
        "That holds a code, which everyone would see. Type a code after resume.";
    NameTaken:
        "이미 사용 중인 이름입니다. 본인이라면 resume 뒤에 코드를 입력하세요.",
        "That name is taken. If it is yours, type resume and your code.";
    NameListed:
        "명단에 있는 이름입니다. 본인이라면 resume 뒤에 쪽지의 코드를 입력하세요.",
        "That name is on a class list. Yours? Type resume and your slip's code.";
    NameLocked:
        "선생님이 정한 이름은 바꿀 수 없습니다.",
        "The teacher chose your name, and only the teacher can change it.";
    NamesFull:
        "새 이름을 더 받을 수 없습니다. 손님으로 하거나 resume 코드를 쓰세요.",
        "No room for more names. Play as a guest, or type resume and your code.";
    BareCode:
        "코드는 resume 뒤에 입력하세요. 예: resume XXXXX-XXXXX",
        "That looks like a code. Type resume before it: resume XXXXX-XXXXX";
    UnknownCode:
        "없는 코드입니다. 이름을 정할 때 받은 코드를 resume 뒤에 입력하세요.",
        "Unknown code. Type resume and the code that came with your name.";
    RoomClosed:
        "입장이 마감되었습니다. 코드가 있다면 resume 뒤에 입력하세요.",
        "The room is closed to newcomers. If you have a code, type resume and it.";
    NoRace:
        "진행 중인 경주가 없습니다.",
        "No race is running.";
    NameNeeded:
        "이름이 필요합니다. 코드가 있으면 resume 코드, 없으면 name을 입력하세요.",
        "That needs a name. Type resume and your code, or name if you have none.";
    NotOnTheList:
        "명단에 있는 학생만 참가합니다. resume 뒤에 쪽지의 코드를 입력하세요.",
        "This race is for the class list. Type resume and the code on your slip.";
    NamedTooLate:
        "이 경주에는 시작할 때 이름이 있던 사람만 참가할 수 있습니다.",
        "This race is closed to whoever had no name here when it began.";
    AlreadyRaced:
        "이 경주에는 이미 참가했습니다. 기회는 한 번입니다.",
        "You have had your one attempt at this race.";
    ExamIsForScripts:
        "시험은 프로그램이 봅니다. 숙제 안내문의 starter.py --exam을 쓰세요.",
        "The exam is for programs. See the homework: starter.py --exam";
    ExamsFull:
        "진행 중인 시험이 너무 많습니다. 잠시 뒤에 다시 하세요.",
        "Too many exams are in progress. Try again in a moment.";
    ResultsUnwritable:
        "지금은 결과를 저장할 수 없어 시험을 볼 수 없습니다. 선생님께 알리세요.",
        "The server cannot save results, so no exam can start. Tell the teacher.";
    NeedsClassroom:
        "교실이 있어야 하는 명령입니다. 이 서버에는 게임만 있습니다.",
        "That needs a classroom, and this server has only the games.";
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
