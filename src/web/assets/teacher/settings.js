// The room's switches, and the class's label.

import { say } from "../shared/language.js";
import { find, part } from "../shared/page.js";
import { onSubmit } from "../shared/submit.js";
import * as api from "./api.js";
import { CLASS_WORDS as WORDS } from "./class-words.js";
import { attempt, openDialog, showError, toast } from "./dialog.js";
import { currentToken } from "./token.js";

/** @import { Overview } from "./types.js" */

const SWITCHES = /** @type {const} */ (["coach", "open", "names"]);

const dialog = find("#settings", HTMLDialogElement);
const labelField = find("#label", HTMLInputElement);
/** @type {Overview | null} */
let latest = null;
/** What the field held when the dialog opened. */
let labelShown = "";

/** @param {typeof SWITCHES[number]} name */
function checkbox(name) {
  return find(`[name=${name}]`, HTMLInputElement, dialog);
}

/** @param {Overview} overview */
export function showSettings(overview) {
  latest = overview;
  for (const name of SWITCHES) checkbox(name).checked = overview.room[name];
}

/** @param {string} label */
function openSettings(label) {
  labelField.value = labelShown = label;
  openDialog(dialog);
}

/** Like the switches, the label needs no button: however the dialog closes, it is saved. */
async function saveLabel() {
  const label = labelField.value;
  if (label === labelShown || currentToken() === null) return;
  try {
    await api.change("room", { label });
    toast(say(WORDS.labelSaved));
  } catch (failure) {
    openSettings(label);
    showError(dialog, say(WORDS.labelNotSaved, { why: api.explain(failure) }));
  }
}

for (const name of SWITCHES) {
  checkbox(name).addEventListener("click", (event) => {
    const wanted = checkbox(name).checked;
    // The box shows what the server says, and so never a change that did not arrive.
    event.preventDefault();
    attempt(dialog, () => api.change("room", { [name]: wanted }));
  });
}
onSubmit(find("form", HTMLFormElement, dialog), () => dialog.close());
dialog.addEventListener("close", saveLabel);
part("#open-settings").addEventListener("click", () => openSettings(latest?.label ?? ""));
