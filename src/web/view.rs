//! What the play page is sent for each reply: the whole screen as JSON, so that a reload or a lost
//! reply loses nothing. `assets/play/types.js` has the same types for the page.

use std::fmt::Display;
use std::sync::Arc;

use serde::{Serialize, Serializer};

use crate::classroom::{RaceView, Seat, View};
use crate::game::baseball::{self, Inning};
use crate::game::mukchiba::{Hand, Phase, Side};
use crate::session::{
    HintOrder, Lang, Move, Notice, Outcome, Position, Remark, Reply, Round, Session, Standing,
    Table, Thrown, wording,
};
use crate::store::ClassId;

/// Words come in both languages, so that the page can switch with no line to the server.
const LANGUAGES: [Lang; 2] = [Lang::Ko, Lang::En];

/// The message for `reply`. There is none for a player who has lost their seat, or is leaving it:
/// the close frame tells the page why.
pub fn message(reply: &Reply, seat: &mut Seat) -> Option<String> {
    let detail = ReplyDetail::of(reply)?;
    let (name, code) = seat.identity().ok()?;
    let json = seat.view(|view| {
        let news = LANGUAGES.map(|lang| news(reply, &view, lang));
        let View { session, standings, rank_min_wins, class, rules, announcement, race, .. } = view;
        let balls_first = rules.hint_order == HintOrder::BallsFirst;
        serde_json::to_string(&Message {
            screen: Screen::of(session),
            player: Player {
                name,
                name_locked: view.name_locked,
                listed: view.listed,
                removed: view.removed,
                code,
                standings,
            },
            room: Room { class, coach: rules.coach, balls_first, rank_min_wins, announcement },
            race,
            reply: detail,
            news: (!news[0].is_empty()).then_some(news),
        })
    });
    json.ok()?.ok()
}

/// What has happened to the player, where the screen does not show it. Mostly it is empty.
fn news(reply: &Reply, view: &View<'_>, lang: Lang) -> String {
    let (mut sentences, mut lost) = (Vec::new(), view.lost_game);
    match reply {
        Reply::Resumed { name, taken, lost_game, guest_wins, .. } => {
            let renamed = taken.as_deref().zip(name.as_deref());
            sentences.extend(renamed.map(|(taken, name)| wording::numbered(taken, name, lang)));
            sentences.extend((*guest_wins > 0).then(|| wording::guest_wins(*guest_wins, lang)));
            lost = *lost_game;
        }
        // The page shows a code only on request.
        Reply::Notice(Notice::Renamed { name, .. }) => {
            let without_code = Notice::Renamed { name: name.clone(), code: None };
            sentences.push(wording::notice(&without_code, lang));
        }
        Reply::Notice(notice) if !is_drawn(notice, view) => {
            sentences.push(wording::notice(notice, lang));
        }
        _ => {}
    }
    sentences.extend(lost.map(|cause| wording::lost_game(cause, lang).into()));
    sentences.join(" ")
}

/// Whether the screen shows all that a notice has to say.
fn is_drawn(notice: &Notice, view: &View<'_>) -> bool {
    match notice {
        Notice::StillHere | Notice::RaceStarted { .. } => true,
        Notice::Announcement(_) | Notice::Redraw => true,
        // The start screen has the race's result, unless a game covers it.
        Notice::RaceEnded { place, .. } => place.is_none() || view.session.round().is_none(),
        _ => false,
    }
}

#[derive(Serialize)]
struct Message<'a> {
    screen: Screen,
    player: Player,
    room: Room<'a>,
    race: Option<RaceView>,
    reply: ReplyDetail<'a>,
    news: Option<[String; 2]>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Screen {
    Start,
    Baseball {
        clues: Vec<Clue>,
        moves: u32,
        hinted: bool,
        #[serde(skip_serializing_if = "Option::is_none")]
        moves_before_hint: Option<u32>,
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
    fn of(session: &Session) -> Self {
        match (session.round(), session.baseball()) {
            (Some(round), _) => Self::of_round(round),
            // A race's game is never seen to end: the next one takes its place.
            (None, Some(game)) => Self::Baseball {
                clues: game.history().map(Clue::of).collect(),
                moves: game.guess_count(),
                hinted: false,
                moves_before_hint: None,
                ranked: false,
                outcome: None,
                secret: None,
            },
            (None, None) => Self::Start,
        }
    }

    fn of_round(round: &Round) -> Self {
        let (report, moves, outcome) = (round.report(), round.moves(), round.outcome());
        match round.position() {
            Position::Baseball(game) => Self::Baseball {
                clues: game.history().map(Clue::of).collect(),
                moves,
                hinted: report.moves_before_hint.is_some(),
                moves_before_hint: report.moves_before_hint,
                ranked: !report.secret_fixed,
                outcome,
                secret: round.revealed_secret().map(Text),
            },
            Position::Mukchiba(game) => Self::Mukchiba {
                turn: turn(game.phase),
                last_throw: game.last_throw.map(Throw::of),
                moves,
                outcome,
            },
        }
    }
}

#[derive(Serialize)]
struct Player {
    name: Option<Arc<str>>,
    name_locked: bool,
    listed: bool,
    removed: bool,
    code: Option<String>,
    standings: Vec<Standing>,
}

#[derive(Serialize)]
struct Room<'a> {
    class: ClassId,
    coach: bool,
    balls_first: bool,
    rank_min_wins: u32,
    announcement: Option<&'a str>,
}

/// What a reply says beyond the screen.
#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum ReplyDetail<'a> {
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
        remarks: &'a [Remark],
    },
    Top {
        tables: &'a [Table],
        standings: &'a [Standing],
    },
    /// It answers no line.
    Notice,
}

impl<'a> ReplyDetail<'a> {
    fn of(reply: &'a Reply) -> Option<Self> {
        Some(match reply {
            Reply::Goodbye | Reply::Closing(_) => return None,
            &Reply::Refused(refusal) => Self::Refused {
                error: refusal.into(),
                words: LANGUAGES.map(|lang| wording::refusal(refusal, lang)),
            },
            Reply::Moved(Move::Baseball(score)) | Reply::RaceSolved(score, _) => {
                Self::Scored { strikes: score.strikes(), balls: score.balls() }
            }
            Reply::Hint(advice) => {
                Self::Hint { candidates: advice.candidates, guess: Text(advice.guess) }
            }
            Reply::Review(review) => Self::Review { remarks: &review.remarks },
            Reply::Top { tables, own, .. } => Self::Top { tables, standings: own },
            Reply::Notice(_) => Self::Notice,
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

#[cfg(test)]
mod tests;
