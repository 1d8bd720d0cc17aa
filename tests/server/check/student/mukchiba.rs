//! The student's muk-chi-ba.

use std::io;

use playline::game::mukchiba::{Hand, Phase, Side, Throw};
use rand::RngExt;

use super::{Connection, Quirk};

impl Connection {
    /// Plays a game, and tells whether to play another.
    pub fn mukchiba(&mut self) -> io::Result<bool> {
        let mut phase = Phase::Opening;
        let mut last_hand = None;
        loop {
            *self.globals.phase.lock().unwrap() = phase;
            let line = self.ask(&self.chant(phase))?;
            if self.has(Quirk::SharesTheTurn) {
                phase = *self.globals.phase.lock().unwrap();
            }
            if line == "0" && (phase == Phase::Opening || !self.has(Quirk::RefusesZeroInMidGame)) {
                return Ok(false);
            }
            let Some(player) = self.players_hand(&line, phase) else {
                if !line.is_empty() || !self.has(Quirk::TakesTheTurnAtABlankLine) {
                    self.refuse()?;
                }
                if !self.has(Quirk::ForgivesAFoul) {
                    phase = phase.after_foul();
                }
                continue;
            };
            let computer = self.computers_hand(phase, player, last_hand);
            last_hand = Some(player);
            let is_nameless = self.has(Quirk::ThrowsAFourthHand) && self.rng().random_ratio(1, 6);
            let shown = if is_nameless { "null" } else { hand_name(computer) };
            self.say(&format!("사용자: {} / 컴퓨터: {shown}", hand_name(player)))?;
            match phase.throw(player, computer) {
                Throw::Next(next) => {
                    self.say(&result(phase, next))?;
                    phase = next;
                }
                Throw::Won(mut winner) => {
                    if self.has(Quirk::CrownsTheWrongSide) {
                        winner = Side::Player;
                    }
                    self.say(&format!("{}의 승리!", side_name(winner)))?;
                    if !self.has(Quirk::KeepsTheTurnAfterAWin) {
                        return Ok(!self.has(Quirk::ClosesAfterAWin));
                    }
                }
            }
        }
    }

    fn chant(&self, phase: Phase) -> String {
        let holder = match phase {
            Phase::Opening => return "가위(1), 바위(2), 보(3)! <종료: 0>: ".into(),
            Phase::Turn(_) if self.has(Quirk::ShowsTheWrongTurn) => Side::Player,
            Phase::Turn(holder) => holder,
        };
        format!("[{} 턴] 묵(1), 찌(2), 빠(3)! <종료: 0>: ", side_name(holder))
    }

    fn players_hand(&self, line: &str, phase: Phase) -> Option<Hand> {
        let numbering =
            if self.has(Quirk::KeepsTheOpeningNumbers) { Phase::Opening } else { phase };
        if self.has(Quirk::ParsesAFraction) {
            let number = line.parse::<f64>().ok().filter(|number| (1.0..=3.0).contains(number))?;
            return Some(numbering.hands()[number as usize - 1]);
        }
        let index = ["1", "2", "3"].iter().position(|&number| number == line)?;
        Some(numbering.hands()[index])
    }

    fn computers_hand(&mut self, phase: Phase, player: Hand, last_hand: Option<Hand>) -> Hand {
        if self.has(Quirk::CopiesThePlayer) {
            return player;
        }
        if let Some(hand) = last_hand
            && self.has(Quirk::CopiesThePlayersLastHand)
        {
            return hand;
        }
        let lacks_paper = self.has(Quirk::NeverShowsPaper)
            || (self.has(Quirk::NeverShowsPaperAfterTheOpening) && phase != Phase::Opening);
        let mut hand = Hand::random(self.rng());
        while (lacks_paper && hand == Hand::Paper)
            || (self.has(Quirk::NeverLosesAThrow) && player.beats(hand))
        {
            hand = Hand::random(self.rng());
        }
        hand
    }
}

fn result(phase: Phase, next: Phase) -> String {
    match (phase, next) {
        (_, Phase::Opening) => "비겼습니다!".into(),
        (Phase::Opening, Phase::Turn(Side::Player)) => "이겼습니다!".into(),
        (Phase::Opening, Phase::Turn(Side::Computer)) => "졌습니다!".into(),
        (_, Phase::Turn(holder)) => format!("{}의 턴입니다.", side_name(holder)),
    }
}

fn side_name(side: Side) -> &'static str {
    match side {
        Side::Player => "사용자",
        Side::Computer => "컴퓨터",
    }
}

fn hand_name(hand: Hand) -> &'static str {
    match hand {
        Hand::Rock => "묵",
        Hand::Scissors => "찌",
        Hand::Paper => "빠",
    }
}
