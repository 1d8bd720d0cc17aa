//! Random terms, played in the room and in a ledger that knows who everyone really is and who
//! really came. Lessons go wrong in the ways that real ones do, and the teacher mends them later.
//! Then every cell must be as the ledger has it.

use std::collections::{BTreeMap, BTreeSet};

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
    PasteTheWrongList,
    NewCode,
    Lesson,
    Exam,
    ExamOnAFriendsSlip,
    ExamByCheating,
    ClassForOneHomework,
    Mend,
    Restart,
}

/// What goes wrong in a lesson.
#[derive(Clone, Copy, Debug, PartialEq, VariantArray)]
enum Mishap {
    Nothing,
    NeverStarted,
    StartedLate,
    WrongSection,
    LatecomerLeftBeforeExtend,
    AbsenteeDidHomework,
    Removed,
    LaptopWasDead,
    PlayedAsADouble,
    DoubleMergedIntoAnother,
}

/// What the teacher has yet to do.
enum Mending {
    SetHours { section: u64, day: String },
    RemoveDay { section: u64, day: String },
    MarkPresent { section: u64, day: String, who: usize },
    Unmerge { double: PlayerId },
    Merge { double: PlayerId, code: String, who: usize },
    GiveExam { exam: u64, who: usize },
    VoidExam { exam: u64 },
}

#[derive(Default)]
struct Student {
    id: Option<PlayerId>,
    /// The slip's code, and then those of their doubles.
    codes: Vec<String>,
    number: usize,
    name: String,
    section: Option<u64>,
    /// For each lesson while they were listed, by section and day: whether they came.
    came: BTreeMap<(u64, String), bool>,
    games: usize,
    totals: Vec<u32>,
}

struct Ledger {
    settings: Settings,
    folder: tempfile::TempDir,
    restarts: usize,
    classroom: Arc<Classroom>,
    students: Vec<Student>,
    lessons: BTreeSet<(u64, String)>,
    to_mend: Vec<Mending>,
    void_codes: Vec<String>,
    last_number: usize,
    last_exam: u64,
}

impl Ledger {
    fn new(settings: Settings) -> Self {
        SECONDS_WAITED.set(0);
        let folder = tempfile::tempdir().unwrap();
        let mut ledger = Self {
            settings,
            classroom: open_file_with(settings, &folder.path().join("0.db")),
            folder,
            restarts: 0,
            students: Vec::new(),
            lessons: BTreeSet::new(),
            to_mend: Vec::new(),
            void_codes: Vec::new(),
            last_number: 0,
            last_exam: 0,
        };
        for (name, section) in [(0, 1), (1, 2), (2, 1), (3, 2)] {
            ledger.enrol(name, section);
        }
        ledger
    }

    fn unused_number(&mut self) -> usize {
        self.last_number += 1;
        self.last_number
    }

    fn id(&self, who: usize) -> PlayerId {
        self.students[who].id.unwrap()
    }

    fn listed(&self, section: u64) -> Vec<usize> {
        (0..self.students.len()).filter(|&it| self.students[it].section == Some(section)).collect()
    }

    fn enrol(&mut self, name: usize, section: u64) {
        let number = self.unused_number();
        let name = NAMES[name % NAMES.len()].into();
        self.students.push(Student { number, name, section: Some(section), ..Student::default() });
        self.save(section);
    }

    fn list(&self, section: u64) -> String {
        let students = self.listed(section).into_iter().map(|who| &self.students[who]);
        students.map(|student| format!("{}\t{}\n", student.number, student.name)).collect()
    }

    /// Pastes the section's list as it now is, and answers truly, but only what is asked.
    fn save(&mut self, section: u64) {
        let listed = self.listed(section);
        let label = section.to_string();
        let list = self.list(section);
        let mut answers = Vec::new();
        for question in preview(&self.classroom, &label, &list).questions {
            let id = self.students[listed[question.line - 1]].id;
            assert!(id.is_none_or(|id| question.candidates.contains(&id)));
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
        }
    }

