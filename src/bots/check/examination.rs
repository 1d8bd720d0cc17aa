//! Runs every stage that can be run, and passes on what each has learnt.
//!
//! The stages that are most likely to crash a server run last, since no stage can run after that.

use std::time::Duration;

use tokio::time::timeout;

use super::failure::Failure;
use super::report::{Report, Stage, Verdict};
use super::server::Server;
use super::stages::{
    answers, bad_input, crowd, idle, isolation, randomness, replay, rules, stream, survival,
};
use crate::bilingual::{Bilingual, bilingual};
use crate::bots::client::resolve;
use crate::bots::referee::Game;

/// A sound server needs a few seconds. This bounds a run whose every answer comes just in time.
const TIME_LIMIT: Duration = Duration::from_secs(120);

struct Examination<'a> {
    report: Report,
    running: Stage,
    show_stage: &'a dyn Fn(Stage),
}

/// Examines the server at `host_and_port`, and calls `show_stage` as each stage begins.
pub async fn examine(host_and_port: &str, game: Game, show_stage: &dyn Fn(Stage)) -> Report {
    let mut exam = Examination { report: Report::default(), running: Stage::Answers, show_stage };
    show_stage(Stage::Answers);
    let mut server = match resolve(host_and_port).await {
        Ok(addresses) => {
            let (server, result) = answers::check(&addresses, game).await;
            exam.report.set(Stage::Answers, result.into());
            server
        }
        Err(error) => {
            let failure = Failure::unreachable(host_and_port, error);
            exam.report.set(Stage::Answers, Verdict::Failed(failure));
            exam.report.skip_the_rest(&no_answer());
            return exam.report;
        }
    };
    if !exam.report.has_passed(Stage::Answers) {
        exam.report.skip_the_rest(&no_answer());
    } else {
        match timeout(TIME_LIMIT, exam.run_later_stages(&mut server)).await {
            Ok(Ok(())) => {}
            Ok(Err(reason)) => exam.report.skip_the_rest(&reason),
            Err(_) => exam.run_out_of_time(),
        }
    }
    if let Some(failure) = server.nul_byte.take() {
        exam.report.set(Stage::Answers, Verdict::Failed(failure));
    } else if let Some(failure) = server.nul_byte_in_a_crowd.take()
        && exam.report.has_passed(Stage::Crowd)
    {
        exam.report.set(Stage::Crowd, Verdict::Failed(failure));
    }
    exam.report
}

