//! A student's server, with a thread for each connection and at most one planted mistake.

use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::sync::atomic::{AtomicBool, AtomicU64, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard};
use std::thread;

use playline::game::baseball::Inning;
use playline::game::mukchiba::{Hand, Phase, Side, Throw};
use rand::rngs::SmallRng;
use rand::{RngExt, SeedableRng};

use crate::support::{GUESS, REPLAY};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    Nothing,
    WaitsForTheClient,
    NeverFlushesAnAnswer,
    WritesCp949,
    WritesAscii,
    MisspellsThePrompt,
    BabblesForEver,
    CountsStrikesAsBalls,
    HidesAZero,
    PrintsZeroCounts,
    KeepsTheOpeningNumbers,
    CrownsTheWrongSide,
    ShowsTheWrongTurn,
    NeverLetsAGameEnd,
    LetsTheFirstGuessWin,
    SeedsConnectionsAlike,
    SeedsReplaysAlike,
    NeverShowsPaper,
    AcceptsRepeatedDigits,
    ClosesAfterAnError,
    ClosesAtABlankLine,
    RedrawsAfterAnError,
    ForgivesAFoul,
    ClosesAfterAWin,
    ReplaysAtAnyLine,
    StaysOpenAfterQuit,
    TakesAReadForALine,
    DropsItsBuffer,
    AnswersHalfALine,
    KeepsTheCarriageReturn,
    ServesOneAtATime,
    HasTwentyThreads,
    SharesTheSecret,
    SharesTheTurn,
    BlocksOnHalfALine,
    BlocksOnAWrite,
    OverflowsItsBuffer,
    DiesAtEndOfInput,
    DiesAtAFailedWrite,
    DiesAtAReset,
}

#[derive(Default)]
struct Globals {
    seed: AtomicU64,
    threads: AtomicUsize,
    /// Stands for the one thread of an event loop: whoever blocks with it stops everyone.
    event_loop: Mutex<()>,
    /// Stands for the end of the process.
    is_dead: AtomicBool,
    secret: Mutex<String>,
    phase: Mutex<Option<Phase>>,
}

struct Connection {
    reader: BufReader<TcpStream>,
    mistake: Mistake,
    globals: Arc<Globals>,
    rng: SmallRng,
}

pub fn start(game: &'static str, mistake: Mistake) -> SocketAddr {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let (address, globals) = (listener.local_addr().unwrap(), Arc::<Globals>::default());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let step = u64::from(mistake != Mistake::SeedsConnectionsAlike);
            let rng = SmallRng::seed_from_u64(globals.seed.fetch_add(step, SeqCst));
            let (reader, globals) = (BufReader::new(stream), globals.clone());
            let connection = Connection { reader, mistake, globals, rng };
            if mistake == Mistake::ServesOneAtATime {
                connection.serve(game);
            } else {
                thread::spawn(move || connection.serve(game));
            }
        }
    });
    address
}

impl Connection {
    fn has(&self, mistake: Mistake) -> bool {
        self.mistake == mistake
    }

    fn serve(mut self, game: &str) {
        if self.globals.threads.fetch_add(1, SeqCst) < 20 || !self.has(Mistake::HasTwentyThreads) {
            let _ = self.converse(game);
        }
        self.globals.threads.fetch_sub(1, SeqCst);
    }

    fn converse(&mut self, game: &str) -> io::Result<()> {
        if self.has(Mistake::WaitsForTheClient) {
            self.read()?;
        }
        while self.has(Mistake::BabblesForEver) {
            self.write("\x1b[2J환영합니다\n")?;
        }
        // A greeting may look like an answer.
        self.write("환영합니다. 답은 이렇게 나옵니다.\n3스트라이크\n[ERROR] 잘못된 입력\n")?;
        while if game == "baseball" { self.baseball()? } else { self.mukchiba()? } {
            if self.has(Mistake::SeedsReplaysAlike) {
                self.rng = SmallRng::seed_from_u64(0);
            }
        }
        while self.has(Mistake::StaysOpenAfterQuit) {
            self.read()?;
        }
        Ok(())
    }

