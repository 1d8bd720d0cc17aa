//! Each mistake fails the stage that is about it and no other, and the hint fits the mistake.

use super::student::Quirk::{self, *};
use super::{BASEBALL, MUKCHIBA, at_once, report, results, student};

/// The result of each stage, the game, the mistake, and words of the first failure's hint.
/// A result of `?` may be a pass or a skip.
type Case = (&'static str, &'static str, Quirk, &'static str);

const ANSWERS: &[Case] = &[
    ("Fssssssss", BASEBALL, WaitsForTheClient, "must speak first"),
    ("Fssssssss", MUKCHIBA, NeverFlushesAnAnswer, "needs an answer, and a flush"),
    ("Fssssssss", BASEBALL, WritesCp949, "not UTF-8"),
    ("Fssssssss", BASEBALL, WritesAscii, "not UTF-8"),
    ("Fssssssss", BASEBALL, MisspellsThePrompt, "these very words"),
    ("Fssssssss", BASEBALL, BabblesForEver, "no prompt in it"),
    ("F........", BASEBALL, SendsANul, "NUL byte"),
    ("F........", MUKCHIBA, PadsErrorsWithNuls, "NUL byte"),
];

const RULES: &[Case] = &[
    (".F.......", BASEBALL, CountsStrikesAsBalls, "also counts as a ball"),
    (".F.......", BASEBALL, DropsBallsBesideStrikes, "leaves out the balls"),
    (".F.......", BASEBALL, DropsStrikesBesideBalls, "leaves out the strikes"),
    (".F.......", BASEBALL, SwapsTheCounts, "swapped"),
    (".F.......", BASEBALL, SwapsTheWords, "swapped"),
    (".F.......", BASEBALL, SwapsTheCountsOfAMixedClue, "both strikes and balls"),
    (".F.......", BASEBALL, RefusesARepeatedGuess, "A repeated guess"),
    (".F.......", MUKCHIBA, ThrowsAFourthHand, "not the name of a hand"),
    (".F.......", BASEBALL, CountsOneBallAtMost, "strikes are right, but the balls are not"),
    (".F.......", BASEBALL, HidesAZero, "has a 0"),
    (".F.......", BASEBALL, HidesARepeat, "repeats a digit"),
    (".F.......", BASEBALL, PrintsZeroCounts, "count of 0"),
    (".F.......", BASEBALL, OmitsThreeStrikes, "no `3스트라이크` line"),
    (".F.......", BASEBALL, AllowsNineGuesses, "any number of guesses"),
    (".F.......", BASEBALL, ClosesAtNothing, "connection ended"),
    // A game here is won only by luck, and without a win the stage on replay cannot run.
    (".Fs.?....", BASEBALL, RedrawsAtEachGuess, "No secret of three different digits"),
    (".Fssss...", BASEBALL, RefusesEveryLine, "A good line was refused"),
    (".F.......", MUKCHIBA, KeepsTheOpeningNumbers, "misnumbered"),
    (".F.......", MUKCHIBA, CrownsTheWrongSide, "its holder wins"),
    (".F.......", MUKCHIBA, ShowsTheWrongTurn, "wrong turn"),
];

const RANDOMNESS: &[Case] = &[
    ("..F......", BASEBALL, LetsTheFirstGuessWin, "must not be fixed"),
    ("..F......", BASEBALL, SeedsConnectionsAlike, "one seed"),
    ("..F......", MUKCHIBA, SeedsConnectionsAlike, "If the server forks"),
    ("..F......", BASEBALL, SeedsFromSeconds, "srand(time(NULL))"),
    ("..F......", BASEBALL, SeedsReplaysAlike, "A replay has the same draw on every connection"),
    ("..F......", MUKCHIBA, SeedsReplaysAlike, "A replay has the same draw on every connection"),
    ("..F......", BASEBALL, KeepsTheSecretForAReplay, "same draw as the game before"),
    ("..F......", BASEBALL, NeverDrawsANine, "secrets had a 9. Look at the ends"),
    ("..F......", BASEBALL, SortsTheSecret, "ascending"),
    ("..F......", BASEBALL, RotatesNineSecrets, "different secrets"),
    ("..F......", MUKCHIBA, NeverShowsPaper, "never threw paper"),
    ("..F......", MUKCHIBA, NeverShowsPaperAfterTheOpening, "never threw paper at `["),
    ("..F.s....", MUKCHIBA, CopiesThePlayer, "against the player's"),
    ("..F......", MUKCHIBA, CopiesThePlayersLastHand, "just after the player's"),
    ("..F......", MUKCHIBA, NeverLosesAThrow, "against the player's"),
];

const BAD_INPUT_AND_REPLAY: &[Case] = &[
    ("...F.....", BASEBALL, AcceptsRepeatedDigits, "`112` is not refused"),
    ("...F.....", BASEBALL, ParsesAnInteger, "As an integer it is 123"),
    ("...F.....", MUKCHIBA, ParsesAFraction, "`1.5` is not refused"),
    ("...F.....", BASEBALL, CutsALongLine, "line of 100 bytes"),
    ("...F.....", MUKCHIBA, CutsALongLine, "line of 100 bytes"),
    ("...F.....", BASEBALL, ClosesAfterAnError, "ended at a bad line"),
    ("...F...ss", BASEBALL, DiesAtAnError, "ended at a bad line"),
    ("...F.....", BASEBALL, EndsNoErrorLine, "same line as [ERROR]"),
    ("...F.....", MUKCHIBA, ClosesAtABlankLine, "blank line"),
    ("...F.....", MUKCHIBA, TakesTheTurnAtABlankLine, "blank line"),
    ("...F.....", BASEBALL, RedrawsAfterAnError, "does not go on"),
    ("...F.....", MUKCHIBA, ForgivesAFoul, "the turn goes to the computer"),
    ("...F.....", BASEBALL, ReplaysAtAnyLine, "`가나다` is not refused"),
    ("...F.....", BASEBALL, QuitsAtAnyLine, "ended at a bad line"),
    ("....F....", BASEBALL, ClosesAfterAWin, "ended with the game"),
    ("....F....", MUKCHIBA, ClosesAfterAWin, "ended with the game"),
    ("....F....", BASEBALL, ReplaysUnasked, "does not ask whether"),
    ("....F....", BASEBALL, SwapsReplayAndQuit, "ended at `1`"),
    ("....F....", MUKCHIBA, KeepsTheTurnAfterAWin, "A win starts a new game"),
    ("....F....", MUKCHIBA, RefusesZeroInMidGame, "`0` is refused"),
    ("....F....", MUKCHIBA, StaysOpenAfterQuit, "not closed"),
    (".sssFssss", BASEBALL, EndsAfterOneClient, "closes only that connection"),
    (".sssFssss", MUKCHIBA, DiesAtAQuit, "closes only that connection"),
];

const NETWORKING: &[Case] = &[
    // A silent client holds up everyone, so this one mistake breaks two promises.
    ("......FF.", BASEBALL, ServesOneAtATime, "With 1 connected"),
    ("......F..", MUKCHIBA, HasTwentyThreads, "serves no more"),
    ("...sssFss", BASEBALL, NeverFreesASlot, "100 connections in all"),
    ("......F..", BASEBALL, SharesTheSecret, "global or static"),
    ("......F..", MUKCHIBA, SharesTheTurn, "global or static"),
    ("......F..", MUKCHIBA, SendsANulInACrowd, "NUL byte came in a crowd"),
    ("......F..", BASEBALL, SharesItsLine, "global or static"),
    ("......F..", MUKCHIBA, SharesItsLine, "global or static"),
    ("......F..", BASEBALL, SharesTheAcceptedSocket, "prompted twice"),
    (".....F...", BASEBALL, TakesAReadForALine, "One read is not one line"),
    (".....F...", MUKCHIBA, TakesAReadForALine, "One read is not one line"),
    (".....F...", BASEBALL, DropsItsBuffer, "answer every line"),
    (".....F...", BASEBALL, AnswersHalfALine, "Gather bytes"),
    (".....F...", MUKCHIBA, KeepsTheCarriageReturn, "drop the \\r"),
    (".....F...", BASEBALL, ChopsTwoBytes, "ends in \\n alone"),
    (".....F...", BASEBALL, DecodesEachRead, "half a Korean character"),
    (".......F.", BASEBALL, SharesItsBuffer, "its own receive buffer"),
    (".......F.", BASEBALL, BlocksOnHalfALine, "half a line"),
    // Elsewhere a send buffer may have room for every answer.
    #[cfg(target_os = "linux")]
    (".......F.", BASEBALL, BlocksOnAWrite, "read no answer"),
    (".......Fs", MUKCHIBA, OverflowsItsBuffer, "endless line"),
    (".......F.", BASEBALL, DropsASilentClient, "silent for 6 s"),
    ("........F", BASEBALL, AnswersTheEndOfInput, "answers without end"),
    ("........F", MUKCHIBA, IgnoresTheEndOfInput, "stays open"),
    ("........F", BASEBALL, DiesAtEndOfInput, "end of input"),
    ("........F", BASEBALL, DiesAtAFailedWrite, "SIGPIPE"),
    ("........F", MUKCHIBA, DiesAtAReset, "was reset"),
];

#[test]
fn each_mistake_fails_its_own_stage_and_is_named() {
    // The slowest come first, so that no check is left running alone at the end.
    let cases = [NETWORKING, RULES, BAD_INPUT_AND_REPLAY, RANDOMNESS, ANSWERS].concat();
    at_once(cases, |(expected, game, mistake, words)| {
        let (code, report) = report(student::start(game, &[mistake]), game);
        let found = results(&report);
        let is_expected = [".", "s"].iter().any(|result| found == expected.replace('?', result));
        assert!(code == 1 && is_expected, "{mistake:?} got {found}: {report}");
        let hint = report["failure"]["mistake"].as_str().unwrap();
        assert!(hint.contains(words), "{mistake:?}: {report}");
    });
}
