// The pieces that every list on the board is made of: a card, its lists, and their rows.

import { say } from "../shared/language.js";
import { leaderRow } from "../shared/leaders.js";
import { nameTag } from "../shared/names.js";
import { make } from "../shared/page.js";
import { WORDS } from "./words.js";

/**
 * A card whose lists turn pages together.
 * @param {{title: string, caption: string, empty?: string}} words
 * @param {HTMLElement[]} lists
 */
export function card({ title, caption, empty = "" }, lists) {
  const heading = make("div", "heading", make("h2", "", title), make("span", "page"));
  const body = lists.length > 0 ? make("div", "rows", ...lists) : make("p", "empty", empty);
  return make("section", "card", heading, make("p", "caption", caption), body);
}

/**
 * A list and its heading, or nothing if it has no rows.
 * @param {string} className
 * @param {HTMLElement[]} rows
 * @param {string} [heading]
 * @returns {HTMLElement[]}
 */
export function list(className, rows, heading) {
  if (rows.length === 0) return [];
  const items = make("ol", className, ...rows);
  return heading ? [make("h3", className, heading), items] : [items];
}

/**
 * People need no heading. Scripts do.
 * @param {import("./types.js").League} league
 * @param {HTMLElement[]} rows
 */
export function leagueList(league, rows) {
  return list(league, rows, league === "scripts" ? say(WORDS.scripts) : undefined);
}

/**
 * @param {number | null} rank
 * @param {string | null} name
 * @param {...HTMLElement} figures
 */
export function row(rank, name, ...figures) {
  return leaderRow(rank, shownName(name), ...figures);
}

/**
 * A name, in the box that it is fitted to.
 * @param {string | null} name It is `null` only while the teacher hides every name.
 */
export function shownName(name) {
  if (name !== null) return make("span", "name-box", nameTag(name, "name fit"));
  return make("span", "name-box", make("span", "name fit nameless", say(WORDS.hidden)));
}

/**
 * The last row of a list that the server cut short.
 * @param {number} count
 */
export function leftOut(count) {
  return count > 0 ? [make("li", "left-out", say(WORDS.leftOut, { n: count }))] : [];
}

/** @param {string} text */
export function figure(text) {
  return make("span", "figure", text);
}

/** @param {string} text */
export function detail(text) {
  return make("span", "detail", text);
}

/** @param {boolean} hinted */
export function hintMark(hinted) {
  return hinted ? [make("mark", "", say(WORDS.hinted))] : [];
}
