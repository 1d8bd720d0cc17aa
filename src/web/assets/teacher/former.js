// The students who have left a section's list: what they earned, and merging or erasing one.

import { say } from "../shared/language.js";
import { find, make, part, setText } from "../shared/page.js";
import { actionButton, actionRow } from "./action-row.js";
import * as api from "./api.js";
import { askByName, fill, openDialog, toast } from "./dialog.js";
import { askWhoItIs } from "./merge.js";
import { earnings, listLine } from "./phrases.js";
import { STUDENT_WORDS as WORDS } from "./student-words.js";

/** @import { Former, Roll, SectionName } from "./types.js" */

const dialog = find("#former", HTMLDialogElement);
const rows = part("#former-rows");

let section = 0;

/** @param {SectionName} chosen */
export function openFormer(chosen) {
  section = chosen.section;
  setText(part("#former-title bdi"), chosen.label);
  openDialog(dialog);
  load();
}

function load() {
  fill(dialog, () => api.roll(section), draw);
}

/** @param {Roll} roll */
function draw({ former }) {
  if (former.length === 0) dialog.close();
  else rows.replaceChildren(...former.map(row));
}

/** @param {Former} student */
function row(student) {
  const { player, earned, now_in } = student;
  const name = listLine(student);
  const thisIs = actionButton(WORDS.thisIs, () => askWhoItIs({ player, name, earned }));
  const erase = actionButton(WORDS.erase, () => askToErase(student), "danger");
  if (now_in === null) return actionRow(name, earnings(earned), [thisIs, erase]);
  // The roster entry of a student who has moved keeps the days that they attended here.
  return actionRow(name, `${say(WORDS.nowIn, { label: now_in })} · ${earnings(earned)}`, []);
}

/** @param {Former} student */
function askToErase(student) {
  const { player, earned } = student;
  const run = async () => {
    await api.change(`sections/${section}/students/${player}`, {}, "DELETE");
    toast(say(WORDS.erased));
  };
  askByName({
    title: say(WORDS.eraseTitle, { student: listLine(student) }),
    text: `${say(WORDS.eraseEffect)} ${say(WORDS.copiesGoToo)}`,
    content: [make("p", "note", earnings(earned))],
    actions: [{ label: say(WORDS.erase), danger: true, run }],
  });
}

api.changes.addEventListener("change", load);
dialog.addEventListener("close", () => dialog.open || rows.replaceChildren());
