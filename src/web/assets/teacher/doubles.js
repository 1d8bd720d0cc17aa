// After a list is saved: offering to merge those who already played under a listed student's name.

import { say } from "../shared/language.js";
import { find, make, part } from "../shared/page.js";
import { actionButton, actionRow } from "./action-row.js";
import * as api from "./api.js";
import { attempt, openDialog } from "./dialog.js";
import { earnings, listLine } from "./phrases.js";
import { STUDENT_WORDS as WORDS } from "./student-words.js";
import { currentToken } from "./token.js";

/** @import { SavedList } from "./types.js" */

const dialog = find("#doubles", HTMLDialogElement);
const rows = part("#double-rows");

/** @type {(() => void) | null} */
let afterClosing = null;

/**
 * @param {SavedList} saved
 * @param {() => void} next What follows once the teacher is done, or at once if there is no double.
 */
export function offerMerges({ doubles, students }, next) {
  const listed = new Map(students.map((it) => [it.player, it]));
  const offers = doubles.flatMap(({ player, name, earned, student: into }) => {
    const student = listed.get(into);
    if (into === null || !student) return [];
    const merge = async () => {
      await api.merge(player, into);
      settle(player, row);
    };
    const button = actionButton(WORDS.merge, () => attempt(dialog, merge), "primary");
    const row = actionRow(say(WORDS.double, { name, student: listLine(student) }), earnings(earned), [button]);
    row.dataset.player = String(player);
    return [row];
  });
  if (offers.length === 0) return next();
  afterClosing = next;
  rows.replaceChildren(...offers);
  openDialog(dialog);
}

/**
 * A player is offered to each of several namesakes, and can be only one of them. The rows stay, so
 * that the next one does not move under the pointer.
 * @param {number} player
 * @param {HTMLElement} chosen
 */
function settle(player, chosen) {
  for (const row of rows.querySelectorAll(`[data-player="${player}"]`)) {
    const outcome = row === chosen ? say(WORDS.isMerged) : "–";
    find(".actions", HTMLElement, row).replaceChildren(make("b", "", outcome));
  }
  (rows.querySelector("button") ?? find(".close", HTMLElement, dialog)).focus();
}

dialog.addEventListener("close", () => {
  if (dialog.open) return;
  rows.replaceChildren();
  // Locking the page closes this dialog too.
  if (currentToken() !== null) afterClosing?.();
  afterClosing = null;
});