    fn act(&mut self, act: Act, who: usize, choice: u64) {
        // Lessons are in the morning, and everything else is in the evening.
        wait_until(20, 0);
        let who = who % self.students.len();
        let section = choice % 2 + 1;
        let own = self.students[who].section;
        let may_leave = own.is_none_or(|own| self.listed(own).len() > 2);
        match (act, own) {
            (Act::Enrol, _) => self.enrol(who, section),
            (Act::Leave, Some(own)) if may_leave => {
                // Only a listed student can be given an exam or a double.
                self.mend();
                self.students[who].section = None;
                self.save(own);
            }
            (Act::MoveOrReturn, _) if may_leave => {
                self.students[who].section = Some(section);
                if choice.is_multiple_of(3) {
                    self.students[who].number = self.unused_number();
                }
                self.save(section);
            }
            (Act::Renumber, _) => {
                for who in self.listed(section) {
                    self.students[who].number = self.unused_number();
                }
                self.save(section);
            }
            (Act::SwapNumbers, Some(own)) => self.swap_numbers(who, own),
            (Act::Respell, Some(own)) => {
                self.students[who].name = NAMES[choice as usize % NAMES.len()].into();
                self.save(own);
            }
            (Act::PasteTheWrongList, _) => self.paste_the_wrong_list(section, choice),
            (Act::NewCode, _) => {
                self.mend();
                let code = self.classroom.new_code(self.id(who)).unwrap().to_string();
                self.void_codes.append(&mut self.students[who].codes);
                self.students[who].codes.push(code);
            }
            (Act::Lesson, _) => {
                let mishap = Mishap::VARIANTS[(choice / 2) as usize % Mishap::VARIANTS.len()];
                self.lesson(section, mishap, who, choice);
            }
            (Act::Exam, _) => {
                let total = self.sit_exam(who, choice);
                self.students[who].totals.push(total);
            }
            (Act::ExamOnAFriendsSlip, Some(own)) => {
                let total = self.sit_exam(self.classmate(who, own), choice);
                self.students[who].totals.push(total);
                self.to_mend.push(Mending::GiveExam { exam: self.last_exam, who });
            }
            (Act::ExamByCheating, _) => {
                self.sit_exam(who, 0);
                self.to_mend.push(Mending::VoidExam { exam: self.last_exam });
            }
            (Act::ClassForOneHomework, Some(own)) => {
                meet(&self.classroom, own);
                self.play(who);
                if self.lessons.contains(&(own, today())) {
                    self.to_mend.push(Mending::SetHours { section: own, day: today() });
                } else {
                    self.to_mend.push(Mending::RemoveDay { section: own, day: today() });
                }
            }
            (Act::Mend, _) => self.mend(),
            (Act::Restart, _) => self.restart(),
            _ => {}
        }
    }

    fn classmate(&self, who: usize, section: u64) -> usize {
        self.listed(section).into_iter().find(|&other| other != who).unwrap()
    }

    fn swap_numbers(&mut self, who: usize, section: u64) {
        // Nothing could tell namesakes apart who swap.
        let differs = |&other: &usize| self.students[other].name != self.students[who].name;
        if let Some(other) = self.listed(section).into_iter().find(differs) {
            let [one, other] = self.students.get_disjoint_mut([who, other]).unwrap();
            std::mem::swap(&mut one.number, &mut other.number);
            self.save(section);
        }
    }

    /// Saves the other section's list under this one's label, with careless answers, and undoes that.
    fn paste_the_wrong_list(&mut self, section: u64, choice: u64) {
        let other = 3 - section;
        let answer =
            |(index, who)| (index + 1, if choice.is_multiple_of(3) { NEW } else { self.id(who).0 });
        let answers: Vec<_> = self.listed(other).into_iter().enumerate().map(answer).collect();
        save_with(&self.classroom, &section.to_string(), &self.list(other), &answers).unwrap();
        self.classroom.undo_save(SectionId(section)).unwrap();
    }

    fn play(&mut self, who: usize) -> Seat {
        let student = &mut self.students[who];
        let mut seat =
            resumed(&self.classroom, &student.codes[student.games % student.codes.len()]);
        seat.win_in(2 + student.games as u32 % 3);
        student.games += 1;
        seat
    }

