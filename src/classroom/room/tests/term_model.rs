//! Random terms, played in the room and in a ledger that knows who everyone really is. The teacher
//! answers each question truly, so no record may ever reach another student.

use std::collections::BTreeSet;

use jiff::{civil::Date, tz::TimeZone};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;

const NAMES: [&str; 4] = ["김민수", "이서연", "Ada", "Bo"];

#[derive(Clone, Copy, Debug, VariantArray)]
enum Act {
    Enrol,
    Leave,
    MoveOrReturn,
    Renumber,
    SwapNumbers,
    Respell,
    NewCode,
    StartClass,
    EndClass,
    Extend,
    WaitAnHour,
    WaitADay,
    Play,
    PlayAsADouble,
    Merge,
    Restart,
}

/// A student, or a double of one.
#[derive(Default)]
struct Person {
    id: Option<PlayerId>,
    codes: Vec<String>,
    number: usize,
    name: String,
    section: Option<u64>,
    ever_in: BTreeSet<u64>,
    is_in_the_class: bool,
    attended: BTreeSet<(u64, Date)>,
    games: usize,
    totals: Vec<u32>,
}

struct Ledger {
    folder: tempfile::TempDir,
    restarts: usize,
    classroom: Arc<Classroom>,
    students: Vec<Person>,
    doubles: Vec<(usize, Person)>,
    void_codes: Vec<String>,
    last_number: usize,
    /// The current class's section and day, and its end.
    meeting: Option<(u64, Date)>,
    ends_at: i64,
}

