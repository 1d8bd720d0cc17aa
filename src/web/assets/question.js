// The dialog in which the teacher confirms an action, types a name or reads a code.

import { say } from "./language.js";
import { find } from "./page.js";
import { onSubmit } from "./submit.js";
import { attempt, openDialog } from "./teacher-dialog.js";
import { WORDS } from "./teacher-words.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string} text
 * @property {string} [value] What the text field starts with. Without it there is no field.
 * @property {string} [example] What the field shows while it is empty.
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
  field.placeholder = question.example ?? "";
  code.textContent = question.code ?? "";
  cancel.textContent = say(action ? WORDS.cancel : WORDS.close);
  confirm.hidden = !action;
  confirm.textContent = action?.label ?? "";
  confirm.classList.toggle("danger", action?.danger === true);
  openDialog(dialog);
  // A hasty Enter then cancels, and removes nobody.
  (field.hidden ? cancel : field).focus();
  field.select();
}

onSubmit(find("form", HTMLFormElement, dialog), () =>
  attempt(dialog, async () => {
    const asked = current;
    const next = await asked?.action?.run(field.value);
    if (next) ask(next);
    else if (current === asked) dialog.close();
  }),
);
dialog.addEventListener("close", () => {
  if (!dialog.open) code.textContent = "";
});
