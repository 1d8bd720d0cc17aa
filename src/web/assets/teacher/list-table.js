// A pasted list as the server has cut it, with a role for each column and a tick for each row.

import { say } from "../shared/language.js";
import { nameTag } from "../shared/names.js";
import { find, make, part, setContent } from "../shared/page.js";
import { LIST_WORDS as WORDS, ROLES } from "./list-words.js";

/** @import { ListTable, Role } from "./types.js" */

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
  if (next[0] !== lines[0]) columns = [];
  lines = next;
  const own = lines.flatMap((line, at) => (ticks.has(line) ? [[at + 1, ticks.get(line)]] : []));
  return { columns, ticks: Object.fromEntries(own) };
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
  box.hidden = part("#ignore-rest").hidden = true;
  head.replaceChildren();
  body.replaceChildren();
}

/**
 * The cells are drawn once for a text, so that a choice moves neither the focus nor the scroll.
 * @param {ListTable} table
 * @param {(line: number) => (Node | string)[]} result What a ticked row is saved as.
 * @param {number | null} [fault] The line that is refused.
 */
export function showTable(table, result, fault = null) {
  if (box.hidden) draw(table);
  roleMenus().forEach((menu, at) => {
    menu.value = table.columns[at];
    menu.classList.toggle("unclear", menu.value === "unclear");
  });
  table.rows.forEach(({ line, ticked }, at) => {
    const row = body.rows[at];
    find("input", HTMLInputElement, row).checked = ticked;
    row.classList.toggle("left-out", !ticked);
    row.classList.toggle("fault", line === fault);
    setContent(row.cells[1], ticked ? result(line) : [say(WORDS.leftOut)]);
    if (line === fault) row.scrollIntoView({ block: "center" });
  });
  const unclear = table.columns.filter((role) => role === "unclear").length;
  part("#ignore-rest").hidden = unclear < 2 || unclear === table.columns.length;
}

/** @param {ListTable} table */
function draw({ columns, rows }) {
  const menus = columns.map((_, at) => {
    const options = Object.entries(ROLES).map(([role, words]) => new Option(say(words), role));
    const menu = make("select", "", ...options);
    menu.setAttribute("aria-label", say(WORDS.column, { n: at + 1 }));
    return menu;
  });
  const headings = [say(WORDS.line), say(WORDS.savedAs), ...menus];
  head.append(make("tr", "", ...headings.map((heading) => make("th", "", heading))));
  for (const { line, cells } of rows) {
    const tick = Object.assign(make("input", ""), { type: "checkbox", value: String(line) });
    const own = cells.map((cell) => make("td", "", nameTag(cell, "")));
    // A short row fills the table's width, as a line with no separator does.
    own[own.length - 1].colSpan = columns.length - own.length + 1;
    const first = make("td", "", make("label", "", tick, String(line)));
    body.append(make("tr", "", first, make("td", "result"), ...own));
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

head.addEventListener("change", chooseRoles);
body.addEventListener("change", ({ target }) => {
  if (!(target instanceof HTMLInputElement)) return;
  ticks.set(lines[Number(target.value) - 1], target.checked);
  choices.dispatchEvent(new Event("change"));
});
part("#ignore-rest").addEventListener("click", () => {
  for (const menu of roleMenus()) if (menu.value === "unclear") menu.value = "ignored";
  chooseRoles();
});
