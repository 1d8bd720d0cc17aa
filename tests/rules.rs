//! The rules, through the public API alone.

use std::collections::HashMap;

use playline::game::baseball::{Baseball, Clue, Inning, InningError, Score};
use playline::game::coach;
use playline::game::mukchiba::{Hand, Phase, Side, Throw};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

fn inning(text: &str) -> Inning {
    text.parse().unwrap()
}

/// Scores by arithmetic and bit sets, sharing nothing with the library.
fn oracle(secret: u32, guess: u32) -> (u8, u8) {
    let digit_set = |n: u32| (1u32 << (n / 100)) | (1 << (n / 10 % 10)) | (1 << (n % 10));
    let shared = (digit_set(secret) & digit_set(guess)).count_ones() as u8;
    let in_place = [1, 10, 100].map(|unit| u8::from(secret / unit % 10 == guess / unit % 10));
    let strikes = in_place.iter().sum();
    (strikes, shared - strikes)
}

#[test]
fn scoring_agrees_with_an_oracle_on_every_pair() {
    let numbered: Vec<(Inning, u32)> =
        Inning::all().iter().map(|&inning| (inning, inning.to_string().parse().unwrap())).collect();
    assert_eq!(numbered.len(), 504);
    for &(secret, secret_number) in &numbered {
        for &(guess, guess_number) in &numbered {
            let (strikes, balls) = oracle(secret_number, guess_number);
            assert_eq!(Some(secret.score(guess)), Score::new(strikes, balls), "{secret} {guess}");
        }
    }
}

#[test]
fn a_bad_inning_names_its_cause() {
    use InningError::*;
    for (text, cause) in [
        ("", TooShort),
        ("12", TooShort),
        ("1234", TooLong),
        ("0", Zero),
        ("102", Zero),
        ("0123", Zero),
        ("112", RepeatedDigit),
        ("121", RepeatedDigit),
        ("+123", NotADigit),
        ("-12", NotADigit),
        ("1.2", NotADigit),
        ("일이삼", NotADigit),
    ] {
        assert_eq!(text.parse::<Inning>(), Err(cause), "{text}");
    }
}

#[test]
fn draws_are_uniform() {
    fn chi_squared<T: Eq + std::hash::Hash>(kinds: usize, mut draw: impl FnMut() -> T) -> f64 {
        let mut counts = HashMap::new();
        for _ in 0..kinds * 200 {
            *counts.entry(draw()).or_insert(0.0) += 1.0;
        }
        assert_eq!(counts.len(), kinds);
        counts.values().map(|count: &f64| (count - 200.0).powi(2) / 200.0).sum()
    }
    // The bounds are the 99.9th percentiles for 503 and 2 degrees of freedom.
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(1);
    assert!(chi_squared(504, || Inning::random(&mut rng)) < 607.0);
    assert!(chi_squared(3, || Hand::random(&mut rng)) < 13.8);
}

#[test]
fn every_throw_in_every_phase() {
    use {Hand::*, Side::*};
    let turn = |side| Throw::Next(Phase::Turn(side));
    for (stronger, weaker) in [(Rock, Scissors), (Scissors, Paper), (Paper, Rock)] {
        for phase in [Phase::Opening, Phase::Turn(Player), Phase::Turn(Computer)] {
            assert_eq!(phase.throw(stronger, weaker), turn(Player));
            assert_eq!(phase.throw(weaker, stronger), turn(Computer));
        }
        assert_eq!(Phase::Opening.throw(weaker, weaker), Throw::Next(Phase::Opening));
        for holder in [Player, Computer] {
            assert_eq!(Phase::Turn(holder).throw(weaker, weaker), Throw::Won(holder));
        }
    }
}

/// The guesses that each secret takes when the coach plays all but the first.
fn coached_games(opening: Option<Inning>) -> Vec<u32> {
    let mut advice = HashMap::new();
    let play = |&secret: &Inning| {
        let mut game = Baseball::new(secret);
        let mut won = opening.is_some_and(|guess| game.guess(guess).is_win());
        while !won {
            let history: Vec<_> = game.clues().map(|clue| (clue.guess, clue.score)).collect();
            let next =
                advice.entry(history).or_insert_with(|| coach::advise(game.clues()).unwrap());
            won = game.guess(next.guess).is_win();
        }
        game.guess_count()
    };
    Inning::all().iter().map(play).collect()
}

#[test]
fn the_coach_finds_all_504_secrets_in_2337_guesses_after_any_opening() {
    for opening in [None, Some(inning("456")), Some(inning("931"))] {
        let games = coached_games(opening);
        assert_eq!(games.iter().sum::<u32>(), 2337, "{opening:?}");
        assert_eq!(games.iter().max(), Some(&6));
    }
}

#[test]
fn the_coach_counts_right_after_any_history() {
    let mut rng = Xoshiro256PlusPlus::seed_from_u64(2);
    for _ in 0..50 {
        let mut game = Baseball::new(Inning::random(&mut rng));
        // Repeats first, so that the telling guesses often fall past the hundred of the history.
        let mut guesses = vec![Inning::random(&mut rng); rng.random_range(0..200)];
        guesses.extend((0..rng.random_range(0..4)).map(|_| Inning::random(&mut rng)));
        let clues: Vec<_> =
            guesses.iter().map(|&guess| Clue { guess, score: game.guess(guess) }).collect();
        let fits = |&&secret: &&Inning| clues.iter().all(|clue| clue.allows(secret));
        let candidates = coach::advise(game.clues()).unwrap().candidates;
        assert_eq!(candidates, Inning::all().iter().filter(fits).count());
    }
}

#[test]
fn a_long_game_keeps_every_clue_and_stops_growing() {
    let mut game = Baseball::new(inning("713"));
    for &guess in Inning::all().iter().cycle().take(3 * Inning::COUNT) {
        game.guess(guess);
    }
    assert!(game.clues().map(|clue| clue.guess).eq(Inning::all().iter().copied()));
    assert_eq!((game.history().count(), game.guess_count()), (100, 1512));
}

#[test]
fn the_coach_has_no_advice_for_clues_that_contradict() {
    let clue = |balls| Clue { guess: inning("123"), score: Score::new(0, balls).unwrap() };
    assert_eq!(coach::advise([clue(1), clue(2)]), None);
}
