//! The nine stages. Each judges only its own subject, so that one mistake costs one stage.
//!
//! What a server gets wrong even in plain play fails [`rules`], and is excused everywhere else. The
//! four stages on networking send good moves, and do not care how a secret is drawn.

pub mod answers;
pub mod bad_input;
pub mod crowd;
pub mod idle;
pub mod isolation;
pub mod randomness;
pub mod replay;
pub mod rules;
pub mod stream;
pub mod survival;
