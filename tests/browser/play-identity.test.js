// A browser is one player, and only a person changes who.

import assert from "node:assert/strict";
import { rename } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { button, holdRequests, newProfile, open, sees } from "./support/browser.js";
import {
  assertShowsNoCode,
  CODE,
  FAILED_SOCKET,
  guess,
  join,
  ready,
  rows,
  startGame,
  startPlaying,
  storedCode,
  submitName,
  takeName,
  tap,
} from "./support/play-page.js";
import { startServer } from "./support/server.js";
import { startWifi } from "./support/wifi.js";

/** A named player on the telnet port, and their code. */
async function terminal(server, name) {
  const player = await server.player();
  return { ...player, code: CODE.exec(await player.send(`name ${name}`))[0] };
}

async function assertStillPlays(player) {
  assert.match(await player.send("help"), /menu/);
}

test("a start without the results does not cost the browser its code", async (t) => {
  const [flags, expected] = [["--results", "class.db"], FAILED_SOCKET];
  const { page, server } = await startPlaying(t, { flags, expected, name: "까치" });
  const code = await storedCode(page);
  const [file, aside] = ["class.db", "aside.db"].map((name) => path.join(server.directory, name));
  await server.stop("SIGTERM");
  await rename(file, aside);
  await server.start();
  await sees(page, "#note", "코드를 몰라");
  await startGame(page, "baseball");
  await guess(page, "123");
  assert.equal(await storedCode(page), code);

  await server.stop("SIGTERM");
  await rename(aside, file);
  await server.start();
  await sees(page, "#who", "까치 님인가요?");
  await tap(page, "네, 저예요");
  await sees(page, "#name", "까치");
});

test("a phone that comes back online leaves the seat to the device that has it", async (t) => {
  const server = await startServer(t);
  const wifi = await startWifi(t, server);
  const phone = await join(await newProfile({ expected: FAILED_SOCKET }), wifi.url);
  await takeName(phone, "까치");
  wifi.stall();
  const desk = await server.player(`resume ${await storedCode(phone)}`);
  wifi.drop();
  await sees(phone, "#who", "그쪽 연결이 끊깁니다");
  await assertStillPlays(desk);
  await tap(phone, "네, 저예요");
  await phone.locator("#start").waitFor();
  await assert.rejects(desk.read(/never/), /closed/);

  // The same, while the other device has dropped too.
  wifi.stall();
  (await server.player(`resume ${await storedCode(phone)}`)).leave();
  while ((await server.api("board")).online > 0);
  wifi.drop();
  await sees(phone, "#who", "조금 전까지 다른 탭이나 기기에서");
});

test("a spare tab and a duplicated one ask, and drop no code unseen", async (t) => {
  const { page: first, profile, server } = await startPlaying(t);
  const spare = await join(profile, server.url);
  await takeName(first, "까치");
  await startGame(first, "baseball");
  await sees(spare, "#who", "까치 님인가요?");
  // As "Duplicate tab" does, this copies the tab's storage.
  const popup = first.waitForEvent("popup");
  await first.evaluate(() => void window.open("/"));
  const copy = await popup;
  await sees(copy, "#who", /까치 님인가요\?[^]*그쪽 연결이 끊깁니다/);
  await tap(spare, "아니요, 다른 사람이에요");
  await sees(spare, "#question output", await storedCode(first));
  await tap(spare, "취소");
  await guess(first, "123");
  await tap(spare, "네, 저예요");
  await sees(spare, "#clues", "123");
});

test("a browser that is opened again connects nobody before it has asked", async (t) => {
  const { page, profile, server } = await startPlaying(t, { name: "까치" });
  await page.close();
  while ((await server.api("board")).online > 0);
  const next = await join(profile, server.url);
  await sees(next, "#who", "까치 님인가요?");
  assert.equal((await server.api("board")).online, 0);
});

test("'someone else' in one tab signs out every tab, and leaves nothing behind", async (t) => {
  const flags = ["--secret", "713", "--game", "baseball"];
  const { page: first, profile, server } = await startPlaying(t, { flags, name: "까치" });
  await tap(first, "메모", "5", "메모", "7");
  const [{ id }] = (await server.api("players")).players;
  await server.api(`players/${id}/rename`, { name: "까치1" });
  await sees(first, "#note", "까치1");

  const second = await join(profile, server.url);
  await tap(second, "아니요, 다른 사람이에요", "새로 시작");
  await sees(first, "#away", "로그아웃했습니다");
  await takeName(second, "곰");
  const code = await storedCode(second);
  await sees(first, "#who", "곰 님인가요?");
  assert.equal(await storedCode(first), code);
  await tap(first, "네, 저예요");
  await first.locator("#keypad").waitFor();
  assert.equal(await first.locator(".crossed, .used, #note:visible").count(), 0);
});

test("after a quit the page offers to sign out, and then holds no code", async (t) => {
  const { page } = await startPlaying(t, { name: "까치" });
  await tap(page, "까치", "나가기", "로그아웃");
  await sees(page, "#question", "까치 님의 코드를 지웁니다");
  await tap(page, "로그아웃");
  const stored = await page.evaluate(() => JSON.stringify([localStorage, sessionStorage]));
  assert.doesNotMatch(stored, CODE);
  await tap(page, "다시 접속");
  await sees(page, "#name", "이름 정하기");
});

test("another's code asks before it drops a player who has not moved yet", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치", game: "baseball" });
  const [own, { code }] = [await storedCode(page), await terminal(server, "곰")];
  await submitName(page, code.toLowerCase());
  await sees(page, "#question", "까치 님의 코드를 지웁니다");
  await tap(page, "취소");
  assert.equal(await storedCode(page), own);
  await tap(page, "이어 하기", "이어 하기");
  await sees(page, "#name", "곰");
  assert.equal(await storedCode(page), code);
});

