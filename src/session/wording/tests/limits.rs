//! What holds for every reply: its character set, its width, and its place in the manual.

use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;

use super::*;

#[test]
fn the_manual_has_every_error_code() {
    let manual = include_str!("../../../../docs/script-mode.md");
    // Not the codes of a game that is added as an exercise.
    let mistakes = [Game::Baseball, Game::Mukchiba].map(|game| game.about().mistakes).concat();
    let is_shipped = |it: &Refusal| !matches!(it, Refusal::Mistake(it) if !mistakes.contains(it));
    let refusals = Refusal::all().filter(is_shipped).map(<&str>::from);
    for code in refusals.chain(CloseReason::VARIANTS.iter().map(<&str>::from)) {
        assert!(manual.contains(&format!("`{code}`")), "{code}");
    }
}

/// What every reply owes its reader, in each format.
fn check_wording(text: &str, format: ReplyFormat) {
    assert_eq!(text.matches('\n').count(), text.matches("\r\n").count(), "{text:?}");
    match format {
        ReplyFormat::Words(Lang::Ko) => {
            assert!(!encoding_rs::EUC_KR.encode(text).2, "not in CP949: {text}")
        }
        ReplyFormat::Words(Lang::En) => assert!(text.is_ascii(), "{text}"),
        ReplyFormat::Json => {
            assert!(text.is_ascii() && text.trim_start().lines().count() == 1, "{text}");
            assert!(serde_json::from_str::<Value>(text).unwrap()["state"].is_string());
        }
    }
    assert!(
        format == ReplyFormat::Json || text.lines().all(|line| line.width() <= 80),
        "too wide: {text}"
    );
}

#[test]
fn every_wording_fits_its_character_set_and_80_columns() {
    let record = Record { wins: 100, losses: 100, abandoned: 100, moves: 50_000 };
    let standings = [(Game::Baseball, Measure::GuessesPerWin), (Game::Mukchiba, Measure::Wins)]
        .map(|(game, measure)| Standing {
            game,
            league: League::Scripts,
            measure,
            record,
            rank: (game == Game::Baseball).then_some(10_000),
            ranked_players: 10_000,
        });
    let table = |Standing { game, league, measure, .. }| {
        let leaders =
            [Some(10), None].map(|rank| Leader { rank, name: Some("x".repeat(20).into()), record });
        Ranking { game, league, measure, min_wins: 3, rows: leaders.into(), left_out: 0 }
    };
    let secret = crate::game::baseball::Inning::all()[0];
    let result = RaceResult { rank: Some(100), of: 1000, solved: 5, guesses: 30 };
    let mut replies = vec![
        Reply::Greeting,
        Reply::SoloGreeting,
        Reply::SoloHelp,
        Reply::CharsetChanged(Charset::Cp949),
        Reply::Named { name: "Ada".into(), code: Some("XXXXX-XXXXX".into()) },
        Reply::Resumed {
            name: Some("x".repeat(20).into()),
            history: History::default(),
            taken: Some("x".repeat(20).into()),
            lost_game: Some(LostGame::HoldExpired),
            guest_wins: 100,
        },
        Reply::Resumed {
            name: None,
            history: History::default(),
            taken: None,
            lost_game: Some(LostGame::ServerStopped),
            guest_wins: 0,
        },
        Reply::Scorecard { standings: Vec::new(), unranked_wins: 0, named: false },
        Reply::Scorecard { standings: standings.into(), unranked_wins: 1, named: true },
        Reply::Top { rankings: Vec::new(), own: Vec::new(), exams: Box::default(), named: false },
        Reply::Top {
            rankings: standings.map(table).into(),
            own: standings.into(),
            named: false,
            exams: Box::new(ExamTable {
                optimum: OPTIMUM,
                left_out: 0,
                leaders: vec![ExamLeader { rank: 1, name: None, total: 2450, worst: 7, own: true }],
            }),
        },
        Reply::RaceEntered { seconds_left: 3600 },
        Reply::RaceSolved(
            secret.score(secret),
            RaceScore { solved: 5, guesses: 100, scripted: false },
        ),
        Reply::Withdrew,
    ];
    replies.extend(Refusal::all().map(Reply::Refused));
    replies.extend(CloseReason::VARIANTS.iter().copied().map(Reply::Closing));
    let notices = [
        Notice::Renamed { name: "Ada".into(), code: Some("XXXXX-XXXXX".into()) },
        Notice::Numbered { taken: "x".repeat(20).into(), name: "x".repeat(20).into() },
        Notice::RaceStarted { games: 5, seconds: 3600 },
        Notice::RaceEnded { secrets: [secret; 5].into(), result: Some(result) },
        Notice::RaceEnded {
            secrets: [secret; 5].into(),
            result: Some(RaceResult { rank: None, ..result }),
        },
        Notice::Merged { name: "x".repeat(20).into() },
        Notice::Removed,
        Notice::LetBackIn,
        Notice::NotOnTheBoard(Uncounted::OtherSection),
        Notice::NotOnTheBoard(Uncounted::EarlierClass),
        Notice::NewCode,
        Notice::NewClass,
        Notice::IdleWarning { seconds_left: 60 },
        Notice::StillHere,
    ];
    replies.extend(notices.map(Reply::Notice));
    for reply in replies {
        for format in
            [ReplyFormat::Words(Lang::Ko), ReplyFormat::Words(Lang::En), ReplyFormat::Json]
        {
            let text = words(reply.clone(), Prompt::Menu, format);
            match (&reply, format) {
                (Reply::Notice(_), ReplyFormat::Json) => assert_eq!(text, ""),
                _ => check_wording(&text, format),
            }
        }
    }
}

#[test]
fn a_games_opening_and_its_help_each_fit_one_screen() {
    for lang in ["ko", "en"] {
        for game in Game::VARIANTS {
            let mut talk = Talk::after(&[lang]);
            let opening = words(Reply::Greeting, Prompt::Menu, talk.0.format())
                + "\r\n"
                + &talk.say(&game.number().to_string());
            assert!(opening.contains("menu"), "{opening}");
            for screen in [opening, talk.say("help")] {
                check_wording(&screen, talk.0.format());
                assert!(screen.lines().count() < 24, "{screen}");
            }
        }
    }
}

fn any_line() -> impl Strategy<Value = String> {
    let known = [
        "1", "2", "3", "1", "2", "713", "123", "help", "menu", "hint", "review", "ko", "en",
        "json", "giveup", "history", "name", "name x", "",
    ];
    prop_oneof![4 => proptest::sample::select(known.to_vec()).prop_map(String::from), 1 => ".{0,12}"]
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn any_dialogue_is_well_worded(seed: u64, lines in proptest::collection::vec(any_line(), 1..60)) {
        let mut talk = Talk::seeded(seed);
        talk.1.secret = talk.1.secret.filter(|_| seed % 2 == 0);
        for line in lines {
            talk.0.set_practice(seed % 3 == 0);
            check_wording(&talk.say(&line), talk.0.format());
        }
    }
}
