//! Script mode: each reply as one line of ASCII JSON. `docs/script-mode.md` lists every key.

use serde_json::{Value, json};

use crate::session::{Answer, Prompt, Ranking, Reply, ReplyFormat};

const COMMANDS: &[&str] = &[
    "help", "menu", "quit", "ko", "en", "utf8", "cp949", "hint", "review", "json", "giveup",
    "history",
];
const CLASSROOM_COMMANDS: &[&str] = &["name", "resume", "score", "top", "race", "exam"];

/// The name of what `prompt` expects.
pub fn state(prompt: Prompt) -> &'static str {
    let (state, _words) = prompt.wording();
    state
}

pub fn render(answer: &Answer) -> String {
    let reply = &answer.reply;
    // A script counts on getting one line back for each line that it sends, so it gets no notices.
    let Some(keys) = keys(reply) else { return String::new() };
    let prompt = if let Reply::Closing(_) = reply { Prompt::Closed } else { answer.prompt };
    let mut object = merged(json!({ "state": state(prompt) }), keys);
    match prompt {
        Prompt::Move(_, question) => {
            for &(key, value) in question.keys {
                object[key] = value.into();
            }
            if answer.practice {
                object["practice"] = true.into();
            }
        }
        Prompt::Race { game, games } => {
            object["race"]["game"] = game.into();
            object["race"]["games"] = games.into();
        }
        Prompt::Exam { game } => object["exam"]["game"] = game.into(),
        _ => {}
    }
    let line = ascii(&object.to_string());
    if matches!(reply, Reply::FormatChanged { before: ReplyFormat::Words(_) }) {
        // The last prompt was in words, and left its line open. The JSON must start on a new one.
        return ["\r\n", &line, "\r\n"].concat();
    }
    line + "\r\n"
}

/// What `reply` says besides the state, or `None` if no line asked for it.
fn keys(reply: &Reply) -> Option<Value> {
    Some(match reply {
        Reply::Notice(_) => return None,
        Reply::Nothing | Reply::Greeting | Reply::SoloGreeting | Reply::Introduction => json!({}),
        Reply::FormatChanged { .. } | Reply::AskName | Reply::Withdrew | Reply::Goodbye => {
            json!({})
        }
        Reply::Help => json!({ "commands": ([COMMANDS, CLASSROOM_COMMANDS].concat()) }),
        Reply::SoloHelp => json!({ "commands": COMMANDS }),
        Reply::Moved(played) => json!(played),
        Reply::GaveUp { secret } => without_nulls(json!({ "secret": secret })),
        Reply::Conceded => json!({ "winner": "computer" }),
        Reply::History(history) => json!(history),
        Reply::Hint(hint) => json!(hint),
        Reply::Review(review) => json!(review),
        Reply::RaceEntered { seconds_left } => json!({ "race": { "seconds_left": seconds_left } }),
        Reply::RaceSolved(score, race) => merged(
            json!(score),
            json!({ "race": { "solved": race.solved, "guesses": race.guesses } }),
        ),
        Reply::ExamFinished { score, exam, student } => {
            let grading = without_nulls(json!({ "graded": student.is_some(), "student": student }));
            let exam = merged(json!(exam), grading);
            merged(json!(score), json!({ "exam": exam }))
        }
        Reply::CharsetChanged(charset) => json!({ "charset": <&str>::from(charset) }),
        Reply::Named { name, code } => json!({ "name": name, "code": code }),
        Reply::Resumed { name, history, taken, lost_game, guest_wins } => {
            let guest_wins = if *guest_wins > 0 { Some(guest_wins) } else { None };
            let news =
                json!({ "renamed_from": taken, "lost_game": lost_game, "guest_wins": guest_wins });
            merged(merged(json!({ "name": name }), json!(history)), without_nulls(news))
        }
        Reply::Scorecard { standings, unranked_wins, .. } => {
            json!({ "score": standings, "unranked_wins": unranked_wins })
        }
        Reply::Top { rankings, own, exams, .. } => {
            let top: Vec<_> = rankings.iter().map(Ranking::as_in_top).collect();
            json!({ "top": top, "score": own, "exams": exams })
        }
        Reply::Refused(refusal) => json!({ "error": <&str>::from(refusal) }),
        Reply::Closing(reason) => json!({ "error": <&str>::from(reason) }),
    })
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

/// Writes each character outside ASCII as a `\u` escape, which serde_json does not do. The line
/// then reads the same in UTF-8 and in CP949.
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
