//! The last bytes that went each way on a connection, kept to be shown with a failure.

use std::collections::VecDeque;

use serde::Serialize;

/// A failure shows the last entries of a transcript, and the last bytes of each long entry.
const ENTRIES_KEPT: usize = 16;
const BYTES_KEPT: usize = 400;

#[derive(Clone, Copy, PartialEq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Direction {
    Sent,
    Received,
}

/// An entry as it is shown. Its text is escaped, so that every byte can be seen and none can act
/// on the terminal.
#[derive(Clone, Serialize)]
pub struct ShownEntry {
    pub direction: Direction,
    pub text: String,
}

struct Entry {
    direction: Direction,
    bytes: Vec<u8>,
    has_lost_its_start: bool,
}

#[derive(Default)]
pub struct Transcript {
    entries: VecDeque<Entry>,
}

impl Transcript {
    /// Each write is an entry. All that comes between two writes is one, however TCP has cut it.
    pub fn add(&mut self, direction: Direction, bytes: &[u8]) {
        let last_direction = self.entries.back().map(|entry| entry.direction);
        if direction == Direction::Sent || last_direction != Some(Direction::Received) {
            self.entries.push_back(Entry {
                direction,
                bytes: Vec::new(),
                has_lost_its_start: false,
            });
        }
        if self.entries.len() > ENTRIES_KEPT {
            self.entries.pop_front();
        }
        if let Some(entry) = self.entries.back_mut() {
            entry.bytes.extend(bytes);
            if entry.bytes.len() > BYTES_KEPT {
                entry.bytes.drain(..entry.bytes.len() - BYTES_KEPT);
                entry.has_lost_its_start = true;
            }
        }
    }

    pub fn show(&self) -> Box<[ShownEntry]> {
        self.entries.iter().map(Entry::show).collect()
    }
}

impl Entry {
    fn show(&self) -> ShownEntry {
        let mut text = String::new();
        if self.has_lost_its_start {
            text += "...";
        }
        for chunk in self.bytes.utf8_chunks() {
            text += &chunk.valid().escape_debug().to_string();
            text += &chunk.invalid().escape_ascii().to_string();
        }
        ShownEntry { direction: self.direction, text }
    }
}
