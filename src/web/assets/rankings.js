// The board's leaders: a card for each game, with people first and scripts below.

import { WORDS } from "./board-words.js";
import { gameTitle, say } from "./language.js";
import { make } from "./page.js";

/**
 * @typedef {object} Leader
 * @property {number | null} rank `null` for a player who is short of the minimum wins.
 * @property {string} name
 * @property {number} wins
 * @property {number} losses
 * @property {number} moves
 */

/**
 * @typedef {object} Table
 * @property {string} game
 * @property {"people" | "scripts"} league
 * @property {"guesses_per_win" | "wins"} measure
 * @property {number} min_wins
 * @property {Leader[]} leaders
 */

/** @param {Table[]} tables */
export function rankingCards(tables) {
  const games = new Set(tables.map(({ game }) => game));
  return [...games].map((game) => card(tables.filter((table) => table.game === game)));
}

/** @param {Table[]} tables The leagues of one game. */
function card(tables) {
  const [{ game, measure, min_wins }] = tables;
  const caption = say(measure === "wins" ? WORDS.byWins : WORDS.byGuesses, { n: min_wins });
  const heading = make("h2", "", gameTitle(game));
  const section = make("section", "card", heading, make("p", "caption", caption));
  for (const table of tables) {
    if (table.leaders.length > 0) {
      if (table.league === "scripts") section.append(make("h3", "", say(WORDS.scripts)));
      section.append(make("ol", table.league, ...table.leaders.map((one) => row(one, table))));
    } else if (table.league === "people") {
      section.append(make("p", "empty", say(WORDS.noLeaders)));
    }
  }
  return section;
}

/**
 * @param {Leader} leader
 * @param {Table} table
 */
function row(leader, table) {
  const rank = make("span", "rank", String(leader.rank ?? "–"));
  rank.dataset.rank = String(leader.rank ?? "");
  const name = make("span", "name", leader.name);
  return make("li", leader.rank === null ? "short" : "", rank, name, ...record(leader, table));
}

/**
 * @param {Leader} leader
 * @param {Table} table
 */
function record({ rank, wins, losses, moves }, { measure, min_wins }) {
  const won = say(WORDS.wins, { n: wins });
  if (measure === "wins") {
    return [make("span", "figure", won), make("span", "detail", say(WORDS.losses, { n: losses }))];
  }
  const progress = rank === null ? say(WORDS.winsOfNeeded, { n: wins, needed: min_wins }) : won;
  const average = wins > 0 ? (moves / wins).toFixed(2) : "–";
  return [make("span", "detail", progress), make("span", "figure", average)];
}
