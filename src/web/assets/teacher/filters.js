// The counts and the search box, which both narrow the list of students.

import { say } from "../shared/language.js";
import { find, make, part, setText } from "../shared/page.js";
import { STATUSES, WORDS } from "./words.js";

/** @typedef {import("./types.js").Status} Status */

const search = find("#search", HTMLInputElement);
/** `null` is everyone. */
const choices = /** @type {(Status | null)[]} */ ([null, ...Object.keys(STATUSES)]);
const chips = choices.map((status) => {
  const caption = make("span", "");
  const count = make("b", "");
  const button = make("button", "", caption, " ", count);
  button.dataset.status = status ?? "all";
  return { status, button, caption, count };
});
/** @type {Status | null} */
let only = null;
/** @type {number | undefined} */
let filteredClass;

part("#counts").append(...chips.map(({ button }) => button));

/** @returns {[string, Status | null]} */
export function chosen() {
  return [search.value, only];
}

/**
 * A filter that outlived its class would make the next one look empty.
 * @param {number} current
 * @returns {boolean} Whether there was one to clear.
 */
export function clearForNewClass(current) {
  const isStale = current !== filteredClass && (only !== null || search.value !== "");
  filteredClass = current;
  if (isStale) [search.value, only] = ["", null];
  return isStale;
}

/** @param {() => void} changed */
export function onChange(changed) {
  search.addEventListener("input", changed);
  for (const { status, button } of chips) {
    button.addEventListener("click", () => {
      only = only === status ? null : status;
      changed();
    });
  }
}

/** @param {import("./types.js").Overview} overview */
export function show({ counts, players, matching }) {
  const everyone = Object.values(counts).reduce((sum, count) => sum + count);
  for (const { status, button, caption, count } of chips) {
    setText(caption, say(status ? STATUSES[status] : WORDS.everyone));
    setText(count, String(status ? (counts[status] ?? 0) : everyone));
    button.setAttribute("aria-pressed", String(status === only));
    const isRare = status === "removed" || status === "absent";
    button.hidden = isRare && !counts[status] && only !== status;
  }
  let note = "";
  if (matching === 0 && (everyone > 0 || search.value)) note = say(WORDS.noMatch);
  if (players.length < matching) note = say(WORDS.partial, { n: players.length, matching });
  setText(part("#list-note"), note);
}
