//! Separates telnet's commands (RFC 854) from the data around them, one byte at a time.

use strum::{Display, FromRepr};

/// "Interpret as command".
pub const IAC: u8 = 255;
/// Starts a subnegotiation.
const SB: u8 = 250;

/// The commands that mean something here.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, FromRepr)]
#[strum(serialize_all = "SCREAMING-KEBAB-CASE")]
#[repr(u8)]
pub enum Command {
    Eof = 236,
    Suspend = 237,
    Break = 243,
    Interrupt = 244,
    AbortOutput = 245,
    AreYouThere = 246,
    EraseCharacter = 247,
    EraseLine = 248,
}

impl Command {
    /// The UTF-8 continuation byte that GNU telnet mistakes for this command's key. Until BINARY
    /// is agreed it looks at seven bits only, so the 0x83 in 상 is Ctrl-C to it.
    pub fn mistaken_byte(self) -> Option<u8> {
        let key = match self {
            Self::Interrupt => b'C',
            Self::AbortOutput => b'O',
            Self::Suspend => b'Z',
            Self::Break => b'\\',
            _ => return None,
        };
        Some(0x80 | (key & 0x1f))
    }
}

/// What is said of an option. WILL and WONT are about the sender, DO and DONT about the receiver.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, FromRepr)]
#[strum(serialize_all = "UPPERCASE")]
#[repr(u8)]
pub enum Verb {
    Will = 251,
    Wont = 252,
    Do = 253,
    Dont = 254,
}

/// What a byte has completed.
pub enum Signal {
    Data(u8),
    Command(Command),
    Negotiation(Verb, u8),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Telnet {
    #[default]
    Data,
    Command,
    /// The option that this verb is about comes next.
    Option(Verb),
    Subnegotiation,
    CommandInSubnegotiation,
}

impl Telnet {
    pub fn feed(&mut self, byte: u8) -> Option<Signal> {
        let (next, signal) = match (*self, byte) {
            (Self::Data, IAC) => (Self::Command, None),
            (Self::Data, _) | (Self::Command, IAC) => (Self::Data, Some(Signal::Data(byte))),
            (Self::Option(verb), _) => (Self::Data, Some(Signal::Negotiation(verb, byte))),
            (Self::Subnegotiation, IAC) => (Self::CommandInSubnegotiation, None),
            (Self::Subnegotiation, _) | (Self::CommandInSubnegotiation, IAC) => {
                (Self::Subnegotiation, None)
            }
            // Any command ends a subnegotiation, so that Ctrl-C works in one that was left open.
            (Self::Command | Self::CommandInSubnegotiation, SB) => (Self::Subnegotiation, None),
            (Self::Command | Self::CommandInSubnegotiation, _) => match Verb::from_repr(byte) {
                Some(verb) => (Self::Option(verb), None),
                None => (Self::Data, Command::from_repr(byte).map(Signal::Command)),
            },
        };
        *self = next;
        signal
    }
}
