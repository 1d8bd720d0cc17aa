// What /api/board answers. A `name` is null for a guest, and for everyone while names are hidden.

/** @typedef {"people" | "scripts"} League */

/**
 * @typedef {object} Board
 * @property {number} class
 * @property {string} label
 * @property {boolean} section Whether the class is a section's.
 * @property {boolean} open Whether the room lets newcomers in.
 * @property {string | null} announcement
 * @property {boolean} names Whether names are shown.
 * @property {number} online
 * @property {number} games_finished
 * @property {number} games_abandoned
 * @property {Table[]} rankings One for each game and league.
 * @property {FeedEntry[]} feed The last 10 games. A player has at most 2, and all scripts 5.
 * @property {import("./histogram.js").Histogram} histogram Each league's ranked baseball wins in 1 to 9 guesses, then in more.
 * @property {Record<"url" | "telnet" | "nc", string>} join
 * @property {boolean} secret_fixed
 * @property {Finder[]} finders Each league's first 60 to find `--secret`.
 * @property {number} finders_left_out
 * @property {(string | null)[]} newcomers 60 names that are in no other list.
 * @property {number} newcomers_left_out
 * @property {Exams} exams
 * @property {Race | null} race The latest.
 */

/**
 * @typedef {object} Table
 * @property {string} game
 * @property {League} league
 * @property {"guesses_per_win" | "wins"} measure
 * @property {number} min_wins
 * @property {Leader[]} rows The first 60.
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
 * @property {number} finished_at Unix time.
 */

/** @typedef {{name: string | null, league: League, guesses: number, hinted: boolean}} Finder */

/**
 * @typedef {object} Exams No listed student is among them, since the total is their grade.
 * @property {number} optimum
 * @property {{rank: number, name: string | null, total: number, worst: number}[]} leaders The best 40.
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
 * @property {Standing[]} standings The best 200 of each league.
 * @property {string[]} [secrets] Once it has ended.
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
