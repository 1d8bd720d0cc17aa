//! What each line is answered with.

use std::collections::HashSet;

use super::*;

const GUESS: &str = "숫자를 입력해주세요:";
const REPLAY: &str = "게임을 새로 시작하려면 1, 종료하려면 2를 입력하세요.\r\n";
const MENU: &str = "게임을 선택해주세요:";
const OPENING: &str = "가위(1), 바위(2), 보(3)! <종료 : 0> : ";
const PLAYERS_TURN: &str = "[사용자 턴] 묵(1), 찌(2), 빠(3)! <종료 : 0> : ";
const COMPUTERS_TURN: &str = "[컴퓨터 턴] 묵(1), 찌(2), 빠(3)! <종료 : 0> : ";
const NOT_A_HAND: &str = "[ERROR] 잘못된 입력입니다. 다시 시도해주세요.\r\n";

#[test]
fn ordinary_ways_of_typing_give_the_same_answer() {
    for typed in [
        "123",
        " 123 ",
        "1 2 3",
        "1,2,3",
        "1, 2, 3",
        "１２３",
        "１，２，３",
        "\u{feff}123",
        "\u{3000}123\u{a0}",
    ] {
        assert_eq!(
            Talk::after(&["1"]).say(typed),
            format!("1스트라이크 1볼\r\n{GUESS}"),
            "{typed:?}"
        );
    }
    for typed in
        ["1", "１", "BaseBall", "ｂａｓｅｂａｌｌ", "야구", "\u{110b}\u{1163}\u{1100}\u{116e}"]
    {
        assert!(Talk::after(&[]).say(typed).ends_with(GUESS), "{typed:?}");
    }
    for typed in ["2", "MUKCHIBA", "묵찌빠"] {
        assert!(Talk::after(&[]).say(typed).ends_with(OPENING), "{typed:?}");
    }
}

#[test]
fn a_name_keeps_its_spelling() {
    let step = Talk::after(&[]).0.step("\u{feff}ＮＡＭＥ\u{3000}Ada Ｌ ", &RULES);
    assert!(matches!(step.action, Action::Ask(Request::Name(name)) if name == "Ada Ｌ"));
}

#[test]
fn errors_commands_and_blank_lines_are_not_guesses() {
    let mut talk = Talk::after(&["1"]);
    for line in ["0", "12", "1234", "112", "+123", "0123", "-12", "abc", "²³¹"] {
        let answer = talk.say(line);
        assert!(
            answer.starts_with("[ERROR] ")
                && answer.lines().count() == 2
                && answer.ends_with(GUESS),
            "{answer}"
        );
    }
    for line in ["help", "도움말", "ko", "review", "hint", "score", "cp949"] {
        assert!(talk.say(line).ends_with(GUESS), "{line}");
    }
    assert_eq!(talk.say(" "), GUESS);
    assert_eq!(talk.0.playing(), Some((Game::Baseball, 0)));
}

#[test]
fn the_replay_question() {
    let won = || Talk::after(&["1", "713"]);
    assert_eq!(won().say("1"), GUESS);
    assert_eq!(won().say("2"), "게임 종료\r\n");
    assert_eq!(won().say("0"), "게임 종료\r\n");
    let answer = won().say("3");
    assert!(answer.starts_with("[ERROR] ") && answer.ends_with(REPLAY));
}

#[test]
fn help_lists_the_menu_only_where_its_numbers_choose_a_game() {
    assert!(Talk::after(&[]).say("help").contains("2. 묵찌빠"));
    for lines in [&["1"][..], &["1", "713"], &["name"]] {
        assert!(!Talk::after(lines).say("help").contains("2. 묵찌빠"), "{lines:?}");
    }
}

#[test]
fn balls_can_come_first() {
    let reply = Reply::Moved(Move::Baseball(crate::game::baseball::Score::new(1, 2).unwrap()));
    let (format, order) = (ReplyFormat::Words(Lang::Ko), HintOrder::BallsFirst);
    assert_eq!(
        render(&Answer {
            reply,
            prompt: Talk::after(&["1"]).0.prompt(),
            format,
            order,
            practice: false
        }),
        format!("2볼 1스트라이크\r\n{GUESS}")
    );
    assert_eq!(Talk::after(&["1"]).say("456"), format!("낫싱\r\n{GUESS}"));
}

