// What the teacher's dialogs share: opening, closing, and telling how an action went.

import { find, part, setText } from "../shared/page.js";
import * as question from "../shared/question.js";
import { explain } from "./api.js";

const TOAST_MS = 5000;

/** @type {Set<HTMLDialogElement>} */
const busy = new Set();
let toastTimer = 0;

/** @param {HTMLDialogElement} dialog */
export function openDialog(dialog) {
  showError(dialog, "");
  if (!dialog.open) dialog.showModal();
}

/** @param {question.Question} asked */
export function ask(asked) {
  return question.ask(asked, attempt);
}

/**
 * Asks under a title that holds a name, which a browser's translation must leave alone.
 * @param {question.Question} asked
 */
export function askByName(asked) {
  ask(asked);
  part("#question-title").translate = false;
}

export function closeDialogs() {
  for (const dialog of document.querySelectorAll("dialog")) dialog.close();
}

/**
 * Runs one action of a dialog at a time, so that a double click is one click.
 * @param {HTMLDialogElement} dialog
 * @param {() => Promise<unknown>} action
 */
export async function attempt(dialog, action) {
  if (busy.has(dialog) || !dialog.open) return;
  busy.add(dialog);
  showError(dialog, "");
  try {
    await action();
  } catch (failure) {
    showFailure(dialog, failure);
  } finally {
    busy.delete(dialog);
  }
}

/**
 * Tells of a failure even if its dialog has been closed meanwhile.
 * @param {HTMLDialogElement} dialog
 * @param {unknown} failure
 */
export function showFailure(dialog, failure) {
  if (dialog.open) showError(dialog, explain(failure));
  else toast(explain(failure));
}

/**
 * @param {HTMLDialogElement} dialog
 * @param {string} text
 */
export function showError(dialog, text) {
  setText(find(".error", HTMLElement, dialog), text);
}

/** @param {string} text */
export function toast(text) {
  setText(part("#toast"), text);
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => setText(part("#toast"), ""), TOAST_MS);
}

// A double click's second half must not answer the question that its first half has opened.
part("#question").addEventListener("click", (event) => {
  if (event.detail > 1 && event.target instanceof HTMLButtonElement) {
    event.preventDefault();
    event.stopPropagation();
  }
}, { capture: true });

for (const button of document.querySelectorAll("dialog .close")) {
  button.addEventListener("click", () => button.closest("dialog")?.close());
}
