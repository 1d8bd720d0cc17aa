// The everyday lists: a card for each game, with people before scripts, and one for the exam.

import { gameTitle, language, say } from "../shared/language.js";
import { guessesPerWin, rankingCaption } from "../shared/leaders.js";
import { card, detail, figure, hintMark, leagueList, leftOut, list, row } from "./cards.js";
import { WORDS } from "./words.js";

/** @import { Board, Exams, Leader, League, Table } from "./types.js" */
/** @typedef {{length: number, draw: (lastPeople: HTMLElement[]) => HTMLElement}} List */

/**
 * Gives the room to what is happening. A list with nobody on it has no card while another has
 * someone, and of three lists the shortest goes aside.
 * @param {Board} board
 */
export function everydayCards(board) {
  const games = [...new Set(board.rankings.map(({ game }) => game))];
  const lists = [...games.map((game) => gameList(game, board)), examList(board.exams)];
  const busy = lists.filter(({ length }) => length > 0);
  const shown = busy.length > 0 ? busy : lists.slice(0, games.length);
  const shortest = shown.reduce((least, it) => (it.length <= least.length ? it : least));
  const aside = shown.length > 2 ? [shortest] : [];
  const main = shown.filter((it) => !aside.includes(it));
  return {
    main: main.map((it, index) => it.draw(index === 0 ? newcomers(board) : [])),
    aside: aside.map((it) => it.draw([])),
  };
}

/**
 * @param {string} game
 * @param {Board} board
 * @returns {List}
 */
function gameList(game, board) {
  const tables = board.rankings.filter((table) => table.game === game);
  if (board.secret_fixed && tables[0].measure === "guesses_per_win") {
    // The class is looking for the secret, even if nobody has found it yet.
    return { length: board.finders.length + 1, draw: (last) => findersCard(game, board, last) };
  }
  const { length } = tables.flatMap(({ rows }) => rows);
  return { length, draw: (last) => gameCard(tables, last, whyEmpty(board)) };
}

/**
 * @param {Exams} exams
 * @returns {List}
 */
function examList(exams) {
  return { length: exams.leaders.length, draw: (last) => examCard(exams, last) };
}

/**
 * @param {Table[]} tables The leagues of one game, people first.
 * @param {HTMLElement[]} lastPeople
 * @param {string} empty
 */
function gameCard(tables, lastPeople, empty) {
  const [{ game, measure, min_wins }] = tables;
  const caption = rankingCaption(measure, min_wins);
  const [people, scripts] = tables.map((table) => {
    const rows = table.rows.map((one) => row(one.rank, one.name, ...record(one, table)));
    return leagueList(table.league, [...rows, ...leftOut(table.left_out)]);
  });
  return card({ title: gameTitle(game), caption, empty }, [...people, ...lastPeople, ...scripts]);
}

/**
 * A ranking is shown empty only while all are, so whoever has a name is then a newcomer.
 * @param {Board} board
 */
function whyEmpty({ section, open, names, newcomers }) {
  if (!names || newcomers.length > 0) return say(WORDS.nobodyRanked);
  if (section) return say(WORDS.nobodyBySlip);
  return say(open ? WORDS.nobodyNamed : WORDS.nobodyRanked);
}

/**
 * @param {Leader} leader
 * @param {Table} table
 */
function record({ rank, wins, losses, moves }, { measure, min_wins }) {
  const won = say(WORDS.wins, { n: wins });
  if (measure === "wins") return [figure(won), detail(say(WORDS.losses, { n: losses }))];
  const progress = rank === null ? say(WORDS.winsOfNeeded, { n: wins, needed: min_wins }) : won;
  return [detail(progress), figure(guessesPerWin({ wins, moves }))];
}

/**
 * @param {string} game
 * @param {Board} board
 * @param {HTMLElement[]} lastPeople
 */
function findersCard(game, { finders, finders_left_out }, lastPeople) {
  /** @param {League} league */
  const found = (league) => {
    const rows = finders
      .filter((finder) => finder.league === league)
      .map(({ name, guesses, hinted }, at) =>
        row(at + 1, name, ...hintMark(hinted), figure(say(WORDS.wonIn, { n: guesses }))),
      );
    return leagueList(league, rows);
  };
  const words = { title: gameTitle(game), caption: say(WORDS.byFinding), empty: say(WORDS.noFinders) };
  const rest = list("", leftOut(finders_left_out));
  return card(words, [...found("people"), ...lastPeople, ...found("scripts"), ...rest]);
}

/**
 * Those who are on no other list, so that a student sees their name as soon as they take it.
 * @param {Board} board
 */
function newcomers({ names, newcomers, newcomers_left_out }) {
  const rows = [...newcomers.map((name) => row(null, name)), ...leftOut(newcomers_left_out)];
  return names ? list("newcomers", rows, say(WORDS.newcomers)) : [];
}

/**
 * @param {Exams} exams
 * @param {HTMLElement[]} lastPeople
 */
function examCard({ optimum, leaders, left_out }, lastPeople) {
  const rows = leaders.map(({ rank, name, total }) => {
    const gap = total === optimum ? say(WORDS.optimal) : say(WORDS.over, { n: total - optimum });
    return row(rank, name, detail(gap), figure(total.toLocaleString(language())));
  });
  const words = { title: say(WORDS.exam), caption: say(WORDS.byTotal, { n: optimum }) };
  const lists = [...list("", [...rows, ...leftOut(left_out)]), ...lastPeople];
  return Object.assign(card(words, lists), { id: "exams" });
}
