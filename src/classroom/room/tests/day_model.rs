//! Random school days, played in the room and in a plain model of it.

use std::collections::{BTreeMap, BTreeSet};

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::classroom::seats::ConnectionId;

#[derive(Clone, Copy, Debug)]
enum Act {
    Connect,
    Name,
    Miss,
    Win,
    Hint,
    Menu,
    Disconnect,
    Resume,
    Exam,
    Race,
    StartOrEndRace,
    Rename,
    Remove,
    CloseOrOpen,
    Bell,
}

#[derive(Clone, Copy, Default)]
enum Doing {
    #[default]
    Nothing,
    /// Each notes the class in which it began.
    Game {
        class: u64,
        moves: u32,
        hinted_after: Option<u32>,
    },
    Exam {
        class: u64,
    },
    Race,
}

#[derive(Default)]
struct Student {
    id: PlayerId,
    seat: Option<Seat>,
    name: Option<String>,
    code: Option<String>,
    doing: Doing,
    identified_in: u64,
}

#[derive(Clone, Default)]
struct Member {
    name: String,
    locked: bool,
    removed: bool,
    record: Record,
}

#[derive(Default)]
struct Race {
    named: BTreeSet<PlayerId>,
    players: BTreeSet<PlayerId>,
    connections: BTreeSet<ConnectionId>,
}

#[derive(Default)]
struct Model {
    students: Vec<Student>,
    class: u64,
    closed: bool,
    /// By class and player.
    members: BTreeMap<(u64, PlayerId), Member>,
    race: Option<Race>,
    /// The class and the player of each row in these sheets.
    games: Vec<String>,
    exams: Vec<String>,
    entries: BTreeMap<(u64, PlayerId), usize>,
}

impl Model {
    fn member(&mut self, who: usize) -> Option<&mut Member> {
        self.members.get_mut(&(self.class, self.students[who].id))
    }

    fn current(&self) -> impl Iterator<Item = (PlayerId, &Member)> {
        let all =
            self.members.range((self.class, PlayerId(0))..).map(|(&(_, id), member)| (id, member));
        all.filter(|(_, member)| !member.name.is_empty() && !member.removed)
    }

    fn is_taken(&self, name: &str, except: PlayerId) -> bool {
        self.current().any(|(id, member)| id != except && member.name == name)
    }

    fn join(&mut self, who: usize) {
        let Student { id, name, .. } = &self.students[who];
        let brought = name.clone().unwrap_or_default();
        let mut names =
            [brought.clone()].into_iter().chain((2..).map(|it| format!("{brought} {it}")));
        let name = names.find(|name| !self.is_taken(name, *id)).unwrap();
        self.members.entry((self.class, *id)).or_insert(Member { name, ..Member::default() });
    }

    fn count(&mut self, class: u64, who: usize, moves: u32, won: bool) {
        let record = &mut self.members.get_mut(&(class, self.students[who].id)).unwrap().record;
        *(if won { &mut record.wins } else { &mut record.abandoned }) += 1;
        record.moves += moves;
    }

    fn end_game(&mut self, who: usize, won: bool) {
        let id = self.students[who].id;
        match std::mem::take(&mut self.students[who].doing) {
            Doing::Game { class, moves, hinted_after } => {
                self.games.push(format!("{class},{id}"));
                self.count(
                    class,
                    who,
                    hinted_after.unwrap_or(moves),
                    won && hinted_after.is_none(),
                );
            }
            Doing::Exam { class } => self.exams.push(format!("{class},{id}")),
            Doing::Race | Doing::Nothing => {}
        }
    }

    /// Only a code keeps a game, and nothing keeps an exam.
    fn unseat(&mut self, who: usize) -> Option<Seat> {
        if matches!(
            self.students[who],
            Student { code: None, .. } | Student { doing: Doing::Exam { .. }, .. }
        ) {
            self.end_game(who, false);
        }
        self.students[who].seat.take()
    }

    fn end_race(&mut self) {
        self.race = None;
        let racing = self.students.iter_mut().filter(|it| matches!(it.doing, Doing::Race));
        racing.for_each(|student| student.doing = Doing::Nothing);
    }

