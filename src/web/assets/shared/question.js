// The one dialog in which a page asks before it acts. It can also take a line or show a code.

import { say } from "./language.js";
import { make } from "./page.js";
import { onSubmit } from "./submit.js";

/**
 * @typedef {object} Question
 * @property {string} title
 * @property {string | (Node | string)[]} text
 * @property {string} [value] What the text field starts with. Without it there is no field.
 * @property {string} [example] What the field shows while it is empty.
 * @property {string} [code] A code to show.
 * @property {Node[]} [content] Anything else, which goes below the text.
 * @property {Action[]} [actions] Enter in the field takes the last. With none it can only be closed.
 */

/**
 * @typedef {object} Action
 * @property {string} label
 * @property {boolean} [danger]
 * @property {(value: string) => Promise<Question | void>} [run] The dialog stays open until it has
 *   succeeded. It may lead to another question.
 */

/**
 * How a page runs an action, and shows its failure in the dialog's `.error`.
 * @typedef {(dialog: HTMLDialogElement, action: () => Promise<void>) => unknown} Attempt
 */

const CANCEL = ["취소", "Cancel"];
const CLOSE = ["닫기", "Close"];

const dialog = make("dialog", "");
dialog.id = "question";
dialog.setAttribute("role", "alertdialog");
dialog.setAttribute("aria-labelledby", "question-title");
dialog.setAttribute("aria-describedby", "question-text");
dialog.addEventListener("close", () => dialog.open || dropQuestion());
document.body.append(dialog);

/** @type {((action: Action | null) => void) | null} Settles the question that is open. */
let pending = null;

/**
 * Asks, in place of any question that is open.
 * @param {Question} question
 * @param {Attempt} [attempt]
 * @returns {Promise<Action | null>} The action that was taken, or `null` for none.
 */
export function ask(question, attempt = (_, action) => action()) {
  const { actions = [] } = question;
  pending?.(null);
  return new Promise((resolve) => {
    pending = resolve;
    const { form, field, cancel, buttons } = makeForm(question);
    const take = (/** @type {Action} */ action) =>
      attempt(dialog, async () => {
        const next = action.run && (await action.run(field.value));
        resolve(action);
        if (next) ask(next, attempt);
        else if (pending === resolve) dropQuestion();
      });
    actions.forEach((action, at) => {
      if (buttons[at].type === "submit") onSubmit(form, () => take(action));
      else buttons[at].addEventListener("click", () => take(action));
    });
    cancel.addEventListener("click", dropQuestion);
    dialog.replaceChildren(form);
    if (!dialog.open) dialog.showModal();
    // A hasty Enter then cancels, and costs nothing.
    (field.hidden ? cancel : field).focus();
    field.select();
    // One that is taller than the screen is read from its title.
    dialog.scrollTop = 0;
  });
}

/** Closes the question, and leaves nothing of it in the page: it may have shown a code. */
export function dropQuestion() {
  pending?.(null);
  pending = null;
  dialog.close();
  dialog.replaceChildren();
}

/** @param {Question} question */
function makeForm({ title, text, value, example = "", code = "", content = [], actions = [] }) {
  const field = Object.assign(make("input", ""), {
    hidden: value === undefined,
    value: value ?? "",
    placeholder: example,
    maxLength: 100,
    autocomplete: "off",
  });
  field.setAttribute("aria-labelledby", "question-title");
  const error = make("p", "error");
  error.setAttribute("role", "alert");
  const cancel = make("button", "", say(actions.length > 0 ? CANCEL : CLOSE));
  Object.assign(cancel, { id: "cancel", type: "button" });
  const buttons = actions.map(({ label, danger }, at) => {
    const button = make("button", danger ? "primary danger" : "primary", label);
    if (at === actions.length - 1) button.id = "confirm";
    else button.type = "button";
    return button;
  });
  const form = make(
    "form",
    "stack",
    Object.assign(make("h2", "", title), { id: "question-title" }),
    Object.assign(make("p", "", ...[text].flat()), { id: "question-text" }),
    ...content,
    field,
    Object.assign(make("output", "", code), { translate: false }),
    error,
    make("div", "actions", cancel, ...buttons),
  );
  return { form, field, cancel, buttons };
}
