// The shape of what the server sends with each reply. `src/web/view.rs` and
// `src/classroom/room/view.rs` write it.

/**
 * @typedef {object} View
 * @property {{kind: "start"} | Baseball | Mukchiba} screen
 * @property {Player} player
 * @property {Room} room
 * @property {Race | null} race
 * @property {Reply} reply
 * @property {Phrase | null} news What has happened to the player that the screen does not show.
 */

/**
 * @typedef {object} Baseball
 * @property {"baseball"} kind
 * @property {Clue[]} clues The first 100.
 * @property {number} moves
 * @property {{candidates: number, guess: string} | null} hint One taken since the last guess.
 * @property {number | null} moves_before_hint `null` with no hint.
 * @property {boolean} ranked
 * @property {boolean} practice
 * @property {Outcome | null} outcome
 * @property {string | null} secret Only once the game is over.
 */

/**
 * @typedef {object} Mukchiba
 * @property {"mukchiba"} kind
 * @property {Side | null} turn `null` until the opening is settled.
 * @property {{turn: Side | null, player: Hand, computer: Hand} | null} last_throw
 * @property {number} moves
 * @property {boolean} practice
 * @property {Outcome | null} outcome
 */

/**
 * @typedef {object} Player
 * @property {string | null} name
 * @property {boolean} name_locked
 * @property {boolean} listed Whether they are on a section's list.
 * @property {boolean} removed From this class, by the teacher.
 * @property {string | null} code `null` once the teacher has replaced it.
 * @property {Standing[]} standings Empty in mid-game.
 */

/**
 * @typedef {object} Room
 * @property {number} class
 * @property {boolean} class_is_running Whether its end is still to come.
 * @property {boolean} open
 * @property {boolean} coach
 * @property {boolean} balls_first
 * @property {number} rank_min_wins In baseball.
 * @property {string | null} announcement
 */

/**
 * @typedef {object} Race
 * @property {number} games
 * @property {number | null} seconds_left `null` once it has ended.
 * @property {string[]} secrets Empty until then.
 * @property {Entry | null} entry
 * @property {boolean} may_join
 * @property {string | null} refusal The error that `race` would get.
 */

/**
 * @typedef {object} Entry The player's attempt at a race.
 * @property {boolean} playing Whether the game on the screen is the race's.
 * @property {number} solved
 * @property {number} guesses
 * @property {number | null} rank `null` with no place, and while a game covers the start screen.
 */

/**
 * @typedef {{kind: "done" | "notice"}
 *   | {kind: "refused", error: string, words: Phrase}
 *   | {kind: "scored", strikes: number, balls: number}
 *   | {kind: "review", remarks: Remark[]}
 *   | {kind: "top", tables: Table[], standings: Standing[]}} Reply
 */

/**
 * @typedef {object} Holder What `/api/holder` knows of a code.
 * @property {string | null} name
 * @property {boolean} online
 * @property {boolean} elsewhere Whether their seat, in use or held, is another tab's or device's.
 * @property {"game" | "race" | null} under_way What they would give up by not coming back.
 * @property {number} class The server's current one.
 * @property {boolean} class_is_running Whether its end is still to come.
 */

/** @typedef {import("../shared/language.js").Phrase} Phrase */
/** @typedef {"won" | "lost" | "abandoned"} Outcome */
/** @typedef {"player" | "computer"} Side */
/** @typedef {"rock" | "scissors" | "paper"} Hand */
/** @typedef {{guess: string, strikes: number, balls: number}} Clue */
/** @typedef {Clue & {before: number, after: number, possible: boolean, coach: string}} Remark */
/** @typedef {{rank: number | null, wins: number, losses: number, abandoned: number, moves: number}} Score */
/** @typedef {{game: string, league: "people" | "scripts"}} Ranking */
/** @typedef {Ranking & Score & {ranked_players: number}} Standing */
/** @typedef {Score & {name: string | null}} Leader Its name may be hidden. */
/** @typedef {Ranking & {measure: "guesses_per_win" | "wins", min_wins: number, leaders: Leader[]}} Table */

export {};
