// Making, changing and erasing a section on the teacher's page. term.test.js teaches two.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, holdRequests, sees } from "./support/browser.js";
import { CODE } from "./support/play-page.js";
import {
  answer,
  closeAll,
  lists,
  pressFor,
  readSlips,
  teach,
  tile,
} from "./support/teacher-page.js";

const LIST = "학번\t이름\n0315\t김민수\n0316\t<b>Ada</b>";

test("a class becomes a section whose students keep their codes", async (t) => {
  const { server, page } = await teach(t);
  const [code] = CODE.exec(await (await server.player()).send("name 고래"));
  await server.player("help");
  await button(page, "반·성적").click();
  await button(page, "수업으로 반 만들기").click();
  await page.fill("#list-label", "동아리");
  await page.click("#preview-list");
  await page.click("#save-list");
  await pressFor(page, "동아리", "코드 쪽지");
  const slips = await readSlips(page);
  assert.deepEqual(slips.map(({ name }) => name).sort(), ["고래", "까치"]);
  assert.equal(slips.find(({ name }) => name === "고래").code, code);
});

test("a dialog's buttons work while its content is on the way", async (t) => {
  const { page } = await teach(t);
  const nextRequest = await holdRequests(page, "**/api/sections");
  await button(page, "반·성적").click();
  await nextRequest();
  await button(page, "수업으로 반 만들기").click();
  await sees(page, "#list[open]", "수업으로 반 만들기");
});

test("a late answer about one section is not shown as another's", async (t) => {
  const { server, page } = await teach(t);
  for (const [label, leaver] of [["3반", "김민소"], ["4반", "이서연"]]) {
    await server.api("sections", { label, list: `1 ${leaver}\n2 ${label}친구` });
    await server.api("sections", { label, list: `2 ${label}친구` });
  }
  const nextRequest = await holdRequests(page, "**/api/sections/*");
  await pressFor(page, "3반", "빠진 학생");
  const late = await nextRequest();
  await page.click("#former .close");
  await pressFor(page, "4반", "빠진 학생");
  await (await nextRequest()).continue();
  await sees(page, "#former-rows", "이서연");

  await late.continue();
  await (await late.request().response()).finished();
  await page.waitForResponse("**/api/players?*");
  assert.doesNotMatch(await page.textContent("#former-rows"), /김민소/);
});

test("slips print ten to a page, and leave the page when it locks", async (t) => {
  const { server, page } = await teach(t);
  const list = Array.from({ length: 30 }, (_, n) => `2026-${10000 + n}\t남궁하늘`).join("\n");
  await server.api("sections", { label: "컴퓨터 프로그래밍 3반", list });
  await pressFor(page, "컴퓨터 프로그래밍 3반", "코드 쪽지");
  assert.equal((await readSlips(page)).length, 30);
  for (const format of ["A4", "Letter"]) {
    const pdf = (await page.pdf({ format })).toString("latin1");
    assert.equal(pdf.match(/\/Type \/Page\b/g).length, 3, format);
  }
  await page.selectOption("#whose-slips", { label: "2026-10007 남궁하늘" });
  assert.match(await page.textContent("#slip-sheet"), /^[^·]*· 2026-10007[^·]*$/);
  await button(page, "잠그기").click();
  assert.doesNotMatch(await page.content(), /남궁하늘/);
});

test("a new class waits until a section, or none, is chosen", async (t) => {
  const { server, page } = await teach(t);
  await server.api("sections", { label: "3반", list: LIST });
  await button(page, "새 수업").click();
  await page.click("#confirm");
  await page.locator("#class-section:invalid:focus").waitFor();
  await page.selectOption("#class-section", { label: "3반" });
  await answer(page);
  await sees(page, "#class", "3반");
  await lists(page, "김민수", "<b>Ada</b>");
  await sees(page, "#counts", "안 옴 2");
});

test("a section is erased only once its label is typed", async (t) => {
  const { server, page } = await teach(t);
  const { students } = await server.api("sections", { label: "3반", list: LIST });
  await pressFor(page, "3반", "삭제");
  await sees(page, "#question", /2명.*되돌릴 수 없습니다.*사본.*함께 지웁니다/);
  for (const typed of ["", "4반"]) {
    await page.fill("#question form > input", typed);
    await page.keyboard.press("Enter");
    await sees(page, "#question .error", "반 이름과 다릅니다");
  }
  assert.equal((await server.api("sections")).sections.length, 1);
  await answer(page, "3반");
  await page.locator("#no-sections").waitFor();
  await closeAll(page);
  const refused = await (await server.player("json")).send(`resume ${students[0].code}`);
  assert.ok(JSON.parse(refused).error, refused);
});

test("the server keeps each section's own dates", async (t) => {
  const { server, page } = await teach(t, { expected: /status of 400/ });
  for (const label of ["3반", "4반"]) await server.api("sections", { label, list: `${label[0]} 김민수` });
  await pressFor(page, "3반", "성적");
  await sees(page, "#grades", /마감 전에 504판을 모두 맞히고 재현 가능한/);
  await page.fill("#until-day", "2026-03-09");
  await page.fill("#until-time", "09:30");
  await page.fill("#since-day", "2026-03-10");
  await page.locator("#grades .error:not(:empty)").waitFor();
  await page.fill("#since-day", "2026-03-02");
  await closeAll(page);
  await pressFor(page, "4반", "성적");
  await sees(page, "#grade-summary", "마감 없음");
  assert.equal(await page.inputValue("#until-time"), "");
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await pressFor(page, "3반", "성적");
  await sees(page, "#grade-summary", "2026-03-02부터 2026-03-09 09:30까지");
  await page.fill("#until-day", "");
  await closeAll(page);
  await pressFor(page, "3반", "성적");
  await sees(page, "#grade-summary", /2026-03-02부터 본 시험.*마감 없음/);
});

test("a section's class tells apart namesakes, strangers and those yet to respond", async (t) => {
  const { server, page } = await teach(t);
  const list = "1 김민수\n2 김민수\n3 이서연";
  const { section, students } = await server.api("sections", { label: "3반", list });
  await server.api("sections", { label: "4반", list: "1 박지훈" });
  const early = await server.player(`resume ${students[2].code}`);
  await server.api("new-class", { section });
  await sees(page, "#players", "이서연접속만 함");
  await sees(page, "#summary", /접속만 한 상태라, 누르거나 입력해야/);

  await early.send("1");
  for (const { code } of students.slice(0, 2)) await server.player(`resume ${code}`);
  await server.player("name 민수");
  await sees(page, "#players .uncounted", "민수시작 전명단에 없음");
  for (const text of ["김민수시작 전1 · 0승", "김민수 2시작 전2 · 0승"]) await sees(page, "#players li", text);
  assert.equal(await page.locator(".uncounted").count(), 1);

  await tile(page, "이서연").click();
  await sees(page, "#facts", "3반 · 3");
  const texts = page.locator("#summary, #facts dd");
  assert.ok(await texts.evaluateAll((all) => all.every((it) => !it.translate)));
  await button(page, "새 코드").click();
  await page.click("#confirm");
  await sees(page, "#question-text", /코드로 이어 하기.*쪽지를 다시 인쇄/);
  await closeAll(page);
  await page.fill("#search", "박");
  await sees(page, "#players", "박지훈이 수업에 없음4반 · 1");
});
