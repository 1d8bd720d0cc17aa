// The board: polls the server, and draws the room or the race that is on.

import { say, translatePage } from "../shared/language.js";
import { deadline, part, repeat, setText } from "../shared/page.js";
import { stayAwake } from "./awake.js";
import { feedRows } from "./feed.js";
import { drawHeader, followAddress } from "./header.js";
import { charts } from "./histogram.js";
import { layOut } from "./layout.js";
import { drawClock, raceCards, scene } from "./race.js";
import { everydayCards } from "./rankings.js";
import { WORDS } from "./words.js";

/** @import { Board } from "./types.js" */

/** The board asks often enough to stay under a second behind. */
const POLL_MS = 400;
const REQUEST_MS = 2000;
const PAGE_MS = 6000;
/** A presenter's clicker sends these too. */
const TURNING_KEYS = new Map([
  ["ArrowRight", 1],
  ["PageDown", 1],
  ["ArrowLeft", -1],
  ["PageUp", -1],
]);

/** @type {Board | null} */
let board = null;
let turn = 0;
let turnTimer = 0;

async function poll() {
  const next = await fetchBoard();
  const changed = summary(next ?? board) !== summary(board);
  const wasConnected = part("#disconnected").hidden;
  part("#disconnected").hidden = next !== null;
  document.body.classList.toggle("stale", next === null);
  if (next) {
    board = next;
    followAddress(next.join.url);
    if (next.race) drawClock(next.race);
  }
  if (changed || wasConnected !== (next !== null)) draw();
}

/** @returns {Promise<Board | null>} */
async function fetchBoard() {
  try {
    const response = await fetch("/api/board", { signal: deadline(REQUEST_MS) });
    return response.ok ? await response.json() : null;
  } catch {
    return null;
  }
}

/**
 * All that `draw` depends on. The ticking of a race's clocks is no reason to draw again.
 * @param {Board | null} board
 */
function summary(board) {
  const race = board?.race && { ...board.race, seconds_left: 0, seconds_since_end: scene(board) };
  return JSON.stringify({ ...board, race });
}

function draw() {
  if (!board) return;
  const now = scene(board);
  const race = now === "everyday" ? null : board.race;
  drawHeader(board);
  part("#secret-fixed").hidden = !board.secret_fixed || race !== null;
  part("#everyday").hidden = race !== null;
  part("#race").hidden = race === null;
  part("#race").replaceChildren(...(race ? raceCards(race) : []));
  setText(part("#race-who"), say(board.section ? WORDS.raceForListed : WORDS.raceForNamed));
  if (race) setText(part("#race-title"), say(WORDS.race, { n: race.number, games: race.games }));
  else drawEveryday(board);
  if (document.body.dataset.scene === now) return layOut(turn);
  document.body.dataset.scene = now;
  turnTo(0);
}

/** @param {Board} board */
function drawEveryday(board) {
  const { main, aside } = everydayCards(board);
  part("#rankings").replaceChildren(...main);
  part("#third").replaceChildren(...aside);
  part("aside").classList.toggle("with-third", aside.length > 0);
  // A class that only sits the exam has no games to tell of.
  part("aside").hidden = board.exams.leaders.length > 0 && board.games_finished === 0 && !aside[0];
  part("#feed ol").replaceChildren(...feedRows(board));
  part("#feed .rows").hidden = board.feed.length === 0;
  part("#feed .empty").hidden = board.feed.length > 0;
  part("#charts").replaceChildren(...charts(board.histogram));
}

/** @param {number} page */
function turnTo(page) {
  turn = page;
  clearTimeout(turnTimer);
  turnTimer = setTimeout(turnTo, PAGE_MS, turn + 1);
  document.body.classList.toggle("odd-turn", turn % 2 !== 0);
  layOut(turn);
}

translatePage(WORDS, draw);
window.addEventListener("resize", () => layOut(turn));
window.addEventListener("keydown", ({ key }) => {
  const step = TURNING_KEYS.get(key);
  if (step) turnTo(turn + step);
});
stayAwake();
repeat(poll, POLL_MS);
