// The board: polls the server, and shows as much of the room as the screen has space for.

import { WORDS } from "./board-words.js";
import { charts } from "./histogram.js";
import { gameTitle, language, say, translatePage } from "./language.js";
import { deadline, find, make, part, repeat, setText } from "./page.js";
import { rankingCards } from "./rankings.js";

/**
 * @typedef {object} FeedEntry
 * @property {string | null} name
 * @property {string} game
 * @property {"people" | "scripts"} league
 * @property {"won" | "lost"} outcome
 * @property {number} moves
 * @property {boolean} hinted
 */

/**
 * @typedef {object} Board
 * @property {number} online
 * @property {number} games_finished
 * @property {import("./rankings.js").Table[]} rankings
 * @property {FeedEntry[]} feed
 * @property {import("./histogram.js").Histogram} histogram
 * @property {Record<string, string>} join The URL, and the telnet and nc commands.
 * @property {boolean} secret_fixed
 */

/** Often enough to stay under a second behind. */
const POLL_MS = 400;
const REQUEST_MS = 2000;
const SMALLEST_NAME = 0.7;

/** @type {Board | null} */
let board = null;

async function poll() {
  const next = await fetchBoard();
  const wasDisconnected = !part("#disconnected").hidden;
  part("#disconnected").hidden = next !== null;
  document.body.classList.toggle("stale", next === null);
  if (!next) return fit();
  // The machine may have moved to another network, and so have another QR code.
  if (wasDisconnected || (board && next.join.url !== board.join.url)) {
    find("#qr", HTMLImageElement).src = `/assets/qr.svg?${Date.now()}`;
  }
  if (wasDisconnected || JSON.stringify(next) !== JSON.stringify(board)) {
    board = next;
    draw();
  }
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

function draw() {
  if (!board) return;
  const { rankings, feed } = board;
  for (const way of ["url", "telnet", "nc"]) {
    setText(part(`#${way}`), board.join[way]);
    part(`#${way}`).style.setProperty("--characters", String(board.join[way].length));
  }
  setText(part("#online"), board.online.toLocaleString(language()));
  setText(part("#finished"), board.games_finished.toLocaleString(language()));
  part("#secret-fixed").hidden = !board.secret_fixed;
  part("#rankings").replaceChildren(...rankingCards(rankings));
  part("#feed ol").replaceChildren(...feed.map((entry) => feedRow(entry, rankings)));
  part("#feed .empty").hidden = feed.length > 0;
  part("#charts").replaceChildren(...charts(board.histogram));
  fit();
}

/**
 * @param {FeedEntry} entry
 * @param {Board["rankings"]} rankings They tell which games are measured in guesses.
 */
function feedRow({ name, game, league, outcome, moves, hinted }, rankings) {
  const counted = rankings.some((table) => table.game === game && table.measure !== "wins");
  const details = [gameTitle(game)];
  if (hinted) details.unshift(say(WORDS.hinted));
  if (league === "scripts") details.unshift(say(WORDS.script));
  const result = counted && outcome === "won" ? WORDS.wonIn : WORDS[outcome];
  return make(
    "li",
    league,
    make("span", "name", name ?? say(WORDS.guest)),
    make("span", "detail", details.join(" · ")),
    make("span", `figure ${outcome}`, say(result, { n: moves })),
  );
}

/** Nobody scrolls a projector, so each card hides rows from the bottom until the rest fit. */
function fit() {
  for (const card of document.querySelectorAll(".card")) {
    const lists = [...card.querySelectorAll("ol")].map((list) => [...list.querySelectorAll("li")]);
    for (const row of lists.flat()) {
      row.hidden = false;
      shrinkToFit(find(".name", HTMLElement, row));
    }
    // The first list is the people's, which keeps two rows for each of the scripts'.
    const [first = [], second = []] = lists;
    while (card.scrollHeight > card.clientHeight) {
      const row = (second.length * 2 > first.length + 1 ? second : first).pop();
      if (!row) break;
      row.hidden = true;
    }
  }
}

/**
 * A long name gets smaller letters before it loses any.
 * @param {HTMLElement} name
 */
function shrinkToFit(name) {
  name.style.removeProperty("--scale");
  if (name.scrollWidth <= name.clientWidth) return;
  const scale = (0.97 * name.clientWidth) / name.scrollWidth;
  name.style.setProperty("--scale", String(Math.max(scale, SMALLEST_NAME)));
}

translatePage(WORDS, draw);
window.addEventListener("resize", fit);
repeat(poll, POLL_MS);
