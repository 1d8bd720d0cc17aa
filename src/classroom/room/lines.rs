//! What a player's line does to the room: the session answers it, and the room does the rest.

use tokio::time::Instant;
use tracing::info;

use super::Room;
use super::members::Admission;
use crate::classroom::name::Name;
use crate::session::{
    self, Action, History, Notice, Outcome, Prompt, Refusal, Reply, Request, Step,
};
use crate::store::{Code, PlayerId};

impl Room {
    /// Afterwards the connection may be another player's, by `resume` or `name`.
    pub(super) fn answer(
        &mut self,
        id: PlayerId,
        line: &str,
        now: Instant,
    ) -> Result<Reply, Refusal> {
        self.end_race_if_due(now);
        // Only a newcomer has to be let in. Reading a member's record too would cost cache misses.
        let newcomer = self.class.member(id).is_none().then(|| self.admission(id));
        let (rules, seat) = (self.rules(), &mut self.seats[id]);
        if Code::is_all_of(line) && seat.session.prompt() != Prompt::Name {
            return Err(Refusal::BareCode);
        }
        if newcomer == Some(Admission::ShutOut) && !session::works_in_a_closed_room(line) {
            seat.session.stop_asking_name();
            return Err(Refusal::RoomClosed);
        }
        let was_under_way = seat.session.has_progress();

        let Step { action, event } = seat.session.step(line, &rules);

        let has_changed = seat.session.has_progress() != was_under_way || event.is_some();
        if matches!(&action, Action::Say(reply) if reply.answers_a_move()) {
            (seat.refused_in_a_row, seat.identified_in) = (0, Some(self.class.id()));
            self.class.allowance.practice_games +=
                u64::from(!was_under_way && seat.session.is_practice());
        }
        if newcomer == Some(Admission::MayJoin)
            && joins_the_class(&action, self.is_named(id))
            && let Some((taken, name)) = self.join(id).zip(self.name(id))
        {
            self.tell(id, Notice::Numbered { taken, name });
        }
        if has_changed {
            if !was_under_way {
                self.begin_game(id, now);
            }
            self.session_changed(id, event);
        }
        match action {
            Action::Say(Reply::Refused(refusal)) => Err(refusal),
            Action::Say(Reply::ExamFinished { score, exam, .. }) => {
                let graded = exam.grade().is_some() && self.is_listed(id);
                Ok(Reply::ExamFinished { score, exam, graded })
            }
            Action::Say(reply) => Ok(reply),
            Action::Ask(request) => self.grant(id, request),
        }
    }

    /// Follows every line, with the `refusal` if there was one. `line` is `None` if it could not
    /// be read.
    pub(super) fn note_line(
        &mut self,
        id: PlayerId,
        line: Option<&str>,
        refusal: Option<Refusal>,
        now: Instant,
    ) {
        let seat = &mut self.seats[id];
        seat.last_line = now;
        self.metrics.replies.inc();
        if let Some(refusal) = refusal {
            seat.note_refusal(line, refusal);
            self.metrics.refused_lines.count(refusal);
        }
        // Not after the greeting: by now a script has said `json`, and gets no notices.
        if let Some(client) = seat.client().filter(|_| !seat.caught_up) {
            let connected_at = client.connected_at;
            self.catch_up(id, |at| at < connected_at, false);
        }
    }

    /// Until its first move, a game is told whether it will be recorded. That word is then kept.
    pub(super) fn decide_on_practice(&mut self, id: PlayerId) {
        if let Some((_, 0)) = self.seats[id].session.playing() {
            let practice = !self.has_room_for_a_game(id);
            self.seats[id].session.set_practice(practice);
        }
    }

    /// A game begins at its first move, which may be its last too.
    fn begin_game(&mut self, id: PlayerId, now: Instant) {
        // A member may have come after the class's end, which has been put off since.
        if self.class.member(id).is_some_and(|member| !member.attended) {
            self.join(id);
        }
        let seat = &mut self.seats[id];
        (seat.began_at, seat.began_in) = (now, self.class.of(id));
        let game = seat.session.round().map(|round| <&str>::from(round.game()));
        self.span(id).in_scope(|| info!(game, "game started"));
    }

