import assert from "node:assert/strict";
import { test } from "node:test";
import { button, newProfile, open, sees } from "./support/browser.js";
import { join, shows, startPlaying, type } from "./support/play-page.js";
import { startServer } from "./support/server.js";
import { startWifi } from "./support/wifi.js";

const CODE = /\w{5}-\w{5}/;
const FAILED_SOCKET = /^WebSocket connection to .* failed/;

/** Wins, and checks that the server still had the first guess. */
async function finishResumedGame(page) {
  await shows(page, "이어서 진행합니다");
  await shows(page, "1231스트라이크 1볼");
  await type(page, "713", "review");
  await shows(page, "2번 만에 맞혔습니다");
}

/** A page in mid-game, behind Wi-Fi that the test can break, on a clock that it can wind on. */
async function playOverWifi(t) {
  const profile = await newProfile({ expected: FAILED_SOCKET });
  await profile.clock.install();
  const wifi = await startWifi(t, await startServer(t, "--secret", "713"));
  const page = await join(profile, wifi.url);
  await type(page, "1", "123");
  return { page, wifi };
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
  await type(page, "1", "123");
  await page.reload();
  await finishResumedGame(page);
  assert.doesNotMatch(await page.innerText("body"), CODE);
});

test("a named player's game survives a reload, and the name a closed tab", async (t) => {
  const { page, profile, server } = await startPlaying(t);
  await type(page, "name 까치", "1", "123");
  await page.reload();
  await finishResumedGame(page);
  await page.close();

  const reopened = await join(profile, server.url);
  await button(reopened, "까치").click();
  await button(reopened, "내 이름이 아니에요: 새로 시작").click();
  await shows(reopened, "환영합니다");
  await button(reopened, "이름 정하기").waitFor();
  assert.doesNotMatch(await reopened.innerText("body"), CODE);
});

test("a dropped connection comes back with its game", async (t) => {
  const { page, wifi } = await playOverWifi(t);
  wifi.drop();
  await finishResumedGame(page);
});

test("a line that gets no answer reveals a dead connection", async (t) => {
  const { page, wifi } = await playOverWifi(t);
  wifi.stall();
  await page.fill("#line", "456");
  await page.press("#line", "Enter");
  await page.clock.fastForward(5000);
  await sees(page, ".note", "답을 받지 못했습니다");
  await finishResumedGame(page);
});

test("a page that wakes tests its connection, unseen", async (t) => {
  const { page, wifi } = await playOverWifi(t);
  const wake = () => page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
  await wake();
  await type(page, "score");
  await shows(page, "아직 기록이 없습니다");
  assert.deepEqual(await page.locator("kbd").allTextContents(), ["1", "123", "score"]);
  wifi.stall();
  await wake();
  await page.clock.fastForward(5000);
  await finishResumedGame(page);
});

test("the page waits out a restart of the server, and says so", async (t) => {
  const flags = ["--results", "class.db"];
  const { page, server } = await startPlaying(t, { flags, expected: FAILED_SOCKET });
  await type(page, "name 까치");
  await server.stop("SIGTERM");
  await sees(page, "#connection", "서버가 꺼졌습니다");
  await server.start();
  await shows(page, "까치 님, 이어서");
});

test("the page waits for a seat in a full server", async (t) => {
  const profile = await newProfile();
  const server = await startServer(t, "--max-players", "1");
  const seated = await server.player("name 곰");
  const page = await open(profile, server.url);
  await sees(page, "#connection", "자리가 없습니다");
  seated.leave();
  await button(page, "숫자 야구").waitFor();
});

test("a replaced page stays away until it is asked back", async (t) => {
  const { page, profile, server } = await startPlaying(t);
  await page.clock.install();
  await type(page, "1", "123");
  const second = await join(profile, server.url);
  await sees(page, "#connection", "다른 탭이나 기기");
  await assertStaysAway(page);
  await button(page, "다시 접속").click();
  await sees(second, "#connection", "다른 탭이나 기기");
  await finishResumedGame(page);
});

test("a removed page stays away, and drops its code", async (t) => {
  const { page, server } = await startPlaying(t);
  await page.clock.install();
  await type(page, "name 까치");
  const { players } = await server.api("players");
  await server.api(`players/${players[0].id}/remove`, {});
  await sees(page, "#connection", "선생님이 내보냈습니다");
  await assertStaysAway(page);
  const stored = () => [sessionStorage, localStorage].map((it) => it.getItem("playline.code"));
  assert.deepEqual(await page.evaluate(stored), [null, null]);
});

test("a player who has quit stays away", async (t) => {
  const { page } = await startPlaying(t);
  await page.clock.install();
  await type(page, "quit");
  await assertStaysAway(page);
});
