// The dialog in which the teacher confirms an action, types a name or reads a code.

import { explain } from "./api.js";
import { say } from "./language.js";
import { find } from "./page.js";
import { onSubmit } from "./submit.js";
import { WORDS } from "./teacher-words.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {string} [value] What the text field starts with. Without it there is no field.
 * @property {string} [code] A code to show.
 * @property {Action} [action] Without it the dialog can only be closed.
 */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {boolean} [danger]
 * @property {(value: string) => Promise<Question | void>} run It may lead to another question.
 */

const dialog = find("#question", HTMLDialogElement);
const field = find("input", HTMLInputElement, dialog);
const code = find("output", HTMLElement, dialog);
const error = find(".error", HTMLElement, dialog);
const cancel = find("#cancel", HTMLButtonElement);
const confirm = find("#confirm", HTMLButtonElement);

/** @type {Question | null} */
let current = null;

/** @param {Question} question */
export function ask(question) {
  const { title, text, value, action } = question;
  current = question;
  find("#question-title", HTMLElement).textContent = title;
  find("#question-text", HTMLElement).textContent = text;
  field.hidden = value === undefined;
  field.value = value ?? "";
  code.textContent = question.code ?? "";
  error.textContent = "";
  cancel.textContent = say(action ? WORDS.cancel : WORDS.close);
  confirm.hidden = !action;
  confirm.textContent = action?.label ?? "";
  confirm.classList.toggle("danger", action?.danger === true);
  if (!dialog.open) dialog.showModal();
  // A hasty Enter then cancels, and removes nobody.
  (field.hidden ? cancel : field).focus();
  field.select();
}

export function dismiss() {
  dialog.close();
}

let busy = false;

onSubmit(find("form", HTMLFormElement, dialog), async () => {
  const asked = current;
  if (busy || !dialog.open || !asked?.action) return;
  busy = true;
  try {
    const next = await asked.action.run(field.value);
    if (next) ask(next);
    else if (current === asked) dismiss();
  } catch (failure) {
    if (current === asked) error.textContent = explain(failure);
  } finally {
    busy = false;
  }
});
cancel.addEventListener("click", dismiss);
dialog.addEventListener("close", () => {
  if (!dialog.open) code.textContent = "";
});
