//! What a player's line does to the room: the session answers it, and the room does the rest.

use tokio::time::Instant;
use tracing::info;

use super::Room;
use super::members::NameClash;
use super::participant::Admission;
use crate::classroom::name::Name;
use crate::session::{
    self, Action, ExamTable, GradedStudent, History, Notice, Outcome, Prompt, Refusal, Reply,
    Request, Step,
};
use crate::store::{Code, PlayerId};

impl Room {
    /// Answers one line of the player `id`. If the line is `resume` or `name`, the connection may
    /// belong to another player afterwards.
    pub(super) fn answer(
        &mut self,
        id: PlayerId,
        line: &str,
        now: Instant,
    ) -> Result<Reply, Refusal> {
        self.end_race_if_due(now);
        // Only a player who is not a member yet has to be let in, so this is `None` for a member.
        // Looking their admission up for every line would cost cache misses.
        let newcomers_admission = match self.class.member(id) {
            Some(_) => None,
            None => Some(self.participant(id).admission()),
        };
        let rules = self.rules();
        let seat = &mut self.seats[id];
        if Code::is_all_of(line) && seat.session.prompt() != Prompt::Name {
            return Err(Refusal::BareCode);
        }
        if newcomers_admission == Some(Admission::ShutOut) && !session::works_in_a_closed_room(line)
        {
            seat.session.stop_asking_name();
            return Err(Refusal::RoomClosed);
        }
        let was_under_way = seat.session.has_progress();

        let Step { action, event } = seat.session.step(line, &rules);

        let has_begun_or_ended = seat.session.has_progress() != was_under_way || event.is_some();
        if matches!(&action, Action::Say(reply) if reply.answers_a_move()) {
            seat.refused_in_a_row = 0;
            seat.identified_in = Some(self.class.id());
            if !was_under_way && seat.session.is_practice() {
                self.class.allowance.practice_games += 1;
            }
        }
        if self.shows_that_they_are_here(id, &action) {
            self.note_visit(id);
            if newcomers_admission == Some(Admission::MayJoin)
                && let Some(NameClash { taken, shown_as }) = self.join(id)
            {
                self.tell(id, Notice::Numbered { taken, name: shown_as });
            }
        }
        if has_begun_or_ended {
            if !was_under_way {
                self.begin_game(id, now);
            }
            self.session_changed(id, event);
        }
        match action {
            Action::Say(Reply::Refused(refusal)) => Err(refusal),
            Action::Say(Reply::ExamFinished { score, exam, .. }) => {
                let student = if exam.grade().is_some() { self.graded_student(id) } else { None };
                Ok(Reply::ExamFinished { score, exam, student })
            }
            Action::Say(reply) => Ok(reply),
            Action::Ask(request) => self.answer_request(id, request),
        }
    }

    /// Whether this line shows that the player `id` is present, and so counts as a visit.
    ///
    /// On a lab's computer, the last class's student may have left their connection open. Whoever
    /// says goodbye on it, or gives a name or a code, may be someone else.
    fn shows_that_they_are_here(&self, id: PlayerId, action: &Action) -> bool {
        match action {
            Action::Say(Reply::Goodbye) | Action::Ask(Request::Resume(_)) => false,
            Action::Say(Reply::AskName) | Action::Ask(Request::Name(_)) => {
                !self.participant(id).is_named()
            }
            _ => true,
        }
    }

    /// Does the bookkeeping after every line, whether it was answered or refused. `line` is `None`
    /// if it could not be read.
    pub(super) fn note_line(
        &mut self,
        id: PlayerId,
        line: Option<&str>,
        refusal: Option<Refusal>,
        now: Instant,
    ) {
        let seat = &mut self.seats[id];
        seat.last_line = now;
        // An exam's lines are not counted. Anyone can read the metrics, and while only one exam is
        // running, the count would give its total away.
        if !seat.session.is_in_an_exam() {
            self.metrics.replies.inc();
        }
        if let Some(refusal) = refusal {
            seat.note_refusal(line, refusal);
            self.metrics.refused_lines.count(refusal);
        }
        // A newcomer hears what was announced before they came only after their first line. A
        // script has said `json` by then, and so is not sent text that it cannot read.
        if !seat.caught_up
            && let Some(client) = seat.client()
        {
            let connected_at = client.connected_at;
            self.catch_up(id, |at| at < connected_at, false);
        }
    }

    /// Whether a game is recorded is fixed at its first move. Until then, it is a practice game
    /// whenever the class has no room to record another.
    pub(super) fn decide_on_practice(&mut self, id: PlayerId) {
        if let Some((_, 0)) = self.seats[id].session.playing() {
            let practice = !self.has_room_for_a_game(id);
            self.seats[id].session.set_practice(practice);
        }
    }

    /// A game begins at its first move, which may be its last too.
    fn begin_game(&mut self, id: PlayerId, now: Instant) {
        self.note_beginning(id, now);
        let game = self.seats[id].session.round().map(|round| <&str>::from(round.game()));
        self.span(id).in_scope(|| info!(game, "game started"));
    }

    fn graded_student(&self, id: PlayerId) -> Option<Box<GradedStudent>> {
        let (section, entry) = self.sections.entry_of(id)?;
        Some(Box::new(GradedStudent {
            name: entry.name.clone(),
            number: entry.number.clone(),
            section: section.label.clone(),
        }))
    }

