// A register's days and hours, put into words.

import { language, say } from "../shared/language.js";
import { REGISTER_WORDS as WORDS } from "./register-words.js";
import { WORDS as PAGE_WORDS } from "./words.js";

/** The oldest files know no class's date, so such a day is named as in `class-7`. */
const UNDATED = "class-";

/**
 * As in `3월 2일 (화)`, or `Tue, Mar 2`.
 * @param {string} day
 */
export function dayName(day) {
  return format(day, { month: "short", day: "numeric", weekday: "short" });
}

/**
 * The two lines of a column's heading: the date in figures, and the day of the week.
 * @param {string} day
 */
export function dayHeading(day) {
  if (day.startsWith(UNDATED)) return [`#${day.slice(UNDATED.length)}`, ""];
  const [, month, date] = day.split(/[-.]/).map(Number);
  return [`${month}/${date}`, format(day, { weekday: "short" })];
}

/**
 * A day is the server's, so the browser's zone must not move it.
 * @param {string} day In an old file, a date's second class is `2027-03-02.2`.
 * @param {Intl.DateTimeFormatOptions} parts
 */
function format(day, parts) {
  if (day.startsWith(UNDATED)) return say(PAGE_WORDS.classNumber, { n: day.slice(UNDATED.length) });
  const [date, turn] = day.split(".");
  const text = new Date(`${date}T00:00Z`).toLocaleDateString(language(), { ...parts, timeZone: "UTC" });
  return turn ? `${text} (${turn})` : text;
}

/** @param {import("./types.js").Hours} hours */
export function hoursText({ spans }) {
  return spans.map((span) => say(WORDS.span, span)).join(", ") || "–";
}
