// "This is…": finding the listed student whom a player really is, and giving them the player's record.

import { isolate, say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setText } from "../shared/page.js";
import * as api from "./api.js";
import { askByName, attempt, openDialog, toast } from "./dialog.js";
import { listLine } from "./phrases.js";
import { STUDENT_WORDS as WORDS } from "./student-words.js";

/** @typedef {{id: number, name: string, has: string}} Double `has` is their record, in words. */
/** @typedef {import("./types.js").Student & {label: string}} Candidate */

const dialog = find("#merge", HTMLDialogElement);
const search = find("#merge-search", HTMLInputElement);
const list = part("#candidates");

/** @param {Double} double */
export function askWhoItIs(double) {
  setText(part("#merge-title"), say(WORDS.whoIs, { name: double.name }));
  openDialog(dialog);
  attempt(dialog, async () => {
    const rolls = await Promise.all((await api.sections()).map(({ section }) => api.roll(section)));
    if (!dialog.open) return;
    const candidates = rolls.flatMap(({ label, students }) => students.map((it) => ({ ...it, label })));
    candidates.sort((a, b) => likeness(double.name, b) - likeness(double.name, a));
    list.replaceChildren(...candidates.map((candidate) => row(double, candidate)));
    filter();
  });
}

/** @param {string} text */
function fold(text) {
  return text.normalize("NFKC").toLowerCase().replace(/\s/g, "");
}

/**
 * How many pairs of neighbouring letters a student shares with a name, so that `민수2` finds 김민수.
 * @param {string} name
 * @param {Candidate} student
 */
function likeness(name, student) {
  const [letters, line] = [[...fold(name)], fold(listLine(student))];
  return letters.filter((letter, at) => at > 0 && line.includes(letters[at - 1] + letter)).length;
}

/**
 * @param {Double} double
 * @param {Candidate} student
 */
function row(double, student) {
  const button = make("button", "", nameTag(listLine(student)), " · ", nameTag(student.label, "muted"));
  button.addEventListener("click", () => askToMerge(double, student));
  return make("li", "", button);
}

function filter() {
  const words = search.value.split(/\s+/).map(fold);
  const rows = [...list.querySelectorAll("li")];
  for (const row of rows) row.hidden = !words.every((word) => fold(row.textContent ?? "").includes(word));
  const whyNone = say(rows.length > 0 ? WORDS.noSuchStudent : WORDS.noLists);
  setText(part("#no-candidate"), rows.every((row) => row.hidden) ? whyNone : "");
}

/**
 * @param {Double} double
 * @param {Candidate} candidate
 */
function askToMerge({ id, name, has }, candidate) {
  const student = `${listLine(candidate)} (${isolate(candidate.label)})`;
  const run = async () => {
    await api.change(`players/${id}/merge`, { into: candidate.player });
    dialog.close();
    toast(say(WORDS.merged, { student }));
  };
  askByName({
    title: say(WORDS.mergeTitle, { name, student }),
    text: say(WORDS.mergeEffect),
    content: [make("p", "note", has)],
    actions: [{ label: say(WORDS.merge), danger: true, run }],
  });
}

search.addEventListener("input", filter);
dialog.addEventListener("close", () => {
  if (dialog.open) return;
  search.value = "";
  for (const selector of ["#merge-title", "#candidates", "#no-candidate"]) part(selector).replaceChildren();
});
