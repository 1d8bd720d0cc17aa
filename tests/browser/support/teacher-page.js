// Driving the teacher's page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { button, newProfile, open, sees } from "./browser.js";
import { seeded } from "./seed.js";
import { startServer } from "./server.js";

/** 1366 by 768, less the browser's own bars. */
export const LAPTOP = { viewport: { width: 1366, height: 650 } };

export async function signIn(page, token) {
  await page.getByLabel("선생님 토큰").fill(token);
  await button(page, "들어가기").click();
}

export async function openTeacher(profile, server) {
  const page = await open(profile, `${server.url}/teacher`);
  await signIn(page, server.token);
  await page.locator("#room").waitFor();
  return page;
}

export function tile(page, name) {
  return page.locator("#players button", { has: page.getByText(name, { exact: true }) });
}

/** Waits until the list holds exactly these names, in any order. */
export function lists(page, ...names) {
  return page.waitForFunction((wanted) => {
    const shown = [...document.querySelectorAll("#players .name")].map((it) => it.textContent);
    return shown.sort().join("\n") === wanted.sort().join("\n");
  }, names);
}

/** A signed-in page, and 까치 one guess into a game. */
export async function teach(t, { flags = [], ...options } = {}) {
  const profile = await newProfile(options);
  const server = await startServer(t, "--secret", "713", ...seeded(flags));
  const player = await server.player("name 까치", "1", "123");
  const page = await openTeacher(profile, server);
  await sees(page, "#players li", "까치숫자 야구 1수");
  return { server, page, player };
}

/** Answers the question that is open, and waits until it has gone. */
export async function answer(page, text) {
  if (text !== undefined) await page.fill("#question form > input", text);
  await page.click("#confirm");
  await page.locator("#question").waitFor({ state: "hidden" });
}

export async function startClass(page, label) {
  await button(page, "새 수업").click();
  await answer(page, label);
  await sees(page, "#class", label);
}

/** Presses a button in the row of the section `label`. */
export async function pressFor(page, label, name) {
  if (await page.isHidden("#sections")) await page.click("#open-sections");
  await button(page.getByRole("group", { name: label, exact: true }), name).click();
  // The grades open once their dates have come.
  if (["성적", "Grades"].includes(name)) await page.locator("#grades").waitFor();
}

export async function closeAll(page) {
  // Esc keeps a pasted list.
  if (await page.isVisible("#list")) await page.click("#list .close");
  while ((await page.locator("dialog[open]").count()) > 0) await page.keyboard.press("Escape");
}

/** Pastes a list, and presses Preview. */
export async function pasteList(page, label, list) {
  if (await page.isHidden("#sections")) await page.click("#open-sections");
  await page.click("#paste-list");
  await page.fill("#list-label", label);
  await page.fill("#list-text", list);
  await page.click("#preview-list");
}

/** The preview's menu that says who the list's `line` is. */
export function whoMenu(page, line) {
  return page.locator(`#list-table select[data-line="${line}"]`);
}

/** Says who the list's `line` is: the first choice that shows `text`. */
export async function answerLine(page, line, text) {
  const menu = whoMenu(page, line);
  await menu.focus();
  await menu.selectOption(await menu.locator("option", { hasText: text }).first().getAttribute("value"));
}

/** Chooses the listed student whose row shows `text`. */
export function pick(page, text) {
  return page.locator("#candidates button", { hasText: text }).click();
}

/** Waits until the register's cell of a student and a day, as in `3월 2일`, says `mark`. Gives the cell. */
export async function markOf(page, student, day, mark) {
  const cell = page.locator(`#register-grid [aria-label^="${student}, ${day} "][aria-label$=": ${mark}"]:not(.saving)`);
  await cell.waitFor();
  return cell;
}

/** Opens the hours of one of the register's days, as in `3월 2일`. */
export function openDay(page, day) {
  return page.click(`#register-grid thead [aria-label^="${day} "]`);
}

/** Fills in the day that is open, and saves it. */
export async function saveHours(page, from, to) {
  await page.fill("#day-from", from);
  await page.fill("#day-to", to);
  await page.click("#save-day");
  await page.locator("#day").waitFor({ state: "hidden" });
}

/** The texts of the cells of the table in `selector`. */
export async function cells(page, selector) {
  await page.locator(`${selector} table`).waitFor();
  return page
    .locator(`${selector} tbody tr`)
    .evaluateAll((rows) => rows.map((row) => [...row.cells].map((it) => it.textContent)));
}

/** Agrees to see the slips, and gives each one's lines. */
export async function readSlips(page) {
  await button(page, "쪽지 보기").click();
  await page.locator("#slips").waitFor();
  const slips = await page
    .locator("#slip-sheet li")
    .evaluateAll((all) => all.map((it) => [...it.querySelectorAll("p")].map((p) => p.textContent)));
  return slips.map(([heading, name, code, url, telnet]) => ({ heading, name, code, url, telnet }));
}

/** Chromium silently drops a tab's eleventh download in a second, which a fast machine reaches. */
const DOWNLOADS_PER_TAB = 10;
const downloadCounts = new WeakMap();

/** Presses a button that downloads, and gives the file's name and bytes. */
export async function fileFrom(page, name) {
  downloadCounts.set(page, (downloadCounts.get(page) ?? 0) + 1);
  assert.ok(downloadCounts.get(page) <= DOWNLOADS_PER_TAB, "too many downloads: use another tab");
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name }).click(),
  ]);
  await sees(page, "dialog[open] [role=status]", file.suggestedFilename());
  return { name: file.suggestedFilename(), bytes: await readFile(await file.path()) };
}

/** A CSV file's rows, by heading. */
export function csvRows(bytes) {
  const csv = bytes.toString();
  assert.ok(csv.startsWith("\ufeff"), "the byte-order mark survives");
  assert.ok(!csv.includes('"'), "no cell of these tests needs quotes");
  const [headings, ...rows] = csv
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  return rows.map((row) => Object.fromEntries(row.map((cell, at) => [headings[at], cell])));
}

/** Downloads a sheet of the class `which`, and gives the file's name and its rows. */
export async function download(page, sheet, which) {
  await page.click("#open-downloads");
  await page.locator("#which-class option").first().waitFor({ state: "attached" });
  if (which) await page.selectOption("#which-class", String(which));
  const { name, bytes } = await fileFrom(page, sheet);
  await page.keyboard.press("Escape");
  return { name, rows: csvRows(bytes) };
}
