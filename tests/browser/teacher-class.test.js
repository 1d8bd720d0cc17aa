// The class as a whole on the teacher's page: its start, its settings, and its results.

import assert from "node:assert/strict";
import { rename } from "node:fs/promises";
import path from "node:path";
import { test } from "node:test";
import { button, newProfile, sees } from "./support/browser.js";
import { startServer } from "./support/server.js";
import { answer, lists, openTeacher, teach, tile } from "./support/teacher-page.js";

test("an empty class offers the board, a list and a rehearsal", async (t) => {
  const page = await openTeacher(await newProfile(), await startServer(t));
  const [board] = await Promise.all([
    page.context().waitForEvent("page"),
    page.getByRole("link", { name: "전광판 열기" }).click(),
  ]);
  await board.waitForURL("**/board");
  await board.close();
  await button(page, "명단 붙여 넣기").click();
  await button(page, "취소").click();
  await button(page, "닫기").click();
  await button(page, "봇으로 미리 해 보기").click();
  await answer(page);
  await page.locator("#players li").first().waitFor();
  assert.ok(await page.isHidden("#steps"));
});

test("on the server's machine, the board opens on loopback whatever the page's address", async (t) => {
  const [profile, server] = [await newProfile(), await startServer(t)];
  const url = "http://school.test";
  await profile.route(`${url}/**`, async (route) => {
    const response = await route.fetch({ url: route.request().url().replace(url, server.url) });
    await route.fulfill({ response });
  });
  const page = await openTeacher(profile, { ...server, url });
  assert.equal(await page.getAttribute("#open-board", "href"), `${server.url}/board`);
  await page.goto("about:blank");
  await profile.unrouteAll({ behavior: "ignoreErrors" });
});

test("the room's switches and its label change with no restart", async (t) => {
  const { server, page, player } = await teach(t);
  await button(page, "설정").click();
  const effects = { 코치: "코치 꺼짐", "새 참가": "새 참가 막음", 전광판: "이름 숨김" };
  for (const [name, effect] of Object.entries(effects)) {
    await page.getByRole("checkbox", { name, checked: true }).click();
    await sees(page, "#summary", effect);
  }
  assert.match(await player.send("hint"), /코치가 꺼져/);
  assert.match(await (await server.player("json")).send("1"), /room_closed/);
  await page.getByRole("checkbox", { name: "코치", checked: false }).click();
  await page.getByRole("checkbox", { name: "코치", checked: true }).waitFor();
  await page.getByLabel("이 수업의 이름").fill("2학년 3반");
  await button(page, "저장").click();
  await sees(page, "#class", "2학년 3반");
  const { coach, open, names } = (await server.api("players")).room;
  assert.deepEqual([coach, open, names], [true, false, false]);
});

test("a new class whose answer is lost, and that is pressed again, is one class", async (t) => {
  const { server, page } = await teach(t, { expected: /net::ERR_/ });
  const loseAnswer = (route) => route.fetch().then(() => route.abort());
  await page.route("**/api/new-class", loseAnswer, { times: 1 });
  await button(page, "새 수업").click();
  await page.fill("#question form > input", "2반");
  await page.click("#confirm");
  await sees(page, "#question .error", "응답하지 않습니다");
  await sees(page, "#class", "2반");
  await answer(page);
  const { classes } = await server.api("classes");
  assert.deepEqual(
    classes.map(({ label }) => label),
    ["", "2반"],
  );
});

test("a label is saved however its dialog closes, or else the page says why not", async (t) => {
  const { page } = await teach(t, { expected: /status of 400/ });
  const type = async (label) => {
    await button(page, "설정").click();
    await page.fill("#label", label);
  };
  await type("1교시");
  await button(page, "닫기").click();
  await sees(page, "#class", "1교시");
  await type("2교시");
  await page.keyboard.press("Escape");
  await sees(page, "#class", "2교시");
  await type("가".repeat(41));
  await button(page, "닫기").click();
  await sees(page, "#settings .error", /저장하지 못했습니다.*40자/);
  await button(page, "닫기").click();
  await page.locator("#settings").waitFor({ state: "hidden" });
});

