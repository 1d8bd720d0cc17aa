// The ways to give a line: the input, the keypad, the offered answers and the commands.

import { find, make } from "./page.js";
import { onSubmit } from "./submit.js";

/** @typedef {import("./link.js").Status} Status */

const GUESS_LENGTH = 3;

const input = find("#line", HTMLInputElement);
const answers = find("#answers", HTMLElement);
const keypad = find("#keypad", HTMLElement);
const commands = find("#commands", HTMLElement);
const hint = find("[value=hint]", HTMLButtonElement, commands);
/** Focusing the input on a phone would cover the buttons with its keyboard. */
const hasMouse = matchMedia("(hover: hover) and (pointer: fine)");

/** @param {(line: string) => boolean} send Tells whether the line went out. */
export function listen(send) {
  onSubmit(find("#entry", HTMLFormElement), () => {
    // A line that cannot go out stays in the input, to be sent after the reconnection.
    if (input.value.trim() && send(input.value)) input.value = "";
  });
  onPress(answers, (button) => send(button.value));
  onPress(commands, (button) => send(button.value));
  onPress(keypad, ({ id, value }) => {
    if (id === "erase") input.value = input.value.slice(0, -1);
    else if (input.value.length < GUESS_LENGTH) input.value += value;
  });
  focusInput();
}

/**
 * Offers what the game expects next.
 * @param {Status | null} status `null` while there is no connection.
 */
export function offer(status) {
  if (status) {
    const hadFocus = document.activeElement?.matches(":is(#answers, #keypad) :focus-visible");
    document.body.dataset.state = status.state;
    keypad.hidden = status.state !== "guess";
    hint.hidden = !status.coach;
    showAnswers(status.buttons);
    // Whoever plays by Tab and Enter must not be dropped at the top of the page.
    const focused = document.activeElement;
    if (hadFocus && (focused === document.body || focused?.closest("[hidden]"))) input.focus();
  }
  for (const group of [answers, keypad, commands]) {
    for (const button of group.querySelectorAll("button")) button.disabled = !status;
  }
}

export function focusInput() {
  if (hasMouse.matches) input.focus();
}

/**
 * Buttons that have not changed stay, so that a notice cannot swallow a tap.
 * @param {Status["buttons"]} buttons
 */
function showAnswers(buttons) {
  const key = JSON.stringify(buttons);
  if (answers.dataset.key === key) return;
  answers.dataset.key = key;
  answers.replaceChildren(
    ...buttons.map(({ label, line }) =>
      Object.assign(make("button", "primary", label), { type: "button", value: line }),
    ),
  );
}

/**
 * @param {HTMLElement} group
 * @param {(button: HTMLButtonElement) => void} press
 */
function onPress(group, press) {
  group.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLButtonElement)) return;
    press(event.target);
    // A press by keyboard counts no clicks, and keeps its focus.
    if (event.detail > 0) focusInput();
  });
}
