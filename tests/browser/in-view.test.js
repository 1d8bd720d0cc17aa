// What matters is in view, on a phone and on the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { letterSize, readAllPages, rewriteBoard, watch } from "./support/board-page.js";
import { sees } from "./support/browser.js";
import { finishMukchiba, guess, ready, rows, startPlaying, tap } from "./support/play-page.js";
import { enterRace, playMukchiba, solveRaceGame, winBaseball } from "./support/players.js";

const PROJECTOR = { viewport: { width: 1024, height: 768 } };

function students(server, count) {
  return Promise.all(Array.from({ length: count }, (_, at) => server.player(`name 학생${at}`)));
}

test("Enter plays the guess after a dialog, and after a click on a button", async (t) => {
  const { page } = await startPlaying(t, { game: "baseball", isMobile: false, hasTouch: false });
  for (const [digits, ...buttons] of [["123", "도움말", "닫기"], ["456", "힌트"]]) {
    await page.keyboard.type(digits);
    await tap(page, ...buttons);
    await page.locator("#grid:focus").waitFor();
    await guess(page, "");
  }
  assert.equal((await rows(page)).length, 2);
});

for (const [width, height] of [[360, 640], [360, 330], [640, 290]]) {
  test(`at ${width}×${height}, no button of a result lies where a hand was`, async (t) => {
    const options = { game: "mukchiba", viewport: { width, height }, reducedMotion: "reduce" };
    const { page } = await startPlaying(t, options);
    const hands = await page.locator("#hands").boundingBox();
    await finishMukchiba(page);
    const actions = await page.locator("#mukchiba .actions").boundingBox();
    assert.ok(actions.y + actions.height <= hands.y || actions.x + actions.width <= hands.x);
  });
}

test("a player's own place comes before those who have none", async (t) => {
  const { page, server } = await startPlaying(t, { flags: ["--seed", "1"], reducedMotion: "reduce" });
  const winTimes = async (player, wins) => {
    while ((await player.send("score")).match(/묵찌빠.*?(\d+)승/)?.[1] !== String(wins)) await playMukchiba(player);
  };
  await Promise.all((await students(server, 10)).map((player) => winTimes(player, 2)));
  const own = await server.player();
  const [code] = /\w{5}-\w{5}/.exec(await own.send("name 까치"));
  await winTimes(own, 1);
  await server.player("name loser", "2", "rock", "menu");
  await page.goto(`${server.url}/#code=${code}`);
  await sees(page, "#name", "까치");
  await ready(page);
  await tap(page, "순위");
  const ranks = await page.locator(".leaders .rank").allTextContents();
  assert.deepEqual(ranks.slice(-2), ["11", "–"]);
});

test("a withdrawn announcement leaves an idle phone", async (t) => {
  const { page, server } = await startPlaying(t);
  await server.api("announce", { text: "조용" });
  await sees(page, "#announcement", "조용");
  const headers = { Authorization: `Bearer ${server.token}` };
  await fetch(`${server.url}/api/announce`, { method: "DELETE", headers });
  await page.locator("#announcement").waitFor({ state: "hidden" });
});

test("a countdown ignores a change of the device's clock", async (t) => {
  const { page, server } = await startPlaying(t);
  await page.clock.install();
  await page.reload();
  await server.api("race", { games: 1, seconds: 600 });
  await sees(page, "#race .clock", /^9:5\d$/);
  await page.clock.setSystemTime(Date.now() + 3_600_000);
  await page.clock.runFor(60_000);
  assert.match(await page.textContent("#race .clock"), /^8:[45]\d$/);
});

/** The pieces of visible text that match `pattern`, and that a browser would translate. */
function translatable(page, pattern) {
  return page.evaluate((pattern) => {
    const shown = [...document.querySelectorAll("body *")].filter((it) => it.offsetParent);
    const texts = shown.filter((it) => it.translate).flatMap((it) => [...it.childNodes]);
    return texts.map((node) => node.nodeValue ?? "").filter((text) => pattern.test(text));
  }, pattern);
}