    /// `who` and `other` choose students, or a name.
    fn act(&mut self, classroom: &Arc<Classroom>, act: Act, who: usize, other: usize) {
        let name = format!("N{}", other % 4);
        let count = self.students.len().max(1);
        let (who, other) = (who % count, other % count);
        match act {
            _ if self.students.is_empty() => self.connect(classroom),
            Act::Connect => self.connect(classroom),
            Act::Bell => {
                (self.class, self.closed) = (next_class(classroom), false);
                self.end_race();
            }
            Act::CloseOrOpen => {
                let change = RoomChange { open: Some(self.closed), ..RoomChange::default() };
                classroom.change_room(&change).unwrap();
                self.closed ^= true;
            }
            Act::StartOrEndRace if classroom.start_race(1, 60).is_ok() => {
                let connected =
                    self.students.iter().filter(|it| it.seat.is_some() && it.name.is_some());
                let named = connected.map(|it| it.id).chain(self.current().map(|(id, _)| id));
                self.race = Some(Race { named: named.collect(), ..Race::default() });
            }
            Act::StartOrEndRace => {
                classroom.end_race().unwrap();
                self.end_race();
            }
            Act::Remove if self.students[who].code.is_some() => {
                classroom.remove(self.students[who].id).unwrap();
                self.join(who);
                // Nobody in this model uses the code of a removed player.
                (self.students[who].name, self.students[who].code) = (None, None);
                let seat = self.unseat(who);
                assert!(seat.is_none_or(|it| it.dismissal() == Some(CloseReason::Removed)));
                self.member(who).into_iter().for_each(|member| member.removed = true);
            }
            _ if self.students[who].seat.is_none() => {}
            Act::Rename => {
                let (id, taken) =
                    (self.students[who].id, self.is_taken(&name, self.students[who].id));
                assert_eq!(classroom.rename(id, &name).is_err(), taken);
                if !taken {
                    self.take_name(who, name);
                    self.member(who).unwrap().locked = true;
                }
            }
            Act::Disconnect => drop(self.unseat(who)),
            Act::Resume if who != other && self.students[other].code.is_some() => {
                let line = format!("resume {}", self.students[other].code.as_ref().unwrap());
                assert_eq!(self.send(who, &line), None);
                let older = self.unseat(other);
                assert!(older.is_none_or(|older| older.dismissal() == Some(CloseReason::Replaced)));
                self.students[other].seat = self.unseat(who);
                self.students[other].identified_in = self.class;
                self.join(other);
            }
            Act::Remove | Act::Resume => {}
            _ if self.closed && self.students[who].name.is_none() && self.member(who).is_none() => {
                assert_eq!(self.send(who, "1"), Some(Refusal::RoomClosed));
            }
            Act::Name => self.type_name(who, name),
            _ => self.play(act, who),
        }
    }

    fn connect(&mut self, classroom: &Arc<Classroom>) {
        let seat = join(classroom);
        self.students.push(Student { id: seat.player(), seat: Some(seat), ..Student::default() });
    }

    fn send(&mut self, who: usize, line: &str) -> Option<Refusal> {
        refusal(self.students[who].seat.as_mut().unwrap().send(line))
    }

    fn take_name(&mut self, who: usize, name: String) {
        let student = &mut self.students[who];
        let code = student.seat.as_mut().unwrap().identity().unwrap().1;
        assert!(student.code.is_none() || student.code == code);
        (student.name, student.code, student.identified_in) =
            (Some(name.clone()), code, self.class);
        self.members.entry((self.class, student.id)).or_default().name = name;
    }

    fn type_name(&mut self, mut who: usize, name: String) {
        let Student { id, name: own, identified_in, .. } = &self.students[who];
        let is_new = *identified_in != self.class && own.as_ref().is_some_and(|own| *own != name);
        let (is_a_guest, taken) =
            (own.is_none(), self.is_taken(&name, if is_new { PlayerId(0) } else { *id }));
        if is_a_guest {
            self.join(who);
        }
        let expected = match is_new {
            true if self.closed => Some(Refusal::RoomClosed),
            false if self.member(who).is_some_and(|it| it.locked) => Some(Refusal::NameLocked),
            _ => taken.then_some(Refusal::NameTaken),
        };
        assert_eq!(self.send(who, &format!("name {name}")), expected);
        if expected.is_none() && is_new {
            let seat = self.unseat(who).unwrap();
            assert!(self.students.iter().all(|it| it.id != seat.player()));
            self.students.push(Student {
                id: seat.player(),
                seat: Some(seat),
                ..Student::default()
            });
            who = self.students.len() - 1;
        }
        if expected.is_none() {
            self.take_name(who, name);
        }
    }