#[test]
fn every_throw_in_the_mukchiba_table() {
    let menu = Talk::after(&[]).say("menu");
    assert!(menu.ends_with(MENU));
    // What follows when the computer shows the same hand, a weaker one, and a stronger one.
    let turn_passes = [
        format!("사용자의 턴입니다\r\n{PLAYERS_TURN}"),
        format!("컴퓨터의 턴입니다\r\n{COMPUTERS_TURN}"),
    ];
    let opening_ends =
        [format!("이겼습니다!\r\n{PLAYERS_TURN}"), format!("졌습니다!\r\n{COMPUTERS_TURN}")];
    // Each hand beats the next, and comes with its number.
    let opening_hands = [("2", "바위"), ("1", "가위"), ("3", "보")];
    let later_hands = [("1", "묵"), ("2", "찌"), ("3", "빠")];
    for (prompt, hands, same, [weaker, stronger]) in [
        (OPENING, opening_hands, format!("비겼습니다!\r\n{OPENING}"), &opening_ends),
        (PLAYERS_TURN, later_hands, format!("사용자의 승리!\r\n{menu}"), &turn_passes),
        (COMPUTERS_TURN, later_hands, format!("컴퓨터의 승리!\r\n{menu}"), &turn_passes),
    ] {
        for (own, (number, name)) in hands.into_iter().enumerate() {
            let row = |(step, rest): (usize, _)| {
                format!("사용자: {name} / 컴퓨터: {}\r\n{rest}", hands[(own + step) % 3].1)
            };
            let expected: HashSet<_> =
                [&same, weaker, stronger].into_iter().enumerate().map(row).collect();
            for line in [
                number,
                opening_hands[own].1,
                later_hands[own].1,
                ["rock", "Scissors", "PAPER"][own],
            ] {
                let seen: HashSet<_> =
                    (0..30).map(|seed| Talk::at(prompt, seed).say(line)).collect();
                assert_eq!(seen, expected, "{prompt}{line}");
            }
        }
    }
}

#[test]
fn every_other_row_of_the_mukchiba_table() {
    for (prompt, after_foul) in
        [(OPENING, OPENING), (PLAYERS_TURN, COMPUTERS_TURN), (COMPUTERS_TURN, COMPUTERS_TURN)]
    {
        for line in ["4", "x", "11", "01"] {
            assert_eq!(Talk::at(prompt, 1).say(line), format!("{NOT_A_HAND}{after_foul}"));
        }
        for line in ["", "help", "hint", "review", "history", "ㅗ디ㅔ"] {
            assert!(Talk::at(prompt, 1).say(line).ends_with(prompt), "{line}");
        }
        assert_eq!(Talk::at(prompt, 1).say("0"), "게임 종료\r\n");
    }
}

#[test]
fn a_hint_does_not_look_at_the_secret() {
    assert_eq!(
        Talk::after(&["1", "123"]).say("hint"),
        format!("남은 후보: 36개, 추천: 145\r\n{GUESS}")
    );
    let mut other = Talk::seeded(9);
    other.1.secret = "134".parse().ok();
    let hint = ["1", "123", "hint"].map(|line| other.say(line));
    assert_eq!(hint[2], format!("남은 후보: 36개, 추천: 145\r\n{GUESS}"));
}

#[test]
fn a_hint_can_be_read_back_until_the_next_guess() {
    let mut talk = Talk::after(&["1", "123", "hint", "112", "help"]);
    let hint = talk.0.round().unwrap().last_hint().unwrap();
    assert_eq!((hint.candidates, hint.guess.to_string()), (36, "145".into()));
    talk.say("145");
    assert_eq!(talk.0.round().unwrap().last_hint(), None);
}

#[test]
fn a_review_shows_each_guess() {
    let review = Talk::after(&["1", "123", "145", "713", "menu", "en"]).say("review");
    assert_eq!(
        review.lines().collect::<Vec<_>>(),
        [
            "The secret was 713. Guesses: 3.",
            "  #  guess result            candidates  coach",
            "  1  123   1 strike 1 ball   504 ->  36  123",
            "  2  145   1 ball             36 ->  10  145   could not be the secret",
            "  3  713   3 strikes          10 ->   1  617",
            "Choose a game:",
        ]
    );
}

#[test]
fn a_review_of_500_guesses_stays_short() {
    let mut talk = Talk::after(&[&["1"][..], &["132"; 499], &["713"]].concat());
    let review = talk.say("review");
    assert!(
        review.lines().count() <= 16 && review.contains("500") && review.contains("488"),
        "{review}"
    );
    assert!(review.lines().all(|line| line.width() <= 80));
}

