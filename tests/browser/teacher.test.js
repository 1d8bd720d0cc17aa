import assert from "node:assert/strict";
import { readFile } from "node:fs/promises";
import { test } from "node:test";
import { assertNoSidewaysScroll, button, newProfile, open, PHONE, sees } from "./support/browser.js";
import { startServer } from "./support/server.js";

async function signIn(page, token) {
  await page.getByLabel("선생님 토큰").fill(token);
  await button(page, "들어가기").click();
}

/** A signed-in page, and 까치 one guess into a game. */
async function teach(t, { flags = [], ...options } = {}) {
  const profile = await newProfile(options);
  const server = await startServer(t, "--secret", "713", ...flags);
  const player = await server.player("name 까치", "1", "123");
  const page = await open(profile, `${server.url}/teacher`);
  await signIn(page, server.token);
  await sees(page, "#players li", "까치숫자 야구, 1수째");
  return { server, page, player };
}

const confirm = (page) => page.click("#confirm");

test("only the right token opens the page, and only for this tab", async (t) => {
  const profile = await newProfile({ expected: /status of 401/ });
  const server = await startServer(t);
  await server.player("name 까치");
  const page = await open(profile, `${server.url}/teacher`);
  await sees(page, "#token-help", "PLAYLINE_TEACHER_TOKEN");
  for (const wrong of ["not-the-right-token", "한글로 친 토큰"]) {
    await page.reload();
    await signIn(page, wrong);
    await sees(page, "#sign-in .error", "토큰이 맞지 않습니다");
  }
  await signIn(page, server.token);
  await sees(page, "#players", "까치");
  await page.reload();
  await sees(page, "#players", "까치");
  assert.equal(await page.evaluate(() => localStorage.length), 0);
  await button(page, "잠그기").click();
  assert.doesNotMatch(await page.content(), /까치/);
  assert.equal(await page.evaluate(() => sessionStorage.length), 0);
});

test("a player is renamed, and a bad name is explained", async (t) => {
  const { server, page, player } = await teach(t, { ...PHONE, expected: /status of 400/ });
  await server.player("name 곰");
  await button(page, "이름 바꾸기: 까치").click();
  const field = page.getByRole("textbox", { name: "까치의 새 이름" });
  const refused = { "": "입력하세요", 곰: "다른 참가자", ["가".repeat(11)]: "너무", "a\u200b": "보이지" };
  for (const [name, words] of Object.entries(refused)) {
    await field.fill(name);
    await confirm(page);
    await sees(page, "dialog .error", words);
  }
  await field.fill("<b>=1+1</b>");
  await field.press("Enter");
  await player.read(/이름을 바꿨습니다: <b>=1\+1<\/b>/);
  await sees(page, "#players .name", "<b>=1+1</b>");
  assert.equal(await page.locator("b").count(), 0);
  await assertNoSidewaysScroll(page);
});

test("a player is removed, but only after a confirmation", async (t) => {
  const { page, player } = await teach(t);
  await button(page, "퇴장: 까치").click();
  await button(page, "취소").click();
  assert.match(await player.send("456"), /낫싱/);
  await button(page, "퇴장: 까치").click();
  await confirm(page);
  await player.read(/선생님이 내보냈습니다/);
  await sees(page, "#list-note", "아직 아무도 없습니다");
});

test("acting on a player who has gone is explained", async (t) => {
  const { server, page } = await teach(t, { expected: /status of 404/ });
  await button(page, "새 코드: 까치").click();
  await server.api("players/1/remove", {});
  await confirm(page);
  await sees(page, "dialog .error", "이미 나간");
});

test("a new code is shown once, and works", async (t) => {
  const { server, page, player } = await teach(t);
  player.leave();
  await sees(page, "#players li", "보관 중");
  await button(page, "새 코드: 까치").click();
  await confirm(page);
  await sees(page, "output", "-");
  const code = await page.textContent("output");
  await button(page, "닫기").click();
  await page.locator("output:empty").waitFor({ state: "attached" });
  assert.match(await (await server.player()).send(`resume ${code}`), /까치 님/);
});

