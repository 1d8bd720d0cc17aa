//! How the student's server reads and writes lines.

use std::io::{self, BufRead, Write};
use std::sync::atomic::Ordering::SeqCst;
use std::thread::sleep;
use std::time::Duration;

use super::{Connection, Quirk};

const MAX_LINE_BYTES: usize = 1024;
const SHORT_BUFFER_BYTES: usize = 63;

impl Connection {
    pub fn ask(&mut self, prompt: &str) -> io::Result<String> {
        self.prompt(prompt)?;
        let line = self.read()?;
        while self.has(Quirk::NeverFlushesAnAnswer) {
            self.read()?;
        }
        if self.has(Quirk::AddsALateLineToPrompts) {
            // The checker cannot tell this from a tail that the network has held back.
            self.write("\n> ")?;
        }
        if line.is_empty() && self.has(Quirk::IgnoresABlankLine) {
            return self.ask(prompt);
        }
        Ok(line)
    }

    fn prompt(&mut self, prompt: &str) -> io::Result<()> {
        if self.has(Quirk::MeetsDelayedAcks) {
            sleep(Duration::from_millis(200));
        }
        let prompt = prompt.trim_end();
        if self.has(Quirk::AddsAnExampleToPrompts) {
            self.write(&format!("{prompt} (예: 123) "))
        } else if self.has(Quirk::AddsALineToPrompts) {
            self.write(&format!("{prompt}\r\n> "))
        } else if self.has(Quirk::WritesColours) {
            self.write(&format!("\x1b[2J\x1b[H{}\x1b[0m", prompt.replace(' ', " \x1b[1;36m")))
        } else if self.has(Quirk::WritesAByteOrderMark) {
            self.write(&format!("\u{feff}{prompt}"))
        } else {
            self.write(prompt)
        }
    }

    /// Writes a clue, the hands or a throw's result.
    pub fn say(&mut self, result: &str) -> io::Result<()> {
        if self.has(Quirk::AddsTextToResults) {
            self.write(&format!("{}! 정답입니다.\n", result.replace("볼 ", "볼, ")))
        } else if self.has(Quirk::WritesColours) {
            self.write(&format!("\x1b[32m{}\x1b[0m\n", result.replace(' ', " \x1b[33m")))
        } else {
            self.write(&format!("{result}\n"))
        }
    }

    pub fn refuse(&mut self) -> io::Result<()> {
        if self.has(Quirk::ClosesAfterAnError) || self.has(Quirk::DiesAtAnError) {
            return Err(self.die_if(Quirk::DiesAtAnError));
        }
        if self.has(Quirk::EndsNoErrorLine) {
            self.write("[ERROR] 잘못된 입력")
        } else if self.has(Quirk::PadsErrorsWithNuls) {
            self.write(&format!("[ERROR]\n{}", "\0".repeat(1000)))
        } else {
            // An error may have a prompt's words in it.
            self.write("[ERROR] 숫자를 입력해주세요: 다시\n")
        }
    }

    pub fn read(&mut self) -> io::Result<String> {
        if self.fill()?.is_empty() {
            return self.meet_the_end_of_input();
        }
        let globals = self.globals.clone();
        let _stuck = self.has(Quirk::BlocksOnHalfALine).then(|| globals.event_loop.lock().unwrap());
        let bytes = if self.has(Quirk::TakesAReadForALine) {
            self.reader.buffer().to_vec()
        } else {
            self.gather_a_line()?
        };
        if self.has(Quirk::TakesAReadForALine) || self.has(Quirk::DropsItsBuffer) {
            self.reader.consume(self.reader.buffer().len());
        }
        let line = String::from_utf8_lossy(&bytes);
        if self.has(Quirk::KeepsTheCarriageReturn) {
            return Ok(line.replace('\n', ""));
        }
        if self.has(Quirk::ChopsTwoBytes) {
            return Ok(String::from_utf8_lossy(&bytes[..bytes.len().saturating_sub(2)]).into());
        }
        if self.has(Quirk::RefusesEveryLine) {
            return Ok(line.into());
        }
        if line.trim().is_empty() && self.has(Quirk::ClosesAtABlankLine) {
            return Err(io::Error::other("blank"));
        }
        Ok(line.trim().into())
    }

    fn gather_a_line(&mut self) -> io::Result<Vec<u8>> {
        let mut line = Vec::new();
        loop {
            let mut piece = Vec::new();
            self.fill()?.read_until(b'\n', &mut piece)?;
            if self.has(Quirk::CutsALongLine) {
                piece.truncate(SHORT_BUFFER_BYTES - line.len());
            }
            self.reader.consume(piece.len());
            if piece.is_empty() {
                return Err(self.die_if(Quirk::DiesAtEndOfInput));
            }
            if self.has(Quirk::DecodesEachRead) {
                str::from_utf8(&piece).map_err(io::Error::other)?;
            }
            let is_whole = piece.ends_with(b"\n") || self.has(Quirk::AnswersHalfALine);
            if self.has(Quirk::SharesItsBuffer) {
                let mut shared = self.globals.buffer.lock().unwrap();
                shared.append(&mut piece);
                if is_whole {
                    line.append(&mut shared);
                }
            }
            if self.has(Quirk::SharesItsLine) {
                // Each thread keeps its own length, but all of them store their bytes in one place.
                let mut shared = self.globals.line.lock().unwrap();
                shared.resize(line.len(), b' ');
                line = shared.clone();
                shared.extend(&piece);
            }
            line.append(&mut piece);
            if line.len() > MAX_LINE_BYTES {
                return Err(self.die_if(Quirk::OverflowsItsBuffer));
            }
            if is_whole || (self.has(Quirk::CutsALongLine) && line.len() == SHORT_BUFFER_BYTES) {
                return Ok(line);
            }
        }
    }

    /// What has come and is not yet consumed. It waits if that is nothing.
    fn fill(&mut self) -> io::Result<&[u8]> {
        if self.reader.fill_buf().is_err() {
            return Err(self.die_if(Quirk::DiesAtAReset));
        }
        Ok(self.reader.buffer())
    }

    fn meet_the_end_of_input(&mut self) -> io::Result<String> {
        if self.has(Quirk::AnswersTheEndOfInput) {
            return Ok(String::new());
        }
        // From outside this is a loop that spins, but it takes no CPU from the other tests.
        while self.has(Quirk::IgnoresTheEndOfInput) {
            std::thread::park();
        }
        Err(self.die_if(Quirk::DiesAtEndOfInput))
    }

    pub fn write(&mut self, text: &str) -> io::Result<()> {
        let _stuck =
            self.has(Quirk::BlocksOnAWrite).then(|| self.globals.event_loop.lock().unwrap());
        if self.globals.is_dead.load(SeqCst) {
            return Err(io::Error::other("dead"));
        }
        let bytes: Vec<u8> = if self.has(Quirk::WritesCp949) {
            encoding_rs::EUC_KR.encode(text).0.into()
        } else if self.has(Quirk::WritesAscii) {
            text.replace(|character: char| !character.is_ascii(), "?").into()
        } else if self.has(Quirk::SendsANul)
            || (self.has(Quirk::SendsANulInACrowd) && self.globals.threads.load(SeqCst) > 10)
        {
            format!("{text}\0").into()
        } else {
            text.into()
        };
        let written = self.reader.get_ref().write_all(&bytes);
        written.map_err(|_| self.die_if(Quirk::DiesAtAFailedWrite))
    }
}
