//! The settings, and where they come from.

mod file;
mod settings;
mod sources;
mod values;

pub use settings::{Config, GameConfig};
pub use sources::{Starter, with_settings};
pub use values::Web;

#[cfg(test)]
mod tests;
