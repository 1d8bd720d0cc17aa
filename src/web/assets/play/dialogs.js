// What opens over the game and leaves it as it was: a sheet to read, or a question to answer.

import { say } from "../shared/language.js";
import { find, part, setText } from "../shared/page.js";
import { ask } from "../shared/question.js";
import { leavingCost, onPress, settle } from "./parts.js";
import { play, redraw, state } from "./state.js";
import { WORDS } from "./words.js";

/** @typedef {import("../shared/language.js").Phrase} Phrase */

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  if (!dialog.open) dialog.showModal();
  settle();
}

/** @param {HTMLDialogElement} dialog */
export function closeDialog(dialog) {
  dialog.close();
  settle();
}

/**
 * @param {string} title
 * @param {Node[]} content
 */
export function openSheet(title, content) {
  setText(part("#sheet-title"), title);
  part("#sheet .body").replaceChildren(...content);
  openDialog(find("#sheet", HTMLDialogElement));
  part("#sheet .body").scrollTop = 0;
}

/**
 * @param {Phrase} title
 * @param {string | (Node | string)[]} text
 * @param {Phrase[]} choices
 * @param {Node[]} [content] What goes below the text. The page draws it with everything else.
 * @returns {Promise<Phrase | null>} The one chosen, or `null` for none.
 */
export async function choose(title, text, choices, content) {
  const actions = choices.map((choice) => ({ label: say(choice), choice }));
  settle();
  const answer = ask({ title: say(title), text, content, actions });
  redraw();
  const taken = await answer;
  settle();
  return actions.find((action) => action === taken)?.choice ?? null;
}

/**
 * Says what an action costs, and tells whether the player still wants it.
 * @param {Phrase} title
 * @param {string} cost
 * @param {Phrase} action
 */
export async function confirmCost(title, cost, action) {
  return (await choose(title, cost, [action])) !== null;
}

/**
 * Plays a line that leaves the game, after asking if that costs anything.
 * @param {string} line
 */
export async function leaveGame(line, title = WORDS.leaveGame, action = WORDS.leave) {
  const cost = state.view && !state.outage && leavingCost(state.view);
  if (!cost || (await confirmCost(title, cost, action))) play(line);
}

onPress("dialog .close", (button) => {
  const dialog = button.closest("dialog");
  if (dialog) closeDialog(dialog);
});
// The dialog's own box is all covered by its children, so only the backdrop hits it.
find("#sheet", HTMLDialogElement).addEventListener("click", ({ target }) => {
  if (target instanceof HTMLDialogElement) closeDialog(target);
});
