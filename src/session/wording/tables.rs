//! The replies that come as rows: `review`, `score` and `top`. Each fits in 80 columns.

use unicode_width::UnicodeWidthStr;

use super::page::{Page, push_score, title};
use crate::game::baseball::Inning;
use crate::game::coach::Remark;
use crate::session::{Game, Lang, League, Measure, Record, Standing, Table};

/// `text` and the spaces that fill it to `columns`. A Hangul syllable takes two.
fn padded(text: &str, columns: usize) -> String {
    format!("{text}{}", " ".repeat(columns.saturating_sub(text.width())))
}

pub fn review(page: &mut Page, secret: Inning, guesses: u32, remarks: &[Remark]) {
    page.say(
        &format!("정답 {secret}, {guesses}번 만에 맞혔습니다."),
        &format!("The secret was {secret}. Guesses: {guesses}."),
    );
    page.say(
        "  #  입력  결과                    후보  코치",
        "  #  guess result            candidates  coach",
    );
    for (number, Remark { clue, before, after, possible }) in (1..).zip(remarks) {
        let mut score = String::new();
        push_score(&mut score, clue.score, page.lang, page.order);
        let note = match possible {
            true => "",
            false => page.lang.pick("   후보에 없던 수", "   could not be the secret"),
        };
        page.line(&format!(
            "{number:3}  {}   {}{:3} -> {after:3}  {}{note}",
            clue.guess,
            padded(&score, 18),
            before.candidates,
            before.guess,
        ));
    }
    let unshown = guesses as usize - remarks.len();
    if unshown > 0 {
        page.say(
            &format!("  ... 나머지 {unshown}번은 생략합니다."),
            &format!("  ... and {unshown} more."),
        );
    }
}

pub fn score(page: &mut Page, standings: &[Standing], unranked_wins: u32) {
    for &Standing { game, league, measure, record } in standings {
        let (heading, record) =
            (heading(game, league, page.lang), summary(record, measure, page.lang));
        page.line(&format!("{heading}: {record}"));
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

pub fn top(page: &mut Page, tables: &[Table]) {
    let lang = page.lang;
    for table in tables.iter().filter(|table| !table.leaders.is_empty()) {
        let heading = heading(table.game, table.league, lang);
        match table.min_wins {
            ..=1 => page.line(&heading),
            wins => page.say(
                &format!("{heading} ({wins}승부터 순위에 오릅니다)"),
                &format!("{heading} (ranked from {wins} wins)"),
            ),
        }
        for leader in &table.leaders {
            let rank = leader.rank.map_or("-".into(), |rank| format!("{rank}."));
            let record = summary(leader.record, table.measure, lang);
            page.line(&format!("{rank:>4} {} {record}", padded(&leader.name, 20)));
        }
    }
    if tables.iter().all(|table| table.leaders.is_empty()) {
        page.say(
            "아직 순위가 없습니다. name으로 이름을 정하고 게임을 해 보세요.",
            "No leaders yet. Take a name, and play.",
        );
    }
}

fn heading(game: Game, league: League, lang: Lang) -> String {
    match league {
        League::People => title(game, lang).into(),
        League::Scripts => format!("{} - {}", title(game, lang), lang.pick("스크립트", "scripts")),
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
