// Races and exams on the board.

import assert from "node:assert/strict";
import { test } from "node:test";
import { CLASS, onEveryProjector, readAllPages, rewriteBoard, watch } from "./support/board-page.js";
import { assertNoSidewaysScroll, sees } from "./support/browser.js";
import { enterRace, findSecret, playMukchiba, readClue, solveRaceGame, winBaseball } from "./support/players.js";

test("a race of 35 takes the screen, ends on a podium, and gives the screen back", async (t) => {
  const { server, page } = await watch(t);
  const students = await Promise.all(CLASS.map((name) => server.player(`name ${name}`)));
  const script = await server.player("name solver", "json");
  await server.api("race", { games: 5, seconds: 600 });
  await sees(page, "#invitation", "경주 1 · 5문제");
  await sees(page, "#time-left", /^9:5\d$/);
  await sees(page, "#url", server.url);
  assert.ok(await page.locator("#everyday").isHidden());

  const solve = async (player, games) => {
    await enterRace(player);
    const found = [];
    while (found.length < games) found.push((await solveRaceGame(player)).at(-1));
    return found;
  };
  await Promise.all(students.map((student, index) => solve(student, Math.max(0, 4 - index))));
  const secrets = await solve(script, 5);
  await page.locator("#race .scripts .solved").nth(4).waitFor();
  const everyone = CLASS.toSorted();
  await onEveryProjector(page, async (where) => {
    assert.deepEqual((await readAllPages(page, "#race .people .name", where)).sort(), everyone);
    await sees(page, "#race .card:last-child .scripts li", /^1solver/);
  });
  assert.equal(await page.locator("#secrets").count(), 0);

  await server.api("race/end", {});
  await sees(page, "#race h2", "경주 1 결과");
  assert.deepEqual(await page.locator("#podium .name").allTextContents(), CLASS.slice(0, 3));
  assert.deepEqual(await page.locator("#secrets b").allTextContents(), secrets);
  await onEveryProjector(page, async (where) => {
    assert.deepEqual((await readAllPages(page, "#race .people .name", where)).sort(), everyone);
  });
  await page.setViewportSize({ width: 360, height: 640 });
  await assertNoSidewaysScroll(page);

  await rewriteBoard(page, ({ race }) => (race.seconds_since_end += 120));
  await page.locator("#everyday").waitFor();
  assert.ok(await page.locator("#race").isHidden());
});

test("a race that nobody solves runs out, and a podium lasts through restarts", async (t) => {
  const { server, page } = await watch(t, [], { expected: /net::ERR_/ });
  await server.api("race", { games: 1, seconds: 1 });
  await sees(page, "#race", "시상대에 오른 사람이 없습니다");
  await sees(page, "#secrets b", /^\d{3}$/);
  const player = await server.player("name Ada");
  await server.api("race", { games: 2, seconds: 600 });
  await enterRace(player);
  await solveRaceGame(player);
  // The first restart ends the race, and the second comes while its result is shown.
  for (let restarts = 0; restarts < 2; restarts++) {
    await server.stop("SIGTERM");
    await server.start();
    await page.reload();
    await sees(page, "#podium", "Ada");
  }
});

test("a person who solves nothing has no figures, and leaves the podium to the scripts", async (t) => {
  const { server, page } = await watch(t);
  const [idle, bot] = [await server.player("name idle"), await server.player("name bot", "json")];
  await server.api("race", { games: 1, seconds: 600 });
  await Promise.all([idle, bot].map(enterRace));
  await solveRaceGame(bot);
  await server.api("race/end", {});
  await sees(page, "#podium", "bot");
  await sees(page, "#race .rows .people li", /^–idle$/);
});

test("each name's best exam stands beside the optimum", async (t) => {
  const { server, page } = await watch(t, ["--max-lines-per-sec", "0"]);
  assert.ok(await page.locator("#exams").isHidden());
  const solver = await server.player(`name ${CLASS[1]}`, "json", "exam");
  for (let game = 0; game < 504; game++) {
    await findSecret((guess) => solver.send(guess).then(readClue));
  }
  await sees(page, "#exams li", `1${CLASS[1]}+1132,450`);
  await sees(page, "#exams .caption", "최적은 2,337");
  await onEveryProjector(page, async (where) => {
    assert.deepEqual(await readAllPages(page, "#exams .name", where), [CLASS[1]]);
  });

  const player = await server.player("name Ada");
  await winBaseball(player);
  await playMukchiba(player);
  await sees(page, "aside #exams", CLASS[1]);
  await onEveryProjector(page, async (where) => {
    const cards = await readAllPages(page, "aside h2", where);
    assert.equal(cards.length, 3, "the feed and the histogram take turns under the exam");
  });
});

test("a section's board points to the slips, and shows nothing of a student's exam", async (t) => {
  const { server, page } = await watch(t, ["--max-lines-per-sec", "0"]);
  const { section, students } = await server.api("sections", { label: "3반", list: "1 김민수\n2 이서연" });
  await server.api("new-class", { section });
  await sees(page, "#title", "쪽지");
  assert.doesNotMatch(await page.innerText("body"), /이름을 정/);
  const solver = await server.player("json", `resume ${students[0].code}`, "exam");
  for (let game = 0; game < 504; game++) {
    await findSecret((guess) => solver.send(guess).then(readClue));
  }
  // Once she is drawn, the board is from after the exam.
  await server.player(`resume ${students[1].code}`);
  await sees(page, ".newcomers", "이서연");
  assert.deepEqual(await page.locator(".newcomers .name").allTextContents(), ["김민수", "이서연"]);
  assert.ok(await page.locator("#exams").isHidden());
});
