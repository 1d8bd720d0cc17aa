import assert from "node:assert/strict";
import { test } from "node:test";
import { rewriteBoard, watch } from "./support/board-page.js";
import { button, sees } from "./support/browser.js";
import { winBaseball } from "./support/players.js";

const BASEBALL = "#rankings .card:first-child";

test("an empty board shows the ways in, in both languages", async (t) => {
  const { server, page } = await watch(t, ["--secret", "713"]);
  await sees(page, "#telnet", `telnet 127.0.0.1 ${server.port}`);
  await sees(page, "#nc", `nc 127.0.0.1 ${server.port}`);
  await sees(page, "#url", server.url);
  await page.waitForFunction(() => document.querySelector("#qr").naturalWidth > 0);
  await sees(page, "#secret-fixed", "고정");
  await sees(page, "#feed", "첫 게임을 기다리고");
  assert.equal(await page.locator("h3").count(), 0, "no scripts, so no heading for them");
  await button(page, "English").click();
  await sees(page, "#rankings h2", "Number baseball");
});

test("a finished game is on the board within a second, its name as text", async (t) => {
  const { server, page } = await watch(t, ["--rank-min-wins", "2"]);
  const player = await server.player("name <b>=1+1</b>");
  const first = await winBaseball(player);
  // Polled here, since a locator's own pauses between tries would count against the second.
  const shown = () => document.querySelector("#finished").textContent === "1";
  await page.waitForFunction(shown, null, { timeout: 1000 });
  await sees(page, "#feed li", `<b>=1+1</b>숫자 야구${first}번`);
  await sees(page, ".short", "1/2승");
  await sees(page, ".bar", /^1$/);
  const second = await winBaseball(player);
  await sees(page, "#rankings li", `1<b>=1+1</b>2승${((first + second) / 2).toFixed(2)}`);
  assert.equal(await page.locator("b").count(), 0);
});

test("the board says when it is cut off, and recovers after a restart", async (t) => {
  const { server, page } = await watch(t, [], { expected: /net::ERR_/ });
  await server.stop();
  await page.locator("#disconnected").waitFor();
  await server.start();
  await server.player();
  await sees(page, "#online", /^1$/);
  assert.ok(await page.locator("#disconnected").isHidden());
});

test("a request that hangs does not stop the board", async (t) => {
  const { server, page } = await watch(t);
  const hanging = new Promise((resolve) => page.route("**/api/board", resolve, { times: 1 }));
  await hanging;
  await server.player();
  await sees(page, "#online", /^1$/);
});

test("the QR code is loaded again when the address changes", async (t) => {
  const { page } = await watch(t);
  const url = "http://192.0.2.7:7080/";
  const reloaded = page.waitForResponse((it) => /qr\.svg.*192\.0\.2\.7/.test(it.url()));
  await rewriteBoard(page, (board) => (board.join.url = url));
  await sees(page, "#url", url);
  assert.equal((await reloaded).status(), 200);
});

test("hidden names are nowhere on the page, and come back", async (t) => {
  const { server, page } = await watch(t, ["--rank-min-wins", "1"]);
  await server.player("name 학생2");
  await winBaseball(await server.player("name 학생1"));
  await sees(page, "#feed", "학생1");
  await sees(page, ".newcomers", "학생2");
  await server.api("room", { names: false });
  await sees(page, `${BASEBALL} li`, "1이름 숨김1승");
  await sees(page, "#feed li", "이름 숨김");
  assert.doesNotMatch(await page.locator("body").textContent(), /학생[12]/);
  await server.api("room", { names: true });
  await sees(page, `${BASEBALL} li`, "1학생1");
});

test("the board asks for a name only while nobody has one", async (t) => {
  const { server, page } = await watch(t);
  const empties = () => page.locator("#rankings .empty").allTextContents();
  await sees(page, BASEBALL, "이름을 정하고");
  await server.player("name 학생1");
  await sees(page, ".newcomers", "학생1");
  assert.deepEqual(await empties(), ["아직 순위에 오른 사람이 없습니다."]);
  await server.api("room", { names: false });
  await sees(page, `${BASEBALL} .empty`, "순위에 오른 사람이 없습니다");
  assert.doesNotMatch((await empties()).join(), /이름/);
});

test("the board invites only those whom the room and the race will let in", async (t) => {
  const { server, page } = await watch(t);
  await sees(page, "#how", "브라우저나 터미널로 들어오세요");
  await server.api("room", { open: false });
  await sees(page, "#how", "코드가 있는 사람만");
  assert.doesNotMatch(await page.innerText("body"), /들어오세요|이름을 정하고/);

  await server.api("room", { open: true });
  await server.api("race", { games: 1, seconds: 600 });
  await sees(page, "#how", "다음 경주부터");
  await sees(page, "#invitation", "이름을 미리 정한 사람은");
  assert.doesNotMatch(await page.innerText("body"), /들어오세요|참가하세요/);

  const { section } = await server.api("sections", { label: "3반", list: "1 김민수" });
  await server.api("new-class", { section });
  await server.api("race", { games: 1, seconds: 600 });
  await sees(page, "#how", "쪽지");
  await sees(page, "#invitation", "명단에 있는 학생은");
});

test("under a fixed secret, its finders are listed in the order of their first win", async (t) => {
  const { server, page } = await watch(t, ["--secret", "713"]);
  await sees(page, BASEBALL, "아직 정답을 찾은 사람이 없습니다");
  await server.player("name seeker", "1", "123");
  await server.player("name solver", "json", "1", "713");
  const slow = await server.player("name slow", "1", "123", "456", "713", "menu");
  await server.player("name quick", "1", "hint", "713");
  await slow.send("1");
  await slow.send("713");
  await sees(page, "#finished", /^4$/);
  const rows = await page.locator(`${BASEBALL} li`).allTextContents();
  assert.deepEqual(rows, ["1slow3번", "2quick힌트1번", "–seeker", "1solver1번"]);
});
