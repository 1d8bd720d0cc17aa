// The dialogue so far, drawn like a terminal and kept across a reload.

import { find, make } from "./page.js";
import { recall, remember } from "./storage.js";

/**
 * @typedef {object} Line
 * @property {string} text
 * @property {string} [typed] What the player answered, if `text` is a prompt.
 * @property {boolean} [note] Whether the page says this, not the server.
 */

const MAX_LINES = 500;
/** Runs of Hangul and other characters that take two columns of a terminal. */
const WIDE = /([\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\uff01-\uff60]+)/;
/** An indented line with a gap in it, split before its last cell. */
const ROW = /^( +\S.* {2})(\S.*)$/;
/** An indented line this long is a row too, whose name has filled the gap. */
const ROW_COLUMNS = 26;

const view = find("#transcript", HTMLElement);
const list = find("#lines", HTMLElement);
const prompt = find("#prompt", HTMLElement);

/** @type {Line[]} */
let lines = [];

/** Brings back what was on the screen before a reload: a player needs their earlier guesses. */
export function restore() {
  try {
    add(JSON.parse(recall("transcript") ?? "[]"));
  } catch {
    clear();
  }
  // The keypad and the phone's keyboard take height, which would hide the newest lines.
  new ResizeObserver(scrollToEnd).observe(view);
}

/**
 * Adds text from the server. Whatever follows its last line end is the new prompt.
 * @param {string} text
 */
export function write(text) {
  const parts = text.split("\r\n");
  prompt.textContent = parts.pop() ?? "";
  add(parts.filter(Boolean).map((part) => ({ text: part })));
}

/**
 * Shows what the player sent, since the server never echoes.
 * @param {string} typed
 */
export function echo(typed) {
  const text = prompt.textContent || ">";
  prompt.textContent = "";
  add([{ text, typed }]);
}

/** @param {string} text */
export function note(text) {
  add([{ text, note: true }]);
}

export function clear() {
  lines = [];
  list.replaceChildren();
  prompt.textContent = "";
  remember("transcript", null);
}

/** @param {Line[]} added */
function add(added) {
  lines = [...lines, ...added].slice(-MAX_LINES);
  list.append(...added.map(draw));
  while (list.childElementCount > MAX_LINES) list.firstElementChild?.remove();
  remember("transcript", JSON.stringify(lines));
  scrollToEnd();
}

function scrollToEnd() {
  view.scrollTop = view.scrollHeight;
}

/** @param {Line} line */
function draw({ text, typed, note }) {
  if (note) return make("p", "note", text);
  if (typed !== undefined) return make("p", "echo", text, make("kbd", "", typed));
  if (text.startsWith("[ERROR] ")) return make("p", "error", text);
  if (text.startsWith("[NOTICE] ")) return make("p", "notice", text);
  const [, cells, last] = ROW.exec(text) ?? [];
  if (cells) return make("p", "row", aligned(cells), sized("last", last));
  if (text.startsWith(" ") && columns(text) > ROW_COLUMNS) return make("p", "row", aligned(text));
  return make("p", "", text);
}

/**
 * Text in which every character stands in its terminal column.
 * @param {string} text
 */
function aligned(text) {
  const runs = text.split(WIDE).map((run) => (WIDE.test(run) ? sized("wide", run) : run));
  return make("span", "", ...runs);
}

/**
 * @param {string} className
 * @param {string} text
 */
function sized(className, text) {
  const span = make("span", className, text);
  span.style.setProperty("--columns", `${columns(text)}ch`);
  return span;
}

/** @param {string} text */
function columns(text) {
  return [...text].reduce((sum, character) => sum + (WIDE.test(character) ? 2 : 1), 0);
}