impl Examination<'_> {
    /// An error is the reason why the remaining stages cannot run.
    async fn run_later_stages(&mut self, server: &mut Server) -> Result<(), Bilingual> {
        self.begin(Stage::Rules, server).await?;
        let mut survey = rules::check(server).await;
        // A server that needs CR LF fails the stage on streams, and gets CR LF in the others.
        let needs_cr_lf = stream::check_bare_line_feed(server).await.err();
        if needs_cr_lf.is_some() {
            server.line_end = "\r\n";
            survey = rules::check(server).await;
        }
        self.end(survey.verdict);
        // This is judged again below, once there are replays to look at too.
        self.report.set(Stage::Randomness, randomness::check(server.game, &survey.games, &[]));

        self.begin(Stage::Crowd, server).await?;
        self.end(server.crowded(crowd::check(server)).await.into());
        server.serves_a_crowd = self.report.has_passed(Stage::Crowd);
        if let Some(fault) = survey.fault_not_seen_alone
            && server.serves_a_crowd
        {
            // A crowd does the server no harm, so this was a rare fault in the rules.
            server.excused.push(fault.symptom);
            self.report.set(Stage::Rules, Verdict::Failed(fault));
        }

        // A server that cannot serve a crowd may have no room for a client that only waits.
        let mut idler = None;
        if server.serves_a_crowd {
            idler = idle::Idler::arrive(server).await;
        }

        self.begin(Stage::Replay, server).await?;
        let (verdict, replays) = replay::check(server).await;
        self.end(verdict);
        server.replays.set(self.report.has_passed(Stage::Replay));
        self.report.set(Stage::Randomness, randomness::check(server.game, &survey.games, &replays));

        self.begin(Stage::Stream, server).await?;
        match needs_cr_lf {
            Some(failure) => self.end(Verdict::Failed(failure)),
            None => self.end(stream::check(server).await),
        }

        self.begin(Stage::BadInput, server).await?;
        let (verdict, refuses_korean) = bad_input::check(server).await;
        self.end(verdict);
        if refuses_korean && self.report.has_passed(Stage::Stream) {
            self.begin(Stage::Stream, server).await?;
            self.end(stream::check_split_characters(server).await.into());
        }

        self.begin(Stage::Isolation, server).await?;
        let mut nuisances = Vec::new();
        let mut result = server.crowded(isolation::check(server, &mut nuisances)).await;
        let mut keeps_the_silent = true;
        if result.is_ok() {
            result = server.crowded(idle::check(server, idler)).await;
            keeps_the_silent = result.is_ok();
        } else if let Some(idler) = idler {
            server.crowded(idler.leave()).await;
        }
        self.end(result.into());

        self.begin(Stage::Survival, server).await?;
        self.end(server.crowded(survival::check(server, nuisances, keeps_the_silent)).await.into());
        Ok(())
    }

    /// Begins `stage`, unless the server has not come through the failure of the last one.
    async fn begin(&mut self, stage: Stage, server: &Server) -> Result<(), Bilingual> {
        let last = self.running;
        self.running = stage;
        (self.show_stage)(stage);
        if !self.report.has_passed(last) && !answers::still_greets(server).await {
            let number = self.explain_ending(last, server) as u8 + 1;
            return Err(bilingual!(
                "{number}단계 뒤로 서버가 새 접속에 답하지 않습니다.",
                "Since stage {number}, the server answers no new connection.",
            ));
        }
        Ok(())
    }

    /// The server greets nobody since the stage `last`. If that stage has failed only because a
    /// newcomer got nothing, its hint names the wrong cause. This gives the stage that is to blame.
    fn explain_ending(&mut self, last: Stage, server: &Server) -> Stage {
        let Some(failure) = self.report.failure(last).cloned() else { return last };
        // The stage on isolation knows what it has done to the server.
        if last == Stage::Isolation
            || !failure.symptom.is_silence()
            || !failure.transcript.is_empty()
        {
            return last;
        }
        let count = server.clients_served.get();
        if count == 1
            && let Some(transcript) = server.first_quit.get()
        {
            let reason = bilingual!(
                "첫 접속이 종료한 뒤로 서버가 새 접속에 답하지 않습니다.",
                "Since the first client quit, the server answers no new connection.",
            );
            self.report.set(Stage::Rules, Verdict::Skipped(reason.clone()));
            self.report.set(Stage::Randomness, Verdict::Skipped(reason.clone()));
            self.report
                .set(Stage::Replay, Verdict::Failed(Failure::ended_by_a_quit(transcript.clone())));
            self.report.skip_the_rest(&reason);
            return Stage::Replay;
        }
        let hint = bilingual!(
            "지금까지 접속 {count}개에 답했지만, 모두 나간 뒤에도 새 접속에 답하지 않습니다. 몇 명이 다녀가든 서버는 계속 accept하고 답해야 합니다.",
            "It has served {count} connections in all, and serves no new one even after they have left. It must go on accepting, however many have come and gone.",
        );
        self.report.set(last, Verdict::Failed(failure.with_hint(hint)));
        last
    }

    fn end(&mut self, verdict: Verdict) {
        self.report.set(self.running, verdict);
    }

    fn run_out_of_time(&mut self) {
        let seconds = TIME_LIMIT.as_secs();
        self.end(Verdict::Failed(Failure::new(
            bilingual!("{seconds}초 안에 끝나는 검사", "a check that ends within {seconds} s"),
            bilingual!(
                "이 단계 도중에 시간이 다 되었습니다. 답은 기다리지 말고 바로 쓰세요.",
                "The time ran out during this stage. Answer each line at once.",
            ),
        )));
        self.report.skip_the_rest(&bilingual!("시간이 다 되었습니다.", "The time has run out."));
    }
}

fn no_answer() -> Bilingual {
    bilingual!(
        "서버가 답해야 검사할 수 있습니다.",
        "Nothing more can be checked until the server answers."
    )
}