    fn sit_exam(&mut self, on_the_slip_of: usize, choice: u64) -> u32 {
        let total = 2_400 + choice as u32;
        resumed(&self.classroom, &self.students[on_the_slip_of].codes[0]).hand_in_total(total);
        self.last_exam += 1;
        total
    }

    /// A lesson from 09:00 to 09:50. A `mishap` that befalls one student befalls the one that
    /// `victim` picks. Of the others, two in three come.
    fn lesson(&mut self, section: u64, mishap: Mishap, victim: usize, choice: u64) {
        wait_until(9, 0);
        let day = today();
        let listed = self.listed(section);
        let victim = listed[victim % listed.len()];
        let comes = |who: usize| who == victim || !(who as u64 + choice).is_multiple_of(3);
        self.lessons.insert((section, day.clone()));
        for &who in &listed {
            self.students[who].came.insert((section, day.clone()), comes(who));
        }
        match mishap {
            Mishap::NeverStarted | Mishap::StartedLate => {}
            Mishap::WrongSection => meet(&self.classroom, 3 - section),
            _ => meet(&self.classroom, section),
        }

        wait_until(9, 5);
        let others = listed.iter().filter(|&&who| who != victim && comes(who));
        let mut seats: Vec<_> = others.map(|&who| self.play(who)).collect();
        self.classroom.start_race(1, 60).unwrap();
        for seat in &mut seats {
            if refusal(seat.send("race")).is_none() {
                seat.send(&seat.secret());
            }
        }
        self.classroom.end_race().unwrap();
        drop(seats);

        wait_until(9, 20);
        self.befall(mishap, victim, section, &day);
        if mishap == Mishap::WrongSection {
            self.to_mend.push(Mending::RemoveDay { section: 3 - section, day: day.clone() });
        }
        if let Mishap::NeverStarted
        | Mishap::StartedLate
        | Mishap::WrongSection
        | Mishap::AbsenteeDidHomework = mishap
        {
            self.to_mend.push(Mending::SetHours { section, day });
        }
    }

    fn befall(&mut self, mishap: Mishap, who: usize, section: u64, day: &str) {
        match mishap {
            Mishap::StartedLate => {
                meet(&self.classroom, section);
                self.play(who);
            }
            Mishap::LatecomerLeftBeforeExtend => {
                self.classroom.end_class();
                wait_until(9, 30);
                self.play(who);
                wait_until(9, 40);
                self.classroom.extend_class(10).unwrap();
            }
            Mishap::AbsenteeDidHomework => {
                self.students[who].came.insert((section, day.into()), false);
                wait_until(10, 30);
                self.play(who);
            }
            Mishap::Removed => {
                self.play(who);
                self.classroom.remove(self.id(who)).unwrap();
            }
            Mishap::LaptopWasDead => {
                self.to_mend.push(Mending::MarkPresent { section, day: day.into(), who });
            }
            Mishap::PlayedAsADouble | Mishap::DoubleMergedIntoAnother => {
                let mut seat = join(&self.classroom);
                let code = seat.named(&format!("double {}", self.unused_number()));
                let double = seat.player();
                seat.win_in(5);
                if mishap == Mishap::DoubleMergedIntoAnother {
                    self.classroom.merge(double, self.id(self.classmate(who, section))).unwrap();
                    self.to_mend.push(Mending::Unmerge { double });
                }
                resumed(&self.classroom, &code).win_in(3);
                self.students[who].games += 2;
                self.to_mend.push(Mending::Merge { double, code, who });
            }
            Mishap::Nothing | Mishap::NeverStarted | Mishap::WrongSection => drop(self.play(who)),
        }
    }

