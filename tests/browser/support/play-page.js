// Driving the play page as a student does: by what its buttons say.

import assert from "node:assert/strict";
import { button, newProfile, open, PHONE, sees } from "./browser.js";
import { fitting, SECRETS } from "./players.js";
import { seeded } from "./seed.js";
import { startServer } from "./server.js";

export const FIXED_SECRET = ["--secret", "713"];
export const CODE = /\w{5}-\w{5}/;
export const FAILED_SOCKET = /^WebSocket connection to .* failed|^Failed to load resource: net::ERR_/;

/**
 * A server, whose secret is 713 unless there are `flags`, and a phone that has joined it. The phone
 * takes the `name`, starts the `game` and makes the `guesses`, if given. Other options are its own.
 */
export async function startPlaying(t, options = {}) {
  const { flags = FIXED_SECRET, name, game, guesses = [], ...phone } = options;
  const profile = await newProfile({ ...PHONE, ...phone });
  const server = await startServer(t, ...seeded(flags));
  const page = await join(profile, server.url);
  if (name) await takeName(page, name);
  if (game) await startGame(page, game);
  await guess(page, ...guesses);
  return { server, profile, page };
}

export async function join(profile, url) {
  const page = await open(profile, url);
  await ready(page);
  return page;
}

export async function joinInNewBrowser(server) {
  return join(await newProfile(), server.url);
}

export async function reload(page) {
  await page.reload();
  await ready(page);
}

/** Waits until the page is connected, and awaits no answer from the server. */
export function ready(page) {
  return page.locator("main[aria-busy=false]").waitFor();
}

/** Presses each button, in the topmost dialog if one is open, and waits for any answer. */
export async function tap(page, ...names) {
  for (const name of names) {
    const dialogs = page.locator("dialog[open]");
    await button((await dialogs.count()) > 0 ? dialogs.last() : page, name).click();
    await ready(page);
  }
}

export async function startGame(page, game) {
  await page.click(`.game[value=${game}]`);
  await page.locator(`#${game}`).waitFor();
}

export async function guess(page, ...guesses) {
  for (const digits of guesses) {
    await page.keyboard.type(`${digits}\n`);
    await ready(page);
  }
}

/** Opens the name dialog, and saves `name` in it. */
export async function submitName(page, name) {
  if (!(await page.isVisible("#naming"))) await page.click("#name");
  await page.fill("#new-name", name);
  await page.click("#name-form button");
}

export async function takeName(page, name) {
  await submitName(page, name);
  await page.locator("#naming").waitFor({ state: "hidden" });
  await sees(page, "#name", name);
}

/** The code of the browser's named player. */
export function storedCode(page) {
  return page.evaluate(() => localStorage.getItem("playline.code"));
}

/** Neither the page nor any of its dialogs holds a code. */
export async function assertShowsNoCode(page) {
  assert.doesNotMatch(await page.textContent("#app"), CODE);
  assert.doesNotMatch(await page.textContent("#question"), CODE);
}

/** The guesses on the screen, as a screen reader hears them. */
export function rows(page) {
  return page.locator("#clues .row").evaluateAll((all) => all.map((row) => row.ariaLabel));
}

export function slots(page) {
  return page.textContent("#slots");
}

/** Wins the baseball game on the screen from its marks alone, and gives the guesses. */
export async function solve(page) {
  const made = [];
  let candidates = SECRETS;
  for (;;) {
    const [digits] = candidates;
    await guess(page, digits);
    made.push(digits);
    const row = page.locator("#clues li").nth(made.length - 1);
    const [strikes, balls] = [
      await row.locator(".strike").count(),
      await row.locator(".ball").count(),
    ];
    // A race moves on at once, to an empty grid.
    if (strikes === 3 || !(await row.isVisible())) return made;
    candidates = fitting(candidates, digits, strikes, balls);
  }
}

/** Throws rock until the game on the screen is over, and tells how it ended. */
export async function finishMukchiba(page) {
  while (await page.isVisible("#hands")) {
    await page.click("#hands [value=rock]");
    await ready(page);
  }
  return page.getAttribute("#mukchiba .result", "data-outcome");
}

/** Collects the lines that the page sends from its next connection on. */
export function linesSent(page) {
  const lines = [];
  page.on("websocket", (socket) => {
    socket.on("framesent", ({ payload }) => typeof payload === "string" && lines.push(payload));
  });
  return lines;
}

/**
 * Reloads the page, and from then on follows the answer to each line in `newsByLine` with a notice,
 * as the server does when it has news for a player who has just moved.
 */
export async function followWithNews(page, newsByLine) {
  await page.routeWebSocket("**/ws", (near) => {
    const far = near.connectToServer();
    let line;
    near.onMessage((message) => {
      line = message;
      far.send(message);
    });
    far.onMessage((message) => {
      near.send(message);
      const view = JSON.parse(message);
      const text = newsByLine[line];
      if (view.reply.kind === "notice" || !text) return;
      near.send(JSON.stringify({ ...view, reply: { kind: "notice" }, news: [text, text] }));
    });
  });
  await reload(page);
}
