//! Script mode: each reply as one line of ASCII JSON. `docs/script-mode.md` lists every key.

use serde_json::{Value, json};

use crate::game::baseball::{Clue, Inning, Score};
use crate::game::coach::Remark;
use crate::game::mukchiba::{Phase, Side, Throw};
use crate::session::{Answer, Game, History, Prompt, Reply, ReplyFormat, SoloReply, Thrown};

const COMMANDS: &[&str] = &[
    "help", "menu", "quit", "ko", "en", "utf8", "cp949", "name", "resume", "score", "top", "hint",
    "review", "json", "giveup", "history", "race", "exam",
];

const CLASSROOM_COMMANDS: &[&str] = &["name", "resume", "score", "top", "race", "exam"];

/// The name of what `prompt` expects.
pub fn state(prompt: Prompt) -> &'static str {
    match prompt {
        Prompt::Menu => "menu",
        Prompt::Guess | Prompt::Race { .. } | Prompt::Exam { .. } => "guess",
        Prompt::Replay => "replay",
        Prompt::Hand(Phase::Opening) => "opening",
        Prompt::Hand(Phase::Turn(_)) => "mukchiba",
        Prompt::Name => "name",
        Prompt::Closed => "closed",
    }
}

pub fn render(&Answer { ref reply, prompt, practice, .. }: &Answer) -> String {
    let prompt = if let Reply::Closing(_) = reply { Prompt::Closed } else { prompt };
    let details = match reply {
        // A script counts on one line back for each line sent.
        Reply::Notice(_) => return String::new(),
        Reply::Nothing | Reply::Greeting | Reply::Menu | Reply::Rules(_) => json!({}),
        Reply::FormatChanged { .. } | Reply::AskName | Reply::Withdrew | Reply::Goodbye => {
            json!({})
        }
        Reply::Help(_) => json!({ "commands": COMMANDS }),
        Reply::Solo(SoloReply::Greeting) => json!({}),
        Reply::Solo(SoloReply::Help(_)) => {
            let commands = COMMANDS.iter().filter(|command| !CLASSROOM_COMMANDS.contains(command));
            json!({ "commands": Vec::from_iter(commands) })
        }
        Reply::Solo(SoloReply::NeedsClassroom) => json!({ "error": "needs_classroom" }),
        Reply::Scored(answer) => score(*answer),
        Reply::RaceEntered { seconds_left } => json!({ "race": { "seconds_left": seconds_left } }),
        Reply::RaceSolved(answer, race) => merged(
            score(*answer),
            json!({ "race": { "solved": race.solved, "guesses": race.guesses } }),
        ),
        Reply::ExamFinished { score: answer, exam, graded } => {
            let exam = merged(json!(exam), json!({ "graded": graded }));
            merged(score(*answer), json!({ "exam": exam }))
        }
        Reply::Thrown(Thrown { player, computer, result, .. }) => {
            let mut throw =
                json!({ "player": player.to_string(), "computer": computer.to_string() });
            if let Throw::Won(winner) = result {
                throw["winner"] = side(*winner).into();
            }
            throw
        }
        Reply::GaveUp { game: Game::Baseball, secret: digits } => secret(*digits),
        Reply::GaveUp { game: Game::Mukchiba, .. } => json!({ "winner": side(Side::Computer) }),
        Reply::History(guesses) => history(guesses),
        Reply::Hint { advice, .. } => {
            json!({ "candidates": advice.candidates, "hint": advice.guess.to_string() })
        }
        Reply::Review { secret: digits, guesses, remarks, .. } => {
            let review: Value = remarks.iter().map(remark).collect();
            merged(secret(*digits), json!({ "guesses": guesses, "review": review }))
        }
        Reply::CharsetChanged(charset) => json!({ "charset": <&str>::from(charset) }),
        Reply::Named { name, code } => json!({ "name": name, "code": code }),
        Reply::Resumed { name, history: guesses, taken, lost_game, guest_wins } => {
            let guest_wins = (*guest_wins > 0).then_some(guest_wins);
            let news =
                json!({ "renamed_from": taken, "lost_game": lost_game, "guest_wins": guest_wins });
            merged(merged(json!({ "name": name }), history(guesses)), without_nulls(news))
        }
        Reply::Scorecard { standings, unranked_wins, .. } => {
            json!({ "score": standings, "unranked_wins": unranked_wins })
        }
        Reply::Top { tables, own, exams, .. } => {
            json!({ "top": tables, "score": own, "exams": exams })
        }
        Reply::Refused(refusal) => json!({ "error": <&str>::from(refusal) }),
        Reply::Closing(reason) => json!({ "error": <&str>::from(reason) }),
    };
    let mut object = merged(json!({ "state": state(prompt) }), details);
    match prompt {
        Prompt::Hand(Phase::Turn(holder)) => object["turn"] = side(holder).into(),
        Prompt::Race { game, games } => {
            object["race"]["game"] = game.into();
            object["race"]["games"] = games.into();
        }
        Prompt::Exam { game } => object["exam"]["game"] = game.into(),
        _ => {}
    }
    if practice && prompt != Prompt::Closed {
        object["practice"] = true.into();
    }
    // The first answer ends the line of the last prompt in words.
    let first = matches!(reply, Reply::FormatChanged { before: ReplyFormat::Words(_) });
    [if first { "\r\n" } else { "" }, &ascii(&object.to_string()), "\r\n"].concat()
}

fn without_nulls(mut object: Value) -> Value {
    if let Value::Object(object) = &mut object {
        object.retain(|_, value| !value.is_null());
    }
    object
}

fn merged(mut object: Value, more: Value) -> Value {
    if let (Value::Object(object), Value::Object(more)) = (&mut object, more) {
        object.extend(more);
    }
    object
}

/// Escapes what serde_json leaves as it is, so that the character set does not matter.
fn ascii(json: &str) -> String {
    let mut escaped = String::with_capacity(json.len());
    for unit in json.encode_utf16() {
        match u8::try_from(unit) {
            Ok(byte) if byte.is_ascii() => escaped.push(byte.into()),
            _ => escaped += &format!("\\u{unit:04x}"),
        }
    }
    escaped
}

fn secret(secret: Option<Inning>) -> Value {
    secret.map_or(json!({}), |secret| json!({ "secret": secret.to_string() }))
}

fn history(History { clues, left_out }: &History) -> Value {
    let mut history = json!({ "clues": clues.iter().map(clue).collect::<Value>() });
    if *left_out > 0 {
        history["left_out"] = (*left_out).into();
    }
    history
}

fn score(score: Score) -> Value {
    json!({ "strikes": score.strikes(), "balls": score.balls() })
}

fn clue(clue: &Clue) -> Value {
    merged(json!({ "guess": clue.guess.to_string() }), score(clue.score))
}

fn remark(remark: &Remark) -> Value {
    let comment = json!({
        "before": remark.before.candidates,
        "after": remark.after,
        "possible": remark.possible,
        "coach": remark.before.guess.to_string(),
    });
    merged(clue(&remark.clue), comment)
}

fn side(side: Side) -> &'static str {
    match side {
        Side::Player => "player",
        Side::Computer => "computer",
    }
}
