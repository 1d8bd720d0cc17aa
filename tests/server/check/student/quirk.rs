//! The ways in which a student's server may differ from the plainest sound one.

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Quirk {
    // These are sound.
    AddsTextToResults,
    AddsAnExampleToPrompts,
    AddsALineToPrompts,
    AddsALateLineToPrompts,
    WritesColours,
    WritesAByteOrderMark,
    SeedsFromMilliseconds,
    IgnoresABlankLine,
    HasABacklogOfOne,
    /// Its answers come as late as two writes do where ACKs are delayed, as on macOS.
    MeetsDelayedAcks,

    // These fail `answers`.
    WaitsForTheClient,
    NeverFlushesAnAnswer,
    WritesCp949,
    WritesAscii,
    MisspellsThePrompt,
    BabblesForEver,
    SendsANul,
    PadsErrorsWithNuls,

    // These fail `rules`.
    CountsStrikesAsBalls,
    DropsBallsBesideStrikes,
    DropsStrikesBesideBalls,
    SwapsTheCounts,
    SwapsTheWords,
    SwapsTheCountsOfAMixedClue,
    RefusesARepeatedGuess,
    ThrowsAFourthHand,
    CountsOneBallAtMost,
    HidesAZero,
    HidesARepeat,
    RedrawsAtEachGuess,
    PrintsZeroCounts,
    OmitsThreeStrikes,
    AllowsNineGuesses,
    RefusesEveryLine,
    ClosesAtNothing,
    KeepsTheOpeningNumbers,
    CrownsTheWrongSide,
    ShowsTheWrongTurn,

    // These fail `randomness`.
    LetsTheFirstGuessWin,
    SeedsConnectionsAlike,
    SeedsFromSeconds,
    SeedsReplaysAlike,
    KeepsTheSecretForAReplay,
    NeverDrawsANine,
    SortsTheSecret,
    RotatesNineSecrets,
    NeverShowsPaper,
    NeverShowsPaperAfterTheOpening,
    CopiesThePlayer,
    CopiesThePlayersLastHand,
    NeverLosesAThrow,

    // These fail `bad_input`.
    AcceptsRepeatedDigits,
    ParsesAnInteger,
    ParsesAFraction,
    CutsALongLine,
    ClosesAfterAnError,
    DiesAtAnError,
    EndsNoErrorLine,
    ClosesAtABlankLine,
    TakesTheTurnAtABlankLine,
    RedrawsAfterAnError,
    ForgivesAFoul,
    ReplaysAtAnyLine,
    QuitsAtAnyLine,

    // These fail `replay`.
    ClosesAfterAWin,
    ReplaysUnasked,
    SwapsReplayAndQuit,
    KeepsTheTurnAfterAWin,
    RefusesZeroInMidGame,
    StaysOpenAfterQuit,
    EndsAfterOneClient,
    DiesAtAQuit,

    // These fail `stream`.
    TakesAReadForALine,
    DropsItsBuffer,
    AnswersHalfALine,
    KeepsTheCarriageReturn,
    ChopsTwoBytes,
    DecodesEachRead,

    // These fail `crowd`.
    ServesOneAtATime,
    HasTwentyThreads,
    NeverFreesASlot,
    SharesTheSecret,
    SharesTheTurn,
    SharesItsLine,
    SendsANulInACrowd,
    SharesTheAcceptedSocket,

    // These fail `isolation`.
    SharesItsBuffer,
    BlocksOnHalfALine,
    BlocksOnAWrite,
    OverflowsItsBuffer,
    DropsASilentClient,

    // These fail `survival`.
    AnswersTheEndOfInput,
    IgnoresTheEndOfInput,
    DiesAtEndOfInput,
    DiesAtAFailedWrite,
    DiesAtAReset,
}
