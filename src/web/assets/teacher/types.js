// The answers of the teacher's API, key for key. A browser test holds them to the server's.

/** @typedef {{ko: string, en: string}} Wording */
/** @typedef {{class: number, label: string}} ClassName `label` is empty if there is none. */
/** @typedef {{section: number, label: string}} SectionName */

/**
 * @typedef {"not_started" | "playing" | "struggling" | "silent" | "left" | "removed" | "absent"} Status
 */

/**
 * @typedef {object} Player
 * @property {number} id
 * @property {string | null} name What the class sees.
 * @property {string | null} list_name A listed student's, as the list spells it.
 * @property {string | null} number A listed student's.
 * @property {string | null} section Its label.
 * @property {ClassName | null} last_class Of someone who is absent.
 * @property {Status} status
 * @property {"guesses" | "refused" | "abandoned" | null} struggle
 * @property {string | null} game In progress, or on hold.
 * @property {number} moves
 * @property {"race" | "exam" | null} contest
 * @property {boolean} attended Whether they were here before the class's end.
 * @property {number} won
 * @property {number} won_with_hints
 * @property {number} lost
 * @property {number} abandoned
 * @property {number} refused_in_a_row
 * @property {number} exams
 * @property {number | null} best_exam
 * @property {string | null} address
 * @property {{address: string, silent_seconds: number, script: boolean} | null} connection
 */

/**
 * @typedef {object} Closer What only an opened student shows.
 * @property {{guess: string, strikes: number, balls: number}[]} guesses
 * @property {{line: string | null, error: string, reason: Wording} | null} last_refused
 * @property {number} at_address How many a removal by this address would take.
 */

/** @typedef {Player & Closer} Detail */

/**
 * @typedef {object} Overview
 * @property {number} class
 * @property {string} label
 * @property {SectionName | null} section
 * @property {number | null} ends_at Unix time. A class from an older version has none.
 * @property {number} seconds_left
 * @property {boolean} may_extend
 * @property {Waiting[]} waiting
 * @property {number} online
 * @property {number} not_joined
 * @property {number} unnamed Those connected who have no name.
 * @property {{coach: boolean, open: boolean, names: boolean}} room
 * @property {string | null} announcement
 * @property {{seconds_left: number, entrants: number, finished: number} | null} race If one runs.
 * @property {Results} results
 * @property {Record<Exclude<Status, "absent">, number> & {absent?: number}} counts
 * @property {number} matching
 * @property {Player[]} players
 */

/** @typedef {SectionName & {students: number}} Waiting Connected while their class is not running. */

/**
 * @typedef {object} Results
 * @property {string | null} file
 * @property {string | null} error Why writing fails, in English.
 * @property {string | null} cause The same, as a code.
 * @property {Wording | null} reason The same, with the way out.
 * @property {boolean} new Whether this start made the file.
 * @property {Record<"classes" | "sections" | "students" | "games" | "exams", number>} holds At the start.
 * @property {number} practice The games of this class that were past its limit.
 */

/**
 * @typedef {object} Server
 * @property {string | null} local_url The site on loopback, if this browser is on its machine.
 */

/** @typedef {ClassName & {started_at: number | null, ends_at: number | null, section: number | null}} Class */
/** @typedef {{classes: Class[]}} Classes */
/** @typedef {{class: number, started: boolean}} NewClass Not `started` if another was first. */
/** @typedef {{token: string}} SignIn */
/** @typedef {{players: number, seconds: number}} Rehearsal */
/** @typedef {{code: string}} NewCode */
/** @typedef {{removed: number}} Removal */
/** @typedef {{error: string, line?: number | null, reason?: Wording | null, table?: ListTable | null}} Refused */

/** @typedef {{since: string | null, until: string | null}} Dates As `2026-03-09` or `2026-03-09T23:59`. */
/**
 * @typedef {SectionName & Dates & {students: number, former: number, undoable_save: string | null}} Section
 *   `undoable_save` is the time of the save that an undo would take back, as in `2027-03-02 09:00:00`.
 */
/** @typedef {{sections: Section[]}} Sections */
/** @typedef {{player: number, number: string | null, name: string}} Student */
/** @typedef {{classes: number, games: number, exams: number, total: number | null}} Earned */
/** @typedef {{shown_as?: string | null}} ShownAs The name, unlike any namesake's, that they sign in under. */
/** @typedef {Student & ShownAs & {earned: Earned}} Listed */
/** @typedef {Listed & {now_in: string | null}} Former */
/** @typedef {SectionName & {students: Listed[], former: Former[]}} Roll */

/** @typedef {{player: number, name: string | null}} Someone A guest has no name. */
/** @typedef {{player: number, name: string, earned: Earned}} Earner */

