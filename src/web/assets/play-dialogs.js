// What opens over the game and leaves it as it was: a sheet to read, or a question to answer.

import { say } from "./language.js";
import { find, make, part, setText } from "./page.js";
import { leavingCost, onPress, settle } from "./play-parts.js";
import { play, state } from "./play-state.js";
import { WORDS } from "./play-words.js";

/** @typedef {import("./language.js").Phrase} Phrase */

const question = find("#question", HTMLDialogElement);
/** @type {(choice: Phrase | null) => void} */
let answerQuestion = () => {};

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
 * @param {string} title
 * @param {string} text
 * @param {Phrase[]} choices
 * @returns {Promise<Phrase | null>} The one chosen, or `null` for none.
 */
export function choose(title, text, choices) {
  dropQuestion();
  setText(part("#question-title"), title);
  setText(part("#question-text"), text);
  const buttons = [null, ...choices].map((choice) => {
    const button = make("button", choice ? "primary" : "", say(choice ?? WORDS.cancel));
    button.addEventListener("click", () => {
      answerQuestion(choice);
      closeDialog(question);
    });
    return button;
  });
  part("#question .actions").replaceChildren(...buttons);
  openDialog(question);
  // A hasty Enter then cancels, and costs nothing.
  buttons[0].focus();
  return new Promise((resolve) => (answerQuestion = resolve));
}

/**
 * Says what an action costs, and tells whether the player still wants it.
 * @param {Phrase} title
 * @param {Phrase} cost
 * @param {Phrase} action
 */
export async function confirmCost(title, cost, action) {
  return (await choose(say(title), say(cost), [action])) !== null;
}

/**
 * Plays a line that leaves the game, after asking if that costs anything.
 * @param {string} line
 */
export async function leaveGame(line, title = WORDS.leaveGame, action = WORDS.leave) {
  const cost = state.view && leavingCost(state.view);
  if (!cost || (await confirmCost(title, cost, action))) play(line);
}

export function dropQuestion() {
  answerQuestion(null);
  if (question.open) question.close();
}

question.addEventListener("close", () => question.open || answerQuestion(null));
onPress("dialog .close", (button) => closeDialog(button.closest("dialog") ?? question));
// The dialog's own box is all covered by its children, so only the backdrop hits it.
find("#sheet", HTMLDialogElement).addEventListener("click", ({ target }) => {
  if (target instanceof HTMLDialogElement) closeDialog(target);
});