    fn grant(&mut self, id: PlayerId, request: Request) -> Result<Reply, Refusal> {
        let named = self.is_named(id);
        match request {
            Request::Score => {
                let (standings, member) = (self.class.standings(id), self.class.member(id));
                let unranked_wins = member.map_or(0, |member| member.scorecard.unranked_wins);
                Ok(Reply::Scorecard { standings, unranked_wins, named })
            }
            Request::Top => {
                let (tables, own) = (self.class.tables(), self.class.standings(id));
                let exams = self.class.exam_table(|id| self.is_a_student(id), Some(id));
                Ok(Reply::Top { tables, own, exams: Box::new(exams), named })
            }
            Request::Name(text) => self.take_name(id, &text),
            Request::Resume(code) => self.resume(id, &code),
            Request::Race => self.enter_race(id),
            Request::Exam => self.start_exam(id),
        }
    }

    /// Answers `name`. On a lab's computer the last class's student may have left their connection
    /// open. So a different name there starts a new player, and does not rename the old one.
    fn take_name(&mut self, mut id: PlayerId, text: &str) -> Result<Reply, Refusal> {
        let name = self.people.check_name(text);
        let differs = |own: &Name| !name.as_ref().is_ok_and(|name| name.folded() == own.folded());
        let is_someone_else = self.seats[id].identified_in != Some(self.class.id())
            && self.people[id].name().is_some_and(differs);
        // Nobody has this number, so it stands for a stranger.
        let who = if is_someone_else { PlayerId::default() } else { id };
        let barred = match self.admission(who) {
            Admission::ShutOut => Some(Refusal::RoomClosed),
            _ => self.name_is_locked(who).then_some(Refusal::NameLocked),
        };
        let address = self.people[id].address.filter(|_| !self.is_named(who));
        let is_full = address.is_some_and(|it| !self.class.allowance.has_a_name_for(it));
        let full = (is_full || !self.store.has_room()).then_some(Refusal::NamesFull);
        let listed = name.as_ref().is_ok_and(|name| self.is_a_listed_name(name));
        // These lead to `resume` or to play, and not to another name.
        if let Some(refusal) = barred.or(listed.then_some(Refusal::NameListed)).or(full) {
            self.seats[id].session.stop_asking_name();
            return Err(refusal);
        }
        let name = name?;
        if self.is_taken(&name, who) {
            return Err(Refusal::NameTaken);
        }
        if is_someone_else {
            let (newcomer, rules) = (self.people.add_guest(), self.rules());
            self.move_connection(id, newcomer);
            self.seats[newcomer].session.start_afresh(&rules);
            id = newcomer;
        }
        self.set_name(id, &name);
        self.show(id);
        self.join(id);
        address.into_iter().for_each(|address| self.class.allowance.note_new_name(id, address));
        self.seats[id].identified_in = Some(self.class.id());
        self.seats[id].session.stop_asking_name();
        self.span(id).in_scope(|| info!("named"));
        Ok(Reply::Named { name: name.text(), code: self.own_code(id) })
    }

    /// Answers `resume CODE`. The player goes on with their game, or starts as a newcomer would.
    fn resume(&mut self, before: PlayerId, code: &str) -> Result<Reply, Refusal> {
        // Every guest on the play page has a pass, which must not open a closed room.
        if self.people.find(code).is_some_and(|it| self.admission(it) == Admission::ShutOut) {
            return Err(Refusal::RoomClosed);
        }
        let guest = self.class.member(before).filter(|member| member.name.is_none());
        let guest_wins = guest.map_or(0, |guest| guest.scorecard.games(Outcome::Won));
        let id = self.attach(before, code)?;
        let (taken, lost_game) = (self.join(id), self.people[id].lost_game);
        self.session_changed(id, None);
        self.span(id).in_scope(|| info!("resumed"));

        let (name, rules, seat) = (self.name(id), self.rules(), &mut self.seats[id]);
        seat.identified_in = Some(self.class.id());
        if id != before {
            seat.session.start_afresh(&rules);
        }
        let history = seat.session.baseball().map(History::of).unwrap_or_default();
        let guest_wins = if id == before { 0 } else { guest_wins };
        Ok(Reply::Resumed { name, history, taken, lost_game, guest_wins })
    }
}

/// A line joins the class, unless it says goodbye, or may be someone else about to give their own
/// name or code on the last class's connection.
fn joins_the_class(action: &Action, is_named: bool) -> bool {
    match action {
        Action::Say(Reply::Goodbye) | Action::Ask(Request::Resume(_)) => false,
        Action::Say(Reply::AskName) | Action::Ask(Request::Name(_)) => !is_named,
        _ => true,
    }
}