/**
 * @typedef {object} Exam
 * @property {number} exam
 * @property {string} time In the server's zone.
 * @property {number} games
 * @property {number} solved
 * @property {number} total
 * @property {number} worst
 * @property {boolean} repeatable
 * @property {boolean} finished
 * @property {boolean} valid Whether it can be a score.
 * @property {boolean} void The teacher has said that it does not count.
 * @property {Someone} owner Whose grade sheet it is on.
 * @property {Someone} sat_by Whose code it was sat with.
 */

/**
 * @typedef {object} PlayerRecord What a player has earned in all classes.
 * @property {Earned} earned
 * @property {Exam[]} exams
 * @property {number} exams_left_out How many more there are.
 * @property {(Someone & {earned: Earned})[]} merged Those who were merged into this player.
 */

/**
 * @typedef {object} ListedNow A dry run has no `player` or `code` for a new student.
 * @property {number | null} line
 * @property {number | null} player
 * @property {string | null} number
 * @property {string} name
 * @property {string | null} code
 * @property {boolean} new
 * @property {Student | null} was If the list changes the number or the name.
 * @property {number[]} candidates The players who have this name.
 */

/** @typedef {"number" | "name" | "family_name" | "given_name" | "homeroom" | "ignored" | "unclear"} Role */
/** @typedef {{line: number, cells: string[], ticked: boolean}} ListRow */
/** @typedef {{columns: Role[], rows: ListRow[]}} ListTable A pasted list, as it is read. */
/** @typedef {Listed & SectionName & {former: boolean}} Candidate */
/** @typedef {{line: number, number: string | null, name: string, candidates: number[]}} ListQuestion */

/**
 * @typedef {object} Double An unlisted player who already plays under a listed name.
 * @property {number | null} line
 * @property {number | null} student The listed player. A dry run has none for a new student.
 * @property {number} player
 * @property {string} name
 * @property {Earned} earned
 */

/**
 * @typedef {object} PastedList What the page sends. Ticks and answers go by line.
 * @property {string} list
 * @property {Role[]} columns
 * @property {Record<number, boolean>} ticks
 * @property {Record<number, number | null>} [answers]
 */

/**
 * @typedef {object} SavedList
 * @property {ListTable} [table]
 * @property {ListRow[]} [left_out]
 * @property {number | null} section `null` in a dry run for a new one.
 * @property {string} label
 * @property {number} version A save that sends it back is refused if the preview is out of date.
 * @property {ListedNow[]} students
 * @property {Candidate[]} candidates Everyone whom a line can be said to be.
 * @property {Double[]} doubles
 * @property {ListQuestion[]} questions The open ones.
 * @property {Listed[]} not_listed They leave the section.
 * @property {(Student & ShownAs)[]} elsewhere A class's players who stay in another section.
 */

/** @typedef {Student & ShownAs & {code: string, qr: string[]}} Slip `qr` is rows of 0 and 1. */
/** @typedef {SectionName & {url: string, telnet: string, students: Slip[]}} Slips */

/**
 * @typedef {object} BestExam
 * @property {number | null} total
 * @property {number | null} worst
 * @property {string | null} time In the server's zone.
 */

/**
 * @typedef {object} Attendance
 * @property {number} classes The days present, whatever the dates.
 * @property {number} classes_in_period Those of them between `since` and `until`.
 * @property {(boolean | null)[]} attended For each day, or `null` if they were not on the list then.
 */

/** @typedef {Student & Attendance & {exams: number} & BestExam} Grade */
/** @typedef {SectionName & {days: string[], rows: Grade[]}} Grades */

/** @typedef {{from: string, to: string}} Span As `09:00`. The minute `to` is part of it. */
/** @typedef {{spans: Span[], by_hand: boolean}} Hours */
/** @typedef {"present" | "absent" | null} Mark `null` if they were not on the list then. */
/** @typedef {Student & ShownAs & {classes: number, marks: Mark[], by_hand: boolean[]}} RegisterRow */

/**
 * @typedef {object} Gathering Much of a section came at a time that its register does not count.
 * @property {number} section
 * @property {string} label
 * @property {string} day
 * @property {string} from
 * @property {string} to
 * @property {string} hours_to The end for the day's hours: later than `to` if the lesson may still be going on.
 * @property {number} students How many came.
 * @property {number} of How many were listed.
 * @property {boolean} has_class Whether the register has the day, from a class whose hours miss some of them.
 */

/** @typedef {{gatherings: Gathering[]}} Gatherings */

/**
 * @typedef {object} Register `hours`, and each row's `marks` and `by_hand`, run parallel to `days`.
 * @property {number} section
 * @property {string} label
 * @property {string[]} days As `2027-03-02`. An old file may also have `2027-03-02.2` and `class-7`.
 * @property {Hours[]} hours
 * @property {string[]} removed_days The teacher has said that these had no class.
 * @property {RegisterRow[]} students
 * @property {RegisterRow[]} former
 * @property {Gathering[]} gatherings
 */

export {};