#[test]
fn giving_up_shows_the_secret_unless_everyone_has_it() {
    let mut talk = Talk::after(&[]);
    talk.1.secret = None;
    assert!(talk.say("giveup").starts_with("[ERROR] 진행 중인"));
    talk.say("1");
    let secret = talk.0.baseball().unwrap().secret();
    talk.say("123");
    assert_eq!(talk.say("포기"), format!("포기했습니다. 정답은 {secret}입니다.\r\n{REPLAY}"));
    assert!(talk.say("review").starts_with(&format!("정답 {secret}, 1번 입력하고 포기")));
    talk.say("json");
    talk.say("1");
    let secret = talk.0.baseball().unwrap().secret();
    assert_eq!(talk.say("giveup"), format!("{{\"state\":\"replay\",\"secret\":\"{secret}\"}}\r\n"));

    for format in ["ko", "json"] {
        let mut fixed = Talk::after(&[format, "1", "123"]);
        let told = fixed.say("giveup") + &fixed.say("review");
        assert!(told.contains("123") && !told.contains("713"), "{told}");
    }
    let lost = Talk::at(PLAYERS_TURN, 1).say("giveup");
    assert!(lost.contains("컴퓨터의 승리!") && lost.ends_with(MENU));
}

#[test]
fn history_is_numbered_and_says_what_it_leaves_out() {
    let mut talk = Talk::after(&["1", "123", "456"]);
    assert_eq!(talk.say("기록"), format!("  1  123  1스트라이크 1볼\r\n  2  456  낫싱\r\n{GUESS}"));
    (0..101).for_each(|_| drop(talk.say("145")));
    assert!(
        talk.say("history")
            .ends_with(&format!("100  145  1볼\r\n  ... 나머지 3번은 생략합니다.\r\n{GUESS}"))
    );
    talk.say("json");
    let history: Value = serde_json::from_str(&talk.say("history")).unwrap();
    assert_eq!(
        (history["clues"].as_array().unwrap().len(), &history["left_out"]),
        (100, &3.into())
    );
}

#[test]
fn only_the_first_hint_of_a_ranked_game_tells_its_cost() {
    let mut talk = Talk::after(&["en"]);
    talk.1.secret = None;
    for line in ["1", "123", "456"] {
        talk.say(line);
    }
    assert!(talk.say("hint").contains("abandoned: no win, and its guesses so far (2) count"));
    assert_eq!(talk.say("hint").lines().count(), 2);
}

#[test]
fn a_command_typed_in_hangul_mode_is_that_command() {
    for (typed, command) in [
        ("ㅗ디ㅔ", "help"),
        ("ㅡ두ㅕ", "menu"),
        ("벼ㅑㅅ", "quit"),
        ("ㅗㅑㅜㅅ", "hint"),
        ("ㄱㄷ퍋ㅈ", "review"),
        ("햪뎌ㅔ", "giveup"),
        ("ㅗㅑㄴ새교", "history"),
        ("ㅜ믇", "name"),
        ("두", "en"),
        ("ㅓ내ㅜ", "json"),
        ("체949", "cp949"),
    ] {
        assert_eq!(Talk::at(PLAYERS_TURN, 1).say(typed), Talk::at(PLAYERS_TURN, 1).say(command));
    }
    let step = Talk::after(&[]).0.step("ㅜ믇 홍길동", &RULES);
    assert!(matches!(step.action, Action::Ask(Request::Name(name)) if name == "홍길동"));
}

#[test]
fn script_mode() {
    let mut talk = Talk::after(&[]);
    assert_eq!(talk.say("json"), "\r\n{\"state\":\"menu\"}\r\n");
    for (line, answer) in [
        ("json", r#"{"state":"menu"}"#),
        ("hint", r#"{"state":"menu","error":"no_baseball_game"}"#),
        ("1", r#"{"state":"guess"}"#),
        ("123", r#"{"state":"guess","strikes":1,"balls":1}"#),
        ("", r#"{"state":"guess"}"#),
        ("112", r#"{"state":"guess","error":"repeated_digit"}"#),
        ("hint", r#"{"state":"guess","candidates":36,"hint":"145"}"#),
        ("713", r#"{"state":"replay","strikes":3,"balls":0}"#),
        ("2", r#"{"state":"closed"}"#),
    ] {
        assert_eq!(talk.say(line), format!("{answer}\r\n"));
    }
    let named = Reply::Named { name: "묵😀".into(), code: None };
    assert!(words(named, Prompt::Menu, ReplyFormat::Json).contains(r#""\ubb35\ud83d\ude00""#));
}

#[test]
fn an_exam_with_no_guess_leaves_no_result() {
    for guesses in [0, 1] {
        let mut talk = Talk::after(&["json"]);
        talk.0.start_exam(Exam::new(crate::game::baseball::Inning::all().to_vec()));
        (0..guesses).for_each(|_| drop(talk.say("123")));
        assert_eq!(talk.0.step("menu", &RULES).event.is_some(), guesses > 0);
    }
}
