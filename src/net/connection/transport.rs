//! What carries a dialogue: a socket, a WebSocket or the console.

use std::io;

use crate::classroom::Seat;
use crate::codec::Frame;
use crate::session::{Answer, Charset, Reply};

pub trait Transport {
    /// The next frame. It must be cancel safe, since `select!` drops it whenever a notice comes.
    async fn receive(&mut self) -> io::Result<Frame>;

    /// The bytes of `answer`. A transport that draws the game looks at the player's `seat` for that.
    fn encode(&mut self, answer: Answer, seat: &mut Seat) -> Vec<u8>;

    /// Writes `bytes`, and whatever the transport itself owes the client, such as a WebSocket's pong.
    async fn send(&mut self, bytes: Vec<u8>) -> io::Result<()>;

    /// Whether `receive` may have another frame at hand, for which it would not wait.
    fn may_have_buffered_input(&self) -> bool;
}

/// For a transport that cannot leave UTF-8, where `cp949` is answered as `utf8` is.
pub fn in_utf8(mut answer: Answer) -> Answer {
    if let Reply::CharsetChanged(charset) = &mut answer.reply {
        *charset = Charset::Utf8;
    }
    answer
}
