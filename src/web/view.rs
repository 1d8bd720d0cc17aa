//! What the play page is sent for each reply: the whole screen as JSON, so that a reload or a lost
//! reply loses nothing. `assets/play-view.js` has the same types for the page.

use std::fmt::Display;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::classroom::{Seat, View};
use crate::game::baseball::{self, Inning};
use crate::game::coach;
use crate::game::mukchiba::{Hand, Phase, Side};
use crate::session::{
    HintOrder, Lang, Notice, Outcome, Prompt, Reply, Round, Standing, Table, Thrown, wording,
};

/// The message for `reply`. There is none for a player who has lost their seat, or is leaving it:
/// the close frame tells the page why.
pub fn message(reply: &Reply, seat: &mut Seat) -> Option<String> {
    let reply = Said::of(reply)?;
    let (name, code) = seat.identity().ok()?;
    let json = seat.view(|view| {
        let View { round, standings, rank_min_wins, class, rules, announcement } = view;
        let balls_first = rules.hint_order == HintOrder::BallsFirst;
        serde_json::to_string(&Message {
            screen: round.map_or(Screen::Start, Screen::of),
            player: Player { name, code, standings },
            room: Room { class, coach: rules.coach, balls_first, rank_min_wins, announcement },
            reply,
        })
    });
    json.ok()?.ok()
}

#[derive(Serialize)]
struct Message<'a> {
    screen: Screen,
    player: Player,
    room: Room<'a>,
    reply: Said<'a>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Screen {
    Start,
    Baseball {
        clues: Vec<Clue>,
        moves: u32,
        hinted: bool,
        ranked: bool,
        outcome: Option<Outcome>,
        secret: Option<Text<Inning>>,
    },
    Mukchiba {
        turn: Option<&'static str>,
        last_throw: Option<Throw>,
        moves: u32,
        outcome: Option<Outcome>,
    },
}

impl Screen {
    fn of(round: &Round) -> Self {
        let (report, moves, outcome) = (round.report(), round.moves(), round.outcome());
        match round.prompt() {
            Prompt::Hand(phase) => Self::Mukchiba {
                turn: turn(phase),
                last_throw: round.last_throw().map(Throw::of),
                moves,
                outcome,
            },
            _ => Self::Baseball {
                clues: round.baseball().iter().flat_map(|it| it.history()).map(Clue::of).collect(),
                moves,
                hinted: report.moves_before_hint.is_some(),
                ranked: report.ranked,
                outcome,
                secret: round.revealed_secret().map(Text),
            },
        }
    }
}

#[derive(Serialize)]
struct Player {
    name: Option<Arc<str>>,
    code: Option<String>,
    standings: Vec<Standing>,
}

#[derive(Serialize)]
struct Room<'a> {
    class: u32,
    coach: bool,
    balls_first: bool,
    rank_min_wins: u32,
    announcement: Option<&'a str>,
}

/// What a reply says beyond the screen.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Said<'a> {
    Done,
    /// For a guess past those that the screen lists.
    Scored {
        strikes: u8,
        balls: u8,
    },
    Refused {
        error: &'static str,
        words: [&'static str; 2],
    },
    Hint {
        candidates: usize,
        guess: Text<Inning>,
    },
    Review {
        remarks: Vec<Remark>,
    },
    Top {
        tables: &'a [Table],
        standings: &'a [Standing],
    },
    /// It answers no line, and has no words where the screen says it all.
    Notice {
        words: Option<[String; 2]>,
    },
}

impl<'a> Said<'a> {
    fn of(reply: &'a Reply) -> Option<Self> {
        // Words come in both languages, so that the page can switch with no line to the server.
        let both = [Lang::Ko, Lang::En];
        Some(match reply {
            Reply::Goodbye | Reply::Closing(_) => return None,
            &Reply::Refused(refusal) => Self::Refused {
                error: refusal.into(),
                words: both.map(|lang| wording::refusal(refusal, lang)),
            },
            Reply::Scored(score) => Self::Scored { strikes: score.strikes(), balls: score.balls() },
            Reply::Hint { advice, .. } => {
                Self::Hint { candidates: advice.candidates, guess: Text(advice.guess) }
            }
            Reply::Review { remarks, .. } => {
                Self::Review { remarks: remarks.iter().map(Remark::of).collect() }
            }
            Reply::Top { tables, own, .. } => Self::Top { tables, standings: own },
            Reply::Notice(Notice::StillHere | Notice::Renamed { .. }) => {
                Self::Notice { words: None }
            }
            Reply::Notice(notice) => {
                Self::Notice { words: Some(both.map(|lang| wording::notice(notice, lang))) }
            }
            _ => Self::Done,
        })
    }
}

#[derive(Serialize)]
struct Clue {
    guess: Text<Inning>,
    strikes: u8,
    balls: u8,
}

impl Clue {
    fn of(baseball::Clue { guess, score }: baseball::Clue) -> Self {
        Self { guess: Text(guess), strikes: score.strikes(), balls: score.balls() }
    }
}

#[derive(Serialize)]
struct Remark {
    #[serde(flatten)]
    clue: Clue,
    before: usize,
    after: usize,
    possible: bool,
    coach: Text<Inning>,
}

impl Remark {
    fn of(&coach::Remark { clue, before, after, possible }: &coach::Remark) -> Self {
        let (before, coach) = (before.candidates, Text(before.guess));
        Self { clue: Clue::of(clue), before, after, possible, coach }
    }
}

#[derive(Serialize)]
struct Throw {
    turn: Option<&'static str>,
    player: Text<Hand>,
    computer: Text<Hand>,
}

impl Throw {
    fn of(Thrown { phase, player, computer, .. }: Thrown) -> Self {
        Self { turn: turn(phase), player: Text(player), computer: Text(computer) }
    }
}

fn turn(phase: Phase) -> Option<&'static str> {
    match phase {
        Phase::Opening => None,
        Phase::Turn(Side::Player) => Some("player"),
        Phase::Turn(Side::Computer) => Some("computer"),
    }
}

/// Goes into JSON as a string, the way it is displayed.
struct Text<T>(T);

impl<T: Display> Serialize for Text<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_str(&self.0)
    }
}
