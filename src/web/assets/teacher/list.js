// A section's list: pasting it or taking it from a class, seeing what saving would do, and saving.

import { say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setText } from "../shared/page.js";
import { onSubmit } from "../shared/submit.js";
import * as api from "./api.js";
import { attempt, openDialog, showError, toast } from "./dialog.js";
import { answering, chosenAnswers, clearQuestions, showQuestions } from "./list-questions.js";
import { choices, chosen, clearTable, resetChoices, showTable } from "./list-table.js";
import { LIST_WORDS as WORDS } from "./list-words.js";
import { classOption, earnings, listLine } from "./phrases.js";
import { SECTION_WORDS } from "./section-words.js";
import { askForSlips } from "./slips.js";
import { table } from "./table.js";

/** @import { ListedNow, SavedList, Section } from "./types.js" */

const dialog = find("#list", HTMLDialogElement);
const form = find("form", HTMLFormElement, dialog);
const labelField = find("#list-label", HTMLInputElement);
const text = find("#list-text", HTMLTextAreaElement);
const whichClass = find("#list-class", HTMLSelectElement);
const understood = part("#understood");
const summary = part("#list-summary");
const saveButton = find("#save-list", HTMLButtonElement);

/** @type {api.ListSource | null} What the teacher has seen understood. Only that is saved. */
let previewed = null;
let latestPreview = 0;
/** Whether the questions that are shown are those of the text and the choices as they stand. */
let hasAsked = false;
let textAtOpening = "";

export function newList() {
  open(WORDS.pasteList, "paste");
}

export async function listFromClass() {
  whichClass.replaceChildren(...(await api.classes()).map(classOption));
  open(WORDS.fromClass, "class");
}

/**
 * Starts from the list as it stands, so that a late joiner is one more line.
 * @param {Section} section
 */
export async function editList({ section, label }) {
  const { students } = await api.roll(section);
  const header = { number: say(SECTION_WORDS.number), name: say(SECTION_WORDS.name) };
  const hasNumbers = students.some(({ number }) => number !== null);
  const lines = [header, ...students].map(({ number, name }) => {
    const cell = name.includes('"') ? `"${name.replaceAll('"', '""')}"` : name;
    return hasNumbers ? `${number ?? ""}\t${cell}\n` : `${cell}\n`;
  });
  open(SECTION_WORDS.editList, "edit");
  labelField.value = label;
  text.value = textAtOpening = lines.join("");
  resetChoices(lines.slice(1).join(""));
  text.focus();
  text.scrollTop = text.scrollHeight;
}

/**
 * @param {string[]} title
 * @param {"paste" | "edit" | "class"} mode
 */
function open(title, mode) {
  setText(part("#list-title"), say(title));
  const help = { paste: WORDS.pasteHelp, edit: WORDS.editHelp, class: WORDS.fromClassHelp };
  setText(part("#list-help"), say(help[mode]));
  labelField.readOnly = mode === "edit";
  text.hidden = mode === "class";
  whichClass.hidden = mode !== "class";
  forgetPreview();
  openDialog(dialog);
}

/** @returns {api.ListSource} */
function source() {
  const label = labelField.value;
  if (text.hidden) return { label, class: Number(whichClass.value) };
  return { label, list: text.value, ...chosen(text.value) };
}

function forgetPreview() {
  latestPreview++;
  previewed = null;
  hasAsked = false;
  clearTable();
  summary.replaceChildren();
  showError(dialog, "");
  showPreview(false);
}

/** @param {boolean} isShown */
function showPreview(isShown) {
  dialog.classList.toggle("previewing", isShown);
  understood.hidden = saveButton.hidden = !isShown;
  part("#preview-list").hidden = part("#list-help").hidden = isShown;
}

/** Each choice asks again, and only the latest answer is drawn. */
async function preview() {
  const turn = ++latestPreview;
  const sent = source();
  saveButton.disabled = true;
  try {
    // The server gives only the open questions, so all of them come with no answers.
    const unanswered = hasAsked ? null : await api.previewList(sent);
    if (turn !== latestPreview) return;
    if (unanswered) showQuestions(unanswered);
    hasAsked = true;
    const answers = chosenAnswers();
    const isAnswered = Object.keys(answers).length > 0;
    const list = (!isAnswered && unanswered) || (await api.previewList({ ...sent, answers }));
    if (turn !== latestPreview) return;
    previewed = isAnswered ? { ...sent, answers } : sent;
    show(list);
  } catch (failure) {
    if (turn === latestPreview) showRefusal(failure);
  }
}

