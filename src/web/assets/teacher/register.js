// A section's register: who was present on each day, and the teacher's last word on it.

import { say } from "../shared/language.js";
import { find, make, part, setText } from "../shared/page.js";
import * as api from "./api.js";
import { dayName } from "./days.js";
import { attempt, openDialog, showError, showFailure } from "./dialog.js";
import { gatheringNotice, latestFirst } from "./gatherings.js";
import { listLine } from "./phrases.js";
import { askAboutDay, askForNewDay } from "./register-day.js";
import * as grid from "./register-grid.js";
import { REGISTER_WORDS as WORDS } from "./register-words.js";
import { searchFor } from "./search.js";
import { openStudentById } from "./student.js";
import { WORDS as PAGE_WORDS } from "./words.js";

/** @import { Cell } from "./register-grid.js" */
/** @import { Register, SectionName } from "./types.js" */

/** A school's section fits one page, and a browser stays quick with a hundred days of them. */
const PAGE_ROWS = 50;

const dialog = find("#register", HTMLDialogElement);
const search = find("#register-search", HTMLInputElement);
const previousPage = find("#previous-page", HTMLButtonElement);
const nextPage = find("#next-page", HTMLButtonElement);

let section = 0;
/** @type {Register | null} */
let register = null;
let page = 0;
/** @type {Cell | null} The one that had the focus last, which the buttons below the grid act on. */
let chosen = null;
/** @type {Set<string>} The cells whose new mark the server has yet to confirm. */
const saving = new Set();
/** @type {Promise<void> | null} */
let loading = null;
/** Whether something has changed since the latest request for the register was sent. */
let isStale = false;

/** @param {SectionName} opened */
export function openRegister(opened) {
  clear();
  section = opened.section;
  setText(part("#register-title bdi"), opened.label);
  openDialog(dialog);
  load();
}

/** One request is out at a time, however fast the teacher clicks. It ends when the grid is current. */
function load() {
  isStale = true;
  loading ??= fetchUntilCurrent().finally(() => (loading = null));
  return loading;
}

async function fetchUntilCurrent() {
  while (isStale && dialog.open) {
    isStale = false;
    try {
      const fetched = await api.register(section);
      if (!isStale && dialog.open) show(fetched);
    } catch (failure) {
      if (!isStale) showError(dialog, api.explain(failure));
    }
  }
}

/** @param {Register} fetched */
function show(fetched) {
  const isFirst = register === null;
  register = fetched;
  const notices = latestFirst(fetched.gatherings).map((it) => gatheringNotice(it, (decide) => attempt(dialog, decide)));
  part("#register-gatherings").replaceChildren(...notices);
  const restorers = fetched.removed_days.map(restoreButton);
  const removed = restorers.length > 0 ? [make("span", "muted", say(WORDS.removedDays)), ...restorers] : [];
  part("#removed-days").replaceChildren(...removed);
  draw();
  if (isFirst) grid.scrollToLatestDay();
}

/** @param {string} day */
function restoreButton(day) {
  const button = make("button", "", say(WORDS.restoreDay, { day: dayName(day) }));
  button.addEventListener("click", () => attempt(dialog, () => restore(day)));
  return button;
}

/**
 * A day that had no class comes back as its gathering's notice, or else needs its hours again.
 * @param {string} day
 */
async function restore(day) {
  await api.resetDay(section, day);
  await loading;
  if (!register || register.days.includes(day) || register.removed_days.includes(day)) return;
  if (register.gatherings.every((it) => it.day !== day)) askForNewDay(register, day);
}

