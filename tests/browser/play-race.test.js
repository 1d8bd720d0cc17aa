// A race on the play page.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, sees } from "./support/browser.js";
import {
  joinInNewBrowser,
  rows,
  slots,
  solve,
  startGame,
  startPlaying,
  takeName,
  tap,
} from "./support/play-page.js";
import { startServer } from "./support/server.js";

test("a race invites, counts down, survives a reload, and ends with a place", async (t) => {
  const options = { name: "까치", game: "baseball", guesses: ["123"] };
  const { page, server } = await startPlaying(t, options);
  await tap(page, "9");
  const rival = await server.player("name 곰");
  await server.api("race", { games: 2, seconds: 600 });
  await rival.send("race");
  await sees(page, "#invitation .clock", /^9:5\d$/);
  await tap(page, "참가");
  await sees(page, "#question", "기록에 남지 않습니다");
  await tap(page, "참가");
  await sees(page, "#baseball h1", "경주 1/2");
  assert.deepEqual(
    [await rows(page), await slots(page), await button(page, "힌트").count()],
    [[], "", 0],
  );

  const first = await solve(page);
  await sees(page, "#note", `${first.at(-1)} 정답!`);
  const received = [];
  page.on("websocket", (socket) =>
    socket.on("framereceived", ({ payload }) => received.push(JSON.parse(payload))),
  );
  await page.reload();
  await sees(page, "#baseball h1", "경주 2/2");
  await sees(page, "#baseball .clock", /^\d:\d\d$/);
  await tap(page, "처음으로");
  await sees(page, "#question", "다시 참가할 수 없습니다");
  await tap(page, "취소");
  const second = await solve(page);
  await sees(page, "#race", "현재 1위");
  assert.ok(received.length > second.length);
  assert.deepEqual(
    received.flatMap(({ race, screen }) => [...race.secrets, ...(screen.secret ?? [])]),
    [],
  );

  await server.api("race/end", {});
  await sees(page, "#race .place", /^1위$/);
  await sees(page, "#race", `2판 중 2판 성공 · ${first.length + second.length}번`);
  assert.deepEqual(await page.locator("#race .tiles").allTextContents(), [
    first.at(-1),
    second.at(-1),
  ]);
});

test("whoever has no name at the start sees why they cannot race, in a game too", async (t) => {
  const server = await startServer(t);
  await server.api("race", { games: 1, seconds: 600 });
  const page = await joinInNewBrowser(server);
  await sees(page, "#race", "시작되기 전에 이름을 정한 사람만");
  await takeName(page, "지각생");
  await sees(page, "#race", "시작되기 전에 이름을 정한 사람만");
  await startGame(page, "baseball");
  await sees(page, "#invitation", "시작되기 전에 이름을 정한 사람만");
  assert.equal(await button(page, "참가").count(), 0);
});

test("a race's card is true of one who left, and of one whom the end stopped", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치" });
  await server.api("race", { games: 2, seconds: 600 });
  await tap(page, "참가", "처음으로", "그만두기");
  await sees(page, "#race", /그만두었습니다[^]*맞힌 판이 없습니다/);
  assert.doesNotMatch(await page.innerText("#race"), /0번/);

  await server.api("race/end", {});
  await server.api("race", { games: 2, seconds: 600 });
  await tap(page, "참가");
  await solve(page);
  await sees(page, "#note", "다음 판");
  await tap(page, "처음으로");
  await server.api("race/end", {});
  await sees(page, "#race", "2판 중 1판 성공");
  assert.equal(await page.locator("dialog[open], #note:visible").count(), 0);
});

test("the question about joining ends with the race", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치", game: "baseball", guesses: ["123"] });
  await server.api("race", { games: 1, seconds: 600 });
  await tap(page, "참가");
  await sees(page, "#question", "경주에 참가할까요?");
  await server.api("race/end", {});
  await page.locator("#question").waitFor({ state: "hidden" });
  assert.equal((await rows(page)).length, 1);
});