impl Ledger {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        let classroom = open_file(&folder.path().join("0.db"));
        let (restarts, students, doubles, void_codes, last_number, meeting) = Default::default();
        let ends_at = clock().as_second() + 120 * 60;
        let mut ledger = Self {
            folder,
            restarts,
            classroom,
            students,
            doubles,
            void_codes,
            last_number,
            meeting,
            ends_at,
        };
        (1..=2).for_each(|section| ledger.act(Act::Enrol, 0, section + 1));
        ledger
    }

    fn unused_number(&mut self) -> usize {
        self.last_number += 1;
        self.last_number
    }

    fn listed(&self, section: u64) -> Vec<usize> {
        (0..self.students.len()).filter(|&it| self.students[it].section == Some(section)).collect()
    }

    /// Pastes the section's list as it now is, and answers only what is asked.
    fn save(&mut self, section: u64) {
        let (listed, label) = (self.listed(section), section.to_string());
        let line =
            |&who: &usize| format!("{}\t{}\n", self.students[who].number, self.students[who].name);
        let list: String = listed.iter().map(line).collect();
        let source = Source::List(&entries(&list), &Answers::new());
        let mut answers = Vec::new();
        for question in self.classroom.save_section(&label, source, true).unwrap().questions {
            let id = self.students[listed[question.line - 1]].id;
            assert!(id.is_none_or(|id| question.candidates.iter().any(|it| it.place.player == id)));
            answers.push((question.line, id.map_or(NEW, |id| id.0)));
        }
        let saved = save_with(&self.classroom, &label, &list, &answers).unwrap();
        for ((who, code), line) in listed.into_iter().zip(codes(&saved)).zip(saved.students) {
            let student = &mut self.students[who];
            if line.new {
                assert_eq!(student.id.replace(line.player.unwrap()), None);
                student.codes.push(code.clone());
            }
            assert_eq!((student.id, &student.codes[0]), (line.player, &code));
            student.ever_in.insert(section);
        }
    }

    fn act(&mut self, act: Act, who: usize, choice: u64) {
        let (who, section, now) =
            (who % self.students.len().max(1), choice % 2 + 1, clock().as_second());
        let own = self.students.get(who).and_then(|student| student.section);
        // A list is never empty.
        let may_leave = own.is_none_or(|own| self.listed(own).len() > 1);
        match (act, own) {
            (Act::Enrol, _) => {
                let (number, name) = (self.unused_number(), NAMES[who % NAMES.len()].into());
                self.students.push(Person {
                    number,
                    name,
                    section: Some(section),
                    ..Person::default()
                });
                self.save(section);
            }
            (Act::Leave, Some(own)) if may_leave => {
                self.students[who].section = None;
                self.save(own);
            }
            (Act::MoveOrReturn, _) if may_leave => {
                self.students[who].section = Some(section);
                self.save(section);
            }
            (Act::Renumber, _) => {
                self.listed(section)
                    .into_iter()
                    .for_each(|it| self.students[it].number = self.unused_number());
                self.save(section);
            }
            (Act::SwapNumbers, Some(own)) => {
                // Nothing could tell namesakes apart who swap, even by way of an older list.
                let is_settled = |it: usize| self.students[it].ever_in.len() == 1;
                let differs = |&it: &usize| self.students[it].name != self.students[who].name;
                let other = self.listed(own).into_iter().filter(differs).find(|&it| is_settled(it));
                if let Some(other) = other.filter(|_| is_settled(who)) {
                    let [one, other] = self.students.get_disjoint_mut([who, other]).unwrap();
                    std::mem::swap(&mut one.number, &mut other.number);
                    self.save(own);
                }
            }
            (Act::Respell, Some(own)) => {
                self.students[who].name = NAMES[choice as usize % NAMES.len()].into();
                self.save(own);
            }
            (Act::NewCode, _) => {
                let student = &mut self.students[who];
                self.void_codes.append(&mut student.codes);
                student
                    .codes
                    .push(self.classroom.new_code(student.id.unwrap()).unwrap().to_string());
            }
            (Act::StartClass, _) => {
                meet(&self.classroom, section);
                self.meeting = Some((section, TimeZone::system().to_datetime(clock()).date()));
                self.ends_at = now + 120 * 60;
                let doubles = self.doubles.iter_mut().map(|(_, double)| double);
                self.students.iter_mut().chain(doubles).for_each(|it| it.is_in_the_class = false);
            }
            (Act::EndClass, _) => {
                self.classroom.end_class();
                self.ends_at = self.ends_at.min(now);
            }
            (Act::Extend, _) => {
                assert_eq!(self.classroom.extend_class(90).is_ok(), now < self.ends_at + 3_600);
                if now < self.ends_at + 3_600 {
                    self.ends_at = self.ends_at.max(now) + 90 * 60;
                }
            }
            (Act::WaitAnHour, _) => wait(3_600),
            (Act::WaitADay, _) => wait(DAY),
            (Act::Play, _) => {
                let student = &mut self.students[who];
                let seat =
                    resumed(&self.classroom, &student.codes[choice as usize % student.codes.len()]);
                student.play(seat, self.meeting, now < self.ends_at, choice);
            }
            (Act::PlayAsADouble, _) => {
                let mut seat = join(&self.classroom);
                let codes = vec![seat.named(&format!("double {}", self.unused_number()))];
                let mut double = Person { id: Some(seat.player()), codes, ..Person::default() };
                double.play(seat, self.meeting, now < self.ends_at, choice);
                self.doubles.push((who, double));
            }
            (Act::Merge, _) => {
                let is_listed = |(who, _): &mut (usize, _)| self.students[*who].section.is_some();
                let Some((who, double)) = self.doubles.pop_if(is_listed) else { return };
                let student = &mut self.students[who];
                self.classroom.merge(double.id.unwrap(), student.id.unwrap()).unwrap();
                student.codes.extend(double.codes);
                student.attended.extend(double.attended);
                student.totals.extend(double.totals);
                student.games += double.games;
                student.is_in_the_class |= double.is_in_the_class;
            }
            (Act::Restart, _) => self.restart(),
            (Act::Leave | Act::MoveOrReturn | Act::SwapNumbers | Act::Respell, _) => {}
        }
    }

    fn restart(&mut self) {
        self.check();
        let shown = |classroom: &Classroom| {
            let board = Board { feed: Vec::new(), ..classroom.board() };
            (json!(board), every_sheet(classroom), classroom.sections(), classroom.classes())
        };
        let (before, file) =
            (shown(&self.classroom), |it| self.folder.path().join(format!("{it}.db")));
        self.classroom.save_results().unwrap();
        std::fs::copy(file(self.restarts), file(self.restarts + 1)).unwrap();
        self.classroom = open_file(&file(self.restarts + 1));
        self.restarts += 1;
        assert_eq!(shown(&self.classroom), before);
        self.check();
    }

    fn check(&self) {
        for section in 1..=2 {
            let row = |who: usize| {
                let Person { id, number, name, ever_in, attended, totals, .. } =
                    &self.students[who];
                let counted = attended.iter().filter(|(section, _)| ever_in.contains(section));
                let days = counted.map(|(_, day)| day).collect::<BTreeSet<_>>().len();
                let best = totals.iter().min().map_or(String::new(), u32::to_string);
                format!("{section},{number},{name},{},{days},{},{best}", id.unwrap(), totals.len())
            };
            let expected: Vec<_> = self.listed(section).into_iter().map(row).collect();
            assert_eq!(grades(&self.classroom, section), expected);
        }
        let games = cells(&self.classroom, Sheet::Results, "player");
        let people = &self.classroom.room.lock().people;
        for person in self.students.iter().chain(self.doubles.iter().map(|(_, double)| double)) {
            assert!(person.codes.iter().all(|code| people.find(code) == person.id));
            let id = person.id.unwrap().to_string();
            assert_eq!(games.iter().filter(|&player| *player == id).count(), person.games);
        }
        assert!(self.void_codes.iter().all(|code| people.find(code).is_none()));
    }
}

impl Person {
    fn play(
        &mut self,
        mut seat: Seat,
        meeting: Option<(u64, Date)>,
        is_running: bool,
        choice: u64,
    ) {
        let is_a_visitor =
            meeting.zip(self.section).is_some_and(|((meeting, _), own)| meeting != own);
        self.is_in_the_class |= !is_a_visitor;
        self.attended.extend(meeting.filter(|_| is_running && self.is_in_the_class));
        seat.send("ko");
        seat.win_in(2);
        self.games += 1;
        // An exam takes thousands of lines, so it is rare.
        if let Some(first) = ["123", "159", "987"].get(choice as usize) {
            self.totals.push(seat.sit_exam(first));
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn any_term_agrees_with_the_ledger(
        acts in proptest::collection::vec(
            (proptest::sample::select([Act::VARIANTS, &[Act::Enrol, Act::Play, Act::Play]].concat()), 0..60usize, 0..24u64),
            60..120,
        ),
    ) {
        let mut ledger = Ledger::new();
        acts.into_iter().for_each(|(act, who, choice)| ledger.act(act, who, choice));
        ledger.restart();
    }
}