    /// Plays a game, and tells whether to play another.
    fn baseball(&mut self) -> io::Result<bool> {
        let mut secret = self.draw();
        loop {
            let is_misspelt = self.has(Mistake::MisspellsThePrompt);
            let guess = self.ask(if is_misspelt { "숫자를 입력하세요:" } else { GUESS })?;
            let is_repeat = self.has(Mistake::AcceptsRepeatedDigits) && guess == "121";
            if !is_repeat && (guess.len() != 3 || guess.parse::<Inning>().is_err()) {
                self.refuse()?;
                if self.has(Mistake::RedrawsAfterAnError) {
                    secret = self.draw();
                }
                continue;
            }
            match self.mistake {
                Mistake::LetsTheFirstGuessWin => secret = guess.clone(),
                Mistake::SharesTheSecret => secret = self.globals.secret.lock().unwrap().clone(),
                _ => {}
            }
            let strikes = guess.chars().zip(secret.chars()).filter(|(a, b)| a == b).count();
            let hits = guess.chars().filter(|&digit| secret.contains(digit)).count();
            let balls = if self.has(Mistake::CountsStrikesAsBalls) { hits } else { hits - strikes };
            self.write(&match (balls, strikes) {
                _ if self.has(Mistake::PrintsZeroCounts) => {
                    format!("{balls}볼 {strikes}스트라이크\n")
                }
                (0, 0) => "낫싱\n".into(),
                (_, 0) => format!("{balls}볼\n"),
                (0, _) => format!("{strikes}스트라이크\n"),
                _ => format!("{balls}볼 {strikes}스트라이크\n"),
            })?;
            if strikes == 3 {
                break;
            }
        }
        self.write("3개의 숫자를 모두 맞히셨습니다! 게임 종료\n")?;
        while !self.has(Mistake::ClosesAfterAWin) {
            match self.ask(REPLAY)?.as_str() {
                "2" => break,
                line if line == "1" || self.has(Mistake::ReplaysAtAnyLine) => return Ok(true),
                _ => self.refuse()?,
            }
        }
        Ok(false)
    }

    fn draw(&mut self) -> String {
        let mut secret = Inning::random(&mut self.rng).to_string();
        if self.has(Mistake::HidesAZero) {
            secret = secret.replace('9', "0");
        }
        *self.globals.secret.lock().unwrap() = secret.clone();
        secret
    }

    fn mukchiba(&mut self) -> io::Result<bool> {
        let side = |side| if side == Side::Player { "사용자" } else { "컴퓨터" };
        let name = |hand| ["묵", "찌", "빠"][hand as usize];
        let mut phase = Phase::Opening;
        loop {
            *self.globals.phase.lock().unwrap() = Some(phase);
            let line = self.ask(&match phase {
                Phase::Opening => "가위(1), 바위(2), 보(3)! <종료: 0>: ".into(),
                Phase::Turn(holder) => {
                    let holder =
                        if self.has(Mistake::ShowsTheWrongTurn) { Side::Player } else { holder };
                    format!("[{} 턴] 묵(1), 찌(2), 빠(3)! <종료: 0>: ", side(holder))
                }
            })?;
            if self.has(Mistake::SharesTheTurn) {
                phase = self.globals.phase.lock().unwrap().unwrap();
            }
            let numbering =
                if self.has(Mistake::KeepsTheOpeningNumbers) { Phase::Opening } else { phase };
            let player = match line.parse::<usize>() {
                Ok(0) => return Ok(false),
                Ok(number @ 1..=3) => numbering.hands()[number - 1],
                _ => {
                    self.refuse()?;
                    if !self.has(Mistake::ForgivesAFoul) {
                        phase = phase.after_foul();
                    }
                    continue;
                }
            };
            let computer = match self.mistake {
                Mistake::NeverLetsAGameEnd => player,
                Mistake::NeverShowsPaper => phase.hands()[self.rng.random_range(0..2)],
                _ => Hand::random(&mut self.rng),
            };
            self.write(&format!("사용자: {} / 컴퓨터: {}\n", name(player), name(computer)))?;
            let next = match phase.throw(player, computer) {
                Throw::Next(next) => next,
                Throw::Won(winner) => {
                    let winner =
                        if self.has(Mistake::CrownsTheWrongSide) { Side::Player } else { winner };
                    self.write(&format!("{}의 승리!\n", side(winner)))?;
                    return Ok(!self.has(Mistake::ClosesAfterAWin));
                }
            };
            self.write(&match (phase, next) {
                (_, Phase::Opening) => "비겼습니다!\n".into(),
                (Phase::Opening, Phase::Turn(Side::Player)) => "이겼습니다!\n".into(),
                (Phase::Opening, Phase::Turn(Side::Computer)) => "졌습니다!\n".into(),
                (_, Phase::Turn(holder)) => format!("{}의 턴입니다.\n", side(holder)),
            })?;
            phase = next;
        }
    }

