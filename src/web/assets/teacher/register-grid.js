// The register's grid of students and days. Its cells are updated in place, so that a change moves
// neither the focus nor the scroll. It is one stop of the Tab key, and the arrows move within it.

import { say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setText } from "../shared/page.js";
import { dayHeading, dayName, hoursText } from "./days.js";
import { listLine } from "./phrases.js";
import { REGISTER_WORDS as WORDS } from "./register-words.js";
import { SECTION_WORDS } from "./section-words.js";

/** @import { Mark, Register, RegisterRow } from "./types.js" */

/**
 * A cell of the grid. A day's heading has no player, and a student's name has no day.
 * @typedef {{player: number | null, day: string | null}} Cell
 */

/** How many rows Page Up and Page Down move. */
const PAGE_KEY_ROWS = 10;

const box = part("#register-grid");
const grid = find("table", HTMLTableElement, box);
const head = find("thead", HTMLTableSectionElement, box);
const body = find("tbody", HTMLTableSectionElement, box);

/** @type {Cell[][]} What each of `buttons` stands for. The first row is the headings'. */
let cells = [];
/** @type {HTMLButtonElement[][]} The first of the first row, which is the corner's, is never drawn. */
let buttons = [];
/** The days and the students that are drawn. */
let shape = "";
/** Where the Tab key comes in. */
let cursor = { row: 1, column: 1 };

/**
 * @param {Register} register
 * @param {RegisterRow[]} rows Those of its students and former students who are shown.
 * @param {(cell: Cell) => boolean} isSaving
 */
export function showGrid(register, rows, isSaving) {
  const { days, hours } = register;
  const former = new Set(register.former.map(({ player }) => player));
  const nextShape = JSON.stringify([days, rows.map((it) => [it.player, listLine(it), former.has(it.player)])]);
  if (nextShape !== shape) build(days, rows, former);
  shape = nextShape;

  const dayNames = days.map(dayName);
  hours.forEach((it, at) => {
    const heading = buttons[0][at + 1];
    heading.title = `${dayNames[at]} ${hoursText(it)}`;
    heading.setAttribute("aria-label", heading.title);
    heading.classList.toggle("by-hand", it.by_hand);
    setText(heading.children[2], it.spans[0]?.from ?? "");
  });
  rows.forEach((row, index) => {
    const student = listLine(row);
    setText(find(".count", HTMLElement, body.rows[index]), String(row.classes));
    days.forEach((day, at) => {
      const about = `${student}, ${dayNames[at]}`;
      showMark(buttons[index + 1][at + 1], about, row.marks[at], row.by_hand[at], isSaving({ player: row.player, day }));
    });
  });
}

export function clearGrid() {
  head.replaceChildren();
  body.replaceChildren();
  cells = [];
  buttons = [];
  shape = "";
}

export function scrollToLatestDay() {
  box.scrollLeft = box.scrollWidth;
}

export function scrollToFirstRow() {
  box.scrollTop = 0;
}

/**
 * @param {Mark} mark
 * @param {boolean} byHand
 */
export function markText(mark, byHand) {
  const text = say(mark === null ? WORDS.notListedThen : WORDS[mark]);
  return byHand ? say(WORDS.markByHand, { mark: text }) : text;
}

/**
 * @param {HTMLButtonElement} button
 * @param {string} about
 * @param {Mark} mark
 * @param {boolean} byHand
 * @param {boolean} isSaving
 */
function showMark(button, about, mark, byHand, isSaving) {
  const className = [mark ?? "blank", byHand && "by-hand", isSaving && "saving"].filter(Boolean).join(" ");
  if (button.className === className) return;
  button.className = className;
  button.textContent = mark === null ? "" : say(mark === "present" ? WORDS.presentSign : WORDS.absentSign);
  button.setAttribute("aria-label", `${about}: ${markText(mark, byHand)}`);
}

/**
 * @param {string[]} days
 * @param {RegisterRow[]} rows
 * @param {Set<number>} former
 */
