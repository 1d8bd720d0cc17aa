//! What the play page is sent for each reply: the whole screen as JSON, so that a reload or a lost
//! reply loses nothing. `assets/play/types.js` describes it.

use serde::Serialize;
use serde_json::{Value, json};

use crate::classroom::{Seat, View};
use crate::game::baseball::{Baseball, Clue, Inning};
use crate::game::mukchiba::{Phase, Side};
use crate::session::{Lang, Move, Notice, Outcome, Position, Reply, Round, Session, wording};

/// Words come in both languages, so that the page can switch with no line to the server.
const LANGUAGES: [Lang; 2] = [Lang::Ko, Lang::En];

#[derive(Serialize)]
struct Message<'a> {
    screen: Screen,
    #[serde(flatten)]
    view: View<'a>,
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

/// The message for `reply`. There is none for a player who has lost their seat, or is leaving it:
/// the close frame tells the page why.
pub fn message(reply: &Reply, seat: &mut Seat) -> Option<String> {
    let detail = detail(reply)?;
    let json = seat.view(|view| {
        let screen = screen(view.session);
        let news = news(reply, &view);
        serde_json::to_string(&Message { screen, view, reply: detail, news })
    });
    json.ok()?.ok()
}

/// What has happened to the player that the screen does not show. Most replies have no news.
fn news(reply: &Reply, view: &View<'_>) -> Option<[String; 2]> {
    let news = LANGUAGES.map(|lang| news_sentences(reply, view, lang).join(" "));
    if news[0].is_empty() { None } else { Some(news) }
}

fn news_sentences(reply: &Reply, view: &View<'_>, lang: Lang) -> Vec<String> {
    let mut sentences = Vec::new();
    match reply {
        Reply::Resumed { name: Some(name), taken: Some(taken), .. } => {
            sentences.push(wording::numbered(taken, name, lang));
        }
        // The page decides when a code may be shown, so no news holds one.
        Reply::Notice(Notice::Renamed { name, .. }) => {
            let without_code = Notice::Renamed { name: name.clone(), code: None };
            sentences.push(wording::notice(&without_code, lang));
        }
        Reply::Notice(notice) if !is_drawn(notice, view) => {
            sentences.push(wording::notice(notice, lang));
        }
        _ => {}
    }
    let lost_game = match reply {
        Reply::Resumed { lost_game, .. } => *lost_game,
        _ => view.lost_game,
    };
    if let Some(cause) = lost_game {
        sentences.push(wording::lost_game(cause, lang).into());
    }
    sentences
}

/// Whether the screen shows all that a notice has to say.
fn is_drawn(notice: &Notice, view: &View<'_>) -> bool {
    match notice {
        Notice::StillHere | Notice::Redraw | Notice::Removed => true,
        Notice::Announcement(_) | Notice::RaceStarted { .. } => true,
        // The start screen has the race's result, unless a game covers it.
        Notice::RaceEnded { result, .. } => result.is_none() || view.session.round().is_none(),
        _ => false,
    }
}

fn screen(session: &Session) -> Screen {
    let practice = session.is_practice();
    let Some(round) = session.round() else {
        return match session.baseball() {
            Some(game) => race_screen(game, practice),
            None => Screen::Start,
        };
    };
    match round.position() {
        Position::Baseball(game) => baseball_screen(game, round, practice),
        Position::Mukchiba(game) => Screen::Mukchiba {
            turn: turn(game.phase),
            last_throw: game.last_throw.map(|throw| {
                let turn = turn(throw.phase);
                json!({ "turn": turn, "player": throw.player, "computer": throw.computer })
            }),
            moves: round.moves(),
            practice,
            outcome: round.outcome(),
        },
    }
}

fn baseball_screen(game: &Baseball, round: &Round, practice: bool) -> Screen {
    let report = round.report();
    let hint = round.last_hint();
    Screen::Baseball {
        clues: game.history().collect(),
        moves: game.guess_count(),
        hint: hint.map(|hint| json!({ "candidates": hint.candidates, "guess": hint.guess })),
        moves_before_hint: report.moves_before_hint,
        ranked: !report.secret_fixed && !practice,
        practice,
        outcome: round.outcome(),
        secret: round.revealed_secret(),
    }
}

/// A race's game has no hints, and is never seen to end: the next one takes its place.
fn race_screen(game: &Baseball, practice: bool) -> Screen {
    Screen::Baseball {
        clues: game.history().collect(),
        moves: game.guess_count(),
        hint: None,
        moves_before_hint: None,
        ranked: false,
        practice,
        outcome: None,
        secret: None,
    }
}

/// What a reply says beyond the screen. A goodbye has no message, and gives `None`.
fn detail(reply: &Reply) -> Option<Value> {
    let detail = match reply {
        Reply::Goodbye | Reply::Closing(_) => return None,
        &Reply::Refused(refusal) => {
            let words = LANGUAGES.map(|lang| wording::refusal(refusal, lang));
            json!({ "kind": "refused", "error": <&str>::from(refusal), "words": words })
        }
        // The screen lists only a game's first guesses, so each score is in the reply too.
        Reply::Moved(Move::Baseball(score)) | Reply::RaceSolved(score, _) => {
            json!({ "kind": "scored", "strikes": score.strikes(), "balls": score.balls() })
        }
        Reply::Review(review) => json!({ "kind": "review", "remarks": review.remarks }),
        Reply::Top { rankings, own, .. } => {
            let tables: Vec<_> = rankings.iter().map(|ranking| ranking.as_in_top()).collect();
            json!({ "kind": "top", "tables": tables, "standings": own })
        }
        // A notice answers no line, so the page goes on waiting for the line that it has out.
        Reply::Notice(_) => json!({ "kind": "notice" }),
        _ => json!({ "kind": "done" }),
    };
    Some(detail)
}

fn turn(phase: Phase) -> Option<Side> {
    match phase {
        Phase::Opening => None,
        Phase::Turn(side) => Some(side),
    }
}

#[cfg(test)]
mod tests;
