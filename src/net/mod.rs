//! From a socket to a player: the listener, the codec, the connection loop and its transports.

pub mod codec;
pub mod connection;
pub mod console;
pub mod listener;
mod redact;
pub mod tcp;
pub mod token_bucket;
