// Downloading the sheets of this class, of an earlier one, or of all.

import { say } from "../shared/language.js";
import { find, part, setText } from "../shared/page.js";
import * as api from "./api.js";
import { attempt, fill, openDialog } from "./dialog.js";
import { classOption } from "./phrases.js";
import { SECTION_WORDS } from "./section-words.js";
import { WORDS } from "./words.js";

const dialog = find("#downloads", HTMLDialogElement);
const which = find("#which-class", HTMLSelectElement);
const note = part("#download-note");

/** @param {import("./types.js").Classes["classes"]} classes */
function showClasses(classes) {
  which.replaceChildren(...classes.map(classOption), new Option(say(WORDS.allClasses), "all"));
}

/**
 * @param {string} sheet
 * @param {Record<string, string>} query
 * @param {HTMLElement} progress Where to say how it goes.
 */
export async function download(sheet, query, progress) {
  setText(progress, say(WORDS.downloading));
  try {
    const file = await api.download(sheet, query);
    // Over plain http a browser may hold a file back, and does not tell the page.
    setText(progress, say(isSecureContext ? WORDS.downloaded : SECTION_WORDS.handedOver, { file }));
  } catch (failure) {
    setText(progress, "");
    throw failure;
  }
}

/** @param {string} sheet */
async function downloadChosen(sheet) {
  if (!which.value) showClasses(await api.classes());
  await download(sheet, { class: which.value }, note);
}

part("#open-downloads").addEventListener("click", () => {
  which.replaceChildren();
  setText(note, "");
  openDialog(dialog);
  fill(dialog, api.classes, showClasses);
});
for (const button of dialog.querySelectorAll("button")) {
  if (!button.value) continue;
  button.addEventListener("click", () => attempt(dialog, () => downloadChosen(button.value)));
}
