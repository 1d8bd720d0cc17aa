//! The answers to `history`, `hint` and `review`. Their fields are script mode's keys.

use serde::Serialize;

use super::score_words;
use crate::game::baseball::{Baseball, Clue, Inning};
use crate::game::coach::{self, Advice, Remark};
use crate::session::page::{Page, padded};

/// `review` remarks on a game's first guesses. After so many, the secret was long known.
const REVIEWED_GUESSES: usize = 12;

/// A game's guesses, in order.
#[derive(Clone, Debug, Default, Serialize)]
pub struct History {
    pub clues: Vec<Clue>,
    /// The guesses past those that a game remembers in order.
    #[serde(skip_serializing_if = "is_zero")]
    left_out: u32,
}

impl History {
    pub fn of(game: &Baseball) -> Self {
        let clues: Vec<_> = game.history().collect();
        Self { left_out: game.guess_count() - clues.len() as u32, clues }
    }

    pub fn describe(&self, page: &mut Page) {
        for (number, Clue { guess, score }) in (1..).zip(&self.clues) {
            page.line(&format!("{number:3}  {guess}  {}", score_words(*score, page).concat()));
        }
        if self.clues.is_empty() {
            page.say("아직 입력한 숫자가 없습니다.", "No guesses yet.");
        }
        describe_left_out(page, self.left_out);
    }
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Hint {
    pub candidates: usize,
    #[serde(rename = "hint")]
    pub guess: Inning,
    /// How many guesses now count with no win. Only a ranked game's first hint has this.
    #[serde(skip)]
    pub cost: Option<u32>,
}

impl Hint {
    pub fn describe(&self, page: &mut Page) {
        let Self { candidates, guess, cost } = self;
        page.say(
            &format!("남은 후보: {candidates}개, 추천: {guess}"),
            &format!("Secrets left: {candidates}, try: {guess}"),
        );
        if let Some(guesses) = cost {
            page.say(
                &format!("힌트를 쓴 판은 순위에서 포기로 칩니다. 지금까지의 {guesses}회는 평균에 들어갑니다."),
                &format!("This game now ranks as abandoned: no win, and its guesses so far ({guesses}) count."),
            );
        }
    }
}

/// The coach's remarks on a game that is over.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    #[serde(skip_serializing_if = "Option::is_none")]
    secret: Option<Inning>,
    #[serde(skip)]
    won: bool,
    guesses: u32,
    #[serde(rename = "review")]
    pub remarks: Vec<Remark>,
}

impl Review {
    /// `secret` is the game's, if the player may know it.
    pub fn of(game: &Baseball, secret: Option<Inning>, won: bool) -> Self {
        let remarks = coach::review(game.history().take(REVIEWED_GUESSES));
        Self { secret, won, guesses: game.guess_count(), remarks }
    }

    pub fn describe(&self, page: &mut Page) {
        let Self { secret, won, guesses, remarks } = self;
        let secret = match secret {
            Some(secret) => secret.to_string(),
            None => "???".to_owned(),
        };
        if *won {
            page.say(
                &format!("정답 {secret}, {guesses}번 만에 맞혔습니다."),
                &format!("The secret was {secret}. Guesses: {guesses}."),
            );
        } else {
            page.say(
                &format!("정답 {secret}, {guesses}번 입력하고 포기했습니다."),
                &format!("The secret was {secret}. Guesses before giving up: {guesses}."),
            );
        }
        page.say(
            "  #  입력  결과                    후보  코치",
            "  #  guess result            candidates  coach",
        );
        for (number, Remark { clue, before, after, possible, .. }) in (1..).zip(remarks) {
            let Advice { candidates, guess: coach, .. } = before;
            let guess = clue.guess;
            let score = padded(&score_words(clue.score, page).concat(), 18);
            let impossible = page.lang.pick("   후보에 없던 수", "   could not be the secret");
            let note = if *possible { "" } else { impossible };
            page.line(&format!(
                "{number:3}  {guess}   {score}{candidates:3} -> {after:3}  {coach}{note}"
            ));
        }
        describe_left_out(page, guesses - remarks.len() as u32);
    }
}

fn describe_left_out(page: &mut Page, left_out: u32) {
    if left_out > 0 {
        page.say(
            &format!("  ... 나머지 {left_out}번은 생략합니다."),
            &format!("  ... and {left_out} more."),
        );
    }
}

fn is_zero(count: &u32) -> bool {
    *count == 0
}