    fn play(&mut self, act: Act, who: usize) {
        self.join(who);
        self.send(who, "");
        let (class, student) = (self.class, &mut self.students[who]);
        let (id, seat) = (student.id, student.seat.as_mut().unwrap());
        match (act, &mut student.doing) {
            (Act::Miss | Act::Win, Doing::Exam { .. }) => return,
            (Act::Miss | Act::Win, doing) => {
                if let Doing::Nothing = doing {
                    seat.send_all(["ko", "menu", "1"]);
                    *doing = Doing::Game { class, moves: 0, hinted_after: None };
                }
                if let Doing::Game { moves, .. } = doing {
                    *moves += 1;
                }
                let wins = matches!(act, Act::Win);
                seat.send(&if wins { seat.secret() } else { seat.wrong_guess() });
                if wins {
                    self.end_game(who, true);
                }
            }
            (Act::Hint, &mut Doing::Game { moves, ref mut hinted_after, .. }) => {
                seat.send("hint");
                hinted_after.get_or_insert(moves);
                return;
            }
            (Act::Menu, _) => {
                seat.send("menu");
                return self.end_game(who, false);
            }
            (Act::Exam, _) if student.name.is_some() => {
                seat.send_all(["json", "exam", "123"]);
                self.end_game(who, false);
                self.students[who].doing = Doing::Exam { class };
            }
            (Act::Race, doing) => {
                let connection = seat.client.id;
                let expected = match &self.race {
                    None => Some(Refusal::NoRace),
                    Some(it)
                        if it.players.contains(&id) || it.connections.contains(&connection) =>
                    {
                        Some(Refusal::AlreadyRaced)
                    }
                    _ if student.name.is_none() => Some(Refusal::NameNeeded),
                    Some(it) => (!it.named.contains(&id)).then_some(Refusal::NamedTooLate),
                };
                let reply = seat.send("race");
                assert_eq!(refusal(reply.clone()), expected);
                let (Reply::RaceEntered { .. }, Some(race)) = (reply, &mut self.race) else {
                    return;
                };
                race.players.insert(id);
                race.connections.insert(connection);
                *self.entries.entry((class, id)).or_default() += 1;
                if !matches!(doing, Doing::Game { hinted_after: None, .. }) {
                    self.end_game(who, false);
                }
                self.students[who].doing = Doing::Race;
            }
            _ => return,
        }
        self.students[who].identified_in = class;
    }

    fn check_board(&self, board: Board) {
        assert_eq!(board.online, self.students.iter().filter(|it| it.seat.is_some()).count());
        let mut expected: Vec<_> = self.current().map(|(_, it)| (&*it.name, it.record)).collect();
        let rows = board.rankings[0].rows.iter().map(|it| (&it.name, it.record));
        let all = rows.chain(board.newcomers.iter().map(|name| (name, Record::default())));
        let mut shown: Vec<_> =
            all.map(|(name, record)| (name.as_deref().unwrap(), record)).collect();
        expected.sort_by_key(|&(name, _)| name);
        shown.sort_by_key(|&(name, _)| name);
        assert_eq!(shown, expected);
    }

    fn check_sheets(&self, classroom: &Classroom) {
        let sorted = |mut rows: Vec<String>| {
            rows.sort();
            rows
        };
        let rows = |sheet, headings| sorted(cells(classroom, sheet, headings));
        assert_eq!(rows(Sheet::Results, "class player"), sorted(self.games.clone()));
        assert_eq!(rows(Sheet::Exams, "class player"), sorted(self.exams.clone()));
        let entries =
            self.entries.iter().map(|((class, id), &count)| vec![format!("{class},{id}"); count]);
        assert_eq!(rows(Sheet::Races, "class player"), sorted(entries.flatten().collect()));
        let members = self
            .members
            .iter()
            .filter(|(_, it)| !it.name.is_empty() || it.record != Record::default());
        let members = members.map(|((class, id), Member { name, removed, record, .. })| {
            format!("{class},{id},{name},{removed},{},{}", record.wins, record.moves)
        });
        let headings = "class player name removed baseball_wins baseball_guesses";
        assert_eq!(rows(Sheet::Players, headings), sorted(members.collect()));
    }
}

/// Moves and names are common, and the bell is rare.
fn acts() -> impl Strategy<Value = Act> {
    use Act::*;
    let common = [Name, Miss, Win, Hint, Race, Resume].repeat(3);
    let rare = [
        Connect,
        Connect,
        Menu,
        Disconnect,
        Exam,
        StartOrEndRace,
        Rename,
        Remove,
        CloseOrOpen,
        Bell,
    ];
    proptest::sample::select([&common[..], &rare].concat())
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_day_agrees_with_the_model_and_outlives_a_restart(
        acts in proptest::collection::vec((acts(), 0..60usize, 0..60usize), 1..300),
    ) {
        let (classroom, restart) = open_on_disk();
        let mut model = Model { class: 1, ..Model::default() };
        for (act, who, other) in acts {
            model.act(&classroom, act, who, other);
            model.check_board(classroom.board());
        }
        classroom.stop(CloseReason::Shutdown);
        model.check_sheets(&classroom);

        let restarted = restart();
        prop_assert_eq!(every_sheet(&restarted), every_sheet(&classroom));
        classroom.room.lock().end_race();
        let shown = |classroom: &Classroom| json!(classroom.board());
        prop_assert_eq!(shown(&restarted), shown(&classroom));
    }
}