test("a translation leaves names and digits alone", async (t) => {
  const options = { name: "까치", game: "baseball", guesses: ["789"] };
  const { page, server } = await startPlaying(t, options);
  assert.deepEqual(await translatable(page, /까치|^[7-9SB]$/), []);
  await guess(page, "713");
  await server.api("new-class", {});
  await sees(page, "#who", "까치");
  assert.deepEqual(await translatable(page, /까치/), []);
  await tap(page, "네, 저예요");
  await page.goto(`${server.url}/board`);
  await sees(page, ".name", "까치");
  assert.deepEqual(await translatable(page, /까치|telnet/), []);
});

test("a right-to-left name moves nothing around it", async (t) => {
  const { page, server } = await startPlaying(t, { flags: ["--lang", "en"], name: "דנה" });
  await server.api("new-class", {});
  await sees(page, "#who bdi", "דנה");
  await tap(page, "Yes, that's me");
  await page.click(".game[value=mukchiba]");
  await page.locator("#hands").waitFor();
  await finishMukchiba(page);
  const assertInOrder = async (selector) => {
    await page.locator(selector).first().waitFor();
    const lefts = await page.locator(selector).evaluateAll((all) => all.map((it) => it.offsetLeft));
    assert.deepEqual(lefts, lefts.toSorted((one, other) => one - other));
  };
  await tap(page, "Rankings");
  await assertInOrder(".leaders li > *");
  await page.goto(`${server.url}/board`);
  await assertInOrder("#rankings li > *");
});

test("a race of 20 fills its card, and its dots and bars survive forced colours", async (t) => {
  const { server, page } = await watch(t, [], { ...PROJECTOR, forcedColors: "active" });
  const assertFilled = async (selector) => {
    const colour = (it) => getComputedStyle(it).backgroundColor;
    assert.equal(await page.locator(selector).first().evaluate(colour), "rgb(0, 0, 0)", selector);
  };
  const racers = await students(server, 20);
  await winBaseball(racers[0]);
  await assertFilled(".bar");
  await server.api("race", { games: 3, seconds: 600 });
  await Promise.all(racers.map(enterRace));
  await solveRaceGame(racers[0]);
  await assertFilled(".progress .solved");
  assert.equal(await page.locator("#race li:visible").count(), 20);
  assert.ok((await letterSize(page.locator("#race .name").first())) >= 26);
  const { x, width } = await page.locator("#race li").last().boundingBox();
  assert.ok(x + width > 950);
  await readAllPages(page, ".name");
});

test("a class that only sits the exam gives it the whole board", async (t) => {
  const { page } = await watch(t, [], PROJECTOR);
  const leader = (_, at) => ({ rank: at + 1, name: `학생${at}`, total: 2400 + at, worst: 7 });
  await rewriteBoard(page, ({ exams }) => (exams.leaders = Array.from({ length: 30 }, leader)));
  await sees(page, "#exams", "학생29");
  assert.equal(await page.locator(".card:visible").count(), 1);
  assert.equal(await page.locator("#exams li:visible").count(), 30);
});

test("the board turns back, names its tie-break, and keeps the screen awake", async (t) => {
  const { server, page } = await watch(t, [], PROJECTOR);
  await students(server, 60);
  await page.clock.install();
  await page.addInitScript(() => {
    window.locks = [];
    navigator.wakeLock.request = async (type) => window.locks.push(type);
  });
  await page.reload();
  await sees(page, ".caption", "같으면 다승 순");
  await page.clock.pauseAt(Date.now() + 60_000);
  const shownPage = async () => (await page.locator(".page").first().textContent()).split("/").map(Number);
  const [first, count] = await shownPage();
  let number = first;
  for (const key of ["ArrowLeft", "PageUp", "PageUp", "ArrowLeft"].flatMap((it) => [it, it, it, it])) {
    await page.keyboard.press(key);
    number = number === 1 ? count : number - 1;
    assert.deepEqual(await shownPage(), [number, count]);
  }
  assert.ok(count > 2);
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  assert.deepEqual(await page.evaluate(() => window.locks), ["screen", "screen"]);
});
