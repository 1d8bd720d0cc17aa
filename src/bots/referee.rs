//! Chooses a bot's moves, and checks each answer against the rules.

use rand::seq::IndexedRandom;
use rand::{Rng, RngExt};
use serde_json::Value;

use crate::game::baseball::{Clue, Inning, Score};
use crate::game::mukchiba::{Hand, Phase, Side, Throw};
use crate::session::Outcome;

/// What a bot knows of the dialogue.
#[derive(Default)]
pub enum Referee {
    #[default]
    Menu,
    /// The menu, having just heard that there is no race to join. A bot that asked again would
    /// look like a struggling student.
    NoRace,
    /// The secrets that fit every answer so far. There is always one.
    Baseball(Vec<Inning>),
    /// The same, in a race.
    Race(Vec<Inning>),
    Replay,
    Mukchiba(Phase),
}

/// A line to send.
#[derive(Clone, Copy)]
pub enum Choice {
    Menu,
    /// A script hears no notice, so it has to ask.
    Race,
    StartBaseball,
    StartMukchiba,
    Guess(Inning),
    /// The hand with this number, so that the two numberings are checked too.
    Show(Phase, usize),
}

impl Choice {
    pub fn line(self) -> String {
        match self {
            Self::Menu => "menu".into(),
            Self::Race => "race".into(),
            Self::StartBaseball => "1".into(),
            Self::StartMukchiba => "2".into(),
            Self::Guess(guess) => guess.to_string(),
            Self::Show(_, number) => number.to_string(),
        }
    }
}

impl Referee {
    pub fn choose(&self, may_race: bool, rng: &mut impl Rng) -> Choice {
        match self {
            Self::Menu if may_race => Choice::Race,
            Self::Menu | Self::NoRace if rng.random() => Choice::StartBaseball,
            Self::Menu | Self::NoRace => Choice::StartMukchiba,
            Self::Baseball(candidates) | Self::Race(candidates) => {
                candidates.choose(rng).copied().map_or(Choice::Menu, Choice::Guess)
            }
            Self::Replay => Choice::Menu,
            Self::Mukchiba(phase) => Choice::Show(*phase, rng.random_range(1..=3)),
        }
    }

    /// Checks the answer to `choice`, and tells how the game ended if it did.
    pub fn judge(&mut self, choice: Choice, answer: &Value) -> Result<Option<Outcome>, String> {
        let wrong = |what: &str| format!("the answer to {} {what}: {answer}", choice.line());
        // A race can end at any moment, or be closed to a bot that came after its start.
        let about_a_race = matches!((choice, &self), (Choice::Race, _) | (_, Self::Race(_)));
        if about_a_race
            && matches!(
                answer["error"].as_str(),
                Some(
                    "no_race"
                        | "already_raced"
                        | "room_closed"
                        | "named_too_late"
                        | "not_on_the_list"
                )
            )
        {
            *self = Self::NoRace;
            return Ok(None);
        }
        if answer.get("error").is_some() {
            return Err(wrong("refuses a good line"));
        }
        let (next, outcome) = match choice {
            Choice::Menu => (Self::Menu, None),
            Choice::Race => (Self::Race(Inning::all().to_vec()), None),
            Choice::StartBaseball => (Self::Baseball(Inning::all().to_vec()), None),
            Choice::StartMukchiba => (Self::Mukchiba(Phase::Opening), None),
            Choice::Guess(guess) => {
                self.after_guess(guess, answer).ok_or_else(|| wrong("fits no secret"))?
            }
            Choice::Show(phase, number) => after_throw(phase, phase.hands()[number - 1], answer)
                .ok_or_else(|| wrong("breaks muk-chi-ba's rules"))?,
        };
        let (state, holder) = match next {
            Self::Menu | Self::NoRace => ("menu", None),
            Self::Baseball(_) | Self::Race(_) => ("guess", None),
            Self::Replay => ("replay", None),
            Self::Mukchiba(Phase::Opening) => ("opening", None),
            Self::Mukchiba(Phase::Turn(holder)) => ("mukchiba", Some(holder)),
        };
        if answer["state"] != state || side(&answer["turn"]) != holder {
            return Err(wrong("has the wrong state or turn"));
        }
        *self = next;
        Ok(outcome)
    }

    fn after_guess(&self, guess: Inning, answer: &Value) -> Option<(Self, Option<Outcome>)> {
        let (Self::Baseball(candidates) | Self::Race(candidates)) = self else { return None };
        let count = |key: &str| answer[key].as_u64()?.try_into().ok();
        let clue = Clue { guess, score: Score::new(count("strikes")?, count("balls")?)? };
        let left: Vec<_> =
            candidates.iter().copied().filter(|&secret| clue.allows(secret)).collect();
        let has_next_game = answer["race"].get("game").is_some();
        Some(match (self, clue.score.is_win()) {
            _ if left.is_empty() => return None,
            (Self::Race(_), false) => (Self::Race(left), None),
            (Self::Race(_), true) if has_next_game => (Self::Race(Inning::all().to_vec()), None),
            (Self::Race(_), true) => (Self::Menu, None),
            (_, false) => (Self::Baseball(left), None),
            (_, true) => (Self::Replay, Some(Outcome::Won)),
        })
    }
}

fn after_throw(phase: Phase, shown: Hand, answer: &Value) -> Option<(Referee, Option<Outcome>)> {
    let (next, winner) = match phase.throw(shown, hand(&answer["computer"])?) {
        Throw::Next(phase) => (Referee::Mukchiba(phase), None),
        Throw::Won(winner) => (Referee::Menu, Some(winner)),
    };
    let outcome =
        winner.map(|winner| if winner == Side::Player { Outcome::Won } else { Outcome::Lost });
    (hand(&answer["player"]) == Some(shown) && side(&answer["winner"]) == winner)
        .then_some((next, outcome))
}

fn hand(value: &Value) -> Option<Hand> {
    match value.as_str()? {
        "rock" => Some(Hand::Rock),
        "scissors" => Some(Hand::Scissors),
        "paper" => Some(Hand::Paper),
        _ => None,
    }
}

fn side(value: &Value) -> Option<Side> {
    match value.as_str()? {
        "player" => Some(Side::Player),
        "computer" => Some(Side::Computer),
        _ => None,
    }
}

#[test]
fn a_bot_that_finds_no_race_plays_before_it_asks_again() {
    use rand::{SeedableRng, rngs::SmallRng};

    let (mut referee, mut rng) = (Referee::default(), SmallRng::seed_from_u64(1));
    let refusal = serde_json::json!({ "state": "menu", "error": "no_race" });
    assert_eq!(referee.choose(true, &mut rng).line(), "race");
    referee.judge(Choice::Race, &refusal).unwrap();
    assert!((0..20).all(|_| referee.choose(true, &mut rng).line() != "race"));
}
