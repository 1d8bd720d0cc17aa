//! What the play page is sent for each reply: the whole screen as JSON, so that a reload or a lost
//! reply loses nothing. `assets/play/types.js` describes it.

use std::sync::Arc;

use serde::Serialize;
use serde_json::{Value, json};

use crate::classroom::{RaceView, Seat, View};
use crate::game::baseball::{Baseball, Clue, Inning};
use crate::game::mukchiba::{Phase, Side};
use crate::session::{
    HintOrder, Lang, Move, Notice, Outcome, Position, Reply, Round, Session, Standing, wording,
};
use crate::store::ClassId;

/// Words come in both languages, so that the page can switch with no line to the server.
const LANGUAGES: [Lang; 2] = [Lang::Ko, Lang::En];

#[derive(Serialize)]
struct Message<'a> {
    screen: Screen,
    player: Player,
    room: Room<'a>,
    race: Option<RaceView>,
    reply: Value,
    news: Option<[String; 2]>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
enum Screen {
    Start,
    Baseball {
        clues: Vec<Clue>,
        moves: u32,
        hint: Option<Value>,
        moves_before_hint: Option<u32>,
        ranked: bool,
        practice: bool,
        outcome: Option<Outcome>,
        secret: Option<Inning>,
    },
    Mukchiba {
        turn: Option<Side>,
        last_throw: Option<Value>,
        moves: u32,
        practice: bool,
        outcome: Option<Outcome>,
    },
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
    open: bool,
    coach: bool,
    balls_first: bool,
    rank_min_wins: u32,
    announcement: Option<&'a str>,
}

/// The message for `reply`. There is none for a player who has lost their seat, or is leaving it:
/// the close frame tells the page why.
pub fn message(reply: &Reply, seat: &mut Seat) -> Option<String> {
    let detail = detail(reply)?;
    let (name, code) = seat.identity().ok()?;
    let json = seat.view(|view| {
        let news = LANGUAGES.map(|lang| news(reply, &view, lang));
        let View { name_locked, listed, removed, standings, .. } = view;
        let View { class, open, rules, rank_min_wins, announcement, .. } = view;
        let (coach, balls_first) = (rules.coach, rules.hint_order == HintOrder::BallsFirst);
        serde_json::to_string(&Message {
            screen: screen(view.session),
            player: Player { name, name_locked, listed, removed, code, standings },
            room: Room { class, open, coach, balls_first, rank_min_wins, announcement },
            race: view.race,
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
        Reply::Resumed { name, taken, lost_game, .. } => {
            let renamed = taken.as_deref().zip(name.as_deref());
            sentences.extend(renamed.map(|(taken, name)| wording::numbered(taken, name, lang)));
            lost = *lost_game;
        }
        // The page decides when a code may be shown.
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
        Notice::StillHere | Notice::Redraw | Notice::Removed => true,
        Notice::Announcement(_) | Notice::RaceStarted { .. } => true,
        // The start screen has the race's result, unless a game covers it.
        Notice::RaceEnded { place, .. } => place.is_none() || view.session.round().is_none(),
        _ => false,
    }
}

fn screen(session: &Session) -> Screen {
    let practice = session.is_practice();
    match session.round().map(|round| (round, round.position())) {
        Some((round, Position::Baseball(game))) => baseball(game, Some(round), practice),
        Some((round, Position::Mukchiba(game))) => Screen::Mukchiba {
            turn: turn(game.phase),
            last_throw: game.last_throw.map(
                |it| json!({ "turn": turn(it.phase), "player": it.player, "computer": it.computer }),
            ),
            moves: round.moves(),
            practice,
            outcome: round.outcome(),
        },
        // A race's game has no round. It is never seen to end: the next one takes its place.
        None => session.baseball().map_or(Screen::Start, |game| baseball(game, None, practice)),
    }
}

fn baseball(game: &Baseball, round: Option<&Round>, practice: bool) -> Screen {
    let (report, hint) = (round.map(Round::report), round.and_then(Round::last_hint));
    Screen::Baseball {
        clues: game.history().collect(),
        moves: game.guess_count(),
        hint: hint.map(|it| json!({ "candidates": it.candidates, "guess": it.guess })),
        moves_before_hint: report.and_then(|it| it.moves_before_hint),
        ranked: report.is_some_and(|it| !it.secret_fixed && !practice),
        practice,
        outcome: round.and_then(Round::outcome),
        secret: round.and_then(Round::revealed_secret),
    }
}

/// What a reply says beyond the screen.
fn detail(reply: &Reply) -> Option<Value> {
    Some(match reply {
        Reply::Goodbye | Reply::Closing(_) => return None,
        &Reply::Refused(refusal) => {
            let words = LANGUAGES.map(|lang| wording::refusal(refusal, lang));
            json!({ "kind": "refused", "error": <&str>::from(refusal), "words": words })
        }
        // For a guess past those that the screen lists.
        Reply::Moved(Move::Baseball(score)) | Reply::RaceSolved(score, _) => {
            json!({ "kind": "scored", "strikes": score.strikes(), "balls": score.balls() })
        }
        Reply::Review(review) => json!({ "kind": "review", "remarks": review.remarks }),
        Reply::Top { tables, own, .. } => {
            json!({ "kind": "top", "tables": tables, "standings": own })
        }
        // It answers no line.
        Reply::Notice(_) => json!({ "kind": "notice" }),
        _ => json!({ "kind": "done" }),
    })
}

fn turn(phase: Phase) -> Option<Side> {
    if let Phase::Turn(side) = phase { Some(side) } else { None }
}

#[cfg(test)]
mod tests;
