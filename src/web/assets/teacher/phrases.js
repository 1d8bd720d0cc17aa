// A class and a student, put into words.

import { gameTitle, isolate, language, say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { make } from "../shared/page.js";
import { STATUSES, STRUGGLES, WORDS } from "./words.js";

/** @typedef {import("./types.js").Player} Player */
/** @typedef {{number: string | null, name: string, shown_as?: string | null}} RosterEntry */

/** @type {string | undefined} The label of the section whose class it is. */
let meeting;

/** @param {import("./types.js").Overview | null} overview */
export function noteSection(overview) {
  meeting = overview?.section?.label;
}

/**
 * Why someone who is in a section's class gets no attendance for it, or else `null`.
 * @param {Player} player
 */
export function whyUncounted({ section, status, attended }) {
  if (meeting === undefined || status === "absent" || status === "removed") return null;
  if (section !== meeting) return say(WORDS.unlisted);
  return attended ? null : say(WORDS.cameAfterEnd);
}

/** @param {import("./types.js").ClassName} it */
export function className(it) {
  return it.label || say(WORDS.classNumber, { n: it.class });
}

/**
 * Labels come again every week, and the time tells them apart.
 * @param {import("./types.js").Class} it
 */
export function classOption(it) {
  if (!it.started_at) return option(className(it), it.class);
  const start = new Date(it.started_at * 1000);
  const time = start.toLocaleString(language(), { dateStyle: "medium", timeStyle: "short" });
  return option(`${isolate(className(it))} · ${time}`, it.class);
}

/**
 * A choice that holds a name or a label, which a browser's translation must leave alone.
 * @param {string} text
 * @param {number} value
 */
export function option(text, value) {
  return Object.assign(new Option(text, String(value)), { translate: false });
}

/**
 * A listed student's section and number, which tell namesakes apart.
 * @param {Player} player
 */
export function listedAs({ section, number }) {
  return [section, number].flatMap((it) => (it === null ? [] : [isolate(it)])).join(" · ");
}

/**
 * A student's name. With no number to tell namesakes apart, the name that they sign in under does.
 * @param {RosterEntry} student
 */
export function distinctName({ number, name, shown_as }) {
  if (number !== null || !shown_as || shown_as === name) return name;
  return shown_as.startsWith(name) ? shown_as : `${isolate(name)} (${isolate(shown_as)})`;
}

/**
 * A line of a list, as in `20301 김민수`.
 * @param {RosterEntry} student
 */
export function listLine(student) {
  const name = isolate(distinctName(student));
  return student.number === null ? name : `${isolate(student.number)} ${name}`;
}

/**
 * The same with the section, as in `20301 김민수 (3반)`.
 * @param {RosterEntry & {label: string}} student
 */
export function listLineIn(student) {
  return `${listLine(student)} (${isolate(student.label)})`;
}

/** @param {import("./types.js").Earned} earned */
export function earnings({ total, ...counts }) {
  return say(WORDS.earned, counts) + (total === null ? "" : say(WORDS.earnedTotal, { total }));
}

/**
 * What someone has earned, for a question that decides about it.
 * @param {string} who
 * @param {import("./types.js").Earned} earned
 */
export function earnedNote(who, earned) {
  return make("p", "note", make("b", "", nameTag(who, "")), `: ${earnings(earned)}`);
}

/** @param {Player} player */
export function displayName({ id, name }) {
  return nameOf({ player: id, name });
}

/** @param {import("./types.js").Someone} someone */
export function nameOf({ player, name }) {
  return name ?? say(WORDS.guest, { id: String(player) });
}

/**
 * The status, with its cause where it has one.
 * @param {Player} player
 */
export function doing(player) {
  const { status, struggle, moves, connection } = player;
  if (status === "playing") return currentGame(player) ?? say(WORDS.betweenGames);
  if (status === "left" && player.game) return say(WORDS.onHold, { n: moves });
  if (status === "absent") return whereabouts(player);
  if (status === "silent" && connection) {
    return say(WORDS.silentFor, { n: Math.floor(connection.silent_seconds / 60) });
  }
  if (status === "struggling" && struggle) {
    const count = { guesses: moves, refused: player.refused_in_a_row, abandoned: player.abandoned };
    return say(STRUGGLES[struggle], { n: count[struggle] });
  }
  return say(STATUSES[status]);
}

/**
 * Of those who are not in the class, only its section's students are called absent.
 * @param {Player} player
 */
function whereabouts({ section, connection, last_class }) {
  const lastIn = last_class && say(WORDS.lastIn, { label: className(last_class) });
  if (section !== meeting) return lastIn ?? say(WORDS.notInClass);
  if (connection) return say(WORDS.onlyConnected);
  return [say(STATUSES.absent), lastIn].filter(Boolean).join(" · ");
}

/** @param {Player} player */
export function currentGame({ game, moves, contest }) {
  if (contest === "exam") return say(WORDS.inExam);
  if (!game) return null;
  return say(WORDS.playing, { game: contest ? say(WORDS.raceTool) : gameTitle(game), n: moves });
}

/**
 * The games that have ended, as `players.csv` counts them.
 * @param {Player} player
 */
export function record({ won, won_with_hints, lost, abandoned }) {
  const figures = [
    say(won_with_hints ? WORDS.wonWithHints : WORDS.won, { n: won, hinted: won_with_hints }),
    lost > 0 && say(WORDS.lost, { n: lost }),
    abandoned > 0 && say(WORDS.abandoned, { n: abandoned }),
  ];
  return figures.filter(Boolean).join(", ");
}
