// The class as a whole on the teacher's page: its start, its settings, and its results.

import assert from "node:assert/strict";
import { mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import path from "node:path";
import { test } from "node:test";
import { button, newProfile, sees } from "./support/browser.js";
import { startServer } from "./support/server.js";
import { answer, lists, openTeacher, teach } from "./support/teacher-page.js";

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
  await page.fill("#question input", "2반");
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
  await page.fill("#question input", "내 이름");
  await server.api("new-class", { label: "먼저" });
  await page.click("#confirm");
  await sees(page, "#question", /다른 화면에서 먼저.*지금 수업: 먼저/);
  assert.equal(await page.textContent("#toast"), "");
  await answer(page);
  await sees(page, "#class", "내 이름");
  assert.equal((await server.api("classes")).classes.length, 2);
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

test("every trouble with the results is put into words", async (t) => {
  const { server, page } = await teach(t, { flags: ["--results", "off"], expected: /net::ERR_/ });
  await sees(page, "#warnings", "--results off");
  await button(page, "English").click();
  await sees(page, "#warnings", "lost when the server stops");

  // A failing disk and a crowd are hard to come by, so this answer stands in for them.
  const results = { file: "class.db", error: "I/O error", cause: "other", left_out: 1234 };
  const json = { ...(await server.api("players")), results, players_forgotten: 7, matching: 600 };
  await page.route("**/api/players?*", (route) => route.fulfill({ json }));
  await sees(page, "#trouble", "(I/O error)");
  await sees(page, "#warnings", /1,234.*: 7$/);
  await sees(page, "#list-note", "Showing 1 of 600");

  await page.unrouteAll({ behavior: "wait" });
  await server.stop();
  await button(page, "Sheets").click();
  await sees(page, "#downloads .error", "does not answer");
});

const onUnix = { skip: process.platform === "win32" && "Windows moves no open file" };

test("a results file that is moved is named as the cause, until it is back", onUnix, async (t) => {
  const folder = await mkdtemp(path.join(tmpdir(), "playline-"));
  const [file, elsewhere] = ["class.db", "moved.db"].map((name) => path.join(folder, name));
  const { page, player } = await teach(t, { flags: ["--results", file] });
  t.after(() => rm(folder, { recursive: true }));
  assert.equal(await page.textContent("#warnings"), "");
  await rename(file, elsewhere);
  await player.send("713");
  await sees(page, "#trouble", /제자리에 돌려놓으세요.*끄기 전에 결과를 내려받으세요/);
  await rename(elsewhere, file);
  await page.locator("#trouble").waitFor({ state: "hidden" });
});
