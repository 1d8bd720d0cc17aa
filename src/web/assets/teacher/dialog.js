// What the teacher's dialogs share: opening, closing, and telling how an action went.

import { find, part, setText } from "../shared/page.js";
import * as question from "../shared/question.js";
import { explain } from "./api.js";

const TOAST_MS = 5000;

/** @type {Set<HTMLDialogElement>} */
const busy = new Set();
/** @type {Map<HTMLDialogElement, Promise<unknown>>} The latest request for each dialog's content. */
const latestRequests = new Map();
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
 * Fetches and draws what an open dialog shows. Its buttons work meanwhile, and only the answer to
 * the latest request is drawn, since the dialog may have been opened again for someone else.
 * @template Content
 * @param {HTMLDialogElement} dialog
 * @param {() => Promise<Content>} fetchContent
 * @param {(content: Content) => void} draw
 */
export async function fill(dialog, fetchContent, draw) {
  if (!dialog.open) return;
  const request = fetchContent();
  latestRequests.set(dialog, request);
  const isWanted = () => dialog.open && latestRequests.get(dialog) === request;
  showError(dialog, "");
  try {
    const content = await request;
    if (isWanted()) draw(content);
  } catch (failure) {
    if (isWanted()) showError(dialog, explain(failure));
  }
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