    fn mend(&mut self) {
        let classroom = self.classroom.clone();
        for mending in std::mem::take(&mut self.to_mend) {
            match mending {
                Mending::SetHours { section, day } => {
                    classroom.set_hours(SectionId(section), &day, "09:00", "09:50").unwrap();
                }
                Mending::RemoveDay { section, day } => {
                    classroom.remove_day(SectionId(section), &day).unwrap();
                }
                Mending::MarkPresent { section, day, who } => {
                    classroom.set_mark(SectionId(section), &day, self.id(who), Some(true)).unwrap();
                }
                Mending::Unmerge { double } => classroom.unmerge(double).unwrap(),
                Mending::Merge { double, code, who } => {
                    classroom.merge(double, self.id(who)).unwrap();
                    self.students[who].codes.push(code);
                }
                Mending::GiveExam { exam, who } => {
                    give_exam(&classroom, exam, self.id(who)).unwrap()
                }
                Mending::VoidExam { exam } => void_exam(&classroom, exam, true),
            }
        }
        self.check_grades();
        self.check_registers();
        self.check_games_and_codes();
    }

    fn restart(&mut self) {
        let shown = |classroom: &Classroom| {
            let registers = [1, 2].map(|section| classroom.register(SectionId(section)).unwrap());
            let pages = json!([classroom.board(), registers]);
            (pages, every_sheet(classroom), classroom.sections(), classroom.classes())
        };
        let before = shown(&self.classroom);
        let file = |number| self.folder.path().join(format!("{number}.db"));
        self.classroom.save_results().unwrap();
        std::fs::copy(file(self.restarts), file(self.restarts + 1)).unwrap();
        self.classroom = open_file_with(self.settings, &file(self.restarts + 1));
        self.restarts += 1;
        assert_eq!(shown(&self.classroom), before);
    }

    fn check_grades(&self) {
        for section in 1..=2 {
            let row = |who: usize| {
                let Student { id, number, name, came, totals, .. } = &self.students[who];
                let days = came.values().filter(|&&came| came).count();
                let best = totals.iter().min().map_or(String::new(), u32::to_string);
                format!("{section},{number},{name},{},{days},{},{best}", id.unwrap(), totals.len())
            };
            let expected: Vec<_> = self.listed(section).into_iter().map(row).collect();
            assert_eq!(grades(&self.classroom, section), expected);
        }
    }

    fn check_registers(&self) {
        for section in 1..=2 {
            let register = self.classroom.register(SectionId(section)).unwrap();
            let lessons: Vec<_> = self.lessons.iter().filter(|(it, _)| *it == section).collect();
            assert!(register.days.iter().map(|day| &**day).eq(lessons.iter().map(|(_, day)| day)));
            for (who, row) in self.listed(section).into_iter().zip(register.students) {
                for (lesson, mark) in lessons.iter().zip(row.marks) {
                    match self.students[who].came.get(lesson) {
                        Some(true) => assert_eq!(mark, Some(Mark::Present), "{lesson:?}"),
                        Some(false) => assert_eq!(mark, Some(Mark::Absent), "{lesson:?}"),
                        None => assert_ne!(mark, Some(Mark::Present), "{lesson:?}"),
                    }
                }
            }
        }
    }

    fn check_games_and_codes(&self) {
        let games = cells(&self.classroom, Sheet::Results, "player");
        let people = &self.classroom.room.lock().people;
        for student in &self.students {
            assert!(student.codes.iter().all(|code| people.find(code) == student.id));
            let id = student.id.unwrap().to_string();
            assert_eq!(games.iter().filter(|&player| *player == id).count(), student.games);
        }
        assert!(self.void_codes.iter().all(|code| people.find(code).is_none()));
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 16, rng_seed: RngSeed::Fixed(1), failure_persistence: None, max_shrink_iters: 50, ..ProptestConfig::default() })]

    #[test]
    fn any_term_agrees_with_the_ledger_once_it_is_mended(
        secret_fixed: bool,
        acts in proptest::collection::vec(
            (proptest::sample::select([Act::VARIANTS, &[Act::Lesson; 7], &[Act::Restart]].concat()), 0..60usize, 0..60u64),
            60..120,
        ),
    ) {
        let mut ledger = Ledger::new(if secret_fixed { with_a_fixed_secret() } else { SETTINGS });
        for (act, who, choice) in acts {
            ledger.act(act, who, choice);
        }
        ledger.mend();
        ledger.restart();
    }
}