test("the page is busy from a press until its question opens, however slow the server", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치" });
  const { code } = await terminal(server, "곰");
  // The strip keeps asking about its own code, and those requests must not be the ones held.
  await tap(page, "닫기");
  const nextRequest = await holdRequests(page, "**/api/holder");

  await submitName(page, code);
  for (const asked of [code, await storedCode(page)]) {
    const route = await nextRequest();
    assert.equal(route.request().postDataJSON().code, asked);
    assert.equal(await page.getAttribute("main", "aria-busy"), "true");
    await route.continue();
  }
  await ready(page);
  assert.ok(await page.isVisible("#question"));
});

test("a new name shows its code, once", async (t) => {
  const { page } = await startPlaying(t, { name: "까치" });
  await sees(page, "#reminder", await storedCode(page));
  await tap(page, "닫기");
  await submitName(page, "까치2");
  await tap(page, "내 이름 바꾸기");
  await sees(page, "#name", "까치2");
  assert.ok(await page.locator("#reminder").isHidden());
});

test("a rename after a new class keeps the person, also after a reload", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치" });
  const code = await storedCode(page);
  await server.api("new-class", {});
  await sees(page, "#who", "까치 님인가요?");
  await tap(page, "네, 저예요");
  await page.reload();
  await ready(page);
  await submitName(page, "까치2");
  await tap(page, "내 이름 바꾸기");
  await sees(page, "#name", "까치2");
  assert.equal(await storedCode(page), code);
});

test("a slip's address opens the page as its student, and is gone at once", async (t) => {
  const server = await startServer(t);
  const [{ code }, profile] = [await terminal(server, "곰"), await newProfile({ expected: /404/ })];
  const urls = [];
  profile.on("request", (request) => urls.push(request.url()));
  const page = await profile.newPage();
  const response = await page.goto(`${server.url}/slip#code=${code}`);
  assert.equal(response.status(), 404, "or the address bar would suggest it");
  await sees(page, "#name", "곰");
  await assertShowsNoCode(page);
  assert.deepEqual([page.url(), await storedCode(page)], [`${server.url}/`, code]);
  const cdp = await profile.newCDPSession(page);
  const { entries } = await cdp.send("Page.getNavigationHistory");
  assert.doesNotMatch([...urls, ...entries.map(({ url }) => url)].join(), CODE);
});

test("a slip asks first in a browser that is someone else, and a void one says so", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치", game: "baseball", guesses: ["123"] });
  const bear = await terminal(server, "곰");
  await page.goto(`${server.url}/#code=${bear.code}`);
  await sees(page, "#question", /곰 님인가요\?[^]*까치 님의 코드를 지웁니다/);
  assert.equal(page.url(), `${server.url}/`);
  await tap(page, "취소");
  await assertStillPlays(bear);
  await page.goto(`${server.url}/#code=AAAAA-%E2%80%A6`);
  await sees(page, "#note", "없는 코드");
  await ready(page);
  assert.equal((await rows(page)).length, 1);

  await page.goto(`${server.url}/#code=${bear.code}`);
  await tap(page, "이어 하기");
  await sees(page, "#name", "곰");
  assert.equal(await storedCode(page), bear.code);
});

test("a name that the teacher chose offers no renaming", async (t) => {
  const { page, server } = await startPlaying(t, { name: "까치" });
  const [{ id }] = (await server.api("players")).players;
  await server.api(`players/${id}/rename`, { name: "김민준" });
  await tap(page, "김민준");
  await sees(page, "#locked-name", "선생님만");
  assert.equal(await button(page, "저장").count(), 0);
});

test("a code that version 1.2.0 stored still opens", async (t) => {
  const server = await startServer(t);
  const { code } = await terminal(server, "까치");
  const page = await open(await newProfile(), `${server.url}/board`);
  await page.evaluate((code) => {
    const tab = { "playline.code": code, "playline.vouched": "1", "playline.tab": "7" };
    Object.assign(localStorage, { "playline.code": code, "playline.guest": "AAAAA-AAAAA" });
    Object.assign(sessionStorage, tab);
  }, code);
  await page.goto(server.url);
  await tap(page, "네, 저예요");
  await sees(page, "#name", "까치");
  assert.equal(await storedCode(page), code);
});

test("a listed student's slip outlasts a removal, and works in another section's closed class", async (t) => {
  const server = await startServer(t, "--secret", "713");
  const own = await server.api("sections", { label: "1반", list: "1\t김민준" });
  const other = await server.api("sections", { label: "2반", list: "1\t이서연" });
  const [{ code, player }] = own.students;
  await server.api("new-class", { section: own.section });
  const page = await join(await newProfile(), `${server.url}/#code=${code}`);
  await sees(page, "#name", "김민준");
  while ((await server.api("players")).counts.absent > 0);
  await server.api(`players/${player}/remove`, {});
  await sees(page, "#away", "선생님이 내보냈습니다");

  await server.api("new-class", { section: other.section });
  await server.api("room", { open: false });
  await server.api("race", { games: 1, seconds: 600 });
  await tap(page, "다시 접속", "네, 저예요");
  await startGame(page, "baseball");
  await guess(page, "713");
  await sees(page, "#baseball .result", "한 번에");
  assert.equal(await button(page, "참가").count(), 0);
  await tap(page, "김민준");
  await sees(page, "#locked-name", "선생님만");
});
