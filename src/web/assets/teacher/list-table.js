// A pasted list as the server has cut it, with a role for each column, and for each row a tick and
// who it will be.

import { say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setContent } from "../shared/page.js";
import { showWho } from "./list-who.js";
import { LIST_WORDS as WORDS, ROLES } from "./list-words.js";

/** @import { ListTable, Role } from "./types.js" */

/** Only one column can have each of these. Choosing it for another takes it away. */
const SOLE_ROLES = ["name", "number"];

const box = part("#list-table");
const head = find("thead", HTMLTableSectionElement, box);
const body = find("tbody", HTMLTableSectionElement, box);

/** Has a "change" event when the teacher has chosen a role or a tick. */
export const choices = new EventTarget();

/** @type {string[]} A key for each line of the text that is shown. */
let lines = [];
/** @type {Role[]} */
let columns = [];
/** @type {Map<string, boolean>} By a line's key, so that a tick outlasts a change above it. */
const ticks = new Map();

/**
 * What the teacher has chosen, as far as it applies to `text`.
 * @param {string} text
 */
export function chosen(text) {
  const next = keys(text);
  if (!isSameList(lines, next)) columns = [];
  carryTickOver(lines, next);
  lines = next;
  const own = lines.flatMap((line, at) => (ticks.has(line) ? [[at + 1, ticks.get(line)]] : []));
  return { columns, ticks: Object.fromEntries(own) };
}

/**
 * Whether a text is an earlier one mended, and not another list, whose columns may be others.
 * @param {string[]} before
 * @param {string[]} after
 */
function isSameList(before, after) {
  const isFilled = (/** @type {string} */ key) => !/^\d+\s*$/.test(key);
  const filledBefore = new Set(before.filter(isFilled));
  const filledAfter = after.filter(isFilled);
  if (filledBefore.size === 1 && filledAfter.length === 1) return true;
  return filledAfter.some((key) => filledBefore.has(key));
}

/**
 * The one line in which a typo was mended keeps its tick.
 * @param {string[]} before
 * @param {string[]} after
 */
function carryTickOver(before, after) {
  const changed = after.flatMap((key, at) => (key === before[at] ? [] : [at]));
  if (before.length !== after.length || changed.length !== 1) return;
  const tick = ticks.get(before[changed[0]]);
  if (tick !== undefined) ticks.set(after[changed[0]], tick);
}

/**
 * Each line's text, and which of the lines with that text it is.
 * @param {string} text
 */
function keys(text) {
  /** @type {Map<string, number>} */
  const counts = new Map();
  return text.split("\n").map((line) => {
    counts.set(line, (counts.get(line) ?? 0) + 1);
    return `${counts.get(line)} ${line}`;
  });
}

/** @param {string} [students] Lines that are known to be students, whatever they look like. */
export function resetChoices(students = "") {
  lines = [];
  columns = [];
  ticks.clear();
  for (const line of keys(students)) ticks.set(line, true);
}

export function clearTable() {
  box.hidden = true;
  part("#ignore-rest").hidden = true;
  head.replaceChildren();
  body.replaceChildren();
}

/**
 * The cells are drawn once for a text, so that a choice moves neither the focus nor the scroll.
 * @param {ListTable} table
 * @param {((line: number) => (Node | string)[]) | null} result What a ticked row is saved as, if the
 *   list can be read.
 */
export function showTable(table, result) {
  if (box.hidden) draw(table);
  roleMenus().forEach((menu, at) => {
    menu.value = table.columns[at];
    menu.classList.toggle("unclear", menu.value === "unclear");
  });
  table.rows.forEach(({ line, ticked }, at) => {
    const row = body.rows[at];
    find("input", HTMLInputElement, row).checked = ticked;
    row.classList.toggle("left-out", !ticked);
    setContent(row.cells[1], ticked ? (result?.(line) ?? []) : [say(WORDS.leftOut)]);
    showWho(row.cells[2], ticked && result ? line : null);
  });
  const unclear = table.columns.filter((role) => role === "unclear").length;
  part("#ignore-rest").hidden = unclear < 2 || unclear === table.columns.length;
}

/** @param {number[]} faulty The lines that keep the list from being saved. The last is scrolled to. */
export function showFaults(faulty) {
  const lines = new Set(faulty);
  for (const row of body.rows) {
    const line = Number(row.dataset.line);
    row.classList.toggle("fault", lines.has(line));
    if (line === faulty.at(-1)) row.scrollIntoView({ block: "center" });
  }
}

/** @param {ListTable} table */
function draw({ columns, rows }) {
  const menus = columns.map((_, at) => {
    const options = Object.entries(ROLES).map(([role, words]) => new Option(say(words), role));
    const menu = make("select", "", ...options);
    menu.setAttribute("aria-label", say(WORDS.column, { n: at + 1 }));
    return menu;
  });
  const headings = [say(WORDS.line), say(WORDS.savedAs), say(WORDS.whoItIs), ...menus];
  head.append(make("tr", "", ...headings.map((heading) => make("th", "", heading))));
  for (const { line, cells } of rows) {
    const tick = Object.assign(make("input", ""), { type: "checkbox", value: String(line) });
    const own = cells.map((cell) => make("td", "", nameTag(cell, "")));
    // A short row fills the table's width, as a line with no separator does.
    own[own.length - 1].colSpan = columns.length - own.length + 1;
    const first = make("td", "", make("label", "", tick, String(line)));
    const row = make("tr", "", first, make("td", "result"), make("td", "who"), ...own);
    row.dataset.line = String(line);
    body.append(row);
  }
  box.hidden = false;
}

function roleMenus() {
  return [...head.querySelectorAll("select")];
}

function chooseRoles() {
  columns = roleMenus().map((menu) => /** @type {Role} */ (menu.value));
  choices.dispatchEvent(new Event("change"));
}

head.addEventListener("change", ({ target }) => {
  if (target instanceof HTMLSelectElement && SOLE_ROLES.includes(target.value)) {
    for (const menu of roleMenus()) if (menu !== target && menu.value === target.value) menu.value = "ignored";
  }
  chooseRoles();
});
body.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  ticks.set(lines[Number(target.value) - 1], target.checked);
  choices.dispatchEvent(new Event("change"));
});
part("#ignore-rest").addEventListener("click", () => {
  for (const menu of roleMenus()) if (menu.value === "unclear") menu.value = "ignored";
  chooseRoles();
});
