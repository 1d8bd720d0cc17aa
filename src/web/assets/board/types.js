// What /api/board answers. A `name` is null for a guest, and for everyone while names are hidden.

/** @typedef {"people" | "scripts"} League */

/**
 * @typedef {object} Board
 * @property {number} class
 * @property {string} label
 * @property {boolean} section Whether the class is a section's.
 * @property {string | null} announcement
 * @property {boolean} names Whether names are shown.
 * @property {number} online
 * @property {number} games_finished
 * @property {number} games_abandoned
 * @property {Table[]} rankings
 * @property {FeedEntry[]} feed
 * @property {import("./histogram.js").Histogram} histogram
 * @property {Record<"url" | "telnet" | "nc", string>} join
 * @property {boolean} secret_fixed
 * @property {Finder[]} finders
 * @property {number} finders_left_out
 * @property {(string | null)[]} newcomers
 * @property {number} newcomers_left_out
 * @property {Exams} exams
 * @property {Race | null} race
 */

/**
 * @typedef {object} Table
 * @property {string} game
 * @property {League} league
 * @property {"guesses_per_win" | "wins"} measure
 * @property {number} min_wins
 * @property {Leader[]} rows
 * @property {number} left_out
 */

/**
 * @typedef {object} Leader
 * @property {number | null} rank `null` for a player who is short of the minimum wins.
 * @property {string | null} name
 * @property {number} wins
 * @property {number} losses
 * @property {number} abandoned
 * @property {number} moves
 */

/**
 * @typedef {object} FeedEntry
 * @property {string | null} name
 * @property {string} game
 * @property {League} league
 * @property {"won" | "lost"} outcome
 * @property {number} moves
 * @property {boolean} hinted
 * @property {number} finished_at
 */

/** @typedef {{name: string | null, league: League, guesses: number, hinted: boolean}} Finder */

/**
 * @typedef {object} Exams A listed student's `name` is null, since the total is their grade.
 * @property {number} optimum
 * @property {{rank: number, name: string | null, total: number, worst: number}[]} leaders
 * @property {number} left_out
 */

/**
 * @typedef {object} Race
 * @property {number} number
 * @property {"running" | "ended"} state
 * @property {number} games
 * @property {number} seconds
 * @property {number} seconds_left
 * @property {number | null} seconds_since_end `null` while it runs.
 * @property {number} entrants
 * @property {Standing[]} standings
 * @property {string[]} [secrets]
 */

/**
 * @typedef {object} Standing
 * @property {number | null} rank `null` with nothing solved.
 * @property {string | null} name
 * @property {League} league
 * @property {number} solved
 * @property {number} guesses
 * @property {number} seconds
 */

export {};
