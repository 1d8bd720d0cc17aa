//! Telnet's option negotiation. BINARY (RFC 856) is agreed to, and every other option is declined.
//!
//! That keeps each client in its own line mode with its own echo. A message that changes nothing
//! gets no answer, so negotiation cannot loop (RFC 1143).

use std::fmt;

use super::telnet::{IAC, Verb};

const BINARY: u8 = 0;

/// One message about one option, such as `DO BINARY`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Negotiation(pub Verb, pub u8);

impl Negotiation {
    pub fn bytes(self) -> [u8; 3] {
        [IAC, self.0 as u8, self.1]
    }
}

impl fmt::Display for Negotiation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self(verb, option) = self;
        let name = match *option {
            BINARY => "BINARY",
            1 => "ECHO",
            3 => "SUPPRESS-GO-AHEAD",
            5 => "STATUS",
            6 => "TIMING-MARK",
            24 => "TERMINAL-TYPE",
            31 => "NAWS",
            32 => "TERMINAL-SPEED",
            33 => "TOGGLE-FLOW-CONTROL",
            34 => "LINEMODE",
            35 => "X-DISPLAY-LOCATION",
            37 => "AUTHENTICATION",
            38 => "ENCRYPT",
            39 => "NEW-ENVIRON",
            _ => return write!(f, "{verb} option {option}"),
        };
        write!(f, "{verb} {name}")
    }
}

/// Where BINARY stands in one direction.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum State {
    /// It is off, and the server may propose it.
    #[default]
    Open,
    /// The server has proposed it, and waits for the answer.
    Pending,
    On,
    /// The client has said no.
    Off,
    /// The server has turned it off, and may propose it again once the client has agreed.
    Withdrawn,
}

impl State {
    /// Proposes BINARY if the server may, and tells whether it did.
    fn propose(&mut self) -> bool {
        let is_open = *self == Self::Open;
        if is_open {
            *self = Self::Pending;
        }
        is_open
    }

    /// Takes the client's yes, and tells whether that needs an answer.
    fn enable(&mut self) -> bool {
        let before = *self;
        *self = Self::On;
        matches!(before, Self::Open | Self::Off)
    }

    /// Takes the client's no, and tells whether that needs an answer.
    fn disable(&mut self) -> bool {
        let before = *self;
        *self = if before == Self::Withdrawn { Self::Open } else { Self::Off };
        before == Self::On
    }
}

/// BINARY for what the client sends, and for what the server sends.
#[derive(Debug, Default)]
pub struct Options {
    client: State,
    server: State,
}

impl Options {
    /// Gives DO BINARY, unless it has already been proposed or settled.
    pub fn ask_for_binary(&mut self) -> Option<Negotiation> {
        if self.client.propose() { Some(Negotiation(Verb::Do, BINARY)) } else { None }
    }

    /// Gives WILL BINARY, unless it has already been proposed or settled. Without it, telnetlib3
    /// reads only ASCII.
    pub fn offer_binary(&mut self) -> Option<Negotiation> {
        if self.server.propose() { Some(Negotiation(Verb::Will, BINARY)) } else { None }
    }

    /// Gives WONT BINARY, if the server is sending BINARY.
    pub fn withdraw_binary(&mut self) -> Option<Negotiation> {
        if !self.server_sends_binary() {
            return None;
        }
        self.server = State::Withdrawn;
        Some(Negotiation(Verb::Wont, BINARY))
    }

    pub fn client_sends_binary(&self) -> bool {
        self.client == State::On
    }

    pub fn server_sends_binary(&self) -> bool {
        self.server == State::On
    }

    pub fn answer(&mut self, Negotiation(verb, option): Negotiation) -> Option<Negotiation> {
        let (answer, is_needed) = match (verb, option) {
            (Verb::Will, BINARY) => (Verb::Do, self.client.enable()),
            (Verb::Wont, BINARY) => (Verb::Dont, self.client.disable()),
            (Verb::Do, BINARY) => (Verb::Will, self.server.enable()),
            (Verb::Dont, BINARY) => (Verb::Wont, self.server.disable()),
            (Verb::Will, _) => (Verb::Dont, true),
            (Verb::Do, _) => (Verb::Wont, true),
            (Verb::Wont | Verb::Dont, _) => return None,
        };
        if is_needed { Some(Negotiation(answer, option)) } else { None }
    }
}
