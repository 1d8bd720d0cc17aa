//! The dialogue of muk-chi-ba. Students' scripts match on the Korean, so it is fixed.

use rand::Rng;
use serde::Serialize;

use super::dialogue::{About, Dialogue, Measure, Mistake, Outcome, Question};
use crate::game::mukchiba::{Hand, Phase, Side, Throw};
use crate::session::page::Page;

const NOT_A_HAND: Mistake = Mistake {
    code: "not_a_hand",
    words: ("잘못된 입력입니다. 다시 시도해주세요.", "That is not a hand. Try again."),
};

#[derive(Debug)]
pub struct Mukchiba {
    pub phase: Phase,
    pub last_throw: Option<Thrown>,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Thrown {
    /// The phase in which the hands were thrown.
    #[serde(skip)]
    pub phase: Phase,
    pub player: Hand,
    pub computer: Hand,
    #[serde(skip_serializing_if = "Option::is_none")]
    winner: Option<Side>,
}

impl Dialogue for Mukchiba {
    const ABOUT: About = About {
        title: ("묵찌빠", "Muk-chi-ba"),
        names: &["mukchiba", "muk-chi-ba", "묵찌빠"],
        rules: &[
            (
                "가위바위보를 이긴 쪽이 턴을 갖습니다. 같은 것을 내면 턴을 가진 쪽이 이깁니다.",
                "A throw's winner takes the turn. When the hands match, the turn's holder wins.",
            ),
            (
                "첫 가위바위보 뒤에는 1, 2, 3의 뜻이 바뀌고, 잘못 입력하면 턴을 잃습니다.",
                "After the opening, 1, 2 and 3 change their meaning, and a typo costs the turn.",
            ),
            (
                "묵은 바위, 찌는 가위, 빠는 보입니다. 다른 게임을 하려면 menu를 입력합니다.",
                "Muk is rock, chi is scissors and ba is paper. For another game, type menu.",
            ),
        ],
        mistakes: &[NOT_A_HAND],
        measure: Measure::Wins,
        zero_quits: true,
        offers_replay: false,
    };

    type Move = Thrown;

    fn start(_: &mut impl Rng) -> Self {
        Self { phase: Phase::Opening, last_throw: None }
    }

    fn question(&self) -> &'static Question {
        match self.phase {
            Phase::Opening => &Question {
                words: (
                    "가위(1), 바위(2), 보(3)! <종료 : 0> : ",
                    "Scissors(1), rock(2), paper(3)! <quit : 0> : ",
                ),
                state: "opening",
                keys: &[],
            },
            Phase::Turn(Side::Player) => &Question {
                words: (
                    "[사용자 턴] 묵(1), 찌(2), 빠(3)! <종료 : 0> : ",
                    "[Your turn] Rock(1), scissors(2), paper(3)! <quit : 0> : ",
                ),
                state: "mukchiba",
                keys: &[("turn", "player")],
            },
            Phase::Turn(Side::Computer) => &Question {
                words: (
                    "[컴퓨터 턴] 묵(1), 찌(2), 빠(3)! <종료 : 0> : ",
                    "[Computer's turn] Rock(1), scissors(2), paper(3)! <quit : 0> : ",
                ),
                state: "mukchiba",
                keys: &[("turn", "computer")],
            },
        }
    }

    fn play(
        &mut self,
        input: &str,
        rng: &mut impl Rng,
    ) -> Result<(Thrown, Option<Outcome>), Mistake> {
        let Some(player) = hand(input, self.phase) else {
            self.phase = self.phase.after_foul();
            return Err(NOT_A_HAND);
        };
        let computer = Hand::random(rng);
        let mut thrown = Thrown { phase: self.phase, player, computer, winner: None };
        match self.phase.throw(player, computer) {
            Throw::Next(phase) => self.phase = phase,
            Throw::Won(side) => thrown.winner = Some(side),
        }
        self.last_throw = Some(thrown);
        let outcome = match thrown.winner {
            Some(Side::Player) => Some(Outcome::Won),
            Some(Side::Computer) => Some(Outcome::Lost),
            None => None,
        };
        Ok((thrown, outcome))
    }

    fn describe(Thrown { phase, player, computer, .. }: Thrown, page: &mut Page) {
        use {Phase::*, Side::*};

        let own = hand_name(player, phase, page);
        let other = hand_name(computer, phase, page);
        let you = page.lang.pick("사용자", "You");
        let it = page.lang.pick("컴퓨터", "Computer");
        page.line(&format!("{you}: {own} / {it}: {other}"));
        let (korean, english) = match (phase, phase.throw(player, computer)) {
            (_, Throw::Next(Opening)) => ("비겼습니다!", "A draw!"),
            (Opening, Throw::Next(Turn(Player))) => ("이겼습니다!", "You won the throw!"),
            (Opening, Throw::Next(Turn(Computer))) => ("졌습니다!", "You lost the throw!"),
            (_, Throw::Next(Turn(Player))) => ("사용자의 턴입니다", "It is your turn"),
            (_, Throw::Next(Turn(Computer))) => ("컴퓨터의 턴입니다", "It is the computer's turn"),
            (_, Throw::Won(Player)) => ("사용자의 승리!", "You win!"),
            (_, Throw::Won(Computer)) => ("컴퓨터의 승리!", "The computer wins!"),
        };
        page.say(korean, english);
    }
}

/// The hand that `input` stands for in `phase`.
pub fn hand(input: &str, phase: Phase) -> Option<Hand> {
    for (hand, number) in phase.hands().into_iter().zip(["1", "2", "3"]) {
        if input == number || names(hand).contains(&input) {
            return Some(hand);
        }
    }
    None
}

fn hand_name(hand: Hand, phase: Phase, page: &Page) -> &'static str {
    let [opening, mukchiba, english] = names(hand);
    page.lang.pick(if phase == Phase::Opening { opening } else { mukchiba }, english)
}

/// A hand's Korean name in the opening, its Korean name after that, and its English name.
fn names(hand: Hand) -> [&'static str; 3] {
    match hand {
        Hand::Rock => ["바위", "묵", "rock"],
        Hand::Scissors => ["가위", "찌", "scissors"],
        Hand::Paper => ["보", "빠", "paper"],
    }
}