function build(days, rows, former) {
  const hadFocus = grid.contains(document.activeElement);
  const wasAt = cells[cursor.row]?.[cursor.column];
  const players = [null, ...rows.map(({ player }) => player)];
  const columns = [null, ...days];
  cells = players.map((player) => columns.map((day) => ({ player, day })));
  buttons = cells.map((row) => row.map(() => Object.assign(make("button", ""), { tabIndex: -1 })));

  const corner = make("div", "", make("span", "", say(WORDS.student)), make("span", "count", say(SECTION_WORDS.classes)));
  const headings = days.map((day, at) => {
    const [date, weekday] = dayHeading(day);
    buttons[0][at + 1].append(make("b", "", date), make("small", "", weekday), make("small", ""));
    return buttons[0][at + 1];
  });
  head.replaceChildren(make("tr", "", ...[corner, ...headings].map((it) => heading("col", it))));
  body.replaceChildren(...rows.map((row, index) => buildRow(row, buttons[index + 1], former.has(row.player))));

  // The cursor stays with its student and day. Failing that it is on the first student's latest day.
  const row = wasAt ? players.indexOf(wasAt.player) : -1;
  const column = wasAt ? columns.indexOf(wasAt.day) : -1;
  setCursor(row < 0 ? 1 : row, column < 0 ? days.length : column);
  if (hadFocus) buttons[cursor.row][cursor.column].focus();
}

/**
 * @param {RegisterRow} student
 * @param {HTMLButtonElement[]} buttons
 * @param {boolean} isFormer
 */
function buildRow(student, [name, ...marks], isFormer) {
  name.append(nameTag(listLine(student), ""));
  if (isFormer) name.append(" ", make("small", "", say(WORDS.formerStudent)));
  const first = heading("row", make("div", "", name, make("span", "count")));
  return make("tr", isFormer ? "former" : "", first, ...marks.map((mark) => make("td", "", mark)));
}

/**
 * @param {"row" | "col"} scope
 * @param {HTMLElement} content
 */
function heading(scope, content) {
  return Object.assign(make("th", "", content), { scope });
}

/**
 * Stops at the grid's edges, and short of its corner.
 * @param {number} row
 * @param {number} column
 */
function setCursor(row, column) {
  const next = { row: clamp(row, buttons.length - 1), column: clamp(column, buttons[0].length - 1) };
  if (next.row === 0 && next.column === 0) {
    if (buttons[0].length > 1) next.column = 1;
    else if (buttons.length > 1) next.row = 1;
  }
  buttons[cursor.row]?.[cursor.column]?.setAttribute("tabindex", "-1");
  cursor = next;
  buttons[cursor.row][cursor.column].tabIndex = 0;
}

/**
 * @param {number} index
 * @param {number} last
 */
function clamp(index, last) {
  return Math.max(0, Math.min(index, last));
}

/**
 * Moves the cursor to the button that an event is for, and gives its cell.
 * @param {Event} event
 */
function follow({ target }) {
  const button = target instanceof Element ? target.closest("button") : null;
  const tableCell = button?.closest("td, th");
  const tableRow = button?.closest("tr");
  if (!(tableCell instanceof HTMLTableCellElement) || !tableRow) return null;
  setCursor(tableRow.rowIndex, tableCell.cellIndex);
  return cells[cursor.row][cursor.column];
}

/** @param {(cell: Cell) => void} listener */
export function onCellFocus(listener) {
  grid.addEventListener("focusin", (event) => {
    const cell = follow(event);
    if (cell) listener(cell);
  });
}

/** @param {(cell: Cell) => void} listener */
export function onCellPress(listener) {
  grid.addEventListener("click", (event) => {
    const cell = follow(event);
    // The second half of a double click would take back what the first has set.
    if (!cell || event.detail > 1) return;
    // Safari does not focus a button that is clicked.
    buttons[cursor.row][cursor.column].focus({ preventScroll: true });
    listener(cell);
  });
}

/** @type {Record<string, [number, number]>} Rows down and columns to the right, by key. */
const STEPS = {
  ArrowUp: [-1, 0],
  ArrowDown: [1, 0],
  ArrowLeft: [0, -1],
  ArrowRight: [0, 1],
  PageUp: [-PAGE_KEY_ROWS, 0],
  PageDown: [PAGE_KEY_ROWS, 0],
  Home: [0, -Infinity],
  End: [0, Infinity],
};

grid.addEventListener("keydown", (event) => {
  const step = STEPS[event.key];
  if (!step || event.altKey || event.metaKey) return;
  event.preventDefault();
  setCursor(cursor.row + step[0], cursor.column + step[1]);
  const button = buttons[cursor.row][cursor.column];
  button.focus({ preventScroll: true });
  button.scrollIntoView({ block: "nearest", inline: "nearest" });
});
