// The sections, and what can be done with each.

import { say } from "../shared/language.js";
import { sayWithNames } from "../shared/names.js";
import { find, make, part } from "../shared/page.js";
import { actionButton, actionRow } from "./action-row.js";
import * as api from "./api.js";
import { askByName, attempt, fill, openDialog, toast } from "./dialog.js";
import { openFormer } from "./former.js";
import { openGrades } from "./grades.js";
import { editList, listFromClass, newList } from "./list.js";
import { askForNewClass } from "./new-class.js";
import { openRegister } from "./register.js";
import { REGISTER_WORDS } from "./register-words.js";
import { SECTION_WORDS as WORDS } from "./section-words.js";
import { askForSlips } from "./slips.js";
import { STUDENT_WORDS } from "./student-words.js";

/** @import { Section } from "./types.js" */

const dialog = find("#sections", HTMLDialogElement);
const rows = part("#section-rows");

function load() {
  fill(dialog, api.sections, draw);
}

/** @param {Section[]} sections */
function draw(sections) {
  rows.replaceChildren(...sections.map(row));
  part("#no-sections").hidden = sections.length > 0;
}

/** @param {Section} section */
function row(section) {
  const startClass = () => {
    dialog.close();
    askForNewClass(section.section);
  };
  const former = actionButton(STUDENT_WORDS.formerStudents, () => openFormer(section));
  former.hidden = section.former === 0;
  const undo = actionButton(WORDS.undoSave, () => askToUndo(section));
  undo.hidden = section.undoable_save === null;
  return actionRow(section.label, say(WORDS.students, { n: section.students }), [
    actionButton(WORDS.startClass, startClass),
    actionButton(REGISTER_WORDS.register, () => openRegister(section)),
    actionButton(WORDS.grades, () => attempt(dialog, () => openGrades(section))),
    actionButton(WORDS.slips, () => askForSlips(section.section)),
    actionButton(WORDS.editList, () => attempt(dialog, () => editList(section))),
    undo,
    former,
    actionButton(WORDS.relabel, () => askForLabel(section)),
    actionButton(STUDENT_WORDS.erase, () => askToErase(section), "danger"),
  ]);
}

/** @param {Section} section */
function askForLabel({ section, label }) {
  /** @param {string} label */
  const run = async (label) => void (await api.change(`sections/${section}/rename`, { label }));
  askByName({
    title: say(WORDS.relabelTitle, { label }),
    text: say(WORDS.relabelEffect),
    value: label,
    actions: [{ label: say(WORDS.relabel), run }],
  });
}

/** @param {Section} section */
function askToUndo({ section, label, undoable_save }) {
  const run = async () => {
    await api.change(`sections/${section}/undo`);
    toast(say(WORDS.undone));
  };
  askByName({
    title: say(WORDS.undoTitle, { label, time: undoable_save?.slice(0, -":00".length) ?? "" }),
    text: say(WORDS.undoEffect),
    actions: [{ label: say(WORDS.undoSave), danger: true, run }],
  });
}

/**
 * Erasing cannot be undone, so it takes typing the label.
 * @param {Section} section
 */
function askToErase({ section, label, students, former }) {
  const plain = (/** @type {string} */ text) => text.normalize("NFKC").replace(/\s+/g, " ").trim();
  /** @param {string} typed */
  const run = async (typed) => {
    if (plain(typed) !== plain(label)) throw api.refusal(WORDS.notTheLabel);
    await api.change(`sections/${section}`, {}, "DELETE");
    toast(say(WORDS.sectionErased));
  };
  askByName({
    title: say(WORDS.eraseSectionTitle, { label }),
    text: `${say(WORDS.eraseSectionEffect, { n: students + former })} ${say(STUDENT_WORDS.copiesGoToo)}`,
    content: [make("p", "note", ...sayWithNames(WORDS.typeTheLabel, { label }))],
    value: "",
    actions: [{ label: say(STUDENT_WORDS.erase), danger: true, run }],
  });
}

function open() {
  openDialog(dialog);
  load();
}

/** Opens the sections under the list, so that the new one is in sight when it is saved. */
export function pasteList() {
  open();
  newList();
}

part("#open-sections").addEventListener("click", open);
part("#paste-list").addEventListener("click", newList);
part("#from-class").addEventListener("click", () => attempt(dialog, listFromClass));
api.changes.addEventListener("change", load);
dialog.addEventListener("close", () => dialog.open || rows.replaceChildren());
