// Choosing one of the listed students, of any section.

import { say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setText } from "../shared/page.js";
import * as api from "./api.js";
import { fill, openDialog } from "./dialog.js";
import { earnings, listLine } from "./phrases.js";
import { searchFor, searchKey } from "./search.js";
import { STUDENT_WORDS as WORDS } from "./student-words.js";

/** @typedef {import("./types.js").Listed & {label: string}} Picked `label` is their section's. */

/**
 * @typedef {object} Picking
 * @property {string} title
 * @property {string} help
 * @property {string} note What is at stake.
 * @property {string} like A name. The students whose own resembles it come first.
 * @property {number} except A player who is not offered.
 * @property {(student: Picked) => void} pick The dialog stays open until `stopPicking`.
 */

const dialog = find("#pick", HTMLDialogElement);
const search = find("#pick-search", HTMLInputElement);
const list = part("#candidates");

/** @type {{item: HTMLElement, text: string}[]} Each row, and what a search finds it by. */
let rows = [];

/** @param {Picking} picking */
export function pickStudent({ title, help, note, like, except, pick }) {
  setText(part("#pick-title"), title);
  setText(part("#pick-help"), help);
  setText(part("#pick-note"), note);
  openDialog(dialog);
  fill(dialog, allRolls, (rolls) => {
    const students = rolls
      .flatMap(({ label, students }) => students.map((it) => ({ ...it, label, likeness: likeness(like, it) })))
      .filter(({ player }) => player !== except)
      .sort((a, b) => b.likeness - a.likeness);
    rows = students.map((it) => ({ item: row(it, pick), text: `${listLine(it)} ${it.label}` }));
    list.replaceChildren(...rows.map(({ item }) => item));
    filter();
  });
}

async function allRolls() {
  const sections = await api.sections();
  return Promise.all(sections.map(({ section }) => api.roll(section)));
}

export function stopPicking() {
  dialog.close();
}

/**
 * How many pairs of neighbouring letters a student shares with a name, so that `민수2` finds 김민수.
 * @param {string} name
 * @param {import("./types.js").Student} student
 */
function likeness(name, student) {
  const letters = [...searchKey(name)];
  const line = searchKey(listLine(student));
  return letters.filter((letter, at) => at > 0 && line.includes(letters[at - 1] + letter)).length;
}

/**
 * @param {Picked} student
 * @param {Picking["pick"]} pick
 */
function row(student, pick) {
  const who = make("span", "", nameTag(listLine(student)), " · ", nameTag(student.label, "muted"));
  const button = make("button", "", who, " ", make("small", "muted", earnings(student.earned)));
  button.addEventListener("click", () => pick(student));
  return make("li", "", button);
}

function filter() {
  const matches = searchFor(search.value);
  for (const { item, text } of rows) item.hidden = !matches(text);
  const whyNone = say(rows.length > 0 ? WORDS.noSuchStudent : WORDS.noLists);
  setText(part("#no-candidate"), rows.every(({ item }) => item.hidden) ? whyNone : "");
}

search.addEventListener("input", filter);
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  search.value = "";
  rows = [];
  for (const selector of ["#pick-title", "#pick-note", "#candidates", "#no-candidate"]) part(selector).replaceChildren();
});
