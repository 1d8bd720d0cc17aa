// The play page when its connection is slow, dies or is refused.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, newProfile, open, sees } from "./support/browser.js";
import {
  assertShowsNoCode,
  CODE,
  FAILED_SOCKET,
  guess,
  join,
  linesSent,
  ready,
  reload,
  rows,
  slots,
  solve,
  startGame,
  startPlaying,
  submitName,
  takeName,
  tap,
} from "./support/play-page.js";
import { enterRace, solveRaceGame } from "./support/players.js";
import { startServer } from "./support/server.js";
import { startWifi } from "./support/wifi.js";

/** Wins, and checks that the server still had the first guess. */
async function finishResumedGame(page) {
  await ready(page);
  await guess(page, "713");
  await sees(page, "#baseball .result", "2번 만에 맞혔습니다");
}

async function beginGame(page) {
  await startGame(page, "baseball");
  await guess(page, "123");
}

/** A page in mid-game, behind Wi-Fi that the test can break, on a clock that it can wind on. */
async function playOverWifi(t, ...flags) {
  const profile = await newProfile({ expected: FAILED_SOCKET });
  await profile.clock.install();
  const server = await startServer(t, "--secret", "713", ...flags);
  const wifi = await startWifi(t, server);
  const page = await join(profile, wifi.url);
  await beginGame(page);
  return { page, wifi, server };
}

/** Winds the clock on until the page has given up its WebSocket, and any idle HTTP connection. */
async function outwaitDeadSockets(page) {
  await page.clock.fastForward(6000);
  const isBack = () => page.locator("#connection").waitFor({ state: "hidden", timeout: 1500 });
  for (let tries = 0; tries < 8 && !(await isBack().then(() => true, () => false)); tries++) {
    await page.clock.fastForward(8000);
  }
}

/** Gives the page every cue to reconnect, and a minute to do it in. */
async function assertStaysAway(page) {
  await button(page, "다시 접속").waitFor();
  await page.evaluate(() => {
    window.attempts = 0;
    window.WebSocket = new Proxy(WebSocket, {
      construct: (target, args) => (window.attempts++, new target(...args)),
    });
    dispatchEvent(new Event("online"));
    document.dispatchEvent(new Event("visibilitychange"));
  });
  await page.clock.runFor(60_000);
  assert.equal(await page.evaluate(() => window.attempts), 0);
}

test("a guest's game survives a reload, and the code is never shown", async (t) => {
  const { page } = await startPlaying(t);
  await beginGame(page);
  await page.reload();
  await finishResumedGame(page);
  assert.doesNotMatch(await page.innerText("body"), CODE);
});

test("on slow Wi-Fi a guess waits, and counts once", async (t) => {
  const { page, wifi } = await playOverWifi(t);
  const release = wifi.holdReplies();
  await page.keyboard.type("456\n\n");
  await button(page, "확인").click();
  await sees(page, "#remark", "기다리는 중");
  release();
  await ready(page);
  await guess(page, "713");
  await sees(page, "#baseball .result", "3번 만에");
});

test("keys that are typed while a guess is out are played in their order", async (t) => {
  const { page, wifi } = await playOverWifi(t);
  const release = wifi.holdReplies();
  await page.keyboard.type("456\n789\n24");
  await page.keyboard.press("Backspace");
  await button(page, "5").click();
  release();
  await sees(page, "#slots", "25");
  assert.deepEqual((await rows(page)).map((row) => row.slice(0, 5)), ["1 2 3", "4 5 6", "7 8 9"]);
});

test("keys that are typed after a winning guess do not reach the next game", async (t) => {
  const { page, wifi } = await playOverWifi(t);
  const lines = linesSent(page);
  await reload(page);
  const release = wifi.holdReplies();
  await page.keyboard.type("713\n456\n7");
  release();
  await tap(page, "한 판 더");
  await guess(page, "289");
  assert.deepEqual(lines, ["713", "1", "289"]);
});

test("keys that are typed after a race's winning guess do not reach its next game", async (t) => {
  const { page, wifi, server } = await playOverWifi(t);
  await takeName(page, "까치");
  const rival = await server.player("name 곰");
  await server.api("race", { games: 2, seconds: 600 });
  await enterRace(rival);
  const secret = (await solveRaceGame(rival)).at(-1);
  await tap(page, "참가", "참가");
  const release = wifi.holdReplies();
  await page.keyboard.type(`${secret}\n456\n7`);
  release();
  await sees(page, "#baseball h1", "경주 2/2");
  await page.keyboard.type("28");
  await sees(page, "#slots", /^28$/);
  assert.deepEqual(await rows(page), []);
});

test("a win whose reply is lost is still shown", async (t) => {
  const { page, wifi, server } = await playOverWifi(t);
  wifi.holdReplies();
  await page.keyboard.type("713\n");
  while ((await server.api("board")).games_finished === 0);
  wifi.drop();
  await sees(page, "#baseball .result", "2번 만에 맞혔습니다");
});

test("a hint whose reply is lost is still shown", async (t) => {
  const { page, wifi } = await playOverWifi(t);
  wifi.holdReplies();
  const sent = wifi.nextRequest();
  await button(page, "힌트").click();
  await sent;
  wifi.drop();
  await sees(page, "#remark", "추천");
});

test("a name whose reply is lost still closes the dialog, and brings its code", async (t) => {
  const wifi = await startWifi(t, await startServer(t));
  const page = await join(await newProfile({ expected: FAILED_SOCKET }), wifi.url);
  wifi.holdReplies();
  const sent = wifi.nextRequest();
  await submitName(page, "까치");
  await sent;
  wifi.drop();
  await sees(page, "#reminder", CODE);
  assert.ok(await page.isHidden("#naming"));
});

