//! The games on the menu. Each has a module here, with its prompts, input, replies and words.

pub mod baseball;
mod dialogue;
pub mod mukchiba;

use rand::Rng;
use serde::Serialize;
use strum::{EnumCount, EnumString, IntoStaticStr, VariantArray};

use super::page::Page;
use dialogue::{About, Dialogue};
pub use dialogue::{Measure, Mistake, Outcome, Question};

/// Makes three enums with a variant for each game, and passes their calls on to its [`Dialogue`].
/// With `Box<dyn Dialogue>` in their place, every move's reply would need an allocation.
macro_rules! games {
    ($($game:ident: $state:ty,)+) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
        #[derive(EnumCount, EnumString, IntoStaticStr, VariantArray)]
        #[serde(rename_all = "snake_case")]
        #[strum(serialize_all = "snake_case", ascii_case_insensitive)]
        pub enum Game { $($game,)+ }

        /// The state of a game in progress.
        #[derive(Debug)]
        pub enum Position { $($game($state),)+ }

        /// What came of one move.
        #[derive(Clone, Copy, Debug, Serialize)]
        #[serde(untagged)]
        pub enum Move { $($game(<$state as Dialogue>::Move),)+ }

        impl Game {
            pub fn about(self) -> &'static About {
                match self { $(Self::$game => &<$state>::ABOUT,)+ }
            }

            pub fn start(self, rng: &mut impl Rng) -> Position {
                match self { $(Self::$game => Position::$game(Dialogue::start(rng)),)+ }
            }
        }

        impl Position {
            pub fn question(&self) -> &'static Question {
                match self { $(Self::$game(state) => Dialogue::question(state),)+ }
            }

            pub fn play(&mut self, input: &str, rng: &mut impl Rng)
                -> Result<(Move, Option<Outcome>), Mistake>
            {
                match self { $(Self::$game(state) => {
                    let (played, outcome) = Dialogue::play(state, input, rng)?;
                    Ok((Move::$game(played), outcome))
                })+ }
            }

            pub fn solution(&self) -> Option<String> {
                match self { $(Self::$game(state) => Dialogue::solution(state),)+ }
            }
        }

        impl Move {
            pub fn describe(self, page: &mut Page) {
                match self { $(Self::$game(played) => <$state>::describe(played, page),)+ }
            }
        }
    };
}

// The menu lists the games in this order.
games! {
    Baseball: crate::game::baseball::Baseball,
    Mukchiba: mukchiba::Mukchiba,
}

impl Game {
    /// What to type at the menu.
    pub fn number(self) -> usize {
        self as usize + 1
    }

    /// The game that a choice at the menu stands for.
    pub fn chosen_by(choice: &str) -> Option<Self> {
        let is_chosen = |game: &Self| {
            choice == game.number().to_string() || game.about().names.contains(&choice)
        };
        Self::VARIANTS.iter().copied().find(is_chosen)
    }
}