test("an announcement reaches the players, within its limit", async (t) => {
  const { page, player } = await teach(t, { expected: /status of 400/ });
  const announce = async (text) => {
    await page.getByLabel("모두에게 알리기").fill(text);
    await button(page, "보내기").click();
  };
  await announce(" ");
  await sees(page, "#toast", "알릴 내용을 입력하세요");
  await announce("가".repeat(301));
  await sees(page, "#toast", "300자까지");
  await sees(page, "#length.error", "301 / 300");
  await announce("<b>5분</b> 남았습니다");
  await player.read(/\[NOTICE\] <b>5분<\/b> 남았습니다/);
  await sees(page, "#length", /^0 \/ 300/);
});

test("a new class starts after a confirmation, and only results.csv keeps the old one", async (t) => {
  const { server, page, player } = await teach(t, { flags: ["--results", "class.db"] });
  await sees(page, "#results-file", "class.db");
  assert.equal(await page.textContent("#warnings"), "");
  await player.send("name =1+1");
  await player.send("713");
  await button(page, "새 수업 시작").click();
  await confirm(page);
  await sees(page, "#class", "수업 2");
  await server.player("name 고래", "1", "713");
  for (const [file, column, expected] of [
    ["results.csv", "outcome", [["1", "'=1+1", "won"], ["2", "고래", "won"]]],
    ["players.csv", "won", [["2", "'=1+1", "0"], ["2", "고래", "1"]]],
  ]) {
    const [download] = await Promise.all([
      page.waitForEvent("download"),
      page.getByRole("button", { name: file }).click(),
    ]);
    assert.equal(download.suggestedFilename(), file);
    const csv = await readFile(await download.path(), "utf8");
    assert.ok(csv.startsWith("\ufeff"), "the byte-order mark survives");
    const [header, ...rows] = csv.trim().split("\r\n").map((line) => line.split(","));
    const cells = (row) => ["class", "name", column].map((key) => row[header.indexOf(key)]);
    assert.deepEqual(rows.map(cells), expected, file);
  }
});

test("a refresh disturbs neither typing nor focus, and a search narrows the list", async (t) => {
  const { server, page } = await teach(t);
  await page.fill("#announcement", "쓰는 중");
  await button(page, "퇴장: 까치").focus();
  await server.player("name 고래");
  await server.player();
  await sees(page, "#players", "손님 #3");
  assert.ok(await button(page, "새 코드: 손님 #3").isDisabled());
  assert.equal(await page.inputValue("#announcement"), "쓰는 중");
  assert.equal(await page.locator(":focus").getAttribute("aria-label"), "퇴장: 까치");

  await page.fill("#search", "고");
  await page.locator("#players li").nth(1).waitFor({ state: "detached" });
  await sees(page, "#players", "고래");
  await page.fill("#search", "&?#");
  await sees(page, "#list-note", "그런 이름이 없습니다");
});

test("rows keep their places under a pressed button", async (t) => {
  const { server, page } = await teach(t);
  await button(page, "퇴장: 까치").hover();
  await page.mouse.down();
  await server.player("name 고래");
  await sees(page, "#summary", "2명");
  await page.mouse.up();
  await sees(page, "dialog", "까치 님을 퇴장시킬까요?");
});

test("every trouble with the results is put into words", async (t) => {
  const { server, page } = await teach(t, { expected: /net::ERR_/ });
  await sees(page, "#warnings", "--results FILE");
  await button(page, "English").click();
  await sees(page, "#warnings", "lost when the server stops");

  // A full disk and a crowd are hard to come by, so this answer stands in for them.
  const results = { file: "class.db", error: "disk is full", left_out: 1234 };
  const json = { ...(await server.api("players")), results, players_forgotten: 7, matching: 600 };
  await page.route("**/api/players?*", (route) => route.fulfill({ json }));
  await sees(page, "#warnings", /disk is full.*1,234.*: 7$/);
  await sees(page, "#list-note", "Showing 1 of 600");

  await page.unrouteAll({ behavior: "wait" });
  await server.stop();
  await sees(page, "#warnings", "does not answer");
  await page.getByRole("button", { name: "results.csv" }).click();
  await sees(page, "#toast", "does not answer");
});