    /// Answers a command that the session cannot answer by itself.
    fn answer_request(&mut self, id: PlayerId, request: Request) -> Result<Reply, Refusal> {
        let named = self.participant(id).is_named();
        match request {
            Request::Score => {
                let member = self.class.member(id);
                let unranked_wins = member.map_or(0, |member| member.scorecard.unranked_wins);
                Ok(Reply::Scorecard { standings: self.class.standings(id), unranked_wins, named })
            }
            Request::Top => Ok(Reply::Top {
                rankings: self.class.top(),
                own: self.class.standings(id),
                exams: Box::new(self.exam_table_for(id)),
                named,
            }),
            Request::Name(text) => self.take_name(id, &text),
            Request::Resume(code) => self.resume(id, &code),
            Request::Race => self.enter_race(id),
            Request::Exam => self.start_exam(id),
        }
    }

    /// A visitor has no name in the class, but should know their own row by it.
    fn exam_table_for(&self, id: PlayerId) -> ExamTable {
        let mut table = self.class.exam_table(Some(id));
        if let Some(own) = table.leaders.iter_mut().find(|leader| leader.own)
            && self.class.row().names_shown
        {
            own.name = self.participant(id).name();
        }
        table
    }

    /// Answers `name`. On a connection that is left from the last class, a different name starts a
    /// new player, and does not rename the old one.
    fn take_name(&mut self, mut id: PlayerId, text: &str) -> Result<Reply, Refusal> {
        // A bad name is refused only further down, since the other refusals come first.
        let name = self.people.check_name(text);
        let is_the_same = |own: &Name| name.as_ref().is_ok_and(|new| new.folded() == own.folded());
        let is_someone_else = self.seats[id].identified_in != Some(self.class.id())
            && self.people[id].name().is_some_and(|own| !is_the_same(own));
        // Who is asking. `None` is a stranger, who has no number yet.
        let asker = if is_someone_else { None } else { Some(id) };
        let is_a_new_name = is_someone_else || !self.participant(id).is_named();
        // A new name counts against its address's share of names. A renaming does not.
        let address = if is_a_new_name { self.people[id].address } else { None };

        let is_listed = name.as_ref().is_ok_and(|name| self.is_a_listed_name(name));
        let is_full = address.is_some_and(|address| !self.class.allowance.has_a_name_for(address));
        let dead_end = if self.admission_of(asker) == Admission::ShutOut {
            Some(Refusal::RoomClosed)
        } else if asker.is_some_and(|id| self.participant(id).name_is_locked()) {
            Some(Refusal::NameLocked)
        } else if is_listed {
            Some(Refusal::NameListed)
        } else if is_full || !self.store.has_room() {
            Some(Refusal::NamesFull)
        } else {
            None
        };
        // After these refusals the player needs `resume` or a game, so the prompt stops asking for
        // a name.
        if let Some(refusal) = dead_end {
            self.seats[id].session.stop_asking_name();
            return Err(refusal);
        }
        let name = name?;
        if self.is_taken(&name, asker) {
            return Err(Refusal::NameTaken);
        }

        if is_someone_else {
            let newcomer = self.people.add_guest();
            let rules = self.rules();
            self.move_connection(id, newcomer);
            self.seats[newcomer].session.start_afresh(&rules);
            id = newcomer;
        }
        self.set_name(id, &name);
        self.assign_display_name(id);
        self.join(id);
        if is_a_new_name {
            // No visit is stored for a guest, so the first one is stored now that they have a name.
            self.record_visit(id);
        }
        if let Some(address) = address {
            self.class.allowance.note_new_name(id, address);
        }
        self.seats[id].identified_in = Some(self.class.id());
        self.seats[id].session.stop_asking_name();
        self.span(id).in_scope(|| info!("named"));
        Ok(Reply::Named { name: name.text(), code: self.own_code(id) })
    }

    fn admission_of(&self, player: Option<PlayerId>) -> Admission {
        match player {
            Some(id) => self.participant(id).admission(),
            None => self.admission_of_a_stranger(),
        }
    }

    /// Answers `resume CODE`. The player goes on with their game, or starts as a newcomer would.
    fn resume(&mut self, before: PlayerId, code: &str) -> Result<Reply, Refusal> {
        // Every guest on the play page has a code, which must not open a closed room.
        let owner = self.people.find(code).ok_or(Refusal::UnknownCode)?;
        if self.participant(owner).admission() == Admission::ShutOut {
            return Err(Refusal::RoomClosed);
        }
        let guest_wins = match self.class.member(before) {
            Some(guest) if guest.name.is_none() && owner != before => {
                guest.scorecard.games(Outcome::Won)
            }
            _ => 0,
        };
        let id = self.attach(before, code)?;
        self.note_visit(id);
        let taken = self.join(id).map(|clash| clash.taken);
        let lost_game = self.people[id].lost_game;
        self.session_changed(id, None);
        self.span(id).in_scope(|| info!("resumed"));

        let name = self.participant(id).name();
        let rules = self.rules();
        let seat = &mut self.seats[id];
        seat.identified_in = Some(self.class.id());
        if id != before {
            seat.session.start_afresh(&rules);
        }
        let history = seat.session.baseball().map(History::of).unwrap_or_default();
        Ok(Reply::Resumed { name, history, taken, lost_game, guest_wins })
    }
}