    fn refuse(&mut self) -> io::Result<()> {
        // The shortest error is the slowest to fill a buffer. The other has a prompt's words in it.
        let is_short = self.has(Mistake::BlocksOnAWrite);
        self.write(if is_short {
            "[ERROR]\n"
        } else {
            "[ERROR] 숫자를 입력해주세요: 다시\n"
        })?;
        if self.has(Mistake::ClosesAfterAnError) { Err(io::Error::other("thrown")) } else { Ok(()) }
    }

    fn ask(&mut self, prompt: &str) -> io::Result<String> {
        self.write(prompt)?;
        let line = self.read().map_err(|error| match error.kind() {
            io::ErrorKind::ConnectionReset => self.die_if(Mistake::DiesAtAReset),
            _ => error,
        })?;
        while self.has(Mistake::NeverFlushesAnAnswer) {
            self.read()?;
        }
        Ok(line)
    }

    fn read(&mut self) -> io::Result<String> {
        if self.reader.fill_buf()?.is_empty() {
            return Err(self.die_if(Mistake::DiesAtEndOfInput));
        }
        let (mut line, globals) = (String::new(), self.globals.clone());
        let _stuck = globals.block_if(self.has(Mistake::BlocksOnHalfALine));
        if self.has(Mistake::TakesAReadForALine) {
            line = String::from_utf8_lossy(self.reader.buffer()).into();
        } else if self.has(Mistake::AnswersHalfALine) {
            let length = self.reader.buffer().read_line(&mut line)?;
            self.reader.consume(length);
        } else if (&mut self.reader).take(1024).read_line(&mut line)? == 1024 {
            return Err(self.die_if(Mistake::OverflowsItsBuffer));
        }
        if self.has(Mistake::TakesAReadForALine) || self.has(Mistake::DropsItsBuffer) {
            self.reader.consume(self.reader.buffer().len());
        }
        match self.mistake {
            Mistake::KeepsTheCarriageReturn => Ok(line.replace('\n', "")),
            Mistake::ClosesAtABlankLine if line.trim().is_empty() => Err(io::Error::other("blank")),
            _ => Ok(line.trim().into()),
        }
    }

    fn write(&mut self, text: &str) -> io::Result<()> {
        let _stuck = self.globals.block_if(self.has(Mistake::BlocksOnAWrite));
        if self.globals.is_dead.load(SeqCst) {
            return Err(io::Error::other("dead"));
        }
        let bytes = match self.mistake {
            Mistake::WritesCp949 => encoding_rs::EUC_KR.encode(text).0.into(),
            Mistake::WritesAscii => text.replace(|it: char| !it.is_ascii(), "?").into(),
            _ => Vec::from(text),
        };
        let written = self.reader.get_ref().write_all(&bytes);
        written.map_err(|_| self.die_if(Mistake::DiesAtAFailedWrite))
    }

    fn die_if(&self, mistake: Mistake) -> io::Error {
        self.globals.is_dead.fetch_or(self.has(mistake), SeqCst);
        io::Error::other("the connection has ended")
    }
}

impl Globals {
    fn block_if(&self, is_planted: bool) -> Option<MutexGuard<'_, ()>> {
        is_planted.then(|| self.event_loop.lock().unwrap())
    }
}
