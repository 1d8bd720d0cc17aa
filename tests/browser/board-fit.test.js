// The board shows everything whole, on every projector.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  CLASS,
  letterSize,
  onEveryProjector,
  readAllPages,
  rewriteBoard,
  watch,
} from "./support/board-page.js";
import { assertNoSidewaysScroll, sees } from "./support/browser.js";
import { playMukchiba, winBaseball } from "./support/players.js";

const BASEBALL = "#rankings .card:first-child";
const MUKCHIBA = "#rankings .card:last-child";

test("everyone in a class of 35 appears, whole, on every projector", async (t) => {
  const { server, page } = await watch(t, ["--seed", "1", "--rank-min-wins", "2"]);
  const play = async (name, games, mode = "ko") => {
    const player = await server.player(`name ${name}`, mode);
    for (let game = 0; game < games; game++) {
      await winBaseball(player);
      await playMukchiba(player);
    }
    return player;
  };
  // 22 have a rank, 10 are short of one, and 3 have only taken a name.
  const games = (index) => (index < 22 ? 2 : index < 32 ? 1 : 0);
  const students = await Promise.all(CLASS.map((name, index) => play(name, games(index))));
  await play("solver", 2, "json");
  for (const student of students.slice(0, 2)) await winBaseball(student, "hint");
  await sees(page, "#finished", /^114$/);

  await onEveryProjector(page, async (where) => {
    const names = await readAllPages(page, `${BASEBALL} .name`, where);
    assert.deepEqual(names.sort(), [...CLASS, "solver"].sort(), where);
    assert.equal(await page.locator("#feed mark:visible").count(), 2, where);
  });
  assert.equal((await readAllPages(page, `${MUKCHIBA} .name`)).length, 33);

  await page.setViewportSize({ width: 360, height: 640 });
  await page.locator(`${BASEBALL} li:visible`).nth(35).waitFor();
  assert.equal(await page.locator(`${BASEBALL} li:visible`).last().getAttribute("class"), "medal");
  await sees(page, `${BASEBALL} ol:last-child.scripts`, "solver");
  await assertNoSidewaysScroll(page);
});

test("pages turn by themselves, keep the leaders, and count those left out", async (t) => {
  const { server, page } = await watch(t, ["--seed", "1", "--rank-min-wins", "1"]);
  await winBaseball(await server.player("name leader"));
  await winBaseball(await server.player("name solver", "json"));
  await Promise.all(Array.from({ length: 67 }, (_, index) => server.player(`name 학생${index}`)));
  await page.locator(".left-out", { hasText: "그 밖에 7명" }).waitFor({ state: "attached" });
  await page.clock.install();
  await page.reload();
  await sees(page, `${BASEBALL} .page`, /^1\//);
  assert.ok(await page.locator(`${BASEBALL} .scripts li`).isHidden(), "people come first");
  await page.clock.fastForward(6000);
  await sees(page, `${BASEBALL} .page`, /^2\//);
  assert.match(await page.locator(`${BASEBALL} li:visible`).first().textContent(), /^1leader/);
  assert.ok((await readAllPages(page, ".left-out")).includes("그 밖에 7명"));
});

test("a long host name, label and announcement stay legible", async (t) => {
  const host = "computer-lab-3-teacher.science.sample-middle-school.example";
  const { server, page } = await watch(t, ["--public-host", host]);
  const [label, text] = ["2학년 3반 정보 수업", "5분 뒤에 경주를 시작합니다.".repeat(20).slice(0, 300)];
  await server.api("new-class", { label });
  await server.api("announce", { text });
  await sees(page, "#announcement", text);
  await sees(page, "#label", label);
  await sees(page, "#url", `http://${host}:${server.webPort}/`);
  await onEveryProjector(page, async (where) => {
    await readAllPages(page, "#url", where);
    assert.ok((await letterSize(page.locator("#url"))) >= 20, where);
    assert.ok((await letterSize(page.locator("#announcement p"))) >= 15, where);
  });
  await server.api("new-class", { label: "<i>4반</i>" });
  await sees(page, "#label", "<i>4반</i>");
  assert.ok(await page.locator("#announcement").isHidden());
});

test("in a five-game race and its result, each long name keeps to one line", async (t) => {
  const { server, page } = await watch(t);
  await server.api("race", { games: 5, seconds: 600 });
  const figures = { league: "people", solved: 5, guesses: 128, seconds: 599 };
  const standings = CLASS.map((name, at) => ({ ...figures, name, rank: at + 1 }));
  await rewriteBoard(page, ({ race }) => Object.assign(race, { standings, entrants: CLASS.length }));
  const assertOneLineEach = async (where) => {
    await readAllPages(page, ".name", where);
    const wrapped = await page.locator("#race .rows .name:visible").evaluateAll((names) => {
      const lines = (name) => name.offsetHeight / parseFloat(getComputedStyle(name).fontSize);
      return names.filter((name) => lines(name) > 1.5).map((name) => name.textContent);
    });
    assert.deepEqual(wrapped, [], where);
  };
  await sees(page, "#race .rows", CLASS[0]);
  await onEveryProjector(page, assertOneLineEach);
  await server.api("race/end", {});
  await sees(page, "#podium", CLASS[0]);
  await onEveryProjector(page, assertOneLineEach);
});

test("the histogram's legend is clear of every bar and its number", async (t) => {
  const { page } = await watch(t);
  const counts = Array(10).fill(40);
  await rewriteBoard(page, (board) => (board.histogram = { people: counts, scripts: counts }));
  await sees(page, ".legend", "스크립트");
  await onEveryProjector(page, async (where) => {
    const overlapping = await page.locator(".bar, .bar span").evaluateAll((all) => {
      const legend = document.querySelector(".legend").getBoundingClientRect();
      const boxes = all.map((element) => element.getBoundingClientRect());
      return boxes.filter((box) => box.top < legend.bottom - 1 && box.bottom > legend.top + 1).length;
    });
    assert.equal(overlapping, 0, where);
  });
});
