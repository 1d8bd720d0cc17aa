//! Separates telnet's commands (RFC 854) from the data around them, one byte at a time.
//!
//! Every option is declined and none is offered. That keeps each client in its own line mode
//! with its own echo, shows `nc` no garbage, and gives negotiation no way to loop.

const EOF: u8 = 236;
const INTERRUPT: u8 = 244;
const ARE_YOU_THERE: u8 = 246;
const ERASE_CHARACTER: u8 = 247;
const ERASE_LINE: u8 = 248;
const SB: u8 = 250;
const WILL: u8 = 251;
const WONT: u8 = 252;
const DO: u8 = 253;
const DONT: u8 = 254;
/// "Interpret as command".
const IAC: u8 = 255;

/// What a byte has completed.
pub enum Signal {
    Data(u8),
    /// An offer or a request, to be answered with these bytes.
    Decline([u8; 3]),
    Interrupt,
    EndOfFile,
    AreYouThere,
    EraseCharacter,
    EraseLine,
}

#[derive(Clone, Copy, Debug, Default)]
pub enum Telnet {
    #[default]
    Data,
    Command,
    /// The option that this verb is about comes next.
    Option(u8),
    Subnegotiation,
    CommandInSubnegotiation,
}

impl Telnet {
    pub fn feed(&mut self, byte: u8) -> Option<Signal> {
        let (next, signal) = match (*self, byte) {
            (Self::Data, IAC) => (Self::Command, None),
            (Self::Data, _) | (Self::Command, IAC) => (Self::Data, Some(Signal::Data(byte))),
            (Self::Option(DO), _) => (Self::Data, Some(Signal::Decline([IAC, WONT, byte]))),
            (Self::Option(WILL), _) => (Self::Data, Some(Signal::Decline([IAC, DONT, byte]))),
            (Self::Option(_), _) => (Self::Data, None),
            (Self::Subnegotiation, IAC) => (Self::CommandInSubnegotiation, None),
            (Self::Subnegotiation, _) | (Self::CommandInSubnegotiation, IAC) => {
                (Self::Subnegotiation, None)
            }
            // Any command ends a subnegotiation, so that Ctrl-C works in one that was left open.
            (Self::Command | Self::CommandInSubnegotiation, _) => Self::command(byte),
        };
        *self = next;
        signal
    }

    fn command(byte: u8) -> (Self, Option<Signal>) {
        let signal = match byte {
            WILL | WONT | DO | DONT => return (Self::Option(byte), None),
            SB => return (Self::Subnegotiation, None),
            INTERRUPT => Signal::Interrupt,
            EOF => Signal::EndOfFile,
            ARE_YOU_THERE => Signal::AreYouThere,
            ERASE_CHARACTER => Signal::EraseCharacter,
            ERASE_LINE => Signal::EraseLine,
            _ => return (Self::Data, None),
        };
        (Self::Data, Some(signal))
    }
}