/** @param {SavedList} list */
function show(list) {
  const isFirst = understood.hidden;
  showError(dialog, "");
  showPreview(true);
  saveButton.disabled = list.questions.length > 0;
  summary.replaceChildren(...describe(list));
  if (list.table) {
    const results = new Map(list.students.map((it) => [it.line, result(it, list)]));
    for (const { line } of list.questions) results.set(line, [make("b", "", say(WORDS.unanswered))]);
    showTable(list.table, (line) => results.get(line) ?? []);
  } else {
    const names = list.students.map((student) => [make("span", "", ...result(student, list))]);
    summary.append(table([WORDS.savedAs], names));
  }
  if (isFirst) understood.focus();
}

/** @param {unknown} failure */
function showRefusal(failure) {
  showError(dialog, api.explain(failure));
  // With no answer from the server, the teacher can ask again.
  if (!(failure instanceof api.Refusal)) return showPreview(false);
  if (!failure.table) return;
  showPreview(true);
  summary.replaceChildren();
  part("#list-questions").hidden = true;
  showTable(failure.table, () => [], failure.line);
  if (failure.line && !understood.contains(document.activeElement)) selectLine(failure.line);
}

/** @param {number} line Counted from 1. */
function selectLine(line) {
  const lines = text.value.split("\n");
  const end = lines.slice(0, line).join("\n").length;
  text.focus();
  text.setSelectionRange(end - (lines[line - 1]?.length ?? 0), end);
  text.scrollTop = (text.scrollHeight * (line - 1)) / lines.length - text.clientHeight / 2;
}

/**
 * A student as they will be saved, and what that changes.
 * @param {ListedNow} student
 * @param {SavedList} list
 */
function result(student, { section }) {
  const added = student.new && section !== null && say(WORDS.added);
  const change = student.was ? say(WORDS.was, { was: listLine(student.was) }) : added;
  return [nameTag(listLine(student), ""), ...(change ? [" ", nameTag(change, "change")] : [])];
}

/** @param {SavedList} list */
function describe({ section, label, students, questions, not_listed, elsewhere, left_out = [] }) {
  const counts = { label, n: students.length, added: students.filter((it) => it.new).length };
  const title = say(section === null ? WORDS.creates : WORDS.updates, counts);
  const open = questions.length > 0 ? [" · ", say(WORDS.openQuestions, { n: questions.length })] : [];
  /** @type {(id: string, words: string[], items: string[]) => HTMLElement[]} */
  const note = (id, words, items) => {
    const all = make("ul", "", ...items.map((item) => make("li", "", nameTag(item, ""))));
    const whole = make("div", "note", make("b", "", say(words, { n: items.length })), all);
    return items.length > 0 ? [Object.assign(whole, { id, tabIndex: 0 })] : [];
  };
  // While a question is open, whoever it may mean is not known to leave.
  const undecided = new Set(questions.flatMap((it) => it.candidates.map(({ player }) => player)));
  const leaving = not_listed.filter(({ player }) => !undecided.has(player));
  return [
    Object.assign(make("h3", "", title, ...open), { translate: false }),
    ...note("leaving", WORDS.leaving, leaving.map((it) => `${listLine(it)} (${earnings(it.earned)})`)),
    ...note("left-out", WORDS.leftOutRows, left_out.map(({ cells }) => cells.join(" "))),
    ...note("elsewhere", WORDS.elsewhere, elsewhere.map(listLine)),
  ];
}

async function save() {
  if (!previewed) return;
  const keepCodes = "class" in previewed;
  /** @type {SavedList} */
  const { section, students } = await api.change("sections", previewed);
  dialog.close();
  toast(say(WORDS.saved));
  const added = students.flatMap((it) => (it.new && it.player !== null ? [it.player] : []));
  if (section !== null && added.length > 0 && !keepCodes) askForSlips(section, added);
}

/** @param {Event} event A request to close, by Esc or by a phone's Back. */
function keepPastedList(event) {
  if (!dialog.open || text.value === textAtOpening) return;
  event.preventDefault();
  setText(part("#list-kept"), say(WORDS.kept));
}

for (const field of [labelField, text, whichClass]) field.addEventListener("input", forgetPreview);
onSubmit(form, preview);
answering.addEventListener("change", preview);
choices.addEventListener("change", () => {
  hasAsked = false;
  preview();
});
// A double click on Preview must not land on Save, which takes its place.
saveButton.addEventListener("click", ({ detail }) => detail < 2 && attempt(dialog, save));
dialog.addEventListener("cancel", keepPastedList);
// A browser lets a page refuse only the first of two "cancel" events, but any key.
document.addEventListener("keydown", (event) => event.key === "Escape" && keepPastedList(event));
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  form.reset();
  textAtOpening = "";
  setText(part("#list-kept"), "");
  resetChoices();
  clearQuestions();
  forgetPreview();
});
