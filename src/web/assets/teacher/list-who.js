// The preview's column that says who each line will be, with a menu to overrule it, and the buttons
// that answer for many lines at once.

import { say } from "../shared/language.js";
import { find, make, part } from "../shared/page.js";
import * as answers from "./list-answers.js";
import { LIST_WORDS as WORDS } from "./list-words.js";
import { earnings, listLine, option } from "./phrases.js";

/** @import { Line } from "./list-answers.js" */
/** @import { Candidate } from "./types.js" */

/** A menu's values, beside players' numbers. */
const OPEN = "";
const NEW = "new";

const box = part("#list-table");

/** Has a "change" event when the teacher has answered. */
export const answering = new EventTarget();

/** @type {HTMLSelectElement | null} The one menu that holds every choice. */
let unfolded = null;

/**
 * A menu that is there already is kept, and so keeps the focus.
 * @param {HTMLTableCellElement} cell
 * @param {number | null} number The line's, or `null` for a row that is no student.
 */
export function showWho(cell, number) {
  const line = number === null ? undefined : answers.lineAt(number);
  if (!line) return cell.replaceChildren();
  if (!answers.hasCandidates()) return cell.replaceChildren(say(WORDS.added));
  const menu = cell.querySelector("select") ?? newMenu(cell, line);
  if (menu === unfolded) unfold(menu);
  else fold(menu, line);
  menu.classList.toggle("unanswered", menu.value === OPEN);
}

export function showAnswerButtons(isShown = answers.hasCandidates()) {
  const lines = answers.allLines();
  part("#answer-all").hidden = !isShown || lines.length === 0;
  find("#next-question", HTMLButtonElement).disabled = lines.every((it) => answers.whoIs(it) !== undefined);
  find("#match-names", HTMLButtonElement).disabled = lines.every((it) => it.proposed !== undefined);
}

/** The first open question after the one that was last in use, or else the first of all. */
export function nextQuestion() {
  const open = [...box.querySelectorAll("select")].filter((it) => it.classList.contains("unanswered"));
  const after = unfolded?.isConnected ? Number(unfolded.dataset.line) : 0;
  return open.find((it) => Number(it.dataset.line) > after) ?? open.at(0);
}

/**
 * @param {HTMLTableCellElement} cell
 * @param {Line} line
 */
function newMenu(cell, { line }) {
  const menu = make("select", "");
  menu.dataset.line = String(line);
  menu.setAttribute("aria-label", say(WORDS.whoIsOnLine, { n: line }));
  cell.replaceChildren(menu);
  return menu;
}

/**
 * A list may have 2,000 lines with 2,000 choices each, so a menu holds only its answer until it is used.
 * @param {HTMLSelectElement} menu
 * @param {Line} line
 */
function fold(menu, line) {
  const chosen = choice(answers.whoIs(line));
  if (menu.length !== 1 || menu.value !== chosen.value || menu.textContent !== chosen.textContent) {
    menu.replaceChildren(chosen);
  }
}

/** @param {HTMLSelectElement} menu */
function unfold(menu) {
  const line = lineOf(menu);
  if (!line) return;
  const earlier = unfolded && unfolded !== menu && lineOf(unfolded);
  if (unfolded && earlier) fold(unfolded, earlier);
  unfolded = menu;

  const who = answers.whoIs(line);
  const others = answers.ownCandidates().filter((it) => !line.likely.includes(it));
  const group = Object.assign(make("optgroup", "", ...others.map(candidateOption)), { label: say(WORDS.otherStudents) });
  const choices = [
    ...(line.proposed === undefined ? [choice(undefined)] : []),
    ...line.likely.map(candidateOption),
    choice(null),
    ...(others.length > 0 ? [group] : []),
  ];
  // Replacing the choices would close a menu that is open.
  if (menu.textContent !== choices.map((it) => it.textContent).join("")) menu.replaceChildren(...choices);
  menu.value = choice(who).value;
}

/** @param {HTMLSelectElement} menu */
function lineOf(menu) {
  return answers.lineAt(Number(menu.dataset.line));
}

/** @param {import("./list-answers.js").Who} who */
function choice(who) {
  if (who === null) return new Option(say(WORDS.added), NEW);
  const candidate = who === undefined ? undefined : answers.candidate(who);
  if (candidate) return candidateOption(candidate);
  return Object.assign(new Option(say(WORDS.unanswered), OPEN), { disabled: true, selected: true });
}

/** @param {Candidate} candidate */
function candidateOption(candidate) {
  const facts = [listLine(candidate), whereFrom(candidate), earnings(candidate.earned)];
  return option(facts.filter(Boolean).join(" · "), candidate.player);
}

/** @param {Candidate} candidate */
function whereFrom(candidate) {
  const { former, label } = candidate;
  if (answers.isOwn(candidate)) return former ? say(WORDS.former) : "";
  return say(former ? WORDS.onceIn : WORDS.movesFrom, { label });
}

/** @param {Event} event */
function menuOf({ target }) {
  return target instanceof HTMLSelectElement && target.dataset.line ? target : null;
}

// Safari opens a menu before it has the focus.
for (const type of ["focusin", "pointerdown"]) {
  box.addEventListener(type, (event) => {
    const menu = menuOf(event);
    if (menu) unfold(menu);
  });
}
box.addEventListener("change", (event) => {
  const menu = menuOf(event);
  const line = menu && lineOf(menu);
  if (!menu || !line) return;
  answers.answer(line, menu.value === NEW ? null : Number(menu.value));
  answering.dispatchEvent(new Event("change"));
});

/** @type {[string, () => void][]} */
const forAll = [
  ["#match-names", answers.matchByName],
  ["#all-new", answers.answerAllNew],
  ["#clear-answers", answers.clearAnswers],
];
for (const [button, answer] of forAll) {
  part(button).addEventListener("click", () => {
    answer();
    answering.dispatchEvent(new Event("change"));
  });
}
part("#next-question").addEventListener("click", () => {
  const menu = nextQuestion();
  menu?.focus({ preventScroll: true });
  menu?.scrollIntoView({ block: "center" });
});
