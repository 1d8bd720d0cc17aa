// Nobody scrolls a projector: long lists turn pages, and long text gets smaller letters.

import { setText } from "../shared/page.js";

/** The leaders stay on every page of a list that has at least `LINES_TO_PIN` lines. */
const PINNED_ROWS = 3;
const LINES_TO_PIN = 9;
/** The narrowest that a row can be, in heights of a line. */
const ROW_WIDTH = 11;
const LARGEST_ZOOM = 2;
const SHRINK_STEP = 0.94;
const SMALLEST_SCALE = 0.05;

/**
 * Fits what is drawn to the screen.
 * @param {number} turn How many times the pages have been turned.
 */
export function layOut(turn) {
  shrinkToFit("header .fit, .banner .fit");
  for (const box of all(".rows")) showPage(box, turn);
  shrinkToFit("main .fit");
}

/**
 * @param {HTMLElement} box Lists, each with or without a heading. Every line is of one height.
 * @param {number} turn
 */
function showPage(box, turn) {
  const rows = all("li", box);
  const mark = box.parentElement?.querySelector(".page");
  if (rows.length === 0) return;
  show(box, rows);
  const pages = paginate(rows, fill(box, rows, Boolean(mark)));
  const index = mark ? ((turn % pages.length) + pages.length) % pages.length : 0;
  box.classList.toggle("turned", index > 0);
  show(box, pages[index]);
  if (mark) setText(mark, pages.length > 1 ? `${index + 1}/${pages.length}` : "");
}

/**
 * Chooses the columns that give the largest letters with every row on one page. If none do, the
 * letters stay at their smallest, in as many columns as fit.
 * @param {HTMLElement} box
 * @param {HTMLElement[]} rows
 * @param {boolean} mayGrow
 * @returns {number} How many lines a page holds.
 */
function fill(box, rows, mayGrow) {
  for (const property of ["--zoom", "--columns", "--lines"]) box.style.removeProperty(property);
  const style = getComputedStyle(box);
  // On a phone there are no columns: the list is as long as it likes, and scrolls.
  if (!style.getPropertyValue("--columns")) return Infinity;
  const line = rows[0].getBoundingClientRect().height;
  const gap = parseFloat(style.columnGap);
  const widthZoom = (/** @type {number} */ columns) =>
    ((box.clientWidth + gap) / columns - gap) / (line * ROW_WIDTH);
  let best = { columns: 1, zoom: 0 };
  for (let columns = 1; mayGrow && (columns === 1 || widthZoom(columns) >= 1); columns++) {
    const heightZoom = (box.clientHeight - 1) / (line * Math.ceil(lines(rows) / columns));
    const zoom = Math.min(LARGEST_ZOOM, widthZoom(columns), heightZoom);
    if (zoom > best.zoom) best = { columns, zoom };
  }
  const zoom = Math.max(1, best.zoom);
  const height = Math.max(1, Math.floor(box.clientHeight / (line * zoom)));
  // Columns of equal length, where all rows fit.
  const used = Math.min(height, Math.ceil(lines(rows) / best.columns));
  box.style.setProperty("--zoom", String(zoom));
  box.style.setProperty("--columns", String(best.columns));
  box.style.setProperty("--lines", String(used));
  return best.columns * used;
}

/**
 * @param {HTMLElement[]} rows
 * @param {number} capacity In lines.
 */
function paginate(rows, capacity) {
  const leaders = rows.slice(0, capacity < LINES_TO_PIN ? 0 : PINNED_ROWS);
  const pinned = leaders.filter((row) => row.matches("ol:first-of-type > .medal"));
  for (const row of rows) row.classList.toggle("last-pinned", row === pinned[pinned.length - 1]);
  const pages = [[...pinned]];
  for (const row of rows.filter((it) => !pinned.includes(it))) {
    const page = pages[pages.length - 1];
    if (page.length > pinned.length && lines([...page, row]) > capacity) pages.push([...pinned, row]);
    else page.push(row);
  }
  return pages;
}

/**
 * A heading takes a line on each page that has one of its rows.
 * @param {HTMLElement[]} rows
 */
function lines(rows) {
  const headed = rows.map((row) => row.closest("h3 + ol")).filter(Boolean);
  return rows.length + new Set(headed).size;
}

/**
 * @param {HTMLElement} box
 * @param {HTMLElement[]} page
 */
function show(box, page) {
  for (const row of all("li", box)) row.hidden = !page.includes(row);
  for (const heading of all("h3", box)) {
    heading.hidden = !page.some((row) => row.parentElement === heading.nextElementSibling);
  }
}

/**
 * Shrinks each text until it fits its parent, on as many lines as that holds. All are measured
 * and then all are changed, which avoids layout thrashing.
 * @param {string} selector
 */
function shrinkToFit(selector) {
  let texts = all(selector);
  for (let scale = 1; texts.length > 0 && scale > SMALLEST_SCALE; scale *= SHRINK_STEP) {
    for (const text of texts) text.style.setProperty("--scale", String(scale));
    texts = texts.filter(
      (text) =>
        text.scrollWidth > text.clientWidth ||
        text.offsetHeight > (text.parentElement?.clientHeight ?? 0),
    );
  }
}

/**
 * @param {string} selector
 * @param {ParentNode} [root]
 */
function all(selector, root = document) {
  return [...root.querySelectorAll(selector)].filter((it) => it instanceof HTMLElement);
}
