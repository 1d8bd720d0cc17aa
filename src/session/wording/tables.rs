//! The answers to `score` and `top`. Each fits in 80 columns.

use crate::game::baseball::Inning;
use crate::session::page::{Page, isolated, padded};
use crate::session::{
    ExamLeader, ExamTable, Game, Lang, League, Measure, Ranking, Record, Standing,
};

fn name_column(name: Option<&str>, lang: Lang) -> String {
    padded(&isolated(name.unwrap_or(lang.pick("(비공개)", "(hidden)"))), 20)
}

pub fn score(page: &mut Page, standings: &[Standing], unranked_wins: u32, named: bool) {
    for standing in standings {
        let heading = heading(standing.game, standing.league, page.lang);
        let record = summary(standing.record, standing.measure, page.lang);
        page.line(&format!("{heading}: {record}"));
        own_rank(page, standing, named);
    }
    if unranked_wins > 0 {
        page.say(
            &format!("정답이 고정된 게임 (순위 제외): {unranked_wins}승"),
            &format!("With a fixed secret (not ranked): won {unranked_wins}"),
        );
    } else if standings.is_empty() {
        page.say("아직 기록이 없습니다.", "No games yet.");
    }
}

pub fn top(
    page: &mut Page,
    rankings: &[Ranking],
    own: &[Standing],
    exams: &ExamTable,
    named: bool,
) {
    let lang = page.lang;
    for ranking in rankings.iter().filter(|ranking| !ranking.rows.is_empty()) {
        let heading = heading(ranking.game, ranking.league, lang);
        match ranking.min_wins {
            ..=1 => page.line(&heading),
            wins => page.say(
                &format!("{heading} ({wins}승부터 순위에 오릅니다)"),
                &format!("{heading} (ranked from {wins} wins)"),
            ),
        }
        for leader in &ranking.rows {
            let rank = leader.rank.map_or("-".into(), |rank| format!("{rank}."));
            let record = summary(leader.record, ranking.measure, lang);
            page.line(&format!("{rank:>4} {} {record}", name_column(leader.name.as_deref(), lang)));
        }
        for standing in
            own.iter().filter(|it| (it.game, it.league) == (ranking.game, ranking.league))
        {
            own_rank(page, standing, named);
        }
    }
    if !exams.leaders.is_empty() {
        page.say(
            &format!("시험: {}문제의 총 횟수 (최적 {})", Inning::COUNT, exams.optimum),
            &format!(
                "Exam: guesses for all {} secrets (the optimum is {})",
                Inning::COUNT,
                exams.optimum
            ),
        );
        for ExamLeader { rank, name, total, own, .. } in &exams.leaders {
            let mark = if *own { lang.pick("  <- 나", "  <- you") } else { "" };
            page.line(&format!("{rank:>3}. {} {total}{mark}", name_column(name.as_deref(), lang)));
        }
    } else if rankings.iter().all(|ranking| ranking.rows.is_empty()) {
        if named {
            page.say("아직 순위에 오른 사람이 없습니다.", "No leaders yet.");
        } else {
            page.say(
                "아직 순위가 없습니다. name이나 resume 코드를 입력하고 게임을 해 보세요.",
                "No leaders yet. Type name, or resume and your code, and play.",
            );
        }
    }
}

fn own_rank(page: &mut Page, &Standing { rank, ranked_players, .. }: &Standing, named: bool) {
    match rank {
        Some(rank) => page.say(
            &format!("     내 순위: {ranked_players}명 중 {rank}위"),
            &format!("     Your place: {rank} of {ranked_players}"),
        ),
        None if named => page.say(
            "     내 순위: 아직 없음 (승수가 더 필요합니다)",
            "     Your place: none yet (it takes more wins)",
        ),
        None => page.say(
            "     내 순위: 아직 없음 (이름과 승수가 필요합니다)",
            "     Your place: none yet (it takes a name and enough wins)",
        ),
    }
}

fn heading(game: Game, league: League, lang: Lang) -> String {
    let title = lang.of(game.about().title);
    match league {
        League::People => title.into(),
        League::Scripts => format!("{title} - {}", lang.pick("스크립트", "scripts")),
    }
}

fn summary(record: Record, measure: Measure, lang: Lang) -> String {
    let Record { wins, losses, abandoned, moves } = record;
    let mut text = match (measure, record.average()) {
        (Measure::Wins, _) => {
            lang.pick(format!("{wins}승 {losses}패"), format!("won {wins}, lost {losses}"))
        }
        (Measure::GuessesPerWin, Some(average)) => lang.pick(
            format!("{wins}승, 1승당 {average:.2}회"),
            format!("won {wins}, {average:.2} guesses a win"),
        ),
        (Measure::GuessesPerWin, None) => {
            lang.pick(format!("0승, {moves}회 시도"), format!("won 0, guessed {moves}"))
        }
    };
    if abandoned > 0 {
        text += &lang.pick(format!(", 포기 {abandoned}"), format!(", abandoned {abandoned}"));
    }
    text
}