test("a warning about one connection does not outlast it", async (t) => {
  const { page } = await playOverWifi(t, "--idle-timeout", "3");
  await sees(page, "#note", "연결을 끊습니다");
  await tap(page, "다시 접속", "네, 저예요");
  await page.locator("#keypad").waitFor();
  assert.ok(await page.isHidden("#note"));
});

test("offline, a button says that it needs the server, and one can still sign out", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치", expected: FAILED_SOCKET });
  await beginGame(page);
  await server.stop();
  await page.locator("#connection").waitFor();
  for (const name of ["순위", "처음으로"]) {
    await button(page, name).click();
    await sees(page, "#note", "다시 접속된 뒤에");
    await button(page, "닫기").click();
  }
  await page.click("#name");
  await tap(page, "나가기", "로그아웃");
  await sees(page, "#question", /하던 판은.*포기[^]*선생님이 새로 줍니다/);
  await assertShowsNoCode(page);
  await tap(page, "로그아웃");
  await sees(page, "#away", "로그아웃했습니다");
});

test("a guess that never arrived reveals a dead connection, and stays in its slots", async (t) => {
  const { page, wifi } = await playOverWifi(t);
  wifi.stall();
  await page.keyboard.type("456\n");
  await outwaitDeadSockets(page);
  await ready(page);
  assert.deepEqual([(await rows(page)).length, await slots(page)], [1, "456"]);
});

test("a page that wakes tests its connection", async (t) => {
  const { page, wifi } = await playOverWifi(t);
  wifi.stall();
  await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await outwaitDeadSockets(page);
  await finishResumedGame(page);
});

test("the page waits out a restart, and says that the game is gone and why", async (t) => {
  const flags = ["--results", "class.db", "--secret", "713"];
  const { page, server } = await startPlaying(t, { flags, expected: FAILED_SOCKET });
  const guest = await join(await newProfile({ expected: FAILED_SOCKET }), server.url);
  await takeName(page, "까치");
  await Promise.all([page, guest].map(beginGame));
  await server.stop("SIGTERM");
  await sees(page, "#connection", "서버가 꺼졌습니다");
  await server.start();
  await sees(page, "#note", "서버");
  await sees(page, "#name", "까치");
  await page.locator("#start").waitFor();
  await sees(guest, "#note", "이전 게임이 없어져");
  await server.api("new-class", {});
  for (const it of [page, guest]) await sees(it, "#note", "새 수업");
});

test("after a restart, only a guest who had a game is told that it is gone", async (t) => {
  // A game at a fixed secret would leave no results to lose.
  const { page, profile, server } = await startPlaying(t, { flags: [], expected: FAILED_SOCKET });
  const restart = async () => {
    await server.stop();
    await page.locator("#connection").waitFor();
    await server.start();
    await ready(page);
  };
  await restart();
  assert.ok(await page.isHidden("#note"), "this guest had not played");

  await startGame(page, "baseball");
  await solve(page);
  await restart();
  assert.match(await page.innerText("#note"), /^이름 없이 쌓은 기록/);

  await beginGame(page);
  await page.close();
  await server.stop();
  await server.start();
  const next = await join(profile, server.url);
  assert.ok(await next.isHidden("#note"), "a new tab may be someone else's");
});

test("no WebSocket is tried while the server is down", async (t) => {
  const flags = ["--results", "off"];
  const { page, server } = await startPlaying(t, { flags, name: "까치", expected: FAILED_SOCKET });
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await server.stop();
  for (let tries = 0; tries < 2; tries++) await page.waitForEvent("requestfailed");
  assert.equal(sockets, 0);
  await server.start();
  await ready(page);
  assert.equal(sockets, 1);
});

test("the page waits for a seat in a full server", async (t) => {
  const server = await startServer(t, "--max-players", "1");
  const seated = await server.player("name 곰");
  const page = await open(await newProfile(), server.url);
  await sees(page, "#away", "자리가 없습니다");
  seated.leave();
  await page.locator("#start").waitFor();
});

test("a page whose origin is refused says so, and stays away", async (t) => {
  const profile = await newProfile();
  await profile.clock.install();
  const server = await startServer(t);
  // As a proxy does that puts its own Host in the place of the browser's.
  const proxy = await startWifi(t, server, (request) =>
    request.replace(/^Host: .*/m, "Host: backend"),
  );
  const page = await open(profile, proxy.url);
  await sees(page, "#away", "서버가 이 주소를 거부했습니다");
  await assertStaysAway(page);
  assert.equal((await server.api("board")).online, 0);
});

test("a replaced page stays away until it is asked back", async (t) => {
  const { page, profile, server } = await startPlaying(t);
  await page.clock.install();
  await beginGame(page);
  const second = await join(profile, server.url);
  await tap(second, "네, 저예요");
  await sees(page, "#away", "다른 탭이나 기기");
  await assertStaysAway(page);
  await tap(page, "다시 접속", "네, 저예요");
  await sees(second, "#away", "다른 탭이나 기기");
  await finishResumedGame(page);
});

test("a removed page stays away, keeps its code, and is told until it is let back in", async (t) => {
  const { page, server } = await startPlaying(t);
  await page.clock.install();
  await takeName(page, "까치");
  const { players } = await server.api("players");
  await server.api(`players/${players[0].id}/remove`, {});
  await sees(page, "#away", "선생님이 내보냈습니다");
  await assertStaysAway(page);
  await tap(page, "다시 접속", "네, 저예요");
  await sees(page, "#name", "까치");
  await sees(page, "#removed", "전광판에는 오르지 않습니다");
  await server.api(`players/${players[0].id}/readmit`, {});
  await page.locator("#removed").waitFor({ state: "hidden" });
});
