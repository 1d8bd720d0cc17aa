//! The server that is being examined, and what the stages have learnt about it so far.

use std::cell::{Cell, OnceCell};
use std::net::SocketAddr;

use rand::SeedableRng;
use rand::rngs::SmallRng;

use super::failure::{Failure, Symptom, crowded_nul_hint};
use super::transcript::ShownEntry;
use crate::bots::referee::Game;

/// The checker's own moves are the same in every run, so that only the server's luck varies. This
/// seed is far from any that a server is likely to use.
const FIRST_SEED: u64 = 0x706c_6179_6c69_6e65;

pub struct Server {
    pub address: SocketAddr,
    pub game: Game,
    /// What goes wrong even in plain play. The stage on the rules has failed for it, so no other
    /// stage does.
    pub excused: Vec<Symptom>,
    /// Whether games can overlap without harm.
    pub serves_a_crowd: bool,
    /// Whether a new game can follow on the same connection.
    pub replays: Cell<bool>,
    /// Whether several clients are playing just now.
    is_crowded: Cell<bool>,
    /// The first NUL byte to a lone player. It fails the first stage, and the others read past it.
    pub nul_byte: OnceCell<Failure>,
    /// The first NUL byte while games overlapped. If no lone player gets one, it fails the crowd.
    pub nul_byte_in_a_crowd: OnceCell<Failure>,
    /// How many clients have had a prompt and left.
    pub clients_served: Cell<usize>,
    /// The transcript of the very first client, if it left by quitting.
    pub first_quit: OnceCell<Box<[ShownEntry]>>,
    /// How the players end their lines, which is CR LF only if the server takes nothing else.
    pub line_end: &'static str,
    next_seed: Cell<u64>,
}

impl Server {
    pub fn new(address: SocketAddr, game: Game) -> Self {
        Self {
            address,
            game,
            excused: Vec::new(),
            serves_a_crowd: false,
            replays: Cell::new(false),
            is_crowded: Cell::new(false),
            nul_byte: OnceCell::new(),
            nul_byte_in_a_crowd: OnceCell::new(),
            clients_served: Cell::new(0),
            first_quit: OnceCell::new(),
            line_end: "\n",
            next_seed: Cell::new(FIRST_SEED),
        }
    }

    pub fn excuses(&self, symptom: Symptom) -> bool {
        self.excused.contains(&symptom)
    }

    /// Runs `work`, in which several clients play at once.
    pub async fn crowded<T>(&self, work: impl Future<Output = T>) -> T {
        self.is_crowded.set(true);
        let result = work.await;
        self.is_crowded.set(false);
        result
    }

    pub fn note_nul_byte(&self, transcript: Box<[ShownEntry]>) {
        let failure = Failure::nul_byte(transcript);
        if self.is_crowded.get() {
            self.nul_byte_in_a_crowd.get_or_init(|| failure.with_hint(crowded_nul_hint()));
        } else {
            self.nul_byte.get_or_init(|| failure);
        }
    }

    /// A generator for the moves of one more connection.
    pub fn new_rng(&self) -> SmallRng {
        let seed = self.next_seed.get();
        self.next_seed.set(seed + 1);
        SmallRng::seed_from_u64(seed)
    }
}
