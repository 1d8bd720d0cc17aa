//! The student's number baseball.

use std::io;

use playline::game::baseball::Inning;
use rand::RngExt;

use super::{Connection, Quirk};
use crate::support::{GUESS, REPLAY};

impl Connection {
    /// Plays a game, and tells whether to play another.
    pub fn baseball(&mut self) -> io::Result<bool> {
        if self.secret.is_empty() || !self.has(Quirk::KeepsTheSecretForAReplay) {
            self.draw();
        }
        self.guesses.clear();
        while !self.take_a_guess()? {}
        self.write("3개의 숫자를 모두 맞히셨습니다! 게임 종료\n")?;
        if self.has(Quirk::ClosesAfterAWin) || self.has(Quirk::ReplaysUnasked) {
            return Ok(self.has(Quirk::ReplaysUnasked));
        }
        loop {
            match self.ask(REPLAY)?.as_str() {
                "1" => return Ok(!self.has(Quirk::SwapsReplayAndQuit)),
                "2" => return Ok(self.has(Quirk::SwapsReplayAndQuit)),
                _ if self.has(Quirk::QuitsAtAnyLine) => return Ok(false),
                _ if self.has(Quirk::ReplaysAtAnyLine) => return Ok(true),
                _ => self.refuse()?,
            }
        }
    }

    fn draw(&mut self) {
        let mut secret = Inning::random(self.rng()).to_string();
        // A win at the checker's first guess could change which hint a mistake gets.
        while secret == "123" || (self.has(Quirk::NeverDrawsANine) && secret.contains('9')) {
            secret = Inning::random(self.rng()).to_string();
        }
        if self.has(Quirk::HidesAZero) {
            let replaced = self.rng().random_range('0'..='9');
            secret = secret.replace(replaced, "0");
        }
        if self.has(Quirk::HidesARepeat) {
            secret = (0..3).map(|_| self.rng().random_range('1'..='9')).collect();
        }
        if self.has(Quirk::SortsTheSecret) {
            secret = ('1'..='9').filter(|&digit| secret.contains(digit)).collect();
        }
        if self.has(Quirk::RotatesNineSecrets) {
            secret = "12345678912"[self.rng().random_range(0..9)..][..3].into();
        }
        *self.globals.secret.lock().unwrap() = secret.clone();
        self.secret = secret;
    }

    /// Answers one line, and tells whether the game is over.
    fn take_a_guess(&mut self) -> io::Result<bool> {
        let prompt =
            if self.has(Quirk::MisspellsThePrompt) { "숫자를 입력하세요:" } else { GUESS };
        let mut guess = self.ask(prompt)?;
        if self.has(Quirk::ParsesAnInteger)
            && let Ok(number) = guess.parse::<u32>()
        {
            guess = number.to_string();
        }
        let is_good = guess.len() == 3 && guess.parse::<Inning>().is_ok();
        let slips_through = guess == "112" && self.has(Quirk::AcceptsRepeatedDigits);
        let is_stale = self.has(Quirk::RefusesARepeatedGuess) && self.guesses.contains(&guess);
        if (!is_good && !slips_through) || is_stale {
            self.refuse()?;
            if self.has(Quirk::RedrawsAfterAnError) {
                self.draw();
            }
            return Ok(false);
        }
        if self.has(Quirk::RedrawsAtEachGuess) {
            self.draw();
        }
        if self.has(Quirk::LetsTheFirstGuessWin) {
            self.secret = guess.clone();
        }
        if self.has(Quirk::SharesTheSecret) {
            self.secret = self.globals.secret.lock().unwrap().clone();
        }
        let (strikes, balls) = self.count(&guess);
        if strikes + balls == 0 && self.has(Quirk::ClosesAtNothing) {
            return Err(io::Error::other("thrown"));
        }
        if strikes < 3 || !self.has(Quirk::OmitsThreeStrikes) {
            self.say(&self.words(strikes, balls))?;
        }
        self.guesses.push(guess);
        Ok(strikes == 3 || (self.guesses.len() == 9 && self.has(Quirk::AllowsNineGuesses)))
    }

    /// Strikes and balls.
    fn count(&self, guess: &str) -> (usize, usize) {
        let strikes = guess.chars().zip(self.secret.chars()).filter(|(a, b)| a == b).count();
        let hits = guess.chars().filter(|&digit| self.secret.contains(digit)).count();
        let balls = hits - strikes;
        if self.has(Quirk::CountsStrikesAsBalls) {
            (strikes, hits)
        } else if self.has(Quirk::SwapsTheCounts)
            || (self.has(Quirk::SwapsTheCountsOfAMixedClue) && strikes > 0 && balls > 0)
        {
            (balls, strikes)
        } else if self.has(Quirk::CountsOneBallAtMost) {
            (strikes, balls.min(1))
        } else {
            (strikes, balls)
        }
    }

    fn words(&self, strikes: usize, balls: usize) -> String {
        let (strike, ball) = if self.has(Quirk::SwapsTheWords) {
            ("볼", "스트라이크")
        } else {
            ("스트라이크", "볼")
        };
        match (strikes, balls) {
            _ if self.has(Quirk::PrintsZeroCounts) => format!("{balls}{ball} {strikes}{strike}"),
            (0, 0) => "낫싱".into(),
            (0, _) => format!("{balls}{ball}"),
            (_, 0) => format!("{strikes}{strike}"),
            _ if self.has(Quirk::DropsBallsBesideStrikes) => format!("{strikes}{strike}"),
            _ if self.has(Quirk::DropsStrikesBesideBalls) => format!("{balls}{ball}"),
            _ => format!("{balls}{ball} {strikes}{strike}"),
        }
    }
}
