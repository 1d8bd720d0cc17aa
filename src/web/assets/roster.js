// The teacher's list of players. Rows are updated in place, so a refresh disturbs nothing.

import { gameTitle, say } from "./language.js";
import { find, make, setText } from "./page.js";
import { WORDS } from "./teacher-words.js";

/** @typedef {import("./api.js").Player} Player */
/** @typedef {typeof ACTIONS[number]} Action */

const ACTIONS = /** @type {const} */ (["rename", "newCode", "remove"]);
/** How long rows keep their places after the pointer has moved over them. */
const AIMING_MS = 1500;

const list = find("#players", HTMLElement);
/** @type {Map<number, {element: HTMLElement, player: Player}>} */
const rows = new Map();
let stillUntil = 0;

/** @param {Record<Action, (player: Player) => void>} actions */
export function listen(actions) {
  for (const type of ["pointermove", "pointerdown"]) {
    list.addEventListener(type, () => (stillUntil = performance.now() + AIMING_MS));
  }
  list.addEventListener("click", ({ target }) => {
    if (!(target instanceof HTMLButtonElement)) return;
    stillUntil = 0;
    const row = [...rows.values()].find(({ element }) => element.contains(target));
    if (row) actions[/** @type {Action} */ (target.value)](row.player);
  });
}

/** @param {Player[]} players */
export function show(players) {
  // Nobody comes, goes or moves while the teacher is aiming at a button.
  const aiming = performance.now() < stillUntil || list.matches(":active");
  if (!aiming || players.length === 0) arrange(players);
  for (const player of players) {
    const row = rows.get(player.id);
    if (!row) continue;
    row.player = player;
    fill(row.element, player);
  }
}

/** @param {Player} player */
export function displayName({ id, name }) {
  return name ?? say(WORDS.guest, { id: String(id) });
}

/** @param {Player[]} players */
function arrange(players) {
  const focused = document.activeElement;
  const listed = new Set(players.map(({ id }) => id));
  for (const [id, { element }] of rows) {
    if (listed.has(id)) continue;
    element.remove();
    rows.delete(id);
  }
  let next = list.firstElementChild;
  for (const player of players) {
    const row = rows.get(player.id) ?? { element: blankRow(), player };
    rows.set(player.id, row);
    if (row.element === next) next = next.nextElementSibling;
    else list.insertBefore(row.element, next);
  }
  // Moving a row takes its focus away.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

function blankRow() {
  const lines = ["name", "doing", "facts muted"].map((className) => make("div", className));
  const buttons = ACTIONS.map((value) =>
    Object.assign(make("button", value === "remove" ? "danger" : ""), { type: "button", value }),
  );
  return make("li", "", make("div", "who", ...lines), make("div", "actions", ...buttons));
}

/**
 * @param {HTMLElement} row
 * @param {Player} player
 */
function fill(row, player) {
  const name = displayName(player);
  row.classList.toggle("online", player.connection !== null);
  setText(find(".name", HTMLElement, row), name);
  setText(find(".doing", HTMLElement, row), doing(player));
  setText(find(".facts", HTMLElement, row), facts(player));
  for (const action of ACTIONS) {
    const button = find(`[value=${action}]`, HTMLButtonElement, row);
    setText(button, say(WORDS[action]));
    button.setAttribute("aria-label", `${say(WORDS[action])}: ${name}`);
    button.disabled = action === "newCode" && player.name === null;
  }
}

/** @param {Player} player */
function doing({ game, moves, connection }) {
  if (!game) return say(connection ? WORDS.betweenGames : WORDS.away);
  return say(connection ? WORDS.playing : WORDS.onHold, { game: gameTitle(game), n: moves });
}

/** @param {Player} player */
function facts({ wins, connection }) {
  const known = [say(WORDS.wins, { n: wins })];
  if (connection) {
    const minutes = Math.floor(connection.silent_seconds / 60);
    if (connection.script) known.push(say(WORDS.script));
    if (minutes > 0) known.push(say(WORDS.silent, { n: minutes }));
    known.push(connection.address);
  }
  return known.join(" · ");
}
