// A row of a dialog's list: who or what it is about, and the buttons that act on it.

import { say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { make } from "../shared/page.js";

/**
 * @param {string} name
 * @param {string} facts
 * @param {HTMLElement[]} buttons
 */
export function actionRow(name, facts, buttons) {
  const actions = make("div", "actions", ...buttons);
  actions.setAttribute("role", "group");
  actions.setAttribute("aria-label", name);
  return make("li", "", make("p", "", nameTag(name), " · ", Object.assign(make("span", "muted", facts), { translate: false })), actions);
}

/**
 * @param {import("../shared/language.js").Phrase} words
 * @param {() => unknown} act
 */
export function actionButton(words, act, className = "") {
  const button = make("button", className, say(words));
  // A double click's second half would land on whatever has taken the button's place.
  button.addEventListener("click", ({ detail }) => detail < 2 && act());
  return button;
}