test("of two screens that start a class, the second is told, and keeps its label", async (t) => {
  const { server, page } = await teach(t);
  await button(page, "새 수업").click();
  await page.fill("#question form > input", "내 이름");
  await server.api("new-class", { label: "먼저" });
  await page.click("#confirm");
  await sees(page, "#question", /다른 화면에서 먼저.*지금 수업: 먼저/);
  assert.equal(await page.textContent("#toast"), "");
  await answer(page);
  await sees(page, "#class", "내 이름");
  assert.equal((await server.api("classes")).classes.length, 2);
});

test("a class is ended and extended, and whoever comes between is marked", async (t) => {
  const { server, page } = await teach(t);
  const { section, students } = await server.api("sections", { label: "3반", list: "1 김민수" });
  await server.api("new-class", { section, minutes: 50 });
  await sees(page, "#class", "3반");
  await sees(page, "#period", "에 수업 끝");
  await button(page, "수업 끝내기").click();
  await answer(page);
  await sees(page, "#period", "에 끝난 수업");
  await server.player(`resume ${students[0].code}`);
  await sees(page, ".uncounted", "김민수시작 전끝난 뒤에 옴");
  await button(page.locator("#waiting"), "연장").click();
  await page.keyboard.type("10");
  await page.keyboard.press("Enter");
  await page.locator("#waiting").waitFor({ state: "hidden" });
  await sees(page, "#period", "에 수업 끝");
  const overview = await server.api("players");
  assert.deepEqual([overview.class, Math.round(overview.seconds_left / 60)], [2, 10]);
});

test("a filter and a search end with their class", async (t) => {
  const { server, page } = await teach(t);
  await button(page, "하는 중 1").click();
  await page.fill("#search", "까치");
  await server.api("new-class", {});
  await server.player("name 고래");
  await lists(page, "고래");
  await sees(page, "#counts [aria-pressed=true]", "전체");
});

test("the page says whether the results file is new, or what it holds", async (t) => {
  const { server, page, player } = await teach(t, { expected: /net::ERR_/ });
  await sees(page, "#results-file", /새로 만들었습니다: .*results\.db/);
  await server.api("sections", { label: "3반", list: "1 김민수\n2 이서연" });
  await player.send("713");
  await server.stop("SIGTERM");
  await server.start();
  await sees(page, "#results-file", "수업 1개, 반 1개, 학생 2명, 게임 1판, 시험 0번");
});

test("every trouble with the results is put into words", async (t) => {
  const { server, page } = await teach(t, { flags: ["--results", "off"], expected: /net::ERR_/ });
  await sees(page, "#warnings", "--results off");
  await button(page, "English").click();
  await sees(page, "#warnings", "lost when the server stops");

  // Ten thousand games and a crowd are slow to come by, so this answer stands in for them.
  const json = { ...(await server.api("players")), matching: 600 };
  json.results.practice = 1234;
  await page.route("**/api/players?*", (route) => route.fulfill({ json }));
  await sees(page, "#warnings", "(1,234) are practice");
  await sees(page, "#list-note", "Showing 1 of 600");

  await page.unrouteAll({ behavior: "wait" });
  await server.stop();
  await button(page, "Sheets").click();
  await sees(page, "#downloads .error", "does not answer");
});

const onUnix = { skip: process.platform === "win32" && "Windows moves no open file" };

test("a results file that is moved stops changes, and is named until it is back", onUnix, async (t) => {
  const { server, page, player } = await teach(t, { expected: /status of 503/ });
  const [file, elsewhere] = ["results.db", "moved.db"].map((name) => path.join(server.directory, name));
  assert.equal(await page.innerText("#warnings"), "");
  await rename(file, elsewhere);
  await player.send("713");
  await sees(page, "#trouble", /제자리에 돌려놓으세요.*게임은 계속/);
  await tile(page, "까치").click();
  await button(page, "새 코드").click();
  await page.click("#confirm");
  await sees(page, "#question .error", /아무것도 바꾸지 않았습니다.*제자리에/);
  await rename(elsewhere, file);
  await page.locator("#trouble").waitFor({ state: "hidden" });
  await page.click("#confirm");
  await sees(page, "#question output", "-");
});