function draw() {
  if (!register) return;
  const matches = searchFor(search.value);
  const found = everyone(register).filter((it) => matches(`${listLine(it)} ${it.shown_as ?? ""}`));
  const pages = Math.ceil(found.length / PAGE_ROWS);
  page = Math.max(0, Math.min(page, pages - 1));
  const first = page * PAGE_ROWS;
  const rows = found.slice(first, first + PAGE_ROWS);
  grid.showGrid(register, rows, (cell) => saving.has(key(cell)));

  part("#register-pages").hidden = pages < 2;
  setText(part("#register-pages span"), say(WORDS.pageOf, { first: first + 1, last: first + rows.length, n: found.length }));
  previousPage.disabled = page === 0;
  nextPage.disabled = page >= pages - 1;
  let note = "";
  if (register.days.length === 0) note = say(WORDS.noDays);
  else if (found.length === 0) note = say(PAGE_WORDS.noMatch);
  setText(part("#register-note"), note);
  if (!rows.some(({ player }) => player === chosen?.player)) chosen = null;
  drawChosen();
}

function drawChosen() {
  const found = chosen && lookUp(chosen);
  part("#chosen-cell").hidden = !found;
  part("#register-help").hidden = Boolean(found);
  if (!found) return;
  const { row, at, day } = found;
  const mark = grid.markText(row.marks[at], row.by_hand[at]);
  setText(part("#chosen-cell span"), `${listLine(row)}, ${dayName(day)}: ${mark}`);
}

/** @param {Register} register */
function everyone({ students, former }) {
  return [...students, ...former];
}

/** @param {Cell} cell */
function key({ player, day }) {
  return `${section} ${player} ${day}`;
}

/**
 * A mark's row and its index there. A heading has none.
 * @param {Cell} cell
 */
function lookUp({ player, day }) {
  if (!register || day === null) return null;
  const row = everyone(register).find((it) => it.player === player);
  const at = register.days.indexOf(day);
  return row && at >= 0 ? { row, at, day } : null;
}

/** @param {Cell} cell */
function press(cell) {
  const found = lookUp(cell);
  if (found) {
    const { row, at } = found;
    setMark(cell, row.by_hand[at] ? null : row.marks[at] !== "present");
  } else if (cell.day !== null && register) {
    askAboutDay(register, cell.day);
  } else if (cell.player !== null) {
    const { player } = cell;
    attempt(dialog, () => openStudentById(player));
  }
}

/**
 * A cell shows its new mark only once the server has it. Other cells can be set meanwhile.
 * @param {Cell} cell
 * @param {boolean | null} present `null` takes the teacher's mark back.
 */
async function setMark(cell, present) {
  const { player, day } = cell;
  const savingKey = key(cell);
  if (player === null || day === null || saving.has(savingKey)) return;
  saving.add(savingKey);
  showError(dialog, "");
  draw();
  try {
    await api.setMark(section, day, player, present);
    // Only the server knows the mark that the teacher's had covered.
    if (present === null) await loading;
    const found = savingKey === key(cell) && lookUp(cell);
    if (found && present !== null) {
      found.row.marks[found.at] = present ? "present" : "absent";
      found.row.by_hand[found.at] = true;
    }
  } catch (failure) {
    showFailure(dialog, failure);
  } finally {
    saving.delete(savingKey);
    draw();
  }
}

/** @param {number} next */
function turnTo(next) {
  page = next;
  draw();
  grid.scrollToFirstRow();
}

function clear() {
  register = null;
  chosen = null;
  page = 0;
  search.value = "";
  grid.clearGrid();
  const filled = ["#register-title bdi", "#register-gatherings", "#removed-days", "#register-note", "#chosen-cell span"];
  for (const selector of filled) part(selector).replaceChildren();
  part("#register-pages").hidden = true;
  drawChosen();
}

grid.onCellPress(press);
grid.onCellFocus((cell) => {
  chosen = cell;
  drawChosen();
});
part("#mark-present").addEventListener("click", () => chosen && setMark(chosen, true));
part("#mark-absent").addEventListener("click", () => chosen && setMark(chosen, false));
part("#take-back").addEventListener("click", () => chosen && setMark(chosen, null));
part("#add-day").addEventListener("click", () => register && askForNewDay(register));
search.addEventListener("input", () => turnTo(0));
previousPage.addEventListener("click", () => turnTo(page - 1));
nextPage.addEventListener("click", () => turnTo(page + 1));
api.changes.addEventListener("change", () => dialog.open && load());
dialog.addEventListener("close", () => dialog.open || clear());
