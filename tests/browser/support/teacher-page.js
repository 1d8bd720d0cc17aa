// Driving the teacher's page.

import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { button, open, sees } from "./browser.js";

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

/** Answers the question that is open, and waits until it has gone. */
export async function answer(page, text) {
  if (text !== undefined) await page.fill("#question input", text);
  await page.click("#confirm");
  await page.locator("#question").waitFor({ state: "hidden" });
}

export async function startClass(page, label) {
  await button(page, "새 수업").click();
  await answer(page, label);
  await sees(page, "#class", label);
}

/** Downloads a sheet of the class `which`, and gives the file's name and its rows by heading. */
export async function download(page, sheet, which) {
  await page.click("#open-downloads");
  await page.locator("#which-class option").first().waitFor({ state: "attached" });
  if (which) await page.selectOption("#which-class", String(which));
  const [file] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: sheet }).click(),
  ]);
  await sees(page, "#download-note", file.suggestedFilename());
  await page.keyboard.press("Escape");
  const csv = await readFile(await file.path(), "utf8");
  assert.ok(csv.startsWith("\ufeff"), "the byte-order mark survives");
  assert.ok(!csv.includes('"'), "no cell of these tests needs quotes");
  const [headings, ...rows] = csv
    .trim()
    .split("\r\n")
    .map((line) => line.split(","));
  const byHeading = (cells) => Object.fromEntries(cells.map((cell, at) => [headings[at], cell]));
  return { name: file.suggestedFilename(), rows: rows.map(byHeading) };
}
