// The teacher's list of students. Tiles are updated in place, so a refresh disturbs nothing.

import { isolate, say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setText } from "../shared/page.js";
import { displayName, doing, listedAs, record, whyUncounted } from "./phrases.js";
import { askToRemove, openStudent } from "./student.js";
import { WORDS } from "./words.js";

/** @typedef {import("./types.js").Player} Player */
/** @typedef {{item: HTMLElement, button: HTMLButtonElement, player: Player}} Tile */

/** How long tiles keep their places after the pointer has moved over them. */
const AIMING_MS = 1500;

const list = part("#players");
const removeSelected = find("#remove-selected", HTMLButtonElement);
/** @type {Map<number, Tile>} */
const tiles = new Map();
/** @type {Map<number, Player> | null} While it is not `null`, a click selects. */
let selected = null;
/** @type {number | undefined} */
let shownClass;
let stillUntil = 0;

/** @param {import("./types.js").Overview | null} overview */
export function show(overview) {
  const players = overview?.players ?? [];
  // A selection left over from the last class would remove people who are not on the screen.
  if (overview?.class !== shownClass) selected = null;
  shownClass = overview?.class;
  // Nobody comes, goes or moves while the teacher is aiming at someone.
  const aiming = performance.now() < stillUntil || list.matches(":active");
  if (!aiming || players.length === 0) arrange(players);
  for (const player of players) {
    const tile = tiles.get(player.id);
    if (tile) tile.player = player;
  }
  draw();
}

/** @param {Player[]} players */
function arrange(players) {
  const focused = document.activeElement;
  const listed = new Set(players.map(({ id }) => id));
  for (const [id, { item }] of tiles) {
    if (listed.has(id)) continue;
    item.remove();
    tiles.delete(id);
  }
  let next = list.firstElementChild;
  for (const player of players) {
    const tile = tiles.get(player.id) ?? newTile(player);
    tiles.set(player.id, tile);
    if (tile.item === next) next = next.nextElementSibling;
    else list.insertBefore(tile.item, next);
  }
  // Moving a tile takes its focus away.
  if (focused instanceof HTMLElement && focused !== document.activeElement) {
    focused.focus({ preventScroll: true });
  }
}

/** @param {Player} player */
function newTile(player) {
  const lines = [nameTag(""), make("span", "doing"), make("span", "record muted")];
  for (const line of lines) line.translate = false;
  const button = make("button", "", ...lines);
  const tile = { item: make("li", "", button), button, player };
  button.addEventListener("click", () => {
    if (!selected) return openStudent(tile.player);
    if (!selected.delete(player.id)) selected.set(player.id, tile.player);
    draw();
  });
  return tile;
}

function draw() {
  for (const { button, player } of tiles.values()) {
    const { id, status, number, best_exam } = player;
    const uncounted = whyUncounted(player);
    const facts = [
      uncounted,
      number !== null && isolate(number),
      best_exam !== null && say(WORDS.examTotal, { n: best_exam }),
      record(player),
    ];
    const last = status === "absent" ? listedAs(player) : facts.filter(Boolean).join(" · ");
    const lines = [displayName(player), doing(player), last];
    lines.forEach((text, index) => setText(button.children[index], text));
    button.dataset.status = status;
    button.classList.toggle("uncounted", uncounted !== null);
    button.disabled = selected !== null && (status === "removed" || status === "absent");
    if (selected) button.setAttribute("aria-pressed", String(selected.has(id)));
    else button.removeAttribute("aria-pressed");
  }
  part("#selection").hidden = selected === null;
  part("#select").setAttribute("aria-expanded", String(selected !== null));
  setText(removeSelected, say(WORDS.removeCount, { n: selected?.size ?? 0 }));
  removeSelected.disabled = !selected?.size;
}

/** @param {boolean} on */
function setSelecting(on) {
  selected = on ? new Map() : null;
  draw();
}

for (const type of ["pointermove", "pointerdown"]) {
  list.addEventListener(type, () => (stillUntil = performance.now() + AIMING_MS));
}
for (const type of ["pointerleave", "click"]) list.addEventListener(type, () => (stillUntil = 0));
part("#select").addEventListener("click", () => setSelecting(selected === null));
part("#stop-selecting").addEventListener("click", () => {
  setSelecting(false);
  part("#select").focus({ preventScroll: true });
});
part("#select-shown").addEventListener("click", () => {
  for (const { button, player } of tiles.values()) {
    if (!button.disabled) selected?.set(player.id, player);
  }
  draw();
});
removeSelected.addEventListener("click", () =>
  askToRemove([...(selected?.values() ?? [])], () => setSelecting(false)),
);
