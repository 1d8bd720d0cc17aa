// A section's list: pasting it or taking it from a class, seeing what saving would do, and saving.

import { isolate, say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setText } from "../shared/page.js";
import { onSubmit } from "../shared/submit.js";
import * as api from "./api.js";
import { attempt, openDialog, showError, toast } from "./dialog.js";
import { offerMerges } from "./doubles.js";
import { allLines, chosenAnswers, forgetAnswers, noteProposal, whoIs } from "./list-answers.js";
import { choices, chosen, clearTable, resetChoices, showFaults, showTable } from "./list-table.js";
import { answering, nextQuestion, showAnswerButtons } from "./list-who.js";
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
/** @type {SavedList | null} The dry run, with no answers, of the text and the choices as they stand. */
let proposal = null;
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
  proposal = null;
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
  previewed = null;
  saveButton.disabled = true;
  try {
    // The server gives only the open questions, so all of them come with no answers.
    const proposed = proposal ?? (await api.previewList(sent));
    if (turn !== latestPreview) return;
    if (proposed !== proposal) noteProposal(proposed);
    proposal = proposed;
    const twice = linesOfOneStudent();
    if (twice) return showTwice(proposed, twice);

    const answers = chosenAnswers();
    const answered = Object.keys(answers).length > 0 ? { ...sent, answers } : sent;
    const list = answered === sent ? proposed : await api.previewList(answered);
    if (turn !== latestPreview) return;
    // The menus are those of the proposal, so a save is held to the lists as they were then.
    previewed = { ...answered, version: proposed.version };
    show(list);
  } catch (failure) {
    if (turn === latestPreview) showRefusal(failure);
  }
}

/** Two lines that are said to be the same student, as they are halfway through a swap. */
function linesOfOneStudent() {
  /** @type {Map<number, number>} */
  const firstLines = new Map();
  for (const it of allLines()) {
    const player = whoIs(it);
    if (typeof player !== "number") continue;
    const first = firstLines.get(player);
    if (first !== undefined) return { first, second: it.line };
    firstLines.set(player, it.line);
  }
  return null;
}

/**
 * @param {SavedList} proposed
 * @param {{first: number, second: number}} lines
 */
function showTwice(proposed, lines) {
  show(proposed);
  saveButton.disabled = true;
  summary.replaceChildren();
  showFaults([lines.first, lines.second]);
  showError(dialog, say(WORDS.sameStudent, lines));
}

/** @param {SavedList} list */
function show(list) {
  const isFirst = understood.hidden;
  showError(dialog, "");
  showPreview(true);
  saveButton.disabled = list.questions.length > 0;
  summary.replaceChildren(...describe(list));
  showAnswerButtons();
  if (list.table) {
    const results = new Map(list.students.map((it) => [it.line, [nameTag(listLine(it), "")]]));
    showTable(list.table, (line) => results.get(line) ?? []);
    showFaults([]);
  } else {
    const names = list.students.map((student) => [make("span", "", ...result(student, list))]);
    summary.append(table([WORDS.savedAs], names));
  }
  if (!isFirst) return;
  understood.focus();
  nextQuestion()?.scrollIntoView({ block: "center" });
}

/** @param {unknown} failure */
function showRefusal(failure) {
  showError(dialog, api.explain(failure));
  // With no table to mend the fault in, the teacher can ask again.
  if (!(failure instanceof api.Refusal) || !failure.table) {
    proposal = null;
    return showPreview(false);
  }
  showPreview(true);
  summary.replaceChildren();
  showAnswerButtons(false);
  showTable(failure.table, null);
  showFaults(failure.line ? [failure.line] : []);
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
 * A class's player as they will be saved, and what that changes.
 * @param {ListedNow} student
 * @param {SavedList} list
 */
function result(student, { section }) {
  const added = student.new && section !== null && say(WORDS.added);
  const change = student.was ? say(WORDS.was, { was: listLine(student.was) }) : added;
  return [nameTag(listLine(student), ""), ...(change ? [" ", nameTag(change, "change")] : [])];
}

/** @param {SavedList} list */
function describe({ section, label, students, questions, not_listed, elsewhere, doubles, left_out = [] }) {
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
  const undecided = new Set(questions.flatMap((it) => it.candidates));
  const leaving = not_listed.filter(({ player }) => !undecided.has(player));
  return [
    Object.assign(make("h3", "", title, ...open), { translate: false }),
    ...note("leaving", WORDS.leaving, leaving.map((it) => `${listLine(it)} (${earnings(it.earned)})`)),
    ...note("left-out", WORDS.leftOutRows, left_out.map(({ cells }) => cells.join(" "))),
    ...note("list-doubles", WORDS.doubles, doubles.map((it) => `${isolate(it.name)} (${earnings(it.earned)})`)),
    ...note("elsewhere", WORDS.elsewhere, elsewhere.map(listLine)),
  ];
}

async function save() {
  if (!previewed) return;
  const keepCodes = "class" in previewed;
  /** @type {SavedList} */
  let saved;
  try {
    saved = await api.change("sections", previewed);
  } catch (failure) {
    if (api.errorCode(failure) !== "preview_outdated") throw failure;
    return previewAgain();
  }
  dialog.close();
  toast(say(WORDS.saved));
  const { section, students } = saved;
  const added = students.flatMap((it) => (it.new && it.player !== null ? [it.player] : []));
  offerMerges(saved, () => {
    if (section !== null && added.length > 0 && !keepCodes) askForSlips(section, added);
  });
}

/** A list has changed since the preview, so the teacher sees what saving would do now. */
async function previewAgain() {
  proposal = null;
  await preview();
  if (previewed) showError(dialog, say(WORDS.previewedAgain));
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
  proposal = null;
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
  forgetAnswers();
  forgetPreview();
});
